"""Recordings with label files, and the choice of segments by label and by what follows."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import PurePosixPath
from typing import NamedTuple

from gi_core.errors import InputError
from gi_core.formats.signals import labels
from gi_core.formats.signals.collection import Collection, nearest, own_name
from gi_core.formats.signals.labels import Label, Tiers
from gi_core.formats.source import File, read_text, suffix_of


class Annotated(NamedTuple):
    """A recording's name and its label files."""

    name: str
    label_files: list[File]

    @property
    def speaker(self) -> str | None:
        """TIMIT has a folder a speaker."""
        is_timit = any(suffix_of(file.name) in labels.TIMIT_TIERS for file in self.label_files)
        return (PurePosixPath(own_name(self.name)).parent.name or None) if is_timit else None

    def tiers(self, sample_rate: int = 16000) -> Tiers:
        return {
            tier: marks
            for file in self.label_files
            for tier, marks in labels.read_labels(file, sample_rate).items()
        }


def parse_selection(text: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The labels to choose, and those that must follow. Commas separate them, or else spaces do.

    >>> parse_selection("k, p, t before uh")
    (('k', 'p', 't'), ('uh',))
    """
    chosen, *following = re.split(r"(?<!\S)before(?!\S)", unicodedata.normalize("NFC", text), flags=re.I)
    if len(following) > 1 or (following and not _items(following[0])):
        raise InputError("Write “before” once, with labels after it, as in “k, p, t before uh”.")
    return _items(chosen), _items("".join(following))


def _items(text: str) -> tuple[str, ...]:
    items = text.split("," if "," in text else None)
    return tuple(dict.fromkeys(filter(None, map(str.strip, items))))


def annotated(files: Collection) -> list[Annotated]:
    """The recordings that have label files of the same stem: beside them, or else in another folder."""
    by_stem: dict[str, list[str]] = defaultdict(list)
    for name in files.recordings:
        by_stem[stem_of(name)].append(name)
    found: dict[str, list[File]] = defaultdict(list)
    for name in files.names:
        matches = nearest(by_stem.get(stem_of(name), []), name)
        if not matches or suffix_of(name) not in {*labels.SUFFIXES, ".txt"}:
            continue
        beside = [match for match in matches if _folder(match) == _folder(name)]
        if not beside and (len(matches) > 1 or suffix_of(name) in labels.TIMIT_TIERS):
            continue
        file = files.peek(name)
        if suffix_of(name) != ".txt" or labels.looks_like_labels(read_text(file)):
            recording, *copies = beside or matches
            found[recording].append(file)
            files.use([name, recording])
            files.skip(copies, f"the same stem as {recording}")
    return [Annotated(name, found[name]) for name in files.recordings if name in found]


def _folder(name: str) -> str:
    return own_name(name).rpartition("/")[0].casefold()


def stem_of(name: str) -> str:
    return PurePosixPath(name).stem.casefold().removesuffix(".wav")


def choose(tier: Sequence[Label], chosen: Sequence[str] = (), before: Sequence[str] = ()) -> list[Label]:
    """The named stretches with one of the `chosen` labels and one of `before` next. Empty means any."""
    stretches = sorted(label for label in tier if label.end > label.start)
    return [
        label
        for label, following in zip_longest(stretches, [label.text for label in stretches[1:]])
        if label.text and (not chosen or label.text in chosen) and (not before or following in before)
    ]
