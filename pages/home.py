"""/: what this is, and a picture that leads to each page."""

import streamlit as st

from gi_core.ui.player import still
from gi_core.views import previews

CARDS = {
    "learn": (
        "Learn a grammar",
        "From strings marked right or wrong, one decision at a time.",
        previews.learned_graph,
    ),
    "debug": (
        "Debug a grammar",
        "Find the string on which it fails, and the decision behind that.",
        previews.parse_tree,
    ),
    "hml": (
        "Find patterns",
        "In text, DNA and speech, by gluing pairs and climbing a hill.",
        previews.climbed_hill,
    ),
}

with st.container(key="welcome"):
    st.title("See a grammar being learned", anchor=False)
    st.markdown(
        "A grammar is a short list of rules that says how strings of letters, words or sounds are built. "
        "A computer can work such rules out from examples alone. "
        "Here you watch it do so, one step at a time, and see the reason for every step."
    )

for column, (page, (title, about, picture)) in zip(st.columns(len(CARDS)), CARDS.items(), strict=True):
    with column, st.container(border=True, key=f"card-{page}", gap="xsmall"):
        still(picture, page)
        st.page_link(f"pages/{page}.py", label=f"{title} →")
        st.markdown(about)

st.page_link("pages/lessons.py", label="New to this? Take a ten-minute lesson →")
