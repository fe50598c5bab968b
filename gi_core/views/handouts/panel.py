"""What the teacher's panel shows and saves."""

from gi_core.formats import File
from gi_core.formats.folders import zipped
from gi_core.runs.description import Homework
from gi_core.runs.homework.panel import assignments_in, grades_in, typed_solution
from gi_core.views import summaries
from gi_core.views.handouts import grades, previews, sheets
from gi_core.views.scene import Node


def first_question(run: Homework) -> tuple[Node, int]:
    """With the number of problems."""
    assignments = assignments_in(run)
    return previews.question(assignments[0]), len(assignments)


def students_zip(run: Homework) -> File:
    return File("students.zip", zipped(sheets.students_files(assignments_in(run), run.handout)))


def teachers_zip(run: Homework) -> File:
    return File("teacher.zip", zipped(sheets.teachers_files(assignments_in(run), run.handout)))


def solution_summary(run: Homework) -> summaries.Summary:
    return summaries.of_grammar(typed_solution(run))


def marks(run: Homework) -> tuple[Node, str]:
    """As a table, and in a sentence."""
    marked = grades_in(run)
    return previews.marks(marked), grades.tally(marked)


def marks_csv(run: Homework) -> File:
    return File("marks.csv", grades.marks_csv(grades_in(run)))


def feedback_zip(run: Homework) -> File:
    return File("feedback.zip", zipped(grades.feedback_files(grades_in(run))))
