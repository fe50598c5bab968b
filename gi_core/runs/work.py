"""All of one person's work: their runs by name, and which of them each page shows."""

from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any, Literal

from gi_core.runs.description import Agglomerate, Debug, Description, Learn, Pieces, SampleInput, Study
from gi_core.runs.problems import draw_name
from gi_core.runs.starting import FIRST, OFFERS

PAGES = {
    "teach": "",
    "learn": "learn",
    "debug": "debug",
    "study": "lessons",
}  # by kind of run; the others are on /hml
_OTHER_TITLES = {"learn/taught": "From the home page"}


@dataclass(frozen=True)
class Work:
    """A run that is not among the `runs` is as it is offered. `chosen` has a name for each kind of run."""

    runs: dict[str, Description] = field(default_factory=dict)
    chosen: dict[str, str] = field(default_factory=dict)
    page: str = ""
    on_hml: Literal["agglomerate", "pieces", "songs", "race", "figure3", "figure5", "guess", "recognise"] = (
        "agglomerate"
    )
    empty: Literal["λ", "ε"] = "λ"
    notation: bool = False

    def name(self, kind: str) -> str:
        name = self.chosen.get(kind, "")
        if not name and kind == "agglomerate" and "agglomerate/english" in self.runs:
            return "agglomerate/english"  # work from when /hml opened on this one
        return name if name in self._names(kind) else FIRST[kind]

    def shown(self, page: str) -> str | None:
        """The name of the run on a page."""
        kinds = {path: kind for kind, path in PAGES.items()} | {"hml": self.on_hml}
        return self.name(kinds[page]) if page in kinds else None

    def _names(self, kind: str) -> list[str]:
        names = [
            name for name in {**OFFERS, **self.runs} if name.startswith(f"{kind}/") and not _learned(name)
        ]
        return [*(f"debug/{name}" for name in self._names("learn")), *names] if kind == "debug" else names

    def titles(self, kind: str) -> dict[str, str]:
        """What a menu offers. Of learned grammars: the first, the one shown, and the one on /learn."""
        learned = FIRST["debug"], self.name("debug"), f"debug/{self.name('learn')}"
        return {name: _title(name) for name in self._names(kind) if name in learned or not _learned(name)}

    def run(self, name: str) -> Description:
        if source := _learned(name):
            run, learned = self.runs.get(name, Debug()), self.run(source)
            assert isinstance(run, Debug) and isinstance(learned, Learn)
            return replace(run, learned=learned)
        return self.runs.get(name) or OFFERS[name].run

    def with_run(self, name: str, run: Description) -> "Work":
        return replace(self, runs=self.runs | _entries(name, run))

    def showing(self, name: str) -> "Work":
        """With this run chosen, on its page."""
        kind = name.partition("/")[0]
        hml: dict[str, Any] = {} if kind in PAGES else {"on_hml": kind}
        chosen = replace(self, chosen=self.chosen | {kind: name}, page=PAGES.get(kind, "hml"), **hml)
        return chosen.with_run(name, self.run(name))

    def receiving(self, name: str, run: Description) -> "Work":
        """With a run from elsewhere shown. It gets a new name where it would overwrite a changed one."""
        for number in count(1):
            free = name if number == 1 else f"{name.partition('~')[0]}~{number}"
            ours = {key: self.runs[key] for key in _entries(free, run) if self._is_changed(key)}
            if all(_entries(free, run)[key] in (each, for_others(each)) for key, each in ours.items()):
                break
        return replace(self, runs=self.runs | _entries(free, run) | ours).showing(free)

    def opening(self, saved: "Work") -> "Work":
        """Saved work as it was left, with the changed runs of this one beside its own."""
        both = saved
        for name in filter(self._is_changed, self.runs):
            both = both.receiving(name, self.run(name))
        return replace(saved, runs=both.runs)

    def _is_changed(self, name: str) -> bool:
        if name not in self.runs:
            return False
        run, offered = (
            self.runs[name],
            Debug() if _learned(name) else OFFERS[name].run if name in OFFERS else None,
        )
        same_view: dict[str, Any] = {"view": run.view} if hasattr(run, "view") and offered else {}
        return not offered or run != replace(offered, **same_view)


def for_others(run: Description) -> Description:
    """The run as another person should get it: without answers, and without what it does not show."""
    match run:
        case Study():
            return replace(run, answers=())
        case Debug():
            shown = run if run.view == "parse" else replace(run, string="", tests=SampleInput())
            return replace(shown, learned=run.learned and _shown_sample(run.learned))
        case Agglomerate() if run.view != "detect":
            return replace(run, unknown_text="", unknown_file=None)
        case Pieces() if run.language:
            return replace(run, own_text="", file=None)
        case Learn():
            return _shown_sample(run)
    return run


def _shown_sample(run: Learn) -> Learn:
    if run.source == "typed":
        return replace(run, drawn=())
    try:
        name = draw_name(run)
    except ValueError:
        name = ""
    return replace(run, sample=SampleInput(), drawn=tuple(each for each in run.drawn if each[0] == name))


def _learned(name: str) -> str:
    """The run whose result this one examines, if any."""
    return name.removeprefix("debug/") if name.startswith("debug/learn/") else ""


def _entries(name: str, run: Description) -> dict[str, Description]:
    """/learn and /debug share a learned grammar's run, so it is kept once."""
    if isinstance(run, Debug) and run.learned:
        return {_learned(name): run.learned, name: replace(run, learned=None)}
    return {name: run}


def _title(name: str) -> str:
    if source := _learned(name):
        return f"Learned: {_title(source)}"
    offered, _, number = name.partition("~")
    title = (
        OFFERS[offered].title if offered in OFFERS else _OTHER_TITLES.get(offered, offered.partition("/")[2])
    )
    return f"{title} ({number})" if number else title
