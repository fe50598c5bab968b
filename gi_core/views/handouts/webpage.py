"""Handouts as one HTML page that prints well."""

from collections.abc import Iterable, Sequence
from html import escape
from string import Template

from gi_core.paths import ASSETS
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
    StepRow,
    StepTable,
    TextSpan,
)

SCALE = 0.62  # of a figure, so that its labels are as large as the text


def write(documents: Sequence[Document]) -> bytes:
    """Each document starts a new sheet."""
    body = "\n".join(f"<article><h1>{escape(d.title)}</h1>\n{_blocks(d.blocks)}</article>" for d in documents)
    return page(documents[0].title, body)


def page(title: str, body: str) -> bytes:
    template = Template((ASSETS / "handout.html").read_text(encoding="utf-8"))
    return template.substitute(title=escape(title), body=body).encode(errors="replace")


def _blocks(blocks: Iterable[Block]) -> str:
    return "\n".join(map(_block, blocks))


def _block(block: Block) -> str:
    match block:
        case Paragraph(spans):
            return f"<p>{_spans(spans)}</p>"
        case Section(title):
            return f"<h2>{escape(title)}</h2>"
        case Cells(rows):
            columns = max(map(len, rows))
            return f'<table class="cells">{"".join(_cells(row, columns) for row in rows)}</table>'
        case Gallery(figures):
            pictures = (
                f"<figure>{svg.picture(each, SCALE)}<figcaption>{escape(each.caption)}</figcaption></figure>"
                for each in figures
            )
            return f'<div class="gallery">{"".join(pictures)}</div>'
        case Room(centimetres):
            return f'<div class="room" style="height:{centimetres}cm"></div>'
        case StepTable(unit, rows):
            head = "".join(f"<th>{escape(title)}</th>" for title in (unit, *STEP_COLUMNS))
            return f'<table class="steps"><thead><tr>{head}</tr></thead>\n{"".join(map(_step, rows))}</table>'


def _step(row: StepRow) -> str:
    start = "<tr>" if row.happens or row.evidence else '<tr class="blank">'
    return (
        f"{start}<th>{row.number}</th><td>{_blocks(row.happens)}</td><td>{_blocks(row.evidence)}</td></tr>\n"
    )


def _cells(row: Sequence[Spans], columns: int) -> str:
    *first, last = map(_spans, row)
    cells = "".join(f"<td>{cell}</td>" for cell in first)
    return f'<tr>{cells}<td colspan="{columns - len(first)}">{last}</td></tr>'


def _spans(spans: Spans) -> str:
    return "".join(map(_span, spans))


def _span(span: TextSpan) -> str:
    classes = " ".join(name for name, value in vars(span).items() if value is True)
    return f'<span class="{classes}">{escape(span.text)}</span>' if classes else escape(span.text)
