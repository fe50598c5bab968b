"""Parsing a string in the player: its ends are eaten, the path lights up and the tree grows."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from gi_core.linear import Grammar, NonTerminal, Rule
from gi_core.linear.grammar.findings import doubt, finding
from gi_core.linear.grammar.parsing import Parse, Sides, Stuck, is_linear, second_parse
from gi_core.linear.grammar.rules import Symbol
from gi_core.linear.grammar.words import Word
from gi_core.views.linear.drawing import whole_grammar
from gi_core.views.linear.strings import Speller
from gi_core.views.linear.tree import tree
from gi_core.views.parts import caption, count, layout, mono, note, say, shorten
from gi_core.views.scene import Node, Scene, el, fixed, frames, tabs

MOST_RULES = 150
ROOM = 24  # letters for each part of the string


def scene(
    grammar: Grammar,
    parse: Parse,
    expected: bool | None,
    panels: Mapping[str, Node],
    word: Speller,
    just_graph: bool = False,
) -> Scene:
    """One step to begin, one for each rule, and one for the verdict. `panels` are further tabs.

    With `just_graph`, the list of rules is notation.
    """
    rules = parse.rules[:MOST_RULES]
    last = len(rules) + 1
    hot: dict[Rule, list[int]] = defaultdict(list)
    lit: dict[Rule, range] = {}
    current: dict[NonTerminal, list[int]] = defaultdict(
        list, {name: [0] for name in grammar.nonterminals[:1]}
    )
    for step, rule in enumerate(rules, 1):
        hot[rule].append(step)
        lit.setdefault(rule, range(step + 1, last + 1))
        for name in rule.nonterminals[:1]:
            current[name].append(step)
    if parse.stuck and parse.stuck.at:
        current[parse.stuck.at].append(last)
    if parse.stuck and parse.stuck.nearest:
        hot[parse.stuck.nearest].append(last)
    second = second_parse(grammar, parse)
    states = list(
        _linear_states(grammar, parse, word) if is_linear(grammar) else _forms(grammar, parse, word)
    )
    captions = [
        _opening(grammar, parse, expected, word),
        *(text for text, _ in states),
        _verdict(grammar, parse, expected, bool(second), word),
    ]
    strings = [_bites(parse, word, 0, 0, len(parse.word), len(parse.word)), *(string for _, string in states)]
    left = el(
        ".stack.graph-only" if just_graph else ".stack",
        frames([*strings, _remains(parse, word)]),
        *whole_grammar(grammar, word, hot, lit, current),
    )
    grown = (
        tree(grammar.nonterminals[0], rules, last, word.empty)
        if grammar.rules
        else note("No rules, so no tree.")
    )
    trees = {"Tree": grown}
    if second:
        other = second.rules[:MOST_RULES]
        trees["Second tree"] = fixed(tree(grammar.nonterminals[0], other, empty=word.empty), len(other) + 1)
    return Scene(
        layout(captions, left, tabs("parse", trees | dict(panels)), graph_first=is_linear(grammar)),
        steps=last + 1,
        marks=range(1, last) if last < 30 else range(10, last, 10),
        run=f"{grammar} {parse.word}",
        pace=0.8,
        has_notation=just_graph,
    )


def _opening(grammar: Grammar, parse: Parse, expected: bool | None, word: Speller) -> Node:
    hope = "" if expected is None else " It should." if expected else " It should not."
    how = "Play to follow the rules."
    if is_linear(grammar):
        how += " In a linear grammar each rule eats from the two ends of the string."
    if expected is not None:
        how = (
            "Play to follow the rules. What it should do is known from your tests, the sample or the target."
        )
    return caption(say("Does this grammar derive {}?{}", word(parse.word, 40), hope), finding(grammar) or how)


def _linear_states(grammar: Grammar, parse: Parse, word: Speller) -> Iterator[tuple[Node, Node]]:
    written = {rule: group for group in grammar.groups for rule in group.rules}
    left, right = 0, len(parse.word)
    for rule in parse.rules[:MOST_RULES]:
        before, inner, after = Sides.of(rule)
        i, j = left + len(before), right - len(after)
        if not inner:
            deed = say("eats all that is left, {}", word(before)) if before else "ends it: nothing is left"
        elif before and after:
            deed = say("eats {} on the left and {} on the right", word(before), word(after))
        elif before or after:
            deed = say("eats {} on the {}", word(before or after), "left" if before else "right")
        else:
            deed = "eats nothing"
        rest = (
            say("{} must now derive {}.", str(inner), word(parse.word[i:j], 40))
            if inner
            else "The derivation is complete."
        )
        yield (
            caption(say("{} {}.", word.inline(written[rule]), deed), rest),
            _bites(parse, word, left, i, j, right),
        )
        left, right = i, j


def _forms(grammar: Grammar, parse: Parse, word: Speller) -> Iterator[tuple[Node, Node]]:
    """For a grammar that is not linear: the string is written from the left."""
    done = 0
    pending: list[Symbol] = [grammar.nonterminals[0]]
    for rule in parse.rules[:MOST_RULES]:
        pending[:1] = rule.body
        written = next(
            (n for n, symbol in enumerate(pending) if isinstance(symbol, NonTerminal)), len(pending)
        )
        del pending[:written]
        rest = (
            say("Still to expand: {}", el("span.mono", *word.symbols(pending[:12])))
            if pending
            else "The derivation is complete."
        )
        end = len(parse.word)
        yield (
            caption(say("{} replaces the leftmost non-terminal.", word.inline(rule)), rest),
            _bites(parse, word, done, done + written, end, end),
        )
        done += written


def _bites(parse: Parse, word: Speller, *cuts: int, middle: str = ".middle") -> Node:
    """The string in five parts: eaten, this bite, the middle, this bite, eaten."""
    ends = zip((0, *cuts), (*cuts, len(parse.word)), strict=True)
    texts = [
        word.text(parse.word[a:b], ROOM) + (" " if word.spaced else "") if a < b else "" for a, b in ends
    ]
    kinds = ".eaten", ".bite", middle, ".bite", ".eaten"
    parts = [el(f"span{kind}", text) for kind, text in zip(kinds, texts, strict=True) if text]
    return el(
        ".bites", *parts or [el("span.eaten", word.empty)], style=f"--letters:{len(''.join(texts)) + 1}"
    )


def _remains(parse: Parse, word: Speller) -> Node:
    if not parse.stuck:
        return _bites(parse, word, *[len(parse.word)] * 4)
    left, right = parse.stuck.left, min(parse.stuck.right, len(parse.word))
    return _bites(parse, word, left, left, right, right, middle=".middle.stuck")


def _verdict(grammar: Grammar, parse: Parse, expected: bool | None, ambiguous: bool, word: Speller) -> Node:
    judged = (
        "."
        if expected is None
        else ", as it should be."
        if expected == parse.accepted
        else ", which is wrong."
    )
    sentence = say("{} is {}{}", word(parse.word, 40), "accepted" if parse.accepted else "rejected", judged)
    hidden = len(parse.rules) - MOST_RULES
    detail = [f"After {count(hidden, 'rule')} not shown: " if hidden > 0 else "", reason(parse, word)]
    if ambiguous:
        detail.append(el("b", " It is ambiguous: see Second tree for another derivation."))
    elif not parse.accepted and expected is not False:
        detail.append(f" {word.phrase(doubt(grammar, parse.word))}")
    return caption(sentence, el("span", *detail))


def reason(parse: Parse, word: Speller) -> Node:
    """Why the verdict is what it is, in one sentence."""
    stuck = parse.stuck
    if not stuck:
        return f"It is derived in {count(len(parse.rules), 'step')}."
    if not stuck.at:
        return _reason_from_the_left(parse.word, stuck, word)
    name, middle = mono(shorten(str(stuck.at), 12)), parse.word[stuck.left : stuck.right]
    if not middle:
        return say("Nothing is left, but {} has no rule to {}.", name, word.empty)
    if not stuck.nearest:
        return say("{} is left, and no rule of {} fits its start.", word(middle), name)
    before, inner, after = Sides.of(stuck.nearest)
    rule = word.inline(stuck.nearest)
    if not inner:
        return say("{} is left, but {} writes just {}.", word(middle), rule, word(before))
    if len(middle) < len(before) + len(after):
        return say("{} is left, too short for {}.", word(middle), rule)
    return say("{} is left, but {} needs it to end in {}.", word(middle), rule, word(after))


def _reason_from_the_left(string: Word, stuck: Stuck, word: Speller) -> Node:
    if not stuck.right:
        return "The language is empty."
    rule = word.inline(stuck.nearest) if stuck.nearest else None
    if stuck.right > len(string):
        return say("The string ends before {} does.", rule) if rule else "Every derivation writes something."
    start = word(string[: stuck.right])
    if rule:
        return say(
            "No member starts with {}, and {} is stuck at {}.",
            start,
            rule,
            word(string[stuck.left : stuck.right]),
        )
    return say("No member starts with {}.", start)
