"""Ways to turn text, DNA, proteins, numbers and images into symbols. Sound has `permutation_symbols`."""

import re
import unicodedata
from collections import Counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gi_core.errors import InputError
from gi_core.hml.arrays import Floats, Ints

SCANS = {
    "rows": "row by row, each from the left",
    "columns": "column by column, each from the top",
    "snake": "in one line that turns round at the end of each row",
}


def characters(text: str) -> str:
    """Accents and line ends in one standard form."""
    return "\n".join(unicodedata.normalize("NFC", text).removeprefix("\ufeff").splitlines())


def words(text: str) -> list[str]:
    """
    >>> words("It's the end, The End.")
    ["it's", 'the', 'end', ',', 'the', 'end', '.']
    """
    return re.findall(r"\w+(?:['’-]\w+)*|\S", characters(text).lower())


def letters(text: str) -> str:
    """Small letters and single spaces only."""
    return " ".join(re.findall(r"[^\W\d_]+", characters(text).lower()))


def is_protein(counts: Counter[str]) -> bool:
    """Whether these letters are amino acids. Bases are mostly A, C, G, T or U, and never one of EFILPQ.

    N and X say nothing, since either may fill a gap. A stray letter in a long genome does not count.

    >>> is_protein(Counter("MKNNGSTNAV")), is_protein(Counter("ACGUNNNNRY"))
    (True, False)
    """

    def total(letters: str) -> int:
        return sum(counts[letter] for letter in letters)

    known = counts.total() - total("NX")
    return total("EFILPQ") > known / 100 or total("ACGTU") < known / 2


def known_stretches(record: str, gaps: str) -> list[tuple[int, str]]:
    """A record cut at each run of `gaps`, which is no pattern. Each stretch comes with its start.

    >>> known_stretches("ACNNNGT", gaps="N")
    [(0, 'AC'), (5, 'GT')]
    """
    return [(found.start(), found[0]) for found in re.finditer(f"[^{re.escape(gaps)}]+", record)]


def level_edges(values: NDArray[Any], levels: int) -> Floats:
    """The highest value of each level but the last. Levels are as equally common as equal values allow.

    A value too common for one level, such as the white of a page, gets its own. The rest share the others.

    >>> level_edges(np.array([1, 2, 3, 4] + [9] * 96), 3).tolist()
    [2.0, 4.0]
    """
    distinct, counts = np.unique(values, return_counts=True)
    if len(distinct) <= levels:
        return distinct[:-1].astype(np.float64)
    weights = counts
    while weights.max() > (share := (weights.sum() - 1) // levels):
        weights = np.minimum(weights, share)
    quantiles = weights.cumsum().searchsorted((weights.sum() - 1) * np.arange(1, levels) // levels, "right")
    common = np.flatnonzero(counts > share)
    # Cut at the quantiles and on both sides of each common value, then join the smallest neighbours.
    cuts = np.unique(np.concatenate([[0, len(distinct)], quantiles + 1, common, common + 1]))
    below = np.append(0, counts.cumsum())
    while len(cuts) > levels + 1:
        cuts = np.delete(cuts, 1 + (below[cuts[2:]] - below[cuts[:-2]]).argmin())
    return distinct[cuts[1:-1] - 1].astype(np.float64)


def quantise(values: NDArray[Any], edges: Floats) -> Ints:
    """
    >>> quantise(np.array([5, 1, 9, 2]), level_edges(np.array([5, 1, 9, 2]), 2)).tolist()
    [1, 0, 1, 0]
    """
    return edges.searchsorted(values)


def scanned(image: NDArray[Any], scan: str) -> NDArray[Any]:
    """The pixels in scan order, one row of the result for each sequence.

    >>> scanned(np.array([[1, 2], [3, 4]]), "snake").tolist()
    [[1, 2, 4, 3]]
    """
    if scan not in SCANS:
        raise InputError(f"Unknown scan order {scan!r}. Choose one of: {', '.join(SCANS)}.")
    if scan != "snake":
        return image if scan == "rows" else image.T
    turned = image.copy()
    turned[1::2] = image[1::2, ::-1]
    return turned.reshape(1, -1)
