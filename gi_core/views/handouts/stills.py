"""One step of any scene as paragraphs, cells and figures. It reads what the player would show."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any

from gi_core.views.handouts import figures
from gi_core.views.handouts.document import Cells, Figure, Paragraph, Spans, TextSpan, plain
from gi_core.views.handouts.figures import Element
from gi_core.views.scene import Node

Printable = Paragraph | Cells | Figure

WIDEST_CELL = 70  # letters; a table with a wider one is written line by line
_CONTROLS = {"absent", "tabs", "hint", "outlined", "tools", "legend"}
_INLINE = {"span", "b", "i", "sub", "sup", "button", "td", "th"}
_ONE_LINE = {
    "chips",
    "tiles",
    "row",
    "heading",
    "line",
    "pair",
    "verdict",
    "sentence",
    "detail",
    "note",
    "bites",
}
_SPACED = {"chips", "tiles", "row", "heading", "line", "pair", "verdict", "stack", "bites", "tier", "pieces"}
_ABOUT_THE_PLAYER = re.compile(r"(?:^|(?<=[.?] ))(?:Play to|Step forward|Click|Drag to)\b[^.]*\. ?")
_CHANGED = {"hot", "bite"}
_BOXED = {"chip", "tile", "piece", "size", "boxed"}


@dataclass(frozen=True)
class Still:
    """The `sentence` and `detail` of the caption, and what stands in the two halves below it."""

    sentence: Spans = ()
    detail: Spans = ()
    left: Sequence[Printable] = ()
    right: Sequence[Printable] = ()


@dataclass(frozen=True)
class Moment:
    """A scene at one step, with the first tab open or with `every_tab`."""

    shared: Mapping[str, Node] = field(default_factory=dict)
    step: int = 0
    every_tab: bool = False
    charts: bool = True

    def elements(self, node: Node) -> list[Element | Figure | str]:
        if isinstance(node, str):
            return [node]
        if isinstance(node, dict):
            return self._widget(node)
        selector, attributes, *children = node
        tag, *classes = selector.split(".")
        if tag in ("svg", "img") or not _CONTROLS.isdisjoint(classes) or any(map(_is_hill, children)):
            return []
        inside = [each for child in children for each in self.elements(child)]
        return [Element(tag, frozenset(classes), attributes, inside)]

    def _widget(self, node: dict[str, Any]) -> list[Element | Figure | str]:
        match node["kind"]:
            case "frames":
                now = bisect_right(node["frames"], self.step, key=lambda frame: frame[0]) - 1
                return self.elements(node["frames"][now][1]) if now >= 0 else []
            case "timed":
                if self.step < node["start"] or (node["stop"] is not None and self.step >= node["stop"]):
                    return []
                lit = {name for name, steps in node["classes"].items() if self.step in steps}
                found = self.elements(node["node"])
                return [replace(e, classes=e.classes | lit) if isinstance(e, Element) else e for e in found]
            case "fixed":
                return replace(self, step=node["step"]).elements(node["node"])
            case "chosen":
                shown = node["nodes"] if self.every_tab else node["nodes"][:1]
                return [each for tab in shown for each in self.elements(tab)]
            case "shared":
                return self.elements(self.shared[node["name"]])
            case "viewport":
                best = figures.best_drawing(node["drawings"])
                return [figures.drawn(self.elements(best["node"]), complex(best["width"], best["height"]))]
            case "probabilities":
                return self.elements(node["on_paper"][self.step])
            case "sparklines":
                return self.elements(self.shared[node["name"]])[-1:]
            case "finished":
                return self.elements(node["charts"][self.step] or "")
            case "chart":
                drawn = figures.charted(node, self.step) if self.charts else Figure((), 0)
                return [*self.elements(node["title"]), drawn]
        return self.elements(node.get("node", ""))


def _is_hill(node: Node) -> bool:
    """Only the player can draw the hill, and the notes beside it mean nothing without it."""
    return isinstance(node, dict) and node["kind"] == "hill"


def still_of(scene: Mapping[str, Any], step: int, every_tab: bool = False, charts: bool = True) -> Still:
    """`scene` is as it was read from JSON."""
    moment = Moment(scene["shared"], step, every_tab, charts)
    root = Element("", frozenset(), {}, moment.elements(scene["picture"]))
    sentence, detail, halves = (root.find(name) for name in ("sentence", "detail", "halves"))
    notation = detail and detail.find("in-notation")
    left, *right = halves.children if halves and halves.children else [root]
    return Still(
        _spans(sentence or ""),
        _spans(replace(notation, classes=frozenset()) if notation else detail or ""),
        list(_pieces(left)),
        [piece for half in right for piece in _pieces(half)],
    )


def _pieces(element: Element | Figure | str) -> Iterator[Printable]:
    if isinstance(element, Figure):
        yield element
    elif isinstance(element, str) or _is_one_line(element):
        if spans := _spans(element):
            yield Paragraph(spans)
    elif "sets" in element.classes:  # each heading stands beside its set
        for pair in zip(element.children[::2], element.children[1::2], strict=False):
            yield Paragraph((*_spans(pair[0]), TextSpan(" "), *(_spans(pair[1]) or [TextSpan("∅")])))
    elif "table" in element.classes or element.tag == "table":
        rows = tuple(filter(any, _rows(element)))
        if any(len(plain(cell)) > WIDEST_CELL for row in rows for cell in row):
            yield from (Paragraph(tuple(s for cell in row for s in (*cell, TextSpan(" ")))) for row in rows)
        elif rows:
            yield Cells(rows)
    elif "caption" not in element.classes:
        for child in element.children:
            yield from _pieces(child)


def _is_one_line(element: Element) -> bool:
    if any(isinstance(each, Figure) or "table" in each.classes for each in element.descendants()):
        return False
    is_text = all(
        isinstance(child, str) or getattr(child, "tag", "") in _INLINE for child in element.children
    )
    if "table" in element.classes or not element.classes.isdisjoint({"stack", "sets"}):
        return False
    return is_text or element.tag in _INLINE or not _ONE_LINE.isdisjoint(element.classes)


def _rows(table: Element) -> Iterator[tuple[Spans, ...]]:
    """A line with more cells than there are columns goes on below, from the second column."""
    tracks = str(table.attributes.get("style", "")).partition(";")[0].partition(":")[2]
    tracks = re.sub(
        r"repeat\((\d+),(.*?)\)", lambda m: " x" * int(m[1]), re.sub(r"minmax\(.*?\)", "x", tracks)
    )
    columns = len(tracks.split())
    for line in table.descendants():
        if isinstance(line, Element) and ("line" in line.classes or line.tag == "tr"):
            style = _styled(line, TextSpan(""))
            cells: list[Spans] = []
            for child in line.children:
                classes = child.classes if isinstance(child, Element) else frozenset()
                is_whole = not classes.isdisjoint({"whole", "objection"})
                if cells and (is_whole or len(cells) == columns > 1):
                    yield tuple(cells)
                    cells = [] if is_whole else [()]
                cells += [_spans(child, style), ()] if "wide" in classes else [_spans(child, style)]
            while cells and not cells[-1]:
                cells.pop()
            yield tuple(cells)


def _spans(element: Element | Figure | str, style: TextSpan = TextSpan("")) -> Spans:  # noqa: B008
    """Neighbours of one style are joined."""
    joined: list[TextSpan] = []
    for look, run in groupby(_leaves(element, style), lambda span: replace(span, text="")):
        text = "".join(span.text for span in run)
        joined.append(replace(look, text=text if look.mono else _ABOUT_THE_PLAYER.sub("", text)))
    while joined and not joined[-1].boxed and not joined[-1].text.strip():
        joined.pop()
    return tuple(joined)


def _leaves(element: Element | Figure | str, style: TextSpan) -> Iterator[TextSpan]:
    if isinstance(element, str):
        if element:
            yield replace(style, text=element)
    elif isinstance(element, Element) and element.classes.isdisjoint({"in-notation", "off"}):
        own = _styled(element, style)
        parts = [leaves for child in element.children if (leaves := list(_leaves(child, own)))]
        if own.boxed and not style.boxed and parts:
            yield replace(own, text="".join(span.text for part in parts for span in part))
            return
        is_spaced = not _SPACED.isdisjoint(element.classes) or any(
            isinstance(child, Element) and (child.tag not in _INLINE or "piece" in child.classes)
            for child in element.children
        )
        for number, part in enumerate(parts):
            if number and is_spaced:
                yield TextSpan(" ", soft=style.soft)
            yield from part


def _styled(element: Element, style: TextSpan) -> TextSpan:
    classes = element.classes
    boxed = style.boxed or not _BOXED.isdisjoint(classes)
    return replace(
        style,
        mono=style.mono or boxed or not classes.isdisjoint({"mono", "bites"}),
        bold=style.bold or element.tag in ("b", "th"),
        soft=style.soft or not classes.isdisjoint({"note", "titles", "remark"}),
        boxed=boxed,
        changed=style.changed or not _CHANGED.isdisjoint(classes) or classes >= {"boxed", "changed"},
    )
