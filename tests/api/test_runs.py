"""`width`, `minimize`, `where` and `positions` give what trying every plan gives."""

import math
import random
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
import runs
import spaced

from coinsrow import rob, rob_many, rob_mask, rob_plan

KINDS = {
    "tied": lambda draw: draw.randint(-2, 2),
    "integers": lambda draw: draw.randint(-99, 99),
    "int64": lambda draw: draw.choice([-(2**63), 2**63 - 1, 2**62, 0, 1, -1]),
    "huge": lambda draw: draw.randint(-3, 3) * 10**30 + draw.randint(0, 1),
    "prices": lambda draw: draw.randint(-9, 30) / 10,
    "wide": lambda draw: draw.choice([0.0, 1.0, -1.0, 1e300, -1e300, 5e-324, 2.0**-53, 1e-20]),
    "fractions": lambda draw: Fraction(draw.randint(-5, 5), draw.randint(1, 3)),
    "decimals": lambda draw: Decimal(draw.randint(-9, 9)) / 10,
}


def draw_options(draw, n):
    options = {"gap": draw.choice([0, 0, 1, 1, 2, 3]), "minimize": draw.random() < 0.5}
    if draw.random() < 0.3:
        steps = [draw.choice([0, 1, 1, 2, 5]) for _ in range(n)]
        options["positions"] = np.cumsum(steps, dtype=np.int64).tolist()
    else:
        options |= {"width": draw.choice([1, 2, 2, 3, 4]), "circular": draw.random() < 0.5}
    if draw.random() < 0.5:
        options["where"] = [draw.random() < 0.8 for _ in range(n)]
    if draw.random() < 0.6:
        options[draw.choice(["count", "at_most"])] = draw.choice([0, 1, 1, 2, 2, 3, 4])
    return options


def spoilt(row, where):
    """With something unplayable in each place that is not allowed."""
    junk = [math.nan, -math.inf, 1e308] if float in map(type, row) else [None, math.nan]
    return [
        value if where is None or where[i] else junk[i % len(junk)] for i, value in enumerate(row)
    ]


@pytest.mark.parametrize("kind", KINDS)
def test_short_rows_against_every_plan(backend, kind):
    draw = random.Random(kind)
    for _ in range(250):
        n = draw.randint(0, 9)
        row, options = [KINDS[kind](draw) for _ in range(n)], draw_options(draw, n)
        ties, given = draw.choice(["any", "earliest"]), spoilt(row, options.get("where"))
        exact = dict(options)
        if "positions" in options and draw.random() < 0.5:  # in tenths, which floats round
            options["positions"] = [place / 10 for place in options["positions"]]
            options["gap"] /= 10
        if (wanted := runs.best(row, ties=ties, **exact)) is None:
            rules = {k: v for k, v in exact.items() if k not in ("count", "minimize")}
            most = max(map(len, runs.every_plan(n, **rules)))
            for call in (rob, rob_plan, rob_mask):
                with pytest.raises(ValueError, match=f"^count is .*, but at most {most} "):
                    call(given, **options)
            continue
        total = float(wanted[0]) if kind in ("prices", "wide") else wanted[0]
        mask = np.isin(range(n), runs.covered(wanted[1], n, options.get("width", 1)))
        case = row, options, ties
        assert rob(given, **options) == rob(given, method="jump", **options) == total, case
        assert rob_plan(given, ties=ties, **options) == wanted[1], case
        assert rob_many([given] * 5, **options) == [total] * 5, case
        assert rob_mask([given] * 5, ties=ties, **options).tolist() == [mask.tolist()] * 5, case


@pytest.mark.parametrize(
    ("values", "options", "total", "plan"),
    [
        ([9, 4, 1, 2, 3, 9], {"width": 2, "gap": 0, "count": 2, "minimize": True}, 10, [1, 3]),
        ([1, 2, 1, 2, 6, 7, 5, 1], {"width": 2, "gap": 0, "count": 3}, 23, [0, 3, 5]),
        ([5, 9, 5, 1], {"positions": [0, 2, 4, 9], "gap": 3}, 11, [0, 2, 3]),
        ([1, math.nan, 4], {"where": [True, False, True], "count": 2}, 5, [0, 2]),
        ([5, 1, 1, 7], {"width": 2, "circular": True}, 12, [3]),
        ([5, 1], {"width": 10**30}, 0, []),
        ([5, 1], {"width": 3, "circular": True}, 0, []),
        ([5, -1], {"where": False}, 0, []),
        ([1e16, 1.0, 1.0, -1e16], {"width": 4}, 2.0, [0]),
        ([1.0, 2.0], {"minimize": True}, 0.0, []),
    ],
)
def test_examples(backend, values, options, total, plan):
    assert repr(rob(values, **options)) == repr(total)
    assert rob_plan(values, ties="earliest", **options) == plan


