"""A judge in a file is served as one with a name is, or refused with the cause."""

import json
import shutil
from itertools import product
from pathlib import Path
from random import Random

import pytest

from coinsrow import solve
from coinsrow._checker.cases.generators import SHAPES, make_row
from coinsrow._checker.cases.search_order import SearchOrder
from coinsrow._checker.judges.judge import Judge
from coinsrow._checker.judges.named import JUDGES, find_judge
from coinsrow._checker.judges.validation import validate
from coinsrow.testing import check

KEPT = Path(__file__).parents[1] / "data/judge.toml"
WORDS = {"first": "Alice", "second": "Bob", "tie": "No one"}
PLAIN = {"rule": "game", "input": "row", "output": "{margin}", "size": [1, 9], "values": [1, 9]}


def saved(**changes):
    facts = {key: value for key, value in (PLAIN | changes).items() if value is not None}
    Path("my.toml").write_text("".join(f"{k} = {json.dumps(v)}\n" for k, v in facts.items()))
    return "my.toml"


def test_a_kept_file_means_what_it_did(backend, cli):
    shutil.copy(KEPT, "Cake.TOML")
    assert cli("solve", "--judge", "Cake.TOML", stdin="1\n4\n1 9 2 5\n").out == "11\n"
    assert " ".join(cli("judges", "--judge", "Cake.TOML").out.splitlines()[1].split()) == (
        "Cake.TOML circle, greedy opponent T / T x (n / values) even n 2..40, values -20..900,"
        " distinct, odd sum, sum <= 2000, games <= 4 1.5 s 256 MB MARGIN"
    )
    judge = find_judge("Cake.TOML")
    assert (judge.files, judge.functions) == (["cake.in", "cake.out"], ["shareCake"])


def test_a_file_with_a_judges_facts_is_that_judge(cli):
    path = saved(output="{first}", size=[1, 5000], values=[-(10**9), 10**9])
    Path(path).write_bytes(b"\xef\xbb\xbf" + Path(path).read_bytes().replace(b"\n", b"\r\n"))
    assert cli("gen", "--judge", path, "--seed", 1) == cli("gen", "--judge=cses-1097", "--seed=1")


@pytest.mark.parametrize(
    ("output", "right", "wrong"),
    [
        ("{first},{second}\n{{{score}}}", "9,6\n{9}", "7,8 {7}"),
        ("Game {k}: {winner}", "Game 1: first", "Game 1: tie"),
        ("{wins} {wins_or_ties}", "true true", "false true"),
    ],
)
def test_an_output_is_written_and_checked(cli, output, right, wrong):
    Path("in").write_text("4\n4 6 2 3\n")
    assert cli("solve", "--judge", saved(output=output), "in").out == right + "\n"
    statuses = [
        cli("check", "--judge", "my.toml", "in", "-", stdin=text).status
        for text in (right, wrong, "1.5")
    ]
    assert statuses == [0, 1, 2]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"sizes": [1, 2]}, "no key is named 'sizes'; choose from rule, input"),
        ({"values": None}, "the key values is missing"),
        ({"rule": "nim"}, "rule must be one of 'game', 'remainder', 'both-greedy', 'robber', '"),
        ({"input": ["row"]}, "input must be one of 'row',"),
        ({"opponent": "lazy"}, "not 'lazy'"),
        *(({"size": v}, "size must be [least, most]") for v in (5, [5], [2, 1], [1, 10**7])),
        *(({"values": v}, "values must be [") for v in ([1, 1e9], [True, 2], [0, 2**63])),
        ({"distinct": "no"}, "distinct must be true or false, not 'no'"),
        ({"games": 0}, "games must be a positive integer"),
        ({"seconds": "1s"}, "seconds must be a positive number"),
        *(({"files": v}, "files must be") for v in (["../a", "b"], ["a", "a"], ["a"], "ab")),
        ({"functions": ["f()"]}, "functions must be a list of names"),
        *(
            ({"output": v}, f"output cannot show '{v}'")
            for v in ("{total}", "{}", "{first.real}", "{first!r}", "{first:9}")
        ),
        ({"output": "{first"}, "a stray brace"),
        ({"output": "\x1b{first}"}, "output must be printable text"),
        ({"output": "{k} {{first}}"}, "output shows no answer"),
        ({"output": "{second}", "rule": "robber"}, "output cannot show '{second}'"),
        ({"rule": "remainder", "circular": True}, "circular cannot vary the rule 'remainder'"),
        ({"rule": "robber", "opponent": "greedy"}, "opponent cannot vary"),
        ({"gap": 2}, "gap cannot vary the rule 'game'"),
        ({"rule": "robber-on-values", "count": 2}, "count cannot vary"),
        ({"circular": 1}, "circular cannot be 1"),
        *(
            ({"rule": "robber", **options}, cause)
            for options, cause in [
                ({"gap": -1}, "gap must be at least 0"),
                ({"gap": 1.5}, "gap must be an integer"),
                ({"gap": True}, "gap cannot be True"),
                ({"count": "n/0"}, 'count must be an integer or such as "n/3"'),
                ({"count": 2}, "count is 2, but at most 1 can be taken from a row of 1"),
                ({"count": "n/2", "gap": 2}, "count is 3, but at most 2"),
                ({"count": 1, "at_most": "n/2"}, "not both"),
            ]
        ),
        ({"size_step": 0}, "size_step must be a positive integer"),
        ({"size_step": 10}, "size allows no row"),
        ({"total_size": 8}, "total_size must be at least the largest size, 9"),
        ({"words": "Alice"}, "words must be a table"),
        ({"games": 2}, "the input 'row' holds one game"),
        ({"input": "until-zero", "size": [0, 9]}, "a count of 0 ends this input"),
        ({"size": [3, 3], "even_size": True}, "size allows no row"),
        ({"size": [1, 10], "distinct": True}, "distinct needs 10 values"),
        ({"largest_sum": 8}, "largest_sum must be at least 9, for a row of 9"),
    ],
    ids=ascii,
)
def test_a_fault_is_named(cli, changes, cause):
    message = cli("gen", "--judge", saved(**changes)).refusal()
    assert message.startswith("coinsrow: 'my.toml': ")
    assert cause in message


