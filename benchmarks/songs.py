"""Syllables, phrases and grammars from sound.

    python -m benchmarks.songs [DATA]

DATA has `birdsong/bird0` and `digits`; see docs/measurements.md. Without it, those rows are left out.
The settings were chosen on the birds' even-numbered recordings and on the speakers in `TUNED_ON`.
"""

import sys
import tracemalloc
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import inf, log2
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter
from typing import NamedTuple

import numpy as np
from sklearn.metrics import v_measure_score

from benchmarks import synthetic_songs
from benchmarks.report import row, titles
from gi_core import formats, hml
from gi_core.formats import Audio, File, Label
from gi_core.formats.signals.audio import write_audio
from gi_core.hml import Syllable
from gi_core.hml.arrays import Floats
from gi_core.linear import Grammar
from gi_core.linear.grammar.words import Word
from gi_core.runs.description import Songs
from gi_core.runs.songs import singer_of
from gi_core.runs.songs.grammar import learn_grammar
from gi_core.runs.songs.phrases import Phrasing
from gi_core.runs.songs.repertoire import EXAMPLES
from gi_core.views.scenes import scene_of

TOLERANCE = 0.02
TUNED_ON = "george", "jackson"
MOTIF = "abcdeefghjk"
SMOOTHINGS = 1, 0.3, 0.1, 0.03, 0.01, 0.003


class Labelled(NamedTuple):
    signals: Sequence[Floats]
    sample_rate: int
    labels: Sequence[Sequence[Label]]

    @classmethod
    def read(cls, folder: Path) -> "Labelled":
        tracks = formats.read_tracks(folder).tracks
        sounds = [track.audio for track in tracks if track.audio]
        return cls([each.signal for each in sounds], sounds[0].sample_rate, [each.labels for each in tracks])

    def half(self, first: int) -> "Labelled":
        return Labelled(self.signals[first::2], self.sample_rate, self.labels[first::2])

    def noisy(self, decibels: float) -> "Labelled":
        """With white noise this far below each recording's mean power."""
        rng = np.random.default_rng(1)
        share = 10 ** (-decibels / 20)
        return self._replace(signals=[x + rng.normal(0, x.std() * share, len(x)) for x in self.signals])

    def slower(self) -> "Labelled":
        rate = self.sample_rate // 2
        return Labelled([hml.resample(x, self.sample_rate, rate) for x in self.signals], rate, self.labels)


def joined_digits(paths: Sequence[Path]) -> Labelled:
    """Ten in a row, in random order, 0.15 to 0.35 s apart. A digit's onset is the start of its file."""
    rng, signals, labels = Random(1), [], []
    shuffled = rng.sample(paths, len(paths))
    for first in range(0, len(shuffled), 10):
        pieces, marks = [np.zeros(2400)], []
        for path in shuffled[first : first + 10]:
            signal, rate = formats.read_audio(path)
            start = sum(map(len, pieces)) / rate
            marks.append(Label(start, start + len(signal) / rate, path.name[0]))
            pieces += [signal, np.zeros(round(rng.uniform(0.15, 0.35) * rate))]
        signals.append(np.concatenate(pieces))
        labels.append(marks)
    return Labelled(signals, rate, labels).noisy(40)


def onset_f1(found: Sequence[Sequence[Syllable]], labels: Sequence[Sequence[Label]]) -> float:
    """Each onset is matched at most once."""
    hits = 0
    for ours, theirs in zip(found, labels, strict=True):
        free = [each.start for each in ours]
        for label in theirs:
            if near := [start for start in free if abs(start - label.start) <= TOLERANCE]:
                free.remove(near[0])
                hits += 1
    return 2 * hits / sum(map(len, [*found, *labels]))


def label_of(syllable: Syllable, labels: Sequence[Label]) -> str:
    """That of the label which it overlaps most, or none."""
    overlap, text = max(
        (min(syllable.end, end) - max(syllable.start, start), text) for start, end, text in labels
    )
    return text if overlap > 0 else ""


def v_measure(found: Sequence[Sequence[Syllable]], labels: Sequence[Sequence[Label]]) -> float:
    """Over the syllables that overlap a label."""
    rows = zip(found, labels, strict=True)
    pairs = [(text, each.kind) for ours, theirs in rows for each in ours if (text := label_of(each, theirs))]
    return float(v_measure_score(*zip(*pairs, strict=True)))


