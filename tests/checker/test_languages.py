"""Right and wrong solutions in each language, really built and run."""

import os
import re
import shlex
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from processes import COINSROW, posix_only, run
from toolchains import need, need_sanitizers

from coinsrow._checker.checking.submission import Case
from coinsrow._checker.judges.named import JUDGES
from coinsrow._checker.languages.catalogue import read_source
from coinsrow._checker.languages.main_or_function import built
from coinsrow._checker.languages.toolchains import c, cpp, java
from coinsrow._checker.process.runner import Runner
from coinsrow._checker.verdict import Verdict

pytestmark = pytest.mark.toolchain

PROGRAMS = Path(__file__).parent / "programs"
SOLUTIONS = [
    pytest.param(path, judge, id=path.name)
    for form, judge in {"whole": "atcoder-dp-l", "function": "leetcode-198"}.items()
    for path in sorted((PROGRAMS / form).glob("*.*"))
]
NAME = "my $(a) & b'; {c}"

# What stands for d[0] on the last line to make it fail, and what is then said of that line.
CRASHES = {
    ".c": ("d[0][n - 1]", "coins[n] + 7", "AddressSanitizer|out of bounds"),
    ".cpp": ("d[0]", "d.data()[d.size()] + 7", "AddressSanitizer: heap-buffer-overflow"),
    ".py": ("d[", "[0][9][", "IndexError"),
    ".java": ("d[0]", "d[9999]", "java.lang.ArrayIndexOutOfBoundsException"),
    ".rs": ("d[0]", "d[9999]", "index out of bounds"),
    ".go": ("d[0]", "d[9999]", "runtime error: index out of range"),
    ".js": ("d[0]", "d[9999].x", "TypeError"),
}


def last_line_changed(path, old, new):
    lines = path.read_text().splitlines()
    [index] = (index for index, line in enumerate(lines) if "LAST" in line)
    lines[index] = lines[index].replace(old, new, 1)
    return "\n".join(lines), index + 1, lines[index].strip()


@pytest.mark.parametrize(("path", "judge"), SOLUTIONS)
def test_a_right_solution_passes(check_source, monkeypatch, path, judge):
    monkeypatch.delenv("CPLUS_INCLUDE_PATH")  # the real headers, for once
    name = NAME + path.suffix
    status, out, err = check_source(name, path.read_text(), "--judge", judge, "--runs", 6)
    assert (status, out) == (0, "no failure in 6 runs (seed 1)\n"), err
    assert os.listdir() == [name]


@pytest.mark.parametrize(("path", "judge"), SOLUTIONS)
def test_a_wrong_solution_fails(check_source, brief_shrinking, path, judge):
    result = "sum(" if path.name == "margin.py" else "d[0]"
    text, _, _ = last_line_changed(path, result, f"7 + {result}")
    status, out, _ = check_source(path.name, text, "--judge", judge, "--jobs", 1)
    expected, found = re.match(r"wrong answer: expected '(\d+)', found '(\d+)'", out).groups()
    assert (status, int(found) - int(expected)) == (1, 7)
    assert "an optimal game" in out
    assert "likely" not in out
    assert "sanitizers" not in out


@pytest.mark.parametrize(("path", "judge"), SOLUTIONS)
def test_a_fault_is_shown_with_its_line(check_source, brief_shrinking, tmp_path, path, judge):
    old, new, message = CRASHES[path.suffix]
    if path.suffix in (".c", ".cpp"):
        need_sanitizers(tmp_path)
    text, number, line = last_line_changed(path, old, new)
    name = NAME + path.suffix
    status, out, _ = check_source(name, text, "--judge", judge, "--jobs", 1)
    assert status == 1
    place, shown = re.escape(f": {name}:{number}: "), re.escape(f"\n    {line}\n")
    assert re.search(f"{place}.*({message}).*{shown}", out), out
    assert "coinsrow-" not in out
    assert out.startswith("crash") == ("an optimal game" not in out)


