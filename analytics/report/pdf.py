"""A document as a PDF, set by Typst with fonts that come with the packages, so the same on every machine."""

import json
import shutil
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

import matplotlib
import typst

from analytics.report.document import Document
from analytics.report.layout import lay_out


def render_pdf(document: Document) -> bytes:
    # Typst takes fonts by the folder, and matplotlib's also holds Last Resort, which would turn every letter
    # of a label into a box for the sake of one rare character.
    with TemporaryDirectory() as folder:
        for font in Path(matplotlib.get_data_path(), "fonts", "ttf").glob("DejaVu*.ttf"):
            shutil.copyfile(font, Path(folder, font.name))
        # The template is fixed and the document is only data to it, so no text is ever read as markup.
        return typst.compile(
            files("analytics.report").joinpath("templates/paper.typ").read_bytes(),
            sys_inputs={"document": json.dumps(lay_out(document))},
            font_paths=typst.Fonts(include_system_fonts=False, font_paths=[folder]),
        )
