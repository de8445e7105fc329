"""Runs Python and the command line as separate processes."""

import os
import subprocess
import sys
import textwrap
from importlib import import_module

import pytest

COINSROW = [sys.executable, "-m", "coinsrow"]
EVERYTHING = bool(os.getenv("COINSROW_TEST_EVERYTHING"))
EMULATED = bool(os.getenv("COINSROW_TEST_EMULATED"))
SANITIZED = "libasan" in os.environ.get("LD_PRELOAD", "")

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and process groups")
needs_memory_cap = pytest.mark.skipif(
    sys.platform != "linux" or SANITIZED or EMULATED,
    reason="needs Linux's memory accounting, without ASan or QEMU",
)


def optional(name):
    """A package that some platforms lack. CI has them all, so there nothing is skipped."""
    return (import_module if EVERYTHING else pytest.importorskip)(name)


def run(command, stdin="", **environment):
    return subprocess.run(
        command,
        input=stdin,
        capture_output=True,
        text=True,
        env={**os.environ, **environment},
        timeout=300,
    )


def python(code, **environment):
    """What the code prints. It must succeed."""
    done = run([sys.executable, "-c", textwrap.dedent(code)], **environment)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def peak_growth(setup, calls):
    """By how many bytes the calls lift a new process's peak memory, whoever allocates it."""
    peak = "1024 * int(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    code = [setup, f"before = {peak}", calls, f"print({peak} - before)"]
    return int(python("\n".join(map(textwrap.dedent, code))))
