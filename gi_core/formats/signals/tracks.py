"""Recordings and their labels, paired up. Either may come without the other."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from gi_core import limits
from gi_core.errors import InputError
from gi_core.formats import tables
from gi_core.formats.signals import labels
from gi_core.formats.signals.audio import Audio, read_audio
from gi_core.formats.signals.collection import Collection, listed
from gi_core.formats.signals.label_tables import is_label_table, read_label_table
from gi_core.formats.signals.labels import Label, Tiers
from gi_core.formats.signals.segments import annotated, stem_of
from gi_core.formats.source import File, Source, load, read_text, suffix_of

TIMIT_RATE = 16000
LABEL_FORMATS = {"audacity": ".txt", "praat": ".TextGrid"}


class Track(NamedTuple):
    """`labels` are the named ones, in the order of their times."""

    name: str
    audio: Audio | None
    labels: tuple[Label, ...]


@dataclass(frozen=True, eq=False)
class Tracks:
    """`tiers` are all that the labels have, and `notes` say what was left out."""

    tracks: Sequence[Track]
    tiers: Sequence[str]
    notes: Sequence[str]


def files_at(*places: str | PathLike[str]) -> tuple[File, ...]:
    """These files, and all that is in these folders, named from the folder that they share."""
    wholes = [Path(os.path.normpath(Path(place).absolute())) for place in places]
    shared = os.path.commonpath([whole if whole.is_dir() else whole.parent for whole in wholes])
    files = []
    for place, whole in zip(map(Path, places), wholes, strict=True):
        inside = [path for path in sorted(place.rglob("*")) if path.is_file()] if place.is_dir() else [place]
        if not inside:
            raise InputError(f"The folder {place} is empty.")
        unhidden = [part.lstrip(".") for part in whole.relative_to(shared).parts]  # since it was asked for
        files += [
            File("/".join([*unhidden, *path.relative_to(place).parts]), load(path).data) for path in inside
        ]
    return tuple(files)


def read_tracks(given: Source | Sequence[Source], tier: str = "") -> Tracks:
    """Read a folder or a list of files. Labels are those of `tier`, or else of the first that has any.

    A label file belongs to the recording with its stem, or to the only recording.
    """
    files = Collection(given)
    sounds = dict(_sounds(files))
    tiers_of: dict[str, Tiers] = defaultdict(dict)
    for each in annotated(files):
        tiers_of[each.name] = each.tiers(sounds[each.name].sample_rate)
    loose = list(_loose_labels(files))
    for name, tiers in loose:
        same = [sound for sound in sounds if stem_of(sound) == stem_of(name) and sound not in tiers_of]
        only = list(sounds) if len(sounds) == len(loose) == 1 and not tiers_of else []
        tiers_of[(same if len(same) == 1 else only or [name])[0]] |= tiers
    files.skip_unused()
    if not sounds and not tiers_of:
        raise InputError(
            f"There is neither sound nor labels in {listed(files.names, 3) or 'the folder'}. Give sound, "
            "or Audacity, Praat or TIMIT labels, or a table with the columns onset, offset and label."
        )
    names = _named_tiers(tiers_of)
    if tier and tier not in names:
        raise InputError(f"There is no tier {tier!r} with labels. There is: {listed(names) or 'none'}.")
    tier = tier or next(iter(names), "")
    if len(names) > 1:
        files.notes.append(f"The labels are those of the tier “{tier}”.")
    tracks = [
        Track(name, sounds.get(name), _named(tiers_of[name].get(tier, ()))) for name in {**sounds, **tiers_of}
    ]
    return Tracks(tracks, names, files.notes)


def _sounds(files: Collection) -> Iterator[tuple[str, Audio]]:
    total = 0
    for name in files.recordings:
        audio = read_audio(files.peek(name), limits.SONG_SAMPLES)
        total += len(audio.signal)
        limits.check_sound(total, audio.sample_rate, limits.SONG_SAMPLES, "The sound of all the files")
        files.use([name])
        yield name, audio


def _loose_labels(files: Collection) -> Iterator[tuple[str, Tiers]]:
    """The labels that no recording has claimed, each under the name of what they describe."""
    by_stem: dict[str, tuple[str, Tiers]] = {}
    for name in files.unused():
        if suffix_of(name) not in {*labels.SUFFIXES, *tables.SUFFIXES, ".txt", ".lab"}:
            continue
        if is_label_table(file := files.peek(name)):
            for named, rows in read_label_table(file).items():
                yield named.replace("\\", "/") or name, {labels.AUDACITY_TIER: tuple(rows)}
        elif suffix_of(name) in labels.SUFFIXES or _is_labels(file):
            stem = str(PurePosixPath(name).with_suffix(""))  # TIMIT has a file for each tier
            by_stem.setdefault(stem, (name, {}))[1].update(labels.read_labels(file, TIMIT_RATE))
        else:
            continue
        files.use([name])
    yield from by_stem.values()


def _is_labels(file: File) -> bool:
    """One of its first lines will do, so that a fault in another gets a message with its place."""
    if suffix_of(file.name) in tables.SUFFIXES:
        return False
    return any(map(labels.looks_like_labels, read_text(file)[:10_000].split("\n")[:10]))


def _named(tier: Sequence[Label]) -> tuple[Label, ...]:
    return tuple(sorted(label for label in tier if label.text))


def _named_tiers(tiers_of: dict[str, Tiers]) -> list[str]:
    names = [name for tiers in tiers_of.values() for name, tier in tiers.items() if _named(tier)]
    if tiers_of and not names:
        raise InputError(f"None of the labels of {listed(tiers_of, 3)} has a text.")
    return list(dict.fromkeys(names))


def label_files(tracks: Sequence[Track], kind: str) -> list[File]:
    """A file for each track, in one of the `LABEL_FORMATS`, named like its recording."""
    files: dict[str, File] = {}
    for name, audio, marks in tracks:
        duration = len(audio.signal) / audio.sample_rate if audio else 0
        data = (
            labels.write_praat(marks, duration, "syllables")
            if kind == "praat"
            else labels.write_audacity(marks)
        )
        stem = free = PurePosixPath(name).stem or "labels"
        while free.casefold() in files:
            free = f"{stem} ({len(files) + 1})" if free == stem else f"{free}+"
        files[free.casefold()] = File(free + LABEL_FORMATS[kind], data)
    return list(files.values())
