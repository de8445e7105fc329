"""Runs users' programs within bounds of time, output and memory, and cleans up after them."""

import errno
import os
import shutil
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from functools import cached_property
from glob import glob
from math import inf
from pathlib import Path
from tempfile import gettempdir
from time import monotonic
from typing import Self

from coinsrow._checker.process.folders import bytes_in, read_plain, size_of, temporary_folder
from coinsrow._checker.process.launch import Launch, Usage, describe_status
from coinsrow._checker.process.sandbox import MOST_THREADS, Sandbox
from coinsrow._checker.verdict import (
    CRASH,
    ENDLESS_OUTPUT,
    SPARE_OUTPUT,
    TIME_OUT,
    TOO_LARGE,
    WRONG_FORMAT,
    Verdict,
    decode,
)

if sys.platform == "win32":
    from coinsrow._checker.process.windows import Launcher
else:
    from coinsrow._checker.process.posix import Launcher

_MOST_ERROR_OUTPUT = 1 << 26  # generous, since debugging output is no fault
_ERROR_TAIL = 1 << 18  # enough for the longest stack trace
_LOOKS_A_WEIGHING = 10  # of 0.01 s each; listing the processes costs far more than a look
_ROOM_TO_RUN, _ROOM_TO_COMPILE = 1 << 16, 1 << 26  # free bytes
_FORCING_COLOUR = ("FORCE_COLOR", "CLICOLOR_FORCE", "PYTHON_COLORS")  # Jupyter sets two of them

_Sizes = dict[Path, int]  # the most bytes of each output


class ToolError(OSError):
    """A language's tools are missing or do not work, which is no fault of any solution."""


