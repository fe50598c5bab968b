"""Below the player of /learn: the learned grammar, to copy and to try strings on."""

import streamlit as st

from gi_core.formats.samples.typed import Reader
from gi_core.linear import Grammar
from gi_core.linear.grammar.words import spell
from gi_core.ui.bench import Bench
from gi_core.ui.downloads import grammar_files, offer, sample_files
from gi_core.ui.frame import line_box, plain
from gi_core.ui.player import as_the_course_writes, still
from gi_core.views.linear import result

MOST_RULES = 500


def show_result(grammar: Grammar, bench: Bench) -> None:
    st.subheader("The result", anchor=False)
    if (string := bench.problem.contradiction) is not None:
        st.info(
            f"It is not compared with the target, which disagrees with the sample on {plain(spell(string))}."
        )
    _try_strings(grammar, bench)
    st.markdown(
        "In textbook notation, with non-terminals lettered S, A, B, … in the order that they were made:"
    )
    shown = Grammar(grammar.rules[:MOST_RULES])
    height = 300 if len(shown.nonterminals) > 10 else None
    with st.container(key="grammar", height=height or "content"):  # st.code would load 1.5 MB of highlighter
        st.text(as_the_course_writes(str(shown), grammar.alphabet) or "(no rules)")
    if len(grammar.rules) > MOST_RULES:
        st.markdown(
            f"These are the first {MOST_RULES} of {len(grammar.rules):,} rules. The download has them all."
        )
    offer(grammar_files(grammar) | sample_files(bench.problem.sample), "learn")


@st.fragment
def _try_strings(grammar: Grammar, bench: Bench) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        hint = "Type a string, or λ, and press Enter"
        text = line_box("Try any string", "tried", hint=hint)
        if text.strip():
            word = Reader.of(grammar, asked=bench.reader.reading).read(text)
            still(
                result.trial(grammar, bench.problem.sample, word), "trial", [*bench.problem.alphabet, *word]
            )
    with right:
        still(result.beyond_sample(grammar, bench.problem.sample), "members", bench.problem.alphabet)
