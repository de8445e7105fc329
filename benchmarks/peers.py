"""What coinsrow is measured against: the textbook loops in C, Numba, NumPy and plain Python."""

import ctypes
import os
import re
import subprocess
import tempfile
from pathlib import Path

import numba
import numpy as np

_folder = tempfile.TemporaryDirectory()
SCRATCH = Path(_folder.name)
COMPILER = os.environ.get("CC", "cc")


def _compile(name, *flags):
    source = Path(__file__).with_name("peers.c")
    command = [COMPILER, "-O3", "-march=native", *flags, source, "-o", SCRATCH / name]
    subprocess.run(command, check=True)
    return str(SCRATCH / name)


SCANF_PROGRAM = _compile("scanf", "-DCOIN=int64_t")
_libraries = {
    kind: ctypes.CDLL(_compile(f"{coin}.so", f"-DCOIN={coin}", "-shared", "-fPIC"))
    for kind, coin in (("i", "int64_t"), ("f", "double"))
}


def _call(name, *arguments):
    kind = arguments[0].dtype.kind
    function = getattr(_libraries[kind], name)
    function.restype = ctypes.c_double if kind == "f" else ctypes.c_int64
    return function(
        *(
            ctypes.c_void_p(a.ctypes.data) if isinstance(a, np.ndarray) else ctypes.c_int64(a)
            for a in arguments
        )
    )


def c_sum(coins):
    return _call("sum_in_streams", coins, len(coins))


def c_fusion(coins):
    return _call("fusion", coins, len(coins))


def c_rows(loop, rows):
    """`loop` is fusion, greedy or circle, which give margins, or rob."""
    results = np.empty(len(rows), dtype=rows.dtype)
    _call(f"{loop}_rows", rows, *rows.shape, results)
    return results


def c_ragged_rows(coins, offsets):
    margins = np.empty(len(offsets) - 1, dtype=coins.dtype)
    _call("ragged_rows", coins, len(margins), offsets, margins)
    return margins


def c_dp(coins):
    return _call("rolling_dp", coins, len(coins))


def c_rob(values, circular):
    return _call("rob", values, len(values), circular)


def c_mask(values, gap):
    n, mask = values.shape[-1], np.zeros(values.shape, bool)
    _call("mask_rows", values, values.size // n, n, gap, np.empty(n + gap + 1, values.dtype), mask)
    return mask


@numba.njit
def numba_dp(coins):
    n = len(coins)
    margins = np.zeros(n + 1, dtype=np.int64)
    for length in range(1, n + 1):
        rights = coins[length - 1 :]  # a plain index spares Numba its check for negative ones
        for i in range(n - length + 1):
            margins[i] = max(coins[i] - margins[i + 1], rights[i] - margins[i])
    return margins[0]


def numpy_dp(coins):
    n = len(coins)
    margins = np.zeros(n + 1, dtype=np.int64)
    for length in range(1, n + 1):
        by_left, by_right = (
            coins[: n - length + 1] - margins[1:],
            coins[length - 1 :] - margins[:-1],
        )
        margins = np.maximum(by_left, by_right)
    return margins[0]


def python_dp(coins):
    n = len(coins)
    margins = list(coins)
    for length in range(2, n + 1):
        for i in range(n - length + 1):
            margins[i] = max(coins[i] - margins[i + 1], coins[i + length - 1] - margins[i])
    return margins[0] if n else 0


def python_fusion(coins):
    stack = []
    for coin in coins:
        while len(stack) > 1 and stack[-2] <= stack[-1] >= coin:
            middle = stack.pop()
            coin += stack.pop() - middle
        stack.append(coin)
    stack.sort(reverse=True)
    return sum(stack[::2]) - sum(stack[1::2])


def python_a276165(count):
    return [python_dp([len(run) for run in re.findall("10*", bin(n))]) for n in range(count)]


def python_table(values, gap=1):
    """House Robber with its walk back."""
    best = [0] * (gap + 1)
    for house, value in enumerate(values):
        taking = best[house] + value
        best.append(taking if taking > best[-1] else best[-1])
    plan, house = [], len(values) - 1
    while house >= 0:
        if best[house + gap + 1] == best[house + gap]:
            house -= 1
        else:
            plan.append(house)
            house -= gap + 1
    return best[-1], plan[::-1]
