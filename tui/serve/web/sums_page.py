"""The page at /sums. It has Sums and no lobby, so that a child cannot wander off."""

from typing import Any

from tui.serve.web.app import PageApp


class SumsPage(PageApp):
    home_activity = "sums"

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.session.preferences.flags["family"] = "on"

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "ask_to_quit" and super().check_action(action, parameters)
