"""Any run as a worked trace: its start, a table of its steps with their evidence, and its figures."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile
from operator import eq
from typing import Any

from gi_core.views.handouts.document import (
    Block,
    Cells,
    Figure,
    Gallery,
    Paragraph,
    Room,
    Section,
    Spans,
    StepRow,
    StepTable,
    TextSpan,
    paragraph,
    plain,
)
from gi_core.views.handouts.figures import cropped
from gi_core.views.handouts.stills import Printable, Still, still_of

MOST_STEPS, FIRST_STEPS = 250, 20  # of a longer run, only the first and the marked steps are in the table
MOST_FIGURES = 12
LONG_REPEAT = 6  # lines at the end of a half that are not written again if they stay the same
MOST_LINES, MOST_LETTERS = 22, 420  # in a cell, and in a paragraph of it: a row must fit on a page


def steps_of(scene: Mapping[str, Any]) -> list[int]:
    if scene["steps"] <= MOST_STEPS:
        return list(range(scene["steps"])) or [scene["start"]]
    return sorted({*range(FIRST_STEPS), *scene["marks"][:MOST_STEPS], scene["steps"] - 1})


def worked(scene: Mapping[str, Any]) -> list[Block]:
    """`scene` is as it was read from JSON."""
    start, *others = steps = steps_of(scene)
    stills = {step: still_of(scene, step, charts=step == steps[-1]) for step in steps}  # a chart only grows
    told = set(_text(stills[start]))
    rows = [
        _row(scene["first"] + now, stills[now], stills[before], told)
        for before, now in zip(stills, others, strict=False)
    ]
    blocks = _start(stills[start])
    if len(stills) < scene["steps"]:
        blocks.append(
            paragraph(
                f"Of {scene['steps']:,} steps, {len(stills):,} are shown: the first, and the marked ones."
            )
        )
    if rows := [row for row in rows if row.happens or row.evidence]:
        blocks += [Section("The steps"), StepTable(scene["unit"], rows)]
    if figures := _figures(scene, stills):
        blocks += [Section("The figures"), Gallery(figures)]
    return blocks


def blank(scene: Mapping[str, Any]) -> list[Block]:
    """Only the start is told."""
    return [*_start(still_of(scene, steps_of(scene)[0])), *to_fill_in(scene)]


def to_fill_in(scene: Mapping[str, Any]) -> list[Block]:
    rows = [StepRow(scene["first"] + step) for step in steps_of(scene)[1:]]
    steps: list[Block] = [Section("Fill in the steps after the start"), StepTable(scene["unit"], rows)]
    return [*(steps if rows else []), Section("The result"), Room(6)]


def _start(still: Still) -> list[Block]:
    return [*_caption(still), *_text(still)]


def _caption(still: Still) -> list[Paragraph]:
    detail = tuple(replace(span, soft=True) for span in still.detail)
    return [Paragraph(spans) for spans in (still.sentence, detail) if spans]


def _text(still: Still) -> list[Paragraph | Cells]:
    return [piece for piece in (*still.left, *still.right) if not isinstance(piece, Figure)]


def _row(number: int, still: Still, before: Still, told: set[Paragraph | Cells]) -> StepRow:
    """What has not changed is left out, and so is a note that was `told` already."""

    def news(pieces: Sequence[Printable], earlier: Sequence[Printable]) -> list[Paragraph | Cells]:
        texts = [piece for piece in pieces if not isinstance(piece, Figure)]
        old = [piece for piece in earlier if not isinstance(piece, Figure)]
        same = len(list(takewhile(bool, map(eq, reversed(texts), reversed(old)))))
        if texts == old or same >= LONG_REPEAT:
            del texts[len(texts) - same :]
        return list(_shortened(each for each in texts if not (_is_note(each) and each in told)))

    left, right = news(still.left, before.left), news(still.right, before.right)
    has_evidence = any(not isinstance(piece, Figure) and not _is_note(piece) for piece in still.right)
    caption = [each for each in _caption(still) if not (_is_note(each) and each in told)]
    told.update(caption, _text(still))
    if not has_evidence:  # then the tables are the evidence
        cut = next((at for at, piece in enumerate(left) if isinstance(piece, Cells)), 0)
        left, right = left[:cut], left[cut:] + right
    return StepRow(number, caption + left, right)


def _is_note(piece: Printable) -> bool:
    return isinstance(piece, Paragraph) and all(span.soft and not span.mono for span in piece.spans)


def _shortened(pieces: Iterable[Paragraph | Cells]) -> Iterator[Paragraph | Cells]:
    room = MOST_LINES
    for piece in pieces:
        if room <= 0 or (isinstance(piece, Cells) and len(piece.rows) > room):
            if isinstance(piece, Cells) and room > 0:
                yield Cells(piece.rows[:room])
            yield paragraph(TextSpan("… (the player shows the rest)", soft=True))
            return
        if isinstance(piece, Paragraph):
            piece = Paragraph(_ends(piece.spans))
        room -= len(piece.rows) if isinstance(piece, Cells) else 1 + len(plain(piece.spans)) // 40
        yield piece


def _ends(spans: Spans) -> Spans:
    """Both ends of a long line, since the newest members of a list come last."""
    if (length := len(plain(spans))) <= MOST_LETTERS:
        return spans
    kept = len(spans) * MOST_LETTERS // length // 2
    return (*spans[:kept], TextSpan(" … "), *spans[-kept:]) if kept else spans


def _figures(scene: Mapping[str, Any], stills: Mapping[int, Still]) -> list[Figure]:
    """The last step's, and before them those of the steps at which more than a colour changes."""
    *earlier, last = stills
    final = _captioned(scene, last, stills[last]) or _captioned(scene, last, still_of(scene, last, True))
    changes, shown = [], None
    for step in earlier:
        figures = _captioned(scene, step, stills[step])
        fresh = [each for each in figures if not shown or _outline(each) not in shown]
        changes += [fresh] if fresh else []
        shown = list(map(_outline, figures))
    if changes and [each.shapes for each in changes[-1]] == [each.shapes for each in final]:
        changes.pop()
    room = max(0, MOST_FIGURES - len(final)) // max(map(len, changes), default=1)
    if len(changes) > room:
        changes = [changes[number * len(changes) // room] for number in range(room)]
    return [cropped(figure) for figures in (*changes, final) for figure in figures]


def _outline(figure: Figure) -> set[tuple[object, ...]]:
    return {(shape.points, shape.text) for shape in figure.shapes if shape.kind != "path" or shape.stroke}


def _captioned(scene: Mapping[str, Any], step: int, still: Still) -> list[Figure]:
    """A heading just above a figure names it. Where both halves have figures, so may one atop its half."""
    halves = [half for half in (still.left, still.right) if any(isinstance(each, Figure) for each in half)]
    figures = []
    for half in halves:
        for at, piece in enumerate(half):
            if isinstance(piece, Figure) and piece.shapes:
                title = _heading(half[at - 1]) if at else ""
                title = _heading(half[0]).partition(",")[0] if len(halves) > 1 and not title else title
                parts = f"{scene['unit']} {scene['first'] + step}", title
                figures.append(replace(piece, caption=": ".join(filter(None, parts))))
    return figures


def _heading(piece: Printable) -> str:
    spans = [span for span in piece.spans if span.text != " "] if isinstance(piece, Paragraph) else []
    is_heading = spans and spans[0].bold and all(span.bold or span.soft for span in spans)
    return ", ".join(span.text for span in spans) if is_heading else ""
