"""The sizes that people really have: six values, a day of prices, a judge's row, a frame."""

from functools import partial

import numpy as np
import pandas as pd
import peers
from measure import race, shaped

import coinsrow
from coinsrow import move_margins, rob, rob_many, rob_mask, rob_plan, solve, solve_many

SIZES = (6, 100, 1000, 5000)
HEADER = ("call", *(f"{n:,} values" for n in SIZES))
timed = partial(race, answer=lambda _: None)  # the contenders have different jobs

CALLS = {
    "`solve`": lambda row: solve(row),
    '`solve`, `"dp"`': lambda row: solve(row, method="dp"),
    "`solve`, a greedy opponent": lambda row: solve(row, opponent="greedy"),
    "`solve`, a ring": lambda row: solve(row, circular=True),
    "`solve_many`, one row": lambda row: solve_many([row]),
    "`optimal_moves`": lambda row: coinsrow.optimal_moves(row),
    "`best_opening`": lambda row: coinsrow.best_opening(row),
    "`move_margins`": lambda row: move_margins(row),
    "`review`": lambda row: coinsrow.review(row, "L" * len(row)),
    "`table`, and a sub-row": lambda row: coinsrow.table(row)[1, -1],
    "`rob`": lambda row: rob(row),
    "`rob`, `count=2`": lambda row: rob(row, count=2),
    "`rob_plan`": lambda row: rob_plan(row),
    "`rob_mask`": lambda row: rob_mask(row),
    "`rob_many`, one row": lambda row: rob_many([row]),
}


def grid():
    """For each call and size: its time on a list and on an array, over the plain table's."""
    for name, call in CALLS.items():
        columns = []
        for n in SIZES:
            row = np.abs(shaped("random", n, 1000))
            listed = row.tolist()
            *ours, table = timed(
                partial(call, listed),
                partial(call, row),
                partial(peers.python_table, listed),
                repeats=6000 // n,
            )
            columns.append([time / table for time in ours])
        yield name, *columns


def small_calls():
    six, places = [4, 6, 2, 3, 9, 1], [0, 2, 3, 7, 8, 12]
    day, allowed = np.random.default_rng(0).integers(500, 4000, 96) / 100, np.arange(96) > 27
    calls = {
        "`solve`, six values": lambda: solve(six),
        'the same by `"dp"`': lambda: solve(six, method="dp"),
        "the same against a greedy opponent": lambda: solve(six, opponent="greedy"),
        "`move_margins`, six values": lambda: move_margins(six),
        "`rob`, six values": lambda: rob(six),
        "the same with a gap": lambda: rob(six, gap=2),
        "the same on a ring": lambda: rob(six, circular=True),
        "`rob_plan`, six values, with a gap": lambda: rob_plan(six, gap=2),
        "`rob_plan`, six values, on a ring": lambda: rob_plan(six, circular=True),
        "`rob_mask`, six values": lambda: rob_mask(six),
        "the same with `positions`": lambda: rob_mask(six, positions=places, gap=2),
        "`rob_mask`, a day of 96: the 2 cheapest allowed runs of 4": lambda: rob_mask(
            day, width=4, count=2, minimize=True, where=allowed
        ),
    }
    for work, call in calls.items():
        ours, table = timed(call, lambda: peers.python_table(six), repeats=2000, rounds=30)
        yield work, ours, "the plain table on six", table
    for call in (solve, rob):
        rows = (partial(call, shaped("random", n)) for n in (1100, 1000))
        longer, shorter = timed(*rows, repeats=1000)
        yield f"`{call.__name__}`, 1,100 values", longer, "itself on 1,000", shorter
    row = shaped("random", 1000)
    ours, rolling = race(
        lambda: solve(row, method="dp").margin, partial(peers.c_dp, row), repeats=50
    )
    yield '`"dp"`, 1,000 coins of ±10⁹', ours, "rolling DP, C", rolling


def few_picks():
    draw = np.random.default_rng(0)
    prices, allowed = draw.integers(500, 4000, 10**6) / 100, draw.random(10**6) < 0.99

    def by_numpy():
        sums = np.concatenate([[0], prices.cumsum()])
        return [(sums[40:] - sums[:-40]).argmin()]

    ours, peer = race(partial(rob_plan, prices, width=40, count=1, minimize=True), by_numpy)
    yield "the cheapest run of 40 in 10⁶ prices", ours, "NumPy's `cumsum` and `argmin`", peer
    hundred = partial(rob_plan, draw.normal(size=10**6), count=100)
    for name, value in {"minimize": True, "where": allowed, "width": 4}.items():
        ours, plain = timed(partial(hundred, **{name: value}), hundred)
        yield f"100 picks of 10⁶, with `{name}`", ours, "itself without", plain


def frames():
    draw = np.random.default_rng(0)
    keys = np.arange(10**4).repeat(24)
    for order, column in {"in order": keys, "shuffled": draw.permutation(keys)}.items():
        groups = pd.Series(draw.integers(0, 1000, len(keys))).groupby(column)
        for call in (rob_many, solve_many):
            ours, peer = timed(partial(call, groups), groups.cumsum)
            yield f"`{call.__name__}`, 10⁴ groups of 24, {order}", ours, "pandas' `cumsum`", peer
    frame = pd.DataFrame(draw.integers(500, 4000, (96, 5000)) / 100)
    ours, plain = race(*(partial(rob_many, rows, axis=0) for rows in (frame, frame.to_numpy())))
    yield "`rob_many(frame, axis=0)`, 96 by 5,000", ours, "itself on `to_numpy()`", plain


GROUPS = [small_calls, few_picks, frames]
