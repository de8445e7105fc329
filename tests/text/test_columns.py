"""A named column of a CSV file."""

import io
from random import Random

import pytest

from coinsrow._text import Flags, TextError, columns


@pytest.fixture(autouse=True, params=[1, 2, columns.BATCH])
def _batch(request, monkeypatch):
    """With small batches, even a short file reaches the reader of plain rows."""
    monkeypatch.setattr(columns, "BATCH", request.param)


@pytest.mark.parametrize(
    "text",
    [
        "name,Value\nann,4\nbob,6\ncy,-2\ndi,3\n",
        '\ufeff"value";"note, free"\r\n4;"a\r\nb"\r\n;\r\n6;x\r\n-2\r\n3,\r\n'.replace("3,", "3;"),
        "Value of coins\n\nid\t VALUE \n1\t4\n2\t6\n3\t-2\n4\t3.0\n",
        "Value\nid,value\n1,4\n2,6\n3,-2\n4,3\n",
        "id value\n1  4\n2  6\n3 -2\n4  3\n",
        "value\n4\n6\n-2\n3\n",
        "value\n4\n6 \n-2\n03\n  \n",
        "Value,,\nid,value,2020\n1,4,0\n2,6,0\n3,-2,0\n4,3,0",
        "name,value\nvalue,4\nAllen,6\nSummer,-2\nTotality,3",
        "sex,age,value\nTotal,All,4\nTotal,All,6\nTotal,All,-2\nTotal,All,3",
    ],
)
def test_a_column_by_name(cli, text):
    assert cli("solve", "--column", "value", stdin=text)[:2] == (0, "first 9  second 2  margin 7\n")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Title\na,b\n1,2", "no column is named 'v'; the header has 'a', 'b'"),
        ("\n", "the input is empty"),
        ("v,v\n1,2", "several columns are named 'v'"),
        ("a,v\n1,2\n1,\n1,3", "line 3: the cell in column 'v' is empty"),
        ('v\n4\n""\n2', "line 3: the cell in column 'v' is empty"),
        ("a,v\n1,x", "line 2: 'x' is not a number"),
        ("a,v\n1,1,200", "line 2: 3 cells stand under a header of 2"),
        ("a,v\nx,1\nTotal,1", "line 3: 'Total' marks a total"),
        ("v,day\n4,Mon\n6,Tue\n10,Total", "line 4: 'Total' marks a total"),
        ("v,day\n10,TOTAL:\n4,Mon\n6,Tue", "line 2: 'TOTAL:' marks a total"),
        ("v,day\n4,Mon\n4,Subtotal\n6,Tue", "line 3: 'Subtotal' marks a total"),
        (",day,v\n0,Mon,4\n1,Tue,6\n,Total,10", "line 4: 'Total' marks a total"),
        ("day,v\nMon,4\nTue,6\nAll,10\n\n", "line 4: 'All' marks a total"),
        ('a,v\nx,1\n"y\nz",2\n\nw,x', "line 6: 'x' is not a number"),
        *((f'a,v\n1,1\n2,2\n3,"{cell}"\n4,4', "line 4: ") for cell in ("1 2", "1;2", "4,", ";4")),
        ('a,v\n"x,1\ny,2', "not valid CSV"),
        ("a,v\n", "holds no numbers"),
    ],
)
def test_column_refusals(cli, text, cause):
    assert cause in cli("solve", "--column", "v", stdin=text).refusal()


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (",0\n0,4\n1,6\n2,2\n3,3\n", "0"),  # a pandas Series
        (",0\n\n0,4\n\n1,6\n\n2,2\n\n3,3\n", "0"),
        ("0,1\n1,4\n1,6\n0,2\n0,3\n", "1"),
        ("Sales 2020\nid,2019,2020\n1,2020,4\n2,1,6\n3,1,2\n4,1,3\n", "2020"),
    ],
)
def test_a_column_named_by_a_number(cli, text, name):
    assert cli("solve", "--column", name, stdin=text).out == "first 9  second 6  margin 3\n"


