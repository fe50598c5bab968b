"""Telling codes with spaces, such as `14 Mar 2021`, from sentences and streams of tokens.

Read as words, each number in a code would be a symbol of its own, and nothing could be learned about it.
"""

import re
from collections import Counter
from collections.abc import Sequence
from string import punctuation

FEW_LETTERS = 4  # so few that they are hardly the letters of words
FEW_FIGURES = 12  # a language may well have so many words with digits
ENOUGH_LINES = 2000  # to judge by

_FIGURE = re.compile(r"\d\D*\d|\d[^\W\d]")  # 404, 1.5 and 3CD, but not 7 or x1
_NUMBERED = re.compile(r"(\D*)(?:0|[1-9]\d*)")  # 17 or s17, as tools name their symbols


def are_codes(texts: Sequence[str]) -> bool:
    """
    >>> are_codes(["AB12 3CD", "N1 7GU"]), are_codes(["id + id", "id"]), are_codes(["3 12 7", "10 4"])
    (True, False, False)
    """
    distinct = list(dict.fromkeys(texts))
    rows = [text.split() for text in distinct[:: 1 + len(distinct) // ENOUGH_LINES]]
    if len({letter for row in rows for part in row for letter in part}) <= FEW_LETTERS:
        return False
    return (_have_figures(rows) and not _are_numbered_symbols(rows)) or _have_names(rows)


def _have_figures(rows: Sequence[list[str]]) -> bool:
    """Whether half of the lines hold a figure, and there are too many figures for a vocabulary."""
    holders = sum(any(map(_FIGURE.search, row)) for row in rows)
    figures = {part for row in rows for part in row if re.search(r"\d", part)}
    return 2 * holders >= len(rows) and len(figures) > min(len(rows) / 2, FEW_FIGURES)


def _are_numbered_symbols(rows: Sequence[list[str]]) -> bool:
    """`3 12 7 0` is a string of such symbols. `555 1234` is not, where all lines are laid out like it."""
    matches = [_NUMBERED.fullmatch(part) for row in rows for part in row]
    if not all(matches) or len({match[1] for match in matches if match}) > 1:
        return False
    layouts = {tuple(map(len, row)) for row in rows}
    is_long = 2 * sum(len(part) > 2 and part.isdigit() for row in rows for part in row) >= len(matches)
    return len(layouts) > 1 and not (is_long and len(set(map(len, rows))) <= 2)


def _have_names(rows: Sequence[list[str]]) -> bool:
    """Whether many lines of one length nearly all hold a part of their own, such as Smith or /a/b.txt."""
    uses = Counter(part for row in rows for part in set(row))

    def is_a_name(part: str) -> bool:
        word = part.strip(punctuation)
        return uses[part] == 1 and not (word.isalpha() and word.islower()) and not _NUMBERED.fullmatch(part)

    named = sum(len(row) > 1 and any(map(is_a_name, row)) for row in rows)
    return len(rows) > FEW_FIGURES and len(set(map(len, rows))) <= 2 and 4 * named >= 3 * len(rows)


def layout(text: str) -> str:
    """
    >>> layout("14 Mar 2021")
    '0 a 0'
    """
    return re.sub(r"[^\W\d]+", "a", re.sub(r"\d+", "0", text))
