"""The files of a folder or a zip, and a safe way to copy one student's out of it."""

import errno
import shutil
import threading
import unicodedata
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import count, takewhile
from pathlib import Path
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from coinsrow._checker.checking.submission import UnusableError
from coinsrow._checker.coursework.sites import is_named_by_a_site
from coinsrow._checker.verdict import NOT_RUN

# For one student, unpacked.
MOST_FILES = 2000
MOST_BYTES = 64 << 20

_LITTER = {"__MACOSX", "__pycache__", "node_modules", "venv", "Thumbs.db", "desktop.ini"}
_DEEPEST_ZIP = 3
_HAS_UTF8_NAME, _IS_ENCRYPTED = 0x800, 1  # flags of a file in a zip
# What a student's names can cause. Any other error is the machine's.
_BAD_NAME = (errno.ENAMETOOLONG, errno.EEXIST, errno.ENOTDIR, errno.EISDIR, errno.EINVAL)
_READING = threading.Lock()  # the class's zip is one open file


class Member(NamedTuple):
    """A file; or a folder or link, which is listed and never read."""

    parts: tuple[str, ...]
    size: int = 0
    open: Callable[[], IO[bytes]] | None = None


def is_litter(name: str) -> bool:
    """What editors, archivers and tools leave behind."""
    if is_named_by_a_site(name):  # Moodle writes ". Sukarno" for someone with one name
        return name.startswith("._")
    return (name.startswith(".") and name != "..") or name in _LITTER


def in_folder(folder: Path, parts: tuple[str, ...] = ()) -> Iterator[Member]:
    """Links are not followed, as a student's may point anywhere."""
    for path in sorted(folder.iterdir()):
        if not is_litter(path.name):
            yield on_disk(path, (*parts, path.name))
            if path.is_dir() and not path.is_symlink():
                with suppress(PermissionError):
                    yield from in_folder(path, (*parts, path.name))


def on_disk(path: Path, parts: tuple[str, ...]) -> Member:
    if path.is_symlink() or not path.is_file():
        return Member(parts)
    return Member(parts, path.stat().st_size, lambda: path.open("rb"))


def in_zip(archive: ZipFile, encoding: str) -> Iterator[Member]:
    folders = set[tuple[str, ...]]()
    for info in archive.infolist():
        name = info.filename
        if not info.flag_bits & _HAS_UTF8_NAME:  # zipfile has then read it as code page 437
            with suppress(UnicodeError):
                name = name.encode("cp437").decode(encoding)
        name = unicodedata.normalize("NFC", name).replace("\\", "/")
        parts = tuple(part for part in name.split("/") if part not in ("", "."))
        # The folder around litter is listed, or a student who handed in only that would vanish.
        kept = tuple(takewhile(lambda part: not is_litter(part), parts))
        if kept == parts and parts and not name.endswith("/"):
            yield Member(parts, info.file_size, partial(_open, archive, info))
        elif kept and kept not in folders:
            folders.add(kept)
            yield Member(kept)


def _open(archive: ZipFile, info: ZipInfo) -> IO[bytes]:
    if info.flag_bits & _IS_ENCRYPTED:
        raise BadZipFile("it has a password")
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # others may fill the memory
        raise BadZipFile("it is not compressed in the ordinary way")
    return archive.open(info)


def unpack(members: Sequence[Member], root: Path, encoding: str) -> None:
    """Copies them into `root`, each zip among them as a folder of its files. None is replaced."""
    files = size = 0

    def copy_all(members: Sequence[Member], folder: Path, depth: int) -> None:
        nonlocal files, size
        files += len(members)
        size += sum(each.size for each in members)
        if files > MOST_FILES or size > MOST_BYTES:
            limit = f"{MOST_FILES:,} files or {MOST_BYTES >> 20} MB"
            raise _refusal(f"it unpacks to more than {limit}")
        for member in sorted(members, key=lambda each: _is_zip(each.parts[-1])):  # zips last
            name = "/".join(member.parts)
            path = folder.joinpath(*member.parts)
            if ".." in member.parts or not path.is_relative_to(root):
                raise _refusal(f"the path {name!r} leads out of its folder")
            if not member.open:
                continue
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                path = _unused(path)
                with _READING, member.open() as given, path.open("xb") as copy:
                    shutil.copyfileobj(given, copy)
                if _is_zip(path.name) and depth < _DEEPEST_ZIP:
                    with ZipFile(path) as inner:
                        place = _unused(path.with_suffix(""))
                        copy_all(list(in_zip(inner, encoding)), place, depth + 1)
                    path.unlink()
            except (BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeError) as error:
                raise _refusal(f"{name!r} cannot be unzipped ({error})") from None
            except OSError as error:
                if error.errno not in (*_BAD_NAME, errno.EACCES):
                    raise
                raise _refusal(f"{name!r} cannot be copied ({error.strerror})") from None

    copy_all(members, root, 0)


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _unused(path: Path) -> Path:
    """The path, or one like it if that is taken, as by Main.py on a disk that ignores case."""
    if not path.exists():
        return path
    others = (path.with_stem(f"{path.stem}~{number}") for number in count(2))
    return next(each for each in others if not each.exists())


def _refusal(cause: str) -> UnusableError:
    return UnusableError(
        NOT_RUN, f"{cause}; hand in the source files alone, or a plain zip of them"
    )
