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

_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}
# Whether the code is a table's is told only over the socket, where wrong guesses are slowed.
_TABLE = re.compile(r"/[tT]/\w{1,12}/?")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; connect-src 'self';"
    " base-uri 'self'; form-action 'none'; frame-ancestors 'none'"
)


class _File(NamedTuple):
    kind: str
    plain: bytes
    packed: bytes
    tag: str


@cache
def _file(name: str, depth: int = 0) -> _File:
    # Every address in the page is relative, so that it works under any prefix.
    body = (files(__package__) / "page" / name).read_bytes()
    body = body.replace(b'<base href="./">', b'<base href="./%s">' % (b"../" * depth))
    return _File(_TYPES[PurePath(name).suffix], body, gzip.compress(body), f'W/"{sha256(body).hexdigest()[:16]}"')


@cache
def _routes() -> dict[str, _File]:
    names = [each.name for each in (files(__package__) / "page").iterdir() if PurePath(each.name).suffix in _TYPES]
    return {f"/{name}".removesuffix("index.html"): _file(name) for name in names}


def reply(status: HTTPStatus, body: bytes, kind: str = _TYPES[".txt"], **more: str) -> Response:
    headers = {
        "Content-Type": kind,
        "Content-Length": str(len(body)),
        "Content-Security-Policy": _POLICY,
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "same-origin",
        "Cache-Control": "no-cache",
        "Connection": "close",
    }
    return Response(status, status.phrase, Headers(headers, **more), body)


def page_file(path: str, asked: Headers) -> Response:
    file = _file("index.html", path.count("/") - 1) if _TABLE.fullmatch(path) else _routes().get(path)
    if file is None:
        return reply(HTTPStatus.NOT_FOUND, b"Card Table has no such page.\n")
    if file.tag in asked.get_all("If-None-Match"):
        return reply(HTTPStatus.NOT_MODIFIED, b"", file.kind, ETag=file.tag)
    packed = {"Content-Encoding": "gzip"} if "gzip" in "".join(asked.get_all("Accept-Encoding")) else {}
    body = file.packed if packed else file.plain
    return reply(HTTPStatus.OK, body, file.kind, ETag=file.tag, Vary="Accept-Encoding", **packed)
