"""The sheets of an xlsx workbook, as rows of text."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache, partial
from io import BytesIO
from typing import TYPE_CHECKING, Any, Literal, Self

from gi_core import limits
from gi_core.formats.source import File, decoding

if TYPE_CHECKING:
    from openpyxl import Workbook

Content = Literal["number", "date", "truth value", "formula"]
_EXPECTED = "an xlsx workbook"


class Converted(str):
    """A cell that is not stored as it was typed. It holds a formula only if no value is stored with it."""

    holds: Content

    def __new__(cls, text: str, holds: Content) -> Self:
        cell = super().__new__(cls, text)
        cell.holds = holds
        return cell


def held_in(cell: str) -> Content | None:
    return cell.holds if isinstance(cell, Converted) else None


def read_sheets(file: File) -> dict[str, Iterator[tuple[int, list[str]]]]:
    """The numbered rows of each visible sheet, with formulas as they were last calculated."""
    from zipfile import ZipFile

    with decoding(file, _EXPECTED):
        with ZipFile(BytesIO(file.data)) as archive:
            limits.check(sum(part.file_size for part in archive.infolist()), limits.WORKBOOK_BYTES, file.name)
        book = _open(file, data_only=True)
        visible = [sheet.title for sheet in book.worksheets if sheet.sheet_state == "visible"]
    return {title: _rows(file, book, title) for title in visible}


def _open(file: File, data_only: bool) -> Workbook:
    from openpyxl import load_workbook

    return load_workbook(BytesIO(file.data), read_only=True, data_only=data_only)


def _cells(book: Workbook, title: str) -> Iterator[Any]:
    sheet: Any = book[title]
    sheet.reset_dimensions()  # Some programs state a wrong size.
    yield from sheet.iter_rows()


def _rows(file: File, book: Workbook, title: str) -> Iterator[tuple[int, list[str]]]:
    formulas = cache(partial(_formulas, file, title))  # A second pass, which few sheets need.
    with decoding(file, _EXPECTED):
        for line, row in enumerate(_cells(book, title), 1):
            yield line, [_text(cell, formulas) for cell in row] or [""]


def _formulas(file: File, title: str) -> set[str]:
    rows = _cells(_open(file, data_only=False), title)
    return {cell.coordinate for row in rows for cell in row if cell.data_type == "f"}


def _text(cell: Any, formulas: Callable[[], set[str]]) -> str:
    value, shown_as = cell.value, cell.number_format or "General"
    if value is None:
        # A cell that the file leaves out has no coordinate, and a formula that gave "" has the type str.
        if hasattr(cell, "coordinate") and cell.data_type != "str" and cell.coordinate in formulas():
            return Converted("=", "formula")
        return ""
    if isinstance(value, bool):
        return Converted(str(value).upper(), "truth value")
    if cell.data_type == "d":
        return Converted(str(value).removesuffix(" 00:00:00"), "date")
    if isinstance(value, str) or shown_as == "@":
        return str(value).strip()
    if isinstance(value, int) and len(shown_as) > 1 and not shown_as.strip("0"):
        return str(value).zfill(len(shown_as))
    return Converted(str(value), "number")
