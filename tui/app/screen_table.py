"""Every screen that is opened by name. Each is imported when it is first shown, so that the lobby is up sooner."""

from __future__ import annotations

from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tui.app.screen import CardScreen

SCREENS = {
    "welcome": "tui.screens.me.welcome:WelcomeScreen",
    "lobby": "tui.screens.lobby.screen:LobbyScreen",
    "with friends": "tui.screens.lobby.submenus:FriendsScreen",
    "far away": "tui.screens.lobby.submenus:FarAwayScreen",
    "with a child": "tui.screens.lobby.submenus:ChildScreen",
    "learn": "tui.screens.lobby.submenus:LearnScreen",
    "children": "tui.sums.screens:ChildrenScreen",
    "me": "tui.screens.me.screen:MeScreen",
    "rules": "tui.screens.forms.screen:RulesScreen",
    "settings": "tui.screens.forms.screen:SettingsScreen",
    "seats": "tui.screens.seats.screen:SeatsScreen",
    "invitation": "tui.screens.seats.invitation:InvitationScreen",
    "missed": "tui.screens.table.seated:MissedScreen",
    "chat": "tui.screens.table.seated:ChatScreen",
    "night": "tui.screens.night.screen:NightScreen",
    "result": "tui.screens.scoreboard.result:ResultScreen",
    "history": "tui.screens.scoreboard.tabs:HistoryScreen",
    "standings": "tui.screens.scoreboard.tabs:StandingsScreen",
    "tonight": "tui.screens.scoreboard.tabs:TonightScreen",
    "help": "tui.app.help:HelpScreen",
    "confirm": "tui.app.questions:ConfirmScreen",
    "quit": "tui.app.questions:QuitScreen",
    "question": "tui.app.questions:TextQuestionScreen",
    # A table's is named for its game, or for its occasion.
    "black-or-red table": "tui.games.black_or_red.screens:GuessTable",
    "black-or-red review": "tui.games.black_or_red.screens:GuessReview",
    "dump-the-black table": "tui.games.dump_the_black.screens:DumpTable",
    "dump-the-black review": "tui.games.dump_the_black.screens:DumpReview",
    "earlier deals": "tui.daily.screens:EarlierDealsScreen",
    "daily table": "tui.daily.screens:DailyTable",
    "puzzles table": "tui.puzzles.screens:PuzzleTable",
    # These are activities: a command line or a lost connection can lead straight to them.
    "daily": "tui.daily.screens:DailyResultScreen",
    "puzzles": "tui.puzzles.screens:PuzzleTable",
    "trend": "tui.puzzles.trend:TrendScreen",
    "sums": "tui.sums.screens:SumsScreen",
}


def screen_class(name: str) -> type[CardScreen]:
    found: type[CardScreen] = resolve_name(SCREENS[name])
    return found


def new_screen(name: str, *arguments: Any, **options: Any) -> CardScreen:
    return screen_class(name)(*arguments, **options)
