"""The page's own files. They are read once, and no request ever names a path on the disk."""

import gzip
import html
import json
import re
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from http import HTTPStatus
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import PurePath
from typing import NamedTuple

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from rules.messages import msg
from tui.render.page.words import page_words
from tui.words import languages
from tui.words.phrases import Text
from tui.words.wording import Reader, plain_text

_CONTENT_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".svg": "image/svg+xml",
    ".mp4": "video/mp4",
}
# Whether the code is a table's is told only over the socket, where wrong guesses are slowed.
_PAGE_PATH = re.compile(r"(/t/\w{1,12}(/screen)?|/sums)/?", re.IGNORECASE)
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; base-uri 'self'; form-action 'none';"
    " media-src blob:; frame-ancestors 'none'; connect-src 'self'"
)
_ETAG_DIGITS = 16
_INDEX = "/index.html"


class _File(NamedTuple):
    content_type: str
    plain: bytes
    gzipped: bytes
    etag: str


def _walk(folder: Traversable, path: str) -> Iterator[tuple[str, bytes]]:
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        if entry.is_dir():
            yield from _walk(entry, f"{path}/{entry.name}")
        elif PurePath(entry.name).suffix in _CONTENT_TYPES:
            yield f"{path}/{entry.name}", entry.read_bytes()


@cache
def _bodies() -> dict[str, bytes]:
    """By path."""
    return dict(_walk(files("tui.render.page") / "static", ""))


@cache
def page_version() -> str:
    """It changes with any of the files, so that a page which was loaded before can be told to load again."""
    return sha256(b"".join(_bodies().values())).hexdigest()[:_ETAG_DIGITS]


def _as_file(path: str, body: bytes) -> _File:
    digest = sha256(body).hexdigest()[:_ETAG_DIGITS]
    return _File(_CONTENT_TYPES[PurePath(path).suffix], plain=body, gzipped=gzip.compress(body), etag=f'W/"{digest}"')


@cache
def _plain_file(path: str) -> _File:
    return _as_file(path, _bodies()[path])


@cache
def _index(*, depth: int, other_host: str, language: str, server: str) -> _File:
    """`depth` is how many folders below the site's root it is served."""
    # Every address in the page is relative, so that it works under any prefix.
    text = _bodies()[_INDEX].decode().replace('<base href="./">', f'<base href="./{"../" * depth}">')
    text = text.replace("{version}", page_version()).replace("{other_host}", html.escape(other_host))
    text = text.replace("{server}", html.escape(server))
    words = page_words(language)
    text = text.replace("{language}", language).replace("{unstarted}", html.escape(words["unstarted"]))
    text = text.replace("{words}", html.escape(json.dumps(words, ensure_ascii=False)))
    # Without these, a browser would learn of each module only from the one that imports it.
    preloads = [f'<link rel="modulepreload" href=".{path}">' for path in _bodies() if path.endswith(".js")]
    text = text.replace("{preloads}", "".join(preloads))
    return _as_file(_INDEX, text.encode())


def is_the_page(path: str) -> bool:
    return path == "/" or _PAGE_PATH.fullmatch(path) is not None


def _find(path: str, *, other_host: str, language: str, server: str) -> _File | None:
    if is_the_page(path):
        return _index(depth=path.count("/") - 1, other_host=other_host, language=language, server=server)
    return _plain_file(path) if path in _bodies() and path != _INDEX else None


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


def language_of(request: Request | None) -> str:
    return languages.of_browser(",".join(request.headers.get_all("Accept-Language")) if request else "")


def text_reply(status: HTTPStatus, text: Text, request: Request) -> Response:
    line = f"{plain_text(text, Reader(language_of(request)))}\n"
    return _response(status, line.encode(), content_type=_CONTENT_TYPES[".txt"], extra_headers={})


def redirect(location: str) -> Response:
    return _response(HTTPStatus.FOUND, b"", content_type=_CONTENT_TYPES[".txt"], extra_headers={"Location": location})


def page_file(path: str, request: Request, *, socket_origins: list[str], other_host: str, server: str) -> Response:
    """`other_host` is a name to try where the socket will not open, and `server` is the server's id."""
    language = language_of(request)
    file = _find(path, other_host=other_host, language=language, server=server)
    if file is None:
        return text_reply(HTTPStatus.NOT_FOUND, msg("Card Table has no such page."), request)
    # In iOS 15, 'self' does not cover a socket.
    headers = {"ETag": file.etag, "Content-Security-Policy": " ".join((_POLICY, *socket_origins))}
    if file.etag in request.headers.get_all("If-None-Match"):
        return _response(HTTPStatus.NOT_MODIFIED, b"", content_type=file.content_type, extra_headers=headers)

    headers["Vary"] = "Accept-Encoding, Accept-Language"
    body = file.plain
    if any("gzip" in value for value in request.headers.get_all("Accept-Encoding")):
        headers["Content-Encoding"] = "gzip"
        body = file.gzipped
    return _response(HTTPStatus.OK, body, content_type=file.content_type, extra_headers=headers)
