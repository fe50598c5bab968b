"""The home page: a visitor's examples, the rule that they teach, and the computer's next question."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import islice
from random import Random

from gi_core import limits
from gi_core.errors import InputError
from gi_core.examples.starters import GAME, STARTERS, Starter
from gi_core.formats.samples.readings import Line, UnclearError, choose_reading
from gi_core.formats.samples.typed import Reader
from gi_core.linear import Grammar, Sample
from gi_core.linear.analysis.usage import Usage
from gi_core.linear.grammar.suffixes import without_suffixes
from gi_core.linear.grammar.words import Word, tidy
from gi_core.linear.learners.queries import Query, queries
from gi_core.linear.learners.search import contenders
from gi_core.runs.description import Example, Learn, SampleInput, Teach

LONGEST_QUESTION = 28  # characters, unless the examples are longer
CONVINCED = 3  # answers in a row that change nothing
MADE_UP = 3
TRIES = 40  # to find a question or a made-up string that is fit to show


@dataclass(frozen=True, eq=False)
class Taught:
    """What some examples teach. Nobody can see or type the empty string here, so it counts as wrong."""

    sample: Sample
    reader: Reader

    @cached_property
    def grammars(self) -> list[Grammar]:
        return contenders(self.sample)

    @property
    def grammar(self) -> Grammar:
        return self.grammars[0]

    @cached_property
    def picture(self) -> Grammar:
        """The same language, with each suffix at the end of its path unless the rules nest."""
        return without_suffixes(self.grammar)

    @cached_property
    def question(self) -> Query | None:
        """A string that a person can judge at a glance."""
        asked = islice(queries(self.sample, self.grammars), TRIES)
        fit = (
            q
            for q in asked
            if q.purpose not in ("short", "missing rule", "missing member") and self.is_fit(q.word)
        )
        return next(fit, None)

    @cached_property
    def made_up(self) -> list[Word]:
        drawn = islice(Usage(self.grammar, self.sample).drawn(Random(len(self.sample))), TRIES)
        asked = self.question and self.question.word
        new = (w for w in dict.fromkeys(drawn) if w not in self.sample.positive and w != asked)
        return list(islice(filter(self.is_fit, new), MADE_UP))

    def is_fit(self, word: Word) -> bool:
        """Whether it is short, and reads back from its text."""
        longest = max([LONGEST_QUESTION, *(len(self.text(each)) + 4 for each in self.sample.positive)])
        longest = min(longest, limits.EXAMPLE_LENGTH.most)
        return 0 < len(text := self.text(word)) <= longest and text == " ".join(text.split())

    def text(self, word: Word) -> str:
        return (" " if self.reader.reading == "words" else "").join(word)

    def word(self, text: str) -> Word:
        return _word(text, self.reader)


def starter_of(run: Teach) -> Starter:
    return GAME if run.secret is not None else STARTERS.get(run.starter, STARTERS["empty"])


def taught(run: Teach) -> Taught:
    reading = starter_of(run).reading
    if not reading:
        right = [Line("", text, True) for text, is_right in run.examples if is_right]
        try:
            reading = "words" if choose_reading(right) == "words" else "text"
        except UnclearError:  # nobody is asked about symbols here
            reading = "words"
    reader = Reader(reading)
    labels = {_word(text, reader): is_right for text, is_right in run.examples} | {(): False}
    return _taught(Sample(*([word for word in labels if labels[word] == to] for to in (True, False))), reader)


_taught = lru_cache(maxsize=256)(Taught)


def _word(text: str, reader: Reader) -> Word:
    """No text is a mark for the empty string here."""
    return tuple(text.split()) if reader.reading == "words" else tuple(text)


def agreed_in_a_row(run: Teach) -> int:
    """How many of the latest answers, up to `CONVINCED`, left the rule as it was."""
    given, now = len(examples_of(starter_of(run))), taught(run).grammar
    for back in range(1, CONVINCED + 1):
        if (
            len(run.examples) - back < given
            or taught(replace(run, examples=run.examples[:-back])).grammar != now
        ):
            return back - 1
    return CONVINCED


def before(run: Teach) -> Teach | None:
    """The examples as they were before the last change."""
    if not run.changed:
        return None
    text, was = run.changed
    others = [example for example in run.examples if example[0] != text]
    return replace(run, examples=tuple(others if was is None else [*others, (text, was)]), changed=None)


def as_learned(run: Teach) -> Learn:
    """The same examples for /learn, where they give the same grammar."""
    lesson = taught(run)

    def box(words: Iterable[Word]) -> str:
        return "\n".join(map(lesson.reader.write, words))

    labelled = [(lesson.word(text), is_right) for text, is_right in run.examples]
    right = dict.fromkeys(word for word, _ in labelled if word in lesson.sample.positive)
    wrong = dict.fromkeys([*(word for word, _ in labelled if word in lesson.sample.negative), ()])
    return Learn(SampleInput(box(right), box(wrong), reading=lesson.reader.reading), learner="search")


def tidied(run: Teach, text: str) -> str:
    """Text as it is kept. Among sentences, a capital or a full stop makes no other word."""
    starter, text = starter_of(run), " ".join(tidy(text).split())
    if starter.reading == "characters":
        text = text.replace(" ", "")
    if run.starter in ("sentences", "laughs"):
        text = text.lower().rstrip(".!? ")
    if run.starter == "dates":
        text = " ".join(map(str.capitalize, text.split()))
    if starter.beads and (other := next((s for s in text if s not in starter.beads), None)):
        raise InputError(f"There is no bead {other}. Click the beads to make a row.")
    return text


def answer(run: Teach, text: str, is_right: bool) -> Teach:
    """Add an example, or give it the other mark in its place."""
    labels = dict(run.examples)
    if not (text := tidied(run, text)) or labels.get(text) == is_right:
        return run
    return replace(run, examples=tuple((labels | {text: is_right}).items()), changed=(text, labels.get(text)))


def forget(run: Teach, text: str) -> Teach:
    labels = dict(run.examples)
    if text not in labels:
        return run
    was = labels.pop(text)
    return replace(run, examples=tuple(labels.items()), changed=(text, was))


def start_again(run: Teach) -> Teach:
    return Teach(run.starter, examples_of(starter_of(run)))


def examples_of(starter: Starter) -> tuple[Example, ...]:
    return (*((text, True) for text in starter.right), *((text, False) for text in starter.wrong))