@pytest.mark.parametrize("text", [",0\n0,\n1,6", "a,b\n1,\n0,4\n1,6", "4,6\n0,3\n1,2"])
def test_a_data_row_is_never_the_header(cli, text):
    assert cli("solve", "--column", "0", stdin=text).refusal()


def test_decimals_in_a_column(backend, cli):
    text = "id,v\n1,0.1\n2,0.25\n3,1e30\n4,0.001\n"
    assert cli("rob", "--column", "v", stdin=text).out == f"{10**30}.1\n"


def read(text, name, header=None):
    """The coins and the notes of a file whose lines are joined by " / "."""
    notes, stream = [], io.StringIO(text.replace(" / ", "\n"))
    parts = columns.read_column(stream, name, Flags(header=header), notes.append)
    return [coin for part in parts for coin in part], "\n".join(notes)


@pytest.mark.parametrize(
    ("text", "name", "coins"),
    [
        ("Sales v / v 2019 / 2 4", "v", [2]),
        ("Sales, 2020 / v,2020 / 2,4", "2020", [4]),
        ("Sales, 2020 / Region,2020 / N,4", "2020", [4]),
        ("Sales 2020 / 2019 2020 / 2 4", "2020", [4]),
        ("Sales 2020 / 2020 / 2 / 4", "2020", [2, 4]),
        ("Sales 1 / id 1 2 / a 4 5", "1", [4]),
        ("1 by region / 1 / 4 / 5", "1", [4, 5]),
        ("Sales,EUR / Rows,2 / v,1 / 4,5", "1", [5]),
        ("Sales / 2020 / 2 / 4", "2020", [2, 4]),
        ("Sales / 0 / 2 / 4", "0", [2, 4]),
        ("Sum of sales,Column Labels / Row Labels,2020 / N,5 / S,1", "2020", [5, 1]),
        (",Actual,Budget / Region,2019,2020 / N,4,5 / S,6,1", "2020", [5, 1]),
        (",sales,sales / year,2019,2020 / region,, / N,4,5 / S,6,1", "2020", [5, 1]),
        (",,sales / year,,2020 / region,town, / N,a,5 / S,b,1", "2020", [5, 1]),
        ('"v" "w" / "1" 4 5 / "2" 6 1', "v", [4, 6]),
        ('"v","w" / "a",4,5 / "b",6,1', "w", [5, 1]),
        ('"v","w" / "1",4,500', "w", [500]),
        ('"x" / "1" 4 / "2" 6', "x", [4, 6]),
        ("id,0 / 0,4 / 1,6", "0", [4, 6]),
        (",0 / a,0 / b,4", "0", [0, 4]),
        ("0 / 0 / 4", "0", [0, 4]),
        ("a,0,1 / 5,NA,1 / 6,2,4", "1", [1, 4]),
        ("name,born / ,1990 / bo,1985", "born", [1990, 1985]),
        ("name,v / ,7 / bo,2", "v", [7, 2]),
        (",v / a,2020 / b,4", "v", [2020, 4]),
        ("id,2020 / a,2000 / b,2020 / c,1999", "2020", [2000, 2020, 1999]),
    ],
)
def test_titles_and_headers(text, name, coins):
    assert read(text, name)[0] == coins


@pytest.mark.parametrize(
    ("text", "name", "readings"),
    [
        ("Sales 2020 / Region 2020 / N 4", "2020", {1: [2020, 4], 2: [4]}),
        ("region,sales,cost / ,2020,2020 / N,5,1 / S,1,1", "sales", {1: [2020, 5, 1], 2: [5, 1]}),
        (",Actual,Plan / Region,2019,2020 / N,4,5", "Plan", {1: [2020, 5], 2: [5]}),
        ("Sales v / Year 2020 / v 2019 / 2 4", "v", {1: [2020, 2019, 4], 3: [2]}),
        ("4,6 / 0,3 / 1,2", "0", {2: [1]}),
        ("Rows,2 / 10,20 / 4,5 / 6,1", "20", {2: [5, 1]}),
        ("Table,1 / 1, / 2, / 4,", "1", {2: [2, 4]}),
    ],
)
def test_doubt_names_both_lines_and_the_header_settles_it(text, name, readings):
    with pytest.raises(TextError, match=f"line 1 or line {max(readings)}; pass --header"):
        read(text, name)
    assert {line: read(text, name, line)[0] for line in readings} == readings


