import inspect
import itertools
import re

import numpy as np
import pytest
from processes import needs_memory_cap, python

import coinsrow
from coinsrow._kernels import DECLINING
from coinsrow._kernels.game.twin import GameTwin
from coinsrow._problems.game import Game

CAP = "import resource; resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))"
REFUSED = {
    "solve(range(2**31 + 1))": "2,147,483,648 coins; .*'linear'",
    "solve(range(10**30))": "2,147,483,648 coins",
    "optimal_moves(range(10**12))": "2,147,483,648 coins",
    "solve(range(10**6 + 1), method='dp')": "1,000,000 coins; use method='linear'",
    "solve(itertools.count(), method='dp')": "1,000,000 coins",
    "solve(range(10**9), circular=True, method='dp')": "1,000,000 coins",
    "solve(range(10**10), circular=True)": "a circle.* 2,147,483,648 coins",
    "best_opening(range(10**9), opponent='greedy')": "1,000,000 coins",
    "optimal_moves(range(20_001), opponent='greedy')": "20,000 coins; solve gives",
    "solve(range(10**9), opponent='greedy')": "1,000,000 coins",
    "solve([1] * 2001, method='memo')": "2,000 coins; use method='dp'",
    "solve([1] * 25, method='exhaustive')": "24 coins; use method='dp'",
    "solve_many([[1], range(10**9)], method='dp')": "row 1: .*1,000,000 coins",
    "solve_many(iter([itertools.count()]), method='memo')": "row 0: .*2,000 coins",
    "table(range(10**10))": "2,147,483,648 coins; call solve",
    "rob(range(2001), method='jump')": "2,000 houses; use method='linear'",
    "oeis.terms('A276165', 0, 10**30)": "2,147,483,648 terms",
    "rob(range(2**31), count=5)": "2,147,483,647 houses",
    "rob_plan(range(2**31), at_most=5)": "2,147,483,647 houses",
    "rob_plan(range(2**32))": "2,147,483,648 coins",
    "rob_many([range(2**31)], count=5)": "row 0: .*2,147,483,647 houses",
    "rob_mask(range(2**31), count=5)": "2,147,483,647 houses",
    "rob_mask([range(10**30)])": "2,147,483,648 coins",
    "rob_many(range(10**30), offsets=[0, 1])": "2,147,483,648 coins",
    "rob_many([1], offsets=range(2**32))": "2,147,483,648 rows",
    "table([1]).solve_many(range(2**32), [1])": "2,147,483,648 rows",
}
# `vast(shape)` is an array of ones that takes no memory.
REFUSED_ARRAYS = {
    **{
        f"{name}(vast(2**32), count=5)": "2,147,483,647 houses"
        for name in ("rob", "rob_plan", "rob_mask")
    },
    **{
        f"{name}({rows}, at_most=5)": "2,147,483,647 houses"
        for name in ("rob_many", "rob_mask")
        for rows in ("vast((2, 2**32))", "vast(2**32), offsets=[0, 1, 2, 2**32]")
    },
    "rob_mask(vast((2**32, 2)), axis=0, count=1)": "2,147,483,647 houses",
    "rob_mask(vast(2**36))": "34,359,738,368 houses",
    "rob_mask(vast((2**18, 2**18)))": "34,359,738,368 houses",
    "rob_plan(vast(2**36))": "34,359,738,368 houses",
    "rob_mask(vast((2**40, 0)))": "2,147,483,648 rows",
    "solve_many(vast((2**40, 2)))": "2,147,483,648 rows",
    "solve_many([1], offsets=vast(2**40))": "2,147,483,648 rows",
    "solve_many(vast(2**40), offsets=[0, 5, 2**40], method='dp')": "row 1: .*1,000,000 coins",
    "optimal_moves(vast(2**36))": "2,147,483,648 coins",
    "review(vast(2**36), 'L')": "2,147,483,648 coins",
    "table(vast(2**36))": "2,147,483,648 coins",
}


@pytest.mark.parametrize("call", REFUSED)
def test_a_limit_names_itself_and_what_to_use_instead(backend, call):
    with pytest.raises(ValueError, match=REFUSED[call]):
        eval(call, {**dict(inspect.getmembers(coinsrow)), "itertools": itertools})


@needs_memory_cap
def test_limits_refuse_before_any_large_allocation(backend):
    code = f"""
        {CAP}
        import itertools
        from coinsrow import *
        for call in {list(REFUSED)}:
            try:
                eval(call)
            except ValueError:
                print("refused")
    """
    assert python(code).split() == ["refused"] * len(REFUSED)


@needs_memory_cap
def test_vast_arrays_are_refused_before_any_large_allocation(backend):
    code = f"""
        {CAP}
        import numpy as np
        from coinsrow import *
        for dtype in ("i8", "u8", "f4"):
            vast = lambda shape: np.broadcast_to(np.ones(1, dtype), shape)
            for call in {list(REFUSED_ARRAYS)}:
                try:
                    eval(call)
                except ValueError as error:
                    print(error)
    """
    errors = python(code, OPENBLAS_NUM_THREADS="1").splitlines()
    for error, message in zip(errors, [*REFUSED_ARRAYS.values()] * 3, strict=True):
        assert re.search(message, error)


def test_ragged_rows_are_limited_each_and_not_together(backend):
    offsets = [0, 0, 3, 27, 28, 52, 52, 77]
    with pytest.raises(ValueError, match=r"row 6: .* 24 coins"):
        coinsrow.solve_many([1] * 77, offsets=offsets, method="exhaustive")
    assert len(coinsrow.solve_many([1] * 77, offsets=range(78), method="exhaustive")) == 77


@pytest.mark.parametrize("dtype", ["i8", ">i8", "u8", "f8"])
def test_a_vast_array_is_refused_unread(backend, dtype):
    with pytest.raises(ValueError, match="1,000,000 coins"):
        coinsrow.solve(np.broadcast_to(np.ones(1, dtype), 10**13), method="dp")
    with pytest.raises(ValueError, match="1,000,000 coins"):
        coinsrow.solve_many(np.broadcast_to(np.ones(1, dtype), (2, 10**13)), method="dp")


@pytest.mark.parametrize(("method", "most"), [("dp", 10**6), ("memo", 2000), ("exhaustive", 24)])
def test_a_row_at_the_limit_reaches_its_method(backend, monkeypatch, method, most):
    monkeypatch.setattr(Game, "_new_kernel", lambda *_, **__: DECLINING)
    monkeypatch.setattr(GameTwin, "score", lambda _, row: (len(row.cells), 0, 0))
    assert coinsrow.solve(range(most), method=method).first == most


def test_jump_at_its_limit():
    assert coinsrow.rob([1] * 2000, method="jump", circular=True) == 1000


def test_a_game_against_greedy_at_its_limit():
    assert coinsrow.optimal_moves(range(20_000), opponent="greedy") == "R" * 19_999 + "L"


def test_linear_takes_a_buffer_of_any_length():
    row = np.broadcast_to(np.int8(3), 2**31 + 1)
    assert coinsrow.solve(row, threads=2) == (3 * 2**30 + 3, 3 * 2**30, 3)
