"""coinsrow check"""

import sys
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from html import escape
from os.path import getsize, isfile
from pathlib import Path
from typing import TextIO

from coinsrow._checker.checking.known_mistakes import (
    answers,
    name_constant,
    name_mistake,
    name_prompts,
)
from coinsrow._checker.checking.verifying import compare_tokens, room_for_lists, verify
from coinsrow._checker.judges.forms import Games
from coinsrow._checker.judges.judge import Judge
from coinsrow._checker.judges.named import find_judge
from coinsrow._checker.rules.judged import k_of
from coinsrow._checker.verdict import SPARE_OUTPUT, WRONG_ANSWER, WRONG_FORMAT, Verdict, decode
from coinsrow._cli.inputs import read_path
from coinsrow._cli.parser import Parser
from coinsrow._cli.printing import describe, report

_FAIL = "FAIL"  # testlib's word for a fault that is not the contestant's
_STATUS = {WRONG_ANSWER: 1, WRONG_FORMAT: 2, _FAIL: 3}  # testlib's; the next two go by it
_KATTIS_STATUS = (42, 43, 43, 3)
_XML_OUTCOMES = ("accepted", "wrong-answer", "presentation-error", "fail")
_LARGEST_DIAGNOSED = 1 << 22  # bytes of input


def main(arguments: list[str]) -> int:
    parser = Parser(
        "check",
        "--judge NAME INPUT OUTPUT [ANSWER [REPORT]]\n"
        "       %(prog)s --judge NAME --protocol kattis INPUT ANSWER FEEDBACK_DIR < OUTPUT",
    )
    parser.add_judge()
    add = parser.add_argument
    add("--protocol", choices=("testlib", "kattis"), default="testlib", help="oj uses testlib")
    add("paths", nargs="*", metavar="FILES", help="OUTPUT may be -; REPORT is written to")
    parser.add_encoding()
    add("--testset", "--group", metavar="NAME", help="ignored; testlib's callers pass them")
    try:
        options, surplus = parser.parse_known_intermixed_args(arguments)
        is_kattis = options.protocol == "kattis"
        verdict = _kattis(options) if is_kattis else _testlib(options, surplus)
    except Exception as error:  # any other status would blame the contestant
        is_kattis, verdict = False, Verdict(_FAIL, describe(error))
    report(_line(verdict), sys.stderr)
    status = _STATUS.get(verdict.kind, 0)
    return _KATTIS_STATUS[status] if is_kattis else status


def _testlib(options: Namespace, surplus: list[str]) -> Verdict:
    if surplus not in ([], ["-appes"], ["-APPES"]):
        raise ValueError(f"unrecognized arguments: {' '.join(surplus)}")
    if not 2 <= len(options.paths) <= 4:
        raise ValueError("expected INPUT OUTPUT [ANSWER [REPORT]]")
    given, output, answer, path = [*options.paths, "", ""][:4]
    verdict = _check(options, given, output, answer)
    # After a slip such as tests/*.in, the fourth file is a test and no report.
    if path and not (verdict.kind == _FAIL and isfile(path) and getsize(path)):
        outcome = _XML_OUTCOMES[_STATUS.get(verdict.kind, 0)]
        xml = f'<result outcome="{outcome}">{escape(verdict.details)}</result>'
        Path(path).write_text(xml if surplus else verdict.details, encoding="utf-8")
    return verdict


def _kattis(options: Namespace) -> Verdict:
    if len(options.paths) < 3:
        raise ValueError("expected INPUT ANSWER FEEDBACK_DIR, with the output on standard input")
    given, answer, feedback = options.paths[:3]
    verdict = _check(options, given, "-", answer)
    Path(feedback, "judgemessage.txt").write_text(_line(verdict) + "\n", encoding="utf-8")
    return verdict


def _check(options: Namespace, given: str, output_path: str, answer: str) -> Verdict:
    try:
        judge = find_judge(options.judge)
        judged, most = read_path(given, options.encoding, partial(_checker, judge))
        jury = judged(decode(Path(answer).read_bytes())) if answer else Verdict()
    except (ValueError, OSError) as error:
        return Verdict(_FAIL, describe(error))
    if jury.failed:
        return Verdict(_FAIL, f"the jury's answer is itself wrong: {jury.details}")

    try:
        with sys.stdin.buffer if output_path == "-" else open(output_path, "rb") as file:
            output = file.read(most + 1)
    except OSError as error:
        return Verdict(WRONG_FORMAT, f"the output cannot be read: {describe(error)}")
    if len(output) > most:
        return Verdict(WRONG_FORMAT, f"surplus output: more than {most:,} bytes")
    verdict = judged(text := decode(output))
    # Mistakes are replayed in plain Python, on a second reading that a pipe would not allow.
    if verdict.failed and isfile(given) and getsize(given) <= _LARGEST_DIAGNOSED:
        games = read_path(given, options.encoding, judge.form.games)
        if cause := _cause(judge, games, text, verdict):
            return verdict._replace(details=f"{verdict.details}; {cause}")
    return verdict


def _cause(judge: Judge, games: Games, output: str, failure: Verdict) -> str | None:
    if failure.kind == WRONG_FORMAT:
        return name_prompts(judge, judge.answer(games), output)
    found = list(answers(judge, games, output))
    return name_constant(judge, found) or name_mistake(judge, found)


def _checker(judge: Judge, stream: TextIO) -> tuple[Callable[[str], Verdict], int]:
    """What judges an output for this input, and the most bytes that one may have."""
    if not judge.choices:
        expected = judge.answer_text(stream)
        return partial(compare_tokens, judge, expected), 2 * len(expected) + SPARE_OUTPUT
    rows = list(judge.form.rows(stream))
    for size, k in {(len(row), k_of(row)) for row in rows}:  # no answer is the jury's fault
        judge.check_size(size, k)
    most = len(rows) * (len(judge.output) + 100) + room_for_lists(judge, rows)
    return partial(verify, judge, rows), most + SPARE_OUTPUT


def _line(verdict: Verdict) -> str:
    return f"{verdict.kind if verdict.failed else 'ok'} {verdict.details}"
