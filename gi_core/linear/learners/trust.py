"""How sure a learned grammar can be: what it makes up, what it rests on, and a held-out test."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from math import gcd
from random import Random
from typing import Literal, NamedTuple

from gi_core.linear.analysis.usage import Usage
from gi_core.linear.grammar.budget import USUAL, within
from gi_core.linear.grammar.cfg import Grammar
from gi_core.linear.grammar.sample import Sample
from gi_core.linear.grammar.sets import Group
from gi_core.linear.grammar.words import Word, in_order
from gi_core.linear.learners.register import Options, run_learner
from gi_core.linear.learners.search.kinds import kinds_in

DRAWS = 100  # strings that are made up, and at most as many positives that are looked at
MOST_SYMBOLS = 20_000  # so long strings are fewer
TYPICAL = 6
FOLDS = 5  # one part in so many is held out, and more parts until as many strings were
JUMBLES = 0.75  # the share of shuffled and lengthened positives that only a very loose grammar accepts
MOST_KINDS = 40  # of symbols, for which balances are sought
SPARE_STRINGS = 12  # that keep a balance, beyond those that any strings would
MOST_SUSPECTS = 0.1  # the share of a sample that is still "a few strings"
FEW_USES = 3  # a wrong label leaves some rule with no more than this
FEWEST_SAVED = 3  # rules, for them to be "many", unless each string costs one

Teller = Callable[[float], None] | None
Doubt = Literal["memorised", "jumbles", "unbalanced"]
WARNINGS: dict[Doubt, str] = {
    "memorised": "It has only memorised: most strings have a rule to themselves.",
    "jumbles": "It is very loose: it accepts nearly any jumble of these symbols.",
    "unbalanced": "It is too loose: it breaks a balance between symbols that all the strings keep.",
}
ADVICE: dict[Doubt, str] = {
    "memorised": "More strings of the same kind would show it a pattern.",
    "jumbles": "If there is a stricter rule, mark some of its own strings as wrong.",
    "unbalanced": "The true rule may be beyond a deterministic linear grammar.",
}


class Suspects(NamedTuple):
    """Without these strings, the search finds a grammar of so many `rules`."""

    words: tuple[Word, ...]
    rules: int

    def __str__(self) -> str:
        these = "this string" if len(self.words) == 1 else f"these {len(self.words):,} strings"
        return f"Without {these}, {self.rules:,} {'rule suffices' if self.rules == 1 else 'rules suffice'}."


class HeldOut(NamedTuple):
    accepted: int
    tried: int
    positives: int

    @property
    def is_poor(self) -> bool:
        """From a handful of strings, even the right grammar is lost with any one of them."""
        return self.positives >= 2 * FOLDS and 2 * self.accepted <= self.tried

    def __str__(self) -> str:
        return f"Of {self.tried:,} positive strings held out in a test, it accepts {self.accepted:,}."


@dataclass(frozen=True)
class Trust:
    """`typical` members are beyond the sample. A `lonely` rule rests on the one string given with it."""

    typical: tuple[Word, ...]
    lonely: dict[Group, Word]
    doubt: Doubt | None


def trust(grammar: Grammar, sample: Sample) -> Trust:
    """
    >>> trust(Grammar.parse("S -> aS | bS | λ"), Sample(["abba", "bbbab", "aab", "baaa"])).doubt
    'jumbles'
    """
    if not (grammar.table or grammar.mirrored.table):
        return Trust((), {}, None)
    usage, rng = Usage(grammar, Sample(sample.positive)), Random(0)
    draws = max(TYPICAL, min(DRAWS, MOST_SYMBOLS // (1 + max(map(len, usage.accepted), default=0))))
    drawn, lonely = list(islice(usage.drawn(rng), draws)), usage.lonely()
    positives = rng.sample(usage.accepted, min(draws, len(usage.accepted)))
    typical = tuple(islice((word for word in dict.fromkeys(drawn) if word not in sample.positive), TYPICAL))
    jumbles = [rng.sample([*word, rng.choice(word)], len(word) + 1) for word in positives if word]
    doubt: Doubt | None = None
    if (
        not sample.negative
        and len(jumbles) > 1
        and sum(map(grammar.accepts, jumbles)) > JUMBLES * len(jumbles)
    ):
        doubt = "jumbles"
    elif 2 * len(set(lonely.values())) > len(sample.positive):
        doubt = "memorised"
    elif _breaks_a_balance(drawn, usage.accepted, rng):
        doubt = "unbalanced"
    return Trust(typical, lonely, doubt)


def held_out(sample: Sample, method: str, options: Options, progress: Teller = None) -> HeldOut | None:
    """The learner runs again without some positives, and is tested on them. None if that takes long."""
    return within(options.effort * USUAL, lambda: _held_out(sample, method, options, progress))


def _held_out(sample: Sample, method: str, options: Options, progress: Teller) -> HeldOut | None:
    positives = Random(0).sample(in_order(sample.positive), len(sample.positive))
    accepted = tried = 0
    for fold in range(FOLDS if len(positives) > 1 else 0):
        if tried < FOLDS and (hidden := set(positives[fold::FOLDS])):
            grammar = run_learner(sample.without(hidden), method, _plain(options), progress).grammar
            accepted, tried = accepted + sum(map(grammar.accepts, hidden)), tried + len(hidden)
    return HeldOut(accepted, tried, len(positives)) if tried else None


def suspects(grammar: Grammar, sample: Sample, options: Options, progress: Teller = None) -> Suspects | None:
    """A few strings that cost the search's grammar many rules, as wrong labels do. It gives up early."""
    return within(options.effort * USUAL, lambda: _suspects(grammar, sample, options, progress))


