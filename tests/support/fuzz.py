"""Fuzzes the compiled tokenizer and kernels against their twins, with atheris.

python tests/support/fuzz.py -max_total_time=120 -rss_limit_mb=2000 -timeout=20
"""

import contextlib
import io
import sys
from array import array
from operator import sub

import atheris

with atheris.instrument_imports(include=["coinsrow"]):
    from reader_check import read, read_every_way

    from coinsrow._kernels import kernels
    from coinsrow._kernels.contract import DECLINED, Rows, Spacing
    from coinsrow._kernels.game.fusion_twin import residue, solve_linear
    from coinsrow._kernels.game.twin import GameTwin
    from coinsrow._kernels.robber.twin import RobberTwin
    from coinsrow._text import Flags, TextError
    from coinsrow._text.columns import read_column

ALPHABET = "0123456789" * 3 + "    \n\n\n,,;;\t--+.e[]()\"'x\xa0\u2212\r"


def fuzz_text(data):
    layout = data.PickValueInList([None, None, "row", "lines", "counted", "tests"])
    if data.ConsumeBool():
        text = data.ConsumeUnicodeNoSurrogates(300)
    else:
        text = "".join(ALPHABET[byte % len(ALPHABET)] for byte in data.ConsumeBytes(300))
    read_every_way(text, layout)
    with contextlib.suppress(TextError):
        read(text, layout)
    with contextlib.suppress(TextError):
        list(read_column(io.StringIO(text, newline=None), "x", Flags(), lambda note: None))


def make_row(data):
    """Straight and zigzag stretches, so that a few bytes give a row of several blocks."""
    row = []
    while data.remaining_bytes() and len(row) < 6000:
        width = data.PickValueInList([1, 1, 4, 7, 8])
        start, slope, swing = data.ConsumeInt(width), data.ConsumeInt(1), data.ConsumeInt(1)
        length = data.PickValueInList([1, 1, 1, 2, 3, 60, 511, 1024, 1025])
        stay = data.PickValueInList([1, 2, 3])
        row += [start + k // stay * slope + k % 2 * (swing // 16) for k in range(length)]
    return [max(-(2**63), min(coin, 2**63 - 1)) for coin in row]


def fuzz_kernels(data):
    greedy, circular, width = data.ConsumeBool(), data.ConsumeBool(), data.ConsumeIntInRange(1, 70)
    coins = memoryview(array("q", make_row(data)))[:: data.PickValueInList([1, -1])]
    moves = "".join("LR"[coin % 2] for coin in coins[:200])
    spacing = Spacing(circular, gap=width % 4, quota=sys.maxsize, exact=False, earliest=greedy)
    plain, dp = (False, False, "linear"), (greedy, circular, "dp")
    linear = kernels().GameKernel(*plain, 1, sys.maxsize), GameTwin(*plain)
    robber = kernels().RobberKernel(spacing, 1, sys.maxsize), RobberTwin(spacing)
    for (kernel, twin), question, row, *more in [
        (linear, "score", coins),
        (linear, "moves", coins),
        (linear, "review", coins[:200], moves),
        (robber, "score", coins),
        (robber, "mask", coins),
        ((kernels().GameKernel(*dp, 1, width), GameTwin(*dp)), "score", coins[:width]),
    ]:
        answer = getattr(kernel, question)(Rows(row), *more)
        assert answer == getattr(twin, question)(Rows(row), *more), question

    around = [[3, -1, *find(coins)[1], 2] for find in (kernels().residue, residue)]
    assert sub(*solve_linear(around[0])) == sub(*solve_linear(around[1]))
    rows = tuple(coins[start : start + width].tolist() for start in range(0, 20 * width, width))
    (firsts, seconds, _), outcomes = linear[0].score_many(Rows(rows))
    for k, row in enumerate(rows):
        assert outcomes[k] == DECLINED or (firsts[k], seconds[k]) == solve_linear(row)


def fuzz(raw):
    data = atheris.FuzzedDataProvider(raw)
    (fuzz_text if data.ConsumeBool() else fuzz_kernels)(data)


if __name__ == "__main__":
    sys.set_int_max_str_digits(0)  # as the command line does
    atheris.Setup(sys.argv, fuzz)
    atheris.Fuzz()
