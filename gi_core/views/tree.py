"""Trees with their leaves in order, which may grow step by step."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from gi_core.views.graph import LETTER, viewport
from gi_core.views.scene import Node, el, timed

LEVEL = 58
RADIUS = 20


@dataclass(eq=False)
class Branch:
    text: str
    inner: bool
    step: int = 0
    current: list[int] = field(default_factory=list)
    children: list["Branch"] = field(default_factory=list)
    x: float = 0
    y: float = RADIUS + 4

    @property
    def half(self) -> float:
        return max(RADIUS, LETTER * len(self.text) / 2 + 8)


def drawn(root: Branch, label: str, changed: bool = True, narrow: bool = False) -> Node:
    """With `changed`, a branch is yellow in the step that adds it. `narrow` suits a tree with one spine."""
    branches, stack = [], [root]
    while stack:
        branches.append(branch := stack.pop())
        stack += reversed(branch.children)
        for child in branch.children:
            child.y = branch.y + LEVEL
    (_along_the_spine if narrow else _over_the_leaves)(branches)
    left = min(branch.x - branch.half for branch in branches) - 3
    for branch in branches:
        branch.x -= left
    twigs = [
        timed(el("path.twig", d=f"M{branch.x} {branch.y}L{child.x} {child.y}"), child.step)
        for branch in branches
        for child in branch.children
    ]
    shapes = [timed(_shape(b), b.step, hot=[b.step] * changed, current=b.current) for b in branches]
    size = max(b.x + b.half for b in branches) + 3, max(b.y for b in branches) + RADIUS + 4
    return viewport([(el("g", *twigs, *shapes), complex(*size))], label)


def _side_by_side(branches: Sequence[Branch], gap: float) -> None:
    edge = 0.0
    for branch in branches:
        branch.x, edge = edge + branch.half, edge + 2 * branch.half + gap


def _middle(children: Sequence[Branch]) -> float:
    """Of a single inner child, so that a spine stays straight; else of the first and the last."""
    inner = [child for child in children if child.inner]
    return inner[0].x if len(inner) == 1 and len(children) > 2 else (children[0].x + children[-1].x) / 2


def _over_the_leaves(branches: Sequence[Branch]) -> None:
    _side_by_side([branch for branch in branches if not branch.children], 6)
    for branch in reversed(branches):
        if branch.children:
            branch.x = _middle(branch.children)


def _along_the_spine(branches: Sequence[Branch]) -> None:
    for branch in branches:
        if branch.children:
            _side_by_side(branch.children, 12)
            shift = branch.x - next(
                (child.x for child in branch.children if child.inner), _middle(branch.children)
            )
            for child in branch.children:
                child.x += shift


def _shape(branch: Branch) -> Node:
    outline = el("ellipse", cx=branch.x, cy=branch.y, rx=branch.half, ry=RADIUS)
    return el(
        "g.node" if branch.inner else "g.leaf", outline, el("text", branch.text, x=branch.x, y=branch.y)
    )
