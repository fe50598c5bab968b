"""The plotly figures show what was computed, and are valid for plotly."""

import json
from collections import Counter

import numpy as np
import pytest
from plotly.graph_objects import Figure
from scipy.stats import entropy

from gi_core import figures, hml, linear
from gi_core.errors import InputError
from gi_core.examples import bursts
from gi_core.runs.description import Agglomerate, Figure3, Figure5, Learn, SampleInput
from gi_core.runs.lessons import BUILT_IN
from gi_core.runs.trials import trial_of
from gi_core.views import bundle, plots, slides, standalone
from gi_core.views.scenes import scene_of

TEXT = "she sells sea shells by the sea shore; the shells she sells are sea shells for sure"
MODEL = hml.learn([TEXT, TEXT[4:]], 8, "shannon")


@pytest.fixture(scope="module")
def recogniser():
    training, _ = bursts.split(0)
    return hml.Recogniser().fit([case.signal for case in training], [case.label for case in training])


def test_figure5_from_the_api_is_the_apps(recogniser):
    signal = trial_of(0).cases[case := trial_of(0).of_class("t")[0]].signal
    shown = scene_of(Figure5()).shared
    for name, ours in (
        ("lead", figures.evidence(recogniser, signal)),
        ("raw", figures.raw_curves(recogniser, signal)),
    ):
        theirs = Figure(shown[f"{name} {case}"]["figure"])
        for a, b in zip(ours.data, theirs.data, strict=True):
            assert a.name == b.name and a.line == b.line and a.y == pytest.approx(b.y, abs=0.0051)
    drawn = [trace.y for trace in figures.evidence(recogniser, signal).data[:3]]
    assert np.array_equal(drawn, recogniser.evidence([signal])[0])


def test_the_matrix_counts_the_answers(recogniser):
    cases = bursts.split(0)[1]
    signals, labels = [case.signal for case in cases], ["new", *(case.label for case in cases[1:])]
    pairs = Counter(zip(labels, recogniser.predict(signals), strict=True))
    figure, classes = figures.confusion(recogniser, signals, labels), ("k", "p", "t", "new")
    assert figure.layout.yaxis.ticktext == classes
    assert [list(row) for row in figure.data[0].text] == [
        [str(pairs[a, b] or "·") for b in classes] for a in classes
    ]


def test_a_models_rate_and_length_are_its_residuals():
    residuals = [np.concatenate(hml.learn([TEXT, TEXT[4:]], k, "shannon").residual) for k in range(9)]
    rates = [entropy(np.bincount(residual), base=2) for residual in residuals]
    assert figures.length(MODEL).data[0].y == tuple(map(len, residuals))
    assert figures.rate(MODEL).data[0].y == pytest.approx(rates)
    assert figures.gains(MODEL).data[0].y[1:] == pytest.approx(np.diff(rates))


def test_the_race_detection_and_the_learning_curve():
    assert figures.race({"sea": MODEL}, "sea shells").data[0].y[1:] == tuple(MODEL.explain("sea shells"))
    here = figures.detect(MODEL, TEXT[:20] + "xyzw" * 5, window=20).data[0]
    assert here.y == pytest.approx([MODEL.explain(TEXT[:20])[-1] / 20, 0]) and here.text[1] == "20 to 39"
    curve = figures.learning_curve(
        linear.Grammar.parse("S -> aSb | bSa | c"), sizes=np.array([16, 17]), repeats=1
    )
    scores = {trace.name: trace.y[0] for trace in curve.data}
    assert scores["Search"] == 1 > scores["RPNI"]


def test_the_matrix_counts_labels_as_score_does():
    signals = list(np.random.default_rng(0).normal(size=(4, 300)))
    fitted = hml.Recogniser(max_rules=2, order=3).fit(signals, [0, 0, 1, 1])
    assert figures.confusion(fitted, signals, [0.0, 0.0, 1.0, 1.0]).layout.yaxis.ticktext == ("0", "1")


def test_figure3_is_the_entropy_over_the_triangle():
    figure = figures.entropy_hill([0.5, 0.25, 0.25])
    (mesh,) = figure.select_traces({"type": "mesh3d"})
    corners = np.array([[label.x, label.y] for label in figure.layout.scene.annotations[:3]])
    shares = np.linalg.solve(np.vstack([corners.T, np.ones(3)]), [mesh.x, mesh.y, np.ones(len(mesh.x))]).T
    assert np.array(mesh.customdata)[:, :3] == pytest.approx(shares, abs=2e-4)
    assert mesh.z == pytest.approx(entropy(shares.clip(0), base=2, axis=1), abs=2e-3)
    assert figure.data[-1].z == (1.5,) and max(mesh.z) == pytest.approx(np.log2(3), abs=1e-4)


def test_names_stay_text():
    figure = figures.curves({"<a href='x'>$%{y}$&amp;": [1, 2], "short": [3]}, y_title="<b>")
    text = "&lt;a href='x'&gt;&#36;&#37;{y}&#36;&amp;amp;"
    assert figure.data[0].name == figure.layout.annotations[0].text == text
    assert figure.layout.yaxis.title.text == "&lt;b&gt;"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: figures.rate(TEXT), "must be a Model"),
        (lambda: figures.race([MODEL], TEXT), "must be a dict"),
        (lambda: figures.evidence(hml.Recogniser(), [1, 2]), "call fit first"),
        (lambda: figures.detect(MODEL, ""), "not empty"),
        (lambda: figures.entropy_hill([0.5, 0.5, 0.5]), "add up to 1"),
        (lambda: figures.curves({"a": [1, np.nan]}), "finite"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_a_page_holds_plotly_once_and_only_with_a_chart():
    held, lookalike = (
        b'id="plotly-js"',
        json.dumps({"figure": {"data": [{"type": 1}]}}, separators=(",", ":")),
    )
    assert held not in standalone.html(scene_of(Learn(SampleInput("ab", "a"))), lookalike)
    assert held not in standalone.html(scene_of(Agglomerate(text=lookalike * 4, view="inside")), "")
    assert standalone.html(scene_of(Figure3()), "").count(held) == 1
    assert slides.lesson_page(BUILT_IN["patterns"]).count(held) == 1


def test_the_palette_is_the_players():
    assert all(f"light-dark({light}, {dark})" in bundle.styles() for light, dark in plots.DARK.items())
