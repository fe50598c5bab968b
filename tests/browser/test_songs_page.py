"""Songs on /hml: what is heard is what is shown."""

from io import BytesIO

import numpy as np
import soundfile
from acts import click, download, open_hml_view, reload, type_in, upload
from playwright.sync_api import expect
from scipy import signal

from benchmarks import harness
from benchmarks.synthetic_songs import sound
from gi_core import hml
from gi_core.formats import Audio, File
from gi_core.formats.signals.audio import write_audio
from gi_core.runs.description import Songs
from gi_core.runs.saving import files_in, read_work
from gi_core.runs.songs import singer_of
from gi_core.views import scenes, standalone

RATE = 16_000
EAVESDROP = """() => {
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function () {
    window.heard = { rate: this.buffer.sampleRate, samples: [...this.buffer.getChannelData(0)] };
    start.call(this);
  };
}"""


def recording(song):
    return write_audio(Audio(sound(song, RATE, np.random.default_rng(0), margin=0.5), RATE))


def sing(page):
    """The new song's letters, and the samples that went to the speakers."""
    page.get_by_role("button", name="Sing it").click()
    expect(page.locator(".letters .sounding")).to_have_count(1)
    expect(page.locator(".edge.hot")).to_have_count(1)
    heard = page.evaluate("window.heard")
    letters = page.locator(".new-song:not(.absent) .letters span").all_text_contents()
    return "".join(letters), np.array(heard["samples"]), heard["rate"]


def likeness(*files):
    """The correlation of two recordings' spectrograms, at the delay that suits them best."""
    spectrograms = []
    for samples, rate in (soundfile.read(BytesIO(data)) for data in files):
        samples = signal.resample_poly(samples, RATE, rate)
        spectrograms.append(abs(signal.stft(samples, nperseg=256, noverlap=192)[2]))
    first, second = (each / np.linalg.norm(each) for each in spectrograms)
    return signal.fftconvolve(first, second[:, ::-1], axes=1).sum(axis=0).max()


def test_a_pattern_from_the_microphone_goes_on(browser, app, tmp_path):
    (path := tmp_path / "pattern.wav").write_bytes(recording("aabaabaab"))
    flags = "--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"
    with browser.browser_type.launch(
        executable_path=harness.chromium(),
        args=[*harness.QUIET, *flags, f"--use-file-for-fake-audio-capture={path}%noloop"],
    ) as listening:
        page = harness.visit(listening, f"{app}/hml")
        page.evaluate(EAVESDROP)
        open_hml_view(page, "Songs")
        click(page, "Your own")
        page.get_by_role("button", name="Record", exact=True).click()
        page.wait_for_timeout(1000 * soundfile.info(path).duration + 1000)
        page.get_by_role("button", name="Stop recording").click()
        expect(page.locator(".syllable")).to_have_text(list("aabaabaab"), timeout=30_000)
        letters, samples, rate = sing(page)
        click(page, "Keep")
        (kept,) = files_in(read_work(download(page, "Save all my work"))[0])
    assert likeness(kept.data, path.read_bytes()) > 0.9 > likeness(kept.data, recording("abbabbabb"))
    assert len(letters) > 9 and letters == "aab" * (len(letters) // 3)
    (row,) = hml.syllables([np.pad(samples, rate // 2)], rate)
    assert "".join(syllable.kind for syllable in row) == letters


def test_an_exported_song_is_made_of_its_clips(browser, tmp_path):
    run = Songs(files=(File("song.wav", recording("abcabcabc")),))
    (path := tmp_path / "run.html").write_bytes(standalone.html(scenes.scene_of(run), "Songs"))
    with browser.new_context(offline=True) as context:
        (page := context.new_page()).goto(path.as_uri())
        page.evaluate(EAVESDROP)
        letters, samples, rate = sing(page)
    original, _ = soundfile.read(BytesIO(run.files[0].data))
    placed, silent = singer_of(run).voice.placed(letters), np.ones(len(samples), bool)
    for (_, (start, end, _)), at in placed:
        source = original[round(start * rate) : round(end * rate)]
        played, silent[at : at + len(source)] = samples[at : at + len(source)], False
        assert np.corrcoef(source[50:-50], played[50:-50])[0, 1] > 0.99999
        assert abs(played[0]) + abs(played[-1]) < 1e-4
    assert rate == RATE and len(placed) > 9 and silent.any() and not samples[silent].any()


def test_everything_follows_a_change_of_kinds_and_survives_a_reload(visit):
    open_hml_view(page := visit("hml"), "Songs")
    click(page, "Your own")
    upload(page, "Or recordings", {"song.wav": recording("abcabcabc")})
    click(page, "Done")
    page.locator(".tabs").get_by_role("button", name="Kinds").click()
    type_in(page, "Name of a", "<b>")
    page.get_by_role("combobox", name="Join c to").select_option("b")
    expect(page.locator(".kind")).to_have_count(2)
    type_in(page, "Name of b", " ")
    expect(page.get_by_text("A kind needs a name.")).to_be_visible()
    reload(page)
    expect(page.locator(".syllable")).to_have_text(["<b>", "b", "b"] * 3)
    expect(page.locator(".letters").first).to_contain_text("<b> b b <b> b b")
