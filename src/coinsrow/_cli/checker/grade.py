"""coinsrow grade"""

import codecs
import os
from argparse import ArgumentTypeError, BooleanOptionalAction, Namespace
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from fractions import Fraction
from functools import partial
from pathlib import Path

from coinsrow._checker.checking.examiner import Examiner
from coinsrow._checker.checking.grading import Grade, generated_tests, grade
from coinsrow._checker.checking.submission import Submission, UnusableError
from coinsrow._checker.coursework.feedback import explanation
from coinsrow._checker.coursework.files import in_folder, on_disk
from coinsrow._checker.coursework.mark_sheet import MarkSheet
from coinsrow._checker.coursework.marking import Marker, Work
from coinsrow._checker.coursework.students import check_lone_student, students_in
from coinsrow._checker.judges.judge import Judge
from coinsrow._checker.judges.named import find_judge
from coinsrow._checker.languages.catalogue import language_of
from coinsrow._checker.languages.drivers import drivers_of
from coinsrow._checker.process.runner import ToolError
from coinsrow._checker.process.sandbox import Sandbox
from coinsrow._cli.checker import running
from coinsrow._cli.checker.confinement import confined_runner
from coinsrow._cli.checker.own_tests import read_tests
from coinsrow._cli.checker.publishing import published
from coinsrow._cli.checker.saving import lies_in
from coinsrow._cli.checker.seeds import SEED_FILE, keep_seed, kept_seed, secret_seed
from coinsrow._cli.parser import Parser, seed
from coinsrow._cli.progress import Progress

LEAST_MEMORY_CAP = 1024  # megabytes


def main(arguments: list[str]) -> int:
    options = _parse(arguments)
    judge, faults = find_judge(options.judge), dict[str, str]()
    drivers_of(judge)  # which refuses a wrong one before anything is graded
    sheet = MarkSheet(judge, options.points, by_student=bool(options.students))
    works = _works(judge, options)
    with running.stopped_in_good_order(), published(sheet, works, options), ExitStack() as stack:
        # The runner is left first, which ends the work of every thread.
        threads = stack.enter_context(ThreadPoolExecutor(options.jobs))
        # A run is stopped far enough past the judge's limit to tell by how much it passed it.
        memory = float(options.memory or max(LEAST_MEMORY_CAP, 2 * (judge.megabytes or 0)))
        private = [SEED_FILE, *map(Path, (options.judge, *options.sources))]
        private += (each for each in vars(options).values() if isinstance(each, Path))
        runner = stack.enter_context(confined_runner(options.sandbox, private, memory))
        _set_tests(sheet, runner.sandbox, options)
        marker = Marker(sheet, runner, options.timeout, options.function, options.encoding)

        def mark(name: str) -> None:
            try:
                sheet.grades[name] = marker.grade(works[name], partial(_test, sheet, options))
            except ToolError as fault:  # it concerns one language, so the others are still graded
                faults[name] = str(fault)

        with Progress(sheet.grades.__len__, len(works), " solutions"):
            list(threads.map(mark, works))
    if faults:
        causes = "; ".join(sorted(set(faults.values())))
        raise ToolError(f"no mark for {', '.join(sorted(faults))}: {causes}")
    return 0


def _set_tests(sheet: MarkSheet, sandbox: Sandbox | None, options: Namespace) -> None:
    if options.tests:
        sheet.tests, sheet.tests_are_fixed = read_tests(sheet.judge, options.tests), True
        origin = f"from {str(options.tests)!r}"
    else:
        seed, sheet.tests_are_fixed = _seed(sandbox, options)
        running.warn_if_slow(sheet.judge)
        with Progress():
            sheet.tests = generated_tests(sheet.judge, seed)
        origin = f"(seed {seed})"
    tests = running.counted(len(sheet.tests), "test")
    sheet.conditions = f"on {tests} {origin}; sandbox: {sandbox.name if sandbox else 'none'}"


def _seed(sandbox: Sandbox | None, options: Namespace) -> tuple[int, bool]:
    """The seed, and whether another run will have it too."""
    if options.seed is not None:
        if sandbox and not sandbox.hides_processes:
            raise ValueError(
                "nothing was run: without bubblewrap, a solution could read --seed from the list of"
                f" processes. Leave it out, and write the number in the file {str(SEED_FILE)!r}"
            )
        return options.seed, True
    is_handed_in = options.gradescope and any(lies_in(SEED_FILE, Path(s)) for s in options.sources)
    seed = None if is_handed_in else kept_seed()
    if seed is not None:
        return seed, True
    seed = secret_seed()
    if options.gradescope:  # each submission gets new tests, so its results need not be hidden
        return seed, False
    keep_seed(seed)
    return seed, True


def _test(sheet: MarkSheet, options: Namespace, submission: Submission) -> Grade:
    examiner = Examiner(submission, options.enforce_limits)
    try:
        result = grade(examiner, sheet.tests)
    except UnusableError as error:
        result = Grade(error.verdict)
    if not (options.feedback or options.gradescope):
        return result
    lines = explanation(
        examiner,
        sheet.tests,
        result,
        tests_are_fixed=sheet.tests_are_fixed,
        hides_results=sheet.tests_are_fixed and bool(options.gradescope),
    )
    return result._replace(explanation=tuple(lines))


