"""Phones, the keyboard and screen readers."""

import pytest
from acts import (
    SCREENS,
    choose,
    click,
    download,
    layout_faults,
    open_hml_view,
    press,
    serious_faults,
    settle,
    step,
)
from playwright.sync_api import expect

from gi_core.runs.description import Study
from gi_core.runs.lessons import BUILT_IN, lesson_in
from gi_core.runs.saving import write_link
from gi_core.runs.work import Work
from gi_core.ui.hml_views import GROUPS

PHONE = {"width": 360, "height": 640}

PHONE_FAULTS = """() => {
  const main = document.querySelector("[data-testid=stMain]") ?? document.documentElement;
  const faults = main.scrollWidth > main.clientWidth ? ["the page scrolls sideways"] : [];
  for (const element of document.querySelectorAll(".gi :not(svg *, sub)")) {
    if (!element.checkVisibility()) continue;
    const { fontSize, overflowY } = getComputedStyle(element);
    const name = `${element.className}: ${element.textContent.slice(0, 30)}`;
    if (parseFloat(fontSize) < 15.95) faults.push(`small type in ${name}`);
    if (!element.matches(".stack, .fill, .caption, .question")) continue;
    const spills = overflowY !== "auto" && element.scrollHeight > element.clientHeight + 4;
    if (spills || (element.textContent && !element.clientHeight)) faults.push(`no room for ${name}`);
  }
  return faults;
}"""


def each_tab_and_a_question(page):
    press(page, "ArrowRight", 2)
    for tab in page.locator(".tabs button").all():
        tab.click()
        yield
    press(page, "q")
    press(page, "End")
    expect(page.locator(".question")).to_be_visible()
    yield


def tab_to(page, target):
    for _ in range(60):
        press(page, "Tab")
        if target.evaluate("(element) => element === document.activeElement"):
            return
    pytest.fail(f"Tab never reaches {target}")


@pytest.mark.parametrize(("path", "scheme"), [("learn", "light"), ("hml", "dark")])
def test_axe_finds_no_serious_fault(visit, path, scheme):
    page = visit(f"{path}?embed_options={scheme}_theme")
    expect(page.locator("[data-player]")).to_have_css("color-scheme", scheme)
    for _ in each_tab_and_a_question(page):
        assert serious_faults(page) == []


@pytest.mark.parametrize("path", ["learn", "hml"])
def test_the_player_fits_a_phone_with_its_controls_in_reach(visit, path):
    page = visit(path)
    page.set_viewport_size(PHONE)
    for _ in each_tab_and_a_question(page):
        assert page.evaluate(PHONE_FAULTS) == []
        expect(page.get_by_role("button", name="Forward")).to_be_in_viewport(ratio=1)


TOOLBAR_FAULTS = """() => {
  const faults = [];
  for (const control of document.querySelectorAll("[class*=st-key-toolbar] :is(button, input), .bar > *")) {
    if (!control.checkVisibility()) continue;
    const { left, right, bottom, width } = control.getBoundingClientRect();
    const name = control.ariaLabel || control.textContent;
    if (left < 0 || right > innerWidth || bottom > innerHeight + 1) faults.push(`${name} is off the screen`);
    const isCut = (control.role !== "combobox" && width < 90) || control.scrollWidth > width + 1;
    if (control.matches("input:not([type=checkbox])") && isCut) faults.push(`${name} is cut`);
  }
  return faults;
}"""


def assert_usable_on_every_screen(page):
    for width, height, scheme in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        page.emulate_media(color_scheme=scheme)
        expect(page.locator("[data-player]")).to_have_css("color-scheme", scheme)
        settle(page)
        if width > 900:
            assert layout_faults(page) == [], width
        for key in "Home", "PageDown", "PageDown":
            press(page, key)
        page.get_by_test_id("stMain").evaluate("(main) => main.scrollTo(0, 0)")
        assert page.evaluate(TOOLBAR_FAULTS) == [], width
        assert width > 900 or page.evaluate(PHONE_FAULTS) == []
        if width < 1280:  # those two screens have both layouts and both themes between them
            assert serious_faults(page, ".st-key-page") == [], width
    page.set_viewport_size({"width": 1280, "height": 720})


