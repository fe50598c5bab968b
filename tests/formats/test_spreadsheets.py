"""What spreadsheets do to samples and to columns of numbers."""

from datetime import date
from io import BytesIO
from zipfile import ZipFile

import pytest
from formats.specimens import saved, text_file
from openpyxl import Workbook

from gi_core import formats
from gi_core.errors import InputError
from gi_core.formats import File
from gi_core.linear import Sample

NOTES = [["Notes on week 3"], ["Collected by Ann"], ["Version", 1]]
LABELLED = [["label", "string"], [1, "ab"], [0, "ba"]]
SAMPLE = Sample(["ab"], ["ba"])


def workbook(formatted=(), **sheets):
    book = Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    for cell, number_format in formatted:
        sheet[cell].number_format = number_format
    return saved(book, "a.xlsx")


def calculated(file, stored):
    """The workbook with a text stored as the value of its one formula, in B4."""
    with ZipFile(BytesIO(file.data)) as old, ZipFile(data := BytesIO(), "w") as new:
        for name in old.namelist():
            part = old.read(name).decode().replace('<c r="B4">', '<c r="B4" t="str">')
            new.writestr(name, part.replace("<v />", "<v/>").replace("<v/>", f"<v>{stored}</v>"))
    return File(file.name, data.getvalue())


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("=B2&B3", "a formula has no stored value"),
        ("#NAME?", "#NAME. is a spreadsheet's error"),
        (date(2024, 1, 2), "made a date of the string, 2024-01-02"),
        (True, "made a truth value of the string, TRUE"),
        (11, "11 is stored as a number"),
    ],
)
def test_damaged_cells_of_a_workbook(cell, cause):
    with pytest.raises(InputError, match=f"a.xlsx, cell B4: .*{cause}"):
        formats.open_sample(workbook(Data=[*LABELLED, [1, cell]]))
    with pytest.raises(InputError, match=f"a.xlsx, cell A2: .*{cause}"):
        formats.open_sample(workbook(Data=[["ab"], [cell]]))
    with pytest.raises(InputError, match=f"sheet “Data”, cell B4: .*{cause}"):
        formats.open_sample(workbook(Notes=NOTES, Data=[*LABELLED, [1, cell]]))


def test_a_label_with_no_stored_value():
    with pytest.raises(InputError, match="cell A4: a formula has no stored value"):
        formats.open_sample(workbook(Data=[*LABELLED, ["=A2", "b"]]))


@pytest.mark.parametrize("stored", ["abba", ""])
def test_a_calculated_formula_gives_its_value(stored):
    file = calculated(workbook(Data=[*LABELLED, [1, "=B2&B3"]]), stored)
    assert formats.read_sample(file).positive == {("a", "b"), tuple(stored)}


@pytest.mark.parametrize(
    ("cell", "number_format", "string"),
    [(11, "0000", "0011"), (11, "@", "11"), (None, "@", ""), ("?", "@", "?"), ("2-Jan", "@", "2-Jan")],
)
def test_cells_that_are_what_they_show(cell, number_format, string):
    file = workbook([("B4", number_format)], Data=[*LABELLED, [1, cell]])
    assert formats.read_sample(file) == Sample(["ab", string], ["ba"])


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("#NAME?", "spreadsheet's error"),
        ("#WERT!", "spreadsheet's error"),
        ("02-Jan", "made a date of"),
        ("1/2/2003", "made a date of"),
        ("?", "may be a λ"),
    ],
)
def test_damaged_cells_of_a_csv(cell, cause):
    with pytest.raises(InputError, match=f"a.csv, cell B4: .*{cause}"):
        formats.open_sample(text_file("a.csv", f"label,string\n1,1-1-1-1\n0,1-\n1,{cell}\n"))


@pytest.mark.parametrize("text", ["ab\n?\n", "+ ab\n+ ?\n"])
def test_lambda_lost_from_a_list(text):
    with pytest.raises(InputError, match=r"line 2: \? may be a λ"):
        formats.open_sample(text_file("a.txt", text))
    assert formats.read_sample(text_file("a.txt", f"\ufeff{text}")) == Sample(["ab", "?"])


def test_dates_may_be_the_language():
    file = text_file("a.csv", "string,label\n2024-01-02,1\n1999-12-31,1\nsoon,0\n")
    assert formats.read_sample(file) == Sample(["2024-01-02", "1999-12-31"], ["soon"])


@pytest.mark.parametrize(
    ("rows", "sample"),
    [
        (LABELLED, SAMPLE),
        (LABELLED[1:], SAMPLE),
        ([["+ ab"], ["- ba"]], SAMPLE),
        ([*LABELLED[:2], [0, "ba", None, "a remark"]], SAMPLE),
        ([[None, "ab"], [None, "ba"]], Sample(["ab", "ba"])),
    ],
)
def test_notes_before_a_sample(rows, sample):
    opened = formats.open_sample(workbook(Notes=NOTES, Data=rows))
    assert opened.sample == sample
    assert "of sheet “Data”" in opened.summary


def test_the_first_of_two_labelled_sheets_is_read():
    opened = formats.open_sample(workbook(Train=LABELLED, Test=[*LABELLED, [1, "aabb"]]))
    assert opened.sample == SAMPLE
    assert opened.summary.endswith("from column B of sheet “Train”, and the labels from column A.")


def test_two_sheets_without_labels_are_unclear():
    with pytest.raises(InputError, match="sheet “Good” or sheet “Bad” could hold the strings"):
        formats.open_sample(workbook(Good=[["ab"]], Bad=[["ba"]]))


def test_notes_before_numbers():
    columns = formats.read_columns(workbook(Notes=NOTES, Data=[["x"], [1.5], [2]]))
    assert (columns["x"].tolist(), columns.table_name) == ([1.5, 2], "a.xlsx, sheet “Data”")


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        (None, "“x” has a gap"),
        ("=B2*2", "a formula has no stored value"),
        ("#DIV/0!", "spreadsheet's error"),
        (date(2024, 1, 2), "'2024-01-02' in “x” is not a number"),
    ],
)
def test_a_fault_spoils_only_its_own_column(cell, cause):
    columns = formats.read_columns(workbook(Data=[["t", "x"], [1, 5], [2, cell], [3, 7]]))
    assert (list(columns), "x" in columns, columns["t"].tolist()) == (["t", "x"], True, [1, 2, 3])
    with pytest.raises(InputError, match=f"cell B3: .*{cause}.* Or choose another column: t"):
        columns["x"]


def test_a_column_of_formulas_with_no_values_is_not_passed_over():
    with pytest.raises(InputError, match="cell B2: a formula has no stored value"):
        formats.read_columns(workbook(Data=[["t", "x"], [1, "=A2*2"], [2, "=A3*2"]]))["x"]


@pytest.mark.parametrize(
    ("cell", "cause"), [("", "“x” has a gap"), ("about 12", "'about 12'"), ("１２", "'１２'")]
)
def test_a_spoiled_first_row_is_no_header(cell, cause):
    with pytest.raises(InputError, match=f"line 2: {cause}"):
        formats.read_columns(text_file("a.csv", f"name,x\nAnn,{cell}\nBob,2\nCy,3\n"))["x"]


@pytest.mark.parametrize("top", ["May\nname,Trial 1", "name,Trial 1\n,m/s2", "name,Trial 1\ntext,kg m-3"])
def test_a_header_may_hold_digits(top):
    (values,) = formats.read_columns(text_file("a.csv", f"{top}\nBob,2\nCy,3\n")).values()
    assert values.tolist() == [2, 3]
