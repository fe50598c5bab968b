"""A run of L* as a scene: the observation table beside the evidence for each step, and the latest guess."""

from collections.abc import Sequence

from gi_core.linear import Rule
from gi_core.linear.grammar.words import Word
from gi_core.linear.learners.regular.lstar_steps import (
    Ask,
    Conjecture,
    Counterexample,
    End,
    LstarStep,
    NotClosed,
    NotConsistent,
    Start,
)
from gi_core.runs.learning import Learning
from gi_core.runs.observations import Observations, claims, observed
from gi_core.views.linear.drawing import automaton_graph
from gi_core.views.linear.pseudocode import pseudocode
from gi_core.views.linear.regular.table import observation_table
from gi_core.views.linear.strings import Speller, membership
from gi_core.views.parts import button, caption, count, heading, layout, listed, note, say, table, verdict
from gi_core.views.questions import question
from gi_core.views.scene import Node, Question, Scene, el, frames, sends, shared, tabs

MOST_STEPS = 80  # then comes the last
PSEUDOCODE = (
    "kept rows S = {λ}; columns E = {λ}",
    "repeat: ask the teacher to fill the table",
    "    if two equal rows of S differ after a:",
    "        add the column that shows it to E",
    "    else if a next row is like none of S:",
    "        add it to S",
    "    else: guess, with a state for each row",
    "        if the teacher accepts it: stop",
    "        add the counterexample's prefixes to S",
)
_LINES = {
    Start: [1],
    Ask: [2],
    NotConsistent: [3, 4],
    NotClosed: [5, 6],
    Conjecture: [7],
    Counterexample: [9],
}
_MOVES = {NotConsistent: "Add a column", NotClosed: "Keep another row", Conjecture: "Make a guess"}


def scene(learning: Learning, word: Speller) -> Scene:
    run, by_clicks = learning.steps, learning.problem.answers is not None
    shown = [
        pair
        for now, pair in enumerate(zip(run, observed(run), strict=True))
        if now < MOST_STEPS or now == len(run) - 1
    ]
    steps: list[LstarStep] = [step for step, _ in shown]
    captions = [_caption(step, seen, len(run) - len(shown), word) for step, seen in shown]
    proofs = [_evidence(step, seen, word) for step, seen in shown]
    if by_clicks:
        proofs[-1] = _asking(run[-1], shown[-1][1], bool(learning.problem.answers), word)
    graphs = {
        str(seen.guesses): automaton_graph(seen.guess.automaton, word) for _, seen in shown if seen.guess
    }
    guesses = [
        el(
            ".stack.fill",
            heading(f"Guess {seen.guesses}", count(len(seen.guess.states), "state")),
            shared(str(seen.guesses)),
        )
        if seen.guess
        else note("No guess yet.")
        for _, seen in shown
    ]
    running = [_LINES.get(type(step), [8] if run[-1].question is None else [2]) for step in steps]
    panels = {
        "Evidence": el(".stack.fill", frames(proofs), frames(guesses)),
        "Pseudocode": pseudocode(PSEUDOCODE, running, word),
    }
    tables = frames(observation_table(seen, step, word) for step, seen in shown)
    return Scene(
        layout(captions, tables, tabs("lstar", panels)),
        steps=len(steps),
        start=len(steps) - 1 if by_clicks else 0,
        marks=[now for now, step in enumerate(steps) if isinstance(step, Conjecture)],
        shared=graphs,
        questions={now: _question(step) for now, step in enumerate(steps) if type(step) in _MOVES},
    )


def made_at(learning: Learning, _: Speller) -> dict[Rule, int]:
    """Each guess is made anew, so the last one made every rule."""
    last = max((now for now, step in enumerate(learning.steps) if isinstance(step, Conjecture)), default=0)
    return dict.fromkeys(learning.grammar.rules, min(last, MOST_STEPS))


def _caption(step: LstarStep, seen: Observations, skipped: int, word: Speller) -> Node:
    match step:
        case Start():
            return caption(
                "L* has no sample. It fills a table by asking a teacher about strings.",
                word.phrase("It keeps one row, the empty string λ. The next rows are one symbol longer."),
            )
        case Ask(answers):
            strings = (
                listed([*map(word, answers)]) if 0 < len(answers) <= 4 else count(len(answers), "string")
            )
            return caption(
                say("Ask the teacher about {}.", strings) if answers else "Earlier answers fill the table.",
                f"{count(len(seen.T), 'question')} so far. Equal rows will be one state.",
            )
        case NotClosed(prefix):
            return caption(
                say("The table is not closed: no kept row is like that of {}.", word(prefix)),
                say(
                    "Its arrow would lead to no state. So {} is kept, and brings its own next rows.",
                    word(prefix),
                ),
            )
        case NotConsistent(one, other, column):
            return caption(
                say(
                    "The table is not consistent: {} and {} look alike, but not after {}.",
                    word(one),
                    word(other),
                    word(column[:1]),
                ),
                say(
                    "One state cannot have two arrows for a symbol. The new column {} tells them apart.",
                    word(column),
                ),
            )
        case Conjecture(states=states):
            return caption(
                f"The table is closed and consistent. L* makes a guess with {count(len(states), 'state')}.",
                word.phrase("Each different row is a state, and accepts if it has ✓ under λ."),
            )
        case Counterexample(string, positive):
            return caption(
                say(
                    "The teacher says no: the guess wrongly {} {}.",
                    "rejects" if positive else "accepts",
                    word(string),
                ),
                "This counterexample and all its prefixes become kept rows.",
            )
    return _ending(step, seen, skipped, word)


