"""Files as learners keep them, really built and run: the right function is called."""
# ruff: noqa: E501 (the solutions' own lines)

from pathlib import Path

import pytest
from toolchains import need, need_sanitizers

from coinsrow._checker.checking.submission import Case
from coinsrow._checker.judges.named import JUDGES
from coinsrow._checker.languages.catalogue import read_source
from coinsrow._checker.languages.main_or_function import built
from coinsrow._checker.process.runner import Runner

pytestmark = pytest.mark.toolchain

# The function to be called returns 1000 n + the last value, and nothing else in a file does.
SAVED = {
    "prompt.py": """
import unittest, absent
from typing import List
memo = {}
for k in range(9):
    memo[k] = 1000 * k
class Solution:
    def rob(self, nums: List[int], node: TreeNode = None): return memo[len(nums)] + nums[-1]
class Tests(unittest.TestCase):
    def test(self): absent.check(Solution().rob([1]))
n = int(input("How many? "))
nums = [0] * n
print(Solution().rob(nums)); unittest.main()
""",
    "environment.py": """
def rob(a):
    assert maxsize and StringIO and dumps and mean and date and array("i", a) and pow(2, 3, 5) == 3
    assert bisect.bisect_left(a, 9) >= 0 and sys.maxsize and statistics.mean(a) and Counter(a)
    return 1000 * len(a) + copy(a)[-1]
""",
    "shadowed.py": """
class Solution:
    def rob(self, nums): return 1000 * len(nums) + nums[-1]
class Solution:
    def climb(self, n): return n
""",
    "method.py": "def last(self, a): return a[-1]\n"
    "def rob(self, a): return 1000 * len(a) + last(self, a)",
    "lambda.py": "max_loot = lambda houses: 1000 * len(houses) + houses[-1]\nassert max_loot([])",
    "console.js": """
const { expect } = require("absent")
const readline = require('readline').createInterface({ input: process.stdin })
const UNIT = 1000
const helper = (a) => 0
let calls = 0
var rob = function (nums) { calls++; return Number(`${UNIT * nums.length}`) + nums.at(-1) + calls * 0 }
const result = rob(undefined)
if (result)
  console.log(result.replace(/[("]/g, ""))
else console.log("none")
describe("rob", () => { expect(rob([1])) })
export default rob
""",
    "interviewbit.js": "module.exports = {\n  // param A\n"
    "  rob : function(A){ return 1000 * A.length + this.last(A); },\n"
    "  last: function(A) { return A[A.length - 1]; }\n};",
    "prototype.js": "function Solution() {}\n"
    "Solution.prototype.rob = function (a) { return 1000 * a.length + a.at(-1) }",
    "twice.js": "const rob = (a) => { return 0 };\nexport const rob = a => 1000 * a.length + a.at(-1);",
    "types.ts": """
import { check } from "./absent";
type Row = number[];
export function rob(nums: Row, memo: Map<number, number> = new Map()): number {
  return 1000 * nums.length + nums[nums.length - 1]!;
}
check(rob([1]));
""",
    "block.ts": "{\nconst a = 1000\nfunction rob(b: number[]) { return a * b.length + b.at(-1) };\n}"
    "\n{ console.log(rob(undefined)) }",
    "main.c": """
#include <stdio.h>
int max(int a, int b) { return a > b ? a : b; }
int rob(int* nums, int numsSize) { bool b = INT_MAX; return 1000 * numsSize + nums[numsSize - 1] * b; }
void test() { absent(rob(0, 0)); }
main() { int n; printf("n? "); scanf("%d", &n); test(); }
""",
    "renamed.c": "long long loot(int n, const long long a[]) { return 1000 * n + a[n - 1]; }",
    "attempts.cpp": """
#include <iostream>
class Solution { public: int rob(vector<int>& nums) { return 0; } };
#define UNIT 1000
class Solution {
public:
    int rob(vector<int>& nums) { return 1; }
    int rob(vector<int>& a) { return UNIT * a.size() + a.back(); }
};
TEST(Rob, Works) { EXPECT_EQ(Solution().rob(absent), 1); }
void main() { cout << Solution().rob({1, 2}); }
""",
    "Inner.java": """
package practice.dp;
import javafx.util.Pair;
import org.junit.Test;
import static org.junit.Assert.*;
public class Inner {
    public static void main(String[] args) { System.out.println(new Inner().new Solution()); }
    @Test public void works() { assertEquals(new Solution().rob(null), 1); }
    private class Solution {
        private int rob(int[] a) {
            Map<Pair<Integer, Integer>, Integer> memo = new HashMap<>();
            memo.put(new Pair<>(1, 2), 1000);
            return memo.get(new Pair<>(1, 2)) * a.length + a[a.length - 1];
        }
    }
}
""",
    "method.java": "public int rob(List<Long> a) { return (int) (1000 * a.size() + a.get(a.size() - 1)); }",
    "bare.go": "func rob(nums []int) int {\n\tsort.Ints([]int{})\n"
    "\treturn max(1000*len(nums), math.MinInt32) + nums[len(nums)-1]\n}",
    "package.go": """
package leetcode

import (
	"fmt"
	m "math"
	"testing"
)

func max(a, b int) int { return a + b }
func MaxLoot(list []int64) int64 { return int64(max(1000*len(list), int(m.Abs(0)))) + list[len(list)-1] }
func TestIt(t *testing.T) { fmt.Println(MaxLoot(nil)) }
""",
    "project.rs": """
use crate::solutions::Solution;
impl Solution { pub fn rob(nums: Vec<i32>) -> i32 { 1000 * nums.len() as i32 + nums[nums.len() - 1] } }
fn main() { absent(Solution::rob(vec![1])); }
#[cfg(test)]
mod tests { use super::*; #[test] fn it() { assert_eq!(Solution::rob(vec![]), 1); } }
""",
}


