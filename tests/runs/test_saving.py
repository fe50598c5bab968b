"""Links and saved work."""

import hashlib
import random
from dataclasses import replace
from pathlib import Path

import pytest

from gi_core import formats, hml, linear, sources
from gi_core.errors import InputError
from gi_core.examples import sequences
from gi_core.formats import File, models, results
from gi_core.linear import Grammar, Sample, learn
from gi_core.runs import description as d
from gi_core.runs.actions import acted
from gi_core.runs.debugging import result_of, subject_of
from gi_core.runs.opening import opened, run_in
from gi_core.runs.patterns import agglomeration_of
from gi_core.runs.problems import problem_of, sample_input
from gi_core.runs.saving import read_link, read_work, write_link, write_work
from gi_core.runs.starting import OFFERS
from gi_core.runs.work import Work

FROZEN = Path(__file__).parent / "version-2"
OWN = d.Learn(d.SampleInput("ab\naabb", "<λ>"), "S -> aSb | ab")
ANSWERS = (("0" * 8, d.Answer("S -> secret", checked=True)),)
RUNS = {
    "learn/own": replace(
        OWN, learner="search", overruling=d.Overruling("f", "left", (((), "a", (), ("b",)),))
    ),
    "learn/file": d.Learn(d.SampleInput(file=File("a.csv", b"ab,1\n\xff"), off=(("a", "b"),))),
    "debug/learn/own": d.Debug(view="compare", string="ab", tests=d.SampleInput("a")),
    "agglomerate/own": d.Agglomerate(text="tick tock", settings=sources.Settings(words=True), view="inside"),
    "recognise/own": d.Recognise(((File("a/1.wav", b"1"), File("b/1.wav", b"1")),), "a, b"),
    "study/made": d.Study(exercise=d.Exercise("write", "a*b*", "S -> aS | b"), answers=ANSWERS),
}
WORK = Work(RUNS, {"learn": "learn/own", "study": "study/made"}, "learn", "recognise", "ε")


def test_work_comes_back_and_so_does_the_frozen_file():
    assert read_work(File("w", write_work(WORK, 3))) == (WORK, 3) == read_work(FROZEN / "work.gi.json")


def test_work_on_the_hill_s_former_opening_example_shows_that_example():
    assert (
        Work({"agglomerate/english": d.Agglomerate("english", rules=12)}).shown("hml")
        == "agglomerate/english"
    )


def test_the_frozen_link():
    link = read_link((FROZEN / "link.txt").read_text().strip(), "learn")
    assert (link.name, link.run, link.empty) == ("learn/own", RUNS["learn/own"], "ε")


@pytest.mark.parametrize("name", [*OFFERS, "debug/learn/anbn"])
def test_a_link_holds_the_whole_run_and_so_outlives_its_example(name, monkeypatch):
    work = Work().showing(name)
    link, run = write_link(work, work.page), work.run(name)
    monkeypatch.delitem(OFFERS, name.removeprefix("debug/") if name not in OFFERS else name)
    read = read_link(link, work.page)
    assert Work().receiving(read.name, read.run).run(name) == run


def test_the_inputs_that_links_only_name_never_change():
    """To change one, give it a new name."""

    def digest(texts):
        return hashlib.sha256(repr(texts).encode()).hexdigest()[:12]

    story, *others = (
        [list(map(str, each)) for each in e.load().sequences] for e in sequences.EXAMPLES.values()
    )
    declarations = list(map(sequences.without_article_1, sequences.LANGUAGES))
    assert (digest(others), digest([story, declarations])) == ("5957a6e1e7e9", "1da51de962f0")


def test_a_link_holds_no_answer_no_file_and_no_sample_that_is_not_shown():
    assert read_link(write_link(WORK, "lessons"), "lessons").run == replace(RUNS["study/made"], answers=())
    assert write_link(WORK, "hml") is None
    hidden = Work().receiving("agglomerate/own", d.Agglomerate(text="aaa", unknown_text="secret"))
    assert read_link(write_link(hidden, "hml"), "hml").run == d.Agglomerate(text="aaa")
    drawn = WORK.with_run("learn/own", replace(OWN, source="characteristic"))
    assert read_link(write_link(drawn, "learn"), "learn").run.sample == d.SampleInput()


