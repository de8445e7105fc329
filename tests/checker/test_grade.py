"""Each submission gets its verdict, whatever the others do."""

import csv
import io
import os
import re
import signal
import subprocess
import time
from collections import namedtuple
from pathlib import Path

import pytest
from fake_program import examining
from processes import COINSROW, posix_only
from toolchains import need

from coinsrow import solve
from coinsrow._checker.cases.test_set import named_tests
from coinsrow._checker.checking import grading
from coinsrow._checker.checking.grading import Grade
from coinsrow._checker.checking.submission import Case
from coinsrow._checker.coursework.mark_sheet import MarkSheet
from coinsrow._checker.coursework.marking import Marker
from coinsrow._checker.judges.named import JUDGES
from coinsrow._checker.verdict import Verdict

CSES = JUDGES["cses-1097"]
TIMED_OUT = Verdict("time-out", "too long", seconds=10, was_stopped=True)
Summary = namedtuple("Summary", "verdict causes passed")


def graded(respond, judge=CSES, enforce_limits=False):
    tests = {name: Case(games) for name, games in named_tests(judge, 0)}
    grade = grading.grade(examining(judge, respond, enforce_limits=enforce_limits), tests)
    causes = list(filter(None, (grade.verdict.details, *grade.verdict.causes)))
    return Summary(grade.verdict.kind, causes, grade.passed), len(tests)


