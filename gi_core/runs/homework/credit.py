"""The score of one answer, and what the student is told. docs/homework.md states the same rules."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import filterfalse, islice
from math import floor
from typing import Literal

from gi_core.formats.samples.typed import Reader
from gi_core.linear import Grammar, Sample, compare, learn, members
from gi_core.linear.analysis.characteristic import lacking, needs
from gi_core.linear.analysis.exact import over_the_same_symbols
from gi_core.linear.grammar.findings import doubt, finding, summary
from gi_core.linear.grammar.reach import closure, useful_rules
from gi_core.linear.grammar.words import Word, in_order

MOST_WHEN_WRONG = 0.9
TESTED = 100  # of a language's shortest strings
FEWEST_TESTED, REACH = 10, 30  # after so many, a string may be only so much longer than the shortest
LONGEST_SHOWN = 200

GRAMMAR_RULE = (
    f"A wrong grammar scores {MOST_WHEN_WRONG} × the share of the language’s shortest strings that it "
    "derives × the share of its own shortest strings that are in the language, and half of that if it "
    "derives only finitely many strings of an infinite language."
)
FAULT_RULE = f"{GRAMMAR_RULE} Only what is gained over the faulty grammar counts."
SAMPLE_RULE = (
    f"A sample that fails scores {MOST_WHEN_WRONG} × (1 − faults ÷ the size of the characteristic sample). "
    "Each wrong label is a fault, and so is each string that must still be added."
)

Verdict = Literal["right", "wrong", "empty", "unreadable", "runaway"]


@dataclass(frozen=True)
class Credit:
    """`missing` is a string of the language that the answer does not derive, and `extra` the reverse."""

    verdict: Verdict
    score: float = 0.0
    note: str = ""
    proved: bool = False
    missing: str = ""
    extra: str = ""
    reading: str = ""  # how the answer was read


def for_grammar(answer: Grammar, solution: Grammar, faulty: Grammar | None = None) -> Credit:
    """
    >>> credit = for_grammar(Grammar.parse("S -> aSb | ab"), Grammar.parse("S -> aSb | λ"))
    >>> credit.score, credit.missing, credit.extra
    (0.84, 'λ', '')
    """
    answer, solution = over_the_same_symbols(answer, solution)
    found = compare(answer, solution, most=1)
    ours, theirs = (_shortest(answer), _shortest(solution)) if not found.same else ((), ())
    missing = in_order([*found.only_second, *islice(filterfalse(answer.accepts, theirs), 1)])
    extra = in_order([*found.only_first, *islice(filterfalse(solution.accepts, ours), 1)])
    if not missing and not extra:
        note = "" if found.same else f"No exact test applies. It is right on {found.extent}."
        return Credit("right", 1.0, note, found.same, reading=summary(answer))
    share = _agreement(answer, solution)
    if faulty:
        given = min(_agreement(faulty, solution), 1 - 1 / TESTED)
        share = 0 if compare(answer, faulty, most=1).same else (share - given) / (1 - given)
    reader = Reader.of(answer, solution)
    return Credit(
        "wrong",
        _partial(share),
        doubt(answer, solution.alphabet) or finding(answer),
        missing=_written(missing[0], reader) if missing else "",
        extra=_written(extra[0], reader) if extra else "",
        reading=summary(answer),
    )


def for_sample(sample: Sample, target: Grammar) -> Credit:
    """Strings with the wrong label are set aside, and Algorithm 2 learns from the others."""
    reader = Reader.of(target)
    mislabelled = in_order(w for w in sample.counts if target.accepts(w) != (w in sample.positive))
    true = sample.without(set(mislabelled))
    credit = replace(for_grammar(learn(true, "algorithm2"), target), note="", reading="")
    if credit.verdict == "right" and not mislabelled:
        return credit
    lacks = lacking(true, target) if credit.verdict == "wrong" else ()
    notes = [f"{_written(word, reader)} has the wrong label." for word in mislabelled[:3]]
    notes += [
        f"It would help to add {'+' if need.positive else '-'} {reader.write(need.word)}."
        for need in lacks[:1]
    ]
    share = 1 - (len(mislabelled) + len(lacks)) / len(needs(target))
    return replace(credit, verdict="wrong", score=_partial(share), note=" ".join(notes), proved=False)


def is_infinite(grammar: Grammar) -> bool:
    """Whether some non-terminal leads back to itself while something else writes a symbol.

    >>> [is_infinite(Grammar.parse(text)) for text in ("S -> aS | b", "S -> SS | λ", "S -> SS | a")]
    [True, False, True]
    """
    rules = useful_rules(grammar.rules)
    users = defaultdict(set)
    for head, body in rules:
        for symbol in body:
            users[symbol].add(head)
    writing = closure(users.keys() & grammar.alphabet, users.__getitem__)
    above = {head: closure([head], users.__getitem__) for head in {rule.head for rule in rules}}
    return any(
        symbol in above[head] and not writing.isdisjoint(body[:at] + body[at + 1 :])
        for head, body in rules
        for at, symbol in enumerate(body)
    )


def _agreement(answer: Grammar, solution: Grammar) -> float:
    def share(words: tuple[Word, ...], grammar: Grammar) -> float:
        return sum(map(grammar.accepts, words)) / len(words) if words else 0

    both = share(_shortest(solution), answer) * share(_shortest(answer), solution)
    return both / 2 if both and is_infinite(solution) and not is_infinite(answer) else both


@lru_cache(maxsize=8)
def _shortest(grammar: Grammar) -> tuple[Word, ...]:
    words: list[Word] = []
    for word in islice(members(grammar), TESTED):
        if len(words) >= FEWEST_TESTED and len(word) > len(words[0]) + REACH:
            break
        words.append(word)
    return tuple(words)


def _partial(share: float) -> float:
    return floor(round(100 * MOST_WHEN_WRONG * max(share, 0), 6)) / 100


def _written(word: Word, reader: Reader) -> str:
    text = reader.write(word[:LONGEST_SHOWN])
    return f"{text}… ({len(word):,} symbols)" if len(word) > LONGEST_SHOWN else text
