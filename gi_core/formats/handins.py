"""Students' hand-ins, from a folder or a zip as Moodle and Canvas download them.

Nothing in them is trusted. A zip is never unpacked to disk, and a file that cannot be read gets a `fault`.
"""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from html.parser import HTMLParser
from io import BytesIO
from itertools import takewhile
from pathlib import Path, PurePosixPath
from posixpath import splitext
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from gi_core import limits
from gi_core.errors import InputError
from gi_core.formats.source import File, Source, decoding, read_text, suffix_of

BYTES = limits.Limit(1_000_000, "bytes a hand-in")
FILES = limits.Limit(2_000, "files")
FILES_OF_ONE = limits.Limit(20, "files in a student's own zip")

_MOODLE = re.compile(r"(?:^|/)([^/]+?)_(\d+)_assignsubmission_")
_CANVAS = re.compile(r"(?:^|/)([^/_]+)_(?:late_)?(\d+)_(?:\d+_[^/]+|(?:text|link)\.html)(?:/|$)", re.I)
_LITTER = re.compile(r"(?:^|/)(?:\.[^/.][^/]*|~\$[^/]*|__MACOSX|Thumbs\.db|desktop\.ini)(?:/|$)", re.I)
_NOT_TEXT = {".pdf", ".png", ".jpg", ".jpeg", ".heic", ".doc", ".odt", ".rtf", ".pages", ".rar", ".7z"}
_UTF8_FLAG = 0x800

_Entry = tuple[str, Callable[[], bytes]]  # a name, and what reads the content


@dataclass(frozen=True)
class HandIn:
    """`user` is the number that the course site gives the `student`."""

    file: File
    fault: str = ""
    student: str = ""
    user: str = ""


def read_handins(sources: Sequence[Source], skip: Collection[Path] = ()) -> list[HandIn]:
    """One for each file, by name. Files on disk that are, or lie in, a path to `skip` are left out."""
    entries = []
    for source in sources:
        found = _entries(source, skip)
        given = source.name if isinstance(source, File) else Path(source).name
        is_one_students = len(sources) > 1 and len(found) == 1 and found[0][0] != given
        entries += [(f"{given}/{name}" if is_one_students else name, read) for name, read in found]
    limits.check(len(entries), FILES, "The number of hand-ins")
    if not entries:
        raise InputError("There are no hand-ins: the folder or zip holds no files.")
    handins = [handin for name, read in entries for handin in _handins(_printable(name), read)]
    return sorted(_signed(handins), key=lambda each: each.file.name.lower())


def _entries(source: Source, skip: Collection[Path]) -> list[_Entry]:
    if isinstance(source, File):
        if suffix_of(source.name) == ".zip":
            with suppress(InputError):  # a damaged one is a hand-in with a fault
                return _members(BytesIO(source.data), source.name)
        return [(source.name, lambda: source.data)]
    path = Path(source)
    if path.is_dir():
        return list(_in_folder(path, {each.resolve() for each in skip}))
    if not path.is_file():
        raise InputError(f"Cannot read {path}: there is no such folder or file.")
    if suffix_of(path.name) == ".zip":
        return _members(path, path.name)
    return [(path.name, partial(_from_disk, path.resolve()))]


def _in_folder(folder: Path, skip: Collection[Path]) -> Iterator[_Entry]:
    whole = folder.resolve()
    for path in whole.rglob("*"):
        name = path.relative_to(whole).as_posix()
        if _LITTER.search(name) or any(
            path.is_relative_to(each) for each in skip if each not in (whole, *whole.parents)
        ):
            continue
        if path.is_symlink() or not path.is_dir():
            yield name, partial(_from_disk, path)
        elif not os.access(path, os.R_OK) or not any(path.iterdir()):
            yield f"{name}/", partial(_from_disk, path)


def _from_disk(path: Path) -> bytes:
    if path.is_symlink() or not (path.is_file() or path.is_dir()):
        raise InputError("It is a link or a device, not a file.")
    try:
        if path.is_dir():
            os.scandir(path).close()
            return b""
        with path.open("rb") as stream:
            return stream.read(BYTES.most + 1)
    except OSError as error:
        raise InputError(f"It cannot be read: {error.strerror}.") from None


def _members(source: Path | IO[bytes], name: str) -> list[_Entry]:
    with decoding(File(name, b""), "a zip"):
        archive = ZipFile(source)
    members = {info: _name_in_zip(info) for info in archive.infolist()}
    folders = {str(folder) for each in members.values() for folder in PurePosixPath(each).parents}
    return [
        (each, partial(_from_zip, archive, info))
        for info, each in members.items()
        if not _LITTER.search(each) and each.rstrip("/") not in folders
    ]


