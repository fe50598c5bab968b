"""Browsers that lack something: Safari before 17.5, and an iPhone."""

import re

import pytest
from acts import press
from playwright.sync_api import expect

from gi_core.paths import ASSETS
from gi_core.runs.description import Figure5, Learn, SampleInput
from gi_core.runs.lessons import BUILT_IN
from gi_core.views import bundle, scenes, standalone
from gi_core.views.slides import lesson_page

NO_FULL_SCREEN = "delete Document.prototype.fullscreenEnabled; delete Element.prototype.requestFullscreen"
PAINTS = """() => [...document.querySelectorAll("html, .gi *")].map((element) => {
  const { color, backgroundColor, borderColor, fill, stroke } = getComputedStyle(element);
  return [element.className, color, backgroundColor, borderColor, fill, stroke].join(" ");
})"""


@pytest.mark.parametrize("run", [Learn(SampleInput("ab\naabb", "a")), Figure5()], ids=["graph", "curves"])
def test_colours_are_the_same_without_light_dark(browser, tmp_path, run):
    modern = standalone.html(scenes.scene_of(run), "Colours")
    seen = []
    for number, html in enumerate([modern, modern.replace(b"light-dark(", b"unknown(")]):
        (path := tmp_path / f"{number}.html").write_bytes(re.sub(rb'id="plotly-js">[^<]*', b">", html))
        with browser.new_page() as page:
            page.goto(path.as_uri())
            press(page, "End")
            for scheme in "light", "dark":
                page.emulate_media(color_scheme=scheme)
                page.evaluate("Promise.allSettled(document.getAnimations().map((each) => each.finished))")
                seen.append(page.evaluate(PAINTS))
    assert seen[:2] == seen[2:] and seen[0] != seen[1]


def test_the_sheets_keep_to_what_older_safari_reads():
    for path in ASSETS.rglob("*.css"):
        sheet = re.sub(r"(?s)/\*.*?\*/", "", path.read_text(encoding="utf-8"))
        assert path == bundle.COLOURS or "light-dark(" not in sheet, path
        assert sheet.count(" user-select") == sheet.count("-webkit-user-select"), path
        around = []
        for head, brace in re.findall(r"\s*([^{};]*)([{}])", sheet):
            if brace == "}":
                around.pop()
                continue
            is_nested = any(not rule.startswith("@") for rule in around)
            assert not (is_nested and head[0].isalpha()), f"{path.name}: begin with & in “{head}”"
            around.append(head)


def test_present_is_not_offered_where_there_is_no_full_screen(browser, app, tmp_path):
    (path := tmp_path / "lesson.html").write_bytes(lesson_page(BUILT_IN["negatives"]))
    with browser.new_page() as page:
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        page.add_init_script(NO_FULL_SCREEN)
        for address in f"{app}/lessons", path.as_uri():
            page.goto(address)
            expect(page.get_by_role("button", name="Forward")).to_be_visible(timeout=30_000)
            buttons = page.locator("button", has_text="Present")
            expect(buttons).to_have_count(2)
            assert (
                buttons.evaluate_all("all => all.map((each) => getComputedStyle(each).display)")
                == ["none"] * 2
            )
            press(page, "f")
    assert not errors
