"""The class tests, one a step, beside the classes of languages as nested sets."""

from collections.abc import Mapping

from gi_core.linear import Grammar
from gi_core.linear.analysis.classes import Breach, classify
from gi_core.linear.analysis.hierarchy import Standing, standings
from gi_core.views.linear.strings import Speller
from gi_core.views.parts import caption, heading, layout, note, shorten, table, verdict
from gi_core.views.scene import Node, Scene, el, frames, jumps, tabs, timed

MOST_RULES = 8

# name: where the paper defines it, what it asks
TESTS = {
    "linear": ("Section 2.1", "no rule has more than one non-terminal on its right"),
    "DL": ("Definition 1", "each rule is T → aUv or T → λ, with at most one for each T and a"),
    "Gen-DL": ("Definition 2", "apart from T → λ, no rule of T opens with a prefix of another’s opening"),
    "NH": ("Definition 3", "each rule is T → aUv or T → a, with at most one for each T and a"),
    "IJR": ("Definition 4", "no rule of T, even T → λ, opens with a prefix of another’s opening"),
    "linear LL(1)": ("Definition 5", "the next symbol always tells which rule to use"),
    "advanced form": ("Definition 10", "DL, with the longest suffixes and no useless or twin non-terminal"),
}
_OPENING = " An opening is the terminals before the non-terminal."

# name: what it means, and its box as grid lines: top, left, bottom, right
SETS = {
    "context-free": ("", "1 / 1 / -1 / -1"),
    "Lin": ("linear", "2 / 2 / -2 / -2"),
    "Det∩Lin": ("deterministic and linear", "3 / 3 / -4 / -3"),
    "DetLin": ("deterministic, one turn", "4 / 4 / -5 / -4"),
    "DL": ("the shaded box", "5 / 5 / -3 / -5"),
    "LinLL(1)": ("", "6 / 6 / -6 / -6"),
    "IJR-DL": ("", "7 / 7 / -7 / -7"),
    "NH-DL": ("", "8 / 8 / -8 / -8"),
}


def scene(grammar: Grammar, word: Speller) -> Scene:
    verdicts, known = classify(grammar), standings(grammar)
    lines = [
        timed(jumps(_line(name, found), now), hot=[now]) for now, (name, found) in enumerate(verdicts.items())
    ]
    left = el(
        ".stack",
        heading("The grammar", "as it is written"),
        table(".class-tests", "auto auto 1fr", *lines),
        frames(_culprits(found, word) for found in verdicts.values()),
    )
    right = tabs("classes", {"Its language": _sets(known), "Proofs": _proofs(known, word)})
    captions = (_caption(name, found, word) for name, found in verdicts.items())
    return Scene(layout(captions, left, right), len(verdicts), unit="Test")


def _caption(name: str, found: Breach | None, word: Speller) -> Node:
    place, demand = TESTS[name]
    title = "in advanced form" if name == "advanced form" else name
    sentence = f"Not {title}: {shorten(found.reason, 180)}" if found else f"The grammar is {title}."
    return caption(
        word.phrase(sentence), word.phrase(f"{place}:  {demand}.{_OPENING * ('opening' in demand)}")
    )


def _line(name: str, found: Breach | None) -> Node:
    answer = verdict(not found, "no" if found else "yes")
    return el("button.line", el("b", name), answer, el("span.note.end", TESTS[name][0]), type="button")


def _culprits(found: Breach | None, word: Speller) -> Node:
    if not found:
        return note("No rule breaks this test.")
    chips = word.rules(found.rules, MOST_RULES)
    return el(
        ".stack.culprit.fill",
        heading("Broken by", "another grammar for this language may pass"),
        el(".chips.wrapping.scroller", *chips, tabindex=0),
    )


def _standing(standing: Standing) -> Node:
    if standing.inside is None:
        return el("span.verdict.no", el("i", "?", aria_hidden="true"), "not known")
    return verdict(standing.inside, "in it" if standing.inside else "not in it")


def _sets(known: Mapping[str, Standing]) -> Node:
    boxes = [
        el(
            ".set"
            + {True: ".inside", False: ".outside", None: ""}[known[name].inside]
            + ".across" * (name == "DL"),
            el(".row", el("b", name), el("span.note", meaning), _standing(known[name])),
            style=f"grid-area:{area}",
        )
        for name, (meaning, area) in SETS.items()
    ]
    return el(
        ".stack.fill",
        el(".nested.fill", *boxes),
        note("Theorem 2, mended: the even palindromes are in DL and not in Det."),
    )


def _proofs(known: Mapping[str, Standing], word: Speller) -> Node:
    lines = [
        el(
            ".line",
            el("b", name),
            _standing(known[name]),
            el("span", shorten(word.phrase(known[name].reason), 200)),
        )
        for name in SETS
    ]
    return el(".scroller.fill", table(".proofs", "auto auto minmax(0, 1fr)", *lines), tabindex=0)
