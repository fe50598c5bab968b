"""The numeric columns of a table, or a bare list of numbers."""

from __future__ import annotations

import re
from array import array
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain
from typing import TYPE_CHECKING

from gi_core.errors import InputError
from gi_core.formats.samples.damage import failed_formula
from gi_core.formats.signals.collection import listed
from gi_core.formats.source import Source
from gi_core.formats.tables import Row, Sheet, column_letters, peek, read_tables
from gi_core.formats.tables.numerals import decimal_mark, is_number, value_of
from gi_core.formats.tables.workbooks import held_in

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_MORE_THAN_NOTES = 20  # rows with a number
_MISSING = re.compile(r"#?n/?a|nan|null|none|[-+]?inf|[-?]|#[A-Z/0]+[!?]", re.I)
_DECIMAL = re.compile(r"(?<!\w)\d+[.,．]\d")
_NUMBER = re.compile(r"(?<![\w/^(-])\d")
_SUMMARY = re.compile(r"((grand |sub)?totals?|sum|mean|average):?", re.I)


@dataclass
class _Column:
    """The numbers so far, or the first `fault`."""

    name: str
    index: int
    mark: str = "."
    values: array[float] = field(default_factory=lambda: array("d"))
    gap: int | None = None
    fault: str | None = None

    def add(self, row: Row, table: Sheet) -> None:
        """Empty cells may end a column, but no number may follow them."""
        if self.fault:
            return
        if not (text := row.cell(self.index)):
            self.gap = self.gap or row.line
        elif (value := value_of(text, self.mark)) is not None and not self.gap:
            self.values.append(value)
        elif value is not None and self.gap:
            self.fault = (
                f"{self._place(self.gap, table)}: “{self.name}” has a gap. Fill it, or delete the row."
            )
        elif cause := failed_formula(text):
            self.fault = f"{table.name}, cell {column_letters(self.index)}{row.line}: {cause}"
        else:
            cause = "has another decimal mark than the rest" if is_number(text) else "is not a number"
            self.fault = f"{self._place(row.line, table)}: {text[:80]!r} in “{self.name}” {cause}."

    def _place(self, line: int, table: Sheet) -> str:
        place = f"line {line}" if table.separator else f"cell {column_letters(self.index)}{line}"
        return f"{table.name}, {place}"


class Columns(Mapping[str, "NDArray[np.float64]"]):
    """Arrays by header. A column with a gap or a word in it raises InputError when it is looked up."""

    def __init__(self, columns: Iterable[_Column], table_name: str) -> None:
        self._columns = {column.name: column for column in columns}
        self.table_name = table_name  # the file's, and the sheet's if there are several

    def __getitem__(self, name: str) -> NDArray[np.float64]:
        import numpy as np

        if fault := self._columns[name].fault:
            sound = listed(other for other, column in self._columns.items() if not column.fault)
            raise InputError(f"{fault} Or choose another column: {sound}." if sound else fault)
        return np.array(self._columns[name].values)

    def __contains__(self, name: object) -> bool:
        return name in self._columns

    def __iter__(self) -> Iterator[str]:
        return iter(self._columns)

    def __len__(self) -> int:
        return len(self._columns)


def read_columns(source: Source) -> Columns:
    """The columns that hold mostly numbers, by their headers, or as "Column 1" and so on."""
    table = max(read_tables(source), key=lambda sheet: min(_count_numeric(sheet.head), _MORE_THAN_NOTES))
    head, rest = peek(_recut(table))
    indices = _numeric(head)
    if not indices:
        raise InputError(f"{table.name} has no column of numbers.")
    start = _first_data_row(head, indices)
    columns = list(map(_Column, _names(head[:start], indices), indices))
    for column in columns:
        try:
            column.mark = _mark(head[start:], column.index, table.separator, table.name)
        except InputError as error:
            column.fault = str(error)
    header_width = max((len(row.cells) for row in head[:start]), default=0)
    for row in chain(head[start:], rest):
        if table.separator == "," and 1 < header_width < len(row.cells):
            raise InputError(
                f"{table.name}, line {row.line} has more cells than the header. "
                "Name every column, and put quotes around cells that hold a comma."
            )
        for column in columns:
            column.add(row, table)
    if _SUMMARY.fullmatch(row.cells[0]):
        raise InputError(
            f"{table.name}, line {row.line}: “{row.cells[0]}” is not a measurement. Delete the row."
        )
    return Columns(columns, table.name)


def _count_numeric(rows: list[Row]) -> int:
    return sum(any(map(_is_numeric, row.cells)) for row in rows)


def _is_numeric(cell: str) -> bool:
    """A number, or a formula that is yet to give one."""
    return is_number(cell) or held_in(cell) == "formula"


