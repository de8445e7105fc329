"""pandas' labels and groups, and the columns of Arrow and polars, mean what their users expect."""

import itertools
import random

import numpy as np
import pandas as pd
import pytest
from processes import optional

from coinsrow import rob, rob_many, rob_mask, rob_plan, solve_many

pytestmark = pytest.mark.usefixtures("backend")
FRAME = pd.DataFrame({"t": [3, 1, 2, 0], "v": [9, 1, 1, 5], "ok": [False, True, True, True]})
SORTED = FRAME.sort_values("t")
SQUARE = pd.DataFrame([[9, 1, 1], [1, 1, 1], [1, 1, 9]])


@pytest.mark.parametrize(
    "call",
    [
        lambda: rob(SORTED.v, where=FRAME.ok),
        lambda: rob_plan(SORTED.v, positions=FRAME.index.to_series()),
        lambda: rob_mask(SORTED.groupby("ok").v, where=FRAME.ok),
        lambda: rob_many(SORTED.v, offsets=[0, 4], where=FRAME.ok),
        lambda: rob_many(SORTED[["t", "v"]], axis=0, where=FRAME[["t", "v"]] > 0),
        lambda: rob_many(FRAME[["t", "v"]], axis=0, where=FRAME[["v", "t"]] > 0),
        lambda: rob_many(SORTED[["t", "v"]], axis=0, where=FRAME[["ok"]]),
        lambda: rob_many(SORTED[["t", "v"]], axis=0, positions=FRAME.index.to_series()),
        lambda: rob_many(FRAME[["t", "v"]], where=pd.Series({"v": True, "t": False})),
    ],
)
def test_labels_in_another_order_are_refused(call):
    with pytest.raises(ValueError, match=r"labels of \w+ differ .*\.to_numpy\(\)"):
        call()


def test_equal_labels_and_none_are_taken_by_place():
    assert rob(SORTED.v, where=FRAME.ok.loc[SORTED.v.index]) == 6
    assert rob(SORTED.v, where=FRAME.ok.to_numpy()) == 10
    assert rob(SORTED.v.to_numpy(), where=FRAME.ok) == 10
    assert rob(SORTED.v, positions=pd.Index([0, 1, 5, 6])) == 14
    assert rob_many(FRAME[["t", "v"]], axis=0, where=FRAME[["ok"]]).tolist() == [2, 6]
    assert rob_many(SORTED[["t", "v"]], axis=0, positions=SORTED.t).tolist() == [4, 14]
    assert rob_many(FRAME[["t", "v"]], where=pd.Series({"t": True, "v": False})).tolist() == [
        *FRAME.t
    ]


def test_a_series_of_a_square_frames_rows_is_not_applied_across():
    allowed = pd.Series([False, True, True])
    with pytest.raises(ValueError, match=r"labels of the frame's rows.*\[:, None\]"):
        rob_many(SQUARE, axis=0, where=allowed)
    assert rob_many(SQUARE, axis=0, where=allowed.to_numpy()[:, None]).tolist() == [1, 1, 9]
    assert rob_many(SQUARE, axis=1, where=allowed).tolist() == [1, 1, 9]


def drawn_frame(draw, n=40):
    keys = [draw.choice(["a", "b", "d", None]) for _ in range(n)]
    days = [draw.choice([None, *range(9)]) for _ in range(n)]
    columns = {
        "k": keys,
        "j": [draw.randrange(3) for _ in range(n)],
        "c": pd.Categorical(keys, [*"dcba"]),
        "t": pd.to_datetime(days, unit="D"),
        "v": draw.sample(range(1, 999), n),  # all different, so each tells its place
    }
    return pd.DataFrame(columns, index=[draw.randrange(9) for _ in range(n)])


GROUPINGS = {
    "a key": lambda frame: frame.groupby("k"),
    "unsorted, with no key dropped": lambda frame: frame.groupby("k", sort=False, dropna=False),
    "two keys, as columns": lambda frame: frame.groupby(["k", "j"], as_index=False),
    "all categories": lambda frame: frame.groupby("c", observed=False),
    "categories and a key": lambda frame: frame.groupby(["c", "j"], observed=True),
    "a Grouper": lambda frame: frame.groupby(pd.Grouper(key="j")),
    "a Grouper that sorts": lambda frame: frame.groupby(pd.Grouper(key="j", sort=True)),
    "one that sorts a level": lambda frame: frame.groupby(pd.Grouper(level=0, sort=True)),
    "a list of Groupers": lambda frame: frame.groupby([pd.Grouper(key="j", sort=True), "k"]),
    "periods": lambda frame: frame.groupby(pd.PeriodIndex(frame.t, freq="D")),
    "days": lambda frame: frame.groupby(pd.Grouper(key="t", freq="2D")),
    "days and a key": lambda frame: frame.groupby([pd.Grouper(key="t", freq="2D"), "j"]),
    "resampled": lambda frame: frame.resample("2D", on="t"),
}


