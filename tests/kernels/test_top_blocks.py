"""Pruning by block maxima changes no plan, with any option, and however many values tie."""

import random

import numpy as np
import pytest

from coinsrow import rob, rob_plan

ROWS = {
    "few kinds": lambda rng, n: rng.integers(-2, 3, n),
    "mostly 0": lambda rng, n: rng.integers(-9, 10, n) * (rng.random(n) < 0.003),
    "all above 0": lambda rng, n: rng.integers(5, 99, n),
    "int64": lambda rng, n: rng.choice([-(2**63), 2**63 - 1, 2**62, 1, 0, -1], n),
    "lowest bits": lambda rng, n: 2**60 + rng.integers(0, 3, n),
    "prices": lambda rng, n: rng.integers(-50, 400, n) / 100,
    "a wave": lambda rng, n: np.round(np.sin(np.arange(n) / 40), 2),
    "wide": lambda rng, n: rng.choice([1e200, -1e200, 1.0, -1.0, 1e-200, 0.0], n),
}


@pytest.mark.parametrize("name", ROWS)
def test_a_few_picks_of_a_long_row_agree_with_python(vector_level, choose, name):
    draw, rng, cases = random.Random(name), np.random.default_rng(0), []
    for _ in range(14):
        n = draw.choice([2100, 3001, 4200])
        options = {
            draw.choice(["count", "at_most"]): draw.choice([1, 1, 2, 3, 5]),
            "gap": draw.choice([0, 1, 31, 32, 50]),
            "width": draw.choice([1, 1, 2, 40]),
            "minimize": draw.random() < 0.5,
            "circular": draw.random() < 0.2,
            "where": draw.choice([None, rng.random(n) < 0.99, np.arange(n) % 500 < 90]),
        }
        cases.append((ROWS[name](rng, n), options, draw.choice(["any", "earliest"])))

    def answers():
        return [(rob(row, **o), rob_plan(row, ties=ties, **o)) for row, o, ties in cases]

    compiled = answers()
    choose("python")
    assert compiled == answers()
