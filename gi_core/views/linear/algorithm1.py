"""A run of Algorithm 1 as a scene."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import islice

from gi_core.linear import Grammar, NonTerminal, Rule
from gi_core.linear.analysis.algorithm1 import Close, Drop, Factor, Rewrite, Substitute, algorithm1, rewritten
from gi_core.linear.analysis.classes import breach
from gi_core.linear.grammar.sets import grouped
from gi_core.views.linear.pseudocode import lit_lines
from gi_core.views.linear.strings import Speller, named
from gi_core.views.parts import caption, count, heading, layout, note, say, shorten, verdict
from gi_core.views.scene import Node, Scene, el, frames, scroller, timed

MOST_STEPS = 100
MOST_RULES = 150
MOST_CHANGED = 12
PLAIN_DL = "In a DL grammar, the next symbol always says which rule to take."

# The paper's five lines, less "end while". The starred lines mend the cases that it leaves out.
PSEUDOCODE = (
    "while G is not DL:",
    "      choose T, a with a rule T → auT′v, u ≠ λ",
    "      U = {v : T → auT′v is a rule}",
    "      T → aT″lcs(U);  T″ → uT′v less lcs(U)",
    "   * or turn T → u into T → uT₀;  T₀ → λ",
    "   * or turn T → T′v into T → zv, for each T′ → z",
)
_LINES = {Factor: (2, 3, 4), Close: (5,), Substitute: (6,), Drop: (6,)}


def scene(grammar: Grammar, word: Speller) -> Scene:
    """Raises an InputError, which names the rule, for a grammar that is not Gen-DL."""
    run = list(islice(algorithm1(grammar), MOST_STEPS + 1))
    steps = run[:MOST_STEPS]
    captions, panels = zip(*_story(grammar, steps, word), strict=True)
    rules = {0: _rules(grammar, steps, word)}
    if len(run) > len(steps):
        skipped = f"at the end: steps after the first {MOST_STEPS} are not shown"
        rules[len(captions) - 1] = _rules(rewritten(grammar), (), word, skipped)
    running = [(1,), *(_LINES[type(step)] for step in steps), (1,)]
    right = el(
        ".stack",
        frames(panels),
        heading("Algorithm 1", "the paper leaves out the starred cases"),
        el(".pseudocode", *lit_lines(PSEUDOCODE, running, word)),
    )
    return Scene(layout(captions, frames(rules), right), steps=len(captions), has_notation=True)


def _story(grammar: Grammar, steps: Sequence[Rewrite], word: Speller) -> list[tuple[Node, Node]]:
    """A caption and a panel for each step, with one for the start and one for the end."""
    done = el(
        ".stack.fill",
        verdict(True, "DL"),
        note(word.phrase("Each rule is T → aUv or T → λ, one for each T and a.")),
    )
    if not (found := breach(grammar, "DL")):
        detail = "Algorithm 1:  G is DL, so the loop does not run."
        return [(caption("This grammar is DL already: there is nothing to rewrite.", PLAIN_DL, detail), done)]
    opening = caption(
        f"Not DL yet: {shorten(word.phrase(found.reason), 180)}",
        f"{PLAIN_DL} These rules can be rewritten so.",
        "Algorithm 1:  G is Gen-DL, so it can be rewritten as a DL grammar for the same language.",
    )
    result = rewritten(grammar)
    ending = caption(
        f"Done: a DL grammar for the same language, with {count(len(grouped(result.rules)), 'rule')}.",
        PLAIN_DL,
        f"Algorithm 1:  the loop ends. ‖G‖ went from {_size(grammar):,} to {_size(result):,}.",
    )
    return [
        (opening, el(".change.fill.scroller", _column("In the way", found.rules, word, ".culprit"))),
        *((_caption(step, word), _change(step, word)) for step in steps),
        (ending, done),
    ]


def _size(grammar: Grammar) -> int:
    return sum(len(rule.body) + 1 for rule in grammar.rules)


def _caption(step: Rewrite, word: Speller) -> Node:
    first = step.removed[0]
    rule = word.inline(first)
    head = named(first.head)
    match step:
        case Close(empty=empty):
            sentence = say(
                "{} has no non-terminal, so it now ends in {}, which derives only {}.",
                rule,
                named(empty),
                word.empty,
            )
            detail = say(
                "Algorithm 1, a starred case:  u = {} and T₀ = {}.", _body(first, word), named(empty)
            )
        case Factor(symbol=symbol, suffix=suffix, new=new):
            a, several = word((symbol,)), len(step.removed) > 1
            kept = say("{} and the ending {}", a, word(suffix)) if suffix else a
            if several:
                subject = say(f"{len(step.removed):,} rules of {{}} start with {{}}: one keeps", head, a)
            else:
                subject = say("{} opens with several terminals: it keeps", rule)
            sentence = say("{} {}, and {} takes the rest.", subject, kept, named(new))
            detail = say(
                "Algorithm 1:  T = {}, a = {}, lcs(U) = {}, and T″ = {} is new.",
                *(head, a, word(suffix), named(new)),
            )
        case Substitute(inner=inner, shared=shared):
            sentence = say(
                "{} starts with a non-terminal, so {} takes over the rules of {}.", rule, head, named(inner)
            )
            joined = (
                say(" Two rules would start with {}, so they are joined.", word((shared,))) if shared else ""
            )
            detail = say("Algorithm 1, a starred case:  T = {} and T′ = {}.{}", head, named(inner), joined)
        case Drop(inner=inner):
            sentence = say("{} goes, since {} derives no string.", rule, named(inner))
            rest = " T is the start, so all rules go." * (len(step.removed) > 1)
            detail = say("Algorithm 1, a starred case:  T′ = {} has no usable rule.{}", named(inner), rest)
    return caption(sentence, "The rules change, and the language stays the same.", detail)


def _body(rule: Rule, word: Speller) -> Node:
    return el("span.mono", *word.symbols(rule.body))


def _change(step: Rewrite, word: Speller) -> Node:
    removed, added = (
        _column("Removed", step.removed, word, ".gone"),
        _column("Added", step.added, word, ".new"),
    )
    return el(".change.fill.scroller", removed, added, tabindex=0)


def _column(title: str, rules: Sequence[Rule], word: Speller, selector: str) -> Node:
    return el(f".stack{selector}", heading(title), *word.rules(rules, MOST_CHANGED))


def _rules(grammar: Grammar, steps: Sequence[Rewrite], word: Speller, remark: str = "") -> Node:
    """A row for each head. A removed rule stays, struck out, for the step that removes it."""
    born = dict.fromkeys(grammar.rules, 0)
    lives: dict[tuple[int, int | None], list[Rule]] = defaultdict(list)
    for now, step in enumerate(steps, 1):
        for rule in filter(born.__contains__, step.removed):
            lives[born.pop(rule), now].append(rule)
        born |= dict.fromkeys(step.added, now)
    for rule, start in born.items():
        lives[start, None].append(rule)
    place = {rule: number for number, rule in enumerate(grammar.rules)}
    chips = [(group, start, end) for (start, end), rules in lives.items() for group in grouped(rules)]
    chips.sort(key=lambda chip: (chip[1], place.get(chip[0].rules[0], 0)))
    rows: dict[NonTerminal, list[Node]] = {}
    listed: Counter[int] = Counter()
    for group, start, end in chips:
        listed[start] += 1
        if listed[start] <= (MOST_CHANGED if start else MOST_RULES):
            classes = {"hot": [start] if start else [], "gone": [end] if end else []}
            rows.setdefault(group.head, []).append(
                timed(word.written(group), start, end and end + 1, **classes)
            )
    cut = sum(map(len, rows.values())) < len(chips)
    limit = note(f"Only the first {MOST_RULES} rules, and {MOST_CHANGED} from each step, are listed.")
    listing = el(".stack.by-head.fill", *(el(".chips.wrapping", *row) for row in rows.values()), tabindex=0)
    return el(".stack", heading("Rules", remark), limit if cut else "", scroller(listing))
