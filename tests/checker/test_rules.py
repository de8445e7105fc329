"""The contract of a rule: its batch, its single solve, its play and a naive score agree."""

import re
import sys
from collections import deque
from functools import cache
from inspect import signature
from itertools import combinations, pairwise
from subprocess import check_output

import naive
import pytest
from properties import given

from coinsrow._checker.judges import judge
from coinsrow._checker.judges.judge import scorelines
from coinsrow._checker.judges.named import JUDGES
from coinsrow._text.decimals import Decimals
from coinsrow._text.layouts import WholeGames

PLAIN = [rule() for rule in judge.RULES.values()]
PLAIN.append(judge.RULES["game"](circular=True))
RULES = {str(rule): rule for rule in [*PLAIN, *(j.rule for j in JUDGES.values())]}
del RULES["robber, at most k"]  # whose games are more than rows; see test_own_k.py
pytestmark = pytest.mark.usefixtures("backend")


@cache
def lead_by_remainders(row):
    return max(sum(rest) - lead_by_remainders(rest) for rest in (row[1:], row[:-1])) if row else 0


def taken_greedily(row):
    if not row:
        return []
    return [max(row[0], row[-1]), *taken_greedily(row[1:] if row[0] >= row[-1] else row[:-1])]


def best_of(row, count, ring):
    choices = combinations(range(len(row)), count)
    apart = (c for c in choices if not any((house + 1) % ring in c for house in c))
    return max(sum(row[house] for house in choice) for choice in apart)


def are_apart(values, gap):
    return all(b - a > gap for a, b in pairwise(sorted(set(values))))


def best_values(row, gap):
    choices = (c for size in range(len(row) + 1) for c in combinations(row, size))
    whole = (c for c in choices if all(c.count(value) == row.count(value) for value in c))
    return max(sum(choice) for choice in whole if are_apart(choice, gap))


# The first player's score, straight from each statement.
FIRST = {
    "game": lambda row: naive.solution(row)[0],
    "circle": lambda row: naive.solution(row, circular=True)[0],
    "greedy opponent": lambda row: naive.solution(row, greedy=True)[0],
    "circle, greedy opponent": lambda row: naive.solution(row, greedy=True, circular=True)[0],
    "a move scores what remains": lambda row: lead_by_remainders(tuple(row)),
    "both greedy": lambda row: sum(taken_greedily(row)[::2]),
    "robber": naive.rob,
    "robber, circle": lambda row: naive.rob(row, circular=True),
    "robber, count n/2": lambda row: best_of(row, len(row) // 2, len(row) + 1),
    "robber, circle, count n/3": lambda row: best_of(row, len(row) // 3, len(row)),
    "robber on values": lambda row: best_values(row, 1),
    "robber on values, gap 2": lambda row: best_values(row, 2),
}


def places_in(story, row):
    """Those of the coins that the story takes, in its order."""
    numbers = [
        int(each) for each in re.findall(r"-?\d+", re.split(r"\(from|worth|first", story)[0])
    ]
    if story.startswith("take"):
        return [place for place, coin in enumerate(row) if coin in numbers]
    if story.startswith("rob"):
        return numbers
    left = deque(range(len(row)))
    left.rotate(-sum(numbers))  # where a ring is cut
    return [left.popleft() if move == "L" else left.pop() for move in re.findall("[LR]", story)]


def score_of_play(rule, row, places):
    """Checks that the moves are legal."""
    if rule.name.startswith("robber"):
        assert are_apart(places if rule.name == "robber" else [row[k] for k in places], rule.gap)
        return sum(row[place] for place in places)
    left = list(range(len(row)))
    if getattr(rule, "circular", False) and row:
        left = left[places[0] :] + left[: places[0]]
    for turn, place in enumerate(places):
        assert place in (left[0], left[-1])
        if getattr(rule, "greedy", False) and turn % 2:
            assert row[place] == max(row[left[0]], row[left[-1]])
        left.remove(place)
    assert not left
    return sum(row[place] for place in places[0 if "second" in rule.scores else 1 :: 2])


@pytest.mark.parametrize("name", RULES)
@given(row=naive.rows(8))
def test_every_method_and_the_game_shown_reach_the_statements_score(name, row):
    rule, first = RULES[name], FIRST[name](row)
    second = sum(row) - first if "second" in rule.scores else 0
    for method in set(rule.methods) - ({"linear"} if rule.variations else set()):
        assert rule.scoreline(row, method) == (first, second, first - second)
    assert score_of_play(rule, row, places_in(rule.story(row), row)) == first
    batch = WholeGames(Decimals(row * 2), [0, len(row), 2 * len(row)])
    assert list(scorelines(rule, iter([batch]))) == [(first, second, first - second)] * 2


@pytest.mark.parametrize(
    ("name", "story"),
    [
        ("game", "RLLL; first takes 3 6; second takes 4 2"),
        ("greedy opponent", "RLLL; first takes 3 6; second takes 4 2"),
        (
            "circle, greedy opponent",
            "cut the ring before coin 1 (from 0); LRRL; first takes 6 3; second takes 4 2",
        ),
        ("a move scores what remains", "LLLL; first takes 4 2; second takes 6 3"),
        ("both greedy", "LLRL; first takes 4 3; second takes 6 2"),
        ("robber on values", "take the values 2 4 6, worth 2 4 6"),
        ("robber", "rob houses 1 3 (from 0), worth 6 3"),
    ],
)
def test_stories(name, story):
    assert RULES[name].story([4, 6, 2, 3]) == story


@pytest.mark.parametrize("rule", RULES.values(), ids=str)
def test_a_row_in_long_parts_scores_as_it_does_whole(rule, choose):
    choose("compiled")
    row = naive.shaped("random", 17_000, 99)
    parts = [Decimals(row[:8500]), Decimals(row[8500:])]
    assert list(scorelines(rule, iter([parts]))) == [rule.scoreline(row)]


@pytest.mark.parametrize("rule", RULES.values(), ids=str)
def test_a_rule_refuses_a_method_that_it_lacks(rule):
    with pytest.raises(ValueError, match="cannot serve"):
        rule.check_method("dp" if "jump" in rule.methods else "jump")


@pytest.mark.parametrize("rule", judge.RULES.values())
def test_a_rules_keys_are_its_arguments_with_their_defaults(rule):
    assert {name: each.default for name, each in signature(rule).parameters.items()} == rule.options


def test_solving_loads_neither_the_checker_nor_dataclasses():
    code = "import sys; from coinsrow._cli import main; main(['rob', '1']); main(['solve', '1'])"
    loaded = check_output([sys.executable, "-c", f"{code}; print(*sys.modules)"], text=True).split()
    assert "coinsrow._problems.robber" in loaded
    assert "coinsrow._checker" not in loaded
    assert "dataclasses" not in loaded or sys.version_info >= (3, 14)  # whose argparse loads it
