"""A grammar as a graph. Graphviz lays out all steps at once, so that no node ever moves."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from gi_core.formats.grammars.graphviz import lay_out
from gi_core.views.scene import Node, el, timed

FONT = 22  # matches linear.css
LETTER, LINE = 0.6 * FONT, 1.15 * FONT
MARGIN = 8
ENTRY = 34  # room for the arrow into the start


@dataclass
class Vertex:
    label: str
    start: int = 0
    final_from: int | None = None
    hot: list[int] = field(default_factory=list)
    current: list[int] = field(default_factory=list)


@dataclass
class Arrow:
    source: int
    target: int
    label: str
    start: int = 0
    hot: list[int] = field(default_factory=list)
    lit: list[int] = field(default_factory=list)


def graph(vertices: Sequence[Vertex], arrows: Sequence[Arrow]) -> Node:
    """Vertex 0 is the start. Arrows between the same two vertices share one curve."""
    bundles = defaultdict(list)
    for arrow in arrows:
        bundles[arrow.source, arrow.target].append(arrow)
    # Graphviz sees only boxes of the right size, never a user's symbols. The limits bound its effort.
    dot = ["graph [rankdir=LR, nodesep=0.3, ranksep=0.3, nslimit=4, mclimit=0.5]"]
    for number, vertex in enumerate(vertices):
        rx, ry = _radii(vertex)
        dot.append(f'{number} [label="", fixedsize=true, width={rx / 36}, height={ry / 36}]')
    for (source, target), bundle in bundles.items():
        width, height = LETTER * max(len(arrow.label) for arrow in bundle) + 12, LINE * len(bundle) + 10
        box = f'<table border="0" fixedsize="true" width="{width:.0f}" height="{height:.0f}">'
        dot.append(f"{source} -> {target} [label=<{box}<tr><td></td></tr></table>>, arrowsize=1.2]")
    laid = json.loads(lay_out("digraph {" + ";".join(dot) + "}", "json0", len(bundles)))
    edges = {(edge["tail"], edge["head"]): edge for edge in laid.get("edges", [])}
    corner = complex(*map(float, laid["bb"].split(",")[2:]))

    def point(text: str) -> complex:
        x, y = map(float, text.split(",")[-2:])
        return complex(x + ENTRY, corner.imag - y + MARGIN)

    places = [point(node["pos"]) for node in laid["objects"]]
    door = places[0] - _radii(vertices[0])[0]
    shapes = [_curve([door - 30, door - 30, door - 12, door - 12], door)]
    labels: list[Node] = []
    for ends, bundle in bundles.items():
        edge = edges[ends]
        tip, *points = map(point, edge["pos"].split())
        hot = [step for arrow in bundle for step in arrow.hot]
        lit = [step for arrow in bundle for step in arrow.lit]
        shapes.append(timed(_curve(points, tip), min(arrow.start for arrow in bundle), hot=hot, lit=lit))
        for row, arrow in enumerate(bundle):
            at = point(edge["lp"]) - (row - (len(bundle) - 1) / 2) * LINE * 1j
            labels.append(timed(el("g.label", _text(arrow.label, at)), arrow.start, hot=arrow.hot))
    drawing = el("g", *shapes, *labels, *map(_vertex, vertices, places))
    size = corner.real + ENTRY + MARGIN, corner.imag + 2 * MARGIN
    return viewport(drawing, *size, "The grammar as a graph. The list of rules says the same.")


def viewport(drawing: Node, width: float, height: float, label: str) -> Node:
    """A drawing that zooms, and follows what changed where it would be too small to read."""
    sizes = {"width": width, "height": height, "smallest": 16 / FONT}
    return {"kind": "viewport", "node": drawing, "label": label, **sizes}


def _radii(vertex: Vertex) -> tuple[float, float]:
    return max(32, LETTER * len(vertex.label) / 2 + 13), 32


def _text(text: str, at: complex) -> Node:
    return el("text", text, x=round(at.real, 1), y=round(at.imag, 1))


def _path(*points: complex) -> str:
    return " ".join(f"{p.real:.1f},{p.imag:.1f}" for p in points)


def _curve(points: Sequence[complex], tip: complex) -> Node:
    shaft = f"M{_path(points[0])}C{_path(*points[1:])}"
    side = (tip - points[-1]) * 0.45j
    head = f"M{_path(tip, points[-1] + side, points[-1] - side)}Z"
    return el("g.edge", el("path.halo", d=shaft), el("path.shaft", d=shaft), el("path.head", d=head))


def _vertex(vertex: Vertex, at: complex) -> Node:
    rx, ry = _radii(vertex)
    parts = [el("ellipse", cx=at.real, cy=at.imag, rx=rx, ry=ry)]
    if vertex.final_from is not None:
        parts.append(timed(el("ellipse", cx=at.real, cy=at.imag, rx=rx - 6, ry=ry - 6), vertex.final_from))
    node = el("g.node", *parts, _text(vertex.label, at))
    return timed(node, vertex.start, hot=vertex.hot, current=vertex.current)
