"""Everything in a scene that can be heard. The player pastes it together from one sound file.

A take is a row of notes. Each note says which samples of the file go where, and which rule lights up.
"""

from base64 import b64encode
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gi_core.formats import Audio
from gi_core.formats.signals.audio import write_audio
from gi_core.hml.arrays import Floats
from gi_core.linear import Rule
from gi_core.linear.grammar.words import Word
from gi_core.runs.songs import Singer
from gi_core.runs.songs.voice import Clip
from gi_core.views.scene import Node

UNLIT = 0  # the step of the graph at which no rule is lit


class Note(NamedTuple):
    """In samples. `light` is a step of the graph."""

    source: int
    length: int
    at: int
    light: int


class Takes:
    def __init__(self, singer: Singer) -> None:
        self._singer = singer
        self.lights = {rule: step for step, rule in enumerate(singer.learned.grammar.rules, UNLIT + 1)}
        self._takes: list[list[Note]] = []
        self._pieces: list[Floats] = []
        self._clips: dict[Clip, tuple[int, int]] = {}

    def recorded(self, samples: Floats, starts: Sequence[int], rules: Sequence[Rule | None]) -> int:
        """A recording as it is. Each note lasts until the next one starts."""
        source, _ = self._stored(samples)
        ends = [*starts[1:], len(samples)]
        notes = zip(starts, ends, rules, strict=False)
        return self._added([Note(source + at, end - at, at, self._light(rule)) for at, end, rule in notes])

    def pieced(self, kinds: Word, rules: Sequence[Rule | None] = (), seed: int = 0) -> int:
        """Kinds sung from their clips. `rules` are those that read them."""
        placed = zip(self._singer.voice.placed(kinds, seed), rules or [None] * len(kinds), strict=True)
        return self._added([Note(*self._clip(clip), at, self._light(rule)) for (clip, at), rule in placed])

    def single(self, clip: Clip) -> int:
        return self._added([Note(*self._clip(clip), 0, UNLIT)])

    def around(self, picture: Node) -> Node:
        """The picture, in which a click on an element with `hear`'s attribute plays."""
        rate, sound = self._singer.voice.sample_rate, ""
        if self._singer.repertoire.sample_rate:
            sound = b64encode(write_audio(Audio(np.concatenate(self._pieces), rate), "FLAC")).decode()
        return {"kind": "songs", "node": picture, "sound": sound, "rate": rate, "takes": self._takes}

    def _light(self, rule: Rule | None) -> int:
        return self.lights[rule] if rule else UNLIT

    def _added(self, notes: list[Note]) -> int:
        self._takes.append(notes)
        return len(self._takes) - 1

    def _clip(self, clip: Clip) -> tuple[int, int]:
        if clip not in self._clips:
            self._clips[clip] = self._stored(self._singer.voice.samples(clip))
        return self._clips[clip]

    def _stored(self, samples: Floats) -> tuple[int, int]:
        self._pieces.append(samples)
        return sum(map(len, self._pieces[:-1])), len(samples)


def hear(take: int, *span: int) -> dict[str, object]:
    """Attributes that play a take, or its notes from a start to a stop."""
    return {"data-hear": " ".join(map(str, (take, *span)))}


def lit_by(take: int, note: int) -> dict[str, object]:
    """Attributes that mark an element while a note sounds."""
    return {"data-note": f"{take} {note}"}
