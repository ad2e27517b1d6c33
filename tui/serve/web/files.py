"""The page's own files. They are read once, and no request ever names a path on the disk."""

import gzip
import re
from functools import cache
from hashlib import sha256
from http import HTTPStatus
from importlib.resources import files
from pathlib import PurePath
from typing import NamedTuple

from websockets.datastructures import Headers
from websockets.http11 import Response

from rules.messages import msg
from tui.words.phrases import Text
from tui.words.wording import Reader, plain_text

_CONTENT_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}
# Whether the code is a table's is told only over the socket, where wrong guesses are slowed.
_TABLE_PATH = re.compile(r"/[tT]/\w{1,12}/?")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; connect-src 'self';"
    " base-uri 'self'; form-action 'none'; frame-ancestors 'none'"
)
_ETAG_DIGITS = 16


class _File(NamedTuple):
    content_type: str
    plain: bytes
    gzipped: bytes
    etag: str


@cache
def _load(name: str, *, depth: int = 0) -> _File:
    """`depth` is how many folders below the site's root the file is served."""
    body = (files(__package__) / "page" / name).read_bytes()
    # Every address in the page is relative, so that it works under any prefix.
    way_to_root = "./" + "../" * depth
    body = body.replace(b'<base href="./">', f'<base href="{way_to_root}">'.encode())
    digest = sha256(body).hexdigest()[:_ETAG_DIGITS]
    return _File(_CONTENT_TYPES[PurePath(name).suffix], plain=body, gzipped=gzip.compress(body), etag=f'W/"{digest}"')


@cache
def _files_by_path() -> dict[str, _File]:
    by_path = {}
    for entry in (files(__package__) / "page").iterdir():
        if PurePath(entry.name).suffix in _CONTENT_TYPES:
            path = "/" if entry.name == "index.html" else f"/{entry.name}"
            by_path[path] = _load(entry.name)
    return by_path


def _find(path: str) -> _File | None:
    if _TABLE_PATH.fullmatch(path):
        return _load("index.html", depth=path.count("/") - 1)
    return _files_by_path().get(path)


def _response(status: HTTPStatus, body: bytes, *, content_type: str, extra_headers: dict[str, str]) -> Response:
    headers = {
        "Content-Type": content_type,
        "Content-Length": str(len(body)),
        "Content-Security-Policy": _POLICY,
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "same-origin",
        "Cache-Control": "no-cache",
        "Connection": "close",
        **extra_headers,
    }
    return Response(status, status.phrase, headers=Headers(headers), body=body)


def text_reply(status: HTTPStatus, text: Text) -> Response:
    line = f"{plain_text(text, Reader())}\n"
    return _response(status, line.encode(), content_type=_CONTENT_TYPES[".txt"], extra_headers={})


def redirect(location: str) -> Response:
    return _response(HTTPStatus.FOUND, b"", content_type=_CONTENT_TYPES[".txt"], extra_headers={"Location": location})


def page_file(path: str, request_headers: Headers) -> Response:
    file = _find(path)
    if file is None:
        return text_reply(HTTPStatus.NOT_FOUND, msg("Card Table has no such page."))
    headers = {"ETag": file.etag}
    if file.etag in request_headers.get_all("If-None-Match"):
        return _response(HTTPStatus.NOT_MODIFIED, b"", content_type=file.content_type, extra_headers=headers)

    headers["Vary"] = "Accept-Encoding"
    body = file.plain
    if any("gzip" in value for value in request_headers.get_all("Accept-Encoding")):
        headers["Content-Encoding"] = "gzip"
        body = file.gzipped
    return _response(HTTPStatus.OK, body, content_type=file.content_type, extra_headers=headers)
