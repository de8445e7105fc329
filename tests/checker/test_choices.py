"""Every optimum is accepted and nothing else is, and the reason says what is wrong."""

import json
from dataclasses import make_dataclass
from itertools import combinations, product
from pathlib import Path
from random import Random

import naive
import numpy as np
import pytest
from fake_program import examining, games_in, hunt

from coinsrow import rob_plan
from coinsrow._checker.cases.test_set import named_tests
from coinsrow._checker.checking.verifying import verify
from coinsrow._checker.judges.forms import FORMS
from coinsrow._checker.judges.judge import Judge
from coinsrow._checker.judges.named import find_judge
from coinsrow.testing import check

OPTIONS = [
    {"circular": circular, "gap": gap, **quota}
    for circular in (False, True)
    for gap in (0, 1, 2)
    for quota in ({}, {"at_most": 2}, {"count": "n/3"})
]


def robber(output, form="row", **options):
    return Judge("robber", form, output, [0, 30], [-9, 99], **options)


def saved(output, **changes):
    facts = {"rule": "robber", "input": "row", "output": output, "size": [0, 30], "values": [-9, 9]}
    lines = (f"{key} = {json.dumps(value)}\n" for key, value in (facts | changes).items())
    Path("my.toml").write_text("".join(lines))
    return "my.toml"


def spaced(numbers):
    return " ".join(map(str, numbers))


def subsets(n):
    return [plan for size in range(n + 1) for plan in combinations(range(n), size)]


