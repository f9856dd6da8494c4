"""Making figures and saving them.

Make figures with `new_figure`, under `style.own_style`, which leaves a notebook's settings as they were.
Leave text at its default size, and draw heat maps with `pcolormesh`, since `imshow` is not vector.
"""

import io
import threading
import warnings
from collections.abc import Sequence
from pathlib import Path
from textwrap import fill

from matplotlib import rc_params_from_file
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure

from analytics.report.output import PLOT_MARK, check_plot
from analytics.report.style import STYLE_SHEET, own_style
from analytics.support.context import note
from analytics.support.outputs import write_file
from analytics.support.text import visible

_STYLE = rc_params_from_file(STYLE_SHEET, use_default_template=False)
INK, FAINT = _STYLE["axes.labelcolor"], _STYLE["grid.color"]
COLOURS = tuple(_STYLE["axes.prop_cycle"].by_key()["color"])
BLUE, RED, GOLD, GREEN, PURPLE, SKY, GREY = COLOURS
HEAT = LinearSegmentedColormap.from_list("heat", ["#f5f8fb", SKY, BLUE])

WIDTH = 6.4  # inches; the widest figure that a phone shows whole
SMALL = _STYLE["legend.fontsize"]  # points; for labels within a plot

_NO_DATES = {
    "png": {},
    "svg": dict.fromkeys(["Creator", "Date", "Format", "Type"]),
    "pdf": {"CreationDate": None},
}
_saving = threading.Lock()  # the filters of warnings are global


def new_figure(width: float = WIDTH, height: float = 3.0) -> Figure:
    """An empty figure, sized in inches."""
    return Figure(figsize=(width, height))


def new_plot(width: float = WIDTH, height: float = 3.0) -> tuple[Figure, Axes]:
    """A figure with one pair of axes."""
    figure = new_figure(width, height)
    return figure, figure.subplots()


def new_rows(names: Sequence[str]) -> tuple[Figure, Axes]:
    """A figure with a named row for each horizontal bar, the first on top."""
    labels = [plain(fill(name, 28)) for name in names]
    lines = max(label.count("\n") for label in labels) + 1
    figure, axes = new_plot(height=0.65 + len(names) * (0.16 + 0.13 * lines))
    axes.set_yticks(range(len(names)), labels)
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0)
    return figure, axes


def plain(text: str) -> str:
    """A user's text as a label, which matplotlib will not take for a formula."""
    return visible(text).replace("$", r"\$")


def _render(figure: Figure, extension: str, **metadata: str) -> bytes:
    for axes in figure.axes:
        for collection in axes.collections:
            collection.set_rasterized(False)  # a colour bar asks to be a bitmap
    buffer = io.BytesIO()
    with _saving, own_style(), warnings.catch_warnings(record=True) as complaints:
        warnings.filterwarnings("always", message="Glyph .* missing from")
        figure.savefig(buffer, format=extension, metadata={**_NO_DATES[extension], **metadata})
    if extension != "svg" and any(str(each.message).startswith("Glyph") for each in complaints):
        note(f"Warning: a {extension.upper()} picture has boxes for letters that its font lacks. Try SVG.")
    return buffer.getvalue()


def to_svg(figure: Figure) -> str:
    """The figure as an `<svg>` element with real text, the same each time."""
    svg = _render(figure, "svg").decode()
    return svg[svg.index("<svg") :]


def save_figure(figure: Figure, path: str | Path, *, force: bool = False) -> Path:
    """Write the figure as PNG, SVG or PDF, by the file's extension. Only `force` replaces what is no plot."""
    path = check_plot(path, force)
    write_file(path, _render(figure, path.suffix.lower().removeprefix("."), Creator=PLOT_MARK))
    return path
