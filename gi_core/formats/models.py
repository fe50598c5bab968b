"""Models and recognisers as JSON, and a model's rules as GraphML."""

import sys
from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from gi_core import hml, limits
from gi_core.errors import InputError
from gi_core.errors.arguments import check_arguments
from gi_core.formats import graphml
from gi_core.formats.saved.schemas import ModelSchema, RecogniserSchema, checked
from gi_core.formats.saving import pack, unpack
from gi_core.formats.source import Source, load
from gi_core.hml.encoding import is_protein
from gi_core.hml.recogniser import DEFAULT_RULES

MODEL_VERSION = 2
RECOGNISER_VERSION = 1


class SavedModel(NamedTuple):
    """`encoding` is what `sources.from_encoding` takes, or None if the model was saved without one."""

    model: hml.Model
    encoding: dict[str, Any] | None

    def input_symbols(self, name: str) -> list[Any]:
        """The residual, expanded: strings, lists of words, or arrays. Empty sequences are left out."""
        model = self.model
        residual = [sequence.tolist() for sequence in model.residual if len(sequence)]
        if not residual or not model.rules:
            raise InputError(f"{name} holds no {'rules' if residual else 'residual'}, so it cannot be shown.")
        widths = dict.fromkeys(model.alphabet, 1)
        for rule in model.rules:
            widths[rule.symbol] = widths[rule.left] + widths[rule.right]
        limits.check(sum(widths[symbol] for symbol in chain(*residual)), limits.SYMBOLS, name)
        expanded = {symbol: model.expand(symbol) for symbol in set(chain(*residual))}
        sequences: list[Any] = [[s for symbol in each for s in expanded[symbol]] for each in residual]
        symbols = list(model.alphabet.values())
        if isinstance(symbols[0], int):
            sequences = list(map(np.array, sequences))
        elif all(len(s) == 1 for s in symbols) and not (self.encoding and self.encoding["settings"]["words"]):
            sequences = list(map("".join, sequences))
        if _pairs(hml.learn(sequences, len(model.rules), model.criterion)) != _pairs(model):
            raise InputError(f"{name} is damaged: its rules are not those that its input leads to.")
        return sequences


def write_model(model: hml.Model, encoding: Mapping[str, Any] | None = None) -> bytes:
    """`encoding` is `Encoded.encoding`: how the input became symbols."""
    residual = [sequence.tolist() for sequence in model.residual]
    content = {"grammar": _plain(model), "residual": residual, "encoding": encoding and dict(encoding)}
    checked(ModelSchema, content, "The model cannot be saved")
    return pack("model", MODEL_VERSION, content)


def read_model(source: Source) -> SavedModel:
    file = load(source)
    saved = checked(ModelSchema, unpack(file, "model", MODEL_VERSION), f"{file.name} is damaged")
    encoding = saved.encoding.model_dump() if saved.encoding else None
    model = saved.grammar.build(saved.residual)
    if encoding and encoding["noun"] == "genome" and is_protein(_input_counts(model)):
        encoding["noun"] = "protein"  # version 1 calls all FASTA a genome
    return SavedModel(model, encoding)


def write_graphml(model: hml.Model) -> bytes:
    """The graph of `hml.to_networkx`, with the terminals in the first column."""
    import networkx as nx

    graph = hml.to_networkx(model)
    generations = enumerate(nx.topological_generations(graph.reverse(copy=False)))
    return graphml.write(graph, {symbol: column for column, symbols in generations for symbol in symbols})


def write_recogniser(recogniser: hml.Recogniser) -> bytes:
    """The grammars are saved without their residuals, which hold the training signals' symbols."""
    settings = recogniser.fitted_settings()
    fitted = recogniser.parallel_
    content = {
        **_arrays_as_lists(settings.get_params()),
        "classes": recogniser.classes_.tolist(),
        "grammars": [_plain(model) for model in recogniser.models_],
        "parallel": fitted
        and {
            "views": [_arrays_as_lists(asdict(view)) for view in fitted.views],
            **_arrays_as_lists({"centre": fitted.centre, "weights": fitted.weights, "bias": fitted.bias}),
        },
    }
    if settings.max_rules is None:
        content["max_rules"] = DEFAULT_RULES[settings.method]
    checked(RecogniserSchema, content, "The recogniser cannot be saved")
    return pack("recogniser", RECOGNISER_VERSION, content)


def read_recogniser(source: Source) -> hml.Recogniser:
    file = load(source)
    return checked(
        RecogniserSchema, unpack(file, "recogniser", RECOGNISER_VERSION), f"{file.name} is damaged"
    ).build()


def _input_counts(model: hml.Model) -> Counter[str]:
    """How often each symbol occurred in the input: it is either left over, or was used up by a rule."""
    counts = Counter(number for sequence in model.residual for number in sequence.tolist())
    for rule in model.rules:
        counts[rule.left] += rule.count
        counts[rule.right] += rule.count
    return Counter({symbol: counts[number] for number, symbol in model.alphabet.items()})


def _pairs(model: hml.Model) -> list[tuple[int, int]]:
    return [(rule.left, rule.right) for rule in model.rules]


def _plain(model: hml.Model) -> dict[str, Any]:
    rules = [asdict(rule) for rule in model.rules]
    return {"criterion": model.criterion, "alphabet": list(model.alphabet.values()), "rules": rules}


def _arrays_as_lists(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {name: np.asarray(value).tolist() for name, value in fields.items()}


check_arguments(sys.modules[__name__])