@pytest.mark.parametrize(
    ("content", "cause"), [(b"\nrule = game", "line 2"), ("a".encode("utf-16"), "is not UTF-8")]
)
def test_what_is_no_toml(cli, content, cause):
    assert "'my.toml'" in cli("gen", "--judge", "my.toml").refusal()
    Path("my.toml").write_bytes(content)
    assert cause in cli("gen", "--judge", "my.toml").refusal()


def test_the_named_judges_have_no_conflict():
    assert [c for judge in JUDGES.values() for c in judge.bounds.conflicts()] == []


def test_bounds_without_a_conflict_can_all_be_kept_at_once():
    served, flags = 0, (False, True)
    for least, low, width, distinct, odd_sum, largest_sum in product(
        (0, 1), (-7, 0, 2), (0, 1, 3, 4, 30), flags, flags, (None, -4, 0, 6, 7, 8, 14, 15)
    ):
        demands = {"distinct": distinct, "odd_sum": odd_sum, "largest_sum": largest_sum}
        judge = Judge("game", "row", "{first}", [least, 4], [low, low + width], **demands)
        if not any(judge.bounds.conflicts()):
            served += 1
            random = Random(served)
            for shape, size in product(SHAPES, judge.bounds.sizes):
                if not shape.startswith("anti"):
                    assert judge.bounds.admit(make_row(judge, random, shape, size, served % 2))
    assert served > 300


def test_another_rules_option_may_stand_at_its_default(cli):
    path = saved(rule="remainder", opponent="optimal", circular=False, gap=1)
    assert cli("solve", "--judge", path, stdin="2 1 5").out == "5\n"


def test_words_and_a_total_size_are_served_by_every_command(cli):
    shutil.copy(KEPT.with_name("judge-with-words.toml"), "my.toml")
    call = ["--judge", "my.toml"]
    Path("in").write_text("3\n3\n9 1 1\n3\n1 9 1\n3\n1 2 1\n")
    right = "Alice YES\nBob NO\nNo one NO\n"
    assert cli("solve", *call, "in").out == right
    outputs = (right, right.replace("Bob", "Alice"), right.replace("YES", "true"))
    assert [cli("check", *call, "in", "-", stdin=text).status for text in outputs] == [0, 1, 2]
    listed = " ".join(cli("judges", *call).out.split())
    assert "n 3..30 in steps of 3, values 0..9, games <= 6, total n <= 40" in listed
    assert listed.endswith("Alice|Bob|No one YES if MARGIN > 0, else NO")

    cli("tests", "--seed=0", *call, "set")
    assert cli("validate", *call, *Path("set").glob("*.in")).status == 0
    too_many = "2\n" + f"21\n{' '.join('1' * 21)}\n" * 2
    assert "line 5: an input holds at most 40 coins" in cli("validate", *call, stdin=too_many).err
    check(lambda row: (WORDS[solve(row).winner], solve(row).margin > 0), "my.toml", runs=4)
    for games in SearchOrder(judge := find_judge("my.toml"), True, 0, None):
        validate(judge, judge.form.write(games).encode())