@pytest.mark.parametrize("name", SAVED)
def test_the_function_is_called_whatever_else_is_there(tmp_path, name):
    need(name.rpartition(".")[2])
    (tmp_path / name).write_text(SAVED[name])
    source = read_source(str(tmp_path / name))
    with Runner() as runner, built(source, JUDGES["leetcode-198"], 60, runner) as [program]:
        verdict = program.run(Case([[5, -7], [9]]), 100)
    assert verdict.output.split() == ["1993", "1009"], verdict


BEST = """
def findMaxSum(arr):
    before = best = 0
    for value in arr:
        before, best = best, max(best, before + value)
    return best
"""
DRIVER = "for _ in range(int(input())):\n    input(); row = [*map(int, input().split())]\n"


@pytest.mark.parametrize(
    ("main", "is_function"),
    [
        (DRIVER + "    print(findMaxSum(row))", False),
        (DRIVER + "    print(findMaxSum(row) + 1)", False),  # it reads the input, and is wrong
        (DRIVER.replace("input(); ", "") + "    print(findMaxSum(row))", True),
        ("print(findMaxSum([*map(int, input('Houses: ').split())]))", True),
        ("if __name__ == '__main__':\n    print(findMaxSum([1, 2]))", True),
    ],
)
def test_a_main_counts_only_if_it_reads_the_judges_input(tmp_path, main, is_function):
    (tmp_path / "a.py").write_text(BEST + main)
    source = read_source(str(tmp_path / "a.py"))
    with Runner() as runner, built(source, JUDGES["gfg-stickler"], 60, runner) as [program]:
        assert program.is_function == is_function


def test_a_whole_program_for_a_judge_of_functions_is_not_taken_for_its_helper(check_source):
    text = "def total(a): return sum(a)\nprint(str(total(eval(input())) % 2 == 1).lower())"
    assert check_source("a.py", text, "--judge", "leetcode-877", "--runs", 2).status == 0


def test_what_was_called_is_said(check_source):
    options = ["--judge", "leetcode-198", "--runs", 1]
    status, _, err = check_source("a.py", BEST.replace("findMaxSum", "max_loot"), *options)
    assert (status, "note: called max_loot (line 2), as there is no rob\n" in err) == (0, True)
    text = "class Solution:\n  def rob(self, a): return a[0]\n"
    text += "class Solution2:\n  def rob(self, a): return -a[0] - 1"
    assert "called Solution.rob (line 2), and not Solution2.rob (line 4)" in (
        check_source("a.py", text, *options).err
    )
    status, out, _ = check_source("a.py", text, *options, "--function", "Solution2.rob")
    assert (status, "--function Solution2.rob a.py" in out) == (1, True)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.py", "def main():\n    def rob(a): return 0\n    print(rob([1]))\nmain()"),
        ("a.js", "(() => { function rob(a) { return 0 } })()"),
    ],
)
def test_a_function_out_of_reach_gets_no_verdict(check_source, name, text):
    need(name[2:])
    refusal = check_source(name, text, "--judge", "leetcode-198").refusal()
    assert "define rob at its top level" in refusal


