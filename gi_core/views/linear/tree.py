"""The tree of a derivation, growing by one rule a step."""

from collections.abc import Sequence

from gi_core.linear import NonTerminal, Rule
from gi_core.views.linear.strings import visible
from gi_core.views.parts import shorten
from gi_core.views.scene import Node
from gi_core.views.tree import Branch, drawn

WIDEST = 6  # rules of a linear derivation whose leaves still fit side by side


def tree(start: NonTerminal, rules: Sequence[Rule], verdict: int = -1, empty: str = "λ") -> Node:
    """`rules` is a leftmost derivation, finished or not. Rule n is applied in step n + 1.

    At step `verdict`, the view goes to where the derivation ended.
    """
    pending = [root := Branch(shorten(str(start), 10), inner=True)]
    end = root
    for step, rule in enumerate(rules, 1):
        end = pending.pop()
        end.children = [
            Branch(shorten(visible(str(s)), 10), isinstance(s, NonTerminal), step)
            for s in rule.body or (empty,)
        ]
        pending += [child for child in reversed(end.children) if child.inner]
    (pending[-1] if pending else end).current.append(verdict)
    narrow = len(rules) > WIDEST and all(len(rule.nonterminals) <= 1 for rule in rules)
    return drawn(root, "The tree of the derivation", narrow=narrow)
