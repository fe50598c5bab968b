"""One song as it was recorded: its spectrogram, its syllables, and the phrases that grow beneath them."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from gi_core.hml import Syllable
from gi_core.runs.songs import Singer
from gi_core.runs.songs.repertoire import Song
from gi_core.views.linear.strings import Speller
from gi_core.views.parts import note
from gi_core.views.scene import Node, el, scroller, timed
from gi_core.views.songs.spectrograms import spectrogram
from gi_core.views.songs.takes import Takes, hear, lit_by

MOST_SECONDS, MOST_SYLLABLES = 15, 150
MARGIN = 0.1  # seconds on each side


class Strip(NamedTuple):
    """`take` plays it. It has phrases of these `rules`."""

    node: Node
    take: int
    rules: frozenset[int]


def strip(singer: Singer, song: Song, takes: Takes, word: Speller) -> Strip:
    start, rate = max(0, song.syllables[0].start - MARGIN), singer.voice.sample_rate
    latest = start + MOST_SECONDS
    shown = [each for each in song.syllables[:MOST_SYLLABLES] if each.end <= latest] or song.syllables[:1]
    shown = song.syllables[: len(shown)]
    seconds = min(max(each.end for each in shown), latest) + MARGIN - start
    samples = singer.voice.stretch(song.track, start, start + seconds)
    starts = [round((each.start - start) * rate) for each in shown]
    take = takes.recorded(samples, starts, singer.learned.readers(song.kinds))
    rooms = _rooms(shown, start + seconds)

    def place(first: int, stop: int) -> str:
        left, right = shown[first].start - start, rooms[stop - 1] - start
        return f"left:{left / seconds:.3%};width:{(right - left) / seconds:.3%}"

    def tile(selector: str, first: int, stop: int, **marks: object) -> Node:
        text = word.text(song.kinds[first:stop], 60)
        return el(selector, text, type="button", style=place(first, stop), **hear(take, first, stop), **marks)

    syllables = [tile("button.syllable", at, at + 1, **lit_by(take, at)) for at in range(len(shown))]
    older, newest, rules = [], [], set()
    for first, stop, rule, until in singer.phrasing.uses(song.kinds):
        if stop <= len(shown):
            older.append(timed(tile("button.phrase", first, stop), rule + 1, until and until + 1))
            in_sight = [] if rule in rules else [rule]
            newest.append(timed(tile("button.phrase.new", first, stop), rule, rule + 1, current=in_sight))
            rules.add(rule)
    letters = median(len(word.text((each.kind,))) for each in shown)
    usual = median(room - each.start for each, room in zip(shown, rooms, strict=True))
    rows = el(
        ".strip",
        el(".spectrum", spectrogram(samples, rate)) if singer.voice.has_sound(song.track) else "",
        *(el(".tier", *tiles) for tiles in (syllables, older, newest)),
        note(f"First {len(shown)} of {len(song.syllables)} syllables")
        if song.syllables[len(shown) :]
        else "",
        el(".cursor", data_take=take, data_samples=len(samples)),
        style=f"width:{min((1.3 + 0.7 * letters) * seconds / max(usual, 1e-3), 1500):.1f}em",
    )
    node = scroller(el(".recording", rows, tabindex=0, role="group", aria_label="The song"))
    return Strip(node, take, frozenset(rules))


def _rooms(syllables: Sequence[Syllable], end: float) -> list[float]:
    """Where each tile ends. That of a tap reaches into the silence after it, so that it can be read."""
    nexts = [*(each.start for each in syllables[1:]), end]
    least = median(after - each.start for each, after in zip(syllables, nexts, strict=True)) / 2
    return [
        min(max(each.end, each.start + least), after) for each, after in zip(syllables, nexts, strict=True)
    ]
