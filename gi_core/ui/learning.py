"""The /learn page's own widgets: the choice of learner, and the result below the player."""

from dataclasses import replace

import streamlit as st

from gi_core.formats.samples.typed import Reader
from gi_core.formats.saved.lessons import as_markdown
from gi_core.linear import Grammar
from gi_core.linear.grammar.notation import write_rules
from gi_core.linear.grammar.sets import grouped
from gi_core.linear.grammar.words import spell
from gi_core.linear.learners.register import LEARNERS
from gi_core.runs.description import Learn
from gi_core.runs.learning import learning_of
from gi_core.runs.problems import problem_of
from gi_core.ui.downloads import grammar_files, offer, sample_files
from gi_core.ui.frame import buttons, done_button, editor, line_box, menu
from gi_core.ui.player import still
from gi_core.ui.state import Slot, work
from gi_core.views.linear import result
from gi_core.views.linear.strings import Speller

MOST_RULES = 500
EFFORTS: dict[float, str] = {effort: f"{effort}×" for effort in (1, 4, 16)}
DIRECTIONS = {"left": "The left", "right": "The right", "auto": "Both ends"}
CURVE = ""


def choose_learner(slot: Slot[Learn]) -> None:
    titles = {learner.name: learner.title for learner in LEARNERS.values()}
    titles[CURVE] = f"{'Both' if len(LEARNERS) == 2 else 'All'}: learning curve"
    choice = slot.through("learner", lambda run: CURVE if run.curve else run.learner, _with_learner)
    name = menu("Learner", titles, choice, width=255)
    if name in LEARNERS and LEARNERS[name].searches:
        with editor("Settings", "search_editor"), st.container(width=400):
            buttons("Read strings from", DIRECTIONS, slot["direction"], labelled=True)
            buttons("Effort", EFFORTS, slot["effort"], labelled=True)
            done_button("Done", "search_editor")


def _with_learner(run: Learn, name: str) -> Learn:
    if name == CURVE:
        return replace(run, curve=True)
    return replace(
        run, curve=False, learner=name, direction=run.direction if LEARNERS[name].searches else "left"
    )


def show_result(slot: Slot[Learn]) -> None:
    grammar, sample = learning_of(problem := problem_of(slot.get())).grammar, problem.sample
    word = Speller.of(problem.alphabet, work().empty)
    st.subheader("The result", anchor=False)
    if (string := problem.contradiction) is not None:
        st.info(
            f"It is not compared with the target, "
            f"which disagrees with the sample on {as_markdown(spell(string))}."
        )
    left, right = st.columns(2, gap="large")
    with left:
        line_box("Try any string", slot["tried"], hint=word.phrase("Type a string, or λ, and press Enter"))
        if (text := slot.get().tried).strip():
            tried = Reader.of(grammar, asked=problem.reader.reading).read(text)
            still(result.trial(grammar, sample, tried, word), "trial")
    with right:
        still(result.beyond_sample(grammar, sample, word), "members")
    st.markdown("Its rules, in textbook notation:")
    groups = grouped(grammar.rules)
    shown = Grammar(rule for group in groups[:MOST_RULES] for rule in group.rules)
    height = 300 if len(shown.nonterminals) > 10 else None
    with st.container(key="grammar", height=height or "content"):  # st.code would load 1.5 MB of highlighter
        st.text(write_rules(shown.rules, empty=word.empty) or "(no rules)")
    if len(groups) > MOST_RULES:
        st.markdown(f"These are the first {MOST_RULES} of {len(groups):,} rules. The download has them all.")
    offer(grammar_files(lambda: grammar) | sample_files(sample), "learn")
