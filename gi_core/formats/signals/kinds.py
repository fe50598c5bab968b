"""Which reader a file needs."""

import re
from typing import Literal

from gi_core.formats import tables
from gi_core.formats.signals import audio, fasta, images, label_tables, labels
from gi_core.formats.source import Source, load, read_text, suffix_of
from gi_core.formats.tables.numerals import is_number

Kind = Literal["text", "fasta", "table", "audio", "image", "labels"]

_SUFFIXES: dict[Kind, set[str]] = {
    "audio": audio.SUFFIXES,
    "image": images.SUFFIXES,
    "table": tables.SUFFIXES,
    "fasta": fasta.SUFFIXES,
    "labels": labels.SUFFIXES,
}
_SIGNATURES: dict[Kind, bytes] = {
    "audio": rb"RIFF....WAVE|fLaC[\0\x80]|OggS\0|ID3[\x02-\x04]|NIST_1A\n|\0...ftyp",
    "image": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP",
    "table": rb"PK\x03\x04",
}
_FASTA_START = re.compile(r"\s*>.*\n\s*([A-Z]{10,}|[a-z]{30,}|[ACGTUNacgtun]+)\*? *(\n|$)")


def kind_of(source: Source) -> Kind:
    """Judged by the name's ending or, where that says nothing (as with .txt), by the start of the content."""
    file = load(source)
    if label_tables.is_label_table(file):
        return "labels"
    for kind, suffixes in _SUFFIXES.items():
        if suffix_of(file.name) in suffixes:
            return kind
    for kind, signature in _SIGNATURES.items():
        if re.match(signature, file.data, re.DOTALL):
            return kind
    start = read_text(file)[:10_000]
    if _FASTA_START.match(start):
        return "fasta"
    items = re.findall(r"[^\s,;\[\]]+", start)
    numbers = sum(is_number(item) for item in items)
    if labels.looks_like_labels(start) and numbers < len(items):
        return "labels"
    return "table" if 3 * numbers > 2 * len(items) > 2 else "text"
