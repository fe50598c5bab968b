import csv
import random

import pytest
from formats.specimens import saved, text_file
from openpyxl import Workbook

from gi_core import formats
from gi_core.errors import InputError
from gi_core.formats import File
from gi_core.formats.samples.typed import read_typed
from gi_core.formats.tables import read_tables, write_rows
from gi_core.linear import Sample

SAMPLE = Sample(["", "0011"], ["NA", "1"])
AWKWARD = [
    *"ab01λεS\"'\\|,;#+-?=@é\u0301",
    "<b>",
    "$x$",
    "=1+1",
    '""',
    "NA",
    "accept",
    "string",
    "1;",
    "1E+20",
    "</b>",
    ":",
    "a/0.5",
    "a:1,2",
    "#NAME?",
    "2-Jan",
]


@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
@pytest.mark.parametrize(
    "text",
    [
        "string,label\n,1\n0011,1\nNA,0\n1,0\n",
        "Week 3\n\nLabel;Note;String\nYES;x;\nyes;;0011\nNo;;NA\nno;;1\n",
        "Wort\tKlasse\nλ\t+\n0011\t+\nNA\t-\n1\t-\n",
        "1,TRUE,\n2,TRUE,0011\n3,FALSE,NA\n4,FALSE,1\n",
        "input,accept\n,1\n0011,1\nNA,0\n1,0\nab,\n",
        "sentence,valid\n,1\n0011,1\nNA,0\n1,0\n",
        "string;label\n;1,00\n0011;1E+00\nNA;0.0\n1;0\n",
        "λ;WAHR\n0011;WAHR\nNA;FALSCH\n1;FALSCH\n",
        "accept\n0011 Accept\nNA reject\n1 reject\n",
        "+\n+ 0011\n- NA\n- 1\n",
    ],
)
def test_one_sample_in_many_forms(name, text):
    assert formats.read_sample(text_file(name, text)) == SAMPLE


def test_workbook():
    book = Workbook()
    for row in [["Week 3"], ["label", "string"], [True], [True, "0011"], [False, "NA"], [False, "1"]]:
        book.active.append(row)
    assert formats.read_sample(saved(book, "a.xlsx")) == SAMPLE


def test_a_symbol_a_column():
    opened = formats.open_sample(text_file("a.csv", "0,a,c,+\n1,g,t,-\n2,a,c,+\n3,t,t,?\n"))
    assert opened.sample == Sample(["ac"], ["gt"])
    assert opened.summary == (
        "Read as CSV with a symbol a column: 1 positive, 1 negative, 1 unlabelled, 1 repeat dropped. "
        "Symbols are characters: a, c, g, t. "
        "The strings are from columns B to C, and the labels from column D."
    )


def test_a_symbol_seen_among_others_may_stand_alone():
    assert formats.read_sample(text_file("a", "+ 1 2 12\n- 12")).negative == {("12",)}


@pytest.mark.parametrize("name", ["a.txt", "a.csv"])
@pytest.mark.parametrize(
    "text",
    [
        "ab\nλ\naabb\n",
        '# Week 3\nab\n""\n\naabb\nab',
        "string\nab\nλ\naabb\n",
        "Week 3\n\nStrings:\nab\nλ\naabb\n",
        "Positive examples\nab\nλ\naabb\n",
        "id,string\n1,ab\n2,λ\n3,aabb\n",
        "3 2\n2 a b\n0\n4 a a b b\n",
    ],
)
def test_with_no_labels_every_string_is_positive(name, text):
    file = text_file(name, text)
    assert formats.read_sample(file) == Sample(["ab", "", "aabb"])
    assert "no labels, so every string is positive" in formats.open_sample(file).summary


@pytest.mark.parametrize("name", ["a.fa", "a.txt"])
def test_fasta_records_are_positive(name):
    opened = formats.open_sample(text_file(name, ">one x\nACG\nT\n>two\nggcc\n"))
    assert opened.sample == Sample(["ACGT", "GGCC"])
    assert opened.summary.startswith("Read as FASTA: 2 positive")


@pytest.mark.parametrize("words", ["cat dog bird", "positively negative accept", "0011 01 1 0", "a? ? b"])
def test_words_that_only_look_special(words):
    assert formats.read_sample(text_file("a", words.replace(" ", "\n"))) == Sample(words.split())


def test_row_numbers_are_no_labels():
    assert formats.read_sample(text_file("a.csv", "id,string\n0,ab\n1,ba\n")) == Sample(["ab", "ba"])


@pytest.mark.parametrize("text", ["2 2\n-1 2 a b\n-1 0\n", "? ab\n? λ\n", "string,label\nab,?\nλ,\n"])
def test_a_test_set_opens_but_is_no_sample(text):
    assert formats.open_sample(text_file("a", text)).unlabelled == (("a", "b"), ())
    with pytest.raises(InputError, match="a has no labels: every string is marked as unlabelled"):
        formats.read_sample(text_file("a", text))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ab\naabb\naaabbb\n- a\n", "line 1 has no label"),
        ("ab 1\naabb 1\nba 0\n", "the last part could be a label"),
        ("ab Y\naabb Y\nba N\n", "the last part could be a label"),
        ("ab,ja\naabb,ja\nba,nein\n", "the last part could be a label"),
        ("yes: ab\nno: ba\n", "the first part could be a label"),
        ('ab,1\n"ba,0\nb,0\n', "the last part could be a label"),
        ('string,label\n"ab,1\n', "line 2: a quote is not closed"),
        ("positive\nab\nnegative\nba\n", "line 3: “negative” seems to head"),
        ("ab\n# Negative examples\nba\n", "line 2: .* seems to head"),
        ("1 2 0 1\n0 1 0\n", "lacks Abbadingo's header"),
        ("3 2\n2 a b\n0\n", "announces 3 strings, but 2"),
        ("S -> aSb | ab\n", "looks like a grammar"),
        ("Wort\nab\naabb\n", "line 1: “Wort” could be a heading"),
        ("string,gut\nab,ja\nba,nein\naabb,ja\n", "column B could hold labels, such as 'ja'"),
        ("string,ok\nab,Y\nba,N\n", "column B could hold labels, such as 'Y'"),
        ("id,string\n1,ab\n2,\n3,b\n", "cell B3 is empty"),
    ],
)
def test_other_files_do_not_pass_for_a_list_of_positives(text, cause):
    with pytest.raises(InputError, match=cause):
        formats.open_sample(text_file("a.txt", text))


