"""A layout without Graphviz. Vertices stand in columns by their distance from the start.

Labels have the columns in between, and an arrow has a lane in each column that it crosses. So no arrow runs
through a vertex or a label. Points and sizes are complex numbers, with y running down.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import sqrt
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple, TypeVar

if TYPE_CHECKING:
    from networkx import DiGraph

BETWEEN_COLUMNS, BETWEEN_ROWS = 26, 14
ARROWHEAD, LOOP = 12, 30
SLANT = 0.25  # the gap between two columns grows by this share of the steepest arrow's climb

Ends = tuple[int, int]
Key = TypeVar("Key")


class Spline(NamedTuple):
    """Cubic Bézier `points`, the `tip` of the arrowhead, and the centre of the `label`."""

    points: Sequence[complex]
    tip: complex
    label: complex

    def moved(self, by: complex) -> Spline:
        return Spline([point + by for point in self.points], self.tip + by, self.label + by)


@dataclass(eq=False)
class _Berth:
    """The room for a vertex or a lane in a column. It reaches `above` and `below` its `y`."""

    column: int
    width: float = 0
    above: float = 0
    below: float = 0
    y: float = 0
    neighbours: list[_Berth] = field(default_factory=list)


def distances(graph: DiGraph[Key]) -> dict[Key, int]:
    """From the first node. What it cannot reach starts again from 0."""
    import networkx as nx

    found: dict[Key, int] = {}
    for node in graph:
        if node not in found:
            found = nx.single_source_shortest_path_length(graph, node) | found
    return found


def plain_layout(
    vertices: Sequence[complex], labels: Mapping[Ends, complex]
) -> tuple[list[complex], dict[Ends, Spline]]:
    """The centre of each vertex and the curve of each arrow, for vertices and labels of these sizes."""
    import networkx as nx

    graph: DiGraph[int] = nx.DiGraph()
    graph.add_nodes_from(range(len(vertices)))
    graph.add_edges_from(labels)
    distance = distances(graph)
    berths = []
    for n, size in enumerate(vertices):
        loop = labels[n, n] + LOOP * 1j if (n, n) in labels else 0j
        half = size.imag / 2
        berths.append(_Berth(2 * distance[n], max(size.real, loop.real), half + loop.imag, half))
    routes = {(a, b): _route(berths[a], berths[b], size) for (a, b), size in labels.items() if a != b}
    spans = _arrange([*berths, *(lane for route in routes.values() for lane in route[1:-1])])
    places = [complex(fmean(spans[berth.column]), berth.y) for berth in berths]

    def door(vertex: int, lane: _Berth) -> complex:
        """Each arrow meets the outline at a place of its own."""
        side = 1 if lane.column > berths[vertex].column else -1
        lanes = sorted((n for n in berths[vertex].neighbours if n.column == lane.column), key=lambda n: n.y)
        height = 2 * (lanes.index(lane) + 1) / (len(lanes) + 1) - 1
        half = vertices[vertex] / 2
        return places[vertex] + complex(side * half.real * sqrt(1 - height**2), half.imag * height)

    curves = {}
    for (a, b), size in labels.items():
        if a == b:
            curves[a, b] = _loop(places[a], vertices[a], size)
        else:
            route = routes[a, b]
            curves[a, b] = _curve(route, spans, door(a, route[1]), door(b, route[-2]), size)
    return places, curves


def _route(source: _Berth, target: _Berth, label: complex) -> list[_Berth]:
    """The first lane has the label above it. An arrow within a column turns round in the next."""
    step = 1 if target.column > source.column else -1
    columns = [*range(source.column + step, target.column, step)] or [source.column + 1] * 2
    route = [source, _Berth(columns[0], label.real, label.imag), *map(_Berth, columns[1:]), target]
    for one, other in pairwise(route):
        one.neighbours.append(other)
        other.neighbours.append(one)
    return route


def _arrange(berths: Sequence[_Berth]) -> dict[int, tuple[float, float]]:
    """Set each berth near its neighbours to the left. Gives the left and right edge of each column."""
    columns = defaultdict(list)
    for berth in berths:
        columns[berth.column].append(berth)
    spans, right, turn = {}, 0.0, 0.0
    for number, column in sorted(columns.items()):
        before = {berth: [n.y for n in berth.neighbours if n.column < number] for berth in column}
        wanted = {berth: fmean(heights or [0]) for berth, heights in before.items()}
        column.sort(key=wanted.__getitem__)
        column[0].y = wanted[column[0]]
        for upper, berth in pairwise(column):
            berth.y = max(wanted[berth], upper.y + upper.below + BETWEEN_ROWS + berth.above)
        sag = fmean(berth.y - wanted[berth] for berth in column)
        for berth in column:
            berth.y -= sag
        climb = max((abs(berth.y - y) for berth in column for y in before[berth]), default=0)
        left = right + BETWEEN_COLUMNS + SLANT * max(climb, turn)
        turn = max((abs(b.y - n.y) for b in column for n in b.neighbours if n.column == number), default=0)
        spans[number] = left, (right := left + max(berth.width for berth in column))
    return spans


def _curve(
    route: Sequence[_Berth],
    spans: Mapping[int, tuple[float, float]],
    start: complex,
    tip: complex,
    label: complex,
) -> Spline:
    """Level within each column, and bending between them."""
    heights = [start.imag, *(lane.y for lane in route[1:-1]), tip.imag]
    points = [start]
    for (one, y), (other, next_y) in pairwise(zip(route, heights, strict=True)):
        onward, turns = other.column >= one.column, other.column == one.column
        leave = complex(spans[one.column][onward], y)
        enter = complex(spans[other.column][turns or not onward], next_y)
        if other is route[-1]:
            enter += -ARROWHEAD if onward else ARROWHEAD
        bend = leave.real + ARROWHEAD + SLANT * abs(y - next_y) if turns else (leave.real + enter.real) / 2
        points += [points[-1], leave, leave, complex(bend, y), complex(bend, next_y), enter]
    end = tip + (-ARROWHEAD if route[-1].column > route[-2].column else ARROWHEAD)
    centre = complex(fmean(spans[route[1].column]), route[1].y - label.imag / 2)
    return Spline([*points, points[-1], end, end], tip, centre)


def _loop(centre: complex, size: complex, label: complex) -> Spline:
    top = centre - size.imag / 2 * 1j
    start, tip = top - 10 + 2j, top + 10 + 2j
    points = [start, start - 14 - 1.2j * LOOP, tip + 10 - 1.3j * LOOP, tip + 3 - ARROWHEAD * 1j]
    return Spline(points, tip, top - (LOOP + label.imag / 2) * 1j)
