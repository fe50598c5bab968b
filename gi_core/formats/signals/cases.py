"""A labelled set of recordings, in any layout, as cases for a recogniser."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from gi_core import limits
from gi_core.errors import InputError
from gi_core.formats.signals import labelling, segments
from gi_core.formats.signals.audio import SUFFIXES, read_audio
from gi_core.formats.signals.collection import Collection, Recording, in_upload, listed, upload_of
from gi_core.formats.signals.segments import Annotated, choose
from gi_core.formats.source import File, Source, suffix_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Layout = Literal["folders", "table", "segments", "names"]
CONTEXT_SECONDS = 0.15
_OVERRUN_SECONDS = 0.05


@dataclass(frozen=True, eq=False)
class Case:
    """One labelled signal. `context` is the signal with some of the recording around it, to listen to."""

    name: str
    label: str
    signal: NDArray[np.float64]
    sample_rate: int
    speaker: str | None
    context: NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Cases:
    """`sample_rate` is the lowest of the cases', and `available` counts the labels before any choice."""

    cases: tuple[Case, ...]
    sample_rate: int
    notes: tuple[str, ...]
    layout: Layout
    tiers: tuple[str, ...]
    available: dict[str, int]


def together(uploads: Sequence[Sequence[File]]) -> tuple[File, ...]:
    """The files of several uploads as one set for `read_cases`. A file uploaded twice counts once.

    >>> cat, dog = File("cat/1.wav", b"meow"), File("dog/1.wav", b"woof")
    >>> [file.name for file in together([[cat], [dog], [cat]])]
    ['(upload 1)/cat/1.wav', '(upload 2)/dog/1.wav']
    """
    if len(uploads) == 1:
        return tuple(uploads[0])
    # A recording that came alone and also inside its folder stays there, since the folder may label it.
    in_folders = {
        File(file.name[at + 1 :], file.data)
        for upload in uploads
        for file in upload
        for at, letter in enumerate(file.name)
        if letter == "/" and _is_recording(file)
    }
    seen: set[File] = set()
    kept: list[list[File]] = []
    for upload in uploads:
        names = {file.name for file in seen}
        new = [file for file in upload if file not in seen and file not in in_folders]
        if any(_is_recording(file) and file.name in names for file in new):
            # Other recordings under the same names need their own labels, even if those are the same.
            new += [file for file in upload if file in seen and not _is_recording(file)]
        seen.update(new)
        if new:
            kept.append(new)
    if len(kept) == 1:
        return tuple(kept[0])
    return tuple(File(in_upload(n, file.name), file.data) for n, new in enumerate(kept, 1) for file in new)


def _is_recording(file: File) -> bool:
    return suffix_of(file.name) in SUFFIXES


def read_cases(
    files_or_folder: Source | Sequence[Source],
    labels: Sequence[str] = (),
    before: Sequence[str] = (),
    tier: str | None = None,
) -> Cases:
    """The cases with one of `labels`. Segments come from `tier`, or the first, with one of `before` next."""
    files = Collection(files_or_folder)
    if not files.recordings:
        raise InputError("There are no recordings among these files.")
    labels, before = ((each,) if isinstance(each, str) else each for each in (labels, before))
    if recordings := labelling.from_tables(files):
        return _whole(files, "table", recordings + labelling.from_uploads(files, recordings), labels, before)
    if annotated := segments.annotated(files):
        return _segmented(files, annotated, labels, before, tier)
    named = labelling.from_names(files.recordings)
    if len(set(map(upload_of, files.recordings))) > 1:
        recordings = labelling.from_uploads(files, in_tables=[])
    else:
        recordings = labelling.from_folders(files, files.recordings)
    if recordings:
        return _whole(files, "folders", recordings, labels, before)
    if named:
        return _whole(files, "names", named, labels, before)
    raise InputError(
        "The recordings have no labels. Use a folder a class, a table with the columns file and label, "
        "TIMIT, Praat or Audacity label files named like the recordings, or names such as 7_jackson_3.wav."
    )


