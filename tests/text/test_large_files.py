"""Long rows stream, and many games are solved together."""

import io
import json
import random
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction
from unittest import mock

import naive
import pytest
from processes import COINSROW, needs_memory_cap

from coinsrow._cli import main
from coinsrow._problems.problem import Problem
from coinsrow._text import Flags, TextError, scanner
from coinsrow._text.reading import read_file


@pytest.mark.parametrize("shape", ["random", "valley", "tied"])
@pytest.mark.parametrize("gap", [" ", "\n"])
def test_a_long_row_is_solved_in_parts(backend, cli, monkeypatch, shape, gap):
    monkeypatch.setattr(scanner, "CHUNK", 50_003)
    row = naive.shaped(shape, 20_001, 10**17)
    row[10_000] = 2**70
    text = gap.join(map(str, row))
    first, second, margin = naive.scores(row, naive.stack_margin(row))
    assert cli("solve", stdin=text).out == f"first {first}  second {second}  margin {margin}\n"
    tenths = cli("solve", "--print", "first", stdin=text.replace(gap, f"e-1{gap}") + "e-1")
    assert Fraction(tenths.out) == Fraction(first, 10)
    assert cli("rob", stdin=text).out == f"{naive.rolling_rob(row)}\n"


def test_an_error_deep_in_a_file_has_its_line(backend, cli, monkeypatch):
    monkeypatch.setattr(scanner, "CHUNK", 1000)
    assert "line 7001: 'x'" in cli("solve", stdin="12 34\n\n" * 3500 + "5 x").refusal()


@pytest.mark.parametrize("piece", ["7", "word\n", "x", "["])
def test_endless_nonsense_is_refused(piece):
    class Endless(io.TextIOBase):
        def read(self, size):
            return (piece * size)[:size]

        def readline(self, size):
            return piece if piece.endswith("\n") else self.read(size)

    with pytest.raises(TextError):
        [list(parts) for parts in read_file(Endless(), Flags(), print)]


@needs_memory_cap
def test_a_pipe_far_larger_than_memory():
    def cap():
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (48 << 20, 48 << 20))

    row = naive.shaped("random", 100_001, 10**9)
    piece = " ".join(map(str, row + row[::-1])).encode() + b" "  # a palindrome is a tie
    done = subprocess.run(
        [*COINSROW, "solve"], input=piece * 60, capture_output=True, preexec_fn=cap
    )
    assert done.stdout.decode() == f"first {60 * sum(row)}  second {60 * sum(row)}  margin 0\n"


def spelt(number):
    return f"{Decimal(number.numerator) / number.denominator:f}"


@pytest.mark.parametrize("unit", [1, Fraction(1, 100), 10**19])
@pytest.mark.parametrize("form", ["lines", "json", "counted", "tests"])
def test_many_games(backend, cli, monkeypatch, form, unit):
    monkeypatch.setattr(scanner, "CHUNK", 1009)
    draw = random.Random(1)
    games = [[draw.randint(-99, 99) * unit for _ in range(draw.randint(2, 7))] for _ in range(150)]
    lines = [", ".join(map(spelt, row)) for row in games]
    counted = "".join(f"{len(row)}\n{line}\n" for row, line in zip(games, lines, strict=True))
    text = {
        "lines": "\n".join(lines),
        "json": "[[" + "],\n [".join(lines) + "]]",
        "counted": counted,
        "tests": f"{len(games)}\n{counted}",
    }[form]
    options = ["--layout", "counted"] if form == "counted" else []
    lines = cli("solve", "--json", *options, stdin=text).out.splitlines()
    for row, line in zip(games, lines, strict=True):
        first, second, margin, winner = json.loads(line, parse_float=Fraction).values()
        assert (first + second, first - second) == (sum(row), margin)
        assert margin == naive.margin(row)
        assert winner == ("first" if margin > 0 else "second" if margin else "tie")
    totals = [spelt(naive.rolling_rob(row)) for row in games]
    assert cli("rob", *options, stdin=text).out.split() == totals


@pytest.mark.parametrize(
    ("options", "text"),
    [
        ([], "4 2\n" * 1000),
        ([], "[1,2]\n" * 1000),
        (["--layout", "counted"], "2\n1 2\n" * 1000),
        (["--judge", "spoj-farida"], "1000\n" + "2\n1 2\n" * 1000),
        (["--judge", "spoj-twends"], "2 1 2\n" * 1000 + "0"),
    ],
    ids=lambda value: ascii(value)[:28],
)
def test_many_games_go_to_the_batch_kernel(cli, options, text):
    with mock.patch.object(
        Problem, "score_many", autospec=True, side_effect=Problem.score_many
    ) as batch:
        assert cli("solve", *options, stdin=text).out.count("\n") == 1000
    assert max(len(call.args[1].ends) for call in batch.call_args_list) > 990


def test_a_limit_holds_for_a_game_among_others(cli):
    text = "1 2\n" + "1 " * 25 + "\n1 2\n1 2"
    refusal = cli("solve", "--method", "exhaustive", stdin=text).refusal()
    assert refusal.startswith("coinsrow: --method exhaustive is limited to 24 coins")


@pytest.mark.parametrize(
    "options",
    [
        ["--method", "exhaustive"],
        ["--opponent", "greedy"],
        ["--method", "memo", "--column", "1"],
        ["--judge", "joi-cake2"],
    ],
)
def test_endless_coins_are_refused_at_the_limit(monkeypatch, capsys, options):
    class Yes(io.RawIOBase):
        lines = b"999999999\n" if "--judge" in options else b""
        served = 0

        def readable(self):
            return True

        def readinto(self, buffer):
            self.served += len(buffer)
            assert self.served < 10**7
            buffer[:] = (self.lines + b"1\n" * len(buffer))[: len(buffer)]
            self.lines = b""
            return len(buffer)

    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(Yes())))
    monkeypatch.setattr(sys, "set_int_max_str_digits", lambda digits: None)
    assert main(["solve", *options]) == 2
    assert "is limited to" in capsys.readouterr().err
