"""Links and work that release 0.1.0 saved open whole."""

import json
from pathlib import Path

import pytest
from acts import TITLES, choose, click, go_to, open_hml_view, settle, step, steps, upload
from playwright.sync_api import expect
from renamed import as_today

FROZEN = Path(__file__).parents[1] / "runs" / "version-1"


def listed(*names):
    return [as_today(entry) for name in names for entry in json.loads((FROZEN / name).read_bytes())]


def assert_chosen(page, label, choice):
    """Some of that release's menus are now buttons, or lie under Settings."""
    if choice == "Tell sounds apart":
        expect(page.get_by_role("radio", name="Figure 5")).to_be_checked()
        return
    if is_setting := label in ("Criterion", "Rules", "Method"):
        click(page, "Settings")
    expect(page.get_by_role("combobox", name=label)).to_have_value(choice)
    if is_setting:
        click(page, "Settings")


def assert_shows(page, entry):
    for text in entry["shows"]:
        expect(page.locator("body")).to_contain_text(text, use_inner_text=True)
    for label, value in entry.get("boxes", {}).items():
        expect(page.get_by_role("textbox", name=label)).to_have_value(value)
    for label, choice in entry.get("menus", {}).items():
        assert_chosen(page, label, choice)
    settle(page)
    assert entry.get("step") is None or step(page) == entry["step"]
    assert entry.get("steps") is None or steps(page) == entry["steps"]
    for label, choice in entry["buttons"].items() if "buttons" in entry else ():
        if label != "View":
            click(page, "Settings")
        expect(page.get_by_role("radiogroup", name=label).get_by_role("radio", name=choice)).to_be_checked()
        if label != "View":
            click(page, "Done")


def open_work(visit, name):
    page = visit("")
    click(page, "Keep")
    upload(page, "Open saved work", {name: (FROZEN / name).read_bytes()})
    return page


@pytest.mark.parametrize(
    "link", listed("links.json", "release-links.json"), ids=lambda link: link.get("about")
)
def test_a_link(visit, link):
    assert_shows(visit(link["address"][1:]), link)


@pytest.mark.parametrize("work", listed("work.json"), ids=lambda work: work["file"])
def test_saved_work(visit, work):
    assert_shows(page := open_work(visit, work["file"]), work)
    for stop in work.get("then", []):
        go_to(page, TITLES[stop["page"]])
        for menu, choice in stop["choose"].items():
            if (stop["page"], menu) == ("hml", "View"):
                open_hml_view(page, choice)
            else:
                choose(page, menu, choice)
        assert_shows(page, stop)


def test_every_page_of_saved_work(visit):
    page = open_work(visit, "work-release.gi.json")
    assert_shows(page, {"shows": ["week3.csv"], "step": 2})
    choose(page, "Example", "Your own strings")
    expect(page.locator(".sample .chip")).to_have_text(["xy", "xxyy", "x"])
    for title, text in ("Debug", "pSq"), ("Find patterns", "rhyme.txt"):
        go_to(page, title)
        assert_shows(page, {"shows": [text]})
    go_to(page, "Lessons")
    click(page, "For teachers")
    expect(page.get_by_role("textbox", name="The target")).to_have_value("S -> uSv | λ")
