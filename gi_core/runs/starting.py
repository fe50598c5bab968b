"""The runs that the menus offer, as they are before anyone changes them.

A run's name is its kind and a key, such as `learn/anbn`. `debug/learn/anbn` examines the result of that one.
"""

from typing import NamedTuple

from gi_core.examples import menus, samples
from gi_core.examples.grammars import WRITTEN
from gi_core.examples.starters import GAME, STARTERS
from gi_core.formats.saved.lessons import title_in
from gi_core.runs.description import (
    Agglomerate,
    Debug,
    Description,
    Exercise,
    Figure3,
    Figure5,
    Guess,
    Learn,
    Pieces,
    Race,
    Recognise,
    SampleInput,
    Songs,
    Study,
    Teach,
)
from gi_core.runs.lessons import BUILT_IN
from gi_core.runs.secret_game import new_game
from gi_core.runs.teaching import start_again


class Offer(NamedTuple):
    title: str
    run: Description


_TEXT = "she sells sea shells by the sea shore; the shells she sells are sea shells for sure"
_EXERCISE = Exercise("write", "Any number of a, then one c, then as many b.", "S -> aSb | c")

OFFERS = {
    **{f"teach/{key}": Offer(each.title, start_again(Teach(key))) for key, each in STARTERS.items()},
    "teach/secret": Offer(GAME.title, new_game(0)),
    **{
        f"learn/{key}": Offer(each.title, Learn(SampleInput(each.positive, each.negative), each.target))
        for key, each in samples.EXAMPLES.items()
    },
    "learn/own": Offer("Your own strings", Learn(learner="search")),
    "learn/file": Offer("A sample file", Learn(learner="search")),
    **{f"debug/{key}": Offer(each.title, Debug(each.grammar, each.target)) for key, each in WRITTEN.items()},
    **{
        f"agglomerate/{key}": Offer(each.title, Agglomerate(key, criterion=each.criterion, rules=each.rules))
        for key, each in menus.PRESETS.items()
    },
    "agglomerate/own": Offer("Your own text", Agglomerate(text=_TEXT)),
    "agglomerate/file": Offer("Your own file", Agglomerate()),
    "pieces/own": Offer("Your own", Pieces("We have the right to unbreakable friendship.")),
    "songs/finch": Offer("A Bengalese finch", Songs("finch", use_labels=False)),
    "songs/recorded": Offer("Your recording", Songs()),
    "songs/own": Offer("Your files", Songs()),
    "race/own": Offer("Your own", Race("the children were playing in the garden")),
    "figure3/own": Offer("Figure 3", Figure3()),
    "figure5/own": Offer("Your own", Figure5()),
    "guess/own": Offer("Your own", Guess()),
    "recognise/own": Offer("Your own", Recognise()),
    **{f"study/{key}": Offer(title_in(file.data.decode()), Study(key)) for key, file in BUILT_IN.items()},
    "study/file": Offer("Your own lesson", Study()),
    "study/made": Offer("Your own exercise", Study(exercise=_EXERCISE)),
    "study/homework": Offer("Homework, for teachers", Study()),
}
FIRST = {offer.run.kind: name for name, offer in reversed(OFFERS.items())} | {"debug": "debug/learn/faulty"}
