"""A marked class as files: a table for the teacher, and feedback for each student."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from gi_core.formats.tables import write_rows
from gi_core.runs.homework.marking import Grade
from gi_core.views.handouts.sheets import RULES
from gi_core.views.parts import count

COLUMNS = "file", "student", "user", "problem", "score", "verdict", "proved", "missing", "extra", "note"
_RESERVED = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)  # as the name of a file, on Windows


def record(grade: Grade) -> dict[str, str | float]:
    handin, credit = grade.handin, grade.credit
    proved = ("yes" if credit.proved else "no") if credit.verdict == "right" else ""
    code = grade.assignment.code if grade.assignment else ""
    note = f"{credit.note} {grade.remark}".strip()
    cells = handin.file.name, handin.student, handin.user, code, credit.score, credit.verdict, proved
    return dict(zip(COLUMNS, (*cells, credit.missing, credit.extra, note), strict=True))


def marks_csv(grades: Sequence[Grade]) -> bytes:
    return write_rows([COLUMNS, *(record(grade).values() for grade in grades)])


def tally(grades: Sequence[Grade]) -> str:
    verdicts = Counter(grade.credit.verdict for grade in grades)
    parts = ", ".join(f"{number:,} {verdict}" for verdict, number in verdicts.most_common())
    mean = sum(grade.credit.score for grade in grades) / len(grades)
    return f"{count(len(grades), 'hand-in')}: {parts}. The mean score is {mean:.2f}."


def feedback_files(grades: Sequence[Grade]) -> dict[str, bytes]:
    """One for each student, under a name that is safe on any system. It never holds the solution."""
    students = defaultdict(list)
    for grade in grades:
        students[grade.handin.student, grade.handin.user].append(grade)
    files: dict[str, bytes] = {}
    taken: Counter[str] = Counter()
    for (student, user), own in students.items():
        stem = re.sub(r"[^\w -]", "_", f"{student[:50]}_{user[:20]}" if user else student[:50]).strip(" -")
        stem = f"_{stem}" if not stem or _RESERVED.fullmatch(stem) else stem
        taken[stem.casefold()] += 1
        name = stem if taken[stem.casefold()] == 1 else f"{stem} ({taken[stem.casefold()]})"
        files[f"{name}.txt"] = "\n".join(
            "".join(f"{line}\n" for line in _feedback(each)) for each in own
        ).encode()
    return files


def _feedback(grade: Grade) -> Iterator[str]:
    credit, assignment = grade.credit, grade.assignment
    yield f"File: {grade.handin.file.name}"
    if assignment and assignment.code:
        yield f"Problem: {assignment.code}"
    yield f"Score: {credit.score:g} out of 1"
    yield ""
    whose = (
        "The grammar that Algorithm 2 learns from your sample"
        if assignment and assignment.task == "sample"
        else "Your grammar"
    )
    language = "the grammar with which the learner ends" if assignment and assignment.task == "trace" else ""
    if credit.verdict == "right":
        yield (
            "Right: exactly the language, for strings of every length."
            if credit.proved
            else "No difference was found."
        )
    elif credit.verdict != "wrong":
        yield "It could not be marked."
    elif credit.missing or credit.extra:
        inside = f"in the language of {language}" if language else "in the language"
        yield (
            f"{whose} does not derive {credit.missing}, which is {inside}."
            if credit.missing
            else "No missing string was found."
        )
        yield (
            f"{whose} derives {credit.extra}, which is not {inside}."
            if credit.extra
            else "No string too many was found."
        )
    yield from filter(None, [credit.note, credit.reading and f"How it was read: {credit.reading}"])
    if credit.verdict == "wrong" and assignment:
        yield ""
        yield RULES[assignment.task]
