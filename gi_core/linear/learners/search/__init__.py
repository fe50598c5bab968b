"""Learning from ordinary samples, by a search for the grammar that describes them most briefly."""

from gi_core.linear.learners.search.learner import contenders, search
from gi_core.linear.learners.search.steps import (
    Begin,
    Choice,
    Decision,
    Finish,
    Objection,
    Option,
    Progress,
    SearchStep,
)

__all__ = [
    "Begin",
    "Choice",
    "Decision",
    "Finish",
    "Objection",
    "Option",
    "Progress",
    "SearchStep",
    "contenders",
    "search",
]