def best_plans(row, circular=False, gap=1, at_most=99, count=None):
    n = len(row)
    legal = [
        plan
        for plan in subsets(n)
        if all(b - a > gap and (not circular or a + n - b > gap) for a, b in combinations(plan, 2))
        and len(plan) <= at_most
        and (count is None or len(plan) == n // 3)
    ]
    best = max(sum(row[house] for house in plan) for plan in legal)
    return [plan for plan in legal if sum(row[house] for house in plan) == best]


SPELLINGS = {
    "{indices}": lambda _, plan: spaced(plan[::-1]),
    "{indices_from_1}": lambda _, plan: str([house + 1 for house in plan]),
    "{values}": lambda row, plan: spaced(row[house] for house in plan),
    "{mask}": lambda row, plan: "".join(str(int(k in plan)) for k in range(len(row))),
    "{taken}": lambda _, plan: str(len(plan)),
}


@pytest.mark.parametrize("options", OPTIONS, ids=str)
def test_just_the_best_plans_pass(backend, options):
    random = Random(str(options))
    for size in (*range(7), 5, 6, 7):
        row = [random.choice([-1, 0, 1, 1, 2, 2]) for _ in range(size)]
        best = best_plans(row, **options)
        assert robber("{mask}", **options).rule.has_one_optimum(row) == (len(best) == 1)
        for output, spell in SPELLINGS.items():
            judge, texts = robber(output, **options), {spell(row, plan) for plan in subsets(size)}
            passed = {text for text in texts if not verify(judge, [row], text).failed}
            assert passed == {spell(row, plan) for plan in best}, (output, row)
            assert not verify(judge, [row], judge.answer([row])).failed


def test_values_on_a_ring_are_placed_wherever_they_fit():
    random = Random(0)
    for _ in range(150):
        row, gap = random.choices([1, 2], k=random.randint(4, 10)), random.randint(1, 4)
        judge = robber("{values}", circular=True, gap=gap)
        wanted = {tuple(row[house] for house in plan) for plan in best_plans(row, True, gap)}
        lists = (values for size in range(6) for values in product([1, 2], repeat=size))
        assert {each for each in lists if not verify(judge, [row], spaced(each)).failed} == wanted


def is_best_game(row, moves, greedy):
    for turn, move in enumerate(moves):
        coin, rest = (row[0], row[1:]) if move == "L" else (row[-1], row[:-1])
        if greedy and turn % 2:
            if len(row) > 1 and (move == "L") != (row[0] >= row[-1]):
                return False
        elif greedy:
            after = rest[1:] if rest and rest[0] >= rest[-1] else rest[:-1]
            if coin + naive.solution(after, greedy=True)[0] != naive.solution(row, greedy=True)[0]:
                return False
        elif coin - naive.solution(rest)[2] != naive.solution(row)[2]:
            return False
        row = rest
    return True


@pytest.mark.parametrize("opponent", ["optimal", "greedy"])
def test_just_the_best_games_pass(backend, opponent):
    judge, random = Judge("game", "row", "{moves}", [0, 9], [0, 9], opponent=opponent), Random(0)
    for size in [*range(7)] * 3:
        row = random.choices([-1, 0, 1, 3, 7], k=size)
        games = list(map("".join, product("LR", repeat=size)))
        best = [moves for moves in games if is_best_game(row, moves, opponent == "greedy")]
        assert [moves for moves in games if not verify(judge, [row], moves).failed] == best
        assert judge.answer([row]).strip() in best
        if opponent == "optimal":  # the last coin is at both ends
            assert judge.rule.has_one_optimum(row) == (len(best) <= 2)


@pytest.mark.parametrize(
    ("output", "options", "given", "reason"),
    [
        ("{indices}", {}, "0 1", "houses 0 and 1 (from 0) are too close"),
        ("{indices_from_1}", {"circular": True}, "1 5", "houses 5 and 1 (from 1) are too close"),
        ("{indices}", {}, "0 2 0", "house 0 is taken twice"),
        ("{indices}", {}, "0 5", "house 5 is out of range: they run from 0 to 4"),
        ("{indices}", {}, "0 -1", "house -1 is out of range"),
        ("{indices_from_1}", {}, "0 2", "house 0 is out of range: they run from 1 to 5"),
        ("{indices}", {"count": 2}, "0", "the count is 1, but exactly 2 can be taken"),
        ("{indices}", {"at_most": 2}, "0 2 4", "the count is 3, but at most 2 can be taken"),
        ("{taken} {indices}", {}, "2 0 2 4", "the count is given as 2, but the list has 3"),
        ("{score} {values}", {}, "18 7 5", "the houses add up to 12, not to the stated 18"),
        ("{score} {values}", {}, "18", "the houses add up to 0, not to the stated 18"),
        ("{score} {values}", {}, "12 7 5", "the total is 12, but the best is 18"),
        ("{values}", {}, "7 2", "can only be taken from houses that are too close"),
        ("{values}", {}, "6 5 7", "the values are not in the row's order"),
        ("{values}", {}, "7 9", "9 is listed but no house is worth that"),
        ("{values}", {}, "7 7", "7 is listed more often than the row has it"),
        ("{mask}", {}, "101", "expected a 0 or 1 for each of 5 houses, found 3"),
        ("{mask}\n{indices}", {}, "10101\n0 2", "the lists do not show the same houses"),
        ("{indices}\n{values}", {}, "0 2 4\n7 5", "the lists do not show the same houses"),
        ("#{k}: {mask}", {}, "#2: 10101", "expected '1', found '2'"),
        ("{wins} {mask}", {}, "false 10101", "expected 'true', found 'false'"),
    ],
)
def test_why_a_plan_is_wrong(output, options, given, reason):
    verdict = verify(robber(output, **options), [[7, 2, 5, 8, 6]], given)
    assert (verdict.kind, reason in verdict.details) == ("wrong answer", True), verdict.details


@pytest.mark.parametrize(
    ("opponent", "given", "reason"),
    [
        ("optimal", "9 LLRL", "move 1, L, lowers the first player's margin by 4"),
        ("optimal", "9 RLRL", "move 3, R, lowers the first player's margin by 8"),
        ("optimal", "9 RLL", "expected a move for each of 4 coins, found 3"),
        ("optimal", "8 RLLL", "expected '9', found '8'"),
        ("greedy", "9 RRRL", "move 2 is R, which a greedy opponent would not play"),
    ],
)
def test_why_a_game_is_wrong(opponent, given, reason):
    judge = Judge("game", "row", "{first} {moves}", [1, 9], [1, 9], opponent=opponent)
    verdict = verify(judge, [[4, 6, 2, 3]], given)
    assert (verdict.kind, reason in verdict.details) == ("wrong answer", True), verdict.details


@pytest.mark.parametrize(
    ("output", "given", "is_read"),
    [
        *(
            ("Total: {score}\nHouses: {indices}", f"Total: 12{rest}", is_read)
            for rest, is_read in [
                ("\r\nHouses: 2 0 \r\n\r\n", True),
                (" Houses: [0, 2]", True),
                ("\nHouses: (0,2,)", True),
                ("\nHouses: {\n  0,\n  2\n}\n", True),
                ("\nHouses: 0\n2", None),
                ("\nHouses: 0 2\ndone", False),
                ("\nHouses: [0, 2] done", False),
                ("\nHouses: 0 02", False),
                ("\nHouses: 0.0 2.0", False),
                ("\nHouses: 0 +2", False),
                ("\nHouses: 0 \u0662", False),
                ("\nHouses: [0, 2", False),
                ("\nHouses: 0 " + "9" * 5000, False),
                ("\nhouses: 0 2", False),
                (".0\nHouses: 0 2", False),
                ("", False),
            ]
        ),
        ("{score}\n{indices}", "12\n\n0 2", True),
        *(("{mask}", text, True) for text in ("1 0 1", "[True, False, True]", "['1','0','1']")),
        ("{mask}", "1x1", False),
        ("{values}", "None", False),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_ways_to_print_a_list(output, given, is_read):
    kind = {True: "accepted", False: "wrong output format", None: "wrong answer"}[is_read]
    assert verify(robber(output), [[7, 2, 5]], given).kind == kind


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    "output", ["{values}", "{indices}\n{mask}\n{score}", "Case {k}: {score} {taken}\n{values}"]
)
def test_tests_writes_what_solve_validate_and_check_agree_on(cli, form, output):
    path = saved(output, input=form, size=[int(form == "until-zero"), 12])
    assert cli("tests", "--seed=0", "--judge", path, "data").status == 0
    for given in sorted(Path("data").glob("*.in"))[::5]:
        answer = given.with_suffix(".out")
        assert cli("solve", "--judge", path, given).out == answer.read_text()
        assert cli("validate", "--judge", path, given).status == 0
        assert cli("check", "--judge", path, given, answer, answer).status == 0


def test_empty_lists_keep_their_lines_among_several_games():
    judge, games = robber("{indices}", "tests"), [[-1], [5], [-1], [-1], [1, 9]]
    assert judge.answer(games) == "\n0\n\n\n1\n"
    assert not verify(judge, games, "[]\n0\n\n[ ]\n1").failed
    verdict = verify(judge, games, "\n0\n\n0\n1\n")
    assert (verdict.details[:7], verdict.missed) == ("game 4:", 3)


@pytest.mark.parametrize("output", ["{indices}\n", "{indices}\n{score}\n\n", "\n{indices}\n"])
def test_an_output_may_end_in_an_empty_line(output):
    judge, games = robber(output, "tests"), [[5], [1, 9], [-1], [5], [5]]
    assert not verify(judge, games, judge.answer(games)).failed


def test_check_takes_another_optimum_and_verifies_the_jurys(cli):
    files = {"in": "2\n5 5\n", "left": "0\n", "right": "1\n", "both": "0 1\n"}
    for name, text in files.items():
        Path(name).write_text(text)
    call = ["check", "--judge", saved("{indices}")]
    assert cli(*call, "in", "left", "right").status == cli(*call, "in", "right", "left").status == 0
    assert cli(*call, "in", "both", "left").status == 1
    assert (
        "the jury's answer is itself wrong: houses 0 and 1" in cli(*call, "in", "left", "both").err
    )
    kattis = [*call, "--protocol", "kattis", "in", "left", "."]
    assert [cli(*kattis, stdin=text).status for text in ("1", "0 1", "x")] == [42, 43, 43]


def test_a_row_that_the_count_does_not_fit_is_the_jurys_fault(cli):
    Path("in").write_text("1\n5\n")
    path = saved("{indices}", count=2, size=[3, 9])
    assert cli("check", "--judge", path, "in", "-", stdin="0").status == 3


def test_a_long_list_is_no_endless_output(cli):
    n, path = 400_000, saved("{mask}", input="values")
    Path("in").write_text("0 " * n)
    assert cli("check", "--judge", path, "in", "-", stdin=str([False] * n)).status == 0


@pytest.mark.parametrize(
    ("text", "answer", "fault"),
    [
        ("7 2 5\n", "12\n", ""),
        ("\n", "0\n", ""),
        ("", "0\n", "expected a value"),
        ("7 2 5", "12\n", "found the end of the input"),
        ("7, 2,5\r\n", "12\n", "found ','"),
        ("7 2\n5\n", "12\n", "expected the end of the input"),
    ],
)
def test_values_with_no_count(cli, text, answer, fault):
    path = saved("{score}", input="values")
    assert cli("solve", "--judge", path, stdin=text).out == answer
    status, _, said = cli("validate", "--judge", path, stdin=text)
    assert (status, fault in said) == (3 if fault else 0, True)


@pytest.mark.parametrize(
    ("output", "changes", "cause"),
    [
        ("{moves}", {}, "output cannot show '{moves}'"),
        ("{indices}", {"rule": "game"}, "output cannot show '{indices}'"),
        ("{values}", {"rule": "robber-on-values"}, "output cannot show '{values}'"),
        ("{moves}", {"rule": "game", "circular": True}, "output cannot show '{moves}'"),
        ("{moves}", {"rule": "game", "opponent": "greedy", "size": [1, 10**5]}, "20,000 coins"),
        ("{values} {score}", {}, "{values} runs to the end of its line"),
        ("[{values}]", {}, "{values} runs to the end of its line"),
        ("{score}{mask}", {}, "{score} and {mask} need a space"),
        ("{score}", {"argument": 1}, "argument must be true or false"),
    ],
)
def test_an_output_that_cannot_be_served(cli, output, changes, cause):
    assert cause in cli("gen", "--judge", saved(output, **changes)).refusal()


@pytest.mark.parametrize("output", ["{indices}", "{moves}"])
def test_the_tests_hold_rows_with_one_optimum_and_with_many(output):
    judge = Judge("game" if output == "{moves}" else "robber", "row", output, [1, 8], [0, 99])
    found = {}
    for name, [row] in named_tests(judge, 0):
        games = ("".join(each) + "L" for each in product("LR", repeat=len(row) - 1))
        optima = (
            [moves for moves in games if is_best_game(row, moves, False)]
            if output == "{moves}" and "opt" in name
            else best_plans(row)
        )
        found.setdefault(name[3:], set()).add(len(optima) > 1)
    assert (found["one-optimum"], found["many-optima"]) == ({False}, {True})


def plan(row):
    return rob_plan(row, ties="earliest")


def total(row, houses):
    return sum(row[house] for house in houses)


Haul = make_dataclass("Haul", ["total", "houses"])


def richest_first(row):
    taken = set()
    for house in sorted(range(len(row)), key=lambda house: -row[house]):
        if row[house] > 0 and not {house - 1, house + 1} & taken:
            taken.add(house)
    return sorted(taken)


@pytest.mark.parametrize(
    ("output", "solution", "cause"),
    [
        ("{indices}", lambda row: [k + 1 for k in plan(row)], "off by one (each is 1 too high)"),
        ("{indices_from_1}", plan, "off by one (each is 1 too low)"),
        ("{values}", lambda row: [row[k] for k in plan(row)][::-1], "the list reversed"),
        ("{score} {indices}", lambda row: (total(row, plan(row)), plan(row)[:1]), "walk back"),
        ("{score} {indices}", lambda row: (total(row, plan(row)), richest_first(row)), "walk back"),
        ("{indices}", richest_first, "greedy play"),
        ("{indices} {score}", lambda r: (richest_first(r), total(r, richest_first(r))), "greedy"),
        ("{values}", lambda _: [], "constant answer"),
        ("{values}", plan, "indices given in place of the values"),
        ("{score} {values}", lambda row: total(row, plan(row)), "it returns no list"),
        ("{values}", lambda _: None, "it returns nothing"),
    ],
)
def test_the_usual_mistakes_are_named(cli, output, solution, cause):
    with pytest.raises(AssertionError) as raised:
        check(solution, saved(output, functions=["f"], values=[-9, 99]))
    assert cause in str(raised.value).splitlines()[-1]


def test_a_slip_that_other_rows_contradict_is_not_named():
    judge = robber("{indices}")
    failure, said = hunt(
        judge, lambda games: "1" if games == [[9]] or games[0][4:] else judge.answer(games)
    )
    assert (failure.kind, said) == ("wrong answer", "")


@pytest.mark.parametrize(
    ("output", "solution"),
    [
        ("{values} {score}", lambda row: [[row[k] for k in plan(row)], total(row, plan(row))]),
        ("{indices}", lambda row: tuple(plan(row))),
        ("{score} {indices}", lambda row: {"best": total(row, plan(row)), "at": plan(row)}),
        ("{score} {indices}", lambda row: Haul(total(row, plan(row)), plan(row))),
        ("{taken}\n{indices}", lambda row: (len(plan(row)), set(plan(row)))),
        ("{indices}", lambda row: np.array(plan(row), int)),
        ("{mask}", lambda row: [k in plan(row) for k in range(len(row))]),
    ],
)
def test_what_a_function_may_return(cli, output, solution):
    assert check(solution, saved(output, functions=["f"], size=[0, 12]), runs=6) is None


def test_a_functions_truths_become_words_only_outside_its_lists():
    judge = robber("{wins} {mask}", words={"true": "YES", "false": "NO"}).for_function
    assert not examining(judge, lambda _: "true [true,false]\n", True).attempt([[2, 1]]).failed


def test_a_function_with_a_list_first_is_printed_so_that_it_can_be_read(cli):
    path = saved("{values} {score}", functions=["f"])
    assert cli("solve", "--judge", path, stdin="3\n7 2 5\n").out == "7 5\n12\n"
    assert games_in(find_judge(path), "0\n\n") == [[]]
