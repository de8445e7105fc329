"""coinsrow stress"""

import re
import shlex
import subprocess
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from random import randrange

from coinsrow._checker.cases.search_order import FunctionOrder, SearchOrder
from coinsrow._checker.checking.causes import explained
from coinsrow._checker.checking.examiner import Examiner
from coinsrow._checker.checking.report import cause_lines, excerpt, failure_lines, is_cut
from coinsrow._checker.checking.searching import Search
from coinsrow._checker.checking.submission import Submission, UnusableError
from coinsrow._checker.judges.named import find_judge
from coinsrow._checker.languages.catalogue import language_of, other_language_of, read_source
from coinsrow._checker.languages.main_or_function import built
from coinsrow._checker.languages.programs import Command
from coinsrow._checker.languages.reading.choosing import judges_of
from coinsrow._checker.process.runner import Runner
from coinsrow._checker.verdict import Verdict, decode
from coinsrow._cli.checker import running
from coinsrow._cli.checker.own_tests import read_input
from coinsrow._cli.checker.saving import check_writable, save
from coinsrow._cli.parser import Parser
from coinsrow._cli.printing import report
from coinsrow._cli.progress import Progress
from coinsrow._input.options import at_least

# As every judge's input is written, and as an editor may have saved it again.
_AN_INPUT = re.compile(
    r"""
    (?:
        (?: \[[-\d,]*\] | [-\d ]* )      # [4,-6,2] or 4 -6 2
        (?: \r?\n | \Z )
    )*+
    """,
    re.VERBOSE,
)


def main(arguments: list[str]) -> int:
    options = _parse(arguments)
    try:
        with running.stopped_in_good_order(), Runner() as runner, ExitStack() as stack:
            submissions = _submissions(options, runner, stack)
            running.warn_if_slow(submissions[0].judge)
            check = _rerun if options.input else _stress
            for submission in submissions:
                for note in submission.notes:
                    running.note(note)
                if status := check(Examiner(submission, options.enforce_limits), options):
                    return status
            return 0
    except UnusableError as error:
        for line in excerpt(error.verdict.errors):
            report(line, sys.stderr)
        raise ValueError(" ".join(excerpt(str(error)))) from None


def _submissions(options: Namespace, runner: Runner, stack: ExitStack) -> Sequence[Submission]:
    judge = None if options.judge is None else find_judge(options.judge)
    if judge and options.command:
        return [Command(options.command, judge, options.timeout, runner)]
    source = read_source(options.source, judge)
    if not judge:
        if len(names := judges_of(source)) != 1:
            choices = " or ".join(names) or "NAME, one of `coinsrow judges`"
            raise ValueError(f"{source.name!r} does not show its judge; add --judge {choices}")
        options.judge, judge = names[0], find_judge(names[0])
    with Progress():
        saved = stack.enter_context(built(source, judge, options.timeout, runner, options.function))
        for program in saved:
            program.add_sanitizers()
            if options.input:
                program.show_prints()
    return saved


def _parse(arguments: list[str]) -> Namespace:
    parser = Parser(
        "stress",
        "[--judge NAME] [OPTIONS] SOURCE\n       %(prog)s --judge NAME [OPTIONS] -- COMMAND...",
    )
    parser.add_judge(required=False)
    parser.add_seed()
    add = parser.add_argument
    add("source", nargs="?", metavar="SOURCE", help="it runs with your rights, in no sandbox")
    defaults = f"default: {SearchOrder.default_runs}; for a function, {FunctionOrder.default_runs}"
    add("--runs", type=int, metavar="N", help=f"inputs to try ({defaults})")
    add("--save", type=Path, metavar="FILE", help="write the failing input here, if there is one")
    add("--input", type=Path, metavar="FILE", help="run this one input, and show all it prints")
    split = arguments.index("--") if "--" in arguments else len(arguments)
    options = running.parsed(parser, arguments[:split], "runs")
    options.command = arguments[split + 1 :]
    if bool(options.command) == bool(options.source):
        parser.error("give either a source file or, after --, the command that runs the program")
    if options.command and options.judge is None:
        parser.error("a command needs --judge NAME")
    if options.command and options.function:
        parser.error("--function needs a source file, not a command")
    if options.input and {options.save, options.runs, options.seed} != {None}:
        parser.error("--input runs one input, so it takes no --save, --runs or --seed")
    if options.runs is not None:
        at_least(1, "--runs", options.runs)
    if path := options.save:
        check_writable("--save", path)
        if (real := path.resolve()).is_file() and (language_of(real) or other_language_of(real)):
            parser.error(f"--save would overwrite the source file {str(path)!r}; choose a new name")
    if options.seed is None:
        options.seed = randrange(2**32)
    return options


