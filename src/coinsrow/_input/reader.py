"""The one reader: from whatever a user passes to the `Rows` that the kernels take."""

from bisect import bisect_right
from itertools import pairwise
from math import prod
from typing import Any

from coinsrow._input import containers, frames, labels, limits
from coinsrow._input.layout import Layout, moved
from coinsrow._input.limits import Limit
from coinsrow._input.messages import MissingValueError, short_repr
from coinsrow._input.options import integer
from coinsrow._input.per_house import allowed_cells, houses_behind
from coinsrow._kernels import kernels
from coinsrow._kernels.contract import Integers, Rows

# What a call wants, in the words of its error for anything else.
ONE, MANY, ANY = "a row of numbers", "rows of numbers", "an array of numbers"
_new_tuple = tuple.__new__  # a named tuple's own constructor takes as long as a short row


def read(
    source: Any,
    limit: Limit = limits.NONE,
    wanted: str = ONE,
    where: Any = None,
    positions: Any = None,
    gap: Any = 0,
    axis: Any = None,
    offsets: Any = None,
) -> Rows:
    """`limit` is that of one row. The numbers themselves are left for the kernels to look at."""
    kind = type(source)
    if axis is not None or offsets is not None:
        lies_ready = False
    elif kind is list or kind is tuple:
        is_one_row = wanted is ONE or (wanted is ANY and source and type(source[0]) in (int, float))
        lies_ready = is_one_row and len(source) <= limit.for_a_copy.most
    elif kind.__name__ == "ndarray" and source.ndim == (2 if wanted is MANY else 1):
        dtype = source.dtype
        is_native = dtype.char in containers.NUMBER_CODES and dtype.byteorder == "="
        lies_ready = is_native and 0 < source.size <= limit.for_a_copy.most
    else:
        lies_ready = False

    has_options = where is not None or positions is not None
    if lies_ready:
        cells, layout = source, Layout(source, source.shape) if wanted is MANY else None
    else:
        cells, layout = _arrange(source, limit, wanted, axis, offsets, has_options)
    ends = allowed = behind = None
    if has_options:
        places = layout or Layout(source, (len(source),))
        allowed = None if where is None else allowed_cells(where, places)
        behind = None if positions is None else houses_behind(positions, gap, places)
    if layout and not lies_ready:
        cells, ends = _for_the_kernels(cells, allowed, layout)
    return _new_tuple(Rows, (cells, ends, allowed, behind, layout))


def row_of(rows: Rows, number: int, limit: Limit) -> Rows:
    """One row of many, which the batch kernel has declined."""
    layout, cells = rows.layout, rows.layout.cells_of(number)
    try:
        source = rows.cells[layout.index_of(number) if rows.ends is None else cells]
        containers.refuse_a_number(source)
        row = read(source, limit)
    except (TypeError, ValueError) as error:
        raise layout.in_row(number, error) from None
    allowed = None if rows.allowed is None else rows.allowed[cells]
    behind = None if rows.behind is None else rows.behind[cells]
    return Rows(row.cells, None, allowed, behind)


def _arrange(
    source: Any, limit: Limit, wanted: str, axis: Any, offsets: Any, has_options: bool
) -> tuple[Any, Layout]:
    """The values with their rows along the last axis, end to end, or apart in a tuple."""
    source = containers.container(source, wanted if offsets is None else "a flat row of numbers")
    if wanted is ONE:
        row = containers.one_row(source, limit)
        return row, Layout(source, (len(row),))
    along = -1 if axis is None else integer("axis", axis)
    if offsets is not None or labels.is_grouped(source):
        if along not in (0, -1):
            raise ValueError(f"ragged rows and groups have no axis {along}")
        return _groups(source, limit) if offsets is None else _cut(source, offsets, limit)

    values, ends = containers.unpack(source)
    may_be_ragged = wanted is MANY and axis is None
    is_iterable = not containers.is_array(values) or containers.is_of_objects(values)
    if may_be_ragged and is_iterable and ends is None and not has_options:
        rows = containers.rows_apart(values, limit)
        layout = Layout(source, (len(rows), 0))
        layout.are_apart = True
        return rows, layout

    values, ends, shape = containers.end_to_end(values, ends, limit.for_a_copy, may_be_ragged)
    if ends is not None:
        if along not in (1, -1):
            raise ValueError(f"each list of a column is a row, so it has no axis {along}")
        return _cut(values, ends, limit, passed=source)

    if wanted is ANY and axis is None and hasattr(type(source), "columns"):
        raise ValueError("a data frame needs axis: 0 robs down each column, and 1 along each row")
    if wanted is MANY and (axis is None or len(shape) == 1):
        containers.check_dimensions(len(shape), 2)
    if wanted is ANY or has_options:
        limits.MASK.check(prod(shape))
    return _along(along, values, Layout(source, shape), limit)


