"""DNA, RNA and proteins in FASTA format."""

import re
from string import ascii_uppercase
from typing import NamedTuple

from gi_core import limits
from gi_core.errors import InputError
from gi_core.formats.source import Source, load, read_text

SUFFIXES = {".fa", ".fasta", ".fna", ".ffn", ".faa", ".fas", ".fsa", ".frn", ".pep"}
_LAYOUT = re.compile(r"^\d+\s|[\s.-]")  # GenBank's positions, spaces, and the padding of an alignment
_STRAY = re.compile(r"[^A-Za-z*]")


class Record(NamedTuple):
    name: str
    bases: str


def read_fasta(source: Source) -> tuple[Record, ...]:
    """Every record, in upper case, with N kept. Bases with no header above them take the file's name."""
    file = load(source)
    return parse_fasta(read_text(file), file.name, opening="ACGTUN")


def parse_fasta(text: str, name: str, opening: str = ascii_uppercase) -> tuple[Record, ...]:
    """The records of a text. A first line that is no header may hold only the letters of `opening`."""
    records: list[tuple[str, list[str]]] = []
    total = 0
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if line.startswith(">"):
            records.append((line[1:].strip() or f"Record {len(records) + 1}", []))
        elif not line.startswith((";", "#")) and (bases := _LAYOUT.sub("", line)):
            if stray := _STRAY.search(bases):
                raise InputError(f"{name}, line {number}: {stray[0]!r} is not a base or an amino acid.")
            if not records:
                if bases.upper().strip(opening + "*"):
                    raise InputError(f"{name}, line {number}: FASTA starts with > and a record's name.")
                records.append((name, []))
            total += len(bases)
            limits.check(total, limits.SYMBOLS, name)
            records[-1][1].append(bases.upper())
    if not total:
        raise InputError(f"{name} holds no bases.")
    return tuple(Record(title, "".join(lines)) for title, lines in records)
