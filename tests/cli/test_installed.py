"""Each command, as a process of the installed package. Python is the only toolchain."""

import re
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path

import pytest
from processes import COINSROW, run

from coinsrow._cli import main
from coinsrow._cli.parser import COMMANDS

FILES = {
    "tiny.toml": 'rule = "robber"\ninput = "row"\noutput = "{score}"\nsize = [1, 2]\n'
    'values = [1, 2]\nfunctions = ["best"]\n',
    "a.in": "2\n1 2\n",
    "a.out": "2\n",
    "right.py": "def best(row): return max(row)",
    "wrong.py": "input(); print(7)",
}
# A command's arguments, its status, and a part of what it prints.
CALLS = {
    "solve": ("4 6 2 3", 0, "first 9  second 6  margin 3"),
    "explain": ("4 6 2 3", 0, "best play: first 9  second 6"),
    "play": ("4 6 2 3", 0, "4 6 2 3"),
    "rob": ("--print houses 50 2 3 60", 0, "0 3"),
    "oeis": ("A276165 3", 0, "0 0\n1 1\n2 2\n"),
    "judges": ("", 0, "cses-1097"),
    "check": ("--judge tiny.toml a.in a.out", 0, "ok '2'"),
    "gen": ("--judge tiny.toml --size 2 --shape max", 0, "2\n2 2\n"),
    "stress": ("--judge tiny.toml wrong.py", 1, "expected '1', found '7'"),
    "tests": ("--judge tiny.toml --seed 5 data", 0, "tests are in 'data' (seed 5)"),
    "validate": ("--judge tiny.toml a.out", 3, "a.out"),
    "grade": ("--judge tiny.toml --no-sandbox right.py wrong.py", 0, "1 accepted, 1 wrong answer"),
}


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_does_its_work(command, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_bytes(text.encode())
    arguments, status, shown = CALLS[command]
    done = run([*COINSROW, command, *arguments.split()], stdin="l\nl\n")
    assert (done.returncode, shown in done.stdout + done.stderr) == (status, True), done


def test_the_script_is_declared():
    assert distribution("coinsrow").entry_points["coinsrow"].load() is main


def test_the_files_that_are_not_modules_are_shipped():
    package = files("coinsrow")
    languages = package / "_checker" / "languages"
    modules = [each for each in (languages / "toolchains").iterdir() if each.is_file()]
    code = "".join(each.read_text("utf-8") for each in modules)
    harnesses = set(re.findall(r'\bharness\(\s*"([\w.]+)"', code))
    assert "python_harness.py" in harnesses
    assert all((languages / "harnesses" / name).is_file() for name in harnesses)
    assert all((package / name).is_file() for name in ("py.typed", "__init__.pyi", "capi.pxd"))
