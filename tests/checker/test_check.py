import os
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from processes import COINSROW, posix_only

GAME = "4\n4 6 2 3\n"


@pytest.fixture
def check(cli):
    def run(output, answer="9\n", text=GAME, judge="cses-1097", more=()):
        files = {"in": text, "out": output, "ans": answer}
        for name, content in files.items():
            if content is not None:
                Path(name).write_bytes(content.encode("latin-1"))
        status, out, err = cli("check", "--judge", judge, "in", "out", "ans", *more)
        assert (out, err.count("\n")) == ("", 1)
        return status, err

    return run


@pytest.mark.parametrize(
    ("files", "status", "start"),
    [
        ({"output": "9"}, 0, "ok"),
        ({"output": "\xef\xbb\xbf 9 \r\n\r\n"}, 0, "ok"),
        ({"output": "9", "more": ["--testset", "tests", "--group", ""]}, 0, "ok"),
        ({"output": "9", "more": ["--group", "1", "report", "--testset", "a", "-appes"]}, 0, "ok"),
        ({"output": "9", "more": ["--testset"]}, 3, "FAIL argument --testset"),
        *(
            ({"output": text.encode().decode("latin-1")}, 2, "wrong output format")
            for blank in "\xa0\x0b\x0c\x1c\x85\u2028\u3000"
            for text in (f"9{blank}", f"{blank}9", f"9 {blank}")
        ),
        ({"output": "5"}, 1, "wrong answer expected '9', found '5'"),
        ({"output": "9" * 5000}, 1, "wrong answer"),
        *(
            ({"output": o}, 2, "wrong output format")
            for o in ("", "9 9", "nine", "9.0", "09", "\xff")
        ),
        ({"output": "9" + " " * 2**21}, 2, "wrong output format surplus"),
        ({"output": "9\0"}, 2, "wrong output format expected '9', found '9\\x00'"),
        ({"output": "1\x009\0"}, 2, "wrong output format expected '9', found UTF-16 text"),
        ({"output": "\xff\xfe9\0"}, 2, "wrong output format expected '9', found UTF-16 text"),
        ({"output": None}, 2, "wrong output format the output cannot be read"),
        ({"output": "9", "answer": "8"}, 3, "FAIL the jury's answer is itself wrong"),
        ({"output": "8", "answer": "8"}, 3, "FAIL the jury's answer is itself wrong"),
        ({"output": "9", "answer": None}, 3, "FAIL"),
        ({"output": "9", "text": "4\n1 2"}, 3, "FAIL in: line 1: the count is 4"),
        ({"output": "9", "text": None}, 3, "FAIL"),
        ({"output": "9", "judge": "nowhere"}, 3, "FAIL no judge is named"),
        ({"output": "9", "more": ["report", "extra"]}, 3, "FAIL expected INPUT OUTPUT"),
        ({"output": "9", "more": ["--wat"]}, 3, "FAIL unrecognized"),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_testlib_statuses(check, files, status, start):
    found, message = check(**files)
    assert found == status
    assert message.startswith(start)


@pytest.mark.parametrize("arguments", ["", "--judge gfg", "in out", "--judge gfg --protocol x a b"])
def test_a_bad_call_is_the_checkers_failure(cli, arguments):
    status, _, err = cli("check", *arguments.split())
    assert (status, err[:5]) == (3, "FAIL ")


def test_the_answer_is_optional(check, cli):
    check("9")
    assert cli("check", "--judge", "cses-1097", "in", "out").status == 0
    assert cli("check", "--judge", "atcoder-dp-l", "in", "out", "").status == 1


def test_the_report_file(check):
    check("5", more=["report"])
    assert Path("report").read_text() == "expected '9', found '5'"
    check("<&", more=["report", "-appes"])
    result = ElementTree.parse("report").getroot()
    assert (result.get("outcome"), result.text[-4:]) == ("presentation-error", "'<&'")


@pytest.mark.parametrize(
    ("output", "answer", "status", "message"),
    [
        ("9", "9", 42, "ok"),
        ("7", "9", 43, "wrong answer"),
        ("", "9", 43, "wrong output format"),
        ("9", "7", 3, "FAIL"),
    ],
)
def test_kattis(cli, output, answer, status, message):
    Path("in").write_text(GAME)
    Path("ans").write_text(answer)
    Path("feedback").mkdir()
    call = ["check", "--judge", "cses-1097", "--protocol", "kattis", "in", "ans"]
    assert cli(*call, "feedback/", "case_sensitive", "-x", stdin=output).status == status
    assert Path("feedback/judgemessage.txt").read_text().startswith(message)
    assert cli(*call, stdin=output).status == cli(*call, "nowhere/", stdin=output).status == 3


@pytest.mark.parametrize(
    ("judge", "text", "right", "wrong", "cause"),
    [
        ("cses-1097", GAME, "9", "7", "greedy play"),
        ("cses-1097", GAME, "9", "3", "margin and total confused"),
        ("atcoder-dp-l", GAME, "3", "9", "margin and total confused"),
        ("cses-1097", "6 9 1 1 2 1 8", "12", "11", "odd/even play"),
        ("atcoder-dp-l", "10" + " 1000000000 1" * 5, "4999999995", "705032699", "32-bit overflow"),
        (
            "cses-1097",
            "1000" + " 999999999" * 1000,
            "499999999500",
            "2000000007",
            "32-bit overflow",
        ),
        ("cses-1097", GAME, "9", "6", "the players swapped"),
        ("gfg", f"1\n{GAME}", "9", "7", "greedy play"),
        ("leetcode-486", "[1,1]", "true", "false", "a tie counted as a loss"),
        ("leetcode-213", "[200,3,140,20,10]", "340", "350", "the circle treated as a line"),
        ("leetcode-198", "[50,2,3,60]", "110", "62", "odd/even play"),
        ("spoj-farida", "1 3 4 5 4", "Case 1: 8", "Case 1: 5", "greedy play"),
    ],
)
def test_diagnosis(check, judge, text, right, wrong, cause):
    status, message = check(wrong, right, text, judge)
    assert status == 1
    assert cause in message.partition("likely cause: ")[2]


def test_no_diagnosis_without_a_match(check):
    assert "likely" not in check("12345")[1]


def test_a_mistake_that_other_games_contradict_is_not_named(check):
    message = check("7 9", "9 9", f"2 {GAME} {GAME}", "baekjoon-11062")[1]
    assert message == "wrong answer line 1: expected '9', found '7'\n"


def test_the_output_may_come_from_a_pipe(check, cli):
    check("")
    assert cli("check", "--judge", "cses-1097", "in", "-", stdin="9").status == 0


def test_a_failed_call_does_not_overwrite_its_fourth_file(check):
    Path("4.in").write_text(GAME)
    assert check(GAME, answer=GAME, more=["4.in"])[0] == 3
    assert Path("4.in").read_text() == GAME


@posix_only
@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("check --judge cses-1097 in out", 1),
        ("check --judge cses-1097 in ans", 0),
        ("check", 3),
        ("stress --judge gfg -- echo 0", 1),
        ("oeis A276165 --check out", 2),
    ],
)
def test_a_verdict_stands_when_nobody_reads_it(check, command, status, unbuffered):
    check("3")
    reading, writing = os.pipe()
    os.close(reading)
    environment = {**os.environ, "PYTHONUNBUFFERED": unbuffered}
    words = [*COINSROW, *command.split()]
    assert subprocess.call(words, stdout=writing, stderr=writing, env=environment) == status
    os.close(writing)
