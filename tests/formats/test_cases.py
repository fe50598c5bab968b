"""Label files and labelled sets of recordings."""

import pytest
from formats.specimens import PHONES, RAMP, sound, text_file, textgrid

from gi_core import formats, limits
from gi_core.errors import InputError
from gi_core.formats import File
from gi_core.formats.signals.cases import together

PHN = "0 2000 k\n2000 4000 uh\n4000 5000 p\n5000 8000 iy\n"


def summary(cases):
    return [(case.label, case.speaker) for case in cases.cases]


@pytest.mark.parametrize("form", ["long_textgrid", "short_textgrid"])
def test_textgrids(form):
    tiers = formats.read_labels(File("a.TextGrid", textgrid(form).strip().encode("utf-16")))
    assert tiers == {"peaks": ((0.5, 0.5, "H"),), "phones": tuple(PHONES), "words": ((0, 1, "cuckoo"),)}


@pytest.mark.parametrize("form", ["long_textgrid", "short_textgrid"])
def test_a_cut_textgrid_is_refused(form):
    with pytest.raises(InputError, match=r"a\.TextGrid"):
        formats.read_labels(text_file("a.TextGrid", textgrid(form).partition('"ʊ"')[0]))


@pytest.mark.parametrize("form", ["long_textgrid", "short_textgrid"])
@pytest.mark.parametrize(
    "text", ['say "a"', "item [2]: 5", "intervals [1]", "xmin = -1", "two\nlines", "! 7", '"TextTier"']
)
def test_a_textgrid_with_exponents_and_any_text(form, text):
    written = textgrid(form).replace("0.25", "6.25e-05").replace("0.75", "7.5E-1")
    tiers = formats.read_labels(text_file("a.TextGrid", written.replace("cuckoo", text.replace('"', '""'))))
    assert tiers["phones"][:2] == ((0, 1 / 16000, "k"), (1 / 16000, 0.5, "ʊ"))
    assert tiers["phones"][-1] == (0.75, 1, "ʊ")
    assert tiers["words"] == ((0, 1, text),)


@pytest.mark.parametrize("form", ["long_textgrid", "short_textgrid"])
def test_a_textgrid_with_negative_times_or_labels_too_many(form):
    with pytest.raises(InputError, match="below zero"):
        formats.read_labels(text_file("a.TextGrid", textgrid(form).replace("0.5", "-5e-01", 1)))
    with pytest.raises(InputError, match="more labels"):
        formats.read_labels(text_file("a.TextGrid", textgrid(form) + '\n1\n2\n"more"\n'))


def test_audacity_frequencies_and_decimal_commas():
    file = text_file("a.txt", "0,5\t0,75\tcall\n\\\t100,0\t900,0\n")
    assert formats.read_labels(file) == {"labels": ((0.5, 0.75, "call"),)}


@pytest.mark.parametrize(
    ("text", "selection"),
    [
        (" ", ((), ())),
        ("k p t BEFORE uh, uw", (("k", "p", "t"), ("uh", "uw"))),
        ("before uh", ((), ("uh",))),
        ("alarm call, beforehand", (("alarm call", "beforehand"), ())),
    ],
)
def test_selections(text, selection):
    assert formats.parse_selection(text) == selection


def test_timit_from_a_folder(tmp_path):
    (folder := tmp_path / "DR1" / "FAKS0").mkdir(parents=True)
    for file in (
        sound("SA1.WAV", form="NIST"),
        sound("SA1.WAV.wav"),
        text_file("sa1.phn", PHN),
        text_file("SA1.WRD", "0 8000 cookie\n"),
        text_file("SA1.TXT", "0 8000 Cookie.\n"),
    ):
        (folder / file.name).write_bytes(file.data)
    cases = formats.read_cases(tmp_path, *formats.parse_selection("k, p before iy"))
    assert (cases.layout, summary(cases)) == ("segments", [("p", "FAKS0")])
    assert cases.tiers == ("phones", "words")
    assert cases.available == {"iy": 1, "k": 1, "p": 1, "uh": 1}
    assert cases.cases[0].signal.tolist() == RAMP[4000:5000].tolist()
    assert cases.cases[0].context.tolist() == RAMP[2800:6200].tolist()
    assert all(word in " ".join(cases.notes) for word in ("SA1.WAV.wav", "SA1.TXT", "no case of k"))


