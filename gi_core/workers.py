"""The server's workers. This imports no Streamlit, so the first can start while that loads."""

from collections.abc import Iterable
from functools import partial
from importlib import import_module
from importlib.util import find_spec

from gi_core.linear.learners.register import LEARNERS, Learner, register
from gi_core.runs.jobs.pool import Pool

MODULES = (
    "gi_core.views.scenes",
    "gi_core.views.summaries",
    "gi_core.views.downloads",
    "pygraphviz" if find_spec("pygraphviz") else "networkx",
    "chardet",
)


def _prepare(learners: Iterable[Learner]) -> None:
    """A script may have registered a learner of its own before it started the app."""
    for learner in learners:
        if learner.name not in LEARNERS:
            register(learner)
    for name in MODULES:
        import_module(name)


POOL = Pool(partial(_prepare, tuple(LEARNERS.values())))
