"""From files to songs made of syllables, with a person's changes to their kinds."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import compress, count
from typing import NamedTuple

import numpy as np

from gi_core import formats, hml, limits
from gi_core.errors import InputError
from gi_core.examples import example_named
from gi_core.formats import Audio, File, Label
from gi_core.formats.signals.collection import listed
from gi_core.formats.signals.tracks import Track, Tracks
from gi_core.formats.source import load
from gi_core.hml import Syllable
from gi_core.hml.arrays import Floats
from gi_core.hml.signals import is_silent
from gi_core.hml.songs.kinds import sort_into_kinds
from gi_core.hml.songs.spectrogram import LEAST_SAMPLE_RATE
from gi_core.hml.songs.syllables import Sounds, find_sounds, shapes_at, songs_in
from gi_core.linear.grammar.words import tidy
from gi_core.paths import ASSETS
from gi_core.runs.caller import progress_of, remembered
from gi_core.runs.description import KindEdit, MissingInputError, Songs

EXAMPLES = {"finch": ASSETS / "examples" / "birdsong"}
SYLLABLES = limits.Limit(50_000, "syllables")
KINDS = limits.Limit(200, "kinds of syllable")
NAME = limits.Limit(20, "characters")
HIGHEST_RATE = 32_000
POINT_SECONDS = 0.1  # that a label with no length is taken to last
LATE_SECONDS = 0.05  # by which a label may start past the end of its sound

Rows = Sequence[Sequence[Syllable]]


class Song(NamedTuple):
    """A stretch of one track with no long silence."""

    track: int
    syllables: Sequence[Syllable]

    @property
    def kinds(self) -> tuple[str, ...]:
        return tuple(each.kind for each in self.syllables)


@dataclass(frozen=True, eq=False)
class Repertoire:
    """A row of syllables for each track. All the tracks that have sound have one sample rate."""

    tracks: Sequence[Track]
    rows: Rows
    is_labelled: bool
    notes: Sequence[str]

    @cached_property
    def songs(self) -> list[Song]:
        return [Song(track, song) for track, row in enumerate(self.rows) for song in songs_in(row)]

    @cached_property
    def counts(self) -> Counter[str]:
        """Of each kind, in the order in which they first occur."""
        return Counter(each.kind for row in self.rows for each in row)

    @property
    def sample_rate(self) -> int:
        """0 where there is no sound."""
        return next((track.audio.sample_rate for track in self.tracks if track.audio), 0)

    @property
    def labelled_tracks(self) -> list[Track]:
        return [
            track._replace(labels=tuple(Label(*each) for each in row))
            for track, row in zip(self.tracks, self.rows, strict=True)
        ]

    @cached_property
    def shapes(self) -> dict[tuple[int, float, float], Floats]:
        """By track, start and end."""
        shapes: dict[tuple[int, float, float], Floats] = {}
        for number, (track, row) in enumerate(zip(self.tracks, self.rows, strict=True)):
            if track.audio:
                found = shapes_at(*track.audio, [each[:2] for each in row])
                shapes |= {(number, *each[:2]): shape for each, shape in zip(row, found, strict=True)}
        return shapes


def tracks_of(run: Songs) -> Tracks:
    if not (run.files or run.example):
        raise MissingInputError("No sound yet. Record a pattern or upload songs, under “Your own”.")
    return _read(run.files or _example(run.example), run.tier)


def repertoire_of(run: Songs) -> Repertoire:
    read = tracks_of(run)
    use_labels = bool(read.tiers) and (run.use_labels or not any(track.audio for track in read.tracks))
    return _edited(_labelled(read) if use_labels else _found(read, run.kinds), run.edits)


@cache
def _example(name: str) -> tuple[File, ...]:
    return tuple(map(load, sorted(example_named(name, EXAMPLES).glob("song*"))))


@remembered
def _read(files: tuple[File, ...], tier: str) -> Tracks:
    read = formats.read_tracks(files, tier)
    rates = {track.name: track.audio.sample_rate for track in read.tracks if track.audio}
    if slow := [name for name, rate in rates.items() if rate < LEAST_SAMPLE_RATE]:
        raise InputError(f"{listed(slow, 3)}: a song needs {LEAST_SAMPLE_RATE:,} samples a second, or more.")
    rate = min([HIGHEST_RATE, *rates.values()])
    tracks = [
        track._replace(audio=Audio(hml.resample(*track.audio, rate), rate)) if track.audio else track
        for track in read.tracks
    ]
    return replace(read, tracks=tracks)


@remembered
def _labelled(read: Tracks) -> Repertoire:
    tracks = [track for track in read.tracks if track.labels]
    for name, audio, labels in tracks:
        seconds = len(audio.signal) / audio.sample_rate if audio else np.inf
        if labels[-1].start > seconds + LATE_SECONDS:
            raise InputError(f"{name} lasts {seconds:.2f} s, but has a label at {labels[-1].start:.2f} s.")
    rows = [
        [
            Syllable(start, end if end > start else end + POINT_SECONDS, _as_kind(text))
            for start, end, text in labels
        ]
        for _, _, labels in tracks
    ]
    skipped = [track.name for track in read.tracks if not track.labels]
    notes = [*read.notes, *([f"Skipped, no labels: {listed(skipped)}."] if skipped else [])]
    return _checked(Repertoire(tracks, rows, is_labelled=True, notes=notes))


def _as_kind(text: str) -> str:
    """One symbol, so with no spaces."""
    return "_".join(tidy(text).split()) or "?"


@remembered
def _sounds(read: Tracks) -> Sounds:
    sounds, tell = [track.audio for track in read.tracks if track.audio], progress_of("Listening")

    def signals() -> Iterator[Floats]:
        for number, audio in enumerate(sounds):
            tell(number / len(sounds))
            yield audio.signal

    found = find_sounds(signals(), sounds[0].sample_rate)
    if len(found.shapes) > 1:
        return found
    if all(is_silent(audio.signal) for audio in sounds):
        raise InputError("The recording is silent. Check the microphone, and try again.")
    heard = "one unbroken sound" if len(found.shapes) else "steady noise or one unbroken sound"
    raise InputError(f"The recording is {heard}. Make separate sounds, with short pauses between them.")


@remembered
def _found(read: Tracks, kinds: int) -> Repertoire:
    tracks, rows = [track for track in read.tracks if track.audio], _sounds(read).sorted(kinds or None)
    empty = [track.name for track, row in zip(tracks, rows, strict=True) if not row]
    soundless = [track.name for track in read.tracks if not track.audio]
    notes = [
        f"Skipped, {why}: {listed(names)}."
        for why, names in (("no syllables found", empty), ("no sound", soundless))
        if names
    ]
    return _checked(Repertoire(tracks, rows, is_labelled=False, notes=[*read.notes, *notes]))


def _checked(repertoire: Repertoire) -> Repertoire:
    limits.check(repertoire.counts.total(), SYLLABLES, "The input")
    limits.check(len(repertoire.counts), KINDS, "The input")
    return repertoire


@remembered
def _edited(heard: Repertoire, edits: tuple[KindEdit, ...]) -> Repertoire:
    rows = heard.rows
    for edit in edits:
        if all(each.kind != edit.kind for row in rows for each in row):
            raise InputError(f"There is no kind {edit.kind!r} to {edit.action}.")
        match edit.action:
            case "rename":
                name = _checked_name(edit.name)
                rows = [
                    [each._replace(kind=name) if each.kind == edit.kind else each for each in row]
                    for row in rows
                ]
            case "drop":
                rows = [[each for each in row if each.kind != edit.kind] for row in rows]
            case "split":
                rows = _split(rows, edit.kind, heard.shapes)
    if not any(rows):
        raise InputError("The last kind cannot be dropped: no song would be left.")
    return _checked(replace(heard, rows=rows))


def _split(rows: Rows, kind: str, shapes: Mapping[tuple[int, float, float], Floats]) -> Rows:
    """The new kind's name is the old one with a number."""
    places = [
        (track, each.start, each.end) for track, row in enumerate(rows) for each in row if each.kind == kind
    ]
    places = [place for place in places if place in shapes]
    halves = sort_into_kinds(np.array([shapes[place] for place in places]), 2)
    if not (moved := {(*place, kind) for place in compress(places, halves)}):
        raise InputError(f"{kind} cannot be split: that takes two sounds that differ.")
    taken = {each.kind for row in rows for each in row}
    name = next(name for number in count(2) if (name := f"{kind}{number}") not in taken)
    return [
        [each._replace(kind=name) if (track, *each) in moved else each for each in row]
        for track, row in enumerate(rows)
    ]


def _checked_name(name: str) -> str:
    if not name.strip():
        raise InputError("A kind needs a name.")
    limits.check(len(name.strip()), NAME, "The name")
    return _as_kind(name)
