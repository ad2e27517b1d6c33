"""What a page gets, by the address that it was opened at."""

from collections.abc import Mapping
from typing import NamedTuple

from tui.serve.web.app import PageApp
from tui.serve.web.guest import BrowserSession
from tui.serve.web.messages import Place
from tui.serve.web.sums_page import SumsPage
from tui.serve.web.television import Television, TelevisionSession


class Visit(NamedTuple):
    app: type[PageApp]
    session: type[BrowserSession] = BrowserSession


# A place that a door lacks is given what it has at "".
Visits = Mapping[Place, Visit]

TELEVISION = Visit(Television, TelevisionSession)
ON_A_SERVER: Visits = {"": Visit(PageApp), "screen": TELEVISION, "sums": Visit(SumsPage)}
