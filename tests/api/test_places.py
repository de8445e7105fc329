"""`where`, `positions` and `axis` follow the values, in whatever form those come."""

import math
from collections import deque
from datetime import date, datetime, timedelta, timezone, tzinfo
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from processes import optional

from coinsrow import rob, rob_many, rob_mask, rob_plan, solve

pytestmark = pytest.mark.usefixtures("backend")
HOLED, WHERE = [2**53, None, 1, 7], [True, False, True, False]
ROWS, PLACES = [[5, 9, 5, 1], [], [3, 4]], [[0, 2, 4, 9], [], [0, 1]]
FLAT_MASK = [True, False, True, True, False, True]


def columns(values):
    pd, pl, pa = map(optional, ("pandas", "polars", "pyarrow"))
    arrow = pa.array(values)
    chunked = pa.chunked_array([values[:1], values[1:]], arrow.type)
    pandas = [pd.Series(values, dtype=dtype) for dtype in (pd.ArrowDtype(arrow.type), object)]
    return [pl.Series(values), arrow, chunked, *pandas]


def test_a_hole_is_refused_with_a_pointer_to_where_and_passed_with_it():
    masked = np.ma.array([2**53, 0, 1, 7], mask=[0, 1, 0, 0])
    nullable = optional("pandas").Series(HOLED, dtype="Int64")
    for values in (HOLED, [2**53, math.nan, 1, 7], masked, nullable, *columns(HOLED)):
        assert rob(values, where=WHERE) == rob_many([values], where=WHERE)[0] == 2**53 + 1
        assert rob_mask(values, where=WHERE).tolist() == WHERE
        for call in (rob, rob_plan, rob_mask, lambda row, **where: rob_many([row], **where)):
            for where in (None, True):
                with pytest.raises((ValueError, TypeError), match=r"coin 1 is .* pass where="):
                    call(values, where=where)
        with pytest.raises((ValueError, TypeError), match=r"^(?!.*where)"):
            solve(values)


def test_frames_with_nulls():
    data = {"a": [2**53, None, 1], "b": [0.5, 4.0, None]}
    pd, pl, pa = map(optional, ("pandas", "polars", "pyarrow"))
    where = np.array([[True, True], [False, True], [True, False]])
    typed = pd.DataFrame({"a": pd.array(data["a"], "Int64"), "b": data["b"]})
    for frame in (typed, pl.DataFrame(data), pa.table(data)):
        assert rob_mask(frame, axis=0, where=where).tolist() == [[1, 0], [0, 1], [1, 0]]
        assert rob_many(frame, where=where, minimize=True, count=1).tolist() == [0.5, 4.0, 1]
        with pytest.raises(ValueError, match="row 0: coin 1 is missing"):
            rob_many(frame, axis=0, where=True)


@pytest.mark.parametrize("axis", [0, 1, 2, -2])
@pytest.mark.parametrize("dtype", ["f8", "i2", object])
def test_any_axis(axis, dtype):
    draw = np.random.default_rng(axis + 2)
    values = draw.integers(-9, 20, (4, 5, 6)).astype(dtype)
    where, own = draw.random((5, 1)) < 0.8, draw.integers(0, 3, values.shape).cumsum(axis)
    shared = np.moveaxis(own, axis, -1)[0, 0]
    for positions in (None, shared, own):
        totals = rob_many(values, axis=axis, where=where, positions=positions, at_most=2)
        mask = rob_mask(values, axis=axis, where=where, positions=positions, at_most=2)
        rows, allowed, places, taken = (
            np.moveaxis(np.broadcast_to(each, values.shape), axis, -1)
            for each in (values, where, own, mask)
        )
        assert totals.shape == rows.shape[:-1]
        for at in np.ndindex(totals.shape):
            alone = {
                "where": allowed[at],
                "positions": places[at] if positions is own else positions,
            }
            assert totals[at] == rob(rows[at], at_most=2, **alone)
            assert taken[at].nonzero()[0].tolist() == rob_plan(rows[at], at_most=2, **alone)


def test_rob_many_down_the_columns_of_a_list_keeps_each_total_exact():
    assert rob_many([[2**53, 0.5], [0, 0], [1, 0]], axis=0) == [2**53 + 1, 0.5]
    with pytest.raises(ValueError, match="2 dimensions, not 1"):
        rob_many(np.ones(3), axis=0)
    with pytest.raises(ValueError, match="1 dimension"):
        rob([[1, 2], [3, 4]], where=True)


