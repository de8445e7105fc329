"""Opens any container, as an array, a memoryview or a list. Only arrays need NumPy."""

import sys
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from contextlib import suppress
from itertools import accumulate, chain, islice
from typing import Any

from coinsrow._input import frames, subnormals
from coinsrow._input.labels import is_grouped
from coinsrow._input.limits import COPY, ROWS, Limit
from coinsrow._input.messages import FOR_MANY_ROWS, short_repr, with_place

# As in `struct`, and in NumPy's `dtype.char`.
INTEGER_CODES = frozenset("bhilqnBHILQN")
NUMBER_CODES = INTEGER_CODES | frozenset("?fd")
_GATHERED_AT_ONCE = 1 << 14
_LONGEST_LISTED = 500  # coins; up to here, a NumPy row of a batch is solved faster as a list
_DEEPEST = 32  # NumPy's most dimensions


def container(source: Any, what: str) -> Any:
    """The source, in memory. Refuses text, sets, mappings and what cannot be iterated."""
    kind = type(source)
    if kind is list or kind.__name__ == "ndarray":
        return source
    source = frames.in_memory(source)
    kind = type(source)
    iterable = hasattr(kind, "__iter__") or hasattr(kind, "__getitem__")
    if not iterable or isinstance(source, (str, bytes, bytearray, Set, Mapping)):
        raise TypeError(f"expected {what}, not {kind.__name__}")
    return source


def is_masked(source: object) -> bool:
    masked_arrays = sys.modules.get("numpy.ma")
    return masked_arrays is not None and bool(masked_arrays.is_masked(source))


def is_array(values: Any) -> bool:
    """Whether it is a NumPy array or a memoryview."""
    return hasattr(values, "strides")


def is_of_objects(values: Any) -> bool:
    """Whether it is a NumPy array of objects, with one dimension."""
    return hasattr(values, "dtype") and values.dtype.kind == "O" and values.ndim == 1


def is_row(item: Any) -> bool:
    is_column = hasattr(item, "__array__") and hasattr(item, "__len__")
    is_container = is_column or isinstance(item, (Sequence, Iterator))
    is_text = isinstance(item, (str, bytes, bytearray))
    return is_container and not is_text and getattr(item, "ndim", 1) != 0


def check_dimensions(dimensions: int, expected: int) -> None:
    if dimensions != expected:
        wanted = "a row of coins has 1 dimension" if expected == 1 else "rows have 2 dimensions"
        advice = f"; {FOR_MANY_ROWS}" if dimensions == 2 else ""
        raise ValueError(f"{wanted}, not {dimensions}{advice}")


def as_array(source: Any) -> Any:
    """A column as an array with its nulls masked, and a buffer as a view or an array of it.

    Anything else is unchanged.
    """
    if type(source).__name__ in ("ndarray", "list", "tuple") or is_masked(source):
        return source
    if hasattr(source, "__array__"):
        return frames.to_array(source)
    try:
        view = memoryview(source)
    except (TypeError, ValueError, BufferError):
        return source
    if view.ndim == 1 and view.format in NUMBER_CODES:
        return view
    if view.format.lstrip("@=<>!") not in {*NUMBER_CODES, "e"}:  # in any byte order
        if isinstance(source, memoryview):
            raise TypeError(f"cannot read a memoryview of format {view.format!r}")
        return source

    import numpy as np

    return np.asarray(view)


def unpack(source: Any) -> tuple[Any, Any]:
    """`as_array` for what may hold many rows; and for a column of lists, where each ends."""
    is_numpy = hasattr(getattr(source, "dtype", None), "isnative")
    if hasattr(source, "__array__") and not is_numpy:
        return frames.unpack(source)
    return as_array(source), None


def to_numpy(values: Any) -> Any:
    """An array; of objects for a list, since NumPy would round a large integer beside a float."""
    import numpy as np

    return np.asanyarray(values) if is_array(values) else np.fromiter(values, object, len(values))


def native(values: Any) -> Any:
    """An array of integers or floats as the kernels read it, copied only if need be."""
    dtype = values.dtype
    if dtype.char not in NUMBER_CODES and dtype.char != "e":
        return values
    code = "f" if dtype.char == "e" else dtype.char  # every float16 is a float32
    if dtype == code:
        return values if dtype.byteorder in "=|" else values.view(code)  # ctypes spells it out
    COPY.check(values.shape[-1])
    return values.astype(code)


def view_of(row: Any) -> memoryview:
    """Of a native array. Python can index only those whose items are aligned."""
    return memoryview(row if row.flags.aligned else row.copy())


