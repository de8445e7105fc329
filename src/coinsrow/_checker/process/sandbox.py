"""What both ways of confining a program share: which files it is shown, and which are hidden."""

import os
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path

from coinsrow._checker.process.launch import Launch

PACKAGE = Path(__file__).resolve().parents[2]
MOST_THREADS = 256  # of a run, in all its processes; Java starts with about 20
# The kernel's own limit is a little higher, so that the runner sees a run pass the cap.
THREAD_LIMIT = MOST_THREADS + 32

_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32", "/nix/store")
# All that is shown of /etc.
_SETTINGS = ("alternatives", "ld.so.*", "java*", "localtime", "ssl/openssl.cnf")
_TOOL_PARTS = ("bin", "lib", "lib64", "libexec", "include")
_PASSED_ON = ("PATH", "LANG", "LC_ALL", "LC_CTYPE", "LD_LIBRARY_PATH")


class Sandbox(ABC):
    """Threads may share one. `scratch` is an empty folder, and `secrets` are never shown."""

    name: str
    hides_processes: bool  # the machine's other processes, and so the grader's command line

    def __init__(self, scratch: Path, secrets: Iterable[Path]) -> None:
        self._scratch = scratch
        self.cache = scratch / "cache"
        self.cache.mkdir(0o700)
        self._secrets = {path.resolve() for path in secrets}
        self.copies = {PACKAGE}  # of coinsrow, which would give a solution the answers
        self._shown: set[Path] = set()
        self._admitted: dict[Path, Path] = {}
        self._admitting = threading.Lock()
        settings = (path for pattern in _SETTINGS for path in Path("/etc").glob(pattern))
        self._show([*map(Path, _SYSTEM), *settings])

    def admit(self, path: Path) -> Path:
        """Shows a tool's installation or a folder from now on, and gives its path inside."""
        with self._admitting:
            if path not in self._admitted:
                inside = self._within_reach(path)
                self._show([part for link in links(inside) for part in self._parts(link)])
                self._admitted[path] = inside
            return self._admitted[path]

    def environment(self, folder: str) -> dict[str, str]:
        """The variables of a run. Few of the user's are passed on, as they may hold passwords."""
        kept = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
        return {**kept, "HOME": folder, "TMPDIR": folder}

    @abstractmethod
    def confining(self, launch: Launch) -> AbstractContextManager[Launch]: ...

    def own_files(self, launch: Launch) -> set[Path]:
        """The files and folders of a confined run that count against its cap."""
        return set(launch.writable) - {self.cache}

    @abstractmethod
    def _plan(self) -> None:
        """Works out, once for many runs, how to show what is now to be shown."""

    def _within_reach(self, path: Path) -> Path:
        return path

    def _show(self, paths: list[Path]) -> None:
        self._shown |= {path for path in paths if path.exists()}
        self.copies |= {copy.resolve() for path in paths for copy in _copies_of_coinsrow(path)}
        self._plan()

    def _parts(self, path: Path) -> list[Path]:
        """The folders to show for a tool: its whole installation, unless that holds much else."""
        prefix = installation(path)
        private = (Path.home().resolve() / ".local", *self._secrets)
        is_shared = any(each.is_relative_to(prefix.resolve()) for each in private)
        return [prefix / part for part in _TOOL_PARTS] if is_shared and prefix != path else [prefix]


def installation(tool: Path) -> Path:
    return tool.parent.parent if tool.parent.name == "bin" else tool


def links(path: Path) -> Iterator[Path]:
    """The path, and each that its chain of links passes through."""
    yield path
    while path.is_symlink():
        path = Path(os.path.normpath(path.parent / path.readlink()))
        yield path
    yield path.resolve()


def _copies_of_coinsrow(folder: Path) -> Iterator[Path]:
    for libraries in ("", "python*/*/", "lib*/python*/*/", "local/lib*/python*/*/"):
        yield from (each.parent for each in folder.glob(f"{libraries}coinsrow/__init__.py"))
