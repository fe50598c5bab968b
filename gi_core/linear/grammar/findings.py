"""How a grammar was read, and what about it is likely to be a slip, in words."""

from collections.abc import Iterable

from gi_core.linear.grammar.cfg import Grammar
from gi_core.linear.grammar.reach import productive, useful_rules
from gi_core.linear.grammar.sets import abridged

MOST_LISTED = 14
_MIGHT_MEAN_EMPTY = {*"e#$^&_@!∅øØ€∧", "null", "nil", "empty", "none", "nothing"}


def summary(grammar: Grammar) -> str:
    """
    >>> summary(Grammar.parse("S -> a S bb | A"))
    'Start: S · Non-terminals: S A · Terminals: a bb'
    """
    if not grammar.rules:
        return "No rules"
    terminals = abridged(grammar.alphabet)
    names = _listed(map(str, grammar.nonterminals))
    return f"Start: {grammar.nonterminals[0]} · Non-terminals: {names} · Terminals: {_listed(terminals)}"


def finding(grammar: Grammar) -> str:
    """Why some non-terminals take no part in deriving a word, or "" if all do."""
    heads, alive = {rule.head for rule in grammar.rules}, productive(grammar.rules)
    if undefined := [str(name) for name in grammar.nonterminals if name not in heads]:
        advice = f"For a terminal, write '{undefined[0]}'."
        return f"No rule has the head {_listed(undefined, ' or ')}, so it derives nothing. {advice}"
    styles = [
        style for style in (str.isupper, str.istitle) if any(len(h.name) > 1 and style(h.name) for h in heads)
    ]
    beside_names = {s for rule in grammar.rules if rule.nonterminals for s in rule.body if isinstance(s, str)}
    if alike := sorted(
        word for word in beside_names if len(word) > 1 and any(style(word) for style in styles)
    ):
        return f"No rule has the head {_listed(alike, ' or ')}, so it is read as a terminal."
    if endless := [str(name) for name in grammar.nonterminals if name not in alive]:
        return f"No derivation from {_listed(endless, ' or ')} ever ends. Is a rule missing that stops it?"
    used = {rule.head for rule in useful_rules(grammar.rules)}
    if unused := [str(name) for name in grammar.nonterminals if name not in used]:
        return f"The start, {grammar.nonterminals[0]}, never leads to {_listed(unused, ' or ')}."
    return ""


def doubt(grammar: Grammar, other_symbols: Iterable[str]) -> str:
    """For a wrong verdict: a body that was read as a symbol, which the other side lacks, but might mean λ."""
    others, heads = set(other_symbols), {rule.head for rule in grammar.rules}
    for rule in grammar.rules:
        text = "".join(map(str, rule.body))
        is_foreign = not others.issuperset(map(str, rule.body)) and heads.isdisjoint(rule.body)
        if text.lower() in _MIGHT_MEAN_EMPTY and is_foreign:
            return f"In {rule}, {text} is read as written. For the empty string, write λ or lambda."
    return ""


def _listed(items: Iterable[str], gap: str = " ") -> str:
    shown = [item if len(item) <= 30 else f"{item[:30]}…" for item in items]
    rest = f" and {len(shown) - MOST_LISTED:,} more" if len(shown) > MOST_LISTED else ""
    return (gap.join(shown[:MOST_LISTED]) or "none") + rest
