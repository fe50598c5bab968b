"""A recogniser's exam: the confusion matrix, and each case with its sound and its curves."""

from collections import Counter
from collections.abc import Sequence
from statistics import median

import numpy as np

from gi_core import formats, hml
from gi_core.errors import InputError
from gi_core.hml.arrays import Floats
from gi_core.runs.training import Exam
from gi_core.views.chart import Curve, chart
from gi_core.views.hml import sound
from gi_core.views.parts import caption, count, heading, layout, mono, note, say, shorten, table
from gi_core.views.scene import Node, Scene, el, fixed, frames, jumps, scroller, timed

MOST_CASES = 60
MOST_CURVES = 4
POINTS = 60


def scene(exam: Exam, new: formats.File | None = None) -> Scene:
    """One step for each case: a new one first, then the mistakes, one of each kind before the rest."""
    pairs = [(case.label, answer) for case, answer in zip(exam.tested, exam.answers, strict=True)]
    seen: Counter[tuple[str, str]] = Counter()
    turns = [seen.update([pair]) or seen[pair] for pair in pairs]
    chosen = sorted(range(len(pairs)), key=lambda i: (turns[i] > 1, pairs[i][0] == pairs[i][1], turns[i]))[
        :MOST_CASES
    ]
    chosen.sort(key=lambda i: (pairs[i][0] == pairs[i][1], pairs[i]))
    right = sum(truth == answer for truth, answer in pairs)
    split = (
        f"from new speakers ({', '.join(exam.speakers[:4])}{', …' * (len(exam.speakers) > 4)})"
        if exam.speakers
        else "held out at random"
    )
    score = (
        f"Right on {right} of {count(len(pairs), 'case')} ({right / len(pairs):.0%}) {split}, "
        f"after training on {len(exam.training)}."
    )
    score += f" {len(exam.left_out)} left out: see below." * bool(exam.left_out)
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
            (caption(say(words, mono(shorten(truth, 16)), mono(shorten(answer, 16))), score), detail)
        )
    shown = [None] * bool(new) + [pairs[i] for i in chosen]
    captions, details = zip(*steps, strict=True)
    part = f" The player holds {len(chosen)} of the cases." * (len(chosen) < len(pairs))
    left = el(
        ".stack",
        heading("Confusion matrix", "rows: what was said; columns: the answer"),
        scroller(el(".fill", _matrix(exam.classes, Counter(pairs), shown))),
        note(f"Outlined cells are mistakes. Click one to hear it.{part}"),
    )
    return Scene(
        layout(captions, left, frames(details)), len(steps), run=f"{id(exam)} {hash(new)}", unit="Case"
    )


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

    names = [el("b", shorten(name, 8)) for name in classes]
    rows = [
        el(".line", name, *(cell((truth, answer)) for answer in classes))
        for truth, name in zip(classes, names, strict=True)
    ]
    tracks = f"max-content repeat({len(classes)}, minmax(min-content, 4em))"
    return table(".matrix" + ".dense" * (len(classes) > 5), tracks, el(".line", el(""), *names), *rows)


def _case(exam: Exam, name: str, signal: Floats, listen: Node, evidence: Floats, truth: str | None) -> Node:
    classes, last = exam.classes, evidence.shape[-1] - 1
    ranked = sorted(range(len(classes)), key=lambda c: (classes[c] != truth, -evidence[c, -1]))[:MOST_CURVES]
    ks = np.unique(np.linspace(0, last, POINTS + 1).round().astype(int))
    palette = "class" if classes == ["k", "p", "t"] else "series"
    lines = [
        Curve(
            evidence[c, ks].round(3).tolist(),
            f"{palette}-{c if len(classes) <= MOST_CURVES else n}",
            shorten(classes[c], 8),
        )
        for n, c in enumerate(ranked)
    ]
    ticks: dict[float, str] = {step: str(ks[step]) for step in range(0, len(ks), max(1, len(ks) // 3))}
    part = f", {len(lines)} of {len(classes)} classes" * (len(lines) < len(classes))
    return el(
        ".stack.enlarged.short-names.finished",
        el(".row", heading(shorten(name, 26)), el(".fill", sound.waveform(signal)), listen),
        note(f"{exam.recogniser.evidence_name}{part}"),
        fixed(chart(lines, "rules applied, k", steps=ticks), len(ks) - 1),
    )


def _new_case(exam: Exam, file: formats.File) -> tuple[Node, Node]:
    """A clip that cannot be judged gets its reason in place of an answer."""
    try:
        heard, rate = formats.read_audio(file)
        signal = hml.resample(heard, rate, exam.recogniser.sample_rate)
        exam.recogniser.check(signal)
    except InputError as error:
        return caption("Your sound cannot be classified.", str(error)), el("")
    (evidence,) = exam.recogniser.evidence([signal])
    seconds, usual = (
        n / exam.recogniser.sample_rate for n in (len(signal), median(len(c.signal) for c in exam.training))
    )
    detail = f"It lasts {seconds:.3g} s, and a training case about {usual:.3g} s."
    if not 1 / 3 < seconds / usual < 3:
        detail += " With such a difference, do not trust the answer."
    answer = mono(shorten(exam.classes[int(evidence[:, -1].argmax())], 16))
    sentence = say("Of the {} classes, your sound is most like {}.", str(len(exam.classes)), answer)
    return caption(sentence, detail), _case(
        exam, "Your sound", signal, sound.listen(heard, rate), evidence, None
    )
