"""Work is never lost, and the address holds only what is for others."""

import random
from contextlib import ExitStack

import pytest
from acts import (
    TITLES,
    choose,
    click,
    download,
    go_to,
    kept,
    open_hml_view,
    press,
    reload,
    sentence,
    settle,
    step,
    type_in,
    upload,
)
from playwright.sync_api import expect
from test_own_data import tone, wav

from benchmarks import harness
from gi_core import formats
from gi_core.examples.samples import EXAMPLES
from gi_core.runs.description import Learn, SampleInput
from gi_core.runs.saving import read_link, read_work, write_link
from gi_core.runs.work import Work


def arrived(page):
    page.wait_for_selector(".st-key-toolbar")
    settle(page)
    return page


def tab(page, address):
    (other := page.context.new_page()).goto(address)
    return arrived(other)


def box(page, label):
    return page.get_by_role("textbox", name=label)


def own_strings(page, text):
    choose(page, "Example", "Your own strings")
    type_in(page, "In the language", text)
    click(page, "Learn")


def chips(page):
    press(page, "Home")
    return page.locator(".sample .chip")


class Visitor:
    """Does things at random, and notes apart from the app what should then be there."""

    def __init__(self, page, restart):
        self.page, self.restart, self.rng, self.expected = page, restart, random.Random(0), {}

    def open(self, path):
        if f"/{path}" not in self.page.url:
            go_to(self.page, TITLES[path])
        return f"x{self.rng.randrange(10**6)}"

    def type_a_sample(self):
        text = self.open("learn")
        choose(self.page, "Example", "(ab)*")
        click(self.page, "Edit sample")
        type_in(self.page, "Not in it", text)
        click(self.page, "Learn")
        self.expected["learn/ab-star", "sample.negative"] = text

    def mistype_a_grammar(self):
        text = f"S - {self.open('debug')}"
        choose(self.page, "Grammar", "Written: brackets")
        click(self.page, "Edit grammars")
        type_in(self.page, "The target", text)
        click(self.page, "Done")
        self.expected["debug/brackets", "target"] = text

    def upload_a_text(self):
        text = (self.open("hml") + " ") * 5
        click(self.page, "Your own")
        upload(self.page, "Text, FASTA", {"mine.txt": text.encode()})
        click(self.page, "Find patterns")
        self.expected["agglomerate/file", "file.data"] = text.encode()

    def answer_an_exercise(self):
        text = f"S -> {self.open('lessons')}"
        choose(self.page, "Lesson", "Your own exercise")
        type_in(self.page, "Your grammar", text)
        self.expected["study/made", "answers.0.1.grammar"] = text

    def reload(self):
        reload(self.page)

    def go_back(self):
        self.open(self.rng.choice([path for path in TITLES if f"/{path}" not in self.page.url]))
        self.page.go_back()
        arrived(self.page)

    def lose_the_server(self):
        self.restart(self.page)

    def check(self):
        click(self.page, "Keep")
        work, _ = read_work(download(self.page, "Save all my work"))
        click(self.page, "Keep")
        for (name, path), value in self.expected.items():
            found = work.run(name)
            for part in path.split("."):
                found = found[int(part)] if part.isdecimal() else getattr(found, part)
            assert found == value, (name, path)


@pytest.fixture
def own_server(browser, tmp_path):
    """A page on a server of its own, and a function that restarts that."""
    with ExitStack() as server, browser.new_context() as context:
        address = server.enter_context(harness.serve(folder=tmp_path))
        context.set_default_timeout(20_000)
        context.add_init_script(harness.PENDING)

        def restart(page):
            shelf = kept(page).evaluate("giKeeper.shelf")
            server.close()
            server.enter_context(harness.serve(folder=tmp_path, port=int(address.rpartition(":")[2])))
            page.wait_for_function("before => giKeeper.shelf !== before", arg=shelf, timeout=60_000)
            arrived(page)

        (page := context.new_page()).goto(f"{address}/learn")
        yield arrived(page), restart
    assert list(tmp_path.iterdir()) == []


def test_random_work_survives_everything(own_server):
    visitor = Visitor(*own_server)
    edits = ["type_a_sample", "mistype_a_grammar", "upload_a_text", "answer_an_exercise"]
    mishaps = ["reload", "go_back", "lose_the_server"]
    for act in visitor.rng.sample(edits + mishaps, len(edits + mishaps)) + mishaps:
        getattr(visitor, act)()
        visitor.check()
    assert len(visitor.expected) == len(edits)


