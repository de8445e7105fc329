"""`coinsrow.capi`, from another package's Cython and from Numba."""

import ctypes
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import naive
import numpy as np
import pytest
from processes import SANITIZED, optional

ROWS = [naive.shaped(s, n, 10**12) for s in naive.SHAPES[::3] for n in (1, 2, 9, 1024, 1025, 5000)]


def totals(row):
    return list(naive.scores(row, naive.stack_margin(row))[:2])


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    optional("Cython")
    folder = shutil.copytree(Path(__file__).with_name("client"), tmp_path_factory.mktemp("c") / "c")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CFLAGS", "-O0")  # builds in a third of the time
        subprocess.run([sys.executable, "setup.py", "build_ext", "-i"], cwd=folder, check=True)
        patch.syspath_prepend(folder)
        return __import__("client")


@pytest.mark.parametrize("circular", [False, True])
def test_from_a_cython_package(client, circular):
    for row in ROWS:
        wanted = [0, *totals(row)], [0, naive.rolling_rob(row, circular)]
        assert client.play(np.array(row), len(row), circular) == wanted


def test_the_codes(client):
    most = np.full(3, 2**63 - 1)
    assert client.CODES == (0, 1, 3)
    assert client.play(most, 0, True) == ([0, 0, 0], [0, 0])
    assert client.play(most, 2, False) == ([0, 2**63 - 1, 2**63 - 1], [0, 2**63 - 1])
    assert client.play(most, 3, False) == ([1, -7, -7], [1, -7])
    assert client.play(most, -1, False) == ([3, -7, -7], [3, -7])


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="it needs an alarm")
def test_a_signal_waits_until_the_call_is_over(client):
    """A long row would otherwise check for it, and the exception would be lost."""

    def ring(*_):
        raise TimeoutError

    row, found = np.zeros(2**28, np.int64), []  # pages that are never written take no memory
    earlier = signal.signal(signal.SIGPROF, ring)
    try:
        with pytest.raises(TimeoutError):  # noqa: PT012
            signal.setitimer(signal.ITIMER_PROF, 0.02)  # CPU time, so it falls within the call
            found.extend(map(client.play, [row], [len(row)], [False]))
            for _ in range(10**9):
                pass
    finally:
        signal.signal(signal.SIGPROF, earlier)
    assert found == [([0, 0, 0], [0, 0])]


def test_from_numba():
    numba = optional("numba")
    pointer = ctypes.c_void_p
    signature = ctypes.CFUNCTYPE(ctypes.c_int, pointer, ctypes.c_ssize_t, pointer, pointer)
    solve = signature(numba.extending.get_cython_function_address("coinsrow.capi", "solve"))

    @numba.njit(nogil=True)
    def play(row, count):
        scores = np.zeros(2, np.int64)
        return solve(row.ctypes, count, scores.ctypes, scores[1:].ctypes), scores

    for row in ROWS:
        code, scores = play(np.array(row), len(row))
        assert (code, scores.tolist()) == (0, totals(row))
    if not SANITIZED:
        assert play(np.zeros(1, np.int64), 2**62)[0] == 2  # no memory for so many summaries
