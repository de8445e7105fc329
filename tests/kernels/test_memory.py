"""Hostile timing, exhausted memory and leaks."""

import contextlib
import sys
import threading

import naive
import numpy as np
import pytest
from processes import needs_memory_cap, python

import coinsrow

CALLS = [
    coinsrow.solve,
    lambda row: coinsrow.solve(row, threads=2),
    lambda row: coinsrow.solve(row[:300], method="dp", circular=True),
    lambda row: coinsrow.solve_many([row, row[:16]]),
    lambda row: coinsrow.table(row)[0, 50],
    coinsrow.best_opening,
    lambda row: coinsrow.optimal_moves(row[:99], opponent="greedy"),
    coinsrow.optimal_moves,
    lambda row: coinsrow.review(row, "LR" * (len(row) // 2)),
    lambda row: coinsrow.rob(row, circular=True),
    coinsrow.rob_plan,
    lambda row: coinsrow.rob(row, gap=3, at_most=2, circular=True),
    lambda row: coinsrow.rob_mask(row, gap=2, count=len(row) // 4),
    lambda row: coinsrow.rob_mask(row, offsets=[0, 1, len(row)], ties="earliest"),
    lambda row: coinsrow.rob_many(row, offsets=[0, 1, len(row)]),
]


@pytest.mark.parametrize("size", [8, 50_000])
def test_a_list_that_shrinks_while_it_is_read(backend, size):
    class Saboteur:
        def __index__(self):
            row.clear()
            return 1

    row = [Saboteur(), *[1] * size]
    found = coinsrow.solve(row)
    assert found.first - found.second == found.margin in (0, 1)
    row = [Saboteur(), *[1] * size]
    assert coinsrow.solve_many([[1], row, row])[0] == (1, 0, 1)


@contextlib.contextmanager
def meanwhile(change):
    finished = threading.Event()

    def repeat():
        while not finished.is_set():
            change()

    thread = threading.Thread(target=repeat)
    thread.start()
    try:
        yield
    finally:
        finished.set()
        thread.join()


@pytest.mark.parametrize("dtype", [int, float])
def test_an_array_changed_by_another_thread(dtype):
    shapes = [("valley", 9), ("sorted", 2**63 - 1), ("extremes", 2**63 - 1), ("random", 99)]
    versions = [np.array(naive.shaped(shape, 40_000, largest), dtype) for shape, largest in shapes]
    row = versions[0].copy()
    with meanwhile(lambda: [np.copyto(row, version) for version in versions]):
        for _ in range(15):
            for call in CALLS:
                call(row)
            assert len(coinsrow.solve_many(row.reshape(-1, 16))) == 2500
    assert coinsrow.solve(row).margin == dtype(naive.stack_margin([*map(int, row)]))


def test_a_list_changed_by_another_thread():
    row = []
    with meanwhile(lambda: (row.extend(range(1000, 3000)), row.clear())):
        for _ in range(300):
            assert coinsrow.solve(row).margin >= 0
            assert coinsrow.solve_many([row, row])[1].margin >= 0


@needs_memory_cap
@pytest.mark.parametrize(
    "call",
    [
        "solve(vast)",
        "optimal_moves(vast[: 2 * 10**9])",
        "rob_plan(vast[: 10**10])",
        "solve_many(numpy.broadcast_to(1, (10**9, 4)))",
        "table(vast[: 10**7])",
        "oeis.terms('A276165', 0, 2**30)",
        "solve(range(2**31))",
    ],
)
def test_running_out_of_memory_is_a_memory_error(call):
    code = f"""
        import numpy, resource
        from coinsrow import *
        vast = numpy.broadcast_to(1, 10**15)
        used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + 2**26, used + 2**26))
        try:
            {call}
        except MemoryError:
            print(solve([1, 2]).first)
    """
    assert python(code) == "2"


def test_calls_and_errors_release_their_input(backend):
    large = 10**30
    rows = [np.arange(20), np.zeros((2, 2), int), list(range(20)), [large] * 4, [large, None]]
    before = [sys.getrefcount(item) for item in (large, *rows)]
    for index in range(len(rows)):
        for call in CALLS:
            with contextlib.suppress(TypeError, ValueError):
                call(rows[index])
    assert [sys.getrefcount(item) for item in (large, *rows)] == before


@needs_memory_cap
def test_repeated_calls_and_errors_do_not_grow():
    code = """
        import gc, sys
        from coinsrow import *
        from coinsrow._kernels import kernels
        read_numbers, residue = kernels().read_numbers, kernels().residue
        row = list(range(2**40, 2**40 + 300))
        calls = '''solve(row); solve(row, method="dp"); solve([2**62] * 9, circular=True)
            solve(row + [None]); solve(row + [2**70]); solve_many([row, [1], [2**62] * 6])
            solve_many([row, "x"]); table(row[:30]); optimal_moves(row); review(row, "L" * 300)
            review(row, "x"); table(row).solve_many([0], [9]); best_opening(row[:30])
            rob(row); rob_plan(row, count=9); rob([.1, 1e-300]); rob_many([row], gap=2)
            oeis.terms("A276165", 0, 99)
            solve([.1] * 2000); solve_many([[.1], [1e-300, 1]], circular=True); rob_many([row])
            residue(row); read_numbers(" 1000.5" * 99, 0)
            read_numbers(" 1 x", 0)'''
        calls = [compile(c.strip(), "", "eval") for c in calls.replace("\\n", ";").split(";")]

        def use(times):
            for turn in range(len(calls) * times):
                try:
                    eval(calls[turn % len(calls)])
                except (TypeError, ValueError):
                    pass
            gc.collect()
            data_pages = int(open("/proc/self/statm").read().split()[5])
            return sys.getallocatedblocks(), data_pages

        before, after = use(2000), use(2000)
        print(after[0] - before[0], after[1] - before[1])
    """
    objects, pages = map(int, python(code).split())
    assert objects < 500  # a leak in any one call would add 2000
    assert pages < 100


@needs_memory_cap
def test_the_default_method_adds_little_to_its_input():
    code = """
        import numpy, resource, coinsrow
        row = numpy.random.default_rng(0).integers(-10**9, 10**9, 10**7)
        coinsrow.solve(row[:5000])
        before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        coinsrow.solve(row), coinsrow.rob(row, circular=True)
        print((resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) * 1024 / row.nbytes)
    """
    assert float(python(code)) < 0.02


@needs_memory_cap
@pytest.mark.parametrize(
    ("call", "bytes_a_value"),
    [
        ("rob(row, gap=1000, circular=True), rob(row, gap=10**9, at_most=10**9), solve(row)", 0.3),
        ("rob_mask(row, gap=10, circular=True)", 2),
        ("rob_mask(row.reshape(-1, 10, 100), axis=1)", 2),
        ("rob_mask(row, gap=10, at_most=100)", 4),
        ("rob_mask(row, gap=10, count=len(row) // 400)", 8),
    ],
)
def test_the_robber_adds_little_to_a_row_of_wide_floats(call, bytes_a_value):
    code = f"""
        import numpy
        from coinsrow import *
        row = numpy.random.default_rng(0).normal(size=4 * 10**6)
        row[7] = 1e-300
        rob_mask(row[:5000].reshape(-1, 10))
        peak = lambda: int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) * 1024
        before = peak()
        {call}
        print((peak() - before) / len(row))
    """
    assert float(python(code)) < bytes_a_value
