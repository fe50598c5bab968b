"""Samples in files: which reader or writer each needs."""

from collections.abc import Iterable

from gi_core.formats.samples import abbadingo, lists, sheets
from gi_core.formats.samples.listing import SampleFile, positives
from gi_core.formats.samples.readings import Reading
from gi_core.formats.saving import Format, chosen_format
from gi_core.formats.signals.fasta import read_fasta
from gi_core.formats.signals.kinds import kind_of
from gi_core.formats.source import Source, encoding_note, load
from gi_core.linear import Grammar, Sample


def open_sample(
    source: Source, reading: Reading | None = None, grammars: Iterable[Grammar | None] = ()
) -> SampleFile:
    """A sample in any format, and how it was read. The terminals of `grammars` split its strings."""
    file = load(source)
    if kind_of(file) == "fasta":
        records = ((f"The record {name[:80]}", " ".join(bases)) for name, bases in read_fasta(file) if bases)
        listing = positives("FASTA", records, literal=True)
    else:
        listing = sheets.read(file) if sheets.is_table(file) else lists.read(file)
    return listing.noting(encoding_note(file)).opened(file.name, reading, grammars)


def read_sample(source: Source, reading: Reading | None = None) -> Sample:
    """The labelled strings of a sample in any format. In a file with no labels, every string is positive."""
    return open_sample(source, reading).labelled()


SAMPLE_FORMATS: dict[str, Format[Sample]] = {
    "csv": Format("CSV", ".csv", sheets.write),
    "abbadingo": Format("Abbadingo", ".txt", abbadingo.write),
}


def write_sample(sample: Sample, kind: str) -> bytes:
    """The content of a file in one of `SAMPLE_FORMATS`."""
    return chosen_format(SAMPLE_FORMATS, kind).write(sample)
