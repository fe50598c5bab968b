"""Work as a saved file, as text for a browser to keep, and one run as a link. See docs/saved-files.md."""

import base64
import json
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass
from typing import Any, Literal, TypeVar

from gi_core.errors import InputError
from gi_core.formats.saved.shapes import validated
from gi_core.formats.saving import pack, unpack
from gi_core.formats.source import File, Source, decoding, load
from gi_core.runs import version1
from gi_core.runs.description import Debug, Description
from gi_core.runs.work import Work, for_others

VERSION = 2
LONGEST_LINK = 1800  # characters, so that mail programs and course sites leave the address whole
_MOST_BYTES = 2_000_000  # that a link may unpack to
T = TypeVar("T")


@dataclass(frozen=True)
class Link:
    name: str
    run: Description
    empty: Literal["λ", "ε"]
    notation: bool = False


def files_in(value: object) -> Iterator[File]:
    if isinstance(value, File):
        yield value
    elif is_dataclass(value) or isinstance(value, dict | tuple):
        parts = (
            value
            if isinstance(value, tuple)
            else (value if isinstance(value, dict) else _plain(value)).values()
        )
        for part in parts:
            yield from files_in(part)


def as_text(value: Work | Link) -> str:
    """Every field is written, so that no default is part of the format. A file goes by its digest."""
    return json.dumps(value, default=_plain, ensure_ascii=False, separators=(",", ":"))


def _plain(value: Any) -> dict[str, Any]:
    if isinstance(value, File):
        return {"name": value.name, "digest": value.digest}
    return {each.name: getattr(value, each.name) for each in fields(value)}


def _from_text(shape: type[T], text: str, contents: Mapping[str, bytes]) -> T:
    def with_files(plain: dict[str, Any]) -> object:
        return (
            File(str(plain["name"]), contents[plain["digest"]])
            if plain.keys() == {"name", "digest"}
            else plain
        )

    return validated(shape, json.loads(text, object_hook=with_files))


def _check_names(runs: Mapping[str, Description], whole: bool) -> None:
    """A name starts with its run's kind. A run that is `whole` holds the run whose result it examines."""
    for name, run in runs.items():
        holds_one = isinstance(run, Debug) and run.learned is not None
        if not name.startswith(f"{run.kind}/") or run.kind == "derive":
            raise ValueError(name)
        if holds_one != (whole and name.startswith("debug/learn/")):
            raise ValueError(name)


def work_from_text(text: str, contents: Mapping[str, bytes]) -> Work:
    work = _from_text(Work, text, contents)
    _check_names(work.runs, whole=False)
    return work


def write_work(work: Work, step: int | None = None) -> bytes:
    """`step` is that of the run on the work's page."""
    if name := work.shown(work.page):
        work = work.showing(name)
    files = {file.digest: base64.b64encode(file.data).decode() for file in files_in(work)}
    return pack("work", VERSION, {"work": json.loads(as_text(work)), "step": step, "files": files})


def read_work(source: Source) -> tuple[Work, int | None]:
    file = load(source)
    content = unpack(file, "work", VERSION)
    with decoding(file, "saved work"):
        step = None if content["step"] is None else max(0, int(content["step"]))
        if "settings" in content:
            return version1.work_from(content), step
        contents = {digest: base64.b64decode(data) for digest, data in content["files"].items()}
        return work_from_text(json.dumps(content["work"]), contents), step


def write_link(work: Work, page: str) -> str | None:
    """The run on a page, or None if it has a file or is too long."""
    if not (name := work.shown(page)) or any(files_in(run := for_others(work.run(name)))):
        return None
    if len(text := as_text(Link(name, run, work.empty, work.notation))) > 100 * LONGEST_LINK:
        return None
    code = base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")
    return f"{VERSION}.{code}" if len(code) <= LONGEST_LINK else None


def read_link(text: str, page: str) -> Link | None:
    """`page` is where the link leads. One of version 1 to the home page holds no run."""
    version, _, code = text.partition(".")
    if version.isdecimal() and len(version) < 6 and int(version) > VERSION:
        raise InputError(
            f"This link has format version {version}, and this release reads up to {VERSION}. "
            "Update gi-explorer."
        )
    try:
        unpacker = zlib.decompressobj()
        content = unpacker.decompress(base64.urlsafe_b64decode(code + "=="), _MOST_BYTES).decode()
        if unpacker.eof and version == "1":
            return link_of(version1.work_from({"page": page, "settings": json.loads(content), "files": {}}))
        if unpacker.eof and version == "2":
            link = _from_text(Link, content, {})
            _check_names({link.name: link.run}, whole=True)
            return link
    except (ValueError, LookupError, TypeError, zlib.error, RecursionError):
        pass
    raise InputError("This link is damaged, perhaps cut short when it was copied. Ask for it again.")


def link_of(work: Work) -> Link | None:
    name = work.shown(work.page)
    return Link(name, work.run(name), work.empty, work.notation) if name else None