def test_text_that_was_still_being_typed_and_the_step_come_back(visit):
    page = visit("learn")
    choose(page, "Example", "Your own strings")
    box(page, "In the language").fill("ab\naabb")
    expect(chips(reload(page))).to_have_text(["ab", "aabb"])
    press(page, "ArrowRight", 2)
    go_to(page, "Debug")
    reload(page).go_back()
    expect(page.locator("[data-player]")).to_have_attribute("data-step", "2")
    expect(chips(page)).to_have_text(["ab", "aabb"])


def test_text_that_is_left_by_back_is_kept(visit):
    go_to(page := visit("debug"), "Learn a grammar")
    choose(page, "Example", "Your own strings")
    box(page, "In the language").fill("ab")
    for move in page.go_back, page.go_forward:
        move()
        arrived(page)
    expect(chips(page)).to_have_text(["ab"])


def test_a_request_that_fails_loses_no_file(visit):
    click(page := visit("hml"), "Your own")
    upload(page, "Text, FASTA", {"mine.txt": b"abcabcabc"})
    page.route("**/kept/**", lambda route: route.abort(), times=1)
    press(reload(page), "ArrowRight")
    expect(sentence(page)).to_contain_text("in 3 places")
    click(page, "Keep")
    assert read_work(download(page, "Save all my work"))[1] == 1


def test_a_link_is_kept_and_is_followed_only_once(own_server):
    page, restart = own_server
    link = write_link(Work().receiving("learn/own", Learn(SampleInput("theirs"))), "learn")
    page.goto(f"{page.url}?s={link}")
    go_to(arrived(page), "Debug")
    restart(page)
    page.go_back()
    expect(page.locator(".sample .chip")).to_have_text(["theirs"])
    click(page, "Edit sample")
    type_in(page, "In the language", "mine")
    restart(page)
    expect(chips(page)).to_have_text(["mine"])


def test_a_closed_editor_holds_what_changed_behind_it(visit):
    page = visit("learn")
    choose(page, "Example", "A hidden fault")
    click(page, "Edit sample")
    type_in(page, "Not in it", "b\nc")
    click(page, "Learn")
    press(page, "End")
    click(page, "The run first goes wrong")
    click(page, "Add to the sample")
    for _ in range(2):
        click(page, "Keep")
    click(page, "Edit sample")
    assert len(box(page, "Not in it").input_value().split()) > 2
    expect(box(page, "In the language")).to_have_value(EXAMPLES["faulty"].positive)


def test_tabs_keep_their_own_work_and_a_new_one_only_offers_it(visit, app):
    own_strings(first := visit("learn"), "first")
    second = tab(first, f"{app}/learn")
    expect(second.get_by_role("button", name="Open earlier work")).to_be_visible()
    expect(second.get_by_text("first", exact=True)).to_have_count(0)
    own_strings(second, "second")
    with first.expect_popup() as opened:
        first.evaluate("open(location.href)")  # as a duplicated tab, it gets a copy of sessionStorage
    click(copy := arrived(opened.value), "Edit sample")
    type_in(copy, "In the language", "copy")
    for page, text in (first, "first"), (second, "second"), (copy, "copy"):
        expect(chips(reload(page))).to_have_text([text])
    for page in second, copy:
        page.close()
    click(third := tab(first, f"{app}/debug"), "Start afresh")
    expect(chips(reload(first))).to_have_text(["first"])
    assert reload(third).get_by_label("Earlier work").locator("option").count() == 1
    click(third, "Open earlier work")
    expect(third.locator(".sample .chip")).to_have_text(["first"])


def test_start_afresh_leaves_nothing(visit, app):
    own_strings(page := visit("learn"), "secret")
    click(page, "Keep")
    click(page, "Start afresh")
    expect(reload(page).get_by_role("combobox", name="Example")).to_have_value("Palindromes around c")
    page.wait_for_function("window.giKeeper?.storage")
    assert page.evaluate("giKeeper.storage.records()") == [] and "s=" not in page.url


def test_a_browser_that_refuses_to_store_says_so(browser, app):
    with browser.new_context() as context:
        context.add_init_script(
            "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError'); }"
        )
        (page := context.new_page()).goto(f"{app}/learn")
        own_strings(arrived(page), "ab")
        expect(page.get_by_text("This browser will not keep your work")).to_be_in_viewport()
        expect(chips(reload(page))).to_have_text(["ab"])  # from the address


