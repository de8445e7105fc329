"""The game on a ring, and its best opening."""

import naive
import numpy as np
import pytest
from properties import given

from coinsrow import best_opening, solve, solve_many
from coinsrow._kernels.game.sub_rows_twin import open_ring

pytestmark = pytest.mark.usefixtures("backend")


def first_best_opening(ring, greedy):
    def after(k):
        rest = ring[k + 1 :] + ring[:k]
        if not (greedy and rest):
            return ring[k] - naive.margin(rest)
        reply = rest.pop(0 if rest[0] >= rest[-1] else -1)
        return ring[k] - reply + naive.margin(rest, greedy=True)

    return max(range(len(ring)), key=after)


@pytest.mark.parametrize("opponent", ["optimal", "greedy"])
@given(ring=naive.rows(9).filter(bool))
def test_best_opening(opponent, ring):
    assert best_opening(ring, opponent=opponent) == first_best_opening(ring, opponent == "greedy")


@pytest.mark.parametrize("seed", range(6))
def test_best_opening_against_greedy_among_ties_in_several_strips(seed):
    ring = naive.shaped("tied", 150 + seed, 1, seed)
    firsts = []
    for k, coin in enumerate(ring):
        rest = ring[k + 1 :] + ring[:k]
        rest.pop(0 if rest[0] >= rest[-1] else -1)
        firsts.append(coin + solve(rest, opponent="greedy").first)
    assert best_opening(ring, opponent="greedy") == firsts.index(max(firsts))


def test_an_empty_ring_has_no_opening():
    with pytest.raises(ValueError, match="empty ring"):
        best_opening([])


def test_the_pizza_on_which_the_first_player_gets_four_ninths():
    ring = [0, 1, 0, 1, 0, 0, 1, 0, 2, 0, 0, 2, 0, 2, 0]
    assert open_ring(ring)[1] == solve(ring, circular=True)[:2] == (4, 5)


@pytest.mark.parametrize("shape", naive.SHAPES)
@pytest.mark.parametrize("largest", [3, 10**9, 2**63 - 1])
def test_the_circle_equals_the_dp(backend, shape, largest):
    ring = naive.shaped(shape, (2100 if backend == "compiled" else 120) + largest % 2, largest)
    wanted = solve(ring, circular=True, method="dp")
    assert solve(ring, circular=True) == solve_many([ring], circular=True)[0] == wanted


def test_a_long_ring_against_a_greedy_opponent_is_not_given_to_the_table(backend):
    ring = naive.shaped("random", 2100 if backend == "compiled" else 110, 1000)
    options = {"opponent": "greedy", "circular": True}
    assert solve(ring, **options) == solve(ring, method="dp", **options)


def test_a_ring_may_be_longer_than_the_dp_takes(choose):
    choose("compiled")
    ring = np.arange(10**6 + 1) % 7
    assert solve(ring, circular=True) == solve(np.roll(ring, -best_opening(ring)))


@pytest.mark.parametrize("bits", [62, 63])
@pytest.mark.parametrize("excess", [-1, 0, 1])
@pytest.mark.parametrize("sign", [1, -1])
def test_at_the_edge_of_int64(bits, excess, sign):
    row = [sign * 2 ** (bits - 1), 0, sign * (2 ** (bits - 1) + excess), 0]
    assert best_opening(row) == first_best_opening(row, False)
