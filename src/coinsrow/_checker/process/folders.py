"""Measures, reads and removes what a program leaves behind, and trusts none of it."""

import os
import shutil
import stat
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import mkdtemp

_LEAST_ENTRY = 4096  # bytes, so that empty files cannot be made without end


@contextmanager
def temporary_folder() -> Iterator[Path]:
    """`TemporaryDirectory` fails on folders nested too deep, and before 3.11.8 follows links."""
    folder = Path(mkdtemp(prefix="coinsrow-")).resolve()
    try:
        yield folder
    finally:
        remove(folder)


def remove(path: Path) -> None:
    if path.is_symlink() or not path.is_dir():
        path.unlink(missing_ok=True)
        return
    with suppress(RecursionError):
        shutil.rmtree(path, ignore_errors=True)
    if sys.platform != "win32" and path.exists():  # too deep, or closed to its owner
        script = 'command -p chmod -R u+rwx "$0"; command -p rm -rf "$0"'
        subprocess.run(["/bin/sh", "-c", script, path], capture_output=True, check=False)


def entries(tops: Iterable[Path]) -> Iterator[tuple[str, os.stat_result]]:
    """These paths and all beneath them, following no link. What vanishes meanwhile is left out."""
    paths = list(map(str, tops))
    while paths:
        path = paths.pop()
        with suppress(FileNotFoundError, NotADirectoryError):
            status = os.lstat(path)
            yield path, status
            if stat.S_ISDIR(status.st_mode):
                paths += (os.path.join(path, name) for name in os.listdir(path))


def bytes_in(folders: Iterable[Path], most: int) -> int:
    """Counts no further than past `most`. What is closed or too deep to count is past it."""
    total = 0
    with suppress(OSError):
        for _, status in entries(folders):
            total += max(status.st_size, _LEAST_ENTRY)
            if total > most:
                break
        return total
    return most + 1


def size_of(path: Path) -> int:
    with suppress(OSError):
        return path.lstat().st_size
    return 0


def read_plain(path: Path, start: int, most: int) -> bytes | None:
    """None for a link, a pipe or the like. The program has ended, so nothing can change now."""
    with suppress(OSError):
        status = path.lstat()
        if stat.S_ISREG(status.st_mode) and status.st_nlink <= 1:
            with path.open("rb") as file:
                file.seek(start)
                return file.read(most)
    return None
