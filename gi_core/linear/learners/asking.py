"""Learning by queries: search, ask, and search again."""

from collections.abc import Callable, Iterator
from itertools import islice
from math import inf
from typing import NamedTuple

from gi_core.errors import InputError
from gi_core.linear.grammar.budget import LONG, Budget
from gi_core.linear.grammar.cfg import Grammar
from gi_core.linear.grammar.sample import Sample
from gi_core.linear.grammar.words import Word, in_order, needs_spaces
from gi_core.linear.learners.queries import queries
from gi_core.linear.learners.search import contenders
from gi_core.linear.learners.sides import Side, seen_from

BATCH_SHARE = 0.25  # of the questions so far: so many more are asked before a surprise is learned from
LONGEST_BATCH = 100  # or as many as so far: then the search runs again, even with no surprise
RECALLED = 3  # confirmed members that come back at a time, once the grammar has lost them
STEPS, USUAL_QUESTIONS = LONG, 500  # the work of all searches, after which no more is asked

Oracle = Callable[..., object]


class Round(NamedTuple):
    """The best grammar once so many questions were `asked`, and the sample with their answers."""

    grammar: Grammar
    sample: Sample
    asked: int


def ask(
    sample: Sample,
    oracle: Oracle,
    questions: int,
    effort: float = 1.0,
    tolerant: bool = False,
    side: Side = "left",
) -> Iterator[Round]:
    """A round for each run of the search, which reads from the `side`. Questions come between two rounds.

    The oracle gets a str where every symbol is a character, and else a tuple. Answers that follow no simple
    rule make each search long, so asking may stop early.
    """
    if not callable(oracle):
        raise InputError(f"The oracle must be a function from a string to True or False, not {oracle!r}.")
    if not isinstance(questions, int) or questions < 0:
        raise InputError(f"The number of questions must be a whole number from 0, not {questions!r}.")
    if not sample.positive:
        raise InputError("Asking needs at least one positive string to start from.")
    has_words, turn, asked = needs_spaces(sample.alphabet), 1 if side == "left" else -1, 0
    given = seen_from(side, sample)
    confirmed: set[Word] = set()  # these only echo the grammar that made them up, so they are no evidence
    meter, enough = Budget("Asking", inf), effort * STEPS * max(1, questions / USUAL_QUESTIONS)
    while True:
        with meter:
            grammars = contenders(seen_from(side, sample.without(confirmed)), effort, tolerant)
        best = grammars[0] if side == "left" else grammars[0].mirrored
        if lost := [word for word in in_order(confirmed) if not best.accepts(word)]:
            confirmed.difference_update(lost[:RECALLED] if meter.spent < enough else list(confirmed))
            continue
        yield Round(best, sample, asked)
        if meter.spent > enough:
            return
        answers: dict[Word, bool] = {}
        surprised = False
        for query in islice(queries(seen_from(side, sample), grammars, given), questions - asked):
            word = query.word[::turn]
            if isinstance(said := oracle(word if has_words else "".join(word)), str):
                raise InputError(f"The oracle must answer True or False, not {said!r}.")
            answers[word] = bool(said)
            if answers[word] != best.accepts(word):
                surprised = True
            elif answers[word]:
                confirmed.add(word)
            if len(answers) >= (asked * BATCH_SHARE if surprised else max(LONGEST_BATCH, asked)):
                break
        if not answers:
            return
        asked += len(answers)
        sample = sample.joined(Sample(*([w for w in answers if answers[w] == to] for to in (True, False))))
