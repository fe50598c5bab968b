"""On damaged bytes, a reader returns a result or raises InputError."""

import random

import pytest
from formats.specimens import saved, sound, text_file, textgrid
from openpyxl import Workbook
from PIL import Image

from gi_core import formats
from gi_core.errors import InputError
from gi_core.formats import File

ROUNDS = 200
RECORDING = sound("a.wav")
PIECES = [
    *(bytes([byte]) for byte in b'\0\xff\n\r\t ",;.-/\\[]>09'),
    b"1e999",
    b"nan",
    b"9" * 400,
    "λ".encode(),
]


def mangled(data, rng):
    for _ in range(rng.randint(1, 4)):
        start = rng.randint(0, min(len(data), rng.choice([64, len(data)])))
        end = start + rng.choice([0, 1, 1, 1, 4, len(data)])
        data = data[:start] + rng.choice([b"", rng.randbytes(1), rng.choice(PIECES)]) + data[end:]
    return data


def beside_a_recording(file):
    return formats.read_cases([RECORDING, file])


def specimens():
    book = Workbook()
    book.active.append(["t", "x"])
    book.active.append([1, 2.5])
    yield formats.read_columns, saved(book, "a.xlsx")
    sheet = book.create_sheet("Strings")
    for row in [["string", "label"], ["ab", 1], ["b", 0]]:
        sheet.append(row)
    yield formats.open_sample, saved(book, "a.xlsx")
    for text in (
        "t,x\n1,2.5\n2,3\n",
        "Title\nt;x\n1;2,5\n",
        "sep=;\n1;2\n",
        "[1, 2, 3]",
        "1,5\n2\n",
        "1 2\n3 4",
    ):
        yield formats.read_columns, text_file("a.csv", text)
    for reader in (formats.kind_of, formats.read_text, formats.read_fasta):
        yield reader, text_file("a", ">é\nACGT\nNN\n>b\nacgt\n")
    for form in ("WAV", "FLAC", "OGG", "MP3", "NIST"):
        yield formats.read_audio, sound(form, form=form)
    for form in ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP", "PPM"):
        yield formats.read_image, saved(Image.linear_gradient("L").resize((8, 8)), form, form)
    yield beside_a_recording, text_file("a.csv", "file,label,speaker\na.wav,x,ann\n")
    for name, text in [
        ("a.phn", "0 2000 k\n2000 8000 uh\n"),
        ("a.txt", "0\t0.5\tk\n\\\t1\t2\n0.5\t1\tuh\n"),
        ("a.TextGrid", textgrid()),
        ("a.TextGrid", textgrid("short_textgrid")),
    ]:
        yield formats.read_labels, text_file(name, text)
        yield beside_a_recording, text_file(name, text)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(("reader", "file"), list(specimens()))
def test_mangled_bytes(reader, file):
    reader(file)
    rng = random.Random(0)
    for _ in range(ROUNDS):
        try:
            assert reader(File(file.name, mangled(file.data, rng))) is not None
        except InputError as error:
            assert file.name in str(error) or reader is beside_a_recording
