"""`learn`."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from gi_core import formats, linear
from gi_core.commands.console import (
    Exit,
    deliver,
    json_option,
    output_option,
    progress,
    remark,
    together,
)
from gi_core.commands.grammars import open_sample, open_teacher, symbols_option
from gi_core.commands.oracles import oracle_of
from gi_core.commands.shells import PATH
from gi_core.errors import InputError
from gi_core.formats.samples.readings import Reading
from gi_core.formats.saving import check_target
from gi_core.formats.source import suffix_of
from gi_core.linear.grammar.words import Word, in_order, needs_spaces, spell
from gi_core.linear.learners import trust
from gi_core.linear.learners.asking import Oracle
from gi_core.linear.learners.register import LEARNERS, Options, run_asking, run_learner
from gi_core.linear.learners.regular import lstar
from gi_core.linear.learners.regular.lstar_steps import End
from gi_core.linear.learners.search import Finish
from gi_core.linear.learners.steps import Fallback

MOST_LISTED = 20

format_option = click.option(
    "--format",
    "kind",
    type=click.Choice(list(formats.GRAMMAR_FORMATS)),
    help="Default: by the output's ending, or text.",
)
learner_options = together(
    click.option("--method", type=click.Choice(list(LEARNERS)), default="search", help="The learner."),
    click.option("--effort", default=1.0, help="Scales the search's budget."),
    click.option(
        "--direction",
        type=click.Choice(["left", "right", "auto"]),
        default="left",
        help="The end read first.",
    ),
)


@click.argument("sample", type=PATH)
@learner_options
@click.option("--tolerant", is_flag=True, help="Set aside labels that cost more than they tell.")
@click.option("--ask", metavar="COMMAND", help="A program that reads a string, and exits with 0 or 1 (no).")
@click.option("--ask-regex", metavar="PATTERN", help="A regular expression that answers instead.")
@click.option("--questions", default=500, type=click.IntRange(0), help="The most that are asked.")
@symbols_option
@format_option
@output_option
@json_option
def learn(
    sample: Path,
    method: str,
    effort: float,
    direction: str,
    tolerant: bool,
    ask: str | None,
    ask_regex: str | None,
    questions: int,
    symbols: Reading | None,
    kind: str | None,
    output: Path | None,
    as_json: bool,
) -> Exit:
    """Print a deterministic linear grammar that agrees with a sample.

    SAMPLE is a table, a STAMINA, Abbadingo or JFLAP list, or positives alone: a plain list or FASTA.
    For --method lstar it is the teacher: a grammar, a JFLAP automaton or a .regex file.

    Example: gi-explorer learn sample.csv --output grammar.jff
    """
    kind = kind or format_of(output)
    if output:
        check_target(output, [sample])
    elif kind == "png" and not as_json and sys.stdout.isatty():
        raise InputError("A terminal cannot show a PNG. Name a file with --output.")
    if LEARNERS[method].from_answers:
        grammar = _ask_a_target(sample)
        facts: dict[str, object] = {"grammar": str(grammar), "method": method}
        deliver(formats.write_grammar(grammar, kind), output, [sample], facts if as_json else None)
        return Exit.OK
    if not (strings := open_sample(sample, symbols)).positive:
        raise InputError(
            f"{sample} has no positive string to learn from. A line that starts with - is negative."
        )
    options, last = Options(effort, direction, tolerant=tolerant), None
    if oracle := oracle_of(ask, ask_regex):
        _check_oracle(oracle, strings)
        with progress("Asking") as tell:
            grammar, strings, asked = run_asking(strings, method, options, oracle, questions, tell)
        remark(f"Asked {asked:,} questions.")
    else:
        with progress("Learning") as tell:
            grammar, (*_, last) = run_learner(strings, method, options, tell)
    exhausted, fallback = isinstance(last, Finish) and last.exhausted, isinstance(last, Fallback)
    if exhausted:
        remark("The search used up its budget. A higher --effort may find a briefer grammar.")
    if fallback:
        remark("Algorithm 2's grammar disagreed with the sample, so this one derives only the positives.")
    aside = trust.exceptions(grammar, strings) if tolerant else []
    facts = {
        "grammar": str(grammar) if as_json else "",
        "method": method,
        "exhausted": exhausted,
        "fallback": fallback,
    }
    facts["set_aside"] = [spell(word, needs_spaces(strings.alphabet)) for word in aside]
    deliver(formats.write_grammar(grammar, kind), output, [sample], facts if as_json else None)
    if aside:
        remark(f"Set aside: {_listed(aside, strings)}")
    remark(*_how_sure(grammar, strings.without(set(aside))))
    if not oracle and not exhausted and (held := trust.held_out(strings, method, options)):
        remark(str(held))
    if isinstance(last, Finish) and not tolerant and (found := trust.suspects(grammar, strings, options)):
        remark(f"{found} --tolerant sets such strings aside: {_listed(found.words, strings)}")
    return Exit.OK


def _ask_a_target(path: Path) -> linear.Grammar:
    *_, end = lstar.from_target(open_teacher(path))
    assert isinstance(end, End)
    if end.reason == "unrefuted":
        remark("No counterexample was found, but the result is not proven to be the target.")
    elif end.reason != "right":
        raise InputError(f"L* was stopped while still wrong: {path} is not regular, or is too large.")
    return end.grammar


def _check_oracle(oracle: Oracle, sample: linear.Sample) -> None:
    """A program that fails on everything would else seem to answer no."""
    word = in_order(sample.positive)[0]
    if not oracle(word if needs_spaces(sample.alphabet) else "".join(word)):
        raise InputError(f"The answer on {spell(word)} is no, but the sample has it as a positive string.")


def _how_sure(grammar: linear.Grammar, sample: linear.Sample) -> Iterator[str]:
    found = trust.trust(grammar, sample)
    if found.doubt:
        yield f"{trust.WARNINGS[found.doubt]} {trust.ADVICE[found.doubt]}"
    if found.typical:
        yield f"It also derives, typically: {_listed(found.typical, sample)}"
    if found.lonely and found.doubt != "memorised":
        alone = in_order(set(found.lonely.values()))
        yield f"Rules that rest on one string: {len(found.lonely):,}, on {_listed(alone, sample)}"


def _listed(words: Sequence[Word], sample: linear.Sample) -> str:
    texts = [spell(word[:80], needs_spaces(sample.alphabet)) for word in words[:MOST_LISTED]]
    return " · ".join(texts) + (f" and {len(words) - MOST_LISTED:,} more" if len(words) > MOST_LISTED else "")


def format_of(output: Path | None) -> str:
    ending = suffix_of(output.name) if output else None
    return next((name for name, each in formats.GRAMMAR_FORMATS.items() if each.suffix == ending), "text")
