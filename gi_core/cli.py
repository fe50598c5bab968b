"""The `gi-explorer` command. A new command is a function that returns an `Exit`, listed in `COMMANDS`."""

import sys
from collections.abc import Callable
from ipaddress import IPv4Address
from typing import Any

import click

from gi_core.commands import exports, grammars, homework, learning, patterns, recognisers, songs
from gi_core.commands.console import Exit, guarded, open_closed_streams

COMMANDS: tuple[Callable[..., Exit], ...] = (
    learning.learn,
    grammars.check,
    grammars.compare,
    patterns.agglomerate,
    songs.syllables,
    songs.songs,
    songs.sing,
    recognisers.train,
    recognisers.evaluate,
    recognisers.apply,
    homework.homework,
    homework.mark,
)
EXPORTS: tuple[Callable[..., Exit], ...] = (
    exports.learn,
    exports.parse,
    exports.agglomerate,
    exports.songs,
    exports.lesson,
    exports.site,
)


class _Program(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        open_closed_streams()
        kwargs["windows_expand_args"] = False  # gi_core/commands/shells.py expands file names alone
        try:
            return super().main(*args, **kwargs)
        except OSError as error:  # while click wrote its help
            sys.exit(f"Error: {error.strerror}.")


@click.group(
    cls=_Program,
    invoke_without_command=True,
    context_settings={"show_default": True, "max_content_width": 110},
)
@click.option("--port", type=click.IntRange(1, 65535), help="Default: 8501, or any free one.")
@click.option("--browser/--no-browser", default=True, help="Open the app in a browser.")
@click.option(
    "--network",
    type=IPv4Address,
    is_flag=False,
    flag_value="0.0.0.0",
    metavar="[ADDRESS]",
    help="Serve a class: anyone on the network can open the app. An address limits it to one network.",
)
@click.pass_context
def app(context: click.Context, port: int | None, browser: bool, network: IPv4Address | None) -> None:
    """See a grammar being learned. With no command, opens the app: on this computer only, unless --network.

    Example: gi-explorer --port 8600 --no-browser
    """
    if context.invoked_subcommand is None:
        guarded(_serve)(port, browser, network)


def _serve(port: int | None, browser: bool, network: IPv4Address | None) -> Exit:
    from gi_core.workers import POOL

    POOL.start()
    from gi_core.ui.launch import launch

    launch(port, browser, network)
    return Exit.OK


@app.group()
def export() -> None:
    """Write a run or a lesson as HTML that plays offline, or a run as a handout.

    Example: gi-explorer export learn sample.csv --output run.html
    """


for group, commands in (app, COMMANDS), (export, EXPORTS):
    for command in commands:
        group.command()(guarded(command))
