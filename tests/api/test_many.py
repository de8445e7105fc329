import ctypes
import itertools
import pickle
from collections.abc import Sequence
from fractions import Fraction

import naive
import numpy as np
import pandas as pd
import pytest
from properties import given, st

from coinsrow import Solution, Solutions, rob_many, solve, solve_many
from coinsrow._kernels.game import reference
from coinsrow._problems.game import Game

pytestmark = pytest.mark.usefixtures("backend")
ROWS = [[4, 6, 2, 3], [1, 0, 1, 2], [5, 5, 5, 5]]
EXPECTED = [(9, 6, 3), (3, 1, 2), (10, 10, 0)]


@pytest.mark.parametrize("method", ["auto", "linear", "dp", "memo", "exhaustive"])
@given(rows=st.lists(naive.rows(6), max_size=12))
def test_ragged_rows(method, rows):
    assert list(solve_many(rows, method=method)) == [naive.solution(row) for row in rows]


@pytest.mark.parametrize("method", ["auto", "dp", "memo"])
@pytest.mark.parametrize(("greedy", "circular"), [(True, False), (False, True), (True, True)])
@given(rows=st.lists(naive.rows(6), max_size=6))
def test_other_rules(method, greedy, circular, rows):
    options = {"opponent": "greedy" if greedy else "optimal", "circular": circular}
    wanted = [naive.solution(row, greedy=greedy, circular=circular) for row in rows]
    assert solve_many(rows * 4, method=method, **options) == wanted * 4


@pytest.mark.parametrize("method", ["memo", "exhaustive"])
def test_a_slow_method_really_runs(monkeypatch, method):
    monkeypatch.setattr(reference, method, lambda *_: (60, 40))
    assert solve_many(ROWS, method=method) == [(60, 40, 20)] * 3


@pytest.mark.parametrize("circular", [False, True])
@given(rows=st.lists(naive.rows(8), max_size=6))
def test_rob_many(circular, rows):
    assert rob_many(rows, circular=circular) == [naive.rob(row, circular) for row in rows]


@pytest.mark.parametrize(
    ("rows", "dtype"),
    [
        (np.array(ROWS), "int64"),
        (np.array(ROWS) / 8, "float64"),
        ([[-(2**63)], [1]], "int64"),
        ([[0.5], [], [2**53]], "float64"),
        ([[0.5], [2**53 + 1]], "object"),
        (np.uint64([[2**63], [1]]), "object"),
        ([[Fraction(1, 3)], [1]], "object"),
        ([], "int64"),
    ],
)
def test_arrays_are_exact(rows, dtype):
    found, wanted = solve_many(rows), [solve(row) for row in rows]
    assert repr(list(found)) == repr(wanted)
    for batch in (found, found[:], pickle.loads(pickle.dumps(found))):
        arrays = pickle.loads(pickle.dumps(batch.arrays()))
        assert (list(arrays), arrays["margin"].dtype) == (["first", "second", "margin"], dtype)
        assert list(zip(*(array.tolist() for array in arrays.values()), strict=True)) == wanted
        assert np.asarray(batch).tolist() == [*map(list, wanted)]
    with pytest.raises(ValueError, match="needs a copy"):
        found.__array__(copy=False)
    assert np.array(found).shape == (len(wanted), 3)
    assert np.asarray(found, dtype=np.float32).dtype == np.float32
    if isinstance(rows, np.ndarray):
        totals = rob_many(rows)
        assert (totals.dtype, totals.flags.writeable) == (dtype, True)


def reused(buffer):
    for row in ROWS:
        buffer[:] = row
        yield buffer


def groups():
    pairs = [(index, coin) for index, row in enumerate(ROWS) for coin in row]
    return ((coin for _, coin in group) for _, group in itertools.groupby(pairs, lambda p: p[0]))


