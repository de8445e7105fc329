"""The command line. A command's module is imported when it runs."""

import gc
import os
import sys
from importlib import import_module

import coinsrow
from coinsrow._cli.parser import COMMANDS, SOLVER
from coinsrow._cli.printing import describe, is_closed_pipe, report
from coinsrow._kernels import kernels


def main(arguments: list[str] | None = None) -> int:
    # Python's limit on digits would refuse to print a long sum. The reader has its own limit.
    sys.set_int_max_str_digits(0)
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # closed by the caller
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115
    status = 0
    try:
        status = _dispatch(sys.argv[1:] if arguments is None else arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = 130
    except (ValueError, OSError, ImportError, MemoryError) as error:
        if not is_closed_pipe(error):
            status = 2
            report(f"coinsrow: {describe(error)}", sys.stderr)
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:  # or Python would flush again at exit, fail, and exit with status 120
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    return status


def _dispatch(arguments: list[str]) -> int:
    name = arguments[0] if arguments else None
    if name in ("-h", "--help"):
        print("usage: coinsrow COMMAND [OPTIONS]\n       coinsrow --version\n\ncommands:")
        for command, job in COMMANDS.items():
            print(f"  {command:9}{job}")
        print("\n`coinsrow COMMAND --help` shows a command's options.")
        return 0
    if name == "--version":
        backend = f"{coinsrow.backend()} back end, vector instructions: {kernels().level}"
        print(f"coinsrow {coinsrow.__version__} ({backend})")
        return 0
    if name not in COMMANDS:
        problem = "a command is needed" if name is None else f"no command is named {name!r}"
        raise ValueError(f"{problem}; choose from {', '.join(COMMANDS)}, or see --help")
    folder = "solver" if name in SOLVER else "checker"
    module = import_module(f"coinsrow._cli.{folder}.{name}")
    gc.freeze()  # or Python would spend a tenth of a short run seeking garbage among the modules
    status: int = module.main(arguments[1:])
    return status
