"""Marking a class: which problem each hand-in answers, and what it scores."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from gi_core import formats
from gi_core.errors import InputError, located
from gi_core.formats.handins import HandIn, as_plain
from gi_core.formats.saved.homework import CODE, INSTRUCTION, Assignment, codes_in, read_key
from gi_core.formats.saved.pages import is_ours
from gi_core.formats.source import File, Source, is_workbook, read_text
from gi_core.linear import Grammar
from gi_core.linear.grammar.budget import OverBudgetError
from gi_core.linear.grammar.reach import useful_rules
from gi_core.linear.grammar.rule_lines import ARROW
from gi_core.linear.learners.exercises import check_target
from gi_core.runs.caller import progress_of
from gi_core.runs.homework.credit import Credit, for_grammar, for_sample
from gi_core.runs.jobs.worker import StoppedError, each_within

SECONDS = 10  # for one hand-in
LONGEST_NOTE = 400
_CODE_LINE = re.compile(rf"^[# ]*(?:problem|code)?[: ]*{CODE.pattern}[. ]*$", re.IGNORECASE | re.MULTILINE)

_grammar = lru_cache(maxsize=8)(formats.read_typed_grammar)


@dataclass(frozen=True)
class Grade:
    """`remark` is for the teacher alone."""

    handin: HandIn
    assignment: Assignment | None
    credit: Credit
    remark: str = ""


def solutions_in(source: Source) -> tuple[Assignment, ...]:
    """The problems of a homework, or the one that a grammar solves."""
    if (key := read_key(source)) is not None:
        return key
    return (with_solution(formats.read_grammar(source)),)


def with_solution(grammar: Grammar) -> Assignment:
    with located("In the solution: "):
        check_target(grammar)
    return Assignment("write", str(Grammar(useful_rules(grammar.rules))))


def grades_of(
    assignments: Sequence[Assignment], handins: Sequence[HandIn], seconds: float = SECONDS
) -> list[Grade]:
    answered = {(each.student, each.user) for each in handins if not is_ours(each.file)}
    handins = [
        each for each in handins if not is_ours(each.file) or (each.student, each.user) not in answered
    ]
    grades, tell = [], progress_of("Marking")
    outcomes = each_within(seconds, partial(_marked, assignments), handins)
    for handin, outcome in zip(handins, outcomes, strict=True):
        if isinstance(outcome, StoppedError):
            outcome = None, Credit("runaway", note=f"Marking it {outcome}. A person must look at it.")
        grades.append(Grade(handin, *outcome))
        tell(len(grades) / len(handins))
    return _with_remarks(grades)


def _marked(assignments: Sequence[Assignment], handin: HandIn) -> tuple[Assignment | None, Credit]:
    assignment = None
    try:
        if handin.fault or is_ours(handin.file):
            raise InputError(handin.fault or "It is the problem sheet, and no answer.")
        file = as_plain(File(handin.file.name.rpartition("/")[2], handin.file.data))
        text = "" if is_workbook(file) else read_text(file)
        codes = codes_in(text) + codes_in(handin.file.name)
        if not is_workbook(file):
            file = File(file.name, (text := _CODE_LINE.sub("", text).replace(INSTRUCTION, "")).encode())
            if all(line.lstrip()[:1] in ("", "#") for line in text.splitlines()):
                with suppress(InputError):
                    assignment = _answered(assignments, codes)
                if ARROW.search(text):
                    raise InputError("Its rules all stand behind a #, which makes a line a comment.")
                return assignment, Credit("empty", note="It holds no answer.")
        assignment = _answered(assignments, codes)
        return assignment, _credit(assignment, file)
    except OverBudgetError as error:
        return assignment, Credit("runaway", note=f"{error} A person must look at it.")
    except InputError as error:
        return assignment, Credit("unreadable", note=str(error)[:LONGEST_NOTE])


def _answered(assignments: Sequence[Assignment], codes: Sequence[str]) -> Assignment:
    known = {each.code: each for each in assignments}
    if named := [known[code] for code in codes if code in known]:
        return named[0]
    if len(assignments) == 1:
        return assignments[0]
    if codes:
        raise InputError(f"This homework has no problem {codes[0]}.")
    raise InputError(
        "It does not say which problem it answers. Add the line “# Problem” with the sheet’s code."
    )


def _credit(assignment: Assignment, file: File) -> Credit:
    solution = _grammar(assignment.solution)
    if assignment.task == "sample":
        opened = formats.open_sample(file, None, [solution])
        sample = opened.labelled()
        if sample and not any(map(solution.alphabet.issuperset, sample.positive | sample.negative)):
            raise InputError("No line is a string of the problem's symbols. Write one a line, after + or -.")
        return replace(for_sample(sample, solution), reading=opened.summary)
    faulty = _grammar(assignment.faulty) if assignment.faulty else None
    return for_grammar(formats.read_grammar(file), solution, faulty)


def _with_remarks(grades: Sequence[Grade]) -> list[Grade]:
    files: defaultdict[tuple[str, str], int] = defaultdict(int)
    solvers = defaultdict(list)
    for grade in grades:
        files[grade.handin.student, grade.handin.user] += 1
        if grade.assignment and grade.assignment.code:
            solvers[grade.assignment.code].append((grade.handin.student, grade.handin.user))

    def remarked(grade: Grade) -> Grade:
        who = grade.handin.student, grade.handin.user
        remarks = [f"This student handed in {files[who]} files."] if files[who] > 1 else []
        if others := [
            each[0] for each in solvers[grade.assignment.code if grade.assignment else ""] if each != who
        ]:
            remarks.append(f"{others[0]} answered the same problem.")
        return replace(grade, remark=" ".join(remarks))

    return list(map(remarked, grades))
