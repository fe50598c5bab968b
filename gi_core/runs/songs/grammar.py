"""The grammar of a set of songs, how likely it finds a song, and new songs from it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import inf, log2
from random import Random
from statistics import median

from gi_core.linear import Grammar, NonTerminal, Rule, Sample
from gi_core.linear.grammar.parsing import Sides, parse_all
from gi_core.linear.grammar.rules import derived, spelled_out
from gi_core.linear.grammar.words import Word
from gi_core.linear.learners.register import Options, run_learner
from gi_core.runs.caller import progress_of, remembered

FEW_SONGS = 3
CONTINUATIONS = 8
DRAWS = 300
LONGEST_USUAL = 60  # syllables; new songs stay near this length even if those heard are far longer


@dataclass(frozen=True, eq=False)
class SongGrammar:
    """`uses` counts each rule in the `songs`, and in the longer ones of any that were `continued`."""

    grammar: Grammar
    uses: Mapping[Rule, int]
    songs: Sequence[Word]
    continued: bool

    @cached_property
    def strays(self) -> list[int]:
        """The numbers of the songs that were set aside, from 0."""
        return [number for number, song in enumerate(self.songs) if not self.grammar.accepts(song)]

    @cached_property
    def chances(self) -> dict[Rule, float]:
        totals: Counter[NonTerminal] = Counter()
        for rule, uses in self.uses.items():
            totals[rule.head] += uses
        return {rule: uses / totals[rule.head] for rule, uses in self.uses.items()}

    def bits(self, song: Word) -> float:
        """Infinite for a song that the grammar rejects."""
        (parse,) = parse_all(self.grammar, [song])
        return -sum(log2(self.chances[rule]) for rule in parse.rules) if parse.accepted else inf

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
        """Draws by the rules' chances. First come those that were never heard and have a usual length."""
        usual, heard = min(median(map(len, self.songs)), LONGEST_USUAL), set(self.songs)
        least, longest = (usual + 1, 4 * usual) if self.continued else (usual / 2, 2 * usual)
        rng = Random(seed)
        draws = dict.fromkeys(self._draw(rng) for _ in range(max(DRAWS, 2 * most)))
        return sorted(
            draws, key=lambda song: (song in heard, max(least - len(song), len(song) - longest, 0))
        )[:most]

    def _draw(self, rng: Random) -> Word:
        rules, at = [], self.grammar.nonterminals[:1]
        while at:
            own = [rule for rule in self.uses if rule.head == at[0]]
            rules += rng.choices(own, [self.uses[rule] for rule in own])
            at = tuple(rules[-1].nonterminals)
        return derived(rules)


def learn_grammar(songs: Sequence[Word]) -> SongGrammar:
    """The search may set aside a song with a stray syllable. Rules that no song uses are left out."""
    longer = [each for song in songs for each in continuations(song)] if len(songs) <= FEW_SONGS else []
    kinds = dict.fromkeys(kind for song in songs for kind in song)
    # The search would take names such as a to k for a part of [a-z]. Numbers also outlast a renaming.
    codes = {kind: f"kind{number}" for number, kind in enumerate(kinds)}
    names = {code: [kind] for kind, code in codes.items()}
    coded = _searched(tuple(tuple(codes[kind] for kind in song) for song in [*songs, *longer]))
    grammar = Grammar(spelled_out(rule, names.__getitem__) for rule in coded.rules)
    parses = parse_all(grammar, [*songs, *longer])
    uses = Counter(rule for parse in parses if parse.accepted for rule in parse.rules)
    used = sorted(uses, key=lambda rule: grammar.nonterminals.index(rule.head))
    return SongGrammar(Grammar(used), uses, songs, bool(longer))


def continuations(song: Word) -> list[Word]:
    """A song that is one stretch over and over, with more of that stretch.

    One short song is too little for the search to trust a loop. Yet whoever sings it means it to go on.

    >>> ["".join(each) for each in continuations(tuple("aabaaba"))[:2]], continuations(tuple("abcab"))
    (['aabaabaaba', 'aabaabaabaaba'], [])
    """
    period = next((n for n in range(1, len(song) // 2 + 1) if song[n:] == song[:-n]), 0)
    return [song[:period] * more + song for more in range(1, CONTINUATIONS + 1)] if period else []


@remembered
def _searched(songs: tuple[Word, ...]) -> Grammar:
    return run_learner(Sample(songs), "search", Options(), progress_of("Learning the grammar")).grammar
