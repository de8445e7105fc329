"""`coinsrow.testing.check` is the search of `stress`, on a callable."""

import naive
import numpy as np
import pytest
from processes import python

from coinsrow import solve
from coinsrow.testing import check


class Solution:
    def __init__(self):
        self.is_fresh = True

    def helper(self, nums):
        return naive.rolling_rob(nums)

    def rob(self, nums):
        assert self.is_fresh
        self.is_fresh = False
        return self.helper(nums)


def emptying(n, houses):
    print("debugging")
    assert n == len(houses)
    return np.int64(naive.rolling_rob([houses.pop() for _ in range(n)]))


@pytest.mark.parametrize("function", [Solution, Solution().helper, emptying])
def test_a_right_function_passes_in_silence(capsys, function):
    assert check(function, runs=4) is None
    assert capsys.readouterr() == ("", "")


def test_a_truth_a_pair_and_a_judge_file(tmp_path):
    check(lambda row: np.bool_(solve(row).margin >= 0), "leetcode-486", runs=4)
    check(lambda row: solve(row)[:2], "usaco-game1", runs=4)
    path = tmp_path / "my.toml"
    path.write_text('rule="game"\ninput="tests"\noutput="#{k} {margin}"\nsize=[1,9]\nvalues=[1,9]')
    check(lambda row: solve(row).margin, judge=path, runs=4)
    with pytest.raises(AssertionError, match="margin and total confused"):
        check(lambda row: solve(row).first, judge=path)


def test_a_wrong_function_gets_what_stress_prints(cli):
    text = "def rob(nums): return max(sum(nums[::2]), sum(nums[1::2]))"
    with open("a.py", "w") as file:
        file.write(text)
    printed = cli("stress", "--judge", "leetcode-198", "--seed", 3, "a.py").out
    with pytest.raises(AssertionError) as raised:
        check(lambda nums: max(sum(nums[::2]), sum(nums[1::2])), seed=3)
    repeat = next(line for line in printed.splitlines() if line.startswith("repeat with"))
    assert f"{raised.value}\n" == printed.replace(repeat, "found with seed 3")
    assert "input:\n[1,0,0,1]\n" in printed
    assert raised.value.__cause__ is None


def test_an_exception_is_shrunk_and_chained():
    def rob(nums):
        return naive.rolling_rob(nums) + (0 // (len(nums) - 7))

    with pytest.raises(
        AssertionError, match=r"(?s)input:\n\[0,0,0,0,0,0,0\]\n.*len\(nums\) - 7"
    ) as raised:
        check(rob)
    assert isinstance(raised.value.__cause__, ZeroDivisionError)


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({"function": 7}, TypeError, "expected a function, or a class with the method rob"),
        ({"function": lambda: 0}, TypeError, "must take the row"),
        ({"function": lambda a, i, j: 0}, TypeError, "must take the row"),
        ({"function": sum, "judge": "nowhere"}, ValueError, "no judge is named"),
        ({"function": sum, "runs": 0}, ValueError, "runs must be at least 1"),
        ({"function": sum, "seed": -1}, ValueError, "seed must be at least 0"),
    ],
)
def test_a_bad_call(arguments, error, cause):
    with pytest.raises(error, match=cause):
        check(**arguments)


def test_it_starts_no_process():
    code = """
        import sys
        from coinsrow.testing import check
        sys.addaudithook(lambda name, _: name.startswith(("subprocess", "os.fork")) and print(name))
        check(lambda piles: True, "leetcode-877", runs=2)
    """
    assert python(code) == ""


def test_text_is_no_number_and_a_number_no_list(tmp_path):
    with pytest.raises(AssertionError, match="it returns text where a number is asked for"):
        check(lambda nums: str(naive.rolling_rob(nums)))
    path = tmp_path / "my.toml"
    path.write_text('rule="robber"\ninput="array"\noutput="{values}"\nsize=[1,2]\nvalues=[1,9]')
    check(lambda nums: [max(nums)], path, runs=2)
    with pytest.raises(AssertionError, match="it returns no list"):
        check(lambda nums: max(nums), path)


@pytest.mark.parametrize("wrong", ["first", "second"])
def test_each_method_that_a_judge_file_names_must_pass(tmp_path, wrong):
    path = tmp_path / "my.toml"
    facts = 'rule="robber"\ninput="array"\noutput="{score}"\nsize=[1,2]\nvalues=[1,9]\n'
    path.write_text(facts + 'functions=["first","second"]')
    methods = dict.fromkeys(("first", "second"), lambda self, nums: max(nums))
    check(type("Solution", (), methods), path, runs=2)
    with pytest.raises(AssertionError, match=f"found in {wrong}, with seed 0"):
        check(type("Solution", (), methods | {wrong: lambda self, nums: nums[0]}), path)
