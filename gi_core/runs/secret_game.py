"""The home page turned round: the computer keeps a rule, and the visitor tries rows of beads to find it."""

from dataclasses import replace
from itertools import islice
from random import Random
from typing import NamedTuple

from gi_core import limits
from gi_core.examples.starters import GAME, SECRETS, Secret
from gi_core.linear import Grammar, members
from gi_core.runs.description import Teach
from gi_core.runs.problems import typed_grammar
from gi_core.runs.teaching import answer, taught, tidied

ROUNDS = 10
SHORTEST_ROW = 2
POOL = 10  # the shortest right rows, from which a race draws


class RaceRow(NamedTuple):
    text: str
    truth: bool
    computer: bool  # the answer of a learner that saw only the visitor's tries


def secret_of(run: Teach) -> Secret:
    return SECRETS[(run.secret or 0) % len(SECRETS)]


def secret_grammar(run: Teach) -> Grammar:
    return typed_grammar(secret_of(run).grammar)


def new_game(number: int) -> Teach:
    """It opens with two right rows and a wrong one."""
    run = Teach(secret=number)
    right = _right_rows(run)[1:4:2]
    examples = [*((text, True) for text in right), (_spoiled(run, right)[-1], False)]
    return replace(run, examples=tuple(examples))


def race_rows(run: Teach) -> list[RaceRow]:
    """Ten rows that the visitor has not tried. Half are right, and the others just a bead or two off."""
    rng, tried, learned = Random(f"{run.secret} {len(run.examples)}"), dict(run.examples), taught(run).grammar
    right = [text for text in _right_rows(run) if text not in tried]
    wrong = [text for text in _spoiled(run, right) if text not in tried]
    texts = rng.sample(right[:POOL], ROUNDS // 2) + rng.sample(wrong[: 2 * POOL], ROUNDS // 2)
    return [RaceRow(text, text in right, learned.accepts(text)) for text in rng.sample(texts, ROUNDS)]


def _right_rows(run: Teach) -> list[str]:
    """The shortest first, and more than a visitor can have tried."""
    rows = ("".join(word) for word in members(secret_grammar(run)) if len(word) >= SHORTEST_ROW)
    return list(islice(rows, limits.EXAMPLES.most + POOL))


def _spoiled(run: Teach, rows: list[str]) -> list[str]:
    """The wrong rows that come of changing one bead, or swapping it with the next."""
    edits = (
        edit
        for row in rows
        for at in range(len(row))
        for edit in (
            *(row[:at] + bead + row[at + 1 :] for bead in GAME.beads),
            row[:at] + row[at : at + 2][::-1] + row[at + 2 :],
        )
    )
    return [text for text in dict.fromkeys(edits) if not secret_grammar(run).accepts(text)]


def try_row(run: Teach, text: str) -> Teach:
    return answer(run, text, secret_grammar(run).accepts(tidied(run, text)))


def start_race(run: Teach) -> Teach:
    return replace(run, guesses=()) if run.guesses is None else run


def guess(run: Teach, number: int, is_right: bool) -> Teach:
    """`number` is that of the row, so that a click that arrives twice counts once."""
    if run.guesses is None or number != len(run.guesses) or number >= ROUNDS:
        return run
    return replace(run, guesses=(*run.guesses, is_right))


def next_secret(run: Teach) -> Teach:
    return new_game((run.secret or 0) + 1)
