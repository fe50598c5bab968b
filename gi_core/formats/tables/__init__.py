"""Any table, as rows of text cells: CSV with any separator, or an xlsx workbook."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from io import StringIO
from itertools import chain, islice
from typing import NamedTuple

from gi_core import limits
from gi_core.errors import InputError
from gi_core.formats.source import Source, is_workbook, load, read_text, suffix_of
from gi_core.formats.tables.workbooks import read_sheets

_TO_CONVERT = {".xls", ".ods", ".numbers"}
SUFFIXES = {".csv", ".tsv", ".xlsx", ".xlsm"} | _TO_CONVERT
HEAD = 2000  # The rows that decide how a table is laid out.
_SEPARATORS = "\t;,|"  # A tie goes to the earlier, since commas also stand inside numbers.
_UNSPLIT_NUMBERS = re.compile(r"\d[;\t] *-?\d")
_TEXT_MARK = re.compile(r'(?<![^,\n])"\t')  # as `write_rows` starts a cell
_CONVERTED = re.compile(r"\s*([-=+@#'＝＋－＠]|(true|false)$|\W*\d|[a-z]{3,9}[-/ .]*\d+$)", re.I)


class Row(NamedTuple):
    """Trimmed cells, up to the last that holds something, and the line where they start."""

    line: int
    cells: tuple[str, ...]

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


@dataclass(frozen=True)
class Sheet:
    """Rows to go through once. A workbook has no `separator`, and names its `sheet` if it has several."""

    file_name: str
    head: list[Row]
    rest: Iterator[Row]
    separator: str | None
    sheet: str | None = None

    def __iter__(self) -> Iterator[Row]:
        return chain(self.head, self.rest)

    @property
    def name(self) -> str:
        return f"{self.file_name}, sheet “{self.sheet}”" if self.sheet else self.file_name


def peek(rows: Iterable[Row]) -> tuple[list[Row], Iterator[Row]]:
    rest = iter(rows)
    return list(islice(rest, HEAD)), rest


def column_letters(index: int) -> str:
    """
    >>> column_letters(1), column_letters(26)
    ('B', 'AA')
    """
    before, last = divmod(index, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


def write_rows(rows: Iterable[Iterable[object]]) -> bytes:
    """CSV for a spreadsheet. Text that it would take for a formula, number or date gets a tab in front."""
    text = StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        writer.writerow(
            f"\t{cell}" if isinstance(cell, str) and _CONVERTED.match(cell) else cell for cell in row
        )
    return text.getvalue().encode("utf-8-sig")


def read_tables(source: Source) -> list[Sheet]:
    """The one table of a text, or a workbook's visible sheets that hold something, or else an empty one.

    A table has the rows that hold something, titles and header included. `0011` and `NA` stay as they are.
    """
    file = load(source)
    if suffix_of(file.name) in _TO_CONVERT:
        raise InputError(f"{file.name} is in a format that cannot be read. Save it as xlsx or CSV.")
    if is_workbook(file):
        sheets = {title: peek(_filled(rows, file.name)) for title, rows in read_sheets(file).items()}
        filled = [title for title, (head, _) in sheets.items() if head]
        tables = [Sheet(file.name, *sheets[title], None, title if filled[1:] else None) for title in filled]
        return tables or [Sheet(file.name, *peek([]), None)]
    text = read_text(file)
    if stated := re.match(r'"?sep=([^\n"])"?[,;\t]*(?=\n)', text):
        text = text[stated.end() :]
    separator = stated[1] if stated else max(_SEPARATORS, key=lambda each: _fit(text[:100_000], each))
    return [Sheet(file.name, *peek(_filled(_delimited(text, separator, file.name), file.name)), separator)]


def _filled(rows: Iterable[tuple[int, list[str]]], name: str) -> Iterator[Row]:
    total = 0
    for line, cells in rows:
        total += len(cells)
        limits.check(total, limits.CELLS, name)
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Row(line, tuple(cells))


def _fit(text: str, separator: str) -> int:
    """How many of the first rows the separator cuts into the same number of cells."""
    text = _TEXT_MARK.sub('"', text)
    rows = []
    with suppress(csv.Error):
        reader = csv.reader(StringIO(text), delimiter=separator, skipinitialspace=True)
        rows = list(islice(filter(None, reader), 200))
    widths = Counter(len(row) for row in rows if len(row) > 1 and not any(map(_UNSPLIT_NUMBERS.search, row)))
    return max(widths.values(), default=0)


def _delimited(text: str, separator: str, name: str) -> Iterator[tuple[int, list[str]]]:
    csv.field_size_limit(max(len(text), csv.field_size_limit()))
    read = partial(csv.reader, delimiter=separator, skipinitialspace=separator != " ")
    cells_at_most = text.count(separator) + text.count("\n") + (not text.endswith("\n"))
    if cells_at_most > limits.CELLS.most:
        # Separators between quotes start no cell. An empty line counts as one, as in a workbook.
        exact = sum(len(row) or 1 for row in read(StringIO(text))) if '"' in text else cells_at_most
        limits.check(exact, limits.CELLS, name)
    # Alone on a line, two quotes stand for the empty string, so they are kept as the cell's text.
    reader = read(('""""""\n' if line == '""\n' else line for line in StringIO(text)), strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, [cell.strip() for cell in cells]
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(f"{name}, line {line}: a quote is not closed where its cell ends.") from None
