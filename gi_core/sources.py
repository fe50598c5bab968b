"""Input for the Hybrid Model Learner: the symbols, what they came from, and words that describe both."""

import re
import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gi_core import formats, hml, limits
from gi_core.errors import InputError
from gi_core.errors.arguments import check_arguments
from gi_core.formats.models import SavedModel
from gi_core.formats.signals.fasta import Record, parse_fasta
from gi_core.formats.signals.label_tables import is_label_table
from gi_core.formats.signals.settings import Settings as Settings
from gi_core.formats.signals.tracks import Tracks, read_tracks
from gi_core.formats.source import encoding_note
from gi_core.hml import encoding
from gi_core.hml.alphabet import InputSymbol, Symbols
from gi_core.hml.arrays import Floats, Ints
from gi_core.hml.permutation import window_span

VOWELS = frozenset("aeiouAEIOU")
HYDROPHOBIC = frozenset("ACFILMVW")
LONGEST_NAME = 12  # of a FASTA record, beside a position
_VISIBLE = {" ": "␣", "\n": "↵", "\t": "⇥"}


DEFAULTS = Settings()


@dataclass(frozen=True, eq=False)
class Encoded:
    """`groups` names the symbols in `first_group`, and all others: two corners of the hill's triangle."""

    sequences: Sequence[Symbols]
    about: str
    noun: str
    groups: tuple[str, str]
    first_group: frozenset[InputSymbol]
    settings: Settings = DEFAULTS
    how: str = "Each character is one symbol."
    signals: Sequence[Floats] = ()  # one for each sequence, where they came from sound or numbers
    sample_rate: int = 0
    edges: Floats | None = None  # between levels
    image: Ints | None = None  # the level of each pixel
    parts: Sequence[tuple[int, str]] = ()  # known stretches: where each begins, and what it is
    origins: Sequence[tuple[str, int]] = ()  # in FASTA: each sequence's record, and its start there
    missing: str = ""  # for the input of a saved model: a sentence on what was not saved

    @cached_property
    def starts(self) -> Ints:
        """Where each sequence begins when they are laid end to end, and where the last one ends."""
        return np.cumsum([0, *map(len, self.sequences)])

    @property
    def window(self) -> int:
        """How many samples of a signal one symbol covers."""
        return window_span(self.settings.order, self.settings.delay) if self.sample_rate else 1

    @property
    def encoding(self) -> dict[str, Any] | None:
        """How the input became symbols, as plain data to save with a model. None where that is unknown."""
        if self.noun == "sequence" and isinstance(self.sequences[0], np.ndarray):
            return None
        return {
            "noun": self.noun,
            "settings": asdict(self.settings),
            "sample_rate": self.sample_rate,
            "edges": None if self.edges is None else self.edges.tolist(),
        }

    def locate(self, position: int) -> tuple[int, int]:
        """The sequence that holds a position, and the place within it."""
        number = int(self.starts.searchsorted(position, side="right")) - 1
        return number, position - int(self.starts[number])

    def place(self, position: int) -> str:
        """A position as the file counts it: from 1, and in FASTA within its record, gaps included."""
        if not self.origins:
            return f"{position + 1:,}"
        number, at = self.locate(position)
        record, start = self.origins[number]
        return f"{record}:{start + at + 1:,}" if record else f"{start + at + 1:,}"


def visible(symbol: InputSymbol) -> str:
    return _VISIBLE.get(symbol, str(symbol))


def from_text(text: str, about: str = "Your text.", settings: Settings = DEFAULTS) -> Encoded:
    if not text.strip():
        raise InputError("The text is empty. Type or paste a few sentences.")
    symbols = encoding.words(text) if settings.words else encoding.characters(text)
    limits.check(len(symbols), limits.SYMBOLS, "The text")
    return _text([symbols], about, settings)


