"""The grammar of a set of songs, how likely it finds a song, and new songs from it."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain, islice, pairwise, product
from math import inf, log2
from random import Random
from statistics import median

from gi_core.linear import Grammar, Rule, Sample, equivalent, members
from gi_core.linear.analysis.usage import Usage
from gi_core.linear.grammar.parsing import Sides, parse_all
from gi_core.linear.grammar.rules import spelled_out
from gi_core.linear.grammar.words import Word
from gi_core.linear.learners.register import Options, run_learner
from gi_core.linear.learners.search import Decision
from gi_core.runs.caller import progress_of, remembered
from gi_core.runs.songs.phrases import Phrasing

FEW_SONGS, MANY_SONGS = 3, 12
SEVERAL_ENDS = 3
CONTINUATIONS = 8
CORRECTIONS = 3  # further searches, at most
SHORTEST = 20  # members that are checked for being overdue
OVERDUE = 5  # times that a song is expected; it is then missed by chance once in 150
ENDS = "stop", "end"
DRAWS = 300
LONGEST_USUAL = 60  # syllables; new songs stay near this length even if those heard are far longer


@dataclass(frozen=True, eq=False)
class SongGrammar:
    """`usage` counts the rules in the `songs`, and in the longer ones of any that were `continued`."""

    usage: Usage
    songs: Sequence[Word]
    continued: bool

    @property
    def grammar(self) -> Grammar:
        return self.usage.grammar

    @cached_property
    def strays(self) -> list[int]:
        """The numbers of the songs that were set aside, from 0."""
        return [number for number, song in enumerate(self.songs) if song not in self.usage.derivations]

    @cached_property
    def heard(self) -> Grammar:
        """Less the ways to break off that no song took."""
        return Grammar(rule for rule in self.grammar.rules if self.usage.counts[rule])

    @cached_property
    def usual(self) -> Grammar:
        """Less the turns that just one song takes, as long as most songs do without them."""
        lonely, derivations = set(self.usage.lonely().values()), self.usage.derivations
        if self.continued or 2 * len(lonely) > len(derivations) or len(derivations) < MANY_SONGS:
            return self.heard
        used = {rule for song in derivations.keys() - lonely for rule in derivations[song]}
        return Grammar(rule for rule in self.grammar.rules if rule in used)

    def readers(self, song: Word) -> list[Rule | None]:
        """The rule that reads each syllable. In a song that is rejected, none does from where it strays."""
        left: list[Rule | None] = []
        right: list[Rule | None] = []
        for rule in parse_all(self.grammar, [song])[0].rules:
            before, _, after = Sides.of(rule)
            left += [rule] * len(before)
            right[:0] = [rule] * len(after)
        return [*left, *[None] * (len(song) - len(left) - len(right)), *right]

    def new_songs(self, most: int, seed: int = 0) -> list[Word]:
        """Draws by the rules' chances. First come new ones with usual turns and a usual length."""
        usual, heard = min(median(map(len, self.songs)), LONGEST_USUAL), set(self.songs)
        least, longest = (usual + 1, 4 * usual) if self.continued else (usual / 2, 2 * usual)
        draws = dict.fromkeys(filter(None, islice(self.usage.drawn(Random(seed)), max(DRAWS, 2 * most))))
        pairs = _pairs(self.songs)

        def oddness(song: Word) -> tuple[bool, bool, float]:
            is_usual = _pairs([song]) <= pairs and self.usual.accepts(song)
            return song in heard, not is_usual, max(least - len(song), len(song) - longest, 0)

        return sorted(draws, key=oddness)[:most]


def learn_grammar(songs: Sequence[Word]) -> SongGrammar:
    """The search's rules that no song uses are left out, since there is no ground for them."""
    longer = [each for song in songs for each in continuations(song)] if len(songs) <= FEW_SONGS else []
    kinds = dict.fromkeys(kind for song in songs for kind in song)
    # The search would take names such as a to k for a part of [a-z]. Numbers also outlast a renaming.
    codes = {kind: f"kind{number}" for number, kind in enumerate(kinds)}
    names = {code: [kind] for kind, code in codes.items()}
    coded = _searched(
        tuple(tuple(codes[kind] for kind in song) for song in [*songs, *longer]), len(songs) <= FEW_SONGS
    )
    grammar = Grammar(
        spelled_out(rule, names.__getitem__) for rule in coded.grammar.rules if coded.counts[rule]
    )
    usage = Usage(grammar, sample := Sample([*songs, *longer]))
    if len(songs) >= MANY_SONGS and _ends_anywhere(usage):
        usage = Usage(_breaking_off(grammar), sample)
    return SongGrammar(usage, songs, bool(longer))


def _ends_anywhere(usage: Usage) -> bool:
    """Whether the next song may well end where none has yet. By Good and Turing, a sign of that is a place
    where just one did. Songs that are read from both ends have no such places."""
    ends = [count for rule, count in usage.counts.items() if not rule.body]
    from_the_end = sum(count for rule, count in usage.counts.items() if Sides.of(rule).right)
    return len(ends) >= SEVERAL_ENDS and min(ends) == 1 and 2 * from_the_end < sum(ends)


