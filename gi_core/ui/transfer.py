"""Files on their way between a session and its browser's storage. They are too large for a message.

A session's secret token is its address. Nothing is written to disk, and it all goes with the session.
"""

import secrets
from weakref import WeakValueDictionary

from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route
from streamlit import config

from gi_core.paths import ASSETS
from gi_core.ui import plotly_route

MOST_MEGABYTES = 2000  # of saved work, and of the files that a browser gives back

_shelves: WeakValueDictionary[str, "Shelf"] = WeakValueDictionary()


class Shelf:
    """Contents by their digests: `outgoing` for the present work, and `incoming` for work to restore."""

    def __init__(self) -> None:
        self.outgoing: dict[str, bytes] = {}
        self.incoming: dict[str, bytes] = {}
        _shelves[token := secrets.token_urlsafe()] = self
        self.address = f"{base_path()}/kept/{token}"


def base_path() -> str:
    return f"/{config.get_option('server.baseUrlPath').strip('/')}".rstrip("/")


async def _exchange(request: Request) -> Response:
    shelf, digest = _shelves.get(request.path_params["token"]), request.path_params["digest"]
    if shelf is None or (request.method != "PUT" and digest not in shelf.outgoing):
        return Response(status_code=404)
    if request.method != "PUT":
        return Response(
            shelf.outgoing[digest], 200, {"Cache-Control": "no-store"}, "application/octet-stream"
        )
    room, data = MOST_MEGABYTES * 10**6 - sum(map(len, shelf.incoming.values())), bytearray()
    async for chunk in request.stream():
        data += chunk
        if len(data) > room:
            return Response(status_code=413)
    shelf.incoming[digest] = bytes(data)
    return Response(status_code=204)


def routes() -> list[Route]:
    return [
        Route(f"{base_path()}/kept/{{token}}/{{digest}}", _exchange, methods=["GET", "PUT"]),
        Route(f"{base_path()}/plotly.min.js", plotly_route.respond),
        # In place of Streamlit's own. As a page's icon, it would have NumPy and Pillow imported first.
        Route(f"{base_path()}/favicon.png", lambda _: FileResponse(ASSETS / "icon.svg")),
    ]
