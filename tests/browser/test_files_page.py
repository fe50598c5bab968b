from io import BytesIO

import numpy as np
import pytest
from acts import choose, click, download, press, sentence, upload
from PIL import Image
from playwright.sync_api import expect

from gi_core import formats, linear


def test_a_spreadsheet_goes_in_and_a_jflap_grammar_comes_out_and_back(visit):
    page = visit("learn")
    choose(page, "Example", "A sample file")
    rows = "Week 3\r\n\r\nLabel;String\r\nYes;01\r\nYES;0011\r\nyes;000111\r\nno;\r\nno;0\r\n"
    upload(page, "STAMINA", {"sample.csv": rows.encode("utf-16")})
    expect(page.get_by_test_id("stPopoverBody")).to_contain_text("3 positive")
    expect(page.locator("[data-player]")).to_have_count(0)
    click(page, "Learn from this file")
    expect(sentence(page)).to_contain_text("the 3 strings marked ✓")
    choose(page, "Download", f"Grammar: {formats.GRAMMAR_FORMATS['jflap'].title}")
    saved = download(page, "Save grammar")
    assert linear.equivalent(formats.read_grammar(saved), linear.Grammar.parse("S -> 0S1 | 01"))

    page = visit("debug")
    choose(page, "Grammar", "A grammar file")
    upload(page, "Textbook", {saved.name: saved.data})
    expect(page.get_by_role("textbox", name="The grammar to debug")).to_have_value("S -> 0A1\nA -> 0A1 | λ")


@pytest.mark.parametrize(("path", "name"), [("hml", "rule-1.png"), ("learn", "step-2.png")])
def test_a_picture_is_saved_as_it_is_shown_without_its_tabs(visit, path, name):
    def grey(data):
        return Image.open(BytesIO(data)).convert("L")

    page = visit(path)
    page.set_viewport_size({"width": 1024, "height": 768})
    press(page, "ArrowRight")
    shown = grey(page.locator(".caption").screenshot())
    saved = download(page, "Save this picture")
    picture, stage = grey(saved.data).reduce(2), page.locator(".stage").bounding_box()

    def part(selector):
        box = page.locator(selector).first.bounding_box()
        left, top = (round(24 + box[axis] - stage[axis]) for axis in "xy")
        return picture.crop((left, top, left + int(box["width"]), top + int(box["height"])))

    # In another font, the letters of the caption would lie elsewhere along the line.
    inks = [np.asarray(each).mean(axis=0)[:900] for each in (part(".caption"), shown)]
    assert np.corrcoef(inks)[0, 1] > 0.9
    assert saved.name == name and np.asarray(part(".tabs button")).min() == 255


def test_the_rules_of_a_run_are_saved(visit):
    choose(page := visit("hml"), "Download", "Rules: CSV")
    assert len(formats.read_text(download(page, "Save rules")).splitlines()) == 101
