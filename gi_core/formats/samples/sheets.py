"""Samples in spreadsheets: a column of strings, and a column of labels."""

import re
from collections.abc import Collection
from dataclasses import replace
from itertools import islice

from gi_core import limits
from gi_core.errors import InputError
from gi_core.formats import tables
from gi_core.formats.samples import damage, lists
from gi_core.formats.samples.listing import LABELS, SPACED, STRING_NAMES, Listing, positives, spaced, to_write
from gi_core.formats.samples.readings import Line
from gi_core.formats.samples.typed import numbered_lines, read_lines
from gi_core.formats.source import File, is_workbook, read_text, suffix_of
from gi_core.formats.tables import Row, Sheet, column_letters, read_tables, write_rows
from gi_core.linear import Sample

_VERDICTS = {
    word for word in LABELS if word.startswith(("accept", "reject", "pos", "neg", "valid", "invalid"))
}
LABEL_NAMES = {"label", "labels", "class", "result", "expected", "member", "accept", "accepted", "valid"}
_NUMBER_NAMES = {"id", "index", "#", "no.", "nr", "nr."}
_WITH_DECIMALS = re.compile(r"([01])([.,]0+)?(e\+00)?")
_MOST_TITLES = 50
_ADVICE = "Add a header that names one column string and one label."


def is_table(file: File) -> bool:
    """By its name or, for other text, by a column of labels beside another column."""
    if suffix_of(file.name) in tables.SUFFIXES or is_workbook(file):
        return True
    lines = numbered_lines(read_text(file))
    if lists.is_labelled(lines):
        return False
    try:
        (table,) = read_tables(file)
    except InputError:  # It is a list with stray quotes, unless a header says otherwise.
        (table,) = read_tables(File(file.name, lines[0][1].replace('"', "").encode()))
        return len((_header(table.head) or Row(0, ())).cells) > 1
    head = table.head[:200]
    return 2 * _count_labelled(head) >= len(head) > 0 or len((_header(head) or Row(0, ())).cells) > 1


def read(file: File) -> Listing:
    table = _choose_sheet(read_tables(file))
    rows = list(islice(table, limits.STRINGS.most + _MOST_TITLES + 1))
    limits.check(len(rows) - _MOST_TITLES, limits.STRINGS, file.name)
    header = _header(rows)
    below = rows[rows.index(header) :] if header else rows
    if len(filled := _filled_columns(below)) == 1:
        (column,) = filled
        _check_cells(below, column, table, file)
        listing = lists.read_lines([(row.line, row.cells[column]) for row in below], table.name)
        return listing.noting(_columns_note(table, [column], None))
    start = next((n for n, row in enumerate(rows[:_MOST_TITLES]) if _is_data(row, rows)), 0)
    if not (data := below[1:] if header else rows[start:]):
        return Listing("a table", [])
    if header and table.separator:
        _refuse_wide_rows(header, data, table.name)
    label = label_column(header, data, table.name)
    columns = string_columns(header, data, label, table.name)
    form = "a workbook" if table.separator is None else "TSV" if table.separator == "\t" else "CSV"
    if len(columns) == 1:
        _check_cells(data, columns[0], table, file)
    if label is None:
        refuse_unknown_labels(data, columns[0], table.name)
        listing = positives(form, (_unlabelled(row, columns[0], table.name) for row in data))
    else:
        if not header:
            _refuse_unclear_top(rows[:start], data, columns[0], label, table.name)
        listing = Listing(form, [_line(row, columns, label, table.name) for row in data])
    if len(columns) > 1:
        listing = replace(listing, format=f"{form} with a symbol a column", literal=True)
    elif _named(header, {SPACED}):
        listing = replace(listing, literal=True)
    return listing.noting(_columns_note(table, columns, label))


