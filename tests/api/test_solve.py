import itertools
import pickle
import sys
from _thread import start_new_thread as start

import naive
import pytest
from properties import given

from coinsrow import Solution, solve
from coinsrow._kernels.game import reference, twin
from coinsrow._numeric import threads

pytestmark = pytest.mark.usefixtures("backend")
METHODS = ["auto", "linear", "dp", "memo", "exhaustive"]
OTHER_RULES = [(True, False), (False, True), (True, True)]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ([], (0, 0, 0)),
        ([-7], (-7, 0, -7)),
        ([4, 6, 2, 3], (9, 6, 3)),
        ([6, 1, 4, 9, 8, 5], (18, 15, 3)),
        ([2, 1, 4, 2, 2], (5, 6, -1)),
        ([1, 0, 1, 2], (3, 1, 2)),
        ([1, 3, 1], (2, 3, -1)),
        ([10**9, 1] * 5, (5 * 10**9, 5, 4999999995)),
    ],
)
def test_known_answers(method, row, expected):
    assert solve(row, method=method) == expected


@pytest.mark.parametrize("method", METHODS)
@given(row=naive.rows(9))
def test_methods_follow_the_rules(method, row):
    assert solve(row, method=method) == naive.solution(row)


@pytest.mark.parametrize("method", ["auto", "linear", "dp"])
def test_every_short_row_of_three_values(method):
    for n in range(8):
        for row in itertools.product((-1, 0, 2), repeat=n):
            assert solve(row, method=method).margin == naive.stack_margin(row)


@given(row=naive.rows())
def test_the_faster_references_follow_the_rules(row):
    assert naive.stack_margin(row) == naive.margin(row)
    for rules in [(False, False), *OTHER_RULES]:
        assert naive.rolling_margin(row, *rules) == naive.margin(row, *rules)


@pytest.mark.parametrize("method", ["auto", "dp", "memo", "exhaustive"])
@pytest.mark.parametrize(("greedy", "circular"), OTHER_RULES)
@given(row=naive.rows(8))
def test_other_rules(method, greedy, circular, row):
    found = solve(row, method=method, opponent="greedy" if greedy else "optimal", circular=circular)
    assert found == naive.solution(row, greedy=greedy, circular=circular)


@pytest.mark.parametrize("shape", naive.SHAPES)
def test_longer_rows(shape):
    for n in (255, 256, 257, 600):
        row = naive.shaped(shape, n, 1000)
        expected = naive.scores(row, naive.rolling_margin(row))
        assert solve(row) == solve(row, method="dp") == expected


def test_zeros_are_not_taken_for_unknown_cells():
    assert solve([0] * 5000) == solve([0] * 300, method="memo") == (0, 0, 0)


def test_memo_goes_deeper_than_the_recursion_limit():
    row, limit = naive.shaped("random", 1001, 50), sys.getrecursionlimit()
    assert solve(row, method="memo").margin == naive.stack_margin(row)
    assert sys.getrecursionlimit() == limit


@pytest.mark.parametrize("method", ["linear", "dp", "memo", "exhaustive"])
def test_a_named_method_runs_that_algorithm(cli, choose, method, monkeypatch):
    choose("python" if method in ("linear", "dp") else "compiled")
    owner = (twin, f"solve_{method}") if method in ("linear", "dp") else (reference, method)
    monkeypatch.setattr(*owner, lambda *_: (0, (60, 40)) if method == "dp" else (60, 40))
    assert solve([1, 2], method=method) == (60, 40, 20)
    for words in (["--print", "first", 1, 2], ["--judge", "gfg", "[1,2]"]):
        assert cli("solve", "--method", method, *words).out == "60\n"


def test_the_compiled_dp_is_not_fusion(choose, monkeypatch):
    """Only the DP shares a row of this length among threads."""
    choose("compiled")
    started = []
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    monkeypatch.setattr(threads, "start_new_thread", lambda *call: started.append(start(*call)))
    row = naive.shaped("random", 9000, 50)
    linear = solve(row, method="linear", threads=2)
    assert not started
    assert solve(row, method="dp", threads=2) == linear
    assert started


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"method": "fast"}, ValueError, "method must be one of 'auto', .*, not 'fast'"),
        ({"method": ["dp"]}, ValueError, "method must be one of"),
        ({"opponent": None}, ValueError, "opponent must be one of"),
        ({"circular": "no"}, ValueError, "circular must be True or False"),
        ({"threads": 0}, ValueError, "threads must be at least 1"),
        ({"threads": 1.0}, TypeError, "threads must be an integer"),
        ({"method": "linear", "circular": True}, ValueError, "cannot serve a circle; use .*'dp'"),
        ({"method": "linear", "opponent": "greedy"}, ValueError, "cannot serve a greedy"),
    ],
)
def test_bad_options(options, error, message):
    with pytest.raises(error, match=message):
        solve([1, 2], **options)


def test_solution_is_an_immutable_comparable_value():
    found = solve([4, 6, 2, 3])
    assert repr(found) == "Solution(first=9, second=6, margin=3)"
    assert [solve(row).winner for row in ([1], [-1], [1, 1])] == ["first", "second", "tie"]
    assert {found} == {Solution(9, 6, 3)}
    assert found > solve([1])
    for name in ("first", "winner", "anything"):
        with pytest.raises(AttributeError):
            setattr(found, name, 1)


def test_pickles_use_the_public_name():
    stored = b"ccoinsrow\nSolution\n"
    assert stored in pickle.dumps(solve([1]), 0)
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        loaded = pickle.loads(pickle.dumps(solve([1, 3, 1]), protocol))
        assert (type(loaded), loaded) == (Solution, (2, 3, -1))


@pytest.mark.parametrize("option", ["method", "opponent"])
def test_an_option_that_is_unknown_or_no_text(option):
    for value in ("fast", ["dp"]):
        with pytest.raises(ValueError, match=f"{option} must be one of"):
            solve([1], **{option: value})
