"""A student is told a small failing input, and nothing of the tests."""

import csv
import io
import json
import re
from pathlib import Path

import pytest
from fake_program import examining
from processes import posix_only

from coinsrow._checker.checking.grading import generated_tests, grade
from coinsrow._checker.coursework import feedback as explaining
from coinsrow._checker.judges.judge import Judge
from coinsrow._checker.judges.named import JUDGES

JUDGE = 'rule = "robber"\ninput = "row"\noutput = "{score}"\nsize = [1, 4]\nvalues = [0, 999999]\n'
TESTS = {"a": [271828], "b": [314159, 161803, 141421], "c": [0], "d": [5, 9, 5]}
READ = "input(); a = list(map(int, input().split()))\n"
RIGHT = f"{READ}x = y = 0\nfor v in a: x, y = y, max(y, x + v)\n"


@pytest.fixture
def review(cli, monkeypatch):
    monkeypatch.setattr(explaining, "_SHARE", 5)
    Path("judge.toml").write_text(JUDGE)
    Path("own").mkdir()
    Path("class").mkdir()
    for name, row in TESTS.items():
        Path(f"own/{name}.in").write_text(f"{len(row)}\n{' '.join(map(str, row))}\n")

    def run(files, *options):
        for name, text in files.items():
            Path("class", name).write_text(text)
        return cli("grade", "--judge=judge.toml", "--no-sandbox", *options)

    return run


def feedback():
    return {path.stem: path.read_text("utf-8") for path in Path("told").iterdir()}


@pytest.mark.toolchain
def test_no_test_comes_back_through_what_a_solution_prints(review):
    files = {
        "right.py": f"{RIGHT}print(y)",
        "echo.py": f"{READ}print(*a, 'x')",
        "error.py": f"{READ}raise ValueError(a)",
        "package.py": f"{READ}__import__(f'p{{a[0]}}')",
        "file.py": f"{READ}open(str(a[0]), 'w')",
        "picky.py": f"{RIGHT}print(y + (314159 in a))",  # shrinking a test would keep this value
        "broken.py": "def f(:",
    }
    assert review(files, "--students=class", "--tests=own", "--feedback=told").status == 0
    told = feedback()
    assert not re.findall("271828|314159|161803|141421|input:\n1\n0\n", "".join(told.values()))
    assert told["right"] == "accepted: 100 of 100 points; 4/4 tests passed\n"
    assert "input:\n1\n1\n\nexpected:\n1\n\nyour output:\n1 x\n" in told["echo"]
    assert "error.py:2: ValueError: [1]" in told["error"]
    assert "No module named 'p" in told["package"]
    assert "which is not read" in told["file"]
    assert "It first fails on a test with n = 3." in told["picky"]
    assert "'broken.py' does not compile" in told["broken"]


@pytest.mark.toolchain
def test_gradescope_shows_the_same_and_neither_has_the_seed(review):
    call = ["--gradescope=results.json", "--feedback=told", "class"]
    err = review({"a.py": f"{READ}print(max(a))"}, *call).err
    seed, text = re.search(r"\(seed (\d+)\)", err)[1], Path("results.json").read_text()
    results = json.loads(text)
    assert feedback()["class"].startswith(results["output"])
    assert "input:\n3\n" in results["output"]
    assert seed not in text + feedback()["class"]
    assert {test["output"] for test in results["tests"]} == {"accepted", "wrong answer"}


@pytest.mark.toolchain
@posix_only  # Windows cannot hold a path this long
def test_each_student_has_a_file_and_a_teachers_remarks_are_kept(review):
    files = {"ann.py": "", "Ann.txt": "", "a" * 250 + ".txt": ""}
    call = ["--students=class", "--tests=own", "--feedback=told"]
    assert review(files, *call).status == 0
    assert sorted(feedback()) == ["Ann", "a" * 200, "ann~"]
    Path("told/Ann.txt").write_text(f"See me.\n{feedback()['Ann']}")
    assert "choose a new name" in review({}, *call).refusal()

    Path("class").rename("on time")
    Path("class").mkdir()
    assert review({"late.py": ""}, *call).status == 0
    assert ("late" in feedback(), feedback()["Ann"][:7]) == (True, "See me.")


@pytest.mark.toolchain
@pytest.mark.parametrize("fixing", ["--tests=own", "--seed=3", "the seed's file"])
def test_gradescope_shows_no_result_of_fixed_tests(review, fixing):
    Path("judge.toml").write_text(JUDGE + "[[groups]]\npoints = 1\n")
    call = ["--gradescope=results.json", "--overwrite", "class"]
    if fixing.startswith("--"):
        call.append(fixing)
    else:
        Path(".coinsrow-seed").write_text("3")

    def output(text):
        assert review({"a.py": text}, *call).status == 0
        results = json.loads(Path("results.json").read_text())
        assert {test["visibility"] for test in results["tests"]} == {"after_published"}
        return results["output"]

    wrong = output(f"{READ}print(max(a))")
    assert "input:\n3\n" in wrong
    assert not re.search(r"points|passed|group1|\d+ of \d+", wrong)
    assert "does not compile" in output("def f(:")
    if fixing == "--tests=own":  # no other row shows this fault
        assert output(f"{RIGHT}print(y + (314159 in a))") == output(f"{RIGHT}print(y)")


@pytest.mark.parametrize("is_function", [False, True])
def test_finding_an_example_takes_under_a_third_of_the_runs(is_function):
    judge, runs = JUDGES["leetcode-198"], []

    def respond(games):
        runs.append(games)
        return "".join(f"{max(sum(row[::2]), sum(row[1::2]))}\n" for row in games)

    examiner, tests = examining(judge, respond), generated_tests(judge, 0)
    examiner.submission.is_function = is_function
    result = grade(examiner, tests)
    grading = len(runs)
    example = explaining.small_failure(examiner, tests, result, True)
    assert [len(row) for row in example.games] == [4]
    assert len(runs) - grading <= grading / 3


def test_a_tiny_row_that_cost_a_test_is_the_example():
    judge, row = Judge("robber", "tests", "{score}", [1, 9], [0, 99], games=20), [1, 3, 2, 0, 3]
    examiner = examining(judge, lambda games: judge.answer([[0] if r == row else r for r in games]))
    tests = generated_tests(judge, 0)
    result = grade(examiner, tests)
    assert "on the tiny row" in result.verdict.details
    assert explaining.small_failure(examiner, tests, result, False).games == [row]


@pytest.mark.toolchain
def test_points_by_groups_are_in_the_table_the_csv_and_the_feedback(review):
    groups = "[[groups]]\npoints = 1\nsize = [1, 2]\n[[groups]]\npoints = 2\n"
    Path("judge.toml").write_text(JUDGE + groups)
    call = ["--tests=own", "--gradescope=r.json", "--csv=r.csv", "class"]
    out = review({"a.py": f"{READ}print(max(a))"}, *call).out
    assert re.search(r"points +group1 +group2 .*\nclass +1 +1 +0 +wrong answer", out)

    assert review({}, *call, "--points=10", "--feedback=told", "--overwrite").status == 0
    [row] = csv.DictReader(io.StringIO(Path("r.csv").read_text("utf-8")))
    assert (row["group1"], row["group2"]) == ("3.33", "0")
    results = json.loads(Path("r.json").read_text())
    assert results["score"] == 3.33
    assert "group1: 3.33 of 3.33 (accepted)\ngroup2: 0 of 6.66 (wrong" in feedback()["class"]
