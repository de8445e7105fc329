"""Turns `where` and `positions` into an item for each cell."""

from math import prod
from typing import Any

from coinsrow._input import containers, frames, limits
from coinsrow._input.labels import check_labels
from coinsrow._input.layout import Layout, moved
from coinsrow._input.types import Array
from coinsrow._kernels import kernels

_PLAIN = (int, float)
# Rounding may move a float position by two units in its last place: so many doubles, by its type.
_SLACKS = {"float": 2, "float64": 2, "float32": 2 << 52 - 23, "float16": 2 << 52 - 10}


def allowed_cells(where: Any, layout: Layout) -> Array:
    """`Rows.allowed`."""
    if type(where).__name__ == "ndarray" and where.dtype.kind == "b":
        return _by_cell("where", where, where.shape, layout)
    items, shape = _opened("where", where, layout)
    allowed = _by_cell("where", _as_bools(items), shape, layout)
    if hasattr(where, "iloc"):
        check_labels("where", where, layout.source, layout.axis)
    return allowed


def _as_bools(items: Any) -> Array:
    import numpy as np

    flags = np.asarray(items)
    if flags.dtype != bool and not set(map(type, flags.flat)) <= {bool, np.bool_}:
        raise TypeError(f"where must hold True and False, not {flags.dtype}")
    return flags.astype(bool, copy=False)


def houses_behind(positions: Any, gap: Any, layout: Layout) -> Any:
    """`Rows.behind`."""
    length = layout.shape[layout.axis]
    limits.POSITIONED.check(length)
    items, shape = _opened("positions", positions, layout)
    serves_all_rows = shape == () or (len(shape) == 1 and layout.ends is None)
    if not serves_all_rows:
        items = _by_cell("positions", containers.to_numpy(items), shape, layout)
    elif shape != (length,):
        raise ValueError(f"there are {prod(shape):,} positions for {length:,} values")
    if hasattr(positions, "iloc"):
        check_labels("positions", positions, layout.source, layout.axis)
    if not serves_all_rows:
        return _count_behind(items, layout.all_ends(), gap)
    behind = _count_behind(items, (0, length), gap)
    if len(layout.shape) == 1:
        return behind
    return memoryview(behind.tobytes() * prod(layout.outer)).cast("I")


def _count_behind(positions: Any, ends: Any, gap: Any) -> memoryview:
    if type(positions) is not list and containers.is_of_objects(positions):
        positions = positions.tolist()
    slack, behind = _slack_of(positions), None
    are_bools = type(positions) is not list and getattr(positions, "dtype", None) == "?"
    if type(gap) in _PLAIN and not are_bools:
        behind = kernels().count_behind(positions, ends, gap, slack)
    if behind is None:
        from coinsrow._input.positions import count_behind  # it imports NumPy and fractions

        return count_behind(containers.to_numpy(positions), ends, gap, slack)
    return behind


def _slack_of(positions: Any) -> int:
    """That of the finest floats among them."""
    if not len(positions) or (type(positions[0]) in _PLAIN and type(positions[-1]) in _PLAIN):
        return _SLACKS["float"]
    kinds = set(map(type, positions[:1] if containers.is_array(positions) else positions))
    slacks = [_SLACKS[kind.__name__] for kind in kinds if kind.__name__ in _SLACKS]
    return min(slacks, default=_SLACKS["float"])


def _opened(name: str, source: Any, layout: Layout) -> tuple[Any, tuple[int, ...]]:
    """An array or a flat list, and its shape. Ragged rows like those of the values are flat."""
    kind = type(source)
    if kind is list and source and type(source[0]) in (bool, int, float):
        return source, (len(source),)
    if kind.__name__ == "ndarray" and not source.dtype.hasobject:
        return source, source.shape

    import numpy as np

    source = frames.in_memory(source)
    items, ends = containers.unpack(source if containers.is_row(source) else np.asarray(source))
    most = max(prod(layout.shape), *layout.shape, prod(layout.outer), 1)
    limit = limits.Limit(most, name, "the values have no more places", "entries")
    items, ends, shape = containers.end_to_end(items, ends, limit, ragged=layout.ends is not None)
    if containers.is_masked(items):
        raise ValueError(f"{name}: entry {items.mask.argmax()} is missing")
    are_like_the_values = layout.order is None and np.array_equal(ends, layout.ends)
    if ends is None or are_like_the_values:
        return items, shape
    lengths = np.unique(np.diff(ends)).tolist()
    if len(lengths) > 1:
        raise ValueError(f"the rows of {name} differ in length from those of the values")
    return items, (len(ends) - 1, *lengths)


def _by_cell(name: str, items: Array, shape: tuple[int, ...], layout: Layout) -> Array:
    """Broadcasts the items, which have this shape, to the values, and lays them out as cells."""
    due, axis = layout.shape, layout.axis
    if items.shape != shape:
        items = items.reshape(shape)
    if shape != due:
        import numpy as np

        if layout.ends is not None and layout.order is None and len(layout.ends) > 1:
            [count], [size] = layout.outer, due
            if (np.diff(layout.ends) == size / count).all():  # rows of one length are a table too
                due = (count, size // count)
        may_stretch = name == "where"  # one position for a whole row is a slip
        lengths = zip(shape[::-1], due[::-1], strict=False)
        fits = all(own == length or (may_stretch and own == 1) for own, length in lengths)
        if len(shape) > len(due) or not fits:
            raise ValueError(f"{name} has the shape {shape}, but the values have {due}")
        items = np.broadcast_to(items, due)
    cells = (items if axis == -1 else moved(items, axis, -1)).ravel()
    return cells if layout.order is None else cells[layout.order]
