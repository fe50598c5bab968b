"""A grammar as a graph. Graphviz lays out all steps at once, so that no node ever moves."""

import json
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import product

from gi_core.formats.grammars.graphviz import lay_out
from gi_core.views.scene import Node, el, timed

FONT = 22  # matches linear.css
LETTER, LINE = 0.6 * FONT, 1.15 * FONT
MARGIN = 8
ENTRY = 34  # room for the arrow into the start
NEVER = sys.maxsize  # the step at which something stops that stays to the end


@dataclass
class Vertex:
    """At `stop` it goes, and so do its arrows, unless it is `merged_into` the vertex that takes them over."""

    label: str
    start: int = 0
    final_from: int | None = None
    hot: list[int] = field(default_factory=list)
    current: list[int] = field(default_factory=list)
    stop: int = NEVER
    final_until: int = NEVER
    merged_into: int | None = None


@dataclass
class Arrow:
    source: int
    target: int
    label: str
    start: int = 0
    hot: list[int] = field(default_factory=list)
    lit: list[int] = field(default_factory=list)
    stop: int = NEVER


def graph(vertices: Sequence[Vertex], arrows: Sequence[Arrow]) -> Node:
    """Vertex 0 is the start. Arrows between the same two vertices share one curve, and equal labels a row."""
    bundles: dict[tuple[int, int], dict[str, list[Arrow]]] = defaultdict(lambda: defaultdict(list))
    moves = [move for arrow in arrows for move in _moves(arrow, vertices)]
    for move in sorted(moves, key=lambda move: move.start):  # the first label lies nearest to the curve
        bundles[move.source, move.target][move.label].append(move)
    # Graphviz sees only boxes of the right size, never a user's symbols. The limits bound its effort.
    dot = ["graph [rankdir=LR, nodesep=0.3, ranksep=0.3, nslimit=4, mclimit=0.5]"]
    for number, vertex in enumerate(vertices):
        rx, ry = _radii(vertex)
        dot.append(f'{number} [label="", fixedsize=true, width={rx / 36}, height={ry / 36}]')
    for (source, target), bundle in bundles.items():
        width, height = LETTER * max(map(len, bundle)) + 12, LINE * len(bundle) + 10
        box = f'<table border="0" fixedsize="true" width="{width:.0f}" height="{height:.0f}">'
        dot.append(f"{source} -> {target} [label=<{box}<tr><td></td></tr></table>>, arrowsize=1.2]")
    laid = json.loads(lay_out("digraph {" + ";".join(dot) + "}", "json0", len(bundles)))
    edges = {(edge["tail"], edge["head"]): edge for edge in laid.get("edges", [])}
    corner = complex(*map(float, laid["bb"].split(",")[2:]))

    def point(text: str) -> complex:
        x, y = map(float, text.split(",")[-2:])
        return complex(x + ENTRY, corner.imag - y + MARGIN)

    places = [point(node["pos"]) for node in laid["objects"]]
    shapes: list[Node] = []
    for entry in _moves(Arrow(0, 0, ""), vertices):
        door = places[entry.target] - _radii(vertices[entry.target])[0]
        shapes += _during([entry], _curve([door - 30, door - 30, door - 12, door - 12], door))
    labels: list[Node] = []
    for ends, bundle in bundles.items():
        edge = edges[ends]
        tip, *points = map(point, edge["pos"].split())
        shapes += _during([arrow for same in bundle.values() for arrow in same], _curve(points, tip))
        for row, (label, same) in enumerate(bundle.items()):
            at = point(edge["lp"]) - (row - (len(bundle) - 1) / 2) * LINE * 1j
            labels += _during(same, el("g.label", _text(label, at)))
    drawing = el("g", *shapes, *labels, *map(_vertex, vertices, places))
    size = corner.real + ENTRY + MARGIN, corner.imag + 2 * MARGIN
    return viewport(drawing, *size, "The grammar as a graph. The list of rules says the same.")


def viewport(drawing: Node, width: float, height: float, label: str) -> Node:
    """A drawing that zooms, and follows what changed where it would be too small to read."""
    sizes = {"width": width, "height": height, "smallest": 16 / FONT}
    return {"kind": "viewport", "node": drawing, "label": label, **sizes}


def _moves(arrow: Arrow, vertices: Sequence[Vertex]) -> Iterator[Arrow]:
    """The arrow once for each pair of ends that merges give it. It is hot in the step that moves it."""
    ends = product(_successors(arrow.source, vertices), _successors(arrow.target, vertices))
    for (source, one), (target, other) in ends:
        steps = range(max(arrow.start, one.start, other.start), min(arrow.stop, one.stop, other.stop))
        if steps:
            hot, lit = ([step for step in marked if step in steps] for marked in (arrow.hot, arrow.lit))
            if steps.start > arrow.start:
                hot.append(steps.start)
            yield replace(
                arrow, source=source, target=target, start=steps.start, stop=steps.stop, hot=hot, lit=lit
            )


def _successors(number: int, vertices: Sequence[Vertex], start: int = 0) -> Iterator[tuple[int, range]]:
    """A vertex, then each that takes it over, with the steps at which it does."""
    vertex = vertices[number]
    yield number, range(start, vertex.stop)
    if vertex.merged_into is not None:
        yield from _successors(vertex.merged_into, vertices, max(start, vertex.stop))


def _during(arrows: Sequence[Arrow], node: Node) -> list[Node]:
    """A node that shows, once, while any of these arrows is there."""
    spans: list[list[int]] = []
    for start, stop in sorted((arrow.start, arrow.stop) for arrow in arrows):
        if spans and start <= spans[-1][1]:
            spans[-1][1] = max(spans[-1][1], stop)
        else:
            spans.append([start, stop])
    hot = [step for arrow in arrows for step in arrow.hot]
    lit = [step for arrow in arrows for step in arrow.lit]
    return [_timed(node, start, stop, hot=hot, lit=lit) for start, stop in spans]


def _timed(node: Node, start: int, stop: int, **classes: Sequence[int]) -> Node:
    return timed(node, start, None if stop == NEVER else stop, **classes)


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
        ring = el("ellipse", cx=at.real, cy=at.imag, rx=rx - 6, ry=ry - 6)
        parts.append(_timed(ring, vertex.final_from, vertex.final_until))
    node = el("g.node", *parts, _text(vertex.label, at))
    return _timed(node, vertex.start, vertex.stop, hot=vertex.hot, current=vertex.current)