def _whole(
    files: Collection,
    layout: Layout,
    recordings: list[Recording],
    labels: Sequence[str],
    before: Sequence[str],
) -> Cases:
    if before:
        raise InputError(
            "“Before” needs label files. Here each recording is one case, so nothing follows it."
        )
    files.use(recording.name for recording in recordings)

    def cases() -> Iterator[Case]:
        for name, label, speaker in recordings:
            if not labels or label in labels:
                signal, sample_rate = read_audio(files.peek(name))
                yield Case(name, label, signal, sample_rate, speaker, signal)

    return _collect(
        files, cases(), layout, (), Counter(recording.label for recording in recordings), labels, before
    )


def _segmented(
    files: Collection,
    recordings: list[Annotated],
    labels: Sequence[str],
    before: Sequence[str],
    tier: str | None,
) -> Cases:
    tiers = {recording.name: recording.tiers() for recording in recordings}
    names = tuple(dict.fromkeys(name for each in tiers.values() for name in each if choose(each[name])))
    if not names:
        raise InputError(
            "The label files name no stretch of time. Points and unnamed stretches are not cases."
        )
    tier = names[0] if tier is None else tier
    if tier not in names:
        raise InputError(f"There is no tier {tier}. The tiers are {listed(names)}.")
    files.skip([name for name in tiers if tier not in tiers[name]], f"no tier {tier}")
    marks = {name: each.get(tier, ()) for name, each in tiers.items()}
    available = Counter(label.text for each in marks.values() for label in choose(each))
    cases = (
        case
        for recording in recordings
        if choose(marks[recording.name], labels, before)
        for case in _cut(files, recording, tier, labels, before)
    )
    return _collect(files, cases, "segments", names, available, labels, before)


def _cut(
    files: Collection, recording: Annotated, tier: str, labels: Sequence[str], before: Sequence[str]
) -> Iterator[Case]:
    signal, rate = read_audio(files.peek(recording.name))
    chosen = choose(recording.tiers(rate)[tier], labels, before)
    margin = round(CONTEXT_SECONDS * rate)
    # A slice keeps the whole recording in memory, which a few short cases are not worth.
    sparse = sum((label.end - label.start) * rate + 2 * margin for label in chosen) < len(signal)
    for label in chosen:
        name = f"{recording.name} at {label.start:.3f} s"
        if label.end > len(signal) / rate + _OVERRUN_SECONDS:
            raise InputError(
                f"{recording.name} lasts {len(signal) / rate:.2f} s, but its label {label.text} ends at "
                f"{label.end:.2f} s. Do the labels belong to another recording or sample rate?"
            )
        start, end = round(label.start * rate), min(round(label.end * rate), len(signal))
        if start >= end:
            files.skip([name], "no samples")
            continue
        first = max(start - margin, 0)
        context = signal[first : end + margin].copy() if sparse else signal[first : end + margin]
        yield Case(name, label.text, context[start - first : end - first], rate, recording.speaker, context)


def _collect(
    files: Collection,
    cases: Iterable[Case],
    layout: Layout,
    tiers: tuple[str, ...],
    available: Counter[str],
    labels: Sequence[str],
    before: Sequence[str],
) -> Cases:
    kept, total = [], 0
    for case in cases:
        total += len(case.signal)
        limits.check_sound(total, case.sample_rate, limits.SAMPLES, "The chosen set of cases")
        kept.append(case)
    files.notes += notes_on_choice(kept, available, labels, before)
    files.skip_unused()
    sample_rate, notes = min(case.sample_rate for case in kept), tuple(dict.fromkeys(files.notes))
    return Cases(tuple(kept), sample_rate, notes, layout, tiers, dict(sorted(available.items())))


def notes_on_choice(
    chosen: Sequence[Case],
    available: Counter[str],
    labels: Sequence[str],
    before: Sequence[str],
    following: Sequence[str] = (),
) -> list[str]:
    """Sentences on the labels that chose nothing. `following` are labels that only ever follow a case."""
    context = f" before {listed(before)}" if before else ""
    if not chosen:
        raise InputError(
            f"There is no case of {listed(labels) or 'any label'}{context}. "
            f"The labels are {listed(sorted(available), most=80)}."
        )
    found, notes = {case.label for case in chosen}, []
    if missing := [label for label in labels if label not in found]:
        notes.append(f"There is no case of {listed(missing)}{context}.")
    if unknown := [label for label in before if label not in available and label not in following]:
        notes.append(f"There is no label {listed(unknown)}.")
    return notes
