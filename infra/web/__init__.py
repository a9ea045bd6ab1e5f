"""The web table: static files, served under a strict content security policy."""

from __future__ import annotations

from pathlib import Path

from fastapi import FastAPI
from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

STATIC = Path(__file__).parent / "static"

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "manifest-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    # File names carry no version, so a browser must ask whether its copy is still good.
    "Cache-Control": "no-cache",
}
# The system's own list can be wrong: the Windows registry often calls .js plain text, which no browser will run.
MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
    ".svg": "image/svg+xml",
}


class _Files(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(HEADERS)
        if response.status_code != 304 and (media_type := MEDIA_TYPES.get(Path(path).suffix)):
            response.headers["Content-Type"] = media_type
        return response


def mount(app: FastAPI) -> None:
    """Serve the page at `/` and its files under `/static`."""

    # Otherwise a browser learns of each script only from the one that imports it, a round trip at a time.
    scripts = (path.relative_to(STATIC).as_posix() for path in sorted(STATIC.glob("js/**/[!.]*.js")))
    links = "".join(f'  <link rel="modulepreload" href="/static/{script}">\n  ' for script in scripts)
    html = (STATIC / "index.html").read_text(encoding="utf-8").replace("</head>", f"{links}</head>")

    @app.get("/", include_in_schema=False)
    async def page() -> Response:
        return Response(html, headers=HEADERS, media_type=MEDIA_TYPES[".html"])

    app.mount("/static", _Files(directory=STATIC))
