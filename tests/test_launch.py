"""Nothing here binds to or contacts an address but 127.0.0.1: all others meet mocks."""

import errno
import socket
import subprocess
import sys
import threading
from types import SimpleNamespace
from unittest.mock import MagicMock

import psutil
import pytest
from click.testing import CliRunner
from streamlit import config, net_util
from streamlit.web.server.server_util import is_url_from_allowed_origins
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from benchmarks.harness import serve
from gi_core.cli import app
from gi_core.ui import launch

WARNING = "Anyone on that network can open the app"

# The server, with every attempt to reach another host written down and stopped before it is made.
WATCHED = """
import sys

def watch(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.bind") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"):
        host = arguments[0]
    else:
        return
    if host != "127.0.0.1":
        with open("attempts", "a") as attempts:
            print(event, host, file=attempts)
        raise OSError("stopped by the test")

sys.addaudithook(watch)
import gi_core.__main__
"""


def read_settings(_arguments):
    """As far as Streamlit's command must go for the address to be known."""
    config.get_config_options(force_reparse=True)


@pytest.fixture
def mocks(monkeypatch):
    mocks = SimpleNamespace(streamlit=MagicMock(side_effect=read_settings), bind=MagicMock(), interfaces={})
    mocks.bind.return_value.__enter__.return_value.getsockname.return_value = ("", 8600)
    monkeypatch.setattr(launch.cli, "main", mocks.streamlit)
    monkeypatch.setattr("gi_core.workers.POOL", MagicMock())
    monkeypatch.setattr(sys, "setswitchinterval", MagicMock())
    monkeypatch.setattr(socket, "create_server", mocks.bind)
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: mocks.interfaces)
    monkeypatch.setattr(
        psutil,
        "net_if_stats",
        lambda: {name: SimpleNamespace(isup=name != "down") for name in mocks.interfaces},
    )
    for name in "get_internal_ip", "get_external_ip":
        monkeypatch.setattr(net_util, name, MagicMock())
    return mocks


def run(line=""):
    return CliRunner().invoke(app, [*line.split(), "--no-browser"])


def entry(address, family=socket.AF_INET):
    return SimpleNamespace(address=address, family=family)


def test_the_default_is_loopback(mocks):
    assert "http://127.0.0.1:8600" in (text := run().stdout) and WARNING not in text
    assert {"--server.address=127.0.0.1", "--server.port=8600"} < set(mocks.streamlit.call_args.args[0])


def test_the_class_is_told_the_addresses_that_it_can_reach(mocks):
    mocks.interfaces.update(
        lo=[entry("127.0.0.1")],
        wifi=[entry("2001:db8::1", socket.AF_INET6), entry("192.0.2.7")],
        down=[entry("192.0.2.8")],
    )
    text = run("--network").stdout
    assert [line.split() for line in text.splitlines() if "http" in line] == [
        ["http://192.0.2.7:8600", "wifi"]
    ]
    assert WARNING in text and "--server.address=0.0.0.0" in mocks.streamlit.call_args.args[0]


def test_an_address_limits_the_network(mocks):
    assert "http://127.0.0.2:8600" in (text := run("--network 127.0.0.2").stdout) and WARNING in text
    assert "--server.address=127.0.0.2" in mocks.streamlit.call_args.args[0]


@pytest.mark.parametrize(("line", "cause"), [("--network", "on no network"), ("--network school", "school")])
def test_a_bad_network_is_a_message(mocks, line, cause):
    result = run(line)
    assert result.exit_code == 2 and cause in result.stderr and not mocks.streamlit.called


def test_only_a_port_that_was_asked_for_must_be_free(mocks):
    busy = OSError(errno.EADDRINUSE, "Address already in use")
    mocks.bind.side_effect = [busy, busy, mocks.bind.return_value]
    assert "already in use" in run("--port 8501").stderr
    assert ":8600" in run().stdout


def test_launching_disarms_the_look_ups_that_streamlit_would_make(mocks):
    lookups = net_util.get_internal_ip, net_util.get_external_ip
    assert not is_url_from_allowed_origins("http://other.invalid")
    assert [lookup.call_count for lookup in lookups] == [1, 1]
    run()
    assert not is_url_from_allowed_origins("http://other.invalid")
    assert [lookup.call_count for lookup in lookups] == [1, 1]


def test_the_browser_opens_once_the_server_listens(monkeypatch):
    opened, seen = threading.Event(), []

    def listen(arguments):
        port = next(int(each.split("=")[1]) for each in arguments if "server.port" in each)
        read_settings(arguments)
        assert not opened.wait(0.1)
        with socket.create_server(("127.0.0.1", port)):
            assert opened.wait(10) and seen == [f"http://127.0.0.1:{port}"]

    monkeypatch.setattr(launch, "USUAL_PORT", 0)
    monkeypatch.setattr(launch, "forbid_lookups", MagicMock())
    monkeypatch.setattr(launch.cli, "main", listen)
    monkeypatch.setattr("gi_core.workers.POOL", MagicMock())
    monkeypatch.setattr(sys, "setswitchinterval", MagicMock())
    monkeypatch.setattr(launch.webbrowser, "open", lambda url: (seen.append(url), opened.set()))
    launch.launch(None, browser=True)
    assert seen


@pytest.mark.parametrize("options", [(), ("--network", "127.0.0.1")])
def test_a_foreign_page_is_refused_with_no_look_up(tmp_path, monkeypatch, options):
    monkeypatch.setenv("no_proxy", "*")
    with serve((sys.executable, "-c", WATCHED, *options, "--no-browser", "--port"), tmp_path) as url:
        stream = url.replace("http", "ws") + "/_stcore/stream"
        with connect(stream, origin=url, proxy=None), pytest.raises(InvalidStatus, match="403"):
            connect(stream, origin="http://other.invalid", proxy=None).__enter__()
    attempts = tmp_path / "attempts"
    assert not attempts.exists(), attempts.read_text()


def test_the_server_leaves_heavy_libraries_to_its_workers():
    heavy = {"chardet", "numpy", "pandas", "plotly", "pydantic"}
    code = "import sys; from gi_core.ui import launch, server; server._load()"
    code += f"; print(*{heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b""