def _ending(end: End, seen: Observations, skipped: int, word: Speller) -> Node:
    guesses = "1 guess" if seen.guesses == 1 else f"{seen.guesses:,} guesses"
    tally = f"{count(len(seen.T), 'question')} about strings, and {guesses}."
    tally += f" {count(skipped, 'step')} not shown." if skipped else ""
    if end.reason == "waiting" and end.question is not None:
        return caption(
            say("Is {} in your language?", word(end.question, 40)), f"You are the teacher. So far: {tally}"
        )
    sentence, detail = {
        "waiting": (
            "Is this guess your language? If it is, L* has finished.",
            "If not, click a string that it gets wrong.",
        ),
        "right": (
            "The teacher accepts the guess. L* has finished.",
            "No complete automaton for it is smaller.",
        ),
        "unrefuted": ("The teacher finds no counterexample, but cannot prove the guess right.", ""),
        "endless": (
            "This guess is wrong too, and we stop here.",
            "Unless the target is regular, L* never ends.",
        ),
        "tired": ("The teacher has answered all the questions that it will, and we stop here.", ""),
    }[end.reason]
    return caption(sentence, f"{detail} {tally}".strip())


def _evidence(step: LstarStep, seen: Observations, word: Speller) -> Node:
    match step:
        case Start(alphabet):
            return el(".stack.said", heading("Symbols"), word.chips([(a,) for a in alphabet], 16))
        case Ask(answers):
            return _answers("The teacher says", list(answers), seen, word)
        case NotClosed(prefix):
            others = list({seen.row(s): s for s in seen.S[:-1]}.values())
            rows = [_difference(prefix, s, seen, word) for s in others[:3]]
            return el(
                ".stack.said",
                heading(
                    say("{} differs from each kept row", word(prefix, 14)),
                    "the first 3" if len(others) > 3 else "",
                ),
                table(".trials", "max-content 1fr", *rows),
            )
        case NotConsistent(one, other, column):
            return _answers(
                "The same ending, and opposite answers", [one + column, other + column], seen, word
            )
        case Counterexample(string, positive):
            chip = el("span.chip.hot", word.text(string, 40))
            return el(
                ".stack.said",
                heading("The counterexample"),
                el(".chips.wrapping", chip, membership(positive)),
            )
    if not seen.guess:
        return ""
    accepted, _ = claims(seen)
    return el(
        ".stack.said",
        heading("The guess also accepts", "never asked"),
        word.chips(accepted) if accepted else note("No other string."),
    )


def _difference(prefix: Word, kept: Word, seen: Observations, word: Speller) -> Node:
    e = next(e for e in seen.E if seen.T[prefix + e] != seen.T[kept + e])
    strings = [say("✓ {}" if seen.T[s + e] else "✗ {}", word(s + e, 14)) for s in (prefix, kept)]
    return el(".line", say("from {}", word(kept, 10)), el(".row.wraps", *strings))


def _answers(title: str, strings: Sequence[Word], seen: Observations, word: Speller) -> Node:
    kinds = {label: [string for string in strings if seen.T[string] == label] for label in (True, False)}
    lines = [verdict(label, word.chips(some, 6)) for label, some in kinds.items() if some]
    return el(".stack.said", heading(title if strings else "Nothing new is asked"), *lines)


def _asking(end: End, seen: Observations, can_undo: bool, word: Speller) -> Node:
    """The buttons by which people teach."""
    undo = sends(button("Take back an answer"), "take_back") if can_undo else ""
    if end.question is not None:
        yes, no = (
            sends(button(text, primary=True), "add", [(end.question, label)])
            for text, label in (("✓ Yes", True), ("✗ No", False))
        )
        return el(".stack.said.by-clicks", el(".row.wraps.teaching", yes, no), el(".row", undo))
    lines = []
    for accepts, strings in zip((True, False), claims(seen), strict=True):
        chips = [
            sends(el("button.chip", word.text(string, 20), type="button"), "add", [(string, not accepts)])
            for string in strings
        ]
        if chips:
            lines.append(el(".chips", verdict(accepts, "accepts" if accepts else "rejects"), *chips))
    return el(
        ".stack.said.by-clicks",
        *lines,
        el(".row.wraps", undo, el("span.note.hint", "Or type a string under Teacher.")),
    )


def _question(step: LstarStep) -> Question | None:
    clues = [
        note("First: do two equal kept rows differ after one more symbol? Then it adds a column."),
        note("Else: is some next row unlike every kept row? Then it keeps that row."),
        note("Else it makes a guess."),
    ]
    return question(
        "The table is full. What does L* do?", clues, _MOVES[type(step)], list(_MOVES.values()), shuffle=False
    )
