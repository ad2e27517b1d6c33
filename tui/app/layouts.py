"""Keys on keyboards other than QWERTY, known by where they are."""

# Each layout's characters, and the QWERTY keys that are in the same places.
_LAYOUTS = (
    # AZERTY's top row gives digits only with Shift. Belgium and Macs have § and ! for 6 and 8.
    ("&é\"'(-è_çà§!", "123456789068"),
    # Czech and Slovak do the same.
    ("+ěščřžýáíľť", "12345678925"),
    # Russian and Ukrainian.
    ("йцукенгшщзфывапролдячсмитьі", "qwertyuiopasdfghjklzxcvbnms"),
    # Greek.
    ("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"),
)
_QWERTY_KEYS = {
    character: key for characters, keys in _LAYOUTS for character, key in zip(characters, keys, strict=True)
}


def latin_key(character: str) -> str:
    """Returns the key that bindings know, for either case. A character that is not listed stands for itself."""
    lower = character.lower()
    return _QWERTY_KEYS.get(lower, lower)


# Textual's names for the signs that are bound. Every other character is its own name.
_KEY_NAMES = {
    "?": "question_mark",
    "/": "slash",
    " ": "space",
    ".": "full_stop",
    "=": "equals_sign",
    ")": "right_parenthesis",
    "@": "at",
    ";": "semicolon",
    "*": "asterisk",
    "<": "less_than_sign",
}


def key_name(character: str) -> str:
    return _KEY_NAMES.get(character, character)