def test_a_pause_comes_between_labels_and_tiers_can_be_chosen():
    files = [sound("a.wav"), text_file("a.TextGrid", textgrid())]
    cases = formats.read_cases(files, ["k"], ["ʊ"])
    assert ([case.name for case in cases.cases], cases.tiers) == (["a.wav at 0.000 s"], ("phones", "words"))
    assert summary(formats.read_cases(files, tier="words")) == [("cuckoo", None)]


@pytest.mark.parametrize(
    ("names", "layout", "speakers"),
    [
        (["set/cat/1.wav", "set/dog/1.wav", "__MACOSX/set/cat/._1.wav"], "folders", [None, None]),
        (["test/cat/1.wav", "train/dog/1.wav"], "folders", [None, None]),
        (["cat/ann/1.wav", "dog/bo/1.wav"], "folders", ["ann", "bo"]),
        (["cat/cat_ann_1.wav", "dog/dog_bo_1.wav"], "folders", ["ann", "bo"]),
        (["ann/cat_ann_1.wav", "bo/dog_bo_1.wav"], "names", ["ann", "bo"]),
        (["cat_ann_1.wav", "dog_2.wav", "other.wav"], "names", ["ann", None]),
    ],
)
def test_whole_recordings(names, layout, speakers):
    cases = formats.read_cases([sound(name) for name in names])
    assert (cases.layout, summary(cases)) == (layout, list(zip(["cat", "dog"], speakers, strict=True)))
    assert all(name in " ".join(cases.notes) for name in names[2:])


def test_a_table():
    table = text_file("set/list.csv", "Calls\nSpeaker;Label;File name\nann;007;C:\\x\\A.wav\n\n;NA;b\n")
    cases = formats.read_cases([table, sound("set/a.wav", 16000), sound("set/audio/b.wav")])
    assert (cases.layout, summary(cases)) == ("table", [("007", "ann"), ("NA", None)])
    assert ([case.sample_rate for case in cases.cases], cases.sample_rate) == ([16000, 8000], 8000)


@pytest.mark.parametrize(
    ("name", "text", "choice", "cause"),
    [
        ("a.csv", "file,label\na.wav,x\nb.wav,y", {}, "line 3: b.wav is not among"),
        ("a.csv", "file,label\na.wav,x\na.wav,y", {}, "line 3: a.wav is listed before"),
        ("a.csv", "a.wav,x", {}, "needs a header"),
        ("a.csv", "file,label\na.wav,x", {"before": ["y"]}, "needs label files"),
        ("a.phn", PHN, {"labels": ["t"]}, "The labels are iy, k, p, uh"),
        ("a.phn", PHN, {"tier": "words"}, "The tiers are phones"),
        ("a.phn", "0 16000 k", {}, "lasts 1.00 s"),
        ("a.wav", "other", {}, "Two different files"),
        ("x/cat_1.wav", "junk", {}, "x/cat_1.wav is damaged"),
        ("notes.txt", "hello", {}, "have no labels"),
    ],
)
def test_unusable_sets(name, text, choice, cause):
    with pytest.raises(InputError, match=cause):
        formats.read_cases([sound("a.wav"), text_file(name, text)], **choice)


def test_decoded_samples_are_limited_in_a_file_and_in_a_set(monkeypatch):
    files = [sound(name, form="FLAC") for name in ("a_1.flac", "b_1.flac")]
    monkeypatch.setattr(limits, "SAMPLES", limits.Limit(len(RAMP), "samples"))
    assert len(formats.read_cases(files, ["a"]).cases) == 1
    with pytest.raises(InputError, match="8,000 samples"):
        formats.read_cases(files)
    monkeypatch.setattr(limits, "SAMPLES", limits.Limit(len(RAMP) - 1, "samples"))
    with pytest.raises(InputError, match=r"a_1\.flac is past the limit"):
        formats.read_audio(files[0])


