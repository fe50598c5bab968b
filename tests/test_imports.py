"""Imports run one way: files, then learners, then views, then the pages and the command line."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]

LEARNERS = {"errors", "linear", "hml"}
FILES = LEARNERS | {"limits", "formats"}
INPUTS = FILES | {"paths", "sources", "examples"}
MAY_IMPORT = {
    "linear": {"errors", "linear"},
    "hml": {"errors", "hml"},
    "formats": FILES,
    "sources.py": INPUTS,
    "examples": INPUTS,
    "runs": INPUTS | {"runs"},
    "views": INPUTS | {"runs", "views"},
    "notebook": INPUTS | {"runs", "views", "notebook"},
}


def imports(place: Path) -> Iterator[tuple[Path, list[str]]]:
    """Each file with each dotted name that it imports, inside functions too.

    The one way up is the hook by which a notebook asks an object for its picture.
    """
    for path in place.rglob("*.py") if place.is_dir() else [place]:
        package = ".".join(path.relative_to(ROOT).parent.parts)
        tree = ast.parse(path.read_bytes())
        for hook in (n for n in ast.walk(tree) if getattr(n, "name", "") == "_repr_mimebundle_"):
            hook.body = [line for line in hook.body if getattr(line, "module", "") != "gi_core.notebook"]
        for node in ast.walk(tree):
            if isinstance(node, ast.Import):
                yield from ((path, alias.name.split(".")) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                module = resolve_name("." * node.level + (node.module or ""), package)
                yield from ((path, [*module.split("."), alias.name]) for alias in node.names)


@pytest.mark.parametrize("part", MAY_IMPORT)
def test_a_part_imports_only_what_lies_below_it(part):
    ours = [(path, name) for path, name in imports(ROOT / "gi_core" / part) if name[0] == "gi_core"]
    assert ours
    assert [(path, name) for path, name in ours if MAY_IMPORT[part].isdisjoint(name[1:2])] == []


def test_only_the_ui_imports_streamlit():
    users = {path.parent for path, name in imports(ROOT / "gi_core") if name[0] == "streamlit"}
    assert users == {ROOT / "gi_core" / "ui"}


def test_no_type_name_means_two_things():
    """Both papers' learners have a Rule and a Start, and the manual names them so."""
    names = Counter(
        node.name if isinstance(node, ast.ClassDef) else ast.unparse(node.targets[0])
        for path in (ROOT / "gi_core").rglob("*.py")
        for node in ast.parse(path.read_bytes()).body
        if isinstance(node, ast.ClassDef | ast.Assign)
    )
    types = {name for name, times in names.items() if times > 1 and re.match(r"_?[A-Z][a-z]", name)}
    assert types == {"Rule", "Start"}
