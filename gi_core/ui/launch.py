"""Starting the app from the command line."""

import socket
import sys
import threading
import time
import webbrowser
from ipaddress import IPv4Address

from streamlit import config, net_util
from streamlit.web import cli

from gi_core.commands.console import as_bytes, emit
from gi_core.errors import InputError
from gi_core.paths import APP
from gi_core.ui.transfer import base_path

LOOPBACK = IPv4Address("127.0.0.1")
USUAL_PORT = 8501
TURN_SECONDS = 0.001  # how long one visitor's heavy job may run while another thread waits


def launch(port: int | None, browser: bool, network: IPv4Address | None = None) -> None:
    """Serve until interrupted, on `network` or else on loopback, whatever the user's Streamlit settings."""
    address = network or LOOPBACK
    own = LOOPBACK if address.is_unspecified else address
    port = _free_port(address, port)
    places = _interfaces() if address.is_unspecified else {address: ""}
    if not places:
        raise InputError("This computer is on no network. Connect it, or leave out --network.")

    def announce() -> None:
        only_once()
        lines = _invitation(places, port) if network else [f"gi-explorer is at {_url(own, port)}"]
        emit(as_bytes([*lines, "Press Ctrl+C to stop."]))
        if browser:
            threading.Thread(target=_open_when_ready, args=(own, port), daemon=True).start()

    only_once = config.on_config_parsed(announce, force_connect=True)  # the address depends on the settings
    forbid_lookups()
    sys.setswitchinterval(TURN_SECONDS)
    settings = {
        "server.address": address,
        "server.port": port,
        "server.headless": True,
        "server.showEmailPrompt": False,
        "browser.gatherUsageStats": False,
        "logger.hideWelcomeMessage": True,
        "runner.postScriptGC": False,  # a full collection after each click holds up every other visitor
    }
    cli.main(["run", str(APP / "app.py"), *(f"--{name}={value}" for name, value in settings.items())])


def forbid_lookups() -> None:
    """Streamlit asks an outside service for this computer's address when a foreign page tries to connect.

    Its only setting against that lets every page in. With no address to compare, it refuses the page.
    """
    for name in "get_internal_ip", "get_external_ip":
        setattr(net_util, name, lambda: None)


def _url(address: IPv4Address, port: int) -> str:
    scheme = "https" if config.get_option("server.sslCertFile") else "http"
    return f"{scheme}://{address}:{port}{base_path()}"


def _invitation(places: dict[IPv4Address, str], port: int) -> list[str]:
    return [
        "The class can open gi-explorer at:",
        *(f"  {_url(place, port)}  {name}".rstrip() for place, name in places.items()),
        "Anyone on that network can open the app. There is no password, and nothing is encrypted.",
    ]


def _interfaces() -> dict[IPv4Address, str]:
    """The addresses that others can reach, each with the name of its interface."""
    import psutil

    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    return {
        address: name
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up
        and entry.family == socket.AF_INET
        and not (address := IPv4Address(entry.address)).is_loopback
    }


def _free_port(address: IPv4Address, wanted: int | None) -> int:
    for port in [wanted] if wanted else [USUAL_PORT, 0]:
        try:
            with socket.create_server((str(address), port)) as trial:
                return int(trial.getsockname()[1])
        except OSError as error:
            cause = error.strerror
    raise InputError(f"Cannot listen on {address}: {cause}.")


def _open_when_ready(address: IPv4Address, port: int) -> None:
    """Streamlit opens no browser for an `st.App`."""
    while True:
        with socket.socket() as probe:
            if probe.connect_ex((str(address), port)) == 0:
                break
        time.sleep(0.05)
    webbrowser.open(_url(address, port))
