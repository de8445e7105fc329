"""Confines programs where root has no namespaces: as users of their own, under Landlock if any."""

import os
import shutil
import stat
import sys
from collections.abc import Iterable, Iterator, Set
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path

from coinsrow._checker.process import supervisor, users
from coinsrow._checker.process.folders import remove
from coinsrow._checker.process.launch import Launch
from coinsrow._checker.process.sandbox import THREAD_LIMIT, Sandbox, installation, links
from coinsrow._checker.process.seccomp import system_call_filter

assert sys.platform != "win32"

# Landlock's rights to files; see landlock(7). Its versions 1, 2 and 3 know 13, 14 and 15 of them.
_EXECUTE, _WRITE, _READ, _LIST, _TRUNCATE = 1, 2, 4, 8, 1 << 14
_OF_A_FILE = _EXECUTE | _WRITE | _READ | _TRUNCATE
_ALL = (1 << 15) - 1
_DEVICES = [Path("/dev", name) for name in ("null", "zero", "random", "urandom")]
_KERNEL_FACTS = [Path("/proc"), Path("/sys")]
_OPEN_TO_ALL = [Path(each) for each in ("/tmp", "/var/tmp", "/dev/shm", "/dev/mqueue", "/run/lock")]
_NOT_COPIED = {"share", "test", "pkgs", "envs", "site-packages"}  # large, and no part of a tool


class UnprivilegedUser(Sandbox):
    name = "an unprivileged user"
    hides_processes = False

    def __init__(self, scratch: Path, secrets: Iterable[Path]) -> None:
        if not users.can_lend(scratch):
            raise OSError("that needs root")
        self._filter = system_call_filter()
        self._landlock = supervisor.landlock_version()
        if not self._filter:
            raise OSError("that needs x86-64 or 64-bit Arm")
        self.name += ", with Landlock" if self._landlock else ", without Landlock"
        scratch.chmod(0o711)
        super().__init__(scratch, secrets)

    @contextmanager
    def confining(self, launch: Launch) -> Iterator[Launch]:
        limits = {**launch.restrictions["limits"], "RLIMIT_NPROC": THREAD_LIMIT}
        restrictions = {"limits": limits, "seccomp": self._filter}
        if self._landlock:
            rules = self._rules + _rules(launch.visible, _EXECUTE | _READ | _LIST)
            rules += _rules([*launch.writable, *map(Path, launch.streams), *_DEVICES], _ALL)
            known_rights = _ALL >> max(0, 3 - self._landlock)
            restrictions["landlock"] = (known_rights, rules)
        with users.user_for(launch, self.cache) as user:
            launch = launch._replace(restrictions={**restrictions, "user": user})
            try:
                yield launch
            finally:
                for path in self.own_files(launch) - set(launch.writable):
                    remove(path)

    def own_files(self, launch: Launch) -> set[Path]:
        found = super().own_files(launch)
        if self._landlock:  # then it cannot write to the folders that are open to all
            return found
        for path in chain(*(each.glob("*") for each in _OPEN_TO_ALL)):
            with suppress(FileNotFoundError):
                if path.lstat().st_uid == launch.restrictions["user"]:
                    found.add(path)
        return found

    def _plan(self) -> None:
        """Python must list the folder that holds coinsrow, to find the packages beside it."""
        shown = {path.resolve() for path in (*self._shown, *_KERNEL_FACTS)}
        listed = _rules(_without(shown, self._secrets), _LIST)
        read = _rules(_without(shown, self._secrets | self.copies), _EXECUTE | _READ)
        self._rules = listed + read

    def _within_reach(self, path: Path) -> Path:
        """A tool in a folder that is closed to other users, such as /root, is copied out."""
        if all(map(_is_open, links(path))):
            return path
        real = path.resolve()
        if _is_open(real):
            return real
        prefix = installation(real)
        copy = self._scratch / str(len(self._admitted)) / prefix.name
        for part in self._parts(real):
            self._copy(part, copy / part.relative_to(prefix))
        for folder in (copy.parent, copy):
            folder.chmod(0o755)
        return copy / real.relative_to(prefix)

    def _copy(self, part: Path, copy: Path) -> None:
        def left_out(folder: str, names: list[str]) -> list[str]:
            hidden = {path.name for path in self._secrets if str(path.parent) == folder}
            is_in_prefix = Path(folder) in (part, *part.glob("lib*/python*"))
            return [*hidden, "coinsrow", *(_NOT_COPIED if is_in_prefix else ())]

        copy.parent.mkdir(parents=True, exist_ok=True)
        if part.is_dir():
            shutil.copytree(part, copy, symlinks=True, ignore=left_out, copy_function=_link)
        elif part.exists():
            _link(str(part), str(copy))


def _link(source: str, copy: str) -> None:
    try:
        os.link(source, copy)
    except OSError:  # it is on another file system
        shutil.copy2(source, copy)


def _is_open(path: Path) -> bool:
    """Whether other users may pass through every folder above it."""
    return all(folder.stat().st_mode & stat.S_IXOTH for folder in path.parents)


def _without(paths: Iterable[Path], hidden: Set[Path]) -> Iterator[Path]:
    """Landlock can only allow, so a folder that holds something hidden is allowed in pieces."""
    for path in paths:
        if any(path in each.parents for each in hidden) and path.is_dir():
            parts = (part for part in path.iterdir() if not (part in hidden or part.is_symlink()))
            yield from _without(parts, hidden)
        else:
            yield path


def _rules(paths: Iterable[Path], rights: int) -> list[tuple[str, int]]:
    rules = ((path, rights if path.is_dir() else rights & _OF_A_FILE) for path in paths)
    return [(str(path), granted) for path, granted in rules if granted and path.exists()]
