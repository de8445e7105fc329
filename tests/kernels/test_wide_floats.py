"""Floats of any range stay in compiled code, and give what Python's integers give."""

import math
from functools import cache
from itertools import compress

import naive
import numpy as np
import pytest
import spaced

from coinsrow import rob, rob_many, rob_mask, rob_plan, solve, solve_many
from coinsrow._input import scaling
from coinsrow._kernels.contract import Rows
from coinsrow._kernels.robber.twin import RobberTwin
from coinsrow._problems.robber import Robber

TINY, HUGE = 5e-324, np.finfo(float).max


@pytest.fixture
def compiled_only(vector_level, monkeypatch):
    monkeypatch.delattr(scaling, "scale")  # the way through Python


def game(row):
    integers, unit = spaced.exact(row)
    scores = naive.scores(integers, naive.stack_margin(integers))
    return tuple(spaced.rounded(score, unit) for score in scores)


def robbery(row, ties="any", **options):
    integers, unit = spaced.exact(row)
    mask = RobberTwin(Robber(**options, ties=ties).spacing).mask(Rows(integers))
    return spaced.rounded(sum(compress(integers, mask)), unit), list(mask)


def assert_robbed(row, wanted, ties="any", **options):
    found = rob(row, **options), rob_mask(row, ties=ties, **options).astype(int).tolist()
    assert repr(found) == repr(wanted), (len(row), ties, options)


@cache
def long_cases(name):
    cases = []
    for n, options in [
        *((n, {"circular": n % 2 == 1}) for n in (255, 256, 273, 2049, 4500)),
        (2200, {"gap": 10, "ties": "earliest"}),
        (600, {"gap": 3, "circular": True}),
        (4000, {"gap": 10, "at_most": 7}),
        (3000, {"count": 5, "circular": True, "ties": "earliest"}),
        (150, {"gap": 2, "count": 20}),
        (150, {"gap": 2, "count": 49}),
    ]:
        row = spaced.signal(name, n)
        cases.append((row, robbery(row, **options), options, game(row)))
    return cases


@pytest.mark.parametrize("name", spaced.SIGNALS)
def test_one_row(compiled_only, name):
    for row, wanted, options, scores in long_cases(name):
        assert_robbed(row, wanted, **options)
        assert repr(tuple(solve(row))) == repr(scores)


@pytest.mark.parametrize("name", spaced.SIGNALS)
@pytest.mark.parametrize("n", [1, 2, 9, 60])
def test_many_rows(compiled_only, name, n):
    rows = spaced.signal(name, 21 * n).reshape(21, n)
    assert repr([*map(tuple, solve_many(rows))]) == repr([*map(game, rows)])
    for options in ({}, {"circular": True}, {"gap": 3}):
        totals, masks = zip(*(robbery(row, **options) for row in rows), strict=True)
        assert repr(rob_many(rows, **options).tolist()) == repr(list(totals))
        assert (rob_mask(rows, **options) == masks).all()


@pytest.mark.parametrize("dtype", ["f4", "f2"])
def test_narrower_floats(compiled_only, dtype):
    row = spaced.signal("decays", 3000).astype(dtype)
    assert_robbed(row, robbery(row, gap=4), gap=4)
    assert_robbed(row[::-2], robbery(row[::-2]))
    assert solve(row) == game(row)


@pytest.mark.parametrize("scale", [1.0, 2.0**-900, 2.0**960])
@pytest.mark.parametrize("nudge", [0.0, TINY, -TINY])
@pytest.mark.parametrize("top", [1.0, 1 + 2.0**-52, 2 - 2.0**-52])
@pytest.mark.parametrize("n", [7, 3001])
def test_half_way_between_two_doubles_and_a_last_bit_to_either_side(
    compiled_only, scale, nudge, top, n
):
    row = np.zeros(n)
    row[[0, 2, -1]] = top * scale, 2.0**-53 * scale, nudge
    for options in ({}, {"gap": 0}, {"count": n // 2 + 1}):
        wanted = robbery(row, **options)[0]
        assert rob(row, **options) == wanted
        assert (rob_many(np.tile(row, (5, 1)), **options) == wanted).all()
    for signed in (row, -row):
        assert solve(signed) == solve_many([signed] * 5)[4] == game(signed)


@pytest.mark.parametrize("n", [4, 40, 4000])
def test_margins_that_cancel(compiled_only, n):
    half = spaced.signal("any exponent", n // 2)
    for row in (np.r_[half, half[::-1]], np.repeat(half, 2), np.r_[half, TINY, half[::-1]]):
        assert repr(tuple(solve(row))) == repr(game(row))
    assert repr(solve(np.repeat(half, 2)).margin) == "0.0"


@pytest.mark.parametrize("padding", [0, 3000])
def test_sums_that_overflow_on_the_way(compiled_only, padding):
    row = np.r_[HUGE, HUGE, HUGE, HUGE, -HUGE, -HUGE, TINY, 0, np.zeros(padding)]
    assert solve(row) == game(row)
    assert rob(row[:7], count=4) == HUGE
    assert rob_plan(row) == [0, 2, 6]


@pytest.mark.parametrize("padding", [0, 3000])
def test_sums_that_overflow_at_the_end(backend, padding):
    row = np.r_[HUGE, 0, 2.0**970, 0, TINY, 0, np.zeros(padding)]
    for function in (rob, solve, lambda row: rob_many([row] * 5), lambda row: rob(row, gap=0)):
        with pytest.raises(ValueError, match="beyond the range of float"):
            function(row)
    row[2] = np.nextafter(row[2], 0)
    assert rob(row) == HUGE


@pytest.mark.parametrize("bad", [np.nan, -np.nan, np.inf, -np.inf])
@pytest.mark.parametrize("options", [{}, {"gap": 3}, {"count": 0}, {"at_most": 2}, {"gap": 10**6}])
def test_a_value_that_is_not_finite_is_never_passed_over(vector_level, bad, options):
    row = np.ones(3000)
    row[1234] = bad
    for function in (rob, rob_plan, rob_mask):
        with pytest.raises(ValueError, match="coin 1234 is"):
            function(row, **options)
    for function in (rob_many, rob_mask):
        with pytest.raises(ValueError, match="row 123: coin 4 is"):
            function(row.reshape(-1, 10), **options)


@pytest.mark.parametrize("circular", [False, True])
def test_threads_share_a_long_total(vector_level, circular):
    row = spaced.signal("normal", 1_100_001) * np.repeat([1e-200, 1, 1e-9], 366_667)
    integers = (row * 2**60).astype(np.int64)
    for values, add in ((row, math.fsum), (integers, lambda taken: sum(taken.tolist()))):
        wanted = add(values[rob_mask(values, circular=circular)])
        assert [rob(values, circular=circular, threads=k) for k in (1, 2, -1)] == [wanted] * 3
