"""Sound files in, mono samples out."""

from __future__ import annotations

import re
from io import BytesIO
from typing import TYPE_CHECKING, NamedTuple

from gi_core import limits
from gi_core.errors import InputError
from gi_core.formats.source import Source, decoding, load, suffix_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_TO_CONVERT = {".m4a", ".mp4", ".aac", ".3gp", ".amr", ".webm", ".wma"}
SUFFIXES = {".wav", ".flac", ".ogg", ".oga", ".opus", ".mp3", ".sph", ".aif", ".aiff", ".au"} | _TO_CONVERT
_BLOCK = 2**20  # samples decoded at once
_MOST_CHANNELS = 8  # a recording with more may be only so much shorter
_XING_HEADER = re.compile(rb"(Xing|Info)\0\0\0")  # opens an MP3, and states its length


class Audio(NamedTuple):
    """Mono samples, on a scale where full level is 1, and how many of them make a second."""

    signal: NDArray[np.float64]
    sample_rate: int


def read_audio(source: Source, limit: limits.Limit | None = None) -> Audio:
    """Read WAV, FLAC, Ogg, MP3 or NIST SPHERE. Several channels are averaged."""
    import numpy as np
    import soundfile

    file, limit = load(source), limit or limits.SAMPLES
    if not file.data:
        raise InputError(f"{file.name} is empty.")
    advice = f'Convert it first: ffmpeg -i "{file.name}" converted.wav'
    if (is_m4a := file.data[4:8] == b"ftyp") or suffix_of(file.name) in _TO_CONVERT:
        container = "M4A" if is_m4a else suffix_of(file.name)[1:].upper()
        raise InputError(f"{file.name} is in {container} format, which cannot be read. {advice}")
    with decoding(file, "WAV, FLAC, Ogg, MP3 or NIST SPHERE"):
        is_mp3 = soundfile.info(BytesIO(file.data)).format == "MP3"
        stream = BytesIO(_padded(file.data, limit) if is_mp3 else file.data)
        with soundfile.SoundFile(stream) as sound:
            if sound.channels > _MOST_CHANNELS:  # each has to be decoded
                limit = limit._replace(most=limit.most * _MOST_CHANNELS // sound.channels)
            if not is_mp3:
                limits.check_sound(sound.frames, sound.samplerate, limit, file.name)
            signal, length = np.empty(min(sound.frames, limit.most + 1)), 0
            # libsndfile garbles an MP3 that is read in pieces
            step, kind = (len(signal), "float32") if is_mp3 else (_BLOCK // sound.channels, "float64")
            while len(block := sound.read(min(step, len(signal) - length), kind, always_2d=True)):
                block.mean(axis=1, dtype=np.float64, out=signal[length : length + len(block)])
                length += len(block)
    limits.check_sound(length, sound.samplerate, limit, file.name)
    if is_mp3 and _XING_HEADER.search(stream.read()):
        raise InputError(f"{file.name} is several MP3 files joined end to end. {advice}")
    if not length:
        raise InputError(f"{file.name} is empty: it has a header but no samples.")
    if not np.isfinite(signal[:length]).all():
        raise InputError(f"{file.name} is damaged: some of its samples are not numbers.")
    return Audio(signal[:length], sound.samplerate)


def write_audio(audio: Audio, container: str = "WAV") -> bytes:
    """16-bit WAV or FLAC."""
    import soundfile

    file = BytesIO()
    soundfile.write(file, audio.signal.clip(-1, 1), audio.sample_rate, "PCM_16", format=container)
    return file.getvalue()


def _padded(mp3: bytes, limit: limits.Limit) -> bytes:
    """The same MP3 behind a large, empty ID3 tag, so that it is decoded to its end.

    Without a Xing header, libsndfile guesses the length from the sizes of the file and of its first frame,
    and stops there. The tag makes the guess too long: no frame is over 20 times the size of another, and
    none takes 3 bytes a sample.
    """
    size = min(20 * len(mp3), 3 * limit.most)
    return b"ID3\3\0\0" + bytes(size >> shift & 0x7F for shift in (21, 14, 7, 0)) + bytes(size) + mp3
