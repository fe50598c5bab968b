"""What a saved model or recogniser holds, and the checks that its parts fit together."""

from dataclasses import replace
from itertools import pairwise
from typing import Annotated, Any, Literal, Self, TypeVar

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from gi_core import hml, limits
from gi_core.errors import InputError
from gi_core.hml.arrays import frozen
from gi_core.hml.encoding import SCANS
from gi_core.hml.parallel import Parallel
from gi_core.hml.permutation import check_window
from gi_core.hml.spectra import CEPSTRA
from gi_core.hml.symbolisers import HIGHEST_RATE, LEAST_WIDTH, Orderings, Spectra, View

MOST_SAMPLE_RATE = 1_000_000
MOST_RULES = 100_000  # in one grammar of a recogniser, whose evidence has a value for each

_Whole = Annotated[int, Field(ge=-(2**63), lt=2**63)]
_Count = Annotated[int, Field(ge=1, lt=2**31)]
_Weight = Annotated[float, Field(ge=-1e50, le=1e50)]  # so that no score overflows


def _require(holds: object, fault: str) -> None:
    if not holds:
        raise ValueError(fault)


def _rises(values: list[Any]) -> bool:
    return values == sorted(set(values))


class _Part(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False, defer_build=True)


_P = TypeVar("_P", bound=_Part)


def checked(shape: type[_P], content: object, complaint: str) -> _P:
    try:
        return shape.model_validate(content)
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        place = ".".join(map(str, first["loc"])) or "content"
        fault = first["msg"].removeprefix("Value error, ").rstrip(".")
        raise InputError(f"{complaint} ({place}: {fault}).") from None


class _Rule(_Part):
    symbol: _Whole
    left: _Whole
    right: _Whole
    count: _Count
    gain: float


class _Grammar(_Part):
    criterion: str
    alphabet: Annotated[list[str] | list[_Whole], Field(min_length=1)]
    rules: list[_Rule]

    @property
    def is_text(self) -> bool:
        return isinstance(self.alphabet[0], str)

    @property
    def terminals(self) -> dict[int, Any]:
        """Text is numbered from 0, and integers keep their own numbers."""
        return {symbol if isinstance(symbol, int) else n: symbol for n, symbol in enumerate(self.alphabet)}

    @model_validator(mode="after")
    def _sound(self) -> Self:
        _require(self.criterion in hml.CRITERIA, "the criterion is unknown")
        _require(_rises(self.alphabet), "the alphabet is out of order")
        widths = dict.fromkeys(self.terminals, 1)
        for symbol, rule in enumerate(self.rules, max(widths) + 1):
            _require(rule.symbol == symbol, f"rule {symbol} is missing")
            _require(
                rule.left in widths and rule.right in widths, f"rule {symbol} uses a symbol not yet defined"
            )
            widths[symbol] = widths[rule.left] + widths[rule.right]
            limits.check(widths[symbol], limits.SYMBOLS, f"rule {symbol}")
        return self

    def build(self, residual: list[list[int]]) -> hml.Model:
        rules = tuple(hml.Rule(**dict(rule)) for rule in self.rules)
        sequences = tuple(frozen(np.array(sequence, dtype=np.int64)) for sequence in residual)
        return hml.Model(rules, sequences, self.terminals, self.criterion)


class _Settings(_Part):
    words: bool
    order: int
    delay: _Count
    levels: _Count
    column: str | None
    scan: str


class EncodingSchema(_Part):
    noun: Literal["text", "sequence", "genome", "protein", "sound", "series", "image"]
    settings: _Settings
    sample_rate: Annotated[int, Field(ge=0, le=MOST_SAMPLE_RATE)]
    edges: list[float] | None

    @model_validator(mode="after")
    def _sound(self) -> Self:
        check_window(self.settings.order, self.settings.delay)
        _require(self.settings.scan in SCANS, "the scan order is unknown")
        _require(self.noun != "sound" or self.sample_rate, "the sample rate is missing")
        _require(self.noun not in ("series", "image") or self.edges is not None, "the levels are missing")
        _require(all(low < high for low, high in pairwise(self.edges or ())), "the levels are out of order")
        return self


