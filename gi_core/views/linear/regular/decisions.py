"""One decision of RPNI or EDSM in words: its captions, its evidence and its question."""

from collections.abc import Sequence
from dataclasses import dataclass

from gi_core.linear import Sample
from gi_core.linear.learners.regular.automaton import Witness
from gi_core.linear.learners.regular.merging_steps import Attempt, Join, Promote
from gi_core.runs.merging import Replay, Turn
from gi_core.views.linear.strings import Speller, named
from gi_core.views.parts import caption, count, heading, listed, note, say, table, verdict
from gi_core.views.questions import question
from gi_core.views.scene import Node, Question, el

MOST_ROWS = 12
MOST_CHOICES = 5


@dataclass(frozen=True)
class Telling:
    """With `scores`, the decision is EDSM's."""

    decision: Turn
    replay: Replay
    scores: bool
    word: Speller

    def before(self) -> Node:
        red, blue = self.decision.before.red, self.decision.before.blue
        if self.scores:
            return caption(
                say("Try {} with {}.", self._any_of(blue, "blue"), self._any_of(list(red), "red")),
                "A merge scores 1 wherever ✓ meets ✓, or ✗ meets ✗. If ✓ meets ✗, it is forbidden.",
            )
        return caption(
            say("Next is the blue state {}. Can it join a red one?", self._state(self.decision.blue)),
            "It joins the first for which no ✓ string and ✗ string would then end in the same state.",
        )

    def after(self) -> Node:
        step, blue = self.decision.step, self._state(self.decision.blue)
        if isinstance(step, Promote):
            first = step.refused[0]
            return caption(
                say(
                    "{} turns red, as {}: the sample forbids every merge.",
                    blue,
                    named(self.decision.after.red[step.blue]),
                ),
                say(
                    "If it joined {}, {} would end in the same state.",
                    self._state(first.red),
                    listed(self._clash(first)),
                ),
            )
        if not self.scores:
            why = "nothing in the sample forbids it"
        elif step.others and step.others[0].score == step.trial.score:
            why = f"it is the first of the merges with the best score, {step.trial.score:,}"
        else:
            why = f"its score, {step.trial.score:,}, is the best"
        below = len(self.decision.meetings) - 1
        return caption(
            say("{} joins {}: {}.", blue, self._state(step.trial.red), why),
            say(
                "Its arrow now leads to {}.{}",
                self._state(step.trial.red),
                f" {count(below, 'more state')} folded in, so that no state has two arrows for one symbol."
                if below
                else "",
            ),
        )

    def endings(self) -> Node:
        """What is known before the decision."""
        if self.scores:
            red, blue = self.decision.before.red, self.decision.before.blue
            pairs = [
                el("span.chip", self._pair(r, b)) for b in blue[:MOST_ROWS] for r in list(red)[:MOST_ROWS]
            ]
            rest = len(red) * len(blue) - len(pairs[: 2 * MOST_ROWS])
            chips = el(".chips", *pairs[: 2 * MOST_ROWS], note(f"and {rest:,} more") if rest else "")
            return _panel(heading(count(len(red) * len(blue), "merge"), "to weigh"), chips)
        blue_state = self._state(self.decision.blue)
        rows = [
            el(
                ".line",
                self.word(ending),
                verdict(positive, "must be accepted" if positive else "must be rejected"),
            )
            for ending, positive in self.decision.endings
        ]
        return _panel(
            heading(say("Reading on from {}", blue_state), "the nearest labels"),
            table(".trials", "max-content 1fr", *rows),
            note("The state that it joins must allow the same."),
        )

    def reasons(self) -> Node:
        step = self.decision.step
        if isinstance(step, Promote):
            return _panel(*self._refused(step.refused))
        rows = [
            el(".line", self._pair(each.kept, each.folded), self._meeting(*each.labels))
            for each in self.decision.meetings[:MOST_ROWS]
        ]
        fold = [heading("The fold", "and the strings that meet"), _rows(rows, len(self.decision.meetings))]
        return _panel(*(self._ranking(step) if self.scores else self._refused(step.others)), *fold)

    def question(self, sample: Sample) -> Question | None:
        step, blue, red = self.decision.step, self.decision.blue, list(self.decision.before.red)
        promotion = say(
            "{} turns red", self._state(self.decision.before.blue[0] if isinstance(step, Join) else blue)
        )
        if isinstance(step, Join) and self.scores:
            merges = [(t.red, t.blue) for t in step.others if t.score < step.trial.score][: MOST_CHOICES - 2]
        else:
            merges = [(r, blue) for r in red[: MOST_CHOICES - 2]]
        right = self._joins(step.trial.red, blue) if isinstance(step, Join) else promotion
        clues = [
            verdict(True, self.word.chips(sample.positive, 16)),
            verdict(False, self.word.chips(sample.negative, 16)),
        ]
        asking = (
            "Which move does EDSM make?" if self.scores else say("What happens to {}?", self._state(blue))
        )
        return question(asking, clues, right, [*(self._joins(*pair) for pair in merges), promotion])

    def _ranking(self, step: Join) -> list[Node]:
        rows = [
            el(
                ".line.current" if each is step.trial else ".line",
                self._pair(each.red, each.blue),
                el("", f"score {each.score:,}"),
            )
            for each in (step.trial, *step.others[:3])
        ]
        return [heading("The best merges"), _rows(rows, len(rows))]

    def _refused(self, trials: Sequence[Attempt]) -> list[Node]:
        rows = [
            el(".line", self._pair(each.red, each.blue), el(".row.wraps", *self._clash(each)))
            for each in trials[:MOST_ROWS]
        ]
        return (
            [heading("Forbidden", "these would end in one state"), _rows(rows, len(trials))] if rows else []
        )

    def _clash(self, trial: Attempt) -> list[Node]:
        assert trial.clash
        return [self._label(label) for label in sorted(trial.clash, key=lambda label: not label.positive)]

    def _meeting(self, kept: Witness | None, folded: Witness | None) -> Node:
        labels = [self._label(label) for label in (folded, kept) if label]
        return el(".row.wraps", *labels) if labels else note("none")

    def _label(self, label: Witness) -> Node:
        return say("✓ {}" if label.positive else "✗ {}", self.word(label.word, 16))

    def _state(self, state: int) -> Node:
        name = self.decision.before.red.get(state)
        return named(name) if name else self.word(self.replay.prefix(state), 12)

    def _any_of(self, states: Sequence[int], colour: str) -> Node:
        return (
            listed([*map(self._state, states)])
            if len(states) <= 4
            else f"each of {len(states):,} {colour} states"
        )

    def _pair(self, kept: int, folded: int) -> Node:
        return say("{} with {}", self._state(folded), self._state(kept))

    def _joins(self, red: int, blue: int) -> Node:
        return say("{} joins {}", self._state(blue), self._state(red))


def _rows(rows: Sequence[Node], of: int) -> Node:
    rest = [note(f"and {of - len(rows):,} more")] if of > len(rows) else []
    return table(".trials", "max-content 1fr", *rows, *rest)


def _panel(*parts: Node) -> Node:
    return el(".stack.fill.scroller.reasons", *parts, tabindex=0)
