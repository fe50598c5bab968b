"""The songs' grammar as a graph and as rules, and new songs from it. All of them can be heard."""

from collections.abc import Sequence
from math import prod

from gi_core.linear import Rule
from gi_core.linear.grammar.parsing import Sides
from gi_core.linear.grammar.rules import Symbol
from gi_core.linear.grammar.sets import Group, SymbolSet
from gi_core.linear.grammar.words import Word
from gi_core.runs.songs import Singer
from gi_core.views.linear.drawing import MOST_ARROWS, arrow_rules, marked_graph
from gi_core.views.linear.strings import Speller
from gi_core.views.parts import count, heading, note
from gi_core.views.scene import Node, el
from gi_core.views.songs.takes import Takes, hear, lit_by

NEW_SONGS = 12


def graph(singer: Singer, takes: Takes, word: Speller) -> list[Node]:
    steps = {rule: [step] for rule, step in takes.lights.items()}
    drawing, *remarks = marked_graph(
        singer.learned.usual, word, steps, lambda chain: _heard(chain, singer, takes)
    )
    return [{"kind": "lights", "node": drawing}, *remarks]


def rules(singer: Singer, takes: Takes, word: Speller) -> Node:
    """A rule for each arrow, with its chance."""
    learned = singer.learned
    chains = arrow_rules(learned.heard, word)
    chains.sort(key=lambda chain: learned.grammar.nonterminals.index(chain[0].head))
    lines = []
    for chain in chains[:MOST_ARROWS]:
        chance = prod(sum(learned.usage.chance(rule) for rule in group.rules) for group in chain)
        text = [*word.symbols([chain[0].head]), " → ", *word.symbols(_body(chain))]
        chip = (
            el("button.chip", *text, type="button", **_heard(chain, singer, takes))
            if chain[0].body
            else el("span.chip", *text)
        )
        lines.append(el(".row", el("span.share", f"{chance:.0%}" if chance >= 0.01 else "<1%"), chip))
    rest = [note(f"and {len(chains) - MOST_ARROWS:,} more")] if len(chains) > MOST_ARROWS else []
    if learned.heard != learned.grammar:
        rest.append(note("Rarely, a song also breaks off or starts again at any other place."))
    return el(
        ".stack",
        heading("The grammar’s rules", f"and how often each is chosen; {word.empty} ends the song"),
        el(".stack.scroller", *lines, *rest, tabindex=0, role="group", aria_label="The grammar’s rules"),
    )


def new_songs(singer: Singer, takes: Takes, word: Speller) -> Node:
    learned, repertoire = singer.learned, singer.repertoire
    songs = learned.new_songs(NEW_SONGS)
    songs = [song for song in songs if song not in learned.songs] or songs
    source = "Pieced together from the recording’s own syllables."
    cards = []
    for seed, song in enumerate(songs):
        take = takes.pieced(song, learned.readers(song), seed)
        title = "A song that was never sung" if song not in learned.songs else "The grammar has no new song"
        buttons = el(
            ".row",
            play_button("Sing it" if repertoire.sample_rate else "Follow it", take, primary=True),
            el("button.outlined.another", "Another", type="button") if songs[1:] else "",
        )
        cards.append(
            el(
                ".stack.new-song" if not seed else ".stack.new-song.absent",
                heading("The pattern goes on" if learned.continued else title, count(len(song), "syllable")),
                _spelled(singer, song, take, word),
                buttons,
                note(source if repertoire.sample_rate else "Add the labels’ recordings to hear it."),
            )
        )
    return el(".new-songs", *cards)


def play_button(title: str, take: int, primary: bool = False) -> Node:
    selector = "button.outlined.plays.primary" if primary else "button.outlined.plays"
    return el(selector, title, type="button", **hear(take))


def _spelled(singer: Singer, song: Word, take: int, word: Speller) -> Node:
    """With a space between phrases, as far as they go up to the motif."""
    motif = singer.phrasing.motif
    glued = {
        at
        for use in singer.phrasing.uses(song)
        if use.first <= motif
        for at in range(use.start + 1, use.stop)
    }
    letters: list[Node] = []
    for at, kind in enumerate(song):
        gap = " " if at and (word.spaced or (motif and at not in glued)) else ""
        letters += [gap, el("span", word.text((kind,)), **lit_by(take, at))]
    return el(
        ".letters.scroller", *filter(None, letters), tabindex=0, role="group", aria_label="The new song"
    )


def _body(chain: Sequence[Group]) -> list[Symbol | SymbolSet]:
    """Of one rule that does the work of the whole chain."""
    body = list(chain[0].body)
    for group in chain[1:]:
        at = body.index(group.head)
        body[at : at + 1] = group.body
    return body


def _heard(chain: Sequence[Group], singer: Singer, takes: Takes) -> dict[str, object]:
    """The syllables of an arrow. Of a set, the commonest."""
    left: list[tuple[str, Rule]] = []
    right: list[tuple[str, Rule]] = []
    for group in chain:
        rule = max(group.rules, key=singer.learned.usage.counts.__getitem__)
        before, _, after = Sides.of(rule)
        left += [(kind, rule) for kind in before]
        right[:0] = [(kind, rule) for kind in after]
    notes = left + right
    return hear(takes.pieced(tuple(kind for kind, _ in notes), [rule for _, rule in notes]))
