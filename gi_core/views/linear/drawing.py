"""A finished grammar as a graph and a list of rules, with the rules in use lit step by step."""

from collections.abc import Mapping, Sequence

from gi_core.linear import Grammar, NonTerminal, Rule
from gi_core.linear.grammar.parsing import Sides, is_linear
from gi_core.views.graph import Arrow, Vertex, graph
from gi_core.views.linear.strings import Speller
from gi_core.views.parts import count, note
from gi_core.views.scene import Node, el, scroller, timed

MOST_VERTICES = 40
MOST_ARROWS = 100

Steps = Sequence[int]


def whole_grammar(
    grammar: Grammar,
    word: Speller,
    hot: Mapping[Rule, Steps] = {},
    lit: Mapping[Rule, Steps] = {},
    current: Mapping[NonTerminal, Steps] = {},
) -> list[Node]:
    """The graph above the rules. Of a large grammar, the rules in use and then the first ones."""
    if not grammar.rules:
        return [note("No rules: the language is empty.")]
    rules = _first_rules(grammar, first=list(hot))
    chips = [timed(word.written(rule), hot=list(hot.get(rule, ()))) for rule in rules]
    cut = f"Only {len(rules)} of {count(len(grammar.rules), 'rule')} are shown."
    remarks = [note(cut)] if len(rules) < len(grammar.rules) else []
    if not is_linear(grammar):
        remarks.append(note("A rule with two non-terminals is no arrow, so this grammar has no graph."))
        return [scroller(el(".chips.fill", *chips, tabindex=0)), *remarks]
    used = [grammar.nonterminals[0], *(name for rule in rules for name in (rule.head, *rule.nonterminals))]
    numbers: dict[NonTerminal | None, int] = {name: n for n, name in enumerate(dict.fromkeys(used))}
    vertices = [Vertex(str(name), current=list(current.get(name, ()))) for name in dict.fromkeys(used)]
    arrows = []
    for rule in rules:
        left, inner, right = Sides.of(rule)
        source, steps = numbers[rule.head], list(hot.get(rule, ()))
        if not rule.body:
            vertices[source].final_from, vertices[source].hot = 0, steps
            continue
        if inner not in numbers:
            numbers[None] = len(vertices)
            vertices.append(Vertex("end", final_from=0))
        label = word.text(left, 14) + (f"·{word.text(right, 14)}" if inner else "")
        arrows.append(Arrow(source, numbers[inner], label, hot=steps, lit=list(lit.get(rule, ()))))
    return [graph(vertices, arrows), *remarks, rule_list(chips)]


def rule_list(chips: Sequence[Node]) -> Node:
    return scroller(el(".chips.rules", *chips, tabindex=0))


def _first_rules(grammar: Grammar, first: Sequence[Rule]) -> list[Rule]:
    names: set[NonTerminal] = set()
    kept: set[Rule] = set()
    for rule in [*first, *grammar.rules[: 20 * MOST_ARROWS]]:
        needed = names | {rule.head, *rule.nonterminals}
        if len(needed) <= MOST_VERTICES and len(kept) < MOST_ARROWS:
            names = needed
            kept.add(rule)
    return [rule for rule in grammar.rules if rule in kept]