def test_list_columns():
    flat = np.concatenate(PLACES).astype(int)
    for rows, places in zip(columns(ROWS), columns(PLACES), strict=True):
        assert rob_mask(rows).tolist() == [True, False, True, False, False, True]
        for positions in (places, PLACES, flat):
            assert rob_mask(rows, positions=positions, gap=3).tolist() == FLAT_MASK
            assert rob_many(rows, positions=positions, gap=3).tolist() == [11, 0, 4]
        with pytest.raises(ValueError, match="differ in length"):
            rob_mask(rows, positions=[[0, 1, 2], [], [0, 1, 2]])
        with pytest.raises(ValueError, match="row 2: position 1 is less"):
            rob_mask(rows, positions=[0, 1, 2, 3, 1, 0])
    assert rob_many(iter(ROWS), positions=PLACES, gap=3) == [11, 0, 4]
    for rows in columns([[1, None, 4], [None]]):
        assert rob_many(rows, where=[[True, False, True], [False]]).tolist() == [5, 0]


def test_offsets_leave_out_what_lies_beyond_them():
    values, where = np.ma.masked_invalid([math.nan, 5, 1, math.nan, 2]), [1, 1, 1, 0, 1]
    options = {"offsets": [1, 3, 5], "where": np.array(where, bool), "count": 1, "minimize": True}
    assert rob_mask(values, **options).tolist() == [0, 0, 1, 0, 1]
    assert rob_many(values, **options).tolist() == [1, 2]


def test_groups_give_a_mask_in_the_order_of_the_frame():
    pd = optional("pandas")
    times = pd.to_datetime(["2020-01-03", "2020-01-01", "2020-01-03", "2020-01-01", "2020-01-09"])
    frame = pd.DataFrame({"k": [*"baba", None], "t": times, "v": [1, 7, 3, 2, 9]}, index=[5] * 5)
    daily = frame.set_index("t")
    assert rob_mask(frame.groupby("k").v).tolist() == [0, 1, 1, 0, 0]
    assert rob_mask(frame.groupby("k", dropna=False, sort=False).v).tolist() == [0, 1, 1, 0, 1]
    by_day = frame.reset_index().groupby(pd.Grouper(key="t", freq="D")).v
    for groups in (by_day, daily.v.resample("D"), daily.resample("D")["v"]):
        assert rob_mask(groups).tolist() == [0, 1, 1, 0, 1]
        assert rob_mask(groups, where=(frame.v != 7).to_numpy()).tolist() == [0, 0, 1, 1, 1]
    assert rob_many(frame.groupby("k").v, where=frame.v != 7).tolist() == [2, 3]
    with pytest.raises(ValueError, match="choose one column"):
        rob_mask(frame.groupby("k"))


def test_groups_are_not_one_row():
    groups = optional("pandas").DataFrame({"k": [0, 1], "v": [1, 2]}).groupby("k").v
    with pytest.raises(ValueError, match=r"^groups are many rows; .* rob_many$"):
        rob(groups)


@pytest.mark.parametrize("form", [iter, deque, tuple])
def test_where_and_positions_in_any_container(form):
    assert rob_plan([5, 9, 5, 1], where=form(WHERE), positions=form([0, 2, 4, 9])) == [0, 2]


def test_fixed_size_lists_with_nulls_stay_exact():
    pl = optional("polars")
    rows = pl.Series([[2**53, None, 2**53 + 1], [1, 2, 3]], dtype=pl.Array(pl.Int64, 3))
    for where in ([True, False, True], pl.Series([[True, False, True]] * 2)):
        assert rob_many(rows, where=where, count=1).tolist() == [2**53 + 1, 3]
        assert rob_mask(rows, where=where, count=1).tolist() == [[0, 0, 1], [0, 0, 1]]


def test_a_null_in_a_frame_is_named_along_the_axis():
    frame = optional("polars").DataFrame({"a": [1, 2, None], "b": [4, 5, 6]})
    for call in (rob_many, rob_mask):
        with pytest.raises(ValueError, match=r"^row 0: coin 2 is missing"):
            call(frame, axis=0)


def test_text_is_no_time():
    with pytest.raises(TypeError, match=r"each position must be .* not '2026-01-01'"):
        rob([1], positions=["2026-01-01"], gap=timedelta(1))
    with pytest.raises(TypeError, match=r"gap must be a time span .* not '1h'"):
        rob([1], positions=[date(2026, 1, 1)], gap="1h")


HOURS = np.array([0, 2, 4, 9])
TIMES = np.datetime64("2026-03-29T00") + HOURS.astype("m8[h]")


