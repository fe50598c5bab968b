"""Lists with no labels, whose strings are all positive. Other files must not pass for one."""

import re

from gi_core.errors import InputError
from gi_core.formats.samples.abbadingo import is_abbadingo
from gi_core.formats.samples.codes import layout
from gi_core.formats.samples.listing import LABELS, Listing, Numbered, most, positives
from gi_core.formats.source import suffix_of
from gi_core.linear.grammar.words import is_empty_mark

_SECTION = re.compile(
    r"\W*(positive|valid|accept(ed)?|S\+|(?P<negative>negative|invalid|reject(ed)?|S-))"
    r"s?( (strings|examples|words))?\W*",
    re.I,
)
_RULE = re.compile(r"\S+?\s*(->|→|::=)")
_FIELDS = re.compile(r"[\s,;|:]+")
_ADVICE = "Start each line with + or - and a space."


def read(lines: Numbered, start: int, name: str) -> Listing:
    """The lines before `start` end in a header, which says that strings follow."""
    strings = [(number, text) for number, text in lines[start:] if not text.startswith("# ")]
    if strings:
        _refuse_sections(lines, name)
        _refuse_labels(strings, name)
        if not start:
            _refuse_grammar(strings, name)
            _refuse_heading(strings, name)
    return positives("a list", ((f"Line {number}", text) for number, text in strings))


def _refuse_sections(lines: Numbered, name: str) -> None:
    """Among other words, a bare `negative` is a word too."""
    starts_with_one = _SECTION.fullmatch(lines[0][1])
    for number, text in lines:
        found = _SECTION.fullmatch(text)
        if found and found["negative"] and (starts_with_one or not text.isalpha()):
            raise InputError(f"{name}, line {number}: “{text}” seems to head negative strings. {_ADVICE}")


def _refuse_labels(lines: Numbered, name: str) -> None:
    first, text = lines[0]
    if len(lines) > 1 and all(is_abbadingo(text) for _, text in lines):
        raise InputError(f"{name} lacks Abbadingo's header: the number of strings, then that of symbols.")
    rows = [_FIELDS.split(text.lower()) for _, text in lines[:200]]
    if all(len(row) == 1 for row in rows) or all(field in LABELS for row in rows for field in row):
        return
    for end in (0, -1):
        labels = [LABELS.get(row[end]) for row in rows]
        marks = {row[end] for row in rows}
        both = True in labels and False in labels and 4 * labels.count(None) <= len(rows)
        is_column = all(len(row) == 2 for row in rows) and len(marks) < min(3, len(rows))
        if both or (is_column and (" " not in text or marks <= {*LABELS, *"yntf✓✗"})):
            raise InputError(
                f"{name}, line {first}: in {text[:80]}, the {'last' if end else 'first'} part "
                f"could be a label or a symbol. {_ADVICE}"
            )


def _refuse_grammar(lines: Numbered, name: str) -> None:
    if suffix_of(name) == ".regex":
        raise InputError(f"{name} is a regular expression, not a sample. L* learns from such a target.")
    if lines[0][1].startswith("<?xml") or most(lines, lambda text: bool(_RULE.match(text))):
        raise InputError(f"{name} looks like a grammar, not a sample. If it holds strings: {_ADVICE}")


def _refuse_heading(lines: Numbered, name: str) -> None:
    """A heading stands out by letters that the strings below, which keep to a few, never use."""
    (number, first), *below = lines
    if re.search(r"\d", first) and any(layout(text) == layout(first) for _, text in below[:200]):
        return
    written = "".join(text for _, text in below[:200])
    letters = set() if is_empty_mark(first) else set(filter(str.isalpha, first))
    foreign = letters.difference(*(text for _, text in below))
    if len(foreign) >= max(3, len(letters) / 2) and len(written) >= 2 * len(set(written)) > 0:
        raise InputError(
            f"{name}, line {number}: “{first[:80]}” could be a heading or a string. "
            "Delete it, or add a first line with just the word “string”."
        )
