"""/hml: the Hybrid Model Learner."""

from gi_core.ui import patterns, sounds
from gi_core.ui.frame import menu, toolbar
from gi_core.ui.state import WORK, Slot, run_slot, work

OF_ONE_INPUT = {
    "climb": "Climb the hill",
    "symbols": "Into symbols",
    "inside": "Inside a rule",
    "criteria": "Three criteria",
    "results": "Results, new text",
    "detect": "Detect",
}
OTHER_KINDS = {
    "race": ("Language race", patterns.language_race),
    "figure5": ("Tell sounds apart", sounds.tell_sounds_apart),
    "guess": ("Guess the sound", sounds.guess_the_sound),
    "recognise": ("Train on sounds", sounds.train_a_recogniser),
}


def view() -> str:
    return work().on_hml if work().on_hml in OTHER_KINDS else run_slot(work().name("agglomerate")).get().view


def set_view(name: str) -> None:
    WORK.update(on_hml=name if name in OTHER_KINDS else "agglomerate")
    if name in OF_ONE_INPUT:
        run_slot(work().name("agglomerate")).update(view=name)


with (bar := toolbar()):
    titles = OF_ONE_INPUT | {kind: title for kind, (title, _) in OTHER_KINDS.items()}
    chosen = menu("View", titles, Slot("view", view, set_view), width=225)
(OTHER_KINDS[chosen][1] if chosen in OTHER_KINDS else patterns.one_input)(bar)
