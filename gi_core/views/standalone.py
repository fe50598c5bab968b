"""A scene as one HTML file that plays offline."""

from html import escape
from pathlib import Path
from string import Template

from gi_core.views import bundle
from gi_core.views.scene import Scene


def html(scene: Scene | str, title: str) -> bytes:
    """`scene` may be JSON already."""
    return page(title, f"<main></main>\n{held(scene, 'scene')}", bundle.PLAYER / "standalone.js")


def held(scene: Scene | str, name: str = "") -> str:
    """Its `<` are escaped, so no symbol can end the script that holds it."""
    data = (scene if isinstance(scene, str) else scene.to_json()).replace("<", "\\u003c")
    attributes = f' id="{name}"' if name else ""
    return f'<script type="application/json"{attributes}>{data}</script>'


def page(title: str, body: str, entry: Path, styles: str = "") -> bytes:
    template = Template((bundle.PLAYER / "standalone.html").read_text(encoding="utf-8"))
    parts = {"styles": bundle.styles() + styles, "script": bundle.script(entry)}
    return template.substitute(parts, title=escape(title), body=body).encode()
