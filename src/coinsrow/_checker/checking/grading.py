"""Runs one submission on a test set."""

from collections.abc import Iterator, Mapping
from functools import reduce
from typing import NamedTuple

from coinsrow._checker.cases.generators import in_inputs, tiny_inputs
from coinsrow._checker.cases.test_set import named_tests
from coinsrow._checker.checking.causes import explained
from coinsrow._checker.checking.examiner import Examiner
from coinsrow._checker.checking.submission import Case
from coinsrow._checker.judges.bounds import Bounds
from coinsrow._checker.judges.judge import Judge
from coinsrow._checker.verdict import Verdict

_MOST_RUNAWAYS = 2  # each takes long, and most of the larger tests would end alike
_SMALL_TEST = 2000  # coins
_SMALL_GAME = 150  # coins, where the usual solution takes O(n^2) time


class Grade(NamedTuple):
    verdict: Verdict  # of the first test that failed, with the peaks of all
    tests: Mapping[str, Verdict] = {}  # those that were run
    groups: Mapping[str, Verdict] = {}  # each one's first failure, if the judge has groups
    explanation: tuple[str, ...] = ()  # lines for its author, which give away no test
    has_source: bool = True  # false if no source file could be read, so nothing was judged

    @property
    def passed(self) -> int:
        return sum(not test.failed for test in self.tests.values())

    def with_note(self, note: str) -> "Grade":
        """For the teacher and the author alike."""
        verdict = self.verdict._replace(causes=(*self.verdict.causes, note))
        return self._replace(verdict=verdict, explanation=(*self.explanation, note))


def generated_tests(judge: Judge, seed: int) -> dict[str, Case]:
    tests = named_tests(judge, seed)
    return {name: Case(games, name.rpartition("/")[0], is_generated=True) for name, games in tests}


def in_groups(judge: Judge, tests: Mapping[str, Case]) -> dict[str, Case]:
    """Puts each of a teacher's tests in the group that its folder names, or the first that fits."""
    for name, case in tests.items() if judge.groups else ():
        named = [group for group in judge.groups if group.name in name.split("/")[:-1]]
        fitting = [g for g in named or judge.groups if all(map(g.bounds.admit, case.games))]
        if not fitting:
            which = named[0].name if named else "any group"
            raise ValueError(f"the test {name!r} is not within the limits of {which}")
        case.group = fitting[0].name
    for group in judge.groups:
        if all(case.group != group.name for case in tests.values()):
            raise ValueError(f"{group.name} has no test; put some in a folder of that name")
    return dict(tests)


def grade(examiner: Examiner, tests: Mapping[str, Case]) -> Grade:
    results: dict[str, Verdict] = {}
    groups: dict[str, Verdict] = {}
    overall, notes = Verdict(), []
    parts = {group.name: group.bounds for group in examiner.judge.groups}
    for group, bounds in (parts or {"": examiner.judge.bounds}).items():
        own = {name: case for name, case in tests.items() if case.group == group}
        groups[group] = Verdict()
        for name, verdict in _verdicts(examiner, own, bounds):
            # A class's outputs would fill the memory, so none is kept.
            results[name] = Verdict(verdict.kind, verdict.details).with_peaks_of(verdict)
            if verdict.failed and not groups[group].failed:
                groups[group] = Verdict(verdict.kind, f"test {name}: {verdict.details}")
            if verdict.failed and not overall.failed:
                found, details = explained(examiner, verdict), groups[group].details
                overall = Verdict(found.kind, details, causes=found.causes, guess=found.guess)
        if (run := len(own.keys() & results)) < len(own):
            reason = f"a run of {group}" if group else f"{_MOST_RUNAWAYS} runs"
            notes.append(f"not run past test {run}, as {reason} had to be stopped")
    overall = reduce(Verdict.with_peaks_of, results.values(), overall)
    causes = (*overall.causes, *(notes or examiner.warnings(overall)), *examiner.submission.notes)
    return Grade(overall._replace(causes=causes), results, groups if parts else {})


def _verdicts(
    examiner: Examiner, tests: Mapping[str, Case], bounds: Bounds
) -> Iterator[tuple[str, Verdict]]:
    """The tiny rows earn nothing. They come last, and cost a test if nothing else has failed."""
    has_failed, stopped = False, 0
    passed = _passed_together(examiner, tests)
    for name, case in tests.items():
        verdict = passed[name] if name in passed else examiner.examine(case)
        yield name, verdict
        has_failed |= verdict.failed
        stopped += verdict.was_stopped and verdict.failed
        if stopped == (1 if case.group else _MOST_RUNAWAYS):  # one failure loses a group
            return
    name = next((name for name, case in tests.items() if case.is_generated), "")
    if name and not has_failed and (failure := _tiny_failure(examiner, bounds)):
        yield name, failure


def _passed_together(examiner: Examiner, tests: Mapping[str, Case]) -> dict[str, Verdict]:
    """Starting a function costs more than a small test, so all of those are first tried in one run.

    If that is right and within the limits of one test, each has passed. Otherwise none has yet.
    """
    if not examiner.submission.is_function:
        return {}
    longest = _SMALL_GAME if examiner.judge.rule.is_usually_quadratic else _SMALL_TEST
    lengths = {name: list(map(len, case.games)) for name, case in tests.items()}
    small = [name for name, n in lengths.items() if max(n) <= longest and sum(n) <= _SMALL_TEST]
    if len(small) < 2:
        return {}
    together = Case([row for name in small for row in tests[name].games])
    together.is_hurried = True
    verdict = examiner.examine(together)
    if verdict.failed or not examiner.is_within_limits(verdict):
        return {}
    each = Verdict(seconds=verdict.seconds / len(small), megabytes=verdict.megabytes)
    return dict.fromkeys(small, each) | {small[-1]: each.with_peaks_of(verdict)}


def _tiny_failure(examiner: Examiner, bounds: Bounds) -> Verdict | None:
    submission = examiner.submission
    if not (submission.is_function or submission.form.several_games):
        return None
    for games in tiny_inputs(bounds, submission.is_function):
        if not (verdict := examiner.attempt(games)).failed:
            continue
        row = games[verdict.missed]
        if (alone := examiner.attempt([row])).failed:
            return alone._replace(details=f"on the tiny row {row}: {alone.details}")
        # What it spends on each game adds up, so it is tried on no more than a test may hold.
        if len(games) > bounds.games and (verdict.was_stopped or not submission.is_function):
            fewer = map(examiner.attempt, in_inputs(games, bounds.games))
            verdict = next((each for each in fewer if each.failed), Verdict())
        if verdict.failed:
            details = f"on {len(verdict.games)} tiny rows in one run: {verdict.details}"
            return verdict._replace(details=details, seconds=0, megabytes=0)
    return None
