import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from benchmarks import harness

FIREFOX = {"browser.download.alwaysOpenPanel": False}  # the panel would take the focus from the page


def pytest_addoption(parser):
    parser.addoption("--firefox", action="store_true", help="use Firefox, which needs playwright<1.65")


@pytest.fixture(scope="session")
def browser(pytestconfig):
    if pytestconfig.getoption("firefox", False):
        path = shutil.which("firefox-esr") or shutil.which("firefox") or pytest.fail("no Firefox on PATH")
        with sync_playwright() as playwright:  # this channel drives an ordinary Firefox, by WebDriver BiDi
            yield playwright.firefox.launch(
                channel="moz-firefox", executable_path=path, firefox_user_prefs=FIREFOX
            )
        return
    if not harness.chromium():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no Chromium on PATH or in $CHROMIUM")
    with harness.browser() as chromium:
        yield chromium


@pytest.fixture(scope="session")
def app(browser, tmp_path_factory):
    with harness.serve(folder=tmp_path_factory.mktemp("empty")) as address:
        yield address


@pytest.fixture(scope="session")
def only_tab(browser):
    """A new tab would compile Streamlit's code again, which takes longer than most tests."""
    context = browser.new_context()
    context.set_default_timeout(20_000)
    context.add_init_script(harness.PENDING)
    return context.new_page()


def forget(page, app):
    """Leaves the tab as a new visitor's."""
    for other in page.context.pages[1:]:
        other.close()
    page.context.set_offline(False)
    page.unroute_all(behavior="ignoreErrors")
    page.goto(f"{app}/_stcore/health")
    page.mouse.move(0, 0)
    page.evaluate("""() => new Promise((done) => {
      [sessionStorage, localStorage].forEach((storage) => storage.clear());
      indexedDB.deleteDatabase("gi-explorer").onsuccess = () => done();
    })""")
    page.context.clear_cookies()


@pytest.fixture
def visit(only_tab, app):
    """Opens a page. Afterwards: no script failed, no error showed, no request left the app."""
    page, urls, errors = only_tab, [], []
    page.bring_to_front()
    page.set_viewport_size({"width": 1280, "height": 720})
    page.emulate_media(color_scheme="light", reduced_motion="no-preference")
    listeners = {
        "request": lambda request: urls.append(request.url),
        "websocket": lambda socket: urls.append(socket.url.replace("ws", "http", 1)),
        "pageerror": lambda error: errors.append(error),
    }
    for event, listener in listeners.items():
        page.on(event, listener)

    def open_page(path):
        page.goto(f"{app}/{path}")
        page.wait_for_selector(".gi, .st-key-toolbar")
        harness.settle(page)
        return page

    yield open_page
    failures = page.get_by_test_id("stException").count()
    for event, listener in listeners.items():
        page.remove_listener(event, listener)
    forget(page, app)
    assert not errors and not failures
    assert [url for url in urls if not url.startswith((app, "data:", f"blob:{app}"))] == []
