"""Whatever a row is made of, every function gives the exact answer or the stated error."""

import array
import collections
import ctypes
import decimal
import enum
from decimal import Decimal
from fractions import Fraction

import naive
import numpy as np
import pandas as pd
import pytest
from properties import given, st

import coinsrow
from coinsrow import solve

pytestmark = pytest.mark.usefixtures("backend")
ROW = [4, 6, 2, 3, 9, 0, 1]
NAN = float("nan")


def everything(make_row):
    """What each public function says of a row of seven coins."""
    return (
        solve(make_row()),
        solve(make_row(), method="dp"),
        solve(make_row(), method="memo", circular=True),
        coinsrow.solve_many([make_row()])[0],
        coinsrow.table(make_row())[1, 6],
        coinsrow.optimal_moves(make_row()),
        coinsrow.move_margins(make_row()),
        coinsrow.review(make_row(), "LLRLRRL"),
        coinsrow.rob(make_row()),
        coinsrow.rob(make_row(), circular=True, method="jump"),
        coinsrow.rob_plan(make_row(), circular=True),
    )


def read_only():
    row = np.array(ROW)
    row.flags.writeable = False
    return row


Coin = enum.IntEnum("Coin", {f"c{value}": value for value in ROW})
CONTAINERS = {
    "tuple": lambda: tuple(ROW),
    "generator": lambda: (coin for coin in ROW),
    "deque": lambda: collections.deque(ROW),
    "dict values": lambda: dict(enumerate(ROW)).values(),
    "list subclass": lambda: type("Row", (list,), {})(ROW),
    "int subclass": lambda: [Coin(coin) for coin in ROW],
    "numpy scalars": lambda: [np.int8(coin) for coin in ROW],
    "objects": lambda: np.array(ROW, dtype=object),
    "read-only": read_only,
    "strided": lambda: np.repeat(ROW, 3)[::3],
    "reversed": lambda: np.array(ROW[::-1], dtype=np.int32)[::-1],
    "strided big-endian": lambda: np.repeat(ROW, 2).astype(">i4")[::2],
    "unaligned": lambda: np.frombuffer(b"x" + np.array(ROW).tobytes(), np.int64, offset=1),
    "field": lambda: np.array([(0, coin) for coin in ROW], dtype="i1,i8")["f1"],
    "nothing masked": lambda: np.ma.array(ROW, mask=False),
    "ctypes": lambda: (ctypes.c_int32 * 7)(*ROW),
    "other library's array": lambda: type(
        "Column", (), {"__array__": lambda _: np.array(ROW), "__iter__": None, "to_numpy": None}
    )(),
    "series": lambda: pd.Series(ROW, index=range(7, 0, -1)),
    "nullable series": lambda: pd.Series(ROW, dtype="Int64"),
    **{f"array {code}": lambda code=code: array.array(code, ROW) for code in "bBhHiIlLqQ"},
    **{
        order + kind + size: lambda dtype=order + kind + size: np.array(ROW, dtype=dtype)
        for order in "<>"
        for kind in "iu"
        for size in "1248"
    },
}


@pytest.mark.parametrize("name", CONTAINERS)
def test_containers_of_integers(name):
    assert repr(everything(CONTAINERS[name])) == repr(everything(ROW.copy))


@pytest.mark.parametrize("dtype", [f"{o}{k}{s}" for o in "<>" for k in "iu" for s in "1248"])
def test_the_extremes_of_every_dtype(dtype):
    low, high = np.iinfo(dtype).min, np.iinfo(dtype).max
    row = [high, low, high, high - 1, low, low + 1, high]
    assert everything(lambda: np.array(row, dtype=dtype)) == everything(row.copy)
    assert solve(row) == naive.solution(row)
    assert solve(np.array([], dtype=dtype)) == (0, 0, 0)


@pytest.mark.parametrize("row", [[True], np.array([True]), [np.True_], np.uint8([2]).view(bool)])
def test_bools_give_ints(row):
    assert repr(solve(row)) == repr(solve(row, method="dp")) == repr(solve([1]))


def test_a_large_foreign_array_is_copied_whole():
    row = np.random.default_rng(2).integers(-99, 99, 300_001)
    assert solve(row.astype(">i8")[::-1]) == solve(row.astype(float)) == solve(row)


def test_ranges_and_long_generators():
    assert solve(range(10, -30, -7)) == naive.solution(range(10, -30, -7))
    row = [*range(40_000), 2**70, 5]
    assert solve(iter(row)).margin == solve(reversed(row)).margin == naive.stack_margin(row)
    assert sum(solve(reversed(row))[:2]) == sum(row)


@pytest.mark.parametrize("make", [ROW.copy, lambda: np.array(ROW), lambda: np.array(ROW, ">i8")])
def test_the_input_is_not_changed(make):
    row = make()
    everything(lambda: row)
    assert list(row) == ROW


def exact_scores(row):
    exact = [Fraction(coin) for coin in row]
    lead = naive.margin(exact)
    return (sum(exact) + lead) / 2, (sum(exact) - lead) / 2, lead


@given(st.lists(st.fractions(), min_size=1, max_size=8), st.integers())
def test_fractions(row, whole):
    found = solve([*row, whole])
    assert found == exact_scores([*row, whole])
    assert {type(score) for score in found} == {Fraction}


