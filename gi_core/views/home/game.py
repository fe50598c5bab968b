"""The secret rule: trying rows, the race on ten new ones, and the rule revealed."""

from collections.abc import Sequence

from gi_core.runs.description import Teach
from gi_core.runs.secret_game import ROUNDS, RaceRow, race_rows, secret_grammar, secret_of
from gi_core.runs.teaching import starter_of
from gi_core.views.home.pieces import (
    entry,
    example_list,
    how_to_read,
    mark,
    picture,
    right_or_wrong,
    shown,
    title,
)
from gi_core.views.parts import button, note, say, table
from gi_core.views.scene import Node, Scene, el, scroller, sends


def scene(run: Teach) -> Scene:
    tries = [title("Rows tried so far"), example_list(run, editable=False)]
    if run.guesses is None:
        box = entry(run, "Click beads to make a row", ("Try this row", ["try_row"]))
        return Scene(el(".home", el(".stack.side", *tries, box), _invitation(run)))
    rows = race_rows(run)
    main = _round(run, rows, run.guesses) if len(run.guesses) < ROUNDS else _ending(run, rows, run.guesses)
    side = tries if len(run.guesses) < ROUNDS else [title("The race"), _record(run, rows, run.guesses)]
    return Scene(el(".home", el(".stack.side", *side), main))


def _invitation(run: Teach) -> Node:
    told = note("Rows with ✓ follow it, and rows with ✗ do not. Make your own rows to find out more.")
    if run.changed:
        verb = "follows" if dict(run.examples).get(run.changed[0]) else "does not follow"
        told = el(".told", say(f"{{}} {verb} the rule.", shown(run, run.changed[0])), role="status")
    return el(
        ".stack.main.game",
        el(".stack.asking", title("Your turn"), el(".big", "The computer has a secret rule. Find it."), told),
        el(
            ".stack.asking",
            title(
                "Think you know it?",
                "Race a computer player on ten new rows. It sees only the rows that you tried.",
            ),
            el(".row.answers", sends(button("Start the race", primary=True), "start_race"), _another()),
        ),
    )


def _another() -> Node:
    return sends(button("Another secret"), "next_secret")


def _scores(rows: Sequence[RaceRow], guesses: Sequence[bool]) -> tuple[int, int]:
    played = list(zip(rows, guesses, strict=False))
    return sum(row.truth == guess for row, guess in played), sum(
        row.truth == row.computer for row, _ in played
    )


def _round(run: Teach, rows: Sequence[RaceRow], guesses: Sequence[bool]) -> Node:
    number, (yours, its) = len(guesses), _scores(rows, guesses)
    asking = el(
        ".stack.asking",
        title(starter_of(run).asking, f"Row {number + 1} of {ROUNDS}"),
        el(
            ".row.wraps",
            el(".big", shown(run, rows[number].text)),
            el(".end", right_or_wrong("guess", number)),
        ),
        el(
            ".row.told",
            el("", f"Points: you {yours}, the computer {its}.", role="status"),
            el(".end", _another()),
        ),
    )
    return el(".stack.main", asking, *([_record(run, rows, guesses)] if guesses else []))


def _record(run: Teach, rows: Sequence[RaceRow], guesses: Sequence[bool]) -> Node:
    """The latest row stands first."""

    def point(answer: bool, row: RaceRow) -> Node:
        return el("b", "a point") if answer == row.truth else note("missed")

    lines = [
        el(
            ".line",
            el(".row", mark(row.truth), shown(run, row.text)),
            point(guess, row),
            point(row.computer, row),
        )
        for row, guess in zip(rows, guesses, strict=False)
    ]
    titles = el(".line.note", el("", "True answer"), el("", "You"), el("", "Computer"))
    return scroller(
        el(
            ".fill",
            table(".record", "minmax(0, max-content) max-content max-content", titles, *reversed(lines)),
            tabindex=0,
        )
    )


def _ending(run: Teach, rows: Sequence[RaceRow], guesses: Sequence[bool]) -> Node:
    yours, its = _scores(rows, guesses)
    outcome = "You win" if yours > its else "The computer wins" if its > yours else "A draw"
    grammar = secret_grammar(run)
    result = el(
        ".stack.asking",
        el(
            ".row.wraps",
            el(".big", f"{outcome}: you {yours}, the computer {its}"),
            el(".row.answers.end", _another()),
        ),
        el(".told", say("The secret: {}", el("b", secret_of(run).told)), role="status"),
    )
    return el(".stack.main", result, title("The secret rule", how_to_read(grammar)), picture(run, grammar))
