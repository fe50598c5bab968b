"""Where input comes from: a path, or an upload held in memory."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from os import PathLike
from pathlib import Path, PurePosixPath

from gi_core.errors import InputError

_BINARY = re.compile(r"[\x00-\x06\x0e-\x19]")
_DOS_END_OF_FILE = "\x1a"
_ENCODINGS = {
    "utf-16": "UTF-16",
    "utf-32": "UTF-32",
    "gb18030": "GBK",
    "cp932": "Shift-JIS",
    **{f"cp{page}": f"Windows-{page}" for page in range(1250, 1255)},
}


@dataclass(frozen=True)
class File:
    """A file's content. Its name may hold folders, with forward slashes, and is never opened as a path."""

    name: str
    data: bytes = field(repr=False)

    @cached_property
    def digest(self) -> str:
        return sha256(self.data).hexdigest()

    @property
    def identity(self) -> str:
        """What stands for the file in a job's key."""
        return f"{self.digest} {self.name}"


Source = File | str | PathLike[str]


def suffix_of(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def load(source: Source) -> File:
    if isinstance(source, File):
        return source
    path = Path(source)
    try:
        return File(path.name, path.read_bytes())
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None


def is_workbook(file: File) -> bool:
    return file.data.startswith(b"PK\x03\x04")


def read_text(source: Source) -> str:
    """Text in any common encoding. Every line ending becomes a line feed."""
    file = load(source)
    with suppress(UnicodeDecodeError):
        text = file.data.decode(_codec(file.data)).removeprefix("\ufeff")
        if not _BINARY.search(text):
            return text.replace("\r\n", "\n").replace("\r", "\n").removesuffix(_DOS_END_OF_FILE)
    raise InputError(
        f"{file.name} holds binary data, or text in an unknown encoding. Save it as plain text in UTF-8."
    )


def encoding_note(source: Source) -> str:
    """A sentence that names the encoding of a text or a table, or nothing for UTF-8 and workbooks.

    >>> encoding_note(File("a.txt", "Привет, мир".encode("cp1251"))), encoding_note(File("a.txt", b"ab"))
    ('The encoding was taken to be Windows-1251.', '')
    """
    file = load(source)
    name = None if is_workbook(file) else _ENCODINGS.get(_codec(file.data))
    return f"The encoding was taken to be {name}." if name else ""


def _codec(data: bytes) -> str:
    import chardet

    candidates = ["ascii", "utf-8", "utf-8-sig", *_ENCODINGS]
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=candidates, compat_names=False)
    return found["encoding"] or "ascii"  # none is found for binary data


@contextmanager
def decoding(file: File, expected: str) -> Iterator[None]:
    """Name the file when a library fails on it. On damaged bytes, decoders raise errors of every type."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"{file.name} is damaged, or is not {expected}.") from error
