"""Each kind of value as sentences."""

import re
from collections.abc import Iterator

from rules.cards import Card
from rules.messages import Listed, msg, plural
from tui.core.text import clean
from tui.values import (
    Banner,
    Cards,
    Chart,
    Choice,
    Heading,
    Link,
    Meters,
    Passage,
    Piles,
    Player,
    Players,
    Podium,
    Rows,
    Side,
    Value,
)
from tui.words.phrases import REACTIONS, Joined, Mark, Sentence, TallyMarks, Text, Typed, commas, spaced
from tui.words.spoken import by_colour, spoken_name
from tui.words.wording import Gap, Piece, Reader, word


def _labelled(label: Text, detail: Text) -> Text:
    return msg("{label}: {detail}", label=label, detail=detail)


def describe(value: Value, *, in_full: bool) -> list[Text]:
    """Without `in_full`, it leaves out what changes with every move, since the log tells of those."""
    match value:
        case Heading():
            tab = value.tabs[value.current_tab] if value.tabs else ""
            return [commas(value.title, tab, value.aside if in_full else ""), value.warning]
        case Passage():
            return [*value.lines, *(_labelled(term.key or term.button, term.meaning) for term in value.terms)]
        case Banner():
            return [value.caption]
        case Cards():
            return _cards(value, in_full=in_full)
        case Players():
            return [line for player in value.players for line in _player(player, in_full=in_full)]
        case Meters():
            owner = _player(value.owner, in_full=in_full) if value.owner else []
            return [*owner, Sentence(commas(*(meter.label for meter in value.meters)))]
        case Piles() if in_full:
            return [Sentence(pile.description) for pile in value.piles]
        case Side() if in_full and value.backers:
            return [_labelled(value.name, Listed(tuple(backer.name for backer in value.backers)))]
        case Podium():
            return [
                msg(
                    "Place {place}: {names}",
                    place=step.place,
                    names=commas(Listed(tuple(person.name for person in step.people)), step.label),
                )
                for step in value.steps
            ]
        case Chart() if value.description:
            return [_labelled(value.title, value.description) if value.layout == "columns" else value.description]
        case Link():
            return [value.url]
    return []


def _cards(value: Cards, *, in_full: bool) -> list[Text]:
    blacks = tuple(card.value for card in value.cards if not card.red)
    reds = tuple(card.value for card in value.cards if card.red)
    match value.layout:
        case "hand" if value.cards and not value.celebrating:
            hand = by_colour(value.cards)
            return [msg("Your hand: {cards}", cards=hand) if value.action else msg("The hand: {cards}", cards=hand)]
        case "sum" if not value.celebrating:
            places = (msg("what"),) * value.empty_places
            left, right = Joined(blacks, separator=" + "), Joined((*reds, *places), separator=" + ")
            return [msg("Black {blacks} equals red {reds}?", blacks=left, reds=right)]
        case "turned":
            return list(value.captions[1:]) if in_full else []
        case "stack" if in_full:
            return [plural("The stack has {count} card", "The stack has {count} cards", len(value.cards))]
    return []


def _player(player: Player, *, in_full: bool) -> list[Text]:
    held: Text = ""
    if in_full and player.cards:
        held = by_colour(player.cards)
    elif in_full and player.face_down is not None:
        held = plural("{count} card", "{count} cards", player.face_down)
    facts = [fact for fact in (held, player.score, player.tag) if fact]
    return [
        _labelled(player.name, commas(*facts)) if facts else "",
        spaced(player.name, player.reaction) if player.reaction else "",
    ]


def choice_line(choice: Choice, *, is_chosen: bool) -> Text:
    setting = choice.setting
    how = msg("{value} ({key} changes that)", value=setting.label, key=setting.key) if setting else ""
    label = msg("{name} (chosen)", name=choice.label) if is_chosen else choice.label
    return _labelled(label, commas(choice.detail, how)) if choice.detail or how else label


def row_cells(rows: Rows, index: int) -> Iterator[tuple[Text, Text]]:
    """Each with its heading."""
    for column, cell in enumerate(rows.rows[index - rows.first]):
        yield rows.headings[column] if column < len(rows.headings) else "", cell


def _piece(piece: Piece, reader: Reader) -> str:
    match piece:
        case "+" | "=":
            return f" {piece} "
        case str() if len(piece) > 1 and piece.isspace():
            # A wide gap parts two things on a screen.
            return ", "
        case str():
            return piece
        case Typed(text):
            return text
        case Mark.SAYS:
            return ":"
        case Mark() if piece not in REACTIONS:
            # The others only make sense as pictures.
            return ""
        case Card() | Mark() | TallyMarks():
            return spoken_name(piece, reader)
        case Gap():
            return ", "
    return ""


def said(text: Text, reader: Reader) -> str:
    words = "".join(_piece(piece, reader) for piece, _ in word(text, reader))
    return re.sub(" +", " ", clean(words)).strip()


def sentence(text: Text, reader: Reader) -> str:
    """With a full stop, at which a screen reader pauses. A line that ends in an address or a code has none."""
    words = said(text, reader).strip(" ,")
    if (spans := word(text, reader)) and isinstance(spans[0].piece, Card):
        words = words[:1].upper() + words[1:]
    ends_in_a_code = re.search(r"(/\S*|\b[A-Z0-9-]{4,})$", words) and not words[-4:].isdigit()
    return f"{words}." if words and words[-1].isalnum() and not ends_in_a_code else words