def _along(axis: int, values: Any, layout: Layout, limit: Limit) -> tuple[Any, Layout]:
    """An array, or a flat list that stands for one, with this axis moved to the end."""
    dimensions = len(layout.shape)
    if not -dimensions <= axis < dimensions:
        raise ValueError(f"axis {short_repr(axis)} is out of bounds for {dimensions} dimensions")
    limit.check(layout.shape[axis])
    if axis not in (-1, dimensions - 1):
        array = containers.to_numpy(values).reshape(layout.shape)
        values, layout.axis = moved(array, axis, -1), axis
    limits.ROWS.check(prod(layout.outer))
    return values, layout


def _groups(groups: Any, limit: Limit) -> tuple[Any, Layout]:
    ends, order = labels.group_by_group(groups)
    values, layout = _cut(frames.to_array(groups.obj)[order], ends, limit, passed=groups)
    places = labels.places_as_passed(groups)
    layout.shape, layout.order = groups.obj.shape, order if places is None else places[order]
    return values, layout


def _cut(source: Any, offsets: Any, limit: Limit, passed: Any = None) -> tuple[Any, Layout]:
    """A flat row, if its offsets are well formed. `passed` is what it was taken from."""
    values = containers.as_array(source)
    if getattr(values, "ndim", 1) != 1:
        raise ValueError(f"with offsets, the coins have 1 dimension, not {values.ndim}")
    values = containers.one_row(values, limits.NONE)
    ends = read_indices(offsets, "offset")
    if not ends:
        raise ValueError("offsets hold one entry more than there are rows, so at least one")
    place = kernels().first_misplaced(ends, len(values))
    if place is None:
        rise = (last <= end <= len(values) for last, end in pairwise([0, *ends]))
        place = [*rise, False].index(False)
    if place < len(ends):
        raise ValueError(
            f"offsets must rise from 0 to at most {len(values):,}, the number of coins,"
            f" but offset {place} is {short_repr(ends[place])}"
        )
    row = 0
    while row < len(ends) - 1:
        if ends[row + 1] - ends[row] > limit.most:
            raise ValueError(f"row {row}: {limit.message}")
        # Rows that are within the limit together need no check each, so leap over them.
        row = max(row + 1, bisect_right(ends, ends[row] + limit.most) - 1)
    layout = Layout(source if passed is None else passed, (len(values),))
    layout.ends = ends
    return values, layout


def _refuse_holes(masked: Any, allowed: Any, layout: Layout) -> None:
    """Refuses a masked value that would be read. If the source had no mask, it was a null."""
    state = "masked" if containers.is_masked(layout.source) else "missing"
    holes = masked if allowed is None else masked & allowed
    start, stop = (0, len(holes)) if layout.ends is None else (layout.ends[0], layout.ends[-1])
    if holes[start:stop].any():
        cell = start + int(holes[start:stop].argmax())
        number = layout.row_of(cell)
        error = MissingValueError(f"coin {cell - layout.cells_of(number).start} is {state}")
        raise layout.in_row(number, error)
    if state == "missing" and allowed is None:
        raise ValueError(f"coin {holes.argmax()}, outside the rows, is missing")


def _for_the_kernels(values: Any, allowed: Any, layout: Layout) -> tuple[Any, Any]:
    """`Rows.cells` and `Rows.ends`. Python's own numbers are passed as one flat list."""
    if containers.is_masked(values):
        _refuse_holes(values.mask.ravel(), allowed, layout)
        values = values.data.__array__()
    if hasattr(values, "dtype"):
        if values.dtype.kind != "O":
            return containers.native(values), layout.ends
        limits.COPY.check(values.shape[-1])
        values = values.ravel().tolist()
    if layout.are_apart or not layout.outer:
        return values, None
    return values, layout.all_ends()


def read_indices(given: Any, what: str) -> Integers:
    """A row of integers that are not coins. `what` names one of them, such as "offset"."""
    given = containers.container(given, f"a row of {what}s")
    if getattr(given, "ndim", 1) != 1:
        raise ValueError(f"{what}s have 1 dimension, not {given.ndim}")
    row = containers.one_row(given, limits.ROWS)
    if containers.is_masked(row):
        raise ValueError(f"{what} {row.mask.argmax()} is {'masked' if row is given else 'missing'}")
    if hasattr(row, "dtype") and row.dtype.kind in "iu":
        return containers.view_of(containers.native(row))
    if isinstance(row, memoryview) and row.format in containers.INTEGER_CODES:
        return row
    if (packed := kernels().pack_integers(row)) is not None:
        return packed
    if set(map(type, row)) <= {int}:
        return list(row)
    from coinsrow._input.scaling import to_integer

    indices = []
    is_of_floats = hasattr(row, "dtype") and row.dtype.kind == "f"
    for place, value in enumerate(row.tolist() if is_of_floats else row):
        try:
            indices.append(to_integer(value))
        except (TypeError, ValueError) as error:
            kind = TypeError if type(error) is TypeError or value is None else ValueError
            problem = f"{what}s must be integers, but {what} {place} is {short_repr(value)}"
            raise kind(problem) from None
    return indices
