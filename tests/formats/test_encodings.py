import pytest

from gi_core import formats
from gi_core.errors import InputError
from gi_core.formats import File
from gi_core.formats.source import encoding_note
from gi_core.linear import Sample


@pytest.mark.parametrize(
    ("encoding", "name", "positive", "negative"),
    [
        ("cp1251", "Windows-1251", "мама", "рама"),
        ("gbk", "GBK", "我爱你", "你我"),
        ("shift_jis", "Shift-JIS", "ああいい", "あ"),
        ("cp1252", "Windows-1252", "français", "déjà"),
        ("utf-16", "UTF-16", "да", "a"),
    ],
)
@pytest.mark.parametrize("form", ["+ {}\r\n- {}\r\n", "string;label\r\n{};1\r\n{};0\r\n"])
def test_a_sample_names_its_encoding(encoding, name, positive, negative, form):
    opened = formats.open_sample(File("a.txt", form.format(positive, negative).encode(encoding)))
    assert opened.sample == Sample([positive], [negative])
    assert opened.summary.endswith(f"The encoding was taken to be {name}.")


@pytest.mark.parametrize(
    "text", ["", "λ", "é", "S -> aSb | λ", "+AGE-", "GIF89a", "a" * 300_000 + "λ"], ids=len
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_utf_8_is_never_taken_for_another_encoding(text, encoding):
    file = File("a.txt", text.encode(encoding))
    assert (formats.read_text(file), encoding_note(file)) == (text, "")


@pytest.mark.parametrize(
    "text",
    ["S -> aSb | é", "Größe;Höhe\n1;2\n", "t;°C\n", "ação\nnão\n", "S -> “a” S", "– a"],
)
def test_short_western_text(text):
    assert formats.read_text(File("a.txt", text.encode("cp1252"))) == text


@pytest.mark.parametrize("encoding", ["gbk", "shift_jis"])
def test_a_grammar_from_east_asia(encoding):
    assert formats.read_text(File("a.txt", "S → aSb | λ".encode(encoding))) == "S → aSb | λ"


def test_a_wrong_guess_is_named():
    file = File("a.txt", "a droit à la".encode("cp1252"))  # too short for the detector
    assert formats.read_text(file) == "a droit à la" or "Windows-1251" in encoding_note(file)


def test_bytes_that_no_encoding_explains():
    with pytest.raises(InputError, match="unknown encoding"):
        formats.read_text(File("a.txt", b"a\x81"))
