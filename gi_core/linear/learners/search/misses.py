"""What the negatives say beyond their labels: most are near misses, one edit away from a likely member."""

from math import log2
from sys import float_info

from gi_core.linear.grammar.words import Word
from gi_core.linear.learners.search.code import END, Code, Packed
from gi_core.linear.learners.search.draft import Draft

FAR = 0.1  # the chance that a negative has nothing to do with any member
MOST_SYMBOLS = 500_000  # in all the edited strings together


def near_misses(code: Code) -> dict[Packed, list[Packed]]:
    """The shortest negatives, each with the strings that one insertion, deletion or replacement gives."""
    pieces: list[Word] = [(), *((symbol,) for symbol in code.symbols[1:])]
    misses, symbols = {}, 0
    for word in code.negatives:
        symbols += 2 * code.size * (len(word) + 1) ** 2
        if symbols > MOST_SYMBOLS:
            break
        cuts = [(word[:at], word[at + gap :]) for at in range(len(word) + 1) for gap in (0, 1)]
        edited = (code.pack(head + piece + tail) for head, tail in cuts for piece in pieces)
        misses[code.pack(word)] = list(dict.fromkeys(edited))
    return misses


def miss_bits(draft: Draft, misses: dict[Packed, list[Packed]]) -> float:
    """The bits for these negatives, each told as a member and an edit, or else symbol by symbol."""
    code, bits = draft.code, 0.0
    chances = {}
    for at, tally in draft.tallies.items():
        visits = tally.visits + len(tally.uses) / 2
        chances.update({at + symbol: (uses + 0.5) / visits for symbol, uses in tally.uses.items()})

    def chance(word: Packed) -> float:
        at, product = 0, 1.0
        while word:
            if (slot := at + word[0]) not in draft.rules:
                return 0
            at, suffix = draft.rules[slot]
            end = len(word) - len(suffix)
            if end < 1 or word[end:] != suffix:
                return 0
            word, product = word[1:end], product * chances.get(slot, 0)
        return product * chances.get(at + END, 0)

    for word, edited in misses.items():
        near = sum(map(chance, edited)) / len(edited)
        far = 2 ** -(code.plain_bits(word) + code.plain[END])
        bits -= log2(max((1 - FAR) * near + FAR * far, float_info.min))
        draft.meter.work += 3 * len(edited)
    return bits
