"""What a learner is given, and the sample as a picture."""

from dataclasses import dataclass
from functools import cached_property

from gi_core.linear import Grammar, Sample
from gi_core.linear.grammar.words import Word, in_order
from gi_core.linear.learners.search import Decision
from gi_core.views.linear.strings import Speller
from gi_core.views.parts import note, verdict
from gi_core.views.scene import Node, el, sends

MOST_STRINGS = 150


@dataclass(frozen=True)
class Problem:
    """The strings `offered`, less those switched `off`. With `oracle`, the target itself is asked instead."""

    offered: Sample
    off: frozenset[Word] = frozenset()
    target: Grammar | None = None
    oracle: bool = False
    direction: str = ""  # of the search; with none, the learner is Algorithm 2
    effort: float = 1
    forced: tuple[Decision, ...] = ()  # the decisions that the search must start with

    @cached_property
    def sample(self) -> Sample:
        return (
            Sample(self.offered.positive - self.off, self.offered.negative - self.off)
            if self.off
            else self.offered
        )

    @property
    def alphabet(self) -> frozenset[str]:
        return self.offered.alphabet | (self.target.alphabet if self.target else set())

    @cached_property
    def word(self) -> Speller:
        return Speller.of(self.alphabet)

    @cached_property
    def contradiction(self) -> Word | None:
        """A string that the sample and the target label differently."""
        if not self.target:
            return None
        strings = in_order(self.sample.positive | self.sample.negative)
        return next((w for w in strings if self.target.accepts(w) != (w in self.sample.positive)), None)

    @property
    def goal(self) -> Grammar | None:
        """The target, if the sample is a sample of it."""
        return self.target if self.contradiction is None else None


def sample_lists(problem: Problem) -> Node:
    """Each string is a switch."""
    word, parts = problem.word, []
    if problem.oracle:
        assert problem.target
        rules = el(".chips", *map(word.written, problem.target.rules[:MOST_STRINGS]))
        return el(
            ".stack.spacious.scroller", note("No sample: an oracle that knows this target answers."), rules
        )
    for inside, strings in (True, problem.offered.positive), (False, problem.offered.negative):
        chips = [
            sends(
                el(
                    "button.chip" + ".off" * (w in problem.off),
                    word.text(w, 80),
                    type="button",
                    aria_pressed=str(w not in problem.off).lower(),
                ),
                "switch",
                w,
            )
            for w in in_order(strings)[:MOST_STRINGS]
        ]
        rest = [note(f"and {len(strings) - MOST_STRINGS:,} more")] if len(strings) > MOST_STRINGS else []
        title = f"{len(strings - problem.off):,} {'in the language' if inside else 'not in it'}"
        parts += [verdict(inside, title), el(".chips.wrapping", *chips, *rest)]
    reading = f"Each {'word' if word.spaced else 'character'} is a symbol."
    hint = el("span.hint", " Click a string to switch it off or on.")
    size = ".long" * (word.spaced or len(problem.offered) > 24)
    return el(".stack.fill", el(f".stack.spacious.fill.scroller.sample{size}", *parts), note(reading, hint))
