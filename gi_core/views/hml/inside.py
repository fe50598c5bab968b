"""One rule: its tree, what it stands for, its gain, and the places where it occurs."""

from itertools import islice

from gi_core.hml import Merge
from gi_core.runs.agglomeration import Agglomeration
from gi_core.views.hml import media
from gi_core.views.hml.climb import rule_table
from gi_core.views.hml.rivals import signed
from gi_core.views.hml.tiles import Tiles
from gi_core.views.parts import caption, count, heading, layout, mono, note, say, table
from gi_core.views.scene import Node, Scene, el, frames, scroller, sends, timed
from gi_core.views.tree import Branch, drawn

MOST_PLACES, MOST_SOUNDS = 300, 40
MOST_LEAVES = 64
CONTEXT = 14  # letters on each side of a place


def longest_rule(run: Agglomeration) -> int:
    tiles = Tiles.after(run.start, run.merges)
    return 1 + max(range(len(run.merges)), key=lambda k: tiles.width(run.merges[k].rule.symbol))


def scene(run: Agglomeration, number: int) -> Scene:
    """One step for each place of rule `number`, which counts from 1."""
    source, merge = run.source, run.merges[number - 1]
    tiles, rule = Tiles.after(run.start, run.merges), merge.rule
    length = tiles.width(rule.symbol)
    places = merge.places[: MOST_SOUNDS if source.signals and source.sample_rate else MOST_PLACES].tolist()
    part = f" The player visits the first {len(places)}." if len(places) < rule.count else ""
    top = caption(
        say(
            "Rule {} stands for {}, and occurs in {}.",
            str(number),
            mono(tiles.text(rule.symbol, 30)),
            count(rule.count, "place"),
        ),
        f"It glues {count(length, 'symbol')} and changed h by {signed(rule.gain)} bits a tile.{part}",
    )
    rules = rule_table(
        run.merges,
        tiles,
        lambda k, cells: sends(
            el("button.line" + ".current" * (k == number), *cells, type="button"), "rule", k
        ),
    )
    left = el(".stack", el(".stack.tree", _tree(run, merge, tiles)), rules)
    pointer = frames(
        media.band(x, x + 1, "path.pointer") for x in (p * media.ACROSS / run.start.length for p in places)
    )
    right = el(
        ".stack",
        heading(f"The whole {source.noun}", "each place is a yellow tick"),
        media.overview(source, merge.places, el("g", pointer)),
        *_places(run, merge, tiles, places),
    )
    return Scene(layout([top], left, right), len(places), unit="Place", pace=1)


def _tree(run: Agglomeration, merge: Merge, tiles: Tiles) -> Node:
    """Breadth first, so that a tree too large to draw is cut at an even depth."""
    rules = {m.rule.symbol: (k, m.rule) for k, m in enumerate(run.merges, 1)}

    def branch(symbol: int) -> Branch:
        return Branch(
            f"R{rules[symbol][0]}" if symbol in rules else tiles.text(symbol), inner=symbol in rules
        )

    queue = [(merge.rule.symbol, root := branch(merge.rule.symbol))]
    for symbol, parent in islice(((s, b) for s, b in queue if s in rules), MOST_LEAVES - 1):
        queue += [(child, branch(child)) for child in (rules[symbol][1].left, rules[symbol][1].right)]
        parent.children = [child for _, child in queue[-2:]]
    return drawn(root, "The tree of the rule", changed=False)


def _places(run: Agglomeration, merge: Merge, tiles: Tiles, places: list[int]) -> list[Node]:
    source, length = run.source, tiles.width(merge.rule.symbol)
    if source.image is not None:
        return [media.image(source, merge.places, length)]
    if source.signals:
        close_ups = frames(el(".transform", media.excerpt(source, place, length)) for place in places)
        if not source.sample_rate:
            return [heading("This place"), close_ups]
        buttons = frames(media.listen_to(source, [place], length, "Listen here") for place in places)
        every = media.listen_to(source, places, length, f"Listen to {count(len(places), 'place')}")
        remark = (
            f"The rule lasts {1000 * (length + source.window - 1) / source.sample_rate:.1f} ms, "
            "so you hear its surroundings too."
        )
        return [heading("This place"), close_ups, el(".row", buttons, every), note(remark)]
    lines = []
    for step, place in enumerate(places):
        number, _ = source.locate(place)
        first, last = source.starts[number : number + 2].tolist()
        before = tiles.spelled(max(first, place - CONTEXT), place)[-CONTEXT:]
        after = tiles.spelled(place + length, min(last, place + length + CONTEXT))[:CONTEXT]
        if tiles.gap:  # half a symbol would read as another symbol
            before = before.partition(" ")[2] if len(before) == CONTEXT else before
            after = after.rpartition(" ")[0] if len(after) == CONTEXT else after
        cells = (
            el(".note.number", source.place(place)),
            el(".mono.number", before),
            tiles.tile(merge.rule.symbol),
            mono(after),
        )
        lines.append(timed(el(".line", *cells), current=[step]))
    concordance = table(".concordance", "repeat(4, max-content)", *lines)
    return [scroller(el(".fill", concordance, tabindex=0)), note(source.missing)]
