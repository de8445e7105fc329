"""A small process that starts programs, one at a time, and outlives all that they start.

It runs as a script, and so imports nothing of coinsrow. A process apart solves three things:
Linux counts a parent's memory in its child's peak; a limit can only be set between fork and exec,
which is unsafe beside threads; and orphans come to it alone, so it may wait for any child.

Each request on standard input gets two replies: the pid and exec's errno, then the ending.
"""

import ctypes
import marshal
import os
import resource
import signal
import struct
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress

assert sys.platform != "win32"

_LIBC = ctypes.CDLL(None, use_errno=True)
_PR_SET_SECCOMP, _PR_SET_CHILD_SUBREAPER, _PR_SET_NO_NEW_PRIVS = 22, 36, 38
_SECCOMP_MODE_FILTER = 2
_LANDLOCK_CREATE_RULESET, _LANDLOCK_ADD_RULE, _LANDLOCK_RESTRICT_SELF = 444, 445, 446
_LANDLOCK_CREATE_RULESET_VERSION = _LANDLOCK_RULE_PATH_BENEATH = 1
_STACK = 1 << 30
_RSS_UNIT = 1 if sys.platform == "darwin" else 1024

_Request = tuple[list[str], str, dict[str, str], list[str], dict[str, object]]


def serve() -> None:
    signal.signal(signal.SIGTERM, _stop)
    if sys.platform == "linux":
        _LIBC.prctl(_PR_SET_CHILD_SUBREAPER, ctypes.c_ulong(1), 0, 0, 0)
    while True:
        request = marshal.load(sys.stdin.buffer)
        complaints, complain = os.pipe()  # exec closes it
        if not (pid := os.fork()):
            _become(complain, request)
        try:
            os.close(complain)
            error = os.read(complaints, 16)
            os.close(complaints)
            _reply(pid, int(error or 0))
            ending = _wait_for(pid)
        finally:
            _clear_up(pid)
        _reply(*ending)


def _stop(*_: object) -> None:
    """Once only: two threads may both ask, and a second exit would cut the clearing up short."""
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    sys.exit()


def _reply(*numbers: float) -> None:
    os.write(1, f"{' '.join(map(str, numbers))}\n".encode())


def _become(complain: int, request: _Request) -> None:
    """In the child: turns into the program, or writes an errno to `complain`. It never returns."""
    command, folder, environment, streams, restrictions = request
    try:
        os.setsid()
        for number, path in enumerate(streams):
            mode = os.O_RDONLY if number == 0 else os.O_WRONLY | os.O_APPEND
            os.dup2(os.open(path, mode), number)
        for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
            signal.signal(ignored_by_python, signal.SIG_DFL)
        with suppress(ValueError):  # macOS may refuse even what its hard limit allows
            _limit(resource.RLIMIT_STACK, _STACK, is_final=False)
        _restrict(**restrictions)  # type: ignore[arg-type]
        os.chdir(folder)
        os.execvpe(command[0], command, environment)
    except OSError as error:
        os.write(complain, b"%d" % (error.errno or 1))
    finally:
        os._exit(127)


def _restrict(
    limits: Mapping[str, int] = {},
    landlock: tuple[int, Sequence[tuple[str, int]]] | None = None,
    user: int | None = None,
    seccomp: bytes = b"",
) -> None:
    """`landlock` holds the rights to take away, and then those to give back beneath each path."""
    for name, most in limits.items():
        _limit(getattr(resource, name), most, is_final=True)
    if limits:  # if memory runs out, Linux is to kill the program and not the grader
        with suppress(OSError), open("/proc/self/oom_score_adj", "wb") as score:
            score.write(b"1000")
    if landlock or seccomp:
        _call(_LIBC.prctl, _PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    if landlock:
        _enter_landlock(*landlock)
    if user:
        os.umask(0o077)
        os.setgroups([])
        os.setgid(user)
        os.setuid(user)
    if seccomp:
        code = ctypes.create_string_buffer(seccomp)
        program = struct.pack("HP", len(seccomp) // 8, ctypes.addressof(code))
        _call(_LIBC.prctl, _PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, program, 0, 0)


def _enter_landlock(handled: int, rules: Sequence[tuple[str, int]]) -> None:
    ruleset = _call(_LIBC.syscall, _LANDLOCK_CREATE_RULESET, struct.pack("Q", handled), 8, 0)
    for path, rights in rules:
        place = os.open(path, os.O_PATH)
        rule = struct.pack("=Qi", rights & handled, place)
        _call(_LIBC.syscall, _LANDLOCK_ADD_RULE, ruleset, _LANDLOCK_RULE_PATH_BENEATH, rule, 0)
        os.close(place)
    _call(_LIBC.syscall, _LANDLOCK_RESTRICT_SELF, ruleset, 0)


def landlock_version() -> int:
    """0 where the kernel lacks Landlock, or a container withholds it."""
    with suppress(OSError):
        flags = _LANDLOCK_CREATE_RULESET_VERSION
        return _call(_LIBC.syscall, _LANDLOCK_CREATE_RULESET, 0, 0, flags)
    return 0


def _call(function: Callable[..., int], *arguments: int | bytes) -> int:
    result = function(*(ctypes.c_long(a) if isinstance(a, int) else a for a in arguments))
    if result < 0:
        raise OSError(ctypes.get_errno(), "a system call failed")
    return result


def _limit(kind: int, most: int, is_final: bool) -> None:
    hard = resource.getrlimit(kind)[1]
    soft = most if hard == resource.RLIM_INFINITY else min(most, hard)
    resource.setrlimit(kind, (soft, soft if is_final else hard))


def _wait_for(pid: int) -> tuple[int, float, int]:
    """Its status, CPU seconds and peak bytes, with those of the orphans that end meanwhile."""
    seconds, peak = 0.0, 0
    while True:
        ended, status, usage = os.wait4(-1, 0)
        seconds += usage.ru_utime + usage.ru_stime
        peak = max(peak, usage.ru_maxrss * _RSS_UNIT)
        if ended == pid:
            return os.waitstatus_to_exitcode(status), seconds, peak


def _clear_up(pid: int) -> None:
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM])
    kill(-pid)
    _end_children()
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGTERM])


def _end_children() -> None:
    with suppress(ChildProcessError):
        while True:  # killing a stray hands over its own children
            if not os.waitpid(-1, os.WNOHANG)[0]:
                for stray, fields in processes():
                    if int(fields[1]) == os.getpid():
                        kill(stray)
                os.wait()


def kill(pid: int) -> None:
    """A process, or by a negative number a group."""
    with suppress(ProcessLookupError, PermissionError):  # macOS says the latter of zombies
        os.kill(pid, signal.SIGKILL)


def processes() -> Iterator[tuple[int, list[bytes]]]:
    """On Linux, each pid with the fields of its `stat` that follow the name."""
    if sys.platform == "linux":
        for name in filter(str.isdigit, os.listdir("/proc")):
            # It may just have ended.
            with suppress(OSError), open(f"/proc/{name}/stat", "rb") as file:
                if fields := file.read().rpartition(b")")[2].split():
                    yield int(name), fields


if __name__ == "__main__":
    try:
        serve()
    finally:
        if sys.platform == "linux":  # the signal may have come just outside the inner `try`
            _end_children()
