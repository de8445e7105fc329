"""The columns and frames of pandas, polars and Arrow, as NumPy arrays that lose nothing.

Their own conversions turn integers into floats if there is a null, or a column of another type.
Their objects are recognised by their attributes, so that none of them has to be imported.
"""

import re
from itertools import compress
from typing import Any

from coinsrow._input import subnormals
from coinsrow._input.limits import COPY

ARROW_EXPORTS = ("__arrow_c_stream__", "__arrow_c_array__")
_UNNAMED_INDEX = r"__index_level_\d+__"


def in_memory(source: Any) -> Any:
    """A Dask collection computed, or an Arrow stream read. Anything else is unchanged."""
    kind = type(source)
    if hasattr(kind, "__dask_graph__"):
        if hasattr(kind, "chunks"):  # an array, whose shape is known beforehand
            COPY.check(max(source.shape, default=0))
        return source.compute()  # its `__array__` would drop a mask
    if hasattr(kind, "__array__") or not any(hasattr(kind, name) for name in ARROW_EXPORTS):
        return source
    try:
        import pyarrow as pa
    except ImportError as error:
        raise ImportError(f"reading a {kind.__name__} needs pyarrow; install it") from error
    data = pa.chunked_array(source if hasattr(kind, "__arrow_c_stream__") else [pa.array(source)])
    if pa.types.is_struct(data.type) and not data.null_count:  # how a table is exported
        metadata = getattr(getattr(source, "schema", None), "metadata", None)
        names = [field.name for field in data.type]
        return pa.table(data.flatten(), names=names, metadata=metadata)
    return data


def to_array(column: Any) -> Any:
    """A masked array, if the column has nulls."""
    import numpy as np

    if isinstance(getattr(column, "dtype", None), np.dtype):  # which has no nulls
        return column.__array__()
    if (nulls := _nulls(column := _decoded(column))) is not None:
        present = to_array(column[~nulls] if hasattr(column, "isna") else column.filter(~nulls))
        filled = np.ma.array(np.zeros((len(nulls), *present.shape[1:]), present.dtype), mask=True)
        filled[~nulls] = present
        return filled
    if str(getattr(column, "dtype", "")) in ("Int128", "UInt128"):
        return np.array(column.to_list(), dtype=object)
    # Of times in a time zone or in Arrow's memory, pandas would make an object each.
    if getattr(getattr(column, "dtype", None), "tz", None):
        return getattr(column, "array", column).tz_convert(None).__array__()
    if getattr(getattr(column, "dtype", None), "kind", None) in ("m", "M"):
        return _arrow_data(column).__array__()
    return column.__array__()


def _arrow_data(column: Any) -> Any:
    """The Arrow array behind a pandas column, if it has one. Anything else is unchanged."""
    if hasattr(getattr(column, "dtype", None), "pyarrow_dtype"):
        return getattr(column, "array", column).__arrow_array__()
    return column


def _decoded(column: Any) -> Any:
    """A dictionary-encoded, run-end-encoded or 1-D tensor Arrow column, as a plain one."""
    data = _arrow_data(column)
    kind: Any = data.type if hasattr(type(data), "null_count") and hasattr(data, "type") else None
    if hasattr(kind, "index_type") or hasattr(kind, "run_end_type"):
        import pyarrow as pa
        from pyarrow import compute

        def decode(chunk: Any) -> Any:
            if hasattr(kind, "index_type"):
                return chunk.dictionary.take(chunk.indices)
            return compute.run_end_decode(chunk)

        chunks = getattr(data, "chunks", [data])
        return _decoded(pa.chunked_array([*map(decode, chunks)], kind.value_type))
    return data.cast(kind.storage_type) if len(getattr(kind, "shape", ())) == 1 else column


def _nulls(column: Any) -> Any:
    """A bool for each item of a decoded column; or None if it has no null."""
    if hasattr(getattr(column, "dtype", None), "na_value") and hasattr(column, "isna"):
        nulls = column.isna().__array__()
        return nulls if nulls.any() else None
    if hasattr(column, "null_count") and hasattr(column, "is_null"):
        count = column.null_count
        return column.is_null().__array__() if (count() if callable(count) else count) else None
    return None


def unpack(source: Any) -> tuple[Any, Any]:
    """A frame or a column as an array with its nulls masked; and for lists, where each ends."""
    if (table := _uniform_table(source)) is not None:
        return table, None
    columns = _frame_columns(source)
    only = columns[0] if columns and len(columns) == 1 else source  # a stream has no bare column
    if ragged := _list_column(only):
        values, ends = ragged
        if type(getattr(source, "dtype", None)).__name__ == "Array":  # polars' lists of one size
            return to_array(values).reshape(len(source), *source.dtype.shape), None
        return to_array(values), ends
    return to_array(source) if columns is None else _frame_rows(source, columns), None


