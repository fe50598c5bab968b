import pytest
from acts import choose, click, download, press, reload, sentence, settle, step, type_in, upload
from playwright.sync_api import expect

from gi_core.formats.saved.lessons import read_lesson
from gi_core.paths import ASSETS

LESSONS = [read_lesson(path) for path in sorted((ASSETS / "lessons").glob("[1-6]-*.md"))]


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.title[0])
def test_a_lesson_can_be_finished(visit, lesson):
    page = visit("lessons")
    choose(page, "Lesson", lesson.title)
    for number, shown in enumerate(lesson.pages):
        if number:
            click(page, "Next page")
        expect(page.locator(".st-key-prose")).to_contain_text(shown.title)
        if shown.show and shown.show.kind not in ("write", "teach"):
            press(page, "End")
            while page.locator(".choice").count():
                press(page, "1")
                press(page, "End")
            assert step(page) == int(page.locator("[data-player]").get_attribute("data-steps")) - 1
        expect(page.get_by_test_id("stAlert")).to_have_count(0)
    expect(page.get_by_role("button", name="Next page")).to_be_disabled()


def test_on_a_phone_a_new_page_and_a_verdict_come_into_view(visit):
    page = visit("lessons")
    page.set_viewport_size({"width": 390, "height": 640})
    for _ in range(3):
        click(page, "Go on")
        page.wait_for_function("document.querySelector('.st-key-prose').getBoundingClientRect().top > 55")
    for _ in range(2):
        page.get_by_test_id("stMain").evaluate("(main) => main.scrollTo(0, 0)")
        click(page, "Check my answer")
        expect(page.locator(".mark .verdict").first).to_be_in_viewport(ratio=1)


def test_a_lesson_file_shows_its_title_its_opening_and_what_it_ignores(visit):
    page = visit("lessons")
    click(page, "For teachers")
    text = '# Week 3\nBring a pen.\n## Look\n```learn\nexample = "anbn"\nnegative = ["a"]\n```'
    upload(page, "Open a lesson", {"week.md": text.encode()})
    for words in "Week 3", "Bring a pen.", "“negative” has no effect":
        expect(page.locator(".st-key-prose")).to_contain_text(words)
    expect(page.locator("[data-player]")).to_be_visible()


def test_a_question_hides_its_answer_and_is_marked(visit):
    page = visit("learn")
    click(page, "What happens next?")
    press(page, "End")
    assert step(page) == 0
    expect(page.locator(".st-key-grammar")).to_be_hidden()
    expect(page.locator(".tabs")).to_be_hidden()
    page.locator(".choice", has=page.get_by_text("a", exact=True)).click()
    expect(page.locator(".answered")).to_contain_text("Right")
    press(page, "ArrowRight")
    page.locator(".choice", has_text="A new non-terminal").click()
    expect(page.locator(".answered")).to_contain_text("Not so")
    expect(sentence(page)).to_contain_text("a reuses S")


def test_a_teachers_exercise_travels_in_a_link_and_is_marked(visit):
    page = visit("lessons")
    choose(page, "Lesson", "Your own exercise")
    click(page, "For teachers")
    type_in(page, "The target", "S -> aSbb | λ")
    click(page, "Done")
    reload(page)
    answers = {
        "S -> aSbb | abb": "does not derive λ, which is in the language",
        "S -> aSbb | λ | SSX": "Right: exactly this language",
        "S -> aSbb | λ | AS\nA -> λ | AA": "Right",
    }
    for answer, words in answers.items():
        type_in(page, "Your grammar", answer)
        click(page, "Check my answer")
        expect(page.locator(".mark")).to_contain_text(words)


def test_a_link_restores_example_settings_input_and_step(visit):
    page = visit("learn")
    choose(page, "Example", "(ab)*")
    click(page, "Keep")
    choose(page, "The empty string", "ε")
    press(page, "Escape")
    click(page, "Edit sample")
    type_in(page, "Not in it", "ba\nbbb")
    click(page, "Learn")
    (string := page.get_by_role("button", name="ababab", exact=True)).click()
    expect(string).to_have_count(0)  # the run has gone to its last step
    settle(page)
    press(page, "Home")
    press(page, "ArrowRight", 2)
    page.wait_for_url("**step=2")
    before = page.locator("[data-player]").inner_text()
    page = visit(page.url.rpartition("/")[2])
    assert step(page) == 2 and page.locator("[data-player]").inner_text() == before and "[ε]" in before
    for link, words in ("9.abc", "format version 9"), ("1.eNqrVipI", "damaged"):
        expect(visit(f"learn?s={link}").get_by_role("alert")).to_contain_text(words)


def test_saved_work_opens_again_and_an_export_plays_offline(visit, browser, tmp_path):
    page = visit("hml")
    click(page, "Your own")
    upload(page, "Text, FASTA", {"tags.txt": b"</script><b>" * 9})
    click(page, "Find patterns")
    press(page, "ArrowRight", 3)
    page.wait_for_url("**?s=none")
    before = sentence(page).inner_text()
    click(page, "Keep")
    expect(page.get_by_text("The address cannot hold")).to_be_visible()
    saved, exported = download(page, "Save all my work"), download(page, "Export this run")

    page = visit("learn")
    click(page, "Keep")
    upload(page, "Open saved work", {saved.name: saved.data})
    expect(sentence(page)).to_have_text(before)

    (tmp_path / "run.html").write_bytes(exported.data)
    with browser.new_context(offline=True) as context:
        offline = context.new_page()
        offline.goto((tmp_path / "run.html").as_uri())
        press(offline, "ArrowRight", 3)
        expect(sentence(offline)).to_have_text(before)
