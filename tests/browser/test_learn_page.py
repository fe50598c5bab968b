from acts import choose, click, go_to, layout_faults, press, reload, sentence, settle, step, steps, type_in
from playwright.sync_api import expect

from gi_core.examples.samples import EXAMPLES


def test_every_example_fits_the_screen(visit):
    page = visit("learn")
    for example in EXAMPLES.values():
        choose(page, "Example", example.title)
        assert layout_faults(page) == [], example.title
    expect(sentence(page)).to_contain_text("fallback grammar")


def test_the_graph_grows_and_no_node_moves(visit):
    page = visit("learn")
    choose(page, "Example", "(ab)*c")
    places = {}
    for _ in range(steps(page)):
        for label in page.locator(".node:visible > text").all():
            assert places.setdefault(label.text_content(), label.bounding_box()) == label.bounding_box()
        press(page, "ArrowRight")
    assert list(places) == ["S", "A", "B", "C"]
    assert page.locator(".label").all_text_contents() == ["a·bc", "c", "b·a", "a·b"]


def test_typed_strings_stay_text_and_survive_an_error_and_a_change_of_page(visit):
    page = visit("learn")
    choose(page, "Example", "Your own strings")
    positive = "$x$\n<b> $x$ </b>\n<b> <b> $x$ </b> </b>"
    type_in(page, "In the language", positive)
    type_in(page, "Not in it", "λ\n$x$")
    click(page, "Learn")
    expect(page.get_by_role("alert")).to_have_text(
        "$x$ is both positive and negative: positive line 1 and negative line 2."
    )
    go_to(page, "Home")
    go_to(page, "Learn a grammar")
    click(page, "Edit sample")
    expect(page.get_by_role("textbox", name="In the language")).to_have_value(positive)
    type_in(page, "Not in it", "λ")
    click(page, "Learn")
    expect(page.locator(".sample .chip").nth(1)).to_have_text("<b> $x$ </b>")


def test_escape_keeps_what_was_typed(visit):
    page = visit("learn")
    click(page, "Edit sample")
    page.get_by_role("textbox", name="Not in it").fill("ccc")
    press(page, "Escape")
    settle(page)
    expect(page.get_by_role("button", name="ccc")).to_be_visible()


def test_trying_a_string_leaves_the_player_where_it_was(visit):
    page = visit("learn")
    press(page, "ArrowRight", 3)
    box = page.get_by_label("Try any string")
    for text, answer in ("abbcbba", "in the language"), ("abbcbab", "not in it"):
        box.fill(text)
        box.press("ArrowLeft")
        box.press("Enter")
        settle(page)
        expect(page.locator(".st-key-trial .verdict")).to_contain_text(answer)
    press(page, "ArrowRight")
    assert step(page) == 4


def test_the_notation_is_one_switch_that_is_kept(visit):
    page = visit("learn")
    formula = page.get_by_text("start from the empty prefix λ")
    expect(formula).to_be_hidden()
    expect(page.get_by_role("combobox", name="Speed").locator("option").last).to_have_text("4×")
    click(page, "Notation")
    expect(formula).to_be_visible()
    reload(page)
    expect(formula).to_be_visible()
    click(page, "Debug it")
    expect(page.locator(".rules")).to_be_visible()
    click(page, "Notation")
    expect(page.locator(".rules")).to_be_hidden()


def test_the_editor_counts_what_the_run_uses(visit):
    page = visit("learn")
    click(page, "aacaa")
    click(page, "Edit sample")
    expect(page.get_by_text("The run uses 6 positive and 7 negative. Switched off: 1.")).to_be_visible()
    click(page, "Switch all on")
    expect(sentence(page)).to_contain_text("the 7 strings")
