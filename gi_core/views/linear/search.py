"""The winning line of a search as a scene: each decision with its rival moves."""

from collections.abc import Sequence
from typing import NamedTuple

from gi_core.linear import NonTerminal, Rule
from gi_core.linear.grammar.sets import Group
from gi_core.linear.grammar.words import Word
from gi_core.linear.learners.search import Begin, Choice, Finish, Objection, Option
from gi_core.linear.learners.trust import ADVICE, WARNINGS
from gi_core.runs.learning import Learning
from gi_core.runs.problems import Problem
from gi_core.views.linear import target
from gi_core.views.linear.drawing import MOST_ARROWS
from gi_core.views.linear.growth import Growth
from gi_core.views.linear.result import how_sure, suspect_labels
from gi_core.views.linear.sample import sample_lists
from gi_core.views.linear.strings import Speller, named
from gi_core.views.parts import button, caption, count, heading, layout, mono, say, table, verdict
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
    def names(self) -> dict[Word, NonTerminal]:
        """Each prefix's non-terminal in the result."""
        start: dict[Word, NonTerminal] = {(): NonTerminal.numbered(0)}  # an empty grammar has none
        return start | dict(zip(self.finish.names, self.finish.grammar.nonterminals, strict=False))

    @property
    def shown(self) -> Sequence[Choice]:
        return self.choices[:MOST_ARROWS]


def _growth(problem: Problem, line: WinningLine, word: Speller) -> Growth:
    growth = Growth(word, line.names, line.mirrored)
    if () in problem.sample.positive:
        growth.add(0, ())
    for now, choice in enumerate(line.shown, 1):
        growth.visit(now, choice.source)
        growth.add(now, choice.source, choice.chosen.symbols, choice.chosen.target, choice.chosen.suffix)
        for prefix in choice.finals:
            if prefix or () not in problem.sample.positive:
                growth.add(now, prefix)
    return growth


def made_at(learning: Learning, word: Speller) -> dict[Rule, int]:
    return _growth(learning.problem, WinningLine.of(learning), word).made_at


def _rule(choice: Choice, option: Option, growth: Growth, taken: bool) -> Group:
    """A new non-terminal has a name only in the move that was `taken`."""
    target = None if option.is_new and not taken else option.target
    return growth.rule(choice.source, option.symbols, target, option.suffix)


def scene(learning: Learning, word: Speller) -> Scene:
    problem, line = learning.problem, WinningLine.of(learning)
    growth, finish = _growth(problem, line, word), line.finish
    captions = [
        _opening(problem, line),
        *(_caption(choice, word, line, growth) for choice in line.shown),
        _closing(learning, line),
    ]
    moves = [_moves(number, word, line, growth) for number in range(len(line.shown))]
    ending = el(
        ".stack.fill.spacious.scroller",
        target.judgement(learning.comparison, word),
        el(".row", sends(button("Undo my choices"), "overrule", "", [])) if problem.options.forced else "",
        suspect_labels(learning.suspects, learning, word) if learning.suspects else "",
        how_sure(learning, word),
        tabindex=0,
    )
    panels = {
        "Moves": frames([sample_lists(problem, word), *moves, ending]),
        "Sample": sample_lists(problem, word),
    }
    skipped = len(line.choices) - len(line.shown)
    left = el(".stack.graph-only", growth.picture(skipped, finish.grammar, len(captions) - 1))
    return Scene(
        layout(captions, left, tabs("search", panels), graph_first=True),
        has_notation=True,
        steps=len(captions),
        marks=range(1, len(captions) - 1),
        questions={now: _question(choice, word, line, growth) for now, choice in enumerate(line.shown, 1)},
    )


def _question(choice: Choice, word: Speller, line: WinningLine, growth: Growth) -> Question | None:
    right, *wrong = (
        word.inline(_rule(choice, option, growth, taken=False))
        for option in (choice.chosen, *choice.rivals[:3])
    )
    waiting = {(choice.symbol, *middle)[:: -1 if line.mirrored else 1] for middle in choice.examples}
    asking = f"These wait at {line.names[choice.source]}. Which rule will the search add?"
    return question(asking, [word.chips(waiting)], right, wrong)


