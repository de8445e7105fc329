"""Starts each program in a job object, which measures and kills it with all that it starts."""

import ctypes
import subprocess
import sys
from ctypes import c_size_t, c_uint64, c_void_p, sizeof

from coinsrow._checker.process.launch import Launch, Usage

assert sys.platform == "win32"

_KERNEL, _NATIVE = ctypes.WinDLL("kernel32"), ctypes.WinDLL("ntdll")
_KERNEL.CreateJobObjectW.restype = c_void_p
_CREATE_SUSPENDED = 4
_ACCOUNTING, _EXTENDED_LIMITS = 1, 9  # classes of a job's information


class Launcher:
    """Serves one program at a time."""

    _job: c_void_p | None = None

    def start(self, launch: Launch) -> None:
        self.close()
        given, output, errors = launch.streams
        with open(given, "rb") as stdin, open(output, "wb") as stdout, open(errors, "wb") as stderr:
            self._process = subprocess.Popen(
                launch.command,
                stdin=stdin,
                stdout=stderr if output == errors else stdout,
                stderr=stderr,
                cwd=launch.folder,
                env=launch.environment,
                creationflags=_CREATE_SUSPENDED,  # so that no child starts outside the job
            )
        self._job = c_void_p(_KERNEL.CreateJobObjectW(None, None))
        handle = c_void_p(vars(self._process)["_handle"])
        _KERNEL.AssignProcessToJobObject(self._job, handle)
        _NATIVE.NtResumeProcess(handle)

    def wait(self, seconds: float) -> tuple[int, Usage] | None:
        try:
            status = self._process.wait(seconds)
        except subprocess.TimeoutExpired:
            return None
        self.kill()
        return status, self.usage()

    def usage(self) -> Usage:
        """Its memory is the most that the job has had committed."""
        limits = (c_size_t * (18 if sizeof(c_size_t) == 8 else 28))()  # it ends with the peak
        _KERNEL.QueryInformationJobObject(self._job, _EXTENDED_LIMITS, limits, sizeof(limits), None)
        # User and kernel time come first, in units of 100 ns. The last but one of its 32-bit
        # counts is of the processes that are running.
        totals = (c_uint64 * 6)()
        _KERNEL.QueryInformationJobObject(self._job, _ACCOUNTING, totals, sizeof(totals), None)
        seconds = (totals[0] + totals[1]) / 10**7
        return Usage(seconds, held=limits[-1], threads=totals[5] & 0xFFFFFFFF)

    def kill(self) -> None:
        _KERNEL.TerminateJobObject(self._job, 1)
        self._process.kill()

    def close(self) -> None:
        """Ends the program too, if one is running."""
        if self._job:
            self.kill()
            self._process.wait()
            _KERNEL.CloseHandle(self._job)
            self._job = None
