# The public names as type checkers see them. The overloads give a result the coins' type, also
# for an array and for a literal that mixes integers with fractions or decimals.
# mypy: disable-error-code="overload-overlap"

from collections.abc import Iterable
from datetime import timedelta
from decimal import Decimal
from fractions import Fraction
from typing import Any, Protocol, SupportsFloat, SupportsIndex, TypedDict, TypeVar, Unpack, overload

import numpy as np
from numpy.typing import NDArray

from coinsrow import oeis as oeis
from coinsrow._api.results import Review as Review
from coinsrow._api.results import Solution as Solution
from coinsrow._api.robber import rob_mask as rob_mask
from coinsrow._api.robber import rob_plan as rob_plan
from coinsrow._api.solutions import Solutions as Solutions
from coinsrow._api.strategy import best_opening as best_opening
from coinsrow._api.strategy import optimal_moves as optimal_moves
from coinsrow._api.table import Table as Table
from coinsrow._input.types import Coins, Houses, Method, N, Opponent, RobberMethod
from coinsrow._kernels import backend as backend

__version__: str

_Item = TypeVar("_Item", covariant=True)

class _Array(Protocol[_Item]):
    def item(self, /) -> _Item: ...

class _Column(Protocol):
    def __array__(self) -> Any: ...

class _Groups(Protocol):
    @property
    def ngroups(self) -> int: ...

class _ArrowStream(Protocol):
    def __arrow_c_stream__(self) -> object: ...

_Frame = _Column | _Groups | _ArrowStream
_Plain = _Array[N] | list[int]
_Moves = Iterable[str]
_Fractions = list[Fraction | int]
_Decimals = list[Decimal | int]

class _SolveOptions(TypedDict, total=False):
    method: Method
    opponent: Opponent
    circular: bool
    threads: SupportsIndex

class _BatchOptions(_SolveOptions, total=False):
    offsets: Iterable[SupportsIndex] | None

class _RobberOptions(TypedDict, total=False):
    circular: bool
    gap: SupportsIndex | SupportsFloat | timedelta | np.timedelta64
    count: SupportsIndex | None
    at_most: SupportsIndex | None
    width: SupportsIndex
    minimize: bool
    where: Any
    positions: Any
    threads: SupportsIndex

class _RobOptions(_RobberOptions, total=False):
    method: RobberMethod

class _RobManyOptions(_RobberOptions, total=False):
    axis: SupportsIndex | None
    offsets: Iterable[SupportsIndex] | None

@overload
def solve(coins: _Plain[N], **options: Unpack[_SolveOptions]) -> Solution[N]: ...
@overload
def solve(coins: _Fractions, **options: Unpack[_SolveOptions]) -> Solution[Fraction]: ...
@overload
def solve(coins: _Decimals, **options: Unpack[_SolveOptions]) -> Solution[Decimal]: ...
@overload
def solve(coins: Coins[N], **options: Unpack[_SolveOptions]) -> Solution[N]: ...
@overload
def solve_many(
    rows: _Array[N] | list[list[int]], **options: Unpack[_BatchOptions]
) -> Solutions[N]: ...
@overload
def solve_many(rows: list[_Fractions], **options: Unpack[_BatchOptions]) -> Solutions[Fraction]: ...
@overload
def solve_many(rows: list[_Decimals], **options: Unpack[_BatchOptions]) -> Solutions[Decimal]: ...
@overload
def solve_many(rows: Iterable[Coins[N]], **options: Unpack[_BatchOptions]) -> Solutions[N]: ...
@overload
def solve_many(
    rows: Coins[N], *, offsets: Iterable[SupportsIndex], **options: Unpack[_SolveOptions]
) -> Solutions[N]: ...
@overload
def solve_many(rows: _Frame, **options: Unpack[_BatchOptions]) -> Solutions[Any]: ...
@overload
def table(coins: _Plain[N]) -> Table[N]: ...
@overload
def table(coins: _Fractions) -> Table[Fraction]: ...
@overload
def table(coins: _Decimals) -> Table[Decimal]: ...
@overload
def table(coins: Coins[N]) -> Table[N]: ...
@overload
def move_margins(coins: _Plain[N], *, opponent: Opponent = ...) -> tuple[N, N]: ...
@overload
def move_margins(coins: _Fractions, *, opponent: Opponent = ...) -> tuple[Fraction, Fraction]: ...
@overload
def move_margins(coins: _Decimals, *, opponent: Opponent = ...) -> tuple[Decimal, Decimal]: ...
@overload
def move_margins(coins: Coins[N], *, opponent: Opponent = ...) -> tuple[N, N]: ...
@overload
def review(coins: _Plain[N], moves: _Moves, *, opponent: Opponent = ...) -> Review[N]: ...
@overload
def review(coins: _Fractions, moves: _Moves, *, opponent: Opponent = ...) -> Review[Fraction]: ...
@overload
def review(coins: _Decimals, moves: _Moves, *, opponent: Opponent = ...) -> Review[Decimal]: ...
@overload
def review(coins: Coins[N], moves: _Moves, *, opponent: Opponent = ...) -> Review[N]: ...
@overload
def rob(values: _Plain[N], **options: Unpack[_RobOptions]) -> N: ...
@overload
def rob(values: _Fractions, **options: Unpack[_RobOptions]) -> Fraction: ...
@overload
def rob(values: _Decimals, **options: Unpack[_RobOptions]) -> Decimal: ...
@overload
def rob(values: Houses[N], **options: Unpack[_RobOptions]) -> N: ...
@overload
def rob_many(rows: _Frame, **options: Unpack[_RobManyOptions]) -> NDArray[Any]: ...
@overload
def rob_many(rows: Iterable[Any], **options: Unpack[_RobManyOptions]) -> list[Any]: ...