def _uniform_table(frame: Any) -> Any:
    """The array of a frame with one type of number and no nulls, without a look at each column."""
    kind = type(frame)
    if not (hasattr(kind, "columns") and hasattr(kind, "dtypes")):
        return None
    is_pandas = hasattr(kind, "iloc")
    dtypes = frame.dtypes.tolist() if is_pandas else frame.dtypes
    if not dtypes or dtypes.count(dtypes[0]) < len(dtypes):
        return None
    if is_pandas:
        is_plain = hasattr(dtypes[0], "isnative") and dtypes[0].kind in "biuf"
    else:
        is_number = re.fullmatch(r"(Int|UInt|Float)(8|16|32|64)", str(dtypes[0]))
        has_index = re.search(_UNNAMED_INDEX, "".join(frame.columns))
        is_plain = bool(is_number) and not has_index and not any(frame.null_count().row(0))
    return frame.__array__() if is_plain else None


def _without_index(names: list[str], columns: list[Any], schema: Any = None) -> list[Any]:
    """Arrow and Parquet hold the index of a pandas frame as columns."""
    index = (getattr(schema, "pandas_metadata", None) or {}).get("index_columns", ())
    is_data = [name not in index and not re.fullmatch(_UNNAMED_INDEX, name) for name in names]
    return list(compress(columns, is_data)) or columns


def _frame_columns(frame: Any) -> list[Any] | None:
    """The columns of a frame, or the fields of a struct column; None for anything else."""
    kind = type(frame)  # on a pandas object, any label would pass for an attribute
    if hasattr(kind, "get_columns"):
        return _without_index(frame.columns, frame.get_columns())
    if hasattr(kind, "column_names"):
        return _without_index(frame.column_names, frame.columns, frame.schema)
    if hasattr(kind, "columns") and hasattr(kind, "items"):
        return [column for _, column in frame.items()]
    if hasattr(kind, "struct") and hasattr(frame.dtype, "fields") and hasattr(kind, "null_count"):
        _refuse_null_rows(frame)
        return _frame_columns(frame.struct.unnest())
    data = _arrow_data(_decoded(frame))
    if hasattr(type(data), "null_count") and str(getattr(data, "type", "")).startswith("struct<"):
        _refuse_null_rows(data)
        return list(data.flatten())
    return None


def _frame_rows(frame: Any, columns: list[Any]) -> Any:
    """A 2-D array with any nulls masked: of objects, unless some type holds all values exactly."""
    import numpy as np

    if not columns:
        return np.empty((len(frame), 0), np.int64)
    masked = [*map(to_array, columns)]
    arrays = [*map(np.asarray, masked)]
    has_nulls = any(hasattr(array, "mask") for array in masked)
    kinds = {array.dtype.kind if array.ndim == 1 else "O" for array in arrays}
    are_numbers = kinds <= set("biuf")
    if not are_numbers or len({array.dtype for array in arrays}) > 1:
        if are_numbers and all(_fits(array, "f" in kinds) for array in arrays):
            arrays = [array.astype(np.float64 if "f" in kinds else np.int64) for array in arrays]
        else:
            arrays = [np.fromiter(array, object, len(array)) for array in arrays]
    rows = np.stack(arrays).T
    if has_nulls:
        return np.ma.array(rows, mask=np.stack([*map(np.ma.getmaskarray, masked)]).T)
    return rows


def _fits(array: Any, as_doubles: bool) -> bool:
    """Whether its values survive as doubles, or else as int64."""
    if array.dtype.char == "f" and subnormals.reads_as_zero():
        return bool(array.astype(float).astype(array.dtype).tobytes() == array.tobytes())
    if array.dtype.kind == "f":
        return bool(array.itemsize <= 8)
    most = 2**53 if as_doubles else 2**63 - 1
    return -most <= int(array.min(initial=0)) and int(array.max(initial=0)) <= most


def _list_column(column: Any) -> tuple[Any, Any] | None:
    """All the values of an Arrow or polars list column, and its offsets; None for anything else."""
    if hasattr(type(column), "columns"):
        return None
    column = _arrow_data(_decoded(column))
    if hasattr(getattr(column, "dtype", None), "inner"):
        _refuse_null_rows(column)
        is_list = not hasattr(column.dtype, "size")
        lengths = (column.list if is_list else column.arr).len()
        values = column.filter(lengths > 0).explode()
    elif hasattr(getattr(column, "type", None), "value_field"):
        from pyarrow import compute

        _refuse_null_rows(column)
        lengths, values = compute.list_value_length(column), compute.list_flatten(column)
    else:
        return None

    import numpy as np

    offsets: Any = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths.__array__(), out=offsets[1:], dtype=np.int64)
    return values, offsets


def _refuse_null_rows(column: Any) -> None:
    if (nulls := _nulls(column)) is not None:
        raise ValueError(f"row {nulls.argmax()} is missing")
