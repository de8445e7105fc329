"""A function gives a list, or a total and a list, in the way that is usual in its language."""

# ruff: noqa: E501

import sys
from pathlib import Path

import pytest
from toolchains import need

from coinsrow._checker.checking.examiner import Examiner
from coinsrow._checker.judges.judge import Judge
from coinsrow._checker.languages.catalogue import read_source
from coinsrow._checker.languages.main_or_function import built
from coinsrow._checker.languages.programs import Command
from coinsrow._checker.process.runner import Runner

pytestmark = pytest.mark.toolchain

BOTH, LIST, MASK, MOVES = "{score}\n{values}", "{values}", "{mask}", "{first} {moves}"
# Each is right on the empty row and on [7, 1, 5], and wrong on [7, 20, 5]. Of [7, 1, 5] the first
# player takes 8 by LRL.
FUNCTIONS = [
    ("py", BOTH, "def f(a): return sum(a[::2]), a[::2]"),
    ("py", BOTH, "def f(a): return {'total': sum(a[::2]), 'taken': reversed(a[::-2])}"),
    ("py", LIST, "def f(a): return tuple(a[::2])"),
    ("py", MASK, "def f(a): return [k != 1 for k in range(len(a))]"),
    ("py", MOVES, "def f(a): return (8, 'LRL') if len(a) else (0, '')"),
    ("py", "{first} {second}", "def f(a): return [8, 5] if len(a) else [0, 0]"),
    ("js", BOTH, "const f = (a) => a.length ? [12, [7, 5]] : [0, []]"),
    ("js", MOVES, "function f(a) { return a.length ? {n: 8n, how: 'LRL'} : {n: 0, how: ''} }"),
    ("ts", BOTH, "function f(a: number[]): [number, number[]] { return a[0] ? [12, [7, 5]] : [0, []] }"),
    ("ts", BOTH, "const f = (a: number[]): {t: number; v: number[]} => {\n"
     "return a[0] ? {t: 12, v: [7, 5]} : {t: 0, v: []} }"),
    ("go", BOTH, "func f(a []int) (int, []int) {\nif len(a) == 0 { return 0, nil }\nreturn 12, []int{7, 5} }"),
    ("go", MOVES, "type R struct { n int; how []byte }\nfunc f(a []int) *R {\n"
     'if len(a) == 0 { return &R{} }\nreturn &R{8, []byte("LRL")} }'),
    ("go", MASK, "func f(a []int) []bool { return []bool{true, false, true}[:len(a)] }"),
    ("rs", BOTH, "fn f(a: &[i32]) -> (i32, Vec<i32>) { if a.is_empty() { (0, vec![]) } else { (12, vec![7, 5]) } }"),
    ("rs", "{moves}", 'fn f(a: Vec<i32>) -> String { "LRL"[..a.len()].to_string() }'),
    ("rs", BOTH, "struct R { total: i64, taken: Vec<i64> }\nfn f(a: &[i64]) -> R {\n"
     "let taken: Vec<i64> = a.iter().step_by(2).cloned().collect();\nR { total: taken.iter().sum(), taken } }"),
    ("java", LIST, "class S { int[] f(int[] a) { return a.length > 0 ? new int[] {7, 5} : a; } }"),
    ("java", BOTH, "class S { Pair<Integer, List<Integer>> f(List<Integer> a) {\n"
     "return a.isEmpty() ? new Pair<>(0, a) : new Pair<>(12, Arrays.asList(7, 5)); } }"),
    ("java", BOTH, "class S { class R { long total; int[] taken = {}; }\nR f(int[] a) { R r = new R();\n"
     "if (a.length > 0) { r.total = 12; r.taken = new int[] {7, 5}; } return r; } }"),
    ("cpp", BOTH, "int total(vector<int> &a) { return 0; }\n"
     "auto f(vector<int> &a) -> std::pair<int, vector<int>> { if (a.empty()) return {}; return {12, {7, 5}}; }"),
    ("cpp", MOVES, "struct R { long long n; string how; };\n"
     'R f(const vector<int> &a) { return a.empty() ? R{} : R{8, "LRL"}; }'),
    ("cpp", MASK, "vector<bool> f(vector<int> a) { vector<bool> m{1, 0, 1}; m.resize(a.size()); return m; }"),
    ("c", LIST, "int *f(int *a, int n, int *returnSize) { static int r[] = {7, 5}; *returnSize = n ? 2 : 0; return r; }"),
    ("c", LIST, "int f(const int a[], int n, int out[]) { if (!n) return 0; out[0] = 7; out[1] = 5; return 2; }"),
    ("c", BOTH, "long f(int *a, int n, int **chosen, size_t *count) {\n"
     "static int r[] = {7, 5}; *chosen = r; *count = n ? 2 : 0; return n ? 12 : 0; }"),
    ("c", "{score} {taken} {indices}", "void f(int *a, int n, int *total, int *where, int *k) {\n"
     "if (n) *total = 12, where[1] = 2, *k = 2; }"),
    ("c", BOTH, "typedef struct { long total; int taken[9], size; } R;\n"
     "R f(int *a, int n) { R none = {0}, some = {12, {7, 5}, 2}; return n ? some : none; }"),
    ("c", BOTH, "struct R { int total, count; int *taken; };\nstruct R *f(int *a, int n) {\n"
     "static int v[] = {7, 5}; static struct R r[] = {{0}, {12, 2, v}}; return r + !!n; }"),
    ("c", MOVES, 'static const char *f(int *a, int n, int *best) { *best = n ? 8 : 0; return "LRL"; }'),
]  # fmt: skip


