"""How someone has come, which decides what they can reach and what it is true to tell them."""

from msgspec import Struct


class Door(Struct, frozen=True):
    # `is_local` is this machine's own terminal.
    is_local: bool = False
    is_page: bool = False
    # Whether the names that are typed there mean the people of this machine's keyboard, and not a guest's own.
    has_keyboards_people: bool = False
    # There is no lobby, and nothing else either.
    only_sums: bool = False

    @property
    def is_card(self) -> bool:
        """Whether it opens one pupil's Sums, and nobody else's."""
        return self.only_sums and not self.has_keyboards_people


KEYBOARD_DOOR = Door(is_local=True, has_keyboards_people=True)
OWNERS_DOOR = Door(is_local=True)
SSH_DOOR = Door()
SSH_CARD_DOOR = Door(only_sums=True)
PAGE_DOOR = Door(is_page=True)
PAGE_CARD_DOOR = Door(is_page=True, only_sums=True)
TABLET_DOOR = Door(is_page=True, has_keyboards_people=True, only_sums=True)
