"""The home page, used as a visitor would."""

import re

import pytest
from acts import SCREENS, choose, click, press, reload, sentence, serious_faults, settle
from playwright.sync_api import expect

from gi_core import linear
from gi_core.examples.starters import STARTERS
from gi_core.runs.actions import acted
from gi_core.runs.saving import read_link
from gi_core.runs.secret_game import secret_grammar
from gi_core.runs.starting import OFFERS
from gi_core.runs.teaching import taught

RULES = {
    "Sentences": "S -> the A\nA -> big A | [cat|dog] [eats|sleeps]",
    "Laughs": "S -> haS | ha",
    "Mirror beads": "S -> ●S● | ▲S▲ | ■S■ | '|'",
    "Dates": "S -> ['3'|'14'|'27'] [March|May|June] Y\nY -> '1998' | '2021' | λ",
    "Number plates": "S -> [A-Z][A-Z][A-Z]-[0-9][0-9][0-9]",
}
ASKING = {each.title: each.asking for each in STARTERS.values()}
OFF_SCREEN = """() => [...document.querySelectorAll(".st-key-page :is(button, input):not(.examples *)")]
  .filter((control) => control.checkVisibility())
  .filter((control) => {
    const { left, right, bottom } = control.getBoundingClientRect();
    return left < 0 || right > innerWidth || (innerWidth > 900 && bottom > innerHeight);
  }).map((control) => control.textContent)"""


def shown_run(page):
    return read_link(page.evaluate("new URL(location).searchParams.get('s')"), "").run


def question(page):
    return page.locator(".asking .big").inner_text()


def answer(page, truth):
    before, shown = page.url, page.locator(".home").text_content()
    click(page, "✓ Yes" if truth.accepts(question(page)) else "✗ No")
    expect(page.locator(".home")).not_to_have_text(shown)
    expect(page).not_to_have_url(before)


def add(page, text):
    page.locator(".entry input").fill(text)
    page.keyboard.press("Enter")
    settle(page)


def examples(page):
    return page.locator(".examples .example")


def test_true_answers_alone_teach_each_starter_its_rule_in_twelve_clicks(visit):
    page = visit("")
    for starter, text in RULES.items():
        choose(page, "Start with", starter)
        expect(page.locator(".asking")).to_contain_text(ASKING[starter])
        truth = linear.Grammar.parse(text)
        for _ in range(12):
            answer(page, truth)
            assert not re.search("λ|ε|→|terminal|grammar|string", page.locator(".home").inner_text())
            if linear.equivalent(taught(shown_run(page)).grammar, truth):
                break
        else:
            pytest.fail(f"{starter} is not learned")


def test_careless_examples_are_undone_kept_and_opened_on_other_pages(visit):
    page = visit("")
    add(page, "  The  BIRD sleeps. ")
    expect(page.locator(".entry input")).to_be_focused()
    add(page, "the bird sleeps")
    expect(examples(page)).to_have_count(5)
    expect(page.locator(".rule")).to_contain_text("bird")
    click(page, "Undo")
    expect(page.locator(".rule")).not_to_contain_text("bird")
    made_up = page.locator(".made-up .example").first.inner_text()
    click(page, f"{made_up} is wrong")
    expect(page.locator(".wrong .example").last).to_have_text(made_up)
    reload(page)
    expect(page.locator(".wrong .example").last).to_have_text(made_up)
    rules = str(taught(acted(OFFERS["teach/sentences"].run, "answer", made_up, False)).grammar)
    for _ in range(2):
        click(page, "Watch it learn this")
        expect(page.locator(".st-key-grammar")).to_have_text(rules)
        page.go_back()
        expect(examples(page)).to_have_count(5)
    click(page, "Test its rule")
    expect(page.get_by_role("combobox", name="Grammar")).to_have_value("Learned: From the home page")
    page.go_back()
    expect(examples(page)).to_have_count(5)
    settle(page)
    choose(page, "Start with", "Start empty")
    for text in "<b>£1.50", "λ", "£12.99":
        add(page, text)
    expect(examples(page)).to_have_text(["<b>£1.50", "λ", "£12.99"])
    choose(page, "Start with", "Mirror beads")
    add(page, "abc")
    expect(page.get_by_test_id("stAlert")).to_contain_text("There is no bead a")


def test_a_visitor_who_knows_the_secret_wins_every_point(visit):
    choose(page := visit(""), "Start with", "Secret rule game")
    for name in "triangle", "circle", "Try this row", "Start the race":
        click(page, name)
    expect(page.locator(".wrong .example").last).to_have_text("▲●")
    for _ in range(10):
        answer(page, secret_grammar(shown_run(page)))
    expect(page.locator(".big")).to_contain_text("you 10,")
    expect(page.locator(".told")).to_contain_text("starts and ends with a circle")


def test_the_home_page_is_usable_on_every_screen(visit):
    page = visit("")
    for starter in "Mirror beads", "Secret rule game":
        choose(page, "Start with", starter)
        for width, height, scheme in SCREENS:
            page.set_viewport_size({"width": width, "height": height})
            page.emulate_media(color_scheme=scheme)
            expect(page.locator(".home")).to_have_css("color-scheme", scheme)
            assert page.evaluate(OFF_SCREEN) == [] and serious_faults(page, ".st-key-page") == []


def test_strings_that_cost_many_rules_are_set_aside_with_one_click(visit):
    choose(page := visit("learn"), "Example", "Your own strings")
    times = [f"{n * 7 % 24:02}:{n * 13 % 60:02}" for n in range(60)]
    page.get_by_role("textbox", name="In the language").fill("\n".join([*times, "9.15", "n/a", "12:3O:00"]))
    press(page, "Escape")
    settle(page)
    press(page, "End")
    promised = re.search(
        r"Without these 3 strings, (\d+ rules) suffice", page.locator(".callout").inner_text()
    )
    click(page, "Set them aside")
    expect(sentence(page)).to_contain_text("Done")
    expect(page.locator(".detail")).to_contain_text(promised[1])
