"""Samples and grammars in files: which reader or writer each needs."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from gi_core import limits
from gi_core.errors import InputError
from gi_core.formats import abbadingo, graphs, jflap, latex, nltk_text, sample_lists, sample_tables
from gi_core.formats.fasta import read_fasta
from gi_core.formats.kinds import kind_of
from gi_core.formats.readings import Reading
from gi_core.formats.samples import SampleFile, positives
from gi_core.formats.source import Source, encoding_note, load, read_text
from gi_core.linear import Grammar, Sample

T = TypeVar("T")


class Format(NamedTuple, Generic[T]):
    title: str
    suffix: str
    write: Callable[[T], bytes]


def open_sample(
    source: Source, reading: Reading | None = None, grammars: Iterable[Grammar | None] = ()
) -> SampleFile:
    """A sample in any format, and how it was read. The terminals of `grammars` split its strings."""
    file = load(source)
    if kind_of(file) == "fasta":
        records = ((f"The record {name[:80]}", " ".join(bases)) for name, bases in read_fasta(file) if bases)
        listing = positives("FASTA", records, literal=True)
    else:
        listing = sample_tables.read(file) if sample_tables.is_table(file) else sample_lists.read(file)
    return listing.noting(encoding_note(file)).opened(file.name, reading, grammars)


def read_sample(source: Source, reading: Reading | None = None) -> Sample:
    """The labelled strings of a sample in any format. In a file with no labels, every string is positive."""
    return open_sample(source, reading).labelled()


def read_grammar(source: Source) -> Grammar:
    """A grammar in textbook, NLTK or JFLAP form."""
    file = load(source)
    text = read_text(file)
    try:
        grammar = read_typed_grammar(text)
    except InputError as error:
        raise InputError(f"{file.name}: {error}") from None
    if not grammar.rules:
        raise InputError(f"{file.name} holds no rules.")
    return grammar


def read_typed_grammar(text: str) -> Grammar:
    """As `read_grammar`, from text. No text is the grammar of the empty language."""
    text = text.removeprefix("\ufeff")
    grammar = jflap.read(text) if jflap.is_xml(text) else nltk_text.read(text) or Grammar.parse(text)
    limits.check(len(grammar.nonterminals), limits.NON_TERMINALS, "The grammar")
    return grammar


def _textbook(grammar: Grammar) -> bytes:
    if not grammar.rules:
        raise InputError("The grammar has no rules to write.")
    text, heads = f"{grammar}\n", {rule.head for rule in grammar.rules}
    if (undefined := [name for name in grammar.nonterminals if name not in heads]) and Grammar.parse(
        text
    ) != grammar:
        raise InputError(f"Textbook text cannot hold {undefined[0]}, which has no rule. Choose NLTK.")
    return text.encode()


GRAMMAR_FORMATS: dict[str, Format[Grammar]] = {
    "text": Format("Textbook text", ".txt", _textbook),
    "jflap": Format("JFLAP", ".jff", jflap.write),
    "nltk": Format("NLTK", ".cfg", nltk_text.write),
    "latex": Format("LaTeX", ".tex", latex.write),
    "dot": Format("DOT graph", ".dot", graphs.dot),
    "svg": Format("SVG graph", ".svg", partial(graphs.image, kind="svg")),
    "png": Format("PNG graph", ".png", partial(graphs.image, kind="png")),
}
SAMPLE_FORMATS: dict[str, Format[Sample]] = {
    "csv": Format("CSV", ".csv", sample_tables.write),
    "abbadingo": Format("Abbadingo", ".txt", abbadingo.write),
}


def write_grammar(grammar: Grammar, kind: str) -> bytes:
    """The content of a file in one of `GRAMMAR_FORMATS`."""
    return _chosen(GRAMMAR_FORMATS, kind).write(grammar)


def write_sample(sample: Sample, kind: str) -> bytes:
    """The content of a file in one of `SAMPLE_FORMATS`."""
    return _chosen(SAMPLE_FORMATS, kind).write(sample)


def _chosen(formats: Mapping[str, Format[T]], kind: str) -> Format[T]:
    if kind not in formats:
        raise InputError(f"There is no format {kind}. Choose from {', '.join(formats)}.")
    return formats[kind]
