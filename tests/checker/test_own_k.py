"""Judges whose games give their own k, shares of a row, and the form with one line."""

import io
import re
from itertools import combinations, pairwise
from pathlib import Path

import pytest
from toolchains import need

from coinsrow._checker.cases.test_set import named_tests
from coinsrow._checker.judges.named import find_judge
from coinsrow._checker.judges.validation import validate
from coinsrow._checker.rules.shares import share_of

LUOGU = "--judge=luogu-p1484"
FORMS = ["row", "wrapped-row", "column", "line", "tests", "until-end", "until-zero"]
BY_COUNT = """
n, k, *row = map(int, open(0).read().split())
before = best = [0] + [-10**18] * k
for value in row:
    before, best = best, [0] + [max(best[j + 1], before[j] + value) for j in range(k)]
print(max(best))
"""


def judge_file(form="row", output="{score}", quota='at_most = "k"\nk = [1, "(n+1)/2"]', more=""):
    facts = f'rule = "robber"\ninput = "{form}"\noutput = "{output}"\n'
    Path("k.toml").write_text(f"{facts}size = [1, 11]\nvalues = [-9, 9]\n{quota}\n{more}")
    return "--judge=k.toml"


def by_every_plan(row, counts):
    plans = (plan for count in counts for plan in combinations(range(len(row)), count))
    spaced = (plan for plan in plans if all(b - a > 1 for a, b in pairwise(plan)))
    return max(sum(row[house] for house in plan) for plan in spaced)


def test_the_statements_example(cli, backend):
    assert cli("solve", LUOGU, stdin="6 3 \n100 1 -1 100 1 -1\n").out == "200\n"
    assert cli("solve", LUOGU, stdin="6 1\n100 1 -1 100 1 -1\n").out == "100\n"


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("key", ["at_most", "count"])
def test_every_test_is_valid_and_has_the_best_of_every_plan(cli, form, key):
    option = judge_file(form, quota=f'{key} = "k"\nk = [0, "(n+1)/2"]')
    judge = find_judge("k.toml")
    for _, games in named_tests(judge, 1):
        text = judge.form.served.write(games)
        validate(judge, text.encode())
        assert repr(judge.form.games(io.StringIO(text))) == repr(games)
        counts = [[row.k] if key == "count" else range(row.k + 1) for row in games]
        best = map(by_every_plan, games, counts)
        assert cli("solve", option, stdin=text).out.split() == [*map(str, best)]


@pytest.mark.parametrize(
    ("form", "text"),
    [
        ("row", "3 2\n5 -9 4\n"),
        ("column", "3 2\n5\n-9\n4\n"),
        ("line", "3 2 5 -9 4\n"),
        ("tests", "1\n3 2\n5 -9 4\n"),
        ("until-zero", "3 2 5 -9 4\n0\n"),
    ],
)
def test_k_follows_n_on_its_line(cli, form, text):
    Path("in").write_text(text, newline="")
    assert cli("solve", judge_file(form), "in").out == "9\n"
    assert cli("validate", "--judge=k.toml", "in").status == 0


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("2\n1 1\n7\n3\n5 9 5\n", "line 4: .*(k is missing|and k after n)"),
        ("2\n1 1\n7\n3", "line 4: .*(k is missing|and k after n)"),
        ("2\n1 1\n7\n3 3\n5 9 5\n", "line 4: k must be from 1 to 2.* not '?3"),
        ("2\n1 0\n7\n3 1\n5 9 5\n", "line 2: k must be from 1 to 1.* not '?0"),
    ],
)
@pytest.mark.parametrize("command", [["solve"], ["validate"], ["check"]])
def test_a_wrong_k_is_refused_with_its_line(cli, command, text, message):
    Path("in").write_text(text, newline="")
    done = cli(*command, judge_file("tests"), *["in"] * (1 + (command == ["check"])))
    assert done.status
    assert re.search(message, done.out + done.err)