def _choose_sheet(sheets: list[Sheet]) -> Sheet:
    """The first with labels, or else the one with a header, or else the one that is not notes."""

    def signs_of_a_sample(sheet: Sheet) -> tuple[bool, bool, bool]:
        rows, header = sheet.head, _header(sheet.head)
        below = rows[rows.index(header) + 1 :] if header else rows
        lines = [(row.line, row.cells[0]) for row in below if row.cells[0]]
        labelled = 2 * _count_labelled(below) > len(below) or (lines and lists.is_labelled(lines))
        sentences = sum(any(" " in cell for cell in row.cells) for row in rows)
        return bool(labelled) and len(rows) > 1, bool(header), 2 * sentences < len(rows)

    signs = list(map(signs_of_a_sample, sheets))
    first, *rivals = (sheet for sheet, its in zip(sheets, signs, strict=True) if its == max(signs))
    if rivals and not max(signs)[0]:
        raise InputError(
            f"{first.file_name}: sheet “{first.sheet}” or sheet “{rivals[0].sheet}” could hold the strings. "
            f"{_ADVICE}"
        )
    return first


def _count_labelled(rows: list[Row]) -> int:
    return sum(len(row.cells) > 1 and any(map(is_label, row.cells)) for row in rows)


def _columns_note(table: Sheet, columns: list[int], label: int | None) -> str:
    first, last = column_letters(columns[0]), column_letters(columns[-1])
    strings = f"column {first}" if first == last else f"columns {first} to {last}"
    sheet = f" of sheet “{table.sheet}”" if table.sheet else ""
    labels = "" if label is None else f", and the labels from column {column_letters(label)}"
    return f"The strings are from {strings}{sheet}{labels}."


def _check_cells(rows: list[Row], column: int, table: Sheet, file: File) -> None:
    place = f"{table.name}, cell {column_letters(column)}"
    damage.check_cells({f"{place}{row.line}": row.cell(column) for row in rows}, file)


def as_label(cell: str) -> str:
    """
    >>> as_label("Yes"), as_label("1,00"), as_label("0.0E+00")
    ('yes', '1', '0')
    """
    return cell[0] if _WITH_DECIMALS.fullmatch(cell.lower()) else cell.lower()


def is_label(cell: str) -> bool:
    return as_label(cell) in LABELS or cell == "-1"


def _is_data(row: Row, rows: list[Row]) -> bool:
    return any(map(is_label, row.cells)) and (len(row.cells) > 1 or is_label(rows[-1].cells[0]))


def _named(header: Row | None, names: Collection[str]) -> list[int]:
    return [n for n, cell in enumerate(header.cells if header else ()) if cell.lower().rstrip(":?") in names]


def _header(rows: list[Row]) -> Row | None:
    """The fullest row above the first label that names a column."""
    found = []
    for number, row in enumerate(rows[:_MOST_TITLES]):
        labels = {cell.lower() for cell in row.cells if is_label(cell)}
        if labels - LABEL_NAMES or (labels and not _named(row, STRING_NAMES)):
            break
        if _named(row, STRING_NAMES | LABEL_NAMES) and (len(row.cells) > 1 or number == 0):
            found.append(row)
    fullest = max(found, key=lambda row: len(row.cells), default=None)
    is_title = fullest and len(fullest.cells) == 1 and any(len(row.cells) > 1 for row in rows)
    return None if is_title else fullest


def _filled_columns(data: list[Row]) -> dict[int, list[str]]:
    columns: dict[int, list[str]] = {}
    for row in data:
        for index, cell in enumerate(row.cells):
            if cell:
                columns.setdefault(index, []).append(cell)
    return dict(sorted(columns.items()))


def label_column(header: Row | None, data: list[Row], name: str) -> int | None:
    found = _named(header, LABEL_NAMES)
    if not found:
        taken = _named(header, STRING_NAMES | _NUMBER_NAMES)
        shares = {
            index: sum(map(is_label, cells)) / len(cells)
            for index, cells in _filled_columns(data).items()
            if index not in taken
        }
        best = max(shares.values(), default=0)
        found = [index for index, share in shares.items() if share == best >= 0.5]
    if len(found) > 1:
        raise InputError(
            f"{name}, line {(header or data[0]).line}: column {found[0] + 1} or column {found[1] + 1} "
            f"could hold the labels. {_ADVICE}"
        )
    return found[0] if found else None


def _refuse_wide_rows(header: Row, data: list[Row], name: str) -> None:
    for row in data:
        if len(row.cells) > len(header.cells):
            raise InputError(
                f"{name}, line {row.line} has more cells than the header. "
                "Name every column, and put quotes around cells that hold the separator."
            )


