"""The sample as a picture."""

from gi_core.linear.grammar.words import in_order
from gi_core.runs.problems import Problem
from gi_core.views.linear.strings import Speller
from gi_core.views.parts import note, verdict
from gi_core.views.scene import Node, el, sends

MOST_STRINGS = 150


def sample_lists(problem: Problem, word: Speller) -> Node:
    """Each string is a switch."""
    parts = []
    if problem.oracle:
        assert problem.target
        rules = el(".chips", *word.rules(problem.target.rules, MOST_STRINGS))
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
