"""Small pieces that scenes share: captions, headings, verdicts and wording."""

from collections.abc import Iterable, Sequence
from string import Formatter

from gi_core.views.scene import Node, el, frames, text_of


def say(template: str, *values: Node) -> Node:
    """Like `template.format(*values)`, for nodes."""
    fillers = iter(values)
    parts: list[Node] = []
    for text, hole, _, _ in Formatter().parse(template):
        parts += [text] if hole is None else [text, next(fillers)]
    return el("span", *parts)


def caption(sentence: Node, detail: Node, notation: Node = "") -> Node:
    """What happened and why, in plain words. With the switch on, the `notation` stands for the `detail`."""
    lines = (
        (".sentence", sentence, _length(sentence)),
        (
            ".detail",
            either(detail, notation) if notation else detail,
            max(_length(detail), _length(notation)),
        ),
    )
    return el("", *(el(line, node, style=f"--length:{length or 1:.0f}") for line, node, length in lines))


def either(plain: Node, notation: Node) -> Node:
    """The player's switch shows one or the other."""
    return el("span", el("span.in-words", plain), el("span.in-notation", notation))


def _length(node: Node) -> float:
    """In average letters, of which a monospaced one takes more than one."""
    if isinstance(node, list) and ".mono" not in node[0]:
        return sum(map(_length, node[2:]))
    return len(text_of(node)) * (1 if isinstance(node, str) else 1.3)


def layout(
    captions: Iterable[Node], left: Node, right: Node, wide_left: bool = False, graph_first: bool = False
) -> Node:
    top = el(".caption", frames(captions), aria_live="polite")
    halves = ".halves.graph-first" if graph_first else ".halves.wide-left" if wide_left else ".halves"
    return el(".scene", top, el(halves, left, right))


def heading(title: Node, remark: Node = "") -> Node:
    return el(".heading", el("b", title), el("span.note", remark))


def note(*text: Node) -> Node:
    return el(".note", *text)


def button(*text: Node, primary: bool = False) -> Node:
    return el("button.outlined" + ".primary" * primary, *text, type="button")


def mono(text: str) -> Node:
    return el("span.mono", text)


def verdict(yes: bool, words: Node) -> Node:
    return el(
        f"span.verdict.{'yes' if yes else 'no'}", el("i", "✓" if yes else "✗", aria_hidden="true"), words
    )


def table(selector: str, columns: str, *lines: Node, style: str = "") -> Node:
    """A grid of `.line` elements, with CSS track sizes for its columns."""
    return el(f".table{selector}", *lines, style=f"grid-template-columns:{columns};{style}")


def listed(items: Sequence[Node]) -> Node:
    """a, b and c"""
    return say(" and ".join(filter(None, [", ".join(["{}"] * (len(items) - 1)), "{}"])), *items)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def shorten(text: str, most: int) -> str:
    """Both ends of a long text, since a linear grammar reads from both."""
    if len(text) <= most:
        return text
    head, tail = text[: most // 2], text[-((most - 1) // 2) :]
    if " " in head and " " in tail:  # half a symbol would read as another symbol
        head, tail = head[: head.rindex(" ")], tail[tail.index(" ") + 1 :]
    return f"{head}…{tail}"
