"""What our objects and `show` put in a cell."""

import gzip
import random
import re
import subprocess
import sys
from base64 import b64decode
from html import unescape
from xml.etree import ElementTree

import numpy as np
import pytest
from IPython.core.formatters import DisplayFormatter

from gi_core import formats, hml, linear, show
from gi_core.errors import InputError
from gi_core.linear import Grammar, Sample
from gi_core.runs.description import Agglomerate, Derive, Learn, SampleInput
from gi_core.views import standalone
from gi_core.views.scenes import scene_of

GRAMMAR, TARGET = Grammar.parse("S -> aSb | λ"), Grammar.parse("S -> aSb | ab")
SAMPLE = Sample(["", "ab", "aabb"], ["a"])
TEXT = "the cat sat on the mat, and the rat sat on the hat. " * 4
MODEL = hml.learn([TEXT], 8, "shannon")


def picture(subject):
    bundle, _ = DisplayFormatter().format(subject)
    root = ElementTree.fromstring(bundle["image/svg+xml"])
    assert int(root.get("width")) <= 760 and int(root.get("height")) <= 720
    assert len(bundle["image/svg+xml"]) < 60_000 and len(bundle["text/plain"]) < 5000
    return [text.text for text in root.iterfind(".//{*}text")], bundle["text/plain"]


def test_pictures_show_what_there_is():
    assert picture(GRAMMAR)[1] == "S -> aSb | λ"
    assert {"S", "a", "b", "S → aSb", "S → λ"} <= set(picture(GRAMMAR)[0])
    assert picture(SAMPLE)[0][2:] == ["✓ 3 in the language", "λ", "ab", "aabb", "✗ 1 not in it", "a"]
    assert "A shortest counterexample is λ" in picture(linear.compare(GRAMMAR, TARGET))[0]
    assert {"ab ×3", "R1", "a", "b"} <= set(picture(hml.learn(["ababab"]))[0])
    assert "<b>↵\ufffd" in picture(Sample(["<b>\n\x00"]))[0]
    for empty in Grammar(), Sample(), hml.learn(["ab"]), linear.compare(GRAMMAR, GRAMMAR):
        assert picture(empty)[0]


def test_pictures_of_large_things_are_bounded_and_say_so():
    rng = random.Random(0)
    for large in (
        Grammar.parse("\n".join(f"N{n} -> 'a' N{(n + 1) % 500} | '{'x' * 300}'" for n in range(500))),
        Sample([f"{n:b}" for n in range(20_000)], ["ab" * 5000]),
        hml.learn(["".join(rng.choices("abcdefgh", k=30_000))], 600),
    ):
        assert any(re.fullmatch(r"and [\d,]+ more", text) for text in picture(large)[0])


@pytest.mark.parametrize(
    ("given", "run"),
    [
        ((SAMPLE, "rpni"), Learn(SampleInput("λ\nab\naabb", "a"), learner="rpni")),
        ((GRAMMAR, "aabb"), Derive(str(GRAMMAR), "aabb")),
        ((Derive(str(GRAMMAR), "ba"),), Derive(str(GRAMMAR), "ba")),
        ((MODEL, TEXT), Agglomerate(text=TEXT, rules=8)),
    ],
)
def test_objects_give_the_scene_that_the_app_shows(given, run):
    player = show(*given)
    assert player.scene.picture == scene_of(run).picture
    packed = re.search(r'atob\("(.*?)"\)', unescape(player._repr_html_()))[1]
    assert gzip.decompress(b64decode(packed)) == standalone.html(player.scene, player.title)


def test_comparisons_teachers_and_new_input():
    assert show(linear.compare(GRAMMAR, TARGET)).scene == show(GRAMMAR, TARGET).scene
    assert "does not" in show(GRAMMAR, TARGET).scene.to_json()
    even = Grammar.parse("S -> aaS | λ")
    assert linear.equivalent(show(even, method="lstar").steps[-1].grammar, even)
    for sequences, new in ([TEXT], "the hat"), ([TEXT.split()], "on the mat"), ([[1, 2, 3] * 9], [1, 2, 3]):
        assert "the grammar explains" in show(hml.learn(sequences, 8), new * 5).scene.to_json()


def test_a_recogniser_shows_its_own_answer():
    rng = np.random.default_rng(0)
    signals = [rng.normal(size=400).cumsum() if n % 2 else rng.normal(size=400) for n in range(6)]
    recogniser = hml.Recogniser(max_rules=5, order=3).fit(signals[:4], ["hiss", "rumble"] * 2)
    for signal, answer in zip(signals[4:], recogniser.predict(signals[4:]), strict=True):
        for sound in signal, formats.Audio(signal, 16000):
            assert f'most like ",["span.mono",{{}},"{answer}"]' in show(recogniser, sound).scene.to_json()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: show("S -> a"), "Grammar.parse"),
        (lambda: show(hml.agglomerate(["ababab"])), "not a run's steps"),
        (lambda: show(GRAMMAR, len), "show: string must be"),
        (lambda: show(SAMPLE, "nope"), "Unknown method"),
        (lambda: show(SAMPLE, "lstar"), "Give it a target"),
        (lambda: show(SAMPLE, colour=1), "takes method, target, effort, direction"),
        (lambda: show(MODEL, [1, 2]), "learned from text"),
        (lambda: show(hml.Recogniser(), [0.5]), "call fit first"),
    ],
)
def test_refusals(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


def test_importing_the_package_loads_nothing():
    code = "import sys, gi_core; print([name for name in sys.modules if name.startswith('gi_core.')])"
    code += "; gi_core.linear, gi_core.formats; print({'networkx', 'numpy', 'pandas'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["[]", "set()"]
