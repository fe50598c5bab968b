"""Key press to paint, and steps painted a second, against a plain Streamlit rerun of the same picture.

The peer is as fast as a rerun can be. It computes and draws nothing: a button with a keyboard shortcut
swaps in the finished markup of the next step, copied from the player beforehand.
Name some views to time only those.
"""

import json
import random
import sys
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import Page

from benchmarks.harness import browser, choose, open_hml_view, plain_app, serve, settle, visit
from benchmarks.report import row, titles
from gi_core.views.bundle import styles

# A page, and what is chosen there: a menu's option, a view of /hml, or a button of the player.
VIEWS: dict[str, tuple[str, *tuple[tuple[str, str], ...]]] = {
    "Algorithm 2": ("learn", ("Example", "Ends in ab")),
    "Learning curve": ("learn", ("Learner", "Learning curve")),
    "The hill": ("hml", ("Example", "English text")),
    "h and length": ("hml", ("Example", "English text"), ("button", "h and length")),
    "Figure 3": ("hml", ("View", "Figure 3")),
    "Three criteria": ("hml", ("View", "Three criteria")),
    "Gains": ("hml", ("View", "Results, new text"), ("button", "Gains")),
    "Figure 5": ("hml", ("View", "Figure 5")),
    "Raw curves": ("hml", ("View", "Figure 5"), ("button", "Raw curves")),
    "Confusion matrix": ("hml", ("View", "Train on sounds")),
    "Detect": ("hml", ("View", "Detect")),
    "Guess the sound": ("hml", ("View", "Guess the sound"), ("button", "What happens next?")),
    "Language race": ("hml", ("View", "Language race")),
}
PRESSES = 15
ROUNDS = 3

PEER = """
import json, pathlib
import streamlit as st

@st.cache_resource
def load():
    return json.loads(pathlib.Path(__file__).with_suffix(".json").read_text())

css, pictures = load()
st.set_page_config(layout="wide")
st.html(f"<style>{css}</style>")
if st.button("Next", shortcut="Right"):
    st.session_state.step = st.session_state.get("step", 0) + 1
st.markdown(pictures[st.session_state.get("step", 0) % len(pictures)], unsafe_allow_html=True)
"""

# Charts that lie ready for other steps are no part of the picture.
MARKUP = """(player) => {
  const copy = player.cloneNode(true);
  copy.querySelectorAll(".waiting").forEach((chart) => chart.remove());
  return copy.outerHTML;
}"""

# Resolves with the time from the next key press to the end of the frame that shows its step.
TIME_A_PRESS = """() => {
  const step = () => document.querySelector("[data-player]")?.dataset.step;
  const before = step();
  let pressed;
  addEventListener("keydown", (event) => (pressed = event.timeStamp), { capture: true, once: true });
  window.timed = new Promise((done) => {
    const watcher = new MutationObserver(() => {
      if (step() === before) return;
      watcher.disconnect();
      requestAnimationFrame(() => {
        const channel = new MessageChannel();
        channel.port1.onmessage = () => done(performance.now() - pressed);
        channel.port2.postMessage(0);
      });
    });
    watcher.observe(document.body, { subtree: true, childList: true, attributeFilter: ["data-step"] });
  });
}"""

# Plays at top speed, from the start again and again, and counts the frames that show a new step.
COUNT_PAINTED_STEPS = """async () => {
  const player = document.querySelector("[data-player]");
  player.querySelector("select").selectedIndex = player.querySelector("select").length - 1;
  let [painted, shown] = [0, null];
  const began = performance.now();
  while (performance.now() - began < 3000) {
    if (!player.classList.contains("playing")) player.querySelector(".round").click();
    await new Promise(requestAnimationFrame);
    if (player.dataset.step !== shown) painted++;
    shown = player.dataset.step;
  }
  return (1000 * painted) / (performance.now() - began);
}"""


def presses(page: Page) -> list[float]:
    times = []
    for _ in range(PRESSES):
        rewind_at_end(page)
        page.evaluate(TIME_A_PRESS)
        page.wait_for_timeout(250 + random.uniform(0, 17))  # at no fixed point of the frame
        page.keyboard.press("ArrowRight")
        times.append(page.evaluate("window.timed"))
    return times


def rewind_at_end(page: Page) -> None:
    """The peer has no such key, and goes round by itself."""
    if page.locator("[data-player]").evaluate("({ dataset }) => +dataset.step + 1 === +dataset.steps"):
        page.keyboard.press("Home")


def pictures(page: Page) -> list[str]:
    markup = []
    page.keyboard.press("Home")
    for _ in range(min(PRESSES + 1, int(page.get_attribute("[data-player]", "data-steps") or 0))):
        settle(page)
        markup.append(page.locator("[data-player]").evaluate(MARKUP))
        page.keyboard.press("ArrowRight")
    return markup


def open_view(page: Page, choices: list[tuple[str, str]]) -> None:
    page.wait_for_selector("[data-player]")
    settle(page)
    for menu, option in choices:
        if menu == "View":
            open_hml_view(page, option)
        elif menu == "button":
            page.get_by_role("button", name=option).click()
        else:
            choose(page, menu, option)


def main(names: list[str]) -> None:
    titles("View", "Player, ms", "Rerun, ms", "Ratio", "Steps painted a second")
    with serve() as app, browser() as chromium, tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "peer.py")
        script.write_text(PEER)
        for name in names or VIEWS:
            path, *choices = VIEWS[name]
            open_view(page := visit(chromium, f"{app}/{path}"), choices)
            script.with_suffix(".json").write_text(json.dumps([styles(), pictures(page)]))
            ours, theirs = [], []
            with serve(plain_app(script), Path(folder)) as peer_app:
                peer = visit(chromium, peer_app)
                peer.wait_for_selector("[data-player]")
                settle(peer)
                for _ in range(ROUNDS):
                    page.keyboard.press("Home")
                    ours += presses(page)
                    theirs += presses(peer)
                peer.close()
            rate = page.evaluate(COUNT_PAINTED_STEPS)
            ratio = median(theirs) / median(ours)
            row(name, f"{median(ours):.1f}", f"{median(theirs):.0f}", f"{ratio:.1f}×", f"{rate:.0f}")
            page.close()


if __name__ == "__main__":
    main(sys.argv[1:])
