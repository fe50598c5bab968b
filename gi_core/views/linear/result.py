"""What a learned grammar says about strings."""

from itertools import islice

from gi_core.linear import Grammar, Sample
from gi_core.linear.grammar.words import Word
from gi_core.linear.learners.trust import Suspects
from gi_core.runs.learning import Learning
from gi_core.views.linear.strings import Speller, membership, new_members
from gi_core.views.parts import button, heading, listed, note, say, verdict
from gi_core.views.scene import Node, el, sends

MOST_LONELY = 4
MOST_SUSPECTS = 12


def trial(grammar: Grammar, sample: Sample, string: Word, word: Speller) -> Node:
    if unknown := sorted(set(string) - grammar.alphabet):
        remark = say("No rule writes {}.", listed([word((symbol,)) for symbol in unknown[:5]]))
    elif string in sample.positive or string in sample.negative:
        remark = "The sample says the same."
    else:
        remark = "It was not in the sample."
    chip = el("span.chip", word.text(string, 60))
    return el(".stack", el(".chips.wrapping", chip, membership(grammar.accepts(string))), note(remark))


def how_sure(learning: Learning, word: Speller) -> Node:
    """What the grammar makes up, how it did on held-out strings, and the rules with the least behind them."""
    found, grammar = learning.trust, learning.grammar
    typical = found.typical or new_members(grammar, learning.problem.sample)
    parts = [heading("It also derives", "typical strings" if found.typical else "")]
    parts.append(word.chips(typical) if typical else note("It derives no other string."))
    if learning.held_out:
        parts.insert(0, note(str(learning.held_out)))
    if found.lonely:
        rows = [
            el(".row.wraps", word.written(group), note(say("only for {}", word(string, 28))))
            for group, string in islice(found.lonely.items(), MOST_LONELY)
        ]
        rest = (
            [note(f"and {len(found.lonely) - MOST_LONELY:,} more")] if len(found.lonely) > MOST_LONELY else []
        )
        rests = "rule rests" if len(found.lonely) == 1 else "rules rest"
        parts += [heading(f"{len(found.lonely):,} {rests} on one string"), *rows, *rest]
    return el(".stack.how-sure", *parts)


def suspect_labels(found: Suspects, learning: Learning, word: Speller) -> Node:
    positive = learning.problem.sample.positive
    strings = [verdict(w in positive, word(w, 28)) for w in found.words[:MOST_SUSPECTS]]
    rest = (
        [note(f"and {len(found.words) - MOST_SUSPECTS:,} more")] if len(found.words) > MOST_SUSPECTS else []
    )
    label = "Set it aside" if len(found.words) == 1 else "Set them aside"
    return el(
        ".stack.callout",
        el(".row.wraps", el("b", str(found)), sends(button(label, primary=True), "set_aside", found.words)),
        el(".row.wraps", *strings, *rest),
    )
