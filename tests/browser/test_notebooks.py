"""The notebooks of the manual, run by a real kernel and opened in real JupyterLab, on loopback only."""

import json
import os
import secrets
import shutil
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from nbconvert import HTMLExporter
from playwright.sync_api import expect

from benchmarks import harness

ROOT = Path(__file__).parents[2]
NOTEBOOKS = ROOT / "docs" / "notebooks"
TOKEN = secrets.token_hex()
LAB = (
    *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"),
    *(f"--IdentityProvider.token={TOKEN}", "--ServerApp.port_retries=0", "--log-level=ERROR"),
    *("--LabApp.news_url=None", "--LabApp.extension_manager=readonly", "--expose-app-in-browser"),
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--port",
)
PAGE_CONFIG = {"disabledExtensions": {"@jupyterlab/extensionmanager-extension": True}, "buildCheck": False}
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "notebook-extension/tracker": {"autoStartDefaultKernel": True},
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Jupyter keeps its settings and signatures here too, and not with the user's."""
    folder = tmp_path_factory.mktemp("jupyter")
    for name, values in SETTINGS.items():
        path = folder / "config/lab/user-settings/@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(values))
    (folder / "config/labconfig").mkdir()
    (folder / "config/labconfig/page_config.json").write_text(json.dumps(PAGE_CONFIG))
    with pytest.MonkeyPatch.context() as patch:
        for name in "config", "data", "runtime":
            patch.setenv(f"JUPYTER_{name.upper()}_DIR", str(folder / name))
        patch.setenv("IPYTHONDIR", str(folder / "ipython"))
        patch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)
        yield folder


def player(page, number):
    return page.frame_locator("iframe[sandbox]").nth(number).frame_locator("iframe").locator("[data-player]")


def command(page, name):
    page.evaluate("(name) => jupyterapp.commands.execute(name).then(() => {})", name)


@pytest.mark.parametrize("path", sorted(NOTEBOOKS.glob("*.ipynb")), ids=lambda path: path.stem)
def test_a_notebook_is_stored_without_outputs(path):
    assert not any(
        cell.get("outputs") or cell.get("execution_count") for cell in nbformat.read(path, 4).cells
    )


def test_two_players_step_on_their_own_in_jupyterlab(browser, folder):
    path = Path(shutil.copy(NOTEBOOKS / "linear.ipynb", folder))
    with harness.serve(LAB, folder) as address, browser.new_context() as context:
        context.set_default_timeout(60_000)
        urls, page = [], context.new_page()
        context.on("request", lambda request: urls.append(request.url))
        page.set_viewport_size({"width": 1280, "height": 3600})
        page.goto(f"{address}/lab/tree/{path.name}?token={TOKEN}")
        page.get_by_text("| Idle").wait_for()
        command(page, "notebook:run-all-cells")
        first, second = player(page, 0), player(page, 1)
        expect(page.locator("iframe[sandbox]")).to_have_count(2)
        expect(page.locator(".jp-OutputArea-output img")).to_have_count(4)
        cells = "jupyterapp.shell.currentWidget.content"
        state = f"[{cells}.activeCellIndex, {cells}.model.toJSON().cells.map((c) => c.cell_type + c.source)]"

        first.locator(".sentence").click()
        before = page.evaluate(state)
        for key in "ArrowRight", "ArrowDown", "ArrowRight", "ArrowUp", "b", "1", "x":  # Jupyter has these too
            page.keyboard.press(key)
        expect(first).to_have_attribute("data-step", "2")
        expect(second).to_have_attribute("data-step", "0")
        assert page.evaluate(state) == before
        second.locator(".sentence").click()
        page.keyboard.press("ArrowRight")
        expect(second).to_have_attribute("data-step", "1")
        page.locator(".jp-InputPrompt").first.click()
        page.keyboard.press("ArrowDown")
        assert page.evaluate(state)[0] == 1
        assert [each.get_attribute("data-step") for each in (first, second)] == ["2", "1"]

        command(page, "docmanager:save")
        page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
        page.reload()
        second.get_by_role("button", name="Last step").click()
        expect(second.locator(".sentence")).to_contain_text("aaabbb")
        expect(first).to_have_attribute("data-step", "0")
        page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
    assert [url for url in urls if not url.startswith((address, "data:", "blob:"))] == []
    assert '"output_type": "error"' not in path.read_text(encoding="utf-8") and path.stat().st_size < 200_000


def test_a_player_with_a_chart_survives_export_to_html(browser, folder):
    notebook = NotebookClient(nbformat.read(NOTEBOOKS / "hml.ipynb", 4), timeout=120).execute()
    assert "application/vnd.plotly.v1+json" in notebook.cells[-1].outputs[-1].data
    assert len(nbformat.writes(notebook)) < 2_500_000
    exporter = HTMLExporter(mathjax_url="", require_js_url="")
    (path := folder / "hml.html").write_text(exporter.from_notebook_node(notebook)[0], encoding="utf-8")
    with browser.new_context(offline=True) as context:
        (page := context.new_page()).goto(path.as_uri())
        player(page, 0).get_by_role("button", name="h and length").click()
        page.keyboard.press("End")
        expect(player(page, 0)).to_have_attribute("data-step", "12")
        expect(player(page, 0).locator(".js-plotly-plot")).to_have_count(2, timeout=30_000)
