"""Starts programs through a supervisor."""

import marshal
import os
import re
import select
import subprocess
import sys
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from coinsrow._checker.process import supervisor
from coinsrow._checker.process.launch import Launch, Usage

assert sys.platform != "win32"


class Launcher:
    """Serves one program at a time."""

    def __init__(self) -> None:
        self._supervisor = subprocess.Popen(
            [sys.executable, "-I", "-S", supervisor.__file__],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        assert self._supervisor.stdin
        assert self._supervisor.stdout
        self._requests, self._replies = self._supervisor.stdin, self._supervisor.stdout

    def start(self, launch: Launch) -> None:
        request = [launch.command, launch.folder, launch.environment, launch.streams]
        self._requests.write(marshal.dumps([*request, launch.restrictions]))
        self._pid, error = map(int, self._reply())
        if error:
            raise OSError(error, os.strerror(error))

    def wait(self, seconds: float) -> tuple[int, Usage] | None:
        """Once it has ended: its status, which is negative for a signal, and what it used."""
        if not select.select([self._replies], [], [], seconds)[0]:
            return None
        status, used, peak = self._reply()
        return int(status), Usage(float(used), int(peak))

    def usage(self) -> Usage:
        is_linux = sys.platform == "linux"
        processes = _descendants(self._supervisor.pid) if is_linux else _group(self._pid)
        return Usage._make(map(sum, zip(Usage(), *processes, strict=True)))

    def kill(self) -> None:
        supervisor.kill(-self._pid)

    def close(self) -> None:
        """Ends the program too, if one is running."""
        with self._supervisor:
            self._supervisor.terminate()

    def _reply(self) -> list[bytes]:
        if not (reply := self._replies.readline().split()):
            raise ChildProcessError("the process that watched the program was killed")
        return reply


def _descendants(ancestor: int) -> list[Usage]:
    """Orphans come to the supervisor, so its descendants are the whole run."""
    stats = dict(supervisor.processes())
    children = defaultdict(list)
    for pid, fields in stats.items():
        parent = int(fields[1])
        children[parent].append(pid)
    family = children.pop(ancestor, [])
    for pid in family:
        family += children.pop(pid, [])
    return [_usage_of(pid, stats[pid]) for pid in family]


def _usage_of(pid: int, stat: list[bytes]) -> Usage:
    """proc(5) describes the fields. Libraries, which processes share, do not count as memory."""
    counts = defaultdict[bytes, int](int)
    # It may just have ended; or be another user's, which hides `io`.
    with suppress(OSError, IndexError):
        thread = os.listdir(f"/proc/{pid}/task")[-1]  # the first shows no memory once it has ended
        for name in (f"task/{thread}/status", "io"):
            text = Path(f"/proc/{pid}/{name}").read_bytes()
            counts.update({key: int(n) for key, n in re.findall(rb"(?m)^(\w+):\s+(\d+)", text)})
    ticks = sum(map(int, stat[11:15]))  # utime, stime, cutime and cstime
    kilobytes = counts[b"VmRSS"] - counts[b"RssFile"] + counts[b"VmSwap"]
    return Usage(
        seconds=ticks / os.sysconf("SC_CLK_TCK"),
        held=kilobytes * 1024,
        threads=int(stat[17]),
        written=counts[b"write_bytes"],
    )


def _group(leader: int) -> list[Usage]:
    table = subprocess.check_output(["ps", "-A", "-o", "pgid=", "-o", "time=", "-o", "rss="])
    return [
        Usage(_seconds(time), held=int(kilobytes) * 1024, threads=1)
        for group, time, kilobytes in map(bytes.split, table.splitlines())
        if int(group) == leader
    ]


def _seconds(time: bytes) -> float:
    """From a time as ps prints it, such as 1:02.50."""
    return sum(float(part) * 60.0**k for k, part in enumerate(reversed(time.split(b":"))))
