"""The host's key."""

import os
from pathlib import Path

import asyncssh

from tui.core.refusal import Refused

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
        raise Refused(f"{path} is not a host key ({error}): move it away to get a new one") from None
