"""A sample from what a notebook holds: a list, a dict or a DataFrame."""

import warnings
from collections.abc import Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from numbers import Number
from typing import Any

from gi_core.errors import InputError
from gi_core.errors.arguments import checked, described
from gi_core.formats.samples import sheets
from gi_core.formats.samples.listing import LABELS, SPACED, STRING_NAMES
from gi_core.formats.samples.readings import Line, Reading, UnclearError
from gi_core.formats.samples.typed import read_lines
from gi_core.formats.tables import Row
from gi_core.linear import Sample

ColumnsByName = dict[Hashable, list[Any]]
LabelledItem = tuple[str, Any, Any]  # where it stood, the string, and its label

_MISSING = {"None", "nan", "<NA>", "NaT"}
_CHOOSE = (
    "Name the columns, as in strings='text', labels='valid'. Labels are 1 and 0, + and -, or yes and no. "
    "If every string is positive, pass only their column."
)


@checked
def to_sample(
    data: Any, strings: Hashable = None, labels: Hashable = None, reading: Reading | None = None
) -> Sample:
    """`strings` and `labels` name a table's columns, which are otherwise found as in a file.

    A table's strings are read as a file's are. Others are taken as they are, unless a `reading` is given.

    >>> to_sample({"ab": True, "a": "no"})
    Sample(positive=['ab'], negative=['a'])
    >>> to_sample({"code": ["λ", "ab", "b"], "ok": [1, 1, 0]})
    Sample(positive=['', 'ab'], negative=['b'])
    """
    if isinstance(data, Sample):
        return data
    if isinstance(data, str | bytes) or not (
        _is_list(data) or hasattr(data, "columns") or hasattr(data, "items")
    ):
        advice = (
            " For a file, use formats.read_sample." if isinstance(data, str) or hasattr(data, "parts") else ""
        )
        raise InputError(f"A sample comes from a list, a dict or a DataFrame, not {described(data)}.{advice}")
    if (
        isinstance(data, tuple)
        and len(data) == 2
        and all(_is_list(x) and not isinstance(x, tuple) for x in data)
    ):
        raise InputError(
            "Two lists could be positive and negative strings, strings and labels, or two sentences. Write "
            "{'positive': …, 'negative': …} or {'string': …, 'label': …}, or put the sentences in a list."
        )
    data = data if hasattr(data, "__len__") else list(data)
    columns = _columns(data)
    if columns is None:
        if strings is not None or labels is not None:
            raise InputError(f"strings and labels name columns, and {described(data)} has none.")
        return _sample(_entries(data), reading, is_table=False)
    is_frame = hasattr(data, "columns")
    if strings is None and labels is None and _are_named_by_label(columns, is_frame):
        entries = [
            (f"{name!r}, item {n}", string, name)
            for name, cells in columns.items()
            for n, string in enumerate(cells)
            if not _is_missing(string)
        ]
        return _sample(entries, reading, is_table=is_frame)
    places = list(data.index) if hasattr(data, "loc") else range(max(map(len, columns.values()), default=0))
    entries = _rows(columns, places, strings, labels)
    return _sample(entries, reading or ("words" if SPACED in columns else None), is_table=True)


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)


def _is_missing(value: object) -> bool:
    return not isinstance(value, str | tuple | list) and str(value) in _MISSING


def _columns(data: Any) -> ColumnsByName | None:
    """Of a DataFrame, a dict of lists or a list of dicts. An index of text counts as a column."""
    if hasattr(data, "columns"):
        if len(set(data.columns)) < len(data.columns):
            raise InputError("Two columns of the table have the same name. Rename or drop one.")
        columns = {name: list(data[name]) for name in data.columns}
        if hasattr(data, "loc") and len(data) and isinstance(data.index[0], str):
            is_named = data.index.name is not None and data.index.name not in columns
            if is_named or all(map(_holds_labels, columns.values())):
                columns[data.index.name if is_named else "the index"] = list(data.index)
        return columns
    if isinstance(data, Mapping):
        is_table = data and all(map(_is_list, data.values()))
        return {name: list(cells) for name, cells in data.items()} if is_table else None
    if len(data) and all(isinstance(item, Mapping) for item in data):
        names = dict.fromkeys(name for record in data for name in record)
        return {name: [record.get(name) for record in data] for name in names}
    return None


def _are_named_by_label(columns: ColumnsByName, is_frame: bool) -> bool:
    """As in `{"positive": […], "negative": […]}`. A frame's columns 0 and 1 are only numbered."""
    return all(
        LABELS.get(str(name).lower()) is not None and (isinstance(name, str) or not is_frame)
        for name in columns
    )


def _holds_labels(cells: Iterable[Any]) -> bool:
    return all(_is_missing(cell) or sheets.is_label(str(cell)) for cell in cells)


