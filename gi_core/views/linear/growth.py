"""A grammar that grows by one rule at a time, as a graph and a list. Non-terminals go by their prefixes."""

from gi_core.linear import NonTerminal, Rule
from gi_core.linear.grammar.rules import Symbol
from gi_core.linear.grammar.words import Word
from gi_core.views.graph import Arrow, Vertex, graph
from gi_core.views.linear.drawing import rule_list
from gi_core.views.linear.strings import Speller
from gi_core.views.parts import heading, shorten
from gi_core.views.scene import Node, el, timed


class Growth:
    """With `mirrored`, words come as a learner from the right sees them, and are shown turned round."""

    def __init__(self, word: Speller, mirrored: bool = False) -> None:
        self._word, self._turn = word, -1 if mirrored else 1
        self._numbers: dict[Word, int] = {(): 0}
        self._vertices = [Vertex(self.name(()), hot=[0])]
        self._arrows: list[Arrow] = []
        self._rules: list[Node] = []
        self._steps: dict[tuple[Word, str, Word, Word], int] = {}

    def name(self, prefix: Word) -> str:
        return self._word.name(prefix[:: self._turn])

    def _sides(self, a: str, suffix: Word) -> list[str]:
        return [shorten(a, 12), self._word.text(suffix[:: self._turn], 14) if suffix else ""][:: self._turn]

    def rule(self, source: Word, a: str = "", target: Word = (), suffix: Word = ()) -> list[Node]:
        """source → a target suffix, or source → λ."""
        head, inner = (el("span.rule-name", self.name(prefix)) for prefix in (source, target))
        left, right = self._sides(a, suffix)
        gap = " " * self._word.spaced
        return [
            head,
            " → ",
            *([left and left + gap, inner, right and gap + right] if a else [self._word.empty]),
        ]

    def visit(self, now: int, prefix: Word) -> None:
        self._vertices[self._numbers[prefix]].current.append(now)

    def add(self, now: int, source: Word, a: str = "", target: Word = (), suffix: Word = ()) -> None:
        self._rules.append(timed(el("span.chip", *self.rule(source, a, target, suffix)), now, hot=[now]))
        self._steps[source, a, target, suffix] = now
        if not a:
            self._vertices[self._numbers[source]].final_from = now
            self._vertices[self._numbers[source]].hot.append(now)
            return
        if target not in self._numbers:
            self._numbers[target] = len(self._vertices)
            self._vertices.append(Vertex(self.name(target), now, hot=[now]))
        label = "·".join(side or self._word.empty for side in self._sides(a, suffix))
        self._arrows.append(Arrow(self._numbers[source], self._numbers[target], label, now, hot=[now]))

    def graph(self) -> Node:
        return graph(self._vertices, self._arrows)

    def picture(self, skipped: int) -> list[Node]:
        remark = (
            f"the first {len(self._rules)}: {skipped:,} later steps are not shown" if skipped else "so far"
        )
        legend = el("span.note.end", "" if skipped else "an arrow a·b from T to U is T → aUb")
        return [self.graph(), el(".row", heading("Rules", remark), legend), rule_list(self._rules)]

    def made_at(self, names: dict[Word, NonTerminal] | None = None) -> dict[Rule, int]:
        """Each rule's step. Without `names`, non-terminals are lettered in the order that they were made."""
        names = names or {prefix: NonTerminal.numbered(number) for prefix, number in self._numbers.items()}
        made = {}
        for (source, a, target, suffix), now in self._steps.items():
            body: tuple[Symbol, ...] = (a, names[target], *suffix) if a else ()
            made[Rule(names[source], body[:: self._turn])] = now
        return made
