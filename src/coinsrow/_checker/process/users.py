"""Lets root give each run a user of its own, and lend that user the run's files."""

import os
import pwd
import stat
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from random import sample
from socket import AF_UNIX, socket

from coinsrow._checker.process.folders import entries
from coinsrow._checker.process.launch import Launch

assert sys.platform != "win32"

# Neither Debian nor systemd gives these out, and a container with 65,536 users has them.
_USERS = range(60706, 61184)
_SHARING = threading.Lock()  # a cache has one owner at a time


def can_lend(scratch: Path) -> bool:
    """Whether files can be given to another user. Even root cannot, in a container of one user."""
    trial = scratch / "trial"
    trial.touch()
    with suppress(OSError):
        os.chown(trial, _USERS[0], _USERS[0])
        return os.geteuid() == 0
    return False


def _unused_user(lock: socket) -> int:
    """The name of an abstract socket is the lock, so other graders on this machine see it too."""
    free = list(set(_USERS) - {account.pw_uid for account in pwd.getpwall()})
    for user in sample(free, len(free)):
        with suppress(OSError):
            lock.bind(f"\0coinsrow-user-{user}")
            return user
    raise OSError("no unprivileged user is free to run a solution; lower --jobs")


@contextmanager
def user_for(launch: Launch, cache: Path) -> Iterator[int]:
    """The user owns what it may write, and is the group of what it may only read."""
    streams = [Path(path) for path in launch.streams if path != os.devnull]
    sharing = _SHARING if cache in launch.writable else nullcontext()
    with sharing, socket(AF_UNIX) as lock:
        user = _unused_user(lock)
        loans = dict.fromkeys(launch.visible, (0, user))
        loans |= dict.fromkeys([*launch.writable, *streams], (user, os.getgid()))
        try:
            for top, owners in loans.items():
                for path, status in entries([top]):
                    if not stat.S_ISLNK(status.st_mode):
                        os.chown(path, *owners)
                        os.chmod(path, 0o750)
            yield user
        finally:
            for top in loans:
                os.chown(top, 0, os.getgid())
                os.chmod(top, 0o700)
