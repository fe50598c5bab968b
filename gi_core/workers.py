"""The server's workers. This imports little, so that the first can start while Streamlit loads."""

import sys
from collections.abc import Iterable
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

from gi_core.runs.jobs.pool import Pool

if TYPE_CHECKING:
    from gi_core.linear.learners.register import Learner

MODULES = (
    "gi_core.views.scenes",
    "gi_core.views.summaries",
    "gi_core.views.downloads",
    "gi_core.views.hml.scenes",
    "gi_core.views.hml.downloads",
    "pygraphviz" if find_spec("pygraphviz") else "networkx",
)


def _prepare(learners: "Iterable[Learner]") -> None:
    from gi_core.linear.learners.register import LEARNERS, register

    for learner in learners:
        if learner.name not in LEARNERS:
            register(learner)
    for name in MODULES:
        import_module(name)


# A script may have registered a learner of its own before it started the app.
_register = sys.modules.get("gi_core.linear.learners.register")
POOL = Pool(partial(_prepare, tuple(_register.LEARNERS.values()) if _register else ()))
