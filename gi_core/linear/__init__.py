"""Deterministic linear grammars and their learners, after de la Higuera and Oncina."""

import sys

from gi_core.errors.arguments import check_arguments
from gi_core.linear.analysis import algorithm1, characteristic, classes, hierarchy, sampling
from gi_core.linear.analysis.characteristic import characteristic_sample
from gi_core.linear.analysis.comparison import Comparison, compare
from gi_core.linear.analysis.exact import canonical, counterexample, equivalent, mirror
from gi_core.linear.analysis.networks import from_networkx, to_networkx
from gi_core.linear.analysis.regex import regex
from gi_core.linear.grammar.cfg import Grammar
from gi_core.linear.grammar.listing import members
from gi_core.linear.grammar.rules import NonTerminal, Rule
from gi_core.linear.grammar.sample import Sample
from gi_core.linear.learners import algorithm2, diagnosis, search
from gi_core.linear.learners.register import learn

__all__ = [
    "Comparison",
    "Grammar",
    "NonTerminal",
    "Rule",
    "Sample",
    "canonical",
    "characteristic_sample",
    "compare",
    "counterexample",
    "equivalent",
    "from_networkx",
    "learn",
    "members",
    "mirror",
    "regex",
    "to_networkx",
]

# The manual names these modules without their folders.
for _module in algorithm1, algorithm2, characteristic, classes, diagnosis, hierarchy, sampling, search:
    sys.modules[f"{__name__}.{_module.__name__.rpartition('.')[2]}"] = _module
    check_arguments(_module)
check_arguments(sys.modules[__name__], Comparison, Grammar, Sample, constructors=[Grammar, NonTerminal])
