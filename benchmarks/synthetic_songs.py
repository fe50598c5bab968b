"""Songs whose grammar is known, as sound. No two renditions of a syllable are the same."""

from collections.abc import Sequence
from itertools import permutations
from random import Random

import numpy as np

from gi_core import linear
from gi_core.hml.arrays import Floats
from gi_core.linear import Grammar
from gi_core.linear.grammar.rules import spelled_out
from gi_core.linear.grammar.words import Word

GRAMMARS = {
    "A motif, again and again": "S -> abcA\nA -> abcA | λ",
    "An opening, then one of two endings": "S -> aA\nA -> aA | bc | de",
    "Two verses in any order": "S -> aA\nA -> bcA | deeA | f",
    "As many b as a": "S -> aA\nA -> aAb | cb",
    "The same, backwards": "S -> aSa | bSb | c",
}
# Seconds, the first and the last pitch in Hz, and the number of harmonics. With none, it is a hiss.
SYLLABLES = {
    "a": (0.08, 2500, 2500, 1),
    "b": (0.10, 1500, 4000, 1),
    "c": (0.06, 700, 700, 8),
    "d": (0.12, 5000, 2000, 1),
    "e": (0.05, 0, 0, 0),
    "f": (0.15, 1200, 900, 4),
}
NOISE = 0.003


def draw(grammar: Grammar, rng: Random) -> Word:
    """Each rule of a non-terminal is as likely as its others."""

    def derive(symbol: str | linear.NonTerminal) -> Word:
        if isinstance(symbol, str):
            return (symbol,)
        body = rng.choice([rule.body for rule in grammar.rules if rule.head == symbol])
        return tuple(kind for part in body for kind in derive(part))

    return derive(grammar.nonterminals[0])


def sound(song: Sequence[str], sample_rate: int, rng: np.random.Generator, margin: float = 0.2) -> Floats:
    """Lengths vary by a tenth, pitches by 2%, and levels by 6 dB."""
    pieces = [np.zeros(round(margin * sample_rate))]
    for kind in song:
        seconds, first, last, harmonics = SYLLABLES[kind]
        length = round(seconds * rng.uniform(0.9, 1.1) * sample_rate)
        phase = 2 * np.pi * np.linspace(first, last, length).cumsum() * rng.uniform(0.98, 1.02) / sample_rate
        tones = [np.sin(number * phase) / number for number in range(1, harmonics + 1)]
        wave = np.sum(tones, axis=0) if tones else rng.normal(0, 0.5, length)
        pieces += [wave * np.hanning(length) ** 0.5 * rng.uniform(0.2, 0.4)]
        pieces += [np.zeros(round(rng.uniform(0.03, 0.07) * sample_rate))]
    signal = np.concatenate([*pieces, pieces[0]])
    return signal + rng.normal(0, NOISE, len(signal))


def same_up_to_names(found: Grammar, known: Grammar) -> bool:
    def renamed(names: Sequence[str]) -> Grammar:
        table = {old: [new] for old, new in zip(sorted(found.alphabet), names, strict=True)}
        return Grammar(spelled_out(rule, table.__getitem__) for rule in found.rules)

    return len(found.alphabet) == len(known.alphabet) and any(
        linear.equivalent(renamed(names), known) for names in permutations(sorted(known.alphabet))
    )
