"""A class's points, in each form that is asked for. Students' text stays text in all of them."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from math import floor
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from coinsrow._checker.cases.test_set import constant_answer
from coinsrow._checker.checking.grading import Grade
from coinsrow._checker.checking.submission import Case
from coinsrow._checker.judges.judge import Judge
from coinsrow._checker.verdict import NOT_RUN, Verdict
from coinsrow._input.messages import printable

_LONGEST_CAUSE = 300  # characters
# Where a spreadsheet would start a formula. In many countries it also parts cells at a semicolon.
_FORMULA = re.compile(r'(^|;)(?=[ "]*[-=+@])')
_COLUMNS = ["verdict", "passed", "tests", "seconds", "megabytes", "cause"]
_HIDDEN = "The results of the tests are shown once the grades are published."


class MarkSheet:
    def __init__(self, judge: Judge, full: Fraction | None, by_student: bool = False) -> None:
        stated = sum(group.points for group in judge.groups)
        self.judge = judge
        self.full = full or Fraction(stated or 100)  # the points of an accepted solution
        self._by_student = by_student
        self._groups = {group.name: self.full * group.points / stated for group in judge.groups}
        self.tests: dict[str, Case] = {}
        self.tests_are_fixed = False  # whether they will be used again
        self.conditions = ""  # which tests, and which sandbox
        self.grades: dict[str, Grade] = {}  # by file or by student

    def earned(self, grade: Grade) -> Fraction:
        """The points of the groups that are passed.

        Without groups, it is the share of the tests beyond those that a constant answer passes.
        """
        if not grade.verdict.failed:
            return self.full
        if self._groups:
            return sum(self._by_group(grade), Fraction())
        free = self.passed_by_a_constant
        if grade.passed <= free:
            return Fraction()
        return self.full * (grade.passed - free) / (len(self.tests) - free)

    def points(self, name: str) -> str:
        grade = self.grades[name]
        return _rounded(self.earned(grade)) if grade.verdict.failed else f"{float(self.full):.15g}"

    @cached_property
    def passed_by_a_constant(self) -> int:
        """The most tests that one answer to every game passes, or one output for every input."""
        answers = Counter(constant_answer(self.judge, case.games) for case in self.tests.values())
        del answers[None]
        outputs = Counter(case.text(self.judge.answer) for case in self.tests.values())
        return max([*answers.values(), *outputs.values()])

    def table(self, with_points: bool) -> list[list[str]]:
        judge = self.judge
        who = "student" if self._by_student else "file"
        rows = [[who, "points", *self._groups, "verdict", "passed", "seconds", "MB"]]
        for name, grade in self.grades.items():
            points = [self.points(name), *map(_rounded, self._by_group(grade))]
            passed = f"{grade.passed}/{len(self.tests)}"
            rows.append([printable(name), *points, grade.verdict.kind, passed, *_figures(grade)])
        if judge.seconds or judge.megabytes:
            limits = (f"{limit:g}" if limit else "-" for limit in (judge.seconds, judge.megabytes))
            blanks = [""] * (len(rows[0]) - 3)
            rows.append(["(the judge's limits)", *blanks, *limits])
        return rows if with_points else [[name, *rest] for name, _, *rest in rows]

    def causes(self) -> Iterator[str]:
        for name, grade in self.grades.items():
            if causes := _causes(grade.verdict):
                yield "\n  ".join([f"\n{printable(name)}", *causes])

    def as_csv(self) -> str:
        text = io.StringIO()
        write = csv.writer(text).writerow
        who = ["student", "points"] if self._by_student else ["file"]
        write([*who, *_COLUMNS, *self._groups])
        for name, grade in self.grades.items():
            points = [self.points(name)] if self._by_student else []
            counts = [str(grade.passed), str(len(self.tests)), *_figures(grade)]
            row = [printable(name), *points, grade.verdict.kind, *counts]
            row += ["; ".join(_causes(grade.verdict)), *map(_rounded, self._by_group(grade))]
            write(_FORMULA.sub(r"\1'", cell) for cell in row)
        return text.getvalue()

    def feedback(self, name: str) -> str:
        """All that the student may know."""
        grade = self.grades[name]
        earned = f"{self.points(name)} of {float(self.full):.15g} points"
        lines = [f"{grade.verdict.kind}: {earned}; {grade.passed}/{len(self.tests)} tests passed"]
        for (group, worth), own in zip(self._groups.items(), self._by_group(grade), strict=True):
            kind = grade.groups.get(group, grade.verdict).kind
            lines.append(f"{group}: {_rounded(own)} of {_rounded(worth)} ({kind})")
        return _explained(lines, grade)

    def for_gradescope(self) -> str:
        """Tests that will be run again stay hidden, since even a pass tells an answer."""
        [(name, grade)] = self.grades.items()
        output = _explained([_HIDDEN], grade) if self.tests_are_fixed else self.feedback(name)
        results = {
            "score": float(self.points(name)),
            "output": output,
            "output_format": "text",
            "test_output_format": "text",
            "test_name_format": "text",
            "stdout_visibility": "hidden",  # it holds the seed
            "tests": [
                {
                    "name": printable(test),
                    "status": "failed" if verdict.failed else "passed",
                    "output": _described(verdict) if self.tests_are_fixed else verdict.kind,
                    "visibility": "after_published" if self.tests_are_fixed else "visible",
                }
                for test, verdict in self._results(grade)
            ],
        }
        return json.dumps(results, indent=1) + "\n"

    def as_junit(self) -> str:
        suites = Element("testsuites")
        for name, grade in self.grades.items():
            shown = printable(name)
            suite = SubElement(suites, "testsuite", name=shown)
            for test, verdict in self._results(grade):
                case = SubElement(suite, "testcase", classname=shown, name=printable(test))
                case.set("time", f"{verdict.seconds:.3f}")
                if verdict.failed:
                    fault = "failure" if test in grade.tests else "error"
                    SubElement(case, fault, type=verdict.kind, message=_described(verdict))
            SubElement(suite, "system-out").text = _described(grade.verdict)
        for element in (suites, *suites):
            for count, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error")):
                element.set(count, str(len(list(element.iter(tag)))))
        indent(suites)
        return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(suites, encoding="unicode")}\n'

    def _by_group(self, grade: Grade) -> list[Fraction]:
        won = [group for group, verdict in grade.groups.items() if not verdict.failed]
        return [worth if group in won else Fraction() for group, worth in self._groups.items()]

    def _results(self, grade: Grade) -> Iterator[tuple[str, Verdict]]:
        """The name and verdict of every test, run or not."""
        unrun = Verdict(NOT_RUN, "earlier runs had to be stopped") if grade.tests else grade.verdict
        return ((test, grade.tests.get(test, unrun)) for test in self.tests)


def _explained(heading: list[str], grade: Grade) -> str:
    explanation = "\n".join(grade.explanation).strip()
    return "\n".join([*heading, "", explanation]).rstrip() + "\n"


def _rounded(points: Fraction) -> str:
    """Down to a hundredth, so that only an accepted solution has them all."""
    return f"{floor(100 * points) / 100:.15g}"


def _figures(grade: Grade) -> list[str]:
    """The most seconds and megabytes of any test; blank if none was run."""
    peaks = grade.verdict
    return [f"{peaks.seconds:.2f}", f"{peaks.megabytes:.0f}"] if grade.tests else ["", ""]


def _described(verdict: Verdict) -> str:
    return "\n".join([verdict.kind, *_causes(verdict)])


def _causes(verdict: Verdict) -> list[str]:
    """The first line of each, cut short if it is long."""
    lines = (cause.partition("\n")[0] for cause in (verdict.details, *verdict.causes) if cause)
    return [
        printable(line[:_LONGEST_CAUSE]) + ("..." if len(line) > _LONGEST_CAUSE else "")
        for line in lines
    ]