@pytest.mark.parametrize("gap", [timedelta(hours=2), np.timedelta64(239, "m")])
def test_times_of_every_kind(gap):
    pd, pl, pa = map(optional, ("pandas", "polars", "pyarrow"))
    micro = TIMES.astype("M8[us]")
    index = pd.DatetimeIndex(micro).tz_localize("UTC").tz_convert(timezone(timedelta(hours=2)))
    kinds = [TIMES, TIMES.astype(">M8[ns]"), list(TIMES), micro.tolist(), TIMES - TIMES[0], index]
    kinds += [pd.Series(index), list(index), pl.Series(micro), pa.array(micro), index - index[0]]
    for positions in kinds:
        for span in (gap, pd.Timedelta(gap)):
            assert rob_plan([5, 9, 5, 1], positions=positions, gap=span) == [0, 2, 3]
        assert rob([5, 9, 5, 1], positions=positions, gap=timedelta(hours=4)) == 10
        assert rob([5, 9, 5, 1], positions=positions, gap=0) == 20


def test_dates_months_and_summer_time():
    class Summer(tzinfo):
        def utcoffset(self, time):
            return timedelta(hours=time.hour >= 3)

        def dst(self, time):
            return None

    days, zone = [date(2026, 2, 1), date(2026, 3, 1)], Summer()
    for positions in (days, np.array(days, "M8[M]")):
        assert [rob([1, 2], positions=positions, gap=timedelta(d)) for d in (27, 28)] == [3, 2]
    clocks = [datetime(2026, 3, 29, hour, tzinfo=zone) for hour in (1, 3)]
    assert rob([1, 2], positions=clocks, gap=timedelta(hours=1)) == 2
    with pytest.raises(ValueError, match="no fixed length"):
        rob([1, 2], positions=days, gap=np.timedelta64(1, "M"))
    with pytest.raises(ValueError, match="position 1 is missing"):
        rob([1, 2], positions=np.array([days[0], "NaT"], "M8[D]"), gap=timedelta(1))


@pytest.mark.parametrize(
    ("positions", "gap", "are_apart"),
    [
        ([1e-20, 1.0], 1.0, False),
        ([-1e-20, 1.0], 1.0, False),
        ([-1e-15, 1.0], 1.0, True),
        ([-1.0, 1e-15], 1.0, True),
        ([0.3, 0.1 + 0.2], 0, False),
        ([1.0, 1 + 4 * 2.0**-52], 0, False),
        ([1.0, 1 + 5 * 2.0**-52], 0, True),
        ([0.0, 5 * 5e-324], 0, True),
        ([np.float32(1e9), 1e9 + 100], 1, True),
        ([1e9 - 100, np.float32(1e9)], 1, True),
        ([0, 0.1 + 0.2], Fraction(3, 10), False),
        ([-1.7e308, 1.7e308], 10**400, False),
        ([0.0, 2.0**53 + 8], 2**53 + 1, True),
        ([0, 2**53 + 2], 2**53 + 1, True),
        ([-(2**63), 2**63 - 1], 2**63 - 1, True),
        ([-(2**63), -(2**63) + 5], 7.5, False),
        (np.array([0, 2**64 - 1], "u8"), 2**64 - 2, True),
        ([10**30, 10**30 + 2], 1.5, True),
        ([Decimal("0.1"), Decimal("0.3")], Fraction(1, 5), False),
        (np.array([0.1, 0.5], "f4"), np.float32(0.25), True),
    ],
)
def test_distances_are_exact_but_for_the_rounding_of_floats(positions, gap, are_apart):
    assert rob([1, 2], positions=positions, gap=gap) == (3 if are_apart else 2)


@pytest.mark.parametrize("dtype", ["f2", "f4", ">f4", "f8", "g"])
@pytest.mark.parametrize("form", [np.asarray, list])
@pytest.mark.parametrize("start", [0, -0.7, 3])
def test_tenths_are_as_far_apart_as_they_are_written(dtype, form, start):
    tenths = (np.arange(13, dtype=dtype) + round(10 * start)) / 10
    gap = tenths.dtype.type(3) / 10
    assert rob_plan([1] * 13, positions=form(tenths.astype(dtype)), gap=gap) == [0, 4, 8, 12]
    assert rob_plan([1] * 13, positions=np.arange(13) * 0.1 + start, gap=0.3) == [0, 4, 8, 12]


def test_times_in_different_units_do_not_overflow():
    times = [np.datetime64(0, "ns"), np.datetime64("2554-07-22"), np.datetime64("2608")]
    assert rob_plan([1, 1, 1], positions=times, gap=timedelta(days=365)) == [0, 1, 2]
    assert rob_plan([1, 2, 4], positions=times, gap=timedelta(days=365 * 600)) == [0, 2]
