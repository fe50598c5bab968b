"""The least that any answer from a Streamlit server costs: a rerun of a one-line app."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from benchmarks.harness import browser, plain_app, serve, settle, visit

APP = """
import time
import streamlit as st

st.text(f"{st.button('Rerun')} {time.time_ns()}")
"""

# Resolves with the time from the next click to the change of the text.
TIME_A_CLICK = """() => {
  const text = () => document.querySelector('[data-testid="stText"]').textContent;
  const before = text();
  let clicked;
  addEventListener("click", (event) => (clicked = event.timeStamp), { capture: true, once: true });
  window.timed = new Promise((done) => {
    const watcher = new MutationObserver(() => {
      if (text() === before) return;
      watcher.disconnect();
      done(performance.now() - clicked);
    });
    watcher.observe(document.body, { subtree: true, childList: true, characterData: true });
  });
}"""


@contextmanager
def script() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "one_line.py")).write_text(APP)
        yield path


def rerun_ms(clicks: int = 21) -> float:
    """The median time from a click to the changed text, in headless Chromium."""
    with script() as path, browser() as chromium, serve(plain_app(path), path.parent) as url:
        page = visit(chromium, url)
        page.get_by_test_id("stText").wait_for()
        times: list[float] = []
        for _ in range(clicks):
            settle(page)
            page.evaluate(TIME_A_CLICK)
            page.get_by_role("button", name="Rerun").click()
            times.append(page.evaluate("window.timed"))
    return median(times)
