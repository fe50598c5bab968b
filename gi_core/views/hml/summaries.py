"""What /hml says beside the player: how input was read, and what there is to choose from.

The server only names these functions, and a worker runs them. So each imports what needs NumPy itself.
"""

from typing import NamedTuple

from gi_core import formats
from gi_core.formats import File
from gi_core.runs.description import Agglomerate, Figure5, Pieces, Recognise, Songs
from gi_core.views.parts import count

MOST_LABELS = 40


def of_input(run: Agglomerate) -> str:
    from gi_core.runs import patterns

    encoded = patterns.input_of(run)
    return f"{encoded.about} {encoded.how}"


def columns_in(file: File) -> list[str]:
    return list(formats.read_columns(file))


def check_unknown(run: Agglomerate) -> None:
    from gi_core.runs import patterns

    patterns.unknown_of(run)


def check_training_text(run: Pieces) -> None:
    from gi_core.runs.pieces import tokeniser_of

    tokeniser_of(run)


def bursts_in(seed: int) -> dict[str, int]:
    """The number of test cases of each label, and of "mistakes"."""
    from gi_core.runs import recognition
    from gi_core.runs.trials import trial_of

    sizes = {label: len(trial_of(seed).of_class(label)) for label in "tkp"}
    return sizes | {"mistakes": len(recognition.chosen_bursts(Figure5(seed, mistakes=True)))}


def of_cases(run: Recognise) -> tuple[str, list[str]]:
    """With the tiers of their labels."""
    from gi_core.runs import recognition

    cases = recognition.cases_of(run)
    found = ", ".join(f"{label} ({number})" for label, number in list(cases.available.items())[:MOST_LABELS])
    return f"{count(len(cases.cases), 'case')} chosen. Labels found: {found}", list(cases.tiers)


def remarks_on_cases(run: Recognise) -> list[str]:
    from gi_core.runs import recognition

    return [*recognition.cases_of(run).notes, *recognition.exam_of(run).left_out]


class Labelling(NamedTuple):
    tiers: list[str]
    has_sound: bool


def labelling_of(run: Songs) -> Labelling:
    from gi_core.runs.songs.repertoire import tracks_of

    read = tracks_of(run)
    return Labelling(list(read.tiers), any(track.audio for track in read.tracks))


def remarks_on_songs(run: Songs) -> list[str]:
    from gi_core.runs.songs.repertoire import repertoire_of

    return list(repertoire_of(run).notes)
