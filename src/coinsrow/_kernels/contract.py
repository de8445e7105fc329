"""What the kernels are given, and what they answer.

A compiled kernel declines by returning None, for whatever reason: numbers that it cannot hold, a
value that is missing, a count that does not fit. Its twin in Python takes only exact integers,
never declines, and gives the same results.

In place of `Rows`, a kernel takes a list, a tuple or a NumPy array of up to `longest` numbers as it
lies, since describing a short row takes longer than solving it.
"""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias

# A buffer of native integers, or a list or tuple of any ints.
Integers: TypeAlias = Sequence[int]
# What the first player and the second collect.
Totals: TypeAlias = tuple[int, int]
# First, second and margin; or the robber's total alone. Floats are rounded once.
Scores: TypeAlias = tuple[Any, ...]
# A column of 8-byte items for each score, and each row's outcome: what its items hold.
PackedScores: TypeAlias = tuple[list[memoryview], bytearray]
INTEGERS, DECLINED, FLOATS = range(3)


def share_out(total: int, margin: int) -> Totals:
    first = (total + margin) // 2
    return first, total - first


def with_margin(totals: Totals) -> Scores:
    first, second = totals
    return first, second, first - second


class Rows(NamedTuple):
    """One row or many, as the reader describes them. The kernels read the first four fields.

    A *cell* is a coin's place when all the rows are laid end to end.
    """

    # One row: a list, a tuple or a native buffer. Many: one of those with `ends`, an array with its
    # rows along the last axis, or a tuple of rows.
    cells: Any
    ends: Any = None  # row k is cells[ends[k]:ends[k + 1]]
    allowed: Any = None  # a byte for each cell: 0 where no pick may lie
    behind: Any = None  # a uint32 for each cell: how many houses just before it stand too near
    layout: Any = None  # the reader's `Layout`; None for a row that needed no arranging

    @property
    def is_one_row(self) -> bool:
        return self.layout is None or self.layout.outer == ()


class Spacing(NamedTuple):
    """Which houses the robber may take, and which of the best plans is wanted."""

    circular: bool
    gap: int
    quota: int
    exact: bool  # whether just `quota` houses are taken, or at most that many
    earliest: bool
    width: int = 1  # each pick is a run of this many houses
    minimize: bool = False
    covers: bool = False  # whether a mask marks all of a run, or only its start
    behind: Integers | None = None  # the twins take this over from `Rows`

    def most(self, n: int) -> int:
        """How many picks fit, if all n houses are allowed. A lone one is not its own neighbour."""
        room = n if self.circular else n + self.gap
        return max(room // (self.gap + self.width), int(n >= self.width))

    def is_counted(self, n: int) -> bool:
        return self.exact or self.quota < self.most(n)


class NumberRun(NamedTuple):
    """What `read_numbers` found. Number i is `digits[i] / 10**places`."""

    digits: Integers
    places: int
    starts: Integers  # the index of each number that starts a line
    lines: Integers  # and which line that is
    last_start: int  # the last number is `text[last_start:stop]`
    stop: int
    last_line: int
    last_gap: int  # the kind of gap before it


class SubRows(Protocol):
    """An index of one row. `start` and `stop` lie within it, in that order."""

    def __len__(self) -> int: ...

    def score(self, start: int, stop: int) -> Scores | None: ...

    def best_move(self, start: int, stop: int) -> Literal["L", "R"]: ...

    def score_many(self, starts: Integers, stops: Integers) -> PackedScores | None:
        """These may be negative or too large, as in a slice."""

    def coins(self) -> list[Any]: ...


class GameKernel(Protocol):
    def score(self, rows: Rows) -> Scores | None: ...

    def score_many(self, rows: Rows) -> PackedScores | None: ...

    def margins(self, rows: Rows) -> Scores | None:
        """After taking the left end of a row that is not empty, and after taking the right."""

    def opening(self, rows: Rows) -> int | None:
        """The lowest place of a best first coin, on a ring that is not empty."""

    def moves(self, rows: Rows) -> str | None: ...

    def review(self, rows: Rows, moves: str) -> list[Any] | None:
        """The two totals as played, and then what each move lost. The moves may stop early."""

    def index(self, rows: Rows) -> SubRows | None: ...


class RobberKernel(Protocol):
    def score(self, rows: Rows) -> Scores | None: ...

    def score_many(self, rows: Rows) -> PackedScores | None: ...

    def mask(self, rows: Rows) -> bytearray | None:
        """A 1 for each house that is taken."""

    def mask_many(self, rows: Rows) -> tuple[bytearray, bytearray] | None:
        """The same for each cell, and each row's outcome."""


class Kernels(Protocol):
    level: str  # the vector instructions in use

    def GameKernel(
        self, greedy: bool, circular: bool, method: str, threads: int, longest: int
    ) -> GameKernel | None: ...

    def RobberKernel(self, spacing: Spacing, threads: int, longest: int) -> RobberKernel | None: ...

    def Memo(self, function: Any, unchanging: set[type]) -> Any: ...

    def pack_integers(self, integers: list[int]) -> memoryview | None: ...

    def first_not_finite(self, rows: Rows) -> int | None:
        """Among the allowed floats of one row."""

    def first_misplaced(self, offsets: Integers, size: int) -> int | None:
        """Where the offsets first fall, or lie outside 0 to `size`; or else their count."""

    def group_order(self, numbers: Any, ends: Any) -> memoryview | None:
        """The places, in order of their groups' numbers. `ends` has where each group ends."""

    def count_behind(self, positions: Any, ends: Any, gap: float, slack: int) -> memoryview | None:
        """`Rows.behind`. Two floats are first moved `slack` doubles each towards each other."""

    def picks(self, mask: bytearray) -> list[int] | None:
        """The places that are 1."""

    def residue(self, coins: Integers) -> tuple[int, list[int]] | None:
        """The total, and coins that can stand for these in any row with no change of margin."""

    def composition_scores(
        self, start: int, stop: int, first_weight: int, second_weight: int
    ) -> list[int] | None:
        """For rows of A066099: the sum of the two totals, each times its weight."""

    def cut_counted(
        self, numbers: Integers, start: int, unit: int, most: int
    ) -> tuple[Integers, Integers] | None:
        """The coins and offsets of up to `most` games, each after its count times `unit`.

        It stops before a game that is empty, incomplete or wrongly counted.
        """

    def read_numbers(
        self,
        text: str,
        start: int,
        *,
        line: int = 1,
        gap: int = 0,
        bracket: str = "",
        whole_numbers: bool = False,
        in_quote: bool = False,
        careful: bool = True,
        indent: str = "",
        seeks_lone: bool = True,
    ) -> NumberRun | None:
        """The plain numbers that follow one which ends at `start`; or None, if there are none.

        `line`, `gap` and `bracket` are that number's. `Reading` in text/tokenizer.pxd explains
        them and the other options.
        """
