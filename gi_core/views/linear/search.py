"""The winning line of a search as a scene: each decision with its rival moves."""

from collections.abc import Sequence
from typing import NamedTuple

from gi_core.linear import Rule
from gi_core.linear.learners.search import Begin, Choice, Finish, Objection, Option
from gi_core.runs.learning import Learning
from gi_core.runs.problems import Problem
from gi_core.views.linear import target
from gi_core.views.linear.drawing import MOST_ARROWS
from gi_core.views.linear.growth import Growth
from gi_core.views.linear.result import beyond_sample
from gi_core.views.linear.sample import sample_lists
from gi_core.views.linear.strings import Speller
from gi_core.views.parts import button, caption, count, heading, layout, note, say, table, verdict
from gi_core.views.questions import question
from gi_core.views.scene import Node, Question, Scene, el, frames, sends, tabs


class WinningLine(NamedTuple):
    begin: Begin
    choices: Sequence[Choice]
    finish: Finish

    @classmethod
    def of(cls, learning: Learning) -> "WinningLine":
        begin, *choices, finish = learning.steps
        return cls(begin, choices, finish)

    @property
    def mirrored(self) -> bool:
        return self.begin.direction == "right"

    @property
    def shown(self) -> Sequence[Choice]:
        return self.choices[:MOST_ARROWS]


def _growth(problem: Problem, line: WinningLine, word: Speller) -> Growth:
    growth = Growth(word, line.mirrored)
    if () in problem.sample.positive:
        growth.add(0, ())
    for now, choice in enumerate(line.shown, 1):
        growth.visit(now, choice.source)
        growth.add(now, choice.source, choice.symbol, choice.chosen.target, choice.chosen.suffix)
        for prefix in choice.finals:
            if prefix or () not in problem.sample.positive:
                growth.add(now, prefix)
    return growth


def made_at(learning: Learning, word: Speller) -> dict[Rule, int]:
    problem, line = learning.problem, WinningLine.of(learning)
    names = dict(zip(line.finish.names, line.finish.grammar.nonterminals, strict=False))
    return _growth(problem, line, word).made_at(names) if names else {}


def scene(learning: Learning, word: Speller) -> Scene:
    problem, line = learning.problem, WinningLine.of(learning)
    growth, finish = _growth(problem, line, word), line.finish
    captions = [_opening(line), *(_caption(choice, line, growth) for choice in line.shown), _closing(line)]
    moves = [_moves(number, word, line, growth) for number in range(len(line.shown))]
    ending = el(
        ".stack.fill.spacious",
        target.judgement(learning.comparison, word),
        el(".row", sends(button("Undo my choices"), "overrule", "", [])) if problem.options.forced else "",
        beyond_sample(finish.grammar, problem.sample, word),
    )
    panels = {
        "Moves": frames([sample_lists(problem, word), *moves, ending]),
        "Sample": sample_lists(problem, word),
    }
    left = el(".stack", *growth.picture(skipped=len(line.choices) - len(line.shown)))
    return Scene(
        layout(captions, left, tabs("search", panels)),
        steps=len(captions),
        marks=range(1, len(captions) - 1),
        questions={now: _question(choice, word, line, growth) for now, choice in enumerate(line.shown, 1)},
    )


def _question(choice: Choice, word: Speller, line: WinningLine, growth: Growth) -> Question | None:
    right, *wrong = (
        el("span.mono", *growth.rule(choice.source, choice.symbol, option.target, option.suffix))
        for option in (choice.chosen, *choice.rivals[:3])
    )
    waiting = {(choice.symbol, *middle)[:: -1 if line.mirrored else 1] for middle in choice.examples}
    asking = f"These wait at {growth.name(choice.source)}. Which rule will the search add?"
    return question(asking, [word.chips(waiting)], right, wrong)


def _opening(line: WinningLine) -> Node:
    return caption(
        "Search for the grammar that describes the sample most briefly.",
        f"The bare sample takes {line.begin.bits:,.1f} bits. Rules cost bits, and can save more. "
        f"Strings are read from the {line.begin.direction}.",
    )


def _caption(choice: Choice, line: WinningLine, growth: Growth) -> Node:
    chosen = choice.chosen
    rule = el("span.mono", *growth.rule(choice.source, choice.symbol, chosen.target, chosen.suffix))
    live = [rival.bits for rival in choice.rivals if rival.bits is not None]
    if choice.forced:
        why = "you chose this line"
    elif not live:
        why = "every other move tried is ruled out" if choice.rivals else "it is the only move"
    elif chosen.bits is not None and chosen.bits <= min(live):
        why = "no other move describes the sample more briefly"
    elif line.finish.guaranteed:
        why = "not the cheapest move, but Algorithm 2’s"
    else:
        why = "not the cheapest now, but it pays off later"
    waiting = count(choice.positives, "positive string")
    detail = say(
        "Waiting at {} for a rule on {}: {}.",
        growth.name(choice.source),
        el("span.mono", choice.symbol),
        waiting,
    )
    return caption(say("Add {}: {}.", rule, why), detail)


def _closing(line: WinningLine) -> Node:
    finish = line.finish
    detail = (
        f"{count(len(finish.grammar.nonterminals), 'non-terminal')}, {finish.bits:,.1f} bits with the sample."
    )
    if finish.bits >= line.begin.bits:
        detail += " That is no shorter than the bare sample, which holds too little pattern to pay for rules."
    if finish.guaranteed:
        sentence = (
            f"Done: the sample leaves no doubt, and Algorithm 2{' from the right' * line.mirrored} agrees."
        )
    elif finish.exhausted:
        sentence = "The effort ran out. This is the best grammar so far, and it agrees with the sample."
    elif any(choice.forced for choice in line.choices):
        sentence = "Done: the shortest description found after your choices. It agrees with the sample."
    else:
        sentence = "Done: the shortest grammar found that agrees with the whole sample."
    return caption(sentence, detail)


def _moves(number: int, word: Speller, line: WinningLine, growth: Growth) -> Node:
    choice, turn = line.choices[number], -1 if line.mirrored else 1

    def objected(objection: Objection) -> Node:
        positive = verdict(True, word(objection.positive[::turn], 36))
        if objection.negative is None:
            return el(".row.wraps.objection", "ruled out: would reject", positive)
        negative = verdict(False, word(objection.negative[::turn], 36))
        return el(".row.wraps.objection", "ruled out: confuses", positive, negative)

    def row(option: Option) -> Node:
        rule = el(
            "span.chip" + ".hot" * (option is choice.chosen),
            *growth.rule(choice.source, choice.symbol, option.target, option.suffix),
        )
        if option.objection:
            return el(".line", rule, objected(option.objection))
        before = [earlier.decision(earlier.chosen) for earlier in line.choices[:number]]
        overrule = sends(
            button("Take this"), "overrule", line.begin.direction, [*before, choice.decision(option)]
        )
        return el(
            ".line",
            rule,
            el(".number", f"{option.bits:,.1f}"),
            note("new" * option.is_new),
            el("b", "chosen") if option is choice.chosen else overrule,
        )

    titles = el(".line.note", el("", "move"), el(".number", "bits after it"))
    middles = [el("span.chip", word.text((choice.symbol, *middle)[::turn])) for middle in choice.examples]
    return el(
        ".stack.fill",
        heading("Waiting", "what is left of the shortest strings"),
        el(".chips.scroller.one-row", *middles),
        el(
            ".fill.scroller",
            table(
                ".listing.moves",
                "fit-content(55%) max-content 1fr max-content",
                titles,
                *map(row, [choice.chosen, *choice.rivals]),
            ),
        ),
    )
