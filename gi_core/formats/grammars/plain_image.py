"""A grammar's graph as SVG or PNG, where there is no Graphviz."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from html import escape
from io import BytesIO
from typing import NamedTuple
from unicodedata import east_asian_width

from gi_core.errors import InputError
from gi_core.formats.grammars.plain_layout import Ends, plain_layout

FONT, ROW, MARGIN = 16, 20, 10
MOST_PIXELS = 5760  # along one side
SMOOTHING = 2  # a PNG is drawn so much larger, and then reduced
FONT_FILES = ("consola.ttf", "Menlo.ttc", "DejaVuSansMono.ttf", "LiberationMono-Regular.ttf")

Labels = Mapping[Ends, Sequence[str]]


class _Drawing(NamedTuple):
    """A ring is its centre and radii, and a line is a cubic Bézier spline."""

    rings: list[tuple[complex, complex]]
    lines: list[Sequence[complex]]
    heads: list[Sequence[complex]]
    texts: list[tuple[complex, str]]
    corner: complex
    size: complex


def svg(names: Sequence[str], finals: Collection[int], labels: Labels) -> bytes:
    def numbers(*points: complex) -> str:
        return " ".join(f"{point.real:.1f} {point.imag:.1f}" for point in points)

    rings, lines, heads, texts, corner, size = _drawn(names, finals, labels)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size.real:.0f}" height="{size.imag:.0f}" '
        f'viewBox="{numbers(corner, size)}" font-family="monospace" font-size="{FONT}" text-anchor="middle">',
        f'<rect x="{corner.real:.1f}" y="{corner.imag:.1f}" width="100%" height="100%" fill="white"/>',
        '<g fill="none" stroke="black">',
        *(
            f'<ellipse cx="{c.real:.1f}" cy="{c.imag:.1f}" rx="{r.real:.1f}" ry="{r.imag}"/>'
            for c, r in rings
        ),
        *(f'<path d="M{numbers(line[0])}C{numbers(*line[1:])}"/>' for line in lines),
        "</g>",
        *(f'<polygon points="{numbers(*head)}"/>' for head in heads),
        *(f'<text x="{at.real:.1f}" y="{at.imag + FONT / 3:.1f}">{escape(t)}</text>' for at, t in texts),
        "</svg>\n",
    ]
    return "\n".join(parts).encode()


def png(names: Sequence[str], finals: Collection[int], labels: Labels) -> bytes:
    from PIL import Image, ImageDraw, ImageFont

    rings, lines, heads, texts, corner, size = _drawn(names, finals, labels)
    scale = SMOOTHING * min(2, MOST_PIXELS / max(size.real, size.imag))

    def pixels(*points: complex) -> list[tuple[float, float]]:
        return [(scale * (point - corner).real, scale * (point - corner).imag) for point in points]

    for name in FONT_FILES:
        with suppress(OSError):
            font = ImageFont.truetype(name, max(1, scale * FONT))
            break
    else:
        raise InputError("No font for a PNG was found on this computer. Choose SVG.")
    image = Image.new("L", (round(scale * size.real), round(scale * size.imag)), "white")
    pen, width = ImageDraw.Draw(image), max(1, round(scale))
    for centre, radii in rings:
        pen.ellipse(pixels(centre - radii, centre + radii), outline="black", width=width)
    for line in lines:
        pen.line(pixels(*_along(line)), "black", width)
    for head in heads:
        pen.polygon(pixels(*head), "black")
    for at, text in texts:
        pen.text(pixels(at)[0], text, fill="black", font=font, anchor="mm")
    image.reduce(SMOOTHING).save(file := BytesIO(), "png")
    return file.getvalue()


def _drawn(names: Sequence[str], finals: Collection[int], labels: Labels) -> _Drawing:
    sizes = [complex(max(50, _width(name) + 30), 50) for name in names]
    boxes = {ends: complex(max(map(_width, rows)) + 12, ROW * len(rows) + 4) for ends, rows in labels.items()}
    places, curves = plain_layout(sizes, boxes)
    rings = [(place, size / 2) for place, size in zip(places, sizes, strict=True)]
    rings += [(places[n], sizes[n] / 2 - 4 - 4j) for n in finals]
    door = places[0] - sizes[0].real / 2
    arrows = [([door - 36, door - 36, door - 12, door - 12], door), *(c[:2] for c in curves.values())]
    heads: list[Sequence[complex]] = [
        [tip, *(line[-1] + side * (tip - line[-1]) for side in (0.35j, -0.35j))] for line, tip in arrows
    ]
    texts = list(zip(places, names, strict=True))
    for ends, rows in labels.items():
        texts += [(curves[ends].label + ROW * 1j * (n - (len(rows) - 1) / 2), r) for n, r in enumerate(rows)]
    extents = [*rings, *((curves[ends].label, box / 2) for ends, box in boxes.items())]
    points = [centre + side * half for centre, half in extents for side in (-1, 1)]
    points += (point for line, _ in arrows for point in line)
    low, high = (complex(end(p.real for p in points), end(p.imag for p in points)) for end in (min, max))
    margin = complex(MARGIN, MARGIN)
    return _Drawing(rings, [line for line, _ in arrows], heads, texts, low - margin, high - low + 2 * margin)


def _width(text: str) -> float:
    return 0.6 * FONT * sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)


def _along(spline: Sequence[complex]) -> list[complex]:
    """Points close enough to be joined by straight lines."""
    return [
        (1 - t) ** 3 * a + 3 * (1 - t) ** 2 * t * b + 3 * (1 - t) * t**2 * c + t**3 * d
        for a, b, c, d in (spline[at : at + 4] for at in range(0, len(spline) - 1, 3))
        for t in (n / 24 for n in range(25))
    ]