def _recut(table: Sheet) -> Iterable[Row]:
    """Mend what a separator cannot express: a list on one line, spaces, or decimal commas in one column."""
    head, rows, name = table.head, iter(table), table.name
    if len(head) == 1:
        line, cells = head[0]
        text = f"{table.separator or ' '} ".join(cells) if len(cells) > 1 else cells[0]
        if table.separator == "," and any(" " in cell.strip("[] ") for cell in cells):
            text = ",".join(cells)
        items = [item.rstrip(",;|") for item in text.strip("[]").split()]
        return (Row(line, (item,)) for item in items) if any(map(is_number, items)) else rows
    start = next((n for n, row in enumerate(head) if all(map(is_number, row.cells[0].split() or [""]))), None)
    if start is None or table.separator is None:
        return rows
    above, data = head[:start], head[start:]
    if all(len(row.cells) == 1 for row in data) and " " in data[0].cells[0]:
        if all(is_number(row.cells[0]) for row in data):
            raise InputError(
                f"{name}, line {data[0].line}: {data[0].cells[0]} could be one number or several. "
                "Remove the spaces, or put semicolons between columns."
            )
        return (Row(row.line, tuple(" ".join(row.cells).split())) for row in rows)
    if table.separator == "," and not (above and len(above[-1].cells) > 1):
        joined = [",".join(row.cells) for row in data]
        pairs = [row for row in data if len(row.cells) > 1]
        if pairs and 2 * sum(map(is_number, joined)) > len(joined):
            if above or len(pairs) < len(data) or any(re.match(r"0\d", row.cells[1]) for row in pairs):
                return (Row(row.line, (",".join(row.cells),)) for row in rows)
            raise InputError(
                f"{name}, line {data[0].line}: {joined[0]} could be one number or two. "
                "Add a header that names each column."
            )
    return rows


def _numeric(head: list[Row]) -> list[int]:
    """The columns in which, below any header, at least half of all that is written is numbers."""
    numeric = []
    start = next((n for n, row in enumerate(head) if any(map(_is_numeric, row.cells))), len(head))
    for index in range(max((len(row.cells) for row in head), default=0)):
        cells = [cell for row in head[start:] if (cell := row.cell(index)) and not _MISSING.fullmatch(cell)]
        if cells and 2 * sum(map(_is_numeric, cells)) >= len(cells):
            numeric.append(index)
    return numeric


def _first_data_row(head: list[Row], indices: list[int]) -> int:
    """Where the numbers start. A short row such as `Rate, 50` above a header is part of the title."""

    def is_data(row: Row) -> bool:
        cells = [row.cell(index) for index in indices]
        is_title = len(row.cells) < len(head[-1].cells) and not is_number(row.cells[0]) and indices[0] == 0
        return all(map(_MISSING.fullmatch, cells)) or (any(map(_is_numeric, cells)) and not is_title)

    start = next((number for number, row in enumerate(head) if is_data(row)), 0)
    top = start
    while top and _is_spoiled(head[top - 1], head[start], indices):
        top -= 1
    has_header = top and len(head[top - 1].cells) >= len(head[start].cells)
    return top if has_header else start


def _is_spoiled(row: Row, sound: Row, indices: list[int]) -> bool:
    """Whether a row is like the `sound` one but for a gap or "about 1.5", and so is no second header."""
    words = [index for index, cell in enumerate(sound.cells) if cell and index not in indices]
    number = _NUMBER if words else _DECIMAL  # With no other column to go by, "Trial 1" is a header.
    cells = filter(None, map(row.cell, indices))
    return all(map(row.cell, words)) and all(map(number.search, cells))


def _names(above: list[Row], indices: list[int]) -> list[str]:
    """The header is the fullest row above the numbers, and the nearest of those."""
    header = max(reversed(above), key=lambda row: sum(map(bool, row.cells)), default=Row(0, ()))
    names: list[str] = []
    for index in indices:
        name = header.cell(index) or f"Column {index + 1}"
        while name in names:
            name += f" ({index + 1})"
        names.append(name)
    return names


def _mark(data: list[Row], index: int, separator: str | None, name: str) -> str:
    """A column's decimal mark, as its own numbers show it, or else the other columns'."""
    cells = chain((row.cell(index) for row in data), (cell for row in data for cell in row.cells))
    if mark := decimal_mark(cells):
        return mark
    for row in data:
        text = row.cell(index)
        if is_number(text) and ("," in text or ("." in text and separator == ";")):
            raise InputError(
                f"{name}, line {row.line}: {text} could have decimals or thousands. "
                "Save the numbers without thousands separators, or with four decimals."
            )
    return "."
