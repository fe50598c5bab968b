"""Samples with a string a line: which kind of list a text is, and STAMINA's and JFLAP's."""

from dataclasses import replace

from gi_core import limits
from gi_core.errors import InputError
from gi_core.formats.samples import abbadingo, damage, plain_lists
from gi_core.formats.samples.codes import FEW_LETTERS
from gi_core.formats.samples.listing import STRING_NAMES, Listing, Numbered, most
from gi_core.formats.samples.readings import Line
from gi_core.formats.samples.typed import numbered_lines
from gi_core.formats.source import File, read_text

_SIGNS = {"+": True, "-": False, "−": False, "–": False, "?": None}
_VERDICTS = {"accept": True, "reject": False}
_HEADERS = STRING_NAMES | {"positive", "positives", "positive strings", "positive examples", "accepted"}


def read(file: File) -> Listing:
    listing = read_lines(numbered_lines(read_text(file)), file.name)
    if not listing.literal:
        damage.check_lines({f"{file.name}, {line.place.lower()}": line.text for line in listing.lines}, file)
    return listing


def read_lines(lines: Numbered, name: str) -> Listing:
    start = _below_header(lines)
    bare = _without_comments(lines[start:])
    limits.check(len(bare) - 1, limits.STRINGS, name)
    if abbadingo.is_counted(bare):
        return abbadingo.read(bare, name)
    if not _all_signed(bare) and most(bare, _has_verdict):
        return _batch([line for line in lines[start:] if _has_verdict(line[1]) or line[1][0] != "#"], name)
    if _is_stamina(bare):
        return _stamina(bare, name)
    listing = plain_lists.read(lines, start, name)
    return listing.noting(f"“{lines[start - 1][1]}” is the header.") if start else listing


def _below_header(lines: Numbered) -> int:
    """Where the strings start. Only titles, which are several words long, may stand above a header."""
    for index, (_, text) in enumerate(lines[:5]):
        if text.lower().rstrip(":") in _HEADERS:
            return index + 1
        if " " not in text or text[0] in _SIGNS:
            break
    return 0


def is_labelled(lines: Numbered) -> bool:
    """Whether the lines are plainly Abbadingo or STAMINA, whatever separators their strings hold."""
    bare = _without_comments(lines)
    return abbadingo.is_counted(bare) or _all_signed(bare)


def _without_comments(lines: Numbered) -> Numbered:
    return [line for line in lines if line[1][0] != "#"]


def _all_signed(lines: Numbered) -> bool:
    return all(text[0] in _SIGNS and not text[1:2].strip() for _, text in lines)


def _is_stamina(lines: Numbered) -> bool:
    """One sign with a space after it is enough, so that no negative string passes for a positive one."""
    signed = [text for _, text in lines if text[0] in _SIGNS]
    if any(text[1:2].isspace() for text in signed):
        return True
    if _are_numbers([text for _, text in lines], signed):
        return False
    return any(text != "?" for text in signed) and most(lines, lambda text: text[0] in _SIGNS)


def _are_numbers(texts: list[str], signed: list[str]) -> bool:
    """The signs of `+44 20 7946 0958` and `-3.5` belong to them, unless every line has one, of both kinds."""
    digits = {letter for text in signed for letter in text if letter.isdigit()}
    may_be_labels = len(signed) == len(texts) and len({text[0] for text in signed}) > 1
    return all(text[1:2].isdigit() for text in signed) and len(digits) > FEW_LETTERS and not may_be_labels


def _has_verdict(text: str) -> bool:
    return text.rsplit(maxsplit=1)[-1].lower() in _VERDICTS


def _stamina(lines: Numbered, name: str) -> Listing:
    for number, text in lines:
        if text[0] not in _SIGNS:
            raise InputError(
                f"{name}, line {number} has no label: {text[:80]}. Start each line with +, - or ?."
            )
        if text[1:2] in (",", ";"):
            raise InputError(
                f"{name}, line {number}: the {text[1]} could be a symbol or a separator. "
                "Put a space after the sign, or save the file as CSV."
            )
    return Listing("STAMINA", [Line(f"Line {n}", text[1:].strip(), _SIGNS[text[0]]) for n, text in lines])


def _batch(lines: Numbered, name: str) -> Listing:
    strings = []
    for number, text in lines:
        *string, verdict = text.rsplit(maxsplit=1)
        if verdict.lower() not in _VERDICTS:
            raise InputError(f"{name}, line {number} does not end in accept or reject: {text[:80]}")
        strings.append(Line(f"Line {number}", "".join(string), _VERDICTS[verdict.lower()]))
    for mark in ":", "->", "→":
        if all(line.text.endswith(mark) for line in strings):
            strings = [replace(line, text=line.text.removesuffix(mark).strip()) for line in strings]
    return Listing("a JFLAP batch", strings)
