"""One connection's way from the door to a person: by an invitation, a key, a code or a name."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from msgspec import structs

from rules.messages import Message, msg
from rules.names import name_key
from tui.core import limits
from tui.core.refusal import Refused
from tui.people import codes
from tui.people.person import Credential, Person
from tui.session.admission import RELAYED, Admission, Caller
from tui.session.door import Door
from tui.session.names import (
    BANNED,
    LINK_SECONDS,
    NameDoubts,
    NameTaken,
    Proof,
    TurnedAway,
    name_has_a_record,
    name_is_taken,
)
from tui.session.session import Session
from tui.tables.config import Seat
from tui.words.phrases import Text, accent

if TYPE_CHECKING:
    from tui.session.venue import Venue

REPLACED = msg("You joined again from somewhere else, so this connection has ended.")
ERASED = msg("You have been erased from this server.")
_MERGED = msg("The owner of this server has merged you with your other record. Connect again to carry on.")
_UNINVITED = msg("The invitation that you came with has ended. Ask for the new one.")
_NO_CARD = msg("Scan your card to start.")
_DEAD_CARD = msg("This card no longer works. Ask for a new one.")
_NO_LINK = msg("Scan the code on the computer's screen.")
# After these farewells, coming back in the same way is no use.
SHUT_OUT = (BANNED, _NO_CARD, _DEAD_CARD, _NO_LINK)
_MERGE_IN_ME = msg(
    "This key has a record of its own. To merge it with that code's, press m, then c, and type the code there."
)
# A tablet's token is its link's secret, then this, and then the child who was chosen there.
_TABLET_SEPARATOR = ":"

# Ends a connection, with a reason.
Dismiss = Callable[[Text], None]


class Claim(NamedTuple):
    """A code that has proved right, and is not yet acted on."""

    code: str
    # Whose it is.
    name: str
    # Whether acting on it would leave a record or a seat behind, unless the two people are merged.
    leaves_record: bool


def _wrong_code(code: str) -> Refused:
    if codes.seat_code(code):
        return Refused(msg("that is not the code of anyone here"))
    return Refused(msg("that link code is wrong, or too old"))


class Login:
    """Until it has found a person, its session is nobody's, and reaches nothing."""

    def __init__(
        self,
        venue: Venue,
        caller: Caller,
        door: Door,
        *,
        dismiss: Dismiss,
        flags: dict[str, str] | None = None,
        is_television: bool = False,
    ) -> None:
        """A television is let in as anyone is, but never becomes a person. `flags` replace the venue's."""
        self.caller = caller
        self.door = door
        self.flags = venue.flags if flags is None else flags
        self.at_a_party = venue.directory.party is not None
        self.admission = Admission(venue.gate, caller, at_a_party=self.at_a_party)
        # Why the name or code that they gave could not be taken.
        self.refusal: Text = ""
        # What this device needs, to be the same person again, if it has no key.
        self.seat_code = ""
        # Sends a browser a file, given its name and its text. A page's connection sets it.
        self.download: Callable[[str, str], None] = lambda name, text: None
        self._venue = venue
        self._names = venue.names
        self._dismiss = dismiss
        self._is_television = is_television
        self._doubts = NameDoubts(venue.directory, table=caller.table)
        self._wrong_guesses = 0
        self._greeting: Text = ""
        # Whom they have proved to be, while they are still to be let in, or must choose another name.
        self._proof: Proof | None = None
        # The card or the tablet's link that let them in. They stay only for as long as it works.
        self._pass: tuple[Person, Credential] | None = None
        # The last name for which they were asked to show a code. Giving it again, or nothing, declines.
        self._name_with_record = ""
        # The player id of whoever holds the last name that was refused.
        self._refused_for = ""
        self.session: Session
        self._be_nobody()
        venue.logins.add(self)

    @property
    def is_done(self) -> bool:
        return self.session.person is not None or (self._is_television and self.admission.is_admitted)

    @property
    def may_hear_of_tables(self) -> bool:
        return self.admission.is_admitted and not (self._proof and self._proof.is_card)

    @property
    def code_to_note(self) -> str:
        """Their seat code, if it is they who must keep it."""
        return "" if self.door.is_page else self.seat_code

    @property
    def page_token(self) -> str:
        """What a page keeps, to come back as the same person. A card leaves nothing behind."""
        if self._pass and not self.door.is_card:
            _, link = self._pass
            return f"{link.secret}{_TABLET_SEPARATOR}{self.session.player.handle}"
        return self.seat_code

    def take_greeting(self) -> Text:
        """What to say as the session begins. It is given only once."""
        greeting, self._greeting = self._greeting, ""
        return greeting

    # Arriving.

    async def arrive(self) -> None:
        """Go as far as what they came with takes them. Raises Refused if there is nothing to ask them."""
        await self.come_to_the_gate()
        await self.go_in()

    async def come_to_the_gate(self) -> None:
        """Find whether what they came with lets them in. It makes nobody, and ends no other connection."""
        caller = self.caller
        admission = self.admission
        try:
            self._venue.catch_up()
            for person in self._names.with_key(caller.key, caller.name):
                admission.admit_known(person)
            self._take_proof(await self._proof_they_came_with())
        except Refused as refusal:
            # A page tries again by itself, where asking for a name would make a second person.
            if isinstance(refusal, TurnedAway) or caller.token or caller.cookie or self.door.only_sums:
                raise
            self.refusal = refusal.reason
        await admission.try_what_they_hold()
        if not admission.is_admitted and (code := codes.any_code(caller.name)):
            self._take_proof(await self._guess(code))
        if not admission.is_admitted and caller.code and self._proof is None:
            admission.was_wrong = True

    async def _proof_they_came_with(self) -> Proof | None:
        caller = self.caller
        if self.door.has_keyboards_people:
            return await self._tablets_child(caller.code or caller.token)
        if self.door.only_sums and not caller.code:
            raise TurnedAway(_NO_CARD)
        if caller.code:
            proof = await self._guess(caller.code)
            if proof is None:
                raise TurnedAway(_DEAD_CARD) if self.door.only_sums else _wrong_code(caller.code)
            return self._names.settle_card(proof, is_a_browsers=False) if self.door.only_sums else proof
        return await self._browsers_person()

    async def _browsers_person(self) -> Proof | None:
        """The cookie outlives a token that the browser has cleared. It cannot be guessed, so it waits for nobody."""
        token = codes.seat_code(self.caller.token)
        person = self._names.by_secret("cookie", codes.hashed(self.caller.cookie)) if self.caller.cookie else None
        if person and any(each.secret == codes.hashed(token) for each in person.credentials_of("code")):
            return Proof(person, token)
        if token and (proof := await self._guess(token)):
            return self._names.settle_card(proof, is_a_browsers=True)
        return Proof(person, "") if person else None

    async def _tablets_child(self, token: str) -> Proof:
        secret, _, chosen = token.partition(_TABLET_SEPARATOR)
        find = partial(self._names.by_secret, "tablet", secret.upper())
        owner = await self._venue.gate.guess(self.caller.address, find) if secret else None
        if owner is None:
            raise TurnedAway(_NO_LINK)
        self._pass = (owner, Credential("tablet", secret.upper()))
        # A tablet that was last used with an older version has the child's name.
        children = [child for child in self.session.household.children if chosen in (child.handle, child.name)]
        return Proof(children[0] if children else owner, "")

    def _take_proof(self, proof: Proof | None) -> None:
        if proof:
            self._proof = proof
            self.admission.admit_known(proof.person, by_card=proof.is_card)

    async def go_in(self) -> None:
        """Become a person, if they have been let in. If they cannot be placed, `refusal` says why."""
        if self._is_television or self.refusal or not self.admission.is_admitted:
            return
        try:
            key_holder = self._key_holder
            if self._proof:
                self._go_in_by_code(self._proof, key_holder=key_holder)
            elif key_holder:
                self._become(key_holder)
            elif self.caller.name:
                await self._take_name_or_code(self.caller.name)
        except TurnedAway:
            raise
        except Refused as refusal:
            self.refusal = refusal.reason

    def _go_in_by_code(self, proof: Proof, *, key_holder: Person | None) -> None:
        links_two_people = key_holder is not proof.person and codes.link_code(proof.code)
        if key_holder and links_two_people and self._names.has_record_or_seat(key_holder):
            self._greeting = _MERGE_IN_ME
            self._become(key_holder)
        else:
            self._use(proof)

    # Answering.

    async def answer(self, text: str) -> None:
        """Take what they typed at the gate; or once they are through it, a name or a code. Raises Refused."""
        self._venue.follow_store()
        if not self.admission.is_admitted:
            await self._answer_the_gate(text)
            return
        # After a wrong code, an empty answer may be only an impatient second Enter.
        if not text.strip() and not self._wrong_guesses:
            text = self._name_with_record
        await self._take_name_or_code(text)

    async def _answer_the_gate(self, text: str) -> None:
        admission = self.admission
        code = codes.any_code(text) if admission.takes_codes else ""
        # A password may have the form of a code.
        if code:
            self._take_proof(await self._venue.gate.guess(self.caller.address, partial(self._names.by_code, code)))
        if not admission.is_admitted and (not code or self._venue.gate.has_password):
            await admission.try_answer(text)
        if admission.is_admitted:
            self.refusal = ""
            self._wrong_guesses = 0
            await self.go_in()
        else:
            admission.was_wrong = True
            self._count_wrong_guess(msg("Too many wrong tries."))

    def _count_wrong_guess(self, farewell: Message) -> None:
        self._wrong_guesses += 1
        if self._wrong_guesses >= limits.WRONG_CODES:
            self._dismiss(farewell)
            raise Refused(farewell)

    async def _guess(self, code: str) -> Proof | None:
        """Looks a code up at the gate, which slows wrong guesses. Too many end the connection."""
        address = self.caller.once_invited if self.admission.is_admitted else self.caller.address
        proof = await self._guess_as_named(code) or await self._venue.gate.guess(
            address, partial(self._names.by_code, code)
        )
        if proof is None:
            self._count_wrong_guess(msg("Too many wrong seat codes."))
        return proof

    # Names.

    @property
    def _key_credential(self) -> Credential | None:
        return Credential("key", self.caller.key, name_key(self.caller.name)) if self.caller.key else None

    @property
    def _key_holder(self) -> Person | None:
        """The person whom their key and login name lead to already."""
        return self._names.by_key(self.caller.key, self.caller.name)

    async def _guess_as_named(self, code: str) -> Proof | None:
        """At a relay, someone who gives their own name and code waits only behind guesses under that name."""
        name = name_key(self.caller.name)

        def find() -> Proof | None:
            proof = self._names.by_code(code)
            return proof if proof and name_key(proof.person.name) == name else None

        return await self._venue.gate.guess(f"{RELAYED} as {name}", find) if self.caller.address == RELAYED else None

    async def _take_name_or_code(self, text: str) -> None:
        """Text in the form of a code is one if it is live. Otherwise it is a wrong guess, and then perhaps a name."""
        code = codes.any_code(text)
        if code and (proof := await self._guess(code)):
            self._use(proof)
            return
        if codes.seat_code(text) and codes.has_separator(text):
            # Someone who has misread their code will type it the same way twice.
            raise _wrong_code(code)
        self._check_is_a_name(text)
        try:
            self._take_name(text)
        except NameTaken as taken:
            self._refused_for = taken.holder.player_id
            raise Refused(name_is_taken(taken.name, taken.holder, self.door, at_a_party=self.at_a_party)) from None

    def _check_is_a_name(self, text: str) -> None:
        if codes.same(text.strip().upper(), self._venue.gate.invitation(is_overheard=True)) and not self.at_a_party:
            raise Refused(msg("that is the invitation: now type your own name"))
        self._doubts.check(text)

    def _take_name(self, text: str) -> None:
        if self._proof:
            self._names.rename(self._proof.person, text)
            self._become(self._proof.person, self._proof.code)
            return
        key = self._key_credential
        person = self._names.by_key(self.caller.key, text)
        if key and person:
            if self._key_holder is None:
                self._names.add_credential(person, key)
            self._become(person)
            return

        name = self._names.free_name(text)
        has_declined = name_key(name) == name_key(self._name_with_record)
        if not has_declined and self._names.was_played_under(name):
            self._name_with_record = name
            self.refusal = name_has_a_record(name, at_a_party=self.at_a_party)
            raise Refused(self.refusal)
        seat_code = "" if key else codes.new_seat_code()
        self._become(self._names.newcomer(name, key or Credential("code", codes.hashed(seat_code))), seat_code)
        if self.door.is_page and not self.at_a_party:
            self._greeting = msg("Note this code, in case this browser forgets you: {code}", code=accent(seat_code))

    def rename(self, text: str) -> None:
        person = self.session.player
        self._names.check_may_rename(person)
        if name_key(text) != name_key(person.name):
            self._check_is_a_name(text)
        self._names.rename(person, text)

    # Codes.

    def link_code(self) -> tuple[str, int]:
        """Make a code that makes another device theirs. Returns it, and the minutes that it lasts."""
        return self._names.make_link_code(self.session.player.id), LINK_SECONDS // 60

    async def check_code(self, text: str) -> Claim:
        """Find whose seat code or link code this is, or raise Refused."""
        code = codes.any_code(text)
        if not code:
            raise Refused(msg("that is neither a seat code nor a link code"))
        proof = await self._guess(code)
        if proof is None:
            raise _wrong_code(code)
        if proof.is_card:
            raise Refused(msg("that is a pupil's card, which opens only their Sums"))
        own = self.session.player
        return Claim(code, proof.person.name, proof.person is not own and self._names.has_record_or_seat(own))

    def use_claim(self, claim: Claim, *, merge: bool = False) -> None:
        """Become the person whose code it is. With `merge`, bring along all that the present person has."""
        self._venue.catch_up()
        proof = self._names.by_code(claim.code)
        if proof is None:
            raise _wrong_code(claim.code)
        if merge and proof.person is not self.session.player:
            self._venue.store.merge(self.session.player, into=proof.person)
        try:
            self._use(proof)
        except Refused as refusal:
            # They now have a name to choose, and are sent to the screen that asks for one.
            self.refusal = refusal.reason
        self._venue.catch_up()

    def _use(self, proof: Proof) -> None:
        person = proof.person
        self._names.use_up(proof.code)
        if proof.is_card or self.door.only_sums:
            self.door = structs.replace(self.door, only_sums=True)
            for credential in person.credentials_of("card", "code"):
                if credential.secret == codes.hashed(proof.code):
                    self._pass = (person, credential)
            self._attach(person)
        else:
            self._become(person, self._way_back(person, proof.code))
            if codes.link_code(proof.code):
                # Their other device was on the screen that showed the code.
                self.session.forget_steps()

    def _way_back(self, person: Person, code: str) -> str:
        """Gives this device a way to be the code's person again. Returns the seat code that it needs, if any."""
        seat_code = codes.seat_code(code)
        key = self._key_credential
        if key is None:
            # A device with no key that is linked, or has lost its code, gets one of its own.
            return seat_code or self._names.add_seat_code(person)
        holder = self._key_holder
        # A link code is meant to hand this device over, but must strand no record. A seat code may be a friend's.
        if holder is None or not (seat_code or self._names.has_record_or_seat(holder)):
            self._names.add_credential(person, key)
        return "" if key in person.credentials else seat_code

    # At a party, a phone that has forgotten its guest asks the host.

    @property
    def may_be(self) -> list[Seat]:
        """The party's guests whose phones have dropped off, and the one whose name they have just tried."""
        party = self._venue.directory.party
        if party is None:
            return []
        asleep = [seat for seat in party.config.seats if seat.is_guest and party.is_asleep(seat)]
        # They may have left the table, or have moved to the shared screen.
        tried = [seat for seat in party.guests if seat.player_id == self._refused_for]
        return list({seat.player_id: seat for seat in (*asleep, *tried)}.values())

    def knock(self, seat: Seat, answer: Callable[[str], None]) -> None:
        """Ask the host to agree that they are one of `may_be`. The answer is a link code, or empty if none came."""
        party = self._venue.directory.party
        person_id = seat.person
        assert party and person_id
        party.knocks.add(self, seat, lambda agreed: answer(self._names.make_link_code(person_id) if agreed else ""))

    # The session.

    def _become(self, person: Person, seat_code: str = "") -> None:
        """Raises Refused, leaving them nobody, if they must first choose another name."""
        if person is not self.session.person:
            # Whom they were until now may be all that holds the name.
            self._leave_session(for_good=True)
        if self.door.is_page:
            self._note_browser(person, seat_code)
        if not person.holds_name:
            try:
                self._names.rename(person, person.name)
            except Refused:
                self._leave_session(for_good=True)
                self._proof = Proof(person, seat_code)
                raise Refused(
                    msg("welcome back! Someone else is called {name} now, so choose another name", name=person.name)
                ) from None
        self._attach(person)
        self.seat_code = seat_code
        if self.door.is_local:
            self._venue.directory.owner = person.player_id

    def _note_browser(self, person: Person, seat_code: str) -> None:
        # A party's address may differ next time, and its phones then forget. So they hold no name beyond the evening.
        if not self.at_a_party:
            self._names.note_browser_keeps(person, seat_code)
        if self.caller.cookie:
            self._names.add_credential(person, Credential("cookie", codes.hashed(self.caller.cookie)))

    def become_child(self, child: Person) -> None:
        """A tablet is whichever child was last chosen on it. The one before keeps their run."""
        if child is not self.session.person:
            # They come back to their sums, and not to the screen that chose the next child.
            self.session.forget_steps()
            self._leave_session(for_good=False)
            self.session.detach()
            self.session = self._venue.attach(child, self)

    def _attach(self, person: Person) -> None:
        if person is not self.session.person:
            self._leave_session(for_good=True)
            self.session.detach()
            self.session = self._venue.attach(person, self)
        self._proof = None
        self.refusal = ""
        self._name_with_record = ""

    def _be_nobody(self) -> None:
        self.session = Session(self._venue.store, None, door=self.door, venue=self._venue)
        self.session.attach(self)
        self.seat_code = ""

    def _leave_session(self, *, for_good: bool) -> None:
        if party := self._venue.directory.party:
            party.knocks.withdraw(self)
        if self.session.person:
            if for_good:
                self.session.forget_place()
            self._venue.detach(self.session)
            self._be_nobody()

    def give_way(self) -> None:
        """Another connection is taking over their session."""
        self._dismiss(REPLACED)
        self._leave_session(for_good=False)

    def follow_store(self) -> None:
        """End the connection if the owner has done something that calls for it."""
        if farewell := self._reason_to_end():
            self._dismiss(farewell)
            self._leave_session(for_good=True)

    def _reason_to_end(self) -> Text:
        person = self.session.person or (self._proof.person if self._proof else None)
        if person is None:
            return _UNINVITED if self.admission.has_lapsed else ""
        if person.erased:
            return ERASED
        if person.banned:
            return BANNED
        if person.merged_into:
            return _MERGED
        if self._pass:
            holder, credential = self._pass
            if credential not in holder.credentials:
                return _DEAD_CARD if self.door.is_card else _NO_LINK
        return ""

    def end(self) -> None:
        """The connection is over. Their session waits a while for the next."""
        self._leave_session(for_good=False)
        self._venue.logins.discard(self)
        # Each of these refers back to the connection, and such a cycle would outlive it.
        self.session.detach()
        self._dismiss = lambda farewell: None
        self.download = lambda name, text: None
