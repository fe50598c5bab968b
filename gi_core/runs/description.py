"""What a run is: which learner, which input, which settings, and which answers a person gave.

One such value is a link, a part of saved work, a lesson's block, an export's argument and a cache key. Its
fields are a file format, whose version is in `saving`.
"""

import zlib
from dataclasses import dataclass, field
from typing import Literal

from gi_core import limits
from gi_core.errors import InputError
from gi_core.formats.samples.readings import Reading
from gi_core.formats.saved.homework import Task
from gi_core.formats.signals.settings import Settings
from gi_core.formats.source import File
from gi_core.linear.grammar.words import Word
from gi_core.linear.learners.search import Decision

SampleSource = Literal["typed", "oracle", "characteristic", "random"]
Criterion = Literal["multinomial", "shannon", "frequency"]
HandoutKind = Literal["html", "latex", "markdown"]
Example = tuple[str, bool]  # a text, and whether it is right

MOST_DRAWS = 5000
MOST_EFFORT = 64
MOST_SEED = 10**9
MOST_STUDENTS = 500
PANELS = 8  # the cases that Figure 5 shows at a time


@dataclass(frozen=True)
class SampleInput:
    """Strings as they were typed, one a line, beside those of a file, and less those switched `off`."""

    positive: str = ""
    negative: str = ""
    file: File | None = None
    reading: Reading | None = None
    off: tuple[Word, ...] = ()


@dataclass(frozen=True)
class Overruling:
    """A person's decisions for the search. They hold only for the problem that has this `fingerprint`."""

    fingerprint: str
    side: Literal["left", "right"]
    decisions: tuple[Decision, ...]


@dataclass(frozen=True)
class Learn:
    """A grammar is learned. Samples that are `drawn` from the target are kept there once they are edited."""

    sample: SampleInput = SampleInput()
    target: str = ""
    source: SampleSource = "typed"
    draws: int = 20
    seed: int = 0
    drawn: tuple[tuple[str, SampleInput], ...] = ()
    learner: str = "algorithm2"
    direction: Literal["left", "right", "auto"] = "left"
    effort: float = 1
    overruling: Overruling | None = None
    curve: bool = False  # all learners on random samples, in place of one run
    tried: str = ""
    rival: str = ""  # a second learner, beside the first on a growing sample
    teacher: Literal["target", "class"] = "target"  # of a learner that asks
    answers: tuple[tuple[Word, bool], ...] = ()  # the class's, in the order given
    kind: Literal["learn"] = "learn"

    def __post_init__(self) -> None:
        _within(draws=(self.draws, MOST_DRAWS), seed=(self.seed, MOST_SEED))


@dataclass(frozen=True)
class Debug:
    """A grammar is examined: one that was `learned`, or else one that was typed."""

    grammar: str = ""
    target: str = ""
    learned: Learn | None = None
    view: Literal["parse", "compare", "classes", "algorithm1", "canonical"] = "parse"
    string: str = ""
    tests: SampleInput = SampleInput()
    effort: int = 1  # of the comparison
    kind: Literal["debug"] = "debug"

    def __post_init__(self) -> None:
        _within(effort=(self.effort, MOST_EFFORT))


@dataclass(frozen=True)
class Derive:
    """One string is parsed, with no tests beside it."""

    grammar: str
    string: str
    reading: Reading | None = None
    kind: Literal["derive"] = "derive"


@dataclass(frozen=True)
class Agglomerate:
    """HML glues pairs in a `file`, or else in a built-in `example`, or else in a `text`."""

    example: str = ""
    text: str = ""
    file: File | None = None
    settings: Settings = field(default_factory=Settings)
    criterion: Criterion = "shannon"
    rules: int = 100
    view: Literal["climb", "symbols", "inside", "criteria", "results", "detect"] = "climb"
    rule: int = 0  # the one looked into; 0 is the longest
    seed: int = 0  # of new text
    unknown_text: str = ""
    unknown_file: File | None = None
    kind: Literal["agglomerate"] = "agglomerate"

    def __post_init__(self) -> None:
        _within(rule=(self.rule, MOST_SEED), seed=(self.seed, MOST_SEED))


@dataclass(frozen=True)
class Pieces:
    """`text` is cut into pieces learned from a built-in `language`, or else a `file`, or else `own_text`."""

    text: str = ""
    language: str = "English"
    own_text: str = ""
    file: File | None = None
    kind: Literal["pieces"] = "pieces"


@dataclass(frozen=True)
class KindEdit:
    """A person's change to a kind of syllable. To `rename` it like another kind joins the two."""

    action: Literal["rename", "split", "drop"]
    kind: str
    name: str = ""


