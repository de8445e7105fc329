"""Frames, list columns and offsets lose nothing on their way to the batch kernel."""

from decimal import Decimal
from itertools import accumulate

import naive
import numpy as np
import pandas as pd
import pytest
from processes import optional

from coinsrow import rob_many, rob_mask, solve, solve_many
from coinsrow._input import containers

pa, pl = optional("pyarrow"), optional("polars")
pytestmark = pytest.mark.usefixtures("backend")
ROWS = [[4, 6, 2, 3], [], [1, 3, 1], [2**62] * 5, [7]]
FLAT = [coin for row in ROWS for coin in row]
OFFSETS = [0, *accumulate(map(len, ROWS))]


def encoded(array):
    """As a dictionary, which holds any nulls itself."""
    backwards = pa.array(np.arange(len(array))[::-1])
    return pa.DictionaryArray.from_arrays(backwards, array.take(backwards))


def twice(array):
    """The same values, as slices in two chunks."""
    return pa.chunked_array([array[:1], array[1:]])


def in_pandas(array):
    return pd.Series(pd.arrays.ArrowExtensionArray(array))


FRAMES = {
    "arrow": pa.table,
    "record batch": pa.record_batch,
    "struct": lambda columns: pa.record_batch(columns).to_struct_array(),
    "chunked struct": lambda columns: twice(pa.record_batch(columns).to_struct_array()),
    "encoded struct": lambda columns: encoded(pa.record_batch(columns).to_struct_array()),
    "encoded columns": lambda columns: pa.table(
        {name: encoded(pa.array(column)) for name, column in columns.items()}
    ),
    "pandas struct": lambda columns: in_pandas(pa.record_batch(columns).to_struct_array()),
    "polars": lambda columns: pl.from_arrow(pa.table(columns)),
    "polars struct": lambda columns: pl.from_arrow(pa.table(columns)).to_struct(),
    "pandas": lambda columns: pa.table(columns).to_pandas(types_mapper=pd.ArrowDtype),
}
COLUMNS = {
    "arrow": pa.array,
    "large": lambda rows: pa.array(rows).cast(pa.large_list(pa.array(rows).type.value_type)),
    "view": lambda rows: pa.array(rows, pa.list_view(pa.array(rows).type.value_type)),
    "sliced": lambda rows: pa.array([[None], *rows, None])[1:-1],
    "chunked": lambda rows: pa.chunked_array([pa.array(rows)[:2], pa.array(rows)[2:]]),
    "dictionary": lambda rows: encoded(pa.array(rows)),
    "chunked dictionary": lambda rows: twice(encoded(pa.array(rows))),
    "pandas dictionary": lambda rows: in_pandas(encoded(pa.array(rows))),
    "runs": lambda rows: pa.RunEndEncodedArray.from_arrays(
        np.arange(len(rows)) + 1, pa.array(rows)
    ),
    "lists of a dictionary": lambda rows: pa.ListArray.from_arrays(
        pa.array(rows).offsets, encoded(pa.array(rows).values), mask=pa.array(rows).is_null()
    ),
    "polars": pl.Series,
    "polars sliced": lambda rows: pl.Series([rows[0], [None], *rows, None])[2:-1],
    "polars chunked": lambda rows: pl.Series(rows)[:1].append(pl.Series(rows)[1:]),
    "pandas": lambda rows: in_pandas(pa.array(rows)),
}


@pytest.mark.parametrize("frame", [*FRAMES.values(), pd.DataFrame], ids=[*FRAMES, "plain pandas"])
@pytest.mark.parametrize(
    ("left", "right", "margin"),
    [
        (np.uint64([2**53 + 1]), np.int64([2**53]), 1),
        (np.uint64([2**63 + 1]), np.int64([2**63 - 1]), 2),
        (np.int64([2**53 + 1]), np.float64([2**53]), 1.0),
        (np.int32([2**24 + 1]), np.float32([2**24]), 1.0),
        (np.int8([3]), np.float64([0.5]), 2.5),
        (np.array([True]), np.int8([5]), 4),
        (np.array([Decimal("0.5")]), np.int8([5]), Decimal("4.5")),
    ],
)
def test_a_frame_of_mixed_types(frame, left, right, margin):
    assert repr(solve_many(frame({"a": left, "b": right}))[0].margin) == repr(margin)


@pytest.mark.parametrize("frame", FRAMES.values(), ids=FRAMES)
def test_a_null_in_a_frame_is_missing(frame):
    with pytest.raises(ValueError, match="row 1: coin 1 is missing"):
        solve_many(frame({"a": [1, 2, None], "b": [1, None, 3]}))


