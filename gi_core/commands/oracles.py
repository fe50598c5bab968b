"""Whom `learn` asks: a program, or a regular expression."""

import re
import shlex
import subprocess
from collections.abc import Callable

from gi_core.commands import shells
from gi_core.errors import InputError
from gi_core.linear.grammar.words import Word

PATIENCE_SECONDS = 30  # for one answer


def oracle_of(command: str | None, pattern: str | None) -> Callable[[str | Word], bool] | None:
    """Symbols that are words reach it with a space between them."""
    if command is not None and pattern is not None:
        raise InputError("Give --ask or --ask-regex, not both.")
    if command is None and pattern is None:
        return None
    belongs = _program(command) if command is not None else _matcher(pattern or "")
    return lambda word: belongs(word if isinstance(word, str) else " ".join(word))


def _matcher(pattern: str) -> Callable[[str], bool]:
    try:
        compiled = re.compile(pattern)
    except re.error as error:
        raise InputError(f"{pattern} is no regular expression: {error}.") from None
    return lambda text: bool(compiled.fullmatch(text))


def _program(command: str) -> Callable[[str], bool]:
    """No shell runs, and the string is no argument, so that it can never be taken for a command."""
    try:
        arguments = shlex.split(command, posix=not shells.IS_WINDOWS)
    except ValueError as error:
        raise InputError(f"Cannot read the command {command}: {error}.") from None
    if not arguments:
        raise InputError("--ask needs a command.")

    def belongs(text: str) -> bool:
        try:
            done = subprocess.run(
                command if shells.IS_WINDOWS else arguments,  # there a backslash is part of a file's name
                input=f"{text}\n".encode(),
                capture_output=True,
                timeout=PATIENCE_SECONDS,
            )
        except OSError as error:
            raise InputError(f"Cannot run {arguments[0]}: {error.strerror}.") from None
        except subprocess.TimeoutExpired:
            raise InputError(f"{arguments[0]} gave no answer on {text!r} in {PATIENCE_SECONDS} s.") from None
        if done.returncode not in (0, 1):
            said = done.stderr.decode(errors="replace").strip()[-200:]
            raise InputError(
                f"{arguments[0]} exited with {done.returncode} on {text!r}. Yes is 0, and no is 1. {said}"
            )
        return done.returncode == 0

    return belongs
