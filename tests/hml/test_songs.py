"""From sound to syllables and a grammar, and back."""

from random import Random

import numpy as np
import pytest
from praatio import textgrid

from benchmarks import songs as measured
from benchmarks.synthetic_songs import GRAMMARS, draw, same_up_to_names, sound
from gi_core import formats, hml, sources
from gi_core.errors import InputError
from gi_core.formats import Audio, File, Label
from gi_core.formats.signals.audio import write_audio
from gi_core.formats.signals.label_tables import write_label_table
from gi_core.formats.signals.tracks import Track, label_files
from gi_core.linear import Grammar
from gi_core.runs.description import Songs
from gi_core.runs.songs import edits, singer_of
from gi_core.runs.songs.grammar import learn_grammar
from gi_core.runs.songs.repertoire import EXAMPLES, repertoire_of
from gi_core.views.scenes import scene_of

RATE = 16_000


def wav(signal, name="song.wav", rate=RATE):
    return File(name, write_audio(Audio(signal, rate)))


def sung(*songs):
    rng = np.random.default_rng(0)
    return Songs(files=(wav(np.concatenate([sound(song, RATE, rng, margin=1.2) for song in songs])),))


def spelled(run):
    return ["".join(song.kinds) for song in repertoire_of(run).songs]


def test_the_finch_is_cut_and_sorted_as_people_labelled_it():
    signals, rate, labels = measured.Labelled.read(EXAMPLES["finch"]).half(1)
    found = hml.syllables(signals, rate)
    assert measured.onset_f1(found, labels) > 0.95
    assert measured.v_measure(found, labels) > 0.93


@pytest.mark.parametrize("name", GRAMMARS)
def test_songs_of_a_known_grammar_give_its_language(name):
    known, rng = Grammar.parse(GRAMMARS[name]), Random(0)
    run = sung(*(draw(known, rng) for _ in range(60)))
    assert same_up_to_names(singer_of(run).learned.grammar, known)


