"""`validate` takes a judge's exact format, and names the line and cause of anything else."""

from pathlib import Path
from random import Random

import pytest

from coinsrow._checker.judges import validation
from coinsrow._checker.judges.forms import FORMS
from coinsrow._checker.judges.judge import Judge
from coinsrow._checker.judges.validation import InvalidInputError, validate

EXACT = {
    "row": ["2\n-1 0\n", "0\n\n"],
    "wrapped-row": ["3\n1 2\n3\n", "3\n1 2 3\n"],
    "column": ["2\n1\n2\n", "0\n"],
    "line": ["2 1 2\n", "0\n"],
    "values": ["1 -2\n", "\n"],
    "tests": ["2\n0\n\n2\n1 2\n"],
    "until-end": ["1\n5\n2\n1 2\n"],
    "until-zero": ["1 5\n2 1 2\n0\n"],
    "array": ["[1,-2]\n", "[]\n"],
    "array-or-tests": ["[1,2]\n", "1\n2\n1 2\n"],
}


def is_valid(judge, text):
    try:
        validate(judge, text.encode())
    except InvalidInputError:
        return False
    return True


@pytest.mark.parametrize("form", FORMS)
def test_no_character_may_be_added_and_no_gap_or_end_left_out(form):
    judge = Judge("game", form, "{first}", [0, 5], [-5, 5])
    for text in EXACT[form]:
        assert is_valid(judge, text)
        places = range(len(text) + 1)
        added = [text[:k] + c + text[k:] for k in places for c in " \n\r\t\0,+.\xa0\ufeff\u0661"]
        added += [text[:k] + "0" + text[k:] for k in places if text[k : k + 1].isdigit()]
        cut = [text[:k] + text[k + 1 :] for k in places if text[k : k + 1] in tuple(" \n,[]")]
        assert [t for t in [*added, *cut, ""] if is_valid(judge, t)] == []
        assert is_valid(judge, text * 2) == (form == "until-end")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("cses-1097", "", "line 1: expected n, as a plain integer; found the end of the input"),
        ("cses-1097", "0\n\n", "line 1: n must be from 1 to 5000, not '0'"),
        ("cses-1097", "5001\n", "line 1: n must be from 1 to 5000, not '5001'"),
        ("cses-1097", "1\n1000000001\n", "line 2: a value must be from -1000000000 to 1000000000"),
        ("cses-1097", "1\n-1000000001\n", "line 2: a value must be from"),
        ("cses-1097", f"1\n{'9' * 10**6}\n", "line 2: a value must be from"),
        ("cses-1097", "1\n07\n", "line 2: '07' has a leading zero"),
        ("cses-1097", "1\n-0\n", "line 2: expected a value, as a plain integer; found '-0'"),
        ("cses-1097", "1\n7", "line 2: expected a line end after 1 value, found the end of the"),
        ("cses-1097", "2\n7 8 9\n", "line 2: expected a line end after 2 values, found a space"),
        ("cses-1097", "2\n7\n8\n", "line 2: expected a space before value 2 of 2, found a line"),
        ("cses-1097", "1\n7\n\n", "line 3: expected the end of the input, found a line end"),
        (
            "cses-1097",
            "1\r\n7\r\n",
            "line 1: expected a line end before value 1 of 1, found a car",
        ),
        ("cses-1097", "\ufeff1\n7\n", "found a byte-order mark"),
        (
            "cses-1097",
            b"1\n\x1b\xff\n",
            r"expected a value, as a plain integer; found '\x1b",
        ),
        ("usaco-treasure", "2\n7 8\n", "line 2: expected a line end before value 2"),
        ("beecrowd-1224", "3\n1 2 3\n", "line 1: n is 3, but this judge takes even n 2..10000"),
        ("joi-cake2", "3\n5\n6\n5\n", "line 4: the values must be distinct, but 5 is repeated"),
        ("leetcode-877", "[1,1]\n", "line 1: the sum must be odd, not 2"),
        ("leetcode-486", f"[{'1,' * 20}1]\n", "line 1: n is 21"),
        ("spoj-twends", "2 1 1000000\n0\n", "line 1: the sum must be at most 1000000, not 1000001"),
        ("spoj-twends", "2 1 2\n", "line 2: expected '0', found the end of the input"),
        ("spoj-farida", "0\n", "line 1: T must be at least 1, not '0'"),
        ("baekjoon-11062", "51\n", "line 1: T must be from 1 to 50, not '51'"),
        ("baekjoon-11062", "2\n1\n5\n", "line 4: expected n"),
        ("acwing-1049", "51\n", "line 1: T must be from 1 to 50, not '51'"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_the_line_and_cause_are_named(cli, name, text, cause):
    status, out, err = cli("validate", "--judge", name, stdin=text)
    assert (status, out, err.count("\n")) == (3, "", 1)
    assert cause in err


def test_only_a_stated_number_of_games_binds():
    judges = (
        Judge("game", "until-end", "{first}", [1, 1], [1, 1], games=g) for g in (10, 11, None)
    )
    assert [is_valid(judge, "1\n1\n" * 11) for judge in judges] == [False, True, True]


def test_statuses(cli):
    Path("good").write_bytes(b"1\n7\n")
    Path("bad").write_bytes(b"1\n7")
    call = ["validate", "--judge", "cses-1097"]
    status, _, err = cli(*call, "bad", "good", "bad")
    assert (status, [line[:12] for line in err.splitlines()]) == (3, ["bad: line 2:"] * 2)
    assert cli(*call, "--protocol", "kattis", stdin="1\n7\n") == (42, "", "")
    assert cli(*call, "--protocol", "kattis", "bad").status == 43
    assert cli(*call, "--testset", "tests", "good", "--group", "").status == 0
    assert "'absent'" in cli(*call, "absent").refusal()
    assert cli("check", "--judge", "cses-1097", "bad", "-", stdin="7").status == 0


@pytest.mark.parametrize("form", FORMS)
def test_values_in_bulk_get_the_verdict_that_they_get_one_by_one(monkeypatch, form):
    judge, random = Judge("game", form, "{first}", [1, 30], [-20, 20]), Random(form)
    monkeypatch.setattr(validation, "_AT_ONCE", 16)

    def verdicts(texts):
        for text in texts:
            try:
                yield validate(judge, text.encode())
            except InvalidInputError as error:
                yield str(error)

    texts = []
    for _ in range(400):
        text = judge.form.served.write([random.choices(range(-20, 21), k=random.randint(1, 30))])
        place = random.randrange(len(text))
        texts.append(text[:place] + random.choice(["", *"09- \n,.e"]) + text[place + 1 :])
    in_bulk = list(verdicts(texts))
    monkeypatch.setattr(validation._Reader, "_take_plain_values", lambda *_: None)
    assert in_bulk == list(verdicts(texts))
    assert 10 < in_bulk.count(None) < 390
