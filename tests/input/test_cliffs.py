"""Input that is only a little unusual is not read one value at a time in Python."""

import numpy as np
import pytest
from processes import needs_memory_cap, peak_growth, python

import coinsrow as cr
from coinsrow._input import scaling

N = 3 * 1024 + 5  # several of the kernels' blocks
ON_A_ROW = [
    *(cr.solve, cr.table, cr.optimal_moves, cr.best_opening, cr.move_margins),
    *(cr.rob, cr.rob_plan, cr.rob_mask),
    lambda row: cr.review(row, "L"),
    lambda row: cr.solve(row, method="dp"),
    lambda row: cr.rob(row, count=2, gap=3, circular=True),
]
ON_ROWS = [cr.solve_many, cr.rob_many, cr.rob_mask]
SCALARS = [np.dtype(code).type for code in "?bBhHiIlLqQefd"]


@pytest.fixture
def no_slow_path(monkeypatch):
    monkeypatch.setattr(scaling, "scale", lambda _: pytest.fail("read in Python"))


@pytest.mark.usefixtures("no_slow_path")
@pytest.mark.parametrize("dtype", ["f8", "f4", "f2", ">f8", "O"])
@pytest.mark.parametrize("bad", [np.nan, np.inf, -np.inf])
@pytest.mark.parametrize("place", [0, 1023, 1024, N - 1])
def test_the_first_float_that_is_not_finite(dtype, bad, place):
    rows = np.ones((2 * N, 3)).astype(dtype).T[:, ::-2]
    rows[2, -1], rows[2, place] = np.nan, bad
    message = f"coin {place} is {bad}: coins must be finite"
    for call in ON_A_ROW:
        for row in (rows[2], rows[2].copy(), rows[2].tolist()):
            with pytest.raises(ValueError, match=f"^{message}"):
                call(row)
    for call in ON_ROWS:
        with pytest.raises(ValueError, match=f"^row 2: {message}"):
            call(rows)
        with pytest.raises(ValueError, match=f"^row 1: {message}"):
            call(rows.ravel(), offsets=[0, 2 * N, 3 * N])


@needs_memory_cap
@pytest.mark.parametrize(
    "call", ["solve(row)", "rob(row)", "solve_many([row])", "rob_many(row[None])"]
)
def test_a_row_with_a_nan_is_not_copied(call):
    setup = """
        import numpy as np, pytest
        from coinsrow import *
        row = np.ones(2 * 10**6)
        row[-1] = np.nan
        rob([1])
    """
    refused = f"with pytest.raises(ValueError, match='coin 1999999 is nan'): {call}"
    assert peak_growth(setup, refused) < 4 * 10**6


@pytest.mark.usefixtures("no_slow_path")
def test_the_first_masked_value(backend):
    rows = np.ma.masked_greater(np.arange(24).reshape(4, 6), 15)
    for call in ON_A_ROW:
        with pytest.raises(ValueError, match=r"^coin 4 is masked"):
            call(rows[2])
    for call in ON_ROWS:
        with pytest.raises(ValueError, match=r"^row 2: coin 4 is masked"):
            call(rows)
        with pytest.raises(ValueError, match=r"^row 2: coin 1 is masked"):
            call(rows.ravel(), offsets=[3, 15, 15, 20])
    with pytest.raises(ValueError, match=r"^row \(0, 4\): coin 1 is masked"):
        cr.rob_mask(rows.reshape(2, 2, 6), axis=0)
    with pytest.raises(ValueError, match="offset 4 is masked"):
        cr.rob_many(range(99), offsets=rows[2])
    assert cr.rob_many(rows.ravel(), offsets=[0, 3, 4]).tolist() == [2, 3]


def test_a_none_after_many_floats_is_refused_before_they_are_scaled(monkeypatch):
    read = []
    monkeypatch.setattr(scaling, "_finite_ratio", lambda coin: read.append(coin) or (1, 2))
    with pytest.raises(TypeError, match="coin 99 is None"):
        cr.solve([0.5] * 99 + [None])
    assert len(read) == 1


