"""A run held against its target: the verdict, the first wrong step, and what the sample lacks."""

from collections.abc import Mapping, Sequence

from gi_core.linear import Comparison, Grammar, NonTerminal, Sample
from gi_core.linear.analysis.characteristic import Need, Reason, lacking, needs
from gi_core.linear.grammar.words import Word
from gi_core.linear.learners.diagnosis import Divergence
from gi_core.views.linear.strings import Speller, named
from gi_core.views.parts import button, count, heading, listed, note, say, table, verdict
from gi_core.views.scene import Node, el, jumps, sends

MOST_ROWS = 100


def judgement(found: Comparison | None, word: Speller) -> Node:
    """A line that says how a result compares with its target, if it has one."""
    if not found:
        return ""
    for string in found.words[:1]:
        deed = "accepts" if string in found.only_first else "rejects"
        return verdict(False, el("b.wrong", say("Not the target: it wrongly {} {}", deed, word(string))))
    return verdict(
        True, "The same language as the target" if found.same else f"Like the target on {found.extent}"
    )


def _add(wanted: Sequence[Need], label: Node) -> Node:
    return sends(button(label, primary=True), "add", [(need.word, need.positive) for need in wanted])


def pointer(fault: Divergence, shown: bool) -> Node:
    text = f"The run first goes wrong at step {fault.step + 1}"
    return (
        el(".row", jumps(button(text, primary=True), fault.step))
        if shown
        else note(f"{text}, which is not shown.")
    )


def callout(fault: Divergence, names: Mapping[Word, NonTerminal], word: Speller) -> Node:
    """What the oracle does at the first step that differs, and the strings that would have prevented it."""
    prefix, expected = word(fault.prefix), fault.expected or ()
    if fault.kind == "right":
        instead = say("ends the rule for {} in {}", prefix, word(expected))
    elif fault.kind == "next":
        instead = say("also puts {} into W", prefix)
    elif fault.kind == "isfinal":
        instead = say("also lets {} stop", named(names[fault.prefix]))
    elif expected == fault.prefix:
        instead = say("gives {} its own non-terminal", prefix)
    else:
        instead = say("reuses {} for {}", named(names[expected]), prefix)
    strings = [say("{} {}", "✓" if need.positive else "✗", word(need.word, 14)) for need in fault.remedy[:3]]
    remedy = listed(strings + [f"{len(fault.remedy) - 3} more"] * (len(fault.remedy) > 3))
    return el(
        ".stack.callout",
        say("{} The oracle {}.", el("b", "✗ The first wrong step."), instead),
        el(".row", say("{} would have prevented it.", remedy), _add(fault.remedy, "Add to the sample")),
    )


def _purpose(reason: Reason, word: Speller) -> Node:
    prefix = word(reason.prefix, 10)
    return {
        0: "shows that not every string is in",
        1: say("(1) starts with {}", prefix),
        2: say("(2) fixes the tail of {}", prefix),
        3: say("(3) tells {} from {}", prefix, word(reason.other or (), 10)),
        4: say("(4) lets {} stop", prefix),
    }[reason.condition]


def characteristic(sample: Sample, target: Grammar, word: Speller) -> Node:
    """What the sample lacks, or else a characteristic sample, each string with the conditions it serves."""
    missing = lacking(sample, target)
    listing = missing or needs(target)
    rows = [
        el(
            ".line",
            verdict(need.positive, el("span.chip", word.text(need.word))),
            say(
                "{}{}",
                listed([_purpose(reason, word) for reason in need.reasons[:2]]),
                ", …" * (len(need.reasons) > 2),
            ),
        )
        for need in listing[:MOST_ROWS]
    ]
    if missing:
        top = el(
            ".row",
            heading(f"The sample lacks {count(len(missing), 'string')}"),
            el(".end", _add(missing, "Add them")),
        )
    else:
        top = heading("The sample lacks nothing.", "These strings would do too:")
    part = f" The first {MOST_ROWS} strings are listed." * (len(listing) > MOST_ROWS)
    return el(
        ".stack.fill",
        el(".chips.rules.scroller", *word.rules(target.rules, MOST_ROWS), tabindex=0),
        top,
        el(".fill.scroller", table(".listing", "max-content 1fr", *rows), tabindex=0),
        note(f"(1) to (4) are the conditions of Definition 14.{part}"),
    )
