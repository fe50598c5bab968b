"""A handout, before it is LaTeX, Markdown or HTML. All text in it is plain, and each writer escapes it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

TEXT, SOFT, PAPER, PANEL, CHANGED = "1B2130", "596273", "FFFFFF", "E4E7EE", "FFD84D"
STEP_COLUMNS = "What happens", "Evidence"


@dataclass(frozen=True)
class TextSpan:
    """A `boxed` one is a string or a tile, whose ends must be seen."""

    text: str
    mono: bool = False
    bold: bool = False
    soft: bool = False
    boxed: bool = False
    changed: bool = False


Spans = tuple[TextSpan, ...]


@dataclass(frozen=True)
class Paragraph:
    spans: Spans


@dataclass(frozen=True)
class Section:
    title: str


@dataclass(frozen=True)
class Cells:
    """A small table with no lines."""

    rows: tuple[tuple[Spans, ...], ...]


@dataclass(frozen=True)
class Shape:
    """An ellipse has its centre and radii as `points`, and a text its place. y runs downwards.

    A path has the SVG `commands` M, L, C and Z. A text is monospaced, and its `width` is its size.
    """

    kind: Literal["ellipse", "path", "text"]
    points: tuple[complex, ...]
    fill: str = ""
    stroke: str = ""
    width: float = 0
    commands: str = ""
    text: str = ""
    anchor: Literal["start", "middle", "end"] = "middle"
    bold: bool = False
    dashes: tuple[float, ...] = ()


@dataclass(frozen=True)
class Figure:
    shapes: tuple[Shape, ...]
    size: complex
    caption: str = ""
    corner: complex = 0


@dataclass(frozen=True)
class Gallery:
    """Figures side by side, as many to a row as fit."""

    figures: Sequence[Figure]


@dataclass(frozen=True)
class Room:
    """Space to write or draw in."""

    centimetres: float


@dataclass(frozen=True)
class StepRow:
    """With neither column filled, it is left for the student."""

    number: int
    happens: Sequence[Paragraph | Cells] = ()
    evidence: Sequence[Paragraph | Cells] = ()


@dataclass(frozen=True)
class StepTable:
    unit: str
    rows: Sequence[StepRow]


Block = Paragraph | Section | Cells | Gallery | Room | StepTable


@dataclass(frozen=True)
class Document:
    title: str
    blocks: Sequence[Block]


def paragraph(*parts: str | TextSpan) -> Paragraph:
    return Paragraph(tuple(TextSpan(part) if isinstance(part, str) else part for part in parts))


def plain(spans: Spans) -> str:
    return "".join(span.text for span in spans)
