import subprocess
import sys

import numpy as np
import pytest
from hml import reference
from sklearn.base import clone, is_classifier
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils import estimator_checks

from gi_core import hml
from gi_core.errors import InputError
from gi_core.examples import bursts
from gi_core.formats import models
from gi_core.hml.symbolisers import prepared


def tone(period, seed=0):
    return np.sin(2 * np.pi * np.arange(200) / period) + np.random.default_rng(seed).normal(0, 0.15, 200)


SIGNALS = [tone(period, seed) for period in (23, 7) for seed in range(3)]
LABELS = ["low"] * 3 + ["high"] * 3


def test_tells_two_noisy_tones_apart():
    recogniser = hml.Recogniser().fit(SIGNALS, LABELS)
    assert recogniser.classes_.tolist() == ["high", "low"]
    assert recogniser.predict([tone(23, seed=8), tone(7, seed=9)]).tolist() == ["low", "high"]
    assert recogniser.predict([]).tolist() == []


def test_curves_hold_their_last_value_when_a_grammar_runs_out():
    recogniser = hml.Recogniser(max_rules=200, order=4, delay=2).fit(SIGNALS, LABELS)
    cases = [tone(23, seed=8), tone(7, seed=9)[:90], tone(11)]
    curves = recogniser.curves(cases)
    assert curves.shape == (3, 2, 200)
    for case, by_class in zip(cases, curves, strict=True):
        for model, curve in zip(recogniser.models_, by_class, strict=True):
            plain = reference.explain(model, hml.permutation_symbols(case, order=4, delay=2).tolist())
            assert len(plain) < 200
            assert curve.tolist() == pytest.approx(plain + plain[-1:] * (200 - len(plain)), abs=1e-9)


def test_leads_reward_an_early_advantage_over_the_last_value():
    curves = np.array([[[6.0, 6.0, 6.0], [0.0, 3.0, 9.0], [0.0, 0.0, 0.0]]])
    assert hml.leads(curves).tolist() == [[[4, 7, 8], [-2, -2, 2], [-2, -5, -10]]]


@pytest.mark.parametrize(
    ("signal", "cause"),
    [(np.zeros(99), "silent"), (np.full(99, 0.2), "silent"), ([np.nan] * 99, "NaN"), ([0, 1], "too short")],
)
def test_a_bad_signal_is_refused_by_its_number(signal, cause):
    with pytest.raises(InputError, match=f"Case 7: .*{cause}"):
        hml.Recogniser().fit([*SIGNALS, signal], [*LABELS, "low"])
    with pytest.raises(InputError, match=f"Case 2: .*{cause}"):
        hml.Recogniser().fit(SIGNALS, LABELS).predict([tone(7), signal])


@pytest.mark.parametrize(
    ("signals", "labels", "cause"),
    [
        (SIGNALS, ["low"] * 6, "two classes"),
        ([], [], "two classes"),
        (SIGNALS, LABELS[1:], "one label"),
        ([tone(7), [0, 1, 3, 2, 4, 1]] * 2, ["long", "brief"] * 2, "'brief' has too little signal"),
    ],
)
def test_a_bad_training_set_is_refused(signals, labels, cause):
    with pytest.raises(InputError, match=cause):
        hml.Recogniser().fit(signals, labels)


@pytest.mark.parametrize(
    "setting",
    [{"method": "magic"}, {"criterion": "gini"}, {"max_rules": 0}, {"sample_rate": 0}, {"order": 1}],
)
def test_a_bad_setting_is_stored_and_refused_only_by_fit(setting):
    recogniser = hml.Recogniser(**setting)
    with pytest.raises(InputError, match=next(iter(setting))):
        recogniser.fit(SIGNALS, LABELS)


def test_predict_needs_fit():
    with pytest.raises(InputError, match="call fit") as caught:
        hml.Recogniser().predict(SIGNALS)
    assert isinstance(caught.value, NotFittedError)


def test_the_papers_evidence_is_its_leads_from_zero():
    recogniser = hml.Recogniser(max_rules=20).fit(SIGNALS, LABELS)
    evidence = recogniser.evidence(SIGNALS)
    assert not evidence[:, :, 0].any()
    assert np.array_equal(evidence[:, :, 1:], hml.leads(recogniser.curves(SIGNALS)))


