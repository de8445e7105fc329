"""Builds and grades each piece of work."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from coinsrow._checker.checking.examiner import Examiner
from coinsrow._checker.checking.grading import Grade
from coinsrow._checker.checking.submission import Submission, UnusableError
from coinsrow._checker.coursework.entry import Entries, entries_in, listed
from coinsrow._checker.coursework.feedback import obstacle
from coinsrow._checker.coursework.files import Member, unpack
from coinsrow._checker.coursework.mark_sheet import MarkSheet
from coinsrow._checker.judges.named import JUDGES
from coinsrow._checker.languages.catalogue import language_for, read_source
from coinsrow._checker.languages.language import Language
from coinsrow._checker.languages.main_or_function import built
from coinsrow._checker.languages.reading.source_file import Source
from coinsrow._checker.process.folders import temporary_folder
from coinsrow._checker.process.runner import Runner, ToolError
from coinsrow._checker.verdict import NOT_RUN, Verdict

Work = str | list[Member]  # one source file, or all of a student's files
Test = Callable[[Submission], Grade]

_MOST_ENTRIES = 5  # that are tried for one student
_TRIVIAL_TIMEOUT = 60  # seconds


class Marker:
    """Threads may share one. An OSError is the machine's fault, and so is nobody's verdict."""

    def __init__(
        self, sheet: MarkSheet, runner: Runner, timeout: float, function: str | None, encoding: str
    ) -> None:
        self._sheet, self._judge = sheet, sheet.judge
        self._runner, self._timeout, self._function = runner, timeout, function
        self._encoding = encoding  # of the names in a zip
        self._trivial_verdict = cache(self._try_trivial_program)

    def grade(self, work: Work, test: Test) -> Grade:
        """Raises ToolError if no solution in its language could have passed."""
        try:
            if isinstance(work, str):
                return self._grade_file(read_source(work, self._judge), test)
            with temporary_folder() as root:
                unpack(work, root, self._encoding)
                return self._grade_best(entries_in(root, self._judge, self._function), test)
        except UnusableError as error:
            return _unusable(error)._replace(has_source=error.verdict.kind != NOT_RUN)

    def _grade_best(self, entries: Entries, test: Test) -> Grade:
        """A less likely file is tried only if the likelier earn nothing, as a starter file does."""
        grades: dict[str, Grade] = {}
        rivals: list[str] = []
        for equally_likely in entries.ranks:
            rivals += [source.name for source in equally_likely]
            for source in equally_likely[: _MOST_ENTRIES - len(grades)]:
                grades[source.name] = self._grade_file(source, test)
                if not grades[source.name].verdict.failed:
                    break
            if any(map(self._sheet.earned, grades.values())):
                break
        best = max(grades, key=lambda name: self._sheet.earned(grades[name]))
        if entries.fault and not self._sheet.earned(grades[best]):
            raise entries.fault
        if len(rivals) == 1:
            return grades[best]
        others = [name for name in rivals if name != best]
        return grades[best].with_note(f"graded {best}, and not {listed(others)}")

    def _grade_file(self, source: Source, test: Test) -> Grade:
        """Of several functions that must all pass, the worst counts."""
        grades = []
        try:
            with built(
                source, self._judge, self._timeout, self._runner, self._function
            ) as programs:
                for program in programs:
                    if self._judge.runs_sanitizers:  # elsewhere they change no mark, and take time
                        program.add_sanitizers()
                    grades.append(test(program))
        except UnusableError as error:
            grades = [_unusable(error)]
        worst = min(grades, key=self._sheet.earned)
        if worst.verdict.failed and not worst.passed:
            self._check_tools(language_for(source))
        return worst

    def _check_tools(self, language: Language) -> None:
        if (verdict := self._trivial_verdict(language)).failed:
            said = " ".join(verdict.errors.split())[-300:]
            place = " in the sandbox" if self._runner.sandbox else ""
            raise ToolError(
                f"{language.name} needs {language.compiler}, which fails on a trivial program"
                f"{place}: {verdict.details}{f' ({said})' if said else ''}"
            )

    def _try_trivial_program(self, language: Language) -> Verdict:
        with temporary_folder() as folder:
            path = Path(folder, f"trivial{language.suffixes[0]}")
            path.write_text(language.trivial)
            source, judge = read_source(str(path), root=folder), JUDGES["leetcode-198"]
            try:
                with built(source, judge, _TRIVIAL_TIMEOUT, self._runner) as [program]:
                    return Examiner(program).attempt([[7]])
            except UnusableError as error:
                return error.verdict


def _unusable(error: UnusableError) -> Grade:
    """It was not built, so it has seen no test, and its author may know all that went wrong."""
    return Grade(error.verdict, explanation=tuple(obstacle(error.verdict)))
