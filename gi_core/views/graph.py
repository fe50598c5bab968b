"""A grammar as a graph. Graphviz lays out all steps at once, so that no node ever moves."""

import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise, product
from math import ceil
from typing import NamedTuple
from unicodedata import combining, east_asian_width

from gi_core.formats.grammars.plain_layout import Ends
from gi_core.views.placing import Placement, layouts
from gi_core.views.scene import Node, el, timed

FONT = 22  # matches linear.css
LETTER, LINE = 0.6 * FONT, 1.25 * FONT
RADIUS = 25
MOST_ROWS = 4  # of labels on one curve; more of them stand in columns too
WIDEST = 24  # letters across such columns
NEVER = sys.maxsize  # the step at which something stops that stays to the end


@dataclass(frozen=True)
class Part:
    """Some of a label, with the steps at which it has each CSS class."""

    text: str
    classes: Mapping[str, Sequence[int]] = field(default_factory=dict)
    boxed: bool = False
    colour: str = ""


@dataclass
class Vertex:
    """At `stop` it goes, and so do its arrows, unless it is `merged_into` the vertex that takes them over.

    From each step in `renamed` it has another label, and from `crossed_from` a ✗.
    """

    label: str
    start: int = 0
    final_from: int | None = None
    hot: list[int] = field(default_factory=list)
    current: list[int] = field(default_factory=list)
    stop: int = NEVER
    final_until: int = NEVER
    merged_into: int | None = None
    renamed: dict[int, str] = field(default_factory=dict)
    crossed_from: int | None = None
    classes: dict[str, list[int]] = field(default_factory=dict)


@dataclass
class Arrow:
    source: int
    target: int
    label: Sequence[Part]
    start: int = 0
    hot: list[int] = field(default_factory=list)
    lit: list[int] = field(default_factory=list)
    stop: int = NEVER
    attributes: Mapping[str, object] = field(default_factory=dict)  # of its label


Bundle = dict[str, list[Arrow]]  # the arrows between two vertices, by the text of their labels


def graph(vertices: Sequence[Vertex], arrows: Sequence[Arrow]) -> Node:
    """Vertex 0 is the start. Arrows between the same two vertices share one curve, their labels in order."""
    bundles: dict[Ends, Bundle] = defaultdict(lambda: defaultdict(list))
    for arrow in arrows:
        for move in _moves(arrow, vertices):
            text = "".join(part.text + part.colour for part in move.label)
            bundles[move.source, move.target][text].append(move)
    sizes = {ends: _Grid.of(bundle).size + complex(18, 16) for ends, bundle in bundles.items()}
    loops = {
        source: size.real - 2 * _radii(vertices[source])[0]
        for (source, target), size in sizes.items()
        if source == target
    }
    for source, target in sizes:  # Graphviz lets a loop's wide label hang over its neighbours
        if source != target:
            sizes[source, target] += max(0, max(loops.get(source, 0), loops.get(target, 0)) - 2 * LETTER)
    placed = layouts([2 * complex(*_radii(vertex)) for vertex in vertices], sizes)
    drawings = [(_drawing(vertices, bundles, layout), layout.size) for layout in placed]
    return viewport(drawings, "The grammar as a graph")


def viewport(drawings: Sequence[tuple[Node, complex]], label: str) -> Node:
    """Whichever drawing fits best, by its size. It zooms, and follows what changed if it is too large."""
    sized = [{"node": node, "width": round(size.real), "height": round(size.imag)} for node, size in drawings]
    return {"kind": "viewport", "drawings": sized, "label": label, "smallest": 16 / FONT}


def letters(label: Sequence[Part]) -> float:
    """How wide it is."""
    widths = (
        2 if east_asian_width(c) in "WF" else 1 for part in label for c in part.text if not combining(c)
    )
    return sum(widths) + 1.4 * sum(part.boxed for part in label)


def _drawing(vertices: Sequence[Vertex], bundles: Mapping[Ends, Bundle], layout: Placement) -> Node:
    shapes: list[Node] = []
    for entry in _moves(Arrow(0, 0, ()), vertices):
        door = layout.places[entry.target] - _radii(vertices[entry.target])[0]
        shapes += _during([entry], _curve([door - 30, door - 30, door - 12, door - 12], door))
    labels: list[Node] = []
    for ends, bundle in bundles.items():
        points, tip, centre = layout.curves[ends]
        shapes += _during([arrow for same in bundle.values() for arrow in same], _curve(points, tip))
        labels += _labels(bundle, centre)
    return el("g", *shapes, *labels, *(_vertex(each, layout.places[n]) for n, each in enumerate(vertices)))


