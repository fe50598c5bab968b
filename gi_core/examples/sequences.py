"""Sequences for the Hybrid Model Learner. Each comes with an unknown input, to run its grammar along."""

import random
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import accumulate
from string import ascii_lowercase

import numpy as np

from gi_core import formats
from gi_core.examples import bursts
from gi_core.examples.menus import LANGUAGES
from gi_core.hml.encoding import characters, letters
from gi_core.paths import ASSETS
from gi_core.sources import Encoded, from_fasta, from_sound, from_text

PLANTED = "wonder"
ARTICLE_1 = {
    "English": "All human beings are born free and equal in dignity and rights",
    "Finnish": "Kaikki ihmiset syntyvät vapaina ja tasavertaisina arvoltaan ja oikeuksiltaan",
    "French": "Tous les êtres humains naissent libres et égaux en dignité et en droits",
    "German": "Alle Menschen sind frei und gleich an Würde und Rechten geboren",
    "Italian": "Tutti gli esseri umani nascono liberi ed eguali in dignità e diritti",
    "Spanish": "Todos los seres humanos nacen libres e iguales en dignidad y derechos",
}
STORY = (
    "little owl sleeps under a moon, and green rabbit jumps every morning. "
    "every night owl sings, and every morning fox jumps over a green river. "
    "little rabbit never sleeps. one night rabbit sings under a yellow moon, and fox never jumps. "
    "who sings, says owl. rabbit, says little fox. who jumps over my river, says fox. "
    "little green frog, says rabbit. "
    "frog jumps under a yellow morning, over owl, over rabbit, and never sleeps. "
    "one morning little owl jumps. one green night fox sings. who sleeps under my moon, says frog. "
    "never owl, says rabbit, and never fox. "
    "every frog sleeps, every yellow river sings, and one rabbit jumps over every moon. "
    "my little river sleeps under a green moon, sings fox. my yellow frog jumps, sings owl. "
    "and who says good night? good little rabbit says good morning, good owl says good night, and fox sleeps."
)
HEARD = 60  # /t/ bursts to learn from; the others stay unknown
KNOWN_BASES = 10_000


@dataclass(frozen=True)
class SequenceExample:
    load: Callable[[], Encoded]
    unknown: Callable[[], Encoded]
    known: Callable[[], Encoded] | None = None  # the part to learn from, where the unknown holds another part


def _declaration_file(language: str) -> str:
    return formats.read_text(ASSETS / "examples" / "text" / f"udhr_{LANGUAGES[language]}.txt")


def without_article_1(language: str) -> str:
    """The Declaration as it is written, less the article that its word pieces are tried on."""
    lines = characters(_declaration_file(language)).splitlines()
    return " ".join(" ".join(line for line in lines if ARTICLE_1[language] not in line).split())


@cache
def declaration(language: str) -> str:
    """The Universal Declaration of Human Rights in small letters, less its numbered headings."""
    return letters(re.sub(r"(?m)^.{0,20}\d.{0,12}$", "", _declaration_file(language)))


def _joined(parts: Sequence[tuple[str, str]]) -> Encoded:
    starts = accumulate((len(text) for _, text in parts), initial=0)
    source = from_text("".join(text for _, text in parts), "")
    return replace(source, parts=[(start, name) for start, (name, _) in zip(starts, parts, strict=False)])


def _noise(alphabet: str, length: int, seed: int) -> str:
    return "".join(random.Random(seed).choices(alphabet, k=length))


def _with_word(times: int, seed: int) -> str:
    rng = random.Random(seed)
    return "".join(
        "".join(rng.choices(ascii_lowercase, k=rng.randint(10, 50))) + PLANTED for _ in range(times)
    )


def _planted() -> Encoded:
    about = "One word is hidden 60 times among random letters."
    return Encoded([_with_word(60, 0)], about, "text", ("its letters", "other letters"), frozenset(PLANTED))