@pytest.mark.parametrize(
    "column",
    [
        *(pd.Series([1, None], dtype=kind) for kind in ("category", "int8[pyarrow]")),
        pd.Index([1, None], dtype="Int64"),
        pa.array([1, None]),
        pa.array([True, None]),
        encoded(pa.array([1, None])),
        pa.RunEndEncodedArray.from_arrays([1, 3], [1, None]),
        pa.chunked_array([[1], [None]], pa.int64()),
        pl.Series([1, None]),
        pl.Series([0.5, None]),
    ],
)
def test_a_null_in_a_row_is_missing(column):
    with pytest.raises(ValueError, match=r"^coin 1 is missing"):
        solve(column)
    with pytest.raises(ValueError, match=r"^row 0: coin 1 is missing"):
        solve_many([column])


@pytest.mark.parametrize("column", [pa.array, pl.Series, lambda rows: in_pandas(pa.array(rows))])
def test_a_struct_column_is_a_frame(column):
    rows = [{"a": 1, "b": 5, "c": 2}, {"a": 4, "b": 0, "c": 3}]
    assert solve_many(column(rows)) == [(3, 5, -2), (4, 3, 1)]
    assert rob_many(column(rows)).tolist() == [5, 7]
    with pytest.raises(ValueError, match=r"^row 2 is missing"):
        solve_many(column([*rows, None]))


def test_a_column_of_tensors(monkeypatch):
    rows = np.array([[2**53 + 1, 2**53], [1, 3]])
    column = pa.FixedShapeTensorArray.from_numpy_ndarray(rows)
    monkeypatch.delattr(containers, "_snapshot")
    assert solve_many(column) == solve_many(twice(column)) == solve_many(rows)


def test_a_column_as_one_row():
    row = [2**53 + 1, 2**53]
    for column in (pa.chunked_array([row[:1], row[1:]]), pl.Series(row, dtype=pl.Int128)):
        assert solve(column).margin == 1


@pytest.mark.parametrize("frame", FRAMES.values(), ids=FRAMES)
def test_a_mixed_frame_of_no_rows(frame):
    assert solve_many(frame({"a": np.int8([]), "b": np.uint64([])})) == []


def test_dates_in_a_frame_are_no_coins():
    with pytest.raises(TypeError, match="row 0: coin 1"):
        solve_many(pd.DataFrame({"a": [1], "b": np.array(["2020"], "M8[ns]")}))


def test_each_group_is_a_row():
    groups = pd.DataFrame({"g": [2, 1, 2, 1, 2], "v": [1, 4, 3, 6, 1]}).groupby("g")
    assert solve_many(groups.v) == [solve([4, 6]), solve([1, 3, 1])]
    assert rob_many(groups.v).tolist() == [6, 3]
    with pytest.raises(ValueError, match="choose one column of the groups"):
        solve_many(groups)


@pytest.mark.parametrize("column", COLUMNS.values(), ids=COLUMNS)
@pytest.mark.parametrize("kind", [int, float])
def test_list_columns(column, kind, monkeypatch):
    rows = [[*map(kind, row)] for row in ROWS]
    monkeypatch.delattr(containers, "_snapshot")  # the way that makes an object for each row
    assert repr(list(solve_many(column(rows)))) == repr([*map(solve, rows)])
    assert rob_many(column(rows), circular=True).tolist() == [naive.rob(row, True) for row in rows]


def test_columns_of_fixed_size_and_of_no_rows():
    fixed = pa.array([[9, 9], [1, 2], [5, 3]], pa.list_(pa.int8(), 2))[1:]
    for column in (fixed, pl.Series(fixed)):
        assert solve_many(column) == [(2, 1, 1), (5, 3, 2)]
        assert solve_many(column[:0]) == []
    assert solve_many(pl.Series([[], []], dtype=pl.List(pl.Int8))) == [(0, 0, 0)] * 2


@pytest.mark.parametrize("column", COLUMNS.values(), ids=COLUMNS)
@pytest.mark.parametrize(
    ("row", "message"), [(None, "row 2 is missing"), ([5, None], "row 2: coin 1 is missing")]
)
def test_a_null_in_a_list_column_names_its_row(column, row, message):
    with pytest.raises(ValueError, match=message):
        solve_many(column([[1, 2], [], row]))


@pytest.mark.parametrize("flat", [list, iter, np.array, pa.array, pl.Series, pd.Series])
@pytest.mark.parametrize("offsets", [list, np.int32, np.uint64, pa.array])
def test_offsets(flat, offsets):
    wanted = [naive.solution(row, greedy=True) for row in ROWS[1:-1]]
    assert solve_many(flat(FLAT), offsets=offsets(OFFSETS[1:-1]), opponent="greedy") == wanted
    assert list(rob_many(flat(FLAT), offsets=offsets(OFFSETS))) == [*map(naive.rob, ROWS)]


