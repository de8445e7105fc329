import linecache
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import naive
import numpy as np
import pytest
from processes import COINSROW, SANITIZED, posix_only, python

import coinsrow
from coinsrow._numeric import threads as sharing


@pytest.mark.parametrize("shape", ["random", "valley", "tied"])
def test_solve_is_the_same_on_any_number_of_threads(backend, shape):
    row = naive.shaped(shape, 600_001 if backend == "compiled" else 6001, 2**49)
    results = {coinsrow.solve(np.array(row), threads=threads) for threads in (1, 2, 7, 10**9)}
    assert results == {naive.scores(row, naive.stack_margin(row))}


@pytest.mark.parametrize("method", ["auto", "dp"])
def test_solve_many_is_the_same_on_any_number_of_threads(backend, method):
    rows = np.random.default_rng(0).integers(-99, 99, (9001 if backend == "compiled" else 41, 64))
    rows[::20] *= 2**56
    expected = [coinsrow.solve(row) for row in rows.tolist()]
    for threads in (1, 2, 5):
        assert coinsrow.solve_many(rows, method=method, threads=threads) == expected


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("shape", [(10**6,), (10**5, 10)])
def test_as_many_threads_start_as_were_asked_for(monkeypatch, threads, shape):
    started, start = [], sharing.start_new_thread
    monkeypatch.setattr(sharing.os, "cpu_count", lambda: 4)
    monkeypatch.setattr(sharing, "start_new_thread", lambda *a: started.append(a) or start(*a))
    function = coinsrow.solve if len(shape) == 1 else coinsrow.solve_many
    function(np.ones(shape, dtype=int), threads=threads)
    assert len(started) == threads - 1


def test_concurrent_calls_agree(backend):
    row = naive.shaped("random", 400, 10**9)

    def work(_):
        moves = coinsrow.optimal_moves(row)
        solved = coinsrow.solve(row), coinsrow.solve(row, method="dp"), coinsrow.table(row)[3, 99]
        return solved, coinsrow.review(row, moves), coinsrow.rob(row), coinsrow.solve_many([row])[0]

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(work, range(24))) == {work(0)}


@pytest.mark.skipif(SANITIZED, reason="ASan enlarges every frame")
def test_a_stack_of_128_kb_is_enough():
    code = """
        import threading, numpy
        from coinsrow import *
        floats = numpy.random.default_rng(0).normal(size=5000)
        rows = [floats, floats[:999], floats[:999].tolist(), (floats * 2**60).astype(int)[::2]]

        def work():
            for row in rows:
                solve(row), solve(row, method="dp"), rob(row), rob_plan(row), table(row)[1, -1]
                review(row, optimal_moves(row)), rob_many([row] * 2), solve_many([row] * 2)
            print("done")

        threading.stack_size(128 * 1024)
        threading.Thread(target=work).start()
    """
    assert python(code) == "done"


def test_a_helpers_error_reaches_the_caller(monkeypatch):
    monkeypatch.setattr(sharing.os, "cpu_count", lambda: 2)
    helper_ran = threading.Event()

    def work(start, stop):
        if threading.get_ident() == threading.main_thread().ident:
            assert helper_ran.wait(60)
        else:
            helper_ran.set()
            raise MemoryError

    with pytest.raises(MemoryError):
        sharing.share(work, 2, 1, 2)
    assert not sharing._failures_by_thread


@pytest.mark.parametrize("lines", range(1, 30))
def test_no_helper_outlives_an_interrupt_at_any_line(monkeypatch, lines):
    monkeypatch.setattr(sharing.os, "cpu_count", lambda: 3)
    countdown, returned, late = iter(range(lines, -1, -1)), threading.Event(), []

    def interrupt(frame, event, _):
        # A real signal is never handled between the end of a `with` body and its exit.
        text = linecache.getline(sharing.__file__, frame.f_lineno)
        counts = frame.f_globals is vars(sharing) and "with lock" not in text
        if event == "line" and counts and not next(countdown):
            raise KeyboardInterrupt
        return interrupt

    def work(start, stop):
        time.sleep(0.002)
        late.append(returned.is_set())

    earlier = sys.gettrace()
    with pytest.raises(KeyboardInterrupt):  # noqa: PT012
        sys.settrace(interrupt)
        sharing.share(work, 100, 1, 3)
    returned.set()
    sys.settrace(earlier)
    time.sleep(0.01)
    assert not any(late)


# Each would run for far longer than the test waits, and the alarm needs the GIL to be free.
ENDLESS = [
    "solve(wide_row, method='dp', circular=True)",
    "solve_many([wide_row] * 4, method='dp', threads=2)",
    "solve(numpy.broadcast_to(numpy.int8(1), 2**36), threads=2)",
    "rob(numpy.broadcast_to(1, 10**14))",
    "rob(numpy.broadcast_to(numpy.uint64(1), 10**14))",
    "rob_many(numpy.broadcast_to(1, (10**7, 10**4)), gap=2)",
]


@posix_only
@pytest.mark.parametrize("call", ENDLESS)
def test_ctrl_c_stops_a_kernel_and_its_threads(call):
    code = f"""if True:
        import os, signal, threading, numpy
        from coinsrow import *
        from coinsrow._numeric.threads import _failures_by_thread  # of the helpers at work
        signal.signal(signal.SIGINT, signal.default_int_handler)
        wide_row = numpy.full(10**6, 2**62)
        alarm = threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT))
        try:
            alarm.start()
            {call}
        except KeyboardInterrupt:
            alarm.join()
            print(len(_failures_by_thread))
    """
    assert subprocess.check_output([sys.executable, "-c", code], timeout=30) == b"0\n"


def test_a_long_call_works_while_python_shuts_down():
    code = """if True:
        import os, numpy, coinsrow
        class Last:
            def __del__(self, rob=coinsrow.rob, row=numpy.broadcast_to(1, 2**26), write=os.write):
                write(1, b"%d" % rob(row))
        coinsrow.rob([1])  # which loads the kernels
        last = Last()
    """
    assert subprocess.check_output([sys.executable, "-c", code], timeout=60) == b"%d" % 2**25


@posix_only
def test_ctrl_c_ends_a_command_with_130():
    with subprocess.Popen(
        [*COINSROW, "oeis", "A276165", str(10**15)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.communicate(timeout=60)[1], process.returncode) == (b"", 130)
