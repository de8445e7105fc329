"""Inputs at the boundaries between one way of reading a row and another."""

import ctypes
import numbers
from decimal import Decimal
from fractions import Fraction

import naive
import numpy as np
import pandas as pd
import pytest
from processes import optional

from coinsrow import rob, solve, solve_many
from coinsrow._input import containers, reader
from coinsrow._input.limits import Limit
from coinsrow._input.messages import short_repr
from coinsrow._input.reader import MANY, read
from coinsrow._text.decimals import Decimals


@pytest.mark.parametrize(
    ("left", "right", "margin"),
    [
        (np.int64([-(2**53) - 1]), np.float64([-(2**53)]), 1.0),
        (np.int64([-(2**63)]), np.uint64([0]), 2**63),
        (np.uint64([2**63]), np.int64([1]), 2**63 - 1),
    ],
)
def test_a_frame_just_beyond_its_common_type(backend, left, right, margin):
    assert repr(solve_many(pd.DataFrame({"a": left, "b": right}))[0].margin) == repr(margin)


def test_frames_of_one_column_and_of_none(backend):
    assert solve_many(pd.DataFrame({"a": [3, 4]})) == [(3, 0, 3), (4, 0, 4)]
    assert solve_many(pd.DataFrame(index=[0, 1])) == [(0, 0, 0)] * 2


@pytest.mark.parametrize(
    "rows",
    [
        pd.DataFrame({"a": [2**53, 1], "b": [0.5, 2], "c": np.uint8([1, 2]), "d": [True, False]}),
        pd.DataFrame({"a": [2**63 - 1, 1 - 2**63], "b": np.uint64([2**63 - 1, 0])}),
        pd.DataFrame({"a": np.float32([1, 2]), "b": [-(2**53), 1]}),
    ],
)
def test_a_frame_with_a_common_type_is_one_buffer(rows):
    assert read(rows, wanted=MANY).cells.dtype.kind in "iuf"


@pytest.mark.parametrize("container", [list, tuple, iter])
@pytest.mark.parametrize("row", [[4, 6], (4, 6), np.int8([4, 6]), np.float32([4, 6])], ids=repr)
def test_short_rows_reach_the_batch_kernel(choose, monkeypatch, container, row):
    choose("compiled")
    monkeypatch.delattr(reader, "row_of")  # the way that takes one row at a time
    assert solve_many(container([row])) == [(6, 4, 2)]


def test_rows_that_are_arrays_of_no_numbers(backend):
    with pytest.raises(TypeError, match="row 0: coin 0 is"):
        solve_many([np.array([5], dtype="m8[ns]")])
    with pytest.raises(ValueError, match="row 0: a row of coins has 1 dimension, not 2"):
        solve_many([np.zeros((0, 2))])


def test_a_foreign_memoryview_of_empty_rows(backend):
    assert solve_many(memoryview(np.zeros((2, 0), ">i4"))) == [(0, 0, 0)] * 2


def test_a_foreign_array_of_long_rows(backend):
    rows = np.zeros((2, 2**17 + 1), ">i8")
    rows[1, -1] = 7
    assert list(solve_many(rows).margin) == [0, 7]


def test_ctypes_arrays(backend):
    assert solve((ctypes.c_long * 2)(4, 2**31 - 1)).second == 4


def test_a_generator_is_refused_as_soon_as_it_passes_the_limit(monkeypatch):
    monkeypatch.setattr(containers, "_GATHERED_AT_ONCE", 3)
    for coin in (1, 0.5):
        source = (coin for _ in range(100))
        with pytest.raises(ValueError, match="limited to 10 coins"):
            read(source, Limit(10, "this", "stop"))
        assert len(list(source)) == 88


def test_a_long_generator_that_turns_to_fractions(backend, monkeypatch):
    monkeypatch.setattr(containers, "_GATHERED_AT_ONCE", 2)
    row = [4, 6, Fraction(1, 2), 3, 9, 0, 1]
    assert solve(iter(row)).margin == naive.margin(row)


def test_a_generator_of_integers_takes_eight_bytes_a_coin(choose):
    choose("python")
    assert isinstance(read(iter([4, 6]))[0], memoryview)


def test_a_masked_value_in_a_generator(backend):
    with pytest.raises(ValueError, match="masked or missing"):
        solve(iter([np.ma.array(5, mask=True), 1]))


def test_a_real_number_with_no_exact_ratio_is_refused(backend):
    inexact = numbers.Real.register(type("Inexact", (), {}))
    with pytest.raises(TypeError, match="coins must be real numbers"):
        solve([inexact()])


def test_a_list_of_arrays_points_to_solve_many(backend):
    with pytest.raises(ValueError, match="use solve_many"):
        solve([np.array([1, 2])])


def test_floats_that_are_all_multiples_of_a_large_power_of_two(backend):
    assert repr((rob([3 * 2.0**70]), rob([-3 * 2.0**70]))) == repr((3 * 2.0**70, 0.0))


def test_a_whole_decimal_gains_no_places(backend):
    assert repr(rob([Decimal(5)])) == repr(rob([Decimal("5.")])) == "Decimal('5')"
    assert repr(rob([Decimal("5e1")])) == "Decimal('50')"


def test_a_long_value_is_cut_short_in_a_message():
    assert short_repr("x" * 58) == repr("x" * 58)
    assert short_repr("x" * 59) == "'" + "x" * 56 + "..."


@pytest.mark.parametrize("large", [7, 2**62, 2**70])
def test_decimals_of_different_places_join_exactly(large):
    parts = [
        [(large, 0), (-2, 0)],
        [(5, 0)],
        [(15, 1), (3, 0)],
        [(large, 0)],
        [(1, 3)],
        [],
        [(9, 2)],
    ]
    wanted = [Fraction(digits, 10**places) for part in parts for digits, places in part]
    joined = Decimals.joined(map(Decimals.of, parts))
    assert list(joined) == [joined[index] for index in range(len(joined))] == wanted
    assert [type(number) for number in joined[1:4]] == [int, int, Fraction]
    assert (joined.places, isinstance(joined.integers, memoryview)) == (3, large == 7)
    assert (Decimals.of([]).places, Decimals.joined([]).places, Decimals([1]).places) == (0, 0, 0)


def test_arrays_are_not_read_one_number_at_a_time(monkeypatch):
    monkeypatch.delattr(containers, "gather")
    monkeypatch.delattr("coinsrow._input.scaling.to_integer")
    assert solve_many(np.array([4, 6], ">i4"), offsets=np.array([0, 2])) == [(6, 4, 2)]
    assert solve(np.array([4, 6], ">i4")) == (6, 4, 2)


def test_a_frame_of_one_type_is_not_copied():
    frame = pd.DataFrame(np.ones((3, 2)))
    assert np.shares_memory(read(frame, wanted=MANY).cells, frame.to_numpy())


def test_what_has_dimensions_but_is_no_array_is_run_through(backend):
    sparse = optional("scipy.sparse")
    assert solve_many(pd.Series([1, 2, 4]).rolling(2)).first.tolist() == [1, 2, 4]
    assert solve(sparse.coo_array([4, 0, 2])) == (4, 2, 2)


def test_times_are_no_offsets(backend):
    with pytest.raises(TypeError, match="offsets must be integers"):
        solve_many([1, 2, 3], offsets=np.array([0, 3], "m8[ns]"))