@dataclass(frozen=True)
class Songs:
    """The `files`, or else a built-in `example`, become syllables, phrases, a grammar and new songs."""

    example: str = ""
    files: tuple[File, ...] = ()
    use_labels: bool = True  # where there are any
    tier: str = ""
    kinds: int = 0  # with 0, their number is found
    edits: tuple[KindEdit, ...] = ()
    song: int = 0  # the one shown
    kind: Literal["songs"] = "songs"

    def __post_init__(self) -> None:
        _within(kinds=(self.kinds, MOST_SEED), song=(self.song, MOST_SEED))


@dataclass(frozen=True)
class Race:
    sentence: str
    kind: Literal["race"] = "race"


@dataclass(frozen=True)
class Figure3:
    """The entropy of three probabilities."""

    kind: Literal["figure3"] = "figure3"


@dataclass(frozen=True)
class Figure5:
    """Built-in bursts are told apart. Those of a `label`, or the `mistakes`, are shown from `first`."""

    seed: int = 0
    label: Literal["k", "p", "t"] = "t"
    mistakes: bool = False
    first: int = 0
    kind: Literal["figure5"] = "figure5"

    def __post_init__(self) -> None:
        _within(seed=(self.seed, MOST_SEED), first=(self.first, MOST_SEED))


@dataclass(frozen=True)
class Guess:
    seed: int = 0
    kind: Literal["guess"] = "guess"


@dataclass(frozen=True)
class Recognise:
    """A recogniser, `saved` or trained here, is tested on the `uploads` or else on the built-in bursts."""

    uploads: tuple[tuple[File, ...], ...] = ()
    labels: str = ""
    tier: str = ""
    method: Literal["paper", "parallel"] = "paper"
    seed: int = 0
    saved: File | None = None
    new: File | None = None  # a sound to classify
    kind: Literal["recognise"] = "recognise"

    def __post_init__(self) -> None:
        _within(seed=(self.seed, MOST_SEED))


@dataclass(frozen=True)
class Exercise:
    task: Literal["write", "teach"]
    words: str
    target: str
    grammar: str = ""  # to start from
    sample: SampleInput = SampleInput()


@dataclass(frozen=True)
class Answer:
    """A grammar or a sample, as the exercise asks."""

    grammar: str = ""
    sample: SampleInput = SampleInput()
    checked: bool = False


@dataclass(frozen=True)
class Study:
    """A page of a `built_in` lesson, a lesson `file` or one `exercise`, and the answers to exercises."""

    built_in: str = ""
    file: File | None = None
    exercise: Exercise | None = None
    page: int = 0
    answers: tuple[tuple[str, Answer], ...] = ()
    kind: Literal["study"] = "study"


@dataclass(frozen=True)
class Homework:
    """Problems are set, and `handins` are marked `against` them, a typed `solution` or the file `key`."""

    view: Literal["set", "mark"] = "set"
    task: Task = "trace"
    learner: str = "algorithm2"
    students: int = 30
    seed: int = 0
    handout: HandoutKind = "html"
    against: Literal["set", "typed", "file"] = "set"
    solution: str = ""
    key: File | None = None
    handins: tuple[File, ...] = ()
    kind: Literal["homework"] = "homework"

    def __post_init__(self) -> None:
        _within(students=(self.students, MOST_STUDENTS), seed=(self.seed, MOST_SEED))


@dataclass(frozen=True)
class Teach:
    """The home page's examples, in the order of their giving. With a `secret`, that rule marked them.

    `changed` is the example that was last added, marked or removed, with the mark that it had before.
    """

    starter: str = ""
    examples: tuple[Example, ...] = ()
    changed: tuple[str, bool | None] | None = None
    secret: int | None = None
    guesses: tuple[bool, ...] | None = None  # in the race, once it has started
    kind: Literal["teach"] = "teach"

    def __post_init__(self) -> None:
        longest = max((len(text) for text, _ in self.examples), default=0)
        limits.check(len(self.examples), limits.EXAMPLES, "The list")
        limits.check(longest, limits.EXAMPLE_LENGTH, "That example")


Description = (
    Teach
    | Learn
    | Debug
    | Derive
    | Agglomerate
    | Pieces
    | Songs
    | Race
    | Figure3
    | Figure5
    | Guess
    | Recognise
    | Study
    | Homework
)


class MissingInputError(InputError):
    """The run waits for input that has not been given yet."""


def fingerprint(*parts: object) -> str:
    """A short name for content. Unlike `hash`, it is the same in every process."""
    return f"{zlib.crc32(repr(parts).encode()):08x}"


def _within(**fields: tuple[int, int]) -> None:
    for name, (value, most) in fields.items():
        if not 0 <= value <= most:
            raise InputError(f"The {name} must be from 0 to {most:,}, not {value:,}.")
