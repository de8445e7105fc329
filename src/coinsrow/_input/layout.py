"""How the rows lay when they were passed, so that options, results and errors can follow suit."""

from bisect import bisect_right
from itertools import accumulate
from math import prod
from typing import Any

from coinsrow._input.messages import with_place
from coinsrow._input.types import Array, Mask
from coinsrow._kernels.contract import Rows


class Layout:
    """An array of this shape with its rows along `axis`; or, with `ends`, a flat one cut there."""

    axis = -1
    are_apart = False  # whether each row is a container of its own, whose length is not in `shape`
    ends: Any = None
    order: Any = None  # of groups: for each cell, its place among the values as passed

    def __init__(self, source: Any, shape: tuple[int, ...]) -> None:
        self.source, self.shape = source, shape

    @property
    def outer(self) -> tuple[int, ...]:
        """The shape of an array with an item for each row: () if there is just the one."""
        if self.ends is not None:
            return (len(self.ends) - 1,)
        axis = self.axis % len(self.shape)
        return self.shape[:axis] + self.shape[axis + 1 :]

    def cells_of(self, number: int) -> slice:
        if self.ends is not None:
            return slice(self.ends[number], self.ends[number + 1])
        length = self.shape[self.axis]
        return slice(number * length, (number + 1) * length)

    def all_ends(self) -> Any:
        """Where the rows end when they are laid end to end."""
        if self.ends is not None:
            return self.ends
        return list(accumulate([self.shape[self.axis]] * prod(self.outer), initial=0))

    def index_of(self, number: int) -> Any:
        """Where a row lies: its number, or in an array of other than two dimensions, a tuple."""
        outer = self.outer
        if len(outer) == 1:
            return number
        return tuple(number // prod(outer[k + 1 :]) % length for k, length in enumerate(outer))

    def in_row(self, number: int, error: Exception) -> Exception:
        return with_place(error, f"row {self.index_of(number)}") if self.outer else error

    def row_of(self, cell: int) -> int:
        if self.ends is not None:
            return bisect_right(self.ends, cell) - 1
        return cell // self.shape[self.axis]


def moved(array: Array, source: int, target: int) -> Array:
    import numpy as np

    return np.moveaxis(array, source, target)


def as_passed(taken: bytearray, rows: Rows) -> Mask:
    """From a byte for each cell to bools in the shape and order in which the values came."""
    import numpy as np

    mask, layout = np.ndarray(len(taken), "?", taken), rows.layout
    if layout is None:
        return mask
    if layout.order is not None:
        scattered = np.zeros(layout.shape, bool)
        scattered[layout.order] = mask
        return scattered
    if layout.ends is not None:
        return mask
    if layout.axis == -1:
        return mask.reshape(layout.shape)
    return moved(mask.reshape(*layout.outer, layout.shape[layout.axis]), -1, layout.axis)
