"""The workbench that /learn and /debug share: an example's target and sample, as the user left them.

Each example keeps its own texts, and so does each sample drawn from a target. Nothing typed is overwritten.
"""

import json
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TypeVar

import streamlit as st
from pydantic import TypeAdapter, ValidationError

from gi_core import formats, linear
from gi_core.errors import InputError
from gi_core.examples.samples import EXAMPLES, SampleExample
from gi_core.formats.samples.typed import Reader
from gi_core.linear import Grammar, Sample
from gi_core.linear.analysis.sampling import random_sample
from gi_core.linear.grammar.words import Word, in_order
from gi_core.linear.learners.search import Decision
from gi_core.ui.frame import (
    done_button,
    echoing_errors,
    editor,
    menu,
    number_box,
    show_reading,
    text_box,
)
from gi_core.ui.player import LAST, cue
from gi_core.ui.sample_editor import edit_sample
from gi_core.ui.state import fingerprint, recall, remembered, set_state
from gi_core.views.linear.problem import Problem

CHOICES = EXAMPLES | {
    "own": SampleExample("Your own strings", "", "", ""),
    "file": SampleExample("A sample file", "", "", ""),
}
TITLES = {key: example.title for key, example in CHOICES.items()}
SOURCES = {
    "typed": "The example’s own strings",
    "oracle": "An oracle that knows the target",
    "characteristic": "The target’s characteristic sample",
    "random": "A random sample of the target",
}
LEARNERS = {
    "algorithm2": "Algorithm 2",
    "left": "Search",
    "right": "Search from the right",
    "auto": "Search both ways",
    "curve": "Both: learning curve",
}
EFFORTS = {effort: f"{effort}×" for effort in (1, 4, 16)}
_WORDS = TypeAdapter(list[Word])
_OVERRULED = TypeAdapter(list[tuple[str, tuple[Decision, ...]]])
T = TypeVar("T")


@dataclass(frozen=True)
class Bench:
    """`slot` names the session's keys for this sample."""

    example: str
    slot: str
    problem: Problem
    reader: Reader

    def switch(self, symbols: Iterable[str]) -> None:
        set_state(f"off_{self.slot}", json.dumps(in_order(self.problem.off ^ {tuple(symbols)})))
        cue(LAST)

    def search(self, direction: str = "left") -> None:
        set_state(f"learner_{self.example}", direction)

    def overrule(self, direction: str, decisions: list[object]) -> None:
        learner = st.session_state[f"learner_{self.example}"]
        set_state(
            _overruled_key(self.problem.sample, learner),
            json.dumps([(direction, decisions)] * bool(decisions)),
        )
        cue(len(decisions))

    def add(self, strings: Iterable[tuple[Iterable[str], bool]]) -> None:
        """Put labelled strings into the sample, or switch them on again."""
        labelled = {tuple(symbols): positive for symbols, positive in strings}
        offered = self.problem.offered
        for word, positive in labelled.items():
            if word not in (offered.positive if positive else offered.negative):
                key = f"{'positive' if positive else 'negative'}_{self.slot}"
                set_state(key, f"{st.session_state[key].rstrip()}\n{self.reader.write(word)}".lstrip())
        set_state(f"off_{self.slot}", json.dumps(in_order(self.problem.off.difference(labelled))))
        set_state(f"reading_{self.slot}", self.reader.reading)


parsed = remembered(formats.read_typed_grammar)


def open_bench(key: str) -> Bench:
    """Draw the two editors into the toolbar, and read them."""
    example, slot = CHOICES[key], key
    target_panel, sample_panel = editor("Target", "target_editor"), editor("Edit sample", "sample_editor")
    texts = example.positive, example.negative
    with target_panel, st.container(width=560), echoing_errors("In the target: "):
        text = text_box("The grammar that the learner should find", example.target, f"target_{key}", 130)
        source = menu("Learn from", SOURCES, f"source_{key}", width=560)
        draws, seed = _draw_settings(key) if source == "random" else (0, 0)
        done_button("Done", "target_editor")
        target = parsed(text) if text.strip() else None
        if target:
            show_reading(target)
        if source != "typed":
            if not target:
                raise InputError("Type a grammar, such as S -> aSb | λ.")
            drawn = _draw(target, source, draws, seed)
            slot = f"{key}_{source}_{fingerprint(target, draws, seed)}"
            texts = _lines(drawn.positive, target), _lines(drawn.negative, target)
    with sample_panel, st.container(width=620):
        if source == "oracle":
            st.markdown("An oracle needs no sample. Choose another source under **Target**.")
            problem = Problem(Sample(), target=target, oracle=True)
            return Bench(key, slot, _with_learner(problem, key), Reader.of(target))
        sample, reader = edit_sample(slot, texts, target)
    off = frozenset(_recalled(f"off_{slot}", _WORDS))
    return Bench(key, slot, _with_learner(Problem(sample, off, target), key), reader)


def _recalled(key: str, shape: TypeAdapter[list[T]]) -> list[T]:
    """A list that is kept as JSON, so that it can travel in a link."""
    try:
        return shape.validate_json(recall(key, "[]"))
    except ValidationError:
        set_state(key, "[]")
        raise InputError(
            "Part of this link or file is damaged. Reload the page to go on without it."
        ) from None


@remembered
def _overruled_key(sample: Sample, learner: str) -> str:
    """Overruled decisions hold only for the sample and the learner that they were made on."""
    return f"overruled_{fingerprint(in_order(sample.positive), in_order(sample.negative), learner)}"


def _with_learner(problem: Problem, key: str) -> Problem:
    learner = recall(f"learner_{key}", "algorithm2")
    if learner not in ("left", "right", "auto"):
        return problem
    direction, forced = next(
        iter(_recalled(_overruled_key(problem.sample, learner), _OVERRULED)), (learner, ())
    )
    effort = recall("effort", 1)
    return replace(problem, direction=direction, effort=effort if effort in EFFORTS else 1, forced=forced)


def _draw_settings(key: str) -> tuple[int, int]:
    with st.container(horizontal=True):
        return number_box("Draws of each kind", f"draws_{key}", 20, 5000), number_box(
            "Seed", f"seed_{key}", 0, 10**9
        )


@remembered
def _draw(target: Grammar, source: str, draws: int, seed: int) -> Sample:
    if source == "random":
        return random_sample(target, draws, seed)
    return linear.characteristic_sample(target)


def _lines(words: Iterable[Word], target: Grammar) -> str:
    return "\n".join(map(Reader.of(target).write, in_order(words)))
