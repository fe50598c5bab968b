"""A linear grammar as a graph: `T → uUv` is an arrow u·v from T to U, and `T → λ` is a double ring."""

import re
from collections.abc import Sequence

from gi_core.errors import InputError
from gi_core.formats import graphml
from gi_core.formats.grammars import graphviz, plain_image
from gi_core.formats.grammars.plain_layout import distances
from gi_core.linear import Grammar, NonTerminal
from gi_core.linear.analysis.networks import to_networkx, visible
from gi_core.linear.grammar.rules import Symbol
from gi_core.linear.grammar.sets import SymbolSet
from gi_core.linear.grammar.words import needs_spaces

MOST_RULES = 120
MOST_NON_TERMINALS = 50
LONGEST_LABEL = 200
SET_WIDTH = 30


def dot(grammar: Grammar) -> bytes:
    """The whole graph, for Graphviz. Rules between the same two non-terminals share an arrow."""
    nodes, finals, arrows = _graph(grammar)
    lines = [
        'graph [rankdir=LR, nslimit=4, mclimit=0.5]; node [fontname="sans"]; edge [fontname="sans"]',
        'start [shape=none, label="", width=0]',
        *(
            f"{n} [label={_label([name])}, peripheries={2 if n in finals else 1}]"
            for n, name in enumerate(nodes)
        ),
        "start -> 0",
        *(f"{head} -> {to} [label={_label(texts)}]" for (head, to), texts in arrows.items()),
    ]
    return ("digraph grammar {\n" + "".join(f"  {line};\n" for line in lines) + "}\n").encode()


def image(grammar: Grammar, kind: str) -> bytes:
    """SVG or PNG. The time for a layout grows steeply, so a large graph is refused."""
    nodes, finals, arrows = _graph(grammar)
    labels = [text for texts in arrows.values() for text in texts]
    for size, most, unit in (
        (len(grammar.nonterminals), MOST_NON_TERMINALS, "non-terminals"),
        (grammar.rule_count, MOST_RULES, "rules"),
        (
            max(len(str(text)) for text in [*labels, *grammar.nonterminals]),
            LONGEST_LABEL,
            "characters a label",
        ),
    ):
        if size > most:
            raise InputError(f"An image holds {most} {unit}, and this graph has {size:,}. Choose DOT.")
    if not graphviz.is_installed():
        return (plain_image.png if kind == "png" else plain_image.svg)(nodes, finals, arrows)
    source = dot(grammar).decode()
    if kind == "png":
        source = source.replace("graph [", 'graph [dpi=144, size="40,40", ', 1)
    return graphviz.lay_out(source, kind)


def as_graphml(grammar: Grammar) -> bytes:
    """The graph of `to_networkx`, which any grammar has."""
    if not grammar.rules:
        raise InputError("The grammar has no rules to write.")
    graph = to_networkx(grammar)
    return graphml.write(graph, distances(graph))


def _graph(grammar: Grammar) -> tuple[list[str], set[int], dict[tuple[int, int], list[str]]]:
    """The names of the nodes, the numbers of the final ones, and the rows of each arrow's label."""
    if not grammar.rules:
        raise InputError("The grammar has no rules to draw.")
    arrows = _arrows(grammar)
    numbers: dict[NonTerminal | None, int] = {name: n for n, name in enumerate(grammar.nonterminals)}
    finals = {numbers[head] for head, body in grammar.rules if not body}
    if any(target is None for _, target in arrows):
        finals.add(numbers.setdefault(None, len(numbers)))
    rows = {
        (numbers[head], numbers[to]): list(map(_printable, texts)) for (head, to), texts in arrows.items()
    }
    return [_printable(str(name or "end")) for name in numbers], finals, rows


def _printable(row: str) -> str:
    return row if row.isprintable() else repr(row)


def _arrows(grammar: Grammar) -> dict[tuple[NonTerminal, NonTerminal | None], list[str]]:
    gap = " " if needs_spaces(grammar.alphabet) else ""

    def spell(parts: Sequence[Symbol | SymbolSet]) -> str:
        return (
            gap.join(visible(part) if isinstance(part, str) else _wrapped(str(part)) for part in parts) or "λ"
        )

    arrows: dict[tuple[NonTerminal, NonTerminal | None], list[str]] = {}
    for group in grammar.groups:
        body = group.body
        match group.rules[0].nonterminals:
            case [] if body:
                arrows.setdefault((group.head, None), []).extend(spell(body).split("\n"))
            case [inner]:
                label = f"{spell(body[: body.index(inner)])}·{spell(body[body.index(inner) + 1 :])}"
                arrows.setdefault((group.head, inner), []).extend(label.split("\n"))
            case [_, _, *_]:
                raise InputError(
                    f"The grammar is not linear, so it has no graph: "
                    f"a rule of {group.head} has several non-terminals."
                )
    return arrows


def _wrapped(symbol_set: str) -> str:
    """A large set takes several rows."""
    return re.sub(rf"(.{{{SET_WIDTH},}}?\|)(?!'[]|])", "\\1\n", symbol_set)


def _label(rows: list[str]) -> str:
    """Graphviz reads backslashes and HTML entities even inside quotes."""
    escapes = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})
    return '"' + "\\n".join(row.translate(escapes) for row in rows) + '"'
