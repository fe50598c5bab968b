import pytest

from gi_core.errors import InputError
from gi_core.formats import File
from gi_core.formats.saved.lessons import read_lesson

LESSON = '# Title\nFormat: 1\n\n## One\nSome text.\n```learn\npositive = ["ab"]\n```\n## Two\nMore.'


def test_a_lesson_as_windows_saves_it():
    lesson = read_lesson(File("l.md", LESSON.replace("\n", "\r\n").replace("## ", "##\xa0").encode("utf-16")))
    assert [(page.title, page.text) for page in lesson.pages] == [("One", "Some text."), ("Two", "More.")]
    assert lesson.title == "Title" and lesson.pages[0].show.positive == ("ab",)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Format: 1", "Format: 2", "lesson format 2"),
        ("positive", "positives", "Page “One”, positives"),
        ('"ab"', "“ab”", "straight quotes"),
        ("```\n## Two", "## Two", "closed by"),
        ("```learn", "```lern", "Page “One”, kind"),
    ],
)
def test_a_faulty_lesson_names_the_page_and_the_cause(old, new, cause):
    with pytest.raises(InputError, match=cause):
        read_lesson(File("l.md", LESSON.replace(old, new).encode()))


def test_the_opening_text_is_kept():
    lesson = read_lesson(File("l.md", LESSON.replace("1\n", "1\n\nOn a*b*.\n", 1).encode()))
    assert (lesson.title, lesson.opening) == ("Title", r"On a\*b\*.")


@pytest.mark.parametrize(
    ("block", "remarks"),
    [
        (
            'learn\nexample = "anbn"\nnegative = ["a"]\nstep = 2',
            ["“negative” has no effect beside “example”."],
        ),
        ('climb\nexample = "dna"\ntext = "aaa"\nrules = 2', ["“example” has no effect beside “text”."]),
        ('write\ntarget = "S -> a"\nquiz = true', ["“quiz” has no effect in a write block."]),
        ('learn\npositive = ["a"]\ntarget = "S -> a"', []),
    ],
)
def test_a_setting_with_no_effect_is_named(block, remarks):
    assert read_lesson(File("l.md", f"## One\n```{block}\n```".encode())).pages[0].show.remarks == remarks
