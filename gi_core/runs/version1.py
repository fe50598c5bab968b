"""Opening work and links of format version 1, which hold the widgets that differed from their defaults.

version1.json has those defaults, with the examples as they then were.
"""

import base64
import json
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from gi_core import formats
from gi_core.errors import InputError
from gi_core.formats import File
from gi_core.formats.saved.shapes import validated
from gi_core.formats.signals.settings import Settings
from gi_core.runs import description as d
from gi_core.runs.lessons import exercise_name, lesson_of
from gi_core.runs.problems import draw_name, problem_of, sample_input, without_questions
from gi_core.runs.starting import OFFERS
from gi_core.runs.work import Work

T = TypeVar("T")

_DEFAULTS = json.loads(Path(__file__).with_suffix(".json").read_bytes())
_DEBUG_VIEWS = {
    "Parse and test": "parse",
    "Compare": "compare",
    "Classes": "classes",
    "Algorithm 1": "algorithm1",
    "Canonical form": "canonical",
}
_HML_VIEWS = {
    "Climb the hill": "climb",
    "Into symbols": "symbols",
    "Inside a rule": "inside",
    "Three criteria": "criteria",
    "Results, new text": "results",
    "Detect": "detect",
}
_HML_KINDS = {
    "Language race": "race",
    "Tell sounds apart": "figure5",
    "Guess the sound": "guess",
    "Train on sounds": "recognise",
}
_SOURCES = "typed", "oracle", "characteristic", "random"


class _Saved:
    """As in version 1, a value of the wrong type or outside its choices gives way to the default."""

    def __init__(self, content: dict[str, Any]) -> None:
        self.changed = {**content["settings"]}
        self.files = {
            key: tuple(File(str(each["name"]), base64.urlsafe_b64decode(each["data"])) for each in files)
            for key, files in content["files"].items()
        }

    def get(self, key: str, blank: T, choices: Any = None) -> Any:
        default = _DEFAULTS.get(key, blank)
        value = self.changed.get(key, default)
        return value if type(value) is type(default) and (choices is None or value in choices) else default

    def count(self, key: str, default: int = 0, most: int = d.MOST_SEED) -> int:
        return int(self.get(key, default, range(most + 1)))

    def file(self, key: str) -> File | None:
        return next(iter(self.files.get(key, ())), None)

    def strings(self, slot: str, base: d.SampleInput) -> d.SampleInput:
        return replace(
            base,
            positive=self.get(f"positive_{slot}", base.positive),
            negative=self.get(f"negative_{slot}", base.negative),
            reading=self.get(f"reading_{slot}", "", ("characters", "words")) or None,
            off=validated(tuple[tuple[str, ...], ...], json.loads(self.get(f"off_{slot}", "[]"))),
        )


def work_from(content: dict[str, Any]) -> Work:
    saved = _Saved(content)
    examples, written, inputs = (_keys(prefix) for prefix in ("positive_", "grammar_", "criterion_"))
    lessons = [name.partition("/")[2] for name in OFFERS if name.startswith("study/")]
    debugged = saved.get("debugged", "", [*examples, *written])
    chosen = {
        "learn": f"learn/{saved.get('example', '', examples)}",
        "debug": f"debug/{debugged}" if debugged in written else f"debug/learn/{debugged}",
        "agglomerate": f"agglomerate/{saved.get('source', '', inputs)}",
        "study": f"study/{saved.get('lesson', '', lessons)}",
    }
    runs: dict[str, d.Description] = {
        **{f"learn/{key}": _learn(saved, key, shown=f"learn/{key}" == chosen["learn"]) for key in examples},
        **{f"debug/learn/{key}": _debug(saved, key, False, key == debugged) for key in examples},
        **{f"debug/{key}": _debug(saved, key, True, key == debugged) for key in written},
        **{
            f"agglomerate/{key}": _agglomerate(saved, key, f"agglomerate/{key}" in chosen.values())
            for key in inputs
        },
        **{f"study/{key}": _study(saved, key) for key in lessons},
        **_sounds(saved),
    }
    for name in {"learn/own", "learn/file"} - {chosen["learn"], chosen["debug"].removeprefix("debug/")}:
        if runs[name] == d.Learn():  # never used, so it starts as it does today
            del runs[name]
    kept = {
        name: run for name, run in runs.items() if run != (OFFERS[name].run if name in OFFERS else d.Debug())
    }
    on_hml: Any = _HML_KINDS.get(saved.get("view", ""), "agglomerate")
    empty = saved.get("empty", "", ("λ", "ε"))
    return Work(kept, chosen, str(content["page"]), on_hml, empty, notation=True)  # it was always shown


def _keys(prefix: str) -> list[str]:
    return [key.removeprefix(prefix) for key in _DEFAULTS if key.startswith(prefix)]


def _learn(saved: _Saved, key: str, shown: bool) -> d.Learn:
    learner = saved.get(f"learner_{key}", "algorithm2")
    searches = learner in ("left", "right", "auto")
    run = d.Learn(
        saved.strings(key, d.SampleInput(file=saved.file("sample") if key == "file" else None)),
        saved.get(f"target_{key}", ""),
        saved.get(f"source_{key}", "typed", _SOURCES),
        saved.count(f"draws_{key}", 20, d.MOST_DRAWS),
        saved.count(f"seed_{key}"),
        learner="search" if searches else "algorithm2",
        direction=learner if searches else "left",
        effort=saved.get("effort", 1, (1, 4, 16)) if searches or shown else 1,
        curve=learner == "curve",
        tried=saved.get("tried", "") if shown else "",
    )
    if not run.target and not run.sample.file:
        run = replace(run, sample=without_questions(run.sample))
    run = replace(run, drawn=_drawn(saved, key, run))
    if searches and any(name.startswith("overruled_") for name in saved.changed):
        with suppress(InputError):
            name = problem_of(run).fingerprint
            for side, decisions in json.loads(saved.get(f"overruled_{name}", "[]")):
                return replace(
                    run,
                    overruling=validated(
                        d.Overruling, {"fingerprint": name, "side": side, "decisions": decisions}
                    ),
                )
    return run


