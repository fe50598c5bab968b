"""Curves that the player draws up to the current step."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from gi_core.views.scene import Node


@dataclass(frozen=True)
class Curve:
    values: list[float]  # one for each step
    style: str = "plain"
    label: str = ""
    end: int | None = None  # a step to mark, after which the line means something else


def round_numbers(low: float, high: float, about: int, least: float = 0) -> dict[float, str]:
    """Evenly spaced round numbers that enclose the range, with their labels.

    >>> list(round_numbers(4.04, 5.81, 4).values())
    ['4.0', '4.5', '5.0', '5.5', '6.0']
    """
    rough = max((high - low) / about or 1, least)
    power = math.floor(math.log10(rough))
    gap = next(size * 10.0**power for size in (1, 2, 5, 10) if size * 10.0**power >= rough * 0.999)
    decimals = max(0, -math.floor(math.log10(gap) + 1e-9))
    first = math.floor(low / gap)
    numbers = (i * gap for i in range(first, max(math.ceil(high / gap), first + 1) + 1))
    return {round(number, decimals): f"{number:,.{decimals}f}".replace("-", "−") for number in numbers}


def chart(
    lines: Sequence[Curve],
    title: str,
    span: tuple[float, float] | None = None,
    ticks: int = 5,
    steps: Mapping[float, str] = {},
) -> Node:
    """`title` names the step axis and `steps` its ticks. `span` fixes the range of values."""
    values = [value for line in lines for value in line.values]
    last = max(len(lines[0].values) - 1, 1)
    up = round_numbers(*(span or (min(values), max(values))), ticks)
    across = [(k, text) for k, text in round_numbers(0, last, 4, least=1).items() if k <= last]
    return {
        "kind": "chart",
        "lines": [vars(line) for line in lines],
        "x": {"low": 0, "high": last, "ticks": list(steps.items()) or across, "title": title},
        "y": {"low": min(up), "high": max(up), "ticks": list(up.items())},
    }
