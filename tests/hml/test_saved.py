"""A model or a recogniser that was opened from a file, with its input gone."""

import random
from dataclasses import replace

import numpy as np
import pytest
from formats.specimens import saved, sound, text_file
from PIL import Image

from gi_core import formats, hml, limits, sources
from gi_core.errors import InputError
from gi_core.examples import bursts
from gi_core.formats import File, models
from gi_core.runs.agglomeration import Agglomeration
from gi_core.runs.training import Exam, train
from gi_core.sources import Settings
from gi_core.views.hml import climb, confusion, criteria, detection, inside, results, transform

TEXT = text_file("a.txt", "the cat and the dog, " * 9 + "\nthe end")
BASES = "".join(random.Random(0).choices("ACGU", k=200))
PIXELS = saved(Image.fromarray((np.arange(600).reshape(20, 30) ** 2 % 251).astype(np.uint8)), "a.png", "PNG")
INPUTS = {
    "text": (TEXT, Settings()),
    "words": (TEXT, Settings(words=True)),
    "one-letter words": (text_file("a.txt", "a b c " * 9), Settings(words=True)),
    "RNA": (text_file("a.fa", f">x\n{BASES}NN{BASES}\n>y\n{BASES}"), Settings()),
    "protein": (text_file("a.fa", ">x\n" + "MKLEPQ" * 9), Settings()),
    "numbers": (text_file("a.csv", "\n".join(str(n * n % 17) for n in range(200))), Settings(levels=4)),
    "sound": (sound("a.wav"), Settings(order=4, delay=2)),
    **{scan: (PIXELS, Settings(scan=scan)) for scan in ("rows", "columns", "snake")},
}


def opened(model, encoding=None):
    return sources.from_model(
        models.read_model(File("m.json", models.write_model(model, encoding))), "m.json"
    )


def scenes(run, unknown):
    return {
        "climb": climb.scene(run),
        "transform": transform.scene(run.source),
        "inside": inside.scene(run, inside.longest_rule(run)),
        "criteria": criteria.scene({name: Agglomeration.of(run.source, name, 5) for name in hml.CRITERIA}),
        "results": results.scene(run, 0),
        "detection": detection.scene(run, unknown),
        "detection in itself": detection.scene(run, run.source),
    }


@pytest.mark.parametrize("kind", INPUTS)
def test_a_saved_model_gives_back_its_input_its_rules_and_its_scenes(kind):
    file, settings = INPUTS[kind]
    first = sources.from_file(file, settings)
    model = hml.learn(first.sequences, 8, "shannon")
    again = opened(model, first.encoding)
    assert list(map(list, again.sequences)) == list(map(list, first.sequences))
    assert (again.encoding, again.groups, again.how) == (first.encoding, first.groups, first.how)
    run = Agglomeration.of(again, model.criterion, len(model.rules))
    assert run.model.rules == model.rules

    shown = scenes(run, sources.from_file(file, settings, like=again))
    before = scenes(Agglomeration.of(replace(first, about=again.about), "shannon", len(model.rules)), first)
    assert shown["results"].to_json() == before["results"].to_json()
    assert bool(again.missing) == (kind in ("RNA", "protein", "numbers", "sound", "snake"))
    for name in "transform", "inside":
        text = shown[name].to_json()
        assert again.missing in text if again.missing else text == before[name].to_json()


@pytest.mark.parametrize(
    ("sequences", "typed", "symbols"),
    [
        (["", "abcabcabc"], "cab", ["c", "a", "b"]),
        ([["to", "be"] * 4], "be to", ["be", "to"]),
        ([[70, -5] * 4, []], "[70, -5, 3]", [70, -5, 3]),
    ],
)
def test_a_model_saved_without_its_encoding(sequences, typed, symbols):
    model = hml.learn(sequences)
    source = opened(model)
    run = Agglomeration.of(source, model.criterion, len(model.rules))
    assert run.model.rules == model.rules
    unknown = sources.from_text(typed, settings=source.settings)
    assert list(sources.spelled_like(unknown, source).sequences[0]) == symbols
    assert scenes(run, unknown)["inside"].steps == model.rules[inside.longest_rule(run) - 1].count
    assert opened(run.model, source.encoding).encoding == source.encoding


def test_bare_numbers_say_why_they_cannot_meet_a_sound():
    with pytest.raises(InputError, match=r"without its encoding, so a\.wav"):
        sources.from_file(sound("a.wav"), like=opened(hml.learn([[1, 2] * 4])))


def test_models_that_cannot_be_shown_are_refused(monkeypatch):
    model = hml.learn(["abcabcabc"])
    for broken, encoding, cause in [
        (replace(model, residual=()), None, "no residual"),
        (hml.learn(["abc"]), None, "no rules"),
        (replace(model, residual=(model.residual[0][:2],)), None, "rules are not those"),
        (model, sources.from_file(sound("a.wav")).encoding, "do not fit its encoding"),
    ]:
        with pytest.raises(InputError, match=rf"m\.json .*{cause}"):
            opened(broken, encoding)
    monkeypatch.setattr(limits, "SYMBOLS", limits.Limit(8, "symbols"))
    with pytest.raises(InputError, match="past the limit"):
        opened(model)


@pytest.fixture(scope="module", params=[("paper", 20), ("parallel", 0)])
def recogniser(request):
    method, rules = request.param
    cases = bursts.as_cases(["k", "t"])
    train(replace(cases, cases=cases.cases[::5]), fitted := hml.Recogniser(method, max_rules=rules))
    return models.read_recogniser(File("r.json", models.write_recogniser(fitted)))


def test_a_saved_recogniser_is_tested_on_the_cases_of_its_classes(recogniser):
    known = [burst for burst in bursts.load() if burst.label != "p"]
    exam = Exam.of_saved(recogniser, bursts.as_cases())
    answers = recogniser.predict([burst.signal for burst in known]).tolist()
    assert exam.answers == answers
    right = sum(burst.label == answer for burst, answer in zip(known, answers, strict=True))
    text = confusion.scene(exam, sound("a.wav")).to_json()
    assert f"Right on {right} of 171 cases" in text
    assert "training" not in text and "held out" not in text


def test_a_saved_recogniser_with_no_case_invites_a_sound_and_names_it(recogniser):
    exam = Exam.of_saved(recogniser, bursts.as_cases(["p"]))
    assert (exam.answers, exam.classes) == ([], ["k", "t"])
    assert "Try a sound" in confusion.scene(exam).to_json()
    (answer,) = recogniser.predict([formats.read_audio(new := sound("a.wav", 16000)).signal])
    assert f'most like ",["span.mono",{{}},"{answer}"]' in confusion.scene(exam, new).to_json()
    assert "cannot be classified" in confusion.scene(exam, text_file("a.wav", "junk")).to_json()
