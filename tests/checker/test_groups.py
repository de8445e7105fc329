"""Each group has a full set of tests within its own limits, and is passed or failed by itself."""

from pathlib import Path

import pytest
from fake_program import examining, games_in

from coinsrow._checker.checking.grading import generated_tests, grade, in_groups
from coinsrow._checker.checking.submission import Case
from coinsrow._checker.judges.judge import Judge
from coinsrow._checker.verdict import Verdict

GROUPS = [{"points": 30, "size": [1, 8]}, {"points": 40, "values": [0, 1]}, {"points": 30}]
JUDGE = Judge("game", "tests", "{first}", [1, 40], [0, 99], groups=GROUPS)
HEAD = 'rule = "game"\ninput = "tests"\noutput = "{first}"\nsize = [1, 40]\nvalues = [0, 99]\n'


def saved(text):
    Path("my.toml").write_text(HEAD + text)
    return "my.toml"


@pytest.mark.parametrize(
    ("fails_on", "failure", "passed"),
    [
        (lambda _: False, None, [1, 1, 1]),
        (lambda row: len(row) > 8, Verdict("time-out", was_stopped=True), [1, 0, 0]),
        (lambda row: max(row) > 1, Verdict("time-out", was_stopped=True), [0, 1, 0]),
        (lambda row: len(row) > 8 and max(row) > 1, "-1", [1, 1, 0]),
        ([3, 2, 3, 0, 2].__eq__, "-1", [0, 1, 0]),  # a tiny row
    ],
)
def test_a_failure_costs_only_its_own_group(fails_on, failure, passed):
    examiner = examining(JUDGE, lambda g: failure if any(map(fails_on, g)) else JUDGE.answer(g))
    result = grade(examiner, generated_tests(JUDGE, 0))
    assert [not result.groups[group.name].failed for group in JUDGE.groups] == passed
    assert result.verdict.failed == (0 in passed)


def test_tests_writes_a_folder_for_each_group(cli):
    path = saved("[[groups]]\npoints = 2.5\nsize = [3, 8]\nvalues = [5, 9]\n[[groups]]\npoints = 7")
    assert cli("tests", "--seed=0", "--judge", path, "data").status == 0
    spans = {}
    for folder in Path("data").iterdir():
        rows = [row for test in folder.glob("*.in") for row in games_in(JUDGE, test.read_text())]
        sizes, coins = list(map(len, rows)), [coin for row in rows for coin in row]
        spans[folder.name] = min(sizes), max(sizes), min(coins), max(coins)
    assert spans == {"group1": (3, 8, 5, 9), "group2": (1, 40, 0, 99)}
    assert "group1: 2.5 points; n 3..8, values 5..9" in cli("judges", "--judge", path).out


def test_a_test_in_the_way_leaves_no_folder_behind(cli):
    Path("data/group2").mkdir(parents=True)
    Path("data/group2/01-random.in").write_text("mine")
    path = saved("[[groups]]\npoints = 1\n[[groups]]\npoints = 1")
    assert "exists" in cli("tests", "--seed=0", "--judge", path, "data").refusal()
    assert [each.name for each in sorted(Path("data").rglob("*"))] == ["group2", "01-random.in"]


def test_a_teachers_tests_go_by_their_folder_or_else_by_their_limits():
    tests = {"a": Case([[5]]), "b": Case([[1] * 9]), "secret/group3/c": Case([[1]])}
    groups = [case.group for case in in_groups(JUDGE, tests).values()]
    assert groups == ["group1", "group2", "group3"]
    with pytest.raises(ValueError, match="'group1/d' is not within the limits of group1"):
        in_groups(JUDGE, {**tests, "group1/d": Case([[1] * 9])})
    with pytest.raises(ValueError, match="group2 has no test"):
        in_groups(JUDGE, {"a": Case([[5]])})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("groups = []", "groups must be tables"),
        ("[groups]\npoints = 1", "groups must be tables"),
        ("[[groups]]\nsize = [1, 2]", "group 1: the key points is missing"),
        ("[[groups]]\npoints = -1", "group 1: points must be a positive number"),
        ("[[groups]]\npoints = 1\nseconds = 1", "the judge's own keys go above"),
        ("[[groups]]\npoints = 1\nsize = [1, 41]", "size must lie within the judge's own, [1, 40]"),
        ("distinct = true\n[[groups]]\npoints = 1\nvalues = [0, 9]", "group 1: distinct needs 40"),
        ("even_size = true\n[[groups]]\npoints = 1\nsize = [3, 3]", "group 1: size allows no row"),
    ],
)
def test_a_fault_in_a_group_is_named(cli, text, cause):
    assert cause in cli("gen", "--judge", saved(text)).refusal()