def _breaking_off(grammar: Grammar) -> Grammar:
    """After any syllable a song may end, or start again, unless the grammar reads on otherwise there.

    >>> print(_breaking_off(Grammar.parse("S -> aA\\nA -> bB\\nB -> aB | λ")))
    S -> aA
    A -> bB | λ | aA
    B -> aB | λ
    """
    start, *others = grammar.nonterminals
    openings = [rule.body for rule in grammar.rules if rule.head == start]
    rules = {(rule.head, rule.body[:1]): rule for rule in grammar.rules}
    for head, body in product(others, [(), *openings]):
        rules.setdefault((head, body[:1]), Rule(head, body))
    return Grammar(rules.values())


def continuations(song: Word) -> list[Word]:
    """A song that is mostly one stretch over and over, with more of that stretch.

    One short song is too little for the search to trust a loop. Yet whoever sings it means it to go on.

    >>> ["".join(each) for each in continuations(tuple("xaabaab"))[:2]], continuations(tuple("abcab"))
    (['xaabaabaab', 'xaabaabaabaab'], [])
    """
    covered, start, stretch = 0, 0, song[:0]
    for period in range(1, len(song) // 2 + 1):
        run = 0  # of syllables that repeat the one a period before
        for at in range(period, len(song)):
            run = run + 1 if song[at] == song[at - period] else 0
            if run >= period and run + period > covered:
                covered, start = run + period, at + 1 - run - period
                stretch = song[start : start + period]
    repeats = range(1, CONTINUATIONS + 1) if 2 * covered > len(song) else ()
    return [song[:start] + stretch * more + song[start:] for more in repeats]


@remembered
def _searched(songs: tuple[Word, ...], are_few: bool) -> Usage:
    """The search can get lost on long songs or be misled by a stray syllable, so it has several tries."""
    if are_few:
        return _corrected(_forwards, Sample(songs))
    kinds = Counter(chain.from_iterable(songs))
    plain = tuple(song for song in songs if min(map(kinds.__getitem__, song)) > 1) or songs
    tries = [(songs, Options()), (songs, Options(tolerant=True))]
    tries += [(each, Options(forced=_spine(each))) for each in (songs, plain)]
    results = [(_search(Sample(given), options), options) for given, options in dict.fromkeys(tries)]
    best, options = min(results, key=lambda result: _description_bits(result[0], songs))
    sample = Sample(filter(best.accepts, songs))
    found = _corrected(partial(_search, options=options._replace(tolerant=False)), sample, best)
    from_the_end = sum(count for rule, count in found.counts.items() if Sides.of(rule).right)
    if 2 * from_the_end < len(songs):
        return found
    forwards = _corrected(_forwards, sample)
    return forwards if equivalent(forwards.grammar, found.grammar) else found


def _spine(songs: Sequence[Word]) -> tuple[Decision, ...]:
    """Decisions that give each syllable its own non-terminal, along the shortest way through HML's motif."""
    if not (phrasing := Phrasing(songs)).motif:
        return ()
    motif = phrasing.phrases[phrasing.motif - 1].kinds
    ends = ((song, end) for song in songs for end in range(len(motif), len(song) + 1))
    way = min((song[:end] for song, end in ends if song[end - len(motif) : end] == motif), key=len)
    return tuple((way[:at], kind, way[: at + 1], ()) for at, kind in enumerate(way[:-1]))


def _pairs(songs: Sequence[Word]) -> set[tuple[str, str]]:
    """Of neighbours. The start and the end of a song are ""."""
    return {pair for song in songs for pair in pairwise(("", *song, ""))}


def _search(sample: Sample, options: Options) -> Grammar:
    return run_learner(sample, "search", options, progress_of("Learning the grammar")).grammar


def _description_bits(grammar: Grammar, songs: Sequence[Word]) -> float:
    """The rules in use, symbol by symbol, and then the songs. One that is rejected is spelled out."""
    usage = Usage(grammar, Sample(songs))
    if 2 * sum(map(grammar.accepts, songs)) < len(songs):
        return inf
    each = log2(len({*chain.from_iterable(songs)}) + len(grammar.nonterminals))
    symbols = sum(1 + len(rule.body) for rule in usage.counts)
    return each * symbols + sum(min(usage.bits(song), each * (len(song) + 1)) for song in songs)


def _forwards(sample: Sample) -> Grammar:
    """A grammar that reads only from the left, so that its graph can be followed by ear.

    A rule takes from the right what all its songs end in. Here each song gets two different endings.
    """
    marked = Sample(
        *([(*song, end) for song in sample.given(label) for end in ENDS] for label in (True, False))
    )
    return Grammar(
        Rule(head, () if body[0] in ENDS else body) for head, body in _search(marked, Options()).rules if body
    )


def _corrected(learn: Callable[[Sample], Grammar], sample: Sample, first: Grammar | None = None) -> Usage:
    """Learned again, with the overdue songs as negatives, until there are none."""
    usage = Usage(first or learn(sample), sample)
    for _ in range(CORRECTIONS):
        if overdue := _overdue(usage, len(sample.given(True))):
            sample = sample.joined(Sample(negative=overdue))
            usage = Usage(learn(sample), sample)
    return usage


def _overdue(usage: Usage, songs: int) -> list[Word]:
    """Short songs that should have come up several times by now and never did. The empty one never can.

    The search sees each song once, however often it was sung, so it cannot tell this by itself.
    """
    unheard = (song for song in islice(members(usage.grammar), SHORTEST) if song not in usage.derivations)
    return [song for song in unheard if not song or songs * 2 ** -usage.bits(song) > OVERDUE]
