"""What the teacher's panel shows on screen: one problem, and the marks."""

from collections.abc import Sequence

from gi_core.formats.saved.homework import Assignment
from gi_core.runs.homework.marking import Grade
from gi_core.views.handouts import sheets
from gi_core.views.handouts.document import TextSpan
from gi_core.views.parts import mono, say, shorten, verdict
from gi_core.views.scene import Node, el


def question(assignment: Assignment) -> Node:
    return el(".stack.asked", *(el("", *map(_span, each.spans)) for each in sheets.question(assignment)))


def _span(span: TextSpan) -> Node:
    return el(
        "span.chip" if span.boxed else "span.mono" if span.mono else "b" if span.bold else "span", span.text
    )


def marks(grades: Sequence[Grade]) -> Node:
    """Those that need a person come first."""
    titles = el(".line.note", el("", "Student"), el("", "Score"), el("", "Verdict"), el("", "Why"))
    in_order = sorted(grades, key=lambda grade: grade.credit.verdict in ("right", "wrong"))
    return el(".table.grades", titles, *map(_line, in_order))


def _line(grade: Grade) -> Node:
    credit = grade.credit
    words = "right, proved" if credit.proved else credit.verdict
    why = [
        say(f"{label} {{}}. ", mono(string))
        for label, string in (("Misses", credit.missing), ("Wrongly derives", credit.extra))
        if string
    ]
    return el(
        ".line",
        el("", shorten(grade.handin.student, 40)),
        el("b", f"{credit.score:.2f}"),
        verdict(credit.verdict == "right", words),
        el("", *why, f"{credit.note} {grade.remark}"),
    )
