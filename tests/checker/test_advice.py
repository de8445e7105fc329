"""A solution that cannot be checked as it is, or fails, is told why in its author's terms."""

import shutil
import sys
from pathlib import Path

import pytest
from toolchains import need, need_sanitizers

pytestmark = pytest.mark.toolchain


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.py", "x = 1\n!pip install numpy\n", "a notebook's command on line 2"),
        ("a.py", "%%time\ndef rob(nums): return 0", "a notebook's command on line 1"),
        ("a.py", "{\\rtf1\\ansi\\ansicpg1252 def rob(nums):\\\n}", "rich text"),
        ("a.cpp", "{\\rtf1\\ansi int rob() \\{\\}}", "rich text"),
        ("a.kt", "fun rob(nums: IntArray) = 0", "needs a driver: a main that reads [array]"),
    ],
)
def test_a_file_that_is_no_source_here(cli, name, text, cause):
    Path(name).write_text(text)
    status, _, err = cli("stress", "--judge=leetcode-198", name)
    assert (status, cause in err) == (2, True), err


def test_only_a_judge_that_calls_a_function_asks_for_a_driver(cli):
    Path("a.kt").write_text("fun main() {}")
    assert "driver" not in cli("stress", "--judge=cses-1097", "a.kt").refusal()
    silent = ["--runs=1", "--", sys.executable, "-Sc", "pass"]
    assert "needs a driver" in cli("stress", "--judge=leetcode-198", *silent).out


def test_two_attempts_of_one_name_are_told_apart(check_source):
    text = (
        "def stoneGame(piles): return len(piles) < 0\ndef stoneGame(piles): return len(piles) > 0"
    )
    err = check_source("a.py", text, "--runs=1").err
    assert "called stoneGame (line 2), and not the other of that name on line 1;" in err


@pytest.mark.parametrize("opening", ["class Solution { ", ""])
def test_javas_errors_show_the_authors_own_line(check_source, opening):
    line = f"{opening}int rob(int[] a) {{ return b; }} {'}' if opening else ''}".strip()
    lines = check_source("a.java", line, "--judge=leetcode-198").err.splitlines()
    assert lines[1:3] == [line, " " * line.index("b;") + "^"]


def test_a_sanitizers_finding_is_told_once(check_source, tmp_path, brief_shrinking):
    need_sanitizers(tmp_path)
    text = "int maxValue(int *a, int n) { volatile int k = a[n]; return a[a[0] < a[1]]; }"
    _, out, err = check_source("a.c", text, "--judge=gfg-stickler-2")
    assert (out + err).count("the sanitizers say") == 1


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.py", "import os\ndef rob(nums):\n    print('got', nums[0]); os._exit(3)"),
        ("a.c", 'int rob(int *a, int n) { printf("got %d\\n", a[0]); abort(); }'),
    ],
)
def test_own_prints_are_shown_even_after_a_crash(cli, name, text):
    need(name.partition(".")[2])
    if name == "a.c" and not shutil.which("stdbuf"):
        pytest.skip("needs stdbuf")
    Path(name).write_text(text)
    Path("failing").write_text("[17]")
    _, out, err = cli("stress", "--judge=leetcode-198", "--input=failing", name)
    assert "got 17" in out + err


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.py", "def rob(nums): return nums[999]"),
        ("a.java", "class Solution { int rob(int[] nums) { return nums[999]; } }"),
    ],
)
def test_a_stack_trace_holds_only_the_authors_lines(check_source, brief_shrinking, name, text):
    out = check_source(name, text, "--judge=leetcode-198").out
    frames = [line for line in out.splitlines() if line.strip().startswith(("File ", "at "))]
    assert [name in frame for frame in frames] == [True], out


@pytest.mark.parametrize(
    ("asking", "is_named"),
    [
        ('input("How many coins?")', True),
        ('input("Enter n, from 1 to 100: ")', True),
        ('input("\\u8bf7\\u8f93\\u5165\\uff1a")', True),
        ('input(), print("7 7")', False),
    ],
)
def test_a_right_program_with_prompts_is_told_so(cli, monkeypatch, asking, is_named):
    monkeypatch.setenv("PYTHONUTF8", "1")
    facts = 'rule = "robber"\ninput = "row"\noutput = "{score}"\nsize = [1, 1]\nvalues = [1, 99]'
    Path("one.toml").write_text(facts)
    Path("a.py").write_text(f"{asking}\nprint(input())")
    done = cli("stress", "--judge=one.toml", "a.py")
    assert (done.status, "it prints prompts" in done.out) == (1, is_named)


def test_check_names_prompts_too(cli):
    Path("in").write_text("6\n6 1 4 9 8 5\n")
    done = cli("check", "--judge=cses-1097", "in", "-", stdin="How many coins? 18\n")
    assert done.status == 2
    assert "expected '18', found 'How'; it prints prompts" in done.err
