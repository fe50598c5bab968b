"""The kinds of syllable: examples side by side, and the means to change them."""

from gi_core.hml.songs.kinds import MOST_KINDS
from gi_core.runs.description import Songs
from gi_core.runs.songs import Singer
from gi_core.runs.songs.repertoire import NAME
from gi_core.views.parts import button, count, note
from gi_core.views.scene import Node, el, sends
from gi_core.views.songs.spectrograms import spectrogram
from gi_core.views.songs.takes import Takes, hear, lit_by


def panel(singer: Singer, run: Songs, takes: Takes) -> Node:
    counts, voice = singer.repertoire.counts, singer.voice
    longest = max(each.seconds for some in voice.examples.values() for each in some)
    rows = []
    for kind, examples in voice.examples.items():
        pictures = [
            el(
                "button.example",
                spectrogram(voice.samples(each), voice.sample_rate),
                type="button",
                style=f"flex-grow:{each.seconds / longest / len(examples):.3f}",
                aria_label=f"Hear example {number} of {kind}",
                **hear(take := takes.single(each)),
                **lit_by(take, 0),
            )
            for number, each in enumerate(examples, 1)
            if voice.has_sound(each.track)
        ]
        name = el(
            "input.name", value=kind, maxlength=NAME.most, aria_label=f"Name of {kind}", autocomplete="off"
        )
        rows.append(
            el(
                ".kind",
                _field(name, "edit", "rename", kind),
                el("span.note.times", f"×{counts[kind]:,}"),
                el(".examples", *pictures),
                _changes(
                    kind, [other for other in counts if other != kind], bool(pictures) and counts[kind] > 1
                ),
            )
        )
    cards = el(".kinds.scroller", *rows, tabindex=0, role="group", aria_label="The kinds")
    return el(".stack.fill", _header(singer, run), cards)


def _header(singer: Singer, run: Songs) -> Node:
    repertoire = singer.repertoire
    kinds, buttons = len(repertoire.counts), []
    if not repertoire.is_labelled:
        about = "Sort the syllables again. This undoes your changes to the kinds."
        wanted = {"Fewer kinds": min(kinds - 1, MOST_KINDS), "More kinds": kinds + 1}
        most = min(MOST_KINDS, repertoire.counts.total())
        choices = {title: number for title, number in wanted.items() if 1 <= number <= most}
        for title, number in (choices | ({"As found": 0} if run.kinds else {})).items():
            buttons.append(
                sends(el("button.outlined", title, type="button", title=about), "sort_again", number)
            )
    undo = [sends(button("Undo"), "undo")] if run.edits else []
    hint = "Click an example to hear it." if repertoire.sample_rate else "There is no sound to these labels."
    summary = el("b", f"{count(kinds, 'kind')} of syllable.")
    return el(".row.wraps", summary, note(hint), el(".row.wraps.end", *undo, *buttons))


def _changes(kind: str, others: list[str], can_split: bool) -> Node:
    options = [el("option", "Join to…", value=""), *(el("option", other, value=other) for other in others)]
    join = _field(el("select.outlined", *options, aria_label=f"Join {kind} to"), "edit", "rename", kind)

    def change(title: str) -> Node:
        node = el("button.outlined", title, type="button", aria_label=f"{title} {kind}")
        return sends(node, "edit", title.lower(), kind)

    return el(
        ".changes",
        join if others else "",
        change("Split") if can_split else "",
        change("Drop") if others else "",
    )


def _field(node: Node, *message: object) -> Node:
    """Like `sends`, for a box or a menu, whose value ends the message."""
    return {"kind": "field", "node": node, "message": message}
