"""A real OpenSSH server on loopback, and a home whose `ssh` may log in to it."""

import os
import shlex
import socket
import subprocess
import time
from contextlib import suppress

import psutil

from tests.real import PATIENCE, free_ports, needed, new_key


class Sshd:
    """Without GatewayPorts, whatever it forwards listens on 127.0.0.1 alone."""

    def __init__(self, folder, *settings, address="127.0.0.1"):
        needed("sshd")
        self.folder, self.address = folder, address
        (self.port,) = free_ports(1)
        self.destination = f"ssh://{psutil.Process().username()}@{address}:{self.port}"
        folder.mkdir()
        for name in ("host", "user"):
            new_key().write_private_key(folder / name)
            (folder / name).chmod(0o600)
        subprocess.run(f"ssh-keygen -y -f {folder}/user > {folder}/authorized", shell=True, check=True)
        lines = [*settings, f"ListenAddress {address}:{self.port}", f"HostKey {folder}/host", "PidFile none"]
        lines += ["AddressFamily inet"]
        lines += [f"AuthorizedKeysFile {folder}/authorized", "StrictModes no", "UsePAM no", "GatewayPorts no"]
        lines += ["PasswordAuthentication no", "KbdInteractiveAuthentication no"]
        (folder / "sshd_config").write_text("\n".join(lines), "utf-8")
        (folder / "config").write_text(
            f"Host relay\nHostName {address}\nPort {self.port}\nHost *\nIdentityFile {folder}/user\n"
            f"IdentityAgent none\nStrictHostKeyChecking no\nUserKnownHostsFile {folder}/known\n",
            "utf-8",
        )
        # OpenSSH finds a home by the account and not by HOME, so the config is given by a script that stands for it.
        (folder / "ssh").write_text(f'#!/bin/sh\nexec {shlex.quote(needed("ssh"))} -F {folder}/config "$@"\n', "utf-8")
        (folder / "ssh").chmod(0o700)
        self.path = f"{folder}{os.pathsep}{os.environ['PATH']}"

    def start(self):
        with suppress(PermissionError):
            # As root, it needs this.
            os.makedirs("/run/sshd", exist_ok=True)
        command = [needed("sshd"), "-D", "-e", "-f", self.folder / "sshd_config"]
        self.process = subprocess.Popen(command, stderr=subprocess.DEVNULL)
        until(lambda: listens(self.address, self.port))

    def kill(self):
        with suppress(psutil.NoSuchProcess):
            for process in (*psutil.Process(self.process.pid).children(recursive=True), self.process):
                process.kill()
        self.process.wait()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()


def listens(address, port):
    with suppress(OSError), socket.create_connection((address, port), PATIENCE):
        return True
    return False


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)
