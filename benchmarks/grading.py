"""Grading and searching, beside compiling and running each solution by hand."""

import csv
import re
import shutil
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

from measure import COMMAND, output, race
from peers import SCRATCH

PROGRAMS = Path(__file__).parent / "solutions"
JUDGE, TIMEOUT = "atcoder-dp-l", 1
# How each language is built and run by hand, and how many of a hundred students use it.
LANGUAGES = {
    "cpp": ("c++ -O2 Main.cpp -o a", "./a", 30),
    "c": ("cc -O2 Main.c -o a", "./a", 15),
    "py": ("", f"{sys.executable} Main.py", 25),
    "java": ("javac Main.java", "java Main", 15),
    "js": ("", "node Main.js", 5),
    "go": ("go build -o a Main.go", "./a", 4),
    "rs": ("rustc -O Main.rs -o a", "./a", 3),
}
ENDLESS = "int main() { for (;;); }"  # of the other three
CHOICES = r"""
rule = "robber"
input = "values"
output = "{score}\n{indices}"
size = [0, 1000000]
values = [0, 10000]
"""
FUNCTIONS = {
    "py": (
        "Python",
        """def rob(nums):
    before = best = 0
    for x in nums:
        before, best = best, max(best, before + x)
    return best
""",
    ),
    "cpp": (
        "C++",
        """class Solution { public: int rob(vector<int>& nums) {
    int before = 0, best = 0;
    for (int x : nums) { int next = max(best, before + x); before = best; best = next; }
    return best;
}};""",
    ),
    "java": (
        "Java",
        """class Solution { public int rob(int[] nums) {
    int before = 0, best = 0;
    for (int x : nums) { int next = Math.max(best, before + x); before = best; best = next; }
    return best;
}}""",
    ),
}
SLOW = """
n, *coins = map(int, open(0).read().split())
lead = [0] * (n + 1)
for gap in range(n):
    lead = [max(coins[i] - lead[i + 1], coins[i + gap] - lead[i]) for i in range(n - gap)]
print((sum(coins) + lead[0]) // 2)
"""


def choices():
    judge, given, answer = (SCRATCH / f"houses.{suffix}" for suffix in ("toml", "in", "out"))
    judge.write_text(CHOICES)
    given.write_bytes(output([COMMAND, "gen", "--judge", judge, "--seed=1", "--size=1000000"]))
    solving = partial(output, [COMMAND, "solve", "--judge", judge, given])
    answer.write_bytes(solving())
    checking = partial(output, [COMMAND, "check", "--judge", judge, given, answer])  # or it raises
    ours, peer = race(checking, solving, rounds=3, answer=lambda _: None)
    yield "`check`, a choice among 10⁶ houses", ours, "`solve --judge` on them", peer


def grading():
    tests = SCRATCH / "tests"
    output([COMMAND, "tests", "--judge", JUDGE, "--seed=0", tests])

    mixed = {suffix: count for suffix, (_, _, count) in LANGUAGES.items()}
    students = _class("mixed", mixed, endless=3)
    ours, by_hand = race(partial(_graded, students), partial(_by_hand, students, tests), rounds=1)
    peer = "each build and test, one after another"
    yield "`grade`, 100 students in 7 languages, 3 with endless loops", ours, peer, by_hand

    students = _class("cpp", {"cpp": 10})
    plain = partial(_graded, students, "--jobs", "1")
    ours, by_hand = race(plain, partial(_by_hand, students, tests), rounds=3)
    yield "`grade --jobs 1`, 10 in C++", ours, peer, by_hand

    students, runs = _class("c", {"c": 10}), 10 * len(list(tests.glob("*.in")))
    plain = partial(_graded, students, "--jobs", "1")
    confined, free = race(plain, partial(plain, "--no-sandbox"), rounds=3)
    yield "`grade`, a run in C", confined / runs, "itself with `--no-sandbox`", free / runs

    (SCRATCH / "slow.py").write_text(SLOW)
    start, call = time.perf_counter(), [COMMAND, "stress", "--judge=cses-1097", "--seed=1"]
    call.append("--no-enforce-limits")
    done = subprocess.run([*call, SCRATCH / "slow.py"], capture_output=True, text=True, check=True)
    slowest = float(re.search(r"slowest run ([\d.]+)", done.stderr)[1])
    yield "`stress`, a right DP in Python", time.perf_counter() - start, "its slowest run", slowest


def functions():
    for suffix, (language, text) in FUNCTIONS.items():
        times = []
        for kind, solution in (("right", text), ("wrong", text.replace("before + x", "x"))):
            folder = SCRATCH / f"{kind}-{suffix}"
            folder.mkdir()
            for student in range(30):
                (folder / f"s{student}.{suffix}").write_text(solution)
            call = [COMMAND, "grade", "--judge=leetcode-198", "--seed=0", folder]
            times += race(partial(output, call), rounds=1, answer=lambda _: None)
        yield f"`grade`, 30 right functions in {language}", times[0], "30 wrong ones", times[1]


def _class(name, counts, endless=0):
    texts = [(s, (PROGRAMS / f"Main.{s}").read_text()) for s in counts for _ in range(counts[s])]
    for k, (suffix, text) in enumerate(texts + [("c", ENDLESS)] * endless):
        folder = SCRATCH / name / str(k)
        folder.mkdir(parents=True)
        (folder / f"Main.{suffix}").write_text(text)
    return SCRATCH / name


def _graded(students, *options):
    call = ["grade", "--judge", JUDGE, "--timeout", str(TIMEOUT), "--students", students, *options]
    table = output([COMMAND, *call, "--seed=0", "--no-enforce-limits", "--csv"])
    return sum(int(row["passed"]) for row in csv.DictReader(table.decode().splitlines()))


def _by_hand(students, tests):
    """Like `grade`, it gives up on a solution after two time-outs."""
    passed = 0
    for source in students.glob("*/*"):
        folder = shutil.copytree(source.parent, SCRATCH / "by-hand", dirs_exist_ok=True)
        build, command, _ = LANGUAGES[source.suffix[1:]]
        if build:
            subprocess.run(build.split(), cwd=folder, check=True)
        time_outs = 0
        for test in tests.glob("*.in"):
            try:
                found = subprocess.check_output(
                    command.split(), input=test.read_bytes(), cwd=folder, timeout=TIMEOUT
                )
                passed += found == test.with_suffix(".out").read_bytes()
            except subprocess.TimeoutExpired:
                if (time_outs := time_outs + 1) == 2:
                    break
    return passed
