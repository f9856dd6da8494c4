"""Reading reports back, as a browser or a PDF viewer would."""

import io
import re
from html.parser import HTMLParser
from itertools import zip_longest

from pypdf import PdfReader

from analytics.report.document import Bullets, Figure, Table


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.elements, self._pieces = [], []
        self.feed(html)
        self.text = " ".join("".join(self._pieces).split())

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs)))

    def handle_data(self, data):
        if self.lasttag != "style":
            self._pieces.append(data)

    @property
    def tags(self):
        return [tag for tag, _ in self.elements]

    def attributes(self, *names):
        return [attrs[name] for _, attrs in self.elements for name in names if name in attrs]


def pdf_pages(data):
    return PdfReader(io.BytesIO(data)).pages


def pdf_text(data):
    return " ".join(" ".join(page.extract_text() for page in pdf_pages(data)).split())


def words_of(document):
    """All the text of a document but that within its figures, a line for each sentence or row."""
    lines = [document.title, document.subtitle]
    for block in document.blocks:
        if isinstance(block, Table):
            lines += [block.caption, *(" | ".join(row) for row in (block.header, *block.rows))]
        elif isinstance(block, Bullets):
            lines += [
                " ".join(point).strip() for point in zip_longest(block.leads, block.items, fillvalue="")
            ]
        else:
            lines.append(block.caption if isinstance(block, Figure) else block.text)
    return "\n".join(lines)


def has_broken_number(document):
    return re.search(r"\b(nan|inf)\b|\(None|None\)|None%", words_of(document))