def _opening(problem: Problem, line: WinningLine) -> Node:
    strings = count(len(problem.sample.positive), "string")
    task = f"Search for brief rules that produce the {strings} marked ✓ and none marked ✗."
    return caption(
        task if problem.offered else "There are no strings yet. Give some under Edit sample.",
        f"It reads from the {line.begin.direction}, and looks for rules that save more than they cost.",
        f"The bare sample takes {line.begin.bits:,.1f} bits. Rules cost bits, and can save more. "
        f"Strings are read from the {line.begin.direction}.",
    )


def _caption(choice: Choice, word: Speller, line: WinningLine, growth: Growth) -> Node:
    chosen = choice.chosen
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
    source, target = named(line.names[choice.source]), named(line.names[chosen.target])
    if chosen.is_new:
        way = say("leads from {} to a new {}", source, target)
    elif chosen.target == choice.source:
        way = say("may repeat at {}", source)
    else:
        way = say("leads from {} to {}", source, target)
    read = mono(word.one_of(chosen.symbols))
    if chosen.suffix:
        suffix = word(chosen.suffix[:: -1 if line.mirrored else 1], 16)
        read = say("{}, with {} at the {},", read, suffix, "start" if line.mirrored else "end")
    because = f"{why[0].upper()}{why[1:]}."
    rule = word.inline(_rule(choice, chosen, growth, taken=True))
    waiting = count(choice.positives, "positive string")
    notation = say("Add {}: {}. {} waited for it.", rule, why, waiting)
    return caption(say("{} {}.", read, way), because, notation)


def _closing(learning: Learning, line: WinningLine) -> Node:
    finish, doubt = line.finish, learning.doubt
    rules = count(finish.grammar.rule_count, "rule")
    size = (
        f"{count(len(finish.grammar.nonterminals), 'non-terminal')}, {finish.bits:,.1f} bits with the sample."
    )
    detail = f"{rules}, in {finish.bits:,.0f} bits with the sample."
    if doubt:
        sentence, detail = WARNINGS[doubt], f"{rules}. {ADVICE[doubt]}"
    elif learning.suspects:
        sentence = f"It agrees with every label, but that takes {rules}."
        detail = "A few strings need rules of their own. Are their labels right?"
    elif learning.held_out and learning.held_out.is_poor and not finish.guaranteed:
        sentence, detail = (
            "It agrees with the sample, but often fails on new strings.",
            f"{rules}. {ADVICE['memorised']}",
        )
    elif finish.guaranteed:
        end = " from the right" if line.mirrored else ""
        sentence = f"Done: the sample leaves no doubt, and Algorithm 2{end} agrees."
    elif finish.exhausted:
        sentence = "The effort ran out. This is the best grammar so far, and it agrees with the sample."
    elif any(choice.forced for choice in line.choices):
        sentence = "Done: the shortest description found after your choices. It agrees with the sample."
    else:
        sentence = "Done: the shortest grammar found that agrees with the whole sample."
    return caption(sentence, detail, size)


def _moves(number: int, word: Speller, line: WinningLine, growth: Growth) -> Node:
    choice, turn = line.choices[number], -1 if line.mirrored else 1

    def objected(objection: Objection) -> Node:
        positive = verdict(True, word(objection.positive[::turn], 36))
        if objection.negative is None:
            return el(".row.wraps.objection", "ruled out: would reject", positive)
        negative = verdict(False, word(objection.negative[::turn], 36))
        return el(".row.wraps.objection", "ruled out: confuses", positive, negative)

    def row(option: Option) -> Node:
        taken = option is choice.chosen
        rule = word.written(_rule(choice, option, growth, taken), ".hot" if taken else "")
        if option.objection:
            return el(".line.ruled-out", rule, objected(option.objection))
        before = [earlier.decision(earlier.chosen) for earlier in line.choices[:number]]
        overrule = sends(
            button("Take this"), "overrule", line.begin.direction, [*before, choice.decision(option)]
        )
        return el(
            ".line",
            rule,
            el(".number", f"{option.bits:,.1f}"),
            el("b", "chosen") if taken else overrule,
        )

    titles = el(".line.note", el("", "move"), el(".number", "bits after it"))
    middles = [el("span.chip", word.text((choice.symbol, *middle)[::turn])) for middle in choice.examples]
    return el(
        ".stack.fill",
        heading("Waiting", "what is left of the shortest strings"),
        el(".chips.scroller.one-row", *middles, tabindex=0),
        el(
            ".fill.scroller",
            table(
                ".listing.moves",
                "minmax(0, 1fr) max-content max-content",
                titles,
                *map(row, [choice.chosen, *choice.rivals]),
            ),
            tabindex=0,
        ),
    )
