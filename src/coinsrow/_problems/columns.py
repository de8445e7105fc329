"""The scores of many rows: those that a batch kernel packed, and those that it declined."""

from array import array
from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

from coinsrow._kernels.contract import DECLINED, FLOATS, INTEGERS, PackedScores

# One score of each row: a view of int64 or doubles, or a list of any numbers.
Column: TypeAlias = Sequence[Any]


def all_declined(rows: int, columns: int) -> PackedScores:
    items = [memoryview(array("q", [0]) * rows) for _ in range(columns)]
    return items, bytearray([DECLINED]) * rows


def places_of(byte: int, items: bytearray) -> Iterator[int]:
    place = -1
    while (place := items.find(byte, place + 1)) >= 0:
        yield place


def to_columns(packed: PackedScores, solved: dict[int, Sequence[Any]]) -> list[Column]:
    """`solved` has the scores of the declined rows, by their numbers."""
    integers, outcomes = packed
    views: list[Any] = integers
    if FLOATS in outcomes:
        views = [view.cast("B").cast("d") for view in integers]
        for number in places_of(INTEGERS, outcomes):
            solved[number] = [view[number] for view in integers]
    if not solved:
        return views
    columns = [view.tolist() for view in views]
    for number, scores in solved.items():
        for column, score in zip(columns, scores, strict=True):
            column[number] = score
    return list(columns)
