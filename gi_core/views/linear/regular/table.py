"""L*'s observation table."""

from collections.abc import Collection, Sequence

from gi_core.linear import NonTerminal
from gi_core.linear.grammar.words import Word
from gi_core.linear.learners.regular.lstar_steps import (
    Ask,
    Conjecture,
    Counterexample,
    End,
    LstarStep,
    NotClosed,
    NotConsistent,
)
from gi_core.runs.observations import Observations
from gi_core.views.linear.strings import Speller, named
from gi_core.views.parts import note, table
from gi_core.views.scene import Node, el, scroller

MOST_ROWS = 30  # of S, and again of the others
MOST_COLUMNS = 12
_MARKS = {True: "✓", False: "✗", None: "?"}


def observation_table(seen: Observations, step: LstarStep, word: Speller) -> Node:
    """S, and beside it the rest of S·A. What the step changed is yellow."""
    hot: Collection[Word] = ()
    match step:
        case NotClosed(prefix):
            hot = [prefix]
        case NotConsistent(one, other):
            hot = [one, other]
        case Counterexample(new=new):
            hot = new
        case Conjecture(states=states):
            hot = states
    asked = [step.question] if isinstance(step, End) else step.answers if isinstance(step, Ask) else ()
    names = {}
    ends_at_a_guess = isinstance(step, End) and step.question is None and step.reason != "tired"
    if isinstance(step, Conjecture) or ends_at_a_guess:
        assert seen.guess
        names = {seen.row(s): NonTerminal.numbered(n) for n, s in enumerate(seen.guess.states)}
    columns = seen.E[-MOST_COLUMNS:]
    new_column = step.column if isinstance(step, NotConsistent) else None

    def line(s: Word) -> Node:
        cells = [
            el(_classes(yes=seen.T.get(s + e), hot=s + e in asked), _MARKS[seen.T.get(s + e)])
            for e in columns
        ]
        name = names.get(seen.row(s))
        return el(
            ".line",
            el(_classes(prefix=True, hot=s in hot), word(s, 14)),
            *cells,
            el("", named(name) if name else ""),
        )

    def part(title: str, prefixes: Sequence[Word]) -> Node:
        heads = [el(_classes(hot=e == new_column), word(e, 10)) for e in columns]
        shown = prefixes[-MOST_ROWS:]
        tracks = f"repeat({len(columns) + 1}, max-content) 1.4em"
        grid = table(
            ".observations",
            tracks,
            el(".line.titles.sticky", el(".prefix.note", title), *heads, el("")),
            *map(line, shown),
        )
        return el(
            "",
            grid,
            note(f"The last {len(shown)} of {len(prefixes):,} rows.") if len(shown) < len(prefixes) else "",
        )

    remark = "✓: the row, then the column, is in the language."
    if len(columns) < len(seen.E):
        remark = f"The last {len(columns)} of {len(seen.E):,} columns."
    parts = part("kept", seen.S), part("next", seen.prefixes[len(seen.S) :])
    is_small = len(seen.prefixes) - len(seen.S) <= 5 and len(columns) <= 3
    return el(
        ".stack",
        scroller(el(_classes(fill=True, tables=True, large=is_small), *parts, tabindex=0)),
        note(remark),
    )


def _classes(**flags: bool | None) -> str:
    return "".join(f".{name}" for name, on in flags.items() if on)
