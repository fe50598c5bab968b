"""A small SVG picture, filled from the top down. It needs no script, and has a background of its own."""

import textwrap
from collections.abc import Sequence
from dataclasses import replace

from gi_core.views.handouts import svg
from gi_core.views.handouts.document import PANEL, PAPER, SOFT, TEXT, Figure, Shape
from gi_core.views.handouts.figures import RULE, RULE_FILL, cropped, rectangle, text_width
from gi_core.views.handouts.stills import Moment
from gi_core.views.scene import Node

WIDTH, EDGE = 760, 14
SIZE, LINE = 16, 30
LONGEST_CHIP = 64  # letters

_DARK = {
    TEXT: "F1F3F7",
    SOFT: "A5AEBF",
    PAPER: "0E1117",
    PANEL: "2B3242",
    RULE: "D9C2FF",
    RULE_FILL: "3A2A5E",
}
_STYLE = "".join(
    f'.gi-card [{paint}="#{light}"]{{{paint}:#{dark}}}'
    for light, dark in _DARK.items()
    for paint in ("fill", "stroke")
)
_SIGNS = str.maketrans({"\n": "↵", "\t": "⇥"})


class Card:
    """What it shows is also kept as lines of text."""

    def __init__(self, title: str, remark: str) -> None:
        self._shapes: list[Shape] = []
        self._drawings: list[str] = []
        self._top, self._right = EDGE / 2, 0.0
        self._write(title, EDGE, TEXT, bold=True)
        if text_width(f"{title}  {remark}", SIZE) > WIDTH - 2 * EDGE:
            self._top += LINE
            self._write(remark, EDGE, SOFT)
        else:
            self._write(remark, EDGE + text_width(f"{title}  ", SIZE), SOFT)
        self._top += LINE
        self._lines = [f"{title}: {remark}"]

    def heading(self, text: str) -> None:
        self._write(text, EDGE, TEXT, bold=True)
        self._top += LINE
        self._lines.append(text)

    def note(self, text: str) -> None:
        for line in textwrap.wrap(text, int((WIDTH - 2 * EDGE) / text_width("x", SIZE)), max_lines=3):
            self._write(line, EDGE, SOFT)
            self._top += LINE * 0.8
        self._top += LINE * 0.2
        self._lines.append(text)

    def chips(self, texts: Sequence[str], total: int, rows: int) -> int:
        """As many as fit so many rows, which is returned. The rest of the `total` are counted."""
        left, shown = float(EDGE), list[str]()
        for text in (each if len(each) <= LONGEST_CHIP else f"{each[:LONGEST_CHIP]}…" for each in texts):
            width = text_width(text, SIZE) + 12
            if shown and left + width > WIDTH - EDGE:
                if not (rows := rows - 1):
                    break
                left, self._top = EDGE, self._top + LINE
            self._shapes.append(rectangle(complex(left, self._top + 3), complex(width, LINE - 6), PANEL))
            self._write(text, left + 6, TEXT)
            left += width + 6
            shown.append(text)
        if shown:
            self._top += LINE
            self._lines.append("  " + ", ".join(shown))
        if total > len(shown):
            self.note(f"and {total - len(shown):,} more")
        return len(shown)

    def drawing(self, viewport: Node, height: float = 380) -> None:
        """Of a graph's several drawings, the one that fits largest."""

        def scale(size: complex) -> float:
            return min(0.85, (WIDTH - 2 * EDGE) / size.real, height / size.imag)

        assert isinstance(viewport, dict)
        best = max(viewport["drawings"], key=lambda each: scale(complex(each["width"], each["height"])))
        (whole,) = Moment().elements(viewport | {"drawings": [best]})
        assert isinstance(whole, Figure)
        figure = cropped(replace(whole, shapes=tuple(map(_printable, whole.shapes))))
        size = figure.size * scale(figure.size)
        self._drawings.append(svg.picture(figure, scale(figure.size), complex(EDGE, self._top)))
        self._top, self._right = self._top + size.imag + 4, max(self._right, EDGE + size.real)

    def bundle(self) -> dict[str, str]:
        """The picture and the text, by MIME type."""
        size = complex(round(min(WIDTH, self._right + EDGE + 6)), round(self._top + EDGE / 2))
        paper = replace(rectangle(0, size, PAPER), stroke=PANEL, width=2)
        words = svg.picture(Figure((paper, *self._shapes), size, self._lines[0]))
        frame = (
            f'width="{size.real:.0f}" height="{size.imag:.0f}" viewBox="0 0 {size.real:.0f} {size.imag:.0f}"'
        )
        picture = (
            f'<svg xmlns="http://www.w3.org/2000/svg" class="gi-card" {frame}>'
            f"<style>@media (prefers-color-scheme:dark){{{_STYLE}}}</style>"
            f"{words}{''.join(self._drawings)}</svg>"
        )
        return {"image/svg+xml": picture, "text/plain": "\n".join(map(_visible, self._lines))}

    def _write(self, text: str, left: float, colour: str, bold: bool = False) -> None:
        at = complex(left, self._top + LINE / 2)
        shape = Shape("text", (at,), colour, width=SIZE, text=text, anchor="start", bold=bold)
        self._shapes.append(_printable(shape))
        self._right = max(self._right, left + text_width(text, SIZE))


def _printable(shape: Shape) -> Shape:
    return replace(shape, text=_visible(shape.text))


def _visible(text: str) -> str:
    return "".join(letter if letter.isprintable() else "\ufffd" for letter in text.translate(_SIGNS))