def test_a_finding_and_a_likely_cause_stand_together(check_source, tmp_path):
    need_sanitizers(tmp_path)
    text = (PROGRAMS / "whole/margin.c").read_text()
    text = text.replace("long long", "int").replace("%lld", "%d")
    out = check_source("a.c", text, "--judge", "atcoder-dp-l", "--runs", 30).out
    assert re.search("a.c:14: signed integer overflow.*\n.*\nlikely cause: 32-bit overflow", out)


@pytest.mark.parametrize(("path", "judge"), SOLUTIONS)
def test_a_compile_error_is_refused_with_its_cause(check_source, path, judge):
    text, number, _ = last_line_changed(path, "d[", "d[ = ")
    status, out, err = check_source(NAME + path.suffix, text, "--judge", judge)
    assert (status, out) == (2, "")
    assert re.search(rf'{re.escape(NAME + path.suffix)}(:|", line ){number}\b', err), err
    assert re.search("does not compile: .*([Ee]rror|unexpected)", err.splitlines()[-1])
    assert "dependencies" not in err


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.cpp", "#include <absent/library>\nint main() {}"),
        ("a.py", "import absent\ninput()"),
        ("a.java", "import absent.Library;\nclass A { public static void main(String[] a) {} }"),
        ("a.rs", "use absent::input;\nfn main() {}"),
        ("a.go", 'package main\nimport _ "absent/library"\nfunc main() {}'),
        ("a.js", 'require("absent"); process.stdin'),
    ],
)
def test_a_dependency_points_to_a_command(check_source, name, text):
    status, out, err = check_source(name, text, "--judge", "cses-1097")
    assert (status, out) == (2, "")
    assert err.endswith("-- COMMAND\n")


# Each returns 1000 n + the last value, so that a swapped argument or a cut row shows.
CALLS = {
    "py": [
        "def f(n, arr): return 1000 * n + arr[-1]",
        "def f(coins, N: int, memo: Dict[int, int] = {}): return 1000 * N + coins[-1]",
        "class Other:\n  @staticmethod\n  def f(a):\n"
        "    def f(i): pass\n    return 1000 * len(a) + a[-1]",
    ],
    "cpp": [
        "#define int long long\nint f(int n, const int a[]) { return 1000 * n + a[n - 1]; }",
        "int Solution::f(vector<int> &A) { return 1000 * A.size() + A.back(); }",
        "struct Other { long f(vector<long> a, int n) const { return 1000 * n + a.back(); } };",
    ],
    "java": [
        "class solve { static long f(int n, long a[]) { return 1000 * n + a[n - 1]; } }",
        "public class Other { public int f(ArrayList<Integer> A, int k) throws Exception {"
        " return 1000 * k + A.get(k - 1); } }",
    ],
    "js": [
        "class Solution { f(n, arr) { return 1000 * n + arr[n - 1]; } }",
        "class Other { static f(arr, n) { return 1000 * n + arr[n - 1]; } }",
        "const f = a => 1000 * a.length + a[a.length - 1]",
    ],
    "rs": [
        "fn f(n: usize, a: &[i64]) -> i64 { 1000 * n as i64 + a[n - 1] }",
        "struct Solution {}\n"
        "impl Solution { fn f(&self, a: Vec<i32>, n: i32) -> i32 { 1000 * n + a[a.len() - 1] } }",
    ],
}


@pytest.mark.parametrize(("suffix", "text"), [(s, text) for s in CALLS for text in CALLS[s]])
def test_a_function_is_called_as_it_is_declared(monkeypatch, tmp_path, suffix, text):
    need(suffix)
    monkeypatch.setattr(JUDGES["gfg"], "functions", ("f",))
    path = tmp_path / f"saved.{suffix}"
    path.write_text(text)
    with Runner() as runner, built(read_source(str(path)), JUDGES["gfg"], 60, runner) as [program]:
        execution = program.run(Case([[5, -7], [9]]), 100)
    assert execution.output.split() == ["1993", "1009"], execution


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.py", "def stoneGame(piles): return True"),
        ("a.cpp", "bool stoneGame(vector<int> piles) { return true; }"),
        ("a.rs", "impl Solution { pub fn stone_game(piles: Vec<i32>) -> bool { true } }"),
    ],
)
def test_a_name_gives_the_judge_and_a_truth_is_spelt_its_way(check_source, name, text):
    status, _, err = check_source(name, text, "--runs", 2)
    assert (status, err[:14]) == (0, "leetcode-877: ")