def judge_of(output, **keys):
    rule = "game" if "first" in output or "moves" in output else "robber"
    return Judge(rule, "values", output, [0, 9], [-99, 99], **keys)


def verdicts(name, text, judge, *inputs):
    need(name.partition(".")[2])
    Path(name).write_text(text)
    with Runner() as runner, built(read_source(name), judge, 60, runner) as [program]:
        return [Examiner(program).attempt(games) for games in inputs]


@pytest.fixture(autouse=True)
def _in_an_empty_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(("suffix", "output", "text"), FUNCTIONS, ids=lambda each: each[:20])
def test_a_function_returns_several_things(suffix, output, text):
    judge = judge_of(output, functions=["other_name"])
    right, wrong = verdicts(f"a.{suffix}", text, judge, [[], [7, 1, 5], []], [[7, 20, 5]])
    assert (right.kind, wrong.kind) == ("accepted", "wrong answer"), (right, wrong)


@pytest.mark.parametrize("output", [BOTH, LIST])
@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        ("py", "def f(a): return 0"),
        ("py", "def f(a): pass"),
        ("c", "int f(int *a, int n) { return 0; }"),
    ],
)
def test_a_function_that_leaves_the_list_out_fails(suffix, text, output):
    [verdict] = verdicts(f"a.{suffix}", text, judge_of(output, functions=["f"]), [[], [7, 1, 5]])
    assert verdict.failed


SCORE = "{score}"
# Each would be right on [5], if it were printed and its type were lost.
WRONG_TYPES = [
    ("py", LIST, "def f(a): return 5"),
    ("py", MASK, "def f(a): return 1"),
    ("py", BOTH, "def f(a): return 5, 5"),
    ("py", SCORE, "def f(a): return str(a[0])"),
    ("py", BOTH, "def f(a): return '5', [5]"),
    ("py", BOTH, "def f(a): return '5 [5]'"),
    ("py", LIST, "def f(a): return ['5']"),
    ("py", LIST, "def f(a): return '[5]'"),
    ("js", SCORE, "const f = (a) => '' + a[0]"),
    ("js", BOTH, "const f = (a) => [5, 5]"),
    ("java", SCORE, 'class S { String f(int[] a) { return "5"; } }'),
    ("java", LIST, "class S { int f(int[] a) { return 5; } }"),
    ("go", SCORE, 'func f(a []int) string { return "5" }'),
    ("go", BOTH, 'func f(a []int) (int, []string) { return 5, []string{"5"} }'),
    ("rs", BOTH, 'fn f(a: Vec<i32>) -> (String, Vec<i32>) { ("5".into(), a) }'),
    ("cpp", SCORE, 'string f(vector<int> &a) { return "5"; }'),
    ("cpp", LIST, "int f(vector<int> &a) { return 5; }"),
    ("c", SCORE, 'char *f(int *a, int n) { return "5"; }'),
]


@pytest.mark.parametrize(("suffix", "output", "text"), WRONG_TYPES)
def test_a_number_is_no_list_and_text_is_no_number(suffix, output, text):
    judge = judge_of(output, functions=["f"])
    [verdict] = verdicts(f"a.{suffix}", text, judge, [[5]])
    assert verdict.kind == "wrong output format", verdict


@pytest.mark.parametrize(
    ("suffix", "output", "text"),
    [
        ("py", "{winner}", "def f(a): return 'first'"),
        ("cpp", "{winner} {first}", 'pair<string, int> f(vector<int> a) { return {"first", 5}; }'),
        ("go", "{winner}", 'func f(a []int) string { return "first" }'),
        ("go", "{first}", "func f(a []int) *big.Int { return big.NewInt(5) }"),
        ("rs", "{winner}", 'fn f(a: Vec<i32>) -> String { "first".into() }'),
        ("java", "{moves}", "class S { char[] f(int[] a) { return new char[] {'L'}; } }"),
    ],
)
def test_text_serves_where_a_word_is_asked_for(suffix, output, text):
    judge = Judge("game", "values", output, [0, 9], [-99, 99], functions=["f"])
    [verdict] = verdicts(f"a.{suffix}", text, judge, [[5]])
    assert verdict.kind == "accepted", verdict


READS_ITS_ARGUMENT = {
    "py": "import sys, pathlib\nprint(pathlib.Path(sys.argv[1]).read_text())",
    "java": "class A { void main(String[] a) throws Exception {\n"
    "System.out.println(new java.util.Scanner(new java.io.File(a[0])).next()); } }",
    "js": "console.log(require('fs').readFileSync(process.argv[2], 'utf8'))",
}


@pytest.mark.parametrize("suffix", READS_ITS_ARGUMENT)
def test_a_program_gets_the_inputs_path(suffix):
    judge = judge_of("{score}", argument=True)
    [verdict] = verdicts(f"a.{suffix}", READS_ITS_ARGUMENT[suffix], judge, [[42]])
    assert verdict.kind == "accepted", verdict


def test_a_command_gets_the_inputs_path():
    words = [sys.executable, "-c", READS_ITS_ARGUMENT["py"]]
    with Runner() as runner:
        command = Command(words, judge_of("{score}", argument=True), 60, runner)
        assert Examiner(command).attempt([[42]]).kind == "accepted"
