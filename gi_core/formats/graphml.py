"""GraphML: networkx writes it, and what Gephi, yEd and Cytoscape need to show the labels is added."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, cast

from gi_core.errors import InputError

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

    from networkx import MultiDiGraph

_YED = "http://www.yworks.com/xml/graphml"
_KEY_OF_LABEL = {"node": "label", "edge": "edgelabel"}  # Gephi would take the keys d3 and d7 for labels
_COLUMN, _ROW = 260, 70


def is_graphml(text: str) -> bool:
    return bool(re.match(r"\s*(<[?!][^>]*>\s*)*<graphml\s+\w", text))


def read(text: str) -> MultiDiGraph[str]:
    import networkx as nx

    if "<!DOCTYPE" in text:  # Only there can entities be defined, which may expand without bound.
        raise InputError("The GraphML has a DOCTYPE. Remove it.")
    try:
        graph = nx.parse_graphml(text.lstrip(), force_multigraph=True)
    except Exception as error:  # networkx raises errors of every type
        raise InputError(f"The GraphML is damaged: {error}.") from None
    return cast("MultiDiGraph[str]", graph)


def write(graph: MultiDiGraph[Any], columns: Mapping[Any, int]) -> bytes:
    """Each node and edge has a printable `label`. yEd places no node itself, so `columns` does."""
    from xml.etree.ElementTree import SubElement, indent, tostring

    from networkx.readwrite.graphml import GraphMLWriter

    named = graph.copy()
    for facts in named.nodes.values():
        facts["name"] = facts["label"]  # for Cytoscape
    root: Element = GraphMLWriter(named).xml
    keys = {key.attrib["id"]: key for key in root.iter("key")}
    for key in keys.values():
        owner, name = key.attrib["for"], key.attrib["attr.name"]
        key.set("id", _KEY_OF_LABEL[owner] if name == "label" else f"{owner}-{name}")
    for data in root.iter("data"):
        data.set("key", keys[data.attrib["key"]].attrib["id"])
    root.set("xmlns:y", _YED)
    for owner in "edge", "node":
        facts = {"id": f"{owner}-yed", "for": owner, "yfiles.type": f"{owner}graphics"}
        root.insert(0, root.makeelement("key", facts))
    rows: Counter[int] = Counter()
    for name, node in zip(graph, root.iter("node"), strict=True):
        rows[column := columns[name]] += 1
        _show_node(
            node, complex(_COLUMN * column, _ROW * rows[column]), graph.nodes[name].get("final", False)
        )
    for number, edge in enumerate(root.iter("edge")):
        edge.set("id", f"e{number}")  # networkx numbers only the edges between the same two nodes
        line = SubElement(SubElement(edge, "data", key="edge-yed"), "y:PolyLineEdge")
        SubElement(line, "y:Arrows", source="none", target="standard")
        SubElement(line, "y:EdgeLabel").text = edge.findtext("data[@key='edgelabel']")
    indent(root)
    written: bytes = tostring(root, "utf-8", xml_declaration=True)
    return written + b"\n"


def _show_node(node: Element, at: complex, final: bool) -> None:
    from xml.etree.ElementTree import SubElement

    label = node.findtext("data[@key='label']", "")
    shape = SubElement(SubElement(node, "data", key="node-yed"), "y:ShapeNode")
    width = str(32 + 8 * len(label))
    SubElement(shape, "y:Geometry", x=f"{at.real:.0f}", y=f"{at.imag:.0f}", width=width, height="40")
    SubElement(shape, "y:Fill", color="#E9E0FA")
    SubElement(shape, "y:BorderStyle", color="#5B2A9D", type="line", width="4" if final else "1")
    SubElement(shape, "y:NodeLabel").text = label
    SubElement(shape, "y:Shape", type="ellipse")
