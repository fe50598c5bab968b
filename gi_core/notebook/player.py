"""`show`: the player in a notebook's cell. The output holds all of it, and needs no server or kernel."""

import gzip
import sys
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from gi_core.errors.arguments import check_arguments
from gi_core.formats.saving import Place, write_file
from gi_core.notebook.scenes import shown
from gi_core.paths import ASSETS
from gi_core.views import standalone
from gi_core.views.scene import Scene

_FRAME = (
    '<iframe title="{title}" sandbox="allow-scripts allow-downloads" allow="fullscreen *" '
    'style="display:block;border:0;width:100%;aspect-ratio:8/5;min-height:400px;max-height:620px" '
    'srcdoc="{page}">{title}: to see the player, trust this notebook or run the cell again.</iframe>'
)


@dataclass(eq=False, repr=False)
class Player:
    """A scene, and the learner's `steps` that it shows, if it shows any."""

    title: str
    scene: Scene
    steps: Sequence[Any] = ()
    _shown_by: int | None = field(default=None, init=False)  # the number of the cell that last showed it

    def save(self, path: Place) -> None:
        """As one HTML file that plays offline."""
        write_file(Path(path), standalone.html(self.scene, self.title))

    def __repr__(self) -> str:
        return f"<Player: {self.title}. Outside a trusted notebook, use .save(path) to see it>"

    def _repr_html_(self) -> str:
        """A frame keeps the player's keys and styles apart from the notebook's, and from other players'."""
        packed = b64encode(gzip.compress(standalone.html(self.scene, self.title), 6, mtime=0)).decode()
        page = Template((ASSETS / "cell.html").read_text(encoding="utf-8")).substitute(packed=packed)
        return _FRAME.format(title=escape(self.title), page=escape(page))

    def _ipython_display_(self) -> None:
        """Once a cell, although `show` both displays it and returns it."""
        ipython = sys.modules["IPython"]
        if self._shown_by != (cell := ipython.get_ipython().execution_count):
            self._shown_by = cell
            ipython.display.display({"text/html": self._repr_html_(), "text/plain": repr(self)}, raw=True)


def show(subject: object, other: object = None, **settings: Any) -> Player:
    """Play a run, a parse or a comparison in the cell.

    show(sample, "rpni")       a learner's run, with the settings target, effort and direction
    show(grammar, "aabb")      a parse
    show(grammar, target)      a comparison
    show(model)                HML's run
    show(model, text)          its rules on a new input
    show(recogniser, sound)    the evidence for each class
    show(description)          anything that the app can show
    """
    player = Player(*shown(subject, other, settings))
    if (ipython := sys.modules.get("IPython")) and ipython.get_ipython():
        player._ipython_display_()
    return player


check_arguments(Player)
