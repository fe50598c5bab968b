"""Labels in a table: a row for each, with columns for its onset, offset and text, and perhaps its file."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import dropwhile
from typing import NamedTuple

from gi_core.errors import InputError
from gi_core.formats import tables
from gi_core.formats.signals.labels import Label, checked_label
from gi_core.formats.source import File, is_workbook, suffix_of
from gi_core.formats.tables import Row, Sheet
from gi_core.formats.tables.numerals import decimal_mark, is_number, value_of

_UNITS = {"(s|secs?|seconds)": 1, "(ms|msecs?|milliseconds)": 1000, "": 1}  # how many make a second
_ONSET, _OFFSET = "(onset|start|begin)s?(time)?", "(offset|end|stop)s?(time)?"
_LABEL = "labels?|annotation|syllable|kind|text|name|class|type"
_FILE = "(audio|sound|wav|notated)?(file(name|path)?|path)|recording|song"
_MENTIONS_ONSET = re.compile(rb"onset|start|begin", re.IGNORECASE)
_HEADER_ROWS = 20


class _Header(NamedTuple):
    line: int
    onset: int
    offset: int
    label: int
    file: int | None
    per_second: int


def is_label_table(file: File) -> bool:
    """A table whose times are not numbers, such as one of dates, is not."""
    if suffix_of(file.name) not in {*tables.SUFFIXES, ".txt"}:
        return False
    if not (is_workbook(file) or _MENTIONS_ONSET.search(file.data[:10_000].replace(b"\0", b""))):
        return False
    try:
        found = _labelled_sheet(file)
    except InputError:
        return False
    return found is not None


def read_label_table(file: File) -> dict[str, list[Label]]:
    """The labels of each file that the table names, or all of them under ""."""
    if not (found := _labelled_sheet(file)):
        raise InputError(f"{file.name} needs a header with the columns onset, offset and label.")
    sheet, header = found
    rows = list(dropwhile(lambda row: row.line <= header.line, sheet))
    mark = decimal_mark(row.cell(column) for row in rows for column in (header.onset, header.offset))
    mark = mark or ("," if header.per_second == 1 and "," in rows[0].cell(header.offset) else ".")
    labels = defaultdict(list)
    for row in rows:
        where = f"{sheet.name}, line {row.line}"
        start, end = (value_of(row.cell(column), mark) for column in (header.onset, header.offset))
        if start is None or end is None:
            wrong = row.cell(header.onset if start is None else header.offset)
            raise InputError(f"{where}: expected a time as a number, not {wrong[:80]!r}.")
        label = checked_label(
            start / header.per_second, end / header.per_second, row.cell(header.label), where
        )
        labels["" if header.file is None else row.cell(header.file)].append(label)
    return labels


def write_label_table(labels: Mapping[str, Sequence[Label]]) -> bytes:
    rows = [
        (name, round(start, 6), round(end, 6), text) for name in labels for start, end, text in labels[name]
    ]
    return tables.write_rows([("file", "onset", "offset", "label"), *rows])


def _labelled_sheet(file: File) -> tuple[Sheet, _Header] | None:
    for sheet in tables.read_tables(file):
        for header in filter(None, map(_header, sheet.head[:_HEADER_ROWS])):
            if any(is_number(row.cell(header.onset)) for row in sheet.head if row.line > header.line):
                return sheet, header
    return None


def _header(row: Row) -> _Header | None:
    words = [re.sub(r"[\W_]", "", cell.casefold()) for cell in row.cells]

    def column(*patterns: str) -> int | None:
        return next(
            (n for each in patterns for n, word in enumerate(words) if re.fullmatch(each, word)), None
        )

    for unit, per_second in _UNITS.items():
        onset, offset, label = column(_ONSET + unit), column(_OFFSET + unit), column(*_LABEL.split("|"))
        if onset is not None and offset is not None and label is not None:
            return _Header(row.line, onset, offset, label, column(_FILE), per_second)
    return None
