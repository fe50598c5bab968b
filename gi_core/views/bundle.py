"""The player's code as one script and one style sheet, ready to embed in a page."""

import gzip
import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from gi_core.paths import ASSETS

PLAYER = ASSETS / "player"
COLOURS = PLAYER / "colours.css"
_LIGHT_DARK = re.compile(r"light-dark\((\S+), (\S+)\)")
_IMPORT = re.compile(r'^import \{[^}]*\} from "(\..+)";$', re.MULTILINE)


@cache
def script(entry: Path) -> str:
    """`entry` after the modules that it imports. They share one scope, so top-level names must differ."""
    sources: dict[Path, str] = {}

    def add(path: Path) -> None:
        source = path.read_text(encoding="utf-8")
        for imported in _IMPORT.findall(source):
            add((path.parent / imported).resolve())
        sources.setdefault(path, _IMPORT.sub("", source))

    add(entry)
    return "\n".join(sources.values())


def plotly_path() -> Path:
    """The plotly.js that comes with the plotly package, found without importing it."""
    package = find_spec("plotly")
    assert package and package.origin
    return Path(package.origin).parent / "package_data" / "plotly.min.js"


@cache
def plotly_gzip() -> bytes:
    return gzip.compress(plotly_path().read_bytes(), compresslevel=4, mtime=0)


@cache
def colours() -> str:
    """Without `light-dark()`, as in Safari before 17.5, the system's theme chooses, and not Streamlit's."""
    sheet = COLOURS.read_text(encoding="utf-8")
    light, dark = (_LIGHT_DARK.sub(side, sheet) for side in (r"\1", r"\2"))
    return (
        f"{sheet}@supports not (color: light-dark(red, red)) {{\n{light}"
        f"@media (prefers-color-scheme: dark) {{\n{dark}}}\n"
        ".gi { background: var(--page); }\n}"  # legible even where the two themes differ
    )


@cache
def styles() -> str:
    sheets = sorted({*PLAYER.glob("*.css")} - {COLOURS}, key=lambda path: (path.stem != "player", path.stem))
    return "\n".join([colours(), *(path.read_text(encoding="utf-8") for path in sheets)])