def _text(sequences: Sequence[Sequence[str]], about: str, settings: Settings) -> Encoded:
    symbols = frozenset().union(*sequences)
    if settings.words:
        short = frozenset(word for word in symbols if len(word) < 4)
        how = "Each word, in small letters, is one symbol, and so is each punctuation mark."
        return Encoded(sequences, about, "text", ("short words", "long words"), short, settings, how)
    if VOWELS & symbols:
        return Encoded(sequences, about, "text", ("vowels", "the rest"), VOWELS, settings)
    return _by_commonest(sequences, about, "text", settings)


def _by_commonest(sequences: Sequence[Symbols], about: str, noun: str, settings: Settings) -> Encoded:
    ((commonest, _),) = Counter(chain.from_iterable(sequences)).most_common(1)
    return Encoded(sequences, about, noun, (visible(commonest), "the rest"), frozenset({commonest}), settings)


def from_fasta(records: Sequence[Record], about: str) -> Encoded:
    """DNA, RNA or proteins, whichever the letters are."""
    counts = Counter("".join(record.bases for record in records))
    noun, gaps = ("protein", "X*") if encoding.is_protein(counts) else ("genome", "NX*")
    stretches, origins = [], []
    for name, record in zip(_short_names(records), records, strict=True):
        for start, stretch in encoding.known_stretches(record.bases, gaps):
            stretches.append(stretch)
            origins.append((name, start))
    if not stretches:
        raise InputError(f"The sequence holds nothing but {' and '.join(counts)}, which marks a gap.")
    return replace(_molecule(stretches, about, noun), origins=origins)


def _molecule(stretches: Sequence[str], about: str, noun: str) -> Encoded:
    if noun == "protein":
        how = "Each amino acid is one symbol. No pair reaches across the end of a record, a * or a run of X."
        return Encoded(stretches, about, noun, ("hydrophobic", "the rest"), HYDROPHOBIC, how=how)
    bases = "".join(stretches)
    weak = "A and U" if bases.count("U") > bases.count("T") else "A and T"
    how = "Each base is one symbol. No pair reaches across the end of a record or a run of N."
    return Encoded(stretches, about, noun, (weak, "the rest"), frozenset("ATU"), how=how)


def _short_names(records: Sequence[Record]) -> list[str]:
    """The first word of each header where those are short and differ, or else the records' numbers."""
    if len(records) == 1:
        return [""]
    words = [record.name.split()[0] for record in records]
    if len(set(words)) == len(words) and max(map(len, words)) <= LONGEST_NAME:
        return words
    return [f"#{number}" for number in range(1, len(records) + 1)]


def from_sound(
    signals: Sequence[Floats], sample_rate: int, about: str, settings: Settings = DEFAULTS
) -> Encoded:
    if all(signal.min() == signal.max() for signal in signals):
        raise InputError("The recording is silent: all its samples are equal.")
    symbols = [hml.permutation_symbols(signal, settings.order, settings.delay) for signal in signals]
    symbols = [each.astype(np.min_scalar_type(each.max())) for each in symbols]  # a song's take 100 MB less
    return replace(_sound(symbols, about, settings, sample_rate), signals=signals)


def _sound(symbols: Sequence[Ints], about: str, settings: Settings, sample_rate: int) -> Encoded:
    order, delay = settings.order, settings.delay
    steady = frozenset(int(hml.permutation_symbols(np.arange(order) * way, order)[0]) for way in (1, -1))
    how = (
        f"Each window of {order} samples, {delay} apart, becomes the number of its order, 0 to {max(steady)}."
    )
    return Encoded(
        symbols, about, "sound", ("rise or fall", "turns"), steady, settings, how, sample_rate=sample_rate
    )


