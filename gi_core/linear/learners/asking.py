"""Learning by queries: the search chooses the strings whose answers tell it most."""

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import chain, count, islice, pairwise, product
from random import Random
from typing import Literal, NamedTuple

from gi_core.errors import InputError
from gi_core.linear.analysis.exact import counterexample
from gi_core.linear.analysis.sampling import edited, random_members
from gi_core.linear.analysis.usage import Usage
from gi_core.linear.grammar.cfg import Grammar
from gi_core.linear.grammar.rules import NonTerminal
from gi_core.linear.grammar.sample import Sample
from gi_core.linear.grammar.table import Table
from gi_core.linear.grammar.words import Word, in_order, needs_spaces
from gi_core.linear.learners.search import contenders
from gi_core.linear.learners.search.kinds import kinds_in
from gi_core.linear.learners.sides import Side, seen_from

DRAWS = 40  # members that are drawn at a time
PATIENCE = 300  # strings in a row that were asked before, after which a source of queries is dry
SPLICES = 3  # among the first queries, and for each edit among the near misses
LONGEST_GUESS = 2  # symbols, for the suffix of a missing rule or a middle of its own
OTHER_SHARE = (
    0.5  # of the random guesses have such a middle, and as many leave out the suffix of a known rule
)
BATCH_SHARE = 0.25  # of the questions so far: so many more are asked before a surprise is learned from
LONGEST_BATCH = 100  # or as many as so far: then the search runs again, even with no surprise
RECALLED = 3  # confirmed members that come back at a time, once the grammar has lost them

Purpose = Literal[
    "rivals", "untried", "mixed", "member", "near miss", "missing member", "missing rule", "short"
]
Oracle = Callable[..., object]


class Query(NamedTuple):
    """A string to ask about, and why.

    Close `rivals` disagree on it; it is a member that joins rules in a way still `untried`, or any `member`;
    it is two positives `mixed`, another `near miss`, or just `short`; or it would be a member if there were
    a `missing rule`, or a `missing member` of a set.
    """

    word: Word
    purpose: Purpose


class Round(NamedTuple):
    """The best grammar once so many questions were `asked`, and the sample with their answers."""

    grammar: Grammar
    sample: Sample
    asked: int


def queries(sample: Sample, grammars: Sequence[Grammar]) -> Iterator[Query]:
    """Strings beyond the sample, the most telling first. `grammars` has the best one, and then its rivals.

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
        lane("missing rule", _with_likely_rules(table, sample)),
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


def _with_likely_rules(table: Table, sample: Sample) -> Iterator[Word]:
    """Each rule to λ, then each rule that could be added between non-terminals, short suffixes first."""
    ways = _ways_in(table, alphabet := _one_of_each_kind(sample))
    yield from (prefix + tail for _, prefix, tail in ways)
    shortest = {state: (prefix, tail) for state, prefix, tail in reversed(ways)}
    middles = in_order({word for state in shortest for word in islice(table.members(state), 1)})
    for length in range(LONGEST_GUESS + 1):
        for middle, suffix, state, a in product(
            middles, product(alphabet, repeat=length), shortest, alphabet
        ):
            if a not in table.moves[state]:
                yield (*shortest[state][0], a, *middle, *suffix, *shortest[state][1])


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


def ask(
    sample: Sample,
    oracle: Oracle,
    questions: int,
    effort: float = 1.0,
    tolerant: bool = False,
    side: Side = "left",
) -> Iterator[Round]:
    """A round for each run of the search, which reads from the `side`. Questions come between two rounds.

    The oracle gets a str where every symbol is a character, and else a tuple.
    """
    if not callable(oracle):
        raise InputError(f"The oracle must be a function from a string to True or False, not {oracle!r}.")
    if not isinstance(questions, int) or questions < 0:
        raise InputError(f"The number of questions must be a whole number from 0, not {questions!r}.")
    if not sample.positive:
        raise InputError("Asking needs at least one positive string to start from.")
    has_words, turn, asked = needs_spaces(sample.alphabet), 1 if side == "left" else -1, 0
    confirmed: set[Word] = set()  # these only echo the grammar that made them up, so they are no evidence
    while True:
        grammars = contenders(seen_from(side, sample.without(confirmed)), effort, tolerant)
        best = grammars[0] if side == "left" else grammars[0].mirrored
        if lost := [word for word in in_order(confirmed) if not best.accepts(word)]:
            confirmed.difference_update(lost[:RECALLED])
            continue
        yield Round(best, sample, asked)
        answers: dict[Word, bool] = {}
        surprised = False
        for query in islice(queries(seen_from(side, sample), grammars), questions - asked):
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
