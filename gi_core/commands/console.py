"""What all commands share: results on stdout, remarks and progress on stderr, and exit codes."""

import errno
import json
import os
import stat
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from enum import IntEnum
from functools import reduce, wraps
from pathlib import Path
from typing import ParamSpec, TypeVar

import click

from gi_core.commands import shells
from gi_core.errors import InputError

PATIENCE_SECONDS = 0.5
_BAR_STEPS = 100
_READER_HAS_GONE = errno.EPIPE, errno.EINVAL  # Windows gives the second
_P = ParamSpec("_P")
_F = TypeVar("_F")

json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as one JSON object.")
output_option = click.option("--output", "-o", type=shells.PATH, help="The file to write.")


class Exit(IntEnum):
    OK = 0
    FAILED = 1
    BAD_INPUT = 2
    UNDECIDED = 3
    CRASHED = 4
    INTERRUPTED = 130


def together(*options: Callable[[_F], _F]) -> Callable[[_F], _F]:
    """Several options as one decorator."""
    return lambda command: reduce(lambda inner, option: option(inner), reversed(options), command)


def guarded(command: Callable[_P, Exit]) -> Callable[_P, None]:
    """Exit with the command's code. Python's own code for a crash is 1, which would pass for a verdict."""

    @wraps(command)
    def run(*args: _P.args, **kwargs: _P.kwargs) -> None:
        try:
            code = command(*args, **kwargs)
        except InputError as error:
            remark(f"Error: {error}")
            if kwargs.get("as_json"):
                report({"error": str(error)})
            code = Exit.BAD_INPUT
        except KeyboardInterrupt:
            code = Exit.INTERRUPTED
        except Exception:
            sys.excepthook(*sys.exc_info())
            code = Exit.CRASHED
        sys.exit(int(code))

    return run


def open_closed_streams() -> None:
    """Python has None for a stream that was closed, and would give its number to the next file it opens."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:
            setattr(sys, name, nowhere := Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115
            os.set_inheritable(nowhere.fileno(), True)


def emit(data: bytes, err: bool = False) -> None:
    """A reader that has gone, such as `head`, changes neither the work nor the exit code."""
    stream = sys.stderr if err else sys.stdout
    try:
        stream.buffer.write(data)
        stream.buffer.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        if not err and error.errno not in _READER_HAS_GONE:
            raise InputError(f"Cannot write the result: {error.strerror}.") from None


def _may_be_garbled() -> bool:
    """PowerShell reads a program's output through a pipe, in a code page that has no λ, also for `>`."""
    with suppress(OSError):
        return shells.IS_WINDOWS and stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    return False


def as_bytes(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode(errors="backslashreplace")


def remark(*lines: str) -> None:
    emit(as_bytes(lines), err=True)


def report(facts: object) -> None:
    emit(as_bytes([json.dumps(facts, ensure_ascii=_may_be_garbled())]))


def answer(as_json: bool, facts: object, lines: Iterable[str]) -> None:
    if as_json:
        report(facts)
    else:
        emit(as_bytes(lines))


def deliver(data: bytes, output: Path | None, inputs: Iterable[Path], facts: object = None) -> None:
    """`data` goes to the output file, or else to stdout, where `facts` take its place if there are any."""
    if output:
        from gi_core.formats.saving import write_file

        write_file(output, data, inputs)
        remark(f"Wrote {output}.")
    if facts is not None:
        report(facts)
    elif not output:
        emit(data)
        if not data.isascii() and _may_be_garbled():
            remark("PowerShell’s > and | can garble this result. --output writes it to a file as it is.")


@contextmanager
def progress(label: str) -> Iterator[Callable[[float], None]]:
    """Gives a function to tell the share done. A bar appears on a terminal once the work proves long."""
    began, bar = time.monotonic(), None
    with ExitStack() as stack:

        def tell(share: float) -> None:
            nonlocal bar
            if bar is None and sys.stderr.isatty() and time.monotonic() - began > PATIENCE_SECONDS:
                bar = stack.enter_context(click.progressbar(length=_BAR_STEPS, label=label, file=sys.stderr))
            if bar is not None:
                bar.update(int(share * _BAR_STEPS) - bar.pos)

        yield tell
        if bar is not None:
            tell(1)
