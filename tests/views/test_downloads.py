"""Downloads, opened by other programs' readers. The tests of each format try pdflatex, NLTK and networkx."""

import wave
from io import BytesIO

import numpy as np
import pytest

from gi_core.runs.description import Debug, Songs
from gi_core.runs.songs import singer_of
from gi_core.views.downloads import content_of, names_of


def saved(run, name):
    (title,) = (title for title, each in names_of(run).items() if each == name)
    return content_of(run, title, "λ")


def test_graphviz_reads_the_graph():
    pygraphviz = pytest.importorskip("pygraphviz")
    graph = pygraphviz.AGraph(string=saved(Debug("S -> aSb | cA\nA -> λ"), "grammar.dot").decode())
    arrows = {
        (a.attr["label"], edge.attr["label"], b.attr["label"]) for edge in graph.edges() for a, b in [edge]
    }
    assert {arrow for arrow in arrows if arrow[1]} == {("S", "a·b", "S"), ("S", "c·λ", "A")}


def test_a_new_song_is_plain_pcm_with_the_samples_that_were_sung():
    singer = singer_of(run := Songs("finch"))
    sung = singer.voice.sing(singer.learned.new_songs(1)[0])
    with wave.open(BytesIO(saved(run, "song.wav"))) as file:
        assert file.getparams()[:3] == (1, 2, 32_000)
        samples = np.frombuffer(file.readframes(file.getnframes()), "<i2") / 2**15
    assert samples.any() and np.allclose(samples, sung.signal, atol=1e-4)
