"""The forms in which a handout is written."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from gi_core.formats.saving import Format
from gi_core.views.handouts import latex, markdown, svg, trace, webpage
from gi_core.views.handouts.document import Document, Figure
from gi_core.views.handouts.stills import Still, still_of

HANDOUT_FORMATS: dict[str, Format[Sequence[Document]]] = {
    "html": Format("HTML to print", ".html", webpage.write),
    "latex": Format("LaTeX", ".tex", latex.write),
    "markdown": Format("Markdown", ".md", markdown.write),
}


def write_trace(scene: str, title: str, kind: str, blank: bool = False) -> bytes:
    """`scene` is JSON, as the player gets it."""
    blocks = (trace.blank if blank else trace.worked)(json.loads(scene))
    return HANDOUT_FORMATS[kind].write([Document(title, blocks)])


def step_pictures(scene: str) -> dict[str, bytes]:
    """An SVG file for each step, numbered as on the player's counter."""
    read = json.loads(scene)
    unit, last = read["unit"], max(read["steps"] - 1, 0) + read["first"]
    return {
        f"{unit.lower()}-{number:0{len(str(last))}}.svg": svg.slide(
            _pictured(read, step), f"{unit} {number} of {last}"
        )
        for step in range(read["steps"]) or [read["start"]]
        for number in [step + read["first"]]
    }


def _pictured(scene: Mapping[str, Any], step: int) -> Still:
    """Where the open tab has nothing for paper, as the hill has not, the figures of the others stand in."""
    if (still := still_of(scene, step)).right:
        return still
    others = still_of(scene, step, every_tab=True).right
    end = max((at + 1 for at, piece in enumerate(others) if isinstance(piece, Figure)), default=0)
    return replace(still, right=others[:end])