@posix_only
@pytest.mark.parametrize(("suffix", "variable", "tool"), [("c", "CC", "cc"), ("cpp", "CXX", "c++")])
def test_the_chosen_compiler_builds_once(check_source, monkeypatch, suffix, variable, tool):
    need(suffix)
    need_sanitizers(Path.cwd())
    log, real = Path("log").absolute(), shutil.which(tool)
    Path("my cc").write_text(f'#!/bin/sh\n{real} "$@" && echo built >> {shlex.quote(str(log))}\n')
    Path("my cc").chmod(0o755)
    Path("answer.h").write_text('#define ANSWER YES("true")')
    monkeypatch.setenv(variable, "'./my cc' -DYES=puts")
    text = '#include <stdio.h>\n#include "answer.h"\nint main() { ANSWER; }'
    assert check_source(f"a.{suffix}", text, "--judge", "leetcode-877", "--runs", 3).status == 0
    assert log.read_text() == "built\nbuilt\n"  # as it is, and with the sanitizers
    monkeypatch.setenv(variable, "absent-cc")
    assert f"{variable}=absent-cc" in check_source(f"a.{suffix}", text, "--judge", "gfg").refusal()


@posix_only
def test_a_compiler_without_sanitizers_still_reports(check_source, brief_shrinking, monkeypatch):
    Path("cc").write_text('#!/bin/sh\ncase "$*" in *sanitize*) exit 1;; esac; exec cc "$@"\n')
    Path("cc").chmod(0o755)
    monkeypatch.setenv("CC", "./cc")
    status, out, _ = check_source("a.c", "int main() { return 3; }", "--judge", "gfg")
    assert (status, out.splitlines()[0]) == (1, "crash: exit status 3")


def test_a_missing_toolchain_is_named(cli, monkeypatch):
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable) + "-absent")
    Path("a.go").write_text("func main() {}")
    assert (
        "Go needs go (1.18 or later), which is not"
        in cli("stress", "--judge", "gfg", "a.go").refusal()
    )


def test_the_stand_in_header_compiles(check_source, monkeypatch):
    monkeypatch.setattr(cpp.Cpp, "standards", ("gnu++2a",))
    monkeypatch.setattr(cpp.Cpp, "sanitizers", ())
    uses = "std::valarray<int> v; std::forward_list<int> f; std::regex r; std::span<int> s;"
    check = "std::ranges::max(std::__gcd(-4, 0), std::__lg(9)) == 3"
    text = cpp.all_headers() + f"int main() {{ {uses} std::cout << std::boolalpha << ({check}); }}"
    assert check_source("a.cpp", text, "--judge", "leetcode-877", "--runs", 1).status == 0


SAYS_TRUE = {
    "c": '#include <stdio.h>\nint main() { // COMMENT\nputs("true"); }',
    "py": "input() # COMMENT\nprint('true')",
    "java": "class A { public static void main(String[] a) { // COMMENT\nSystem.out.print(true);}}",
    "rs": 'fn main() { // COMMENT\nprintln!("true"); }',
    "go": 'package main\nimport "fmt"\nfunc main() { // COMMENT\nfmt.Print(true) }',
    "js": "process.stdin // COMMENT\nconsole.log(true)",
}


