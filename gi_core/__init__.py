"""Grammatical inference that can be watched: `linear` and `hml` learn, `formats` reads files.

`show`, `to_sample` and `to_frame` are for notebooks. Nothing is loaded until it is asked for.
"""

from importlib import import_module

TYPE_CHECKING = False  # as typing's, which would take longer to import than all of this
if TYPE_CHECKING:
    from gi_core.notebook.frames import to_frame
    from gi_core.notebook.player import show
    from gi_core.notebook.samples import to_sample

__all__ = ["show", "to_frame", "to_sample"]

_MODULE_OF = {"show": "player", "to_frame": "frames", "to_sample": "samples"}


def __getattr__(name: str) -> object:
    if name in _MODULE_OF:
        return getattr(import_module(f"gi_core.notebook.{_MODULE_OF[name]}"), name)
    if name in ("errors", "figures", "formats", "hml", "linear"):
        return import_module(f"gi_core.{name}")
    raise AttributeError(f"module 'gi_core' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
