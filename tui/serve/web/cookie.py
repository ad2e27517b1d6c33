"""The server's own name for a browser. Safari clears what a page has stored after a week away, but keeps this."""

import re
import secrets

from websockets.http11 import Request, Response

_BYTES = 16
# No browser keeps one for longer.
_SECONDS = 400 * 24 * 3600


def browsers_name(request: Request, *, server: str) -> str:
    """It is empty if the browser has none. Cookies know no ports, so each server's has the server's id."""
    # `http.cookies` would give up on the whole header at another program's odd cookie.
    own = re.compile(rf"(?:^|[;\s])cardtable-{server}=([0-9a-f]{{{2 * _BYTES}}})(?![^;\s])")
    found = own.search("; ".join(request.headers.get_all("Cookie")))
    return found[1] if found else ""


def name_the_browser(request: Request, response: Response, *, server: str, is_secure: bool) -> None:
    """Nothing is stored of it until the browser has become somebody."""
    name = browsers_name(request, server=server) or secrets.token_hex(_BYTES)
    cookie = f"cardtable-{server}={name}; Max-Age={_SECONDS}; Path=/; HttpOnly; SameSite=Lax"
    response.headers["Set-Cookie"] = f"{cookie}; Secure" if is_secure else cookie
    # A shared cache would give every browser the same name.
    del response.headers["Cache-Control"]
    response.headers["Cache-Control"] = "no-cache, private"