@given(st.lists(st.decimals(-(10**40), 10**40, places=25), min_size=1, max_size=8))
def test_decimals_ignore_the_context(row):
    with decimal.localcontext(prec=2, traps=[decimal.Inexact, decimal.Rounded]):
        found = solve(row)
    assert tuple(map(Fraction, found)) == exact_scores(row)
    assert {type(score) for score in found} == {Decimal}


def test_decimals_keep_their_places():
    assert list(map(str, solve([Decimal("2.50"), 1, Decimal("1E+2")]))) == [
        "101.00",
        "2.50",
        "98.50",
    ]


@given(st.lists(st.floats(-1e300, 1e300), min_size=1, max_size=8))
def test_floats_are_played_exactly_and_rounded_once(row):
    assert solve(row) == solve(np.array(row)) == tuple(map(float, exact_scores(row)))


def test_a_margin_survives_totals_that_round_alike():
    assert repr(solve([1e16, 1e16, 1.0])) == "Solution(first=1e+16, second=1e+16, margin=1.0)"


@pytest.mark.parametrize(
    "unit", [Fraction(1, 3), Decimal("0.01"), 0.25, np.float32(0.5), np.float16(2), 10**30]
)
def test_every_function_scales_back(unit):
    def scaled(result):
        if isinstance(result, tuple):
            return tuple(map(scaled, result))
        return result * unit if isinstance(result, int) else result

    assert everything(lambda: [coin * unit for coin in ROW]) == scaled(everything(ROW.copy))


BAD_ROWS = [
    *((row, TypeError, "expected a row") for row in ("12", b"12", bytearray(2), None, 5)),
    *((row, TypeError, "expected a row") for row in ({1}, frozenset([1]), {1: 2}, {1: 2}.keys())),
    ([1, "2"], TypeError, "coin 1 is '2'"),
    ([1, 2, None], TypeError, "coin 2 is None"),
    ([1j], TypeError, "coin 0 is 1j"),
    (np.array(["2020"], dtype="M8[ns]"), TypeError, "coin 0 is"),
    (np.array([5], dtype="m8[ns]"), TypeError, "coin 0 is"),
    (np.array(["1"]), TypeError, "coin 0 is"),
    ([Decimal(1), 2, 0.5], TypeError, r"coin 0 is Decimal\('1'\) and coin 2 is 0.5"),
    ([Fraction(1, 2), Decimal(1)], TypeError, "Decimal does not mix with Fraction"),
    ([1, NAN], ValueError, "coin 1 is nan"),
    ([-float("inf")], ValueError, "coin 0 is -inf"),
    (np.array([1, 2, NAN], dtype=np.float32), ValueError, "coin 2 is .*nan"),
    ([Decimal("sNaN")], ValueError, "coin 0 is Decimal"),
    ([Decimal("Infinity")], ValueError, "coin 0 is Decimal"),
    (np.ma.array([1, 2, 3], mask=[0, 1, 0]), ValueError, "coin 1 is masked"),
    (pd.Series([1, None], dtype="Int64"), ValueError, "coin 1 is missing"),
    ([np.ma.array(5, mask=True), 1], ValueError, "(?s)coin 0 is .* masked or missing"),
    (np.array([1.5], dtype=complex).data, TypeError, "memoryview of format"),
    ([1, pd.NA], ValueError, "coin 1 is <NA>"),
    (np.zeros((2, 2), dtype=int), ValueError, "1 dimension, not 2; .* use solve_many"),
    (np.array(5), ValueError, "1 dimension, not 0$"),
    (pd.DataFrame({0: [1, 2]}), ValueError, "1 dimension, not 2"),
    ([[1, 2], [3, 4]], ValueError, r"coin 0 is \[1, 2\]: .* 1 dimension"),
    ([Decimal("1e999999999")], ValueError, "coin 0 is .* limited to 4,000"),
    ([Fraction(1, 10**5000)], ValueError, "coin 0 is a huge Fraction: .* 4,000 digits"),
    ([Fraction(1, 2**8000), Fraction(1, 3**5000)], ValueError, "coin 1 is .* denominator"),
]


@pytest.mark.parametrize(("row", "error", "message"), BAD_ROWS, ids=range(len(BAD_ROWS)))
def test_bad_rows(row, error, message):
    calls = [solve, coinsrow.table, coinsrow.optimal_moves, coinsrow.move_margins]
    for call in [*calls, coinsrow.rob, coinsrow.rob_plan, lambda row: coinsrow.review(row, "")]:
        with pytest.raises(error, match=message):
            call(row)


@pytest.mark.parametrize("row", [[1e308] * 4, [0.0, Fraction(1, 10**400)]])
def test_a_result_that_no_float_holds_is_refused(row):
    with pytest.raises(ValueError, match="beyond the range of float"):
        solve(row)


def test_values_at_the_digit_limit():
    assert solve([Decimal("1e4000"), Decimal("1e-4000")]).second == Decimal("1e-4000")
    assert solve([Fraction(1, 10**4000), 1]).second == Fraction(1, 10**4000)
    assert solve([10**9000, 1]).margin == 10**9000 - 1
