"""What one example did to a learned rule."""

from typing import NamedTuple

from gi_core import linear
from gi_core.linear import Grammar, NonTerminal, Rule
from gi_core.linear.grammar.words import Word
from gi_core.runs.teaching import Taught

SHOWN = 6  # differences that are looked through, for one that is not the example itself


class Change(NamedTuple):
    """The `rules` are new. It now accepts `gained` but not `lost`, and the symbol `repeats` may repeat."""

    is_same: bool
    rules: list[Rule]
    gained: Word | None = None
    lost: Word | None = None
    repeats: str | None = None


def change_between(old: Taught, new: Taught) -> Change:
    found = linear.compare(new.grammar, old.grammar, most=SHOWN)
    if found.same:
        return Change(True, [])
    had = set(_by_ways(old.picture).values())
    rules = [rule for rule, ways in _by_ways(new.picture).items() if ways not in had]
    given = new.sample.positive | new.sample.negative | old.sample.positive
    gained, lost = (
        next((word for word in words if word not in given and new.is_fit(word)), None)
        for words in (found.only_first, found.only_second)
    )
    loops = [str(rule.body[0]) for rule in rules if rule.body[1:] == (rule.head,)]
    return Change(False, rules, gained, lost, loops[0] if len(loops) == 1 else None)


def _by_ways(grammar: Grammar) -> dict[Rule, tuple[object, ...]]:
    """Each rule with the shortest way to a non-terminal in place of its name, which may change."""
    ways: dict[NonTerminal, tuple[object, ...]] = dict.fromkeys(grammar.nonterminals[:1], ())
    for rule in grammar.rules:
        for target in rule.nonterminals:
            ways.setdefault(target, (*ways[rule.head], rule.body[0]))
    return {
        rule: (ways[rule.head], *(ways[s] if isinstance(s, NonTerminal) else s for s in rule.body))
        for rule in grammar.rules
    }