def one_row(source: Any, limit: Limit) -> Any:
    """An array, which may be masked, a memoryview, a list or a tuple."""
    if is_grouped(source):
        raise ValueError(f"groups are many rows; {FOR_MANY_ROWS}")
    row = as_array(source)
    check_dimensions(getattr(row, "ndim", 1), 1)
    if is_array(row):
        limit.check(len(row))
        return row
    if type(row) is list or type(row) is tuple:
        limit.for_a_copy.check(len(row))
        return row
    return gather(row, limit.for_a_copy)


def gather(coins: Iterable[Any], limit: Limit) -> memoryview | list[Any]:
    """Copies the coins, at eight bytes each for as long as they are int64."""
    limit.check_length(coins)
    compact = array("q")
    others: list[Any] = []
    remaining = iter(coins)
    while chunk := list(islice(remaining, min(_GATHERED_AT_ONCE, limit.most + 1))):
        limit.check(len(others or compact) + len(chunk))
        # fromlist() would also take a masked scalar, and read the value under its mask.
        if not others and set(map(type, chunk)) == {int}:
            with suppress(OverflowError):
                compact.fromlist(chunk)  # all of it, or none
                continue
        others += chunk if others else compact.tolist() + chunk
    return others or memoryview(compact)


def rows_apart(source: Any, limit: Limit) -> tuple[Any, ...]:
    """Each item as a row of its own. The kernels take those that are lists or tuples."""
    if type(source) is list or type(source) is tuple:
        has_arrays = bool(source) and hasattr(source[0], "dtype")
        return tuple(map(_listed, source) if has_arrays else source)
    ROWS.check_length(source)
    rows = []
    for number, row in enumerate(source):
        try:
            rows.append(_snapshot(_listed(row), limit))
        except (TypeError, ValueError) as error:
            raise with_place(error, f"row {number}") from None
    return tuple(rows)


def refuse_a_number(row: Any) -> None:
    if hasattr(row, "__float__") and not hasattr(row, "__len__"):
        raise ValueError(f"rows have 2 dimensions, but this is the number {short_repr(row)}")


def _listed(row: Any) -> Any:
    """A short NumPy row as a list. Anything else is unchanged."""
    is_plain = type(row).__name__ == "ndarray" and row.ndim == 1 and row.dtype.kind in "iuf"
    if not is_plain or len(row) > _LONGEST_LISTED:
        return row
    return row if row.dtype.char == "f" and subnormals.reads_as_zero() else row.tolist()


def _snapshot(row: Any, limit: Limit) -> Any:
    """A copy of the row, since an iterator may overwrite it to make the next one."""
    if type(row) is list or type(row) is tuple:
        return tuple(row)
    refuse_a_number(row)
    held = one_row(container(row, "a row of numbers"), limit)
    if isinstance(held, memoryview):
        return memoryview(held.tobytes()).cast(held.format)  # type: ignore[call-overload]
    return row.copy() if is_masked(held) and hasattr(row, "copy") else held.copy()


def end_to_end(
    source: Any, ends: Any, limit: Limit, ragged: bool
) -> tuple[Any, Any, tuple[int, ...]]:
    """The numbers in what `unpack` gave, where the rows end if they are ragged, and the shape.

    Nested containers become one flat row. Without `ragged`, they must form an array.
    """
    if is_array(source):
        if not (ends is None and is_of_objects(source) and len(source) and is_row(source[0])):
            return source, ends, source.shape
        ragged = True
    level = _top_level(source, limit)
    shape = [len(level)]
    while level and is_row(level[0]):
        if not set(map(type, level)) <= {list, tuple}:
            level = [_row_as_list(row, limit) for row in level]
        lengths = list(map(len, level))
        level = list(chain.from_iterable(level))
        if ragged:
            return level, [0, *accumulate(lengths)], (len(level),)
        if len(set(lengths)) > 1:
            raise ValueError("the rows differ in length; lay them end to end, and pass offsets")
        if len(shape) > _DEEPEST:
            raise ValueError("the values are nested too deeply")
        shape.append(lengths[0])
    return level, [0] if ragged and not level else None, tuple(shape)


def _top_level(source: Any, limit: Limit) -> Sequence[Any]:
    """Copies each row as it comes, since an iterator may overwrite it to make the next one."""
    limit.check_length(source)
    if type(source) is list or type(source) is tuple:
        return source
    rest = iter(source)
    first = list(islice(rest, 1))
    items = chain(first, rest)
    has_rows = first and is_row(first[0])
    return gather((_row_as_list(row, limit) for row in items) if has_rows else items, limit)


def _row_as_list(source: Any, limit: Limit) -> list[Any]:
    row = frames.in_memory(source)
    if not is_row(row):
        raise ValueError(f"the rows differ in length, since {short_repr(row)} is no row")
    limit.check_length(row)
    listed = list(islice(_listed(as_array(row)), limit.most + 1))
    limit.check(len(listed))
    return listed
