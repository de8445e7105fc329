"""A precompiled <bits/stdc++.h>, which saves two thirds of each C++ build in a class.

It is made from the compiler's own header alone, and a sandbox shows it read-only, so nothing passes
from one student to another. GCC uses it only where it means the same as the header itself.
"""

import subprocess
import threading
from collections import Counter
from pathlib import Path
from weakref import WeakKeyDictionary

from coinsrow._checker.process.runner import Runner

_BUILDS_WITHOUT = 2  # making it takes about as long as that many
_SOURCE = """
#ifdef __clang__
#error Clang would not look for the result
#else
#include <bits/stdc++.h>
#endif
"""

_Command = tuple[str, ...]
_lock = threading.Lock()
_requests = WeakKeyDictionary[Runner, Counter[_Command]]()
_folders = WeakKeyDictionary[Runner, dict[_Command, Path | None]]()


def precompiled_header(runner: Runner, command: _Command) -> Path | None:
    """The folder to search first, once this compiler with these flags has asked often enough.

    One thread makes it, and the others go without meanwhile.
    """
    with _lock:
        requests, folders = _requests.setdefault(runner, Counter()), _folders.setdefault(runner, {})
        requests[command] += 1
        is_due = requests[command] == _BUILDS_WITHOUT + 1
    if is_due:
        folders[command] = _made(runner, command)
    return folders.get(command)


def _made(runner: Runner, command: _Command) -> Path | None:
    folder = runner.lasting_folder()
    source, header = folder / "coinsrow_library.h", folder / "bits/stdc++.h.gch"
    source.write_text(_SOURCE)
    header.parent.mkdir()
    done = subprocess.run(
        [*command, "-x", "c++-header", str(source), "-o", str(header)],
        env=runner.sandbox.environment(str(folder)) if runner.sandbox else None,
        capture_output=True,
        check=False,
    )
    if done.returncode:
        header.unlink(missing_ok=True)
        return None
    for path in (folder, source, header.parent, header):
        path.chmod(0o755)
    return runner.sandbox.admit(folder) if runner.sandbox else folder
