"""Rows to measure on, and ways to measure."""

import os
import shutil
import subprocess
import sys
import sysconfig
import time
from contextlib import contextmanager

import numpy as np
from peers import SCRATCH

from coinsrow import _kernels
from coinsrow._problems.game import games
from coinsrow._problems.robber import robbers

COMMAND = shutil.which("coinsrow", path=sysconfig.get_path("scripts"))
HARD_SHAPES = ("sorted", "valley", "hill", "sawtooth", "drifting", "tied", "valleys")


def shaped(shape, n, largest=10**9):
    row = np.random.default_rng(n).integers(-largest, largest + 1, n)
    if shape in ("sorted", "valley", "hill"):
        row.sort()
    if shape == "valley":
        return np.concatenate([row[::2][::-1], row[1::2]])
    if shape == "hill":
        return np.concatenate([row[::2], row[1::2][::-1]])
    if shape == "valleys":  # 244 in 10^6 coins, each with its own slope
        slopes = np.random.default_rng(n).integers(1000, 4000, n // 4096 + 1)
        return np.outer(slopes, np.abs(np.arange(4096) * 4 - 8191)).ravel()[:n]
    if shape == "sawtooth":
        return np.arange(n) % 1000
    if shape == "drifting":  # the alternating sum climbs steadily
        row[::2] += largest // 10
    return np.sign(row) if shape == "tied" else row


def race(*contenders, rounds=15, repeats=1, answer=lambda result: result):
    """The best time of each. They take turns, so that noise hits all alike, and must agree."""
    times, answers = [np.inf] * len(contenders), [None] * len(contenders)
    for _ in range(rounds):
        for place, contender in enumerate(contenders):
            start = time.perf_counter()
            for _ in range(repeats):
                result = contender()
            times[place] = min(times[place], (time.perf_counter() - start) / repeats)
            answers[place] = answer(result)
            del result
    agree(*answers)
    return times


def agree(first, *others):
    """Exactly, unless they are floats, which the peers round as they go."""
    same = np.allclose if np.asarray(first).dtype.kind == "f" else np.array_equal
    if not all(same(first, other) for other in others):
        raise SystemExit(f"the contenders disagree: {first} against {others}")


def output(command, path=os.devnull):
    with open(path, "rb") as stdin:
        return subprocess.run(command, stdin=stdin, stdout=subprocess.PIPE, check=True).stdout


def peak_bytes(command, path):
    """Started from a small process, since a child's peak begins at its parent's size."""
    launch = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    unit = 1 if sys.platform == "darwin" else 1024
    return int(output([sys.executable, "-c", launch, *command], path)) * unit


def extra_bytes(row, function="solve"):
    """How far solving the row lifts the peak memory of a new process that holds it."""
    np.save(SCRATCH / "row.npy", row)
    code = "import numpy, coinsrow, sys; coinsrow.{}(numpy.load(sys.argv[1])[:{}])"
    commands = (
        [sys.executable, "-c", code.format(function, n), SCRATCH / "row.npy"] for n in (999, None)
    )
    before, after = (peak_bytes(command, os.devnull) for command in commands)
    return max(0, after - before)


def text_file(*games):
    path = SCRATCH / "input.txt"
    with path.open("w") as file:
        for row in games:
            file.write(f"{len(row)}\n")
            for start in range(0, len(row), 10**6):
                file.write(" " if start else "")
                file.write(" ".join(map(str, row[start:][: 10**6].tolist())))
            file.write("\n")
    return path


def use_back_end(name):
    os.environ["COINSROW_BACKEND"] = name
    _kernels.kernels.cache_clear()
    vars(games).pop("get", None)
    vars(robbers).pop("get", None)


@contextmanager
def python_back_end():
    use_back_end("python")
    try:
        yield
    finally:
        use_back_end("compiled")
