"""Each group yields rows of: the work, its time, the peer, the peer's time."""

import sys
from functools import partial

import numpy as np
import peers
import polars as pl
import pyarrow as pa
from measure import COMMAND, HARD_SHAPES, agree, output, python_back_end, race, shaped

from coinsrow import oeis, optimal_moves, review, rob, solve, solve_many


def margin(coins, **options):
    return solve(coins, **options).margin


def unchecked(_):
    """For contenders with different jobs; their results are checked apart."""


def linear():
    row = shaped("random", 10**7)
    total = partial(peers.c_sum, row)
    ours, limit, adding = race(lambda: sum(solve(row)[:2]), total, row.sum, rounds=50)
    yield "`solve`, 10⁷ random int64 coins", ours, "a sum in eight streams, C", limit
    yield "`solve`, 10⁷ random int64 coins", ours, "`numpy.sum`", adding
    row = shaped("random", 10**8)
    for call in (solve, rob):
        ours, limit = race(partial(call, row), partial(peers.c_sum, row), answer=unchecked)
        yield (
            f"`{call.__name__}`, 10⁸ random int64 values",
            ours,
            "a sum in eight streams, C",
            limit,
        )
    for shape in ("random", *HARD_SHAPES):
        row = shaped(shape, 10**7)
        ours, stack = race(partial(margin, row), partial(peers.c_fusion, row))
        yield f"`solve`, 10⁷ coins, {shape}", ours, "fusion stack, C", stack


def dp():
    rivals = {"C": peers.c_dp, "Numba": peers.numba_dp, "NumPy": peers.numpy_dp}
    for label, largest in (("10⁹", 10**9), ("1000", 1000)):
        row = shaped("random", 20_000, largest)
        contenders = (partial(rival, row) for rival in rivals.values())
        ours, *theirs = race(partial(margin, row, method="dp"), *contenders)
        for name, time in zip(rivals, theirs, strict=True):
            yield f'`"dp"`, 20,000 coins of ±{label}', ours, f"rolling DP, {name}", time
    normal, decay = np.random.default_rng(0).normal(size=8000), np.logspace(0, -300, 3000)
    for work, row, options in [
        ('`"dp"`, 8,000 normal floats', normal, {"method": "dp"}),
        ('`"dp"`, 3,000 floats that decay to 10⁻³⁰⁰', decay, {"method": "dp"}),
        ("a greedy opponent on those", decay, {"opponent": "greedy"}),
    ]:
        ours, rolling = race(partial(margin, row, **options), partial(peers.c_dp, row))
        yield work, ours, "rolling DP on doubles, C", rolling
    row = shaped("random", 50_000)
    for work, options in [
        ('`"dp"`', {"method": "dp"}),
        ("a greedy opponent", {"opponent": "greedy"}),
    ]:
        two, one = race(
            *(partial(solve, row, threads=threads, **options) for threads in (2, 1)), rounds=7
        )
        yield f"{work}, 50,000 coins, two threads", two, "itself on one", one


def strategy():
    row = shaped("random", 10**7)
    ours, stack = race(
        partial(optimal_moves, row), partial(peers.c_fusion, row), rounds=7, answer=unchecked
    )
    agree(review(row, optimal_moves(row)).first, (row.sum() + peers.c_fusion(row)) // 2)
    yield "`optimal_moves`, 10⁷ random coins", ours, "fusion stack, C (margin only)", stack

    games = [(row, optimal_moves(row)) for row in (shaped("valley", n) for n in (500_000, 50_000))]
    long, short = race(*(partial(review, *game) for game in games), answer=lambda r: r.optimal)
    yield "`review`, a valley of 500,000 coins", long, "itself on 50,000", short


def sequences():
    ours, plain = race(
        partial(oeis.terms, "A276165", 0, 10**6), partial(peers.python_a276165, 10**6), rounds=2
    )
    yield "10⁶ terms of A276165", ours, "rolling DP, Python", plain


def lists():
    coins = np.abs(shaped("random", 10**6)).tolist()  # mixed signs would slow `sum` down
    ours, adding = race(lambda: sum(solve(coins)[:2]), partial(sum, coins), rounds=50)
    yield "`solve`, a list of 10⁶ ints", ours, "built-in `sum`", adding

    tiny = [4, 6, 2, 3]
    ours, plain = race(lambda: solve(tiny).margin, lambda: peers.python_dp(tiny), repeats=50_000)
    yield "`solve([4, 6, 2, 3])`", ours, "rolling DP, Python", plain
    array = np.array(tiny)
    ours, listed = race(lambda: solve(array).margin, lambda: solve(tiny).margin, repeats=50_000)
    yield "the same as a NumPy array", ours, "itself on the list", listed

    with python_back_end():
        ours, plain = race(partial(margin, coins), partial(peers.python_fusion, coins))
    yield "the fallback, 10⁶ coins", ours, "fusion stack, Python", plain


def batches():
    rows = shaped("random", 16 * 10**6).reshape(-1, 16)
    one, two, stack = race(
        lambda: solve_many(rows).margin,
        lambda: solve_many(rows, threads=2).margin,
        partial(peers.c_rows, "fusion", rows),
        rounds=30,
    )
    yield "`solve_many`, 10⁶ rows of 16", one, "fusion stack looped, C", stack
    yield "the same on two threads", two, "itself on one", one
    row = shaped("random", 10**8)
    two, one = race(partial(solve, row, threads=2), partial(solve, row))
    yield "`solve`, 10⁸ coins, two threads", two, "itself on one", one


def floats():
    row = np.random.default_rng(0).normal(size=10**7)
    ours, stack = race(partial(margin, row), partial(peers.c_fusion, row))
    yield "`solve`, 10⁷ normal floats", ours, "fusion stack on doubles, C", stack
    ours, adding = race(lambda: sum(solve(row)[:2]), row.sum)
    yield "`solve`, 10⁷ normal floats", ours, "`numpy.sum`", adding


def ragged():
    draw = np.random.default_rng(0)
    offsets = np.cumsum([0, *draw.integers(1, 41, 10**5)])
    coins = draw.integers(0, 1000, offsets[-1])
    column = pa.LargeListArray.from_arrays(offsets, coins)
    sources = {"an Arrow": column, "a polars": pl.Series(column), "lists": column.to_pylist()}
    *ours, as_lists, loop = race(
        *(lambda rows=rows: solve_many(rows).margin for rows in sources.values()),
        partial(peers.c_ragged_rows, coins, offsets),
    )
    for name, time in zip(sources, ours, strict=False):
        work = f"`solve_many`, 10⁵ rows of 1 to 40, as {name} column"
        yield work, time, "itself on lists", as_lists
        yield work, time, "fusion stack looped, C", loop


def commands():
    programs = ([COMMAND, "solve", "4", "6", "2", "3"], [sys.executable, "-c", "pass"])
    ours, bare = race(*(partial(output, p) for p in programs), rounds=50, answer=unchecked)
    agree(output(programs[0]).split()[-1], b"%d" % peers.python_dp([4, 6, 2, 3]))
    yield "`coinsrow solve 4 6 2 3`", ours, "`python -c pass`", bare


GROUPS = [linear, dp, strategy, sequences, lists, batches, floats, ragged, commands]
