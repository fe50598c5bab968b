"""The prefix tree as it is folded into an automaton."""

from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise

from gi_core.runs.merging import Replay, Snapshot
from gi_core.views.graph import Arrow, Part, Vertex, graph
from gi_core.views.linear.strings import Speller
from gi_core.views.parts import heading, note
from gi_core.views.scene import Node, el, frames, scroller

MOST_LETTERS = 5  # in a state
MOST_CHIPS = 30
STEADY_TREE = 24  # states. A larger tree would soon be mostly holes, so it is laid out anew after each merge


def folding(
    replay: Replay, snapshots: Sequence[Snapshot], hot: Mapping[int, Collection[int]], word: Speller
) -> Node:
    """A snapshot for each step. `hot` has the states that a step is about."""
    merges = [
        now
        for now in range(1, len(snapshots) - 1)
        if snapshots[now - 1].moves.keys() - snapshots[now].moves.keys()
    ]
    cuts = [0, *(now + 1 for now in merges if replay.size > STEADY_TREE), len(snapshots)]
    graphs = {
        start: _graph(replay, {now: snapshots[now] for now in range(start, stop)}, hot, word)
        for start, stop in pairwise(cuts)
    }
    legend = "A ✓ string ends at each double ring, and a ✗ string at each cross."
    part = f"Of {replay.size:,} states, the red ones and the one in hand are drawn."
    return el(
        ".stack",
        frames(_sets(replay, each, hot.get(now, ()), word) for now, each in enumerate(snapshots)),
        frames(graphs),
        note(legend if replay.is_whole else part),
    )


def _graph(
    replay: Replay, snapshots: Mapping[int, Snapshot], hot: Mapping[int, Collection[int]], word: Speller
) -> Node:
    states = sorted({state for each in snapshots.values() for state in each.moves})
    arrows: dict[tuple[int, str, int], Arrow] = {}
    for now, each in snapshots.items():
        for state, a, to in ((state, *move) for state, moves in each.moves.items() for move in moves.items()):
            label, is_new = [Part(word.text((a,), 12))], now > min(snapshots)
            arrow = Arrow(states.index(state), states.index(to), label, now, hot=[now] if is_new else [])
            arrows.setdefault((state, a, to), arrow).stop = now + 1
    vertices = [
        _vertex(state, word.text(replay.prefix(state), MOST_LETTERS), snapshots, hot) for state in states
    ]
    return graph(vertices, list(arrows.values()))


def _vertex(
    state: int, prefix: str, snapshots: Mapping[int, Snapshot], hot: Mapping[int, Collection[int]]
) -> Vertex:
    """It shows its prefix once it is blue, and its letter once it is red."""
    there = {now: each for now, each in snapshots.items() if state in each.moves}
    red = [now for now, each in there.items() if state in each.red]
    blue = [now for now, each in there.items() if state in each.blue]
    return Vertex(
        "",
        min(there),
        stop=max(there) + 1,
        hot=[now for now in there if state in hot.get(now, ())],
        final_from=next((now for now, each in there.items() if each.labels.get(state) is True), None),
        crossed_from=next((now for now, each in there.items() if each.labels.get(state) is False), None),
        renamed=dict.fromkeys(blue[:1], prefix) | {now: str(there[now].red[state]) for now in red[:1]},
        classes={"red": red, "blue": blue, "white": [now for now in there if now not in red + blue]},
    )


def _sets(replay: Replay, snapshot: Snapshot, hot: Collection[int], word: Speller) -> Node:
    def chips(colour: str, texts: Mapping[int, str], size: int) -> Node:
        shown = [el(f"span.chip.{colour}{'.hot' if s in hot else ''}", text) for s, text in texts.items()]
        rest = note(f"and {size - len(texts):,} more") if size > len(texts) else ""
        return scroller(el(".chips", *shown, rest, tabindex=0))

    red = {state: f"{name}=[{word.text(replay.prefix(state), 12)}]" for state, name in snapshot.red.items()}
    blue = {state: word.text(replay.prefix(state), 12) for state in snapshot.blue[:MOST_CHIPS]}
    return el(
        ".sets",
        heading("Red", "settled"),
        chips("red", red, len(red)),
        heading("Blue", "next"),
        chips("blue", blue, len(snapshot.blue)),
    )
