"""Running Graphviz, which is not thread-safe."""

import threading
from importlib.util import find_spec

_ONE_AT_A_TIME = threading.Lock()


def is_installed() -> bool:
    """It is left out where pygraphviz has no wheel, and `plain_layout` then stands in."""
    return find_spec("pygraphviz") is not None


def lay_out(source: str, kind: str) -> bytes:
    """DOT in, one of Graphviz's formats out."""
    import pygraphviz

    with _ONE_AT_A_TIME:
        graph = pygraphviz.AGraph(string=source)
        try:
            return bytes(graph.draw(format=kind, prog="dot"))
        finally:
            graph.close()
