"""How course sites name the files of a download."""

import re
from collections.abc import Collection
from itertools import takewhile
from statistics import median_low
from typing import NamedTuple

# Canvas has a file for each upload: a name, LATE, the user's id, the upload's id, the file's name.
_LETTER = r"[\w\x80-\U0010ffff]"  # Ruby's word characters include combining accents, unlike \w
_AFTER_NAME = (
    r"(?:LATE_)?"
    r"(?P<id>(?<=_)\d+|anon_[^\W_]+)"  # 101, or anon_x7Qa2
    r"_(?:(?P<upload>\d+)_|(?=(?:text|link)\.html$))"  # _9001_, which typed text and links lack
    r"(?P<file>.+)"  # rob.py
)
_CANVAS = re.compile(rf"(?P<name>(?:{_LETTER}*?_)??){_AFTER_NAME}")  # doejane_101_9001_rob.py
_CANVAS_NUMBERED_GROUP = re.compile(rf"(?P<name>{_LETTER}*?_\d+_){_AFTER_NAME}")
# What Canvas puts before the extensions of a name that is uploaded again: -1 to -7, then a UUID.
_NUMBERING = re.compile(
    r"-(?:\d\d?|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})"
    r"(?=(?:\.[A-Za-z][^\W_]*)*\.[^\W_]*$|$)"  # before .py, .tar.gz or the end
)
# Moodle has a folder for each student and kind of submission, or that prefix on each file.
_MOODLE = re.compile(r"(?P<student>.+?)_assignsubmission_[a-z]+_?(?P<file>.*)")
# Blackboard has a receipt and the files of each attempt, after the assignment's and user's names.
_BLACKBOARD = re.compile(
    r"(?P<head>.+?)"  # Homework 1_jdoe
    r"_(?P<word>[^_]+)"  # _attempt
    r"_(?P<time>\d{4}(?:-\d\d){5})"  # _2024-01-31-23-59-00
    r"(?:\.txt|_(?P<file>.+))"  # .txt for the receipt, or _rob.py
)


class Upload(NamedTuple):
    student: str
    name: str | None  # that the student gave it: empty for their folder, None if it is not graded


Uploads = dict[str, Upload]  # by the name in the download


def is_named_by_a_site(name: str) -> bool:
    """Canvas is left out, since its names could be anybody's."""
    return bool(_MOODLE.fullmatch(name) or _BLACKBOARD.fullmatch(name))


def from_moodle(names: Collection[str]) -> Uploads:
    matches = filter(None, map(_MOODLE.fullmatch, names))
    return {each[0]: Upload(each["student"], each["file"]) for each in matches}


def from_blackboard(names: Collection[str]) -> Uploads:
    """Of several attempts, the last that has files is graded."""
    matches = list(filter(None, map(_BLACKBOARD.fullmatch, names)))
    words = {each["word"] for each in matches}
    has_receipt = not all(each["file"] for each in matches)
    if len(words) > 1 or not has_receipt:  # else the word may be "attempt" in another language
        matches = [each for each in matches if each["word"] == "attempt"]
    # The assignment's name is what all heads start with, up to an underscore.
    columns = zip(*(each["head"] for each in matches), strict=False)
    shared = "".join(column[0] for column in takewhile(lambda c: len(set(c)) == 1, columns))
    student_start = shared.rfind("_") + 1
    in_order = sorted(matches, key=lambda each: each["time"])
    last = {each["head"]: each["time"] for each in in_order if each["file"]}
    return {
        each[0]: Upload(
            each["head"][student_start:],
            each["file"] if each["time"] == last.get(each["head"]) else None,
        )
        for each in matches
    }


def from_canvas(names: Collection[str]) -> tuple[Uploads, bool]:
    """What the names mean if they are Canvas's, and whether its ids could be as they are here."""
    matches = _canvas_readings(names)
    students = {each[0]: f"{each['name']}{each['id']}".lstrip("_") for each in matches}
    given = {(students[each[0]], each["file"]) for each in matches}
    uploads = [each["upload"] for each in matches if each["upload"]]
    is_possible = (
        len(given) == len(matches)
        and len(set(uploads)) == len(uploads)
        and len({each["id"] for each in matches}) == len(set(students.values()))
    )
    found = Uploads()
    # A numbered name would break an import of the file, so the newest gets its own name back.
    for each in sorted(matches, key=lambda each: -int(each["upload"] or 0)):
        student = students[each[0]]
        own = _NUMBERING.sub("", each["file"], count=1)
        found[each[0]] = Upload(student, each["file"] if (student, own) in given else own)
        given.add((student, own))
    return found, is_possible


def _canvas_readings(names: Collection[str]) -> list[re.Match[str]]:
    """A match for each name of Canvas's form; the likelier one, where there are two.

    In a_2_101_9001_x.py the group may be a_2, or the file 9001_x.py. The uploads of one
    assignment have ids near each other, which decides it.
    """
    plain = list(filter(None, map(_CANVAS.fullmatch, names)))
    groups = [_CANVAS_NUMBERED_GROUP.fullmatch(each[0]) for each in plain]
    pairs = list(zip(plain, groups, strict=True))
    sure = [int(each["upload"]) for each, group in pairs if each["upload"] and not group]
    usual = median_low(sure) if sure else None

    def likelier(each: re.Match[str], group: re.Match[str] | None) -> re.Match[str]:
        if not (group and group["upload"] and each["upload"]):
            return group or each
        if usual is None:  # groups have small numbers, and uploads outnumber users
            is_group = len(each["id"]) < 3 and int(group["upload"]) > int(group["id"])
            return group if is_group else each
        return min(each, group, key=lambda reading: abs(int(reading["upload"]) - usual))

    return [likelier(*pair) for pair in pairs]
