import sys
from inspect import isfunction, signature
from typing import get_type_hints

import pytest
from processes import optional, run

import coinsrow

PUBLIC = [getattr(module, name) for module in (coinsrow, coinsrow.oeis) for name in module.__all__]
METHODS = [
    member for owner in (coinsrow.Solutions, coinsrow.Table) for member in vars(owner).values()
]
PROGRAM = """
from decimal import Decimal
from fractions import Fraction
from typing import Any, assert_type
import numpy as np
from numpy.typing import NDArray
from coinsrow import {names}

def arrays(whole: NDArray[np.int32], real: NDArray[np.float32]) -> None:
    assert_type(solve(whole).first, int)
    assert_type(solve(real, circular=True).first, float)
    assert_type(solve(np.zeros(3)).first, float)
    assert_type(solve_many(whole)[0].margin, int)
    assert_type(solve_many(real, threads=2)[0].margin, float)
    assert_type(rob(real), float)
    assert_type(solve_many(real).margin, NDArray[Any])
    assert_type(solve_many(real)["winner"], NDArray[Any])
    assert_type(rob_many(real), NDArray[Any])
    assert_type(rob_mask(real), NDArray[np.bool_])

def numpy_integers(k: np.int64) -> None:
    assert_type(solve_many([[1]], threads=k)[k].first, int)
    assert_type(table([1])[k, k].first, int)
    table([1]).best_move(k, None)
    rob([1], gap=k, count=k), rob_plan([1], at_most=k), rob_mask([1], axis=k)
    assert_type(rob_many([[1]], gap=k), list[Any])
    oeis.terms("A276165", k, k), oeis.term("A276165", k), oeis.composition(k)

assert_type(solve([1, 2]).first, int)
assert_type(solve([Fraction(1), 2]).margin, Fraction)
assert_type(solve([Decimal(1), 2]).margin, Decimal)
assert_type(solve_many([[Fraction(1), 2]])[0].first, Fraction)
assert_type(solve_many([[0.5]])[0].first, float)
assert_type(table(range(3))[0, 1].second, int)
assert_type(review([0.5, 1], "LL").losses, tuple[float, ...])
assert_type(move_margins([Fraction(1), 2]), tuple[Fraction, Fraction])
def with_holes(prices: list[float | None], counts: list[int | None], ok: list[bool]) -> None:
    assert_type(rob(prices, where=ok), float)
    assert_type(rob(counts, where=ok), int)
    assert_type(rob_plan(prices, where=ok), list[int])
    rob_many([prices], where=ok), rob_mask(prices, where=ok)

assert_type(rob([1]), int)
solve([1], method="fast")  # type: ignore[call-overload]
"""


@pytest.mark.parametrize("function", [*filter(isfunction, PUBLIC + METHODS)])
def test_annotations_resolve_at_run_time(function):
    assert set(get_type_hints(function)) == {"return", *signature(function).parameters} - {"self"}


def test_a_type_checker_sees_the_results_and_every_option(tmp_path):
    optional("mypy.main")
    lines = [PROGRAM.format(names=", ".join(coinsrow.__all__))]
    for function in filter(isfunction, PUBLIC):
        if defaults := function.__kwdefaults__:
            options = ", ".join(f"{name}={value!r}" for name, value in defaults.items())
            moves = '"", ' if function is coinsrow.review else ""
            lines.append(f"{function.__name__}([], {moves}{options})")
    (tmp_path / "program.py").write_text("\n".join(lines))
    options = ["--strict", "--cache-dir", tmp_path / "cache", "--follow-imports", "silent"]
    done = run([sys.executable, "-m", "mypy", *options, tmp_path / "program.py"])
    assert done.returncode == 0, done.stdout + done.stderr
