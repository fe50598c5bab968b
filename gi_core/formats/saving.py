"""Saving: the formats on offer, the JSON envelope of our own files, and writing whole or not at all."""

import json
import os
import re
import shutil
from collections.abc import Callable, Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from gi_core.errors import InputError
from gi_core.formats.source import File, Source, decoding, load

PROGRAM = "gi-explorer"

Place = str | PathLike[str]
T = TypeVar("T")


class Format(NamedTuple, Generic[T]):
    title: str
    suffix: str
    write: Callable[[T], bytes]


def chosen_format(formats: Mapping[str, Format[T]], kind: str) -> Format[T]:
    if kind not in formats:
        raise InputError(f"There is no format {kind}. Choose from {', '.join(formats)}.")
    return formats[kind]


def pack(kind: str, version: int, content: object) -> bytes:
    """
    >>> pack("note", 1, [2])
    b'{"program":"gi-explorer","kind":"note","version":1,"content":[2]}\\n'
    """
    envelope = {"program": PROGRAM, "kind": kind, "version": version, "content": content}
    return json.dumps(envelope, allow_nan=False, separators=(",", ":")).encode() + b"\n"


def saved_kind(file: File) -> str | None:
    """Which of our own files this is, if it is one."""
    start = file.data[:200].decode(errors="replace")
    found = re.search(r'"kind": *"(\w+)"', start) if re.match(rf'\W*program": *"{PROGRAM}"', start) else None
    return found[1] if found else None


def unpack(source: Source, kind: str, version: int) -> Any:
    """The content of a file of this kind, in this version or an older one. The caller checks its shape."""
    file = load(source)
    expected = f"a {kind} file saved by {PROGRAM}"
    with decoding(file, expected):
        envelope = json.loads(file.data)
    match envelope:
        case {"program": program, "kind": str(found), "version": int(saved), "content": content} if (
            program == PROGRAM and saved >= 1
        ):
            if found != kind:
                raise InputError(f"{file.name} is a {found[:40]!r} file, where a {kind!r} file is needed.")
            if saved > version:
                raise InputError(
                    f"{file.name} has format version {saved}, and this release reads up to {version}. "
                    f"Update {PROGRAM}."
                )
            return content
    raise InputError(f"{file.name} is damaged, or is not {expected}.")


def check_target(path: Place, inputs: Iterable[Place] = ()) -> None:
    """Refuse a path that `write_file` would refuse. A folder among the inputs stands for all its files."""
    target = Path(path)
    try:
        if not target.exists():
            if not target.parent.is_dir():
                raise InputError(f"Cannot write {target}: there is no folder {target.parent}.")
            return
        if not target.is_file():
            raise InputError(f"Cannot write {target}: it is a folder or a device. Name a file.")
        for given in map(Path, inputs):
            for file in given.rglob("*") if given.is_dir() else [given]:
                if file.exists() and file.samefile(target):
                    raise InputError(f"Writing {target} would replace the input {file}. Choose another name.")
    except OSError as error:
        raise InputError(f"Cannot write {target}: {error.strerror}.") from None


def write_file(path: Place, data: bytes, inputs: Iterable[Place] = ()) -> None:
    """Write beside the target and then rename, so that a failure leaves an older file as it was."""
    check_target(path, inputs)
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{os.urandom(8).hex()}.part")
    try:
        stream = draft.open("xb")
        try:
            with stream:
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None