@pytest.mark.parametrize(
    "make",
    [
        *(
            lambda d=dtype: np.array(ROWS, dtype=d)
            for dtype in ("i8", "u1", ">i4", "u8", "f8", "O")
        ),
        lambda: np.asfortranarray(ROWS),
        lambda: np.array(ROWS[::-1])[::-1, ::-1],
        lambda: np.repeat(ROWS, 2, axis=1)[:, ::2],
        lambda: pd.DataFrame(ROWS),
        lambda: pd.Series(ROWS),
        lambda: (ctypes.c_int16 * 4 * 3)(*map(tuple, ROWS)),
        lambda: [np.array(ROWS[0]), iter(ROWS[1]), tuple(ROWS[2])],
        lambda: reused([0] * 4),
        lambda: reused(np.zeros(4, dtype=int)),
        lambda: reused(np.zeros(4)),
        lambda: reused((ctypes.c_int * 4)()),
        lambda: map(pd.Series, reused(np.zeros(4, dtype=int))),
        lambda: list(np.array(ROWS)),
        lambda: np.array(ROWS, dtype=float).data,
        lambda: pd.DataFrame(ROWS).astype({0: "int8", 1: "Int64"}),
        groups,
    ],
)
@pytest.mark.parametrize("method", ["auto", "memo"])
def test_sources(make, method):
    assert solve_many(make(), method=method) == EXPECTED


@pytest.mark.parametrize("dtype", ["i8", ">i8", "f8", "?"])
def test_empty_arrays(dtype):
    assert solve_many(np.zeros((0, 4), dtype)) == solve_many([]) == []
    assert solve_many(np.zeros((2, 0), dtype)) == [(0, 0, 0)] * 2


def test_a_frame_of_mixed_dtypes_is_not_rounded():
    frame = pd.DataFrame({"a": [2**60 + 1], "b": np.array([2**60], dtype=np.uint64)})
    assert solve_many(frame)[0].margin == 1


@pytest.mark.parametrize("unit", [1, 0.5, Fraction(1, 3), 2**70])
def test_columns_compute_element_by_element(unit):
    found = solve_many([[coin * unit for coin in row] for row in ([4, 6, 2, 3], [1, 3, 1], [5, 5])])
    assert np.mean(found.first > found.second) == 1 / 3
    assert (found.margin == 0).tolist() == (found.winner == "tie").tolist() == [False, False, True]
    assert (found.first + found.second).tolist() == [15 * unit, 5 * unit, 10 * unit]
    assert found[::-2].margin.tolist() == [0, 3 * unit]
    assert found[::-2].winner.tolist() == ["tie", "first"]
    for name in (*Solution._fields, "winner"):
        assert getattr(found, name) is found[name]
        assert not found[name].flags.writeable


def test_only_the_columns_that_outgrow_int64_hold_objects():
    found = solve_many(np.array([[1, 2, 3, 4], [2**64 - 1] * 4], dtype=np.uint64))
    assert (found.first.dtype, found.first.tolist()) == (object, [6, 2**65 - 2])
    assert (found.margin.dtype, found.margin.tolist()) == (np.int64, [2, 0])


def test_one_overflowing_row_leaves_the_others_to_the_kernel(choose, monkeypatch):
    choose("compiled")
    played = []
    monkeypatch.setattr(Game, "score", lambda _, row: played.append(list(row.cells)) or (0, 0, 0))
    rows = np.ones((100, 4), dtype=np.int64)
    rows[37] = 2**63 - 1
    solve_many(rows)
    assert played == [[2**63 - 1] * 4]


def test_the_result_is_a_sequence():
    found = solve_many([*ROWS, [2**70]])
    assert isinstance(found, Sequence)
    assert (len(found), found[-1], found[np.int8(1)]) == (4, solve([2**70]), EXPECTED[1])
    assert found[2::-1] == EXPECTED[::-1]
    assert found != found[:3]
    assert found.index(EXPECTED[2]) == 2
    assert [solution.winner for solution in found] == ["first", "first", "tie", "first"]
    assert pickle.loads(pickle.dumps(found)) == Solutions(list(found)) == found
    assert repr(found[:1]) == "Solutions([Solution(first=9, second=6, margin=3)])"
    assert found[-4] == found[0]
    with pytest.raises(IndexError):
        found[4]


