"""Searches for an input that a submission gets wrong, shrinks it, and says why it fails."""

from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from itertools import chain, islice
from math import inf
from time import monotonic

from coinsrow._checker.cases.search_order import FunctionOrder, SearchOrder
from coinsrow._checker.cases.shrinking import shrink
from coinsrow._checker.checking.causes import explained
from coinsrow._checker.checking.examiner import Examiner
from coinsrow._checker.checking.submission import Case
from coinsrow._checker.judges.forms import Games
from coinsrow._checker.verdict import ACCEPTED, TOO_LARGE, TOO_SLOW, Verdict

MOST_SHRINKING_RUNS = 300
MOST_SHRINKING_SECONDS = 20

_AHEAD = 3  # inputs under way for each job
_LONG = 90  # seconds; a search that will take longer says so early


class Search:
    """Its attributes show how far it has come, so an interrupt loses nothing that was found."""

    def __init__(
        self, examiner: Examiner, seed: int, runs: int | None = None, jobs: int = 1
    ) -> None:
        self.examiner = examiner
        self._jobs = jobs
        submission = examiner.submission
        order = FunctionOrder if submission.is_function else SearchOrder
        several_games = submission.is_function or submission.form.several_games
        self.order = order(examiner.judge, several_games, seed, runs)
        self.runs = self.shrinking_runs = self.games = 0
        self.peaks = Verdict()  # the most time and memory of any run
        self.verdict = Verdict()  # the simplest failure so far

    def run(self, warn: Callable[[float], None] = lambda seconds: None) -> Verdict:
        """`warn` is called once, with an estimate in seconds, if the search will be long."""
        self._find(warn)
        # Shrinking would end on an input that passes a limit only now and then.
        if self.verdict.kind not in (ACCEPTED, TOO_SLOW, TOO_LARGE):
            self._shrink()
        if self.verdict.failed:
            self.verdict = explained(self.examiner, self.verdict)
        return self.verdict

    def _find(self, warn: Callable[[float], None]) -> None:
        """Runs the inputs until one fails.

        For the estimate, a run costs a fixed time to start, and more in proportion to its weight.
        """
        order = self.order
        starting = inf  # seconds for each run
        solving = 0.0  # seconds for each unit of weight
        has_warned = False
        with closing(self._results()) as results:
            for verdict, seconds in results:
                self.runs += 1
                self.games += len(verdict.games)
                if self.examiner.is_held_to_limits(verdict.games):
                    self.peaks = self.peaks.with_peaks_of(verdict)
                if verdict.failed:
                    self.verdict = verdict
                    return
                starting = min(starting, seconds)
                solving = max(solving, (seconds - starting) / max(order.weight(verdict.games), 1))
                total = (starting * order.runs + solving * order.total_weight()) / self._jobs
                # The first run may be slow by chance.
                if total > _LONG and 1 < self.runs < order.runs and not has_warned:
                    has_warned = True
                    warn(total)

    def _results(self) -> Generator[tuple[Verdict, float], None, None]:
        """Verdicts and seconds in the inputs' order, so many jobs find what one job would."""
        inputs = iter(self.order)
        submission = self.examiner.submission
        under_way: deque[tuple[Games, Future[tuple[Verdict, float]]]] = deque()
        threads = ThreadPoolExecutor(self._jobs)
        try:
            while self._jobs > 1:
                for games in islice(inputs, _AHEAD * self._jobs - len(under_way)):
                    under_way.append((games, threads.submit(self._timed, games)))
                if not under_way:
                    break
                verdict, seconds = under_way[0][1].result()
                if verdict.failed and submission.shares_files:
                    break  # runs may have disturbed each other, so the rest go one at a time
                yield verdict, seconds
                under_way.popleft()
        finally:
            with submission.cancelling():
                threads.shutdown(cancel_futures=True)
        yield from map(self._timed, chain((games for games, _ in under_way), inputs))

    def _timed(self, games: Games) -> tuple[Verdict, float]:
        began = monotonic()
        return self.examiner.examine(Case(games)), monotonic() - began

    def _shrink(self) -> None:
        deadline = monotonic() + MOST_SHRINKING_SECONDS

        def fails_alike(games: Games) -> bool:
            verdict = self.examiner.attempt(games)
            self.shrinking_runs += 1
            is_alike = verdict.kind == self.verdict.kind
            if is_alike:
                self.verdict = verdict
            return is_alike

        def may_go_on() -> bool:
            runs = self.shrinking_runs  # the first, on the missed game alone, is always made
            return not runs or (runs < MOST_SHRINKING_RUNS and monotonic() < deadline)

        found = self.verdict
        shrink(found.games, self.examiner.judge.bounds, fails_alike, may_go_on, found.missed)
