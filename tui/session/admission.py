"""Whether one caller may come in, and what they are asked until they may."""

from typing import NamedTuple

from rules.messages import msg
from tui.people import codes
from tui.people.person import OWNER_KEY, Person
from tui.session.gate import Gate
from tui.words.phrases import Text, spaced

# The address of everyone who comes through a relay, which does not say where they are.
RELAYED = "relay"
_MOST_AT_ONCE = 3
_PARTY_HOW = msg("Scan the shared screen, or type its four letters.")


class Caller(NamedTuple):
    """What a door knows of someone who has connected."""

    address: str
    name: str = ""
    # The fingerprint of a key that they have proved is theirs.
    key: str | None = None
    # A seat code, a link code, a card's code or a tablet's link that they came with.
    code: str = ""
    invitation: str = ""
    # The code of the table that they came for.
    table: str = ""
    # What a page has kept: its person's code, and what let it in. The cookie is the server's name for that browser.
    token: str = ""
    ticket: str = ""
    cookie: str = ""
    # Whether their door has let them in already, by the password or a listed key, or as the owner.
    is_admitted: bool = False
    # Whether others could read what they send, as over plain http.
    is_overheard: bool = False
    # The address in a browser's bar, up to its path.
    origin: str = ""
    # How many minutes a browser's clock is ahead of UTC.
    utc_offset: int | None = None

    @property
    def once_invited(self) -> str:
        """Whose wrong guesses theirs wait behind, once they are in. At a relay, those of strangers must not count."""
        return f"{RELAYED}, invited" if self.address == RELAYED else self.address


class Asking(NamedTuple):
    """A question at the gate."""

    asks: Text
    why: Text
    # Whether what is typed is hidden.
    secret: bool = False


class Admission:
    def __init__(self, gate: Gate, caller: Caller, *, at_a_party: bool) -> None:
        self._gate = gate
        self._caller = caller
        self._at_a_party = at_a_party
        self.is_admitted = gate.open or caller.is_admitted
        # What a page keeps, so that it is let in next time with no typing.
        self.ticket = ""
        # The invitation that let them in, if one did.
        self._invited_by = ""
        self.was_wrong = False

    @property
    def _invitation(self) -> str:
        return self._gate.invitation(is_overheard=self._caller.is_overheard)

    @property
    def has_lapsed(self) -> bool:
        """Whether the invitation that let them in has since been replaced."""
        return self._invited_by not in ("", self._invitation)

    @property
    def takes_codes(self) -> bool:
        """Whether a person's own code could let them in. A party wants its code from everyone."""
        return not self._at_a_party

    def admit_known(self, person: Person, *, by_card: bool = False) -> None:
        """They have shown who they are, which may be enough."""
        gate = self._gate
        if not self.takes_codes:
            return
        # A browser has no key, so its person's stands for it: while that is on the list, and no longer.
        keys = person.keys if gate.has_keys else ()
        has_listed_key = any(key == OWNER_KEY or gate.lists_key(key, self._caller.address) for key in keys)
        if not gate.is_listed or has_listed_key or (by_card and gate.has_password):
            self.is_admitted = True

    async def try_what_they_hold(self) -> None:
        caller = self._caller
        if codes.same(caller.ticket, self._gate.ticket):
            self.is_admitted = True
        held = [caller.invitation, caller.ticket, caller.table if self._at_a_party else ""]
        if not self.is_admitted and self._invitation and any(held):
            await self._guess([text.upper() for text in held])
            # A ticket that has lapsed is nothing that they have just got wrong.
            self.was_wrong = not self.is_admitted and bool(held[0] or held[2])

    async def try_answer(self, text: str) -> None:
        may_be_password = not self._caller.is_overheard
        await self._guess([text.strip().upper(), *codes.invitations_in(text)], password=text if may_be_password else "")

    async def _guess(self, texts: list[str], *, password: str = "") -> None:
        gate = self._gate
        invitation = self._invitation

        def is_right() -> bool:
            # One guess may hold a stale ticket beside a new invitation, but not a list of tries.
            return any(codes.same(text, invitation) for text in texts[:_MOST_AT_ONCE]) or gate.is_password(password)

        # An invitation is too long to guess, so at a relay it need not wait behind a stranger's tries.
        is_invited = self._caller.address == RELAYED and not gate.has_password and is_right()
        if is_invited or await gate.guess(self._caller.address, is_right):
            self.is_admitted = True
            self._invited_by = invitation
            self.ticket = gate.ticket or invitation

    @property
    def question(self) -> Asking:
        gate = self._gate
        if self._at_a_party:
            wrong = msg("That is not this party's code.") if self.was_wrong else ""
            return Asking(msg("Party code"), spaced(wrong, _PARTY_HOW))
        if self._invitation:
            wrong = msg("That invitation or code is wrong, or too old.") if self.was_wrong else ""
            why = msg("This server lets in only the invited. Ask whoever runs it for an invitation.")
            return Asking(msg("Invitation") if gate.is_listed else msg("Invitation or code"), spaced(wrong, why))
        if gate.has_password:
            label = msg("Password or link code") if gate.has_keys else msg("Password")
            why = msg("That is wrong.") if self.was_wrong else msg("This server has a password.")
            return Asking(label, why, secret=True)
        if self.was_wrong:
            return Asking(msg("Link code"), msg("That link code is wrong, or too old."))
        why = msg("This server lets in only its own people. Where you already play, open Me, then Link.")
        return Asking(msg("Link code"), why)
