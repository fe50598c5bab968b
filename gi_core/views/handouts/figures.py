"""The graphs, trees and charts of a scene as plain shapes, in the colours of the player's light theme."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from html import unescape
from typing import Any

from gi_core.views.chart import round_numbers
from gi_core.views.graph import FONT, Part, letters
from gi_core.views.handouts.document import CHANGED, PANEL, PAPER, SOFT, TEXT, Figure, Shape

ROOM = 1000 + 700j  # of a page, at the size at which a drawing is easily read
CHART = 480 + 260j
MARGIN = 8 + 8j
RULE, RULE_FILL, RED, BLUE = "5B2A9D", "E9E0FA", "B3261E", "1F4FBF"

# By a tag and classes that the shape or a group around it has. Later lines win. As in the player’s CSS.
_LOOKS: Sequence[tuple[str, Mapping[str, Any]]] = (
    ("text", {"fill": TEXT}),
    ("path", {"stroke": SOFT, "width": 2}),
    ("ellipse node", {"fill": RULE_FILL, "stroke": RULE, "width": 2.5}),
    ("text node", {"fill": RULE, "bold": True}),
    ("ellipse white", {"fill": PAPER, "stroke": SOFT}),
    ("text white", {"fill": SOFT}),
    ("ellipse red", {"fill": "FDE4E1"}),
    ("text red", {"fill": RED}),
    ("ellipse blue", {"fill": "E0EBFD"}),
    ("text blue", {"fill": BLUE}),
    ("ellipse current", {"width": 5}),
    ("ellipse leaf", {"fill": PAPER}),
    ("ellipse hot", {"fill": CHANGED, "stroke": TEXT, "width": 2.5}),
    ("text hot", {"fill": TEXT, "bold": True}),
    ("ellipse red", {"stroke": RED, "width": 3}),
    ("ellipse blue", {"stroke": BLUE, "width": 3, "dashes": (8, 4)}),
    ("circle", {"fill": PAPER, "stroke": SOFT, "width": 1}),
    ("text cross", {"fill": TEXT}),
    ("path halo", {"stroke": ""}),
    ("path halo hot", {"stroke": CHANGED, "width": 11}),
    ("path shaft lit", {"stroke": RULE, "width": 5}),
    ("path shaft hot", {"stroke": TEXT, "width": 3}),
    ("path head", {"fill": SOFT, "stroke": ""}),
    ("path head hot", {"fill": TEXT}),
    ("rect boxed", {"fill": PANEL, "stroke": SOFT, "width": 1}),
    ("rect part hot", {"fill": CHANGED}),
)


@dataclass(frozen=True)
class Element:
    """An element of a scene, as it is at one step."""

    tag: str
    classes: frozenset[str]
    attributes: Mapping[str, Any]
    children: Sequence["Element | Figure | str"]

    def descendants(self) -> Iterator["Element | Figure"]:
        for child in self.children:
            if not isinstance(child, str):
                yield child
            if isinstance(child, Element):
                yield from child.descendants()

    def find(self, name: str) -> "Element | None":
        return next((e for e in self.descendants() if isinstance(e, Element) and name in e.classes), None)


def best_drawing(drawings: Sequence[Mapping[str, Any]]) -> Mapping[str, Any]:
    return max(drawings, key=lambda each: min(1, ROOM.real / each["width"], ROOM.imag / each["height"]))


def drawn(elements: Iterable[Element | Figure | str], size: complex) -> Figure:
    return Figure(tuple(shape for each in elements for shape in _shapes(each, frozenset())), size)


def _shapes(element: Element | Figure | str, around: frozenset[str]) -> Iterator[Shape]:
    if not isinstance(element, Element):
        return
    classes = around | element.classes
    if not (shape := _outline(element)):
        for child in element.children:
            yield from _shapes(child, classes)
        return
    for names, look in _LOOKS:
        if {element.tag, *classes}.issuperset(names.split()):
            shape = replace(shape, **look)
    if shape.fill or shape.stroke:
        yield shape


def _outline(element: Element) -> Shape | None:
    def point(x: str, y: str) -> complex:
        return complex(float(element.attributes[x]), float(element.attributes[y]))

    match element.tag:
        case "ellipse":
            return Shape("ellipse", (point("cx", "cy"), point("rx", "ry")))
        case "circle":
            return Shape("ellipse", (point("cx", "cy"), point("r", "r")))
        case "rect":
            return rectangle(point("x", "y"), point("width", "height"))
        case "text":
            text = "".join(child for child in element.children if isinstance(child, str))
            return Shape("text", (point("x", "y"),), width=FONT, text=text)
        case "path":
            return _path(element.attributes["d"])
    return None


def _path(data: str) -> Shape:
    commands, points = "", []
    for command, text in re.findall(r"([MLCZ])([^MLCZ]*)", data):
        numbers = list(map(float, text.replace(",", " ").split()))
        points += (more := list(map(complex, numbers[::2], numbers[1::2])))
        commands += "C" * (len(more) // 3) if command == "C" else command + "L" * (len(more) - 1)
    return Shape("path", tuple(points), commands=commands)


def rectangle(corner: complex, size: complex, fill: str = "") -> Shape:
    corners = corner, corner + size.real, corner + size, corner + 1j * size.imag
    return Shape("path", corners, fill, commands="MLLLZ")


def charted(chart: Mapping[str, Any], step: int) -> Figure:
    """The curves of a chart's plotly figure, as far as the player shows them at this step."""
    x, y, corner = chart["figure"]["layout"]["xaxis"], chart["figure"]["layout"]["yaxis"], 90 + 15j
    (first, last), (low, high) = x["range"], y["range"]
    stop = chart["stops"][min(step, len(chart["stops"]) - 1)] if chart["stops"] else step

    def place(k: float, value: float) -> complex:
        across, down = (k - first) / (last - first), (high - value) / (high - low)
        return corner + complex(across * CHART.real, down * CHART.imag)

    def line(points: Sequence[complex], colour: str, width: float) -> Shape:
        return Shape(
            "path", tuple(points), stroke=colour, width=width, commands="M" + "L" * (len(points) - 1)
        )

    label = Shape("text", (), SOFT, width=18)
    below = corner + CHART.real / 2 + (CHART.imag + 45) * 1j
    shapes = [replace(label, points=(below,), text=x["title"]["text"])]
    shapes += [replace(label, points=(place(k, low) + 18j,), text=text) for k, text in _ticks(x, 4, least=1)]
    for value, text in _ticks(y, 6):
        shapes.append(line([start := place(first, value), place(last, value)], PANEL, 2))
        shapes.append(replace(label, points=(start - 8,), text=text, anchor="end"))
    lowest = 0.0  # of the curves' names so far, which go down the page
    curves = zip(chart["labels"], chart["figure"]["data"], strict=False)
    for name, curve in sorted(curves, key=lambda each: -each[1]["y"][stop]):
        colour = curve["line"]["color"].removeprefix("#").upper()
        dashes = tuple(map(int, re.findall(r"\d+", curve["line"]["dash"])))
        points = list(map(place, curve.get("x", range(stop + 1)), curve["y"][: stop + 1]))
        lowest = max(points[-1].imag, lowest + label.width)
        beside = complex(points[-1].real + 8, lowest)
        shapes.append(replace(line(points, colour, 3), dashes=dashes))
        shapes.append(replace(label, points=(beside,), text=name, fill=colour, anchor="start"))
    return Figure(tuple(shapes), CHART + 200 + 80j)


def _ticks(axis: Mapping[str, Any], about: int, least: float = 0) -> list[tuple[float, str]]:
    if "tickvals" in axis:
        return list(zip(axis["tickvals"], map(unescape, axis["ticktext"]), strict=True))
    low, high = axis["range"]
    return [(at, text) for at, text in round_numbers(low, high, about, least).items() if low <= at <= high]


def text_width(text: str, size: float) -> float:
    return 0.6 * size * letters([Part(text)])


def cropped(figure: Figure) -> Figure:
    """A scene leaves room for all its steps. On paper, one step needs only its own."""
    points: list[complex] = []
    for shape in figure.shapes:
        if shape.kind == "path":
            points += shape.points
        else:
            centre, half = shape.points[0], shape.points[-1]
            if shape.kind == "text":
                half = complex(text_width(shape.text, shape.width) / 2, shape.width / 2)
                centre += {"start": 1, "middle": 0, "end": -1}[shape.anchor] * half.real
            points += [centre - half, centre + half]
    low, high = (complex(end(p.real for p in points), end(p.imag for p in points)) for end in (min, max))
    return replace(figure, corner=low - MARGIN, size=high - low + 2 * MARGIN)
