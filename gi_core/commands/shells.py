"""Arguments on Windows, whose shells leave `*`, `~` and `%NAME%` to the program.

Click would expand them in every argument, also in the string `a*`. Here only file names are expanded.
"""

import glob
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

IS_WINDOWS = sys.platform == "win32"

_F = TypeVar("_F", bound=Callable[..., Any])


def _meant(name: str) -> list[str]:
    """Brackets are common in file names, and are no wildcards on Windows."""
    if not IS_WINDOWS or os.path.lexists(name):
        return [name]
    name = os.path.expandvars(os.path.expanduser(name))  # noqa: PTH111
    return sorted(glob.glob(name.replace("[", "[[]"), recursive=True)) or [name]  # noqa: PTH207


class _OnePath(click.Path):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        first, *others = _meant(os.fspath(value))
        if others:
            self.fail(f"{value} matches {1 + len(others):,} files. Name one.", param, ctx)
        return super().convert(first, param, ctx)


PATH = _OnePath(path_type=Path)


def paths_argument(name: str, metavar: str | None = None) -> Callable[[_F], _F]:
    """One file or more."""

    def expand(_context: object, _parameter: object, given: tuple[str, ...]) -> tuple[Path, ...]:
        return tuple(Path(each) for pattern in given for each in _meant(pattern))

    return click.argument(name, type=click.Path(), nargs=-1, required=True, callback=expand, metavar=metavar)