@pytest.mark.parametrize("name", GROUPINGS)
@pytest.mark.parametrize("seed", range(3))
def test_groups_are_those_that_pandas_yields_and_a_mask_is_in_the_frames_order(name, seed):
    frame = drawn_frame(random.Random(seed))
    groups = GROUPINGS[name](frame)["v"]
    rows = [group.tolist() for _, group in groups]
    taken = [row[house] for row in rows for house in rob_plan(row)]
    assert rob_many(groups).tolist() == rob_many(rows)
    assert rob_mask(groups).tolist() == frame.v.isin(taken).tolist()
    odd = [[value * (value % 2) for value in row] for row in rows]
    assert rob_many(groups, where=frame.v % 2 == 1).tolist() == rob_many(odd)


@pytest.mark.parametrize("key", [{"key": "j", "sort": True}, {"key": "t", "freq": "2D"}])
def test_a_grouper_may_be_used_again(key):
    grouper, frames = pd.Grouper(**key), [drawn_frame(random.Random(seed)) for seed in (0, 1)]
    for frame in (frames[0], frames[1].dropna().sort_values(key["key"]), frames[1], frames[0]):
        fresh = rob_mask(frame.groupby(pd.Grouper(**key)).v)
        assert rob_mask(frame.groupby(grouper).v).tolist() == fresh.tolist()


def test_a_column_of_lists_has_its_rows_along_axis_1():
    pl, pa, rows = optional("polars"), optional("pyarrow"), [[1, 2], [3, 4]]
    for column in (pl.Series(rows), pa.array(rows), pd.Series(rows)):
        assert rob_many(column, axis=1).tolist() == rob_many(column, axis=-1).tolist() == [2, 4]
        for call in (rob_many, rob_mask):
            with pytest.raises(ValueError, match="no axis 0"):
                call(column, axis=0)


@pytest.mark.parametrize("index", [None, "ok"])
def test_the_index_that_pandas_stores_in_arrow_is_no_coin(tmp_path, index):
    pa, pl, parquet = optional("pyarrow"), optional("polars"), optional("pyarrow.parquet")
    frame = (FRAME.set_index(index) if index else FRAME[["t", "v"]]).iloc[[3, 0, 1]]
    table = pa.table(frame)
    assert table.num_columns == 3
    parquet.write_table(table, tmp_path / "rows")
    forms = [table, table.to_batches()[0], table.to_reader(), parquet.read_table(tmp_path / "rows")]
    for rows in forms if index else [*forms, pl.read_parquet(tmp_path / "rows")]:
        assert solve_many(rows) == solve_many(frame) == [(5, 0, 5), (9, 3, 6), (1, 1, 0)]


@pytest.mark.parametrize("option", ["where", "positions"])
def test_an_endless_iterator_is_refused_once_it_passes_the_values(option):
    counter = itertools.count()
    endless = (True for _ in counter) if option == "where" else counter
    with pytest.raises(ValueError, match=f"{option} is limited to 3 entries"):
        rob([1, 2, 3], **{option: endless})
    assert next(counter) <= 5
    for nested in (itertools.repeat([True]), [itertools.repeat(True)]):
        with pytest.raises(ValueError, match=f"{option} is limited to 3 entries"):
            rob_many([[1, 2, 3]], **{option: nested})


@pytest.mark.parametrize("kind", ["timestamp[s]", "timestamp[us, tz=UTC]", "date32", "duration[s]"])
def test_times_in_arrows_memory_are_not_read_one_by_one(monkeypatch, kind):
    optional("pyarrow")
    monkeypatch.delattr("coinsrow._input.positions._seconds_of")
    days = np.array([0, 1, 3, 4], "m8[D]" if "duration" in kind else "M8[D]")
    times = pd.Series(days).astype(f"{kind}[pyarrow]")
    assert rob_plan([1, 2, 3, 4], positions=times, gap=np.timedelta64(1, "D")) == [1, 3]
