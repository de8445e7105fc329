"""A file is read in the one way that it can be meant, or refused with the flag that settles it."""

import gzip
import io
import json
import zipfile
from fractions import Fraction
from random import Random

import numpy as np
import pytest
from reader_check import read_every_way

from coinsrow._text import columns, layouts, scanner


@pytest.fixture
def rob(cli, monkeypatch):
    """Runs `rob` on lines joined by " / ". Batches of two rows must give the same result."""

    def run(text, flags=""):
        arguments, text = ["rob", *flags.split()], text.replace(" / ", "\n") + "\n"
        result = cli(*arguments, stdin=text)
        with monkeypatch.context() as patch:
            patch.setattr(columns, "BATCH", 2)
            assert cli(*arguments, stdin=text) == result
        return result

    return run


V = "--column v"
TABLE = "k;v / a;4 / b;6 / c;3"


@pytest.mark.parametrize(
    ("text", "flags", "totals"),
    [
        ("4,5", "", "5"),
        ("1,200", "", "200"),
        ("4 3 9 1 2", "", "15"),
        ("0,1,2,3", "", "4"),
        ("4,5 / 6,-2", "", "5 6"),
        ("4,5 / 6,25,1,1", "", "5 26"),
        ("2 / 4,5", "", "5"),
        ("3 9 1 2 / 3 5 6", "", "11 9"),
        ("0,1,2 / 4,6", "", "2 6"),
        ("4 /  / 6 / 5", "", "9"),
        ("1.250 / 3.500 / 1.125", "", "3.5"),
        ("1.234 / 950 / 2.5", "", "950"),
        ("1.234 / 950 / 2.345", "", "950"),
        ("3 / 1.250 3.500 1.125", "", "3.5"),
        ("1 / 2 / 1.250 3.500", "--layout tests", "3.5"),
        ("[1.200, 950]", "", "950"),
        ("k,v / 1,1.250 / 2,3.500 / 3,1.125", V, "3.5"),
        ("k,v / a,$1.200 / b,$3.400", V, "3.4"),
        ("k,v / a,- $4.00 / b,+ $6.00 / c,$-1", V, "6"),
        ("k;v / a;- 4,00 € / b;6,50 €", V, "6.5"),
        ("1.200;3.4;2.500", "", "3.7"),
        ("a = [1.200; 3.400; 2.500];", "", "3.7"),
        ("4,5 / 6,25", "--decimal .", "5 25"),
        (",5 / 1.204,5 / -3", "--decimal ,", "1204.5"),
        ("[4,5, 6,25, 2,5]", "--decimal ,", "7"),
        ("x 1 / 4 / 6 / 5 / y", "--lines 2:4", "9"),
        ("Coins / 4 / 6 / 5 / y", "--lines :4", "9"),
        ("1 / a = [4, 6, 5]", "--lines 2:99", "9"),
        ("Tag;v / Mo;4,5 / Di;6,25 / Mi;2,5", V, "7"),
        ("Tag\tv / Mo\t4,5 / Di\t6,25 / Mi\t2,5", V, "7"),
        ("v / 4,5 / 6,25 / 2,5", V, "7"),
        ("k;v / a;1,5E-03 / b;2,5E-03 / c;1,2E-03", V, "0.0027"),
        ('k,v / a,"1,204.5" / b,3 / c,"2,000"', V, "3204.5"),
        ("k;v / a;1.204,5 / b;3 / c;2.000", V, "3204.5"),
        ("k;v / a;1.200 / b;1.000.000 / c;3", V, "1000000"),
        ("k;v / a;1.200 / b;2 / c;0.125", V, "2"),
        ("k;v / a;1\xa0204,5 / b;3 / c;2 000", V, "3204.5"),
        ("k;v / a;1'204.5", V, "1204.5"),
        ("k,v / a,$4.00 / b,-$6.00 / c,$2.50", V, "6.5"),
        ("k;v / a;4,00 € / b;6,00 € / c;2,50 €", V, "6.5"),
        ("k,v / a,1.200 / b,3.400 / c,2.500", V, "3.7"),
        ("k,v / a,4 /  / b,6 / c,5", V, "9"),
        ("``` / k,v / a,4 / b,6 / c,5 / ```", V, "9"),
        ("# t v / 0 4 / 1 6 / 2 5", V, "9"),
        ("# v,t / 4,0 / 6,1 / 5,2", V, "9"),
        ("# t, v / 0 4 / 1 6 / 2 5", V, "9"),
        ("# t v / 0,4 / 1,6 / 2,5", V, "9"),
        ("# v / 4 / 6 / 5", V, "9"),
        ("# v w / 1 4 0 / 2 6 0 / 3 5 0", V, "9"),
        ("# made today / # t v / # s V / 0 4 / 1 6 / 2 5", V, "9"),
        ("X,v,Start, / Sequence,Volt,-1e-03, / 0,4, / 1,6, / 2,5,", V, "9"),
        ('"T","v" / "TS","W/m^2" / "","Avg" / "2024-01-01",4 / "2024-01-02",6', V, "6"),
        ("t,v,u / s,m/s,V / 0,4,1 / 1,6,1 / 2,5,1", V, "9"),
        ("Tag;v / ;kWh / Mo;4 / Di;6 / Mi;5", V, "9"),
        ("k,v / Ann,4 / Bob,6 / Maxi,3", V, "7"),
        ("k,v / a,4 / b,6 / c,10", V, "14"),
        ("k,v / a,4 / b,6 / c,3 / d,14", V, "20"),
        ("k,v / a,0 / b,0 / c,0 / d,0", V, "0"),
        ("t,v / 1,4 / 2,6 / 3,3 / 4,13 / 5,1", V, "19"),
        ("k,v / Q1 total,4 / Q2 total,5", V, "5"),
        ("k,v / Heat,8 / Total Recall,7 / Up,1", V, "9"),
        ("k,v / Total Recall,7 / Heat,8 / Dim Sum,4", V, "11"),
        ("k,v / Min,1 / Max,4 / Min,2 / Max,6", V, "10"),
        ("v,w / 1,2 /  / w,v / 0,4 / 0,6 / 0,5", f"{V} --lines 5:", "9"),
        ("v,w / " + "1,2 / " * 400 + "w,v / 0,4 / 0,6 / 0,5", f"{V} --lines 403:", "9"),
        (",0 / 0,4 / 1,6 / 2,5", "--column 0 --lines 3:", "6"),
    ],
    ids=lambda value: ascii(value[:40]),
)
def test_what_is_read(backend, rob, text, flags, totals):
    status, out, err = rob(text, flags)
    assert (status, out.split()) == (0, totals.split()), err
    assert all("skipped" in note for note in err.splitlines())


