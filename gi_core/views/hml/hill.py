"""A run on the entropy hill of Figure 3, which `figure3` shows as it really is.

A real run has many more than three symbols, so the surface is a guide. It is stretched until its summit is
log₂ of the final alphabet. The point stands on it at the residual's true Shannon rate, in the direction in
which the shares of three groups of symbols depart from equal.
"""

from collections.abc import Sequence

import numpy as np

from gi_core.hml.arrays import Floats
from gi_core.views.chart import round_numbers
from gi_core.views.scene import Node

HEIGHT = 1.05  # of the picture, where the triangle's corners lie 1 from its centre
SLICES = 56
RING = 60
_ANGLES = np.radians([210, 330, 90])
CORNERS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])


def _probabilities(points: Floats) -> Floats:
    return np.asarray((1 + 2 * points @ CORNERS.T) / 3)


def entropy(probabilities: Floats) -> Floats:
    """In bits, along the last axis."""
    return np.asarray((probabilities * np.log2(1 / np.clip(probabilities, 1e-12, 1))).sum(axis=-1))


def surface(points: Floats) -> Floats:
    """The entropy at points of the triangle, as a share of the summit's; −1 outside the triangle."""
    p = _probabilities(points)
    return np.where(p.min(axis=-1) < 0, -1, entropy(p) / np.log2(3))


def contour(directions: Floats, levels: Floats) -> Floats:
    """The furthest point in each direction at which the surface is still as high as the level."""
    near = np.zeros(np.broadcast_shapes(directions.shape[:-1], levels.shape))
    for halving in range(1, 15):
        further = near + 0.5**halving
        near = np.where(surface(further[..., None] * directions) >= levels, further, near)
    return near[..., None] * directions


def _best_turn(bearings: Floats) -> float:
    """The camera's turn that keeps the start, and most of the climb, on the near side."""
    turns = np.add.outer(-np.pi / 2 - _ANGLES, [-0.3, 0, 0.3]).ravel()  # a corner in front hides no label
    nearness = -np.sin(bearings + turns[:, None])
    seen = np.minimum(nearness, 0.5)
    return round(float(turns[(seen.mean(axis=1) + seen[:, 0] + 0.1 * nearness.mean(axis=1)).argmax()]), 2)


def hill(rates: Sequence[float], shares: Floats, names: Sequence[str], alphabet: int) -> Node:
    """`rates` and `shares` hold, for each step, the Shannon rate and the shares of the three groups."""
    summit, base = float(np.log2(alphabet)), min(rates)
    rise = max(summit - base, 1e-9)

    def height(rate: Floats) -> Floats:
        return (rate - base) / rise * HEIGHT

    marked = {
        h: text for h, text in round_numbers(base, summit, 5).items() if 0.06 < (h - base) / rise < 0.97
    }
    levels = np.array(sorted({*(summit - rise * np.linspace(0, 1, SLICES) ** 1.3), *marked}))
    around = np.linspace(0, 2 * np.pi, RING, endpoint=False)
    rings = contour(np.column_stack([np.cos(around), np.sin(around)]), levels[:, None] / summit)

    offsets = shares @ CORNERS
    bearings = np.arctan2(offsets[:, 1], offsets[:, 0])
    directions = np.column_stack([np.cos(bearings), np.sin(bearings)])
    points = contour(directions, np.array(rates) / summit)
    slopes = np.log(np.clip(_probabilities(points), 1e-4, 1)) @ CORNERS * 2 / (3 * np.log(3))
    normals = np.column_stack([slopes * summit / rise * HEIGHT, np.ones(len(points))])
    return {
        "kind": "hill",
        "label": f"The entropy hill. The rate goes from {rates[0]:.2f} to {rates[-1]:.2f} bits.",
        "facing": _best_turn(bearings),
        "corners": [
            {"at": [*corner, 0], "label": name} for corner, name in zip(CORNERS.tolist(), names, strict=True)
        ],
        "slices": [
            {"z": z, "ring": ring, "label": marked.get(level, "")}
            for level, z, ring in zip(
                levels, height(levels).round(3).tolist(), rings.round(3).tolist(), strict=True
            )
        ],
        "trail": [
            {"at": at, "normal": normal, "label": f"{abs(rate):.2f}"}
            for rate, at, normal in zip(
                rates,
                np.column_stack([points, height(np.array(rates))]).round(3).tolist(),
                normals.round(2).tolist(),
                strict=True,
            )
        ],
    }
