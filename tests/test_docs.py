"""The manual: its examples, its links, and the files and modules that it names."""

import doctest
import io
import json
import pkgutil
import re
import shlex
import sys
from pathlib import Path

import pytest
from typer.core import TyperCommand

from analytics import review

ROOT = Path(__file__).parents[1]
README = (ROOT / "README.md").read_text(encoding="utf-8")
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(\w*) ?(\S*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)


def without_figures(text):
    return re.sub(r"\d+(?:[.,]\d+)*", "N", text)


class Reader:
    """Follows a page's examples in order, in one folder. There is a method for each language of block."""

    def __init__(self, cli):
        self._cli = cli
        self._names = {"__name__": __name__}

    def console(self, block):
        """Runs each command, and compares any output that is shown, where `...` stands for any text.

        A million deals are cut to a thousand, and then the output's figures are not compared.
        A game or a drill is left at its first question. `serve` has its own test.
        """
        for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            line, _, shown = example.partition("\n")
            if line == "analytics serve":
                continue
            program, *arguments = shlex.split(line.replace("--deals 1e6", "--deals 1000"))
            done = self._cli(*arguments)
            assert (program, done.code) == ("analytics", 0), f"{line}\n{done.err}"
            printed = done.out or done.err
            if "--deals 1e6" in line:
                shown, printed = without_figures(shown), without_figures(printed)
            matches = doctest.OutputChecker().check_output(shown or "...", printed, doctest.ELLIPSIS)
            assert matches, f"{line}\n{printed}"

    def sh(self, block):
        """These install software or need other machines, so our commands in them are only parsed."""
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(TyperCommand, "invoke", lambda command, context: None)
            for line in re.findall(r"^(?:RUN )?analytics (.*)", block, re.MULTILINE):
                assert self._cli(*shlex.split(line, comments=True)).code == 0, line

    dockerfile = sh

    def pycon(self, block):
        examples = doctest.DocTestParser().get_doctest(block, self._names, "the page", None, 0)
        failures = []
        failed, tried = doctest.DocTestRunner().run(examples, out=failures.append, clear_globs=False)
        assert failed == 0 < tried, "".join(failures)
        self._names = examples.globs

    def python(self, block):
        exec(block, self._names)

    def record(self, block):
        assert review(block).to_json()["decisions"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_do_what_they_show(page, cli, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    monkeypatch.setattr("analytics.bowling.coaching.target.SAMPLE_GAMES", 200)  # no output rests on them
    reader = Reader(cli)
    for language, file, block in BLOCK.findall(page.read_text(encoding="utf-8")):
        assert language, f"This block names no language:\n{block}"
        if file:  # as in ```csv deals.csv
            Path(file).write_text(block, encoding="utf-8")
        if language not in ("text", "csv"):
            getattr(reader, language)(block)


def test_the_service_answers_the_manuals_requests(service):
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    requests = re.findall(r"^curl http://127.0.0.1:8000(\S+) --json '(.*)'", manual, re.MULTILINE)
    assert len(requests) == manual.count("\ncurl ") > 0
    for path, body in requests:
        assert service.client.post(path, json=json.loads(body)).is_success, path


def numbers_in(text):
    return set(re.findall(r"\d+(?:[.,x×]\d+)*", text.replace("95% interval", "")))


def test_the_readmes_headline_figures_are_the_studys():
    study = (ROOT / "reports/study.html").read_text(encoding="utf-8")
    front = study[: study.index("</ul>", study.index("In Springerle the first player wins"))]
    findings = [re.sub(r"<[^>]+>", "", item) for item in re.findall(r"<li>(.*?)</li>", front, re.DOTALL)]
    table = README.partition("## Headline figures")[2].partition("## Limits")[0]
    rows = [row for row in re.findall(r"^\|.*", table, re.MULTILINE) if numbers_in(row)]
    assert len(rows) >= 5
    for row in rows:
        assert any(numbers_in(row) <= numbers_in(finding) for finding in findings), row


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_the_readme_lists_the_page(page):
    assert page.name == "README.md" or f"(docs/{page.name})" in README
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists() and (not anchor or anchor in anchors(linked)), f"{target}#{anchor}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_files_and_modules_that_a_page_names_exist(page):
    text = page.read_text(encoding="utf-8")
    for path in re.findall(r"`((?:\w+/)+\w+\.pyi?|(?:analytics|tests)/[\w/]+)`", text):
        assert (ROOT / path).exists() or (ROOT / "analytics" / path).exists(), path
    for name in re.findall(r"(?<![\w/-])analytics(?:\.\w+)+", text):
        pkgutil.resolve_name(name)