def _suspects(grammar: Grammar, sample: Sample, options: Options, progress: Teller) -> Suspects | None:
    if MOST_SUSPECTS * len(sample) < 1 or grammar.rule_count <= FEWEST_SAVED:
        return None
    counts = Usage(grammar, Sample(sample.positive)).counts
    if all(sum(counts[rule] for rule in group.rules) > FEW_USES for group in grammar.groups):
        return None
    lenient = run_learner(sample, "search", _plain(options)._replace(tolerant=True), progress).grammar
    if not 0 < len(words := exceptions(lenient, sample)) <= MOST_SUSPECTS * len(sample):
        return None
    rules = run_learner(sample.without(set(words)), "search", _plain(options), progress).grammar.rule_count
    return (
        Suspects(tuple(words), rules) if grammar.rule_count - rules >= min(FEWEST_SAVED, len(words)) else None
    )


def exceptions(grammar: Grammar, sample: Sample) -> list[Word]:
    """The strings whose labels the grammar disagrees with."""
    strings = in_order(sample.positive | sample.negative)
    return [word for word in strings if grammar.accepts(word) != (word in sample.positive)]


def _plain(options: Options) -> Options:
    return options._replace(forced=(), explain=False)


def _breaks_a_balance(drawn: Sequence[Word], positives: Sequence[Word], rng: Random) -> bool:
    """A balance is a linear equation between the counts of symbols, such as "two < for each /"."""
    first_of = {symbol: min(kind) for kind in kinds_in(positives) for symbol in kind}
    kinds = sorted({first_of.get(symbol, symbol) for word in (*positives, *drawn) for symbol in word})
    if len(kinds) > MOST_KINDS:
        return False
    basis: list[list[int]] = []

    def rest(word: Word) -> list[int]:
        counts = Counter(first_of.get(symbol, symbol) for symbol in word)
        return _reduced([1, *(counts[kind] for kind in kinds)], basis)

    for word in rng.sample(positives, min(len(positives), 10 * DRAWS)):
        if any(vector := rest(word)):
            basis.append(vector)
    return len(positives) >= len(basis) + SPARE_STRINGS and 4 * sum(any(rest(w)) for w in drawn) > len(drawn)


def _reduced(vector: list[int], basis: Iterable[list[int]]) -> list[int]:
    """What is left of the vector after Gaussian elimination, in whole numbers."""
    for other in basis:
        at = next(at for at, n in enumerate(other) if n)
        if vector[at]:
            vector = [a * other[at] - b * vector[at] for a, b in zip(vector, other, strict=True)]
    divisor = gcd(*vector) or 1
    return [n // divisor for n in vector]
