from base64 import b64decode
from io import BytesIO

import pytest
import soundfile
from acts import choose, click, layout_faults, open_hml_view, press, sentence, settle, step, type_in
from playwright.sync_api import expect

from gi_core.examples import bursts
from gi_core.examples.menus import PRESETS
from gi_core.examples.sequences import EXAMPLES


def test_every_example_fits_the_screen(visit):
    page = visit("hml")
    for example in PRESETS.values():
        choose(page, "Example", example.title)
        assert layout_faults(page) == [], example.title


def test_the_hill_and_figure_5_are_one_click_away(visit):
    page = visit("hml")
    for view in "Inside a rule", "Detect", "Word pieces":
        for button, picture in ("The hill", ".hill"), ("Figure 5", ".panels"):
            open_hml_view(page, view)
            page.get_by_role("radio", name=button).click()
            expect(page.locator(picture)).to_be_visible()
            expect(page.get_by_role("radio", name=button)).to_be_checked()


def test_word_pieces_follow_the_keys_and_the_slider(visit):
    open_hml_view(page := visit("hml"), "Word pieces")
    box, pieces = page.get_by_role("textbox", name="Type anything"), page.locator(".typed .piece:visible")
    box.clear()
    box.press_sequentially("no right <ж", delay=60)
    expect(pieces).to_have_text(["n", "o", "␣right", "␣", "<", "ж"])
    expect(page.locator(".typed .unseen")).to_have_text(["<", "ж"])
    expect(box).to_be_focused()
    page.get_by_role("slider").fill("0")
    expect(pieces).to_have_count(11)
    click(page, "Your own")
    type_in(page, "Type or paste", "ab")
    expect(page.get_by_role("alert").first).to_contain_text("No pair of neighbours")
    type_in(page, "Type or paste", "<ж,<ж,<ж")
    click(page, "Learn its pieces")
    expect(pieces.last).to_have_text("<ж")


def test_long_words_are_shown_whole(visit):
    page = visit("hml")
    page.set_viewport_size({"width": 1024, "height": 768})
    click(page, "Your own")
    type_in(page, "Type or paste", "an extraordinarily long incomprehensibility " * 9)
    choose(page, "Symbols", "words")
    click(page, "Find patterns")
    press(page, "ArrowRight")
    expect(page.locator(".tiles").first).to_contain_text("incomprehensibility")
    assert page.locator(".tiles .tile").evaluate_all(
        "all => all.every((t) => t.scrollWidth <= t.clientWidth)"
    )


def test_the_hill_keeps_its_camera_while_the_point_climbs(visit):
    page = visit("hml")
    hill, point = page.locator(".hill"), page.locator(".climber")
    before, box = hill.get_attribute("data-camera"), hill.bounding_box()
    page.mouse.move(box["x"] + 200, box["y"] + 200)
    page.mouse.down()
    page.mouse.move(box["x"] + 260, box["y"] + 210)
    page.mouse.up()
    turned, low = hill.get_attribute("data-camera"), point.bounding_box()["y"]
    press(page, "ArrowRight", 20)
    click(page, "h and length")
    page.get_by_role("button", name="Hill", exact=True).click()
    assert before != turned == hill.get_attribute("data-camera")
    assert point.bounding_box()["y"] < low


def test_own_text(visit):
    page = visit("hml")
    click(page, "Your own")
    type_in(page, "Type or paste", "abc")
    expect(page.get_by_role("alert")).to_contain_text("No pair of neighbours occurs three times")
    type_in(page, "Type or paste", "<ix<iy<i")
    click(page, "Find patterns")
    press(page, "End")
    expect(sentence(page)).to_contain_text("Glue < and i into one tile, in 3 places")


def test_detect_reads_typed_bases_in_either_case_to_the_end(visit):
    page = visit("hml")
    open_hml_view(page, "Detect")
    choose(page, "Example", "DNA")
    bases, sentences = EXAMPLES["dna"].load().sequences[0][:119], set()
    for typed in bases, bases.lower():
        click(page, "Unknown")
        type_in(page, "A text to run", typed)
        page.get_by_role("button", name="Run", exact=True).click()
        settle(page)
        press(page, "End")
        expect(page.locator(".detail")).to_contain_text("Positions 60 to 119.")
        sentences.add(sentence(page).inner_text())
    assert len(sentences) == 1 and "0.00" not in sentences.pop()


def test_figure5(visit):
    page = visit("hml")
    open_hml_view(page, "Figure 5")
    press(page, "PageDown", 3)
    choose(page, "Test sounds", "/k/ 9–16")
    assert step(page) == 150
    expect(page.locator("button.panel")).to_have_count(8)
    click(page, "Enlarge /k/ sound 11")
    expect(page.get_by_text("Sound 11", exact=True)).to_be_visible()
    page.evaluate("() => { Audio.prototype.play = function () { window.heard = this; } }")
    click(page, "Listen")
    page.wait_for_function("window.heard.duration > 0.05")
    heard, rate = soundfile.read(BytesIO(b64decode(page.evaluate("window.heard.src").partition(",")[2])))
    spoken = [case for case in bursts.split(0)[1] if case.label == "k"][10].syllable
    assert rate == bursts.SAMPLE_RATE and heard == pytest.approx(0.8 * spoken / abs(spoken).max(), abs=1e-4)
    page.get_by_text("Mistakes (").click()
    settle(page)
    assert page.locator("button.panel .verdict.no").count() == page.locator("button.panel").count() > 0
    first = page.locator(".chart .js-line").first.get_attribute("d")
    click(page, "Draw again")
    expect(page.locator(".chart .js-line").first).not_to_have_attribute("d", first)
