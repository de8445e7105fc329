"""Puts games to a submission, and judges its output, time and memory."""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from coinsrow._checker.checking.submission import Case, Submission
from coinsrow._checker.checking.verifying import compare, room_for_lists
from coinsrow._checker.judges.forms import Games
from coinsrow._checker.judges.judge import TRUTHS, Judge
from coinsrow._checker.verdict import ACCEPTED, SPARE_OUTPUT, TIME_OUT, TOO_LARGE, TOO_SLOW, Verdict

PYPY = "this was CPython; PyPy, which many judges offer, is often several times as fast"

_MOST_STARTS = 10  # of a function that times out with some of its games answered
_LEEWAY = 3  # times a named judge's limits, which were set for a machine that is not this one
_VIRTUAL_MACHINE = 64  # MB beyond that; an idle one takes about 45, which is thrice a limit of 16
_USUAL_SECONDS = 2  # the most that any named judge is known to allow


class Examiner(NamedTuple):
    submission: Submission
    enforce_limits: bool | None = None  # true to fail at them, false only to warn, None by judge

    @property
    def judge(self) -> Judge:
        return self.submission.judge

    def examine(self, case: Case) -> Verdict:
        verdict = self._run(case)
        if self.submission.is_function and verdict.kind == TIME_OUT and not case.is_hurried:
            case, verdict = self._resumed(case, verdict)
        missed = verdict.output.count("\n") // self.judge.lines_a_game
        if not verdict.failed:
            found = compare(self.judge, case, verdict.output)
            if found.failed:
                missed = found.missed
            elif self.is_held_to_limits(case.games):
                found = next(self._excesses(verdict), found)
            verdict = verdict._replace(kind=found.kind, details=found.details)
        return verdict._replace(
            games=case.games,
            input=case.text(self.submission.form.write),
            expected=case.text(self.judge.answer),
            missed=min(missed, len(case.games) - 1),
        )

    def attempt(self, games: Games) -> Verdict:
        """A run that only gathers evidence, so the judge's limits do not bind it."""
        return self._replace(enforce_limits=False).examine(Case(games))

    def is_held_to_limits(self, games: Games) -> bool:
        """A function may get more games at once than the judge's limits are meant for."""
        most = self.judge.bounds.games if self.judge.form.several_games else 1
        fits = len(games) <= most and self.judge.bounds.has_room_for(sum(map(len, games)))
        return fits or not self.submission.is_function

    def is_within_limits(self, measured: Verdict) -> bool:
        """Whether its time and memory earn it neither a failure nor a warning."""
        return not any(self._excesses(measured)) and not any(self.risks(measured))

    def describe(self, peaks: Verdict) -> str:
        return f"slowest run {self._time(peaks)}, peak memory {self._memory(peaks)}"

    def warnings(self, peaks: Verdict) -> list[str]:
        excesses = list(self.risks(peaks))
        lines = [f"warning: {each}" for each in (*excesses, *self.submission.warnings)]
        is_slow = any(each.kind == TOO_SLOW for each in excesses)
        return [*lines, PYPY] if is_slow and self.submission.is_cpython else lines

    def risks(self, peaks: Verdict) -> Iterator[Verdict]:
        """Excesses that are no failure here, but may be on the judge."""
        failures = {each.kind for each in self._excesses(peaks)}
        strict = self._replace(enforce_limits=True)
        yield from (each for each in strict._excesses(peaks) if each.kind not in failures)
        if self.judge.name and not self.judge.seconds and peaks.seconds > _USUAL_SECONDS:
            usual = f"most judges allow {_USUAL_SECONDS} s or less"
            yield Verdict(TOO_SLOW, f"perhaps, at {self._time(peaks)}; {usual}")

    def _excesses(self, measured: Verdict) -> Iterator[Verdict]:
        """The excesses of time and memory that fail a run."""
        if self.enforce_limits is None:
            factor: float = _LEEWAY if self.judge.name else 1
        else:
            factor = 1 if self.enforce_limits else inf
        has_leeway = factor == _LEEWAY
        over = f", over {_LEEWAY} times the limit" if has_leeway else ""
        if measured.seconds > factor * (self.judge.seconds or inf):
            yield Verdict(TOO_SLOW, self._time(measured) + over)
        spare = _VIRTUAL_MACHINE if has_leeway and self.submission.has_virtual_machine else 0
        if measured.megabytes > factor * (self.judge.megabytes or inf) + spare:
            yield Verdict(TOO_LARGE, self._memory(measured) + over)

    def _time(self, measured: Verdict) -> str:
        limit = f"limit {self.judge.seconds:g} s" if self.judge.seconds else "no known limit"
        return f"{measured.seconds:.2f} s of CPU time ({limit})"

    def _memory(self, measured: Verdict) -> str:
        limit = f" (limit {self.judge.megabytes:g} MB)" if self.judge.megabytes else ""
        return f"{measured.megabytes:.0f} MB{limit}"

    def _run(self, case: Case) -> Verdict:
        spare = SPARE_OUTPUT + room_for_lists(self.judge, case.games)
        verdict = self.submission.run(case, len(case.text(self.judge.answer)) + spare)
        if self.submission.is_function:  # it returns a truth, whatever the judge prints for one
            return verdict._replace(output=self.judge.in_its_words(verdict.output, TRUTHS))
        return verdict

    def _resumed(self, case: Case, verdict: Verdict) -> tuple[Case, Verdict]:
        """A function has the time-out for each game, so it starts again at the one it was at.

        Gives the games on which it is to be judged, and the runs as one.
        """
        is_held = self.is_held_to_limits(case.games)
        starts = 1
        answers = ""
        while verdict.kind == TIME_OUT:
            before = answers
            answers = verdict.output[: verdict.output.rfind("\n") + 1]  # its whole lines
            done = answers.count("\n")
            if answers == before or done >= len(case.games):
                break
            # Two starts show that it is slow and not stuck, which only a judge's input can fail.
            answered = Case(case.games[:done])
            if compare(self.judge, answered, answers).failed or (starts == 2 and not is_held):
                return answered, verdict._replace(kind=ACCEPTED, output=answers)
            if starts == _MOST_STARTS or (is_held and any(self._excesses(verdict))):
                break
            rest = self._run(Case(case.games[done:]))
            starts += 1
            verdict = rest.with_peaks_of(verdict)._replace(
                output=answers + rest.output, seconds=verdict.seconds + rest.seconds
            )
        return case, verdict
