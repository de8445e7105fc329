"""The compiled tokenizer reads what the scanner would, wherever the chunks end."""

from array import array
from fractions import Fraction
from random import Random
from unittest import mock

import pytest
from properties import HealthCheck, example, given, settings, st
from reader_check import read, read_every_way

from coinsrow._kernels import kernels
from coinsrow._kernels.text import twin
from coinsrow._text import scanner

GAMES = st.lists(st.lists(st.integers(-(10**19), 10**19), min_size=2, max_size=6), min_size=1)
STYLES = ["{}\n", "{},\r\n\r\n", "[{}]\n", "  ({}) ", "\t{} ;\n;;\n"]


@given(GAMES, st.sampled_from([" ", ",", ", ", ";", " ; ", "\t", "  "]), st.sampled_from(STYLES))
def test_games_survive_any_style(games, gap, style):
    text = "".join(style.format(gap.join(map(str, row))) for row in games)
    assert read_every_way(text) == games


PIECES = [
    *("1", "23", "-456", "789", "0", "007", "05", "+4", "9" * 18, "9" * 19, "2.5", "1.200"),
    *("-1e-3", "x", "-", '"', "\xa0", "\u22126", '"5"', "'678'", '"007"', "\u201c8\u201d", '"9'),
    '"' + "1 " * 32 + "1",  # a quote too long to hold one number
]
GAPS = [
    *(" ", " ", ",", ", ", ";", "\n", "\n", "\t", "\t\t", "\n\t", "", ",,", ",\n", "\n,", ",,\n;"),
    *("[", "]", "(", ")", "],[", "]\n[\n", "),(", "} {", '"', ',""\n', '\n""\n', "\xa0", "\u2028"),
]


@settings(max_examples=600, suppress_health_check=HealthCheck)
@given(
    st.lists(
        st.tuples(st.sampled_from(PIECES[:5] * 6 + PIECES), st.sampled_from(GAPS)), max_size=9
    ),
    st.sampled_from([None, None, "row", "lines", "counted", "tests"]),
    st.sampled_from(["{}", "{}", "[{}]", "[[{}]]"]),
)
@example([("1", " "), ("2", ","), ("3", "")], None, "{}")
@example([("1", "\xa0"), ("'678'", "")], None, "{}")
@example([("1", ","), ("2", ","), ("3", "\n"), ("4", ", "), ("5", ","), ("6", "")], None, "{}")
@example([("1", ","), ("2", "),("), ("3", "")], None, "({})\n1 2")
@example([("1", ","), ("2", "),("), ("3", "),("), ("4", ","), ("5", "")], None, "({})\n1 2")
@example([("1", ","), ("2", "},["), ("3", ","), ("4", "")], None, "[{}]")
@example([(PIECES[-1], "\n"), ("2", " "), ("3", " "), ('"1 200"', "")], None, "{}")
def test_both_readers_agree_whatever_the_chunks(pieces, layout, frame):
    result = read_every_way(frame.format("".join(map("".join, pieces))), layout)
    assert result or layout in ("counted", "tests")  # games or a reason, unless none is counted


def test_both_readers_agree_on_regular_text_with_a_few_surprises():
    draw, games = Random(0), 0
    for _ in range(400):
        pieces, gaps = draw.choices(PIECES, k=2) + PIECES[:4], draw.choices(GAPS, k=2)
        middle = "".join(draw.choice(pieces) + draw.choice(gaps) for _ in range(draw.randrange(7)))
        frame = draw.choice(["{}", "{}", ",{}", "[{}]", "({})", "({})\n1 2", "{{{}}}"])
        text = frame.format(middle + draw.choice(pieces))
        games += sum(isinstance(read_every_way(text, layout), list) for layout in (None, "lines"))
    assert games > 150


@pytest.mark.parametrize(
    ("frame", "gap", "whole", "layout"),
    [
        *(('"{}"', gap, "{}", None) for gap in (",", " ", "; ", "\t", "\n", ',""\n')),
        *(("{}", gap, "{}", None) for gap in ("\u3000", "\xa0", ",\xa0", "\u2028", ",,\n")),
        *(("{}", gap, "{}", "row") for gap in ("\t\t", " 1,", "\n;")),
        *((frame, "\n", "{}", None) for frame in (",{}", "({}, 1),", "{{{}, 1}}")),
        *((frame, " ", "{}", None) for frame in ("'{}'", "\u201c{}\u201d", "\u2212{}", "{:+08}")),
        ('"{}"', ", ", "[{}]", None),
        ("({},)", ", ", "[{}]", None),
        ("{}", ",", '"{}"', None),
    ],
)
def test_quotes_and_separators_stay_in_the_compiled_tokenizer(frame, gap, whole, layout):
    text = whole.format(gap.join(map(frame.format, range(1000, 1200))))
    with mock.patch.object(scanner, "digits_and_places", wraps=scanner.digits_and_places) as slow:
        games = read(text, layout)
    assert 0 < slow.call_count < 20
    assert [abs(n) for game in games for n in game if n != 1] == [*range(1000, 1200)]


NUMBERS = st.builds(
    "{}{}{}".format,
    st.integers(-(10**20), 10**20) | st.sampled_from([0, "-0"]),
    st.just("") | st.builds(".{:0{}}".format, st.integers(0, 10**19), st.integers(1, 24)),
    st.just("") | st.builds("e{:+03}".format, st.integers(-25, 25)),
)


@given(st.lists(NUMBERS, min_size=2, max_size=5))
@example(["1", str(2**63 - 1), str(2**63), str(-(2**63)), str(-(2**63) - 1), "-" + "9" * 19, "-0"])
@example(["1", "922337203685477580.7", "922337203685477581", "-922337203685477581"])
@example(["1", "1e400", "1e401", "1e-400", "0e-400", "0." + "0" * 500 + "1", "1e999"])
def test_decimals_are_exact(tokens):
    assert read_every_way(" ".join(tokens)) == [[*map(Fraction, tokens)]]


@pytest.mark.parametrize(
    ("text", "bracket"),
    [
        (" " + " ".join("-9182736455463728191"[:size] for size in range(2, 21)), ""),
        ("\n123.25\n-0.5\n7", ""),
        (f"\n{-9.87654321:.18e}\n{1e-9 / 3:.18e}\n{1e-4 / 3!r}", ""),
        (",\n  2,\n\t3\n ],\n [\n  4, 5,6", "["),
    ],
)
def test_common_files_need_no_help_from_python(text, bracket):
    run = kernels().read_numbers(text, 0, bracket=bracket)
    assert run.stop == len(text)
    tokens = text.translate(str.maketrans("[],", "   ")).split()
    assert [Fraction(n, 10**run.places) for n in run.digits] == [*map(Fraction, tokens)]


@given(st.lists(st.integers(-1, 4)), st.integers(0, 3), st.sampled_from([1, 2]), st.integers(1, 4))
def test_both_cutters_agree(numbers, start, unit, most):
    found = kernels().cut_counted(memoryview(array("q", numbers)), start, unit, most)
    assert tuple(map(list, found)) == twin.cut_counted(numbers, start, unit, most)


def test_a_judge_takes_whole_numbers_only(backend, cli):
    assert cli("solve", "--judge", "cses-1097", stdin="2\n1 2.0").out == "2\n"
    refusal = cli("solve", "--judge", "leetcode-198", stdin="[1,\n2,\n2.5]").refusal()
    assert "line 3: '2.5' is not an integer" in refusal
