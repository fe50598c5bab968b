"""What teaching and the game share: examples as text or beads, their list, and the rule's picture."""

from collections.abc import Collection

from gi_core.linear import Grammar, Rule
from gi_core.runs.description import Teach
from gi_core.runs.teaching import starter_of
from gi_core.views.linear.drawing import plain_graph
from gi_core.views.linear.labels import Glyph
from gi_core.views.parts import button
from gi_core.views.scene import Node, el, scroller, sends

BEADS = {
    "●": ("circle", "var(--class-0)"),
    "▲": ("triangle", "var(--class-1)"),
    "■": ("square", "var(--class-2)"),
    "|": ("mirror", "currentColor"),
}


def shown(run: Teach, text: str) -> Node:
    if not starter_of(run).beads:
        return el("span.example", text)
    beads = (el("span", bead, style=f"color:{BEADS.get(bead, BEADS['|'])[1]}") for bead in text)
    return el("span.example.beads", *beads)


def mark(is_right: bool) -> Node:
    return el(f"i.tick.{'yes' if is_right else 'no'}", "✓" if is_right else "✗")


def title(name: str, remark: Node = "") -> Node:
    return el(".title", el("b", name), " ", el("span.note", remark))


def right_or_wrong(*message: object) -> Node:
    """Two buttons. The answer ends the message."""
    right = sends(button("✓ Yes", primary=True), *message, True)
    return el(".row.answers", right, sends(button("✗ No"), *message, False))


def example_list(run: Teach, editable: bool) -> Node:
    rows = []
    for text, is_right in run.examples:
        label = shown(run, text)
        row = [mark(is_right), el("span.hot", label) if run.changed and run.changed[0] == text else label]
        if editable:
            other = "wrong" if is_right else "right"
            flip = el(
                "button", row[0], type="button", aria_label=f"Mark {text} {other}", title=f"Mark it {other}"
            )
            remove = el("button.remove.end", "Remove", type="button", aria_label=f"Remove {text}")
            row = [sends(flip, "answer", text, not is_right), row[1], sends(remove, "forget", text)]
        rows.append(el(f".row.{'right' if is_right else 'wrong'}", *row))
    return scroller(el(".stack.examples", *rows, tabindex=0))


def entry(run: Teach, hint: str, *buttons: tuple[str, list[object]]) -> Node:
    """A box for one example. Each button has a label, and a message that takes the text after its name."""
    keys = [
        (bead, el("button.outlined", shown(run, bead), type="button", aria_label=BEADS[bead][0]))
        for bead in starter_of(run).beads
    ]
    return {"kind": "entry", "hint": hint, "keys": keys, "buttons": buttons}


def picture(run: Teach, grammar: Grammar, hot: Collection[Rule] = ()) -> Node:
    glyphs = {bead: Glyph(bead, BEADS[bead][1]) for bead in starter_of(run).beads}
    return el(".stack.fill.rule", plain_graph(grammar, hot, glyphs))


def how_to_read(grammar: Grammar) -> str:
    if any(len(rule.body) > 2 and rule.nonterminals for rule in grammar.rules):
        return "an arrow with … adds to both ends, from the outside in"
    return "follow the arrows to a double ring"
