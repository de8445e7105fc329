"""Positions that the kernel does not take as they come: times, fractions, and wrong ones."""

import sys
from bisect import bisect_left, bisect_right
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from math import floor
from numbers import Integral, Real
from typing import Any

import numpy as np

from coinsrow._input import subnormals
from coinsrow._input.containers import native, view_of
from coinsrow._input.messages import short_repr
from coinsrow._input.scaling import scale
from coinsrow._input.types import Array
from coinsrow._kernels import kernels

_SPANS = (timedelta, np.timedelta64)
_FLOATS = (float, np.float32, np.float16)
_LARGEST = Fraction(sys.float_info.max)
_HIGHEST_RANK = (0x7FF << 52) - 1  # that of the largest double
_EPOCH = datetime(1970, 1, 1)
_SECONDS = {"W": 7 * 86400, "D": 86400, "h": 3600, "m": 60, "s": 1} | {
    unit: Fraction(1, 1000**power)
    for power, unit in enumerate(("ms", "us", "ns", "ps", "fs", "as"), 1)
}


def count_behind(positions: Array, ends: Any, gap: Any, slack: int) -> memoryview:
    """As `Kernels.count_behind`, whose twin it holds."""
    numbers, distance = _as_numbers(positions, gap)
    if distance < 0:
        raise ValueError(f"gap must be at least 0, not {short_repr(gap)}")
    are_floats = numbers.dtype.kind == "f"
    # A float's rank, unlike the float, is safe to compare when the CPU flushes subnormals.
    ordered = _ranks(numbers) if are_floats and numbers.itemsize <= 8 else numbers
    _refuse_a_fall(ordered, ends)
    if not are_floats or float(min(distance, _LARGEST)) == distance:
        reach = float(distance) if are_floats else floor(distance)
        if (counted := kernels().count_behind(native(numbers), ends, reach, slack)) is not None:
            return counted

    lowered, raised = numbers, numbers
    if are_floats:
        lowered, raised = _stepped(ordered, -slack), _stepped(ordered, slack)
    *ticks, reach = scale([*lowered.tolist(), *raised.tolist(), distance])[0]
    lows, highs = ticks[: len(numbers)], ticks[len(numbers) :]
    behind = np.zeros(len(numbers), np.uint32).data
    for start, stop in pairwise(ends):
        for house in range(start, stop):
            behind[house] = house - bisect_left(highs, lows[house] - reach, start, house)
    return behind


def _refuse_a_fall(numbers: Array, ends: Any) -> None:
    falls = np.flatnonzero(numbers[1:] < numbers[:-1]) + 1
    if len(falls):
        falls = falls[(falls > ends[0]) & (falls < ends[-1]) & ~np.isin(falls, ends)]
    if len(falls):
        row = bisect_right(ends, falls[0]) - 1
        place = f"row {row}: " if len(ends) > 2 else ""
        raise ValueError(
            f"{place}position {falls[0] - ends[row]} is less than the one before it;"
            " sort the values by their positions"
        )


def _ranks(floats: Array) -> Array:
    """How many doubles lie from 0 to each, with its sign."""
    if subnormals.reads_as_zero():
        floats = np.array(subnormals.to_list(view_of(native(floats))))
    patterns = floats.astype(np.float64).view(np.int64)
    return np.where(patterns < 0, -(patterns & 2**63 - 1), patterns)


def _stepped(ordered: Array, steps: int) -> Array:
    """The floats that lie so many steps from these ranks, or from these long doubles."""
    if ordered.dtype.kind == "f":
        return np.asarray(ordered + steps * np.finfo(ordered.dtype).eps * abs(ordered))
    ranks = np.clip(ordered + steps, -_HIGHEST_RANK, _HIGHEST_RANK)
    patterns: Array = np.where(ranks < 0, -ranks | -(2**63), ranks)
    return patterns.view(np.float64)