@pytest.mark.parametrize(
    ("flat", "offsets", "error", "message"),
    [
        (FLAT, [], ValueError, "at least one"),
        (FLAT, [-1, 2], ValueError, "offset 0 is -1"),
        (FLAT, [0, 3, 2], ValueError, "offset 2 is 2"),
        (FLAT, [0, 14], ValueError, "at most 13, .* offset 1 is 14"),
        (FLAT, [0, 2**70], ValueError, "offset 1 is"),
        (FLAT, [0, 2.0], TypeError, "offsets must be integers"),
        (FLAT, [0, "2"], TypeError, "^offsets must be integers, but offset 1 is '2'$"),
        (FLAT, [0, "coin"], TypeError, "offset 1 is 'coin'$"),
        (FLAT, [0, [2]], ValueError, r"offset 1 is \[2\]$"),
        (FLAT, np.array([0.0, 2]), TypeError, "offset 0 is 0.0$"),
        (FLAT, np.zeros((2, 2), int), ValueError, "^offsets have 1 dimension, not 2$"),
        (FLAT, pa.array([0, None]), ValueError, "^offset 1 is missing"),
        (FLAT, 3, TypeError, "^expected a row of offsets, not int"),
        (np.ones((2, 2)), [0, 1], ValueError, "1 dimension, not 2"),
        (pa.array([1, 2, None]), [0, 1, 3], ValueError, "row 1: coin 1 is missing"),
        (pa.array([1, None, 3]), [0, 2, 3], ValueError, "row 0: coin 1 is missing"),
        (pa.array([None, 2]), [0, 2], ValueError, "row 0: coin 0 is missing"),
        (pa.array([1, None]), [0, 1], ValueError, "coin 1, outside the rows, is missing"),
        (pa.array([None, 2]), [1, 2], ValueError, "coin 0, outside the rows, is missing"),
        (np.array([1, 2, np.nan]), [0, 1, 3], ValueError, "row 1: coin 1 is nan"),
    ],
)
def test_bad_offsets(flat, offsets, error, message):
    with pytest.raises(error, match=message):
        solve_many(flat, offsets=offsets)


def exported(data, method="__arrow_c_stream__"):
    """An object that offers nothing but one method of Arrow's protocol."""
    return type("Exported", (), {method: lambda _, *schema: getattr(data, method)(*schema)})()


def test_arrow_streams():
    frame = pa.table({"a": [2**60 + 1, 1], "b": [2**60, 3], "c": [0.5, 1.0]})
    for make in (lambda: exported(frame), lambda: frame.to_reader(1)):
        assert solve_many(make()) == solve_many(frame)
        assert rob_many(make()).tolist() == rob_many(frame).tolist()
        assert rob_mask(make(), axis=0).tolist() == [[True, True, False], [False, False, True]]
    assert solve_many(frame[:0].to_reader()) == []
    assert solve_many(exported(twice(pa.array(ROWS)))) == solve_many(ROWS)
    assert solve_many(exported(pa.array(ROWS), "__arrow_c_array__")) == solve_many(ROWS)
    assert solve_many(exported(pa.table({"rows": ROWS}))) == solve_many(ROWS)
    assert solve(exported(twice(pa.array(FLAT)))) == solve(FLAT)
    with pytest.raises(ValueError, match="row 1: coin 0 is missing"):
        solve_many(exported(pa.table({"a": [1, None]})))


@pytest.mark.parametrize("make", [pd.DataFrame, pl.DataFrame, pa.table])
def test_a_mask_of_a_frame_needs_its_axis(make):
    frame = make({"v": [1, 3, 1]})
    assert rob_mask(frame, axis=0).tolist() == [[False], [True], [False]]
    for values in (frame, exported(frame)):
        with pytest.raises(ValueError, match="a data frame needs axis"):
            rob_mask(values)


def test_a_dask_array_keeps_its_mask():
    da = optional("dask.array")
    rows = da.ma.masked_equal(da.from_array(np.array([[1, 2], [3, 4]]), chunks=1), 4)
    assert solve_many(rows[:1]) == [solve(rows[0])] == [(2, 1, 1)]
    for call, values in [
        (solve, rows[1]),
        *((call, values) for call in (solve_many, rob_mask) for values in (rows, list(rows))),
        (lambda flat: rob_many(flat, offsets=[0, 2, 4]), rows.ravel()),
    ]:
        with pytest.raises(ValueError, match="coin 1 is masked"):
            call(values)