@pytest.mark.parametrize(
    ("rows", "error", "message"),
    [
        ([[1], [2, "x"]], TypeError, "row 1: coin 1 is 'x'"),
        ([[1], [2], "12"], TypeError, "row 2: expected a row"),
        ({0: b"12"}.values(), TypeError, "row 0: expected a row"),
        ([[1], None], TypeError, "row 1: expected a row"),
        (np.array([[1, 2], [3, np.nan]]), ValueError, "row 1: coin 1 is .*nan"),
        (np.ma.array([[1, 2], [3, 4]], mask=[[0, 0], [1, 0]]), ValueError, "row 1: coin 0 is"),
        ([[1], [1e308] * 4], ValueError, "row 1: a result lies beyond"),
        ([1, 2], ValueError, "row 0: rows have 2 dimensions"),
        (np.arange(3), ValueError, "2 dimensions, not 1"),
        (np.zeros((1, 1, 1), dtype=int), ValueError, "2 dimensions, not 3"),
        (np.array(5, dtype=object), ValueError, "2 dimensions, not 0"),
        ([[[1, 2]]], ValueError, "row 0: coin 0 is .* has 1 dimension$"),
        ("12", TypeError, "expected rows"),
        ({(1, 2)}, TypeError, "expected rows"),
    ],
)
def test_bad_rows(rows, error, message):
    with pytest.raises(error, match=message):
        solve_many(rows, threads=2)


def test_an_error_of_the_users_own_keeps_its_type():
    with pytest.raises(UnicodeDecodeError):
        solve_many([[1], (int(raw.decode()) for raw in [b"\xff"])])


def test_minus_one_is_a_thread_for_each_cpu(choose, monkeypatch):
    asked = []
    monkeypatch.setattr("os.cpu_count", lambda: 5)

    def share(work, count, _per_task, threads):
        asked.append(threads)
        work(0, count)

    monkeypatch.setattr("coinsrow._problems.problem.share", share)
    choose("compiled")
    solve_many([[2**70]], threads=-1)
    rob_many([[2**70]], threads=-1)
    assert asked == [5, 5]
    assert solve([4, 6, 2, 3], threads=-1) == (9, 6, 3)
    with pytest.raises(ValueError, match="at least 1, or -1 for one for each CPU, not -2"):
        solve_many([], threads=-2)


@pytest.mark.parametrize(
    "rows",
    [
        [[4, 6, 2, 3], [1, 3, 1], [], [-(2**63)]],
        [[0.5], [-0.5], [0.0, -0.0]],
        [[0.5, 1], [1, 3, 1], [2, 2]],
        [[2**70], [-(2**70)], [Fraction(1, 3)] * 2, [Fraction(-1, 10**400)]],
        [],
    ],
)
def test_a_column_by_name_is_an_array(backend, rows):
    batch = solve_many(rows)
    for name, array in batch.arrays().items():
        assert repr(batch[name]) == repr(array)
    assert batch["winner"].tolist() == [solve(row).winner for row in rows]
    assert batch[1:]["winner"].tolist() == [solve(row).winner for row in rows[1:]]
    with pytest.raises(ValueError, match=r"a column must be one of 'first', .* not 'score'"):
        batch["score"]


def test_a_margin_of_negative_zero_is_a_tie():
    assert Solutions([(0.0, 0.0, -0.0)])["winner"].tolist() == ["tie"]


def test_offsets_under_a_method_without_a_batch_kernel():
    found = solve_many([4, 6, 2, 3, 1, 3, 1], offsets=[0, 4, 7], method="memo")
    assert list(found) == [(9, 6, 3), (2, 3, -1)]