def _drawn(saved: _Saved, key: str, run: d.Learn) -> tuple[tuple[str, d.SampleInput], ...]:
    """An edit holds only the boxes that changed, so the others are drawn again where the draw can be told."""
    pattern = re.compile(rf"[a-z]+_{re.escape(key)}_((?:random|characteristic)_[0-9a-f]{{8}})")
    bases = {found[1]: d.SampleInput() for name in saved.changed if (found := pattern.fullmatch(name))}
    seeds = {run.seed, *range(100)} if bases else ()
    for each in [
        replace(run, source="characteristic"),
        *(replace(run, source="random", seed=n) for n in seeds),
    ]:
        with suppress(InputError):
            if bases and (name := draw_name(each)) in bases:
                bases[name] = sample_input(each)
    return tuple((name, saved.strings(f"{key}_{name}", base)) for name, base in bases.items())


def _debug(saved: _Saved, key: str, is_written: bool, shown: bool) -> d.Debug:
    texts = [_box(saved, f"{box}_{key}") if is_written else "" for box in ("grammar", "target")]
    view: Any = _DEBUG_VIEWS.get(saved.get("debug_view", ""), "parse") if shown else "parse"
    tests = saved.strings(f"tests_{key}", d.SampleInput())
    return d.Debug(texts[0], texts[1], None, view, saved.get(f"string_{key}", ""), tests)


def _box(saved: _Saved, key: str) -> str:
    """A grammar file was written into its box, unless it was refused."""
    with suppress(InputError):
        if key not in saved.changed and (file := saved.file(key)):
            return formats.read_text(file)
    return str(saved.get(key, ""))


def _agglomerate(saved: _Saved, key: str, shown: bool) -> d.Agglomerate:
    file, is_own = saved.file("input") if key == "file" else None, key in ("own", "file")
    column = (
        saved.get("setting_column", "")
        if file and _has_column(file, saved.get("setting_column", ""))
        else None
    )
    settings = Settings(
        saved.get("setting_words", False),
        *(saved.count(f"setting_{name}", most=16) for name in ("Window", "Delay", "Levels")),  # type: ignore[arg-type]
    )
    view: Any = _HML_VIEWS.get(saved.get("view", ""), "climb") if shown else "climb"
    return d.Agglomerate(
        "" if is_own else key,
        saved.get("own_text", "") if key == "own" else "",
        file,
        replace(settings, column=column, scan=saved.get("setting_scan", "")) if is_own else Settings(),
        saved.get(f"criterion_{key}", "", ("multinomial", "shannon", "frequency")),
        saved.get(f"rules_{key}", 0, (12, 40, 60, 100, 300, 600)),
        view,
        saved.count(f"rule_{key}"),
        saved.count("text_seed"),
        saved.get(f"unknown_{key}", ""),
        saved.file(f"unknown_{key}"),
    )


def _has_column(file: File, name: str) -> bool:
    with suppress(InputError):
        return bool(name) and name in list(formats.read_columns(file))
    return False


def _sounds(saved: _Saved) -> dict[str, d.Description]:
    mistakes = saved.get("mistakes", False)
    label: Any = (re.findall(r"/([kpt])/", saved.get("group_False", "")) or ["t"])[0]
    first = int((re.findall(r"([1-9]\d{0,3})–", saved.get(f"group_{mistakes}", "")) or [1])[0])
    files = saved.files.get("cases", ())
    recognise = d.Recognise(
        (files,) if files else (),
        saved.get("labels", "") if files else "",  # version 1 ignored the labels of the built-in bursts
        saved.get(f"tier_{d.fingerprint([file.name for file in files])}", ""),
        saved.get("method", "", ("paper", "parallel")),
        saved.count("split"),
        new=saved.file("new"),
    )
    return {
        "race/own": d.Race(saved.get("sentence", "")),
        "figure5/own": d.Figure5(saved.count("seed"), label, mistakes, first - 1),
        "guess/own": d.Guess(saved.count("guess_seed")),
        "recognise/own": recognise,
    }


def _study(saved: _Saved, key: str) -> d.Study:
    """Answers belonged to no lesson. Each goes to those that ask for it."""
    made = d.Exercise(
        saved.get("made_kind", "", ("write", "teach")),
        saved.get("made_words", ""),
        saved.get("made_target", ""),
    )
    run = d.Study(
        "" if key in ("file", "made") else key,
        saved.file("lesson") if key == "file" else None,
        made if key == "made" else None,
        saved.count(f"page_{key}"),
    )
    answered = {name[-8:] for name in saved.changed if "answer_" in name}
    starts = dict.fromkeys(sorted(answered), d.Answer()) if key == "made" else {}
    with suppress(InputError):
        shows = [page.show for page in lesson_of(run).pages if page.show] if answered else []
        starts |= {exercise_name(s): d.Answer(s.grammar, d.SampleInput(*s.boxes)) for s in shows}
    answers = (
        (
            name,
            d.Answer(
                saved.get(f"answer_{name}", start.grammar), saved.strings(f"answer_{name}", start.sample)
            ),
        )
        for name, start in starts.items()
        if name in answered
    )
    return replace(run, answers=tuple(answers))
