"""The DP on floats of any range, and on several threads, gives what the textbook loop gives."""

import subprocess
import sys
import time
from functools import cache

import naive
import numpy as np
import pytest
import spaced
from processes import posix_only

from coinsrow import best_opening, solve, solve_many
from coinsrow._input import reader, scaling
from coinsrow._numeric import threads as sharing

TINY, HUGE = 5e-324, np.finfo(float).max
RULES = [(greedy, circular) for greedy in (False, True) for circular in (False, True)]
each_rule = pytest.mark.parametrize(("greedy", "circular"), RULES)


def options(greedy, circular):
    return {"method": "dp", "opponent": "greedy" if greedy else "optimal", "circular": circular}


@cache
def textbook(row, greedy, circular):
    integers, unit = spaced.exact(row)
    scores = naive.scores(integers, naive.rolling_margin(integers, greedy, circular))
    return tuple(spaced.rounded(score, unit) for score in scores)


def assert_exact(row, greedy, circular):
    found = tuple(solve(row, **options(greedy, circular)))
    assert repr(found) == repr(textbook(tuple(row), greedy, circular)), row


@each_rule
@pytest.mark.parametrize("name", spaced.SIGNALS)
def test_one_row_of_floats(vector_level, name, greedy, circular):
    for n in (1, 2, 3, 8, 33, 130):
        assert_exact(spaced.signal(name, n), greedy, circular)


@each_rule
@pytest.mark.parametrize("name", ["normal", "one tiny", "decays", "any exponent", "subnormal"])
def test_floats_that_pass_the_rounding_test_stay_in_compiled_code(
    vector_level, monkeypatch, name, greedy, circular
):
    monkeypatch.delattr(scaling, "scale")  # the way through Python
    row = spaced.signal(name, 130)
    assert_exact(row, greedy, circular)
    monkeypatch.delattr(reader, "row_of")  # the way for rows that a batch leaves
    found = solve_many(np.array([row] * 5), **options(greedy, circular))
    assert tuple(found[4]) == textbook(tuple(row), greedy, circular)


@each_rule
@pytest.mark.parametrize("name", ["normal", "bell", "any exponent", "few kinds"])
def test_many_rows_of_floats(vector_level, name, greedy, circular):
    rows = [spaced.signal(name, n, seed) for n in (4, 31) for seed in range(17)]
    wanted = [textbook(tuple(row), greedy, circular) for row in rows]
    found = solve_many([row.tolist() for row in rows], **options(greedy, circular))
    assert repr([*map(tuple, found)]) == repr(wanted)


@pytest.mark.parametrize("circular", [False, True])
@pytest.mark.parametrize("small", [1e-40, TINY])
@pytest.mark.parametrize("large", [1.0, 2.0**1000])
def test_a_greedy_opponent_tells_apart_coins_that_were_cut_to_zero(
    vector_level, large, small, circular
):
    draw = np.random.default_rng(0)
    for _ in range(30):
        row = draw.integers(-3, 4, 14) * small * draw.choice([-1, 1], 14)  # with zeros of each sign
        row[draw.integers(14, size=4)] = draw.integers(1, 2**20, 4) * large
        assert_exact(row, True, circular)


@each_rule
@pytest.mark.parametrize("nudge", [0.0, 2.0**-110, -(2.0**-110), TINY, -TINY])
def test_a_last_bit_decides_a_rounding_or_is_all_of_the_margin(
    vector_level, nudge, greedy, circular
):
    assert_exact([1.0, 0.0, 2.0**-53, 0.0, nudge], greedy, circular)
    assert_exact([1 + 2.0**-52, 0.0, 2.0**-53, 0.0, nudge], greedy, circular)
    assert_exact([0.1, 0.1, 3.0, 3.0, nudge, 0.0], greedy, circular)


@each_rule
def test_the_largest_floats(vector_level, greedy, circular):
    assert_exact([1.0, HUGE / 2, TINY, HUGE / 4, 2 * TINY], greedy, circular)
    assert_exact([1.0, 2.0**1023, TINY, -(2.0**1020), 2.0**950], greedy, circular)
    with pytest.raises(ValueError, match="beyond the range of float"):
        solve([HUGE] * 4, **options(greedy, circular))
    with pytest.raises(ValueError, match="must be finite"):
        solve([1.0, np.nan], **options(greedy, circular))


@each_rule
@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("bits", range(88, 98))
def test_sums_around_the_widest_that_two_doubles_hold(vector_level, bits, sign, greedy, circular):
    draw = np.random.default_rng(bits)
    row = draw.integers(2**52, 2**53, 63) * 2.0 ** draw.choice([0, bits - 53], 63) * sign
    assert_exact(row, greedy, circular)


@pytest.mark.parametrize("greedy", [False, True])
def test_the_best_opening_among_split_floats(vector_level, greedy):
    row, opponent = spaced.signal("normal", 90), "greedy" if greedy else "optimal"
    wanted = best_opening(spaced.exact(row)[0], opponent=opponent)
    assert best_opening(row, opponent=opponent) == wanted


@pytest.fixture
def started(monkeypatch):
    """The threads that have been started, on what seems a machine of four cores."""
    calls, start = [], sharing.start_new_thread
    monkeypatch.setattr(sharing.os, "cpu_count", lambda: 4)
    monkeypatch.setattr(sharing, "start_new_thread", lambda *a: calls.append(a) or start(*a))
    return calls


@each_rule
@pytest.mark.parametrize("largest", [9, 2**30, 2**47, 2**62, 1.0])
def test_any_number_of_threads_gives_the_same(started, largest, greedy, circular):
    n, draw = 12_301 if largest == 9 else 8192, np.random.default_rng(0)
    row = draw.normal(size=n) if largest == 1 else draw.integers(-largest, largest, n)
    alone = solve(row, **options(greedy, circular))
    assert not started
    assert solve(row, **options(greedy, circular), threads=10**30) == alone
    assert len(started) == n // 4096 - 1


def test_threads_agree_on_a_ring_with_many_best_rotations(started):
    ring = np.tile([1, 0, 0, 2, 0, 1, 1], 2400)
    assert solve(ring, **options(True, True), threads=4) == solve(ring, **options(True, True))
    assert len(started) == 3


@pytest.mark.parametrize("allowed", [0, 1])
def test_fewer_threads_do_the_work_if_one_cannot_start(started, monkeypatch, allowed):
    start = sharing.start_new_thread

    def start_some(*arguments):
        if len(started) == allowed:
            raise RuntimeError("can't start new thread")
        return start(*arguments)

    monkeypatch.setattr(sharing, "start_new_thread", start_some)
    row = np.random.default_rng(0).integers(0, 99, 17_000)
    assert solve(row, method="dp", threads=4) == solve(row)


@pytest.mark.parametrize("broken", range(4))
def test_an_error_in_any_thread_stops_those_behind_it(started, broken):
    def work(item, stage):
        time.sleep(0.002)
        if (item, stage) == (broken, 1):
            raise MemoryError

    with pytest.raises(MemoryError):
        sharing.pipeline(work, 9, 3, 4)


@posix_only
def test_ctrl_c_stops_all_its_threads():
    code = """if True:
        import os, signal, threading, numpy
        from coinsrow import solve
        from coinsrow._numeric.threads import _failures_by_thread  # of the helpers at work
        os.cpu_count = lambda: 4
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
        try:
            solve(numpy.ones(10**6, int), opponent='greedy', circular=True, threads=4)
        except KeyboardInterrupt:
            print(len(_failures_by_thread))
    """
    assert subprocess.check_output([sys.executable, "-c", code], timeout=60) == b"0\n"
