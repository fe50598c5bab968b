"""The views of the /debug page."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from gi_core import formats, linear
from gi_core.errors import InputError
from gi_core.examples.grammars import WRITTEN
from gi_core.formats.samples.typed import Reader, read_typed
from gi_core.formats.source import encoding_note
from gi_core.linear import Grammar, Sample
from gi_core.linear.analysis.blame import Outcome, run_tests, suggested_tests
from gi_core.linear.analysis.exact import over_the_same_symbols
from gi_core.linear.grammar.parsing import parse_all
from gi_core.linear.grammar.words import Word
from gi_core.linear.learners.diagnosis import LabelledString, next_example
from gi_core.linear.learners.sides import deterministic_ends, sides_of
from gi_core.ui.bench import Bench, open_bench, parsed
from gi_core.ui.frame import done_button, echoing_errors, editor, line_box, show_reading, text_box
from gi_core.ui.learners import learned
from gi_core.ui.player import cue, play
from gi_core.ui.sample_editor import two_boxes
from gi_core.ui.state import fingerprint, recall, remembered, set_state
from gi_core.ui.uploads import kept, upload
from gi_core.views.linear import algorithm1, comparison, hierarchy, parse, tests
from gi_core.views.linear.problem import Problem
from gi_core.views.linear.strings import Speller
from gi_core.views.scene import Node, Scene

MOST_EFFORT = 64  # of a comparison; each click on "Try more strings" is four times the last


@dataclass(frozen=True)
class Case:
    """A grammar to debug. A learned one has the bench that it came from."""

    key: str
    grammar: Grammar
    target: Grammar | None
    reader: Reader
    bench: Bench | None = None

    @property
    def symbols(self) -> frozenset[str]:
        return self.grammar.alphabet.union(*(g.alphabet for g in (self.target, self.problem) if g))

    @property
    def problem(self) -> Problem | None:
        return self.bench.problem if self.bench else None


def gap() -> DeltaGenerator:
    """The middle of the toolbar, for a view's own widgets."""
    middle = st.container(horizontal=True, vertical_alignment="center", wrap=False)
    middle.space("xxsmall")  # an empty container would collapse
    return middle


def learned_case(key: str) -> Case:
    bench = open_bench(key)
    grammar, target = learned(bench.problem).grammar, bench.problem.goal
    return Case(key, grammar, target, Reader.of(grammar, target, asked=bench.reader.reading), bench)


def typed_case(key: str) -> Case:
    with editor("Edit grammars", "grammar_editor"), st.container(width=620):
        if key == "opened":
            _open_grammars()
        text = text_box("The grammar to debug", WRITTEN[key].grammar, f"grammar_{key}", 100)
        first_reading = st.container()
        other = text_box(
            "The target: a grammar to compare it with (optional)", WRITTEN[key].target, f"target_{key}", 100
        )
        second_reading = st.container()
        st.markdown("One head a line. Capitals are non-terminals; quotes make a terminal of anything.")
        done_button("Done", "grammar_editor")
        with first_reading, echoing_errors("In the grammar: "):
            grammar = parsed(text)
        with second_reading, echoing_errors("In the target: "):
            target = parsed(other) if other.strip() else None
        if target:
            grammar, target = _same_symbols(grammar, target)
            with second_reading:
                show_reading(target)
        with first_reading:
            show_reading(grammar)
    return Case(key, grammar, target, Reader.of(grammar, target))


_same_symbols = remembered(over_the_same_symbols)


def show_readings(case: Case) -> None:
    if not case.bench:
        show_reading(case.grammar, "This grammar. ")
    if case.target:
        show_reading(case.target, "The target. ")


def _open_grammars() -> None:
    """A file that has just arrived is written into its box, where it can be read and changed."""
    labels = {"grammar_opened": "Textbook, NLTK or JFLAP", "target_opened": "A target (optional)"}
    for column, (box, label) in zip(st.columns(2), labels.items(), strict=True):
        with column:
            upload(label, box)
        if (files := kept(box, shown=False)) and recall(f"read_{box}", "") != fingerprint(files[0].data):
            with echoing_errors():
                set_state(box, str(formats.read_grammar(files[0])))
            set_state(f"read_{box}", fingerprint(files[0].data))
        if files and (note := encoding_note(files[0])):
            column.text(note)


