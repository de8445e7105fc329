"""The forms in which courses set these problems, each with right and wrong solutions."""

import csv
import re
from pathlib import Path

import pytest

from coinsrow.testing import check

PAGE = (Path(__file__).parents[2] / "docs/judges.md").read_text(encoding="utf-8")
PAGE = PAGE.partition("### k from the input")[0]
_, TOTAL_AND_LIST, IN_GROUPS = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)
[MAX_WIS] = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)

LIST_ALONE = TOTAL_AND_LIST.replace("{score} ", "").replace("max_wis", "max_independent_set")
FROM_A_FILE = """
rule = "robber"
input = "values"
output = "Total: {score}\\nIndices: {indices}"
size = [1, 200]
values = [0, 50]
files = ["input.txt", "output.txt"]
argument = true
"""

# It walks forwards and takes a house on a tie, so it finds other optima than MAX_WIS does.
HOUSES = """
def houses(row):
    best = [0] * (len(row) + 2)
    for i in reversed(range(len(row))):
        best[i] = max(best[i + 1], row[i] + best[i + 2])
    chosen, i = [], 0
    while i < len(row):
        if best[i] == row[i] + best[i + 2]:
            chosen.append(i)
            i += 1
        i += 1
    return chosen
"""
PROGRAM = f"""import sys
{HOUSES}
row = [int(word) for word in open(PATH).read().split()]
print("Total:", sum(row[i] for i in houses(row)))
print("Indices:", LIST)
"""
COINS = """for _ in range(int(input())):
    input()
    row = list(map(int, input().split()))
    BODY
"""
BY_TABLE = """margins = [0] * (len(row) + 1)
    for n in range(len(row)):
        pairs = zip(row, row[n:], margins, margins[1:])
        margins = [max(left - after, right - before) for left, right, before, after in pairs]
    print((sum(row) + margins[0]) // 2)"""
BRUTE_FORCE = """def first(a): return sum(a) - min(first(a[1:]), first(a[:-1])) if a else 0
    print(first(row))"""


def function(name, result):
    return f"{HOUSES}\ndef {name}(row):\n    values = [row[i] for i in houses(row)]\n    {result}\n"


def program(path, shown):
    return PROGRAM.replace("PATH", path).replace("LIST", shown)


@pytest.fixture
def stressed(check_source, brief_shrinking):
    def run(judge, text):
        Path("my.toml").write_text(judge)
        return check_source("a.py", text, "--judge", "my.toml", "--runs", 6)

    return run


@pytest.mark.parametrize(
    ("judge", "text"),
    [
        (TOTAL_AND_LIST, MAX_WIS),
        (TOTAL_AND_LIST, function("max_wis", "return sum(values), values")),
        (LIST_ALONE, function("max_independent_set", "return values")),
        (FROM_A_FILE, program("sys.argv[1]", "*houses(row)")),
        (FROM_A_FILE, program("'input.txt'", "houses(row)[::-1]")),
        (IN_GROUPS.replace("500", "120"), COINS.replace("BODY", BY_TABLE)),
    ],
    ids=["total-and-list", "another-optimum", "list-alone", "argument", "named-file", "groups"],
)
def test_a_right_solution_passes(stressed, judge, text):
    status, out, _ = stressed(judge, text)
    assert status == 0, out


@pytest.mark.parametrize(
    ("judge", "text", "cause"),
    [
        (TOTAL_AND_LIST, MAX_WIS.replace("[::-1]", ""), "likely cause: the list reversed"),
        (TOTAL_AND_LIST, MAX_WIS.replace("i -= 2", "i -= 1"), "the walk back"),
        (TOTAL_AND_LIST, function("max_wis", "return sum(values)"), "it returns no list"),
        (LIST_ALONE, function("max_independent_set", "return values or row[:1]"), "the best is 0"),
    ],
    ids=["reversed", "walk-back", "no-list", "never-empty"],
)
def test_a_wrong_function_is_told_why(tmp_path, judge, text, cause):
    (tmp_path / "my.toml").write_text(judge)
    exec(text, names := {})
    with pytest.raises(AssertionError, match=cause):
        check(names.get("max_wis") or names["max_independent_set"], tmp_path / "my.toml")


def test_a_program_that_counts_from_1_is_told_so(stressed):
    status, out, _ = stressed(FROM_A_FILE, program("sys.argv[1]", "*(i + 1 for i in houses(row))"))
    assert (status, "likely cause: indices off by one" in out) == (1, True), out


def test_a_brute_force_earns_the_first_group(cli):
    Path("my.toml").write_text(IN_GROUPS)
    Path("class").mkdir()
    Path("class/ann.py").write_text(COINS.replace("BODY", BRUTE_FORCE))
    call = [
        "--judge",
        "my.toml",
        "--no-sandbox",
        "--seed",
        1,
        "--timeout",
        2,
        "--students",
        "class",
    ]
    [marks] = csv.DictReader(cli("grade", *call, "--csv").out.splitlines())
    assert (marks["points"], marks["verdict"]) == ("30", "time-out")
