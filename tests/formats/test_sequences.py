"""Text, FASTA, tables and images."""

import subprocess
import sys

import numpy as np
import pytest
from formats.specimens import saved, text_file
from openpyxl import Workbook
from PIL import Image

from gi_core import formats, limits
from gi_core.errors import InputError
from gi_core.formats import File
from gi_core.formats.tables import read_tables


def columns(text):
    return {name: values.tolist() for name, values in formats.read_columns(text_file("a.csv", text)).items()}


def workbook(*rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    return book


def test_importing_the_readers_loads_no_heavy_library():
    heavy = {"numpy", "soundfile", "PIL", "openpyxl", "chardet"}
    code = f"import sys, gi_core.formats; print(*{heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b""


def test_an_upload_is_never_opened_as_a_path():
    assert formats.read_text(File(__file__, b"uploaded")) == "uploaded"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_text_as_it_is_saved(encoding, newline):
    assert formats.read_text(File("a.txt", f"é{newline}€".encode(encoding))) == "é\n€"


def test_binary_data_is_not_text():
    with pytest.raises(InputError, match="binary"):
        formats.read_text(File("a.txt", bytes(range(256))))


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("a.txt", "In 1948 it was proclaimed.", "text"),
        ("a.txt", "> you wrote\nthanks\n", "text"),
        ("a.txt", "0110100110", "text"),
        ("a.txt", ">one\nacgt\n", "fasta"),
        ("a.txt", "1\t2\n3\t4\n", "table"),
        ("a.txt", "0,5\t0,7\tk\n", "labels"),
        ("SA1.PHN", "0 5 k\n", "labels"),
        ("A.JPG", "", "image"),
        ("recording", "RIFF1234WAVE", "audio"),
    ],
)
def test_kinds(name, text, kind):
    assert formats.kind_of(text_file(name, text)) == kind


def test_fasta_is_unwrapped_and_folded():
    file = text_file("a.fa", "; note\n>one x\r\nacgN\r\n\r\nNT-T\n>two\n  1 ggcc aa\n")
    assert formats.read_fasta(file) == (("one x", "ACGNNTT"), ("two", "GGCCAA"))


@pytest.mark.parametrize(
    ("text", "cause"), [(">a\n", "no bases"), (">a\nAC\nA?", "line 3"), ("hello\nAC", "starts with >")]
)
def test_bad_fasta(text, cause):
    with pytest.raises(InputError, match=cause):
        formats.read_fasta(text_file("a.fa", text))


@pytest.mark.parametrize(
    "text",
    [
        "t,x\n1,0.5\n2,-1200\n",
        "sep=;\nt;x\n1;0,5\n2;-1.200\n",
        "Levels, May\n\nt;x;\n1;0,5;\n;;\n2;−1200;\n",
        "Rate,50\nt,site,x\n1,a,.5\n2,b,-1.2e3\n",
        'x,t\n"0.5",1\n"-1,200",2\n',
        "t\tx\n1\t0,5\n2\t-1200\n",
        "t x\n1  0.5\n2  -1200\n",
    ],
)
def test_columns_as_they_are_saved(text):
    assert columns(text) == {"t": [1, 2], "x": [0.5, -1200]}


@pytest.mark.parametrize(
    "text",
    [
        "1.5\n2\n3",
        "1,5\n2\n3",
        "x\n1,5\n2,0\n3,0",
        "1.5 2 3",
        "[1.5, 2, 3]",
        "1,5; 2; 3",
        "1,5 2 3",
        "1.5,2,3",
    ],
)
def test_bare_lists(text):
    assert list(columns(text).values()) == [[1.5, 2, 3]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("t,x\n1,2\n2,\n3,4", "line 3: “x” has a gap"),
        ("x\n1\noops\n3", "line 3: 'oops'"),
        ("x\nNA\n1\n3", "line 2: 'NA'"),
        ("x\nabout 1.5\n1\n3", "line 2: 'about 1.5'"),
        ("t;x\n1;1.234\n2;987", "line 2: 1.234 could have decimals or thousands"),
        ("x\n1,234\n2,345", "line 2: 1,234 could have"),
        ("1,5\n2,7", "line 1: 1,5 could be one number or two"),
        ("1 234\n2 345", "line 1: 1 234 could be one number or several"),
        ("t;x\n1;1.5\n2;2,5", "line 3.*another decimal mark"),
        ("t,x\n1,2,5\n2,3,5", "line 2 has more cells"),
        ("site,x\na,1\nb,2\nTotal,3", "line 4"),
        ('t,x\n1,"2\n2,3', "line 2: a quote"),
        ("a,b\nc,d", "no column of numbers"),
    ],
)
def test_unclear_columns(text, cause):
    with pytest.raises(InputError, match=cause):
        columns(text)


def test_cells_stay_text_and_keep_their_lines():
    rows = read_tables(text_file("a.csv", '0011;NA\n\n"a\nb";1\n;0\n'))[0]
    assert list(rows) == [(1, ("0011", "NA")), (3, ("a\nb", "1")), (5, ("", "0"))]


def test_a_workbook():
    book = workbook(["Title"], [], ["id", "x"], [11, 1.234], ["0012", 2])
    book.active["A4"].number_format = "0000"
    book.create_sheet("Empty", 0)
    file = saved(book, "a.xlsx")
    assert list(read_tables(file)[0])[2:] == [(4, ("0011", "1.234")), (5, ("0012", "2"))]
    assert formats.read_columns(file)["x"].tolist() == [1.234, 2]


def test_a_workbook_is_judged_unpacked(monkeypatch):
    file = saved(workbook(*([f"{row}" + "a" * 30_000] for row in range(5))), "a.xlsx")
    monkeypatch.setattr(limits, "WORKBOOK_BYTES", limits.Limit(5 * len(file.data), "bytes"))
    with pytest.raises(InputError, match="limit"):
        list(read_tables(file)[0])


def test_an_image_is_turned_upright():
    exif = Image.Exif()
    exif[0x0112] = 6  # Shown a quarter turn clockwise.
    file = saved(Image.fromarray(np.uint8([[1, 2], [3, 4]])), "a.png", "PNG", exif=exif)
    assert formats.read_image(file).tolist() == [[3, 1], [4, 2]]


@pytest.mark.parametrize(
    ("pixels", "grey"),
    [
        (np.uint8([[[0, 0, 0, 0], [0, 0, 0, 255]]]), [255, 0]),
        (np.uint16([[0, 13107, 65535]]), [0, 51, 255]),
        (np.uint16([[0, 819, 4095]]), [0, 51, 255]),
    ],
)
@pytest.mark.parametrize("form", ["PNG", "TIFF"])
def test_transparent_and_deep_images(pixels, grey, form):
    image = formats.read_image(saved(Image.fromarray(pixels), "a", form))
    assert (image.dtype, image.tolist()) == (np.uint8, [grey])


@pytest.mark.parametrize("size", [b"5000 4001", b"90000 90000"])
def test_an_image_is_judged_by_its_header(size):
    with pytest.raises(InputError, match="20,000,000 pixels"):
        formats.read_image(File("a.pgm", b"P5 " + size + b" 255 "))


def test_a_limit_includes_its_own_value():
    limits.check(200_000, limits.STRINGS, "The sample")
    with pytest.raises(InputError, match="The sample is past the limit of 200,000 strings"):
        limits.check(200_001, limits.STRINGS, "The sample")
