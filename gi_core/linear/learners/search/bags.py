"""Parsing strings as far as the rules go.

A slot is a non-terminal with a symbol, held as their sum: non-terminals are multiples of `Code.size`.
A string whose next slot has no rule leaves its middle in that slot's bag.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import inf
from typing import NamedTuple, cast

from gi_core.linear.grammar.budget import spend
from gi_core.linear.grammar.words import Word, lcs
from gi_core.linear.learners.search.code import END, Packed
from gi_core.linear.learners.search.steps import Objection

WRONG_SHARE = 0.07  # of a bag's labels, beyond which the move is to blame
WORK_PER_STEP = 3  # of a `Budget`
FEWEST_VOTERS = 4  # so few middles cannot outvote one

Entry = tuple[int, int, Word]  # how many positives and negatives have this middle, and one whole string
Bag = dict[Packed, Entry]
BagItems = list[tuple[Packed, Entry]]
Rules = Mapping[int, tuple[int, Packed]]  # by slot, the target and the suffix


@dataclass
class Meter:
    """Work done, in units of about one symbol read."""

    work: int = 0
    budget: float = inf
    paid: int = 0

    @property
    def spent(self) -> bool:
        return self.work > self.budget

    def restart(self) -> None:
        self.work = self.paid = 0

    def pay(self) -> None:
        """A search whose own budget is spent still finishes a grammar. A `Budget` around it stops it."""
        work, self.paid = self.work - self.paid, self.work
        spend(work / WORK_PER_STEP)


class Push(NamedTuple):
    """Where middles went: the bags' new entries, and the slots that positives took.

    `strays` counts, by slot, the positives that lacked its suffix. Labels that met in a bag either made
    `agreements` or, like the strays, more `exceptions`.
    """

    arrivals: dict[int, Bag]
    uses: dict[int, int]
    strays: dict[int, int]
    agreements: int
    exceptions: int


def push(
    middles: BagItems, start: int, rules: Rules, bags: Mapping[int, Bag], allowed: float, meter: Meter
) -> Push | Objection:
    """Parse the middles from `start` until each waits again, with no more exceptions than are `allowed`.

    This loop is most of the running time.
    """
    arrivals: dict[int, Bag] = {}
    uses: dict[int, int] = {}
    strays: dict[int, int] = {}
    agreements, exceptions, work = 0, 0, 5
    try:
        for middle, entry in middles:
            positives, negatives, word = entry
            at, left, right = start, 0, len(middle)
            while left < right:
                slot = at + middle[left]
                left += 1
                if positives:
                    uses[slot] = uses.get(slot, 0) + positives
                if slot not in rules:
                    break
                at, suffix = rules[slot]
                if suffix:
                    right -= len(suffix)
                    if right < left or middle[right : right + len(suffix)] != suffix:
                        right = -1
                        break
            else:
                slot = at + END
                if positives:
                    uses[slot] = uses.get(slot, 0) + positives
            work += left + 3 + right // 64
            if right < 0:
                if positives:
                    strays[slot] = strays.get(slot, 0) + positives
                    exceptions += positives - min(positives, negatives)
                    if exceptions > allowed:
                        return Objection(word, None)
                continue
            rest = middle[left:right]
            if (arrived := arrivals.get(slot)) is None:
                arrived = arrivals[slot] = {}
            if met := arrived.get(rest) or (slot in bags and bags[slot].get(rest)):
                entry = met[0] + positives, met[1] + negatives, met[2]
                if entry[0] and entry[1]:
                    exceptions += min(entry[:2]) - min(met[:2]) - min(positives, negatives) if allowed else 1
                    if exceptions > allowed:
                        return Objection(word, met[2]) if positives else Objection(met[2], word)
                else:
                    agreements += 1
            arrived[rest] = entry
    finally:
        meter.work += work
    return Push(arrivals, uses, strays, agreements, exceptions)


def most_wrong(strings: int) -> float:
    """How many of the strings in one bag may be exceptions."""
    return 1 + WRONG_SHARE * strings


def common_suffix(words: Iterable[Packed]) -> Packed:
    """`lcs` only slices and compares, so it serves packed words as well."""
    return cast(Packed, lcs(cast(Iterable[Word], words)))


def common_prefix(words: Sequence[Packed]) -> Packed:
    first, last = min(cast(Sequence[bytes], words)), max(cast(Sequence[bytes], words))
    return first[: next((at for at, symbol in enumerate(first) if symbol != last[at]), len(first))]


def usual_suffix(words: Sequence[Packed]) -> tuple[Packed, int]:
    """The longest suffix that all but a few of the words have.

    >>> usual_suffix([b"cab", b"aab", b"ab", b"bbab", b"cc"])
    (b'ab', 1)
    """
    every, length = len(words), len(common_suffix(words))
    fewest = every - most_wrong(every) if every > FEWEST_VOTERS else every
    while ends := Counter(word[~length] for word in words if len(word) > length).most_common(1):
        if ends[0][1] < fewest:
            break
        words = [word for word in words if len(word) > length and word[~length] == ends[0][0]]
        length += 1
    return words[0][len(words[0]) - length :], every - len(words)
