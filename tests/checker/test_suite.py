"""The test set holds what it must, and `tests` writes it."""

import os
from pathlib import Path

import naive
import pytest
from judge_facts import LIMITS, MOST_GAMES, assert_valid, assert_valid_rows, shortened

from coinsrow._checker.cases.test_set import named_tests
from coinsrow._checker.judges.judge import Judge
from coinsrow._checker.judges.named import JUDGES


def suite(judge, seed):
    return dict(named_tests(judge, seed))


@pytest.mark.parametrize("name", JUDGES)
def test_the_set_reaches_every_edge(name):
    judge, (sizes, low, high) = JUDGES[name], LIMITS[name]
    if sizes[-1] > 10**4 and name not in (
        "acwing-1049",
        "gfg-stickler",
        "hackerrank-max-array-sum",
    ):
        judge, sizes = shortened(judge, 3000), sizes[:3000]  # those three stand for all long rows
    tests = list(suite(judge, 0).values())
    rows = [row for games in tests for row in assert_valid_rows(name, games)]
    assert 20 < len({tuple(map(tuple, games)) for games in tests}) == len(tests) <= 60
    assert {*sizes[:4], *sizes[-2:]} <= set(map(len, rows))
    assert min(map(min, filter(None, rows))) == low
    assert max(map(max, filter(None, rows))) == high - (name == "spoj-twends")
    assert low > 0 or [0] * sizes[-1] in rows
    crowd = max(sum(len(row) == sizes[-1] for row in games) for games in tests)
    several = min(MOST_GAMES.get(name, 10), 10**6 // sizes[-1])
    assert crowd == (several if judge.form.served.several_games else 1)
    assert max(map(len, tests)) == MOST_GAMES.get(name, crowd)
    assert sum(len(games) == 1 for games in tests) == (1 if crowd > 1 else len(tests))


@pytest.mark.parametrize("seed", range(5))
def test_the_set_has_both_answers_where_there_are_two(seed):
    longer = Judge("game", "row", "{wins}", [1, 1000], [1, 10**6])
    for judge in (JUDGES["leetcode-486"], JUDGES["lintcode-396"], longer):
        answers = [judge.answer(games) for games in suite(judge, seed).values()]
        assert set(answers) == {"true\n", "false\n"}
        assert max(map(answers.count, answers)) <= 0.6 * len(answers)


@pytest.mark.parametrize("name", ["codeforces-455a", "leetcode-3186", "atcoder-abc162-f"])
def test_the_set_catches_a_32_bit_sum(name):
    judge = shortened(JUDGES[name], 30_000)
    assert any(int(judge.answer(games)) >= 2**31 for _, games in named_tests(judge, 0))


def written(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


@pytest.mark.parametrize("name", ["usaco-game1", "leetcode-198", "gfg", "spoj-twends"])
def test_the_files_are_valid_and_answered(cli, name):
    folder = os.path.join("new", "folder")
    status, out, err = cli("tests", "--seed=0", "--judge", name, folder)
    inputs = sorted(Path(folder).glob("[0-9][0-9]-*.in"))
    assert (status, out, err) == (0, "", f"{len(inputs)} tests are in {folder!r} (seed 0)\n")
    assert len(written(folder)) == 2 * len(inputs)
    assert cli("validate", "--judge", name, *inputs) == (0, "", "")
    assert [assert_valid(name, path.read_text()) for path in inputs] == list(
        suite(JUDGES[name], 0).values()
    )
    for path in inputs:
        assert cli("check", "--judge", name, path, path.with_suffix(".out")).status == 0


def test_a_seed_gives_the_same_files_and_they_are_right(backend, cli):
    for folder, seed in zip("abc", (1, 1, 2), strict=True):
        cli("tests", "--judge", "usaco-game1", "--seed", seed, "--answer-suffix", ".ans", folder)
    assert written("a") == written("b") != written("c")
    _, *row = map(int, written("a")["04-random.in"].split())
    assert written("a")["04-random.ans"] == b"%d %d\n" % naive.solution(row)[:2]


def test_the_seed_is_new_unless_one_is_given(cli):
    told = [cli("tests", "--judge=leetcode-198", folder).err for folder in "ab"]
    cli("tests", "--judge=leetcode-198", "--seed", told[0].split()[-1].strip(")"), "c")
    assert written("c") == written("a") != written("b")


def test_nothing_is_overwritten(cli):
    Path("04-random.out").write_text("mine")
    assert (
        "'04-random.out' exists"
        in cli("tests", "--seed=0", "--judge", "leetcode-198", ".").refusal()
    )
    assert (
        "04-random.out"
        in cli("tests", "--seed=0", "--judge", "leetcode-198", "04-random.out").refusal()
    )
    assert written(".") == {"04-random.out": b"mine"}


@pytest.mark.parametrize("suffix", [".in", ".IN", "ans", "", "./../a"])
def test_a_bad_suffix_is_refused(cli, suffix):
    assert (
        "--answer-suffix"
        in cli("tests", "--seed=0", "--judge=gfg", "--answer-suffix", suffix, "a").refusal()
    )
    assert os.listdir() == []
