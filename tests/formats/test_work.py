import random

import pytest

from gi_core.errors import InputError
from gi_core.formats import File
from gi_core.formats.saved.lessons import read_lesson
from gi_core.formats.saved.work import Work, read_link, read_work, write_link, write_work

WORK = Work(page="hml", step=3, settings={"own_text": "<λ>\n"}, files={"input": (File("a.wav", b"\0\xff"),)})
SAVED_BY_VERSION_1 = (
    '{"program":"gi-explorer","kind":"work","version":1,"content":{"page":"hml","step":3,'
    '"settings":{"own_text":"<λ>\\n"},"files":{"input":[{"name":"a.wav","data":"AP8="}]}}}'
)
LESSON = '# Title\nFormat: 1\n\n## One\nSome text.\n```learn\npositive = ["ab"]\n```\n## Two\nMore.'


def test_version_1_still_opens():
    assert read_work(File("w", SAVED_BY_VERSION_1.encode())) == WORK == read_work(File("w", write_work(WORK)))
    assert read_link("1.eNqrVipITE-NTy9KzM1NLCpWsjKrBQBH7AcD") == {"page_grammars": 6}


def test_a_link_that_is_cut_or_changed_never_opens_as_something_else():
    link, rng = write_link(WORK.settings), random.Random(0)
    changed = [link[:at] + rng.choice("Aa0_é") + link[at + 1 :] for at in range(len(link))]
    for text in [link[:at] for at in range(len(link))] + changed:
        try:
            assert read_link(text) == WORK.settings
        except InputError as error:
            assert "damaged" in str(error)


def test_a_link_without_its_checksum_is_refused():
    with pytest.raises(InputError, match="damaged"):
        read_link("1.eNqrVipITE-NTy9KzM1NLCpWsjKrBQBH")


def test_a_newer_file_says_so():
    with pytest.raises(InputError, match="format version 2"):
        read_work(File("w", SAVED_BY_VERSION_1.replace('"version":1', '"version":2').encode()))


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
