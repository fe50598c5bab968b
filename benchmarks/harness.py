"""A server on loopback and a headless browser, for benchmarks and browser tests."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from playwright.sync_api import Browser, FilePayload, Page, sync_playwright

from gi_core.ui.hml_views import GROUPS

APP = (sys.executable, "-m", "gi_core", "--no-browser", "--port")
QUIET = ("--disable-background-networking", "--disable-component-update", "--disable-quic")
PENDING = Path(__file__).with_name("pending.js").read_text(encoding="utf-8")


def chromium() -> str | None:
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def plain_app(script: Path) -> tuple[str, ...]:
    """The command for any other Streamlit script."""
    flags = "--server.address=127.0.0.1 --server.headless=true --browser.gatherUsageStats=false --server.port"
    return (sys.executable, "-m", "streamlit", "run", str(script), *flags.split())


@contextmanager
def serve(command: Sequence[str] = APP, folder: Path | None = None, port: int = 0) -> Iterator[str]:
    """Run `command`, followed by the port or a free one, and give its address once it listens."""
    with socket.create_server(("127.0.0.1", port)) as free:
        port = free.getsockname()[1]
    with subprocess.Popen([*command, str(port)], cwd=folder, stdout=subprocess.DEVNULL) as server:
        try:
            deadline = time.monotonic() + 60
            while not _listens(port):
                if server.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"{command} did not start")
                time.sleep(0.01)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()


def processes_of(address: str) -> list[psutil.Process]:
    """The server that `serve` started there, and then its workers."""
    port = address.rpartition(":")[2]
    (server,) = (child for child in psutil.Process().children() if child.cmdline()[-1:] == [port])
    return [server, *server.children(recursive=True)]


def megabytes(address: str) -> int:
    total = 0
    for process in processes_of(address):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total // 10**6


def _listens(port: int) -> bool:
    """It must answer, since the app first listens for a moment just to see that the port is free."""
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)) as probe:
        probe.sendall(b"GET /_stcore/health HTTP/1.0\r\n\r\n")
        return bool(probe.recv(1))
    return False


@contextmanager
def browser() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium(), args=QUIET)


def visit(launched: Browser, url: str, dark: bool = False) -> Page:
    page = launched.new_page(
        viewport={"width": 1280, "height": 720}, color_scheme="dark" if dark else "light"
    )
    page.goto(url)
    return page


def settle(page: Page) -> None:
    """Wait until Streamlit has answered the last action."""
    page.evaluate(f"{PENDING}; settled(60)")


def upload(page: Page, label: str, files: Mapping[str, bytes]) -> None:
    """The app puts an empty box in the place of one whose files have arrived."""
    box = page.get_by_test_id("stFileUploader").filter(has_text=label).locator("input").element_handle()
    box.set_input_files([FilePayload(name=name, mimeType="", buffer=data) for name, data in files.items()])
    page.wait_for_function("(box) => !box.isConnected", arg=box, timeout=60_000)
    settle(page)


def choose(page: Page, menu: str, option: str) -> None:
    """From a menu, or from a row of buttons."""
    box, row = page.get_by_role("combobox", name=menu), page.get_by_role("radiogroup", name=menu, exact=True)
    if not box.count() and row.count():
        row.get_by_role("radio", name=option, exact=True).click()
        settle(page)
        return
    box.scroll_into_view_if_needed()
    page.evaluate("new Promise(requestAnimationFrame)")  # a late scroll event would close the menu
    box.click()
    page.get_by_role("option", name=option, exact=True).click()
    settle(page)


def open_hml_view(page: Page, title: str) -> None:
    group, views = next(
        (group, [*views.values()]) for group, views in GROUPS.items() if title in views.values()
    )
    button = page.get_by_role("radio", name=group)
    if title == views[0] or not button.is_checked():
        button.click()
        settle(page)
    if title != views[0]:
        choose(page, "View", title)
