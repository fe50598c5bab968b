"""Lessons: Markdown with a `##` heading for each page, and one fenced block that says what the page shows."""

import re
import tomllib
import unicodedata
from dataclasses import dataclass, field
from typing import Literal

from gi_core.errors import InputError
from gi_core.formats.saved.shapes import validated
from gi_core.formats.source import Source, load, read_text

VERSION = 1
_BLOCK = re.compile(r"^```(\w+)[ \t]*\n(.*?)^```[ \t]*$", re.MULTILINE | re.DOTALL)
_TITLE = re.compile(r"^# +(.*)$", re.MULTILINE)
_HEADING = re.compile(r"^## +(.*)$", re.MULTILINE)
_STARS = (
    re.compile(  # Markdown would make a*b*c "abc". Code, escapes, bullets and whole words keep their stars.
        r"(`[^`]*`|\$[^$\n]*\$|\\.|^ *\* |(?<![\w)*])(\*{1,3})(?=[^\s*])[^*]*(?<=\S)\2(?![\w(*]))|\*",
        re.MULTILINE,
    )
)
_FORMAT = re.compile(r"^format: *(\d+) *$", re.MULTILINE | re.IGNORECASE)
_SAMPLE = "positive", "negative", "target"
_OF_ANY_RUN = "step", "quiz"
_SETTINGS = {
    "learn": ("example", *_SAMPLE, "learner", "rival", *_OF_ANY_RUN),
    "parse": ("grammar", "string", *_OF_ANY_RUN),
    "climb": ("example", "text", "criterion", "rules", *_OF_ANY_RUN),
    "symbols": ("example", "text", *_OF_ANY_RUN),
    "figure5": ("example", *_OF_ANY_RUN),
    "songs": _OF_ANY_RUN,
    "guess": _OF_ANY_RUN,
    "write": ("target", "grammar"),
    "teach": _SAMPLE,
}


@dataclass(frozen=True)
class Show:
    """A block's kind and its TOML settings."""

    kind: Literal["learn", "parse", "climb", "symbols", "figure5", "songs", "guess", "write", "teach"]
    example: str = ""
    positive: tuple[str, ...] = ()
    negative: tuple[str, ...] = ()
    target: str = ""
    learner: str = "algorithm2"
    rival: str = ""
    grammar: str = ""
    string: str = ""
    text: str = ""
    criterion: Literal["", "multinomial", "shannon", "frequency"] = ""
    rules: int = field(default=0, metadata={"ge": 0, "le": 600})
    step: int = field(default=0, metadata={"ge": 0})
    quiz: bool = False
    given: tuple[str, ...] = ()  # the names of the settings that the block has

    @property
    def boxes(self) -> tuple[str, str]:
        """The sample as it would be typed, a string a line."""
        positive, negative = (
            "\n".join(text.strip() or '""' for text in strings) for strings in (self.positive, self.negative)
        )
        return positive, negative

    @property
    def remarks(self) -> list[str]:
        """A sentence on each setting that has no effect."""
        reasons = dict.fromkeys(set(self.given) - set(_SETTINGS[self.kind]), f"in a {self.kind} block")
        if self.kind == "learn" and self.example:
            reasons |= {name: "beside “example”" for name in _SAMPLE if getattr(self, name)}
        if self.kind in ("climb", "symbols") and self.example and self.text:
            reasons["example"] = "beside “text”"
        return [f"“{name}” has no effect {reason}." for name, reason in sorted(reasons.items())]


@dataclass(frozen=True)
class Page:
    title: str
    text: str
    show: Show | None


@dataclass(frozen=True)
class Lesson:
    title: str
    pages: tuple[Page, ...]
    opening: str = ""  # the text before the first page


def as_markdown(text: str) -> str:
    """Markdown that shows `text` as it is.

    Streamlit makes emoji, arrows and links even of escaped text, so an invisible joiner breaks those up.
    """
    text = re.sub(r"(?<=[:@])(?=\S)|(?<=[-<>~])(?=[->=])|(?<=www)", "\u2060", text)
    return re.sub(r"[!#$&()*+:<=>@[\\\]_`{|}~-]|(?<=\d)\.", r"\\\g<0>", text)


def titled_text(page: Page) -> str:
    """The Markdown of a page, which starts with its title in bold."""
    return f"**{as_markdown(page.title)}{'' if page.title.endswith(('.', '?', '!')) else '.'}** {page.text}"


def read_lesson(source: Source) -> Lesson:
    file = load(source)
    opening, *parts = _HEADING.split(unicodedata.normalize("NFC", read_text(file)).replace("\xa0", " "))
    if (stated := _FORMAT.search(opening)) and stated[1] != str(VERSION):
        raise InputError(f"{file.name} is in lesson format {stated[1]}, and this release reads {VERSION}.")
    if not parts:
        raise InputError(f"{file.name} has no pages. Start each with a line such as: ## What a grammar is")
    pages = (_page(heading.strip(), body) for heading, body in zip(parts[::2], parts[1::2], strict=True))
    text = _FORMAT.sub("", _TITLE.sub("", opening, count=1)).strip()
    return Lesson(title_in(opening) or file.name, tuple(pages), _with_stars(text))


def title_in(text: str) -> str:
    return found[1].strip() if (found := _TITLE.search(text)) else ""


def _with_stars(text: str) -> str:
    return _STARS.sub(lambda match: match[1] or r"\*", text)


def _page(title: str, body: str) -> Page:
    blocks, text = _BLOCK.findall(body), _BLOCK.sub("", body).strip()
    if len(blocks) > 1 or "```" in text:
        raise InputError(f"Page “{title}” may have one block, opened by ``` and its kind, and closed by ```.")
    return Page(title, _with_stars(text), _show(title, *blocks[0]) if blocks else None)


def _show(title: str, kind: str, block: str) -> Show:
    from pydantic import ValidationError

    try:
        settings = tomllib.loads(block)
        show = validated(Show, settings | {"kind": kind, "given": sorted(settings.keys() - {"kind"})})
    except tomllib.TOMLDecodeError as error:
        raise InputError(
            f"Page “{title}”: {error}, counted within its block. Text needs straight quotes."
        ) from None
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"Page “{title}”, {first['loc'][0]}: {first['msg']}.") from None
    if unknown := set(show.given).difference(*_SETTINGS.values()):
        known = ", ".join(_SETTINGS[kind])
        raise InputError(
            f"Page “{title}”, {min(unknown)}: there is no such setting. A {kind} block has: {known}."
        )
    return show
