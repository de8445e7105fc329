"""Writes a result whole, and over nothing that the caller has not given up."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from coinsrow._cli.checker.running import note


def check_writable(option: str, path: Path) -> None:
    """Before the long work, whose result is to go there."""
    if path.is_dir() or not path.parent.is_dir():
        raise ValueError(f"{option} needs a file in an existing folder, not {str(path)!r}")
    with naming(path):
        if path.is_file():
            path.open("ab").close()
        elif not path.exists():
            TemporaryFile(dir=path.resolve().parent).close()


def lies_in(path: Path, place: Path) -> bool:
    """Whether the path, which need not exist, is that file or within that folder, by any name."""
    real = path.resolve()
    existing = (each for each in (real, *real.parents) if each.exists())
    return place.exists() and any(map(place.samefile, existing))


def save(path: Path, data: bytes, may_replace: Callable[[Path], bool], label: str = "new") -> Path:
    """Gives the file that was written: a.csv or, if that must stay, a.LABEL.csv or the like."""

    def is_free(place: Path) -> bool:
        return not place.is_file() or may_replace(place)

    if not is_free(path):
        kept = path
        others = (kept.with_stem(f"{kept.stem}.{label}{k if k > 1 else ''}") for k in count(1))
        path = next(filter(is_free, others))
        note(f"{str(kept)!r} is kept as it was, and {str(path)!r} is written")
    with naming(path):
        _write(path, data)
    return path


def _write(path: Path, data: bytes) -> None:
    real, is_device = path.resolve(), path.exists() and not path.is_file()
    if is_device or not os.access(real.parent, os.W_OK):
        path.write_bytes(data)
        return
    # By way of a draft, so that a write that fails leaves the file as it was.
    with TemporaryDirectory(prefix=".coinsrow-", dir=real.parent) as folder:
        draft = Path(folder, "draft")
        draft.write_bytes(data)
        if real.exists():
            draft.chmod(real.stat().st_mode)
        draft.replace(real)


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Makes a failed write name the user's file. By itself it names none, or a temporary one."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
