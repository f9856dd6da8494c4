"""A document as one page that needs no network and runs no script."""

import re
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from analytics.report.document import Document
from analytics.report.layout import lay_out

_TAG = re.compile(r"<[^>]*>")
_ID = re.compile(r'(\sid="|href="#|url\(#)')


def _with_own_ids(svg: str, prefix: str) -> str:
    """All the figures of a page share one space of ids."""
    return _TAG.sub(lambda tag: _ID.sub(rf"\g<1>{prefix}-", tag.group()), svg)


@cache
def _template() -> Template:
    environment = Environment(
        loader=PackageLoader("analytics.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["with_own_ids"] = _with_own_ids
    return environment.get_template("page.html")


def render_html(document: Document) -> str:
    return _template().render(lay_out(document))
