"""Where pygraphviz has no wheel, the install leaves it out and everything is still drawn."""

import random
import sys
import tomllib
from io import BytesIO
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import pytest
from packaging.requirements import Requirement
from PIL import Image

from gi_core import formats
from gi_core.formats.grammars.plain_image import _along
from gi_core.formats.grammars.plain_layout import plain_layout
from gi_core.linear import Grammar
from gi_core.linear.learners.register import LEARNERS
from gi_core.runs.description import Debug, Derive, Learn
from gi_core.views.handouts.files import step_pictures, write_trace
from gi_core.views.scenes import scene_of

TARGET = "S -> aA | bS | λ\nA -> aS | bA"


@pytest.fixture(autouse=True)
def hidden(monkeypatch):
    monkeypatch.setitem(sys.modules, "pygraphviz", None)


@pytest.mark.parametrize(
    ("system", "machine", "has_wheel"),
    [
        ("win32", "AMD64", True),
        ("win32", "ARM64", False),
        ("win32", "x86", False),
        ("darwin", "arm64", True),
        ("linux", "aarch64", True),
        ("linux", "x86_64", True),
        ("linux", "armv7l", False),
        ("freebsd14", "amd64", False),
    ],
)
def test_it_is_required_only_where_it_has_a_wheel(system, machine, has_wheel):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text(encoding="utf-8"))
    (wanted,) = (Requirement(each) for each in project["project"]["dependencies"] if "pygraphviz" in each)
    assert wanted.marker.evaluate({"sys_platform": system, "platform_machine": machine}) == has_wheel


def test_nothing_overlaps_and_every_arrow_joins_its_ends():
    rng = random.Random(0)
    for size in [*range(1, 9)] * 3:
        ends = {(rng.randrange(size), rng.randrange(size)) for _ in range(2 * size)}
        labels = {pair: complex(rng.randint(20, 150), rng.randint(20, 70)) for pair in sorted(ends)}
        places, curves = plain_layout([50 + 50j] * size, labels)
        boxes = [*((place, 50 + 50j) for place in places), *((curves[e].label, labels[e]) for e in ends)]

        def meet(one, other):
            gap, room = one[0] - other[0], (one[1] + other[1]) / 2
            return abs(gap.real) < room.real - 1 and abs(gap.imag) < room.imag - 1

        assert not any(meet(*pair) for pair in combinations(boxes, 2))
        for (source, target), curve in curves.items():
            assert abs(curve.points[0] - places[source]) == pytest.approx(25, abs=1)
            assert abs(curve.tip - places[target]) == pytest.approx(25, abs=1)
            for point in _along(curve.points):
                assert all(abs(point - place) > 24 for place in places)
                assert not any(meet((point, 0), box) for box in boxes[size:])


@pytest.mark.parametrize(
    "run",
    [
        *(Learn(target=TARGET, source="characteristic", learner=name) for name in LEARNERS),
        Derive(TARGET, "abab"),
        Debug(TARGET, "S -> aSb | λ", view="compare"),
    ],
    ids=lambda run: getattr(run, "learner", run.kind),
)
def test_scenes_and_handouts_have_their_graphs(run):
    scene = scene_of(run).to_json()
    assert b"<ellipse" in list(step_pictures(scene).values())[-1]
    for kind in "html", "latex":
        assert b"ellipse" in write_trace(scene, "A run", kind, False)


def test_a_graph_is_saved_as_svg_and_png():
    grammar = Grammar.parse("S -> '<' S '&' | aA | λ\nA -> bS | c")
    svg = ElementTree.fromstring(formats.write_grammar(grammar, "svg"))
    assert {text.text for text in svg.iterfind(".//{*}text")} == {"S", "A", "end", "<·&", "a·λ", "b·λ", "c"}
    assert len(svg.findall(".//{*}ellipse")) == 5
    image = Image.open(BytesIO(formats.write_grammar(grammar, "png")))
    assert image.getextrema() == (0, 255) and image.width == pytest.approx(2 * int(svg.get("width")), abs=2)