def test_a_link_that_is_cut_or_changed_never_opens_as_something_else():
    link, rng = write_link(WORK, "learn"), random.Random(0)
    changed = [link[:at] + rng.choice("Aa0_é") + link[at + 1 :] for at in range(len(link))]
    for text in [link[:at] for at in range(len(link))] + changed:
        try:
            assert read_link(text, "learn").run == RUNS["learn/own"]
        except InputError as error:
            assert "damaged" in str(error)


def test_a_newer_file_says_so():
    with pytest.raises(InputError, match="format version 3"):
        read_work(File("w", write_work(WORK).replace(b'"version":2', b'"version":3')))


def test_what_comes_from_elsewhere_overwrites_nothing():
    other = replace(OWN, target="S -> x")
    work = WORK.receiving("learn/own", other)
    assert (work.run("learn/own"), work.run(work.name("learn"))) == (RUNS["learn/own"], other)
    assert work.titles("learn")[work.name("learn")] == "Your own strings (2)"
    assert work.receiving("learn/own", other) == work
    work = WORK.receiving("debug/learn/own", d.Debug(learned=other))
    assert work.runs.items() >= RUNS.items() and work.run(work.name("debug")).learned == other
    work, _ = opened(
        WORK, File("w", write_work(Work().with_run("learn/own", other).showing("learn/own"))), run_in
    )
    assert work.run(work.name("learn")) == other and all(run in work.runs.values() for run in RUNS.values())


def test_adding_twice_adds_once_and_each_drawn_sample_keeps_its_edits():
    once = acted(OWN, "add", [(list("aaabbb"), True)])
    assert once.sample.positive == "ab\naabb\naaabbb" and acted(once, "add", [(list("aaabbb"), True)]) == once
    edited = acted(replace(OWN, source="random", draws=3), "add", [(["z"], False)])
    assert "z" not in sample_input(replace(edited, seed=1)).negative
    assert ("z",) in problem_of(edited).sample.negative and edited.sample == OWN.sample


def shown(file):
    work, _ = opened(Work(), file, run_in)
    return work.run(work.shown(work.page))


@pytest.mark.parametrize("kind", ["text", "jflap", "nltk"])
def test_a_downloaded_grammar_opens(kind):
    grammar = Grammar.parse("S -> aSb | λ")
    file = File(f"g{formats.GRAMMAR_FORMATS[kind].suffix}", formats.write_grammar(grammar, kind))
    assert subject_of(shown(file)).grammar == grammar


def test_a_downloaded_fallback_opens_whatever_its_size():
    words = [f"{n:b}" for n in random.Random(0).sample(range(10_000), 1500)]
    fallback = learn(Sample(words[:1200], words[1200:]), "algorithm2")
    assert len(fallback.nonterminals) > 1000
    assert subject_of(shown(File("g.txt", formats.write_grammar(fallback, "text")))).grammar == fallback


@pytest.mark.parametrize("kind", formats.SAMPLE_FORMATS)
def test_a_downloaded_sample_opens(kind):
    sample = Sample([("a", "->", "b"), ()], [("a",)])
    file = File(f"s{formats.SAMPLE_FORMATS[kind].suffix}", formats.write_sample(sample, kind))
    assert problem_of(shown(file)).sample == sample


def test_a_downloaded_model_opens_with_its_rules():
    text = sources.from_text("the cat, the hat, the mat " * 3)
    model = hml.learn(text.sequences, 7, "frequency")
    assert (
        agglomeration_of(shown(File("m.json", models.write_model(model, text.encoding)))).model.rules
        == model.rules
    )


def test_the_results_of_the_debuggers_views_can_be_saved():
    written = Grammar.parse("S -> abSc | c")
    canonical, rewritten = (
        result_of(d.Debug(str(written), view=view)) for view in ("canonical", "algorithm1")
    )
    assert (
        canonical == linear.canonical(written) and rewritten.table and linear.equivalent(rewritten, written)
    )


def test_an_export_says_that_it_is_one():
    graph = File("g.dot", formats.write_grammar(Grammar.parse("S -> a"), "dot"))
    for file in graph, File("rules.csv", results.rules_csv(hml.learn(["ababab"]))):
        with pytest.raises(InputError, match="is an export for another program"):
            shown(file)
