"""`train`, `evaluate` and `apply`."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from gi_core import formats
from gi_core.commands.console import Exit, answer, deliver, json_option, progress, remark
from gi_core.commands.shells import PATH, paths_argument
from gi_core.errors import InputError
from gi_core.formats.saving import check_target
from gi_core.formats.signals.collection import listed

if TYPE_CHECKING:
    from gi_core.hml import Recogniser

DEFAULT_METHOD = "parallel"

labels_option = click.option("--labels", default="", help='The cases to use, as in "k, p, t before uh".')
tier_option = click.option("--tier", help="The tier of the label files. Default: the first.")
method_option = click.option(
    "--method", type=click.Choice(["parallel", "paper"]), help=f"How to train. Default: {DEFAULT_METHOD}."
)
rules_option = click.option(
    "--rules", type=click.IntRange(1), help="The most rules in a grammar. Default: the method's."
)


@click.argument("folder", type=PATH)
@labels_option
@tier_option
@method_option
@rules_option
@click.option("--output", "-o", type=PATH, required=True, help="Where to save the recogniser.")
@json_option
def train(
    folder: Path,
    labels: str,
    tier: str | None,
    method: str | None,
    rules: int | None,
    output: Path,
    as_json: bool,
) -> Exit:
    """Train a recogniser on all the cases in a folder, and save it.

    Example: gi-explorer train speech --labels "k, p, t before uh" -o stops.json
    """
    from gi_core.formats.models import write_recogniser
    from gi_core.runs import training

    check_target(output, [folder])
    recogniser, cases = _untrained(method, rules), _cases(folder, labels, tier)
    with progress("Training") as tell:
        kept, left_out = training.train(cases, recogniser, tell)
    remark(*left_out)
    counts = dict(sorted(Counter(case.label for case in kept).items()))
    deliver(write_recogniser(recogniser), output, [folder])
    facts = {"method": recogniser.method, "sample_rate": recogniser.sample_rate, "cases": counts}
    summary = f"Trained on {len(kept):,} cases: {listed(f'{label} ({n})' for label, n in counts.items())}."
    answer(as_json, facts | {"left_out": left_out}, [summary])
    return Exit.OK


@paths_argument("paths", metavar="[RECOGNISER] FOLDER")
@labels_option
@tier_option
@method_option
@rules_option
@click.option("--seed", type=click.IntRange(0), help="Chooses the held-out cases. Default: 0.")
@click.option("--at-least", type=click.FloatRange(0, 1), default=0, help="Exit with 1 below this accuracy.")
@json_option
def evaluate(
    paths: tuple[Path, ...],
    labels: str,
    tier: str | None,
    method: str | None,
    rules: int | None,
    seed: int | None,
    at_least: float,
    as_json: bool,
) -> Exit:
    """Score a saved recogniser on labelled recordings.

    Given only a folder, it trains on a part of the cases and tests on the rest.

    Example: gi-explorer evaluate stops.json new-speech --at-least 0.8
    """
    from gi_core.formats.models import read_recogniser
    from gi_core.runs import training

    *saved, folder = paths
    if len(saved) > 1:
        raise InputError("Give a recogniser and a folder, or only a folder.")
    if saved:
        if (method, rules, seed) != (None, None, None):
            raise InputError(
                "--method, --rules and --seed set the training, which a saved recogniser has had."
            )
        recogniser = read_recogniser(saved[0])
        tested, left_out = training.usable(_known(recogniser, folder, labels, tier), recogniser)
        answers = [str(label) for label in recogniser.predict(case.signal for case in tested)]
    else:
        recogniser, cases = _untrained(method, rules), _cases(folder, labels, tier)
        with progress("Training") as tell:
            exam = training.Exam.of(cases, recogniser, seed or 0, tell)
        tested, left_out, answers = list(exam.tested), list(exam.left_out), exam.answers
        unheard = f"the speakers {listed(exam.speakers)}" if exam.speakers else "cases drawn at random"
        remark(f"Trained on {len(exam.training):,} cases, and held out {unheard}.")
    remark(*left_out)
    classes = [str(label) for label in recogniser.classes_]
    pairs = Counter(zip((case.label for case in tested), answers, strict=True))
    confusion = {truth: {said: pairs[truth, said] for said in classes} for truth in classes}
    right = sum(pairs[label, label] for label in classes)
    accuracy = right / len(tested)
    lines = [
        f"Accuracy: {accuracy:.1%} ({right:,} of {len(tested):,})",
        "\t".join(["label \\ answer", *classes]),
        *("\t".join([truth, *map(str, row.values())]) for truth, row in confusion.items()),
    ]
    facts = {"accuracy": accuracy, "right": right, "tested": len(tested), "confusion": confusion}
    answer(as_json, facts | {"left_out": left_out}, lines)
    return Exit.OK if accuracy >= at_least else Exit.FAILED


@click.argument("saved", type=PATH, metavar="RECOGNISER")
@paths_argument("files")
@labels_option
@tier_option
@json_option
def apply(saved: Path, files: tuple[Path, ...], labels: str, tier: str | None, as_json: bool) -> Exit:
    """Name the class of each recording, or with --labels, of each chosen segment.

    A recording that cannot be used is named on stderr, the rest are answered, and the exit code is 2.

    With --labels, FILES are a folder, or recordings and their label files.

    Example: gi-explorer apply stops.json one.wav two.wav
    """
    from gi_core.formats.models import read_recogniser

    recogniser = read_recogniser(saved)
    given: Sequence[Path | formats.Case] = files
    if labels or tier:
        given = _cases(files[0] if len(files) == 1 and files[0].is_dir() else files, labels, tier).cases
    with progress("Listening") as tell:
        results = []
        for each in given:
            results.append(_result(recogniser, each))
            tell(len(results) / len(given))
    errors = [f"Error: {result['name']}: {result['error']}" for result in results if "error" in result]
    remark(*errors)
    lines = (f"{result['name']}\t{result['answer']}" for result in results if "answer" in result)
    answer(as_json, {"results": results}, lines)
    return Exit.BAD_INPUT if errors else Exit.OK


def _result(recogniser: "Recogniser", given: Path | formats.Case) -> dict[str, Any]:
    from gi_core.sources import resampled

    name = str(given) if isinstance(given, Path) else given.name
    try:
        sound = formats.read_audio(given) if isinstance(given, Path) else given
        signal = resampled(sound.signal, sound.sample_rate, recogniser.sample_rate, "The signal")
        recogniser.check(signal)
        (values,) = recogniser.evidence([signal])[:, :, -1].tolist()
    except InputError as error:
        return {"name": name, "error": str(error)}
    scores = dict(zip(map(str, recogniser.classes_), values, strict=True))
    return {"name": name, "answer": max(scores, key=scores.__getitem__), "scores": scores}


def _untrained(method: str | None, rules: int | None) -> "Recogniser":
    from gi_core.formats.saved.schemas import MOST_RULES
    from gi_core.hml import Recogniser

    if rules and rules > MOST_RULES:
        raise InputError(f"--rules is past the limit of {MOST_RULES:,} rules in a recogniser's grammar.")
    return Recogniser(method or DEFAULT_METHOD, max_rules=rules)


def _cases(
    where: Path | Sequence[Path], labels: str, tier: str | None, default: Sequence[str] = ()
) -> formats.Cases:
    chosen, before = formats.parse_selection(labels)
    cases = formats.read_cases(where, chosen or default, before, tier)
    remark(*cases.notes)
    return cases


def _known(recogniser: "Recogniser", folder: Path, labels: str, tier: str | None) -> Sequence[formats.Case]:
    """The chosen cases, which must be of the recogniser's classes."""
    classes = [str(label) for label in recogniser.classes_]
    cases = _cases(folder, labels, tier, default=classes)
    if unknown := sorted({case.label for case in cases.cases}.difference(classes)):
        raise InputError(f"The recogniser has no class {listed(unknown)}. It has {listed(classes)}.")
    if others := [label for label in cases.available if label not in classes]:
        remark(f"Not tested, since the recogniser has no such class: {listed(others)}.")
    return cases.cases
