"""The Python layer stays thin, and remembers only options that cannot change."""

import sys

import numpy as np
import pytest

from coinsrow import rob, rob_mask, solve, solve_many

DAY, ALLOWED = np.arange(96) % 17 / 4, np.arange(96) > 9
ROWS = np.ones((50, 6), int)


def python_calls(call):
    events = []
    call()  # which imports what it needs
    sys.setprofile(lambda frame, event, _: events.append(event))
    try:
        call()
    finally:
        sys.setprofile(None)
    return events.count("call") - 1


@pytest.mark.parametrize(
    ("call", "most"),
    [
        (lambda: rob_mask(DAY, width=4, count=3, minimize=True, where=ALLOWED), 20),
        (lambda: solve([4, 6, 2, 3], method="dp"), 8),
        (lambda: solve_many(ROWS), 15),
    ],
)
def test_a_row_reaches_its_kernel_in_few_calls(call, most):
    assert 0 < python_calls(call) <= most


def test_options_that_were_seen_before_cost_no_call():
    def in_turn():
        rob([4, 6, 2, 3])
        solve([4, 6, 2, 3])

    assert python_calls(in_turn) == 4  # each function, and its problem's `score`


def test_an_option_that_changes_is_read_again(backend):
    class Gap:
        def __index__(self):
            return self.houses

    gap = Gap()
    for gap.houses, total in [(0, 6), (1, 4), (2, 3)]:
        assert rob([1, 2, 3], gap=gap) == total


def test_an_option_is_not_mistaken_for_an_equal_one_of_another_type(backend):
    assert rob([1, 2, 3], gap=1) == 4
    with pytest.raises(TypeError, match="gap must be an integer"):
        rob([1, 2, 3], gap=1.0)


def test_many_sets_of_options_are_told_apart(backend):
    """There are more than the memo has slots, so some share one."""
    row = [1] * 1200
    gaps = list(range(600))
    for gap in gaps * 2:
        assert rob(row, gap=gap) == -(-len(row) // (gap + 1))


def test_an_option_is_not_mistaken_for_one_that_had_its_address():
    row = [1] * 3000
    for gap in range(999, 1003):
        assert rob(row, gap=int(str(gap))) == 3
        assert rob(row, gap=int(str(gap + 1000))) == 2
