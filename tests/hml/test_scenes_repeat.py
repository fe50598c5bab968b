"""The same input gives the same scene in any process."""

import os
import subprocess
import sys
from pathlib import Path

SCRIPT = """
import hashlib
from dataclasses import replace
from gi_core import formats, hml, sources
from gi_core.examples import bursts
from gi_core.examples.menus import LANGUAGES
from gi_core.examples.sequences import EXAMPLES, declaration
from gi_core.runs.agglomeration import Agglomeration
from gi_core.runs.training import Exam
from gi_core.runs.trials import Trial
from gi_core.views.hml import climb, confusion, criteria, detection, figure5, guessing, inside, race
from gi_core.views.hml import results, transform

words = sources.from_text(declaration("English"), settings=sources.Settings(words=True))
scenes = []
for source in words, EXAMPLES["planted"].load(), EXAMPLES["speech"].load():
    run = Agglomeration.of(source, "shannon", 5)
    scenes += climb.scene(run), criteria.scene({"Shannon": run}), detection.scene(run, source)
    scenes += inside.scene(run, 1), results.scene(run, 0), transform.scene(source)
trial = Trial.of(hml.Recogniser(max_rules=10), *bursts.split(0))
exam = Exam.of(bursts.as_cases(), hml.Recogniser(max_rules=10))
scenes += figure5.scene(trial, [0, 1], ""), guessing.scene(trial, 0)
scenes += [confusion.scene(exam, formats.File("a.wav", b"junk"))]
scenes += [race.scene({name: hml.learn([declaration(name)], 10) for name in LANGUAGES}, "the garden")]
print(*(hashlib.sha256(scene.to_json().encode()).hexdigest() for scene in scenes))
"""


def digests(seed):
    environment = os.environ | {"PYTHONHASHSEED": seed}
    command = [sys.executable, "-c", SCRIPT]
    return subprocess.check_output(command, cwd=Path(__file__).parents[2], env=environment).split()


def test_two_processes_make_the_same_scenes():
    first = digests("1")
    assert len(set(first)) == 22
    assert first == digests("2")