def _name_in_zip(info: ZipInfo) -> str:
    name = info.filename
    if not info.flag_bits & _UTF8_FLAG:
        with suppress(UnicodeError):  # macOS writes UTF-8 and does not say so
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")


def _from_zip(archive: ZipFile, info: ZipInfo) -> bytes:
    """Only the usual compression can be stopped at the limit, whatever size the header claims."""
    if info.flag_bits & 1:
        raise InputError("It is locked with a password.")
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise InputError("It is compressed in an unusual way. Unpack the zip, and mark the folder.")
    with decoding(File("It", b""), "whole"), archive.open(info) as stream:
        return stream.read(BYTES.most + 1)


def _handins(name: str, read: Callable[[], bytes], may_be_zip: bool = True) -> list[HandIn]:
    try:
        limits.check(len(data := read()), BYTES, "The file")
        if suffix_of(name) != ".zip" or not data:
            return [HandIn(File(name, data))]
        if not may_be_zip:
            raise InputError("It is a zip inside a student's zip.")
        inside = _members(BytesIO(data), "It")
        limits.check(len(inside), FILES_OF_ONE, "It")
        parts = [_handins(f"{name}/{_printable(each)}", read, may_be_zip=False) for each, read in inside]
        return [handin for part in parts for handin in part] or [HandIn(File(name, b""))]
    except InputError as error:
        return [HandIn(File(name, b""), str(error))]


def _printable(name: str) -> str:
    return "".join(c if c.isprintable() else " " for c in unicodedata.normalize("NFC", name))


def _signed(handins: Sequence[HandIn]) -> Iterator[HandIn]:
    """Without a course site's pattern, a file is named after its student, or is alone in a folder that is."""
    folders = zip(*(each.file.name.split("/")[:-1] for each in handins), strict=False)
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, folders)))
    places = [splitext("/".join(each.file.name.split("/")[shared:]))[0] for each in handins]
    neighbours = Counter(place.rpartition("/")[0] for place in set(places))
    for handin, place in zip(handins, places, strict=True):
        folder = place.rpartition("/")[0]
        if found := _MOODLE.search(handin.file.name) or _CANVAS.search(handin.file.name):
            yield replace(handin, student=found[1], user=found[2])
        else:
            student = folder.removesuffix(".zip") if folder and neighbours[folder] == 1 else place
            yield replace(handin, student=student or handin.file.name.rstrip("/"))


def as_plain(file: File) -> File:
    """Text that was typed into a course site or into Word, as a plain file. Any other file stays as it is."""
    suffix = suffix_of(file.name)
    if suffix in _NOT_TEXT or file.data.startswith((b"%PDF", b"{\\rtf")):
        raise InputError("It is not plain text, so a person must read it.")
    if suffix == ".docx" and file.data:
        with decoding(file, "a Word file"), ZipFile(BytesIO(file.data)) as archive:
            markup = _from_zip(archive, archive.getinfo("word/document.xml"))
            limits.check(len(markup), BYTES, "Its text")
            text = _without_tags(markup.decode())
    elif suffix in (".html", ".htm"):
        text = _without_tags(read_text(file))
    else:
        return file
    return File(str(PurePosixPath(file.name).with_suffix(".txt")), text.encode())


class _TagRemover(HTMLParser):
    """Canvas heads a text entry with the assignment's and the student's names, as `h1`."""

    LINES = frozenset({"p", "br", "div", "li", "tr", "pre", "h2", "h3", "h4", "w:p", "w:br"})
    HIDDEN = frozenset({"title", "style", "script", "h1", "w:deltext", "w:instrtext"})

    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self.is_hidden = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.is_hidden |= tag in self.HIDDEN
        if tag in self.LINES:
            self.parts.append("\n")
        elif tag in ("td", "w:tab"):
            self.parts.append(" ")

    def handle_endtag(self, tag: str) -> None:
        self.is_hidden &= tag not in self.HIDDEN
        if tag in self.LINES:
            self.parts.append("\n")

    def handle_data(self, data: str) -> None:
        if not self.is_hidden:
            self.parts.append(data)


def _without_tags(markup: str) -> str:
    remover = _TagRemover()
    remover.feed(markup)
    remover.close()
    return "\n".join(filter(str.strip, "".join(remover.parts).replace("\xa0", " ").splitlines()))
