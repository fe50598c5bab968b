"""A whole learner in one file. Run as a script, it is gi-explorer with this learner registered."""

from gi_core.linear import Grammar, NonTerminal, Rule
from gi_core.linear.grammar.words import in_order, spell
from gi_core.linear.learners.register import Hypothesis, Learner, register


def by_heart(sample, options):
    rules = []
    yield Hypothesis(Grammar(), "Nothing is known yet.")
    for word in in_order(sample.positive):
        rules.append(Rule(NonTerminal("S"), word))
        yield Hypothesis(Grammar(rules), f"Learn {spell(word)} by heart.")


if __name__ == "__main__":
    register(Learner("parrot", "Parrot", by_heart))
    from gi_core.cli import app

    app()
