"""The files that can be made of a run on /hml."""

from collections.abc import Callable
from functools import partial

from gi_core.formats import models, results
from gi_core.formats.folders import zipped
from gi_core.formats.signals.audio import write_audio
from gi_core.formats.signals.tracks import label_files
from gi_core.runs.agglomeration import Agglomeration
from gi_core.runs.description import Agglomerate, Description, Figure5, Recognise, Songs
from gi_core.runs.patterns import agglomeration_of
from gi_core.runs.recognition import exam_of
from gi_core.runs.songs import Singer, singer_of
from gi_core.runs.trials import trial_of
from gi_core.views.downloads import Files, grammar_files


def files_of(run: Description) -> Files:
    match run:
        case Agglomerate():
            return _of_model(partial(agglomeration_of, run))
        case Figure5():
            return {
                "Curves: CSV": ("curves.csv", lambda: results.curves_csv(trial_of(run.seed).named_curves()))
            }
        case Recognise():
            return {
                "Recogniser: JSON": (
                    "recogniser.json",
                    lambda: models.write_recogniser(exam_of(run).recogniser),
                )
            }
        case Songs():
            return _of_songs(singer_of(run))
    return {}


def _of_model(run: Callable[[], Agglomeration]) -> Files:
    """Listing the files does not run the learner, since another worker may have done that."""

    def curves() -> bytes:
        names = "rate", "shannon", "length"
        return results.curves_csv({name: [getattr(merge, name) for merge in run().merges] for name in names})

    return {
        "Rules: CSV": ("rules.csv", lambda: results.rules_csv(run().model)),
        "Rules: GraphML": ("rules.graphml", lambda: models.write_graphml(run().model)),
        "Curves: CSV": ("curves.csv", curves),
        "Stochastic grammar: NLTK": ("grammar.pcfg", lambda: results.pcfg(run().model)),
        "Model: JSON": ("model.json", lambda: models.write_model(run().model, run().source.encoding)),
    }


def _of_songs(singer: Singer) -> Files:
    def labels(kind: str) -> tuple[str, Callable[[], bytes]]:
        files = label_files(singer.repertoire.labelled_tracks, kind)
        if files[1:]:
            return f"{kind}-labels.zip", lambda: zipped({file.name: file.data for file in files})
        return files[0].name, lambda: files[0].data

    return {
        "Syllables: Audacity labels": labels("audacity"),
        "Syllables: Praat TextGrid": labels("praat"),
        "New song: WAV": ("song.wav", lambda: write_audio(singer.voice.sing(singer.learned.new_songs(1)[0]))),
        **grammar_files(lambda: singer.learned.grammar),
    }
