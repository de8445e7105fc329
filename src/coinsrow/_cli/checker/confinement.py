"""Gives `grade` a runner whose confinement has been tried, or says what to change."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from tempfile import gettempdir

from coinsrow._checker.process.folders import temporary_folder
from coinsrow._checker.process.launch import Launch
from coinsrow._checker.process.runner import Runner
from coinsrow._checker.process.sandbox import Sandbox

_WAYS: list[type[Sandbox]] = []  # the strongest first
if sys.platform == "linux":
    from coinsrow._checker.process.bubblewrap import Bubblewrap
    from coinsrow._checker.process.unprivileged import UnprivilegedUser

    _WAYS = [Bubblewrap, UnprivilegedUser]

_FILES_TRIED = 50  # in each folder
# At the first path that can be read or, if it ends in /, written into, prints how many were left.
_PROBE = """
true > own || exit
for path; do
    case $path in
        */) true > "$path.coinsrow-probe";;
        *) true < "$path";;
    esac 2> /dev/null && echo $# && exit
    shift
done
"""
_APPARMOR = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
_CONTAINER_SIGNS = ("/.dockerenv", "/run/.containerenv")


@contextmanager
def confined_runner(confine: bool, private: Iterable[Path], megabytes: float) -> Iterator[Runner]:
    """No solution may reach the `private` paths, which need not exist yet."""
    if not confine:
        with Runner(megabytes) as runner:
            yield runner
        return
    private, causes = [path.resolve() for path in private], []
    for way in _WAYS:
        with temporary_folder() as scratch:
            try:
                sandbox = way(scratch, [Path.cwd(), Path(gettempdir()), *private])
                _probe(sandbox, private)
            except OSError as error:
                causes.append(f"{way.name}: {error}")
                continue
            with Runner(megabytes, sandbox) as runner:
                yield runner
            return
    raise ValueError(
        f"nothing was run, as there is no sandbox ({'; '.join(causes) or 'it needs Linux'})."
        f" {_advice()}; or add --no-sandbox, to run solutions with your own rights"
    )


def _probe(sandbox: Sandbox, private: list[Path]) -> None:
    """Raises OSError if nothing starts in it, and ValueError if it leaves something in reach."""
    with temporary_folder() as classmate, Runner(sandbox=sandbox) as runner:
        (classmate / "solution").touch()
        trials = {str(copy / "oeis.py"): copy for copy in sandbox.copies}
        for path in (*private, classmate):
            trials |= dict.fromkeys(_trials(path), path)
        done = runner.run(Launch(["/bin/sh", "-c", _PROBE, "sh", *trials], 60))
    if done.failed:
        raise OSError(" ".join(done.errors.split()) or done.details)
    if done.output:
        reached = list(trials)[-int(done.output)]
        path, deed = trials[reached], "write" if reached.endswith("/") else "read"
        if deed == "write":
            Path(reached, ".coinsrow-probe").unlink(missing_ok=True)
        raise ValueError(
            f"nothing was run, as a solution could {deed} {str(path)!r}; keep it in a folder that"
            " is closed to other users (chmod 700 FOLDER)"
        )


def _trials(path: Path) -> Iterator[str]:
    """Files of it to be read, and the folder in which it could be made or replaced."""
    within = (os.path.join(folder, name) for folder, _, names in os.walk(path) for name in names)
    files = (file for file in within if os.path.isfile(file) and not os.path.islink(file))
    yield from [str(path)] if path.is_file() else islice(files, _FILES_TRIED)
    yield os.path.join(next(each for each in (path, *path.parents) if each.is_dir()), "")


def _advice() -> str:
    if sys.platform != "linux":
        return "Grade as root in a Linux container"
    if any(map(os.path.exists, _CONTAINER_SIGNS)):
        return "In a container, grade as root, with TMPDIR open to all users"
    with suppress(OSError):
        if _APPARMOR.read_text().strip() == "1":
            return (
                "Install bubblewrap, and let it make user namespaces with the AppArmor rule in"
                " docs/sandbox.md, as Ubuntu 24.04 and later forbid them"
            )
    return "Install bubblewrap and allow user namespaces, or grade as root in a container"
