"""Word pieces: a text falls into fewer and longer pieces as the rules come in, one a step."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

from gi_core.hml import Model
from gi_core.hml.pieces import Piece
from gi_core.runs.pieces import Cutting
from gi_core.sources import visible
from gi_core.views.hml.climb import marks
from gi_core.views.parts import caption, count, heading, mono, note, say, shorten, table
from gi_core.views.scene import Node, Scene, el, frames, tabs, timed


def scene(cutting: Cutting) -> Scene:
    tokeniser, pieces = cutting.tokeniser, cutting.pieces
    model, steps = tokeniser.model, len(tokeniser.model.rules) + 1
    sizes = _sizes(pieces, steps)
    captions = (
        caption(
            f"With {count(k, 'rule')}, your {count(sizes[0], 'character')} "
            f"{'makes' if sizes[0] == 1 else 'make'} {count(size, 'piece')}."
            if pieces
            else "Type anything above.",
            say("Chatbots read text in pieces like these. {}", _rule(model, k)),
        )
        for k, size in enumerate(sizes)
    )
    legend = f"Learned from {shorten(tokeniser.source, 60)}. "
    legend += "A dashed character was never seen there. ␣ is a space."
    panels = {"Six languages": _languages(cutting, steps), "How a chatbot differs": _chatbot(cutting, steps)}
    body = el(
        ".stack.cutting",
        el(
            ".typed.scroller",
            _row(pieces, model),
            tabindex=0,
            role="group",
            aria_label="Your text in pieces",
            style=f"--letters:{sizes[0] or 1}",
        ),
        note(legend),
        tabs("pieces", panels),
    )
    picture = el(".scene", el(".caption", frames(captions), aria_live="polite"), body)
    return Scene(
        picture, steps, steps - 1, marks(steps - 1), run=str(model.rules), unit="Rule", first=0, pace=20
    )


def _sizes(pieces: Sequence[Piece], steps: int) -> list[int]:
    """How many pieces there are at each step. Each gluing leaves one fewer."""
    made = Counter(piece.first for piece in pieces)
    return list(accumulate((-made[k] for k in range(1, steps)), initial=made[0]))


def _spelled(text: Sequence[object]) -> str:
    return "".join(visible(str(character)) for character in text)


def _rule(model: Model, k: int) -> Node:
    if not k:
        return "Each rule will glue two pieces into one."
    rule = model.rules[k - 1]
    left, right = (mono(shorten(_spelled(model.expand(each)), 20)) for each in (rule.left, rule.right))
    return say("Rule {} glues {} and {}.", str(k), left, right)


def _row(pieces: Sequence[Piece], model: Model) -> Node:
    """Each character keeps its place, and a line breaks only between the pieces that remain in the end."""
    known = set(model.alphabet.values())
    groups: list[list[Node]] = []
    for piece in pieces:
        kind = ".glued" if piece.first else "" if piece.text in known else ".unseen"
        node = el(f"span.piece{kind}", _spelled(piece.text), style=f"--span:{len(piece.text)}")
        if piece.until is None:
            groups.append([])
        groups[-1].append(timed(node, piece.first, piece.until, hot=[piece.first] if piece.first else []))
    return el(".pieces", *(el("span", *group) for group in groups), dir="auto")


def _line(title: str, pieces: Sequence[Piece], model: Model, steps: int) -> Node:
    size = frames(f"{size:,}" for size in _sizes(pieces, steps))
    return el(".line", el("", title), el("b.number", size), _row(pieces, model))


def _table(*lines: Node) -> Node:
    return table(".cuts", "max-content 2em minmax(0, 1fr)", *lines)


def _languages(cutting: Cutting, steps: int) -> Node:
    tokeniser = cutting.tokeniser
    lines = (_line(name, pieces, tokeniser.model, steps) for name, pieces in tokeniser.languages.items())
    title = note("The same sentence in each, and how many pieces it takes.")
    return el(".stack.scroller", title, _table(*lines), tabindex=0)


def _chatbot(cutting: Cutting, steps: int) -> Node:
    tokeniser = cutting.tokeniser
    return el(
        ".stack.scroller",
        heading("Which pair is glued next?"),
        note(
            "A chatbot’s byte-pair encoding (BPE) takes the most frequent pair. Our learner, HML, takes "
            "the pair that raises the multinomial entropy rate most. Here both learned from the same text:"
        ),
        _table(
            _line("HML", cutting.pieces, tokeniser.model, steps),
            _line("Most frequent", cutting.by_frequency, tokeniser.by_frequency, steps),
        ),
        note(
            "A chatbot also learns tens of thousands of rules from far more text, so most English words "
            "are one piece. It starts from bytes, so no character is unknown to it."
        ),
        tabindex=0,
    )
