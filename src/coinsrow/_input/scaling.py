"""Scales floats, fractions and decimals to integers by their common denominator."""

from decimal import Decimal
from fractions import Fraction
from math import isfinite, lcm
from numbers import Integral, Rational, Real
from operator import index as to_int
from typing import Any

from coinsrow._input import subnormals
from coinsrow._input.containers import is_masked
from coinsrow._input.limits import MAX_DIGITS
from coinsrow._input.messages import (
    FOR_MANY_ROWS,
    NOT_FINITE,
    MissingValueError,
    short_repr,
    with_place,
)
from coinsrow._input.units import Unit

_LARGEST_DENOMINATOR = 10**MAX_DIGITS


def scale(coins: list[Any]) -> tuple[list[int], Unit | None]:
    """Integers in the same ratios as the coins, and their unit unless the coins are integers."""
    types = list(map(type, coins))
    first_of_kind: dict[type, int] = {}
    for index in map(types.index, dict.fromkeys(types)):  # refuses a None before the slow loop
        first_of_kind.setdefault(_ratio_at(coins, index)[0], index)
    if set(types) == {float} and all(map(isfinite, coins)) and not subnormals.reads_as_zero():
        # The common case needs no Python call for each coin.
        if all(map(float.is_integer, coins)):
            return list(map(int, coins)), Unit("float", 1)
        ratios = list(map(float.as_integer_ratio, coins))
    else:
        ratios = [_ratio_at(coins, index)[1] for index in range(len(coins))]

    unit = None
    if Decimal in first_of_kind:
        for kind in (float, Fraction):
            if kind in first_of_kind:
                clash = sorted((first_of_kind[kind], first_of_kind[Decimal]))
                names = " and ".join(_name(coins, index) for index in clash)
                raise TypeError(f"{names}: Decimal does not mix with {kind.__name__}")
        exponents = (coin.as_tuple().exponent for coin in coins if isinstance(coin, Decimal))
        places = max(0, -min(map(int, exponents)))
        common, unit = 10**places, Unit("decimal", places)
    else:
        common = _common_denominator(coins, [denominator for _, denominator in ratios])
        if float in first_of_kind or Fraction in first_of_kind:
            unit = Unit("float" if float in first_of_kind else "fraction", common)
    return [numerator * (common // denominator) for numerator, denominator in ratios], unit


def _name(coins: list[Any], index: int) -> str:
    return f"coin {index} is {short_repr(coins[index])}"


def _ratio_at(coins: list[Any], index: int) -> tuple[type, tuple[int, int]]:
    try:
        return _ratio(coins[index])
    except (TypeError, ValueError) as error:
        raise with_place(error, _name(coins, index)) from None


def _ratio(coin: Any) -> tuple[type, tuple[int, int]]:
    """The kind of result that the coin calls for, and its exact value."""
    if type(coin) is int:
        return int, (coin, 1)
    if isinstance(coin, float):
        return float, _finite_ratio(coin)
    if isinstance(coin, Decimal):
        exponent = coin.as_tuple().exponent
        if isinstance(exponent, int) and abs(exponent) > MAX_DIGITS:
            raise ValueError(f"a Decimal's exponent is limited to {MAX_DIGITS:,}; rescale the row")
        return Decimal, _finite_ratio(coin)
    if not isinstance(coin, Integral):
        if isinstance(coin, Rational):
            return Fraction, (to_int(coin.numerator), to_int(coin.denominator))
        if isinstance(coin, Real) and hasattr(coin, "as_integer_ratio"):
            return float, _finite_ratio(coin)
    return int, (to_integer(coin), 1)


def _finite_ratio(coin: Any) -> tuple[int, int]:
    try:
        return subnormals.exact_ratio(coin)
    except (ValueError, OverflowError):
        raise MissingValueError(NOT_FINITE) from None


def to_integer(coin: Any) -> int:
    if type(coin).__name__ in ("bool", "bool_"):  # NumPy's is no index
        return int(coin)
    if is_masked(coin) or type(coin).__name__ == "NAType":  # the latter is pandas' NA
        raise MissingValueError("a masked or missing value cannot be played")
    try:
        return to_int(coin)
    except TypeError:
        if isinstance(coin, (list, tuple, range)) or getattr(coin, "ndim", 0) > 0:
            raise ValueError(f"a row of coins has 1 dimension; {FOR_MANY_ROWS}") from None
        kind = MissingValueError if coin is None else TypeError
        raise kind("coins must be real numbers") from None


def _common_denominator(coins: list[Any], denominators: list[int]) -> int:
    common = 1
    for denominator in dict.fromkeys(denominators):
        if (common := lcm(common, denominator)) > _LARGEST_DENOMINATOR:
            raise ValueError(
                f"{_name(coins, denominators.index(denominator))}: the common denominator is"
                f" limited to {MAX_DIGITS:,} digits; scale the coins to integers"
            )
    return common
