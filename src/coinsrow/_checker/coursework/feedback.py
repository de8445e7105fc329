"""Explains a grade to its author, with a small input that the solution gets wrong.

What a solution printed in a test may be that test, so none is quoted. Nor is the input shrunk from
a test, of which a solution could make shrinking keep any part. It is drawn anew, and knows no more
of the failed tests than their sizes and shapes.
"""

from collections.abc import Iterator, Mapping
from itertools import product
from math import inf
from random import Random

from coinsrow._checker.cases.generators import SHAPES, exposing, make_row, tiny_inputs, tiny_rows
from coinsrow._checker.cases.shrinking import shrink
from coinsrow._checker.checking.examiner import Examiner
from coinsrow._checker.checking.grading import Grade
from coinsrow._checker.checking.report import example_lines, excerpt
from coinsrow._checker.checking.submission import Case, UnusableError
from coinsrow._checker.judges.forms import Games
from coinsrow._checker.languages.reading.source_file import USE_A_COMMAND
from coinsrow._checker.verdict import CRASH, TIME_OUT, TOO_LARGE, TOO_SLOW, Verdict

_SHARE = 1 / 3  # of the tests' CPU time, so that a busy machine finds the same input
_STARTING = 0.05  # seconds for a run beyond its own; confining it takes about half as long
_SHORT = 12  # coins
_SLOW_KINDS = (TIME_OUT, TOO_SLOW, TOO_LARGE)


def explanation(
    examiner: Examiner,
    tests: Mapping[str, Case],
    result: Grade,
    *,
    tests_are_fixed: bool,
    hides_results: bool,
) -> Iterator[str]:
    """Where results are hidden, it does not say which test failed, or how."""
    judge, causes = examiner.judge, [result.verdict.guess]
    try:
        if not result.tests:  # a test has shown it to be unusable; so will a row that is no secret
            examiner.attempt([make_row(judge, Random(0), "random", judge.bounds.sizes[0])])
        example = small_failure(examiner, tests, result, tests_are_fixed)
    except UnusableError as error:
        yield from obstacle(error.verdict)
        return
    if example.failed:
        yield "The smallest input that was found on which it fails gives"
        yield from (*excerpt(str(example)), *example_lines(judge, example))
        causes[:0] = [*examiner.submission.causes(example), *example.causes]
    elif hides_results:
        causes = []
    elif name := next((name for name, each in result.tests.items() if each.failed), ""):
        first = result.tests[name]
        measured = f": {first.details}" if first.kind in _SLOW_KINDS else "."
        yield f"It first fails on a test with n = {max(map(len, tests[name].games)):,}{measured}"
    risks = () if hides_results else examiner.risks(result.verdict)
    warnings = (f"warning: {each}" for each in risks)
    yield ""
    for cause in (*causes, *warnings, *examiner.submission.notes):
        yield from excerpt(cause)


def obstacle(verdict: Verdict) -> list[str]:
    cause = verdict.details.removesuffix(f"; or {USE_A_COMMAND}")  # which is no advice here
    return [*excerpt(cause), *excerpt(verdict.errors)]


def small_failure(
    examiner: Examiner, tests: Mapping[str, Case], result: Grade, tests_are_fixed: bool
) -> Verdict:
    """It stands as accepted if none is found in the time."""
    if not (failures := [each for each in result.tests.values() if each.failed]):
        return Verdict()
    smallest, next_cost = Verdict(), failures[0].seconds + _STARTING
    time_left = _SHARE * sum(each.seconds + _STARTING for each in result.tests.values())
    if result.verdict.kind == CRASH:  # only an example can show its message, so one is tried
        time_left = max(time_left, next_cost)
    hidden = {hash(tuple(row)) for case in tests.values() if tests_are_fixed for row in case.games}

    def has_time() -> bool:
        return next_cost <= time_left

    def fails(games: Games) -> bool:
        nonlocal smallest, next_cost, time_left
        if not (games := [row for row in games if hash(tuple(row)) not in hidden]):
            return False
        verdict = examiner.attempt(games)
        # One that sleeps until it is stopped takes long, and no CPU time.
        next_cost = inf if verdict.kind == TIME_OUT else verdict.seconds + _STARTING
        time_left -= next_cost
        if is_alike := verdict.kind == smallest.kind if smallest.failed else verdict.failed:
            smallest = verdict
        return is_alike

    suspects = _suspects(examiner, tests, result)
    while has_time() and not smallest.failed and (games := next(suspects, None)):
        fails(games)
    if smallest.failed:
        shrink(smallest.games, examiner.judge.bounds, fails, has_time, smallest.missed)
    return smallest


def _suspects(examiner: Examiner, tests: Mapping[str, Case], result: Grade) -> Iterator[Games]:
    """Inputs that are likely to fail, the cheap first, within the first group that failed."""
    judge, submission, random = examiner.judge, examiner.submission, Random("no --seed gives this")
    failed = {name: tests[name] for name, each in result.tests.items() if each.failed}
    first = next(iter(failed.values()))
    if result.verdict.kind in _SLOW_KINDS and max(map(len, first.games)) > _SHORT:
        return  # what is too slow on a long row is mostly right on a short one
    judge = next((judge.within(each) for each in judge.groups if each.name == first.group), judge)
    if submission.is_function or submission.form.several_games:
        yield from ([r] for r in tiny_rows(judge.bounds) if f"row {r}:" in result.verdict.details)
        yield from tiny_inputs(judge.bounds, submission.is_function)[:1]
    mistakes = [each for each in judge.mistakes if each in result.verdict.guess]
    for mistake, size in product(mistakes, judge.bounds.sizes_near(3, 6)):
        yield [exposing(judge, random, mistake, size)]
    names = [name for name in failed if failed[name].group == first.group]
    for other_shape, name in product(("", "", *SHAPES), names):
        sizes = list(map(len, failed[name].games))
        own = next((shape for shape in SHAPES if name.endswith(f"-{shape}")), "random")
        for small in (True, False) if max(sizes) <= _SHORT else (False,):
            yield [make_row(judge, random, other_shape or own, size, small) for size in sizes]
