"""What the buttons of the songs' scene do. Each is tried first, so that a refusal changes nothing."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from gi_core.runs.description import KindEdit, Songs
from gi_core.runs.songs.repertoire import repertoire_of


def edit(run: Songs, action: Literal["rename", "split", "drop"], kind: str, name: str = "") -> Songs:
    repertoire_of(edited := replace(run, edits=(*run.edits, KindEdit(action, kind, name))))
    return edited


def undo(run: Songs) -> Songs:
    return replace(run, edits=run.edits[:-1])


def show_song(run: Songs, number: int) -> Songs:
    return replace(run, song=number)


def sort_again(run: Songs, kinds: int) -> Songs:
    """The new kinds are other ones, so the edits of the old ones go."""
    repertoire_of(again := replace(run, kinds=kinds, edits=()))
    return again


ACTIONS: dict[str, Callable[..., Songs]] = {
    each.__name__: each for each in (edit, undo, show_song, sort_again)
}
