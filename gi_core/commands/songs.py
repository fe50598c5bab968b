"""`syllables`, `songs` and `sing`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from gi_core import formats
from gi_core.commands.console import (
    Exit,
    deliver,
    json_option,
    output_option,
    progress,
    remark,
    together,
)
from gi_core.commands.learning import format_of, format_option
from gi_core.commands.shells import PATH, paths_argument
from gi_core.errors import InputError
from gi_core.formats.folders import zipped
from gi_core.formats.saving import check_target
from gi_core.formats.signals.audio import write_audio
from gi_core.formats.signals.label_tables import write_label_table
from gi_core.formats.signals.tracks import LABEL_FORMATS, files_at, label_files
from gi_core.formats.source import suffix_of
from gi_core.linear.grammar.words import spell
from gi_core.runs.caller import calling
from gi_core.runs.description import Songs

if TYPE_CHECKING:
    from gi_core.runs.songs import Singer

files_argument = paths_argument("files")
song_options = together(
    click.option("--kinds", type=click.IntRange(1), help="How many kinds of syllable. Default: found."),
    click.option("--ignore-labels", is_flag=True, help="Find the syllables even where there are labels."),
    click.option("--tier", default="", help="Of the labels. Default: the first."),
)
_LABEL_FORMAT_OF = {suffix.lower(): kind for kind, suffix in LABEL_FORMATS.items()} | {".zip": "audacity"}


@files_argument
@song_options
@click.option(
    "--format",
    "kind",
    type=click.Choice(["csv", *LABEL_FORMATS]),
    help="Default: by the output's ending (.txt or .zip, .TextGrid), or csv.",
)
@output_option
@json_option
def syllables(
    files: tuple[Path, ...], kind: str | None, output: Path | None, as_json: bool, **settings: Any
) -> Exit:
    """Cut recordings into syllables, and sort them into kinds.

    FILES are recordings, label files or folders. Several recordings' labels go into one table or one .zip.

    Example: gi-explorer syllables song.wav --output song.TextGrid
    """
    from gi_core.runs.songs.repertoire import repertoire_of

    ending = suffix_of(output.name) if output else ""
    tracks = repertoire_of(open_songs(files, output, **settings)).labelled_tracks
    kind = kind or _LABEL_FORMAT_OF.get(ending, "csv")
    if kind == "csv" and ending == ".zip":
        raise InputError("A table is one file, not a .zip. Name it as in --output syllables.csv.")
    if kind == "csv":
        data = write_label_table({track.name: track.labels for track in tracks})
    elif ending == ".zip":
        data = zipped({file.name: file.data for file in label_files(tracks, kind)})
    elif len(tracks) == 1:
        data = label_files(tracks, kind)[0].data
    else:
        raise InputError(
            f"Each of the {len(tracks)} recordings gets its own labels. Use --output labels.zip."
        )
    found = [
        {"file": track.name, "start": start, "end": end, "kind": text}
        for track in tracks
        for start, end, text in track.labels
    ]
    deliver(data, output, files, {"syllables": found} if as_json else None)
    return Exit.OK


@files_argument
@song_options
@format_option
@output_option
@json_option
def songs(
    files: tuple[Path, ...], kind: str | None, output: Path | None, as_json: bool, **settings: Any
) -> Exit:
    """Print the grammar of the songs in recordings or label files.

    Example: gi-explorer songs finch --output grammar.svg
    """
    kind = kind or format_of(output)
    if kind == "png" and not (output or as_json):
        raise InputError("A PNG needs a file. Name one with --output.")
    singer = _singer(open_songs(files, output, **settings))
    learned, phrases = singer.learned, singer.phrasing.phrases
    if motif := singer.phrasing.motif:
        remark(f"The motif: {spell(phrases[motif - 1].kinds)}, {phrases[motif - 1].times:,} times.")
    facts = {
        "songs": learned.songs,
        "strays": [number + 1 for number in learned.strays],
        "phrases": [{"kinds": phrase.kinds, "count": phrase.times} for phrase in phrases],
        "grammar": str(learned.grammar),
        "rules": [
            {"rule": str(rule), "probability": learned.usage.chance(rule)} for rule in learned.grammar.rules
        ],
    }
    deliver(formats.write_grammar(learned.grammar, kind), output, files, facts if as_json else None)
    return Exit.OK


@files_argument
@song_options
@click.option("--seed", type=click.IntRange(0), default=0, help="Another seed gives another song.")
@click.option("--output", "-o", type=PATH, required=True, help="The WAV or FLAC file to write.")
@json_option
def sing(files: tuple[Path, ...], seed: int, output: Path, as_json: bool, **settings: Any) -> Exit:
    """Piece together a new song from the recordings' own syllables.

    Example: gi-explorer sing finch --seed 3 --output new.wav
    """
    if (ending := suffix_of(output.name)) not in (".wav", ".flac"):
        raise InputError(f"A song is written as .wav or .flac, and {output.name} is neither.")
    singer = _singer(open_songs(files, output, **settings))
    (song,) = singer.learned.new_songs(1, seed)
    sound = write_audio(singer.voice.sing(song, seed), ending[1:].upper())
    remark(f"The new song: {spell(song)}")
    deliver(sound, output, files, {"song": song} if as_json else None)
    return Exit.OK


def open_songs(
    files: Sequence[Path], output: Path | None, kinds: int | None, ignore_labels: bool, tier: str
) -> Songs:
    from gi_core.runs.songs.repertoire import repertoire_of

    if output:
        check_target(output, files)
    run = Songs(files=files_at(*files), use_labels=not ignore_labels, tier=tier, kinds=kinds or 0)
    with progress("Listening") as tell, calling(lambda _, share: tell(share)):
        repertoire = repertoire_of(run)
    if kinds and repertoire.is_labelled:
        raise InputError("The labels name the kinds. For --kinds, give recordings and add --ignore-labels.")
    counts, how = repertoire.counts, "labelled" if repertoire.is_labelled else "found"
    summary = f"Syllables {how}: {counts.total():,}. Kinds: {len(counts)}. Songs: {len(repertoire.songs):,}."
    remark(*repertoire.notes, summary)
    return run


def _singer(run: Songs) -> "Singer":
    from gi_core.runs.songs import singer_of

    with progress("Learning") as tell, calling(lambda _, share: tell(share)):
        singer = singer_of(run)
    if strays := singer.learned.strays:
        remark(f"Set aside as stray: {', '.join(f'song {number + 1}' for number in strays)}.")
    return singer