def _stress(examiner: Examiner, options: Namespace) -> int:
    search = Search(examiner, options.seed, options.runs, options.jobs)
    try:
        with Progress(lambda: search.runs, search.order.runs, " runs"):
            search.run(_warn_of_length)
    finally:  # after Ctrl-C too, what was found is worth having
        if search.verdict.failed:
            _report_failure(search, options)
    if not search.verdict.failed:
        runs = running.counted(search.runs, "run")
        report(f"no failure in {runs} (seed {options.seed})", sys.stdout)
    _report_measurements(examiner, options.judge, search.games, search.peaks)
    return 1 if search.verdict.failed else 0


def _rerun(examiner: Examiner, options: Namespace) -> int:
    case = read_input(examiner.judge, options.input, examiner.submission.is_function)
    verdict = examiner.examine(case)
    lines = list(excerpt(str(verdict)))
    if verdict.failed:
        lines += ["\none right output:" if examiner.judge.choices else "\nexpected:"]
        lines += excerpt(verdict.expected)
    # Nothing is cut here, since the prints are what the user came for.
    lines += ["\nyour output:", *(verdict.output or "(nothing)").splitlines()]
    if verdict.errors:
        lines += ["\nwhat else it printed:", *verdict.errors.splitlines()]
    if verdict.failed and (causes := explained(examiner, verdict).causes):
        lines += ["", *excerpt("\n".join(causes))]
    report("\n".join(lines).expandtabs(4), sys.stdout)
    _report_measurements(examiner, options.judge, len(case.games), verdict)
    return 1 if verdict.failed else 0


def _report_measurements(examiner: Examiner, judge: str, games: int, peaks: Verdict) -> None:
    """They go to standard error, so that a seed repeats standard output."""
    report(f"{judge}: {running.counted(games, 'game')}, {examiner.describe(peaks)}", sys.stderr)
    for warning in examiner.warnings(peaks):
        report(warning, sys.stderr)


def _warn_of_length(seconds: float) -> None:
    if sys.stderr.isatty():
        sys.stderr.write("\r\x1b[K")  # erases the progress bar
    minutes = round(seconds / 60)
    running.note(f"at this pace the search takes about {minutes} minutes; --runs shortens it")


def _report_failure(search: Search, options: Namespace) -> None:
    lines = [*failure_lines(search), f"\nrepeat with: {_command_line(options, search.order.runs)}"]
    try:
        if options.save:
            saved = save(options.save, search.verdict.input.encode(), _holds_an_input)
            lines.append(f"the input is saved in {saved}")
        elif is_cut(search.verdict.input):
            lines.append("for the whole input, add --save FILE")
    finally:
        report("\n".join([*lines, *cause_lines(search)]), sys.stdout)


def _holds_an_input(path: Path) -> bool:
    return bool(_AN_INPUT.fullmatch(decode(path.read_bytes())))


def _command_line(options: Namespace, runs: int) -> str:
    words = ["coinsrow", "stress", "--judge", options.judge, "--seed", str(options.seed)]
    words += ["--runs", str(runs), "--timeout", f"{options.timeout:g}"]
    if options.enforce_limits is not None:
        words.append("--enforce-limits" if options.enforce_limits else "--no-enforce-limits")
    if options.function:
        words += ["--function", options.function]
    words += ["--", *options.command] if options.command else [options.source]
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
