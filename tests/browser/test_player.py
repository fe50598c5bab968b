import pytest
from acts import choose, click, open_hml_view, press, step, steps
from playwright.sync_api import expect


@pytest.mark.parametrize("view", ["Climb the hill", "Language race", "Figure 5"])
def test_twenty_quick_presses_make_twenty_steps_after_a_menu(visit, view):
    page = visit("hml")
    open_hml_view(page, view)
    press(page, "ArrowRight", 20)
    assert step(page) == 20
    press(page, "ArrowLeft")
    assert step(page) == 19


def test_keys_work_as_soon_as_the_page_opens(visit):
    page = visit("learn")
    press(page, "ArrowRight", 8)
    press(page, "ArrowLeft", 8)
    press(page, "ArrowRight", 4)
    expect(page.locator(".counter")).to_have_text("Step 5 of 9")
    visited = []
    for key in "PageDown", "PageDown", "PageUp", "PageUp", "PageUp", "PageUp":
        press(page, key)
        visited.append(step(page))
    assert visited == [6, 8, 6, 4, 2, 0]


def test_space_plays_after_a_menu_and_after_a_click(visit):
    page = visit("learn")
    choose(page, "Example", "Ends in ab")
    press(page, " ")
    expect(page.locator(".player.playing")).to_be_visible()
    expect(page.get_by_role("option", name="Nested tags")).to_have_count(0)
    click(page, "First step")
    page.get_by_label("Speed").select_option("4")
    press(page, " ")
    expect(page.locator("[data-player]")).to_have_attribute("data-step", str(steps(page) - 1))


def test_present_fills_the_screen_and_keeps_the_keys(visit):
    page = visit("learn")
    click(page, "Present")
    assert page.evaluate("document.fullscreenElement.hasAttribute('data-player')")
    press(page, "ArrowRight")
    assert step(page) == 1
