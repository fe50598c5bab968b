"""Test strings, and the rules that their wrong verdicts pass through."""

from collections.abc import Sequence
from itertools import chain, islice
from typing import NamedTuple

from gi_core.linear.analysis.comparison import compare
from gi_core.linear.grammar.budget import Budget
from gi_core.linear.grammar.cfg import Grammar
from gi_core.linear.grammar.derivations import Derivations
from gi_core.linear.grammar.listing import first_members
from gi_core.linear.grammar.parsing import LONGEST_NOT_LINEAR, Parse, parse_all
from gi_core.linear.grammar.rules import Rule, derived
from gi_core.linear.grammar.sample import Sample
from gi_core.linear.grammar.sets import Group, grouped
from gi_core.linear.grammar.words import in_order

SHORTEST = 8  # members of each grammar that are tests
COVERING = 150  # derivations of each grammar, through its rules and pairs of rules
LONGEST = 60  # symbols in the word of such a derivation


class Outcome(NamedTuple):
    expected: bool
    parse: Parse

    @property
    def wrong(self) -> bool:
        return self.expected != self.parse.accepted


class Suspect(NamedTuple):
    rule: Rule
    wrong: list[Outcome]
    right: list[Outcome]

    @property
    def wrongly_accepted(self) -> int:
        return sum(outcome.parse.accepted for outcome in self.wrong)

    @property
    def share_wrong(self) -> float:
        return len(self.wrong) / (len(self.wrong) + len(self.right) or 1)


def suggested_tests(grammar: Grammar, target: Grammar, effort: float = 1.0) -> Sample:
    """Strings labelled by the target: counterexamples, the shortest members, and some that try each rule."""
    strings = set(compare(grammar, target, effort=effort).words)
    for each in grammar, target:
        derivations = Derivations(each)
        strings.update(word for word in first_members(each, SHORTEST) if len(word) <= LONGEST_NOT_LINEAR)
        covering = chain(derivations.of_each_rule(), derivations.of_each_pair())
        strings.update(word for word in map(derived, islice(covering, COVERING)) if len(word) <= LONGEST)
    with Budget("Testing strings against the target"):
        positive = set(filter(target.accepts, strings))
    return Sample(positive, strings - positive)


def run_tests(grammar: Grammar, tests: Sample) -> list[Outcome]:
    """Wrong verdicts first, then shortest first."""
    parses = parse_all(grammar, in_order(tests.positive | tests.negative))
    outcomes = [Outcome(parse.word in tests.positive, parse) for parse in parses]
    return sorted(outcomes, key=lambda outcome: not outcome.wrong)


def suspects(grammar: Grammar, outcomes: Sequence[Outcome]) -> list[Suspect]:
    """All rules, the likeliest slip first.

    Each wrong acceptance uses a faulty rule, so those count most. Next counts the share of a rule's
    verdicts that are wrong. A wrong rejection is laid on the rule that got stuck, if one did.
    """
    found = {rule: Suspect(rule, [], []) for rule in grammar.rules}
    for outcome in outcomes:
        stuck = outcome.parse.stuck
        for rule in [stuck.nearest] if stuck and stuck.nearest and outcome.wrong else outcome.parse.involved:
            (found[rule].wrong if outcome.wrong else found[rule].right).append(outcome)
    return sorted(found.values(), key=_rank)


def suspect_groups(grammar: Grammar, outcomes: Sequence[Outcome]) -> list[tuple[Group, Suspect]]:
    """The same for the rules as they are written. A string counts once for all the rules of a set."""
    found = {suspect.rule: suspect for suspect in suspects(grammar, outcomes)}
    joined = []
    for group in grouped(grammar.rules):
        uses = {use.parse.word: use for rule in group.rules for use in found[rule].wrong + found[rule].right}
        wrong, right = ([use for use in uses.values() if use.wrong == to] for to in (True, False))
        joined.append((group, Suspect(group.rules[0], wrong, right)))
    return sorted(joined, key=lambda pair: _rank(pair[1]))


def _rank(suspect: Suspect) -> tuple[float, ...]:
    return -suspect.wrongly_accepted, -suspect.share_wrong, -len(suspect.wrong)
