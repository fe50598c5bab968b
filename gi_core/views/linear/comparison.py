"""Two grammars side by side: where they differ, or one beside its canonical form."""

from collections import defaultdict
from collections.abc import Sequence

from gi_core import linear
from gi_core.linear import Comparison, Grammar, NonTerminal, Rule
from gi_core.linear.grammar.findings import doubt, finding
from gi_core.linear.grammar.parsing import parse_all
from gi_core.linear.grammar.words import Word
from gi_core.linear.learners.diagnosis import LabelledString
from gi_core.views.linear.drawing import whole_grammar
from gi_core.views.linear.parse import reason
from gi_core.views.linear.strings import Speller
from gi_core.views.parts import button, caption, count, heading, layout, note, say, verdict
from gi_core.views.scene import Node, Scene, el, frames, sends


def scene(grammar: Grammar, target: Grammar, found: Comparison, word: Speller, offer: Node = "") -> Scene:
    """One step for each string that was `found` in just one language. `offer` stands below the grammar."""
    strings = found.words
    slip = word.phrase(doubt(grammar, target.alphabet) or doubt(target, grammar.alphabet) or finding(grammar))
    captions = []
    for string in strings:
        has, lacks = (
            ("This grammar", "the target") if string in found.only_first else ("The target", "this grammar")
        )
        rank = "A shortest string" if found.is_shortest(string) else "A string"
        detail = (
            slip or f"{rank} that is in just one of the two languages. Yellow marks the rules that it uses."
        )
        captions.append(caption(say("{} derives {}, but {} does not.", has, word(string, 40), lacks), detail))
    if found.same:
        captions = [caption("The same language.", "An exact answer, for strings of every length.")]
    elif not strings:
        sentence = f"No difference up to length {found.up_to}, nor in {count(found.tried, 'longer string')}."
        captions = [
            caption(sentence, "No exact test applies to these two grammars, so others may still differ.")
        ]
    left = _side("This grammar", grammar, strings, word, offer)
    right = _side("The target", target, strings, word, "")
    return Scene(
        layout(captions, left, right),
        len(captions),
        run=f"{grammar} {target}",
        unit="String" if strings else "Step",
    )


def offer_string(lesson: LabelledString, word: Speller) -> Node:
    label = say(
        "Add {} as {} and learn again", word(lesson.word, 12), "positive" if lesson.positive else "negative"
    )
    add = sends(button(label, primary=True), "add", [(lesson.word, lesson.positive)])
    why = "After a fallback, counterexamples may never help. "
    why += "This is the shortest missing string of the characteristic sample."
    return el(".stack", el(".row", add), *([note(why)] if lesson.after_fallback else []))


def offer_other_end(direction: str | None) -> Node:
    """For a target that the learner cannot be expected to reach. `direction` is an end from which it can."""
    if not direction:
        return note("The target could not be brought to DL form, so no number of examples may be enough.")
    why = f"More strings may never help: we find a DL form of the target only from the {direction}."
    turn = sends(button(f"Search from the {direction}", primary=True), "search", direction)
    return el(".stack", el(".row", turn), note(why))


def offer_more_effort() -> Node:
    return el(".row", sends(button("Try more strings", primary=True), "more"))


def _side(title: str, grammar: Grammar, strings: Sequence[Word], word: Speller, footer: Node) -> Node:
    hot: dict[Rule, list[int]] = defaultdict(list)
    current: dict[NonTerminal, list[int]] = defaultdict(list)
    outcomes: list[Node] = []
    for step, parse in enumerate(parse_all(grammar, strings)):
        for rule in parse.involved:
            hot[rule].append(step)
        if parse.stuck and parse.stuck.at:
            current[parse.stuck.at].append(step)
        said = verdict(
            parse.accepted, say("{} {}", "accepts" if parse.accepted else "rejects", word(parse.word))
        )
        outcomes.append(el(".stack.outcome", el(".row", heading(title), said), note(reason(parse, word))))
    drawing = whole_grammar(grammar, word, hot, current=current)
    return el(".stack", frames(outcomes or [heading(title)]), *drawing, footer)


def canonical(grammar: Grammar, word: Speller) -> Scene:
    normal = linear.canonical(grammar)
    sizes = [count(len(g.nonterminals), "non-terminal") for g in (grammar, normal)]
    sentence = (
        "This grammar is in canonical form already."
        if normal == grammar
        else "Every grammar for this language has the canonical form on the right."
    )
    detail = "Common endings are written as early as can be, and equal non-terminals merge (Definition 11)."
    left, right = (
        el(".stack", heading(title, size), *whole_grammar(g, word))
        for title, size, g in zip(("As written", "Canonical form"), sizes, (grammar, normal), strict=True)
    )
    return Scene(layout([caption(sentence, detail)], left, right), steps=1)
