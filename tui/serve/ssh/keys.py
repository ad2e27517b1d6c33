"""The host's key."""

import os
from pathlib import Path

import asyncssh

from tui.core.refusal import Refused

HOST_KEY_NAME = "ssh_host_key"

HostKey = asyncssh.SSHKey


def _create_key(path: Path) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    key = asyncssh.generate_private_key("ssh-ed25519")
    # `draft` is written aside and then moved, so that a kill cannot leave half a key.
    draft = path.with_name(f"{path.name}.{os.getpid()}")
    descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, mode=0o600)
    with open(descriptor, "wb") as file:
        file.write(key.export_private_key())
        file.flush()
        os.fsync(descriptor)
    draft.replace(path)


def host_key(folder: Path) -> HostKey:
    """The key is made once, and then kept, so that guests' clients go on trusting it."""
    path = folder / HOST_KEY_NAME
    if not path.exists():
        _create_key(path)
    try:
        return asyncssh.read_private_key(path)
    except ValueError as error:
        raise Refused(f"{path} is not a host key ({error}): move it away to get a new one") from None
