"""A recogniser's exam: the confusion matrix, and each case with its sound and its curves."""

from collections import Counter
from statistics import median

import numpy as np

from gi_core import formats
from gi_core.errors import InputError
from gi_core.hml.arrays import Floats
from gi_core.runs.training import Exam
from gi_core.sources import resampled
from gi_core.views.chart import Curve, LineChart, finished, series
from gi_core.views.hml import sound
from gi_core.views.hml.figure5 import LONGEST_NAME, class_style
from gi_core.views.hml.matrix import matrix
from gi_core.views.parts import caption, count, heading, layout, mono, note, say, shorten
from gi_core.views.scene import Node, Scene, el, frames, scroller

MOST_CASES = 60
MOST_CURVES = 4
POINTS = 60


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
        names = (mono(shorten(name, LONGEST_NAME)) for name in (truth, answer))
        title = _title(case.name, case.signal, sound.listen(case.context, case.sample_rate))
        steps.append((caption(say(words, *names), score), title, _chart(exam, exam.evidence[i], truth)))
    shown = [None] * bool(new) + [pairs[i] for i in chosen]
    captions, titles, charts = zip(*steps, strict=True)
    part = f" The player holds {len(chosen)} of the cases." if len(chosen) < len(pairs) else ""
    left = el(
        ".stack",
        matrix(exam.classes, Counter(pairs), shown),
        note(f"Outlined cells are mistakes. Click one to hear it.{part}"),
    )
    return Scene(
        layout(captions, left, el(".stack", frames(titles), finished(charts))), len(steps), unit="Case"
    )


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
    waiting = invitation, note("Your sound’s curves will show here."), None
    top, title, chart = _new_case(exam, new) if new else waiting
    right = el(".stack", title, finished([chart])) if chart else title
    names = el(
        ".chips.fill", *(el("span.chip", shorten(name, LONGEST_NAME)) for name in exam.classes), tabindex=0
    )
    return Scene(layout([top], el(".stack", heading("Its classes"), scroller(names)), right), 1, unit="Case")


def _title(name: str, signal: Floats, listen: Node) -> Node:
    return el(".row", heading(shorten(name, 26)), el(".fill", sound.waveform(signal)), listen)


def _chart(exam: Exam, evidence: Floats, truth: str | None) -> LineChart:
    classes, last = exam.classes, evidence.shape[-1] - 1
    ranked = sorted(range(len(classes)), key=lambda c: (classes[c] != truth, -evidence[c, -1]))[:MOST_CURVES]
    ks = np.unique(np.linspace(0, last, POINTS + 1).round().astype(int))
    curves = [
        Curve(
            evidence[c, ks].tolist(),
            class_style(classes, classes[c]) if len(classes) <= MOST_CURVES else series(n),
            shorten(classes[c], LONGEST_NAME),
        )
        for n, c in enumerate(ranked)
    ]
    part = f", {len(curves)} of {len(classes)} classes" if len(curves) < len(classes) else ""
    return LineChart(curves, f"{exam.recogniser.evidence_name}{part}", decimals=3, xs=ks.tolist())


def _new_case(exam: Exam, file: formats.File) -> tuple[Node, Node, LineChart | None]:
    """A clip that cannot be judged gets its reason in place of an answer."""
    try:
        heard, rate = formats.read_audio(file)
        signal = resampled(heard, rate, exam.recogniser.sample_rate, file.name)
        exam.recogniser.check(signal)
    except InputError as error:
        return caption("Your sound cannot be classified.", str(error)), el(""), None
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
    title = _title("Your sound", signal, sound.listen(heard, rate))
    return caption(sentence, detail), title, _chart(exam, evidence, None)
