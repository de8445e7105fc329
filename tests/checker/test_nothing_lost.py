"""An interrupt or a fault of the machine loses no work, and leaves nothing half written."""

import csv
import errno
import os
import shutil
import signal
import subprocess
import time
import tracemalloc
from pathlib import Path

import pytest
from processes import COINSROW, posix_only

from coinsrow._checker.coursework.marking import Marker
from coinsrow._checker.languages.programs import SavedFile
from coinsrow._checker.process import runner

TINY = 'rule = "robber"\ninput = "row"\noutput = "{score}"\nsize = [1, 2]\nvalues = [1, 2]\n'
RIGHT = "input(); print(max(map(int, input().split())))"
GRADE = ["grade", "--judge=tiny.toml", "--no-sandbox"]
FULL = OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


@pytest.fixture(autouse=True)
def _a_judge_and_a_solution(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    Path("tiny.toml").write_text(TINY)
    Path("a.py").write_text(RIGHT)


def stopped(arguments, number, **environment):
    """Sends the signal once the file `started` exists."""
    with subprocess.Popen(
        [*COINSROW, *arguments.split()],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        env={**os.environ, **environment},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while not Path("started").exists() and process.poll() is None:
            time.sleep(0.02)
        process.send_signal(number)
        out, err = process.communicate(timeout=60)
    assert process.returncode == 128 + number, err
    return out, err


def graded_files(name="marks.csv"):
    with open(name, encoding="utf-8-sig") as file:
        return [(row["file"], row["verdict"]) for row in csv.DictReader(file)]


@posix_only
@pytest.mark.toolchain
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_grade_prints_and_writes_what_it_has(number):
    started = str(Path("started").absolute())
    Path("b.py").write_text(f"import time; open({started!r}, 'w'); time.sleep(600); input()")
    call = "grade --no-sandbox --judge tiny.toml --jobs 1 --timeout 600 --csv marks.csv a.py b.py"
    out, err = stopped(call, number)
    assert graded_files() == [("a.py", "accepted")]
    assert ("a.py  accepted" in out, "b.py" in out) == (True, False)
    assert "the list is partial: 1 of 2 were graded" in err


@pytest.mark.toolchain
def test_the_graders_own_fault_is_nobodys_verdict(cli, monkeypatch):
    Path("b.py").write_text(RIGHT)
    run = SavedFile.run

    def failing(self, *arguments):
        if self._source.name == "b.py":
            raise FULL
        return run(self, *arguments)

    monkeypatch.setattr(SavedFile, "run", failing)
    status, _, err = cli(*[*GRADE, "--jobs", "1", "--csv", "marks.csv", "a.py", "b.py"])
    assert (status, graded_files()) == (2, [("a.py", "accepted")])
    assert err.endswith(f"coinsrow: {FULL.strerror}\n")


@pytest.mark.toolchain
def test_a_partial_list_goes_beside_complete_marks(cli, monkeypatch):
    Path("b.py").write_text(RIGHT)
    call = [*GRADE, "--csv=marks.csv", "--junit=marks.xml", "--overwrite", "a.py", "b.py"]
    assert cli(*call).status == 0
    Path("marks.partial.xml").write_text("mine")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    grade = Marker.grade

    def without_a_tool(self, work, *arguments):
        if work == "a.py":
            raise runner.ToolError("cc is missing")
        return grade(self, work, *arguments)

    monkeypatch.setattr(Marker, "grade", without_a_tool)
    status, _, err = cli(*call)
    assert (status, graded_files("marks.partial.csv")) == (2, [("b.py", "accepted")])
    assert err.endswith("no mark for a.py: cc is missing\n")
    assert "b.py" in Path("marks.partial2.xml").read_text()
    assert before == {path: path.read_bytes() for path in before}


@pytest.mark.toolchain
@pytest.mark.parametrize(
    ("option", "name"),
    [
        ("--csv=marks.csv", "marks.csv"),
        ("--gradescope=results.json", "results.json"),
        ("--junit=report.xml", "report.xml"),
        ("--feedback=.", "a.py.txt"),
    ],
)
def test_what_exists_is_replaced_only_when_that_is_asked_for(cli, option, name):
    assert cli(*GRADE, option, "a.py").status == 0
    ours = Path(name).read_bytes()
    Path("a.py").write_text("input(); print(7)")
    for old in (b"", b"my own", ours):
        Path(name).write_bytes(old)
        assert f"would replace '{name}'; choose a new" in cli(*GRADE, option, "a.py").refusal()
        assert Path(name).read_bytes() == old
    assert cli(*GRADE, option, "--overwrite", "a.py").status == 0
    assert b"wrong answer" in Path(name).read_bytes()


@pytest.mark.toolchain
def test_a_file_that_appears_during_the_run_is_kept(cli):
    Path("a.py").write_text(f"open({str(Path('marks.csv').absolute())!r}, 'w').write('x'); {RIGHT}")
    assert cli(*GRADE, "--csv=marks.csv", "a.py").status == 0
    assert Path("marks.csv").read_text() == "x"
    assert graded_files("marks.new.csv") == [("a.py", "accepted")]


@posix_only
@pytest.mark.parametrize("name", ["a.py", "tiny.toml", "own/a.in", ".coinsrow-seed"])
def test_an_input_is_never_replaced(cli, name):
    Path("own").mkdir()
    Path("own/a.in").write_text("1\n1\n")
    Path(".coinsrow-seed").write_text("1")
    Path("marks.csv").symlink_to(name)
    call = [*GRADE, "--tests=own", "--csv=marks.csv", "--overwrite", "a.py"]
    assert "would replace the input 'marks.csv'" in cli(*call).refusal()


@pytest.mark.parametrize(
    "options",
    [
        "--students class --feedback class/notes",
        "--students class --feedback class/../class",
        "--students class --csv class/marks.csv",
        "--students class --junit class/ann/report.xml",
        "--gradescope class/ann/results.json class/ann",
    ],
)
def test_no_output_goes_among_the_students_work(cli, options):
    Path("class/ann").mkdir(parents=True)
    Path("a.py").rename("class/ann/a.py")
    assert "among the students' work" in cli(*GRADE, *options.split()).refusal()
    assert [path.name for path in Path("class").rglob("*")] == ["ann", "a.py"]


@pytest.mark.toolchain
@pytest.mark.parametrize("old", [b"2\n2 2\n", b"2\r\n2 2\r\n", b"\xef\xbb\xbf2\r\n2 2"])
def test_save_replaces_only_an_input(cli, old):
    Path("b.py").write_text("input(); print(7)")
    call = ["stress", "--judge=tiny.toml", "b.py", "--save"]
    assert "would overwrite the source file" in cli(*call, "a.py").refusal()
    Path("Makefile").write_text("all:\n")
    Path("bad.in").write_bytes(old)
    assert "saved in Makefile.new\n" in cli(*call, "Makefile").out
    assert "saved in bad.in\n" in cli(*call, "bad.in").out
    texts = [Path(name).read_text() for name in ("a.py", "Makefile", "Makefile.new", "bad.in")]
    assert texts == [RIGHT, "all:\n", "1\n1\n", "1\n1\n"]


@pytest.mark.toolchain
@pytest.mark.parametrize(
    ("free", "says_so", "status"), [(0, False, 2), (2**20, True, 2), (2**30, True, 0)]
)
def test_a_full_disk_is_told_from_a_program_that_claims_one(
    cli, monkeypatch, free, says_so, status
):
    disk = shutil.disk_usage(".")._replace(free=free)
    monkeypatch.setattr(runner.shutil, "disk_usage", lambda _: disk)
    if says_so:
        Path("a.py").write_text(f"input(); exit({FULL.strerror!r})")
    assert cli(*GRADE, "a.py").status == status


@posix_only
@pytest.mark.toolchain
def test_a_program_that_wrecks_its_surroundings_spoils_only_its_own_grade(cli):
    Path("b.py").write_text("import os; input(); os.kill(os.getppid(), 9)")
    Path("c.py").write_text("import shutil; input(); shutil.rmtree('..', ignore_errors=True)")
    assert cli(*[*GRADE, "--csv", "marks.csv", "a.py", "b.py", "c.py"]).status == 0
    assert [verdict for _, verdict in graded_files()] == [
        "accepted",
        "crash",
        "wrong output format",
    ]


@posix_only
def test_an_unwritable_csv_is_noticed_before_grading(cli):
    Path("marks.csv").symlink_to("absent/marks.csv")
    assert "'marks.csv'" in cli(*GRADE, "--csv=marks.csv", "a.py").refusal()


def failing_to_write(monkeypatch, times_first, within=""):
    write, calls = Path.write_bytes, iter(range(times_first))

    def half(path, data):
        if next(calls, None) is not None or within not in str(path):
            return write(path, data)
        write(path, data[: len(data) // 2])
        raise FULL

    monkeypatch.setattr(Path, "write_bytes", half)


@pytest.mark.toolchain
def test_a_failed_write_keeps_the_old_csv_and_prints_the_table(cli, monkeypatch):
    cli(*GRADE, "--csv=marks.csv", "a.py")
    old = Path("marks.csv").read_bytes()
    failing_to_write(monkeypatch, 0, ".coinsrow-")
    status, out, err = cli(*GRADE, "--csv=marks.csv", "--overwrite", "a.py")
    assert (status, "accepted" in out, "'marks.csv'" in err) == (2, True, True)
    assert (Path("marks.csv").read_bytes(), len(os.listdir())) == (old, 4)


@pytest.mark.parametrize("folder", [".", "new/folder"])
def test_a_test_set_is_written_whole_or_not_at_all(cli, monkeypatch, folder):
    with monkeypatch.context() as patches:
        failing_to_write(patches, 4)
        assert (
            "03-random.in': No space" in cli("tests", "--seed=0", "--judge=gfg", folder).refusal()
        )
    assert sorted(os.listdir()) == ["a.py", "tiny.toml"]
    assert cli("tests", "--seed=0", "--judge=tiny.toml", folder).status == 0


def test_a_test_set_is_not_held_in_memory(cli):
    Path("long.toml").write_text(TINY.replace("size = [1, 2]", "size = [1, 20000]"))
    cli("tests", "--seed=0", "--judge=tiny.toml", "warm-up")
    tracemalloc.start()
    assert cli("tests", "--seed=0", "--judge=long.toml", "long").status == 0
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20_000 * 8 * 25  # the most that making and replaying one row takes


@posix_only
@pytest.mark.toolchain
def test_an_interrupted_compiler_leaves_no_files(tmp_path):
    Path("scratch").mkdir()
    Path("cc").write_text(f'#!/bin/sh\ntouch "$TMPDIR/cc.s" {tmp_path}/started; sleep 600\n')
    Path("cc").chmod(0o755)
    Path("a.c").write_text("int main() {}")
    stopped("stress --judge tiny.toml a.c", signal.SIGINT, CC="./cc", TMPDIR=f"{tmp_path}/scratch")
    assert os.listdir("scratch") == []


@pytest.mark.parametrize(
    "command",
    [
        "tests new",
        "stress a.py",
        "grade --no-sandbox a.py",
        "gen --shape anti-greedy --size 999999",
    ],
)
def test_a_quadratic_rule_on_long_rows_warns_before_it_starts(cli, monkeypatch, command):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("coinsrow._problems.game.Game.score", interrupt)
    facts = TINY.replace('"robber"', '"game"').replace("size = [1, 2]", "size = [1, 1000000]")
    for opponent, warns in (("greedy", True), ("optimal", False)):
        Path("slow.toml").write_text(f"{facts}opponent = '{opponent}'")
        assert ("many minutes" in cli(*command.split(), "--judge=slow.toml").err) == warns
