"""The files of a labelled set, from a folder or an upload, and what was left out of them."""

import re
from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from gi_core.errors import InputError
from gi_core.formats.signals import audio
from gi_core.formats.source import File, Source, load, suffix_of

_UPLOAD = re.compile(r"^\(upload \d+\)/")


class Recording(NamedTuple):
    """A file that is one case as a whole."""

    name: str
    label: str
    speaker: str | None


def listed(names: Iterable[str], most: int = 20) -> str:
    """
    >>> listed("abcd", most=2)
    'a, b and 2 more'
    """
    names = list(names)
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")


def in_upload(number: int, name: str) -> str:
    """A file's name in a set of several uploads, each of which has a folder of its own."""
    return f"(upload {number})/{name}"


def upload_of(name: str) -> str:
    return name.removesuffix(own_name(name))


def own_name(name: str) -> str:
    """
    >>> own_name(in_upload(2, "cat/1.wav")), own_name("cat/1.wav")
    ('cat/1.wav', 'cat/1.wav')
    """
    return _UPLOAD.sub("", name)


def nearest(recordings: list[str], name: str) -> list[str]:
    """Of the recordings that a table or a label file could mean, those uploaded with it, if there are any."""
    return [each for each in recordings if upload_of(each) == upload_of(name)] or recordings


class Collection:
    """Files by name. Those on disk are read only when they are asked for."""

    def __init__(self, given: Source | Sequence[Source]) -> None:
        self._sources = _gather(given)
        self._unused = set(self._sources)
        self.notes: list[str] = []
        self.names = [
            name
            for name in sorted(self._sources, key=lambda name: (name.casefold(), name))
            if not any(part.startswith(".") or part == "__MACOSX" for part in name.split("/"))
        ]
        sounds = dict.fromkeys(name for name in self.names if suffix_of(name) in audio.SUFFIXES)
        copies = [name for name in sounds if name.rpartition(".")[0] in sounds]
        self.skip(copies, "a second copy of a recording")
        self.recordings = [name for name in sounds if name in self._unused]

    def peek(self, name: str) -> File:
        return File(name, load(self._sources[name]).data)

    def unused(self) -> list[str]:
        return [name for name in self.names if name in self._unused]

    def use(self, names: Iterable[str]) -> None:
        self._unused.difference_update(names)

    def skip(self, names: Sequence[str], reason: str) -> None:
        self.use(names)
        if names:
            self.notes.append(f"Skipped, {reason}: {listed(names)}.")

    def skip_unused(self) -> None:
        self.skip([name for name in self.recordings if name in self._unused], "no label")
        self.skip(sorted(self._unused), "neither a recording nor its labels")


def _gather(given: Source | Sequence[Source]) -> dict[str, Source]:
    if isinstance(given, str | PathLike):
        folder = Path(given)
        if not folder.is_dir():
            raise InputError(f"{folder} is not a folder.")
        return {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
    sources: dict[str, Source] = {}
    for source in [given] if isinstance(given, File) else given:
        path = source.name if isinstance(source, File) else Path(source).as_posix()
        name = "/".join(part for part in path.split("/") if part not in ("", ".", ".."))
        if sources.setdefault(name, source) != source:
            raise InputError(
                f"Two different files are named {name}. Keep them in their folders, or rename one."
            )
    return sources
