"""plotly.js from our own address. The player asks for it when it first shows a chart."""

from starlette.requests import Request
from starlette.responses import Response


def respond(request: Request) -> Response:
    """It is packed once for everyone, and a browser keeps it until plotly is upgraded."""
    from gi_core.views import bundle

    file = bundle.plotly_path()
    version = f'"{file.stat().st_size}-{file.stat().st_mtime_ns}"'
    headers = {"ETag": version, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
    if request.headers.get("If-None-Match") == version:
        return Response(None, 304, headers)
    if "gzip" not in request.headers.get("Accept-Encoding", ""):
        return Response(file.read_bytes(), 200, headers, "text/javascript")
    return Response(bundle.plotly_gzip(), 200, headers | {"Content-Encoding": "gzip"}, "text/javascript")