@pytest.mark.parametrize(
    ("suffix", "text", "encoding"),
    [
        *((suffix, text, "shift-jis") for suffix, text in SAYS_TRUE.items()),
        ("py", "# coding: gbk\n答案 = input()\nprint('true' * len('表'))", "gbk"),
        (
            "c",
            '#include <stdio.h>\nint main() { puts(sizeof "é" == 2 ? "true" : "no"); }',
            "latin-1",
        ),
    ],
    ids=lambda value: ascii(value)[:12],
)
def test_a_source_in_another_encoding_keeps_its_meaning(cli, suffix, text, encoding):
    need(suffix)
    text = text.replace("COMMENT", "答えを表示")
    Path(f"a.{suffix}").write_bytes(text.encode(encoding))
    status, _, err = cli("stress", "--judge", "leetcode-877", "--runs", 1, f"a.{suffix}")
    assert status == 0, err


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        (
            "a.py",
            "import threading\nthreading.Thread(target=lambda: input()[99]).start()",
            "a.py:2: IndexError",
        ),
        (
            "a.java",
            "class A { public static void main(String[] a) {\n"
            "new Thread(() -> a[9].length()).start(); } }",
            "a.java:2: java.lang.ArrayIndexOutOfBounds",
        ),
        ("a.rs", 'fn main() {\nstd::thread::spawn(|| panic!("oh")).join(); }', "a.rs:2: oh"),
    ],
    ids=["py", "java", "rs"],
)
def test_an_exception_in_a_thread_is_a_crash(check_source, brief_shrinking, name, text, cause):
    out = check_source(name, text, "--judge", "cses-1097", "--jobs", 1).out
    assert out.startswith("crash: an uncaught exception in a thread")
    assert f"it failed: {cause}" in out


@pytest.mark.parametrize(
    ("name", "text"),
    [
        # Each needs something that is new in one standard, and a name that the next reserves.
        ("a.cpp", "#include <optional>\nstd::optional<int> concept; MAIN"),
        ("a.cpp", "template <class T> concept Any = true; consteval int one() { return 1; } MAIN"),
        ("a.cpp", "void f() throw(int) { auto same = [](auto x) { return x; }; } MAIN"),
        ("a.rs", 'fn main() { let gen: u8 = 1u64.try_into().unwrap(); println!("{}", gen == 1); }'),
    ],
    ids=["c++17", "c++20", "c++14", "rust-2021"],
)
def test_every_standard_is_tried(check_source, name, text):
    text = text.replace("MAIN", 'extern "C" int puts(const char *); int main() { puts("true"); }')
    status, _, err = check_source(name, text, "--judge", "leetcode-877", "--runs", 1)
    assert status == 0, err


@posix_only
def test_node_asks_for_no_more_stack_than_it_has(tmp_path):
    need("js")
    (tmp_path / "a.js").write_text("process.stdin; const f = (n) => f(n + 1) + 1; f(0)")
    call = shlex.join([*COINSROW, "stress", "--judge", "leetcode-877", "--seed", "1", "a.js"])
    done = run(["sh", "-c", f"cd {shlex.quote(str(tmp_path))}; ulimit -s 8192; {call}"])
    assert "RangeError: Maximum call stack size exceeded" in done.stdout


@pytest.mark.parametrize(
    ("target", "flags"),
    [
        ("x86_64-pc-windows-msvc", ["-Wl,/STACK:0x20000000"]),
        ("x86_64-w64-mingw32", ["-lm", "-pthread", "-Wl,--stack,0x20000000"]),
    ],
)
def test_each_linker_on_windows_gets_its_own_flag(monkeypatch, target, flags):
    monkeypatch.setattr(c, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(c.C, "ask_compiler", lambda *_: Verdict(output=target))
    assert c.C()._link_flags(None) == flags


@pytest.mark.parametrize(
    "member",
    [
        "boolean stoneGame(int[] piles) { return true; }",
        "public static void main(String[] a) { System.out.print(System.in != null); }",
    ],
)
def test_a_java_solution_may_have_classes_with_the_librarys_names(check_source, member):
    text = f"class Array {{}}\nclass List {{}}\nclass Solution {{ {member} }}"
    assert check_source("a.java", text, "--judge", "leetcode-877", "--runs", 1).status == 0


def test_java_on_windows_starts_with_a_small_heap(check_source, monkeypatch):
    monkeypatch.setattr(java, "sys", SimpleNamespace(platform="win32"))
    text = SAYS_TRUE["java"].replace("true", "Runtime.getRuntime().totalMemory() < 1 << 24")
    assert check_source("a.java", text, "--judge", "leetcode-877", "--runs", 1).status == 0
