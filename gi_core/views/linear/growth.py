"""A grammar that grows by one rule at a time, as a graph and a list. A learner knows it by prefixes."""

from collections.abc import Mapping

from gi_core.linear import Grammar, NonTerminal, Rule
from gi_core.linear.grammar.parsing import Sides
from gi_core.linear.grammar.rules import Symbol
from gi_core.linear.grammar.sets import Group
from gi_core.linear.grammar.words import Word
from gi_core.views.graph import Arrow, Vertex, graph
from gi_core.views.linear.drawing import arrow_count, rule_list, whole_grammar
from gi_core.views.linear.labels import ChainLink, Labeller, alternatives
from gi_core.views.linear.strings import Speller
from gi_core.views.parts import heading, note
from gi_core.views.scene import Node, el, frames, timed

NEW = NonTerminal("<new>")


class Growth:
    """Each prefix has one of the `names`, as in the result.

    With `mirrored`, words come as a learner from the right sees them, and are shown turned round.
    """

    def __init__(self, word: Speller, names: Mapping[Word, NonTerminal], mirrored: bool = False) -> None:
        self._word, self._names, self._turn = word, names, -1 if mirrored else 1
        self._numbers: dict[Word, int] = {(): 0}
        self._vertices = [Vertex(str(names[()]), hot=[0])]
        self._arrows: list[Arrow] = []
        self._chips: list[Node] = []
        self.made_at: dict[Rule, int] = {}

    def rule(self, source: Word, symbols: Word = (), target: Word | None = None, suffix: Word = ()) -> Group:
        """source → a target suffix for each a of the `symbols`, or source → λ. No target is a new one."""
        head, inner = self._names[source], NEW if target is None else self._names[target]
        bodies: list[tuple[Symbol, ...]] = [(a, inner, *suffix) for a in symbols]
        rules = tuple(Rule(head, body[:: self._turn]) for body in bodies)
        return Group(rules or (Rule(head, ()),), 0 if self._turn == 1 else 1 + len(suffix))

    def visit(self, now: int, prefix: Word) -> None:
        self._vertices[self._numbers[prefix]].current.append(now)

    def add(self, now: int, source: Word, symbols: Word = (), target: Word = (), suffix: Word = ()) -> None:
        group = self.rule(source, symbols, target, suffix)
        self._chips.append(timed(self._word.written(group), now, hot=[now]))
        self.made_at |= dict.fromkeys(group.rules, now)
        if not symbols:
            self._vertices[self._numbers[source]].final_from = now
            self._vertices[self._numbers[source]].hot.append(now)
            return
        if target not in self._numbers:
            self._numbers[target] = len(self._vertices)
            self._vertices.append(Vertex(str(self._names[target]), now, hot=[now]))
        for each in alternatives(group):
            label = Labeller(self._word).label([ChainLink(each, {"hot": [now]})])
            self._arrows.append(Arrow(self._numbers[source], self._numbers[target], label, now, hot=[now]))

    def graph(self) -> Node:
        return graph(self._vertices, self._arrows)

    def picture(self, skipped: int, result: Grammar, done: int) -> Node:
        """From step `done` it is the `result`, where that can be drawn more simply."""
        made = len(self._chips)
        remarks = [note(f"The first {made} rules: {skipped:,} later steps are not shown.")] if skipped else []
        growing = el(".stack.fill", self.graph(), *remarks, self._titles("so far"), rule_list(self._chips))
        if skipped or arrow_count(result, self._word) >= len(self._arrows):
            return growing
        *drawing, rules = whole_grammar(result, self._word)
        return frames({0: growing, done: el(".stack.fill", *drawing, self._titles(""), rules)})

    def _titles(self, remark: str) -> Node:
        has_sides = any(Sides.of(rule).right for rule in self.made_at)
        legend = el("span.note.end.legend", "a·b writes a before the rest, and b after") if has_sides else ""
        return el(".row", el(".rules-title", heading("Rules", remark)), legend)
