"""Numbers as people write them, with a decimal point or a decimal comma."""

import math
import re
from collections.abc import Iterable

_GROUPS = {".": ",'’\u00a0\u202f ", ",": ".'’\u00a0\u202f "}
_PATTERNS = {
    mark: re.compile(
        rf"[-+−]?(([0-9]+|[1-9][0-9]{{0,2}}([{groups}][0-9]{{3}})+)([{mark}][0-9]*)?|[{mark}][0-9]+)"
        r"([eE][-+]?[0-9]+)?"
    )
    for mark, groups in _GROUPS.items()
}
_PLAIN = {mark: str.maketrans(f"{mark}−", ".-", groups) for mark, groups in _GROUPS.items()}


def value_of(text: str, mark: str) -> float | None:
    """
    >>> value_of("1.234,5", ","), value_of("1.234,5", "."), value_of("−1e3", ".")
    (1234.5, None, -1000.0)
    """
    if not _PATTERNS[mark].fullmatch(text):
        return None
    value = float(text.translate(_PLAIN[mark]))
    return value if math.isfinite(value) else None


def is_number(text: str) -> bool:
    return any(pattern.fullmatch(text) for pattern in _PATTERNS.values())


def decimal_mark(texts: Iterable[str]) -> str | None:
    """The mark of the first number that can be read in one way only.

    >>> decimal_mark(["7", "1,234"]), decimal_mark(["1,234", "0,5"])
    (None, ',')
    """
    for text in texts:
        marks = [mark for mark, pattern in _PATTERNS.items() if pattern.fullmatch(text)]
        if len(marks) == 1:
            return marks[0]
    return None