def _parse(arguments: list[str]) -> Namespace:
    parser = Parser(
        "grade",
        "--judge NAME [OPTIONS] SOURCE_OR_FOLDER...\n"
        "       %(prog)s --judge NAME [OPTIONS] --students FOLDER_OR_ZIP",
    )
    parser.add_judge()
    add = parser.add_argument
    add("sources", nargs="*", metavar="SOURCE_OR_FOLDER", help="each source file is one solution")
    add("--students", type=Path, metavar="FOLDER_OR_ZIP", help="each thing in it is one's work")
    not_utf8 = "of a gradebook, and of names in a zip, that are not UTF-8"
    add("--encoding", type=_encoding, default="utf-8", help=not_utf8)
    confined = "confine each solution, as by default; or run it with your rights"
    add("--sandbox", action=BooleanOptionalAction, default=True, help=confined)
    add("--tests", type=Path, metavar="FOLDER", help="use its *.in files as the tests")
    add("--seed", type=seed, help=f"of the generated tests (default: a secret in {SEED_FILE})")
    add("--points", type=_positive, metavar="N", help="full marks (default: the groups', or 100)")
    add("--csv", type=Path, nargs="?", const="-", metavar="FILE.csv", help="write CSV, or print it")
    add("--gradebook", type=Path, metavar="EXPORT.csv", help="Canvas's or Moodle's; --csv fills it")
    add("--assignment", metavar="NAME", help="the column of --gradebook to fill")
    add("--regrade", action="store_true", help="replace the grades that --gradebook already holds")
    add("--feedback", type=Path, metavar="FOLDER", help="write a text file for each student")
    add("--gradescope", type=Path, metavar="FILE.json", help="write one student's results.json")
    add("--junit", type=Path, metavar="FILE.xml", help="write a JUnit report")
    add("--overwrite", action="store_true", help="replace output files that exist")
    usual = f"default: twice the judge's limit, and at least {LEAST_MEMORY_CAP}"
    add("--memory", type=_positive, metavar="MB", help=f"where a run is stopped ({usual})")
    options = running.parsed(parser, arguments, "solutions")
    options.prints_csv = options.csv and options.csv.suffix.lower() != ".csv"
    if options.prints_csv:  # a solution that follows --csv is never taken for the file to write
        options.sources[:0] = [] if options.csv == Path("-") else [str(options.csv)]
        options.csv = None
    for option, ending in (("gradescope", ".json"), ("junit", ".xml")):
        if (path := getattr(options, option)) and path.suffix.lower() != ending:
            parser.error(f"--{option} needs the name of a {ending} file, not {str(path)!r}")
    if bool(options.sources) == bool(options.students):
        parser.error("give the source files to grade, or folders of them; or else --students")
    if options.gradebook and not (options.students and (options.csv or options.prints_csv)):
        parser.error("--gradebook needs --students and --csv, which writes the filled copy")
    if options.assignment is not None and not options.gradebook:
        parser.error("--assignment names a column of --gradebook")
    if options.regrade and not options.gradebook:
        parser.error(
            "--regrade replaces grades in a --gradebook; to replace a file, use --overwrite"
        )
    return options


def _positive(text: str) -> Fraction:
    with suppress(ValueError):
        if 0 < float(text) < 1e12:
            return Fraction(text)
    raise ArgumentTypeError(f"give a positive number, not {text!r}")


def _encoding(name: str) -> str:
    try:
        "a".encode(name)
    except LookupError:
        raise ArgumentTypeError(f"no text encoding is named {name!r}") from None
    return codecs.lookup(name).name


def _works(judge: Judge, options: Namespace) -> Mapping[str, Work]:
    if options.students:
        works = students_in(options.students, options.encoding)
        if not works:
            raise ValueError(f"there is no student's work in {str(options.students)!r}")
        if len(works) == 1:
            check_lone_student(works, judge, options.function, options.encoding)
    elif options.gradescope:
        works = {}
        for path in map(Path, options.sources):
            file = on_disk(path.resolve(strict=True), (path.name,))  # a slip is no mark of 0
            works[str(path)] = list(in_folder(path)) if path.is_dir() else [file]
    else:
        paths = _source_files(options.sources)
        return {path: path for path in paths if not any(map(Path(path).samefile, judge.drivers))}
    if options.gradescope and len(works) > 1:
        raise ValueError("--gradescope is for one student; give one file, folder or zip")
    return works


def _source_files(sources: list[str]) -> list[str]:
    """Each file that is named, and the source files within each folder."""
    paths, others = list[Path](), list[Path]()
    for source in map(Path, sources):
        source.stat()  # a slip in a name is refused before the long work
        within = (source.joinpath(*each.parts) for each in in_folder(source))
        for path in within if source.is_dir() else [source]:
            if path.is_file() and (path == source or language_of(path)):
                paths.append(path)
            elif path.is_symlink() or not path.is_dir() or not os.access(path, os.R_OK):
                others.append(path)
    if not paths:
        raise ValueError(f"there is no source file in {', '.join(map(repr, sources))}")
    for path in sorted(set(others) - set(paths)):
        running.note(f"{path} is skipped: no source file")
    return list(map(str, paths))
