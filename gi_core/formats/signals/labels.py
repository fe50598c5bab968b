"""Label files, which name stretches of a recording: TIMIT's, Praat's and Audacity's."""

import math
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from gi_core.errors import InputError
from gi_core.formats.source import File, Source, decoding, load, read_text, suffix_of

AUDACITY_TIER = "labels"
TIMIT_TIERS = {".phn": "phones", ".wrd": "words"}
SUFFIXES = {*TIMIT_TIERS, ".textgrid"}

_TEXTGRID_START = re.compile(r'\s*File type ?= ?"ooTextFile')
_AUDACITY_START = re.compile(r"\s*\d[-+\d.,eE]* *\t *\d[-+\d.,eE]* *(\t|\n|$)")
_PRAAT_ITEM = re.compile(r'"((?:[^"]|"")*+)"|(?<![^\s=])([-+]?\.?\d\S*)|!.*')  # a text, a number or a comment
_TIMES_IN_A_LABEL = {"IntervalTier": 2, "TextTier": 1}
_T = TypeVar("_T", str, float)


class Label(NamedTuple):
    """A stretch of a recording, in seconds, and its name. A point starts where it ends."""

    start: float
    end: float
    text: str


Tiers = dict[str, tuple[Label, ...]]


def looks_like_labels(text: str) -> bool:
    return bool(_TEXTGRID_START.match(text) or _AUDACITY_START.match(text))


def read_labels(source: Source, sample_rate: int = 16000) -> Tiers:
    """The labels of each tier, unnamed ones included. TIMIT's count samples, at `sample_rate`."""
    file = load(source)
    text = unicodedata.normalize("NFC", read_text(file))
    suffix = suffix_of(file.name)
    if not text.strip():
        raise InputError(f"{file.name} holds no labels.")
    if suffix == ".textgrid" or _TEXTGRID_START.match(text):
        return _praat(file, text)
    lines = {
        f"{file.name}, line {number}": line.strip()
        for number, line in enumerate(text.split("\n"), 1)
        if line.strip() and not line.startswith("\\")  # Audacity's frequencies
    }
    if suffix in TIMIT_TIERS:
        return {TIMIT_TIERS[suffix]: tuple(_timit(line, where, sample_rate) for where, line in lines.items())}
    return {AUDACITY_TIER: tuple(_audacity(line, where) for where, line in lines.items())}


def _timit(line: str, where: str, sample_rate: int) -> Label:
    if not (match := re.fullmatch(r"(\d+)\s+(\d+)\s+(\S+)", line)):
        raise InputError(f"{where}: expected first sample, last sample and label, not {line[:80]!r}.")
    return checked_label(float(match[1]) / sample_rate, float(match[2]) / sample_rate, match[3], where)


def _audacity(line: str, where: str) -> Label:
    fields = line.split("\t", maxsplit=2)
    try:
        start, end = (float(time.replace(",", ".")) for time in fields[:2])
    except ValueError:
        raise InputError(
            f"{where}: expected start, end and text with tabs between, not {line[:80]!r}."
        ) from None
    return checked_label(start, end, "".join(fields[2:]), where)


def _praat(file: File, text: str) -> Tiers:
    """The long and the short form hold the same texts and numbers. Words such as `xmin =` are decoration."""
    values = (
        float(item[2]) if item[2] else item[1].replace('""', '"')
        for item in _PRAAT_ITEM.finditer(text)
        if item.lastindex
    )

    def take(kind: type[_T]) -> _T:
        if not isinstance(value := next(values, None), kind):
            raise ValueError(f"{value!r} is no {kind.__name__}")
        return value

    tiers: Tiers = {}
    with decoding(file, "a Praat TextGrid saved as text"):
        _file_type, _object_class, _start, _end = take(str), take(str), take(float), take(float)
        for number in range(1, int(take(float)) + 1):
            tier_class, name, _start, _end = take(str), take(str), take(float), take(float)
            name = f"{name} ({number})" if name in tiers else name
            labels = []
            for _ in range(int(take(float))):
                times = [take(float) for _ in range(_TIMES_IN_A_LABEL[tier_class])]
                if times[0] < 0:
                    raise InputError(
                        f"{file.name} has times below zero. In Praat, shift them to start at zero."
                    )
                labels.append(checked_label(times[0], times[-1], take(str), f"{file.name}, tier {name}"))
            tiers[name] = tuple(labels)
        if next(values, None) is not None:
            raise InputError(f"{file.name} is damaged: it holds more labels or tiers than it announces.")
    return tiers


def checked_label(start: float, end: float, text: str, where: str) -> Label:
    if not 0 <= start <= end < math.inf:
        raise InputError(f"{where}: {start:g} s to {end:g} s is not a stretch of time.")
    return Label(start, end, text.strip())


def write_audacity(labels: Sequence[Label]) -> bytes:
    lines = (f"{start:.6f}\t{end:.6f}\t{' '.join(text.split())}\n" for start, end, text in labels)
    return "".join(lines).encode()


def write_praat(labels: Sequence[Label], duration: float, tier: str) -> bytes:
    """A TextGrid with one tier. Its intervals cannot overlap, so a label ends by the start of the next."""
    intervals, reached = [], 0.0
    following = [label.start for label in labels[1:]]
    for (start, end, text), latest in zip(labels, [*following, math.inf], strict=False):
        intervals += [Label(reached, start, ""), Label(start, reached := min(end, latest), text)]
    duration = max(duration, reached)
    intervals = [each for each in [*intervals, Label(reached, duration, "")] if each.start < each.end]
    lines = ['File type = "ooTextFile"', 'Object class = "TextGrid"', "", "xmin = 0", f"xmax = {duration}"]
    lines += ["tiers? <exists>", "size = 1", "item []:", "    item [1]:"]
    fields = ['class = "IntervalTier"', f"name = {_quoted(tier)}", "xmin = 0", f"xmax = {duration}"]
    fields.append(f"intervals: size = {len(intervals)}")
    for number, (start, end, text) in enumerate(intervals, 1):
        fields += [f"intervals [{number}]:", f"    xmin = {start}", f"    xmax = {end}"]
        fields.append(f"    text = {_quoted(text)}")
    return "\n".join([*lines, *(" " * 8 + field for field in fields), ""]).encode()


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
