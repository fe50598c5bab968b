"""What a spreadsheet, or an encoding that has no λ, does to strings."""

import re
from collections.abc import Mapping

from gi_core.errors import InputError
from gi_core.formats.source import File, encoding_note, is_workbook
from gi_core.formats.tables.workbooks import held_in

ROUNDED = re.compile(r"\d([.,]\d+)?[Ee]\+\d\d+")
_ERROR = re.compile(
    r"#(NAME\?|NOM\?|NOME\?|NAAM\?|ИМЯ\?|¿NOMBRE\?|N/A|NV|DIV/0!|"
    r"¡?(VALUE|WERT|VALEUR|VALOR|ЗНАЧ|REF|BEZUG|NUM|NULL|SPILL|CALC|ERROR)!)"
)
_MONTH = "(Jan|Feb|Mar|Mrz|Apr|Ma[iy]|Jun|Jul|Aug|Sep|O[ck]t|Nov|De[cz])"
_DAY_OR_YEAR_WITH_MONTH = re.compile(rf"\d\d?(-|\. ){_MONTH}(-\d\d)?|{_MONTH}[- ]\d\d")
_FULL_DATE = re.compile(r"\d\d?([/.])\d\d?\1\d{4}|\d{4}([-/])\d\d?\2\d\d?")
_RETYPE = "Format the column as text, and enter the string again."


def failed_formula(cell: str) -> str | None:
    """What to say of a cell that has no value.

    >>> failed_formula("#NAME?"), failed_formula("#a")
    ("#NAME? is a spreadsheet's error. Correct the formula, or retype the cell as text.", None)
    """
    if held_in(cell) == "formula":
        return "a formula has no stored value. Open the file in a spreadsheet, and save it again."
    if _ERROR.fullmatch(cell):
        return f"{cell} is a spreadsheet's error. Correct the formula, or retype the cell as text."
    return None


def check_cells(cells: Mapping[str, str], file: File) -> None:
    """Refuse a column of strings, given by their places, if one is not what was typed."""
    # A workbook records which cells were converted. In other tables, only their look can tell.
    dates = set() if is_workbook(file) else _stray_dates(set(cells.values()))
    for place, cell in cells.items():
        if held_in(cell) == "number":
            cause = (
                f"{cell} is stored as a number, which drops any zeros in front. "
                "Format the column as text, and check its strings."
            )
        elif held_in(cell) in ("date", "truth value"):
            cause = f"the spreadsheet made a {held_in(cell)} of the string, {cell}. {_RETYPE}"
        elif cell in dates:
            cause = f"{cell} looks like a string that a spreadsheet made a date of. {_RETYPE}"
        elif ROUNDED.fullmatch(cell) and not is_workbook(file):
            cause = f"{cell} looks like a string that a spreadsheet rounded. {_RETYPE}"
        else:
            continue
        _refuse(place, cell, cause, file)
    check_lines(cells, file)


def check_lines(strings: Mapping[str, str], file: File) -> None:
    """Refuse the damage that is plain even outside a table: an error, or ? in the place of λ."""
    for place, text in strings.items():
        if cause := failed_formula(text):
            _refuse(place, text, cause, file)
    places = [place for place, text in strings.items() if "?" in text]
    if places and all(strings[place] == "?" for place in places) and not _is_unicode(file):
        raise InputError(
            f"{places[0]}: ? may be a λ that the file's encoding could not hold. "
            "Write λ again, or keep ? if it is meant, and save as UTF-8 with a BOM (in Excel, CSV UTF-8)."
        )


def _refuse(place: str, cell: str, cause: str, file: File) -> None:
    if f'"\t{cell}"'.encode() not in file.data:  # as `write_rows` marks text
        raise InputError(f"{place}: {cause}")


def _is_unicode(file: File) -> bool:
    note = encoding_note(file)
    return "UTF" in note if note else not file.data.isascii()


def _stray_dates(strings: set[str]) -> set[str]:
    """Dates with letters or marks that no other string has. Where most strings are dates, they are meant."""
    dates = set(filter(_FULL_DATE.fullmatch, strings))
    if 2 * len(dates) >= len(strings):
        return set()
    dates.update(filter(_DAY_OR_YEAR_WITH_MONTH.fullmatch, strings))
    usual = set("0123456789").union(*(strings - dates)) if dates else set()
    return {date for date in dates if not usual.issuperset(date)}
