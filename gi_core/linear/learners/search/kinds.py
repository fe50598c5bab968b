"""Which symbols are of one kind, so that a rule may read any of them."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from string import ascii_lowercase, ascii_uppercase, digits

from gi_core.linear.grammar.reach import closure
from gi_core.linear.grammar.words import Word

FEWEST_SEEN = 5  # fewer letters or digits than this are an alphabet of their own, as in aⁿbⁿ

CLASSES = digits, ascii_uppercase, ascii_lowercase
MIXED = (  # the smallest first
    digits + "ABCDEF",
    digits + "abcdef",
    digits + ascii_uppercase,
    digits + ascii_lowercase,
    ascii_uppercase + ascii_lowercase,
    digits + ascii_uppercase + ascii_lowercase,
)


def kinds_in(words: Collection[Word]) -> list[frozenset[str]]:
    """Sets that share no symbol: the classes that the words use, and other symbols that are alike.

    >>> words = [tuple(text.split()) for text in ("the cat eats", "the dog eats")]
    >>> [sorted(kind) for kind in kinds_in(words)]
    [['cat', 'dog']]
    """
    seen = frozenset().union(*words)
    if len(seen.intersection(MIXED[-1])) < FEWEST_SEEN:
        classes = []
    else:
        classes = [frozenset(each) for each in CLASSES if len(seen.intersection(each)) > 1]
    others = seen.difference(*CLASSES)
    return classes + (_alike(words, others) if len(others) > 1 else [])


def _alike(words: Iterable[Word], symbols: frozenset[str]) -> list[frozenset[str]]:
    """Two symbols are alike if they stand between the same neighbours, or are both like a third."""
    between, places = defaultdict(set), defaultdict(set)
    for word in words:
        for before, symbol, after in zip(("", *word), word, (*word[1:], ""), strict=False):
            if symbol in symbols:
                between[before, after].add(symbol)
                places[symbol].add((before, after))

    def like(symbol: str) -> list[str]:
        return [other for place in places.pop(symbol) for other in between.pop(place, ())]

    found = (closure([symbol], like) for symbol in sorted(symbols) if symbol in places)
    return [frozenset(kind) for kind in found if len(kind) > 1]
