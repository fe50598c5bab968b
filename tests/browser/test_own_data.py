import io

import numpy as np
import soundfile
from acts import choose, click, layout_faults, open_hml_view, sentence, settle, upload
from PIL import Image
from playwright.sync_api import expect


def wav(signal):
    soundfile.write(file := io.BytesIO(), signal, 16000, format="WAV")
    return file.getvalue()


def tone(hertz, seed):
    noise = np.random.default_rng(seed).normal(0, 0.02, 1600)
    return 0.5 * np.sin(2 * np.pi * hertz * np.arange(1600) / 16000) + noise


def test_each_kind_of_file_reaches_its_pictures(visit):
    Image.fromarray((np.indices((40, 60))[1] % 3 * 100).astype(np.uint8)).save(image := io.BytesIO(), "PNG")
    files = {
        "poem.txt": ("the cat, the hat, the mat. ".encode("utf-16"), "Each character"),
        "genes.fa": (b">one\nacgtacgtNNNN\nacgtACGT\n", "16 symbols of 4 kinds, in 2 sequences"),
        "tide.csv": (
            b"day;level\n" + b"".join(b"%d;%d,5\n" % (i, i % 4) for i in range(60)),
            "Number 1 is 0.5",
        ),
        "hum.wav": (wav(tone(440, 0)), "that order is symbol"),
        "stripes.png": (image.getvalue(), "3 grey levels, read row by row"),
    }
    page = visit("hml")
    for name, (data, words) in files.items():
        choose(page, "View", "Into symbols")
        click(page, "Your own")
        upload(page, "Text, FASTA", {name: data})
        click(page, "Find patterns")
        expect(page.locator(".caption")).to_contain_text(words)
        choose(page, "View", "Inside a rule")
        expect(sentence(page)).to_contain_text("stands for")
        assert layout_faults(page) == [], name


def test_a_labelled_recording_trains_a_recogniser_that_judges_a_new_sound(visit):
    pitches = {"low": 300, "high": 3000, "other": 1000}
    labels = list(pitches) * 8
    recording = np.concatenate([tone(pitches[label], seed) for seed, label in enumerate(labels)])
    marks = "".join(f"{i / 10}\t{(i + 1) / 10}\t{label}\n" for i, label in enumerate(labels))
    page = visit("hml")
    open_hml_view(page, "Train on sounds")
    click(page, "Your sounds")
    upload(page, "Or several files", {"take.wav": wav(recording), "take.txt": marks.encode()})
    expect(page.get_by_role("button", name="Train", exact=True)).to_be_in_viewport(ratio=1)
    page.get_by_label("Labels to use").fill("low, high")
    page.keyboard.press("Enter")
    settle(page)
    click(page, "Train")
    expect(page.locator(".detail")).to_contain_text("Right on 4 of 4 cases")
    for signal, words in (np.zeros(1600), "silent"), (tone(3000, 99), "most like high"):
        click(page, "Try a sound")
        upload(page, "Or upload it", {"new.wav": wav(signal)})
        page.get_by_role("button", name="Classify", exact=True).click()
        settle(page)
        expect(page.locator(".caption")).to_contain_text(words)
