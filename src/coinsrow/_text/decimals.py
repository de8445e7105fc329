"""Exact decimals in bulk, held as integers that share their decimal places."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from coinsrow._input.units import to_fraction
from coinsrow._kernels.contract import Integers


class Decimals(Sequence[Any]):
    """`integers[i] / 10**places`: an int if it is whole, and otherwise a Fraction."""

    __slots__ = ("integers", "places")

    def __init__(self, integers: Integers, places: int = 0) -> None:
        self.integers, self.places = integers, places

    @classmethod
    def of(cls, numbers: list[tuple[int, int]]) -> "Decimals":
        """From pairs of a number's digits, as an integer, and its decimal places."""
        places = max((own for _, own in numbers), default=0)
        return cls(_view(_packed([n * 10 ** (places - own) for n, own in numbers])), places)

    @classmethod
    def joined(cls, parts: Iterable["Decimals"]) -> "Decimals":
        """The parts end to end, at eight bytes a number if all fit int64."""
        whole, places = _packed([]), 0
        for part in parts:
            if part.places > places:
                whole, places = _shifted(whole, part.places - places), part.places
            if isinstance(whole, list):
                whole += _shifted(part.integers, places - part.places)
            elif isinstance(part.integers, memoryview) and part.places == places:
                whole.frombytes(part.integers.cast("B"))
            else:
                more = _shifted(part.integers, places - part.places)
                if isinstance(more, list):  # some do not fit int64
                    whole = [*whole, *more]
                else:
                    whole += more
        return cls(_view(whole), places)

    def __len__(self) -> int:
        return len(self.integers)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return Decimals(self.integers[index], self.places)
        return self._exact(self.integers[index])

    def __iter__(self) -> Iterator[Any]:
        return map(self._exact, self.integers) if self.places else iter(self.integers)

    def _exact(self, digits: int) -> Any:
        whole, fraction = divmod(digits, 10**self.places)
        return to_fraction(digits, 10**self.places) if fraction else whole


def _shifted(integers: Integers, places: int) -> "array[int] | list[int]":
    unit = 10**places
    return _packed([digits * unit for digits in integers] if places else list(integers))


def _packed(integers: list[int]) -> "array[int] | list[int]":
    try:
        return array("q", integers)
    except OverflowError:
        return integers


def _view(integers: "array[int] | list[int]") -> Integers:
    return integers if isinstance(integers, list) else memoryview(integers)
