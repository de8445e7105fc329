"""Runs a submission that failed some more, to say why it failed."""

from collections.abc import Iterable, Iterator
from copy import copy
from functools import partial
from random import Random

from coinsrow._checker.cases.generators import exposing, make_row
from coinsrow._checker.checking.examiner import PYPY, Examiner
from coinsrow._checker.checking.known_mistakes import (
    Answer,
    answers,
    name_constant,
    name_mistake,
    name_prompts,
)
from coinsrow._checker.judges.judge import LISTS
from coinsrow._checker.rules.judged import Mistake, k_of
from coinsrow._checker.verdict import (
    TIME_OUT,
    TOO_LARGE,
    TOO_SLOW,
    WRONG_ANSWER,
    WRONG_FORMAT,
    Verdict,
)

_NEVER_READS = (
    "it never reads its input: read the games from standard input, or have a function called"
    " with --function NAME"
)
_MOST_TRIED_ALONE = 10  # games
_FEWEST_ZEROS = 10  # on fewer, even a search with no cache is quick
_GROWING_ROWS = 12, 64  # coins; no polynomial of a low degree grows steeply between these
_MEASURABLE = 0.2  # seconds, beyond those of starting up
_SHORTEST_HALVED = 100  # coins; on fewer, starting up takes most of the time


def explained(examiner: Examiner, failure: Verdict) -> Verdict:
    """The failure with its causes: what the tools say, and the first guess that has evidence."""
    submission, findings = examiner.submission, []
    if failure.kind == TOO_LARGE:
        return failure
    if failure.kind == TOO_SLOW:
        guess = _exponential(examiner, failure) or (PYPY if submission.is_cpython else "")
    elif failure.answered and not submission.seems_to_read and _prints_alike(examiner, failure):
        guess = _NEVER_READS  # so nothing else about its answer matters
    else:
        findings = [*submission.causes(failure), *failure.causes]
        guess = next(filter(None, _guesses(examiner, failure)), "")
    return failure._replace(causes=tuple(filter(None, [*findings, guess])), guess=guess)


def _random_rows(examiner: Examiner, sizes: Iterable[int]) -> list[list[int]]:
    random = Random(0)
    return [make_row(examiner.judge, random, "random", size) for size in sizes]


def _prints_alike(examiner: Examiner, failure: Verdict) -> bool:
    rows = _random_rows(examiner, examiner.judge.bounds.sizes_near(5, 8))
    return all(examiner.attempt([row]).output == failure.output for row in rows)


def _guesses(examiner: Examiner, failure: Verdict) -> Iterator[str | None]:
    """Each takes more runs, which are made only if those before it come to nothing."""
    judge, games, submission = examiner.judge, failure.games, examiner.submission
    if submission.is_function and failure.answered and failure.output.strip():
        if set(failure.output.split()) <= {"None", "undefined"}:
            yield "it returns nothing: does it print its answer, and not return it?"
        if '"' in failure.output:
            yield "it returns text where a number is asked for"
        if any(name in LISTS for name, _ in judge.returns) and "[" not in failure.output:
            yield "it returns no list, but the choice itself is asked for"
    if failure.kind == WRONG_FORMAT and not submission.is_function:
        yield name_prompts(judge, failure.expected, failure.output)
    are_few = 1 < len(games) <= _MOST_TRIED_ALONE and failure.kind != TIME_OUT
    if are_few and not any(examiner.attempt([row]).failed for row in games):
        yield "each game passes alone, but one fails after another: is something left uncleared?"
    if submission.form == judge.form.wrapped and judge.form.write(games) != failure.input:
        unwrapped = copy(submission)
        unwrapped.form = judge.form
        if not Examiner(unwrapped).attempt(games).failed:
            yield "it passes with the values on one line, but this judge wraps them over several"
    if failure.kind == TIME_OUT:
        yield _exponential(examiner, failure)
        yield from _slowness(examiner, failure)
    elif failure.answered and (given := list(answers(judge, games, failure.output))):
        if failure.kind == WRONG_ANSWER:
            yield _constant(examiner, given[0])
        yield name_mistake(judge, given, partial(_probe, examiner))


def _exponential(examiner: Examiner, failure: Verdict) -> str | None:
    """Times ever longer rows, two coins apart, up to the first that takes a measurable time."""
    bounds, (least, most) = examiner.judge.bounds, _GROWING_ROWS
    longest = min(most, max(map(len, failure.games)))
    sizes = bounds.sizes_near(least, longest)[:: 2 if bounds.sizes.step == 1 else 1]
    times: list[float] = []
    for row in _random_rows(examiner, sizes if longest > least and sizes[-1] <= most else ()):
        if not (verdict := examiner.attempt([row])).answered:
            break
        times.append(verdict.seconds)
        if (work := verdict.seconds - min(times)) > _MEASURABLE:
            # Even the Fibonacci numbers grow sevenfold in four steps.
            if len(times) < 3 or work < 3 * (times[-3] - min(times)):
                break
            return (
                f"its time grows exponentially, from {times[-3]:.2f} s on"
                f" {len(row) - 2 * sizes.step} coins to {times[-1]:.2f} s on {len(row)}:"
                " is each subproblem solved only once?"
            )
    return None


def _slowness(examiner: Examiner, failure: Verdict) -> Iterator[str]:
    bounds, games, longest = examiner.judge.bounds, failure.games, max(failure.games, key=len)
    is_zeros = longest.count(0) >= max(len(longest) - 1, _FEWEST_ZEROS)
    if is_zeros and not examiner.attempt(_random_rows(examiner, map(len, games))).failed:
        yield "it is in time on as many other values: does a cache take 0 to mean empty?"
    if min(map(len, games)) >= _SHORTEST_HALVED:
        halves = (row[: bounds.sizes_near(0, len(row) // 2)[-1]] for row in games)
        half = examiner.attempt(list(map(bounds.mend, halves, map(k_of, games))))
        if not half.failed and half.seconds > failure.seconds / 20:  # as any cubic would take
            advice = f"; {PYPY}" if examiner.submission.is_cpython else ""
            took = f"half as many coins take {half.seconds:.1f} s"
            yield f"{took}, so it may be only slow; raise --timeout{advice}"


def _constant(examiner: Examiner, first: Answer) -> str | None:
    """Tries eight rows on which its first answer is wrong, and four on which that is right."""
    judge, given = examiner.judge, list[Answer]()
    drawn = _random_rows(examiner, Random(0).choices(judge.bounds.sizes_near(1, 12), k=200))
    drawn.sort(key=lambda row: first._replace(row=row).is_right(judge))
    for row in drawn[:8] + drawn[-4:]:
        given += answers(judge, [row], examiner.attempt([row]).output)
        if not given or given[-1].row != row or given[-1].tokens != first.tokens:
            return None
    return name_constant(judge, given)


def _probe(examiner: Examiner, suspects: Iterable[Mistake]) -> Iterator[Answer]:
    """Answers to rows long enough for mistakes to differ; on a shrunk row many coincide."""
    judge, random = examiner.judge, Random(0)
    sizes = judge.bounds.sizes_near(9, 16)
    rows = [
        make_row(judge, random, shape, random.choice(sizes), random.random() < 0.5)
        for shape in ("random", "anti-greedy", "anti-parity") * 4
    ]
    # Where the answer is true or false, few rows would tell a suspect from a right program.
    rows += [exposing(judge, random, mistake, size) for mistake in suspects for size in sizes[:4]]
    for row in rows:
        if not (verdict := examiner.attempt([row])).answered:
            return
        yield from answers(judge, [row], verdict.output)
