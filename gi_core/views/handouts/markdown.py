"""Handouts as Markdown with GitHub's tables. The figures are SVG, held at the end of the same file."""

import re
from base64 import b64encode
from collections.abc import Iterable, Sequence

from gi_core.views.handouts import svg
from gi_core.views.handouts.document import (
    STEP_COLUMNS,
    Block,
    Cells,
    Document,
    Gallery,
    Paragraph,
    Room,
    Section,
    Spans,
    StepTable,
    TextSpan,
)
from gi_core.views.handouts.webpage import SCALE


def write(documents: Sequence[Document]) -> bytes:
    pictures: list[str] = []
    parts = []
    for document in documents:
        parts += [f"# {_escaped(document.title)}", *(_block(block, pictures) for block in document.blocks)]
    for number, picture in enumerate(pictures, 1):
        parts.append(f"[figure {number}]: data:image/svg+xml;base64,{b64encode(picture.encode()).decode()}")
    return ("\n\n".join(parts) + "\n").encode(errors="replace")


def _block(block: Block, pictures: list[str]) -> str:
    match block:
        case Paragraph(spans):
            return _spans(spans)
        case Section(title):
            return f"## {_escaped(title)}"
        case Cells(rows):
            lines = [[_spans(cell, in_table=True) for cell in row] for row in rows]
            return _table([""] * max(map(len, rows)), lines)
        case Gallery(figures):
            parts = []
            for figure in figures:
                pictures.append(svg.picture(figure, SCALE))
                parts += [f"![{_escaped(figure.caption)}][figure {len(pictures)}]", _escaped(figure.caption)]
            return "\n\n".join(parts)
        case Room(centimetres):
            return "\n\n".join(["&nbsp;"] * round(centimetres))
        case StepTable(unit, steps):
            lines = [[str(step.number), _cell(step.happens), _cell(step.evidence)] for step in steps]
            return _table([unit, *STEP_COLUMNS], lines)


def _table(titles: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (titles, ["---"] * len(titles), *rows))


def _cell(pieces: Iterable[Paragraph | Cells]) -> str:
    """A table cannot hold another, so each row of cells becomes a line."""
    rows = [row for each in pieces for row in (each.rows if isinstance(each, Cells) else [(each.spans,)])]
    return "<br>".join(" │ ".join(_spans(cell, in_table=True) for cell in row if cell) for row in rows)


def _spans(spans: Spans, in_table: bool = False) -> str:
    """Two pieces of code in a row would run into one, so a thin space parts them."""
    parts = [_span(span, in_table) for span in spans]
    return "".join(
        f"&thinsp;{part}" if before.endswith(("`", "*")) and part.startswith(("`", "*")) else part
        for before, part in zip(["", *parts], parts, strict=False)
    )


def _span(span: TextSpan, in_table: bool) -> str:
    text = span.text.replace("\n", " ")
    if not text.strip():
        return text
    if span.mono:
        fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
        gap = " " if text.strip("` ") != text else ""
        text = f"{fence}{gap}{text}{gap}{fence}"
        text = text.replace("|", "\\|") if in_table else text
    else:
        text = _escaped(text)
    return f"**{text}**" if (span.bold or span.changed) and text == text.strip() else text


def _escaped(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|#$&~!]|^[-+]|(?<=\d)[.)](?= )", r"\\\g<0>", text)
