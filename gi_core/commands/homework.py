"""`homework` and `mark`."""

import secrets
from pathlib import Path
from typing import get_args

import click

from gi_core.commands.console import Exit, answer, deliver, json_option, output_option, progress, remark
from gi_core.commands.shells import PATH, paths_argument
from gi_core.errors import InputError
from gi_core.formats.saved.homework import KEY, Task, read_key
from gi_core.formats.saving import check_target
from gi_core.linear.learners.register import LEARNERS
from gi_core.runs.caller import calling
from gi_core.runs.description import MOST_SEED, MOST_STUDENTS, HandoutKind

_OUR_MARKS = b'\xef\xbb\xbf"file","student"'


@click.option("--students", type=click.IntRange(1, MOST_STUDENTS), required=True, help="How many problems.")
@click.option("--kind", "task", type=click.Choice(get_args(Task)), default="trace", help="What they must do.")
@click.option(
    "--method",
    type=click.Choice([name for name, learner in LEARNERS.items() if not learner.searches]),
    default="algorithm2",
    help="The learner to trace.",
)
@click.option("--seed", type=click.IntRange(0, MOST_SEED), help="Keep it secret. Default: a random one.")
@click.option(
    "--format", "form", type=click.Choice(get_args(HandoutKind)), default="html", help="Of the sheets."
)
@click.option("--output", "-o", type=PATH, required=True, help="The folder to write.")
@json_option
def homework(
    students: int, task: Task, method: str, seed: int | None, form: str, output: Path, as_json: bool
) -> Exit:
    """Make a different problem for each student, with a sheet and a worked solution.

    Hand out the files in the folder `students`. The folder `teacher` holds the solutions.

    Example: gi-explorer homework --students 60 --seed 1 -o week3
    """
    from gi_core.formats.folders import write_folder
    from gi_core.runs.homework.setting import assignments_of
    from gi_core.views.handouts.sheets import students_files, teachers_files

    if task != "trace" and method != "algorithm2":
        raise InputError("--method chooses the learner to trace, so it goes with --kind trace only.")
    seed = secrets.randbelow(MOST_SEED) if seed is None else seed
    with progress("Setting") as tell, calling(lambda _, share: tell(share)):
        assignments = assignments_of(task, students, seed, method)
        earlier = read_key(output) if (output / "teacher" / KEY).is_file() else ()
        if earlier != assignments[: len(earlier or ())]:
            raise InputError(
                f"{output} holds another homework, which could no longer be marked. Name a new folder."
            )
        parts = {"teacher": teachers_files(assignments, form), "students": students_files(assignments, form)}
    for name, files in parts.items():
        write_folder(output / name, files)
    lines = [
        f"Made {students:,} problem{'s' if students > 1 else ''} from seed {seed}.",
        f"Hand out {output / 'students'}, a sheet and an answer file to each student.",
        f"Keep {output / 'teacher'} and the seed to yourself.",
    ]
    answer(as_json, {"seed": seed, "problems": [each.code for each in assignments]}, lines)
    return Exit.OK


@click.argument("solution", type=PATH)
@paths_argument("handins")
@output_option
@click.option(
    "--feedback", type=PATH, help="The folder for it. Default: marks-feedback, beside -o marks.csv."
)
@click.option("--seconds", type=click.FloatRange(0.1, 3600), default=10, help="The most for one hand-in.")
@json_option
def mark(
    solution: Path,
    handins: tuple[Path, ...],
    output: Path | None,
    feedback: Path | None,
    seconds: float,
    as_json: bool,
) -> Exit:
    """Mark a class: a CSV row for each hand-in, and feedback for each student.

    SOLUTION is a grammar, or the folder that `homework` wrote. HANDINS are a folder or a zip, as Moodle and
    Canvas download them, or single files.

    Example: gi-explorer mark solution.txt answers -o marks.csv
    """
    from gi_core.formats.folders import write_folder
    from gi_core.formats.handins import read_handins
    from gi_core.runs.homework.marking import grades_of, solutions_in
    from gi_core.views.handouts.grades import feedback_files, marks_csv, record, tally

    assignments = solutions_in(solution)
    if output and not _holds_marks(output):
        check_target(output, [solution, *handins])
    feedback = feedback or (output and output.with_name(f"{output.stem}-feedback"))
    if feedback:
        _check_feedback(feedback, [solution, *handins])
    ours = [path for path in (solution, output, feedback) if path]
    with progress("Marking") as tell, calling(lambda _, share: tell(share)):
        grades = grades_of(assignments, read_handins(handins, skip=ours), seconds)
    deliver(marks_csv(grades), output, [], {"marks": list(map(record, grades))} if as_json else None)
    if feedback:
        write_folder(feedback, feedback_files(grades))
        remark(f"Wrote the feedback to {feedback}.")
    remark(tally(grades))
    return Exit.OK


def _holds_marks(path: Path) -> bool:
    """Those of an earlier run may lie among the hand-ins, and are no input."""
    try:
        with path.open("rb") as stream:
            return stream.read(len(_OUR_MARKS)) == _OUR_MARKS
    except OSError:
        return False


def _check_feedback(folder: Path, inputs: list[Path]) -> None:
    """Feedback is named after the students, and so may their own files be."""
    if any(path.resolve().is_relative_to(folder.resolve()) for path in inputs):
        raise InputError(
            f"The feedback could replace input in {folder}. Name another folder with --feedback."
        )
    for path in folder.glob("*.txt"):
        if not path.read_bytes().startswith(b"File: "):
            raise InputError(f"The feedback could replace {path}. Name another folder with --feedback.")
