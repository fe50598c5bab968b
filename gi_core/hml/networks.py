"""A model's rules as a networkx graph."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gi_core.hml.model import Model

if TYPE_CHECKING:
    from networkx import MultiDiGraph

LONGEST_LABEL = 40


def to_networkx(model: Model) -> MultiDiGraph[int]:
    """A node for each symbol, and edges from each rule to its two parts. There is no cycle.

    >>> from gi_core.hml import learn
    >>> graph = to_networkx(learn(["ababab"]))
    >>> graph.nodes[2]["label"], list(graph.edges(data="label"))
    ('ab', [(2, 0, 'left'), (2, 1, 'right')])
    """
    import networkx as nx

    graph: MultiDiGraph[int] = nx.MultiDiGraph()
    gap = "" if all(isinstance(s, str) and len(s) == 1 for s in model.alphabet.values()) else " "
    for number, symbol in model.alphabet.items():
        text = str(symbol).replace(" ", "␣")
        graph.add_node(number, label=_cut(text if text.isprintable() else repr(text)[1:-1]), k=0, length=1)
    for k, rule in enumerate(model.rules, 1):
        left, right = graph.nodes[rule.left], graph.nodes[rule.right]
        label, length = _cut(left["label"] + gap + right["label"]), left["length"] + right["length"]
        graph.add_node(rule.symbol, label=label, k=k, length=length, count=rule.count, gain=rule.gain)
        graph.add_edge(rule.symbol, rule.left, label="left")
        graph.add_edge(rule.symbol, rule.right, label="right")
    return graph


def _cut(label: str) -> str:
    return label if len(label) <= LONGEST_LABEL else f"{label[:LONGEST_LABEL]}…"
