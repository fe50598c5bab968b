import os

import pytest
from playwright.sync_api import expect

from benchmarks import harness


@pytest.fixture(scope="session")
def chromium():
    if not harness.chromium():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no Chromium on PATH or in $CHROMIUM")
    with harness.browser() as browser:
        yield browser


@pytest.fixture(scope="session")
def app(chromium, tmp_path_factory):
    with harness.serve(folder=tmp_path_factory.mktemp("empty")) as address:
        yield address


@pytest.fixture
def visit(chromium, app):
    """Opens a page. Afterwards: no script failed, no error showed, no request left the app."""
    context = chromium.new_context(viewport={"width": 1280, "height": 720})
    context.set_default_timeout(10_000)
    page, urls, errors = context.new_page(), [], []
    page.on("request", lambda request: urls.append(request.url))
    page.on("websocket", lambda socket: urls.append(socket.url.replace("ws", "http", 1)))
    page.on("pageerror", lambda error: errors.append(error))

    def open_page(path):
        page.goto(f"{app}/{path}")
        page.wait_for_selector(".gi, .st-key-toolbar")
        harness.settle(page)
        expect(page.locator(".st-key-player:not(:has(.gi))")).to_have_count(0)  # its code loads late
        return page

    yield open_page
    failures = page.get_by_test_id("stException").count()
    context.close()
    assert not errors and not failures
    assert [url for url in urls if not url.startswith((app, "data:", f"blob:{app}"))] == []
