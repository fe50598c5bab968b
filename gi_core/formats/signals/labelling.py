"""Labels for whole recordings: from a table, from folders, or from file names."""

import re
import unicodedata
from collections import Counter, defaultdict
from itertools import takewhile
from pathlib import PurePosixPath

from gi_core.errors import InputError
from gi_core.formats import tables
from gi_core.formats.signals.collection import Collection, Recording, listed, nearest, own_name, upload_of
from gi_core.formats.source import suffix_of
from gi_core.formats.tables import Row

_HEADERS = (
    re.compile(r"(audio|sound|wav)?(file(name|path)?|fname|path|recording)|audio|wav|clip"),
    re.compile(r"label|class(name|label)?|category|target"),
    re.compile(r"(speaker|talker|subject)(id|name)?"),
)
_SPLITS = {"train", "training", "test", "testing", "dev", "val", "valid", "validation"}
_NAME = re.compile(r"(?P<label>[^_]+)_((?P<speaker>[^_]+)_)?\d+")


def from_tables(files: Collection) -> list[Recording]:
    """The recordings that tables list under a file column and a label column."""
    index = _Index(files.recordings)
    found: dict[str, Recording] = {}
    for name in (name for name in files.names if suffix_of(name) in tables.SUFFIXES):
        sheets = [list(table) for table in tables.read_tables(files.peek(name))] or [[]]
        rows = next(
            (rows for rows in sheets if any(None not in _columns(row)[:2] for row in rows)), sheets[0]
        )
        header = next((row for row in rows if None not in _columns(row)[:2]), None)
        if header is None:
            if any(suffix_of(cell) and index.find(cell, name) for row in rows for cell in row.cells):
                raise InputError(
                    f"{name} lists recordings, but needs a header with the columns file and label."
                )
            continue
        files.use([name])
        columns = _columns(header)
        for row in rows[rows.index(header) + 1 :]:
            where = f"{name}, line {row.line}"
            file, label, speaker = ("" if column is None else row.cell(column) for column in columns)
            if not (file and label):
                raise InputError(f"{where} has no {'label' if file else 'file'}.")
            matches = nearest(index.find(file, name), name)
            if len(matches) != 1:
                cause = f"could be {listed(matches)}" if matches else "is not among the recordings"
                raise InputError(f"{where}: {file} {cause}.")
            recording = Recording(matches[0], label, speaker or None)
            if found.setdefault(recording.name, recording) != recording:
                raise InputError(f"{where}: {file} is listed before with another label or speaker.")
    return list(found.values())


def _columns(row: Row) -> list[int | None]:
    """Where the row has the headers of the file, the label and the speaker."""
    words = [re.sub(r"[\W_]", "", cell.casefold()) for cell in row.cells]
    return [next((n for n, word in enumerate(words) if header.fullmatch(word)), None) for header in _HEADERS]


def _parts(path: str) -> tuple[str, ...]:
    return PurePosixPath(unicodedata.normalize("NFC", own_name(path)).casefold().replace("\\", "/")).parts


class _Index:
    """Finds recordings by the end of their path, in any case, with or without the file's ending."""

    def __init__(self, names: list[str]) -> None:
        self._names = set(names)
        self._by_ending: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for name in names:
            for parts in (_parts(name), _parts(name.rpartition(".")[0])):
                for start in range(len(parts)):
                    self._by_ending[parts[start:]].append(name)

    def find(self, cell: str, table: str) -> list[str]:
        if (beside := str(PurePosixPath(table).parent / cell)) in self._names:
            return [beside]
        parts = _parts(cell)
        for start in range(len(parts)):
            if names := self._by_ending.get(parts[start:]):
                # Folders that the cell names must not be contradicted by the recording's own.
                return [
                    name
                    for name in names
                    if not start or len(_parts(name)) == len(parts) - start or _is_beside(name, table)
                ]
        return []


def _is_beside(name: str, table: str) -> bool:
    return PurePosixPath(own_name(name)).parent == PurePosixPath(own_name(table)).parent


def _folders(name: str) -> list[str]:
    return [part for part in own_name(name).split("/")[:-1] if part.casefold() not in _SPLITS]


def from_folders(files: Collection, names: list[str]) -> list[Recording]:
    """A folder a class, and inside it perhaps a folder a speaker. Train and test folders are merged."""
    paths = {name: _folders(name) for name in names}
    shared = len(list(takewhile(lambda level: len(set(level)) == 1, zip(*paths.values(), strict=False))))
    folders = {name: path[shared:] for name, path in paths.items() if path[shared:]}
    named = {recording.name: recording for recording in from_names(names)}
    if len({path[0] for path in folders.values()}) < 2 or all(
        name in named and named[name].speaker == path[0] for name, path in folders.items()
    ):
        return []
    if any(len(path) > 1 for path in folders.values()):
        files.notes.append("The outer folders were read as classes, and the folders inside them as speakers.")
    recordings = []
    for name, (label, *inner) in folders.items():
        speaker = named[name].speaker if name in named and named[name].label == label else None
        recordings.append(Recording(name, label, inner[0] if inner else speaker))
    return recordings


def from_names(names: list[str]) -> list[Recording]:
    """Names such as 7_jackson_3.wav (label, speaker, take) or yes_3.wav (label, take)."""
    return [
        Recording(name, match["label"], match["speaker"])
        for name in names
        if (match := _NAME.fullmatch(PurePosixPath(name).stem))
    ]


def from_uploads(files: Collection, in_tables: list[Recording]) -> list[Recording]:
    """The recordings of the uploads that have no table. One with several classes is read as it is alone.

    Any other adds to a class that its folders or names mention, or else its folder is a class of its own.
    """
    done = {upload_of(recording.name) for recording in in_tables}
    uploads: dict[str, list[str]] = defaultdict(list)
    for name in files.recordings:
        if upload_of(name) not in done:
            uploads[upload_of(name)].append(name)
    named = {recording.name: recording for recording in from_names(files.recordings)}
    sizes = Counter(recording.label for recording in named.values())
    found, others = [], []
    for names in uploads.values():
        labels = {named[name].label for name in names if name in named}
        singles = sum(sizes[label] == 1 for label in labels)  # words that occur once are titles, not classes
        if recordings := from_folders(files, names):
            found += recordings
        elif len(labels) > 1 and singles < 2:
            found += from_names(names)
        else:
            others += names
    classes = {recording.label for recording in in_tables + found}
    for name in others:
        _, label, speaker = named.get(name, Recording(name, "", None))
        clues = [clue for clue in (*reversed(_folders(name)), label) if clue and clue != speaker]
        if clues:
            chosen = next((clue for clue in clues if clue in classes), clues[0])
            found.append(Recording(name, chosen, speaker if chosen == label else None))
    return sorted(found)
