"""Keys on keyboards other than QWERTY, known by where they are."""

_BY_PLACE = dict(
    (
        # AZERTY's top row gives digits only with Shift. Belgium and Macs have § and ! for 6 and 8.
        *zip("&é\"'(-è_çà§!", "123456789068", strict=True),
        # Czech and Slovak do the same.
        *zip("+ěščřžýáíľť", "12345678925", strict=True),
        *zip("йцукенгшщзфывапролдячсмитьі", "qwertyuiopasdfghjklzxcvbnms", strict=True),
        *zip("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm", strict=True),
    )
)


def latin_key(character: str) -> str:
    """The key that bindings know, in either case. A character that is not listed stands for itself."""
    return _BY_PLACE.get(character.lower(), character.lower())
