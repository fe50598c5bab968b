"""What a visitor waits for in the browser, each action timed from its event to the new picture."""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page

from benchmarks.harness import choose, open_hml_view, serve, settle, visit
from benchmarks.inputs import SIZES
from gi_core.examples import menus, samples
from gi_core.examples.starters import STARTERS

NEW_PICTURE = """() => {
  const old = document.querySelector(".scene, .home");
  let acted;
  const note = (event) => (acted = event.timeStamp);
  for (const kind of ["pointerup", "keydown", "change"]) addEventListener(kind, note, true);
  window.timed = new Promise((done) => {
    new MutationObserver((_, watcher) => {
      const now = document.querySelector(".scene, .home");
      if (!now || now === old) return;
      watcher.disconnect();
      done(performance.now() - acted);
    }).observe(document.body, { subtree: true, childList: true });
    setTimeout(() => done(NaN), 60000);
  });
}"""


def launch_ms(chromium: Browser, command: Sequence[str], ready: str, path: str = "") -> float:
    """From starting the server to the first usable page."""
    page = chromium.new_page()
    began = time.perf_counter()
    with serve(command) as address:
        page.goto(f"{address}/{path}", wait_until="commit")
        page.wait_for_function("ready => document.querySelector(ready)", arg=ready, polling=10)
        taken = time.perf_counter() - began
    page.close()
    return 1000 * taken


def _timed(page: Page, act: Callable[[], object]) -> float:
    page.evaluate(NEW_PICTURE)
    act()
    taken: float = page.evaluate("window.timed")
    settle(page)
    return taken


def _click(page: Page, name: str) -> None:
    page.get_by_role("button", name=name).first.click()
    settle(page)


def _upload(page: Page, label: str, path: Path) -> None:
    page.get_by_test_id("stFileUploader").filter(has_text=label).locator("input").set_input_files(path)


def _download(page: Page, name: str) -> float:
    began = time.perf_counter()
    with page.expect_download():
        page.get_by_role("button", name=name).click()
    return 1000 * (time.perf_counter() - began)


def waits(chromium: Browser, folder: Path) -> Iterator[tuple[str, float]]:
    """Each in a fresh server, for the first time, so that no picture is in a cache."""
    with serve() as address:
        page = visit(chromium, address)
        page.wait_for_selector(".home")
        settle(page)

        def pick(menu: str, option: str) -> float:
            return _timed(page, partial(choose, page, menu, option))

        def go(title: str) -> tuple[str, float]:
            link = page.get_by_test_id("stHeader").get_by_role("link", name=title)
            return f"Go to the page “{title}”", _timed(page, link.click)

        for starter in STARTERS.values():
            if starter.right:
                choose(page, "Start with", starter.title)
                answers = (page.get_by_role("button", name=name).click for name in 3 * ["✓ Yes", "✗ No"])
                yield (
                    f"Answer at home: {starter.title} (median)",
                    median(_timed(page, each) for each in answers),
                )
        yield go("Learn a grammar")
        titles = [example.title for example in samples.EXAMPLES.values()]
        yield "Choose an example on /learn (median)", median(pick("Example", title) for title in titles[::-1])
        _click(page, "Edit sample")
        page.get_by_role("textbox", name="Not in it").fill("λ\nccc")
        yield "Edit a sample", _timed(page, partial(page.keyboard.press, "Escape"))
        yield "Switch to the search", pick("Learner", "Search")
        yield "Learning curve", pick("Learner", "Learning curve")
        choose(page, "Example", "A sample file")
        page.keyboard.press("Escape")
        choose(page, "Learner", "Algorithm 2")
        _click(page, "Edit sample")
        for size in SIZES:
            _upload(page, "STAMINA", folder / f"{size}.csv")
            page.get_by_text(f"File: {size}.csv").last.wait_for()
            settle(page)
            yield f"Algorithm 2 on a {size} file", _timed(page, partial(_click, page, "Learn from this file"))
            yield f"The search on a {size} file", pick("Learner", "Search")
            choose(page, "Learner", "Algorithm 2")
            _click(page, "Edit sample")
        page.keyboard.press("Escape")
        yield go("Debug")
        views = "Compare", "Classes", "Algorithm 1", "Canonical form"
        yield "Change the view on /debug (slowest)", max(pick("View", view) for view in views)
        yield go("Lessons")
        yield "Turn a lesson’s page", _timed(page, partial(_click, page, "Next page"))
        yield go("Find patterns")
        titles = [example.title for example in menus.PRESETS.values()]
        yield "Choose an example on /hml (median)", median(pick("Example", title) for title in titles[::-1])
        for view in "Figure 3", "Inside a rule", "Three criteria", "Results, new text":
            yield f"Open “{view}”", pick("View", view)
        for view in "Word pieces", "Songs":
            yield f"Open “{view}”", _timed(page, partial(open_hml_view, page, view))
        yield "Train on the bursts, for Figure 5", _timed(page, partial(open_hml_view, page, "Figure 5"))
        _click(page, "Keep")
        yield "Export Figure 5 as HTML", _download(page, "Export this run")
        page.keyboard.press("Escape")
        yield (
            "Train on the bursts, the paper’s way",
            _timed(page, partial(open_hml_view, page, "Train on sounds")),
        )
        _click(page, "Settings")
        yield "Train on the bursts, parallel grammars", pick("Method", "Parallel grammars")
        page.keyboard.press("Escape")
        for view in "Detect", "Language race":
            yield f"Open “{view}”", pick("View", view)
        open_hml_view(page, "Climb the hill")
        _click(page, "Your own")
        for name in (f"{size}.{kind}" for size in SIZES for kind in ("txt", "wav")):
            yield (
                f"Upload {name} and climb",
                _timed(page, partial(_upload, page, "Text, FASTA", folder / name)),
            )
        page.close()