@pytest.mark.parametrize(
    ("text", "flags", "readings"),
    [
        ("4,5 / 6,25 / 2,5", "", {"--decimal ,": "7", "--layout lines": "5 25 5"}),
        ("price / 4,5; / 6; / 2,5;", "", {"--decimal ,": "7"}),
        ("``` / 4,5 / 6,25 / 2,5 / ```", "", {"--decimal ,": "7"}),
        (",".join(map(str, range(30_000))) + " / " + "1," * 30_000, "", {"--lines 2:": "15000"}),
        ("1,5E-03 / 2,5E-03 / 1,2E-03", "", {"--decimal ,": "0.0027"}),
        ("12,500 / 13,400 / 11,250", "", {"--decimal ,": "23.75", "--layout lines": "500 400 250"}),
        ("12,500 / 13,400", "--decimal .", {"--layout lines": "500 400"}),
        ("1.204,5 / 3,5", "", {"--decimal ,": "1204.5"}),
        ("4,5;6,25;2,5", "", {"--decimal ,": "7", "--layout row": "35"}),
        ('"4,5","6,25","2,5"', "", {"--decimal ,": "7"}),
        ("1.200 / 950 / 2.400", "", {"--decimal ,": "3600", "--decimal .": "950"}),
        ("1.200\t950\t2.400", "", {"--decimal ,": "3600"}),
        ("k\tv / a\t1.200 / b\t950 / c\t2.400", V, {"--decimal ,": "3600", "--decimal .": "950"}),
        ("k\tv / a\t950 / b\t1 / c\t2 / d\t2.400", V, {"--decimal ,": "3350"}),
        ("k\tv\tw / a\t1.234\t0,5 / b\t2.345\t1", V, {"--decimal ,": "2345"}),
        ("k,v / a,1.234 € / b,2.345 €", V, {"--decimal ,": "2345", "--decimal .": "2.345"}),
        ("1.200;3.400;2.500", "", {"--decimal ,": "3700", "--decimal .": "3.7"}),
        ("k;v / a;1.200 / b;3.400 / c;2.500", V, {"--decimal ,": "3700", "--decimal .": "3.7"}),
        ('k,v / a,"1,200" / b,3 / c,5', V, {"--decimal .": "1205", "--decimal ,": "6.2"}),
        (f"{TABLE} / Summe;13", V, {"--lines 2:4": "7", "--lines 2:5": "19"}),
        (f"{TABLE} / ;13", V, {"--lines 2:4": "7"}),
        (f"{TABLE} / Average;4,33", V, {"--lines 2:4": "7"}),
        ("k,v / Good,9 / Poor,7 / Average,3", V, {"--lines 2:3": "9", "--lines 2:4": "12"}),
        (f"{TABLE} / Total;13 / Min;3 / Max;6 /  / Source: us", V, {"--lines 2:4": "7"}),
        (f"{TABLE} / 合计：;12", V, {"--lines 2:4": "7"}),  # noqa: RUF001
        (f"{TABLE} / Max;6", V, {"--lines 2:4": "7"}),
        (f"{TABLE} / Total général;12", V, {"--lines 2:4": "7"}),
        ("k;v / Average;4,3 / a;4 / b;6 / c;3", V, {"--lines 3:5": "7"}),
        ("k;v / a;4 / b;6 / Total sales;10", V, {"--lines 2:3": "6"}),
        (f"{TABLE} / Min;3 / Max;6 / StdDev;1,53", V, {"--lines 2:4": "7"}),
        (f"{TABLE} / Média;4,33", V, {"--lines 2:4": "7"}),
        ("k,w,v / a,1,4 / b,9,6 / c,1,3 / Average,,5.5", V, {"--lines 2:4": "7"}),
        *((f"k;v / a;4 / b;6 / {word};10", V, {"--lines 2:3": "6"}) for word in ("총합계", "Som")),
        (f"{TABLE} / d;", V, {"--lines 2:4": "7"}),
        (f"{TABLE} / Yhteensä;13 / Source;us", V, {"--lines 2:4": "7"}),
        ('k;v / a;4 / "b / c";6 / Total;1', V, {"--lines 2:4": "6"}),
        ("k;v / Alles;13 / a;4 / b;6 / c;3", V, {"--lines 3:5": "7", "--lines 2:5": "19"}),
        ("k;v / Total;12 / a;4 / b;6 / c;3 / Mean;4", V, {"--lines 3:5": "7"}),
        ("k,v / a,4.25 / b,6.12 / c,3.31 / x,14", V, {"--lines 2:4": "7.56"}),
        ("k,v / a,33.3 / b,33.3 / c,33.3 / x,100.0", V, {"--lines 2:4": "66.6"}),
        (f"k,v / a,0.1 / b,0.2 / c,0.3 / x,{0.1 + 0.2 + 0.3}", V, {"--lines 2:4": "0.4"}),
        ("k,v / " + "a,1 / " * 600 + "x,600", V, {"--lines 2:601": "300"}),
        ("k,v / Heat,7 / Total Recall,7 / Up,1", V, {"--lines 2:4": "8"}),
        ("k,v / Mo,closed / Tu,4 / We,6", V, {"--lines 3:4": "6"}),
        ("v / 4 /  / 6", "", {"--layout row": "6"}),
        ("3 9 1 2 / 2 5 6", "", {"--layout lines": "11 8", "counted": "11 6"}),
        ("1 / 3 / 5 / 1 / 2", "", {"--layout row": "8", "tests": "7"}),
        ("0,1,2,3 / 4,6,2,3", "", {"--lines 2:": "9", "--lines 1:": "4 9"}),
        ('"0"\t"1" / 4\t6', "", {"--lines 2:": "6"}),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_a_refusal_names_the_flags_that_settle_it(backend, rob, text, flags, readings):
    message = rob(text, flags).refusal()
    for flag, totals in readings.items():
        assert flag in message
        flag = flag if flag.startswith("--") else f"--layout {flag}"
        assert rob(text, f"{flags} {flag}").out.split() == totals.split()


@pytest.mark.parametrize(
    ("text", "flags", "cause"),
    [
        *((f"v / {rows}", V, "missing") for rows in ("4 /  / 6", " / 4", '4 / ""', "#NV / 4")),
        *((text, "", "missing") for text in ('"" / 4 / 6 / 3', '4 / ""', "#NV / 4 / 6", "### / 4")),
        ("t,v / 0,NA / 1,4", V, "missing"),
        ("t,v / 0,over / 1,4", V, "line 2: 'over' is not a number"),
        ("v / <0.5 / 4", V, "line 2: '<0.5' is not a number"),
        ("k;v / a;4 / Zwischensumme;4 / b;1", V, "line 3: 'Zwischensumme' marks a total; remove"),
        (f"{TABLE} / ;13 / d;1", V, "line 5: this sums up the rows above; remove"),
        ("k;v / a;4 / b;6 / Average;5 / c;1 / d;3 / Average;2", V, "line 4: 'Average' marks a"),
        ("k;v / Total North;5 / a;4 / b;1 / Total South;5 / c;3", V, "line 5: this sums up"),
        ("k;v / " + "a;1 / " * 70 + "Total income;70 / b;3", V, "line 72: this sums up"),
        ("k;v / a;4,5 / b;2.5", V, "line 3: '2.5' does not fit the decimal mark ','"),
        ("k;v / a;4,5", f"{V} --decimal .", "does not fit"),
        ("k;v / a;$4 / b;€5", V, "line 3: the column mixes $ and €"),
        ("k;v / a;4%", V, "'4%' is not a number"),
        ("4,5 / 2.5", "--decimal ,", "line 2: '2.5' is not a number with a decimal comma"),
        ("4,5,6", "--decimal ,", "'4,5,6' is not a number with"),
        (",0,1 / 0,4,6", "", "choose one with --column: '0', '1'"),
        ("# t v / 0 4 / 1 6", "", "choose one with --column: 't', 'v'"),
        ("v / 4", "--lines 1:", "line 1: 'v' is not a number"),
        ("4", "--lines 2:", "is empty"),
        ("v / 4", f"{V} --lines 3:", "holds no numbers"),
        ("v / 4", f"{V} --lines 1:", "no column is named"),
        *(("4", f"--lines {span}", "write FIRST:LAST") for span in ("2", "0:3", "3:2", "a:")),
        ("4", "--lines 1: 5 6", "--lines needs a file"),
        ("v / 4", f"{V} --header 2 --lines 2:", "above --lines"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_other_refusals(rob, text, flags, cause):
    assert cause in rob(text, flags).refusal()


def test_a_decimal_comma_that_shows_late_is_never_read_as_a_point(cli):
    text = "k\tv\n" + "a\t1.200\n" * columns.BATCH + "b\t0,5\n"
    assert "pass --decimal ,\n" in cli("rob", "--column", "v", stdin=text).refusal()
    total = cli("rob", "--column", "v", "--decimal", ",", stdin=text).out
    assert total == f"{600 * columns.BATCH}.5\n"


def test_long_lines_that_each_fit_a_count(cli, monkeypatch):
    monkeypatch.setattr(scanner, "CHUNK", 16)
    monkeypatch.setattr(layouts, "OPENING", 10)
    text = ("30" + " 1" * 30 + "\n") * 3
    assert "--layout lines or counted" in cli("rob", stdin=text).refusal()
    for other in (text + "5 1", text + "5 1\n1 1"):
        assert cli("rob", stdin=other).out.split()[:4] == ["45", "45", "45", "5"]


def test_every_case_may_start_within_the_opening(cli, monkeypatch):
    monkeypatch.setattr(layouts, "OPENING", 4)
    assert cli("rob", stdin="2\n2\n4 6\n2\n5 1").out == "6\n5\n"
    assert "lone numbers are mixed" in cli("rob", stdin="1\n2\n4 6\n2\n5 1").refusal()


def test_decimal_commas_wherever_the_chunks_end():
    draw = Random(0)
    for gap in ("\n", ";", " ", ", "):
        cents = [draw.randint(-(10**6), 10**6) for _ in range(30)]
        cells = (f"{n / 100:,.2f}".translate(str.maketrans(".,", ",.")) for n in cents)
        assert read_every_way(gap.join(cells), None, ",") == [[Fraction(n, 100) for n in cents]]


def test_generated_columns_are_read_rightly_or_left_to_the_decimal_mark(backend, cli):
    draw, doubts = Random(0), 0
    for _ in range(200):
        places, mark, delimiter = draw.randrange(5), draw.choice(".,"), draw.choice(",;\t")
        group = draw.choice(["", " ", ".,".strip(mark)])
        if delimiter != ";" and (mark, group) == (",", "."):
            continue  # here a point is a decimal mark
        digits = [draw.randint(0, 10 ** draw.randint(1, 8)) for _ in range(3)]
        marks = str.maketrans({".": mark, ",": group})
        cells = [f"{n / 10**places:,.{places}f}".translate(marks) for n in digits]
        text = f"k{delimiter}v\n" + "".join(f'a{delimiter}"{cell}"\n' for cell in cells)
        result = cli("solve", "--json", "--column", "v", stdin=text)
        if result.status:
            assert f"--decimal {mark}" in result.err
            doubts += 1
            result = cli("solve", "--json", "--column", "v", "--decimal", mark, stdin=text)
        scores = json.loads(result.out, parse_float=Fraction)
        assert scores["first"] + scores["second"] == Fraction(sum(digits), 10**places), text
    assert 0 < doubts < 20


def test_a_file_that_is_not_text_is_told_what_it_is(cli):
    sheet, array = io.BytesIO(), io.BytesIO()
    with zipfile.ZipFile(sheet, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", str([*range(100)]))
    np.save(array, [4, 6])
    files = {"spreadsheet": sheet.getvalue(), "NumPy": array.getvalue()}
    for kind, data in (files | {"compressed": gzip.compress(b"4 6")}).items():
        for flags in ([], ["--column", "v"]):
            message = cli("rob", *flags, stdin=data).refusal()
            assert kind in message
            assert "--encoding" not in message
