"""What all plotly figures share: the palette, the type, and users' text kept as text.

A figure is built as a plain dict, so the app neither imports plotly nor waits for its validation.
`gi_core.figures` hands the same dicts to plotly.
"""

from html import escape
from typing import Any

from gi_core.views.scene import Node

PlotlyFigure = dict[str, Any]

TEXT, SOFT, PAGE, PANEL, LINE = "#1b2130", "#596273", "#fff", "#f3f4f7", "#d5d9e2"
SHADE, CHANGED = "#b4bac7", "#ffd84d"
# Each colour in the dark theme, as in the player's style sheets.
DARK = {
    TEXT: "#f1f3f7",
    SOFT: "#a5aebf",
    PAGE: "#0e1117",
    PANEL: "#1b202b",
    LINE: "#3a4252",
    SHADE: "#596273",
    "#1f4fbf": "#4c9bf0",
    "#c8401a": "#f0683c",
    "#00866b": "#5fddb0",
    "#006ba8": "#6cc0f5",
    "#9a5b00": "#f0b04a",
    "#a83a7c": "#f09ac8",
    "#4c7000": "#b5d66b",
}
FONT = '"Source Sans 3", "Source Sans", "Segoe UI", Calibri, Helvetica, Arial, sans-serif'


def markup(node: Node) -> str:
    """Text for plotly, which reads some HTML, `%{…}` as a template and `$…$` as LaTeX.

    >>> markup(["span", {}, "<b>5%", ["sub", {}, "k"]])
    '&lt;b&gt;5&#37;<sub>k</sub>'
    """
    if isinstance(node, list):
        inside = "".join(map(markup, node[2:]))
        return f"<sub>{inside}</sub>" if node[0] == "sub" else inside
    return escape(str(node), quote=False).replace("%", "&#37;").replace("$", "&#36;")


def styled(data: list[dict[str, Any]], **layout: Any) -> PlotlyFigure:
    looks = {
        "template": {"layout": {}},
        "font": {"family": FONT, "size": 16, "color": SOFT},
        "paper_bgcolor": PAGE,
        "plot_bgcolor": PAGE,
        "showlegend": False,
        "hoverlabel": {"bgcolor": PAGE, "bordercolor": SOFT, "font": {"size": 18, "color": TEXT}},
    }
    return {"data": data, "layout": looks | layout}


def axis(title: Node = "", **settings: Any) -> dict[str, Any]:
    name = {"text": markup(title), "font": {"size": 16}, "standoff": 4}
    return {"title": name, "showgrid": False, "zeroline": False, "automargin": True} | settings


def plot(figure: PlotlyFigure, title: Node, name: str) -> dict[str, Any]:
    """A figure for assets/player/plot.js, below a `title`. Its `name` is for screen readers and its file."""
    return {"figure": figure, "title": title, "name": name, "dark": DARK}


def has_plot(scenes: str) -> bool:
    """Whether JSON holds a `plot`. No symbol can pass for one, as quotes in a string are escaped."""
    return '"figure":{"data":[{"type":' in scenes
