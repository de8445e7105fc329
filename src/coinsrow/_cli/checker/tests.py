"""coinsrow tests"""

import os
import re
import sys
from contextlib import ExitStack
from pathlib import Path

from coinsrow._checker.cases.test_set import named_tests
from coinsrow._checker.judges.named import find_judge
from coinsrow._cli.checker.running import stopped_in_good_order, warn_if_slow
from coinsrow._cli.checker.saving import naming
from coinsrow._cli.checker.seeds import secret_seed
from coinsrow._cli.parser import Parser
from coinsrow._cli.printing import report
from coinsrow._cli.progress import Progress


def main(arguments: list[str]) -> int:
    parser = Parser("tests", "--judge NAME [OPTIONS] FOLDER")
    parser.add_judge()
    add = parser.add_argument
    add("folder", type=Path, metavar="FOLDER", help="made if need be; nothing is overwritten")
    parser.add_seed()
    add("--answer-suffix", default=".out", metavar="SUFFIX", help="default: .out; Kattis has .ans")
    options = parser.parse_args(arguments)
    judge, folder, suffix = find_judge(options.judge), options.folder, options.answer_suffix
    if not re.fullmatch(r"(\.\w+)+", suffix) or suffix.lower() == ".in":
        parser.error(f"--answer-suffix must be such as .ans, and not .in; not {suffix!r}")
    seed = secret_seed() if options.seed is None else options.seed
    warn_if_slow(judge)
    with stopped_in_good_order(), Progress(), ExitStack() as undo:
        count = 0
        for name, games in named_tests(judge, seed):
            _write(folder / f"{name}.in", judge.form.served.write(games), undo)
            _write(folder / f"{name}{suffix}", judge.answer(games), undo)
            count += 1
        undo.pop_all()
    report(f"{count} tests are in {str(folder)!r} (seed {seed})", sys.stderr)
    return 0


def _write(path: Path, text: str, undo: ExitStack) -> None:
    if os.path.lexists(path):
        raise ValueError(f"{str(path)!r} exists, so nothing was written; choose a new folder")
    for folder in reversed(path.parents):
        if not folder.is_dir():
            folder.mkdir()
            undo.callback(folder.rmdir)
    undo.callback(path.unlink, missing_ok=True)
    with naming(path):
        path.write_bytes(text.encode())
