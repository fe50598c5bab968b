"""A run's steps, a model's rules, a sample or a grammar as a DataFrame."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields, is_dataclass
from typing import Any

import pandas as pd

from gi_core import hml
from gi_core.errors import InputError
from gi_core.errors.arguments import described
from gi_core.formats.results import rule_records
from gi_core.hml.arrays import Ints
from gi_core.linear import Grammar, Sample
from gi_core.linear.grammar.words import Word, in_order, is_empty_mark, spell
from gi_core.linear.learners.search import Progress
from gi_core.notebook.player import Player


def to_frame(subject: object) -> pd.DataFrame:
    """A row for each step, rule or string. Steps come from a learner's generator, or from `show`.

    >>> to_frame(hml.learn(["ababab"]))[["k", "count", "expansion"]]
       k  count expansion
    0  1      3        ab
    """
    match subject:
        case hml.Model():
            columns = ["k", "symbol", "left", "right", "count", "gain", "length", "expansion"]
            return pd.DataFrame(rule_records(subject), columns=columns)
        case Sample():
            return _strings(subject)
        case Grammar():
            rows = [(str(rule.head), tuple(map(str, rule.body)), str(rule)) for rule in subject.rules]
            return pd.DataFrame(rows, columns=["head", "body", "rule"])
        case Player() if not subject.steps:
            raise InputError("This player shows no learner's run, so it has no steps for a table.")
        case Player():
            return _steps(subject.steps)
        case Iterable() if not isinstance(subject, str | Mapping):
            return _steps(subject)
    raise InputError(f"A table is made of steps, a Model, a Sample or a Grammar, not {described(subject)}.")


def _strings(sample: Sample) -> pd.DataFrame:
    """As text where `to_sample` cannot mistake it, and else as tuples."""
    words = [*in_order(sample.positive), *in_order(sample.negative)]
    texts = list(map("".join, words))
    is_plain = all(len(s) == 1 and s.isascii() and not s.isspace() for s in sample.alphabet)
    strings = texts if is_plain and not any(map(is_empty_mark, texts)) else words
    labels = [word in sample.positive for word in words]
    return pd.DataFrame({"string": strings, "label": labels, "count": [sample.counts[w] for w in words]})


def _steps(steps: Iterable[Any]) -> pd.DataFrame:
    """A record within a step gets columns of its own. What a kind of step lacks is NA."""
    rows = []
    for step in steps:
        if not _fields(step):
            raise InputError(f"A table is made of a learner's steps, and {described(step)} is not one.")
        if not isinstance(step, Progress):
            rows.append({"kind": type(step).__name__, **dict(_cells(step))})
    names = dict.fromkeys(name for row in rows for name in row)
    columns = {name: pd.Series([row.get(name, pd.NA) for row in rows], dtype=object) for name in names}
    return pd.DataFrame(columns).convert_dtypes().rename_axis("step")


def _fields(record: Any) -> dict[str, Any]:
    """Their types by name, if it is a record."""
    if is_dataclass(record) and not isinstance(record, Grammar | type):
        return {field.name: field.type for field in fields(record)}
    return dict(type(record).__annotations__) if hasattr(record, "_fields") else {}


def _cells(record: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """HML's input and places are left out: they are as long as the input."""
    for name, kind in _fields(record).items():
        value = getattr(record, name)
        if _fields(value):
            yield from _cells(value, f"{prefix}{name}_")
        elif isinstance(value, Grammar):
            yield prefix + name, str(value)
        elif kind in (Word, Word | None) and value is not None:
            yield prefix + name, spell(value)
        elif kind == tuple[Word, ...]:
            yield prefix + name, list(map(spell, value))
        elif kind not in (Ints, tuple[Ints, ...]):
            yield prefix + name, value
