"""A finished grammar as a graph and a list of rules, with the rules in use lit step by step."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence

from gi_core.linear import Grammar, NonTerminal, Rule
from gi_core.linear.grammar.parsing import is_linear
from gi_core.linear.grammar.sets import Group, grouped
from gi_core.linear.grammar.table import Table
from gi_core.views.graph import Arrow, Part, Vertex, graph, letters
from gi_core.views.linear.labels import ChainLink, Glyph, Labeller, alternatives, inner
from gi_core.views.linear.strings import Speller
from gi_core.views.parts import count, note
from gi_core.views.scene import Node, el, scroller, timed

MOST_VERTICES = 40
MOST_ARROWS = 100
LONGEST_LABEL = 34  # letters; a longer chain goes on in another arrow

Steps = Sequence[int]


def plain_graph(grammar: Grammar, hot: Collection[Rule] = (), glyphs: Mapping[str, Glyph] = {}) -> Node:
    """Just the graph of a linear grammar, for someone who knows no notation. It fills a `.stack`.

    The `hot` rules are yellow at step 0. A symbol that has one of the `glyphs` is drawn as that.
    """
    if not grammar.rules:
        return note("Nothing fits yet.")
    groups = grouped(grammar.rules)
    shown = _first_groups(groups, hot)
    labeller = Labeller(Speller.of(grammar.alphabet), plain=True, glyphs=glyphs)
    drawing = _graph(grammar, shown, labeller, dict.fromkeys(hot, (0,)))
    if len(shown) < len(groups):
        return el(".stack.fill", drawing, note("It is too large to draw whole."))
    return drawing


def whole_grammar(
    grammar: Grammar,
    word: Speller,
    hot: Mapping[Rule, Steps] = {},
    lit: Mapping[Rule, Steps] = {},
    current: Mapping[NonTerminal, Steps] = {},
    chained: bool = True,
) -> list[Node]:
    """The graph above the rules. Of a large grammar, the rules in use and then the first ones.

    Unless it is `chained`, every non-terminal is drawn, as the states of an automaton are.
    """
    if not grammar.rules:
        return [note("No rules: the language is empty.")]
    groups = grammar.groups
    shown = _first_groups(groups, hot)
    chips = [timed(word.written(group), hot=_steps(group, hot)) for group in shown]
    cut = f"Only {len(shown)} of {count(len(groups), 'rule')} are shown."
    remarks = [note(cut)] if len(shown) < len(groups) else []
    if not is_linear(grammar):
        remarks.append(note("A rule with two non-terminals is no arrow, so this grammar has no graph."))
        return [scroller(el(".chips.fill", *chips, tabindex=0)), *remarks]
    drawing = _graph(grammar, shown, Labeller(word), hot, lit, current, chained=chained)
    return [drawing, *remarks, rule_list(chips)]


def marked_graph(
    grammar: Grammar,
    word: Speller,
    hot: Mapping[Rule, Steps],
    mark: Callable[[Sequence[Group]], Mapping[str, object]],
) -> list[Node]:
    """The graph alone. `mark` gives the attributes of a label from the rules of its arrow."""
    groups = grouped(grammar.rules)
    shown = _first_groups(groups, ())
    remarks = [note("It is too large to draw whole.")] if len(shown) < len(groups) else []
    return [_graph(grammar, shown, Labeller(word), hot, mark=mark), *remarks]


def arrow_rules(grammar: Grammar, word: Speller) -> list[list[Group]]:
    """The rules of each arrow, and each rule to λ."""
    return list(_chains(grammar, grouped(grammar.rules), Labeller(word)))


def automaton_graph(automaton: Table, word: Speller) -> Node:
    """Every state and arrow, even those from which nothing is accepted."""
    size = len(automaton.moves)
    if size > MOST_VERTICES:
        return note(f"With {size:,} states, it is too large to draw.")
    vertices = [
        Vertex(str(NonTerminal.numbered(n)), final_from=0 if n in automaton.final else None)
        for n in range(size)
    ]
    symbols = defaultdict(list)
    for state, moves in enumerate(automaton.moves):
        for a, (target, _) in moves.items():
            symbols[state, target].append(a)
    arrows = [
        Arrow(
            *ends,
            [Part(", ".join(word.text((a,), 12) for a in some) if len(some) <= 3 else word.one_of(some))],
        )
        for ends, some in symbols.items()
    ]
    return graph(vertices, arrows)


def arrow_count(grammar: Grammar, word: Speller) -> int:
    return sum(bool(chain[0].body) for chain in arrow_rules(grammar, word))


def rule_list(chips: Sequence[Node]) -> Node:
    return scroller(el(".chips.rules", *chips, tabindex=0))


def _graph(
    grammar: Grammar,
    groups: Sequence[Group],
    labeller: Labeller,
    hot: Mapping[Rule, Steps],
    lit: Mapping[Rule, Steps] = {},
    current: Mapping[NonTerminal, Steps] = {},
    mark: Callable[[Sequence[Group]], Mapping[str, object]] = lambda _: {},
    chained: bool = True,
) -> Node:
    numbers: dict[NonTerminal | None, int] = {}
    vertices: list[Vertex] = []

    def number(name: NonTerminal | None) -> int:
        """None is where a rule with no non-terminal leads."""
        if name not in numbers:
            numbers[name] = len(vertices)
            text = "" if labeller.plain else str(name or "end")
            steps = list(current.get(name, ())) if name else []
            vertices.append(Vertex(text, final_from=None if name else 0, current=steps))
        return numbers[name]

    number(grammar.nonterminals[0])
    going_on = {rule.head for rule in grammar.rules if rule.body} | {grammar.nonterminals[0]}
    stopping = {rule.head for rule in grammar.rules if not rule.body}
    arrows = []
    singles = ([each] for group in groups for each in alternatives(group))
    for chain in _chains(grammar, groups, labeller) if chained else singles:
        source, last = number(chain[0].head), inner(chain[-1].rules[0])
        if not chain[0].body:
            vertices[source].final_from, vertices[source].hot = 0, _steps(chain[0], hot)
            continue
        links = [
            ChainLink(each, {"hot": _steps(each, hot), "next": current.get(each.head, ()) if place else ()})
            for place, each in enumerate(chain)
        ]
        label = labeller.label(links, ends=last is None or (last in stopping and last not in going_on))
        hot_at, lit_at = ([step for each in chain for step in _steps(each, marks)] for marks in (hot, lit))
        arrows.append(Arrow(source, number(last), label, hot=hot_at, lit=lit_at, attributes=mark(chain)))
    return graph(vertices, arrows)


def _chains(grammar: Grammar, groups: Sequence[Group], labeller: Labeller) -> Iterator[list[Group]]:
    """The rules of each arrow. One runs through every non-terminal that has one way in and one way on."""
    labels = [each for group in groups for each in alternatives(group)]
    ways_in = Counter(inner(each.rules[0]) for each in labels)
    ways_on = defaultdict(list)
    for each in labels:
        ways_on[each.head].append(each)
    sizes = Counter(rule.head for rule in grammar.rules)  # some of them may not be shown
    onward: dict[NonTerminal | None, Group] = {
        name: only
        for name, (only, *_) in ways_on.items()
        if ways_in[name] == 1 and sizes[name] == len(only.rules) and only.body
    }
    onward.pop(next(iter(grammar.nonterminals), None), None)
    waiting = [each for each in labels if each.head not in onward]
    while waiting or onward:  # a circle that nothing leads to is left until last
        chain = [waiting.pop(0) if waiting else onward.pop(next(iter(onward)))]
        while following := onward.pop(inner(chain[-1].rules[0]), None):
            if letters(labeller.label([*map(ChainLink, [*chain, following])])) > LONGEST_LABEL:
                waiting.insert(0, following)
                break
            chain.append(following)
        yield chain


def _steps(group: Group, steps: Mapping[Rule, Steps]) -> list[int]:
    return sorted({step for rule in group.rules for step in steps.get(rule, ())})


def _first_groups(groups: Sequence[Group], first: Collection[Rule]) -> list[Group]:
    names: set[NonTerminal] = set()
    kept: set[Group] = set()
    in_use = [group for group in groups if any(rule in first for rule in group.rules)]
    for group in [*in_use, *groups[: 20 * MOST_ARROWS]]:
        needed = names | {group.head, *group.rules[0].nonterminals}
        if len(needed) <= MOST_VERTICES and len(kept) < MOST_ARROWS:
            names = needed
            kept.add(group)
    return [group for group in groups if group in kept]
