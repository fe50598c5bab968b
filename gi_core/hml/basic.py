"""The paper's loop (Figure 4) in plain Python. Read this first.

It counts everything afresh for every pair, so it suits only short input. `hml.learn` is fast, and is tested
to give the same rules.

>>> rules, residual = learn([[1, 2, 1, 2, 3, 1, 2]])
>>> [(rule.left, rule.right, rule.symbol) for rule in rules], residual
([(1, 2, 4)], [[4, 4, 3, 4]])
"""

from collections import Counter
from itertools import chain, pairwise
from math import factorial, fsum, log2

from gi_core.hml.steps import Rule


def learn(
    sequences: list[list[int]], max_rules: int = 600, criterion: str = "multinomial"
) -> tuple[list[Rule], list[list[int]]]:
    """Again and again, replace the pair ab that raises the entropy rate most by a new symbol c."""
    rules: list[Rule] = []
    c = max(chain(*sequences), default=0) + 1
    while len(rules) < max_rules and (choices := candidates(sequences, c, criterion)):
        rule = best(choices, criterion)
        sequences = [replace(sequence, rule.left, rule.right, c) for sequence in sequences]
        rules.append(rule)
        c += 1
    return rules, sequences


def candidates(sequences: list[list[int]], c: int, criterion: str) -> list[Rule]:
    """A rule ab → c for each pair that occurs more than twice, with the change in h that it would make."""
    rules = []
    for a, b in {pair for sequence in sequences for pair in pairwise(sequence)}:
        after = [replace(sequence, a, b, c) for sequence in sequences]
        if (count := sum(sequence.count(c) for sequence in after)) > 2:
            rules.append(Rule(c, a, b, count, gain=rate(after, criterion) - rate(sequences, criterion)))
    return rules


def best(rules: list[Rule], criterion: str) -> Rule:
    """The highest gain, up to rounding. A tie goes to the more frequent pair, then to the lower symbols."""
    top = max(rule.gain for rule in rules)
    tied = rules if criterion == "frequency" else [rule for rule in rules if rule.gain >= top - 1e-13]
    return min(tied, key=lambda rule: (-rule.count, rule.left, rule.right))


def replace(sequence: list[int], a: int, b: int, c: int) -> list[int]:
    """ab → c, from the left."""
    result: list[int] = []
    for symbol in sequence:
        if result[-1:] == [a] and symbol == b:
            result[-1] = c
        else:
            result.append(symbol)
    return result


def rate(sequences: list[list[int]], criterion: str) -> float:
    """The entropy rate h in bits a symbol: multinomial, or else Shannon's (equation 2)."""

    def phi(n: int) -> float:
        return n * log2(n) - (log2(factorial(n)) if criterion == "multinomial" else 0)

    counts = Counter(chain(*sequences))
    length = counts.total()
    return (phi(length) - fsum(map(phi, counts.values()))) / length if length else 0.0
