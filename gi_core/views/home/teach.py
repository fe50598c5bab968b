"""Teach the computer: the examples, its question, the picture of its rule, and what it makes up."""

from itertools import islice

from gi_core.linear import members
from gi_core.runs.changes import Change, change_between
from gi_core.runs.description import Teach
from gi_core.runs.teaching import CONVINCED, Taught, agreed_in_a_row, before, examples_of, starter_of, taught
from gi_core.views.home.pieces import entry, example_list, how_to_read, picture, right_or_wrong, shown, title
from gi_core.views.parts import button, note, say
from gi_core.views.scene import Node, Scene, el, sends

WHY = {
    "rivals": "It asks because two rules still fit.",
    "untried": "It asks because no example shows this.",
    "mixed": "It mixed two of your examples.",
    "member": "It is checking its rule.",
    "near miss": "It is checking its rule.",
}


def scene(run: Teach) -> Scene:
    now, earlier = taught(run), before(run)
    change = change_between(taught(earlier), now) if earlier else None
    hint = "Click beads to make a row" if starter_of(run).beads else "Type another, then Enter"
    is_changed = run.examples != examples_of(starter_of(run))
    again = sends(el("button.remove.end", "Start again", type="button"), "start_again") if is_changed else ""
    left = el(
        ".stack.side",
        el(".row", title("Your examples"), again),
        example_list(run, editable=True),
        entry(
            run,
            hint if run.examples or starter_of(run).beads else "Type an example, then Enter",
            ("✓ Add as right", ["answer", True]),
            ("✗ Add as wrong", ["answer", False]),
        ),
    )
    rule = [
        title("Its rule so far", how_to_read(now.picture)),
        picture(run, now.picture, change.rules if change else ()),
    ]
    right = el(
        ".stack.main", _question(run, now, change), *(rule if now.grammar.rules else []), *_made_up(run, now)
    )
    return Scene(el(".home", left, right))


def _question(run: Teach, now: Taught, change: Change | None) -> Node:
    told = _told(run, now, change) if change else note("Answer, and watch the picture of its rule.")
    if not now.sample.positive:
        return el(
            ".stack.asking",
            title("Think of a rule"),
            el(".big", "Type a few things that follow it."),
            note("Prices, times, phone numbers or short sentences work well."),
        )
    if not now.question:
        return el(
            ".stack.asking", title("It has no question yet"), el(".big", "Give it another example."), told
        )
    text = now.text(now.question.word)
    return el(
        ".stack.asking",
        title(starter_of(run).asking, WHY[now.question.purpose]),
        el(".row.wraps", el(".big", shown(run, text)), el(".end", right_or_wrong("answer", text))),
        told,
    )


def _told(run: Teach, now: Taught, change: Change) -> Node:
    """One sentence on what the last answer did, and the way back."""

    def quoted(text: str) -> Node:
        return say("“{}”", shown(run, text))

    assert run.changed
    text, was = run.changed
    is_right = dict(run.examples).get(text)
    if change.is_same and is_right is not None and agreed_in_a_row(run) == CONVINCED:
        sentence: Node = el("b", "It keeps agreeing with you. It seems to have your rule!")
    elif change.is_same:
        sentence = "Its rule is still the same." if is_right is None else "It agrees, so its rule stays."
    elif change.repeats and is_right:
        sentence = say("It learned that {} may repeat.", quoted(change.repeats))
    elif change.gained and (is_right is not False or not change.lost):
        sentence = say("Its rule changed: now it also allows {}.", quoted(now.text(change.gained)))
    elif change.lost:
        sentence = say("Its rule changed: it no longer allows {}.", quoted(now.text(change.lost)))
    else:
        verb = "now allows" if now.grammar.accepts(now.word(text)) else "no longer allows"
        sentence = say(f"Its rule changed: it {verb} {{}}.", quoted(text))
    back = ("forget", text) if was is None else ("answer", text, was)
    return el(".row.told", el("span", sentence, role="status"), el(".end", sends(button("Undo"), *back)))


def _made_up(run: Teach, now: Taught) -> list[Node]:
    chips = [
        sends(
            el(
                "button.made-up",
                shown(run, text),
                el("span.note", " wrong?"),
                type="button",
                aria_label=f"{text} is wrong",
            ),
            "answer",
            text,
            False,
        )
        for text in map(now.text, now.made_up)
    ]
    return (
        [title("It made these up", "click any that is wrong"), el(".row.wraps", *chips)]
        if chips
        else _only_listed(now)
    )


def _only_listed(now: Taught) -> list[Node]:
    derived = islice(members(now.grammar), len(now.sample.positive) + 1)
    is_list = now.sample.positive and all(word in now.sample.positive for word in derived)
    return [title("It has made up nothing", "so far its rule only lists your examples")] if is_list else []
