"""/: teach the computer a rule, or find the one that it keeps secret."""

import streamlit as st

from gi_core.runs.description import Debug, Description
from gi_core.runs.teaching import as_learned
from gi_core.ui.frame import buttons
from gi_core.ui.player import play
from gi_core.ui.state import name_slot, run_slot, set_work, work

WAYS = {
    "Watch it learn this, step by step →": "learn/taught",
    "Test its rule →": "debug/learn/taught",
    "Hear the rules of birdsong →": "songs/finch",
    "See a chatbot’s word pieces →": "pieces/own",
}

with st.container(key="welcome", gap="xsmall"):
    st.title("Show it a few examples. It works out the rule.", anchor=False)
    slot = run_slot(buttons("Start with", work().titles("teach"), name_slot("teach")))
play(slot)
with st.container(key="ways", horizontal=True, horizontal_alignment="distribute"):
    learned = as_learned(slot.get())
    own: dict[str, Description] = {"learn/taught": learned, "debug/learn/taught": Debug(learned=learned)}
    for label, name in WAYS.items():
        if st.button(label, type="tertiary", disabled=name in own and not learned.sample.positive):
            set_work(work().receiving(name, own[name]) if name in own else work().showing(name))
            st.switch_page(f"pages/{work().page}.py")
