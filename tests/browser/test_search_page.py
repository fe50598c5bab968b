from acts import choose, click, layout_faults, press, sentence, step
from playwright.sync_api import expect


def test_the_search_is_offered_after_a_fallback_and_can_be_overruled(visit):
    page = visit("learn")
    choose(page, "Example", "Too few examples")
    press(page, "End")
    click(page, "Try the search instead")
    assert layout_faults(page) == []
    found = page.locator(".st-key-grammar").inner_text()
    press(page, "Home")
    press(page, "ArrowRight")
    click(page, "Take this")
    expect(page.locator(".detail")).to_contain_text("You chose this line")
    assert step(page) == 1 and page.locator(".st-key-grammar").inner_text() != found
    press(page, "End")
    click(page, "Undo my choices")
    assert page.locator(".st-key-grammar").inner_text() == found


def test_a_language_that_needs_the_right(visit):
    page = visit("learn")
    choose(page, "Example", "aⁿbⁿ or aⁿcⁿ")
    choose(page, "Learner", "Search")
    click(page, "Settings")
    choose(page, "Read strings from", "Both ends")
    click(page, "Done")
    assert layout_faults(page) == []
    expect(page.get_by_text("The same language as the target")).to_be_visible()
    click(page, "Debug it")
    page.locator(".tabs").get_by_role("button", name="Rules").click()
    click(page, "See the step that made it")
    expect(sentence(page)).to_contain_text(" from ")


def test_the_learning_curve(visit):
    page = visit("learn")
    choose(page, "Learner", "Learning curve")
    expect(sentence(page)).to_contain_text("best: 1.00")
    assert layout_faults(page) == []
