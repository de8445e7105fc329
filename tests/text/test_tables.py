"""Real tables: their footers and settings, missing values, and columns without a name."""

# ruff: noqa: E501
import io
import json
import tracemalloc
from random import Random

import naive
import pytest

from coinsrow._text import Flags, TextError, columns

V = "--column v"
DAYS = "d,v / 2024-01-01,4 / 2024-01-02,6 / 2024-01-03,5"


@pytest.fixture(params=[1, 2, columns.BATCH])
def rob(request, cli, monkeypatch):
    monkeypatch.setattr(columns, "BATCH", request.param)
    return lambda text, flags: cli("rob", *flags.split(), stdin=text.replace(" / ", "\n") + "\n")


@pytest.mark.parametrize(
    ("text", "lines", "total"),
    [
        ("h,v / 00-01,40 / 01-02,30 / 02-03,35 / Min,30 / Average,35 / Peak,45 / Off-peak,35", "2:4", 75),
        ("d,text,v / 2024-01-02,Pay,900 / 2024-01-03,Rent,-500 / 2024-01-04,Refund,20 / ,Closing balance,1420", "2:4", 920),
        ("Channel,v / Probe,10 / Scale,2 / 0,1 / 1,4 / 2,1", "4:6", 4),
        (f"{DAYS} / Baseload,7 / Off-peak 2,9", "2:4", 9),
        (f"{DAYS} / ,99", "2:4", 9),
        (f"{DAYS} / Endsaldo,7 /  / Source: a bank", "2:4", 9),
        ("d,v / Opening,50 / 1.1.24,4 / 2.1.24,6 / 3.1.24,5 / Closing,65", "3:5", 9),
        ("v,t / 4,-1e-3 / 6,0 / 5,.001 / 9,Peak", "2:4", 9),
        ("q,v / 2024Q1,4 / 2024Q2,6 / 2024Q3,5 / Year,9", "2:4", 9),
        ("a,b,,t,v / Model,X,,0,4 / Probe,10,,1,6 / ,,,2,5 / ,,,Peak,9", "2:4", 9),
        ("k,v / a,4 / b,6 / c,5 / mEdIaN,5 / MAX:,6", "2:4", 9),
        ("k,v / a,4 / b,6 / c,5 / Grand Total,1", "2:4", 9),
        (",k,v / 0,a,4 / 1,b,6 / 2,c,5 / 3,mean,5", "2:4", 9),
        ("v / 4 / 6 / 5 / 15", "2:4", 9),
        ("k,v / a,4 / z,0 / b,6 / c,5 / Yhteensä,15", "2:5", 10),
        ("v / n/e / n/e / 5 / 2 / 9", "4:6", 14),
        ("v / Volt / 5 / 2 / 9", "3:5", 14),
    ],
)  # fmt: skip
def test_a_row_unlike_the_others_is_refused_with_the_lines_of_the_rest(rob, text, lines, total):
    assert f"pass --lines {lines}" in rob(text, V).refusal()
    assert rob(text, f"{V} --lines {lines}").out == f"{total}\n"


@pytest.mark.parametrize(
    "text",
    [
        f"{DAYS} / Week 1,15 / 2024-01-08,1",
        f"{DAYS} / January,9 / 2024-02-01,1 / February,1",
        "d,k,v / 1,a,4 / 2,b,6 / 3,c,5 / 3,TOTAL,15 / 4,a,1",
        "k,v / a,4 / b,6 / c,5 / average,5 / d,1",
    ],
)
def test_one_among_the_others_is_to_be_removed(rob, text):
    message = rob(text, V).refusal()
    assert ("line 5: " in message, "remove the line" in message) == (True, True)


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("day,v / Mon,0 / Tue,2 / Wed,0 / Thu,0 / Fri,2", 4),
        ("d,item,v / 2024-01-01,Soap,2 / 2024-01-02,Colgate Total,2 / 2024-01-03,Tea,1", 3),
        ("d,kind,v / 2024-01-01,Media,2 / 2024-01-02,Max,2 / 2024-01-03,Tea,1", 3),
        ("d,v / 2024-01-01,4 / ,6 / 2024-01-02,5 / ,1 / 2024-01-03,1", 10),
        (f"{DAYS} / 2024-01-04,15", 21),
        ("film,v / Up,1 / 300,4 / Heat,1 / Jaws,2 / 1917,6 / Ran,1 / Tron,1 / 2012,5 / Big,1", 15),
        ("id,v / 278748,3 / 05cfff,4 / 939164,2 / 8d3984,1 / 120394,2 / 7b51a5,1 / af2885,1", 8),
        ("w,v / NA,4 / 1,6 / 2,5 / 3,1 / NA,1", 10),
        ("t,a,t,v / 0,1,0,4 / 1,1,1,6 / 2,1,2,5 / ,,3,1", 9),
    ],
)
def test_a_clean_table_is_read(rob, text, total):
    assert rob(text, V) == (0, f"{total}\n", "")


