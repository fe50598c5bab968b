"""Scenes: plain data that tells the player what to show at each step.

A node is text, an element made by `el`, or one of the widgets below. assets/player/scene.js mounts them.
"""

import json
import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

Node = str | list[Any] | dict[str, Any]


@dataclass(frozen=True)
class Question:
    prompt: Node
    choices: Sequence[Node]
    right: int


@dataclass(frozen=True)
class Scene:
    picture: Node
    steps: int = 0  # with none, the picture is a still of step `start`, without controls
    start: int = 0
    marks: Sequence[int] = ()  # where PageUp and PageDown stop
    faults: Sequence[int] = ()  # marked ✗ on the scrubber
    run: str = ""  # the player keeps its place between scenes of one run; by default, between equal scenes
    unit: str = "Step"
    first: int = 1  # the number that the counter gives step 0
    pace: float = 0.5  # steps a second at 1×
    shared: Mapping[str, Node] = field(default_factory=dict)
    questions: Mapping[int, Question | None] = field(default_factory=dict)  # by the step that answers each
    quiz: bool = False  # whether they are asked from the outset
    has_notation: bool = False  # whether the player offers the switch that shows it

    def to_json(self) -> str:
        asked = {step: vars(question) for step, question in self.questions.items() if question}
        fields = vars(self) | {"marks": list(self.marks), "questions": asked}
        del fields["run"]
        text = json.dumps(fields, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
        return f'{{"run":"{zlib.crc32((self.run or text).encode()):08x}",{text[1:]}'


def el(selector: str, *children: Node, **attributes: object) -> Node:
    """An element such as "span.chip"; a div if no tag is named. Users' text belongs in `children` only."""
    return [selector, {name.replace("_", "-"): value for name, value in attributes.items()}, *children]


def frames(nodes: Iterable[Node] | Mapping[int, Node]) -> Node:
    """One node for each step, or for each step at which it changes."""
    changes: list[tuple[int, Node]] = []
    for step, node in nodes.items() if isinstance(nodes, Mapping) else enumerate(nodes):
        if not changes or changes[-1][1] != node:
            changes.append((step, node))
    return {"kind": "frames", "frames": changes}


def timed(node: Node, start: int = 0, stop: int | None = None, **classes: Sequence[int]) -> Node:
    """An element that is there from step `start` until `stop`, and has each CSS class at the steps listed."""
    return {"kind": "timed", "node": node, "start": start, "stop": stop, "classes": classes}


def fixed(node: Node, step: int) -> Node:
    """A node that always shows the same step."""
    return {"kind": "fixed", "node": node, "step": step}


def scroller(node: Node) -> Node:
    """An element that scrolls, and brings what just changed into view."""
    return {"kind": "scroller", "node": node}


def options(group: str, buttons: Sequence[Node]) -> list[Node]:
    """Buttons that pick which node `chosen` shows."""
    return [
        {"kind": "option", "group": group, "value": value, "count": len(buttons), "node": node}
        for value, node in enumerate(buttons)
    ]


def chosen(group: str, nodes: Sequence[Node]) -> Node:
    return {"kind": "chosen", "group": group, "nodes": nodes}


def sends(button: Node, *message: object) -> Node:
    """A button that asks the page for another scene. The message is a name and its arguments."""
    return {"kind": "action", "node": button, "message": message}


def jumps(button: Node, step: int, listen: bool = False) -> Node:
    """A button that goes to a step and, with `listen`, plays the sound shown there."""
    return {"kind": "action", "node": button, "step": step, "listen": listen}


def shared(name: str) -> Node:
    """A node from `Scene.shared`, so that a large one is sent once however often it is shown."""
    return {"kind": "shared", "name": name}


def tabs(group: str, panels: Mapping[str, Node]) -> Node:
    names = options(group, [el("button", name, type="button") for name in panels])
    return el(".stack", el(".tabs", *names), chosen(group, list(panels.values())))


def text_of(node: Node) -> str:
    """The text of a node that does not change with the step."""
    if isinstance(node, list):
        return "".join(map(text_of, node[2:]))
    return node if isinstance(node, str) else ""