@pytest.mark.parametrize(("song", "period"), [("aabaab", "aab"), ("abcabcabc", "abc"), ("aaaaa", "a")])
def test_one_short_pattern_goes_on(song, period):
    for new in singer_of(sung(song)).learned.new_songs(5):
        assert len(new) > len(song) and "".join(new) == period * (len(new) // len(period))


def test_a_stray_syllable_is_not_sung_again():
    songs = [tuple("i" * opening + "abcd" * times) for opening in range(1, 6) for times in range(1, 6)]
    learned = learn_grammar([*songs, tuple("iiabxcdabcd")])
    assert learned.usual.alphabet == set("iabcd") and learned.usual.accepts("i" * 9 + "abcd" * 9)
    assert not any(map(learned.grammar.accepts, ["iabd", "iacdab", "iabcdcd", "ix"]))
    assert all(set(song) == set("iabcd") for song in learned.new_songs(20))


def test_songs_that_end_at_many_places_may_break_off_at_any():
    whole = [tuple("i" * (1 + n % 3) + "abcdef" * (1 + n % 4)) for n in range(12)]
    assert not learn_grammar(whole).grammar.accepts("iabcdefabcd")
    learned = learn_grammar([*whole, *map(tuple, ["iabcdefab", "iiabcdefabcdefabc", "iabcdefabc"])])
    assert all(map(learned.grammar.accepts, ["iabcdefabcd", "iabcdefabciiabcdef"]))
    assert not any(map(learned.grammar.accepts, ["iabcdfe", "iabcdefcdef", ""]))
    assert not learned.usual.accepts("iabcdefabcd")


def test_a_new_song_has_the_kinds_and_gaps_asked_for_and_no_clicks():
    run = sung("abcabcabc")
    voice = singer_of(run).voice
    signal, rate = voice.sing("abccba")
    for clip, at in voice.placed("abccba"):
        samples = voice.samples(clip)
        assert np.array_equal(signal[at : at + len(samples)], samples)
        assert samples[0] == samples[-1] == 0 and np.abs(samples).max() > 0.3
    assert [clip.syllable.kind for clip, _ in voice.placed("abccba")] == list("abccba")
    assert 0.02 * 5 < len(signal) / rate - sum(clip.seconds for clip, _ in voice.placed("abccba")) < 0.07 * 5


def test_kinds_can_be_changed_and_a_refusal_changes_nothing():
    run = sung("abcabcabc")
    joined = edits.edit(run, "rename", "b", "a")
    assert spelled(joined) == ["aacaacaac"]
    assert spelled(edits.edit(joined, "split", "a")) == ["aa2c" * 3]
    assert spelled(edits.edit(run, "drop", "c")) == ["ababab"]
    assert spelled(edits.undo(joined)) == ["abcabcabc"]
    assert len(repertoire_of(edits.sort_again(joined, 5)).counts) == 5
    assert singer_of(edits.edit(run, "rename", "a", "low note")).learned.grammar.alphabet == {
        "low_note",
        *"bc",
    }
    with pytest.raises(InputError, match="needs a name"):
        edits.edit(run, "rename", "a", " ")
    with pytest.raises(InputError, match="last kind"):
        edits.edit(edits.edit(joined, "drop", "c"), "drop", "a")


@pytest.mark.parametrize(
    ("signal", "cause"),
    [
        (np.zeros(RATE), "silent"),
        (np.random.default_rng(0).normal(0, 0.1, 3 * RATE), "steady"),
        (np.sin(np.arange(3 * RATE) / 5) / 2, "steady"),
        (np.pad(np.sin(np.arange(RATE) / 5) / 2, RATE // 2), "unbroken"),
        (np.pad(np.sin(np.arange(9 * RATE) / 5) / 2, RATE // 4), "unbroken"),
        (np.array([0.5, -0.5, 0.1]), "steady"),
    ],
    ids=["silence", "noise", "tone", "one sound", "one long sound", "three samples"],
)
def test_sound_with_no_song_gets_a_plain_message(signal, cause):
    with pytest.raises(InputError, match=cause):
        scene_of(Songs(files=(wav(signal),)))


LABELS = Label(0.1, 0.2, "a"), Label(0.2, 0.35, 'é"=1'), Label(0.5, 0.6, "a")


@pytest.mark.parametrize(
    "file",
    [
        *(label_files([Track("x.wav", None, LABELS)], kind)[0] for kind in ("audacity", "praat")),
        File("x.csv", write_label_table({"x.wav": LABELS})),
        File(
            "x.csv", 'Finch 7\nLabel;Onset (ms);Offset (ms)\na;500;600\na;100;200,0\n"é""=1";200;350'.encode()
        ),
        File("x.phn", '1600 3200 a\n3200 5600 é"=1\n8000 9600 a'.encode()),
    ],
    ids=["audacity", "praat", "table", "milliseconds", "timit"],
)
def test_labels_load_as_a_sequence_with_or_without_their_sound(file):
    assert sources.from_file(file).sequences == [["a", 'é"=1', "a"]]
    for files in (file,), (file, wav(sound("aba", RATE, np.random.default_rng(0)), "x.wav")):
        (track,) = formats.read_tracks(files).tracks
        assert track.labels == LABELS and bool(track.audio) == (len(files) == 2)
        assert scene_of(Songs(files=files)).to_json()


@pytest.mark.parametrize(
    "file", [File("x.csv", b"onset,offset,label\nNA,1,a\n1,2,b"), File("x.txt", b"\nNA\t1\ta\n1\t2\tb")]
)
def test_a_fault_in_the_first_label_is_named(file):
    with pytest.raises(InputError, match="line 2: expected"):
        formats.read_tracks([file])


def test_praatio_reads_our_textgrid(tmp_path):
    (file,) = label_files([Track("x.wav", Audio(np.zeros(RATE), RATE), LABELS)], "praat")
    (path := tmp_path / file.name).write_bytes(file.data)
    grid = textgrid.openTextgrid(path, includeEmptyIntervals=False)
    assert list(map(tuple, grid.getTier("syllables").entries)) == list(LABELS) and grid.maxTimestamp == 1