def halving(games):
    [row] = games
    return str(sum(row) // 2 + solve(row).margin // 2)


@pytest.mark.parametrize(
    ("respond", "verdict", "cause"),
    [
        (lambda g: CSES.answer(g) if len(g[0]) > 1 else "0", "wrong answer", "test 01-random: exp"),
        (halving, "wrong answer", "likely cause: the sum and the margin halved before"),
        (
            lambda g: CSES.answer(g) if any(g[0]) or len(g[0]) < 40 else TIMED_OUT,
            "time-out",
            "does a cache take 0 to mean empty?",
        ),
    ],
)
def test_bugs_that_full_rows_of_every_shape_let_through(respond, verdict, cause):
    grade, tests = graded(respond)
    assert (grade.verdict, 0 < grade.passed < tests) == (verdict, True)
    assert cause in "\n".join(grade.causes)


def test_a_runaway_is_stopped_twice_and_a_crash_is_run_to_the_end():
    def failing(execution):
        return lambda games: execution if len(games[0]) in (2, 3) else CSES.answer(games)

    grade, tests = graded(failing(TIMED_OUT))
    assert grade[:3] == (
        "time-out",
        ["test 02-random: too long", "not run past test 3, as 2 runs had to be stopped"],
        1,
    )
    assert graded(failing(Verdict("crash")))[0].passed > tests - 9


def test_a_passed_limit_warns_or_fails_its_tests():
    def respond(games):
        return Verdict(output=CSES.answer(games), seconds=1.5 if len(games[0]) == 4999 else 0.1)

    details = "1.50 s of CPU time (limit 1 s)"
    grade, tests = graded(respond)
    assert grade[:3] == ("accepted", [f"warning: time limit exceeded: {details}"], tests)
    grade, _ = graded(respond, enforce_limits=True)
    assert (grade.verdict, grade.passed) == ("time limit exceeded", tests - 2)
    assert [cause.partition(": ")[2] for cause in grade.causes] == [details]


def records(text):
    return {row["file"]: row for row in csv.DictReader(io.StringIO(text))}


def test_names_and_output_stay_text():
    names = ["=1+1.py", "+a.py", " -a.py", "@a.py", "\t=a.py", 'a;"=b.py', "a,\n\x1b\udcff.py"]
    grades = {
        name: Grade(Verdict("crash", name, causes=("=" * 999,))) for name in [*names, "Zo\xeb.py"]
    }
    sheet = MarkSheet(CSES, None)
    sheet.grades, sheet.tests = grades, {"a": Case([[1]])}
    rows = records(sheet.as_csv())
    assert list(rows) == [
        *(f"'{name}" for name in names[:4]),
        *(r"\t=a.py", "a;'\"=b.py", r"a,\n\x1b\udcff.py", "Zo\xeb.py"),
    ]
    assert rows["'@a.py"]["cause"] == f"'@a.py;' {'=' * 300}..."
    lines = [*map("".join, sheet.table(False)), *sheet.causes()]
    assert all(line.lstrip("\n").replace("\n  ", "").isprintable() for line in lines)


# Few tests are different here, so that a class is graded quickly.
TINY = """
rule = "robber"
input = "row"
output = "{score}"
size = [1, 2]
values = [1, 2]
megabytes = 30
functions = ["best"]
"""
RIGHT = "input(); print(max(map(int, input().split())))"
RIGHT_IN_C = """#include <stdio.h>
int main() { int a, b = 0; scanf("%*d %d %d", &a, &b); printf("%d", a > b ? a : b); }"""
CLASS = {
    "ann/a.py": (RIGHT, "accepted", ""),
    "bob/a.c": (RIGHT_IN_C, "accepted", ""),
    "broken.c": ("int main() { oops }", "compile error", "broken.c:1:"),
    "crash.py": ("input()\n1 / 0", "crash", "crash.py:2: ZeroDivisionError"),
    "flood.py": ("while True: print('7' * 9999)", "endless output", "not run past test 2"),
    "function.py": ("def best(a): return max(a)", "accepted", ""),
    "nothing.c": ("", "not run", "has no main"),
    "wrong.py": ("input(); print(7)", "wrong answer", "found '7'"),
}


@pytest.fixture
def grade(cli):
    Path("tiny.toml").write_text(TINY)

    def run(files, *options):
        for name, text in files.items():
            Path("class", name).parent.mkdir(parents=True, exist_ok=True)
            Path("class", name).write_text(text)
        return cli("grade", "--judge", "tiny.toml", "--no-sandbox", *options, "class")

    return run


@pytest.mark.toolchain
def test_a_mixed_class(grade):
    need("c")
    others = {"notes.txt": "", ".hidden.py": "", "__MACOSX/a.py": ""}
    files = {name: text for name, (text, _, _) in CLASS.items()} | others
    status, out, err = grade(files, "--csv", "marks.csv", "class/wrong.py", "--jobs", 3)
    text = Path("marks.csv").read_text(encoding="utf-8")
    assert text.startswith("\ufefffile,verdict,passed,tests,seconds,megabytes,cause\n")
    rows = records(text[1:])
    assert (status, len(rows)) == (0, len(CLASS))
    for name, (_, verdict, cause) in CLASS.items():
        row = rows[path := str(Path("class", name))]
        assert (row["verdict"], cause in row["cause"]) == (verdict, True), row
        assert (row["passed"] == row["tests"]) == (verdict == "accepted")
        assert re.search(f"(?m)^{re.escape(path)} +{verdict} +{row['passed']}/{row['tests']}", out)
        assert cause in out
    assert re.search(r"\(the judge's limits\) +- +30\n", out)
    assert re.fullmatch(
        r".*notes.txt is skipped.*\n.*the seed is kept.*\n.*no known time limit.*\n"
        r"3 accepted, .*\(seed \d+\); sandbox: none\n",
        err,
    )


@posix_only
@pytest.mark.toolchain
def test_hanging_and_eating_memory_harm_nobody_else(grade):
    eat = "import time\ntable = b'x' * 2**27\ntime.sleep(600)"
    files = {
        "eats.py": eat,
        "eats-at-the-end.py": f"table = b'x' * 2**27\n{RIGHT}",
        "its-child-eats.py": f"import os\nif os.fork(): os.wait()\n{eat}",
        "hangs.py": "while True: pass",
        "right.py": RIGHT,
    }
    status, out, _ = grade(
        files, "--jobs", 5, "--timeout", 0.5, "--memory", 100, "--no-enforce-limits", "--csv"
    )
    verdicts = {Path(name).name: row["verdict"] for name, row in records(out).items()}
    expected = dict.fromkeys(files, "memory limit exceeded")
    assert (status, verdicts) == (0, expected | {"hangs.py": "time-out", "right.py": "accepted"})
    assert int(records(out)["class/its-child-eats.py"]["megabytes"]) >= 100


@posix_only
@pytest.mark.toolchain
def test_an_interrupt_ends_every_submission(tmp_path):
    for k in range(6):
        text = f"import os, time; os.mkdir({str(tmp_path)!r} + f'/{{os.getpid()}}.pid')"
        (tmp_path / f"{k}.py").write_text(text + "; time.sleep(600)")
    arguments = ["grade", "--judge", "leetcode-877", "--jobs", "2", "--timeout", "600", "."]
    with subprocess.Popen([*COINSROW, *arguments, "--no-sandbox"], cwd=tmp_path) as process:
        while len(list(tmp_path.glob("*.pid"))) < 2 and process.poll() is None:
            time.sleep(0.02)
        process.terminate()
        try:
            process.wait(60)
        finally:
            process.kill()
    pids = [int(path.stem) for path in tmp_path.glob("*.pid")]
    assert (process.returncode, len(pids)) == (128 + signal.SIGTERM, 2)
    for pid in pids:
        with pytest.raises(ProcessLookupError):
            os.kill(pid, 0)


@pytest.fixture
def drawn(grade, monkeypatch):
    """Grades, and gives the seed that was told and the tests. No solution is started."""
    Path("tiny.toml").write_text(TINY.replace("values = [1, 2]", "values = [1, 1000000]"))
    rows = []

    def note_the_tests(marker, work, test):
        rows[:] = [case.games for case in marker._sheet.tests.values()]
        return Grade(Verdict())

    monkeypatch.setattr(Marker, "grade", note_the_tests)

    def run(*options):
        status, out, err = grade({"a.py": ""}, *options)
        seed = re.search(r"\(seed (\d+)\)", err)[1]
        assert (status, seed in out.split()) == (0, False)
        return int(seed), rows.copy()

    return run


SEED_FILE = Path(".coinsrow-seed")


def test_every_run_in_a_folder_has_the_same_secret_tests(drawn):
    seed, _ = first = drawn()
    assert SEED_FILE.read_text() == f"{seed}\n"
    assert os.name != "posix" or SEED_FILE.stat().st_mode & 0o777 == 0o600
    assert drawn("--seed", 77)[1] != first[1]
    assert drawn() == first
    SEED_FILE.unlink()
    assert drawn("--seed", seed) == first
    assert not SEED_FILE.exists()
    assert drawn()[1] != first[1]


def test_gradescope_reads_the_seed_and_never_writes_it(drawn):
    call = ["--gradescope=results.json", "--overwrite"]
    assert drawn(*call)[1] != drawn(*call)[1]
    assert not SEED_FILE.exists()
    SEED_FILE.write_bytes(b"\xef\xbb\xbf 77\r\n")
    assert drawn(*call) == drawn("--seed", 77)


def test_a_student_cannot_hand_in_the_seed(drawn, cli, monkeypatch):
    drawn()
    monkeypatch.chdir("class")
    SEED_FILE.write_text("77")
    err = cli("grade", "--judge=../tiny.toml", "--no-sandbox", "--gradescope=../r.json", ".").err
    assert re.search(r"\(seed \d{3,}\)", err)


@pytest.mark.parametrize("text", ["", "-1", "1 2", "seed"])
def test_a_spoilt_seed_is_refused_and_kept(grade, text):
    SEED_FILE.write_text(text)
    assert "'.coinsrow-seed' must hold one seed" in grade({"a.py": RIGHT}).refusal()
    assert SEED_FILE.read_text() == text


@pytest.mark.toolchain
def test_a_missing_toolchain_gives_no_mark_and_spoils_only_its_language(cli, monkeypatch):
    monkeypatch.setenv("CC", "absent-cc")
    Path("a.c").write_text(RIGHT_IN_C)
    Path("b.py").write_text("def stoneGame(piles): return True")
    status, out, err = cli("grade", "--judge=leetcode-877", "--no-sandbox", "a.c", "b.py")
    assert (status, "a.c" in out, "accepted" in out) == (2, False, True)
    assert "no mark for a.c: C needs CC=absent-cc, which is not installed" in err


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("", "there is no source file in 'class'"),
        ("absent.py", "'absent.py': "),
        ("--memory 0", "--memory: give a positive number, not '0'"),
        ("--memory 1GB", "--memory: give a positive number, not '1GB'"),
        ("--regrade", "--regrade replaces grades in a --gradebook"),
        ("--jobs 0", "--jobs must be at least 1"),
        ("--timeout 0", "--timeout must be a positive number"),
    ],
)
def test_bad_usage(grade, options, cause):
    assert cause in grade({"notes.txt": ""}, *options.split()).refusal()
