"""Checks a Python function in this process, with the search that `coinsrow stress` makes.

>>> check(lambda piles: True, judge="leetcode-877")
"""

import inspect
import io
import os
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import redirect_stdout
from dataclasses import astuple, is_dataclass
from typing import Any

from coinsrow._checker.checking.examiner import Examiner
from coinsrow._checker.checking.report import cause_lines, failure_lines
from coinsrow._checker.checking.searching import Search
from coinsrow._checker.checking.submission import Case, Submission
from coinsrow._checker.judges.forms import ARRAY
from coinsrow._checker.judges.judge import Judge
from coinsrow._checker.judges.named import find_judge
from coinsrow._checker.languages.reading.outline import Function, spellings
from coinsrow._checker.languages.returned import answer_lines
from coinsrow._checker.verdict import CRASH, Verdict
from coinsrow._input.messages import short_repr
from coinsrow._input.options import at_least

__all__ = ["check"]


def check(
    function: Callable[..., object],
    judge: str | os.PathLike[str] = "leetcode-198",
    *,
    seed: int = 0,
    runs: int | None = None,
) -> None:
    """Checks a solution against a judge, and raises AssertionError if it gives a wrong answer.

    The function is called in this process, on tiny rows first and then on the judge's largest.
    There is no limit of time or memory.

    Parameters
    ----------
    function : callable, class or instance
        Takes the row as a list, and perhaps its length. It returns what the judge's output shows,
        as a tuple if that is several things. A class or an instance needs the judge's method, or
        only one public method.
    judge : str or path, default "leetcode-198"
        One of the names that `coinsrow judges` lists, or the path of a judge file.
    seed : int, default 0
        The same seed gives the same rows.
    runs : int, optional
        How many batches of rows to try; by default 40.

    Returns
    -------
    None
        If every answer was right.

    Raises
    ------
    AssertionError
        With the smallest failing row that was found, both answers and the likely cause. If the
        function raised an exception, that is its ``__cause__``.

    Examples
    --------
    >>> check(lambda piles: True, judge="leetcode-877")
    >>> try:
    ...     check(lambda nums: max(sum(nums[::2]), sum(nums[1::2])))
    ... except AssertionError as error:
    ...     print(str(error).splitlines()[-1])
    likely cause: odd/even play (taking all odd places or all even ones)
    """
    __tracebackhide__ = True  # pytest shows the caller's line
    found = find_judge(os.fspath(judge))
    is_function = callable(function) and not inspect.isclass(function)
    methods = [""] if is_function else _method_names(function, found)
    runs = None if runs is None else at_least(1, "runs", runs)
    for method in methods:
        submission = _Callable(function, method, found)
        search = Search(Examiner(submission), at_least(0, "seed", seed), runs)
        if (verdict := search.run()).failed:
            place = f" in {method}," if len(methods) > 1 else ""
            origin = f"\nfound{place} with seed {seed}"
            lines = [*failure_lines(search), origin, *cause_lines(search)]
            raise AssertionError("\n".join(lines)) from submission.raised.get(verdict.errors)


class _Callable(Submission):
    form, is_function = ARRAY, True

    def __init__(self, given: Any, method: str, judge: Judge) -> None:
        self.judge = judge.for_function
        self.raised: dict[str, BaseException] = {}  # by the text of their tracebacks
        self._given, self._method = given, method
        self._takes_row = _takes_row(self._fresh())

    def _fresh(self) -> Any:
        """Each game gets a new instance of a class, as on a judge."""
        owner = self._given() if inspect.isclass(self._given) else self._given
        return getattr(owner, self._method) if self._method else owner

    def run(self, case: Case, most_output: int) -> Verdict:
        output, kinds = "", [kind for _, kind in self.judge.returns]
        for row in case.games:
            arguments = [row.copy() if is_row else len(row) for is_row in self._takes_row]
            try:
                with redirect_stdout(io.StringIO()):
                    answer = self._fresh()(*arguments)
            except (Exception, SystemExit) as error:
                frames = error.__traceback__ and error.__traceback__.tb_next
                errors = "".join(traceback.format_exception(type(error), error, frames))
                self.raised[errors] = error
                return Verdict(CRASH, short_repr(error), output, errors)
            output += answer_lines(f"{_shown(answer)}\n", kinds)
        return Verdict(output=output)

    def causes(self, failure: Verdict) -> Iterator[str]:
        if error := self.raised.get(failure.errors):
            frame = traceback.extract_tb(error.__traceback__)[-1]
            yield f"it failed: {frame.filename}:{frame.lineno}: {failure.details}\n    {frame.line}"


def _shown(value: Any) -> str:
    """As the harness for Python prints it, which cannot import this."""
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers
        value = value.tolist()
    if is_dataclass(value) and not isinstance(value, type):
        value = astuple(value)
    if isinstance(value, str):
        return f'"{value!s}"'
    if isinstance(value, Iterable):
        return f"[{','.join(map(_shown, value.values() if isinstance(value, dict) else value))}]"
    return {"True": "true", "False": "false"}.get(str(value), str(value))


def _method_names(owner: object, judge: Judge) -> list[str]:
    """Each that a judge file names, or one that a named judge does, or else the only public one."""
    methods = [name for name, _ in inspect.getmembers(owner, callable) if name[0] != "_"]
    named = [name for name in methods if name in spellings(judge.functions)]
    if named:
        return named[:1] if judge.name else named
    if len(methods) == 1:
        return methods
    wanted = f"the method {' or '.join(judge.functions)}" if judge.functions else "one method"
    raise TypeError(f"expected a function, or a class with {wanted}; not {short_repr(owner)}")


def _takes_row(function: Callable[..., object]) -> list[bool]:
    """For each argument, whether it is the row, and not its length."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # some built-in functions have none
        return [True]
    asked = [p for p in parameters if p.default is p.empty and p.kind <= p.POSITIONAL_OR_KEYWORD]
    if len(asked) > 2 or not parameters:
        raise TypeError("the function must take the row, and perhaps its length")
    names = tuple(each.name for each in asked) or ("row",)
    return [name == Function("", (), names).row for name in names]