def long_options(draw, n):
    options = {"gap": draw.choice([0, 1, 7, 70, 300]), "minimize": draw.random() < 0.5}
    if draw.random() < 0.3:
        options["positions"] = np.cumsum([draw.choice([0, 0, 1, 2, 30]) for _ in range(n)])
    else:
        options |= {"width": draw.choice([1, 2, 13, 300]), "circular": draw.random() < 0.3}
    if draw.random() < 0.5:
        options["where"] = np.array([draw.random() < 0.998 for _ in range(n)])
    return options


@pytest.mark.parametrize("name", [*spaced.SIGNALS, "int8", "int64"])
def test_long_rows_agree_with_python(vector_level, choose, name):
    draw, found = random.Random(name), []
    cases = []
    for _ in range(4):
        n = draw.choice([257, 700, 1300])
        if name in spaced.SIGNALS:
            row = spaced.signal(name, n) / (1 if name != "near the top" else 4096)
        else:
            row = np.random.default_rng(n).integers(np.iinfo(name).min, np.iinfo(name).max, n, name)
        options = long_options(draw, n)
        most = len(rob_plan(np.ones(n), **options | {"minimize": False}))
        for counts in ({}, {"count": draw.randint(0, most)}, {"at_most": draw.randint(1, 40)}):
            cases.append((row[::-1], options | counts, draw.choice(["any", "earliest"])))
    for _ in range(2):
        found.append([(rob(r, **o), rob_plan(r, ties=ties, **o)) for r, o, ties in cases])
        choose("python")
    assert found[0] == found[1]


@pytest.mark.parametrize("seed", range(6))
def test_the_total_is_concave_in_the_count_and_peaks_at_the_free_one(seed):
    n, draw = 3000, random.Random(seed)
    row = np.random.default_rng(seed).integers(-1000, 1000, n)
    options = long_options(draw, n) | {"gap": 40, "minimize": False}
    most = len(rob_plan(np.ones(n), **options))
    totals = [rob(row, count=count, **options) for count in range(most + 1)]
    gains = [b - a for a, b in pairwise(totals)]
    assert gains == sorted(gains, reverse=True)
    assert max(totals) == rob(row, **options)
    assert totals[-1] == row[rob_mask(row, count=most, **options)].sum()
    with pytest.raises(ValueError, match=f"at most {most} "):
        rob(row, count=most + 1, **options)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"width": 0}, ValueError, "width must be at least 1"),
        ({"width": 1.5}, TypeError, "width must be an integer"),
        ({"minimize": "no"}, ValueError, "minimize must be True or False"),
        ({"where": [True, False]}, ValueError, r"where has the shape \(2,\)"),
        ({"where": [0, 1, 2]}, TypeError, "where must hold True and False"),
        ({"where": np.ma.array([True] * 3, mask=[0, 1, 0])}, ValueError, "entry 1 is missing"),
        ({"positions": [1, 2]}, ValueError, "2 positions for 3 values|shape"),
        ({"positions": [1, 3, 2]}, ValueError, "position 2 is less than the one before"),
        ({"positions": [1.0, math.nan, 2.0]}, ValueError, "position 1 is missing"),
        ({"positions": [1, None, 2]}, ValueError, "position 1 is missing"),
        ({"positions": ["a", "b", "c"]}, TypeError, "position must be a number"),
        ({"positions": [1, 2, 3], "gap": -0.5}, ValueError, "gap must be at least 0"),
        ({"positions": [1, 2, 3], "gap": math.nan}, ValueError, "gap must be finite"),
        ({"positions": [1, 2, 3], "gap": np.timedelta64(1, "h")}, TypeError, "plain numbers"),
        ({"positions": np.arange(3).astype("M8[h]")}, TypeError, "gap must be a time span"),
        ({"positions": [1, 2, 3], "circular": True}, ValueError, "combined with circular"),
        ({"positions": [1, 2, 3], "width": 2}, ValueError, "combined with width"),
        ({"gap": 0.5}, TypeError, "gap must be an integer"),
    ],
)
def test_bad_options(backend, options, error, message):
    for call, values in [(rob, [1, 2, 3]), (rob_plan, [1, 2, 3]), (rob_mask, [1, 2, 3])]:
        with pytest.raises(error, match=message):
            call(values, **options)
    with pytest.raises(error, match=message):
        rob_many(np.ones((2, 3)), **options)
