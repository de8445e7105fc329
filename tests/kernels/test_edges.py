"""The compiled kernels at every vector level, around each width, block and strip."""

import random
from fractions import Fraction
from functools import partial
from math import ldexp

import naive
import numpy as np
import pytest

from coinsrow import rob, rob_many, solve, solve_many
from coinsrow._kernels import kernels
from coinsrow._kernels.contract import Rows

pytestmark = pytest.mark.usefixtures("vector_level")
BLOCK = 1024
INT64_MAX = 2**63 - 1


def expected(row):
    return naive.scores(row, naive.stack_margin(row))


@pytest.mark.parametrize("shape", naive.SHAPES)
@pytest.mark.parametrize("largest", [2, 10**9, 2**50 - 1, 2**50, INT64_MAX])
def test_linear_around_block_edges(shape, largest):
    for n in (1, 2, 3, *range(BLOCK - 2, BLOCK + 4), 2 * BLOCK, 3 * BLOCK + 1, 7 * BLOCK + 514):
        row = naive.shaped(shape, n, largest)
        assert solve(np.array(row)) == expected(row), n


@pytest.mark.parametrize("seed", range(30))
def test_linear_on_shapes_end_to_end(seed):
    draw = random.Random(seed)
    row = []
    for _ in range(draw.randint(2, 8)):
        size, largest = draw.randint(1, 3000), draw.choice([1, 9, 1000, 1000, 2**55])
        row += naive.shaped(draw.choice(naive.SHAPES), size, largest, seed)
    assert solve(row) == solve(np.array(row)[::-1]) == expected(row)