def sounds(folder: Path | None) -> Iterator[tuple[str, Labelled]]:
    birds = {"gy6or6": EXAMPLES["finch"]} | ({"Bird0": folder / "birdsong" / "bird0"} if folder else {})
    for name, place in birds.items():
        held_out = (bird := Labelled.read(place)).half(1)
        yield f"{name}, all", bird
        yield f"{name}, tuning half", bird.half(0)
        yield f"{name}, held-out half", held_out
        yield "… at half the sample rate", held_out.slower()
        for decibels in 20, 10:
            yield f"… with noise {decibels} dB down", held_out.noisy(decibels)
    paths = sorted(folder.glob("digits/*.wav")) if folder else []
    for speaker in sorted({path.stem.split("_")[1] for path in paths} - set(TUNED_ON)):
        yield f"Digits, {speaker}", joined_digits([path for path in paths if f"_{speaker}_" in path.name])


def syllables(folder: Path | None) -> None:
    titles("Sound", "Syllables labelled", "Found", "Kinds labelled", "Found", "Onset F1", "V-measure")
    for name, (signals, sample_rate, labels) in sounds(folder):
        found = hml.syllables(signals, sample_rate)
        sizes = [sum(map(len, rows)) for rows in (labels, found)]
        kinds = [len({each[2] for one in rows for each in one}) for rows in (labels, found)]
        row(name, *sizes, *kinds, f"{onset_f1(found, labels):.3f}", f"{v_measure(found, labels):.3f}")


def bigram_bits(training: Sequence[Word], song: Word, kinds: int, smoothing: float) -> float:
    pairs = Counter(pair for each in training for pair in pairwise(("", *each, "")))
    firsts = Counter(first for first, _ in pairs.elements())
    return -sum(
        log2((pairs[pair] + smoothing) / (firsts[pair[0]] + smoothing * (kinds + 1)))
        for pair in pairwise(("", *song, ""))
    )


def grammars() -> None:
    """Each song is held out of the grammar in turn. The bigram model gets its best smoothing."""
    titles("Finch", "Non-terminals", "Held out: accepted", "By rules heard", "Garbled", "Bits", "Bigram")
    for name, use_labels in ("Sound alone", False), ("Labels", True):
        singer = singer_of(Songs("finch", use_labels=use_labels))
        songs, kinds = list(singer.learned.songs), len(singer.repertoire.counts)
        splits = [(songs[:at] + songs[at + 1 :], song) for at, song in enumerate(songs)]
        learned = [(learn_grammar(training), song) for training, song in splits]
        bits, rng = [each.usage.bits(song) for each, song in learned], Random(0)
        wrong = [each.grammar.accepts(garbled(song, rng)) for each, song in learned for _ in range(20)]
        accepted = [split for split, each in zip(splits, bits, strict=True) if each < inf]
        length = sum(len(song) for _, song in accepted)
        bigram = min(sum(bigram_bits(*split, kinds, each) for split in accepted) for each in SMOOTHINGS)
        row(
            name,
            len(singer.learned.grammar.nonterminals),
            f"{len(accepted)} of {len(songs)}",
            sum(each.heard.accepts(song) for each, song in learned),
            f"{sum(wrong)} of {len(wrong)}",
            f"{sum(each for each in bits if each < inf) / length:.3f}",
            f"{bigram / length:.3f}",
        )


def garbled(song: Word, rng: Random) -> Word:
    """Two neighbours of different kinds change places."""
    at = rng.choice([at for at, (first, second) in enumerate(pairwise(song)) if first != second])
    return (*song[:at], song[at + 1], song[at], *song[at + 2 :])