def recorded(names, rate):
    """The rate tells one upload's recordings from another's."""
    return [sound(name, rate) for name in names.split()]


def heard(*uploads):
    cases = formats.read_cases(together(uploads))
    assert not cases.notes
    return sorted((case.label, case.sample_rate) for case in cases.cases)


@pytest.mark.parametrize(
    ("first", "second", "labels"),
    [
        ("day1/cat/1.wav day1/dog/1.wav", "day2/cat/1.wav day2/dog/1.wav", "cat dog, cat dog"),
        ("day/cat/1.wav day/dog/1.wav", "day/cat/1.wav day/dog/1.wav", "cat dog, cat dog"),
        ("cat/1.wav cat/2.wav", "dog/1.wav", "cat cat, dog"),
        ("cat/take_1.wav", "dog/take_1.wav", "cat, dog"),
        ("cat/meow_1.wav cat/purr_1.wav", "dog/bark_1.wav dog/growl_1.wav", "cat cat, dog dog"),
        ("day1/cat/1.wav day1/dog/1.wav", "day2/cat/1.wav", "cat dog, cat"),
        ("day1/cat/1.wav day1/dog/1.wav", "bird/1.wav", "cat dog, bird"),
        ("day1/cat/1.wav day1/dog/1.wav", "dog_7.wav", "cat dog, dog"),
        ("day1/cat_1.wav day1/dog_1.wav", "day2/cat_1.wav day2/dog_1.wav", "cat dog, cat dog"),
        ("day1/cat_1.wav day1/dog_1.wav", "day2/cat_1.wav", "cat dog, cat"),
        ("cat_1.wav dog_1.wav", "cat_1.wav", "cat dog, cat"),
        ("ann/cat_ann_1.wav", "bo/dog_bo_1.wav", "cat, dog"),
        ("train/cat/1.wav train/dog/1.wav", "test/dog/1.wav", "cat dog, dog"),
    ],
)
def test_two_uploads_keep_their_classes_and_all_their_recordings(first, second, labels):
    rates = zip(labels.split(","), (8000, 9000), strict=True)
    expected = sorted((label, rate) for own, rate in rates for label in own.split())
    assert heard(recorded(first, 8000), recorded(second, 9000)) == expected


@pytest.mark.parametrize("roots", [("", ""), ("day/", "day/"), ("day1/", "day2/")])
@pytest.mark.parametrize("labels", [("cat", "dog"), ("cat", "cat")])
@pytest.mark.parametrize(
    ("recording", "name", "text"),
    [
        ("a.wav", "list.csv", "file,label\na.wav,{}"),
        ("audio/a.wav", "list.csv", "file,label\na,{}"),
        ("a.wav", "a.phn", "0 2000 {}"),
        ("audio/a.wav", "labels/a.txt", "0\t0.5\t{}"),
    ],
)
def test_tables_and_label_files_stay_with_their_recordings(roots, labels, recording, name, text):
    uploads = [
        [sound(root + recording, rate), text_file(root + name, text.format(label))]
        for root, label, rate in zip(roots, labels, (8000, 9000), strict=True)
    ]
    assert heard(*uploads) == [(labels[0], 8000), (labels[1], 9000)]


def test_labels_may_come_in_an_upload_of_their_own_or_in_another_layout():
    table = text_file("list.csv", "file,label\nC:\\x\\a.wav,cat")
    assert heard([sound("a.wav")], [table]) == [("cat", 8000)]
    assert heard([sound("a.wav")], [text_file("a.phn", "0 2000 k")]) == [("k", 8000)]
    assert heard([sound("a.wav"), table], [sound("dog/a.wav", 9000)]) == [("cat", 8000), ("dog", 9000)]


def test_a_file_uploaded_twice_counts_once():
    folder, more = recorded("day/cat/1.wav day/dog/1.wav", 8000), recorded("day/dog/2.wav", 9000)
    assert together([]) == ()
    assert together([folder]) == together([folder, folder]) == tuple(folder)
    assert together([[sound("1.wav")], folder, [sound("cat/1.wav")]]) == tuple(folder)
    assert heard(folder, folder + more) == [("cat", 8000), ("dog", 8000), ("dog", 9000)]
