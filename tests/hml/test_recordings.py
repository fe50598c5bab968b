import io
import struct
import wave

import numpy as np
import pytest
import soundfile

from gi_core import limits
from gi_core.errors import InputError
from gi_core.formats import File
from gi_core.formats.signals.audio import read_audio
from gi_core.formats.signals.labels import Label, read_labels


def write_stereo(path, samples):
    with wave.open(str(path), "wb") as file:
        file.setparams((2, 2, 8000, 0, "NONE", ""))
        file.writeframes(struct.pack(f"<{len(samples)}h", *samples))
    return path


def test_channels_are_averaged(tmp_path):
    signal, sample_rate = read_audio(write_stereo(tmp_path / "a.wav", [16384, 0, -32768, -32768]))
    assert (signal.tolist(), sample_rate) == ([0.25, -1.0], 8000)


def test_a_header_without_samples_is_refused(tmp_path):
    with pytest.raises(InputError, match="no samples"):
        read_audio(write_stereo(tmp_path / "a.wav", []))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.wav", None, "Cannot read"),
        ("a.wav", b"", "empty"),
        ("a.wav", b"no sound in here", "damaged"),
        ("a.raw", b"no header in here", "is not WAV"),
        ("a.m4a", b"\0\0\0\x1cftypM4A \0\0\0\0", "M4A.*ffmpeg"),
    ],
)
def test_unreadable_audio_is_refused(tmp_path, name, content, cause):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_audio(tmp_path / name)


def mp3(rate, channels=1):
    """A burst of noise, which takes large frames, then three seconds of a tone, which takes small ones."""
    signal = np.append(np.random.default_rng(0).normal(0, 0.2, rate), 0.2 * np.sin(np.arange(3 * rate) / 20))
    samples = np.column_stack([signal] * channels)
    soundfile.write(file := io.BytesIO(), samples, rate, format="MP3", bitrate_mode="VARIABLE")
    return file.getvalue()


def without_xing(data):
    return data[data.index(data[:2], data.index(b"LAME") + 36) :]


@pytest.mark.parametrize("tag", [b"", b"ID3\3\0\0\0\0\0\x20" + bytes(32)], ids=["bare", "tagged"])
@pytest.mark.parametrize(("rate", "channels"), [(8000, 1), (22050, 2), (44100, 1), (48000, 2)])
def test_an_mp3_is_read_to_its_end_with_or_without_its_xing_header(rate, channels, tag):
    data = mp3(rate, channels)
    whole = read_audio(File("a.mp3", tag + data)).signal
    bare = read_audio(File("a.mp3", tag + without_xing(data))).signal
    assert len(whole) == 4 * rate
    assert bare[1105:][: 4 * rate] == pytest.approx(whole, abs=1e-5)  # the header states the codec's delay


def test_an_mp3_is_held_to_the_limit_by_its_true_length(monkeypatch):
    file = File("a.mp3", without_xing(mp3(8000)))
    monkeypatch.setattr(limits, "SAMPLES", limits.Limit(35_000, "samples"))
    assert len(read_audio(file).signal) >= 32_000
    monkeypatch.setattr(limits, "SAMPLES", limits.Limit(31_000, "samples"))
    with pytest.raises(InputError, match="past the limit"):
        read_audio(file)


def test_joined_mp3_files_are_not_cut_to_the_first():
    with pytest.raises(InputError, match=r"several MP3 files.*ffmpeg"):
        read_audio(File("a.mp3", mp3(8000) * 2))


def test_labels_are_read(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"0.5\t0.75\tku 1\r\n\r\n1\t1\t\r\n")
    assert read_labels(tmp_path / "a.txt")["labels"] == (Label(0.5, 0.75, "ku 1"), Label(1, 1, ""))


@pytest.mark.parametrize("line", ["0 1 k", "0\tsoon\tk", "2\t1\tk", "nan\t1\tk"])
def test_a_bad_label_is_refused_by_its_line(tmp_path, line):
    (tmp_path / "a.txt").write_text(f"0\t1\tk\n{line}\n")
    with pytest.raises(InputError, match="line 2"):
        read_labels(tmp_path / "a.txt")
