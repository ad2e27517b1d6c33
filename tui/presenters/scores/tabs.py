"""The heading that the scoreboard's tabs share."""

from enum import Enum
from typing import NamedTuple

from rules.messages import N_, Message, msg
from tui.presenters.common import title
from tui.values import Heading
from tui.words.phrases import Text, by_window, facts


class Tab(Enum):
    RESULT = "result"
    HISTORY = "history"
    STANDINGS = "standings"
    TONIGHT = "tonight"


TAB_NAMES = {
    Tab.RESULT: N_("Result"),
    Tab.HISTORY: N_("History"),
    Tab.STANDINGS: N_("Standings"),
    Tab.TONIGHT: N_("Tonight"),
}


class Tabs(NamedTuple):
    available: list[Tab]
    current: Tab


def heading(tabs: Tabs, *subjects: Text) -> Heading:
    name: Text = title(msg("Scoreboard"))
    if subjects:
        name = by_window(full=title(*subjects), short=facts(*subjects))
    names = tuple(Message(TAB_NAMES[tab]) for tab in tabs.available)
    return Heading(name, tabs=names, current_tab=tabs.available.index(tabs.current), tab_action="show_tab")
