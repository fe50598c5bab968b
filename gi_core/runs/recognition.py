"""Running a recogniser: on the built-in bursts for Figure 5, or on a user's recordings."""

from gi_core import formats
from gi_core.examples import bursts
from gi_core.formats import Cases, File, models
from gi_core.formats.signals.cases import together
from gi_core.hml import Recogniser
from gi_core.runs.caller import progress_of, remembered
from gi_core.runs.description import Figure5, Recognise
from gi_core.runs.training import Exam
from gi_core.runs.trials import trial_of


def chosen_bursts(run: Figure5) -> list[int]:
    """Of the test cases, all that have the label, or all that are mistaken."""
    trial = trial_of(run.seed)
    return trial.mistakes() if run.mistakes else trial.of_class(run.label)


def cases_of(run: Recognise) -> Cases:
    return _cases(run.uploads, run.labels, run.tier)


def exam_of(run: Recognise) -> Exam:
    return _exam(cases_of(run), run.saved, run.method, run.seed)


@remembered
def _cases(uploads: tuple[tuple[File, ...], ...], labels: str, tier: str) -> Cases:
    selection = formats.parse_selection(labels)
    return (
        formats.read_cases(together(uploads), *selection, tier=tier or None)
        if uploads
        else bursts.as_cases(*selection)
    )


@remembered
def _exam(cases: Cases, saved: File | None, method: str, seed: int) -> Exam:
    if saved:
        return Exam.of_saved(models.read_recogniser(saved), cases)
    return Exam.of(cases, Recogniser(method=method), seed, progress_of("Training"))
