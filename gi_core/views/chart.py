"""Curves as a plotly figure. The player draws it once, and uncovers it up to the current step."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from gi_core.views.parts import note
from gi_core.views.plots import LINE, PAGE, SOFT, TEXT, PlotlyFigure, axis, markup, plot, styled
from gi_core.views.scene import Node, text_of

LABEL_GAP = 0.08  # of the chart's height
# A colour never speaks alone, so each has its own dashes. A style is also the CSS class of that colour.
STYLES = {
    "class-0": ("#1f4fbf", "12px,5px"),
    "class-1": ("#c8401a", "4px,4px"),
    "class-2": ("#00866b", "solid"),
    "series-0": (TEXT, "solid"),
    "series-1": ("#006ba8", "12px,5px"),
    "series-2": ("#9a5b00", "4px,4px"),
    "series-3": ("#a83a7c", "18px,4px,4px,4px"),
    "series-4": ("#4c7000", "24px,5px"),
    "series-5": (SOFT, "7px,4px"),
    "dashed": (SOFT, "12px,5px"),
}


@dataclass(frozen=True)
class Curve:
    values: Sequence[float]
    style: str = "series-0"
    label: str = ""
    end: int | None = None  # a point to mark, after which the line means something else
    remarks: Sequence[str] = ()  # one for each value, shown beside it on hover


@dataclass(frozen=True)
class LineChart:
    curves: Sequence[Curve]
    y_title: Node
    x_title: str = "rules applied, k"
    decimals: int = 2
    span: tuple[float, float] | None = None  # of the values, where charts share a scale
    xs: Sequence[int] = ()  # by default 0, 1, 2, …
    x_ticks: Mapping[float, str] = field(default_factory=dict)
    x_hover: str = "k = %{x:,}"  # a template of plotly's; with none, the tick's text

    def figure(self) -> PlotlyFigure:
        values = [value for curve in self.curves for value in curve.values]
        low, *_, high = round_numbers(*(self.span or (min(values), max(values))), 6)
        xs = self.xs or range(max(len(curve.values) for curve in self.curves))
        room = 0.015 * (high - low)  # a line along the edge keeps its width
        across = axis(self.x_title, range=[xs[0], max(xs[-1], xs[0] + 1)], nticks=6, tickangle=0)
        across |= {"unifiedhovertitle": {"text": self.x_hover}, "spikecolor": SOFT, "spikethickness": 1}
        if self.x_ticks or len(xs) < 6:
            ticks = self.x_ticks or {x: str(x) for x in xs}
            across |= {"tickvals": list(ticks), "ticktext": list(map(markup, ticks.values()))}
        up = axis(self.y_title, range=[low - room, high + room], hoverformat=f",.{self.decimals}f")
        up |= {"showgrid": True, "gridcolor": LINE, "zeroline": True, "zerolinecolor": SOFT}
        up["title"]["standoff"] = 16
        numbers = {"exponentformat": "none", "separatethousands": True, "ticklabelstandoff": 6}
        return styled(
            [*map(self._line, self.curves), *(_end(c, xs[c.end]) for c in self.curves if c.end is not None)],
            xaxis=across | numbers,
            yaxis=up | numbers,
            hovermode="x unified",
            annotations=self._labels(low - room, high + room),
            margin={
                "l": 68,
                "t": 10,
                "b": 48 if self.x_title else 28,
                "r": 24 + 12 * max(len(c.label) for c in self.curves),
            },
        )

    def node(self, stops: Sequence[int] = ()) -> dict[str, Any]:
        """Step k shows the curves up to point k, or else up to point `stops[k]`."""
        rounded = [replace(c, values=[round(v, self.decimals) for v in c.values]) for c in self.curves]
        drawn = plot(replace(self, curves=rounded).figure(), note(self.y_title), text_of(self.y_title))
        return {"kind": "chart", **drawn, "labels": [c.label for c in self.curves], "stops": list(stops)}

    def _line(self, curve: Curve) -> dict[str, Any]:
        colour, dashes = STYLES[curve.style]
        line: dict[str, Any] = {
            "type": "scatter",
            "mode": "lines",
            "name": markup(curve.label),
            "y": list(curve.values),
            "line": {"color": colour, "dash": dashes, "width": 4},
            "hovertemplate": "<b>%{y}</b> %{fullData.name}<extra></extra>",
        }
        if self.xs:
            line["x"] = list(self.xs)
        if curve.remarks:
            line["text"] = list(map(markup, curve.remarks))
            line["hovertemplate"] = "<b>%{y}</b> %{fullData.name} (%{text})<extra></extra>"
        return line

    def _labels(self, low: float, high: float) -> list[dict[str, Any]]:
        """Each curve's name beside its end. The player shows its own, which follow the step."""
        named = sorted((curve for curve in self.curves if curve.label), key=lambda curve: curve.values[-1])
        labels, height, gap = [], -1.0, min(LABEL_GAP, 1 / (len(named) or 1))
        for above, curve in zip(reversed(range(len(named))), named, strict=True):
            height = min(max((curve.values[-1] - low) / (high - low), height + gap), 1 - gap * above)
            font = {"size": 20, "weight": 600, "color": STYLES[curve.style][0]}
            place = {"xref": "paper", "x": 1, "xanchor": "left", "xshift": 6}
            place |= {"yref": "paper", "y": round(height, 3), "yanchor": "middle"}
            labels.append({"text": markup(curve.label), "font": font, "showarrow": False} | place)
        return labels


def _end(curve: Curve, x: int) -> dict[str, Any]:
    outline = {"color": STYLES[curve.style][0], "width": 2}
    marker = {"symbol": "diamond", "size": 13, "color": PAGE, "line": outline}
    point = {"x": [x], "y": [curve.values[curve.end or 0]]}
    unnamed = {"hoverinfo": "skip", "showlegend": False}
    return {"type": "scatter", "mode": "markers", **point, "marker": marker, **unnamed}


def series(number: int) -> str:
    return f"series-{number % 6}"


def finished(charts: Sequence[LineChart | None]) -> Node:
    """One whole chart for each step. The player draws the next one ahead, so that a step need not wait."""
    nodes = [chart and chart.node([len(chart.curves[0].values) - 1]) for chart in charts]
    return {"kind": "finished", "charts": nodes}


def sparklines(name: str) -> Node:
    """The bare curves of a chart in `Scene.shared`, as plain SVG for a small panel."""
    return {"kind": "sparklines", "name": name}


def round_numbers(low: float, high: float, about: int, least: float = 0) -> dict[float, str]:
    """Evenly spaced round numbers that enclose the range, with their labels.

    >>> list(round_numbers(4.04, 5.81, 4).values())
    ['4.0', '4.5', '5.0', '5.5', '6.0']
    """
    rough = max((high - low) / about or 1, least)
    power = math.floor(math.log10(rough))
    gap = next(size * 10.0**power for size in (1, 2, 5, 10) if size * 10.0**power >= rough * 0.999)
    decimals = max(0, -math.floor(math.log10(gap) + 1e-9))
    first = math.floor(low / gap)
    numbers = (i * gap for i in range(first, max(math.ceil(high / gap), first + 1) + 1))
    return {round(number, decimals): f"{number:,.{decimals}f}".replace("-", "−") for number in numbers}