def broken_off(birds: int = 20, heard: int = 24, fresh: int = 100) -> None:
    """Made-up birds, as sequences. Half of their songs stop at a random place."""
    totals: Counter[str] = Counter()
    for seed in range(birds):
        rng = Random(seed)
        known = Grammar.parse(f"S -> aS | aA\nA -> {'bcdefghijk'[: rng.randint(5, 10)]}B\nB -> A | λ")
        whole = [synthetic_songs.draw(known, rng) for _ in range(heard + fresh)]
        songs = [
            song[: rng.randint(song.index("c"), len(song))] if rng.randint(0, 1) else song for song in whole
        ]
        learned = learn_grammar(songs[:heard])
        for song in songs[heard:]:
            totals["accepted"] += learned.grammar.accepts(song)
            totals["heard"] += learned.heard.accepts(song)
            totals["garbled"] += learned.grammar.accepts(garbled(song, rng))
    titles("Fresh songs of made-up birds", "Accepted", "By rules heard", "Garbled")
    row(birds * fresh, *totals.values())


def motif() -> None:
    """HML's first phrase that is a whole turn of the labelled motif, in the labels' own names."""
    singer, labels = singer_of(Songs("finch", use_labels=False)), Labelled.read(EXAMPLES["finch"]).labels
    rows = zip(singer.repertoire.rows, labels, strict=True)
    pairs = Counter((each.kind, label_of(each, theirs)) for ours, theirs in rows for each in ours)
    names = dict(pair for pair, _ in reversed(pairs.most_common()))
    titles("Criterion", "Rule", "Phrase", "Times")
    for criterion in "frequency", "multinomial":
        for number, phrase in enumerate(Phrasing(singer.learned.songs, criterion).phrases, 1):
            text = "".join(names[kind] for kind in phrase.kinds)
            if len(text) >= len(MOTIF) and text in 2 * f"i{MOTIF}":
                row(criterion, number, text, phrase.times)
                break


def known_grammars(draws: int = 60, seeds: int = 10) -> None:
    titles("Grammar", f"Same language, of {seeds} sets of {draws} songs")
    for name, text in synthetic_songs.GRAMMARS.items():
        known, same = Grammar.parse(text), 0
        for seed in range(1, seeds + 1):
            rng, noise = Random(seed), np.random.default_rng(seed)
            songs = [synthetic_songs.draw(known, rng) for _ in range(draws)]
            signal = np.concatenate(
                [synthetic_songs.sound(song, 16_000, noise, margin=1.2) for song in songs]
            )
            found = singer_of(Songs(files=(File("songs.wav", write_audio(Audio(signal, 16_000))),)))
            same += synthetic_songs.same_up_to_names(found.learned.grammar, known)
        row(f"{name}: `{text.replace(chr(10), '; ').replace('|', chr(92) + '|')}`", same)


def long_recording(minutes: int, seed: int) -> File:
    """Stereo at 48 kHz, with about as many syllables a minute as the finch has with its pauses."""
    known = Grammar.parse("S -> aA\nA -> bcA | deeA | bcdeeA | deebcA | bcbcA | f")
    rng, noise = Random(seed), np.random.default_rng(seed)
    pieces: list[Floats] = []
    while sum(map(len, pieces)) < minutes * 60 * 48_000:
        pieces.append(synthetic_songs.sound(synthetic_songs.draw(known, rng), 48_000, noise, margin=1.2))
    signal = np.concatenate(pieces)[: minutes * 60 * 48_000]
    return File("long.wav", write_audio(Audio(np.column_stack([signal, signal / 2]), 48_000)))


def growth() -> None:
    """From the file to the finished scene. Memory is tracemalloc's peak, without the file itself."""
    scene_of(Songs(files=(long_recording(1, seed=0),)))  # loads the libraries
    titles("Minutes", "Seconds", "Seconds a minute", "Peak MB", "MB a minute")
    for minutes in 1, 2, 5, 10:
        times = []
        for seed in 1, 2, 3:
            run = Songs(files=(long_recording(minutes, seed),))
            began = perf_counter()
            scene_of(run)
            times.append(perf_counter() - began)
        run = Songs(files=(long_recording(minutes, seed=4),))
        tracemalloc.start()
        scene_of(run)
        peak = tracemalloc.get_traced_memory()[1] / 10**6
        tracemalloc.stop()
        row(
            minutes,
            f"{median(times):.1f}",
            f"{median(times) / minutes:.2f}",
            round(peak),
            round(peak / minutes),
        )


if __name__ == "__main__":
    syllables(Path(sys.argv[1]) if sys.argv[1:] else None)
    for part in motif, grammars, broken_off, known_grammars, growth:
        print()
        part()
