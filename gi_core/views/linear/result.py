"""What a learned grammar says about strings."""

from itertools import islice
from typing import NamedTuple

from gi_core.formats.samples.typed import Reader
from gi_core.linear import Grammar
from gi_core.linear.grammar.notation import write_rules
from gi_core.linear.grammar.sets import grouped
from gi_core.linear.grammar.words import spell
from gi_core.linear.learners.trust import WARNINGS, Suspects
from gi_core.runs.description import Learn
from gi_core.runs.learning import Learning, learning_of
from gi_core.runs.problems import problem_of
from gi_core.views.linear.strings import Speller, membership, new_members
from gi_core.views.parts import button, heading, listed, note, say, verdict
from gi_core.views.scene import Node, el, sends

MOST_LONELY = 4
MOST_SUSPECTS = 12
MOST_RULES = 500


class Report(NamedTuple):
    """What stands below the player on /learn."""

    title: str
    warnings: list[str]
    how_sure: Node
    rules: str
    left_out: str


def report_of(run: Learn, empty: str) -> Report:
    learning = learning_of(problem := problem_of(run))
    warnings = [WARNINGS[learning.doubt]] if learning.doubt else []
    if (string := problem.contradiction) is not None:
        warnings[:0] = [
            f"It is not compared with the target, which disagrees with the sample on {spell(string)}."
        ]
    groups = grouped(learning.grammar.rules)
    shown = Grammar(rule for group in groups[:MOST_RULES] for rule in group.rules)
    left_out = f"These are the first {MOST_RULES} of {len(groups):,} rules. The download has them all."
    return Report(
        "The result" if problem.answers is None else "The latest guess",
        warnings,
        how_sure(learning, Speller.of(problem.alphabet, empty)),
        write_rules(shown.rules, empty=empty) or "(no rules)",
        left_out if len(groups) > MOST_RULES else "",
    )


def trial(run: Learn, empty: str) -> Node:
    grammar = learning_of(problem := problem_of(run)).grammar
    sample, word = problem.sample, Speller.of(problem.alphabet, empty)
    string = Reader.of(grammar, asked=problem.reader.reading).read(run.tried)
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
    parts = [heading("It also derives", "typical strings" if found.typical else "")]
    parts.append(
        word.chips(found.typical) if found.typical else new_members(grammar, learning.problem.sample, word)
    )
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
