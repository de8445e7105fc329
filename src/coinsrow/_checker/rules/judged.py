"""What the checker needs of a rule, beyond solving it, and the mistakes that it knows."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from typing import ClassVar, Self, TypeAlias

from coinsrow._kernels.contract import Integers, Totals
from coinsrow._problems.problem import Problem

# The first total, the second, and the margin. A rule with one score has (score, 0, score).
Scoreline: TypeAlias = tuple[int, int, int]


class RowWithK(list[int]):
    """A game whose input says how many houses are to be taken. A slice of it has no k."""

    def __init__(self, values: Iterable[int], k: int) -> None:
        super().__init__(values)
        self.k = k

    def __repr__(self) -> str:
        return f"{super().__repr__()} with k = {self.k}"


def k_of(row: object) -> int | None:
    return row.k if isinstance(row, RowWithK) else None


class Mistake(StrEnum):
    OVERFLOW = "32-bit overflow (use 64-bit integers)"
    TIE_AS_LOSS = "a tie counted as a loss"
    TIE_AS_WIN = "a tie counted as a win"
    CIRCLE_AS_LINE = "the circle treated as a line"
    SWAPPED_SCORES = "margin and total confused"
    GREEDY = "greedy play (always taking the best coin in reach)"
    ODD_OR_EVEN = "odd/even play (taking all odd places or all even ones)"
    HALVED_EARLY = "the sum and the margin halved before they are added"
    WRONG_PLAYER = "the players swapped"
    WRONG_OPPONENT = "an opponent who follows another rule, if only on ties"
    UNCOUNTED = "any number of houses taken, where the count is set"
    EXACTLY_K = "exactly k in place of at most k"
    AT_MOST_K = "at most k in place of exactly k"
    MISSING_VALUE = "values taken for neighbours although those between them are missing"
    NARROW_GAP = "a gap that is one too narrow"


class JudgedRule(ABC):
    name: ClassVar[str]
    methods: ClassVar[Collection[str]] = ("auto", "linear")
    scores: ClassVar[tuple[str, ...]] = ("first", "second", "margin")  # or ("score",)
    options: ClassVar[Mapping[str, object]] = {}  # its keys in a judge file, and their defaults
    play_title = "an optimal game"
    turns_on_close_values = False  # so a row of scattered ones tests little
    takes_k = False  # from the input, with each game
    is_quadratic = False  # even by its fastest method
    is_usually_quadratic = True  # by the method that most solutions use
    choices: tuple[str, ...] = ()  # the placeholders by which an output may show what is chosen
    circular, gap = False, 1  # unless they are among its options

    def __str__(self) -> str:
        return ", ".join([self.name, *self.variations])

    @property
    def variations(self) -> list[str]:
        """How the options depart from the plain rule, in words."""
        return []

    def check_method(self, method: str) -> None:
        if method not in self.methods:
            raise ValueError(f"method='{method}' cannot serve the rule '{self}'; use linear")

    def problem(self, method: str) -> Problem | None:
        """The solver's own, if one serves for rows of every length."""
        return None

    @abstractmethod
    def solve(self, coins: Integers, method: str = "auto") -> Totals:
        """Both players' totals; or the one score, and 0."""

    def choose(self, coins: Integers) -> Mapping[str, str | Iterable[int]]:
        """One best choice, by those placeholders."""
        raise NotImplementedError

    def has_one_optimum(self, row: list[int]) -> bool:
        raise NotImplementedError

    def check_size(self, n: int, k: int | None = None) -> None:  # noqa: B027
        """Raises ValueError if its options allow no game on n coins."""

    def varied(self, **changes: object) -> Self:
        return type(self)(**{name: getattr(self, name) for name in self.options} | changes)

    @abstractmethod
    def story(self, coins: list[int]) -> str:
        """In words, a game that reaches `solve(coins)`."""

    def scoreline(self, row: Iterable[int], method: str = "auto") -> Scoreline:
        self.check_method(method)
        first, second = self.solve(row if isinstance(row, Sequence) else list(row), method)
        return first, second, first - second

    def replay(self, mistake: Mistake, row: list[int]) -> Iterator[Scoreline]:
        """What each way of making the mistake gives, if there is any: the same ways on all rows."""
        match mistake:
            case Mistake.OVERFLOW:  # the right scores, cut to 32 bits with a sign and without
                first, second, margin = self.scoreline(row)
                for cut in (int32, lambda score: score % 2**32 if score > 0 else score):
                    yield cut(first), cut(second), cut(margin)
            case Mistake.TIE_AS_LOSS | Mistake.TIE_AS_WIN:
                first, second, margin = self.scoreline(row)
                yield first, second, margin or (1 if mistake is Mistake.TIE_AS_WIN else -1)
            case Mistake.CIRCLE_AS_LINE if self.circular:
                yield self.varied(circular=False).scoreline(row)
            case Mistake.ODD_OR_EVEN:
                yield self._giving(self._better_parity(row), row)
            case Mistake.NARROW_GAP if self.gap > 1:
                yield self.varied(gap=self.gap - 1).scoreline(row)

    def _giving(self, first: int, row: list[int]) -> Scoreline:
        """The scoreline in which a second player, if there is one, gets the rest of the row."""
        second = sum(row) - first if "second" in self.scores else 0
        return first, second, first - second

    def _better_parity(self, row: list[int]) -> int:
        return max(sum(row[::2]), sum(row[1::2]))


def int32(value: int) -> int:
    return (value + 2**31) % 2**32 - 2**31


def spaced(numbers: Iterable[int]) -> str:
    return " ".join(map(str, numbers)) or "nothing"
