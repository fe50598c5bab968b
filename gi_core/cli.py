"""The `gi-explorer` command. A new command is a function that returns an `Exit`, listed in `COMMANDS`."""

import sys
from collections.abc import Mapping
from importlib import import_module
from ipaddress import IPv4Address
from typing import Any

import click

from gi_core.commands.console import Exit, guarded, open_closed_streams

# Each function, with its module in gi_core/commands.
COMMANDS = {
    "learn": "learning",
    "check": "grammars",
    "compare": "grammars",
    "agglomerate": "patterns",
    **dict.fromkeys(["syllables", "songs", "sing"], "songs"),
    **dict.fromkeys(["train", "evaluate", "apply"], "recognisers"),
    **dict.fromkeys(["homework", "mark"], "homework"),
}
EXPORTS = dict.fromkeys(["learn", "parse", "agglomerate", "songs", "lesson", "site"], "exports")


class _Group(click.Group):
    """It imports a command when that is asked for, so that nothing waits for the others."""

    def __init__(self, modules: Mapping[str, str], **settings: Any) -> None:
        super().__init__(**settings)
        self._modules = modules

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted({*self.commands, *self._modules})

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        # A misspelt name needs them all, for click to suggest one.
        wanted = {cmd_name} if cmd_name in self.list_commands(ctx) else set(self._modules)
        for name in wanted - self.commands.keys():
            module = import_module(f"gi_core.commands.{self._modules[name]}")
            self.command()(guarded(getattr(module, name)))
        return self.commands.get(cmd_name)

    def main(self, *args: Any, **kwargs: Any) -> Any:
        open_closed_streams()
        kwargs["windows_expand_args"] = False  # gi_core/commands/shells.py expands file names alone
        try:
            return super().main(*args, **kwargs)
        except OSError as error:  # while click wrote its help
            sys.exit(f"Error: {error.strerror}.")


@click.group(
    cls=_Group,
    modules=COMMANDS,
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


@app.group(cls=_Group, modules=EXPORTS)
def export() -> None:
    """Write a run or a lesson as HTML that plays offline, or a run as a handout.

    Example: gi-explorer export learn sample.csv --output run.html
    """
