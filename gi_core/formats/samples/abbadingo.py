"""Samples whose lines count their symbols: Abbadingo, FlexFringe's extension of it, and PAutomaC."""

import re

from gi_core.errors import InputError
from gi_core.formats.samples.listing import Listing, Numbered, most, positives, spaced, to_write
from gi_core.formats.samples.readings import Line
from gi_core.linear import Sample

_LABELS = {"1": True, "0": False, "-1": None, "−1": None}
_HEADER = re.compile(r"(?P<count>0|[1-9]\d*)(:\S+)?\s+(?P<alphabet_size>\d+(:\S+)?)")
_WITH_ATTRIBUTES = re.compile(r"(?P<symbol>[^:/<]+)([:/]\S+)?")


def is_counted(lines: Numbered) -> bool:
    if not lines or not (header := _HEADER.fullmatch(lines[0][1])):
        return False
    rows = lines[1:]
    return header["count"] == str(len(rows)) or most(rows, is_abbadingo) or most(rows, _is_pautomac)


def is_abbadingo(text: str) -> bool:
    label, *fields = text.split()
    return label in _LABELS and _starts_with_length(fields)


def _is_pautomac(text: str) -> bool:
    return _starts_with_length(text.split())


def _starts_with_length(fields: list[str]) -> bool:
    """FlexFringe may put attributes after the length."""
    return bool(fields) and fields[0].partition(":")[0].partition("/")[0] == str(len(fields) - 1)


def read(lines: Numbered, name: str) -> Listing:
    (_, header), *rows = lines
    count, alphabet_size = header.split()
    labelled = all(is_abbadingo(text) for _, text in rows)
    if not labelled and not all(_is_pautomac(text) for _, text in rows):
        number, text = next(row for row in rows if not is_abbadingo(row[1]))
        raise InputError(
            f"{name}, line {number} is not a label (1, 0 or -1), a length and that many symbols: {text[:80]}"
        )
    if (count := count.partition(":")[0]) != str(len(rows)):
        raise InputError(f"{name}: the header announces {count} strings, but {len(rows)} follow.")
    if not labelled:
        strings = ((f"Line {number}", " ".join(text.split()[1:])) for number, text in rows)
        return positives("PAutomaC", strings, literal=True)
    bare = _without_attributes({field for _, text in rows for field in text.split()[2:]}, alphabet_size)
    labelled_lines = []
    for number, text in rows:
        label, _, *fields = text.split()
        symbols = map(bare.__getitem__, fields) if bare else fields
        labelled_lines.append(Line(f"Line {number}", " ".join(symbols), _LABELS[label]))
    listing = Listing("Abbadingo", labelled_lines, literal=True)
    return listing.noting("FlexFringe's attributes, after : or /, are left out.") if bare else listing


def _without_attributes(fields: set[str], alphabet_size: str) -> dict[str, str]:
    """The symbol of each `a:1,2` or `a/0.5`, or nothing if the header counts these as the symbols."""
    if alphabet_size == str(len(fields)):
        return {}
    bare = {field: found["symbol"] for field in fields if (found := _WITH_ATTRIBUTES.fullmatch(field))}
    return bare if len(bare) == len(fields) and set(bare.values()) != fields else {}


def write(sample: Sample) -> bytes:
    rows = [f"{label} {len(word)} {spaced(word)}".rstrip() for word, label in to_write(sample, "Abbadingo")]
    return "\n".join([f"{len(sample)} {len(sample.alphabet)}", *rows, ""]).encode()
