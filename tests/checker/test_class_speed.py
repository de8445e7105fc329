"""What makes `grade` quick on a class changes no verdict."""

import csv
from pathlib import Path

import pytest
from processes import run
from toolchains import need

from coinsrow._checker.languages import precompiled
from coinsrow._checker.process.folders import temporary_folder
from coinsrow._checker.process.runner import Runner

pytestmark = pytest.mark.toolchain
RIGHT = """
def rob(nums):
    before = best = 0
    for value in nums:
        before, best = best, max(best, before + value)
    return best
"""
JUDGE = 'rule = "robber"\ninput = "array"\noutput = "{score}"\nsize = [6, 9]\nvalues = [0, 9]\n'


@pytest.fixture
def runs(monkeypatch):
    """The command and the verdict of each."""
    seen, start = [], Runner.run

    def recording(runner, launch, *more):
        seen.append((launch.command, start(runner, launch, *more)))
        return seen[-1][1]

    monkeypatch.setattr(Runner, "run", recording)
    return seen


def graded(cli, facts, *files):
    need("sandbox")
    Path("judge.toml").write_text(f'{JUDGE}functions = ["rob"]\n{facts}')
    done = cli(
        "grade", "--judge=judge.toml", "--seed=1", "--jobs=1", "--timeout=30", "--csv", *files
    )
    return list(csv.DictReader(done.out.splitlines()))


def test_a_right_function_passes_its_small_tests_in_one_run(cli, runs):
    Path("a.py").write_text(RIGHT)
    [row] = graded(cli, "", "a.py")
    assert (row["verdict"], int(row["passed"]) > 20) == ("accepted", True)
    assert sum("coinsrow_harness" in command[-1] for command, _ in runs) == 1


def test_what_adds_up_over_the_tests_fails_none_of_them(cli):
    keeps_memory = "kept = []\n" + RIGHT.replace(
        "    before =", "    kept.append(b'1' * 2**22)\n    before ="
    )
    Path("a.py").write_text(keeps_memory)
    assert graded(cli, "megabytes = 100", "a.py")[0]["verdict"] == "accepted"


def test_one_test_over_a_limit_is_not_hidden_among_the_others(cli):
    Path("a.py").write_text(
        RIGHT.replace("    before =", "    _ = b'1' * (len(nums) // 9 << 27)\n    before =")
    )
    [row] = graded(cli, "megabytes = 100", "a.py")
    assert row["verdict"] == "memory limit exceeded"
    assert int(row["passed"]) > 0


WRITES_TO_IT = """
int rob(vector<int> &nums) {
    if (ofstream("HEADER", ios::app)) return -1;
    int before = 0, best = 0;
    for (int value : nums) tie(before, best) = make_pair(best, max(best, before + value));
    return best;
}
"""


def test_a_precompiled_header_is_used_and_no_solution_can_change_it(cli, runs, monkeypatch):
    need("cpp")
    if "clang" in run(["c++", "--version"]).stdout:
        pytest.skip("Clang looks for none")
    monkeypatch.setattr(precompiled, "_BUILDS_WITHOUT", 0)
    with temporary_folder() as folder:
        monkeypatch.setattr(Runner, "lasting_folder", lambda _: folder)
        header = folder / "bits/stdc++.h.gch"
        Path("a.cpp").write_text(WRITES_TO_IT.replace("HEADER", str(header)))
        assert graded(cli, "", "a.cpp")[0]["verdict"] == "accepted"
        assert header.stat().st_size > 10**6
        assert sum(str(folder) in command for command, _ in runs) == 1