@pytest.mark.parametrize("spike", [5, -5, 2**50, -(2**50) - 1, INT64_MAX, -INT64_MAX - 1])
def test_linear_with_one_spike_at_each_lane_edge(spike):
    base = naive.shaped("tied", 3 * BLOCK + 1, 1)
    for edge in range(0, len(base) + 1, BLOCK // 4):
        for place in {max(edge - 1, 0), edge, min(edge + 1, len(base) - 1)}:
            row = [*base[:place], spike, *base[place + 1 :]]
            assert solve(row) == expected(row), place


def test_small_coins_whose_points_outgrow_int64():
    row = [(-1) ** k * (2**50 - 1 - k % 7) for k in range(20 * BLOCK + 1)]
    assert solve(row) == expected(row)
    assert abs(solve(row).margin) > INT64_MAX


@pytest.mark.parametrize("shape", naive.SHAPES)
def test_a_residue_can_stand_for_its_row(shape):
    draw = random.Random(shape)
    for n in (0, 1, 2, 5, 8, 9, BLOCK, 2 * BLOCK + 1):
        row = naive.shaped(shape, n, 9)
        total, residue = kernels().residue(np.array(row, dtype=np.int64).data)
        assert total == sum(row)
        for _ in range(8):
            before, after = (
                [draw.randint(-20, 20) for _ in range(draw.randrange(4))] for _ in "ab"
            )
            fused = naive.stack_margin(before + residue + after)
            assert fused == naive.stack_margin(before + row + after)


@pytest.mark.parametrize("bits", [53, 54])
def test_short_rows_at_their_largest(bits):
    for n in (255, 511, 512, 1023, 1024, 1025):
        for row in ([2**bits - 1] * n, [(-1) ** k * 2**bits - (k + 1) % 2 for k in range(n)]):
            assert solve(row) == expected(row)


@pytest.mark.parametrize("largest", [1000, 10**9, 2**54, INT64_MAX])  # one for each lane type
@pytest.mark.parametrize("greedy", [False, True])
@pytest.mark.parametrize("circular", [False, True])
def test_dp_around_strip_edges(largest, greedy, circular):
    options = {"method": "dp", "opponent": "greedy" if greedy else "optimal", "circular": circular}
    for n in (*range(1, 36), 63, 64, 65, 66, 127, 128, 129, 193):
        row = naive.shaped("tied" if n % 3 == 0 else "random", n, largest)
        assert solve(row, **options).margin == naive.rolling_margin(row, greedy, circular), n


@pytest.mark.parametrize("largest", [1000, 10**9, 2**48])
@pytest.mark.parametrize("n", [767, 768, 2049, 16384, 16385, 32769])
def test_dp_with_full_strips(largest, n):
    row = naive.shaped("random", n, largest)
    assert solve(row, method="dp") == expected(row)


def test_other_rules_with_wide_strips():
    row = naive.shaped("random", 2051, 1000)
    found = solve(row, opponent="greedy", circular=True)
    assert found.margin == naive.rolling_margin(row, True, True)


@pytest.mark.parametrize("bits", [31, 32, 53, 54, 63, 64])
@pytest.mark.parametrize("excess", [-1, 0, 1])
@pytest.mark.parametrize("sign", [1, -1])
def test_dp_when_one_player_takes_all_that_a_lane_holds(bits, excess, sign):
    quarter = 2**bits // 4
    row = [sign * coin for coin in (quarter + excess, 0, quarter, 0, quarter, 0, quarter)]
    for circular in (False, True):
        assert solve(row, method="dp", circular=circular) == naive.solution(row, circular=circular)


def reference_scores(row, rule):
    if rule.get("robber"):
        return naive.rolling_rob(row, rule.get("circular"))
    rules = rule.get("opponent") == "greedy", rule.get("circular", False)
    return naive.scores(row, naive.rolling_margin(row, *rules)) if any(rules) else expected(row)


def solve_batch(rows, robber=False, **options):
    return list((rob_many if robber else solve_many)(rows, **options))


RULES = [
    *({"method": method} for method in ("auto", "linear", "dp")),
    *({"opponent": "greedy", "circular": circular} for circular in (False, True)),
    {"circular": True},
    *({"robber": True, "circular": circular} for circular in (False, True)),
]


@pytest.mark.parametrize("rule", RULES, ids=str)
@pytest.mark.parametrize("sum_bits", [8, 31, 32, 53, 54, 63, 64, 70])
def test_batches_around_lane_counts_and_widths(rule, sum_bits):
    for n, count in (
        (0, 17),
        (1, 16),
        (2, 15),
        (3, 33),
        (15, 3),
        (31, 17),
        (48, 4),
        (49, 4),
        (129, 4),
    ):
        largest = 2 ** min(sum_bits - n.bit_length(), 63) - 1
        rows = [naive.shaped(naive.SHAPES[-k % 12], n, largest, k) for k in range(count)]
        rows[1] = [(largest, -largest - 1)[k % 2] for k in range(n)]
        wanted = [reference_scores(row, rule) for row in rows]
        assert solve_batch(np.array(rows, dtype=np.int64), **rule) == wanted
        assert solve_batch(rows, **rule) == wanted


def float_row(shape, n, bits, seed=0):
    """Integers that doubles hold, whose highest and lowest set bits are `bits` apart."""
    draw, spare = random.Random(seed), max(bits - 53, 0)
    row = naive.shaped(shape, n, 2 ** min(bits, 53) - 2, seed)
    row = [coin << (spare if draw.random() < 0.9 else draw.randint(0, spare)) for coin in row]
    row[draw.randrange(n)] = 1
    return row


def rounded(scores, exponent):
    if isinstance(scores, tuple):
        return tuple(rounded(score, exponent) for score in scores)
    return float(scores * Fraction(2) ** exponent)


@pytest.mark.parametrize("rule", RULES, ids=str)
@pytest.mark.parametrize("bits", [9, 47, 48, 53, 57, 58, 62, 63, 64, 93, 94, 95, 116, 117, 130])
def test_batches_of_floats_around_lane_widths(rule, bits):
    for n, exponent in ((1, 0), (2, -1074), (7, 850), (30, -60), (31, -799)):
        rows = [float_row(naive.SHAPES[-k % 12], n, bits, k) for k in range(5)]
        floats = [[ldexp(coin, exponent) for coin in row] for row in rows]
        wanted = [rounded(reference_scores(row, rule), exponent) for row in rows]
        assert solve_batch(np.array(floats), **rule) == solve_batch(floats, **rule) == wanted


@pytest.mark.parametrize("rule", RULES[2:], ids=str)
@pytest.mark.parametrize(("n", "bits"), [(129, 53), (200, 86), (1024, 81), (1025, 70)])
def test_batches_of_long_float_rows(rule, n, bits):
    floats = np.array([float_row(s, n, bits) for s in naive.SHAPES[-4:]], dtype=float) / 2**70
    alone = partial(rob if rule.get("robber") else solve, **rule)
    alone.keywords.pop("robber", None)
    assert solve_batch(floats, **rule) == [alone(row) for row in floats]
    if n <= 200:
        assert alone(floats[0]) == rounded(
            reference_scores(float_row("drifting", n, bits), rule), -70
        )


@pytest.mark.parametrize("shape", naive.SHAPES)
@pytest.mark.parametrize("bits", [20, 49, 50, 53, 63, 64, 80, 99, 100, 101, 109])
def test_linear_on_floats_around_limb_and_block_edges(shape, bits):
    for n in (BLOCK, BLOCK + 1, 6 * BLOCK + 3):
        row = float_row(shape, n, bits)
        floats = np.array(row, dtype=float) / 2**40
        assert kernels().GameKernel(False, False, "linear", 1, n).score(Rows(floats))
        assert solve(floats) == solve(floats[::-1]) == rounded(expected(row), -40)


@pytest.mark.parametrize("seed", range(20))
def test_records_that_only_the_lowest_bits_decide(seed):
    """The scan sees the upper bits alone, in which all these blocks tie."""
    draw = random.Random(seed)
    row = [2**52 + draw.randint(-3, 3) for _ in range(8 * BLOCK + seed)]
    row[:2] = [2**60 * (seed % 2)] * 2
    assert solve(np.array(row, dtype=float)) == rounded(expected(row), 0)


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("top", [53, 62, 63, 64, 65, 100])
def test_results_round_to_even_and_only_on_a_true_tie(sign, top):
    half = 2 ** (top - 53)
    for extra in (half, half + 1, half - 1, 3 * half, 3 * half - 1):
        parts = [2**top, extra - extra % 2**20, extra % 2**20]
        row = [float(sign * coin) for part in parts for coin in (part, 0)][:-1]
        wanted = rounded(expected([*map(int, row)]), 0)
        assert solve(row) == solve_many([row] * 16)[0] == solve(row, method="dp") == wanted
