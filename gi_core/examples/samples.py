"""Samples for the deterministic linear learners."""

import tomllib
from dataclasses import dataclass

from gi_core.paths import ASSETS


@dataclass(frozen=True)
class SampleExample:
    """The strings are as a user would type them, one a line."""

    title: str
    target: str
    positive: str
    negative: str


EXAMPLES = {
    key: SampleExample(
        entry["title"], entry["target"], "\n".join(entry["positive"]), "\n".join(entry["negative"])
    )
    for key, entry in tomllib.loads(
        (ASSETS / "examples" / "samples.toml").read_text(encoding="utf-8")
    ).items()
}
