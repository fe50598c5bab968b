"""Where a graph's vertices and arrows go: they are set from left to right, and a long graph wraps."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import inf

from gi_core.formats.grammars import graphviz
from gi_core.formats.grammars.plain_layout import Ends, Spline, plain_layout

MARGIN = 8
ENTRY = 34  # room for the arrow into the start, or into a new line
GAP = 30  # between lines, for the arrow that joins them
LINE_WIDTHS = (1100, 850, 650, 480, 320)


@dataclass(frozen=True)
class Placement:
    places: Mapping[int, complex]
    curves: Mapping[Ends, Spline]
    size: complex


def layouts(vertices: Sequence[complex], labels: Mapping[Ends, complex]) -> list[Placement]:
    """For vertices and labels of these sizes: all on one line, then ever narrower on more lines."""
    long = _Line(vertices, labels)
    found = [long.wrapped(inf)]
    for width in LINE_WIDTHS:
        if (
            width < found[-1].size.real
            and (each := long.wrapped(width)).size.real < 0.9 * found[-1].size.real
        ):
            found.append(each)
    return found


def _by_graphviz(
    vertices: Sequence[complex], labels: Mapping[Ends, complex]
) -> tuple[list[complex], dict[Ends, Spline]]:
    """Graphviz sees only boxes of the right size, never a user's symbols."""
    dot = ["graph [rankdir=LR, nodesep=0.3, ranksep=0.2, nslimit=4, mclimit=0.5]"]  # limits on its effort
    for number, size in enumerate(vertices):
        dot.append(f'{number} [label="", fixedsize=true, width={size.real / 72}, height={size.imag / 72}]')
    for (source, target), size in labels.items():
        box = f'<table border="0" fixedsize="true" width="{size.real:.0f}" height="{size.imag:.0f}">'
        dot.append(f"{source} -> {target} [label=<{box}<tr><td></td></tr></table>>, arrowsize=1.2]")
    laid = json.loads(graphviz.lay_out("digraph {" + ";".join(dot) + "}", "json0"))
    curves = {}
    for edge in laid.get("edges", []):
        tip, *points = map(_point, edge["pos"].split())
        curves[edge["tail"], edge["head"]] = Spline(points, tip, _point(edge["lp"]))
    return [_point(node["pos"]) for node in laid["objects"]], curves


class _Line:
    """The whole graph on one line."""

    def __init__(self, vertices: Sequence[complex], labels: Mapping[Ends, complex]) -> None:
        self._vertices, self._labels = vertices, labels
        lay_out = _by_graphviz if graphviz.is_installed() else plain_layout
        self._places, self._curves = lay_out(vertices, labels)

    def _sections(self) -> Iterator[set[int]]:
        """The vertices from left to right, cut wherever a single arrow leads on to all the rest."""
        order = sorted(range(len(self._places)), key=lambda vertex: self._places[vertex].real)
        start = 0
        for cut in range(1, len(order)):
            before = set(order[:cut])
            across = [target for source, target in self._curves if (source in before) != (target in before)]
            if across == [order[cut]] and self._places[order[cut]].real > self._places[order[cut - 1]].real:
                yield set(order[start:cut])
                start = cut
        yield set(order[start:])

    def _corners(self, vertices: set[int]) -> tuple[complex, complex]:
        """Of the box round these vertices and the arrows that leave them."""
        points = [self._places[v] + side * self._vertices[v] / 2 for v in vertices for side in (-1, 1)]
        for ends, curve in self._curves.items():
            if ends[0] in vertices:
                points += [*curve.points, *(curve.label + side * self._labels[ends] / 2 for side in (-1, 1))]
        xs, ys = [point.real for point in points], [point.imag for point in points]
        return complex(min(xs), min(ys)), complex(max(xs), max(ys))

    def wrapped(self, width: float) -> Placement:
        lines: list[set[int]] = []
        for section in self._sections():
            low, high = self._corners(section.union(*lines[-1:]))
            if lines and (high - low).real + ENTRY + GAP <= width:
                lines[-1] |= section
            else:
                lines.append(section)
        shifts: dict[int, complex] = {}
        turns: dict[int, complex] = {}  # where an arrow that leaves a line turns back
        top, right = float(MARGIN), 0.0
        for line in lines:
            low, high = self._corners(line)
            shift = complex(ENTRY, top) - low
            shifts |= dict.fromkeys(line, shift)
            turns |= dict.fromkeys(line, high + shift + complex(GAP, GAP) / 2)
            top = (high + shift).imag + GAP
            right = max(right, (high + shift).real + (0 if line is lines[-1] else GAP / 2))
        places = {vertex: self._places[vertex] + shift for vertex, shift in shifts.items()}
        curves = {ends: curve.moved(shifts[ends[0]]) for ends, curve in self._curves.items()}
        for source, target in curves:
            if shifts[source] != shifts[target]:
                door = places[target] - self._vertices[target].real / 2
                curves[source, target] = _turned_back(curves[source, target], turns[source], door)
        return Placement(places, curves, complex(right + MARGIN, top - GAP + MARGIN))


def _turned_back(curve: Spline, turn: complex, door: complex) -> Spline:
    """On from the end of one line, below it, and into the first vertex of the next."""
    end, left, bend = curve.points[-1], 4, GAP / 2
    right_top, left_top = complex(turn.real, end.imag), complex(left, turn.imag)
    left_bottom = complex(left, door.imag)
    points = [*curve.points]
    for corner, before, after in (
        (right_top, -bend, bend * 1j),
        (turn, -bend * 1j, -bend),
        (left_top, bend, bend * 1j),
        (left_bottom, -bend * 1j, bend),
    ):
        points += [points[-1], corner + before, corner + before, corner, corner, corner + after]
    return Spline([*points, points[-1], door - 12, door - 12], door, curve.label)


def _point(text: str) -> complex:
    x, y = map(float, text.split(",")[-2:])
    return complex(x, -y)
