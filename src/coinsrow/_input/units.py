"""Scales integer results back to the kind of number that the coins were.

`decimal` and `fractions` are slow to import, so they wait until a row needs them.
"""

from collections.abc import Callable
from typing import Any

from coinsrow._input import subnormals

BEYOND_FLOAT = "a result lies beyond the range of float; pass the coins as Fractions"


class Unit:
    """Scales an integer back. Pickled tables hold these two fields, so their meaning is fixed."""

    def __init__(self, kind: str, scale: int) -> None:
        self.kind, self.scale = kind, scale

    def __call__(self, value: int) -> Any:
        return _SCALINGS[self.kind](value, self.scale)


def _to_decimal(value: int, places: int) -> Any:
    import decimal

    exact = decimal.Context(decimal.MAX_PREC, Emax=decimal.MAX_EMAX, Emin=decimal.MIN_EMIN, clamp=0)
    return decimal.Decimal(value).scaleb(-places, exact)


def to_fraction(value: int, denominator: int) -> Any:
    import fractions

    return fractions.Fraction(value, denominator)


def _to_float(value: int, denominator: int) -> float:
    try:
        result = value / denominator  # dividing ints rounds once, and correctly
    except OverflowError:
        raise ValueError(BEYOND_FLOAT) from None
    if result or not value:
        return result
    if (tiny := subnormals.nearest_subnormal(value, denominator)) is None:
        raise ValueError(BEYOND_FLOAT)
    return tiny


_SCALINGS: dict[str, Callable[[int, int], Any]] = {
    "decimal": _to_decimal,
    "float": _to_float,
    "fraction": to_fraction,
}
