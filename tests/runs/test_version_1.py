"""Nothing that was typed or uploaded in version 1 is dropped on the way. The browser tests show it too."""

import base64
import json
from pathlib import Path

import pytest

from gi_core.formats import File
from gi_core.formats.saved.lessons import Show
from gi_core.linear import Sample
from gi_core.runs.lessons import run_of
from gi_core.runs.problems import problem_of
from gi_core.runs.saving import as_text, files_in, read_link, read_work, write_work
from gi_core.runs.version1 import work_from

SAVED = sorted((Path(__file__).parent / "version-1").glob("*.gi.json"))
TYPED = (
    "positive",
    "negative",
    "target",
    "grammar",
    "string",
    "tried",
    "own",
    "unknown",
    "sentence",
    "made",
    "answer",
)


@pytest.mark.parametrize("path", SAVED, ids=lambda path: path.name)
def test_every_text_and_file_is_in_the_migrated_work(path):
    old, (work, step) = json.loads(path.read_bytes())["content"], read_work(path)
    texts = [text for key, text in old["settings"].items() if key.partition("_")[0] in TYPED]
    assert [text for text in texts if json.dumps(text, ensure_ascii=False) not in as_text(work)] == []
    files = [each for key, files in old["files"].items() if not key.endswith("_opened") for each in files]
    assert {File(each["name"], base64.urlsafe_b64decode(each["data"])) for each in files} == set(
        files_in(work)
    )
    again, same_step = read_work(File("w", write_work(work, step)))
    assert again.runs.items() >= work.runs.items() and same_step == step == old["step"]


def test_the_first_links():
    assert read_link("1.eNqrVipITE-NTy9KzM1NLCpWsjKrBQBH7AcD", "lessons").run.page == 6


def test_a_value_of_the_wrong_type_gives_way_to_the_default():
    settings = {"example": 7, "draws_anbn": -1, "criterion_dna": "best", "off_own": []}
    assert work_from({"page": "learn", "settings": settings, "files": {}}) == work_from(
        {"page": "learn", "settings": {}, "files": {}}
    )


def test_strings_that_would_get_a_question_today_are_read_as_they_were():
    work = work_from({"page": "learn", "settings": {"positive_own": "1,000"}, "files": {}})
    lesson = run_of(Show(kind="learn", positive=("1,000",)))
    assert problem_of(work.run("learn/own")).sample == problem_of(lesson).sample == Sample(["1,000"])


def test_own_strings_keep_their_learner_and_unused_ones_start_with_the_search():
    work = work_from({"page": "learn", "settings": {"positive_own": "ab"}, "files": {}})
    assert [work.run(name).learner for name in ("learn/own", "learn/file")] == ["algorithm2", "search"]