def test_any_judge_can_have_a_function_called(check_source):
    options = ["--judge", "spoj-farida", "--runs", 1]
    assert "--function findMaxSum would" in check_source("a.py", BEST, *options).refusal()
    assert check_source("a.py", BEST, *options, "--function", "findMaxSum").status == 0


def test_a_program_that_never_reads_is_told_only_that(check_source, brief_shrinking):
    out = check_source("a.py", "print(max([0, 0]))", "--judge", "cses-1097").out
    assert out.splitlines()[-1].startswith("it never reads its input")
    assert "never reads" not in check_source("a.py", "input(); print(0)", "--judge=cses-1097").out


def test_a_helper_that_is_only_demonstrated_gets_no_verdict(check_source):
    text = "def go(a, i, memo): return a[i]\nprint(go([1, 2], 0, {}))"
    message = check_source("a.py", text, "--judge", "leetcode-198").refusal()
    assert ("never reads its input" in message, "add rob, to call go" in message) == (True, True)


def test_javas_compact_main(check_source):
    text = "import module java.base;\nvoid main() {\n  IO.println(Arrays.asList(IO.readln()).size() == 1);\n}"
    assert check_source("a.java", text, "--judge", "leetcode-877", "--runs", 1).status == 0


PAST_THE_END = "bool NAME(int *a, int n) {\n    volatile int past = a[n];\n    return RESULT;\n}"


def test_a_sanitizers_finding_fails_on_leetcode_and_warns_elsewhere(
    check_source, cli, brief_shrinking, tmp_path
):
    need_sanitizers(tmp_path)
    finding = "the sanitizers say: a.c:2: AddressSanitizer: heap-buffer-overflow"
    text = PAST_THE_END.replace("NAME", "stoneGame").replace("RESULT", "true")
    status, out, _ = check_source("a.c", text)
    assert (status, out.startswith("crash"), finding in out) == (1, True, True)
    assert finding in cli("grade", "--judge=leetcode-877", "--no-sandbox", "a.c").out
    text = PAST_THE_END.replace("NAME", "firstWillWin").replace("RESULT", "a[0]")
    status, _, err = check_source("a.c", text, "--runs", 1)
    assert (status, f"warning: {finding}" in err) == (0, True)


@pytest.mark.parametrize(
    ("text", "status", "cause"),
    [
        ("def rob(a): return 0\nprint rob([1])", 2, "is Python 2 (line 2: print rob([1]))"),
        ("def rob(a): return sum(xrange(len(a)))", 2, "is Python 2 (it uses xrange)"),
        ("print(eval(raw_input()))", 2, "is Python 2 (it uses raw_input)"),
        ("def rob(a):\n return a[len(a) / 2]", 1, "a.py:2: / gave a whole number in Python 2"),
        ("def rob(a):\n return 2 * a[0] / 2", 1, "a.py:2: / gave a whole number in Python 2"),
    ],
)
def test_python_2_is_named(check_source, brief_shrinking, text, status, cause):
    done = check_source("a.py", text, "--judge", "leetcode-198")
    assert (done.status, cause in done.out + done.err) == (status, True), done


@pytest.mark.parametrize(
    ("name", "text", "package"),
    [
        ("a.js", "var rob = (a) => _.sum(a)", "lodash"),
        ("a.py", "def rob(a): return SortedList(a)[0]", "sortedcontainers"),
    ],
)
def test_a_package_that_leetcode_has_is_named_where_it_is_missing(
    check_source, monkeypatch, name, text, package
):
    # Either may be installed here, so each is hidden behind a copy that fails as a missing one does.
    Path("node_modules/lodash").mkdir(parents=True)
    Path("node_modules/lodash/index.js").write_text("throw Error(\"Cannot find module 'lodash'\")")
    Path("sortedcontainers.py").write_text("raise ModuleNotFoundError(__name__)")
    monkeypatch.setenv("PYTHONPATH", str(Path.cwd()))
    assert package in check_source(name, text, "--judge", "leetcode-198").refusal()


def test_typescript_names_its_tool(cli, monkeypatch):
    monkeypatch.setenv("PATH", "absent")
    Path("a.ts").write_text("function stoneGame(piles: number[]): boolean { return true }")
    assert "TypeScript needs esbuild" in cli("stress", "a.ts").refusal()
