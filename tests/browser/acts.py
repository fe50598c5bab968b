"""What a user does and sees."""

from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from benchmarks.harness import choose, open_hml_view, settle, upload
from gi_core import formats

__all__ = ["choose", "open_hml_view", "settle", "upload"]

TITLES = {"learn": "Learn a grammar", "debug": "Debug", "hml": "Find patterns", "lessons": "Lessons"}
SCREENS = (1280, 720, "light"), (1024, 768, "dark"), (390, 844, "light")

expect.set_options(timeout=10_000)


def step(page):
    return int(page.locator("[data-player]").get_attribute("data-step"))


def steps(page):
    return int(page.locator("[data-player]").get_attribute("data-steps"))


def press(page, key, times=1):
    for _ in range(times):
        page.keyboard.press(key)


def sentence(page):
    return page.locator(".sentence")


def click(page, name):
    page.get_by_role("button", name=name).first.click()
    settle(page)


def type_in(page, label, text):
    box = page.get_by_role("textbox", name=label)
    box.fill(text)
    box.blur()
    settle(page)


def go_to(page, title):
    page.get_by_test_id("stHeader").get_by_role("link", name=title).click()
    settle(page)


FAULTS = """() => {
  const player = document.querySelector("[data-player]");
  const faults = [];
  const box = player.getBoundingClientRect();
  if (box.bottom > innerHeight || box.right > innerWidth) faults.push("the player leaves the screen");
  const caption = player.querySelector(".caption");
  if (caption.scrollHeight > caption.clientHeight + 1) faults.push(`caption cut: ${caption.textContent}`);
  const walker = document.createTreeWalker(player, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const element = walker.currentNode.parentElement;
    if (!walker.currentNode.data.trim() || !element.checkVisibility() || element.closest("sub")) continue;
    const { a, b } = element.getScreenCTM?.() ?? { a: 1, b: 0 };
    const size = parseFloat(getComputedStyle(element).fontSize) * Math.hypot(a, b);
    if (size < 15.95) faults.push(`${size} px: ${element.textContent}`);
  }
  return faults;
}"""


def layout_faults(page):
    """At the first, a middle and the last step: the player fits the screen, in type of 16 px or more."""
    faults = []
    for key, times in ("Home", 1), ("PageDown", 2), ("End", 1):
        press(page, key, times)
        faults += page.evaluate(FAULTS)
    return faults


def kept(page):
    """Waits until the address and the browser's storage hold the work and the step."""
    settle(page)
    page.evaluate("setTimeout(() => {}, 200)")  # the keeper looks that often
    settle(page)
    return page


def reload(page):
    kept(page).reload()
    settle(page)
    return page


def download(page, button):
    with page.expect_download() as started:
        page.get_by_role("button", name=button).click()
    return formats.File(started.value.suggested_filename, Path(started.value.path()).read_bytes())


def serious_faults(page, within=".gi"):
    axe = Axe("") if page.evaluate("'axe' in window") else Axe()  # compiling it takes as long as a check
    found = axe.run(page, within, {"resultTypes": ["violations"]}).response["violations"]
    return [(v["id"], v["nodes"][0]["html"]) for v in found if v["impact"] in ("serious", "critical")]
