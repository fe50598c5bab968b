"""A scene as one HTML file that plays offline."""

from base64 import b64encode
from html import escape
from pathlib import Path
from string import Template

from gi_core.views import bundle
from gi_core.views.plots import has_plot
from gi_core.views.scene import Scene


def html(scene: Scene | str, title: str) -> bytes:
    """`scene` may be JSON already."""
    return page(title, f"<main></main>\n{held(scene, 'scene')}", bundle.PLAYER / "standalone.js")


def held(scene: Scene | str, name: str = "") -> str:
    """Its `<` are escaped, so no symbol can end the script that holds it."""
    data = (scene if isinstance(scene, str) else scene.to_json()).replace("<", "\\u003c")
    attributes = f' id="{name}"' if name else ""
    return f'<script type="application/json"{attributes}>{data}</script>'


def held_plotly() -> str:
    """Packed to a third of its size. The player unpacks it when it first shows a chart."""
    packed = b64encode(bundle.plotly_gzip()).decode()
    credit = "<!-- plotly.js, gzipped. Copyright Plotly, Inc. Licensed under the MIT license. -->"
    return f'{credit}<script type="text/plain" id="plotly-js">{packed}</script>'


def page(title: str, body: str, entry: Path, styles: str = "") -> bytes:
    template = Template((bundle.PLAYER / "standalone.html").read_text(encoding="utf-8"))
    if has_plot(body):
        body += f"\n{held_plotly()}"
    parts = {"styles": bundle.styles() + styles, "script": bundle.script(entry)}
    return template.substitute(parts, title=escape(title), body=body).encode()
