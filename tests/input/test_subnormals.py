"""No result depends on how another library has set the CPU to flush subnormals, or to round."""

import ctypes
import pickle
import platform
import random
import shutil
import sys
from array import array
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from processes import run

import coinsrow as cr

# Which 32-bit word of the C library's fenv_t holds the mode, and the bits that flush.
WORD, MODES = {
    ("linux", "x86_64"): (7, {"results": 0x8000, "inputs": 0x40, "both": 0x8040}),
    ("linux", "aarch64"): (0, {"both": 1 << 24}),
}.get((sys.platform, platform.machine()), (0, {}))
# The C library's FE_UPWARD, FE_DOWNWARD and FE_TOWARDZERO.
DIRECTIONS = {
    ("linux", "x86_64"): (0x800, 0x400, 0xC00),
    ("linux", "aarch64"): (0x400000, 0x800000, 0xC00000),
}.get((sys.platform, platform.machine()), ())
SMALLEST = 5e-324


@contextmanager
def flushing(mode):
    library, saved = ctypes.CDLL(None), (ctypes.c_uint32 * 16)()
    library.fegetenv(saved)
    changed = type(saved)(*saved)
    changed[WORD] |= MODES[mode]
    library.fesetenv(changed)
    try:
        assert array("d", [SMALLEST * 3]).tobytes() == bytes(8)
        yield
    finally:
        library.fesetenv(saved)


@contextmanager
def rounding(direction):
    library = ctypes.CDLL(None)
    library.fesetround(direction)
    try:
        assert 1 + SMALLEST != 1 - SMALLEST
        yield
    finally:
        library.fesetround(0)


def everything(row, rows):
    moves, graded = cr.optimal_moves(row), cr.review(row, ("LRR" * len(row))[: len(row)])
    table = pickle.loads(pickle.dumps(cr.table(row)))
    results = [cr.solve(row), cr.solve(row[:40], opponent="greedy", circular=True), table[1, None]]
    results += [*table.solve_many([0, 1], [2, -1]), *cr.solve_many(row, offsets=[0, 2, len(row)])]
    results += [*cr.solve_many(rows), *cr.solve_many([row, row]), *cr.solve_many(iter([row]))]
    scores = [score for result in results for score in result]
    scores += [*cr.move_margins(row), *graded.losses, cr.rob(row), *cr.rob_many(rows)]
    scores += [cr.rob(row, gap=2, circular=True), cr.rob(row, at_most=2), *cr.rob_many(rows, gap=2)]
    mask = cr.rob_mask(rows, axis=1, ties="earliest").tolist()
    plans = cr.rob_plan(row), cr.rob_plan(row, count=1), mask
    winners = [result.winner for result in results] + cr.solve_many(rows)["winner"].tolist()
    return scores, (moves, graded.optimal, winners, plans, cr.best_opening(row))


def assert_exact(mode, row, rows):
    def exact(values):
        return [Fraction(float(value)) for value in values]

    listed = np.array(rows, dtype=object).tolist()
    scores, choices = everything(exact(row), [*map(exact, listed)])
    with flushing(mode):
        found = everything(row, rows)
    assert repr(([*map(float, found[0])], found[1])) == repr(([*map(float, scores)], choices))


@pytest.mark.parametrize("direction", DIRECTIONS)
@pytest.mark.parametrize("form", [np.ndarray.tolist, np.array, np.float32, np.int64])
def test_another_rounding_mode_changes_no_result(backend, direction, form):
    values = np.random.default_rng(0).normal(size=(16, 19)) * 2**40
    row, long_row, rows = form(values.ravel()[:60]), form(values.ravel()), form(values)
    wanted = everything(row, rows), cr.rob(long_row), cr.solve(row, method="dp")
    with rounding(direction):
        found = everything(row, rows), cr.rob(long_row), cr.solve(row, method="dp")
    assert found == wanted


