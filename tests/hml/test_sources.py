"""From files to symbols, and a grammar run along an unknown input."""

import random
from pathlib import Path

import numpy as np
import pytest
from formats.specimens import saved, text_file
from PIL import Image, ImageDraw

from gi_core import hml, sources
from gi_core.errors import InputError
from gi_core.examples.menus import PRESETS
from gi_core.examples.sequences import EXAMPLES
from gi_core.formats import models
from gi_core.hml.detection import explained
from gi_core.runs.agglomeration import Agglomeration
from gi_core.views.hml import climb, detection, inside

SAVED = Path(__file__).parents[1] / "formats" / "saved"
INSULIN = (
    "MALWMRLLPLLALLALWGPDPAAAFVNQHLCGSHLVEALYLVCGERGFFYTPKTR"
    "REAEDLQVGQVELGGGPGAGSLQPLALEGSLQKRGIVEQCCTSICSLYQLENYCN"
)
BASES = "".join(random.Random(0).choices("ACGT", k=300))


def fasta(text, name="a.fa"):
    return sources.from_file(text_file(name, text))


def test_smoothed_ink_on_white_is_told_from_the_paper():
    page = Image.new("L", (200, 60), "white")
    ImageDraw.Draw(page).text((10, 20), "black ink", font_size=16)
    levels, grey = sources.from_file(saved(page, "a.png", "PNG")).image, np.array(page)
    assert np.unique(levels).tolist() == list(range(6))
    assert np.array_equal(levels == 5, grey == 255)


@pytest.mark.parametrize("name", ["a.faa", "a.fa", "a.txt"])
@pytest.mark.parametrize("spelling", [str.upper, str.lower])
def test_a_protein_keeps_its_asparagine(name, spelling):
    source = fasta(f">insulin\n{spelling(INSULIN)}*\n", name)
    assert (source.noun, source.sequences) == ("protein", [INSULIN])


@pytest.mark.parametrize(
    ("letters", "stretches"),
    [
        ("MKNLXXXEN*PQ", ["MKNL", "EN", "PQ"]),
        ("ACGTNNNNNNNNNNNNRYAC", ["ACGT", "RYAC"]),
        (f"{BASES}NNE", [BASES, "E"]),
    ],
    ids=["protein", "ambiguous bases", "a stray letter"],
)
def test_gaps_depend_on_the_molecule(letters, stretches):
    assert fasta(f">a\n{letters}").sequences == stretches


def test_rna_climbs_the_hill_as_its_dna_does():
    dna, rna = (
        Agglomeration.of(fasta(f">a\n{bases}"), "shannon", 10) for bases in (BASES, BASES.replace("T", "U"))
    )
    assert (dna.source.groups[0], rna.source.groups[0]) == ("A and T", "A and U")
    assert climb.group_shares(rna)[0, 0] == pytest.approx((BASES.count("A") + BASES.count("T")) / 300)


def test_positions_are_the_files():
    source = fasta(">chr1 first\nNNACNNNNGT\n>chr2\nNNN\n>chr3\nNCA\n")
    assert [source.place(at) for at in (0, 2, 4)] == ["chr1:3", "chr1:9", "chr3:2"]
    assert fasta(">same one\nAC\n>same two\nNG").place(2) == "#2:2"


def test_the_pictures_give_the_files_positions():
    run = Agglomeration.of(fasta(">a\n" + ("N" * 1000 + "GC") * 40), "frequency", 1)
    assert all(f'"{place}"' in inside.scene(run, 1).to_json() for place in ("1,001", "2,003", "40,079"))
    assert "from position 37,073" in climb.scene(run).to_json()
    assert "Positions 21,041 to 40,080" in detection.scene(run, run.source).to_json()


@pytest.mark.parametrize("version", [1, 2])
def test_a_saved_protein_model_reads_proteins(version):
    model, encoding = models.read_model(SAVED / f"protein-{version}.json")
    source = sources.from_encoding(text_file("a.faa", ">a\nNLLPNLLP"), encoding)
    assert source.sequences == ["NLLPNLLP"]
    assert model.uses(source.sequences).tolist() == [[2, 2]]
    with pytest.raises(InputError, match=r"learned from a protein, and a\.fa holds a genome"):
        sources.from_encoding(text_file("a.fa", f">a\n{BASES}"), encoding)


@pytest.mark.parametrize("length", [39, 40, 79, 119, 1639, 4039])
def test_detection_reads_to_the_last_symbol(length):
    run = Agglomeration.of(sources.from_text("abc" * 9), "frequency", 2)
    scene = detection.scene(run, sources.from_text("x" * (length - 3) + "abc"))
    assert f" to {length:,}. " in scene.to_json() and scene.steps <= detection.MOST_WINDOWS
    *others, last = explained(run.model, ["x" * (length - 3) + "abc"], 40)
    assert last > 0 and not any(others)


def test_detection_glues_nothing_across_a_gap():
    model = hml.learn(["AC"] * 3)
    assert explained(model, ["GA", "CG"] * 30, 40).tolist() == [0, 0, 0]
    assert explained(model, ["GACG"] * 30, 40).all()


@pytest.mark.parametrize(
    "typed",
    [
        BASES.lower(),
        BASES.replace("T", "u"),
        f">pasted\n{BASES[:70]}\n{BASES[70:].lower()}\n",
        f"  1 {BASES[:10].lower()} {BASES[10:60]}\n 61 {BASES[60:]}",
    ],
    ids=["small letters", "RNA", "FASTA", "GenBank"],
)
def test_bases_are_detected_however_they_are_written(typed):
    known = fasta(f">a\n{BASES}")
    for unknown in sources.from_text(typed), sources.from_file(text_file("a.txt", typed), like=known):
        assert sources.spelled_like(unknown, known).sequences == [BASES]


def test_typed_text_takes_the_known_spelling():
    def spelled(typed, known):
        return list(sources.spelled_like(sources.from_text(typed), known).sequences[0])

    assert spelled("The Cat\nSat", sources.from_text("the cat Sat")) == list("the cat Sat")
    assert spelled(INSULIN.lower(), fasta(f">a\n{INSULIN}")) == list(INSULIN)
    assert spelled("9, 1, 5", sources.from_file(text_file("a.csv", "x\n1\n5\n9"))) == [2, 0, 1]
    with pytest.raises(InputError, match="learned from a genome, and “Unknown” holds a text"):
        spelled("hello there", fasta(f">a\n{BASES}"))


def test_the_dna_example_detects_bases_that_it_has_not_seen():
    example = EXAMPLES["dna"]
    (known,), (unknown,) = example.known().sequences, example.unknown().sequences
    assert not any(unknown[at : at + 30] in known for at in range(0, len(unknown), 30))
    model = hml.learn([known], PRESETS["dna"].rules, PRESETS["dna"].criterion)
    noise, new, shuffled = np.split(explained(model, [unknown], 1000), 3)
    assert new.min() > max(noise.max(), shuffled.max())
    assert new.min() > explained(model, [unknown], 1000, shuffled=True).max()


def test_a_sounds_model_is_that_of_its_plain_symbols_past_255():
    signal = np.random.default_rng(0).normal(size=20_000)
    shown = Agglomeration.of(sources.from_sound([signal], 8000, ""), "shannon", 200).model
    plain = hml.learn([hml.permutation_symbols(signal)], 200, "shannon")
    assert shown.rules == plain.rules and shown.rules[-1].symbol > 255
    assert shown.residual[0].tolist() == plain.residual[0].tolist()
