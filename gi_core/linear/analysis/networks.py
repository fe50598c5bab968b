"""A grammar as a networkx graph, and back. `T → uUv` is an edge from T to U with u `left` and v `right`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from itertools import product
from math import prod
from typing import TYPE_CHECKING, Any

from gi_core.errors import InputError, located
from gi_core.errors.arguments import described
from gi_core.linear.grammar.cfg import Grammar
from gi_core.linear.grammar.rules import NAME, NonTerminal, Rule, Symbol
from gi_core.linear.grammar.sets import SymbolSet
from gi_core.linear.grammar.words import is_empty_mark, quote, unquote

if TYPE_CHECKING:
    from networkx import DiGraph, MultiDiGraph

END = "(end)"  # where a rule with no non-terminal leads; no non-terminal can have this name
MOST_RULES = 1_000_000  # a few sets side by side stand for very many

_TERMINAL = r"'(?:\\.|[^'\\])+'|[^\s'{}\[\]]"
_PART = re.compile(rf"\s*(?:\{{(?P<name>[^}}]+)\}}|\[(?P<set>(?:{_TERMINAL})+)\]|(?P<terminal>{_TERMINAL}))")


def to_networkx(grammar: Grammar) -> MultiDiGraph[str]:
    """A node for each non-terminal, and an edge for each non-terminal in a rule. `T → λ` makes T `final`.

    >>> graph = to_networkx(Grammar.parse("S -> aSb | λ"))
    >>> graph.nodes["S"], graph.edges["S", "S", 0]
    ({'label': 'S', 'start': True, 'final': True}, {'label': 'a·b', 'left': 'a', 'right': 'b'})
    """
    import networkx as nx

    graph: MultiDiGraph[str] = nx.MultiDiGraph()
    finals = {head for head, body in grammar.rules if not body}
    for number, name in enumerate(grammar.nonterminals):
        graph.add_node(_node(name), label=_node(name), start=number == 0, final=name in finals)

    def label(parts: Iterable[Symbol | SymbolSet]) -> str:
        texts = (
            visible(part)
            if isinstance(part, str)
            else _node(part)
            if isinstance(part, NonTerminal)
            else str(part)
            for part in parts
        )
        return (" " if grammar.has_words else "").join(texts) or "λ"

    for group in grammar.groups:
        head, body = _node(group.head), group.body
        if body and not group.rules[0].nonterminals:
            graph.add_node(END, label="end", start=False, final=True)
            graph.add_edge(head, END, label=label(body), left=_written(body), right="")
        for at, part in enumerate(body):
            if isinstance(part, NonTerminal):
                left, right = body[:at], body[at + 1 :]
                sides = {"left": _written(left), "right": _written(right)}
                graph.add_edge(head, _node(part), None, label=f"{label(left)}·{label(right)}", **sides)
    return graph


def from_networkx(graph: DiGraph[Any]) -> Grammar:
    """The grammar of such a graph. An edge with no `left` or `right` goes by its `label`, as `a` or `a·b`.

    >>> grammar = Grammar.parse("S -> [0-9] S S | 'if' | λ")
    >>> from_networkx(to_networkx(grammar)) == grammar
    True
    """
    import networkx as nx

    if not isinstance(graph, nx.Graph):
        raise InputError(f"from_networkx: graph must be a graph of networkx, not {described(graph)}.")
    if not graph.is_directed():
        raise InputError("The graph has no directions. A grammar needs a DiGraph or a MultiDiGraph.")
    starts = [node for node, facts in graph.nodes.items() if _holds(facts, "start")]
    if graph and len(starts) != 1:
        raise InputError(f"Exactly one node must have start=True, and {len(starts)} have it.")
    names = _names(graph)
    rules: list[Rule] = []
    for node in dict.fromkeys([*starts, *names]):
        if node == END:
            raise InputError(f"{END} is where rules end, so it cannot be the start.")
        for _, target, facts in graph.out_edges(node, data=True):
            with located(f"The edge from {node} to {target}: "):
                places = _places(facts, [] if target == END else [[names[target]]])
            if len(rules) + prod(map(len, places)) > MOST_RULES:
                raise InputError(f"The graph stands for more than {MOST_RULES:,} rules.")
            rules += (Rule(names[node], body) for body in product(*places))
        if _holds(graph.nodes[node], "final"):
            rules.append(Rule(names[node], ()))
        if not rules:  # the start leads nowhere
            break
    return Grammar(rules)


def visible(terminal: str) -> str:
    """For a label, in which · and λ have a meaning."""
    plain = terminal.isprintable() and not set(terminal) & set(" ·λ'")
    return terminal if plain else repr(terminal)


def _node(name: NonTerminal) -> str:
    """The name, with escapes for what XML or `{…}` cannot hold."""
    return "".join(c if c == "'" else "\\u007d" if c == "}" else quote(c)[1:-1] for c in name.name)


def _written(parts: Iterable[Symbol | SymbolSet]) -> str:
    """
    >>> _written(["a", "if", NonTerminal("S"), SymbolSet(("0", "1", " "))])
    "a'if'{S}[01' ']"
    """
    texts = []
    for part in parts:
        if isinstance(part, NonTerminal):
            texts.append(f"{{{_node(part)}}}")
        elif isinstance(part, SymbolSet):
            texts.append(f"[{_written(sorted(part.members, key=lambda member: member != '-'))}]")
        else:
            is_plain = len(quote(part)) == 3 and part not in " {}[]" and not is_empty_mark(part)
            texts.append(part if is_plain else quote(part))
    return "".join(texts)


def _holds(facts: Mapping[str, Any], name: str) -> bool:
    """Other programs may save a truth value as text."""
    return str(facts.get(name)).lower() in ("true", "1", "1.0", "yes")


def _names(graph: DiGraph[Any]) -> dict[Any, NonTerminal]:
    """A node whose name cannot be a non-terminal's, such as 0, gets a free one."""
    texts = {node: unquote(f"'{node}'") for node in graph if node != END}
    taken = set(texts.values())
    free = (name for n in range(2 * len(texts)) if (name := f"q{n}") not in taken)
    return {
        node: NonTerminal(text if isinstance(node, str) and NAME.fullmatch(text) else next(free))
        for node, text in texts.items()
    }


def _places(facts: Mapping[str, Any], middle: list[list[Symbol]]) -> list[list[Symbol]]:
    """The symbols that may stand at each place of an edge's rule."""
    if "left" in facts or "right" in facts:
        left, right = facts.get("left", ""), facts.get("right", "")
    elif "label" in facts:
        left, _, right = str(facts["label"]).partition("·")
    else:
        raise InputError("It needs symbols in left and right, or a label such as a or a·b.")
    return [*_read(left), *middle, *_read(right)]


def _read(side: object) -> list[list[Symbol]]:
    if not isinstance(side, str | int):
        raise InputError(f"left and right must be text, not {side!r}.")
    text = str(side).strip()
    if _PART.sub("", text):
        raise InputError(f"{text[:80]} has a stray quote or bracket. As a terminal, write it like '['.")
    places: list[list[Symbol]] = []
    for part in () if len(text) == 1 and is_empty_mark(text) else _PART.finditer(text):
        if part["name"]:
            places.append([NonTerminal(unquote(f"'{part['name']}'"))])
            continue
        terminals = re.findall(_TERMINAL, part["set"] or part["terminal"])
        if "-" in terminals[1:-1]:
            raise InputError(f"{part[0][:80]} looks like a range. List every member, as in [0123].")
        places.append([unquote(each) if len(each) > 1 else each for each in terminals])
    return places