def string_columns(header: Row | None, data: list[Row], label: int | None, name: str) -> list[int]:
    """One column, or several that hold a character each. A column that numbers the rows is left out."""
    if len(named := _named(header, STRING_NAMES)) == 1:
        return named
    others = {index: cells for index, cells in _filled_columns(data).items() if index != label}
    if len(others) > 1 and len(data) > 2 and _numbers_the_rows(min(others), data):
        del others[min(others)]
    place = f"{name}, line {(header or data[0]).line}"
    if label is None:
        raise InputError(
            f"{place}: no column holds labels such as 1 and 0, + and -, or yes and no. {_ADVICE}"
        )
    if len(others) > 1 and (named or any(len(cell) > 1 for cells in others.values() for cell in cells)):
        first, second, *_ = others
        raise InputError(
            f"{place}: column {first + 1} or column {second + 1} could hold the strings. {_ADVICE}"
        )
    return list(others) or [label + 1]


def _numbers_the_rows(column: int, data: list[Row]) -> bool:
    counts = [[str(n + first) for n in range(len(data))] for first in (0, 1)]
    return [row.cell(column) for row in data] in counts


def refuse_unknown_labels(data: list[Row], strings: int, name: str) -> None:
    """A column of two or three values may hold labels in other words, and so mark negative strings."""
    for column, cells in _filled_columns(data).items():
        few = 2 <= len({row.cell(column) for row in data}) <= 3 and all(" " not in cell for cell in cells)
        if few and column != strings and not _numbers_the_rows(column, data):
            raise InputError(
                f"{name}: column {column_letters(column)} could hold labels, such as {cells[0][:80]!r}. "
                "Use 1 and 0, + and -, or yes and no. If every string is positive, delete the column."
            )


def _refuse_unclear_top(above: list[Row], data: list[Row], column: int, label: int, name: str) -> None:
    """Without a known header, no string may pass for a title, and no header for a string."""
    letters = {letter for row in data for letter in row.cell(column)}
    unclear = [row for row in above if row.cell(column) and letters.issuperset(row.cell(column))]
    if [row for row in data if row.cell(label).lower() in _VERDICTS] == data[:1] != data:
        unclear += [data[0]] if any(row.cell(label) not in ("", "?") for row in data[1:]) else []
    if unclear:
        raise InputError(
            f"{name}, line {unclear[0].line} could be a heading or a string. Check its label. {_ADVICE}"
        )


def _unlabelled(row: Row, column: int, name: str) -> tuple[str, str]:
    if not row.cell(column):
        raise InputError(
            f"{name}, cell {column_letters(column)}{row.line} is empty. Write λ, or delete the row."
        )
    return f"Line {row.line}", row.cell(column)


def _line(row: Row, columns: list[int], label: int, name: str) -> Line:
    mark = row.cell(label)
    text = " ".join(map(row.cell, columns))
    for column in [*columns, label] if len(columns) > 1 else [label]:
        if cause := damage.failed_formula(row.cell(column)):
            raise InputError(f"{name}, cell {column_letters(column)}{row.line}: {cause}")
    if mark == "-1":
        raise InputError(f"{name}, line {row.line}: -1 could mean negative or unlabelled. Write 0 or ?.")
    if mark and not is_label(mark):
        raise InputError(
            f"{name}, line {row.line}: {mark[:80]!r} is not a label. Use 1 and 0, + and -, or yes and no."
        )
    return Line(f"Line {row.line}", text, LABELS.get(as_label(mark)))


def write(sample: Sample) -> bytes:
    """Symbols stand side by side where they read back so. Otherwise the header says that spaces part them."""
    strings = to_write(sample, "CSV")
    lines = [Line("", "".join(word), bool(label)) for word, label in strings]
    try:
        joined = read_lines(lines, labelled=True).sample == sample and not any(
            damage.ROUNDED.fullmatch(x.text) for x in lines
        )
    except InputError:
        joined = False
    write, heading = ("".join, "string") if joined else (spaced, SPACED)
    return write_rows([(heading, "label"), *((write(word), label) for word, label in strings)])
