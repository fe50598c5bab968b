"""Each limit from both sides, in a process of its own with capped memory and processor time."""

import io
import os
import subprocess
import sys
import zipfile

import numpy as np
import openpyxl
import pytest
import soundfile
from PIL import Image

from gi_core import limits
from gi_core.paths import APP

pytest.importorskip("resource", reason="Windows cannot cap a process with setrlimit")

PROGRAM = """
import resource, sys
if sys.platform != "darwin":  # macOS does not enforce this cap
    resource.setrlimit(resource.RLIMIT_AS, ({megabytes} << 20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, ({seconds},) * 2)
from gi_core import formats, hml, sources
from gi_core.errors import InputError
from gi_core.formats import source
from gi_core.formats import tables
from gi_core.runs.description import Teach
path = sys.argv[1]
try:
    print({count})
except InputError as error:
    print(error)
"""


def capped(count, path, megabytes, seconds):
    program = PROGRAM.format(count=count, megabytes=megabytes, seconds=seconds)
    one_thread = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run(
        [sys.executable, "-c", program, path], capture_output=True, text=True, env=one_thread, cwd=APP
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def text(path, n):
    path.write_text(("the cat sat on a mat" * (n // 20 + 1))[:n])


def fasta(path, n):
    path.write_text(">one\n" + ("ACGT" * 25 + "\n") * (n // 100) + "A" * (n % 100))


def flac(path, n):
    soundfile.write(path, np.zeros(n, dtype=np.int16), 16000)


def song(path, n):
    flac(path, n)


def png(path, n):
    Image.new("1", (5000, -(-n // 5000))).save(path)


def table(path, n):
    path.write_text(("1," * 99 + "1\n") * (n // 100) + "1\n" * (n % 100))


def workbook(path, n):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active.append([1])
    book.save(saved)
    path.write_bytes(saved.getvalue())
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/media/picture.bmp", bytes(n - sum(p.file_size for p in archive.infolist())))


def strings(path, n):
    path.write_text("".join(f"+ {i}\n" for i in range(n)))


def long_sample(path, n):
    path.write_text(("+ " + "a" * 10_000 + "\n") * (n // 10_000) + "+ b" * (n % 10_000))


def long_string(path, n):
    path.write_text("+ " + "a" * n)


def grammar(path, n):
    path.write_text("".join(f"N{i} -> 'a' N{(i + 1) % n} | 'b'\n" for i in range(n)))


LEARNED = "hml.learn(sources.from_file(source.load(path)).sequences, 1)"
SYMBOLS = f"sum(map(len, (model := {LEARNED}).residual)) + model.rules[0].count"
CELLS = "sum(len(row.cells) for row in tables.read_tables(path)[0])"


def examples(path, count):
    path.write_text(" ".join(map(str, range(count))))


def long_example(path, count):
    path.write_text("a" * count)


TAUGHT = "Teach(examples=tuple((text, True) for text in open(path).read().split())).examples"
CASES = [
    (limits.SYMBOLS, text, "a.txt", SYMBOLS, None),
    (limits.SYMBOLS, fasta, "a.fa", "len(formats.read_fasta(path)[0].bases)", None),
    (limits.SAMPLES, flac, "a.flac", "len(formats.read_audio(path).signal)", None),
    (limits.SONG_SAMPLES, song, "a.flac", "len(formats.read_tracks([path]).tracks[0].audio.signal)", None),
    (limits.PIXELS, png, "a.png", "formats.read_image(path).size", None),
    (limits.CELLS, table, "a.csv", CELLS, None),
    (limits.WORKBOOK_BYTES, workbook, "a.xlsx", CELLS, 1),
    (limits.STRINGS, strings, "a.txt", "len(formats.read_sample(path))", None),
    (limits.SAMPLE_TEXT, long_sample, "a.txt", "formats.read_sample(path).counts.total()", 4000),
    (limits.STRING_LENGTH, long_string, "a.txt", "len(*formats.read_sample(path).positive)", None),
    (limits.EXAMPLES, examples, "a.txt", f"len({TAUGHT})", None),
    (limits.EXAMPLE_LENGTH, long_example, "a.txt", f"len({TAUGHT}[0][0])", None),
    (limits.NON_TERMINALS, grammar, "a.txt", "len(formats.read_grammar(path).nonterminals)", None),
]


@pytest.mark.parametrize(
    ("limit", "make", "name", "count", "expected"), CASES, ids=[case[1].__name__ for case in CASES]
)
def test_both_sides(tmp_path, limit, make, name, count, expected):
    path = tmp_path / name
    make(path, limit.most)
    assert capped(count, path, megabytes=2000, seconds=30) == str(expected or limit.most)
    make(path, limit.most + 1)
    assert f"{limit.most:,} {limit.unit}" in capped(count, path, megabytes=500, seconds=8)
    path.unlink()


def test_resampling_cannot_grow_past_the_limit(tmp_path):
    soundfile.write(path := tmp_path / "slow.wav", np.sin(np.arange(100_000)), 1)
    like = "sources.from_sound([hml.resample(range(9), 1, 1)], 16000, '')"
    count = f"sources.from_file(source.load(path), like={like})"
    assert "limit of 20.8 minutes at 16 kHz" in capped(count, path, megabytes=500, seconds=8)


def test_every_limit_is_tried_and_documented():
    manual = (APP / "docs" / "limits.md").read_text(encoding="utf-8")
    for limit in vars(limits).values():
        if isinstance(limit, limits.Limit):
            assert limit in [case[0] for case in CASES]
            assert f"{limit.most:,} {limit.unit}" in manual


def test_the_limit_of_a_recording_counts_one_channel_and_is_stated_in_minutes(tmp_path):
    count = "len(formats.read_audio(path).signal)"
    soundfile.write(path := tmp_path / "a.flac", np.zeros((5 * 60 * 48_000, 2), np.int16), 48_000)
    assert capped(count, path, megabytes=700, seconds=8) == "14400000"
    soundfile.write(path, np.zeros((7 * 60 * 48_000, 2), np.int16), 48_000)
    assert "limit of 6.9 minutes at 48 kHz" in capped(count, path, megabytes=500, seconds=8)
