"""A row that a kernel has declined, as exact integers. What is no number is refused here."""

from typing import Any

from coinsrow._input import subnormals
from coinsrow._input.containers import INTEGER_CODES, NUMBER_CODES, view_of
from coinsrow._input.limits import COPY
from coinsrow._input.messages import NOT_FINITE, MissingValueError, short_repr
from coinsrow._input.units import Unit
from coinsrow._kernels import kernels
from coinsrow._kernels.contract import Integers, Rows


def to_integers(row: Rows) -> tuple[Integers, Unit | None]:
    """Integers in the same ratios as the coins, and their unit unless the coins are integers."""
    cells, allowed = row.cells, row.allowed
    if hasattr(cells, "dtype") and cells.dtype.char in NUMBER_CODES:
        cells = view_of(cells)
    code = cells.format if isinstance(cells, memoryview) else None
    if code in INTEGER_CODES:
        return cells, None
    if (place := kernels().first_not_finite(row)) is not None:
        raise MissingValueError(f"coin {place} is {short_repr(cells[place])}: {NOT_FINITE}")
    COPY.check(len(cells))
    coins: list[Any] = list(map(int, cells)) if code == "?" else subnormals.to_list(cells)
    if allowed is not None:
        is_of_floats = hasattr(cells, "dtype") and cells.dtype.kind == "f"
        nothing = 0.0 if is_of_floats or all(isinstance(coin, float) for coin in coins) else 0
        coins = [coin if ok else nothing for coin, ok in zip(coins, bytes(allowed), strict=True)]
    if set(map(type, coins)) <= {int}:
        return coins, None
    from coinsrow._input.scaling import scale  # it imports decimal and fractions

    return scale(coins)
