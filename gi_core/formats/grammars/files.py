"""Grammars in files: which reader or writer each needs."""

from functools import partial

from gi_core import limits
from gi_core.errors import InputError, located
from gi_core.formats import graphml
from gi_core.formats.grammars import graphs, jflap, latex, nltk_text, regex_text
from gi_core.formats.saving import Format, chosen_format
from gi_core.formats.source import Source, load, read_text, suffix_of
from gi_core.linear import Grammar, from_networkx, regex


def read_grammar(source: Source) -> Grammar:
    """Textbook text, NLTK, JFLAP or GraphML. A .regex file, and JFLAP's automata, become grammars."""
    file = load(source)
    text = read_text(file)
    with located(f"{file.name}: "):
        is_pattern = suffix_of(file.name) == GRAMMAR_FORMATS["regex"].suffix and text.strip()
        grammar = regex_text.read(text.strip("\r\n")) if is_pattern else read_typed_grammar(text)
    if not grammar.rules:
        raise InputError(f"{file.name} holds no rules.")
    return grammar


def read_typed_grammar(text: str) -> Grammar:
    """As `read_grammar`, from text. No text is the grammar of the empty language."""
    text = text.removeprefix("\ufeff")
    if graphml.is_graphml(text):
        grammar = from_networkx(graphml.read(text))
    else:
        grammar = jflap.read(text) if jflap.is_xml(text) else nltk_text.read(text) or Grammar.parse(text)
    if len(grammar.nonterminals) > limits.NON_TERMINALS.most and not (
        grammar.table or grammar.mirrored.table
    ):
        raise limits.NON_TERMINALS.error("The grammar")  # a learner's own DL grammar may be of any size
    return grammar


def read_typed_target(text: str) -> Grammar:
    """A grammar, or a regular expression."""
    pattern = regex_text.pattern_in(text)
    return read_typed_grammar(text) if pattern is None else regex_text.read(pattern)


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
    "regex": Format("Regular expression", ".regex", lambda grammar: f"{regex(grammar)}\n".encode()),
    "jflap": Format("JFLAP", ".jff", jflap.write),
    "nltk": Format("NLTK", ".cfg", nltk_text.write),
    "latex": Format("LaTeX", ".tex", latex.write),
    "dot": Format("DOT graph", ".dot", graphs.dot),
    "graphml": Format("GraphML", ".graphml", graphs.as_graphml),
    "svg": Format("SVG graph", ".svg", partial(graphs.image, kind="svg")),
    "png": Format("PNG graph", ".png", partial(graphs.image, kind="png")),
}


def write_grammar(grammar: Grammar, kind: str) -> bytes:
    """The content of a file in one of `GRAMMAR_FORMATS`."""
    return chosen_format(GRAMMAR_FORMATS, kind).write(grammar)
