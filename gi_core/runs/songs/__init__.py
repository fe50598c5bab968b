"""Songs: syllables from sound or labels, phrases from HML, a grammar from the search, and new songs."""

from dataclasses import dataclass

from gi_core.runs.caller import remembered
from gi_core.runs.description import Songs
from gi_core.runs.songs.grammar import SongGrammar, learn_grammar
from gi_core.runs.songs.phrases import Phrasing
from gi_core.runs.songs.repertoire import Repertoire, repertoire_of
from gi_core.runs.songs.voice import Voice


@dataclass(frozen=True, eq=False)
class Singer:
    """All that is learned from a set of songs."""

    repertoire: Repertoire
    phrasing: Phrasing
    learned: SongGrammar
    voice: Voice


def singer_of(run: Songs) -> Singer:
    return _singer(repertoire_of(run))


@remembered
def _singer(repertoire: Repertoire) -> Singer:
    songs = [song.kinds for song in repertoire.songs]
    return Singer(repertoire, Phrasing(songs), learn_grammar(songs), Voice(repertoire))
