"""A recogniser's exam: the confusion matrix, and each case with its sound and its curves."""

from collections import Counter
from collections.abc import Sequence
from statistics import median

import numpy as np

from gi_core import formats
from gi_core.errors import InputError
from gi_core.hml.arrays import Floats
from gi_core.runs.training import Exam
from gi_core.sources import resampled
from gi_core.views.chart import Curve, chart
from gi_core.views.hml import sound
from gi_core.views.parts import caption, count, heading, layout, mono, note, say, shorten, table
from gi_core.views.scene import Node, Scene, el, fixed, frames, jumps, scroller, timed

MOST_CASES = 60
MOST_CURVES = 4
POINTS = 60
ROW = 50  # letters across the matrix; past that, the names above it stand upright
LONGEST_NAME = 30


def scene(exam: Exam, new: formats.File | None = None) -> Scene:
    """One step for each case: a new one first, then the mistakes, one of each kind before the rest."""
    if not exam.tested:
        return _without_cases(exam, new)
    pairs = [(case.label, answer) for case, answer in zip(exam.tested, exam.answers, strict=True)]
    seen: Counter[tuple[str, str]] = Counter()
    turns = [seen.update([pair]) or seen[pair] for pair in pairs]
    chosen = sorted(range(len(pairs)), key=lambda i: (turns[i] > 1, pairs[i][0] == pairs[i][1], turns[i]))[
        :MOST_CASES
    ]
    chosen.sort(key=lambda i: (pairs[i][0] == pairs[i][1], pairs[i]))
    score = _score(exam, right=sum(truth == answer for truth, answer in pairs))
    steps = [_new_case(exam, new)] if new else []
    for i in chosen:
        case, (truth, answer) = exam.tested[i], pairs[i]
        words = "✓ A {} was recognised." if truth == answer else "✗ A {} was taken for {}."
        detail = _case(
            exam,
            case.name,
            case.signal,
            sound.listen(case.context, case.sample_rate),
            exam.evidence[i],
            truth,
        )
        steps.append(
            (
                caption(
                    say(words, mono(shorten(truth, LONGEST_NAME)), mono(shorten(answer, LONGEST_NAME))), score
                ),
                detail,
            )
        )
    shown = [None] * bool(new) + [pairs[i] for i in chosen]
    captions, details = zip(*steps, strict=True)
    part = f" The player holds {len(chosen)} of the cases." if len(chosen) < len(pairs) else ""
    left = el(
        ".stack",
        heading("Confusion matrix", "rows: said; columns: answered"),
        scroller(el(".fill", _matrix(exam.classes, Counter(pairs), shown))),
        note(f"Outlined cells are mistakes. Click one to hear it.{part}"),
    )
    return Scene(layout(captions, left, frames(details)), len(steps), unit="Case")


def _score(exam: Exam, right: int) -> str:
    score = f"Right on {right} of {count(len(exam.tested), 'case')} ({right / len(exam.tested):.0%})"
    if not exam.training:
        return f"{score} of its classes. The saved recogniser may have heard them before.{_left_out(exam)}"
    speakers = ", ".join(exam.speakers[:4]) + (", …" if len(exam.speakers) > 4 else "")
    split = f"from new speakers ({speakers})" if speakers else "held out at random"
    return f"{score} {split}, after training on {len(exam.training)}.{_left_out(exam)}"


def _left_out(exam: Exam) -> str:
    return f" {len(exam.left_out)} left out: see below." if exam.left_out else ""


def _without_cases(exam: Exam, new: formats.File | None) -> Scene:
    """A saved recogniser that there is nothing to test on: its classes, and the verdict on a new sound."""
    invitation = caption(
        f"This recogniser knows {len(exam.classes)} classes. Give it one under “Try a sound”.",
        f"There is no recording of these classes to test it on.{_left_out(exam)}",
    )
    top, right = _new_case(exam, new) if new else (invitation, note("Your sound’s curves will show here."))
    names = el(
        ".chips.fill", *(el("span.chip", shorten(name, LONGEST_NAME)) for name in exam.classes), tabindex=0
    )
    return Scene(layout([top], el(".stack", heading("Its classes"), scroller(names)), right), 1, unit="Case")


