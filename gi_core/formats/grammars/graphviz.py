"""Running Graphviz, which is not thread-safe and stops all other threads while it works."""

import sys
import threading
from importlib.util import find_spec

MOST_EDGES_IN_PROCESS = 30
_IN_PROCESS = threading.Lock()


def is_installed() -> bool:
    """It is left out where pygraphviz has no wheel, and `plain_layout` then stands in."""
    return find_spec("pygraphviz") is not None


def lay_out(source: str, kind: str, edges: int) -> bytes:
    """DOT in, one of Graphviz's formats out. A large graph is worth the start of a process of its own."""
    if edges > MOST_EDGES_IN_PROCESS:
        import subprocess

        script = [sys.executable, "-P", __file__, kind]
        return subprocess.run(script, input=source.encode(), stdout=subprocess.PIPE, check=True).stdout
    with _IN_PROCESS:
        return _draw(source, kind)


def _draw(source: str, kind: str) -> bytes:
    import pygraphviz

    graph = pygraphviz.AGraph(string=source)
    try:
        return bytes(graph.draw(format=kind, prog="dot"))
    finally:
        graph.close()


if __name__ == "__main__":
    sys.stdout.buffer.write(_draw(sys.stdin.buffer.read().decode(), sys.argv[1]))