def parse_and_test(case: Case, bar: DeltaGenerator) -> None:
    box = f"string_{case.key}"
    with bar:
        text = line_box("String", box, hint="Any string, then Enter")
        with editor("Tests", "tests_editor"), st.container(width=620):
            typed = two_boxes(f"tests_{case.key}")
            done_button("Add to the tests", "tests_editor")
            with echoing_errors("In the tests: "):
                own = read_typed(*typed, case.reader.reading, case.reader.grammars).sample

    def choose(symbols: Iterable[str]) -> None:
        set_state(box, case.reader.write(tuple(symbols)))

    def go_to_step(step: int) -> None:
        set_state("example", case.key)
        set_state("leave for /learn", True)
        cue(step)

    if st.session_state.pop("leave for /learn", False):
        st.switch_page("pages/learn.py")
    string = case.reader.read(text) if text.strip() else None
    play(
        _parse,
        case.grammar,
        case.target,
        case.problem,
        own,
        string,
        symbols=[*case.symbols, *own.alphabet, *(string or ())],
        parse=choose,
        step=go_to_step,
    )


@remembered
def _outcomes(
    grammar: Grammar, target: Grammar | None, problem: Problem | None, own: Sample
) -> list[Outcome]:
    """Where they disagree, the user's own tests overrule the sample and the target."""
    known = [
        own,
        problem.sample if problem else Sample(),
        suggested_tests(grammar, target) if target else Sample(),
    ]
    labels = {w: w in tests.positive for tests in reversed(known) for w in tests.positive | tests.negative}
    return run_tests(grammar, Sample(*([w for w in labels if labels[w] == label] for label in (True, False))))


def _parse(
    grammar: Grammar, target: Grammar | None, problem: Problem | None, own: Sample, string: Word | None
) -> Scene:
    outcomes = _outcomes(grammar, target, problem, own)
    if string is None:
        string = outcomes[0].parse.word if outcomes else ()
    (traced,) = parse_all(grammar, [string])
    fallback = target.accepts(string) if target else None
    expected = next((outcome.expected for outcome in outcomes if outcome.parse.word == string), fallback)
    word = Speller.of(grammar.alphabet.union(*(outcome.parse.word for outcome in outcomes)))
    made_at = learned(problem).made_at() if problem else {}
    wrong = sum(outcome.wrong for outcome in outcomes)
    panels = {
        f"Tests: {wrong:,} wrong": tests.verdicts(outcomes, string, word),
        "Rules": tests.ranking(grammar, outcomes, made_at, word),
    }
    return parse.scene(grammar, traced, expected, panels)


def compare(case: Case, _: DeltaGenerator) -> None:
    if case.problem and case.problem.target and not case.target:
        string = case.reader.write(case.problem.contradiction or ())
        raise InputError(f"The sample and the target disagree on {string}. Mend one of them first.")
    if not case.target:
        raise InputError("There is nothing to compare with. Give a target grammar, at the top right.")
    key = f"effort {fingerprint(case.grammar, case.target)}"
    effort = st.session_state.get(key, 1)
    handlers: dict[str, Callable[..., None]] = {"more": partial(set_state, key, 4 * effort)}
    if case.bench:
        handlers |= {"add": case.bench.add, "search": case.bench.search}
    play(
        _comparison,
        case.grammar,
        case.target,
        case.problem,
        effort,
        key="player",
        symbols=case.symbols,
        **handlers,
    )


def _comparison(grammar: Grammar, target: Grammar, problem: Problem | None, effort: int) -> Scene:
    found = linear.compare(grammar, target, effort=effort)
    offer: Node = ""
    if found.words and problem and not problem.oracle:
        offer = _repair(found.words[0], target, problem)
    elif not found.words and not found.same and effort < MOST_EFFORT:
        offer = comparison.offer_more_effort()
    return comparison.scene(grammar, target, found, offer)


def _repair(counterexample: Word, target: Grammar, problem: Problem) -> Node:
    ends = deterministic_ends(target)
    if set(ends).isdisjoint(sides_of(problem.direction or "left")):
        return comparison.offer_other_end(ends[0] if ends else None)
    example = None if problem.direction else next_example(problem.sample, target)
    example = example or LabelledString(counterexample, target.accepts(counterexample), after_fallback=False)
    return comparison.offer_string(example, problem.word)


def classes(case: Case, _: DeltaGenerator) -> None:
    play(hierarchy.scene, case.grammar, symbols=case.symbols)


def to_dl_form(case: Case, _: DeltaGenerator) -> None:
    play(algorithm1.scene, case.grammar, symbols=case.symbols)


def canonical_form(case: Case, _: DeltaGenerator) -> None:
    play(comparison.canonical, case.grammar, symbols=case.symbols)
