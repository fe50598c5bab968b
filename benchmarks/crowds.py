"""Several visitors bring a heavy input at once, and leave: python -m benchmarks.crowds

Each case has a fresh server and real browser tabs. Memory is that of the server and its workers together.
It takes ten minutes, since a session is kept for two after its visitor has gone.
"""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from random import Random

import numpy as np
import soundfile
from playwright.sync_api import Browser, Page

from benchmarks.bounds import BRACKETS, DOUBLING
from benchmarks.classroom import link_to
from benchmarks.harness import browser, megabytes, serve, settle, visit
from benchmarks.report import row, titles
from gi_core.runs.description import Debug
from gi_core.ui.server import LINGER_SECONDS, SWEEP_SECONDS

# The toolbar's widgets are old until the run that a file began has ended.
DONE = """() => document.querySelector("[data-test-script-state=notRunning]")
  && !document.querySelector("[data-stale=true], [data-testid=stFileChip], .st-key-job button")"""

Begin = Callable[[Page, int], object]  # by the visitor with this number


def debugging(run: Callable[[int], Debug]) -> Begin:
    def begin(page: Page, number: int) -> None:
        page.goto(f"{page.url.split('?')[0]}?{link_to('debug', 'debug/typed', run(number))}")
        page.wait_for_selector(".st-key-toolbar")

    return begin


def uploading(write: Callable[[Path, int], object], name: str, folder: Path, visitors: int) -> Begin:
    for number in range(visitors):
        write(folder / f"{number}{name}", number)

    def begin(page: Page, number: int) -> None:
        page.get_by_role("button", name="Keep").click()
        box = page.get_by_test_id("stFileUploader").filter(has_text="Open saved work").locator("input")
        box.set_input_files(folder / f"{number}{name}")

    return begin


def write_sound(path: Path, seed: int) -> None:
    """40 MB."""
    tone = np.sin(np.arange(20_000_000) / 17) / 3
    soundfile.write(path, tone + np.random.default_rng(seed).normal(0, 0.02, len(tone)), 48_000)


def write_strings(path: Path, seed: int) -> None:
    rng = Random(seed)
    strings = dict.fromkeys("".join(rng.choices("abc", k=20)) for _ in range(200_000))
    path.write_text("".join(f"{rng.choice('+-')} {string}\n" for string in strings))


def measure(chromium: Browser, name: str, path: str, visitors: int, begin: Begin) -> None:
    with serve() as address:
        pages = [visit(chromium, f"{address}/{path}") for _ in range(visitors)]
        for page in pages:
            page.wait_for_selector("[data-player]")
            settle(page)
        shown = [page.locator("[data-player]").inner_html() for page in pages]
        before = peak = megabytes(address)
        began = time.perf_counter()
        for number, page in enumerate(pages):
            begin(page, number)
        while not all(map(_is_answered, pages, shown)):
            peak = max(peak, megabytes(address))
            time.sleep(0.1)
        seconds = time.perf_counter() - began
        answered = sum(page.locator("[data-player]").count() for page in pages)
        for page in pages:
            page.close()
        time.sleep(2)
        soon = megabytes(address)
        time.sleep(LINGER_SECONDS + SWEEP_SECONDS)
        row(name, f"{answered} of {visitors}", f"{seconds:.1f}", before, peak, soon, megabytes(address))


def _is_answered(page: Page, before: str) -> bool:
    now = page.evaluate("document.querySelector('[data-player], [data-testid=stAlert]')?.innerHTML")
    return now not in (None, before) and page.evaluate(DONE)


if __name__ == "__main__":
    titles(
        "Visitors", "Answered", "Seconds", "MB before", "At the peak", "2 s after they left", "2 min after"
    )
    with tempfile.TemporaryDirectory() as scratch, browser() as launched:
        parses = debugging(lambda n: Debug(BRACKETS, string="a" * n + "ab" * (250 - n) + "b" * n))
        measure(launched, "Six parse 500 symbols", "debug", 6, parses)
        measure(launched, "One debugs `A1 -> A2 A2`, …", "debug", 1, debugging(lambda _: Debug(DOUBLING)))
        sounds = uploading(write_sound, ".wav", Path(scratch), 3)
        measure(launched, "Three upload a WAV of 40 MB", "hml", 3, sounds)
        strings = uploading(write_strings, ".txt", Path(scratch), 1)
        measure(launched, "One uploads 200,000 strings", "learn", 1, strings)
