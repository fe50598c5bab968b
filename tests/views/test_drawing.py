"""The graph of a grammar says what its rules say."""

import json
import random
from dataclasses import replace
from itertools import combinations

import pytest
from languages import derive

from gi_core.linear import Grammar, NonTerminal, Rule
from gi_core.runs.description import Learn, SampleInput
from gi_core.runs.learning import learning_of
from gi_core.runs.problems import problem_of
from gi_core.views import placing
from gi_core.views.linear import drawing, search
from gi_core.views.linear.growth import Growth
from gi_core.views.linear.labels import Glyph
from gi_core.views.linear.strings import Speller

DIGITS = tuple("0123456789")


@pytest.fixture(autouse=True)
def unplaced(monkeypatch):
    monkeypatch.setattr(drawing, "graph", lambda vertices, arrows: (vertices, arrows))


def text(arrow):
    return "".join(part.text for part in arrow.label)


def row(*places):
    names = [NonTerminal.numbered(number) for number in range(len(places) + 1)]
    rules = [Rule(names[at], (a, names[at + 1])) for at, symbols in enumerate(places) for a in symbols]
    return Grammar([*rules, Rule(names[-1], ())])


def test_reading_the_arrows_gives_the_language():
    rng, names, joined = random.Random(0), list(map(NonTerminal.numbered, range(5))), 0
    for _ in range(300):
        rules = [
            Rule(
                head,
                (*rng.choices("ab", k=rng.randint(0, 2)), *middle, *rng.choices("ab", k=rng.randint(0, 1))),
            )
            for head in names + rng.choices(names, k=2)
            for middle in [rng.choices(names, k=rng.choice([0, 1, 1, 1]))]
        ]
        (vertices, arrows), *_ = drawing.whole_grammar(Grammar(rules), Speller(spaced=False))
        read = [Rule(NonTerminal(each.label), ()) for each in vertices if each.final_from is not None]
        for arrow in arrows:
            left, _, right = text(arrow).replace("λ", "").partition("·")
            head, rest = (NonTerminal(vertices[end].label) for end in (arrow.source, arrow.target))
            read.append(Rule(head, (*left, rest, *right)))
        read.sort(key=lambda rule: rule.head != names[0])
        assert derive(Grammar(read), 7) == derive(Grammar(rules), 7)
        joined += len(arrows) < sum(bool(rule.body) for rule in set(rules))
    assert joined > 100


def test_a_chain_is_one_arrow_and_each_of_its_rules_lights_its_own_part():
    grammar = row(*"No ", DIGITS, DIGITS, "!")
    seven = Rule(NonTerminal("D"), ("7", NonTerminal("E")))
    (vertices, (arrow,)), rules = drawing.whole_grammar(grammar, Speller(spaced=False), {seven: [5]})
    assert [each.label for each in vertices] == ["S", "F"] and text(arrow) == "No␣[0-9]{2}!"
    assert [part.text for part in arrow.label if part.classes["hot"]] == ["[0-9]{2}"] and arrow.hot == [5]
    assert [chip["classes"]["hot"] for chip in rules["node"][2:]] == [[], [], [], [], [5], [], []]


def test_an_automaton_keeps_every_state():
    (vertices, arrows), _ = drawing.whole_grammar(row(*"abc"), Speller(spaced=False), chained=False)
    assert [each.label for each in vertices] == [*"SABC"] and [*map(text, arrows)] == [*"abc"]


def test_a_set_counts_once_against_the_limit():
    assert "Only" not in json.dumps(drawing.whole_grammar(row(*[DIGITS] * 25), Speller(False))[1:])


def test_the_plain_graph_has_words_and_glyphs_for_notation():
    vertices, arrows = drawing.plain_graph(row(DIGITS, DIGITS, "-", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
    assert [[part.text for part in arrow.label] for arrow in arrows] == [["2 digits", "-", "capital"]]
    assert {each.label for each in vertices} == {""}
    _, arrows = drawing.plain_graph(
        Grammar.parse("S -> rSr | A\nA -> xA | λ"), glyphs={"r": Glyph("●", "red")}
    )
    assert list(map(text, arrows)) == ["● … ●", "", "x"] and arrows[0].label[0].colour == "red"


@pytest.mark.parametrize("mirrored", [False, True])
def test_a_step_that_reads_a_set_makes_all_its_rules(mirrored):
    growth = Growth(Speller(False), {(): NonTerminal("S")}, mirrored)
    growth.add(1, (), DIGITS, (), ("x", "y"))
    grammar = Grammar.parse("S -> [0-9]Sxy")
    assert growth.made_at == dict.fromkeys((grammar.mirrored if mirrored else grammar).rules, 1)
    written = "".join(map(str, growth.rule((), DIGITS, (), ("x", "y")).body))
    assert written == ("yxS[0-9]" if mirrored else "[0-9]Sxy")


def test_the_search_draws_its_rules_under_the_names_of_its_result():
    rng = random.Random(0)
    for direction in ["left", "right"] * 5:
        strings = "\n".join("".join(rng.choices("abc", k=rng.randint(1, 5))) for _ in range(8))
        run = replace(Learn(SampleInput(strings), learner="search"), direction=direction)
        learning = learning_of(problem_of(run))
        assert search.made_at(learning, Speller(False)).keys() == set(learning.grammar.rules)


def test_a_long_graph_wraps_and_no_vertices_meet():
    labels = {(n, n + 1): 60 + 30j for n in range(24)} | {(5, 5): 60 + 30j, (12, 10): 60 + 30j}
    layouts = placing.layouts([50 + 50j] * 25, labels)
    assert layouts[0].size.real > 2500 and layouts[-1].size.real < 500
    for layout in layouts:
        assert min(abs(p - q) for p, q in combinations(layout.places.values(), 2)) > 50
        assert all(
            0 < p.real < layout.size.real and 0 < p.imag < layout.size.imag for p in layout.places.values()
        )
        assert all(
            abs(curve.tip - layout.places[target]) < 30 for (_, target), curve in layout.curves.items()
        )
