"""The strings whose answers would tell the search most."""

from collections import Counter, defaultdict, deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from heapq import merge
from itertools import chain, count, islice, pairwise, product
from math import log2
from random import Random
from typing import Literal, NamedTuple

from gi_core.linear.analysis.exact import counterexample
from gi_core.linear.analysis.sampling import edited, random_members
from gi_core.linear.analysis.usage import Usage
from gi_core.linear.grammar.cfg import Grammar
from gi_core.linear.grammar.rules import NonTerminal
from gi_core.linear.grammar.sample import Sample
from gi_core.linear.grammar.table import Table
from gi_core.linear.grammar.words import Word, in_order
from gi_core.linear.learners.search.kinds import kinds_in

DRAWS = 40  # members that are drawn at a time
PATIENCE = 3000  # strings in a row that were asked before, after which a source of queries is dry
SPLICES = 3  # among the first queries, and for each edit among the near misses
LONGEST_GUESS = 2  # symbols, for the suffix of a missing rule or a middle of its own
EARLIEST = 4  # symbols of a suffix that the known rules may take too early
UNSEEN_BITS = 6  # at most, against a rule that no given positive used: they may not be a fair draw
OTHER_SHARE = (
    0.5  # of the random guesses have such a middle, and as many leave out the suffix of a known rule
)

Purpose = Literal[
    "rivals", "untried", "mixed", "member", "near miss", "missing member", "missing rule", "short"
]


class Query(NamedTuple):
    """A string to ask about, and why.

    Close `rivals` disagree on it; it is a member that joins rules in a way still `untried`, or any `member`;
    it is two positives `mixed`, another `near miss`, or just `short`; or it would be a member if there were
    a `missing rule`, or a `missing member` of a set.
    """

    word: Word
    purpose: Purpose


def queries(sample: Sample, grammars: Sequence[Grammar], given: Sample | None = None) -> Iterator[Query]:
    """Strings beyond the sample, the most telling first. `grammars` has the best one, and then its rivals.
    `given` is the part of the sample that was not asked for.

    >>> sample = Sample(["ab", "aabb", "aaabbb"])
    >>> next(queries(sample, [Grammar.parse("S -> aSb | λ"), Grammar.parse("S -> aAb\\nA -> aAb | λ")]))
    Query(word=(), purpose='rivals')
    """
    best, *rivals = grammars
    if not (best.rules and best.table):
        return
    table, rng, known = best.table, Random(len(sample)), {*sample.positive, *sample.negative}

    def lane(purpose: Purpose, words: Iterable[Word | None]) -> Iterator[Query]:
        wasted = 0
        for word in words:
            if word is not None and word not in known:
                known.add(word)
                wasted = 0
                yield Query(word, purpose)
            elif (wasted := wasted + 1) == PATIENCE:
                return

    def in_turn(*lanes: Iterator[Query]) -> Iterator[Query]:
        """Whoever takes just one query for each sample gets each purpose in turn too."""
        turns = deque(lanes)
        turns.rotate(len(sample))
        while turns:
            if query := next(turns[0], None):
                yield query
                turns.rotate(-1)
            else:
                turns.popleft()

    yield from in_turn(
        lane("rivals", (_disputed(best, rival, rng) for rival in rivals)),
        lane("untried", _untried(best, table, sample, rng)),
        lane("mixed", _mixed(table, sample, rng)),
    )
    likely = chain(
        lane("missing member", _with_missing_members(best, sample)),
        lane("missing rule", _with_likely_rules(best, table, sample, given or sample)),
    )
    yield from in_turn(
        lane("member", chain.from_iterable(random_members(table, rng, DRAWS) for _ in count())),
        likely,
        lane("near miss", _near_misses(table, sample, rng)),
        likely,
        lane("short", _short_strings(sample)),
        likely,
        lane("missing rule", _with_other_rules(table, sample, rng)),
        likely,
    )