def test_every_view_of_learn_is_usable(visit):
    page = visit("learn")
    choose(page, "Example", "Nested tags")
    for learner in "Algorithm 2", "Search", "EDSM", "L*", "Two side by side", "Learning curve":
        choose(page, "Learner", learner)
        assert_usable_on_every_screen(page)


def test_the_class_can_teach_on_every_screen(visit):
    choose(page := visit("learn"), "Learner", "L*")
    click(page, "Teacher")
    choose(page, "Who answers", "The class, by clicks")
    click(page, "Done")
    assert_usable_on_every_screen(page)


def test_every_view_of_debug_is_usable(visit):
    page = visit("learn")
    choose(page, "Example", "Nested tags")
    click(page, "Debug it")
    for view in "Parse and test", "Compare", "Classes", "Canonical form", "Algorithm 1":
        choose(page, "View", view)
        if view == "Algorithm 1":
            choose(page, "Grammar", "Written: for Algorithm 1")
        assert_usable_on_every_screen(page)


@pytest.mark.parametrize("group", GROUPS)
def test_every_view_of_hml_is_usable(visit, group):
    choose(page := visit("hml"), "Example", "Speech bursts")
    for view in GROUPS[group].values():
        open_hml_view(page, view)
        assert_usable_on_every_screen(page)


@pytest.mark.parametrize("key", ["grammars", "negatives", "patterns", "rpni", "lstar", "limit"])
def test_the_longest_page_of_each_lesson_is_usable(visit, key):
    texts = [page.title + page.text for page in lesson_in(BUILT_IN[key]).pages]
    work = Work().receiving(f"study/{key}", Study(key, page=texts.index(max(texts, key=len))))
    assert_usable_on_every_screen(visit(f"lessons?s={write_link(work, 'lessons')}"))


def test_the_keyboard_reaches_another_view(visit):
    tab_to(page := visit("hml"), page.get_by_role("radio", name="The hill"))
    for key in "ArrowRight", "Space":
        press(page, key)
    expect(page.locator(".panels")).to_be_visible()


def test_an_exercise_and_an_export_fit_a_phone(visit, tmp_path):
    page = visit("lessons")
    page.set_viewport_size(PHONE)
    click(page, "Keep")
    (tmp_path / "run.html").write_bytes(download(page, "Export this run").data)
    press(page, "Escape")
    choose(page, "Lesson", "Exercises")
    click(page, "Check my answer")
    expect(page.locator(".mark")).to_be_visible()
    assert page.evaluate(PHONE_FAULTS) == [] and serious_faults(page) == []

    exported = page.context.new_page()
    exported.set_viewport_size(PHONE)
    exported.goto((tmp_path / "run.html").as_uri())
    expect(exported.get_by_role("button", name="Forward")).to_be_in_viewport(ratio=1)
    assert exported.evaluate(PHONE_FAULTS) == []


def test_the_keyboard_alone_edits_a_sample_and_answers_a_question(visit):
    page = visit("learn")
    tab_to(page, page.get_by_role("button", name="Sample", exact=True))
    press(page, "Enter")
    string = page.get_by_role("button", name="bbcbb", exact=True)
    tab_to(page, string)
    press(page, "Space")
    expect(string).to_have_attribute("aria-pressed", "false")
    settle(page)
    expect(string).to_be_focused()

    forward = page.get_by_role("button", name="Forward")
    tab_to(page, page.get_by_role("button", name="What happens next?"))
    for key in "Enter", "Home", "ArrowRight":
        press(page, key)
    expect(page.locator(".question")).to_be_focused()
    tab_to(page, page.locator(".choice").first)
    press(page, "Enter")
    expect(page.get_by_role("status").filter(has_text="Right")).to_be_visible()
    expect(page.locator("[aria-live] .sentence")).to_contain_text("Next is a")
    expect(forward).to_be_focused()


def test_arrow_keys_turn_the_hill_and_motion_can_be_reduced(visit):
    page = visit("hml")
    press(page, "ArrowRight")
    tile, hill = page.locator(".tile.glued.hot").first, page.locator(".hill")
    expect(tile).to_have_css("transition-duration", "0.2s")
    page.emulate_media(reduced_motion="reduce")
    expect(tile).to_have_css("transition-duration", "0s")
    camera = hill.get_attribute("data-camera")
    tab_to(page, hill.get_by_role("img"))
    press(page, "ArrowRight")
    assert step(page) == 1 and hill.get_attribute("data-camera") != camera
