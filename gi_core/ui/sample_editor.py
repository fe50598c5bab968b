"""The editors of a learner's problem, which /learn and /debug share: its target and its sample."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial

import streamlit as st

from gi_core.errors import InputError
from gi_core.formats import File
from gi_core.formats.samples.readings import READINGS, UnclearError
from gi_core.formats.samples.typed import edited
from gi_core.linear.learners.register import sample_learners
from gi_core.runs import actions, problems
from gi_core.runs.description import (
    MOST_DRAWS,
    MOST_SEED,
    Learn,
    MissingInputError,
    SampleInput,
    SampleSource,
)
from gi_core.runs.starting import OFFERS
from gi_core.ui.frame import (
    QuestionError,
    done_button,
    echoing_errors,
    editor,
    menu,
    number_box,
    show_summary,
    text_box,
)
from gi_core.ui.jobs import computed
from gi_core.ui.state import Slot, set_state
from gi_core.ui.uploads import show_file, upload
from gi_core.views import summaries

SOURCES: dict[SampleSource, str] = {
    "typed": "The example’s own strings",
    "oracle": "An oracle that knows the target",
    "characteristic": "The target’s characteristic sample",
    "random": "A random sample of the target",
}


def edit_problem(slot: Slot[Learn]) -> None:
    """Draw the two editors into the toolbar. The slot's path is the run's name."""
    run = slot.get()
    target: object = None
    with editor("Target", "target_editor"), st.container(width=560), echoing_errors():
        text_box("What the learner should find: a grammar, or a regular expression", slot["target"], 110)
        below_the_target = st.container()
        upload("Or a file: a grammar, or a JFLAP automaton", "target", partial(write_into, slot["target"]))
        if run.learner in sample_learners() or not run.target.strip():
            _choose_source(slot)
        done_button("Done", "target_editor")
        if target := run.target.strip() and computed(summaries.of_target, run.target):
            with below_the_target:
                show_summary(target)
                _warn_of_another_sample(run)
    with editor("Edit sample", "sample_editor"), st.container(width=620), echoing_errors():
        if run.learner not in sample_learners() and run.target.strip() and not run.curve:
            st.markdown("This learner asks its teacher, and needs no sample.")
        elif run.source == "oracle":
            st.markdown("An oracle needs no sample. Choose another source under **Target**.")
        else:
            if run.rival and target:
                st.markdown(
                    "Side by side, the sample grows from the target, unless these strings disagree with it."
                )
            _edit_sample(slot, run.target if target else "")
    if st.session_state.get("file to check") and st.session_state["sample_editor"]:
        st.session_state.setdefault(
            "editor's error",
            MissingInputError("Check how the file is read, and close the editor to learn from it."),
        )
    else:
        set_state("file to check", False)


def _warn_of_another_sample(run: Learn) -> None:
    """A new target leaves the example's own strings as they were."""
    if run.source == "typed" and run.learner in sample_learners():
        with suppress(InputError):  # the sample's own editor shows it
            if not computed(summaries.of_use, run).fits_the_target:
                st.warning("The sample does not fit this target. Choose another under **Learn from**.")


def _choose_source(slot: Slot[Learn]) -> None:
    menu(
        "Learn from",
        SOURCES,
        slot.through("source", lambda each: each.source, actions.learn_from),
        width=560,
    )
    if slot.get().source == "random":
        with st.container(horizontal=True):
            number_box("Draws of each kind", slot["draws"], MOST_DRAWS)
            number_box("Seed", slot["seed"], MOST_SEED)


def write_into(box: Slot[str], file: File) -> str:
    """There the grammar can be read and changed, so the file itself is not kept."""
    text, remark = computed(summaries.grammar_in, file)
    box.put(text)
    return remark


def _sample_slot(slot: Slot[Learn]) -> Slot[SampleInput]:
    """The run's own strings, or those drawn from its target."""
    if (run := slot.get()).source == "typed":
        return slot["sample"]
    name, drawn = computed(problems.draw_name, run), _unedited(slot)
    return slot.through(
        f"sample{name}",
        lambda each: dict(each.drawn).get(name, drawn),
        lambda each, given: problems.with_drawn(each, name, given),
    )


def _edit_sample(slot: Slot[Learn], target: str) -> None:
    run, given = slot.get(), _sample_slot(slot)
    takes_a_file = slot.path.startswith("learn/file") and run.source == "typed"
    if takes_a_file:
        upload("A list, a table, FASTA, STAMINA, Abbadingo or JFLAP", "sample", partial(_take_file, given))
    show_file(given["file"])
    if opened := given.get().file:
        with _asking(given, can_edit=False):
            st.text(computed(summaries.of_file, given.get(), target))
        if st.session_state.get("file to check"):
            done_button("Learn from this file", "sample_editor")
            return
        st.markdown("You can add strings to it here:")
    two_boxes(given, height=90 if takes_a_file else 170)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        done_button("Learn", "sample_editor")
        first = _unedited(slot)
        st.button(
            "Undo all edits",
            on_click=given.put,
            args=(first,),
            disabled=first in (given.get(), SampleInput()),
        )
        reading = given.through(
            "reading", lambda each: each.reading or "", lambda each, to: replace(each, reading=to or None)
        )
        menu("Read symbols", dict([("", "as typed"), *READINGS.items()]), reading, width=230)
    with _asking(given):
        typed = computed(summaries.of_typed, given.get(), target)
    if typed:
        st.text(typed)
    _show_use(slot, given, is_joined=bool(opened and typed))
    if not takes_a_file:
        st.markdown("To open a file, choose **A sample file** in the menu of examples.")


def _show_use(slot: Slot[Learn], given: Slot[SampleInput], is_joined: bool) -> None:
    """What the learner is given, where that is not just what was read."""
    positive, negative, off, *_ = computed(summaries.of_use, slot.get())
    if off or is_joined:
        uses = f"The run uses {positive:,} positive and {negative:,} negative."
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(f"{uses} Switched off: {off:,}." if off else uses)
            if off:
                st.button("Switch all on", on_click=given["off"].put, args=((),))


def _take_file(given: Slot[SampleInput], file: File) -> None:
    """A file starts anew, and is learned from only once the user has seen how it was read."""
    given.put(SampleInput(file=file))
    set_state("file to check", True)


def _unedited(slot: Slot[Learn]) -> SampleInput:
    run, offer = slot.get(), OFFERS.get(slot.path.partition("~")[0])
    if run.source != "typed":
        return computed(
            problems.sample_input, Learn(target=run.target, source=run.source, draws=run.draws, seed=run.seed)
        )
    return offer.run.sample if offer and isinstance(offer.run, Learn) else SampleInput()


@contextmanager
def _asking(given: Slot[SampleInput], can_edit: bool = True) -> Iterator[None]:
    """Strings that can be read in several ways get a button for each."""

    def edit(changes: dict[str, str]) -> None:
        given.update(
            positive=edited(given.get().positive, changes), negative=edited(given.get().negative, changes)
        )

    try:
        yield
    except UnclearError as error:
        answers = {label: partial(edit, changes) for label, changes in error.edits.items() if can_edit}
        answers |= {label: partial(given.update, reading=to) for label, to in error.readings.items()}
        raise QuestionError(str(error), answers) from None


def two_boxes(slot: Slot[SampleInput], height: int = 220) -> None:
    left, right = st.columns(2)
    with left:
        text_box("✓ In the language", slot["positive"], height)
    with right:
        text_box("✗ Not in it", slot["negative"], height)
    st.markdown("One string a line. For the empty string λ, type `lambda`. Sentences are read as words.")