def tiny_row(n, bits, exponent):
    draw = random.Random(f"{n} {bits} {exponent}")
    return np.ldexp([float(draw.randint(-(2**bits), 2**bits)) for _ in range(n)], exponent)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("form", [np.ndarray.tolist, np.array, list])
@pytest.mark.parametrize(
    ("dtype", "bits", "exponent"),
    [
        *(("f8", bits, -1074) for bits in (1, 51, 53, 90, 200)),
        *(("f8", 53, exponent) for exponent in (-1050, -1022, -1000)),
        *(("f4", bits, -149) for bits in (2, 24)),
        (">f4", 20, -149),
        ("f2", 9, -24),
    ],
)
def test_every_function(backend, mode, form, dtype, bits, exponent):
    row = tiny_row(9, bits, exponent).astype(dtype)
    rows = tiny_row(17 * 4, bits, exponent).astype(dtype).reshape(17, 4)
    assert_exact(mode, form(row), form(rows))


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(("dtype", "exponent"), [("f8", -1074), ("f4", -149)])
def test_long_rows(vector_level, mode, dtype, exponent):
    row = tiny_row(4200, 20, exponent).astype(dtype)[::-2]
    assert_exact(mode, row, row.reshape(-1, 300))


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(
    "row", [[1e-300, 2e-300, 4e-300], [1.0, SMALLEST, 1.0], np.float32([1e30, 1e-45, 1e30])]
)
def test_a_subnormal_among_larger_coins(backend, mode, row):
    assert_exact(mode, row, [row])


@pytest.mark.parametrize("mode", MODES)
def test_a_greedy_opponent_tells_subnormals_apart(vector_level, mode):
    draw = random.Random(0)
    for _ in range(30):
        row = draw.sample([1.0, 3.0, 9.0, *(k * SMALLEST for k in range(-3, 4))], 10)
        wanted = cr.solve(map(Fraction, row), opponent="greedy")
        with flushing(mode):
            found = cr.solve(row, opponent="greedy")
        assert found == tuple(map(float, wanted))


@pytest.mark.parametrize("mode", MODES)
def test_a_frame_of_mixed_types(backend, mode):
    frame = pd.DataFrame({"a": np.float32([1e-45, -3e-45]), "b": [0, 0], "c": [0.0, 0.0]})
    assert_exact(mode, [1.0, 2.0, 3.0], frame)


@pytest.mark.parametrize("mode", MODES)
def test_a_subnormal_result_is_rounded_to_even(backend, mode):
    halves = [[0.0, Fraction(count, 2**1075)] for count in (3, 5, 2**53 - 1)]
    with flushing(mode):
        found = [*map(cr.rob, halves)]
        with pytest.raises(ValueError, match="beyond the range of float"):
            cr.rob([0.0, Fraction(1, 2**1075)])
    assert found == [2 * SMALLEST, 2 * SMALLEST, sys.float_info.min]


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("form", [np.ndarray.tolist, np.asarray, lambda row: row.astype(object)])
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_subnormal_positions(backend, mode, form, dtype):
    unit = float(np.finfo(dtype).smallest_subnormal)
    positions, gap = form(np.array([0, 100, 120, 300], dtype) * dtype(unit)), 50 * unit
    backwards = positions[::-1]
    with flushing(mode):
        assert cr.rob_plan([1, 2, 3, 4], positions=positions, gap=gap) == [0, 2, 3]
        with pytest.raises(ValueError, match="position 1 is less"):
            cr.rob([1, 2, 3, 4], positions=backwards, gap=gap)


@pytest.mark.toolchain
@pytest.mark.skipif("inputs" not in MODES or not shutil.which("gcc"), reason="needs GCC on x86")
def test_the_kernels_refuse_excess_precision():
    header = Path(__file__).parents[2] / "src/coinsrow/_numeric/cpu.h"
    assert run(["gcc", "-E", "-mfpmath=sse", header]).returncode == 0
    assert "excess precision" in run(["gcc", "-E", "-mfpmath=387", header]).stderr
