"""Sorts the files of a class's download by student."""

import re
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from textwrap import shorten
from zipfile import BadZipFile, ZipFile

from coinsrow._checker.checking.submission import UnusableError
from coinsrow._checker.coursework.entry import entries_in
from coinsrow._checker.coursework.files import Member, in_folder, in_zip, unpack
from coinsrow._checker.coursework.sites import Upload, from_blackboard, from_canvas, from_moodle
from coinsrow._checker.judges.judge import Judge
from coinsrow._checker.languages.catalogue import language_of

Students = dict[str, list[Member]]

_SHOWN = 400  # characters of what was understood


def _doubt(cause: str, understood: Mapping[str, list[str]]) -> ValueError:
    most_files_first = sorted(understood.items(), key=lambda each: -len(each[1]))
    shown = "; ".join(f"{name} has {', '.join(files)}" for name, files in most_files_first)
    return ValueError(
        f"it is in doubt whose work is whose, as {cause} (understood: {shorten(shown, _SHOWN)});"
        " give --students a folder with one folder, zip or source file for each student"
    )


def students_in(path: Path, encoding: str) -> Students:
    """Each student's files, in a folder or a zip, under the paths that the student gave them."""
    if path.is_dir():
        return _sorted_out(_unwrapped(list(in_folder(path)), zip_name=None))
    try:
        members = list(in_zip(ZipFile(path), encoding))  # it is closed with the last of them
    except (BadZipFile, UnicodeError, NotImplementedError):
        cause = f"--students takes a folder or a zip, and {str(path)!r} is neither"
        raise ValueError(cause) from None
    return _sorted_out(_unwrapped(members, path.stem))


def check_lone_student(lone: Students, judge: Judge, function: str | None, encoding: str) -> None:
    """A download that reads as one student with several solutions is likelier to be a class."""
    [(name, members)] = lone.items()
    with TemporaryDirectory(prefix="coinsrow-") as root, suppress(UnusableError):
        unpack(members, Path(root), encoding)
        entry, *rivals = entries_in(Path(root), judge, function).ranks[0]
        if rivals and entry.name.lower().partition(".")[0] not in ("main", "solution"):
            files = ["/".join(each.parts) for each in members if each.open]
            raise _doubt("the only student has several solutions", {name: files})


def _unwrapped(members: list[Member], zip_name: str | None) -> list[Member]:
    """Without one folder around them all, unless that looks like the only student's."""
    tops = {each.parts[0] for each in members}
    inner = [each._replace(parts=each.parts[1:]) for each in members if each.parts[1:]]
    if len(tops) != 1 or not inner or from_moodle(tops):
        return members
    top = tops.pop()
    things = {each.parts[0] for each in inner}
    has_source = any(language_of(Path(thing)) for thing in things)
    is_zipped_class = zip_name and (top == zip_name or (len(things) > 1 and not has_source))
    is_class = is_zipped_class or top.lower().endswith("submissions") or _is_download(things)
    return _unwrapped(inner, zip_name=None) if is_class else members


def _is_download(names: set[str]) -> bool:
    """Whether a site has given these names to the work of several students."""
    canvas, is_possible = from_canvas(names)
    uploads = (canvas if is_possible else {}) | from_blackboard(names) | from_moodle(names)
    return 2 * len(uploads) > len(names) and len({each.student for each in uploads.values()}) > 1


def _sorted_out(members: list[Member]) -> Students:
    """Gives each member to its student, by the name of the file or folder at the top."""
    files = Counter(each.parts[0] for each in members if each.open and len(each.parts) == 1)
    if twice := {name: [name] * count for name, count in files.items() if count > 1}:
        raise _doubt("the zip holds two files of one name", twice)
    within: dict[str, set[str]] = {each.parts[0]: set() for each in members}
    for member in members:
        within[member.parts[0]].update(member.parts[1:2])
    classes = {top: sorted(names) for top, names in within.items() if _is_download(names)}
    folders = len(within) - len(files)
    if classes and 2 * len(classes) >= folders:  # one student's may look like a class by chance
        raise _doubt("a folder holds the work of several students", classes)

    uploads = _uploads(set(within), set(files))
    students = Students()
    for member in members:
        student, name = uploads[member.parts[0]]
        rest = member.parts[1:]
        parts = (name, *rest) if name else rest
        own = students.setdefault(student, [])  # one who handed in nothing is listed too
        if parts:
            own.append(member._replace(parts=parts))
    return dict(sorted(students.items()))


def _uploads(tops: set[str], files: set[str]) -> dict[str, Upload]:
    """Whose each thing in the download is. What no site has named is one student's."""
    uploads = from_blackboard(files) | from_moodle(tops)
    uploads |= _from_canvas(files - set(uploads), len(tops))
    plain = {top: PurePath(top).stem if top in files else top for top in tops - set(uploads)}
    taken = {each.student for each in uploads.values()}
    # A file's stem names its student, unless something else has that name too.
    full_names = [top for top, stem in plain.items() if top != stem]
    namesakes = Counter([*plain.values(), *taken, *full_names])
    for top, stem in plain.items():
        student = stem if namesakes[stem] == 1 else top
        uploads[top] = Upload(student, top if top in files or top == ".." else "")
        if student in taken:
            raise _doubt(f"{top!r} has the name of a student", _by_student(uploads))
    return uploads


def _from_canvas(files: set[str], things: int) -> dict[str, Upload]:
    """A name such as hw_3_20260001_rob.py has Canvas's form too, so the whole must fit."""
    uploads, is_possible = from_canvas(files)
    understood = _by_student(uploads)
    # Where all files have one short "user's id", that is likelier an assignment's number.
    has_one_id = len(understood) == 1 and len(uploads) > 1
    is_short = has_one_id and re.search(r"_\d\d?$", min(understood))
    if is_possible and not is_short and 2 * len(uploads) > things:
        return uploads
    # Files of one name, which differ only in a number, are those of different students.
    names = {each.name for each in uploads.values()}
    is_numbered_class = len(understood) == len(names) == 1
    if is_numbered_class or len(understood) == len(uploads):
        return {}
    raise _doubt("the names are only in part like Canvas's", understood)


def _by_student(uploads: dict[str, Upload]) -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    for name, upload in sorted(uploads.items()):
        names.setdefault(upload.student, []).append(name)
    return names
