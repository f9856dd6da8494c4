"""Writing documents to files. Each file is marked with its kind and a digest of its inputs."""

import hashlib
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Self

from analytics.errors import InputError
from analytics.report.document import Document
from analytics.support.outputs import Kind, check_output, free_name, make_folder, write_file

FORMATS = ("html", "pdf")
DEFAULT_FOLDER = Path("reports")
PLOT_MARK = "sackson-analytics:plot"


def parse_formats(formats: str | Iterable[str]) -> tuple[str, ...]:
    """The formats named in "html,pdf" or in a list, each once."""
    typed = formats if isinstance(formats, str) else ",".join(formats)
    names = tuple(dict.fromkeys(name.removeprefix(".") for name in re.findall(r"[^\s,;+]+", typed.lower())))
    if not names or not set(names) <= set(FORMATS):
        raise InputError(f"Unknown format {typed!r}; choose html, pdf or html,pdf.")
    return names


def check_plot(path: str | PathLike[str], force: bool = False) -> Path:
    if Path(path).suffix.lower() not in (".png", ".svg", ".pdf"):
        raise InputError(f"Cannot tell what kind of picture {path} is; end its name in .png, .svg or .pdf.")
    return check_output(path, Kind.matching("a plot", PLOT_MARK), force)


def render(document: Document, extension: str, mark: str = "") -> bytes:
    from analytics.report.render import render_html, render_pdf

    return render_pdf(document, mark) if extension == "pdf" else render_html(document, mark).encode()


@dataclass(frozen=True)
class Target:
    """Where a document goes. Make it with `of` before the work, so that a bad place is refused at once."""

    kind: str  # such as "review"
    folder: Path
    name: str
    formats: tuple[str, ...]
    is_fixed: bool  # or else the name may move on to a free one
    write_assets: Callable[[Document], list[Path]] | None = None

    @classmethod
    def of(
        cls,
        kind: str,
        name: str,
        formats: str | Iterable[str] | None = None,
        out: str | PathLike[str] | None = None,
        force: bool = False,
        assets: str | PathLike[str] | None = None,
    ) -> Self:
        """`out` is a folder for files with the default `name`, or a file that ends in .html or .pdf.

        `assets` is a folder for the document's figures and tables, as files of their own.
        """
        out = Path(DEFAULT_FOLDER if out is None else out).expanduser()
        extension = out.suffix.lower().removeprefix(".")
        if extension in FORMATS and not out.is_dir():
            chosen = parse_formats(extension if formats is None else formats)
            target = cls(kind, out.parent, out.stem, chosen, is_fixed=True)
        else:
            chosen = parse_formats(FORMATS if formats is None else formats)
            target = cls(kind, make_folder(out), name, chosen, is_fixed=force)
        if target.is_fixed:
            for each in chosen:
                check_output(target.folder / f"{target.name}.{each}", target._marked(), force)
        if assets is None:
            return target
        from analytics.report.assets import check_assets, write_assets  # which imports Typst

        check_assets(folder := Path(assets).expanduser(), name, force)
        return replace(target, write_assets=partial(write_assets, folder=folder, name=name, force=force))

    def write(self, document: Document, inputs: object = None) -> list[Path]:
        """A default name is reused for the same `inputs`, by their `repr`, or else for the same document."""
        digest = hashlib.sha256(repr(inputs or document).encode()).hexdigest()[:16]
        path = self.folder / f"{self.name}.{FORMATS[0]}"
        if not self.is_fixed:
            same = self._marked(digest)
            path = free_name(path, lambda name: all(same.admits(name.with_suffix(f".{e}")) for e in FORMATS))
        contents = {
            path.with_suffix(f".{each}"): render(document, each, self._mark(digest)) for each in self.formats
        }
        for file, data in contents.items():
            write_file(file, data)
        return list(contents) + (self.write_assets(document) if self.write_assets else [])

    def _mark(self, digest: str) -> str:
        return f"sackson-analytics:{self.kind}:{digest}"

    def _marked(self, digest: str = "") -> Kind:
        return Kind.matching(f"a {self.kind}", self._mark(digest))