@pytest.mark.parametrize(
    ("facts", "message"),
    [
        ({"quota": 'at_most = "k"'}, "the key k is missing"),
        ({"quota": "k = [1, 2]"}, "k needs the rule"),
        ({"form": "values"}, "k follows n"),
        ({"form": "array-or-tests"}, "k follows n"),
        ({"more": 'functions = ["f"]'}, "`drivers`"),
        ({"quota": 'at_most = "k"\nk = [1, "n/2"]'}, "k has no value from 1 to 0 for a row of 1"),
        ({"quota": 'count = "k"\nk = [1, "n"]'}, "count is 2, but at most 1"),
        ({"quota": 'count = "k"\nk = [1, "n+1/2"]'}, "k must be an integer or such as"),
        ({"quota": 'count = "k"\nk = [-1, 1]'}, "k must be .least, most"),
    ],
)
def test_a_judge_file_that_cannot_serve(cli, facts, message):
    assert re.search(message, cli("judges", judge_file(**facts)).refusal())


@pytest.mark.parametrize(
    ("share", "of_7"),
    [("n/2", 3), ("(n+1)/2", 4), ("( n + 2 ) / 3", 3), ("n", 7), ("n-1", 6), (5, 5)],
)
def test_shares(share, of_7):
    assert share_of("count", share, 7) == of_7


def test_a_line_with_no_k(cli):
    option = judge_file("line", quota='count = "(n+1)/2"')
    assert cli("solve", option, stdin="3 -5 9 -4\n").out == "-9\n"
    assert re.fullmatch(r"7( -?\d){7}\n", cli("gen", option, "--size=7").out)


def test_the_tests_try_the_ends_of_k_and_ties(cli):
    judge_file()
    Path("k.toml").write_text(Path("k.toml").read_text().replace("11]", "999]"))
    tests = named_tests(find_judge("k.toml"), 1)
    full = {name[3:]: games[0] for name, games in tests if len(games[0]) == 999}
    assert (full["least-k"].k, full["largest-k"].k) == (1, 500)
    assert sum(value > 0 for value in full["few-pay"]) < full["few-pay"].k / 2
    assert len(set(full["many-ties"])) == 3


@pytest.mark.toolchain
@pytest.mark.parametrize(
    ("key", "program", "cause"),
    [
        ("at_most", BY_COUNT.replace("max(best))", "best[k])"), "exactly k in place of at most k"),
        ("count", BY_COUNT, "at most k in place of exactly k"),
        ("at_most", BY_COUNT.replace("\nbefore =", "\nk = n\nbefore ="), "any number of houses"),
    ],
)
def test_stress_shrinks_k_and_names_the_mistake(cli, key, program, cause):
    Path("a.py").write_text(program)
    option = judge_file(quota=f'{key} = "k"\nk = [1, "(n+1)/2"]')
    done = cli("stress", option, "--seed=1", "a.py")
    assert re.search(r"input:\n[1-3] 1\n", done.out)
    assert cause in done.out.splitlines()[-1]


def test_a_choice_is_held_to_k(cli):
    option = judge_file(output="{score}\\n{indices}")
    Path("in").write_text("5 2\n5 0 5 0 5\n")
    for output, status in [("10\n0 4\n", 0), ("10\n2 0\n", 0), ("15\n0 2 4\n", 1), ("5\n0\n", 1)]:
        assert cli("check", option, "in", "-", stdin=output).status == status


@pytest.mark.toolchain
def test_grade_by_groups_and_on_a_teachers_own_tests(cli):
    need("sandbox")
    option = judge_file(more="[[groups]]\npoints = 30\nsize = [1, 2]\n[[groups]]\npoints = 70")
    Path("right.py").write_text(BY_COUNT)
    Path("one.py").write_text(BY_COUNT.replace("\nbefore =", "\nk = 1\nbefore ="))
    assert cli("tests", option, "--seed=1", "own").status == 0
    table = cli("grade", option, "--tests=own", "--csv", "one.py", "right.py").out
    assert re.search(r"one.py,.*,30,0\b", table)
    assert re.search(r"right.py,.*,30,70", table)


def test_no_function_is_given_a_k(cli):
    Path("a.py").write_text("def f(row): return row[0]")
    assert "has a k" in cli("stress", LUOGU, "--function=f", "a.py").refusal()
