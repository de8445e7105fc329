"""Confines programs with bubblewrap: they get a machine that holds only the tools."""

import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from coinsrow._checker.process import users
from coinsrow._checker.process.launch import Launch
from coinsrow._checker.process.sandbox import THREAD_LIMIT, Sandbox
from coinsrow._checker.process.seccomp import system_call_filter

assert sys.platform != "win32"

_AS_ONESELF = ("--unshare-all", "--cap-drop", "ALL")
# Root needs no namespace of users, and keeps the right to become another user.
_AS_ROOT = (
    *("--unshare-ipc", "--unshare-pid", "--unshare-net", "--unshare-uts", "--cap-drop", "ALL"),
    *("--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"),
)
_LIMIT_THREADS = f"{{ ulimit -u {THREAD_LIMIT} || ulimit -p {THREAD_LIMIT}; }} 2>&-; "  # bash, dash


class Bubblewrap(Sandbox):
    """Under root, a run also gets a user of its own, as no limit on processes binds root."""

    name = "bubblewrap"
    hides_processes = True

    def __init__(self, scratch: Path, secrets: Iterable[Path]) -> None:
        if not (bwrap := shutil.which("bwrap")):
            raise OSError("it is not installed")
        self._is_root = users.can_lend(scratch)
        self._stand_in = scratch / "coinsrow"  # which is mounted over each copy of coinsrow
        self._stand_in.mkdir()
        # An empty folder would still import, as a namespace.
        missing = "raise ModuleNotFoundError(\"No module named 'coinsrow'\")"
        (self._stand_in / "__init__.py").write_text(missing)
        self._start = [bwrap, "--die-with-parent", *(_AS_ROOT if self._is_root else _AS_ONESELF)]
        if code := system_call_filter():
            file = scratch / "filter"
            file.write_bytes(code)
            # Bubblewrap reads the filter from a descriptor, which a shell opens for it.
            opening = ["/bin/sh", "-c", 'exec "$@" 3<"$0"', str(file)]
            self._start = [*opening, *self._start, "--seccomp", "3"]
        # Before Linux 5.14 the limit would count the teacher's own processes too.
        linux = [int(number) for number in re.findall(r"\d+", os.uname().release)[:2]]
        limit = _LIMIT_THREADS if self._is_root or linux >= [5, 14] else ""
        # The shell is process 1. It ignores no signal for the program, and hands on the program's
        # time and memory, which bubblewrap's own process 1 would not.
        self._shell = ["--as-pid-1", "/bin/sh", "-c", f'{limit}"$@"; exit $?', "sh"]
        super().__init__(scratch, secrets)

    @contextmanager
    def confining(self, launch: Launch) -> Iterator[Launch]:
        words = [*self._start, *self._mounts]
        for flag, paths in (("--ro-bind", launch.visible), ("--bind", launch.writable)):
            words += [word for path in paths for word in _mount(flag, path, path)]
        words += ["--proc", "/proc", "--dev", "/dev", "--remount-ro", "/dev", "--remount-ro", "/"]
        words += ["--chdir", launch.folder, *self._shell]
        with users.user_for(launch, self.cache) if self._is_root else nullcontext() as user:
            if user:
                setpriv = shutil.which("setpriv", path=os.defpath) or "setpriv"
                words += [setpriv, f"--reuid={user}", f"--regid={user}", "--clear-groups", "--"]
            yield launch._replace(command=[*words, *launch.command])

    def _plan(self) -> None:
        """Mounts what is shown, then covers over the secrets within it, then tools within those."""
        shown = {path: path.resolve() for path in self._shown}
        roots = [path for path in shown if not shown.keys() & path.parents]
        covers = {
            root / hidden.relative_to(shown[root]): hidden
            for root in roots
            for hidden in self._secrets | self.copies
            if shown[root] in hidden.parents and hidden.exists()
        }
        uncovered = [path for path in shown if covers.keys() & path.parents]
        words = []
        for place in sorted({*roots, *covers, *uncovered}):
            if place not in covers:
                words += _mount("--ro-bind", place, place)
            elif covers[place] in self.copies:
                words += _mount("--ro-bind", self._stand_in, place)
            elif place.is_dir():
                words += ["--dir", str(place.parent), "--tmpfs", str(place)]
            else:
                words += _mount("--ro-bind", Path(os.devnull), place)
        self._mounts = words + [word for place in covers for word in ("--remount-ro", str(place))]


def _mount(flag: str, source: Path, place: Path) -> list[str]:
    """Left to itself, bubblewrap makes the folders above a mount for their owner alone."""
    return ["--dir", str(place.parent), flag, str(source), str(place)]