def _entries(data: Any) -> list[LabelledItem]:
    """Strings with their labels, as the keys of a dict or a Series or as pairs; or else positive strings."""
    if isinstance(data, Mapping) or (hasattr(data, "loc") and _is_labelled(data.items())):
        return [(f"Item {n}", string, label) for n, (string, label) in enumerate(data.items())]
    if _is_labelled(data):
        return [(f"Item {n}", string, label) for n, (string, label) in enumerate(data)]
    return [(f"Item {n}", string, True) for n, string in enumerate(data)]


def _is_labelled(items: Iterable[Any]) -> bool:
    """`("ab", "yes")` might be a string of two words, but not when all the others end in a label too."""
    pairs = list(items)
    return all(_is_list(pair) and len(pair) == 2 and not isinstance(pair[0], Number) for pair in pairs) and (
        _holds_labels(label for _, label in pairs) or any(not isinstance(label, str) for _, label in pairs)
    )


def _rows(
    columns: ColumnsByName, places: Sequence[Any], strings: Hashable, labels: Hashable
) -> list[LabelledItem]:
    listed = ", ".join(map(repr, list(columns)[:12]))
    for name in strings, labels:
        if name is not None and name not in columns:
            raise InputError(f"The table has no column {name!r}. It has {listed}.")
    if len({len(cells) for cells in columns.values()}) > 1:
        raise InputError(
            f"The columns {listed} differ in length. For two lists, name them positive and negative."
        )
    if not places:
        return []
    if strings is None or labels is None:
        if not (found := _found(columns, strings, labels)):
            raise InputError(f"It is unclear which of {listed} hold the strings and the labels. {_CHOOSE}")
        strings, labels = found
    marks = [True] * len(places) if labels is None else columns[labels]
    return [
        (f"Row {place!r}", string, mark)
        for place, string, mark in zip(places, columns[strings], marks, strict=True)
        if not (_is_missing(string) and _is_missing(mark))
    ]


def _found(columns: ColumnsByName, strings: Hashable, labels: Hashable) -> tuple[Hashable, Hashable] | None:
    """The columns that a file's reader would take, of all or else of those that are more than numbers."""

    def title(name: Hashable) -> str:
        """A column that was named has the usual title, and no other has."""
        for given, usual in (strings, STRING_NAMES), (labels, sheets.LABEL_NAMES):
            if given is not None and name == given:
                return min(usual)
        is_taken = str(name).lower() in (STRING_NAMES if strings is not None else sheets.LABEL_NAMES)
        return "" if is_taken and (strings, labels) != (None, None) else str(name)

    numbers = [name for name, cells in columns.items() if all(isinstance(c, Number) for c in cells)]
    every = [name for name in columns if not (name in numbers and str(name).startswith("Unnamed: "))]
    if len(every) == 1:
        return every[0], None
    for names in every, [name for name in every if name not in numbers or _holds_labels(columns[name])]:
        header = Row(0, tuple(map(title, names)))
        rows = zip(*(columns[name] for name in names), strict=True)
        data = [Row(0, tuple("" if _is_missing(cell) else str(cell) for cell in row)) for row in rows]
        with suppress(InputError):
            label = sheets.label_column(header, data, "")
            string, *more = sheets.string_columns(header, data, label, "")
            if not more and string < len(names):
                if label is not None:
                    return names[string], names[label]
                if names is every:
                    sheets.refuse_unknown_labels(data, string, "")
                    return names[string], None
    return None


def _label(place: str, mark: Any) -> bool | None:
    text = "?" if _is_missing(mark) else sheets.as_label(str(mark).strip()) or "?"
    if text in ("-1", "-1.0"):
        raise InputError(f"{place}: -1 could mean negative or unlabelled. Write 0 or None.")
    if text not in LABELS:
        raise InputError(f"{place}: {described(mark)} is not a label. Use 1 and 0, + and -, or yes and no.")
    return LABELS[text]


def _sample(entries: Sequence[LabelledItem], reading: Reading | None, is_table: bool) -> Sample:
    labelled = [(place, string, _label(place, mark)) for place, string, mark in entries]
    kept = [entry for entry in labelled if entry[2] is not None]
    for place, string, _ in kept:
        if _is_missing(string):
            raise InputError(
                f"{place}: the string is missing. pandas reads an empty cell, NA and null as NaN: "
                "pass keep_default_na=False, or drop the row."
            )
        if isinstance(string, Number):
            raise InputError(
                f"{place}: {string} is a number, which drops any zeros in front. "
                "Read the column with dtype=str, or convert it with astype(str)."
            )
    if not kept:
        raise InputError("No string has a label." if entries else "There are no strings.")
    if len(kept) < len(labelled):
        warnings.warn(f"Strings with no label were left out: {len(labelled) - len(kept):,}.", stacklevel=4)
    if not (is_table or reading) or not all(isinstance(string, str) for _, string, _ in kept):
        return Sample(*([string for _, string, label in kept if label == side] for side in (True, False)))
    lines = [Line(place, string.strip(), label) for place, string, label in kept]
    try:
        return read_lines(lines, reading, labelled=True).sample
    except UnclearError as error:
        choices = " or ".join(f"reading={each!r}" for each in error.readings.values())
        raise InputError(f"{error} To read it as it stands, pass {choices}.") from None