def test_the_address_is_for_others(visit, browser):
    def stranger_sees(page):
        (other := context.new_page()).goto(kept(page).url)
        return arrived(other)

    with browser.new_context() as context:
        choose(page := visit("learn"), "Learner", "Learning curve")
        press(page, "Home")
        assert step(stranger_sees(page)) == 0
        choose(page, "Example", "A sample file")
        upload(page, "A list", {"s.txt": b"ab\naabb"})
        click(page, "Learn from this file")
        press(page, "ArrowRight", 2)
        other = stranger_sees(page)
        expect(other.get_by_text("Ask for the saved work or the exported run")).to_be_visible()
        assert step(other) == 0
        go_to(page, "Lessons")
        choose(page, "Lesson", "Your own exercise")
        type_in(page, "Your grammar", "S -> aSb | c")
        expect(box(stranger_sees(page), "Your grammar")).to_have_value("")
        assert read_link(page.url.partition("s=")[2], "lessons").run.answers == ()


def test_a_link_overwrites_no_work(visit, app):
    own_strings(page := visit("learn"), "theirs")
    link = kept(page).url
    click(page, "Edit sample")
    type_in(page, "In the language", "mine")
    page.goto(link)
    expect(chips(arrived(page))).to_have_text(["theirs"])
    choose(reload(page), "Example", "Your own strings")
    expect(chips(page)).to_have_text(["mine"])


def test_a_new_file_inherits_nothing_and_can_be_removed(visit):
    choose(page := visit("learn"), "Example", "A sample file")
    upload(page, "A list", {"one.txt": b"ab\naabb"})
    click(page, "Learn from this file")
    page.get_by_role("button", name="ab", exact=True).dblclick()
    settle(page)
    page.locator(".tabs").get_by_role("button", name="Sample").click()
    expect(page.locator(".sample .chip.off")).to_have_text(["ab"])
    click(page, "Edit sample")
    type_in(page, "Not in it", "zz")
    upload(page, "A list", {"two.txt": b"ab\nc"})
    click(page, "Learn from this file")
    expect(chips(page).and_(page.locator(":not(.off)"))).to_have_text(["c", "ab"])
    click(page, "Edit sample")
    upload(page, "A list", {"bad.txt": b"\0\1"})
    go_to(page, "Home")
    go_to(page, "Learn a grammar")
    expect(reload(page).get_by_text("File: bad.txt")).to_be_in_viewport()
    click(page, "Remove")
    expect(page.get_by_test_id("stAlertContentError")).to_have_count(0)


def test_the_same_grammar_file_opens_again(visit):
    choose(page := visit("debug"), "Grammar", "A grammar file")
    for _ in range(2):
        upload(page, "Textbook", {"g.txt": b"S -> aSb | c"})
        expect(box(page, "The grammar to debug")).to_have_value("S -> aSb | c")
        type_in(page, "The grammar to debug", "S -> x")


def test_buttons_take_what_is_in_the_box(visit):
    choose(page := visit("lessons"), "Lesson", "Your own exercise")
    click(page, "For teachers")
    box(page, "The target").fill("S -> xSy | z")
    assert "S -> xSy | z" in formats.read_text(download(page, "Save as a lesson file"))
    go_to(page, "Find patterns")
    click(page, "Your own")
    click(page, "Find patterns")
    expect(page.get_by_role("combobox", name="Example")).to_have_value("Your own text")


def test_recordings_add_up_and_a_saved_recogniser_opens(visit):
    open_hml_view(page := visit("hml"), "Train on sounds")
    click(page, "Your sounds")
    for label, hertz in ("low", 300), ("high", 3000):
        upload(page, "Or several files", {f"{label}_{n}.wav": wav(tone(hertz, n)) for n in range(4)})
    click(reload(page), "Your sounds")
    expect(page.get_by_test_id("stPopoverBody")).to_contain_text("8 cases chosen")
    upload(page, "Or several files", {"odd_1.wav": wav(tone(900, 0))})
    page.get_by_test_id("stPopoverBody").get_by_role("button", name="Remove").last.dblclick(delay=150)
    expect(page.get_by_test_id("stPopoverBody")).to_contain_text("8 cases chosen")
    click(page, "Train")
    choose(page, "Download", "Recogniser: JSON")
    saved = download(page, "Save recogniser")
    click(page, "Keep")
    click(page, "Start afresh")
    go_to(page, "Debug")
    click(page, "Keep")
    upload(page, "Open saved work", {saved.name: saved.data})
    click(page, "Try a sound")
    upload(page, "Or upload it", {"new.wav": wav(tone(3000, 9))})
    expect(sentence(page)).to_contain_text("most like high")
