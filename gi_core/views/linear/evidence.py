"""Why Algorithm 2 did what it did, shown on the sample's own strings."""

from collections.abc import Mapping, Sequence
from itertools import islice

from gi_core.linear import NonTerminal, Sample
from gi_core.linear.grammar.words import Word, ends_with, lcs
from gi_core.linear.learners.steps import Check, Decide, Final, Split, Take
from gi_core.views.linear.strings import Speller, columns, membership, new_members
from gi_core.views.parts import button, either, heading, note, table, verdict
from gi_core.views.scene import Node, el, scroller, sends, text_of

MOST_ROWS = 7
MOST_CARDS = 30
ROOM = 27  # letters that fit across a card in large type


def _cell(selector: str, part: Word, word: Speller) -> Node:
    return el(f"span.mono{selector}{'' if part or 'boxed' in selector else '.note'}", word.text(part, 18))


def _splits(tracks: str, titles: Sequence[Node], lines: Sequence[Node], letters: int, remark: Node) -> Node:
    selector = ".splits.tight" if letters > ROOM else ".splits"
    grid = table(selector, tracks, el(".line.titles", *titles), *lines, style=f"--letters:{letters}")
    return el(".stack.fill", scroller(el(".fill", grid, tabindex=0)), note(remark))


def _width(rows: Sequence[Sequence[Node]]) -> int:
    return sum(max(len(text_of(cell)) for cell in column) for column in zip(*rows, strict=True))


def common_suffix(step: Take, word: Speller) -> Node:
    """The strings aligned on their common suffix. Those shown always include one that cuts it short."""
    middles = list(step.middles[: MOST_ROWS - 1])
    while longer := lcs(middles):
        middles.append(next(m for m in step.middles if not ends_with(m, longer[-1:])))
    rows = [
        [
            _cell(".before", step.prefix, word),
            _cell(".before", middle, word),
            _cell(".within.boxed.changed", step.right, word),
            _cell("", step.tail, word),
        ]
        for middle in middles
    ]
    titles = [el(".before", "prefix"), el(".before", "middle"), el(".within", "right"), el("", "tail so far")]
    part = f"{len(middles)} of {len(step.middles):,} strings. " if len(middles) < len(step.middles) else ""
    remark = f"{part}Right joins the tail from now on. {word.empty} is the empty string."
    return _splits(
        "repeat(4, max-content)", titles, [el(".line", *row) for row in rows], _width(rows) * 2 // 3, remark
    )


def _split_cells(split: Split, word: Speller) -> list[Node]:
    return [
        _cell(".before", split.prefix, word),
        _cell(".within.boxed", split.middle, word),
        _cell("", split.tail, word),
    ]


_SPLIT_TITLES = [el(""), el(".before", "prefix"), el(".within", "middle"), el("", "tail")]
_SPLIT_TRACKS = "repeat(4, max-content) 1fr"


def comparisons(
    step: Decide, agreeing: Sequence[tuple[Split, Split]], names: Mapping[Word, NonTerminal], word: Speller
) -> Node:
    """A card for each member of Sp that was tried. `agreeing` pairs the positives behind a merge."""
    cards = []
    rows: list[list[Node]] = []
    for other, clash in islice(step.clashes.items(), MOST_CARDS):
        formula = f"{word.text(step.prefix, 14)} ≢ {word.text(other, 14)}"
        claim = el("span.mono.claim", either(f"not {names[other]}", formula))
        cells = []
        for split in sorted(clash, key=lambda split: split.prefix != step.prefix):
            rows.append([formula.ljust(6), *_split_cells(split, word)])
            cells += [*rows[-1][1:], membership(split is clash.positive)]
        cards.append(el(".line.card", claim, *cells))
    remark = f"{'Same middle, opposite answers. ' if cards else ''}{word.empty} is the empty string."
    if len(step.clashes) > 3:
        remark = f"{len(step.clashes):,} pairs in all"
        remark += (
            f", the first {MOST_CARDS} shown." if len(step.clashes) > MOST_CARDS else ": scroll for each."
        )
    if not step.is_new:
        formula = f"{word.text(step.prefix, 14)} ≡ {word.text(step.target, 14)}"
        claim = el("span.mono.claim", either(f"like {names[step.target]}", formula))
        cells = []
        for pair in agreeing[: 1 if cards else 3]:
            for split in pair:
                rows.append([formula.ljust(6), *_split_cells(split, word)])
                cells += [*rows[-1][1:], membership(True)]
        finding = "No middle gets opposite answers" + ("." if agreeing else ", and none the same.")
        cards.append(el(".line.card.current", claim, *cells, el("b.whole", finding)))
    letters = _width(rows) + 3 if rows else ROOM - 7
    if letters > ROOM:  # each claim moves to a line of its own
        letters = max(ROOM + 1, _width([row[1:] for row in rows]) + 3)
    return _splits(_SPLIT_TRACKS, _SPLIT_TITLES if rows else [], cards, letters, remark)


def empty_middle(step: Final, word: Speller) -> Node:
    cells = _split_cells(Split(step.prefix, (), step.tail), word)
    card = el(".line.card", el(""), *cells, membership(True))
    remark = "A double ring in the graph marks a non-terminal that may stop."
    return _splits(_SPLIT_TRACKS, _SPLIT_TITLES, [card], _width([cells]), remark)


def check(step: Check, sample: Sample, word: Speller) -> Node:
    tallies = [
        (sample.positive, step.rejected, "positives accepted", "wrongly rejected"),
        (sample.negative, step.accepted, "negatives rejected", "wrongly accepted"),
    ]
    parts = [
        [verdict(not wrong, f"{len(words) - len(wrong):,} of {len(words):,} {done}")]
        + ([note(failed), word.chips(wrong)] if wrong else [])
        for words, wrong, done, failed in tallies
    ]
    if not step.passed:
        return columns(*parts)
    beyond = new_members(step.grammar, sample, word)
    if not sample:
        return el(".stack.spacious.scroller", heading("Its shortest strings"), beyond)
    title = heading("It also derives", "beyond the sample")
    return el(".stack.spacious.scroller", columns(*parts), title, beyond)


def fallback(failed: Check, sample: Sample, word: Speller) -> Node:
    offer = sends(button("Try the search instead", primary=True), "search")
    return el(
        ".stack.spacious.scroller",
        heading("Algorithm 2’s own grammar got these wrong"),
        word.chips(failed.rejected + failed.accepted, 12),
        heading("The fallback derives only these"),
        word.chips(sample.positive, 24),
        el(".row", offer, note("It needs no characteristic sample.")),
    )
