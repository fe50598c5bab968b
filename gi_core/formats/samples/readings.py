"""Whether the symbols of typed strings are characters or words, judged from the strings alone."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from gi_core.errors import InputError
from gi_core.formats.samples.codes import FEW_LETTERS, are_codes, layout
from gi_core.linear.grammar.words import cut, is_empty_mark

Reading = Literal["characters", "text", "words"]
READINGS: dict[Reading, str] = {"characters": "characters", "text": "characters and spaces", "words": "words"}

STRAY_SHARE = 0.1  # of the strings: spaces in more of them are meant
FEW_WORDS = 100  # among more, two may well spell a third by chance
FEW_LINES = 3  # with a comma, for them to be lists
_BRACKETS = "()", "[]", "{}"


@dataclass(frozen=True)
class Line:
    """One string with its label, and where it stood, for messages."""

    place: str
    text: str
    positive: bool | None


class UnclearError(InputError):
    """Strings that can be read in several ways. Each answer goes by the label of its button.

    It is one of the `readings`, or one of the `edits`, which give the lines to put in place of others.
    """

    def __init__(
        self, message: str, readings: dict[str, Reading], edits: dict[str, dict[str, str]] | None = None
    ) -> None:
        super().__init__(message)
        self.readings, self.edits = readings, edits or {}

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (str(self), self.readings, self.edits)


def choose_reading(lines: Sequence[Line]) -> Reading:
    """Characters if there is no space or only a stray one, text for codes with spaces, and else words."""
    first = {line.text: line for line in reversed(lines) if not is_empty_mark(line.text)}
    spaced = {text: parts for text in reversed(first) if len(parts := text.split()) > 1}
    if not spaced:
        return "characters"
    if are_codes(members := _members(lines)):
        return "characters" if _have_stray_spaces(members) else "text"
    uses = Counter(part for parts in spaced.values() for part in set(parts))
    loners = [text for text in reversed(first) if len(text) > 1 and text not in spaced and text not in uses]
    words = [part for part in uses if len(part) > 1]
    letters, plain_letters = set("".join(uses)), set("".join(text for text in first if text not in spaced))
    is_few = len(letters | plain_letters) <= FEW_LETTERS
    like_the_rest = (is_few or letters <= plain_letters) and len("".join(loners)) >= 2 * len(plain_letters)
    like_words = any(uses[word] > 1 for word in words) or (bool(words) and first.keys() >= set(words))
    if len(spaced) < len(loners) and like_the_rest and not like_words:
        return "characters"
    answers: dict[str, Reading] = {
        "Each character is a symbol": "characters",
        "Each word is a symbol": "words",
    }
    if spelled := next((text for text in loners if cut(text, uses)), None):
        raise UnclearError(
            f"{first[spelled].place}: {spelled[:80]} could be one symbol or {len(cut(spelled, uses) or ())}, "
            "since other lines have spaces. Are the symbols characters or words?",
            answers,
        )
    if (len(spaced) <= len(loners) and like_the_rest) or (is_few and words and not like_words):
        line = first[next(iter(spaced))]
        raise UnclearError(
            f"{line.place}: the space in {line.text[:80]} could be a slip, or could separate two words. "
            "Are the symbols characters or words?",
            answers,
        )
    _refuse_doubtful_words([first[text] for text in spaced], uses + Counter(first.keys() - spaced.keys()))
    return "words"


def _members(lines: Sequence[Line]) -> list[str]:
    """The strings that tell what the language looks like. Negative ones need not."""
    return [line.text for line in lines if line.positive is not False] or [line.text for line in lines]


def _have_stray_spaces(codes: Sequence[str]) -> bool:
    """Whether the few that have spaces look like the others without them."""
    joined = ["".join(parts) for text in codes if len(parts := text.split()) > 1]
    if not 0 < len(joined) <= max(1, STRAY_SHARE * len(codes)):
        return False
    return {layout(text) for text in codes if len(text.split()) == 1}.issuperset(map(layout, joined))


def _refuse_doubtful_words(lines: Sequence[Line], uses: Counter[str]) -> None:
    """`c at` stands once and `cat` in other lines, or `(id` stands beside `id`."""
    if clinging := [part for part in uses if part.count("(") != part.count(")") and uses[part.strip("()")]]:
        apart = {line.text: " ".join(re.findall(r"[()]|[^()\s]+", line.text)) for line in lines}
        raise UnclearError(
            f"{clinging[0][:80]} could be one word, or {clinging[0].strip('()')[:80]} and a bracket.",
            {"It is one word": "words"},
            {"Brackets are symbols of their own": apart},
        )
    for line in lines if len(uses) <= FEW_WORDS else ():
        for left, right in pairwise(line.text.split()):
            if uses[left] == uses[right] == 1 and uses[left + right] and left + right not in line.text:
                mended = line.text.replace(f"{left} {right}", left + right)
                raise UnclearError(
                    f"{line.place}: {left} {right} could be two words, or {left + right} with a stray space.",
                    {"They are two words": "words"},
                    {f"It is {left + right}": {line.text: mended}},
                )


def refuse_lists(lines: Sequence[Line], labelled: bool) -> None:
    """`ab,aabb,aaabbb` is more likely three strings than one, unless the other strings have commas too.

    Where each line is `labelled` by a file, only one with spaces after its commas is in doubt.
    """
    members = _members(lines)
    is_text = any(" " in text for text in members) and are_codes(members)
    for separator in ",; ":
        if is_text and len(members) >= FEW_LINES and len({text.count(separator) for text in members}) == 1:
            continue
        holders = [line for line in lines if separator in line.text]
        telling = [line for line in holders if line.positive] or holders
        few = lines if len(holders) <= FEW_LINES and not labelled else ()
        lists = [line for line in telling[:200] if _is_list(line, separator, few)]
        if separator == "," and not labelled and _end_in_commas(telling, lines):
            lists = telling
        if lists and (lists == telling or f"{separator} " in lists[0].text):
            line, spaced = lists[0], separator == " " or f"{separator} " in lists[0].text
            one: Reading = "text" if is_text else "words" if spaced else "characters"
            raise UnclearError(
                f"{line.place} looks like a list: {line.text[:80].rstrip('.')}. Is it one string, "
                "or should each have its own line?",
                {"It is one string": one},
                {"They are separate strings": {h.text: "\n".join(items(h.text, separator)) for h in holders}},
            )


def _end_in_commas(holders: Sequence[Line], lines: Sequence[Line]) -> bool:
    """Whether every positive string but the last has one comma, at its end."""
    are_all = len(holders) + 1 >= sum(bool(line.positive) for line in lines)
    return are_all and all(0 < line.text.find(",") == len(line.text) - 1 for line in holders)


def items(text: str, separator: str) -> list[str]:
    """The strings of a list, such as `ab, aabb` or `{"ab", "aabb"}`."""
    if separator not in text:
        return [text]
    if braced := re.fullmatch(r"(?:\w+ ?= ?)?(?:\{([^{]*)\}|\[([^[]*)\])", text):
        text = braced[1] or braced[2] or ""
    return [
        unquoted(item) for each in text.split(separator) if (item := each.strip()) not in ("", "...", "…")
    ]


def unquoted(text: str) -> str:
    return re.sub(r"""^["“'‘]([^"“”'‘’]+)["”'’]$""", r"\1", text)


def _is_list(line: Line, separator: str, few: Sequence[Line]) -> bool:
    """`few` are all the lines, if few of them hold the separator."""
    parts = line.text.split()
    if (
        separator != " "
        and len(parts) > 1
        and all(len(part) > 1 and part[-1] == separator for part in parts[:-1])
    ):
        return True
    strings = items(line.text, separator) if few else []
    is_nested = any(s.count(pair[0]) != s.count(pair[1]) for s in strings for pair in _BRACKETS)
    if not few or (is_nested and line.positive):
        return False
    is_alone = sum(other.positive == line.positive for other in few) == 1
    are_strings = len(set(strings)) == len(strings) and len(set(map(len, strings))) > 1
    if separator == " ":
        return (
            is_alone
            and are_strings
            and len(strings) > 2
            and len(set(line.text)) <= FEW_LETTERS + 1 < len("".join(strings))
        )
    return are_strings or line.text.endswith(",") or (is_alone and bool(line.positive) and len(strings) > 1)