def _planted_unknown() -> Encoded:
    before, after = (("noise", _noise(ascii_lowercase, 3000, seed)) for seed in (1, 2))
    return _joined([before, ("with the word", _with_word(80, 3)), after])


def _story() -> Encoded:
    return from_text(STORY, "A story made of few words. Can the learner find them?")


def _story_unknown() -> Encoded:
    more = (
        "one yellow morning little frog sleeps under a green river. who jumps over my moon, says good owl. "
        "never rabbit, sings fox, and every night rabbit jumps."
    )
    others = (("English", declaration("English")[:160]), ("Finnish", declaration("Finnish")[:160]))
    return _joined([others[0], ("more story", more), others[1]])


def _english_parts() -> tuple[str, str]:
    preamble, first, rest = declaration("English").partition("all human beings are born")
    return preamble, first + rest


def _english() -> Encoded:
    return from_text(
        _english_parts()[1], "The articles of the Declaration of Human Rights, in small letters."
    )


def _english_unknown() -> Encoded:
    before, after = ((name, declaration(name)[:2000]) for name in ("Finnish", "Italian"))
    return _joined([before, ("new English", _english_parts()[0]), after])


def _counting() -> Encoded:
    about = "A pattern with no noise at all. The paper warns that here the first steps go downhill."
    return Encoded(["123" * 64], about, "sequence", ("1", "2 and 3"), frozenset("1"))


def _counting_unknown() -> Encoded:
    return _joined(
        [("noise", _noise("123", 900, 0)), ("123123…", "123" * 300), ("noise", _noise("123", 900, 1))]
    )


def _genome() -> formats.Record:
    (record,) = formats.read_fasta(ASSETS / "examples" / "dna" / "lambda_virus.fa")
    return record


def _dna() -> Encoded:
    return from_fasta([_genome()], "The whole genome of the virus phage lambda.")


def _dna_known() -> Encoded:
    name, bases = _genome()
    return from_fasta(
        [formats.Record(name, bases[:KNOWN_BASES])], f"Phage lambda’s first {KNOWN_BASES:,} bases."
    )


def _dna_unknown() -> Encoded:
    new = _genome().bases[KNOWN_BASES : 2 * KNOWN_BASES]
    shuffled = "".join(random.Random(0).sample(new, len(new)))
    parts = [("random", _noise("ACGT", len(new), 0)), ("new lambda", new), ("shuffled", shuffled)]
    return replace(_joined(parts), noun="genome")


def _sounds(label: str) -> list[bursts.Burst]:
    return [burst for burst in bursts.load() if burst.label == label]


def _speech() -> Encoded:
    about = f"{HEARD} spoken /t/ bursts. Each number names the shape of five samples of the wave."
    return from_sound([burst.signal for burst in _sounds("t")[:HEARD]], bursts.SAMPLE_RATE, about)


def _speech_unknown() -> Encoded:
    new = [burst.signal for burst in _sounds("t")[HEARD:]]
    hiss = list(np.random.default_rng(0).normal(0, 0.05, (len(new), len(new[0]))))
    parts = {"hiss": hiss, "new /t/": new, "/k/": [burst.signal for burst in _sounds("k")[: len(new)]]}
    source = from_sound([signal for part in parts.values() for signal in part], bursts.SAMPLE_RATE, "")
    return replace(source, parts=list(zip(source.starts[:: len(new)].tolist(), parts, strict=False)))


EXAMPLES: Mapping[str, SequenceExample] = {
    "story": SequenceExample(cache(_story), cache(_story_unknown)),
    "english": SequenceExample(cache(_english), cache(_english_unknown)),
    "planted": SequenceExample(cache(_planted), cache(_planted_unknown)),
    "counting": SequenceExample(cache(_counting), cache(_counting_unknown)),
    "dna": SequenceExample(cache(_dna), cache(_dna_unknown), cache(_dna_known)),
    "speech": SequenceExample(cache(_speech), cache(_speech_unknown)),
}
