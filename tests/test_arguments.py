"""Whatever is given to a public function in place of one argument, it works or raises an `InputError`."""

import inspect
import pickle
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np
import pandas as pd
import pytest

import gi_core
from gi_core import figures, formats, hml, linear, sources
from gi_core.errors import InputError
from gi_core.formats import models, results, saving, source

GRAMMAR = linear.Grammar.parse("S -> aSb | λ")
SAMPLE = linear.Sample(["", "ab"], ["a"])
MODEL = hml.learn(["ababab"])
SIGNALS = list(np.random.default_rng(0).normal(size=(4, 300)))
RECOGNISER = hml.Recogniser(max_rules=2, order=3).fit(SIGNALS, [*"aabb"])
TEXT = sources.from_text("ababab")
FILE = formats.File("a.txt", b"S -> a")

RIGHT = {
    **dict.fromkeys(["grammar", "first", "second", "target", "subject"], GRAMMAR),
    **dict.fromkeys(["source", "file", "files_or_folder", "given"], FILE),
    **dict.fromkeys(["word", "text", "symbols", "sequence", "name"], "ab"),
    **dict.fromkeys(["sample_rate", "from_rate", "to_rate"], 16000),
    **dict.fromkeys(["draws", "seed", "symbol"], 1),
    **{"sample": SAMPLE, "other": SAMPLE, "model": MODEL, "recogniser": RECOGNISER, "kind": "csv"},
    **{"signal": SIGNALS[0], "signals": SIGNALS, "labels": [*"aabb"], "sequences": ["ababab"], "words": []},
    **{"graph": linear.to_networkx(GRAMMAR), "table": GRAMMAR.table, "rng": Random(0), "label": True},
    **{"unknown": "abab", "models": {"a": MODEL}, "named": {"a": [1]}},
    **{"curves": {}, "data": b"", "path": "out", "encoding": {}, "steps": [], "places": "."},
}
WRONG = [
    None,
    lambda *_: None,
    "text",
    2.5,
    7,
    [None],
    [2.5],
    {"a": None},
    object(),
    np.zeros((2, 2)),
    GRAMMAR,
    SAMPLE,
    MODEL,
]


def public_functions():
    for package in gi_core, linear, hml, formats:
        yield from filter(inspect.isfunction, (getattr(package, name) for name in package.__all__))
    manual = set(re.findall(r"\w+", (Path(__file__).parents[1] / "docs/api.md").read_text(encoding="utf-8")))
    manual.remove("algorithm2")  # there it is the module
    folded = [each for each in vars(linear).values() if inspect.ismodule(each) and "gi_core" in each.__name__]
    for owner in (
        *folded,
        figures,
        models,
        results,
        saving,
        source,
        sources,
        GRAMMAR,
        SAMPLE,
        MODEL,
        RECOGNISER,
    ):
        for name in sorted(manual.intersection(dir(owner))):
            found = getattr(owner, name)
            home = getattr(owner, "__name__", "gi_core")
            if inspect.isroutine(found) and getattr(found, "__module__", "").startswith(home):
                yield found
    yield from (linear.Grammar, linear.Sample, linear.NonTerminal, formats.File)


@pytest.mark.filterwarnings("ignore:Strings with no label")
@pytest.mark.parametrize("function", dict.fromkeys(public_functions()), ids=lambda each: each.__qualname__)
def test_no_other_error_escapes(function, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    parameters = [p for p in inspect.signature(function).parameters.values() if p.kind != p.VAR_KEYWORD]
    saved = {"saved": models.SavedModel(MODEL, None) if function is sources.from_model else TEXT.encoding}
    needed = {p.name: (RIGHT | saved)[p.name] for p in parameters if p.default is p.empty}
    escaped, refused = [], set()
    for parameter in parameters:
        for wrong in WRONG:
            given = needed | {parameter.name: wrong}
            try:
                result = function(wrong) if parameter.kind == parameter.VAR_POSITIONAL else function(**given)
                list(islice(result, 3) if isinstance(result, Iterator) else ())
            except InputError:
                refused.add(parameter.name)
            except Exception as error:
                escaped.append(f"{parameter.name}={wrong!r}: {error!r}")
    assert escaped == []
    assert refused == {parameter.name for parameter in parameters}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: linear.compare(GRAMMAR, len), "compare: second must be a Grammar, not the function len. Gr"),
        (lambda: linear.learn("ab"), "learn: sample must be a Sample, not the text 'ab'. Make one"),
        (lambda: linear.learn(SAMPLE, oracle=GRAMMAR), "oracle must be a function or None, not a Grammar"),
        (lambda: hml.learn(pd.DataFrame({"text": ["abab"]})), "sequences must be a list, not a DataFrame"),
        (lambda: hml.leads([1.0, 2.0]), "a row for each class, but their shape is (2,)"),
        (lambda: RECOGNISER.score(SIGNALS, "aabb", [0] * 4), "4 weights, one a signal, whose sum is not 0"),
        (lambda: sources.from_encoding(FILE, {}), "not the encoding of an input or a saved model (noun"),
        (lambda: linear.members(None), "grammar must be a Grammar, not None"),
        (lambda: linear.Grammar("S -> a"), "Grammar.parse makes a grammar from text"),
        (lambda: linear.Grammar([linear.Rule("S", ("a",))]), "must be a NonTerminal, not the text 'S'"),
        (lambda: linear.Sample({"ab": True, "a": False}), "use gi_core.to_sample"),
        (lambda: formats.read_sample(FILE, "letters"), "'characters' or 'text' or 'words' or None, not"),
    ],
)
def test_the_message_names_the_cause(call, message):
    with pytest.raises(InputError, match=re.escape(message)):
        call()


def test_checked_functions_take_numpys_numbers_and_go_to_other_processes():
    assert linear.learn(SAMPLE, effort=np.int64(1), tolerant=np.False_) == linear.learn(SAMPLE)
    for function in linear.learn, linear.characteristic_sample, hml.learn, formats.read_text:
        assert pickle.loads(pickle.dumps(function)) is function