class _Grid(NamedTuple):
    """The room for a curve's labels."""

    columns: int
    cell: complex
    size: complex

    @classmethod
    def of(cls, bundle: Bundle) -> "_Grid":
        width = max(letters(same[0].label) for same in bundle.values())
        across = min(ceil(len(bundle) / 2), int(WIDEST // (width + 1.5)))
        columns = max(1, across) if len(bundle) > MOST_ROWS else 1
        cell = complex(LETTER * (width + 1.5), LINE)
        size = complex(columns * cell.real - 1.5 * LETTER, ceil(len(bundle) / columns) * LINE)
        return cls(columns, cell, size)

    def offset(self, number: int, of: int) -> complex:
        """From the centre. The last row lies on the curve."""
        row, column = divmod(number, self.columns)
        below = ceil(of / self.columns) - row - 0.5
        return complex((column - (self.columns - 1) / 2) * self.cell.real, self.size.imag / 2 - below * LINE)


def _labels(bundle: Bundle, centre: complex) -> list[Node]:
    """At each step, those that are there stand in order."""
    grid, arrows = _Grid.of(bundle), [arrow for same in bundle.values() for arrow in same]
    placed: dict[tuple[str, complex], list[Arrow]] = defaultdict(list)
    for start, stop in pairwise(sorted({step for arrow in arrows for step in (arrow.start, arrow.stop)})):
        there = sorted(text for text, same in bundle.items() if any(a.start <= start < a.stop for a in same))
        for number, text in enumerate(there):
            placed[text, grid.offset(number, len(there))] += [
                replace(arrow, start=start, stop=stop) for arrow in bundle[text]
            ]
    return [node for (_, at), same in placed.items() for node in _during(same, _label(same[0], centre + at))]


def _label(arrow: Arrow, centre: complex) -> Node:
    nodes, left = [], centre - LETTER * letters(arrow.label) / 2
    for part in arrow.label:
        width = LETTER * letters([part])
        text = _text(part.text, left + width / 2, **({"style": f"fill:{part.colour}"} if part.colour else {}))
        inset = 2 if part.boxed else -1
        box = {"x": left.real + inset, "y": left.imag - 12.5, "width": width - 2 * inset, "height": 25}
        rect = el("rect", rx=4, **{name: round(value, 1) for name, value in box.items()})
        classes = {name: steps for name, steps in part.classes.items() if steps}
        node = el("g.part.boxed" if part.boxed else "g.part", rect, text)
        nodes.append(_timed(node, 0, NEVER, **classes) if classes else node if part.boxed else text)
        left += width
    return el("g.label", *nodes, **arrow.attributes)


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
    hot = sorted({step for arrow in arrows for step in arrow.hot})
    lit = sorted({step for arrow in arrows for step in arrow.lit})
    return [_timed(node, start, stop, hot=hot, lit=lit) for start, stop in spans]


def _timed(node: Node, start: int, stop: int, **classes: Sequence[int]) -> Node:
    return timed(node, start, None if stop == NEVER else stop, **classes)


def _radii(vertex: Vertex) -> tuple[float, float]:
    longest = max(map(len, [vertex.label, *vertex.renamed.values()]))
    return max(RADIUS, LETTER * longest / 2 + 13), RADIUS


def _text(text: str, at: complex, **attributes: str) -> Node:
    return el("text", text, x=round(at.real, 1), y=round(at.imag, 1), **attributes)


def _path(*points: complex) -> str:
    return " ".join(f"{p.real:.1f},{p.imag:.1f}" for p in points)


def _curve(points: Sequence[complex], tip: complex) -> Node:
    shaft = f"M{_path(points[0])}C{_path(*points[1:])}"
    side = (tip - points[-1]) * 0.45j
    head = f"M{_path(tip, points[-1] + side, points[-1] - side)}Z"
    return el("g.edge", el("path.halo", d=shaft), el("path.shaft", d=shaft), el("path.head", d=head))


def _vertex(vertex: Vertex, at: complex) -> Node:
    rx, ry = _radii(vertex)
    at = complex(round(at.real, 1), round(at.imag, 1))
    parts = [el("ellipse", cx=at.real, cy=at.imag, rx=rx, ry=ry)]
    if vertex.final_from is not None:
        ring = el("ellipse", cx=at.real, cy=at.imag, rx=rx - 5.5, ry=ry - 5.5)
        parts.append(_timed(ring, vertex.final_from, vertex.final_until))
    labels = {0: vertex.label} | vertex.renamed
    for start, stop in pairwise([*labels, NEVER]):
        text = _text(labels[start], at)
        parts.append(_timed(text, start, stop) if vertex.renamed else text)
    if vertex.crossed_from is not None:
        foot = at + complex(0, ry)
        disc = el("circle", cx=foot.real, cy=round(foot.imag, 1), r=12)
        parts.append(timed(el("g.cross", disc, _text("✗", foot)), vertex.crossed_from))
    node = el("g.node", *parts)
    return _timed(node, vertex.start, vertex.stop, hot=vertex.hot, current=vertex.current, **vertex.classes)