def _matrix(
    classes: Sequence[str], counts: Counter[tuple[str, str]], shown: Sequence[tuple[str, str] | None]
) -> Node:
    def cell(pair: tuple[str, str]) -> Node:
        kind = ".right" if pair[0] == pair[1] else ".mistaken" * bool(counts[pair])
        if not (steps := [step for step, other in enumerate(shown) if other == pair]):
            return el(f".cell{kind}", str(counts[pair] or "·"))
        label = f"{counts[pair]} times {pair[0]} answered as {pair[1]}"
        return timed(
            jumps(
                el(f"button.cell{kind}", str(counts[pair]), type="button", aria_label=label),
                steps[0],
                listen=True,
            ),
            hot=steps,
        )

    names = [el("b", shorten(name, LONGEST_NAME)) for name in classes]
    rows = [
        el(".line", name, *(cell((truth, answer)) for answer in classes))
        for truth, name in zip(classes, names, strict=True)
    ]
    tracks = f"max-content repeat({len(classes)}, minmax(min-content, 4em))"
    longest = max(map(len, classes))
    style = (
        ".upright.dense"
        if longest * (len(classes) + 1) > ROW
        else ".dense"
        if longest > 4 or len(classes) > 5
        else ""
    )
    return table(f".matrix{style}", tracks, el(".line", el(""), *names), *rows)


def _case(exam: Exam, name: str, signal: Floats, listen: Node, evidence: Floats, truth: str | None) -> Node:
    classes, last = exam.classes, evidence.shape[-1] - 1
    ranked = sorted(range(len(classes)), key=lambda c: (classes[c] != truth, -evidence[c, -1]))[:MOST_CURVES]
    ks = np.unique(np.linspace(0, last, POINTS + 1).round().astype(int))
    palette = "class" if classes == ["k", "p", "t"] else "series"
    lines = [
        Curve(
            evidence[c, ks].round(3).tolist(),
            f"{palette}-{c if len(classes) <= MOST_CURVES else n}",
            shorten(classes[c], LONGEST_NAME),
        )
        for n, c in enumerate(ranked)
    ]
    ticks: dict[float, str] = {step: str(ks[step]) for step in range(0, len(ks), max(1, len(ks) // 3))}
    part = f", {len(lines)} of {len(classes)} classes" if len(lines) < len(classes) else ""
    return el(
        ".stack.enlarged.finished",
        el(".row", heading(shorten(name, 26)), el(".fill", sound.waveform(signal)), listen),
        note(f"{exam.recogniser.evidence_name}{part}"),
        fixed(chart(lines, "rules applied, k", steps=ticks), len(ks) - 1),
        style=f"--letters:{max(len(line.label) for line in lines)}",
    )


def _new_case(exam: Exam, file: formats.File) -> tuple[Node, Node]:
    """A clip that cannot be judged gets its reason in place of an answer."""
    try:
        heard, rate = formats.read_audio(file)
        signal = resampled(heard, rate, exam.recogniser.sample_rate, file.name)
        exam.recogniser.check(signal)
    except InputError as error:
        return caption("Your sound cannot be classified.", str(error)), el("")
    (evidence,) = exam.recogniser.evidence([signal])
    seconds = len(signal) / exam.recogniser.sample_rate
    detail = f"It lasts {seconds:.3g} s. Any sound gets the nearest class, even one that belongs to none."
    if exam.training:
        usual = median(len(case.signal) for case in exam.training) / exam.recogniser.sample_rate
        detail = f"It lasts {seconds:.3g} s, and a training case about {usual:.3g} s."
        if not 1 / 3 < seconds / usual < 3:
            detail += " With such a difference, do not trust the answer."
    answer = mono(shorten(exam.classes[int(evidence[:, -1].argmax())], LONGEST_NAME))
    sentence = say("Of the {} classes, your sound is most like {}.", str(len(exam.classes)), answer)
    return caption(sentence, detail), _case(
        exam, "Your sound", signal, sound.listen(heard, rate), evidence, None
    )
