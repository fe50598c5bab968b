"""Slides, exported lessons and the teacher's panel."""

from io import BytesIO
from zipfile import ZipFile

from acts import choose, click, download, press, reload, settle, step, upload
from playwright.sync_api import expect

from gi_core.formats.folders import zipped
from gi_core.runs.lessons import BUILT_IN, lesson_in
from gi_core.views.slides import lesson_page


def test_an_exported_lesson_plays_offline_by_page_down_alone(browser, tmp_path):
    (path := tmp_path / "lesson.html").write_bytes(lesson_page(BUILT_IN["negatives"]))
    context = browser.new_context(offline=True, viewport={"width": 1280, "height": 720})
    page, errors, seen = context.new_page(), [], []
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(path.as_uri())
    place = "[+document.body.dataset.page, document.querySelector('[data-player]')?.dataset.step]"
    while (now := page.evaluate(place)) not in seen:
        seen.append(now)
        press(page, "PageDown")
        if page.locator(".asks").count():
            press(page, "PageDown")
    last = len(lesson_in(BUILT_IN["negatives"]).pages)
    assert sorted({number for number, _ in seen}) == list(range(1, last + 1))
    expect(page.locator(".sentence")).to_contain_text("Done")
    page.reload()
    press(page, "PageUp")
    expect(page.locator("#count")).to_have_text(f"{last - 1} of {last}")
    context.close()
    assert not errors


def test_full_screen_keeps_the_text_and_a_clicker_turns_the_page(visit):
    page = visit("lessons")
    text = page.locator(".st-key-prose")
    first = text.inner_text()
    click(page, "Present in full screen")
    expect(page.get_by_test_id("stHeader")).to_be_hidden()
    expect(text).to_be_visible()
    press(page, "PageDown")
    assert step(page) > 0
    press(page, "End")
    press(page, "PageDown")
    expect(page.locator(".st-key-toolbar")).to_contain_text("2 of")
    settle(page)
    assert text.inner_text() != first and page.evaluate("document.fullscreenElement !== null")
    press(page, "PageUp")
    expect(page.locator(".st-key-toolbar")).to_contain_text("1 of")


def test_the_panel_sets_and_marks_homework_through_a_reload(visit):
    page = visit("lessons")
    choose(page, "Lesson", "Homework, for teachers")
    teacher = ZipFile(BytesIO(download(page, "Save the teacher’s files").data))
    students = ZipFile(BytesIO(download(page, "Save the students’ files").data))
    solution = next(name for name in teacher.namelist() if name.startswith("solutions/"))
    unanswered = students.namelist()[-1]
    page.get_by_role("radio", name="Mark hand-ins").click()
    handins = {"ann.txt": teacher.read(solution), "bob.txt": students.read(unanswered)}
    upload(page, "Hand-ins", {"all.zip": zipped(handins)})
    for _ in range(2):
        expect(page.get_by_text("2 hand-ins: 1 right, 1 empty.")).to_be_visible(timeout=30_000)
        reload(page)
    assert b'"ann.txt","ann"' in download(page, "Save the marks").data
