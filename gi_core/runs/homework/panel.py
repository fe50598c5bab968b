"""From the settings of the teacher's panel to its problems and its marks."""

from gi_core.formats.handins import read_handins
from gi_core.formats.saved.homework import Assignment
from gi_core.formats.source import File
from gi_core.linear import Grammar
from gi_core.runs.caller import remembered
from gi_core.runs.description import Homework, MissingInputError
from gi_core.runs.homework.marking import Grade, grades_of, solutions_in, with_solution
from gi_core.runs.homework.setting import assignments_of
from gi_core.runs.problems import typed_grammar


def assignments_in(run: Homework) -> tuple[Assignment, ...]:
    return assignments_of(run.task, run.students, run.seed, run.learner)


def typed_solution(run: Homework) -> Grammar:
    if not run.solution.strip():
        raise MissingInputError("Type the solution, such as S -> aSb | λ.")
    return typed_grammar(run.solution)


def grades_in(run: Homework) -> list[Grade]:
    if run.against == "set":
        assignments = assignments_in(run)
    elif run.against == "typed":
        assignments = (with_solution(typed_solution(run)),)
    elif run.key:
        assignments = solutions_in(run.key)
    else:
        raise MissingInputError("Give the file that holds the solution.")
    if not run.handins:
        raise MissingInputError("Give the hand-ins. Each gets a score, and each student gets feedback.")
    return _grades(assignments, run.handins)


@remembered
def _grades(assignments: tuple[Assignment, ...], files: tuple[File, ...]) -> list[Grade]:
    return grades_of(assignments, read_handins(files))
