"""Test strings with their verdicts, and the rules under suspicion."""

from collections.abc import Mapping, Sequence

from gi_core.linear import Grammar, Rule
from gi_core.linear.analysis.blame import Outcome, Suspect, suspects
from gi_core.linear.grammar.words import Word
from gi_core.views.linear.strings import Speller
from gi_core.views.parts import button, heading, note, table, verdict
from gi_core.views.scene import Node, chosen, el, options, scroller, sends

MOST_ROWS = 100
MOST_USES = 12


def _said(accepted: bool) -> Node:
    return el("span", "accept" if accepted else "reject")


def verdicts(outcomes: Sequence[Outcome], parsed: Word, word: Speller) -> Node:
    if not outcomes:
        return note("No test strings yet. Add some under Tests, or give a target.")
    titles = el(".line.note.sticky", *(el("", title) for title in ("string", "expected", "actual", "")))
    rows = []
    for outcome in outcomes[:MOST_ROWS]:
        string = outcome.parse.word
        judged = verdict(not outcome.wrong, el("b.wrong", "wrong") if outcome.wrong else "right")
        cells = (
            el("span.chip", word.text(string)),
            _said(outcome.expected),
            _said(outcome.parse.accepted),
            judged,
        )
        rows.append(
            sends(el("button.line" + ".current" * (string == parsed), *cells, type="button"), "parse", string)
        )
    wrong = sum(outcome.wrong for outcome in outcomes)
    part = f" The first {MOST_ROWS} are listed." * (len(outcomes) > MOST_ROWS)
    return el(
        ".stack.fill",
        scroller(el(".fill", table(".listing", "1fr repeat(3, 5.5em)", titles, *rows))),
        note(f"{wrong:,} of {len(outcomes):,} wrong.{part} Click a string to parse it."),
    )


def ranking(
    grammar: Grammar, outcomes: Sequence[Outcome], made_at: Mapping[Rule, int], word: Speller
) -> Node:
    """The rules, the likeliest slip first. `made_at` has each one's learning step."""
    ranked = suspects(grammar, outcomes)[:MOST_ROWS]
    if not ranked:
        return note("No rules.")
    columns = "wrongly accepts", "wrongly rejects", "right verdicts"
    titles = el(".line.note.sticky", el("", "rule"), *(el(".number", title) for title in columns))
    rows = [
        el(
            "button.line",
            word.written(suspect.rule),
            el("b.number", str(suspect.wrongly_accepted)),
            el("b.number", str(len(suspect.wrong) - suspect.wrongly_accepted)),
            el(".number", str(len(suspect.right))),
            type="button",
        )
        for suspect in ranked
    ]
    return el(
        ".stack.fill",
        el(".fill.scroller", table(".listing", "1fr repeat(3, 4em)", titles, *options("rule", rows))),
        *([note(f"The first {MOST_ROWS} rules are listed.")] if len(grammar.rules) > MOST_ROWS else []),
        chosen("rule", [_uses(suspect, made_at.get(suspect.rule), word) for suspect in ranked]),
    )


def _uses(suspect: Suspect, step: int | None, word: Speller) -> Node:
    uses = [*suspect.wrong, *suspect.right]
    chips = [
        sends(
            el("button.chip", "✗ " * use.wrong + word.text(use.parse.word), type="button"),
            "parse",
            use.parse.word,
        )
        for use in uses[:MOST_USES]
    ]
    origin = "" if step is None else sends(button("See the step that made it"), "step", step)
    remark = f"first {MOST_USES} of {len(uses)}" if len(uses) > MOST_USES else "✗ marks a wrong verdict"
    return el(
        ".stack.uses",
        el(".row", heading("Strings that use it", remark), el(".end", origin)),
        el(".chips.scroller", *chips) if chips else note("No test string uses this rule."),
    )