def test_the_papers_method_loads_neither_scipy_nor_scikit_learn():
    program = (
        "import sys; from gi_core import hml; from gi_core.examples import bursts;"
        "signals, labels = zip(*[(b.signal, b.label) for b in bursts.split(0)[0]]);"
        "hml.Recogniser(max_rules=5).fit(signals, labels).score(signals, labels);"
        "print(sorted({'scipy', 'sklearn'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"


@pytest.fixture(scope="module", params=hml.METHODS)
def fitted(request):
    return hml.Recogniser(request.param, max_rules=20).fit(SIGNALS, LABELS)


def test_evidence_ends_in_the_prediction(fitted):
    cases = [tone(23, seed=8), tone(7, seed=9)[:120], tone(11)]
    evidence = fitted.evidence(cases)
    assert evidence.shape == (3, 2, 21)
    assert np.array_equal(evidence[:, :, -1], hml.leads(fitted.curves(cases))[:, :, -1])
    assert fitted.predict(cases).tolist() == fitted.classes_[evidence[:, :, -1].argmax(axis=1)].tolist()
    assert fitted.score(cases[:2] * 2, ["low", "high", "low", "low"]) == 0.75
    assert fitted.evidence([]).shape == (0, 2, 21)


def test_a_verdict_depends_on_neither_the_level_nor_the_other_cases(fitted):
    alone = fitted.evidence([tone(11)])[0]
    assert fitted.evidence([tone(7), tone(11) / 1024])[1] == pytest.approx(alone)


def test_a_second_fit_gives_the_same_and_reports_its_progress(fitted):
    shares = []
    again = clone(fitted).fit(SIGNALS, LABELS, progress=shares.append)
    assert np.array_equal(again.evidence(SIGNALS), fitted.evidence(SIGNALS))
    assert len(shares) > 2 and shares == sorted(shares) and shares[-1] == 1


@pytest.mark.parametrize(
    ("signal", "cause"),
    [(np.full(999, 0.2), "silent"), (np.tile([1, 0, -1], 99) / 32768, "silent"), ([0, 1, 0], "too short")],
)
def test_check_refuses_what_predict_refuses(fitted, signal, cause):
    with pytest.raises(InputError, match=f"^The signal is {cause}"):
        clone(fitted).check(signal)
    with pytest.raises(InputError, match=f"Case 1: .*{cause}"):
        fitted.predict([signal])


def test_a_class_with_one_case_is_refused(fitted):
    with pytest.raises(InputError, match="'high' has too few cases: 1, and the least is 2"):
        clone(fitted).fit(SIGNALS[:4], LABELS[:4])


@pytest.mark.parametrize("method", hml.METHODS)
def test_scikit_learn_cross_validates_signals_of_unequal_length(method):
    signals = [signal[: 200 - 9 * i] for i, signal in enumerate(SIGNALS)]
    recogniser = hml.Recogniser(method, max_rules=10)
    assert is_classifier(recogniser)
    assert cross_val_score(recogniser, signals, LABELS, cv=3, error_score="raise").tolist() == [1, 1, 1]


def test_two_classes_give_one_score_that_is_positive_for_the_second(fitted):
    scores = fitted.decision_function([tone(23, seed=8), tone(7, seed=9)])
    assert fitted.classes_[1] == "low" and np.sign(scores).tolist() == [1, -1]
    assert cross_val_score(fitted, SIGNALS, LABELS, cv=3, scoring="roc_auc").tolist() == [1, 1, 1]


@pytest.mark.parametrize("wrapper", [OneVsRestClassifier, OneVsOneClassifier, clone])
def test_scikit_learn_builds_three_classes_from_two(fitted, wrapper):
    periods = [23, 7, 4.3] * 5
    signals, labels = np.array([tone(p, seed) for seed, p in enumerate(periods)]), list(map(str, periods))
    classifier = wrapper(fitted).fit(signals[:9], labels[:9])
    assert classifier.predict(signals[9:]).tolist() == labels[9:]
    assert classifier.decision_function(signals[9:]).shape == (6, 3)


def test_settings_changed_after_fit_wait_for_the_next_fit(fitted):
    recogniser = clone(fitted).fit(SIGNALS, LABELS)
    (other,) = set(hml.METHODS) - {fitted.method}
    recogniser.set_params(method=other, sample_rate=10**5, max_rules=3, criterion="shannon", order=3, delay=2)
    assert np.array_equal(recogniser.evidence(SIGNALS), fitted.evidence(SIGNALS))
    assert recogniser.evidence_name == fitted.evidence_name
    assert models.write_recogniser(recogniser) == models.write_recogniser(fitted)
    assert recogniser.set_params(sample_rate=8000).fit(SIGNALS, LABELS).evidence(SIGNALS).shape == (6, 2, 4)


def test_a_score_can_be_weighted(fitted):
    assert fitted.score([tone(23, seed=8)] * 2, ["low", "high"], sample_weight=[3, 1]) == 0.75


@pytest.mark.parametrize(
    "check",
    [
        "do_not_raise_errors_in_init_or_set_params",
        "dict_unchanged",
        "dont_overwrite_parameters",
        "estimators_pickle",
        "estimators_unfitted",
        "get_params_invariance",
        "methods_sample_order_invariance",
        "methods_subset_invariance",
        "no_attributes_set_in_init",
        "parameters_default_constructible",
        "pipeline_consistency",
        "set_params",
    ],
)
def test_scikit_learns_own_checks(check):
    """The others need a table with a fixed number of features, too few to be a signal."""
    getattr(estimator_checks, f"check_{check}")("Recogniser", hml.Recogniser(max_rules=3, order=2))


@pytest.mark.parametrize("criterion", ["multinomial", "frequency"])  # Shannon's may never make the whole tile
@pytest.mark.parametrize("period", [6, 8, 12, 16])
def test_a_pure_tone_goes_to_the_grammar_that_explains_all_of_it(period, criterion):
    def pure(periods, phase=0):
        return np.sin(2 * np.pi * ((np.arange(period * periods + 4) + phase) % period) / period + 0.3)

    signals = [pure(16, phase) for phase in range(3)] + [tone(period + 1, seed) for seed in range(3)]
    recogniser = hml.Recogniser(criterion=criterion).fit(signals, ["pure"] * 3 + ["noisy"] * 3)
    cases = [pure(periods, phase) for periods in (8, 16, 128) for phase in range(period)]
    assert set(recogniser.predict(cases)) == {"pure"}


def test_grid_search_tunes_a_pipeline():
    pipeline = make_pipeline(FunctionTransformer(lambda signals: [s[10:] for s in signals]), hml.Recogniser())
    search = GridSearchCV(pipeline, {"recogniser__max_rules": [5, 9]}, cv=3, error_score="raise")
    search.fit(SIGNALS, LABELS)
    assert len(search.best_estimator_[-1].models_[0].rules) == search.best_params_["recogniser__max_rules"]
    assert search.predict([tone(23, seed=8), tone(7, seed=9)]).tolist() == ["low", "high"]
    with pytest.raises(InputError, match="Unknown setting 'rules'"):
        hml.Recogniser().set_params(rules=3)


def sweep(rising, seed, rate, seconds=0.3):
    rng = np.random.default_rng(seed)
    pitch = np.linspace(0.05, 0.15, round(rate * seconds * rng.uniform(0.8, 1.2))) * min(rate, 16000)
    return np.sin(2 * np.pi * np.cumsum(pitch if rising else pitch[::-1]) / rate) + rng.normal(
        0, 0.05, len(pitch)
    )


@pytest.mark.parametrize(("rate", "seconds"), [(100, 5), (8000, 0.3), (16000, 0.025), (44100, 0.3)])
def test_parallel_grammars_tell_rising_from_falling_at_any_rate_and_length(rate, seconds):
    labels = [True, False] * 6
    signals = [sweep(rising, seed, rate, seconds) for seed, rising in enumerate(labels)]
    recogniser = hml.Recogniser("parallel", rate, max_rules=10).fit(signals[:6], labels[:6])
    assert recogniser.score(signals[6:], labels[6:]) == 1


def test_the_pauses_around_a_recording_are_left_out():
    rng = np.random.default_rng(0)
    for noise in 0, 0.05:
        recording = np.pad(sweep(True, 0, 8000)[:2000], (3000, 7000)) + rng.normal(0, noise, 12000)
        assert len(prepared([recording], 8000)[0]) == pytest.approx(2000, abs=150)
    assert len(prepared([rng.normal(size=12000)], 8000)[0]) == 12000


def test_parallel_grammars_beat_the_papers_method_on_the_bursts():
    training, held_out = ([[b.signal for b in part], [b.label for b in part]] for part in bursts.split(0))
    paper, parallel = (1 - hml.Recogniser(method).fit(*training).score(*held_out) for method in hml.METHODS)
    assert parallel <= 0.6 * paper


def test_no_rules_leaves_the_symbol_counts():
    recogniser = hml.Recogniser("parallel", max_rules=0).fit(SIGNALS, LABELS)
    assert not any(model.rules for model in recogniser.models_)
    assert recogniser.evidence(SIGNALS).shape == (6, 2, 1)
    assert recogniser.predict([tone(23, seed=8), tone(7, seed=9)]).tolist() == ["low", "high"]


def test_resample_keeps_a_tone_and_drops_what_the_new_rate_cannot_carry():
    def sine(pitch, rate):
        return np.sin(2 * np.pi * pitch * np.arange(rate) / rate)

    resampled = hml.resample(sine(440, 44100) + sine(15000, 44100), 44100, 16000)
    assert resampled[50:-50] == pytest.approx(sine(440, 16000)[50:-50], abs=0.01)
    with pytest.raises(InputError, match="to_rate"):
        hml.resample([0, 1], 8000, 0)
