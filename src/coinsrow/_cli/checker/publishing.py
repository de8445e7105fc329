"""Prints what `grade` found, and writes it to each file that was asked for."""

import re
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from coinsrow._checker.coursework.gradebook import Gradebook, Mark
from coinsrow._checker.coursework.mark_sheet import MarkSheet
from coinsrow._checker.coursework.marking import Work
from coinsrow._cli.checker.running import note
from coinsrow._cli.checker.saving import check_writable, lies_in, save
from coinsrow._cli.checker.seeds import SEED_FILE
from coinsrow._cli.printing import aligned, report

_UNSAFE = re.compile(r'[\x00-\x1f<>:"/\\|?*]|^\.')  # in a file's name; a leading . would hide it
_LONGEST_STEM = 200  # bytes


@contextmanager
def published(sheet: MarkSheet, works: Mapping[str, Work], options: Namespace) -> Iterator[None]:
    """Refuses now what could not be written later. However the block ends, its grades go out."""
    book = _gradebook(sheet, works, options) if options.gradebook else None
    feedback = _feedback_files(options.feedback, works) if options.feedback else {}
    reports = {"--csv": options.csv, "--junit": options.junit, "--gradescope": options.gradescope}
    outputs = [(option, path) for option, path in reports.items() if path]
    outputs += [("--feedback", path) for path in feedback.values()]
    _check_outputs(outputs, works, options)
    try:
        yield
    finally:
        sheet.grades = {name: sheet.grades[name] for name in works if name in sheet.grades}
        if sheet.grades:
            _publish(sheet, book, feedback, len(works), options)


def _gradebook(sheet: MarkSheet, works: Mapping[str, Work], options: Namespace) -> Gradebook:
    data = options.gradebook.read_bytes()
    is_utf8 = data.decode(errors="replace").encode() == data
    encoding = "utf-8" if is_utf8 else options.encoding
    try:
        book = Gradebook(data, options.assignment, encoding)
        if book.maximum != sheet.full:
            most, full = (f"{float(each):.15g}" for each in (book.maximum, sheet.full))
            raise ValueError(
                f"its maximum is {most}, but a full solution earns {full}; give --points {most}"
            )
        # Whoever handed in no file keeps the grade that they have.
        handed_in = [name for name, work in works.items() if _has_a_file(work)]
        for name in book.match(handed_in):
            note(f"{name} is excused in the gradebook, and stays so")
    except ValueError as error:
        cause = f"--gradebook {str(options.gradebook)!r}: {error}"
        if not is_utf8 and encoding == "utf-8":
            cause += ". The file is not UTF-8: name its --encoding, such as cp1252 for Excel's"
        raise ValueError(cause) from None
    return book


def _has_a_file(work: Work) -> bool:
    return isinstance(work, str) or any(member.open for member in work)


def _feedback_files(folder: Path, names: Iterable[str]) -> dict[str, Path]:
    """Different for each student, also on a disk that ignores case."""
    paths, taken = dict[str, Path](), set[str]()
    for name in names:
        safe = _UNSAFE.sub("_", name).encode(errors="replace")
        stem = safe[:_LONGEST_STEM].decode(errors="ignore")
        while stem.casefold() in taken:
            stem += "~"
        taken.add(stem.casefold())
        paths[name] = folder / f"{stem}.txt"
    return paths


def _check_outputs(
    outputs: list[tuple[str, Path]], works: Mapping[str, Work], options: Namespace
) -> None:
    """What exists is replaced only under --overwrite, and an input never."""
    inputs = [Path(options.judge), SEED_FILE, *map(Path, options.sources)]
    inputs += [Path(work) for work in works.values() if isinstance(work, str)]
    inputs += [each for each in (options.gradebook, options.students) if each]
    if options.tests:
        tests = options.tests.rglob("*")
        inputs += [each for each in tests if each.suffix.lower() in (".in", ".out", ".ans")]
    # In a folder of loose solutions, a file that is no source is nobody's work.
    handed_in = [options.students] if options.students else []
    handed_in += map(Path, options.sources) if options.gradescope else ()

    for option, path in outputs:
        if path.is_file() and any(each.exists() and each.samefile(path) for each in inputs):
            raise ValueError(f"{option} would replace the input {str(path)!r}; choose a new name")
        if any(lies_in(path, place) for place in handed_in):
            raise ValueError(
                f"{option} would write {str(path)!r} among the students' work, where the next"
                " run would grade it; choose a place outside"
            )
        if path.is_file() and not options.overwrite:
            raise ValueError(
                f"{option} would replace {str(path)!r}; choose a new name, or add --overwrite"
            )
    if options.feedback:
        options.feedback.mkdir(parents=True, exist_ok=True)
    for option, path in outputs:
        check_writable(option, path)


def _publish(
    sheet: MarkSheet,
    book: Gradebook | None,
    feedback: Mapping[str, Path],
    works: int,
    options: Namespace,
) -> None:
    is_partial = len(sheet.grades) < works

    def write(path: Path, data: bytes) -> None:
        replaceable = [path] if options.overwrite and not is_partial else []
        save(path, data, replaceable.__contains__, "partial" if is_partial else "new")

    if book:
        marks = {name: _mark(sheet, name, options.regrade) for name in sheet.grades}
        table, differences = book.filled(marks), book.differences(marks)
    else:
        # Excel takes a file for UTF-8 only if it has the byte-order mark.
        table, differences = sheet.as_csv().encode("utf-8-sig" if options.csv else "utf-8"), []
    try:
        if options.csv:
            write(options.csv, table)
        if options.junit:
            write(options.junit, sheet.as_junit().encode())
        if options.gradescope:
            write(options.gradescope, sheet.for_gradescope().encode())
        for name in sheet.grades if feedback else ():
            write(feedback[name], sheet.feedback(name).encode(errors="surrogateescape"))
    finally:  # the marks are worth having if a file cannot be written
        if options.prints_csv:
            sys.stdout.buffer.write(table)
            sys.stdout.flush()
        else:
            _print_table(sheet, options)
        for difference in differences:
            note(difference)
        _print_summary(sheet, works)


def _mark(sheet: MarkSheet, name: str, regrade: bool) -> Mark:
    """A link, an essay or a notebook may have been graded by hand, and we have not judged it."""
    return Mark(sheet.points(name), replaces=regrade and sheet.grades[name].has_source)


def _print_table(sheet: MarkSheet, options: Namespace) -> None:
    asked = (options.students, options.points, options.gradescope, options.feedback)
    rows = sheet.table(with_points=any((*asked, sheet.judge.groups)))
    sides = "".join("<" if title in (rows[0][0], "verdict") else ">" for title in rows[0])
    report("\n".join([*aligned(rows, sides), *sheet.causes()]), sys.stdout)


def _print_summary(sheet: MarkSheet, works: int) -> None:
    if not sheet.judge.seconds:
        note("this judge has no known time limit, so only --timeout fails a slow run")
    kinds = Counter(grade.verdict.kind for grade in sheet.grades.values())
    tally = ", ".join(f"{count} {kind}" for kind, count in kinds.most_common())
    report(f"{tally}; {sheet.conditions}", sys.stderr)
    if len(sheet.grades) < works:
        note(f"the list is partial: {len(sheet.grades)} of {works} were graded")
