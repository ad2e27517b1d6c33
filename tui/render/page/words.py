"""The page's own words. It needs them before it has a line, so its first file holds them too."""

from functools import cache

from rules.messages import msg, msg_in
from tui.words import catalogues

# The page fills in the parts.
_WORDS = {
    "title": msg("Card Table"),
    "yourTurn": msg("Your turn"),
    "actions": msg("Actions"),
    "more": msg("More"),
    "moreActions": msg("More actions"),
    "closeMenu": msg("Close this menu"),
    "sound": msg("Sound"),
    "start": msg("Start"),
    "copied": msg("Copied."),
    "notCopied": msg("This browser would not copy it. Select the text by hand."),
    "sayAgain": msg("Say it again"),
    "done": msg("Done"),
    "save": msg("Save"),
    "kept": msg("No longer connected. This is yours to keep."),
    "podium": msg("Podium"),
    "right": msg("was right"),
    "wrong": msg("was wrong"),
    "tryAgain": msg("Try again"),
    "playHere": msg("Play here"),
    "connecting": msg("Connecting…"),
    "offline": msg("Offline. Your seat is kept."),
    "tryingAgain": msg("Trying again…"),
    "neverConnected": msg("This browser cannot reach the table. Try another browser."),
    "outOfDate": msg("Card Table has been updated. Reload this page."),
    "unstarted": msg(
        "The page has not started: this browser may be too old. It needs JavaScript, and a browser from 2021 or later."
        " Reload it, or try another. For a television, cast a tab from a laptop."
    ),
    "players": msg("Players"),
    "toPlay": msg("to play"),
    "hand": msg("Hand"),
    "stack": msg("Stack"),
    "newCard": msg_in("card", "new"),
    "emptyPlace": msg("empty place"),
    "log": msg("What has happened"),
    "tabs": msg("Pages"),
    "earlier": msg("Show earlier"),
    "later": msg("Show more"),
    "otherAddress": msg("Or open {address}", address=""),
    "faceDown": msg("Cards face down: {number}", number=""),
    "previous": msg("{name}: previous", name=""),
    "next": msg("{name}: next", name=""),
    "change": msg("{name}: change", name=""),
    "streak": msg("{number} in a row!", number=""),
    "qrCode": msg("A QR code for {url}", url=""),
}


@cache
def page_words(language: str) -> dict[str, str]:
    return {"language": language} | {key: catalogues.template(text, language) for key, text in _WORDS.items()}
