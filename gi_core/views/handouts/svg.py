"""Figures as SVG, and a whole step as one picture. It is plain SVG, which slide programs can read."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from html import escape

from gi_core.views.handouts.document import (
    CHANGED,
    PANEL,
    PAPER,
    SOFT,
    TEXT,
    Cells,
    Figure,
    Shape,
    Spans,
    TextSpan,
    plain,
)
from gi_core.views.handouts.figures import rectangle, text_width
from gi_core.views.handouts.stills import Printable, Still

MONO = "'Source Code Pro', 'DejaVu Sans Mono', Consolas, Menlo, monospace"
SLIDE, EDGE, CAPTION = 1280 + 720j, 32, 150
SIZE, LEADING = 20, 1.5
FIGURE_HEIGHT = 340
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def picture(figure: Figure, scale: float = 1, place: complex = 0) -> str:
    size, label = figure.size * scale, _text(figure.caption)
    box = f"{_numbers(figure.corner, figure.size)}"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{label}" viewBox="{box}" '
        f'x="{place.real:.0f}" y="{place.imag:.0f}" width="{size.real:.0f}" height="{size.imag:.0f}" '
        f'font-family="{MONO}">{"".join(map(_shape, figure.shapes))}</svg>'
    )


def _text(text: str) -> str:
    return escape(_NOT_XML.sub("\ufffd", text))


def _numbers(*points: complex) -> str:
    return " ".join(f"{point.real:.1f} {point.imag:.1f}" for point in points)


def _shape(shape: Shape) -> str:
    paint = f'fill="#{shape.fill}"' if shape.fill else 'fill="none"'
    if shape.stroke:
        paint += f' stroke="#{shape.stroke}" stroke-width="{shape.width}"'
    if shape.dashes:
        paint += f' stroke-dasharray="{" ".join(map(str, shape.dashes))}"'
    first, last = shape.points[0], shape.points[-1]
    if shape.kind == "ellipse":
        return f'<ellipse cx="{first.real}" cy="{first.imag}" rx="{last.real}" ry="{last.imag}" {paint}/>'
    if shape.kind == "text":
        weight = ' font-weight="700"' if shape.bold else ""
        return (
            f'<text x="{first.real:.1f}" y="{first.imag + 0.33 * shape.width:.1f}" '
            f'font-size="{shape.width:.1f}" text-anchor="{shape.anchor}" '
            f'xml:space="preserve"{weight} {paint}>{_text(shape.text)}</text>'
        )
    points = iter(shape.points)
    counts = {"M": 1, "L": 1, "C": 3, "Z": 0}
    data = "".join(each + _numbers(*(next(points) for _ in range(counts[each]))) for each in shape.commands)
    return f'<path d="{data}" {paint}/>'


def slide(still: Still, counter: str) -> bytes:
    """The caption above the two halves. It grows downwards where a half needs more room."""
    halves = [half for half in (still.left, still.right) if half]
    width = (SLIDE.real - EDGE) / max(len(halves), 1) - EDGE
    top, parts = 20.0, []
    for spans, size, style in (
        (still.sentence, 28, 'font-weight="700"'),
        (still.detail, 20, f'fill="#{SOFT}"'),
    ):
        for line in textwrap.wrap(plain(spans), int((SLIDE.real - 2 * EDGE) / size / 0.62)):
            top += 1.3 * size
            parts.append(f'<text x="{EDGE}" y="{top:.0f}" font-size="{size}" {style}>{_text(line)}</text>')
    bottom = SLIDE.imag - 2 * EDGE
    for number, half in enumerate(halves):
        column, end = _column(half, complex(EDGE + number * (width + EDGE), max(CAPTION, top + 20)), width)
        parts.append(f'<g font-family="{MONO}">{column}</g>')
        bottom = max(bottom, end)
    parts.append(
        f'<text x="{EDGE}" y="{bottom + 40:.0f}" font-size="18" fill="#{SOFT}">{_text(counter)}</text>'
    )
    whole = complex(SLIDE.real, bottom + 2 * EDGE)
    frame = f'width="{whole.real:.0f}" height="{whole.imag:.0f}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {frame} viewBox="{_numbers(0, whole)}" '
        f'font-family="Helvetica, Arial, sans-serif" fill="#{TEXT}"><title>{_text(counter)}</title>'
        f'<rect {frame} fill="#{PAPER}"/>{"".join(parts)}</svg>\n'
    ).encode()


def _column(pieces: Sequence[Printable], at: complex, width: float) -> tuple[str, float]:
    parts, height = [], FIGURE_HEIGHT / max(1, sum(isinstance(piece, Figure) for piece in pieces))
    for piece in pieces:
        if isinstance(piece, Figure):
            scale = min(width / piece.size.real, max(height / piece.size.imag, 0.6), 1.6)
            parts.append(picture(piece, scale, at))
            at += 1j * scale * piece.size.imag
        elif isinstance(piece, Cells):
            shapes, at = _cells(piece, at, width)
            parts += map(_shape, shapes)
        else:
            for line in _wrapped(piece.spans, width):
                parts += map(_shape, _line(line, at, SIZE))
                at += 1j * SIZE * LEADING
        at += 8j
    return "".join(parts), at.imag


def _cells(cells: Cells, at: complex, width: float) -> tuple[list[Shape], complex]:
    """The last cell of a short row may run on into the columns after it."""
    columns = max(map(len, cells.rows))
    full = [row if len(row) == columns else row[:-1] for row in cells.rows]
    widths = [
        max((text_width(f"{plain(row[column])}  ", 1) for row in full if column < len(row)), default=0)
        for column in range(columns)
    ]
    longest = max(sum(widths[: len(row) - 1]) + text_width(plain(row[-1]), 1) for row in cells.rows)
    size = min(SIZE, width / longest)
    shapes: list[Shape] = []
    for row in cells.rows:
        for column, spans in enumerate(row):
            shapes += _line(spans, at + size * sum(widths[:column]), size)
        at += 1j * size * LEADING
    return shapes, at


def _wrapped(spans: Spans, width: float) -> Iterator[list[TextSpan]]:
    most = int(width / text_width("x", SIZE))
    line: list[TextSpan] = []
    for span in spans:
        for word in re.findall(rf"(?s).{{1,{most}}}" if span.boxed else rf"\S{{1,{most}}}|\s", span.text):
            if line and word != " " and text_width(plain(tuple(line)) + word, SIZE) > width:
                yield line
                line = []
            line.append(replace(span, text=word))
    yield line


def _line(spans: Sequence[TextSpan], at: complex, size: float) -> Iterator[Shape]:
    for span in spans:
        width = text_width(span.text, size)
        if span.boxed or span.changed:
            yield rectangle(at - 2, complex(width + 4, 1.3 * size), CHANGED if span.changed else PANEL)
        if span.text.strip():
            colour, bold = SOFT if span.soft else TEXT, span.bold or span.changed
            yield Shape(
                "text", (at + 0.65j * size,), colour, width=size, text=span.text, anchor="start", bold=bold
            )
        at += width
