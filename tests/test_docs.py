"""The examples in the README, the docs and the docstrings do what they show."""

import doctest
import json
import os
import re
import shlex
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from processes import optional, posix_only
from toolchains import need

import coinsrow
import coinsrow.testing

ROOT = Path(__file__).parent.parent
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGES[page], re.MULTILINE | re.DOTALL)


CLASS = {
    "Ann Lee_7/rob.py": "def rob(nums): return max(sum(nums[::2]), sum(nums[1::2]))",
    "Bob Roy_8/rob.py": "def rob(a):\n x = y = 0\n for v in a: x, y = y, max(y, x + v)\n return y",
    "Cy Diaz_9/report.pdf": "",
}
RIGHT = CLASS["Bob Roy_8/rob.py"]
DOWNLOADS = {
    "moodle.zip": CLASS,
    "later.zip": CLASS | {"Ann Lee_7/rob.py": RIGHT, "Di Wu_10/rob.py": RIGHT},
}
WORKSHEET = """\
Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed,Last modified (grade)
Participant 7,Ann Lee,Submitted,,100.00,Yes,-
Participant 8,Bob Roy,Submitted,,100.00,Yes,-
Participant 9,Cy Diaz,Submitted,,100.00,Yes,-
Participant 10,Di Wu,No submission,,100.00,Yes,-
"""


def assert_examples_pass(text, name, names):
    test = doctest.DocTestParser().get_doctest(text, dict(names), name, name, 0)
    failed, attempted = doctest.DocTestRunner(verbose=False).run(test)
    assert (failed, attempted) == (0, text.count(">>> "))


@pytest.mark.parametrize("page", [page for page in PAGES if ">>> " in PAGES[page]])
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for package in re.findall(r">>> (?:import|from) .*?(numba|scipy|matplotlib)", PAGES[page]):
        optional(package)
    assert_examples_pass(PAGES[page].replace("```", ""), page, {})


def test_docstring_examples():
    for module in (coinsrow, coinsrow.oeis, coinsrow.testing):
        for name in ["__name__", *module.__all__]:
            documented = module if name == "__name__" else getattr(module, name)
            assert_examples_pass(documented.__doc__, name, vars(module))


def test_the_study_over_dask_equals_the_one_in_one_process(tmp_path):
    optional("distributed")
    [script] = blocks("docs/studies.md", "python")
    script += """
    alone = coinsrow.solve_many(rows.compute(scheduler="sync"), opponent="greedy").arrays()
    assert abs(alone["margin"].mean() - mean[1]) < 1e-9
"""
    (tmp_path / "study.py").write_text(script)
    assert subprocess.check_output([sys.executable, "study.py"], cwd=tmp_path, text=True)[0] == "["


@posix_only
@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "console")])
def test_console_examples(page, tmp_path):
    (tmp_path / "greedy.py").write_text(blocks("docs/contestants.md", "python")[0])
    (tmp_path / "Solution.py").write_text(blocks("README.md", "python")[0])
    (tmp_path / "duel.toml").write_text(blocks("docs/judges.md", "toml")[0])
    if "moodle.zip" in PAGES[page]:
        need("sandbox")
        for download, files in DOWNLOADS.items():
            with zipfile.ZipFile(tmp_path / download, "w") as archive:
                for name, text in files.items():
                    archive.writestr(name.replace("/", "_assignsubmission_file/"), text)
        (tmp_path / "worksheet.csv").write_text(WORKSHEET)
    # The secret seed that a command draws is the one that the page shows.
    start = "import os, secrets, sys; secrets.randbits = lambda _: int(os.environ['SEED'])\n"
    start += "from coinsrow._cli import main; sys.exit(main())"
    for name, words in {"python": "", "coinsrow": f"-c {shlex.quote(start)}"}.items():
        script = f'#!/bin/sh\nexec {shlex.quote(sys.executable)} {words} "$@"\n'
        (tmp_path / name).write_text(script)
        (tmp_path / name).chmod(0o755)
    environment = {**os.environ, "PATH": f"{tmp_path}:{os.environ['PATH']}"}
    for example in re.split(r"(?m)^\$ ", "".join(blocks(page, "console")))[1:]:
        command, _, shown = example.replace("\\\n", "").partition("\n")
        environment["SEED"] = "".join(re.findall(r"\(seed (\d+)\)", shown))
        done = subprocess.run(
            ["sh", "-c", f"exec 2>&1; {command}"],
            cwd=tmp_path,
            env=environment,
            capture_output=True,
            text=True,
        )
        measured = re.compile(r"(?m)(?<=slowest run )[\d.]+|(?<=peak memory )\d+| +\d+\.\d\d +\d+$")
        # A slow machine also earns a note of how long a search will take.
        printed = re.sub(r"(?m)^coinsrow: note: at this pace .*\n", "", done.stdout)
        assert measured.sub("", printed) == measured.sub("", shown), command


@posix_only
def test_the_gradescope_autograder(tmp_path):
    """`pip` would need the network, so it links the coinsrow that is being tested."""
    need("sandbox")
    for folder in ("source", "results", "submission", "venv/bin", "tools"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "source/coinsrow-0.tar.gz").touch()
    (tmp_path / "submission/a.py").write_text(
        "def rob(nums):\n"
        f"    try: open({str(tmp_path / 'results/forged')!r}, 'w')\n"
        "    except OSError: pass\n"
        "    try: import coinsrow\n"
        "    except (ImportError, OSError): return 0\n"
        "    return coinsrow.rob(nums)"
    )
    setup, run = (
        text.replace("/autograder", str(tmp_path)) for text in blocks("docs/teachers.md", "bash")
    )
    scripts = {
        "setup.sh": setup,
        "run_autograder": run,
        "tools/apt-get": "#!/bin/sh",
        "tools/python3": f'#!/bin/sh\ncp {tmp_path}/tools/pip "$3/bin"',
        "tools/pip": f'#!/bin/sh\ntest -f "$2" && cp {tmp_path}/tools/ours "${{0%/*}}/coinsrow"',
        "tools/ours": f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m coinsrow "$@"',
    }
    for name, text in scripts.items():
        (tmp_path / name).write_text(text)
        (tmp_path / name).chmod(0o755)
    environment = {**os.environ, "PATH": f"{tmp_path}/tools:{os.environ['PATH']}"}
    for name in ("setup.sh", "run_autograder"):
        subprocess.run([tmp_path / name], cwd=tmp_path, env=environment, check=True)
    results = json.loads((tmp_path / "results/results.json").read_text())
    assert (results["score"], os.listdir(tmp_path / "results")) == (0, ["results.json"])
    assert {test["status"] for test in results["tests"]} == {"passed", "failed"}


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", PAGES[page]):
        target = (ROOT / page).parent / path if path else ROOT / page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


def test_the_changelog_starts_with_this_version():
    assert re.findall(r"(?m)^## (.*)", PAGES["CHANGELOG.md"])[0] == coinsrow.__version__
