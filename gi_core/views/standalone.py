"""A scene as one HTML file that plays offline."""

from html import escape
from string import Template

from gi_core.views import bundle
from gi_core.views.scene import Scene


def html(scene: Scene | str, title: str) -> bytes:
    """`scene` may be JSON already. Its `<` are escaped, so no symbol can end the script that holds it."""
    data = scene if isinstance(scene, str) else scene.to_json()
    page = Template((bundle.PLAYER / "standalone.html").read_text(encoding="utf-8"))
    parts = {"styles": bundle.styles(), "script": bundle.script(bundle.PLAYER / "standalone.js")}
    return page.substitute(parts, title=escape(title), scene=data.replace("<", "\\u003c")).encode()
