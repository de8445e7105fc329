"""All that checking sees of a solution: games go in, and answers or a failure come out."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext

from coinsrow._checker.judges.forms import Form, Games
from coinsrow._checker.judges.judge import Judge
from coinsrow._checker.verdict import Verdict


class Case:
    """The games of one run. Their input and answer are written once, however many try them."""

    is_hurried = False  # so it gets only a small share of the time-out

    def __init__(self, games: Games, group: str = "", is_generated: bool = False) -> None:
        self.games, self.group, self.is_generated = games, group, is_generated
        self._texts: dict[Callable[[Games], str], str] = {}

    def text(self, write: Callable[[Games], str]) -> str:
        if write not in self._texts:
            self._texts[write] = write(self.games)
        return self._texts[write]


class Submission(ABC):
    judge: Judge  # whose output it is to give
    form: Form  # in which its input is written
    is_function = False  # so it takes any number of games, and answers each on a line
    shares_files = False  # between its runs, so two at once may disturb each other
    seems_to_read = True  # false if its code shows no way of reading the input
    is_cpython = False  # so PyPy might run it faster
    has_virtual_machine = False  # as Java and Node do, which is large before any code has run
    notes: tuple[str, ...] = ()  # on how it was understood
    warnings: tuple[str, ...] = ()  # of faults that its judge would overlook

    @abstractmethod
    def run(self, case: Case, most_output: int) -> Verdict:
        """What it printed, and how it ended. Nothing is compared here."""

    def causes(self, failure: Verdict) -> Iterator[str]:
        """What its language's tools say of a failure."""
        yield from ()

    def cancelling(self) -> AbstractContextManager[None]:
        """Within this block, runs that other threads have under way end early."""
        return nullcontext()


class UnusableError(ValueError):
    """A solution cannot be checked at all, through no fault of the machine."""

    def __init__(self, kind: str, cause: str, log: str = "") -> None:
        super().__init__(cause)
        self.verdict = Verdict(kind, cause, errors=log)
