"""The scene of a set of songs. Each step is one of HML's rules, which glues two phrases into one."""

from collections.abc import Iterator

from gi_core.examples.menus import CREDITS
from gi_core.formats.signals.collection import listed
from gi_core.linear.grammar.words import Word
from gi_core.runs.description import Songs
from gi_core.runs.songs import Singer, singer_of
from gi_core.views.linear.strings import Speller
from gi_core.views.parts import caption, count, heading, note, say
from gi_core.views.scene import Node, Scene, chosen, el, frames, options, scroller, sends, timed
from gi_core.views.songs import grammar, kinds
from gi_core.views.songs.strip import Strip, strip
from gi_core.views.songs.takes import Takes, hear


def scene(run: Songs, empty: str = "λ") -> Scene:
    singer = singer_of(run)
    repertoire, takes = singer.repertoire, Takes(singer)
    word, number = Speller.of(repertoire.counts, empty), min(run.song, len(repertoire.songs) - 1)
    shown = strip(singer, repertoire.songs[number], takes, word)
    below = el(
        ".sung",
        el(
            ".stack.drawn",
            heading("The grammar", _remark(singer, number)),
            *grammar.graph(singer, takes, word),
        ),
        grammar.new_songs(singer, takes, word),
    )
    credit = note("" if run.files else CREDITS[run.example])
    lists = el(".halves.fill", _phrases(singer, takes, word), grammar.rules(singer, takes, word))
    panels = {
        "Song": el(".stack.fill", shown.node, below),
        "Kinds": kinds.panel(singer, run, takes),
        "Rules": el(".stack.fill", lists, note(_strays(singer)), credit),
    }
    names = options("songs", [el("button", name, type="button") for name in panels])
    controls = chosen("songs", [_controls(singer, number, shown), "", ""])
    picture = el(
        ".scene.songs",
        el(".caption", frames(_captions(singer, shown, takes, word)), aria_live="polite"),
        el(
            ".stack",
            el(".row.wraps.choosing", controls, el(".tabs", *names)),
            chosen("songs", list(panels.values())),
        ),
    )
    steps, start = len(singer.phrasing.phrases) + 1, singer.phrasing.motif
    return Scene(takes.around(picture), steps, start, run=str(singer.learned.songs), unit="Rule", first=0)


def _captions(singer: Singer, shown: Strip, takes: Takes, word: Speller) -> Iterator[Node]:
    repertoire, phrases = singer.repertoire, singer.phrasing.phrases
    found = f"{count(repertoire.counts.total(), 'syllable')} of {count(len(repertoire.counts), 'kind')}"
    letters = "A letter is a sound: click to hear it." if repertoire.sample_rate else "A letter is a sound."
    first = f"The labels name {found}." if repertoire.is_labelled else f"The sound falls into {found}."
    yield caption(
        first, "Step forward to find phrases." if phrases else "No pair comes three times: no phrases."
    )

    def heard(kinds: Word) -> Node:
        return el("button.mono", word.text(kinds), type="button", **hear(takes.pieced(kinds)))

    for number, (left, right, times) in enumerate(phrases, 1):
        where = f"in all. {letters}" if number in shown.rules else "in all, but not here."
        yield caption(
            say("{} and then {} keep coming. Glue them into one phrase.", heard(left), heard(right)),
            f"{times:,} times {where}",
        )


def _controls(singer: Singer, number: int, shown: Strip) -> Node:
    songs = singer.repertoire.songs

    listen = grammar.play_button(
        "Listen" if singer.voice.has_sound(songs[number].track) else "Follow", shown.take
    )
    if len(songs) == 1:
        return listen

    def turn(title: str, sign: str, by: int) -> Node:
        node = el("button.outlined", sign, type="button", aria_label=title, title=title)
        return sends(node, "show_song", (number + by) % len(songs))

    return el(
        ".row.turning",
        listen,
        turn("Previous song", "‹", -1),
        el(
            "span",
            f"Song {number + 1} of {len(songs)}",
            title=singer.repertoire.tracks[songs[number].track].name,
        ),
        turn("Next song", "›", 1),
    )


def _remark(singer: Singer, number: int) -> str:
    if number in singer.learned.strays:
        return "sets this stray song aside"
    if singer.learned.continued:
        return "lets the repeats go on"
    if rare := len(singer.learned.heard.rules) - len(singer.learned.usual.rules):
        return f"{count(rare, 'rare rule')} not shown"
    return "lights up as it plays"


def _strays(singer: Singer) -> str:
    strays, songs = singer.learned.strays, count(len(singer.learned.songs), "song")
    numbers = listed(f"song {number + 1}" for number in strays)
    aside = f" It sets aside as stray: {numbers}." if strays else ""
    return f"The grammar was learned from {songs}.{aside}"


def _phrases(singer: Singer, takes: Takes, word: Speller) -> Node:
    lines = [
        el(
            ".row",
            el("span.share", f"×{phrase.times:,}"),
            timed(
                el(
                    "button.chip",
                    word.text(phrase.kinds, 40),
                    type="button",
                    **hear(takes.pieced(phrase.kinds)),
                ),
                hot=[number],
            ),
        )
        for number, phrase in enumerate(singer.phrasing.phrases, 1)
    ]
    listing = el(".stack", *lines or [note("None.")], tabindex=0, role="group", aria_label="The phrases")
    return el(".stack", heading("The phrases", "in the order of HML’s rules"), scroller(listing))