def test_generated_files_are_read_rightly_or_left_to_the_header():
    draw, doubts = Random(0), 0
    for _ in range(300):
        names = draw.choice([["v"], ["v", "w"], ["2020"], ["2019", "2020"], ["1", "2", "3"]])
        name, delimiter = draw.choice(names), draw.choice(",;\t ")
        rows = [draw.choices(range(6), k=len(names)) for _ in range(draw.randint(1, 3))]
        coins = [row[names.index(name)] for row in rows]
        if labels := draw.choice([None, "vNSv", range(4)]):
            names, rows = ["id", *names], [[labels[k], *row] for k, row in enumerate(rows)]
        title = draw.choice([[], ["Sales"], [f"Sales {name}"], ["Sales", name], ["Year", 2021]])
        text = " / ".join(delimiter.join(map(str, row)) for row in (title, names, *rows))
        assert read(text, name, 2)[0] == coins
        try:
            found = read(text, name)[0]
        except TextError as error:
            found, doubts = coins if "--header" in str(error) else error, doubts + 1
        assert found == coins, text
    assert doubts < 20


def test_the_header_option(cli):
    text = "a title\n" * 150 + "v\n4\n6\n"
    assert cli("rob", "--column", "v", "--header", 151, stdin=text).out == "6\n"
    for line, cause in [(1, "has 'a', 'title'"), (152, "has '4'"), (10**30, "has nothing")]:
        assert cause in cli("rob", "--column", "v", "--header", line, stdin=text).refusal()
    for options in (["--header", 1], ["--column", "v", "--header", 0]):
        assert "--header takes" in cli("solve", *options, stdin=text).refusal()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('"a","v" / "x",1,200', "3 cells stand under a header of 2"),
        ('a,v / "x, y",1,5', "3 cells stand under a header of 2"),
        ('"a","v" / "1",4,5 / "2",6', "line 3: 2 cells"),
        ("Sales / id,v / a, / b,4", "line 3: the cell in column 'v' is empty"),
        ("r,c,v / North,a,4 / North,b,6 / North Total,,10 / South,c,1", "line 4: this sums up"),
        ("r,v / a,4 / North total,4 / b,1", "line 3: this sums up"),
        ("r,v / a,4 / b,6 / c,1 / d,1 / Sum of North,12 / e,1", "line 6: this sums up"),
        ("r,v / Total Recall,9 / a,4 / b,1 / Total (North),5", "line 5: this sums up"),
        ("r,v / Q1 total,4 / Q2 total,3 / Total,5", "line 4: 'Total'"),
    ],
)
def test_shifted_cells_and_subtotals_are_refused(cli, text, cause):
    assert cause in cli("solve", "--column", "v", stdin=text.replace(" / ", "\n")).refusal()


@pytest.mark.parametrize("size", [3, 511, 512, 700])
def test_a_subtotal_is_found_whichever_batches_its_group_spans(cli, size):
    group = "a,2\n" * size
    text = f"name,v\n{group}North Total,1\n{group}South Total,{2 * size}\n{group}"
    refusal = cli("solve", "--column", "v", stdin=text).refusal()
    assert f"line {2 * size + 3}" in refusal
    assert "this sums up the rows above" in refusal


@pytest.mark.parametrize("cell", ["'4'", "`4`"])
def test_only_double_quotes_enclose_a_cell(cli, cell):
    assert "not a number" in cli("solve", "--column", "v", stdin=f"v\n1\n2\n{cell}\n3").refusal()