def from_numbers(
    values: NDArray[Any], about: str, settings: Settings = DEFAULTS, edges: Floats | None = None
) -> Encoded:
    """A column of numbers, or the pixels of an image. `edges` fixes the levels."""
    edges = encoding.level_edges(values, settings.levels) if edges is None else edges
    levels = encoding.quantise(values, edges)
    if values.ndim == 1:
        return replace(_levels([levels], about, "series", settings, edges), signals=[values])
    rows = list(encoding.scanned(levels, settings.scan))
    return replace(_levels(rows, about, "image", settings, edges), image=levels)


def _levels(levels: Sequence[Ints], about: str, noun: str, settings: Settings, edges: Floats) -> Encoded:
    low = frozenset(range(len(edges) // 2 + 1))
    if noun == "image":
        how = f"Each pixel becomes one of {len(edges) + 1} grey levels, read {encoding.SCANS[settings.scan]}."
        return Encoded(levels, about, noun, ("dark", "light"), low, settings, how, edges=edges)
    how = f"Each number becomes one of {len(edges) + 1} levels, as equally common as they can be."
    if not len(edges):
        how = "Every number becomes the same symbol: there is only one level."
    return Encoded(levels, about, noun, ("low", "high"), low, settings, how, edges=edges)


def from_labels(read: Tracks, about: str) -> Encoded:
    sequences = [[label.text for label in track.labels] for track in read.tracks]
    source = _by_commonest(sequences, " ".join([about, *read.notes]), "text", Settings(words=True))
    return replace(source, how="Each label is one symbol, in the order of their times.")


def from_model(saved: SavedModel, name: str) -> Encoded:
    """The symbols that a saved model learned from. Learning from them again gives the same rules."""
    sequences, about = saved.input_symbols(name), f"The input of the saved model {name}."
    is_text = not isinstance(sequences[0], np.ndarray)
    if saved.encoding is None:
        if is_text:
            return _text(sequences, about, Settings(words=not isinstance(sequences[0], str)))
        return _whole_numbers(sequences, about)
    noun, settings = saved.encoding["noun"], Settings(**saved.encoding["settings"])
    if is_text != (noun not in ("sound", "series", "image")):
        raise InputError(f"{name} is damaged: its symbols do not fit its encoding ({noun}).")
    if noun in ("text", "sequence"):
        return replace(_text(sequences, about, settings), noun=noun)
    if noun in ("genome", "protein"):
        if not isinstance(sequences[0], str):
            raise InputError(f"{name} is damaged: a {noun} is made of single letters.")
        missing = "A saved model holds no names of records and no gaps, so positions count straight through."
        return replace(_molecule(sequences, about, noun), missing=missing)
    if noun == "sound":
        source = _sound(sequences, about, settings, saved.encoding["sample_rate"])
    else:
        source = _levels(sequences, about, noun, settings, np.array(saved.encoding["edges"], np.float64))
    if noun == "image" and settings.scan != "snake" and len(set(map(len, sequences))) == 1:
        return replace(source, image=encoding.scanned(np.array(sequences), settings.scan))
    return replace(source, missing=f"A saved model holds only the symbols, not the {noun} itself.")


def _whole_numbers(sequences: Sequence[Ints], about: str) -> Encoded:
    how = "Each whole number is one symbol. The model does not say what the numbers stand for."
    return replace(_by_commonest(sequences, about, "sequence", DEFAULTS), how=how)


def from_file(file: formats.File, settings: Settings = DEFAULTS, like: Encoded | None = None) -> Encoded:
    """With `like`, the symbols mean the same as that input's: the same sample rate and levels."""
    if not like:
        return _read(file, settings)
    if saved := like.encoding:
        return _encoded_as(file, saved | {"settings": asdict(settings)})
    text = formats.read_text(file) if formats.kind_of(file) not in ("audio", "image") else ""
    items = re.findall(r"[^\s,;\[\]]+", text)
    if not items or not all(re.fullmatch(r"-?\d{1,18}", item) for item in items):
        raise InputError(
            f"The model was saved without its encoding, so {file.name} must hold its symbols: whole numbers."
        )
    limits.check(len(items), limits.SYMBOLS, file.name)
    return _whole_numbers([np.array(list(map(int, items)))], f"Your file {file.name}.")


def from_encoding(file: formats.File, saved: Mapping[str, Any]) -> Encoded:
    """A new file in the symbols of the input whose `encoding` was saved."""
    from gi_core.formats.saved.schemas import EncodingSchema, checked  # this needs pydantic

    checked(EncodingSchema, dict(saved), "This is not the encoding of an input or a saved model")
    return _encoded_as(file, saved)


def _encoded_as(file: formats.File, saved: Mapping[str, Any]) -> Encoded:
    edges = None if saved["edges"] is None else np.array(saved["edges"], dtype=np.float64)
    source = _read(file, Settings(**saved["settings"]), saved["sample_rate"], edges)
    noun = saved["noun"].replace("sequence", "text")
    if source.noun == "text" and noun in ("genome", "protein"):  # letters with no header above them
        molecule = from_fasta(parse_fasta(formats.read_text(file), file.name), source.about)
        source = molecule if molecule.noun == noun else source
    if source.noun != noun:
        learned, held = ("an image" if each == "image" else f"a {each}" for each in (noun, source.noun))
        raise InputError(f"The grammar was learned from {learned}, and {file.name} holds {held}.")
    return source


def spelled_like(unknown: Encoded, known: Encoded) -> Encoded:
    """An input in the symbols of the one that a grammar learned from.

    Typed text is read as a file of the known kind. A character that the known input lacks gives way to
    one that it has and that means the same: the other case, a space for a line end, T for U or U for T.
    """
    if unknown.noun == "text" and (known.noun not in ("text", "sequence") or not known.encoding):
        typed = formats.File("“Unknown”", str(unknown.sequences[0]).encode())
        unknown = from_file(typed, replace(known.settings, column=None), known)
    if not isinstance(known.sequences[0], str):
        return unknown
    texts = list(map(str, unknown.sequences))
    alphabet = set("".join(map(str, known.sequences)))
    alike = {"T": "U", "U": "T"} if known.noun == "genome" else {"\n": " ", "\t": " "}
    others = {symbol: alike.get(symbol, symbol.swapcase()) for symbol in set("".join(texts)) - alphabet}
    table = {ord(symbol): other for symbol, other in others.items() if other in alphabet}
    return replace(unknown, sequences=[text.translate(table) for text in texts])


def resampled(signal: Floats, rate: int, wanted: int, name: str) -> Floats:
    """The signal at the wanted rate, unless it would grow past the limit."""
    limits.check_sound(len(signal) * wanted // rate, wanted, limits.SAMPLES, f"{name}, once resampled,")
    return hml.resample(signal, rate, wanted)


def _read(
    file: formats.File, settings: Settings, sample_rate: int = 0, edges: Floats | None = None
) -> Encoded:
    about = f"Your file {file.name}."
    match formats.kind_of(file):
        case "labels" if not (settings.column and is_label_table(file)):
            return from_labels(read_tracks([file]), about)
        case "audio":
            signal, rate = formats.read_audio(file)
            wanted = sample_rate or rate
            return from_sound([resampled(signal, rate, wanted, file.name)], wanted, about, settings)
        case "fasta":
            return from_fasta(formats.read_fasta(file), about)
        case "table" | "labels":
            columns = formats.read_columns(file)
            name = settings.column or list(columns)[-1]
            if name not in columns:
                raise InputError(f"{file.name} has no numeric column {name}. It has: {', '.join(columns)}.")
            about = f"Column {name.removeprefix('Column ')} of {columns.table_name}. {encoding_note(file)}"
            return from_numbers(columns[name], about.strip(), settings, edges)
        case "image":
            return from_numbers(formats.read_image(file), about, settings, edges)
        case _:
            return from_text(formats.read_text(file), f"{about} {encoding_note(file)}".strip(), settings)


check_arguments(sys.modules[__name__])
