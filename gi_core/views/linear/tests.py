"""Test strings with their verdicts, and the rules under suspicion."""

from collections.abc import Mapping, Sequence

from gi_core.linear import Grammar, Rule
from gi_core.linear.analysis.blame import Outcome, Suspect, suspect_groups
from gi_core.linear.grammar.words import Word
from gi_core.views.linear.strings import Speller
from gi_core.views.parts import button, heading, note, say, table, verdict
from gi_core.views.scene import Node, chosen, el, options, scroller, sends

MOST_ROWS = 100
MOST_USES = 12


def verdicts(outcomes: Sequence[Outcome], parsed: Word, lessons: Sequence[Outcome], word: Speller) -> Node:
    """The `lessons` are the failing tests that the learner could be given."""
    if not outcomes:
        return note("No test strings yet. Add some under Tests, or give a target.")
    titles = el(".line.note.sticky", *(el("", title) for title in ("string", "should be", "verdict")))
    rows = []
    for outcome in outcomes[:MOST_ROWS]:
        string = outcome.parse.word
        cells = (
            el("span.chip", word.text(string)),
            el("span", "accepted" if outcome.expected else "rejected"),
            verdict(not outcome.wrong, el("b.wrong", "wrong") if outcome.wrong else "right"),
        )
        row = el("button.line.current" if string == parsed else "button.line", *cells, type="button")
        rows.append(sends(row, "parse", string))
    wrong = sum(outcome.wrong for outcome in outcomes)
    part = f" The first {MOST_ROWS} are listed." if len(outcomes) > MOST_ROWS else ""
    return el(
        ".stack.fill",
        scroller(
            el(".fill", table(".listing.tests", "minmax(0, 1fr) repeat(2, max-content)", titles, *rows))
        ),
        note(f"{wrong:,} of {len(outcomes):,} wrong.{part} Click a string to parse it."),
        _offer(lessons, parsed, word),
    )


def _offer(lessons: Sequence[Outcome], parsed: Word, word: Speller) -> Node:
    """The failing test that is parsed, or else the first; and all of them."""
    if not lessons:
        return ""
    one = next((each for each in lessons if each.parse.word == parsed), lessons[0])
    label = say("Learn again with {} {}", "✓" if one.expected else "✗", word(one.parse.word, 14))
    offers = [(button(label, primary=True), [one])]
    if len(lessons) > 1:
        offers.append((button(f"With all {len(lessons):,}"), list(lessons)))
    buttons = (
        sends(node, "add", [(each.parse.word, each.expected) for each in some]) for node, some in offers
    )
    return el(".row.wraps", *buttons)


def made_up(strings: Sequence[Word], parsed: Word, word: Speller) -> Node:
    """Strings of a learned grammar, each with a button that adds it to the sample as a negative."""
    if not strings:
        return note("It derives no string beyond the sample.")
    rows = [
        el(
            ".line",
            sends(
                el(
                    "button.chip.current" if string == parsed else "button.chip",
                    word.text(string, 60),
                    type="button",
                ),
                "parse",
                string,
            ),
            sends(
                el("button.outlined", "✗ Wrong", type="button", aria_label=f"Wrong: {word.text(string, 60)}"),
                "add",
                [(string, False)],
            ),
        )
        for string in strings
    ]
    return el(
        ".stack.fill",
        el(".fill.scroller", table(".made-up", "minmax(0, 1fr) max-content", *rows)),
        note("The grammar made these up. Mark one wrong, and it is learned again."),
    )


def ranking(
    grammar: Grammar, outcomes: Sequence[Outcome], made_at: Mapping[Rule, int], word: Speller
) -> Node:
    """The rules, the likeliest slip first. `made_at` has each one's learning step."""
    every = suspect_groups(grammar, outcomes)
    ranked = every[:MOST_ROWS]
    if not ranked:
        return note("No rules.")
    columns = "wrongly accepts", "wrongly rejects", "right verdicts"
    titles = el(".line.note.sticky", el("", "rule"), *(el(".number", title) for title in columns))
    rows = [
        el(
            "button.line",
            word.written(group),
            el("b.number", str(suspect.wrongly_accepted)),
            el("b.number", str(len(suspect.wrong) - suspect.wrongly_accepted)),
            el(".number", str(len(suspect.right))),
            type="button",
        )
        for group, suspect in ranked
    ]
    return el(
        ".stack.fill",
        el(
            ".fill.scroller",
            table(".listing", "minmax(0, 1fr) repeat(3, 3.7em)", titles, *options("rule", rows)),
        ),
        *([note(f"The first {MOST_ROWS} rules are listed.")] if len(every) > MOST_ROWS else []),
        chosen("rule", [_uses(suspect, made_at.get(suspect.rule), word) for _, suspect in ranked]),
    )


def _uses(suspect: Suspect, step: int | None, word: Speller) -> Node:
    uses = [*suspect.wrong, *suspect.right]
    chips = [
        sends(
            el("button.chip", "✗ " if use.wrong else "", word.text(use.parse.word), type="button"),
            "parse",
            use.parse.word,
        )
        for use in uses[:MOST_USES]
    ]
    origin = "" if step is None else sends(button("See the step that made it"), "step", step)
    remark = f"first {MOST_USES} of {len(uses)}" if len(uses) > MOST_USES else "✗ is a wrong verdict"
    return el(
        ".stack.uses",
        el(".row", heading("Used by", remark), el(".end", origin)),
        el(".chips.scroller", *chips) if chips else note("No test string uses this rule."),
    )