def _disputed(best: Grammar, rival: Grammar, rng: Random) -> Word | None:
    """A drawn string reads more naturally than the first in the alphabet, such as 0000."""
    drawn = (
        word for each in (best, rival) if each.table for word in random_members(each.table, rng, DRAWS // 4)
    )
    disputed = [word for word in drawn if best.accepts(word) != rival.accepts(word)]
    return min(disputed, key=len) if disputed else counterexample(best, rival)


def _untried(grammar: Grammar, table: Table, sample: Sample, rng: Random) -> Iterator[Word]:
    """Short members, each with two written rules in a row that no positive or earlier one has."""
    usage = Usage(grammar, sample)
    numbers = {rule: number for number, group in enumerate(grammar.groups) for rule in group.rules}

    def pairs(word: Word) -> set[tuple[int, int]]:
        return set(pairwise([-1, *(numbers[rule] for rule in usage.derivation(word))]))

    tried = set().union(*map(pairs, sample.positive))
    for word in in_order(set(random_members(table, rng, DRAWS))):
        if new := pairs(word) - tried:
            tried |= new
            yield word


def _mixed(table: Table, sample: Sample, rng: Random) -> list[Word]:
    """A few rejected strings that are a positive with the ending of another: "the dog sleeps"."""
    positives = in_order(sample.positive)[:DRAWS]
    mixed = set()
    for _ in range(DRAWS):
        one, other = rng.choice(positives), rng.choice(positives)
        if cut := rng.randrange(min(len(one), len(other)) or 1):
            mixed.add(one[:-cut] + other[-cut:])
    return [word for word in in_order(mixed - sample.negative) if not table.accepts(word)][:SPLICES]


def _near_misses(table: Table, sample: Sample, rng: Random) -> Iterator[Word]:
    """Short members with an edit, or spliced: the start of one and the end of another."""
    alphabet = sorted(sample.alphabet) or ["a"]
    members = in_order({*sample.positive, *islice(table.members(), DRAWS)})

    def short_member() -> Word:
        return members[int(len(members) * rng.random() ** 2)]

    while True:
        yield edited(short_member(), alphabet, rng)
        for _ in range(SPLICES):
            one, other = short_member(), short_member()
            spliced = one[: rng.randint(0, len(one))] + other[rng.randint(0, len(other)) :]
            if not table.accepts(spliced):
                yield spliced


def _short_strings(sample: Sample) -> Iterator[Word]:
    return chain.from_iterable(product(_one_of_each_kind(sample), repeat=n) for n in count())


def _one_of_each_kind(sample: Sample) -> list[str]:
    others = (sorted(kind & sample.alphabet)[1:] for kind in kinds_in(sample.positive))
    return sorted(sample.alphabet.difference(*others)) or ["a"]


def _with_missing_members(grammar: Grammar, sample: Sample) -> Iterator[Word]:
    """Positives with one symbol changed to another of its kind, for which the non-terminal has no rule.

    Where it reads just one of the kind, two others are tried. Where it reads several, all are.
    """
    kind_of = {symbol: kind for kind in kinds_in(sample.positive) for symbol in kind}
    read: defaultdict[NonTerminal, set[object]] = defaultdict(set)
    for head, body in grammar.rules:
        read[head].update(body[:1])
    usage, done = Usage(grammar, sample), set()
    for word in usage.accepted if kind_of else ():
        for at, (head, body) in enumerate(usage.derivation(word)):
            if body and (kind := kind_of.get(word[at])) and (head, kind) not in done:
                done.add((head, kind))
                others = sorted(kind - read[head])
                tried = (
                    others
                    if len(kind & read[head]) > 1
                    else Random(str(word)).sample(others, min(2, len(others)))
                )
                yield from ((*word[:at], other, *word[at + 1 :]) for other in tried)


def _ways_in(table: Table, alphabet: Collection[str]) -> list[tuple[int, Word, Word]]:
    """For the start and each rule: the non-terminal reached, the prefix read, and the suffixes owed."""
    shortest: dict[int, tuple[Word, Word]] = {0: ((), ())}
    ways = [(0, *shortest[0])]
    for state, row in enumerate(table.moves):  # they are numbered by their shortest prefixes
        prefix, tail = shortest[state]
        for a, (target, suffix) in sorted(row.items()):
            if a in alphabet or target not in shortest:
                ways.append((target, (*prefix, a), suffix + tail))
            shortest.setdefault(target, ((*prefix, a), suffix + tail))
    return ways


def _with_likely_rules(grammar: Grammar, table: Table, sample: Sample, given: Sample) -> Iterator[Word]:
    """Each rule to λ, then each rule that could be added between non-terminals, the likeliest first.

    A rule is missed where few of the `given` positives passed. The known rules may have taken a suffix too
    early, so a guess can leave out the start of what is owed, and can end a middle as a known rule does.
    """
    ways = _ways_in(table, alphabet := _one_of_each_kind(sample))
    yield from (prefix + tail for _, prefix, tail in ways)
    shortest = {state: (prefix, tail) for state, prefix, tail in reversed(ways)}
    least = {state: word for state in shortest for word in islice(table.members(state), 1)}
    moves = (move for row in table.moves for move in row.values())
    middles = {
        least[to] + suffix[:n]: 1 for to, suffix in moves for n in range(1, min(len(suffix), EARLIEST) + 1)
    }
    middles |= dict.fromkeys(least.values(), 0)
    guesses = sorted(
        (bits + length * log2(len(alphabet) + 1) + (early and 1 + early / 2), middle + suffix, early)
        for middle, bits in middles.items()
        for length in range(LONGEST_GUESS + 1)
        for suffix in islice(product(alphabet, repeat=length), DRAWS)
        for early in range(EARLIEST + 1)
    )
    visits: Counter[NonTerminal] = Counter()
    for rule, uses in Usage(grammar, given).counts.items():
        visits[rule.head] += uses

    def at(state: int, a: str) -> Iterator[tuple[float, Word]]:
        options, (prefix, tail) = len(table.moves[state]) + (state in table.final), shortest[state]
        unseen_bits = min(UNSEEN_BITS, visits[grammar.nonterminals[state]] * log2(1 + 1 / options))
        return ((unseen_bits + bits, (*prefix, a, *rest, *tail[early:])) for bits, rest, early in guesses)

    slots = [at(state, a) for state in shortest for a in alphabet if a not in table.moves[state]]
    yield from (word for _, word in merge(*slots))


def _with_other_rules(table: Table, sample: Sample, rng: Random) -> Iterator[Word]:
    """Random guesses, which also reach a new non-terminal, or a rule that only one way in may take."""
    ways = _ways_in(table, alphabet := _one_of_each_kind(sample))
    missing = [
        ((*prefix, a), tail) for at, prefix, tail in ways for a in alphabet if a not in table.moves[at]
    ]
    middles = [list(islice(table.members(state), 3)) for state in range(len(table.moves))]
    while True:
        for prefix, tail in rng.sample(missing, len(missing)) or [((), ())]:
            guess = rng.choices(alphabet, k=rng.randint(0, LONGEST_GUESS))
            early = rng.randint(1, LONGEST_GUESS) if rng.random() < OTHER_SHARE else 0
            middle = rng.choice(rng.choice(middles))
            if rng.random() < OTHER_SHARE:
                middle = tuple(rng.choices(alphabet, k=rng.randint(0, LONGEST_GUESS)))
            yield (*prefix, *middle, *guess, *tail[early:])
