"""The Hybrid Model Learner of U. K. Laine: grammars found by climbing in entropy rate.

`basic` is the paper's loop in plain Python. `learn` gives the same rules, fast.

>>> model = learn(["abcabcabc"], criterion="frequency")
>>> ["".join(model.expand(rule.symbol)) for rule in model.rules]
['ab', 'abc']
"""

import sys

from gi_core.errors.arguments import check_arguments
from gi_core.hml.agglomeration import agglomerate
from gi_core.hml.model import Model, learn
from gi_core.hml.networks import to_networkx
from gi_core.hml.permutation import permutation_symbols
from gi_core.hml.recogniser import LEAST_CASES, METHODS, Recogniser, leads
from gi_core.hml.signals import resample
from gi_core.hml.songs.syllables import Syllable, syllables
from gi_core.hml.steps import Candidate, Merge, Rule, Start
from gi_core.hml.trainer import CRITERIA

__all__ = [
    "CRITERIA",
    "LEAST_CASES",
    "METHODS",
    "Candidate",
    "Merge",
    "Model",
    "Recogniser",
    "Rule",
    "Start",
    "Syllable",
    "agglomerate",
    "leads",
    "learn",
    "permutation_symbols",
    "resample",
    "syllables",
    "to_networkx",
]

check_arguments(sys.modules[__name__], Model, Recogniser)
