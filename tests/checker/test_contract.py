"""Every judge, rule and known mistake works with every part, and so does a new judge."""

import re
from functools import cache
from pathlib import Path
from random import Random

import pytest
from fake_program import games_in, hunt
from judge_facts import shortened

from coinsrow._checker.cases.generators import SHAPES, make_row
from coinsrow._checker.cases.test_set import named_tests
from coinsrow._checker.judges.judge import Judge
from coinsrow._checker.judges.named import JUDGES, find_judge
from coinsrow._checker.judges.validation import validate
from coinsrow._checker.rules.judged import Mistake
from coinsrow._checker.verdict import Verdict

EVERY_JUDGE = {
    **{name: shortened(judge) for name, judge in JUDGES.items()},
    "long-rows": Judge("game", "row", "{first}", [10, 100], [1, 1000]),
    "short-rows": Judge("game", "tests", "{margin}", [1, 5], [1, 1000]),
    "large-values": Judge("game", "row", "{first}", [1, 9], [100, 200], distinct=True),
    "negative-values": Judge("game", "row", "{first}", [1, 9], [-200, -100]),
    "words": Judge("game", "until-end", "#{k}:\n{winner}!", [0, 30], [0, 99], circular=True),
    "newer-keys": find_judge(str(Path(__file__).parents[1] / "data/judge-with-words.toml")),
    "at-most": Judge("robber", "row", "{score}", [4, 40], [-9, 99], gap=3, at_most=2, size_step=4),
    "exactly-k": Judge("robber", "line", "{score}", [2, 40], [-9, 99], count="k", k=[1, "n/2"]),
    "every-key": find_judge(str(Path(__file__).parents[1] / "data/judge.toml")),
}


@pytest.mark.parametrize("name", EVERY_JUDGE)
def test_gen_serves_the_judge(cli, monkeypatch, name):
    judge = EVERY_JUDGE[name]
    monkeypatch.setitem(JUDGES, name, judge)
    for seed, shape in enumerate(SHAPES):
        status, text, _ = cli("gen", "--judge", name, "--seed", seed, "--shape", shape)
        assert status == 0
        assert all(map(judge.bounds.admit, games_in(judge, text)))
        validate(judge, text.encode())


@pytest.mark.parametrize("name", EVERY_JUDGE)
def test_a_right_program_passes(name):
    judge = EVERY_JUDGE[name]
    assert hunt(judge, judge.answer, 40) == (None, "")


@cache
def short_rows(judge):
    random, sizes = Random(0), judge.bounds.sizes_near(1, 12)
    return [
        make_row(judge, random, shape, random.choice(sizes), small)
        for shape in ("random", "equal", "max") * 10
        for small in (False, True)
    ]


def ways_shown(judge, mistake, rows):
    """The ways of making the mistake that the judge's output tells from right play."""
    return {
        way
        for row in rows
        if len(row) < 20
        for way, score in enumerate(judge.rule.replay(mistake, row))
        if judge.write([score]) != judge.answer([row])
    }


SHOWN = [
    pytest.param(judge, mistake, id=f"{name}-{mistake[:16]}")
    for name, judge in EVERY_JUDGE.items()
    for mistake in judge.mistakes
    if 0 in ways_shown(judge, mistake, short_rows(judge))
]


@pytest.mark.parametrize(("judge", "mistake"), SHOWN)
def test_a_known_mistake_is_found_shrunk_and_named(judge, mistake):
    failure, said = hunt(
        judge, lambda games: judge.write(next(judge.rule.replay(mistake, row)) for row in games)
    )
    [row] = failure.games
    assert len(row) <= max(12, judge.bounds.sizes[0])
    outputs = {judge.write([next(judge.rule.replay(mistake, row))]) for row in short_rows(judge)}
    is_constant = len(outputs - {judge.write([(0, 0, 0)])} or outputs) == 1
    assert re.match(f"likely cause: .*{re.escape(mistake)}", said) or (
        is_constant and "constant answer" in said
    )


@pytest.mark.parametrize("name", EVERY_JUDGE)
def test_the_test_set_kills_each_way_of_making_a_known_mistake(name):
    judge = EVERY_JUDGE[name]
    rows = [row for games in dict(named_tests(judge, len(name))).values() for row in games]
    for mistake in judge.mistakes:
        assert ways_shown(judge, mistake, rows) >= ways_shown(judge, mistake, short_rows(judge))


def test_every_known_mistake_shows_on_some_judge():
    assert {case.values[1] for case in SHOWN} == set(Mistake)


def test_shrinking_keeps_the_kind_of_failure():
    judge, runs = JUDGES["cses-1097"], []

    def respond(games):
        [row] = games
        runs.append(row)
        if len(row) > 6:
            return Verdict("crash", "exit status 1")
        has_crashed = max(map(len, runs)) > 6
        return "12345" if has_crashed else judge.answer([row])

    failure, cause = hunt(judge, respond)
    assert (failure.kind, failure.games, cause) == ("crash", [[0] * 7], "")
