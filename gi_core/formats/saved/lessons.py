"""Lessons: Markdown with a `##` heading for each page, and one fenced block that says what the page shows."""

import re
import tomllib
import unicodedata
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from gi_core.errors import InputError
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


class Show(BaseModel):
    """A block's kind and its TOML settings."""

    model_config = ConfigDict(extra="forbid", frozen=True)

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
    rules: int = Field(0, ge=0, le=600)
    step: int = Field(0, ge=0)
    quiz: bool = False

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
        reasons = dict.fromkeys(
            self.model_fields_set - {"kind", *_SETTINGS[self.kind]}, f"in a {self.kind} block"
        )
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
    title = _TITLE.search(opening)
    pages = (_page(heading.strip(), body) for heading, body in zip(parts[::2], parts[1::2], strict=True))
    text = _FORMAT.sub("", _TITLE.sub("", opening, count=1)).strip()
    return Lesson(title[1].strip() if title else file.name, tuple(pages), _with_stars(text))


def _with_stars(text: str) -> str:
    return _STARS.sub(lambda match: match[1] or r"\*", text)


def _page(title: str, body: str) -> Page:
    blocks, text = _BLOCK.findall(body), _BLOCK.sub("", body).strip()
    if len(blocks) > 1 or "```" in text:
        raise InputError(f"Page “{title}” may have one block, opened by ``` and its kind, and closed by ```.")
    try:
        shows = [Show.model_validate(tomllib.loads(settings) | {"kind": kind}) for kind, settings in blocks]
    except tomllib.TOMLDecodeError as error:
        raise InputError(
            f"Page “{title}”: {error}, counted within its block. Text needs straight quotes."
        ) from None
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"Page “{title}”, {first['loc'][0]}: {first['msg']}.") from None
    return Page(title, _with_stars(text), shows[0] if shows else None)
