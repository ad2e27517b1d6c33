"""The menus that the lobby opens. Each row's note is what the prompt says of it."""

from rules.messages import msg
from tui.presenters.common import ORNAMENT, passage, title
from tui.presenters.game_ui import GameUI
from tui.session.hosting import Gathering
from tui.session.lobby import Offer
from tui.values import Cards, Choice, Choices, Heading, Values
from tui.words.phrases import Text, by_input, by_window


def present(name: Text, ui: GameUI, choices: list[Choice], cursor: int) -> Values:
    return {
        "heading": Heading(title(name, ui.title)),
        "ornament": Cards("hand", ui.cards) if ui.cards else ORNAMENT,
        "menu": Choices(tuple(choices), current=cursor, layout="explained"),
        "prompt": passage(by_input(keys=choices[cursor].note, touch="")),
    }


def with_friends(offers: set[Offer]) -> list[Choice]:
    if Offer.FRIENDS in offers:
        return [
            Choice(
                msg("Open a table"),
                "new_table",
                detail=msg("and invite them"),
                note=msg("You get a four-letter code to pass on to your friends."),
            ),
            Choice(
                msg("Join by code"),
                "join",
                detail=msg("a friend's table"),
                note=msg("Type the four letters that a friend has given you."),
            ),
        ]
    return [
        Choice(
            msg("At this keyboard"),
            "at_this_keyboard",
            detail=msg("take turns"),
            note=msg("Pass the keyboard round. Each hand is hidden between turns."),
        ),
        Choice(
            msg("On their phones"),
            f"host('{Gathering.PARTY.name}')",
            detail=by_window(full=msg("they scan a code on this screen"), short=msg("scan a code")),
            note=msg("This screen becomes the table. The phones need the same wifi, and no app."),
        ),
        Choice(
            msg("Over SSH"),
            f"host('{Gathering.SERVER.name}')",
            detail=by_window(full=msg("each in their own terminal"), short=msg("by terminal")),
            note=msg("This machine becomes a server, and you get a command to send to them."),
        ),
    ]


def who_can_connect(gathering: Gathering, *, is_private: bool) -> Text:
    if is_private:
        return msg("Only this machine will be able to connect. Start?")
    if gathering == Gathering.TABLET:
        return msg("Anyone on your network with the link will be able to open Sums. Start?")
    if gathering == Gathering.PARTY:
        return msg("Anyone on your network with the table's code will be able to join. Start?")
    return msg("Only those who have your invitation will be able to join. Start?")


def with_a_child(ui: GameUI, name: str, *, open_hands: bool, can_host: bool) -> list[Choice]:
    """`name` is that of the child whose turn it is, if there is one."""
    if not name:
        return [Choice(msg("Name the child"), "name_child", note=msg("Each child keeps their own level and progress."))]
    hands = Choice(msg("open hands") if open_hands else msg("hidden hands"), "switch_hands", key="o")
    choices = [
        Choice(
            msg("Sums"),
            "activity('sums')",
            detail=msg("{name} learns to add", name=name),
            note=msg("Ten small sums with cards. They get harder as the child gets them right."),
        ),
        Choice(
            msg("Together"),
            "together",
            detail=by_window(full=msg("a fair game, with"), short=""),
            note=msg("{game}, with a head start for {name}.", game=ui.title, name=name),
            setting=hands,
        ),
        Choice(
            msg("Play a bot"),
            "against_a_bot",
            detail=msg("an easy one"),
            note=msg("{name} plays alone, and is shown what to do next.", name=name),
        ),
        Choice(msg("Lesson"), "childs_lesson", detail=msg("no reading"), note=msg("A finger points at each step.")),
    ]
    if can_host:
        note = msg("This screen shows a code. A tablet on the same wifi scans it, and opens Sums.")
        choices.append(Choice(msg("On a tablet"), "on_a_tablet", detail=msg("scan a code"), note=note))
    another = Choice(
        msg("Another child"),
        "name_child",
        detail=msg("not {name}", name=name),
        note=msg("Each child keeps their own level and progress."),
    )
    return [*choices, another]


def learn(ui: GameUI) -> list[Choice]:
    lesson = Choice(
        msg("Lesson"), "lesson", detail=msg("two minutes"), note=msg("Learn {game} by playing it.", game=ui.title)
    )
    practice = Choice(
        msg("Practice"),
        "practise",
        detail=msg("open hands, and undo"),
        note=msg("A game in which you see every hand. It counts for nothing."),
    )
    puzzles = Choice(
        msg("Puzzles"),
        "activity('puzzles')",
        detail=msg("find the best move"),
        note=msg("Find the best move. Your own mistakes come back until you put them right."),
    )
    return [lesson, practice, puzzles] if ui.lesson else [practice, puzzles]