def coins_of(text, column="v", **flags):
    parts = columns.read_column(io.StringIO(text), column, Flags(**flags), lambda note: None)
    return [coin for part in parts for coin in part]


@pytest.mark.parametrize("sizes", [(4, 5), (3, 12), (20, 60)])
def test_few_tables_of_small_counts_are_refused(sizes):
    draw, refused = Random(0), 0
    for _ in range(1500):
        counts = draw.choices(range(4), k=draw.randint(*sizes))
        text = "k,v\n" + "".join(f"row {k},{count}\n" for k, count in enumerate(counts))
        try:
            assert coins_of(text) == counts
        except TextError:
            refused += 1
    assert refused < 15


GAPS = "t,v / 0,5 / 1, / 2,7 / 3,- / 4,n/e / 5,1 / 6,#DIV/0! / 7,2"


@pytest.mark.parametrize(
    ("text", "flags", "result"),
    [
        (GAPS, "--missing skip", {"total": 9, "houses": [2, 7]}),
        (GAPS, "--missing forbid", {"total": 15, "houses": [0, 2, 5, 7]}),
        (GAPS, "--missing skip --width 2 --count 1", {"total": 12, "houses": [0]}),
        (GAPS, "--missing forbid --count 1 --minimize", {"total": 1, "houses": [5]}),
        ("v / n/e / n/e / 5 / 2 / 9", "--missing skip", {"total": 14, "houses": [2, 4]}),
        ("v / 5 /  /  / 2 / 9 /  / ", "--missing skip", {"total": 14, "houses": [0, 4]}),
        ("v / 5 /  / 9 /  / ", "--missing forbid --circular", {"total": 9, "houses": [2]}),
        ("t,v / s,V / 0,NA /  / 1,0.5", "--missing skip", {"total": 0.5, "houses": [1]}),
        ("t,v / 0,9 / 1,NA / 2,3", "--missing skip --lines 3:", {"total": 3, "houses": [1]}),
    ],
)
def test_missing_values(backend, rob, text, flags, result):
    assert "--missing skip" in rob(text, V).refusal()
    assert json.loads(rob(text, f"{V} --json {flags}").out) == result
    assert rob(text, f"{V} {flags}").out == f"{result['total']}\n"
    assert rob(text, f"{V} --print houses {flags}").out.split() == [*map(str, result["houses"])]


def test_missing_values_against_a_table(cli):
    draw = Random(0)
    for _ in range(40):
        cells = [draw.choice(["", "-", *map(str, range(-2, 9))]) for _ in range(12)]
        text = "t,v\n" + "".join(f"{k},{cell}\n" for k, cell in enumerate(cells))
        present = [int(cell) for cell in cells if cell.strip("-")]
        barred = [int(cell) if cell.strip("-") else -1 for cell in cells]
        for missing, row in (("skip", present), ("forbid", barred)):
            found = json.loads(
                cli("rob", "--column=v", "--json", "--missing", missing, stdin=text).out
            )
            taken = sum(int(cells[house]) for house in found["houses"])
            assert found["total"] == taken == naive.rolling_rob(row)
        game = cli("solve", "--column=v", "--missing=skip", "--print=margin", stdin=text)
        assert int(game.out) == naive.margin(present)


