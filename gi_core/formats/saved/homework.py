"""The key of a homework: every student's problem with its solution."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Literal
from zipfile import ZipFile

from gi_core.errors import InputError
from gi_core.formats.saving import pack, saved_kind, unpack
from gi_core.formats.source import File, Source, decoding, load, suffix_of

VERSION = 1
KEY = "homework.json"
INSTRUCTION = "# Keep these two lines, and write your answer below."  # in a student's answer file
CODE = re.compile(r"(?<![A-Z0-9])P(\d{2,4}) ?[-–—_] ?([A-Z]{4})(?![A-Z])", re.IGNORECASE)

Task = Literal["trace", "write", "sample", "fault"]


@dataclass(frozen=True)
class Assignment:
    """One student's problem. Answers are held against the language of the grammar `solution`.

    The student is told the `language` in words, or given a sample for the `learner`, or a `faulty` grammar.
    For a learner that asks, the sample holds the teacher's answers, beside its `counterexamples`.
    """

    task: Task
    solution: str
    code: str = ""
    language: str = ""
    positive: tuple[str, ...] = ()
    negative: tuple[str, ...] = ()
    learner: str = "algorithm2"
    faulty: str = ""
    counterexamples: tuple[str, ...] = ()


def write_key(assignments: Sequence[Assignment]) -> bytes:
    return pack("homework", VERSION, [vars(each) for each in assignments])


def read_key(source: Source) -> tuple[Assignment, ...] | None:
    """From the key itself, or a folder or zip that holds it. None for any other file."""
    if not isinstance(source, File) and (folder := Path(source)).is_dir():
        places = [path for path in (folder / KEY, folder / "teacher" / KEY) if path.is_file()]
        if not places:
            raise InputError(f"{folder} holds no {KEY}. Give the solution first, and the hand-ins second.")
        source = places[0]
    file = load(source)
    if suffix_of(file.name) == ".zip":
        with decoding(file, "a zip"), ZipFile(BytesIO(file.data)) as archive:
            if not (names := [name for name in archive.namelist() if name.rpartition("/")[2] == KEY]):
                raise InputError(
                    f"{file.name} holds no {KEY}, so it is not the teacher's part of a homework."
                )
            with archive.open(names[0]) as stream:
                file = File(KEY, stream.read(20_000_000))
    elif not saved_kind(file):
        return None
    from pydantic import TypeAdapter

    content = unpack(file, "homework", VERSION)
    with decoding(file, "the key of a homework"):
        return TypeAdapter(tuple[Assignment, ...]).validate_python(content)


def codes_in(text: str) -> list[str]:
    """
    >>> codes_in("ada_17_3_p07-kxmt-1.txt")
    ['P07-KXMT']
    """
    return [f"P{number}-{letters.upper()}" for number, letters in CODE.findall(text)]
