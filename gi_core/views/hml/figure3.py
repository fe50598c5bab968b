"""Figure 3: the triangle of three probabilities beside the true entropy surface."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from gi_core.hml.arrays import Floats
from gi_core.views.hml.hill import CORNERS, contour, entropy
from gi_core.views.parts import caption, heading
from gi_core.views.plots import CHANGED, PANEL, SHADE, SOFT, TEXT, PlotlyFigure, axis, plot, styled
from gi_core.views.scene import Node, Scene, el

PARTS = 60  # the probabilities that one can choose are multiples of 1/60
SYMBOLS = "abc"
SUMMIT = float(np.log2(3))
LEVELS = 1.0, 1.25, 1.5
CLIMB = [(50 - 3 * k, 10 + k, 2 * k) for k in range(11)]  # in sixtieths, straight to the summit

_SHARES = [(a, b, PARTS - a - b) for a in range(PARTS + 1) for b in range(PARTS + 1 - a)]
_HOVER = "<br>".join(
    [
        "<b>h = %{customdata[3]:.3f} bits</b>",
        *(f"p({s}) = %{{customdata[{n}]:.2f}}" for n, s in enumerate(SYMBOLS)),
    ]
)


def scene() -> Scene:
    """The steps climb to the summit. At any of them, the point can be moved by hand."""
    top = caption(
        "Three symbols: the more even their probabilities, the higher the entropy h.",
        "Each kind of tile in a run would need an axis. So a run’s hill is a guide: only its height is true.",
    )
    halves = {
        "kind": "probabilities",
        "triangle": plot(triangle(), heading("Probabilities", "drag the point"), "Triangle of probabilities"),
        "surface": plot(surface(), heading("The entropy hill", "drag to turn"), "Entropy surface"),
        "on_paper": [_in_words(np.array(shares) / PARTS) for shares in CLIMB],
        "symbols": SYMBOLS,
        "shares": _SHARES,
        "climb": [_SHARES.index(shares) for shares in CLIMB],
    }
    picture = el(".scene", el(".caption", top), halves)
    return Scene(picture, len(CLIMB), first=0, pace=3)


def _in_words(probabilities: Floats) -> Node:
    shares = ", ".join(f"p({symbol}) = {p:.2f}" for symbol, p in zip(SYMBOLS, probabilities, strict=True))
    return el("", f"{shares}: h = {entropy(probabilities):.2f} bits.")


def _points(probabilities: Floats) -> dict[str, Any]:
    """Where they lie, and their values on hover."""
    x, y = (probabilities @ CORNERS).round(4).T.tolist()
    values = np.column_stack([probabilities, entropy(probabilities)]).round(4)
    return {"x": x, "y": y, "customdata": values.tolist(), "hovertemplate": f"{_HOVER}<extra></extra>"}


def _heights(points: dict[str, Any]) -> list[float]:
    return [values[-1] for values in points["customdata"]]


def _ring(level: float) -> Floats:
    """The edge of the part of the triangle where h is at least `level`."""
    around = np.radians(np.arange(-90, 271, 2))
    return contour(np.column_stack([np.cos(around), np.sin(around)]), np.array(level / SUMMIT)).round(4)


def _label(text: str, size: int = 16, **place: Any) -> dict[str, Any]:
    return {"text": text, "font": {"size": size, "color": TEXT}, "showarrow": False} | place


def triangle() -> PlotlyFigure:
    def area(points: Floats, **looks: Any) -> dict[str, Any]:
        x, y = points.T.tolist()
        return {"type": "scatter", "mode": "lines", "x": x, "y": y, "hoverinfo": "skip"} | looks

    edge = area(CORNERS[[0, 1, 2, 0]], fill="toself", fillcolor=PANEL, line={"color": SOFT, "width": 2})
    rings = [area(_ring(level), line={"color": SOFT, "width": 1.5}) for level in LEVELS]
    values = {"type": "scatter", "mode": "none", **_points(np.array(_SHARES) / PARTS)}
    labels = [_label(f"{level:g}", x=0, y=_ring(level)[:, 1].max(), bgcolor=PANEL) for level in LEVELS]
    labels += [
        _label(f"<b>only {symbol}</b>", 20, x=x, y=y, yanchor="bottom" if y > 0 else "top")
        for symbol, (x, y) in zip(SYMBOLS, CORNERS.tolist(), strict=True)
    ]
    summit = area(np.zeros((1, 2)), mode="markers", marker={"color": TEXT, "size": 8})
    return styled(
        [edge, *rings, summit, values],
        xaxis=axis(range=[-0.9, 0.9], visible=False, constrain="domain"),
        yaxis=axis(range=[-0.52, 1.02], visible=False, constrain="domain", scaleanchor="x"),
        annotations=labels,
        hovermode="closest",
        dragmode=False,
        margin={"l": 30, "r": 30, "t": 26, "b": 28},
    )


def surface() -> PlotlyFigure:
    def line(points: Floats, heights: Sequence[float], width: int) -> dict[str, Any]:
        x, y = points.T.tolist()
        looks = {"mode": "lines", "line": {"color": SOFT, "width": width}}
        hover = {
            "hovertemplate": "h = %{z:.3f} bits<extra></extra>"
        }  # a line hides the surface from the pointer
        return {"type": "scatter3d", "x": x, "y": y, "z": list(heights)} | looks | hover

    points = _points(np.array(_SHARES) / PARTS)
    number = {(a, b): n for n, (a, b, _) in enumerate(_SHARES)}
    upward = [((a, b), (a + 1, b), (a, b + 1)) for a, b, c in _SHARES if c]
    downward = [((a + 1, b), (a + 1, b + 1), (a, b + 1)) for a, b, c in _SHARES if c > 1]
    i, j, k = ([number[face[n]] for face in upward + downward] for n in range(3))
    mesh = {"type": "mesh3d", **points, "z": _heights(points), "i": i, "j": j, "k": k, "color": SHADE}
    mesh["lighting"] = {"ambient": 0.8, "diffuse": 0.45, "specular": 0, "fresnel": 0}
    ends = np.linspace(0, 1, PARTS + 1)[:, None]
    rim = np.vstack([(1 - ends) * np.eye(3)[n] + ends * np.eye(3)[(n + 1) % 3] for n in range(3)])
    lines = [
        line(CORNERS[[0, 1, 2, 0]], [0] * 4, 3) | {"hovertemplate": "", "hoverinfo": "skip"},
        line((rim @ CORNERS).round(4), entropy(rim).round(4).tolist(), 4),
    ]
    lines += [line(1.01 * (ring := _ring(level)), [level] * len(ring), 3) for level in LEVELS]
    labels = [
        _label(f"<b>only {symbol}</b>", 20, x=x, y=y, z=0, yanchor="top")
        for symbol, (x, y) in zip(SYMBOLS, CORNERS.tolist(), strict=True)
    ]
    labels.append(_label(f"summit: log₂ 3 = {SUMMIT:.2f} bits", 18, x=0, y=0, z=SUMMIT, yshift=30))
    hidden = {"visible": False, "showspikes": False}
    space = {
        "xaxis": {"range": [-1, 1]} | hidden,
        "yaxis": {"range": [-1, 1]} | hidden,
        "zaxis": {"range": [0, 1.6]} | hidden,
        "aspectmode": "manual",
        "aspectratio": {"x": 2, "y": 2, "z": 1.3},
        "camera": {"eye": {"x": -2.05, "y": -1.8, "z": 0.85}, "center": {"x": 0, "y": 0, "z": -0.3}},
        "dragmode": "turntable",
        "annotations": labels,
    }
    return styled([mesh, *lines], scene=space, margin={"l": 0, "r": 0, "t": 0, "b": 0})


def figure(probabilities: Floats) -> PlotlyFigure:
    """Both halves, with the point in each."""
    left, right, point = triangle(), surface(), _points(probabilities[None])
    point["mode"] = "markers"
    marker = {"color": CHANGED, "line": {"color": TEXT, "width": 2}}
    flat = {"type": "scatter", **point, "marker": marker | {"size": 20}}
    raised = {"type": "scatter3d", **point, "z": _heights(point), "marker": marker | {"size": 10}}
    layout = left["layout"] | {"scene": right["layout"]["scene"] | {"domain": {"x": [0.5, 1]}}}
    layout["xaxis"]["domain"] = [0, 0.45]
    return {"data": [*left["data"], flat, *right["data"], raised], "layout": layout}