class ModelSchema(_Part):
    grammar: _Grammar
    residual: list[Annotated[list[int], Field(fail_fast=True)]]
    encoding: EncodingSchema | None

    @model_validator(mode="after")
    def _sound(self) -> Self:
        known = {*self.grammar.terminals, *(rule.symbol for rule in self.grammar.rules)}
        _require(all(map(known.issuperset, self.residual)), "the residual holds an unknown symbol")
        return self


class _Orderings(_Part):
    order: Annotated[int, Field(ge=2, le=8)]
    delay: _Count
    differences: Annotated[int, Field(ge=0, le=8)]

    def build(self) -> View:
        return Orderings(self.order, self.delay, self.differences)


_Frame = Annotated[list[_Weight], Field(min_length=2 * CEPSTRA + 1, max_length=2 * CEPSTRA + 1)]


class _Spectra(_Part):
    sample_rate: int
    width: Annotated[int, Field(ge=LEAST_WIDTH, le=HIGHEST_RATE)]
    scale: _Frame
    codebook: Annotated[list[_Frame], Field(min_length=1)]

    def build(self) -> View:
        return Spectra(self.sample_rate, self.width, np.array(self.scale), np.array(self.codebook))


class _Parallel(_Part):
    views: Annotated[list[_Spectra | _Orderings], Field(min_length=1)]
    centre: list[_Weight]
    weights: list[list[_Weight]]
    bias: list[_Weight]


class RecogniserSchema(_Part):
    method: Literal["paper", "parallel"]
    sample_rate: Annotated[int, Field(ge=1, le=MOST_SAMPLE_RATE)]
    max_rules: Annotated[int, Field(ge=0, le=MOST_RULES)]
    criterion: str
    order: int
    delay: _Count
    classes: Annotated[list[str] | list[bool] | list[_Whole] | list[float], Field(min_length=2)]
    grammars: list[_Grammar]
    parallel: _Parallel | None

    @model_validator(mode="after")
    def _sound(self) -> Self:
        check_window(self.order, self.delay)
        classes, parallel = len(self.classes), self.parallel
        views = [view.build() for view in parallel.views] if parallel else []
        _require(_rises(self.classes), "the classes are out of order")
        _require(bool(parallel) == (self.method == "parallel"), "the parts do not fit the method")
        _require(len(self.grammars) == classes * (len(views) or 1), "the grammars do not fit the classes")
        for grammar in self.grammars:
            _require(not grammar.is_text, "a grammar is of text")
            _require(grammar.criterion == self.criterion, "the criteria differ")
            _require(len(grammar.rules) <= self.max_rules, "a grammar has too many rules")
            _require(grammar.rules or parallel, "a grammar has no rules")
        if parallel:
            features = sum(view.size for view in views) + sum(len(each.rules) for each in self.grammars)
            rates = {view.sample_rate for view in views if isinstance(view, Spectra)}
            _require(rates <= {min(self.sample_rate, HIGHEST_RATE)}, "the sample rates differ")
            _require(
                len(parallel.weights) == len(parallel.bias) == classes
                and all(len(row) == features for row in [parallel.centre, *parallel.weights]),
                "the weights do not fit the grammars",
            )
        return self

    def build(self) -> hml.Recogniser:
        recogniser = hml.Recogniser(**self.model_dump(exclude={"classes", "grammars", "parallel"}))
        recogniser.settings_ = replace(recogniser)
        recogniser.classes_ = np.array(self.classes)
        models = recogniser.models_ = tuple(grammar.build([]) for grammar in self.grammars)
        recogniser.parallel_ = None
        if saved := self.parallel:
            step = len(self.classes)
            recogniser.parallel_ = Parallel(
                self.sample_rate,
                tuple(view.build() for view in saved.views),
                tuple(models[start : start + step] for start in range(0, len(models), step)),
                np.array(saved.centre),
                np.array(saved.weights),
                np.array(saved.bias),
            )
        return recogniser