@pytest.mark.usefixtures("no_slow_path")
@pytest.mark.parametrize("n", [7, N])
@pytest.mark.parametrize("kind", SCALARS)
def test_lists_of_numpy_scalars(kind, n):
    row = (np.random.default_rng(n).normal(size=n) * 200).astype(int).astype(kind)
    row = row // 4 if row.dtype.kind == "u" else row / kind(8) if row.dtype.kind == "f" else row
    for more in ([], [3], [np.int8(-3), np.True_]):
        plain = [*row.tolist(), *map(int, more)]
        for call in (cr.solve, cr.rob, lambda row: cr.solve_many([row] * 9)[8]):
            assert repr(call([*row, *more])) == repr(call(plain))


def test_numpy_scalars_that_no_machine_word_holds(backend):
    for large in (2**63 - 1, 2**63, 2**64 - 1):
        assert cr.solve([np.uint64(large), np.int8(1)]).margin == large - 1
    assert repr(cr.solve([np.int64(2**53 + 1), np.float32(2**53)]).margin) == "1.0"
    wide = np.longdouble(1) + np.finfo(np.longdouble).eps
    assert cr.solve([wide, np.float32(1)]).margin == np.finfo(np.longdouble).eps


@pytest.mark.parametrize(
    "coin",
    [
        np.datetime64(1, "s"),
        np.timedelta64(1, "s"),
        np.complex64(1),
        np.bytes_(b"1"),
        np.array(0.5),
    ],
)
def test_numpy_objects_that_are_no_coins(backend, coin):
    with pytest.raises(TypeError, match="coin 1 is"):
        cr.solve([np.int8(1), coin])


def test_a_list_is_solved_without_heavy_modules():
    code = """
        import sys
        old = set(sys.modules)
        import coinsrow
        coinsrow.solve([4, 6, 2, 3]), coinsrow.solve([0.5] * 2000), coinsrow.rob_many([[1], [2]])
        print(*set(sys.modules) - old)
    """
    assert not {"numpy", "dataclasses", "decimal", "fractions"} & set(python(code).split())


def test_the_commands_solve_many_games_without_numpy(tmp_path):
    games = tmp_path / "games.txt"
    games.write_text("4 6 2 3 0.5\n" * 500 + f"{2**70} 1 1\n")
    for command in ("solve", "rob"):
        code = f"""
            import sys
            from coinsrow._cli import main
            status = main([{command!r}, "--layout", "lines", {str(games)!r}])
            print(status, "numpy" in sys.modules)
        """
        assert python(code).splitlines()[500:][1:] == ["0 False"]


def test_the_public_names_are_listed_at_once_and_loaded_on_first_use():
    code = """
        import pickle, sys, coinsrow
        assert set(coinsrow.__all__) <= set(dir(coinsrow)) and not hasattr(coinsrow, "nothing")
        assert "coinsrow._api" not in sys.modules
        stored = pickle.loads(b"ccoinsrow\\nSolution\\n.")
        print(stored(1, 0, 1).winner, coinsrow.oeis.composition(2))
    """
    assert python(code) == "first [2]"


@needs_memory_cap
@pytest.mark.parametrize("dtype", ["i4", "i8", ">i8"])
def test_only_a_foreign_buffer_is_copied(backend, dtype):
    n = 2 * 10**6 if backend == "compiled" else 500_000
    setup = f"""
        import numpy as np, pandas as pd
        from coinsrow import rob, solve
        row = np.ones({n}, "{dtype}")
        column = pd.Series(row, copy=False)
        solve(column[:9]), rob(row[:9], circular=True)
    """
    growth = peak_growth(setup, "solve(row), solve(column), rob(row, circular=True)")
    assert (growth > 2 * n) == (dtype == ">i8")
