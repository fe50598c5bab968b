"""`check` and `compare`, and the opening of grammars and samples."""

from pathlib import Path

import click

from gi_core import formats, linear
from gi_core.commands.console import (
    Exit,
    answer,
    json_option,
    progress,
    remark,
)
from gi_core.commands.shells import PATH
from gi_core.errors import InputError, located
from gi_core.formats.samples.readings import READINGS, Reading, UnclearError
from gi_core.formats.samples.typed import Reader
from gi_core.formats.source import encoding_note
from gi_core.linear.analysis.exact import over_the_same_symbols
from gi_core.linear.grammar.findings import doubt, finding, summary
from gi_core.linear.grammar.words import in_order

symbols_option = click.option(
    "--symbols", type=click.Choice(list(READINGS)), help="Default: judged from the input."
)


@click.argument("grammar", type=PATH)
@click.argument("strings", nargs=-1)
@click.option("--sample", type=PATH, help="A file of labelled strings to test.")
@symbols_option
@json_option
def check(
    grammar: Path, strings: tuple[str, ...], sample: Path | None, symbols: Reading | None, as_json: bool
) -> Exit:
    """Test strings against a grammar. Exits with 1 if any gets the wrong answer.

    GRAMMAR is in textbook, NLTK or JFLAP form. STRINGS should be accepted; the empty one is "".

    Example: gi-explorer check grammar.txt ab aabb --sample tests.csv
    """
    language = open_grammar(grammar)
    reader = Reader.of(language, asked=symbols)
    tests = [(reader.read(text), True) for text in strings]
    if sample:
        labelled = open_sample(sample, symbols, language)
        tests += [
            (word, word in labelled.positive) for word in in_order(labelled.positive | labelled.negative)
        ]
    if not tests:
        raise InputError("There is nothing to test. Give strings, or a file of labelled ones with --sample.")
    if not sample and (files := [text for text in strings if _names_a_file(text, language)]):
        raise InputError(f"{files[0]} is a file. To test the strings in it, write --sample {files[0]}.")
    results = []
    with progress("Checking") as tell:
        for word, expected in tests:
            shown = reader.write(word)
            results.append({"string": shown, "accepted": language.accepts(word), "expected": expected})
            tell(len(results) / len(tests))
    wrong = sum(result["accepted"] != result["expected"] for result in results)
    lines = (
        f"{'ok' if result['accepted'] == result['expected'] else 'WRONG'}\t"
        f"{'accept' if result['accepted'] else 'reject'}\t{result['string']}"
        for result in results
    )
    answer(as_json, {"tested": len(tests), "wrong": wrong, "results": results}, lines)
    remark(f"{len(tests) - wrong:,} of {len(tests):,} as expected.")
    if wrong and (slip := doubt(language, (symbol for word, _ in tests for symbol in word))):
        remark(slip)
    return Exit.FAILED if wrong else Exit.OK


@click.argument("first", type=PATH)
@click.argument("second", type=PATH)
@click.option("--effort", default=1.0, help="Scales how many strings are tried where no exact test applies.")
@json_option
def compare(first: Path, second: Path, effort: float, as_json: bool) -> Exit:
    """Find a short string that only one of two grammars derives.

    Exits with 0 if the languages are proven equal, with 1 if they differ, and with 3 if no exact test
    applies and they agree on all the strings that were tried.

    Example: gi-explorer compare solution.txt answer.jff
    """
    one, other = over_the_same_symbols(formats.read_grammar(first), formats.read_grammar(second))
    found = linear.compare(one, other, most=1, effort=effort)
    facts: dict[str, object] = {"counterexample": None, "derived_by": None, "shortest": None}
    facts |= {"up_to": found.up_to, "tried": found.tried}
    if not found.same:
        _describe(first, one)
        _describe(second, other)
    if words := found.words:
        remark(*filter(None, [doubt(one, other.alphabet), doubt(other, one.alphabet)]))
        shown = Reader.of(one, other).write(words[0])
        side, has, lacks = (
            ("first", first, second) if words[0] in found.only_first else ("second", second, first)
        )
        facts |= {"counterexample": shown, "derived_by": side, "shortest": found.is_shortest(words[0])}
        verdict, code, line = "different", Exit.FAILED, f"{has} derives {shown}, and {lacks} does not."
    elif found.same:
        verdict, code, line = "equivalent", Exit.OK, "the two grammars derive the same strings."
    else:
        line = f"the grammars agree on {found.extent}. A higher --effort tries more."
        verdict, code = "undecided", Exit.UNDECIDED
    answer(as_json, {"verdict": verdict, **facts}, [f"{verdict.capitalize()}: {line}"])
    return code


def open_sample(path: Path, reading: Reading | None, grammar: linear.Grammar | None = None) -> linear.Sample:
    try:
        opened = formats.open_sample(path, reading, [grammar])
    except UnclearError as error:
        options = " ".join(f"{label}: add --symbols {each}." for label, each in error.readings.items())
        raise InputError(f"{error} {options}") from None
    remark(opened.summary)
    return opened.labelled()


def open_grammar(path: Path) -> linear.Grammar:
    _describe(path, grammar := formats.read_grammar(path))
    return grammar


def open_teacher(path: Path) -> linear.Grammar:
    with located("L* learns from a target, and not from a sample. "):
        return open_grammar(path)


def _describe(path: Path, grammar: linear.Grammar) -> None:
    lines = summary(grammar), finding(grammar), encoding_note(path) if path.is_file() else ""
    remark(*(f"{path}: {line}" for line in lines if line))


def _names_a_file(text: str, grammar: linear.Grammar) -> bool:
    return "." in text and "." not in grammar.alphabet and len(text) < 255 and Path(text).is_file()
