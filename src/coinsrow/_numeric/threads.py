"""Shares a range of work among Python threads, for kernels that release the GIL."""

import os
from _thread import LockType, allocate_lock, get_ident, start_new_thread
from collections.abc import Callable
from contextlib import suppress
from itertools import product, repeat
from time import sleep

# For each helper thread, what has gone wrong in the call that it serves.
_failures_by_thread: dict[int, list[BaseException]] = {}


class _AbandonedError(Exception):
    pass


def stop_if_abandoned() -> None:
    """Ctrl-C reaches only the main thread, so long loops ask whether to go on."""
    if _failures_by_thread.get(get_ident()):
        raise _AbandonedError


def share(work: Callable[[int, int], object], count: int, per_task: int, threads: int) -> None:
    """Call work(start, stop) on pieces that cover range(count). The caller works too."""
    if threads == 1 or count <= per_task:
        work(0, count)
        return

    starts = range(0, count, per_task)
    waiting, lock = iter(starts), allocate_lock()
    failures: list[BaseException] = []

    def take_tasks() -> None:
        while not failures:
            with lock:
                start = next(waiting, None)
            if start is None:
                return
            work(start, min(start + per_task, count))

    def help_out(finished: LockType) -> None:
        _failures_by_thread[get_ident()] = failures
        try:
            take_tasks()
        except BaseException as error:
            failures.append(error)
        finally:
            del _failures_by_thread[get_ident()]
            finished.release()

    locks = [allocate_lock() for _ in range(min(threads, len(starts), os.cpu_count() or 1) - 1)]
    for finished in locks:
        finished.acquire()
    started: list[int] = []
    try:
        # extend() runs no bytecode, so Ctrl-C cannot land between starting a thread and
        # recording it. Thread.start() and Thread.join() can both lose a thread when interrupted.
        with suppress(RuntimeError):  # the system has no more threads, so fewer do the work
            started.extend(map(start_new_thread, repeat(help_out), zip(locks)))
        take_tasks()
        _wait_for(locks[: len(started)])
    except BaseException:
        failures.append(_AbandonedError())
        _wait_for(locks[: len(started)])
        raise
    if failures:
        raise failures[0]


def pipeline(work: Callable[[int, int], object], items: int, stages: int, threads: int) -> None:
    """Call work(item, stage) for each item's stages in turn, each after the item before it.

    Only a running thread takes an item, and in order, so the earliest one never has to wait.
    """
    passed, lock = [0] * items, allocate_lock()  # the lock also publishes what a stage wrote
    failed: list[BaseException] = []

    def must_wait(item: int, stage: int) -> bool:
        stop_if_abandoned()
        with lock:
            return item > 0 and passed[item - 1] <= stage

    def carry(start: int, stop: int) -> None:
        try:
            for item, stage in product(range(start, stop), range(stages)):
                while must_wait(item, stage):
                    if failed:
                        return
                    sleep(1e-4)
                work(item, stage)
                with lock:
                    passed[item] += 1
        except BaseException as error:
            failed.append(error)
            raise

    share(carry, items, 1, threads)


def _wait_for(locks: list[LockType]) -> None:
    for lock in locks:
        with lock:
            pass
