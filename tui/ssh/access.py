"""The host's key, and what a guest must show to get in."""

import asyncio
import os
import secrets
import time
import unicodedata
from pathlib import Path

import asyncssh

from tui.room import limits

HOST_KEY_NAME = "ssh_host_key"


def host_key(folder: Path) -> asyncssh.SSHKey:
    """Made once, and then kept, so that guests' clients go on trusting it."""
    path = folder / HOST_KEY_NAME
    if not path.exists():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Written aside and then moved, so that a kill cannot leave half a key.
        draft = folder / f"{HOST_KEY_NAME}.{os.getpid()}"
        with open(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
            file.write(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    try:
        return asyncssh.read_private_key(path)
    except ValueError as error:
        raise ValueError(f"{path} is not a host key ({error}): move it away to get a new one") from None


def _normal(password: str) -> bytes:
    # SSH passwords arrive in this form.
    return unicodedata.normalize("NFKC", password).encode()


def _read(name: str) -> str:
    try:
        return Path(name).read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise ValueError(f"{name} is not UTF-8 text") from None


class Access:
    def __init__(self, authorized_keys: str | None = None, password_file: str | None = None) -> None:
        self._keys = None
        self._password = None
        # For each address that has guessed wrong, when its next guess will be looked at.
        self._not_before: dict[str, float] = {}
        if authorized_keys is not None:
            text = _read(authorized_keys)
            try:
                # A final newline keeps an empty file from being taken as no list at all.
                self._keys = asyncssh.import_authorized_keys(text + "\n")
            except ValueError:
                raise ValueError(f"{authorized_keys} holds no usable public key") from None
        if password_file is not None:
            self._password = _normal([*_read(password_file).splitlines(), ""][0])
            if not self._password:
                raise ValueError(f"{password_file} has no password on its first line")

    @property
    def open(self) -> bool:
        return self._keys is None and self._password is None

    @property
    def takes_keys(self) -> bool:
        return self.open or self._keys is not None

    @property
    def takes_passwords(self) -> bool:
        return self.open or self._password is not None

    def allows_key(self, key: asyncssh.SSHKey, address: str) -> bool:
        return self.open or (self._keys is not None and self._keys.validate(key, address, address) is not None)

    async def allows_password(self, password: str, address: str) -> bool:
        """Guesses from one address queue behind its wrong ones, so guessing in parallel is no faster."""
        if self._password is None:
            return self.open
        now = time.monotonic()
        self._not_before = {known: moment for known, moment in self._not_before.items() if moment > now}
        wait = self._not_before.get(address, now) - now
        if wait > limits.LOGIN_SECONDS:
            return False
        right = secrets.compare_digest(_normal(password), self._password)
        if not right:
            wait += limits.WRONG_PASSWORD_SECONDS
            self._not_before[address] = now + wait
        await asyncio.sleep(wait)
        return right
