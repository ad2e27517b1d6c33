"""Keeping an app's look in step with its player's preferences, their company and their window."""

from typing import TYPE_CHECKING

from textual.geometry import Size

from tui.widgets.look import Look
from tui.widgets.sizes import STANDARD, is_compact, is_narrow, is_short
from tui.words.languages import ENGLISH
from tui.words.wording import Reader

if TYPE_CHECKING:
    from tui.app.card_table import CardTable

_COLOUR_DEPTHS = {"256": 256, "16": 16, "none": 0}


class Appearance:
    def __init__(self, app: "CardTable") -> None:
        self._app = app
        self.look = self._preferred_look(STANDARD, with_a_learner=app.session.with_a_learner)

    def _preferred_look(self, window: Size, *, with_a_learner: bool) -> Look:
        preferences = self._app.session.preferences
        abilities = self._app.renderer.abilities
        symbols = preferences.get("symbols")
        is_ascii = not abilities.unicode if symbols == "auto" else symbols == "ascii"
        chosen = preferences.get("language")
        language = self._app.home.language or (abilities.language if chosen == "auto" else chosen)
        reader = Reader(
            language=language,
            lines=self._app.renderer.reads_lines,
            ascii=is_ascii and language != ENGLISH and not self._app.renderer.reads_lines,
            touch=abilities.touch,
            compact=is_compact(window),
            tight=is_narrow(window) and is_short(window),
            family=with_a_learner or preferences.get("family") == "on",
        )
        return Look(
            theme=preferences.get("theme"),
            colours=_COLOUR_DEPTHS.get(preferences.get("colours"), abilities.colours),
            ascii=is_ascii,
            underline=abilities.underline,
            reader=reader,
        )

    def update(self) -> None:
        app = self._app
        chair = app.navigator.chair
        with_a_learner = chair.view().config.has_learner if chair else app.session.with_a_learner
        look = self._preferred_look(app.size, with_a_learner=with_a_learner)
        if look == self.look:
            return
        before, self.look = self.look, look
        if (look.theme, look.colours) != (before.theme, before.colours):
            app.refresh_css(animate=False)
        # A page and plain lines notice a new reader by themselves.
        if app.renderer.draws_cells:
            app.renderer.repaint()
