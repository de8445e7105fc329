"""Long rows, whose parts are read in several streams at once."""

from fractions import Fraction

import naive
import numpy as np
import pytest

from coinsrow import rob, rob_many, solve

pytestmark = pytest.mark.usefixtures("vector_level")
BLOCK, STREAMS = 1024, 4
SIZES = (256, 259, STREAMS * BLOCK, STREAMS * (BLOCK + 1) + 1, 2 * STREAMS * BLOCK + 14)


def exact_total(row, circular):
    if row.dtype.kind != "f":
        return naive.rolling_rob(row.tolist(), circular)
    ratios = [value.as_integer_ratio() for value in row.tolist()]
    unit = max(denominator for _, denominator in ratios)
    whole = [numerator * (unit // denominator) for numerator, denominator in ratios]
    return float(Fraction(naive.rolling_rob(whole, circular), unit))


def check(row):
    for circular in (False, True):
        assert rob(row, circular=circular) == exact_total(row, circular), (len(row), circular)


@pytest.mark.parametrize("shape", ["random", "sorted", "valley", "tied"])
@pytest.mark.parametrize("largest", [9, 2**53 - 1, 2**53, 2**63 - 1])
def test_robber_on_integers_around_the_edges_of_parts(shape, largest):
    for n in SIZES:
        check(np.array(naive.shaped(shape, n, largest)))


@pytest.mark.parametrize("bits", [53, 54, 55])
def test_robber_on_blocks_with_the_largest_totals(bits):
    check(np.full(STREAMS * BLOCK, 2**bits - 1))


@pytest.mark.parametrize("extreme", [2**53, 2**62, 2**63 - 1, -(2**61) - 5, -(2**62), -(2**63)])
def test_one_extreme_value_at_each_end_of_a_part(extreme):
    n = STREAMS * (BLOCK + 1) + 1
    for place in (0, 1, BLOCK - 1, BLOCK, BLOCK + 1, n - 2, n - 1):
        row = np.arange(n) % 7 - 2
        row[place] = extreme
        check(row)
        assert solve(row) == naive.scores(row.tolist(), naive.stack_margin(row.tolist()))


FLOATS = {
    "normal": lambda draw, n: draw.normal(size=n),
    "rising, so that the starts never agree": lambda draw, n: np.sort(draw.random(n)),
    "rising, then random": lambda draw, n: np.where(
        np.arange(n) % 300 < 99, range(n), draw.random(n)
    ),
    "any exponent": lambda draw, n: np.ldexp(draw.normal(size=n), draw.integers(-1070, 1000, n)),
    "tiny": lambda draw, n: np.ldexp(draw.normal(size=n), draw.integers(-1074, -800, n)),
    "huge": lambda draw, n: np.ldexp(draw.random(n) - 0.99, 1016),
    "sparse": lambda draw, n: draw.random(n) * (draw.random(n) < 0.002),
    "negative": lambda draw, n: -np.exp(draw.normal(size=n) * 99),
    "near ties": lambda draw, n: 1 + draw.integers(3, size=n) * 2.0**-52,
}


@pytest.mark.parametrize("kind", FLOATS)
def test_robber_on_floats(kind):
    draw = np.random.default_rng(0)
    for n in SIZES:
        check(FLOATS[kind](draw, n))
    for n in (1, 2, 3, 16, 17, 18, 35, 130):
        rows = FLOATS[kind](draw, 21 * n).reshape(21, n)
        for circular in (False, True):
            wanted = [exact_total(row, circular) for row in rows]
            assert list(rob_many(rows, circular=circular)) == wanted, n


@pytest.mark.parametrize("nudge", [0.0, 2.0**-60, 2.0**-100, 2.0**-200, 5e-324])
def test_a_tiny_value_decides_how_a_total_rounds(nudge):
    row = np.zeros(300)
    row[[0, 2, 4]] = 1, 2.0**-53, nudge
    wanted = 1 + (nudge > 0) * 2.0**-52
    assert rob(row) == rob_many([row] * 16)[0] == rob_many([row[:5]] * 16)[0] == wanted


@pytest.mark.parametrize("spoilt", [np.nan, -np.nan, np.inf, -np.inf])
def test_a_value_that_is_not_finite_is_seen_in_any_place(spoilt):
    for place in (0, 1, 2, 40, 74, 75, 299, 300):
        row = np.ones(301)
        row[place] = spoilt
        for call in (rob, lambda row: rob_many(np.array([row] * 16))):
            with pytest.raises(ValueError, match="finite"):
                call(row)


@pytest.mark.parametrize("dtype", ["int8", "uint32", "int64", "float32", "float64"])
def test_rows_that_are_converted_a_block_at_a_time(dtype):
    row = (np.random.default_rng(0).random(3 * SIZES[-1]) * 99).astype(dtype)
    check(row[::-3])
    check(row[: SIZES[-1]])


@pytest.mark.parametrize("shape", naive.SHAPES)
def test_game_with_a_large_coin_in_each_stream(shape):
    row = naive.shaped(shape, (2 * STREAMS + 1) * BLOCK + 3, 2**50 - 1)
    for block in (None, 0, 3, 4, 7, 8):
        if block is not None:
            row[block * BLOCK + block] = (-1) ** block * 2**61
        assert solve(np.array(row)) == naive.scores(row, naive.stack_margin(row)), block


@pytest.mark.parametrize("bits", [20, 99])
@pytest.mark.parametrize("exponent", [-1074, -1022, 0, 920, 921, 922, 923, 971, 972, 973, 974])
def test_game_on_floats_at_the_ends_of_their_range(exponent, bits):
    draw = np.random.default_rng(0)
    whole = [int(coin) << (bits - 20) for coin in draw.integers(-9, 9, (STREAMS + 1) * BLOCK + 7)]
    whole[:4] = 1, 3, 2**bits - 2 ** (bits - 20), 2 ** (bits - 1)
    exponent = min(exponent, 1022 - bits)
    scores = naive.scores(whole, naive.stack_margin(whole))
    wanted = tuple(float(score * Fraction(2) ** exponent) for score in scores)
    assert solve(np.ldexp(np.array(whole, dtype=float), exponent)) == wanted


@pytest.mark.parametrize("n", [2**18, 2**18 + 3, 2**18 + 4095, 2**18 + 4096])
@pytest.mark.parametrize("unit", [1, 0.125])
def test_streams_that_are_moved_off_a_power_of_two(n, unit):
    row = np.random.default_rng(n).integers(-99, 99, n)
    before = best = 0
    for value in row.tolist():
        before, best = best, max(best, before + value)
    assert rob(row * unit) == best * unit
    assert solve(row * unit).margin == naive.stack_margin(row.tolist()) * unit


@pytest.mark.parametrize("extra", [0, 3, STREAMS * BLOCK + 1])
@pytest.mark.parametrize("unit", [1, 0.125])
def test_a_row_that_the_streams_read_in_several_stretches(extra, unit):
    """Only the coins around each seam are not zero, so a short row has the same answers."""
    stretch = 1023 * BLOCK  # MOST_APART
    row = np.zeros(2 * STREAMS * stretch + extra, dtype=type(unit))
    draw = np.random.default_rng(extra)
    short = []
    for seam in range(0, len(row) + 1, stretch):
        stop = len(row) if seam + stretch > len(row) else seam + 8
        start = max(seam - 8, 0)
        coins = draw.integers(1, 99, stop - start)
        row[start:stop] = coins * unit
        short += [0, 0, 0, 0] * (seam > 0) + coins.tolist()
    for circular in (False, True):
        assert rob(row, circular=circular) == naive.rolling_rob(short, circular) * unit
    assert solve(row).margin == naive.stack_margin(short) * unit
