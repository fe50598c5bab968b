"""Grammars and models as networkx graphs and as GraphML."""

import random
from io import BytesIO
from xml.etree import ElementTree

import networkx as nx
import pytest
from click.testing import CliRunner

from gi_core import formats, hml, linear
from gi_core.cli import app
from gi_core.errors import InputError
from gi_core.formats import models
from gi_core.linear import Grammar, NonTerminal, Rule

TERMINALS = [
    *"abS0123-λε·'\"\\{}[]<&| \n\t\x00\x1b\ufffe\ud800\u0301\xa0😀",
    "if",
    "New York",
    "eps",
    "(end)",
]
NAMES = [NonTerminal(name) for name in ("S", "S'", "end", "<a b>", "[a\x01}]", "[\\u0041]", "q0")]


def random_grammars():
    rng = random.Random(0)
    for _ in range(150):
        rules = []
        for _ in range(rng.randint(1, 6)):
            head, body = rng.choice(NAMES), rng.choices([*TERMINALS, *NAMES * 2], k=rng.randrange(5))
            firsts = [[each] for each in rng.sample(TERMINALS, 7)] if rng.random() < 0.3 else [[]]
            rules += [Rule(head, (*first, *body)) for first in firsts]
        yield Grammar(rules)


def test_a_round_trip_gives_the_same_grammar():
    assert linear.from_networkx(linear.to_networkx(Grammar())) == Grammar()
    for grammar in random_grammars():
        graph = linear.to_networkx(grammar)
        assert linear.from_networkx(graph) == grammar
        nx.write_graphml(graph, theirs := BytesIO())
        assert linear.from_networkx(nx.parse_graphml(theirs.getvalue())) == grammar
        ours = formats.write_grammar(grammar, "graphml")
        assert formats.read_grammar(formats.File("g.graphml", ours)) == grammar


def test_networkx_finds_what_a_grammar_reaches_and_where_it_recurses():
    graph = linear.to_networkx(Grammar.parse("S -> AB\nA -> [0-9]A | a\nB -> bS | λ\nC -> cS"))
    assert nx.descendants(graph, "S") == {"A", "B", "(end)"}
    assert sorted(map(sorted, nx.simple_cycles(graph))) == [["A"], ["B", "S"]]
    assert [facts["label"] for facts in graph["A"]["A"].values()] == ["[0-9]·λ"]


def automaton(label="a", **facts):
    graph = nx.DiGraph([(1, 1, {"label": 0}), (0, 1, {} if label is None else {"label": label})])
    graph.add_nodes_from([(0, {"start": True} | facts), (1, {"final": "true"})])
    return graph


def test_an_automaton_drawn_by_hand_is_read_by_its_labels():
    assert linear.equivalent(linear.from_networkx(automaton("a·b")), Grammar.parse("S -> aAb\nA -> 0A | λ"))


@pytest.mark.parametrize(
    ("graph", "cause"),
    [
        (automaton().to_undirected(), "no directions"),
        (automaton(start=False), "start=True"),
        (automaton(None), "from 0 to 1: It needs symbols"),
        (automaton("[0-9]"), "range"),
        (automaton("it's"), "stray quote"),
        (automaton("[ab]" * 30), "1,000,000 rules"),
    ],
)
def test_a_graph_that_is_no_grammar_is_refused(graph, cause):
    with pytest.raises(InputError, match=cause):
        linear.from_networkx(graph)


def test_a_models_graph_spells_its_rules():
    model = hml.learn(["aa b\x00\n<" * 9 + "aaaa"], criterion="frequency")
    graph = hml.to_networkx(model)

    def leaves(node):
        parts = sorted(graph.out_edges(node, data="label"), key=lambda edge: edge[2])
        return sum((leaves(part) for _, part, _ in parts), ()) or (model.alphabet[node],)

    assert nx.is_directed_acyclic_graph(graph) and len(model.rules) > 5
    assert all(leaves(rule.symbol) == model.expand(rule.symbol) for rule in model.rules)
    saved = nx.parse_graphml(models.write_graphml(model), node_type=int)
    assert sorted(saved.edges(data="label")) == sorted(graph.edges(data="label"))
    assert "␣b\\x00\\n<aa" in dict(saved.nodes(data="label")).values()


def test_the_command_line_writes_graphml(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.txt").write_text("ab\naabb\naaabbb\n")
    for command in "learn", "agglomerate":
        assert CliRunner().invoke(app, [command, "in.txt", "-o", f"{command}.graphml"]).exit_code == 0
    assert formats.read_grammar("learn.graphml") == linear.learn(formats.read_sample("in.txt"))
    assert "ab" in dict(nx.read_graphml("agglomerate.graphml").nodes(data="label")).values()


def test_graphml_has_the_labels_where_each_program_looks():
    root = ElementTree.fromstring(formats.write_grammar(Grammar.parse("S -> aSb | cSd | e"), "graphml"))
    for path in "data[@key='label']", "data[@key='node-name']", "NodeLabel":  # Gephi, Cytoscape, yEd
        assert [each.text for each in root.iterfind(f".//{{*}}{path}")] == ["S", "end"]
    for path in "data[@key='edgelabel']", "EdgeLabel":
        assert [each.text for each in root.iterfind(f".//{{*}}{path}")] == ["a·b", "c·d", "e"]
    ids = [each.get("id") for each in root.iter() if each.get("id")]
    assert len(ids) == len(set(ids))
