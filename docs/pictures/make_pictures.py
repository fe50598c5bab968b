"""Remake the README's moving pictures from the running app: python -m docs.pictures.make_pictures"""

import re
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page

from benchmarks.harness import browser, choose, open_hml_view, serve, settle, visit

FOLDER = Path(__file__).parent
SIZE = (960, 540)
SENTENCE = re.compile("the (big )*(cat|dog) (sleeps|eats)")  # the rule that the home page is taught

# name: page, choices from its menus, the key that moves on, how often, and milliseconds a frame.
# With no key, the question on the page is answered.
PICTURES = {
    "home": ("", {}, "", 3, 2500),
    "learn": ("learn", {"Example": "(ab)*c"}, "ArrowRight", 12, 1500),
    "debug": ("debug", {}, "ArrowRight", 4, 1600),
    "hill": ("hml", {}, "PageDown", 10, 900),
    "figure5": ("hml", {"Views": "Figure 5"}, "PageDown", 12, 500),
    "songs": ("hml", {"Views": "Songs"}, "ArrowRight", 11, 1000),
    "lessons": ("lessons", {}, "ArrowRight", 4, 1600),
}


def answer(page: Page) -> None:
    is_good = SENTENCE.fullmatch(page.locator(".asking .big").inner_text())
    page.get_by_role("button", name="✓ Yes" if is_good else "✗ No").click()
    settle(page)


def main() -> None:
    with serve() as address, browser() as chromium:
        for name, (path, choices, key, presses, duration) in PICTURES.items():
            page = visit(chromium, f"{address}/{path}")
            page.wait_for_selector(".gi")
            settle(page)
            for menu, option in choices.items():
                if menu == "Views":
                    open_hml_view(page, option)
                else:
                    choose(page, menu, option)
            page.keyboard.press("Home")
            frames = []
            for _ in range(presses + 1):
                shot = Image.open(BytesIO(page.screenshot(animations="disabled")))
                frames.append(shot.convert("RGB").resize(SIZE, Image.Resampling.LANCZOS))
                if key:
                    page.keyboard.press(key)
                else:
                    answer(page)
            palette = frames[len(frames) // 2].quantize(128, Image.Quantize.MAXCOVERAGE)
            first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
            first.save(FOLDER / f"{name}.gif", save_all=True, append_images=rest, duration=duration, loop=0)
            page.close()


if __name__ == "__main__":
    main()