@pytest.mark.parametrize(
    ("text", "flags", "cause"),
    [
        ("t,v / 0,4 / 1,<0.5 / 2,3", f"{V} --missing skip", "line 3: '<0.5' is not a number"),
        (f"{DAYS} / 2024-01-04, / Peak,9", f"{V} --missing skip", "pass --lines 2:5 to leave"),
        (f"{DAYS} / Source: us", f"{V} --missing forbid", "pass --lines 2:4 to leave"),
        ("t,v / 0, / 1,", f"{V} --missing skip", "holds no numbers"),
        (GAPS, f"{V} --missing forbid --count 5", "at most 4 can be taken"),
        ("4 / 5", "--missing skip", "--missing needs --column or --field"),
        ("VALUE,VALUE / 1,2", "--column value", "pass --field 1 or --field 2"),
        ("2024-01-01,4 / 2024-01-02,6", "", "pass --field 2"),
        ("2024-01-01,4 / 2024-01-02,6", V, "pass --field 2"),
        ("a,4 / b,6", "--field 3", "there is no --field 3"),
        ("a,4", "--field 0", "--field takes a column's place"),
        ("a,4", f"--field 1 {V}", "in place of --column"),
        ("a,4", "--field 2 --layout row", "--field reads one row"),
        ("0,1 / 4,6", "--field 2", "pass --header 1 if it is, or --lines 1: if it is a row"),
        ("Region,2020 / N,6", "--field 2", "pass --header 1 if it is"),
        ("0,n/e / 1,4", "--field 2", "line 1: 'n/e' is not a number"),
        ("Mon, / Tue,4", "--field 2", "line 1: the cell in field 2 is empty"),
        ("Probe,10 / 0,1 / 1,4 / 2,1", "--field 2", "pass --header 1 if it is"),
        ("a,b / c,d", "--field 2", "'d' is not a number"),
        ("a,4", "--field 2 --lines 5:", "holds no numbers"),
    ],
)
def test_refusals(rob, text, flags, cause):
    assert cause in rob(text, flags).refusal()


def test_only_the_robber_can_be_forbidden(cli):
    assert "--missing" in cli("solve", "--column=v", "--missing=forbid", stdin="v\n1").refusal()


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        ("a,4 / b,6 / c,5", "--field 2"),
        ("\ufeff4 / 6 / 5", "--field 1"),
        ("v / 4 / 6 / 5", "--field 1"),
        ("VALUE,VALUE / 1,4 / 1,6 / 1,5", "--field 2"),
        ("Report 2024 /  / t;v / s;kWh / 0;4,0 / 1;6,5 / 2;5", "--field 2"),
        ("Report 2024 / 2024-01-01 00:00\t4 / 2024-01-01 01:00\t6 / 2024-01-01 02:00\t5", "--field 2"),
        ("0 4 1 / 1 6 1 / 2 5 1", "--field 2"),
        ("id,2020 / 1,4 / 2,6 / 3,5", "--field 2"),
        (",0 / 0,4 / 1,6 / 2,5", "--field 2 --header 1"),
        ("0,1 / 4,6 / 6,1 / 5,1", "--field 1 --lines 2:"),
        ("4,5 / 6,0 / 4,5", "--field 1 --decimal ,"),
        ("Length,3,,0,4 / Interval,1,,1,6 / ,,,2,5", "--field 5"),
        ("Report,, / Made today,, / t,k,v / 0,a,4 / 1,b,6 / 2,c,5", "--field 3"),
        ("0,n/e / 1,4 / 2,6 / 3,5", "--field 2 --missing skip"),
    ],
)  # fmt: skip
def test_a_column_by_its_place(rob, text, flags):
    assert rob(text, flags)[:2] == (0, "9\n")


@pytest.mark.parametrize("flags", [[], ["--column=v"], ["--field=2"]])
def test_utf16_without_its_mark_is_told_what_works(cli, flags):
    data = ("k,v\na,4" if flags else "4 2").encode("utf-16-le")
    for encoding in ("utf-8", "utf-16"):
        assert (
            "--encoding utf-16-le"
            in cli("rob", *flags, "--encoding", encoding, stdin=data).refusal()
        )
    assert cli("rob", *flags, "--encoding=utf-16-le", stdin=data).out == "4\n"


@pytest.mark.parametrize("row", ["{k},1\n", "name {k},1\n", "Total {k},{k}\n", "{k},1\n{k},\n"])
def test_memory_stays_flat_as_a_column_streams(row):
    def peak(rows):
        lines = (line for k in range(2, rows) for line in row.format(k=k).splitlines(True))
        stream = (line for part in (["k,v\n"], lines) for line in part)
        tracemalloc.start()
        for _ in columns.read_column(stream, "v", Flags(missing="skip"), print):
            pass
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(12_000) < 1.2 * peak(3000)
