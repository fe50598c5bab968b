"""A grammar that does not nest, written so that it can be read from left to right."""

from gi_core.linear.grammar.cfg import Grammar
from gi_core.linear.grammar.rules import NonTerminal, Rule
from gi_core.linear.grammar.words import Word

GROWTH = 3  # times as many non-terminals, past which the suffixes stay. Rules that nest never end.


def without_suffixes(grammar: Grammar) -> Grammar:
    """For a DL grammar. A non-terminal of the result is an old one with the suffixes that are still owed.

    >>> print(without_suffixes(Grammar.parse("S -> aAbc\\nA -> aA | λ")))
    S -> aA
    A -> aA | bc
    """
    if not (table := grammar.table) or not grammar.rules:
        return grammar
    states: list[tuple[int, Word]] = [(0, ())]
    rules = []
    for number, (state, owed) in enumerate(states):
        if len(states) > GROWTH * len(table.moves):
            return grammar
        head = NonTerminal.numbered(number)
        for a, (target, suffix) in table.moves[state].items():
            if (target, suffix + owed) not in states:
                states.append((target, suffix + owed))
            rules.append(Rule(head, (a, NonTerminal.numbered(states.index((target, suffix + owed))))))
        if state in table.final:
            rules.append(Rule(head, owed))
    return Grammar(rules)
