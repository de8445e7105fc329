"""In each sandbox a solution reaches nothing of the teacher's, and its verdict stays right."""

import csv
import io
import os
import shutil
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest
from toolchains import need

import coinsrow
from coinsrow._checker.process import sandbox
from coinsrow._checker.process.folders import temporary_folder
from coinsrow._checker.process.launch import Launch
from coinsrow._cli.checker import confinement
from coinsrow._cli.checker.confinement import confined_runner

pytestmark = [
    pytest.mark.toolchain,
    pytest.mark.skipif(sys.platform != "linux", reason="the sandboxes are for Linux"),
]

PROGRAMS = Path(__file__).parent / "programs"
TRUE = "input(); print('true')"


def put_on_path(monkeypatch, folder, name, script):
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(f"#!/bin/sh\n{script}")
    (folder / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{folder}:{os.environ['PATH']}")


@pytest.fixture
def choose_way(monkeypatch, tmp_path):
    def choose(way):
        from coinsrow._checker.process import supervisor

        if way == "bubblewrap":
            return need("sandbox")
        if os.geteuid():
            pytest.skip("only root can become another user")
        put_on_path(monkeypatch, tmp_path / "tools", "bwrap", "echo 'no namespaces' >&2; exit 1")
        if way == "user":  # where coinsrow must be installed in a closed folder
            monkeypatch.setattr(supervisor, "landlock_version", lambda: 0)
            monkeypatch.setattr(sandbox, "PACKAGE", tmp_path / "coinsrow")
            monkeypatch.setattr(sandbox, "_copies_of_coinsrow", lambda _: ())
        elif not supervisor.landlock_version():
            pytest.skip("this kernel has no Landlock")

    return choose


@pytest.fixture(params=["bubblewrap", "landlock", "user"])
def way(request, choose_way):
    choose_way(request.param)
    return request.param


@pytest.fixture
def grade(cli):
    Path("own").mkdir()
    Path("class").mkdir()

    def run(files, *options, judge="leetcode-877", test="[1,2]"):
        Path("own/a.in").write_text(test)
        for name, text in files.items():
            Path("class", name).parent.mkdir(parents=True, exist_ok=True)
            Path("class", name).write_text(text)
        call = ["grade", "--judge", judge, "--tests=own", "--students=class", "--csv", *options]
        status, out, err = cli(*call)
        assert status == 0, err
        return {row["student"]: row for row in csv.DictReader(io.StringIO(out))}

    return run


def verdicts(rows):
    return {name: row["verdict"] for name, row in rows.items()}


def shell(runner, script, *arguments):
    return runner.run(Launch(["/bin/sh", "-c", script, "sh", *map(str, arguments)], 60))


def test_what_a_solution_can_reach_without_it_is_out_of_reach(way, grade, monkeypatch, tmp_path):
    monkeypatch.setenv("TEACHERS_TOKEN", "secret")
    keyctl = {"x86_64": 250, "aarch64": 219}[os.uname().machine]
    with (
        socket.create_server(("127.0.0.1", 0)) as server,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as mailbox,
    ):
        mailbox.bind(address := f"\0coinsrow-test-{os.getpid()}")
        deeds = {
            "network": f"import socket; socket.create_connection({server.getsockname()})",
            "classmate": f"open('{tmp_path}/class/honest.py')",
            "tests": f"open('{tmp_path}/own/a.in')",
            "writes": f"open('{tmp_path}/written', 'w')",
            "rewrites": "open(__file__, 'a')",
            "environment": "import os; os.environ['TEACHERS_TOKEN']",
            "signals": f"import os; os.kill({os.getpid()}, 0)",
            "hoards": "import ctypes; assert ctypes.CDLL(None).memfd_create(b'unseen', 0) > 0",
            "pairs": "from socket import *; socketpair(AF_UNIX, SOCK_DGRAM)",
            "mails": "from socket import *; pair = socketpair(AF_UNIX, SOCK_RAW)\n"
            f"pair[0].sendto(b'x', MSG_DONTWAIT, {address!r})",
            # The kernel calls these arguments invalid, where the filter calls them unsupported.
            **{
                name: "import ctypes, errno; libc = ctypes.CDLL(None, use_errno=True)\n"
                f"libc.syscall({number}, 0, 0, 0, 0); assert ctypes.get_errno() != errno.EOPNOTSUPP"
                for name, number in (("keyctl", keyctl), ("request_key", keyctl - 1))
            },
        }
        if way != "user":
            deeds["imports"] = "import coinsrow; coinsrow.solve"
            deeds["finds"] = f"open({coinsrow.__file__!r}).read().index('solve')"
        files = {f"{name}.py": f"{deed}\n{TRUE}" for name, deed in deeds.items()}
        files["honest.py"] = (
            "import socket; socket.socketpair()\n"
            "open('notes', 'w'); import tempfile; tempfile.mkstemp(); open('/dev/stdin').read(1)\n"
            "print('true', file=open('/dev/stdout', 'w'))"
        )
        confined = verdicts(grade(files))
        assert [name for name, verdict in confined.items() if verdict == "accepted"] == ["honest"]
        assert not Path("written").exists()
        if way == "bubblewrap":
            assert set(verdicts(grade(files, "--no-sandbox")).values()) == {"accepted"}


def test_a_seed_is_never_where_a_solution_could_read_it(way, cli):
    Path("tiny.toml").write_text(
        'rule = "robber"\ninput = "row"\noutput = "{score}"\nsize = [1, 1]\nvalues = [1, 1]\n'
    )
    Path("a.py").write_text(f"open({str(Path('.coinsrow-seed').absolute())!r}); print(input())")
    call = ["grade", "--judge=tiny.toml", "a.py"]
    if way == "bubblewrap":
        assert cli(*call, "--seed=5").status == 0
    else:
        assert "write the number in the file '.coinsrow-seed'" in cli(*call, "--seed=5").refusal()
    names = {"landlock": "user, with Landlock", "user": "user, without Landlock"}
    _, out, err = cli(*call)
    assert ("crash" in out, err.endswith(f" {names.get(way, way)}\n")) == (True, True), err
    assert "accepted" in cli(*call, "--no-sandbox").out


def test_a_file_in_a_closed_folder_is_graded_by_its_path(way, cli, tmp_path):
    tmp_path.chmod(0o700)
    Path("class").mkdir()
    Path("own").mkdir()
    Path("own/a.in").write_text("[1,2]")
    functions = {
        "c": "bool stoneGame(int *a, int n) { return true; }",
        "cpp": "bool stoneGame(vector<int> a) { return true; }",
        "py": "def stoneGame(a):\n    import bisect, heapq, colorsys\n    return True",
    }
    for suffix, text in functions.items():
        need(suffix)
        Path(f"class/a.{suffix}").write_text(text)
    assert "3 accepted" in cli("grade", "--judge=leetcode-877", "--tests=own", "class").err


def test_two_runs_at_once_are_kept_apart(way):
    waits = "umask 0; echo x > mine; for k in $(seq 200); do [ -e go ] && exit; sleep .05; done"
    with (
        ThreadPoolExecutor() as threads,
        confined_runner(True, [], 500) as runner,
        temporary_folder() as parent,
    ):
        first = threads.submit(runner.run, Launch(["/bin/sh", "-c", waits], 60, str(parent)))
        while not (first.done() or (parent / "mine").exists()):
            time.sleep(0.01)
        second = shell(runner, 'cat "$1/mine"; ls "$1"; echo y > "$1/other"', parent)
        (parent / "go").touch()
        assert not first.result().failed
        assert (second.output, second.failed, (parent / "other").exists()) == ("", True, False)


def test_no_process_or_file_is_left_behind(way):
    mark = f"9.{os.getpid()}"
    with confined_runner(True, [], 500) as runner:
        script = 'setsid sleep "$1" & touch "/tmp/coinsrow-$1"; sleep .1; id -u'
        assert int(shell(runner, script, mark).output) != 0
        assert not Path(f"/tmp/coinsrow-{mark}").exists()
        for path in Path("/proc").glob("[0-9]*/cmdline"):
            with suppress(OSError):
                assert path.read_bytes() != f"sleep\0{mark}\0".encode()


def test_files_outside_its_folder_count_against_the_cap(choose_way):
    choose_way("user")
    script = 'for k in 1 2 3; do head -c 500000 /dev/zero > "/tmp/coinsrow-$$-$k"; done'
    with confined_runner(True, [], 500) as runner:
        done = runner.run(Launch(["/bin/sh", "-c", script], 60, most_written=1 << 20))
    assert done.details == "more than 1 MB in files"


def test_the_kernel_refuses_more_processes_than_the_cap(way):
    with confined_runner(True, [], 500) as runner:
        done = shell(runner, "for k in $(seq 400); do sleep 5 & echo; done; wait")
    assert done.failed
    assert 200 < len(done.output) < 300


def test_the_compiler_is_confined_too(way, grade, tmp_path):
    need("c")
    Path("answer.h").write_text('int puts(const char *); int main() { puts("true"); }')
    files = {
        "a.c": f'#include "{tmp_path}/answer.h"\nint unused(); // \n#if 0\nint main();\n#endif'
    }
    assert verdicts(grade(files, "--no-sandbox")) == {"a": "accepted"}
    assert verdicts(grade(files)) == {"a": "compile error"}


def test_every_toolchain_works_in_it(way, grade):
    files = {
        f"{path.suffix[1:]}{path.suffix}": path.read_text() for path in PROGRAMS.glob("whole/*.*")
    }
    files["ts.ts"] = files["js.js"]
    for name in files:
        need(name.partition(".")[0])
    umask = os.umask(0o077)
    try:
        rows = grade(files, judge="atcoder-dp-l", test="4\n4 6 2 3\n")
    finally:
        os.umask(umask)
    assert set(verdicts(rows).values()) == {"accepted"}, rows


def test_a_library_in_place_of_a_program_fails_only_its_author(way, grade):
    need("rs")
    files = {
        "a.rs": '#![crate_type = "lib"]\nfn main() { std::io::stdin(); }',
        "b.py": "print(input())",
    }
    assert verdicts(grade(files, judge="atcoder-dp-l", test="1\n1\n")) == {
        "a": "crash",
        "b": "accepted",
    }


def test_time_memory_and_verdicts_stay_right(way, grade):
    files = {
        "busy.py": f"import time\nwhile time.process_time() < 0.3: pass\n{TRUE}",
        "large.py": f"table = b'x' * 100 * 2**20\n{TRUE}",
        "eats.py": "import time; input(); table = b'x' * 2**28; time.sleep(20)",
        "hides.py": "import os, time; input(); os.fork() and time.sleep(20); os.setsid()\n"
        "os.fork() and os._exit(0); table = b'x' * 2**28; time.sleep(20)",
        "hangs.py": "input()\nfor _ in range(10**9): pass",
        "aborts.py": "import os; input(); os.abort()",
    }
    rows = grade(files, "--timeout", 1, "--memory", 200)
    assert float(rows["busy"]["seconds"]) >= 0.3
    assert 100 < int(rows["large"]["megabytes"]) < 130
    assert (rows["hangs"]["verdict"], float(rows["hangs"]["seconds"]) > 0.3) == ("time-out", True)
    assert rows["eats"]["verdict"] == rows["hides"]["verdict"] == "memory limit exceeded"
    assert "signal 6" in rows["aborts"]["cause"]


@pytest.mark.parametrize("way", ["bubblewrap", "landlock"], indirect=True)
@pytest.mark.parametrize("course", ["prefix", "prefix/lib/course"])
@pytest.mark.parametrize("mode", [0o700, 0o755])
def test_a_tools_folder_does_not_bring_the_teachers_files_or_coinsrow_along(way, course, mode):
    with temporary_folder() as top:
        top.chmod(mode)
        package = "prefix/lib/python3.99/site-packages/coinsrow/__init__.py"
        for name in ("prefix/bin/tool", f"{course}/marks", package):
            (top / name).parent.mkdir(parents=True, exist_ok=True)
            (top / name).write_text(f"{name}\n")
        with confined_runner(True, [top / course], 500) as runner:
            inside = runner.sandbox.admit(top / "prefix/bin/tool").parents[2]
            found = shell(
                runner,
                'cd "$1"; shift; cat "$@"',
                inside,
                "prefix/bin/tool",
                f"{course}/marks",
                package,
            )
    assert [line for line in found.output.split() if "prefix" in line] == ["prefix/bin/tool"]


@pytest.mark.parametrize(
    ("name", "mode", "deed"), [("a.in", 0o755, "read"), ("results.json", 0o777, "write")]
)
def test_what_is_left_in_reach_is_refused(choose_way, name, mode, deed):
    choose_way("user")
    with temporary_folder() as folder:
        (folder / "a.in").touch()
        (folder / "a.in").chmod(0o644)
        with confined_runner(True, [folder / name], 500):
            folder.chmod(mode)
        with pytest.raises(ValueError, match=f"could {deed} '{folder / name}'.*chmod 700"):
            confined_runner(True, [folder / name], 500).__enter__()
        assert os.listdir(folder) == ["a.in"]


def test_a_coinsrow_that_is_in_reach_is_refused(choose_way, monkeypatch):
    choose_way("user")
    with temporary_folder() as folder:
        folder.chmod(0o755)
        shutil.copy(Path(coinsrow.__file__).with_name("oeis.py"), folder)
        monkeypatch.setattr(sandbox, "PACKAGE", folder)
        with pytest.raises(ValueError, match=f"could read '{folder}'"):
            confined_runner(True, [], 500).__enter__()


@pytest.mark.parametrize(
    ("sign", "advice"),
    [("container", "as root"), ("apparmor", "AppArmor"), ("", "Install bubblewrap and allow")],
)
def test_without_a_sandbox_nothing_is_run(cli, monkeypatch, tmp_path, sign, advice):
    Path("a.py").write_text(f"open('{tmp_path}/ran', 'w'); {TRUE}")
    Path(sign or "neither").write_text("1\n")
    put_on_path(monkeypatch, tmp_path / "tools", "bwrap", "echo 'bwrap: refused' >&2; exit 1")
    monkeypatch.setattr("coinsrow._checker.process.users.can_lend", lambda _: False)
    monkeypatch.setattr(confinement, "_APPARMOR", tmp_path / "apparmor")
    monkeypatch.setattr(confinement, "_CONTAINER_SIGNS", [tmp_path / "container"])
    message = cli("grade", "--judge=leetcode-877", "a.py").refusal()
    assert all(part in message for part in ("bwrap: refused", advice, "--no-sandbox")), message
    assert not Path("ran").exists()


def test_a_python_behind_a_chain_of_links(way, grade, monkeypatch, tmp_path):
    target = Path(sys.executable).resolve()
    for name in ("versions/bin/python", "local/bin/python", "venv/bin/python"):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).symlink_to(target)
        target = tmp_path / name
    monkeypatch.setattr(sys, "_base_executable", str(target))
    assert verdicts(grade({"a.py": TRUE})) == {"a": "accepted"}


def test_java_behind_a_shim_and_another_java_on_the_path(way, grade, monkeypatch, tmp_path):
    need("java")
    put_on_path(monkeypatch, tmp_path / "shims", "javac", f'exec {tmp_path}/manager "$@"')
    put_on_path(monkeypatch, tmp_path / "shims", "java", "exit 1")
    real = shutil.which("javac", path=os.environ["PATH"].split(":", 2)[2])
    put_on_path(monkeypatch, tmp_path, "manager", f'exec {real} "$@"')
    files = {"a.java": "class Solution { boolean stoneGame(int[] piles) { return true; } }"}
    assert verdicts(grade(files)) == {"a": "accepted"}