@pytest.mark.parametrize(
    "text",
    [
        "2 2\n1 2 a/0.5 b/0.25\n0 1 a/1\n",
        "2 2:2\n1 2 a:1,2 b:3,4\n0 1 a:1,2\n",
        "2:d/day 2:ds/size\n1 2:7.0 a:1.5/x b:-2.0/y\n0 1:3.0 a:1.5/x\n",
        "2 2\n1 2 a/0.5 b\n0 1 a\n",
    ],
)
def test_attributes_are_no_part_of_a_symbol(text):
    opened = formats.open_sample(text_file("a.dat", text))
    assert opened.sample == Sample(["ab"], ["a"])
    assert "attributes" in opened.summary


def test_symbols_that_the_header_counts_keep_their_colons_and_slashes():
    file = text_file("a.txt", "1 4\n1 4 </b> : km/h 12:30\n")
    assert formats.read_sample(file) == Sample([("</b>", ":", "km/h", "12:30")])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0,1\n1,0\n", "line 1: column 1 or column 2 could hold the labels"),
        ("ab,cd,1\nb,dd,0\n", "line 1: column 1 or column 2 could hold the strings"),
        ("ab,1\nb,0\nab,0\n", "ab is both positive and negative: line 1 and line 3"),
        ("ab,yse\nb,no\na,yes\n", "line 1 could be a heading or a string"),
        *(
            (f"x,{word}\nb,0\na,1\n", "line 1 could be a heading or a string")
            for word in ("accept", "valid", "invalid", "pos", "neg")
        ),
        ("ab,yes\nb,no\na,maybe\n", "line 3: 'maybe' is not a label"),
        ("ab,1\nb,-1\n", "line 2: -1 could mean"),
        ("string,label\na,b,1\n", "line 2 has more cells"),
        ("string,label\n1.1E+20,1\n", "cell A2: 1.1E.20 looks like"),
        ("3 2\n1 1 a\n0 1 b\n", "announces 3 strings, but 2"),
        ("ab accept\nb\n", "line 2 does not end in accept"),
    ],
)
def test_unclear_files_get_a_message(text, cause):
    with pytest.raises(InputError, match=cause):
        formats.open_sample(text_file("a.csv", text))


@pytest.mark.parametrize("kind", formats.SAMPLE_FORMATS)
def test_samples_come_back(kind):
    rng = random.Random(0)
    for _ in range(1500):
        alphabet = rng.sample([*AWKWARD, " "], rng.randint(1, 3))
        words = sorted({tuple(rng.choices(alphabet, k=rng.randint(0, 4))) for _ in range(rng.randint(1, 6))})
        cut = rng.randint(0, len(words))
        sample = Sample(words[:cut], words[cut:])
        file = File("a" + formats.SAMPLE_FORMATS[kind].suffix, formats.write_sample(sample, kind))
        assert formats.read_sample(file) == sample, file.data
    with pytest.raises(InputError, match="cannot hold the symbol 'a b'"):
        formats.write_sample(Sample([["a b"]]), kind)


def test_cells_stay_text():
    cells = ("=1+1", "+a", "-a", "@a", "0011", "1/2", "TRUE", "mar1")
    data = write_rows([cells, ("λ", 'a,"b"', -1.5)])
    first, second = csv.reader(data.decode("utf-8-sig").splitlines())
    assert data.startswith(b"\xef\xbb\xbf")
    assert (first, second) == ([f"\t{cell}" for cell in cells], ["λ", 'a,"b"', "-1.5"])
    assert [row.cells for row in read_tables(File("a.csv", data))[0]] == [cells, tuple(second)]


READERS = {
    "typed": lambda texts: read_typed("\n".join(texts), "").sample,
    "signs": lambda texts: formats.read_sample(text_file("a", "".join(f"+ {t}\n" for t in texts))),
    "table": lambda texts: formats.read_sample(text_file("a.csv", "".join(f"{t},1\n" for t in texts))),
    "counted": lambda texts: formats.read_sample(
        text_file("a", f"{len(texts)} 1\n" + "".join(f"1 {len(t)} {' '.join(t)}\n" for t in texts))
    ),
}


@pytest.mark.parametrize("reader", READERS)
def test_limits(reader):
    assert READERS[reader](["a"] * 199_999 + ["a" * 10_000]) == Sample(["a", "a" * 10_000])
    with pytest.raises(InputError, match="200,000 strings"):
        READERS[reader](["a"] * 200_001)
    with pytest.raises(InputError, match="10,000 symbols a string"):
        READERS[reader](["a" * 10_001])