class Runner:
    """Threads may share one. Leaving its block kills whatever still runs.

    With a cap on memory come caps on a run's threads and on the bytes that it writes.
    """

    def __init__(self, most_megabytes: float = inf, sandbox: Sandbox | None = None) -> None:
        self._most_megabytes, self.sandbox = most_megabytes, sandbox
        self._has_caps = most_megabytes < inf
        self._lock, self._is_open, self._is_cancelling = threading.Lock(), True, False
        self._launchers: list[Launcher] = []
        self._idle: list[Launcher] = []
        self._folders = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._is_open = False
        while self._launchers:
            self._launchers.pop().close()
        self._folders.close()

    def lasting_folder(self) -> Path:
        """An empty one, which is removed when the runner is left."""
        with self._lock:
            if not self._is_open:
                raise InterruptedError("the runner has been stopped")
            return self._folders.enter_context(temporary_folder())

    @contextmanager
    def cancelling(self) -> Iterator[None]:
        """Within this block, every run ends at once, as if it had timed out."""
        self._is_cancelling = True
        try:
            yield
        finally:
            self._is_cancelling = False

    @cached_property
    def stack_kilobytes(self) -> int | None:
        """What the system really grants a program. On Windows each has its own, linked in."""
        if sys.platform == "win32":
            return None
        granted = self.run(Launch(["/bin/sh", "-c", "ulimit -s"], 60)).output.strip()
        return int(granted) if granted.isdigit() else None

    def run(self, launch: Launch, text: str = "", most_output: int = SPARE_OUTPUT) -> Verdict:
        """Raises OSError where the machine is at fault, and not the program."""
        with temporary_folder() as scratch:
            verdict = self._run_in(scratch, launch, text, most_output)
        _check_room(verdict)
        return verdict

    def _run_in(self, scratch: Path, launch: Launch, text: str, most_output: int) -> Verdict:
        # Files, unlike pipes, cannot block either side, whoever is left holding them.
        given, printed, errors, own = (scratch / name for name in ("in", "out", "err", "run"))
        own.mkdir()
        printed.touch()
        errors.touch()
        for path in [given, own / launch.input_file] if launch.input_file else [given]:
            path.write_bytes(text.encode())
        written = own / launch.output_file if launch.output_file else printed
        prints = {"output": printed, "errors": errors, "nowhere": os.devnull}[launch.prints_to]
        launch = self._completed(launch, own, [str(given), str(prints), str(errors)])
        sizes = {printed: _MOST_ERROR_OUTPUT, errors: _MOST_ERROR_OUTPUT, written: most_output}
        with self.sandbox.confining(launch) if self.sandbox else nullcontext(launch) as confined:
            verdict = self._supervise(confined, sizes)

        output = read_plain(written if os.path.lexists(written) else printed, 0, most_output)
        if output is None and not verdict.failed:
            details = f"{launch.output_file or 'its output'!r} is a link, or no file to be read"
            verdict = verdict._replace(kind=WRONG_FORMAT, details=details)
        strays = set(glob("*", root_dir=own)) - {launch.input_file, launch.output_file}
        if strays and not output:
            verdict = verdict._replace(causes=(f"it wrote to {min(strays)!r}, which is not read",))
        tail = read_plain(errors, max(0, size_of(errors) - _ERROR_TAIL), _ERROR_TAIL)
        return verdict._replace(output=decode(output or b""), errors=decode(tail or b""))

    def _completed(self, launch: Launch, own: Path, streams: list[str]) -> Launch:
        folder, command = launch.folder or str(own), list(launch.command)
        if launch.input_file and launch.passes_input:
            command.append(str(own / launch.input_file))
        usual = self.sandbox.environment(folder) if self.sandbox else os.environ
        environment = {name: usual[name] for name in usual if name not in _FORCING_COLOUR}
        limits = {"RLIMIT_FSIZE": launch.most_written + 1, "RLIMIT_CORE": 0}
        return launch._replace(
            command=command,
            folder=folder,
            environment={**environment, **launch.environment},
            visible=[own.parent, *launch.visible],
            writable=launch.writable or [Path(folder)],
            streams=streams,
            restrictions={"limits": limits if self._has_caps else {}},
        )

    def _supervise(self, launch: Launch, sizes: _Sizes) -> Verdict:
        launcher, program = self._take_launcher(), launch.command[0]
        try:
            launcher.start(launch)
        except OSError as error:
            launcher.close()
            is_library = error.errno in (errno.ENOEXEC, errno.EACCES)  # its author built it so
            if self._has_caps and is_library:
                return Verdict(CRASH, f"it cannot be started: {error.strerror}")
            cause = f"{error.strerror or error}{'' if self.sandbox else _hint(program)}"
            raise OSError(f"cannot run {program!r}: {cause}") from None
        try:
            verdict = self._watch(launcher, launch, sizes)
        except BaseException as error:
            launcher.close()  # before the program's folder goes
            if isinstance(error, ChildProcessError) and self._is_open:  # the program did that
                return Verdict(CRASH, str(error), was_stopped=True)
            raise
        self._idle.append(launcher)
        return verdict

    def _take_launcher(self) -> Launcher:
        with self._lock:
            if not self._is_open:
                raise InterruptedError("the runner has been stopped")
            if self._idle:
                return self._idle.pop()
            self._launchers.append(launcher := Launcher())
            return launcher

    def _watch(self, launcher: Launcher, launch: Launch, sizes: _Sizes) -> Verdict:
        looks, used, peaks = 0, 0.0, Usage()
        started = computed = monotonic()
        overrun = fault = None
        while not (ending := launcher.wait(0.01)):
            if fault:  # it has been killed, and will soon end
                continue
            looks += 1
            if looks % _LOOKS_A_WEIGHING == 0:
                usage, now = launcher.usage(), monotonic()
                if usage.seconds != used:
                    used, computed = usage.seconds, now
                overrun = launch.overrun(now - started, used, now - computed)
                peaks = peaks.at_least(self._capped(launch, usage))
            if self._is_cancelling:
                overrun = "cancelled"
            fault = Verdict(TIME_OUT, overrun) if overrun else self._excess(launch, sizes, peaks)
            if fault:
                peaks = peaks.at_least(launcher.usage())  # a killed parent reports no children
                launcher.kill()
        status, usage = ending
        if self.sandbox and 128 < status < 128 + signal.NSIG:  # as a shell gives a signal
            status = 128 - status
        peaks = peaks.at_least(usage).at_least(self._capped(launch, usage))
        fault = fault or self._excess(launch, sizes, peaks)
        verdict = fault or (Verdict(CRASH, describe_status(status)) if status else Verdict())
        megabytes = peaks.held / 2**20
        return verdict._replace(seconds=peaks.seconds, megabytes=megabytes, was_stopped=bool(fault))

    def _capped(self, launch: Launch, usage: Usage) -> Usage:
        """What counts against the caps, with its files."""
        if not self._has_caps:
            return Usage()
        folders = self.sandbox.own_files(launch) if self.sandbox else launch.writable
        return usage.at_least(Usage(written=bytes_in(folders, launch.most_written)))

    def _excess(self, launch: Launch, sizes: _Sizes, usage: Usage) -> Verdict | None:
        for path, most in sizes.items():
            if size_of(path) > most:
                return Verdict(ENDLESS_OUTPUT, f"more than {most:,} bytes")
        if usage.held > self._most_megabytes * 2**20:
            return Verdict(TOO_LARGE, f"more than {self._most_megabytes:,.0f} MB")
        if usage.written > launch.most_written:
            return Verdict(ENDLESS_OUTPUT, f"more than {launch.most_written >> 20:,} MB in files")
        if usage.threads > MOST_THREADS:
            return Verdict(CRASH, f"more than {MOST_THREADS} processes and threads")
        return None


def _check_room(verdict: Verdict) -> None:
    """A full disk must not pass for the program's fault. The program's own files are gone by now.

    A compiler also removes what it could not finish, so its complaint counts if little is free.
    """
    full, disk = os.strerror(errno.ENOSPC), shutil.disk_usage(gettempdir())
    needed = _ROOM_TO_COMPILE if full.lower() in verdict.errors.lower() else _ROOM_TO_RUN
    if disk.total and disk.free < needed:
        raise OSError(errno.ENOSPC, full, gettempdir())


def _hint(program: str) -> str:
    if not os.path.isfile(program):
        return "; no shell is used, so give each word separately" if " " in program else ""
    # Windows looks in the current folder unasked, and calls every file executable.
    if sys.platform != "win32" and os.access(program, os.X_OK) and not os.path.dirname(program):
        return f"; write ./{program}"
    return "; if it is a source file, leave out the --"