def _as_numbers(positions: Array, gap: Any) -> tuple[Array, Fraction]:
    """Finite numbers, and the gap in their unit."""
    if positions.dtype.kind not in "iufmMO":
        raise TypeError(f"positions must be numbers or times, not {positions.dtype}")
    is_object, is_span = positions.dtype.kind == "O", isinstance(gap, _SPANS)
    present = np.array([*map(_is_present, positions)]) if is_object else np.isfinite(positions)
    if not present.all():
        raise ValueError(f"position {present.argmin()} is missing, or not finite")
    if not len(positions):
        return np.empty(0, np.int64), _seconds(gap) if is_span else _exact("gap", gap)
    if not isinstance(first := positions[0], (date, np.datetime64, *_SPANS)):
        if is_object:
            positions = _from_objects(positions.tolist())
        if is_span:
            raise TypeError("gap is a time span, but the positions are plain numbers")
        return positions, _exact("gap", gap)
    if not is_span and gap != 0:
        raise TypeError(
            f"the positions are times, so gap must be a time span such as timedelta(hours=1),"
            f" not {short_repr(gap)}"
        )
    seconds = _seconds(gap) if is_span else Fraction()
    if is_object:
        return np.array([_seconds_of(each, first) for each in positions], object), seconds
    ticks = _in_fixed_units(positions)
    return ticks.view(ticks.dtype.str[0] + "i8"), seconds / _tick(ticks.dtype)


def _from_objects(numbers: list[Any]) -> Array:
    """Floats, if there is one and they hold the rest, as the kernel reads a list; or else exact."""
    exact = [_exact("each position", number) for number in numbers]
    if set(map(type, numbers)) == {np.longdouble}:
        return np.array(numbers)
    others = [number for number in numbers if not isinstance(number, _FLOATS)]
    fit = all(isinstance(number, Integral) and abs(int(number)) <= 2**53 for number in others)
    if fit and len(others) < len(numbers):
        return np.array(numbers, np.float64)
    return np.array(exact, object)


def _in_fixed_units(times: Any) -> Any:
    """Dates in years or months as days."""
    is_coarse = times.dtype.kind == "M" and np.datetime_data(times.dtype)[0] in ("Y", "M")
    return times.astype("M8[D]") if is_coarse else times


def _is_present(position: Any) -> bool:
    """NaN and NaT differ from themselves, and pandas' NA and a masked value will not say."""
    same = position is not None and position == position
    return isinstance(same, (bool, np.bool_)) and bool(same)


def _exact(name: str, number: Any) -> Fraction:
    if not isinstance(number, (Real, Decimal)) or isinstance(number, _SPANS):
        wanted = "a number here" if name == "gap" else "a number, a datetime or a time span"
        raise TypeError(f"{name} must be {wanted}, not {short_repr(number)}")
    try:
        exact: Any = int(number) if isinstance(number, np.integer) else number
        return Fraction(*subnormals.exact_ratio(exact))
    except (ValueError, OverflowError):
        raise ValueError(f"{name} must be finite, not {short_repr(number)}") from None


def _tick(dtype: Any) -> Fraction:
    """The seconds in a unit of NumPy's times."""
    unit, times = np.datetime_data(dtype)
    if unit not in _SECONDS:
        raise ValueError(f"a {dtype} has no fixed length; give it in days or a smaller unit")
    return Fraction(times * _SECONDS[unit])


def _seconds(span: Any) -> Fraction:
    span = span.to_timedelta64() if hasattr(span, "to_timedelta64") else span  # pandas has ns
    if isinstance(span, timedelta):
        return Fraction(span // timedelta(microseconds=1), 10**6)
    if np.isnat(span):
        raise ValueError("gap is missing")
    return int(span.astype(np.int64)) * _tick(span.dtype)


def _kind_of(time: Any) -> str:
    if isinstance(time, (date, np.datetime64)):
        return "zoned" if getattr(time, "tzinfo", None) else "naive"
    return "span" if isinstance(time, _SPANS) else "no time"


def _seconds_of(time: Any, first: Any) -> Fraction:
    """A span's length, or the time since 1970. NumPy's own differences can overflow."""
    if _kind_of(time) != _kind_of(first):
        raise TypeError(f"positions mix {short_repr(first)} with {short_repr(time)}")
    if isinstance(time, _SPANS):
        return _seconds(time)
    if hasattr(time, "to_datetime64"):  # pandas has nanoseconds
        time = time.to_datetime64()
    if isinstance(time, datetime):
        return _seconds(time - (_EPOCH.replace(tzinfo=UTC) if time.tzinfo else _EPOCH))
    ticks = _in_fixed_units(np.datetime64(time))
    return int(ticks.astype(np.int64)) * _tick(ticks.dtype)
