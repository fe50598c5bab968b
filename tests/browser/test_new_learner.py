"""A learner that is registered from one file is on offer everywhere."""

import subprocess
import sys
from pathlib import Path

import pytest
from acts import choose, click, layout_faults, press, sentence, upload
from playwright.sync_api import expect

from benchmarks import harness

TOY = sys.executable, str(Path(__file__).parents[1] / "toy_learner.py")
LESSON = b'## Parrots\n```learn\nlearner = "parrot"\npositive = ["xy"]\nstep = 2\n```'


@pytest.fixture(scope="module")
def app(browser):
    with harness.serve([*TOY, "--no-browser", "--port"]) as address:
        yield address


def test_on_the_command_line(tmp_path):
    (tmp_path / "sample.txt").write_text("ab\naabb")
    learned = subprocess.check_output([*TOY, "learn", tmp_path / "sample.txt", "--method", "parrot"])
    assert learned == b"S -> ab | aabb\n"


def test_on_the_pages(visit):
    page = visit("learn")
    choose(page, "Learner", "Parrot")
    assert layout_faults(page) == []
    expect(sentence(page)).to_have_text("Learn bbcbb by heart.")
    click(page, "Debug it")
    click(page, "Rules")
    click(page, "See the step that made it")
    expect(sentence(page)).to_contain_text("by heart")
    choose(page, "Learner", "Learning curve")
    expect(page.locator(".chart")).to_contain_text("Parrot")
    press(page, "Escape")
    click(page, "Keep")
    upload(page, "Open saved work", {"parrots.md": LESSON})
    expect(sentence(page)).to_have_text("Learn xy by heart.")
