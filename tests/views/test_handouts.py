"""Traces, held against the runs that they tell."""

import shutil
import subprocess
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner
from markdown_it import MarkdownIt

from gi_core import hml
from gi_core.cli import app
from gi_core.formats import File
from gi_core.linear.learners.register import LEARNERS
from gi_core.runs.description import Agglomerate, Learn, SampleInput
from gi_core.runs.lessons import lesson_of
from gi_core.runs.saving import read_link
from gi_core.runs.starting import OFFERS
from gi_core.views import slides
from gi_core.views.handouts.files import step_pictures, write_trace
from gi_core.views.scenes import scene_of

AWKWARD = ["<b>", r"\input{x}", "a|b", "`%", "$_^~", "中", "--", "[&#]"]
ODD = Learn(SampleInput("\n".join(f"{symbol} x" for symbol in AWKWARD), "x x", reading="words"))


def page(run, kind="html", blank=False):
    text = write_trace(scene_of(run).to_json(), "A trace", kind, blank).decode()
    return BeautifulSoup(
        MarkdownIt("commonmark").enable("table").render(text) if kind == "markdown" else text, "html.parser"
    )


@pytest.mark.parametrize("learner", LEARNERS)
def test_a_trace_has_a_row_and_a_picture_for_each_step(learner):
    scene = scene_of(run := replace(OFFERS["learn/ends-in-ab"].run, learner=learner))
    worked, blank = page(run), page(run, blank=True)
    numbers = [str(number) for number in range(2, scene.steps + 1)]
    for copy in worked, blank:
        assert [cell.text for cell in copy.select(".steps > tr > th")] == numbers
    assert all(row.td.text for row in worked.select(".steps > tr")) and worked.select("figure ellipse")
    assert not blank.select("svg") and not any(cell.text for cell in blank.select(".steps td"))
    assert len(list(map(ElementTree.fromstring, step_pictures(scene.to_json()).values()))) == scene.steps


def test_the_evidence_and_the_last_figure_are_the_runs():
    trace = page(Learn(SampleInput("c\nacb\naacbb", "λ\nab")))
    splits = [[cell.text for cell in row("td")] for row in trace.select(".steps .cells")[0]("tr")]
    assert splits[1:] == [["a", "c", "b", "λ"], ["a", "acb", "b", "λ"]]
    assert sorted(text.text for text in trace.select("figure")[-1]("text")) == sorted("a·bcSA")


def test_hmls_trace_names_the_pairs_that_it_glues():
    text = "abcabcabdabcabcabdabcabd"
    model = hml.learn([text], criterion="frequency")
    sentences = [
        row.td.p for row in page(Agglomerate(text=text, criterion="frequency")).select(".steps > tr")
    ]
    spelled = dict(model.alphabet)
    assert sentences
    for rule, sentence in zip(model.rules, sentences, strict=False):
        spelled[rule.symbol] = spelled[rule.left] + spelled[rule.right]
        assert [part.text for part in sentence.select(".mono")] == [spelled[rule.left], spelled[rule.right]]


@pytest.mark.parametrize("kind", ["html", "markdown"])
def test_symbols_stay_text(kind):
    trace = page(ODD, kind)
    cells = {each.text for each in trace.select("td code, td .mono")}
    assert cells >= set(AWKWARD) and not trace.select("b")


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="no pdflatex")
@pytest.mark.parametrize("run", [ODD, Agglomerate("story", rules=4)], ids=["odd symbols", "hml"])
def test_pdflatex_compiles_a_trace(run, tmp_path):
    (tmp_path / "trace.tex").write_bytes(write_trace(scene_of(run).to_json(), "a_b & 100%", "latex"))
    command = ["pdflatex", "-no-shell-escape", "-interaction=nonstopmode", "-halt-on-error", "trace.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0 and "Overfull" not in done.stdout, done.stdout[-800:]


@pytest.mark.parametrize(
    ("options", "start"),
    [
        ("-o t.tex", b"\\documentclass"),
        ("-o t.md", b"# Learning"),
        ("-o t.zip", b"PK"),
        ("--blank -o t.html", b"<!doc"),
    ],
)
def test_the_ending_chooses_the_handout(options, start, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "sample.txt").write_text("+ ab\n+ aabb\n- a\n")
    assert CliRunner().invoke(app, f"export learn sample.txt {options}").exit_code == 0
    assert (tmp_path / options.split()[-1]).read_bytes().startswith(start)


def test_an_exported_exercise_links_to_the_app_or_says_that_it_needs_one():
    block = '```write\ntarget = "S -> xSy | z"\ngrammar = "S -> z"\n```\n'
    file = File("index.md", f"# T\n## Mend it\n<script>x</script> a*b*\n{block}".encode())
    alone = slides.lesson_page(file).decode()
    assert "needs the gi-explorer app" in alone and "xSy" not in alone and "<script>x" not in alone
    site = slides.site([file], "Lessons", "http://127.0.0.1:8501/")
    name = BeautifulSoup(site["index.html"], "html.parser").a["href"]
    address, _, link = (
        BeautifulSoup(site[name], "html.parser").select_one(".needs-app a")["href"].partition("?s=")
    )
    show = lesson_of(read_link(link, "lessons").run).pages[0].show
    assert (address, show.target, show.grammar) == ("http://127.0.0.1:8501/lessons", "S -> xSy | z", "S -> z")
