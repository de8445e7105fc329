"""From a course site's download to marks: one row for each student, always."""

import csv
import io
import json
import os
import zipfile
from fractions import Fraction
from pathlib import Path

import pytest
from processes import optional, posix_only
from toolchains import need

from coinsrow._checker.cases.test_set import named_tests
from coinsrow._checker.checking.grading import Grade
from coinsrow._checker.checking.submission import Case
from coinsrow._checker.coursework import files
from coinsrow._checker.coursework.entry import entries_in
from coinsrow._checker.coursework.mark_sheet import MarkSheet
from coinsrow._checker.coursework.students import students_in
from coinsrow._checker.judges.named import JUDGES
from coinsrow._checker.verdict import Verdict

TINY = 'rule = "robber"\ninput = "row"\noutput = "{score}"\nsize = [1, 2]\nvalues = [1, 9]\n'
RIGHT = "input(); print(max(map(int, input().split())))"
TESTS = {"a": "1\n7\n", "b": "2\r\n7 3", "c": "2\n1 9\n", "d": "2\n4 2\n"}


def zipped(contents, compression=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", compression) as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    return data.getvalue()


def save(contents, folder="class"):
    for name, content in contents.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_bytes(content if isinstance(content, bytes) else content.encode())


@pytest.fixture(autouse=True)
def _a_judge_and_tests(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    Path("tiny.toml").write_text(TINY + 'functions = ["best"]')
    save({f"{name}.in": text for name, text in TESTS.items()}, "own")


@pytest.fixture
def mark(cli):
    def run(students, *options):
        call = ["grade", "--judge=tiny.toml", "--tests=own", "--students", students, *options]
        status, out, err = cli(*call, "--no-sandbox", "--csv")
        assert status == 0, err
        assert out.startswith("student,points,verdict,passed,tests,seconds,megabytes,cause\r\n")
        return {row["student"]: row for row in csv.DictReader(io.StringIO(out))}

    return run


def layout(path, encoding="utf-8"):
    return {
        student: sorted("/".join(each.parts) for each in members if each.open)
        for student, members in students_in(Path(path), encoding).items()
    }


LAYOUTS = {
    "canvas": (
        [
            *("leeann_101_9001_main.py", "leeann_101_9002_helper-2.py"),
            *("王芳_LATE_102_9003_my_2_a.zip", "leeann_103_text.html", "anon_Ab3xZ_9004_a.c"),
            *("bob_104_9005_a-1.c", "bob_104_9006_a.c"),
        ],
        {
            "leeann_101": ["helper.py", "main.py"],
            "王芳_102": ["my_2_a.zip"],
            "leeann_103": ["text.html"],
            "anon_Ab3xZ": ["a.c"],
            "bob_104": ["a-1.c", "a.c"],
        },
    ),
    "moodle": (
        [
            "Zoë Roy_7_assignsubmission_file/src/a.py",
            "Zoë Roy_7_assignsubmission_onlinetext/onlinetext.html",
            "Bob Li_8_assignsubmission_file_/b.c",
            *("Cy_9_assignsubmission_file_c.c", "Cy_9_assignsubmission_file_c.h"),
        ],
        {"Zoë Roy_7": ["onlinetext.html", "src/a.py"], "Bob Li_8": ["b.c"], "Cy_9": ["c.c", "c.h"]},
    ),
    "canvas, harder": (
        [
            *("น้ำฝน_101_9001_a.py", "น้ำฝน_101_9002_b.py", "शर्मा_102_9003_a.py"),
            *("i\u0307pek_103_9004_a.py", "_104_9005_a.py", "LATE_anon_x1Y2z_9006_a.py"),
            *("team_2_105_9007_a.py", "team_2_105_9008_b.py", "team_3_LATE_106_9009_a.py"),
            *("cy_17_9010_20260001_a.py", "di_108_9011_rob-1.core.js", "di_108_9012_Makefile-2"),
            "ed_109_9013_b-0b9e6f1c-52d4-4a7e-9c3b-1f2e3d4c5b6a.py",
            *("fay_110_9014_a-1.py", "fay_110_9015_a-2.py"),
        ],
        {
            **{"น้ำฝน_101": ["a.py", "b.py"], "शर्मा_102": ["a.py"], "i\u0307pek_103": ["a.py"]},
            **{"104": ["a.py"], "anon_x1Y2z": ["a.py"], "team_2_105": ["a.py", "b.py"]},
            **{"team_3_106": ["a.py"], "cy_17": ["20260001_a.py"], "ed_109": ["b.py"]},
            **{"di_108": ["Makefile", "rob.core.js"], "fay_110": ["a-1.py", "a.py"]},
        },
    ),
    "canvas, groups alone": (
        ["team_1_101_9001_a.py", "team_2_102_9002_a.py"],
        {"team_1_101": ["a.py"], "team_2_102": ["a.py"]},
    ),
    "numbered like canvas": (
        ["hw_3_20260001_rob.py", "hw_3_20260002_rob.py"],
        {name: [f"{name}.py"] for name in ("hw_3_20260001_rob", "hw_3_20260002_rob")},
    ),
    "moodle, one name": (
        [". Sukarno_8_assignsubmission_file/a.py", "Ann_7_assignsubmission_file/.a.py"],
        {". Sukarno_8": ["a.py"], "Ann_7": []},
    ),
    "blackboard": (
        [
            f"Lab_3_{user}_attempt_2026-03-{day}-10-52-33{end}"
            for user, day, ends in [
                ("20260001", 10, [".txt", "_rob.py", "_notes.txt"]),
                ("20260002", 10, [".txt", "_old.py"]),
                ("20260002", 11, [".txt", "_rob.py"]),
                ("20260002", 12, [".txt"]),
                ("de_vries", 10, [".txt"]),
            ]
            for end in ends
        ],
        {"20260001": ["notes.txt", "rob.py"], "20260002": ["rob.py"], "de_vries": []},
    ),
    "dated, but not by blackboard": (
        [f"hw_{name}_2026-03-10-10-52-33_a.py" for name in ("ann", "bob")],
        {
            f"hw_{n}_2026-03-10-10-52-33_a": [f"hw_{n}_2026-03-10-10-52-33_a.py"]
            for n in ("ann", "bob")
        },
    ),
    "classroom": (
        ["hw-submissions/hw-ann/.git/x.py", "hw-submissions/hw-ann/a.py", "hw-submissions/hw-bo/x"],
        {"hw-ann": ["a.py"], "hw-bo": ["x"]},
    ),
    "plain": (
        ["ann.py", "ann.c", "bob.zip", "hw_1_2_cy.py", "di/a.py", "__MACOSX/._ann.py", ".DS_Store"],
        {
            "ann.py": ["ann.py"],
            "ann.c": ["ann.c"],
            "bob": ["bob.zip"],
            "hw_1_2_cy": ["hw_1_2_cy.py"],
            "di": ["a.py"],
        },
    ),
    "alone": (["ann/a.py", "ann/b.py"], {"ann": ["a.py", "b.py"]}),
}


@pytest.mark.parametrize("site", LAYOUTS)
def test_a_download_is_sorted_by_student(site):
    names, students = LAYOUTS[site]
    save(dict.fromkeys(names, ""))
    Path("all.zip").write_bytes(zipped(dict.fromkeys(names, "")))
    Path("class.zip").write_bytes(zipped({f"class/{name}": "" for name in names}))
    assert layout("class") == layout("all.zip") == students
    assert layout("class.zip") == students


@pytest.mark.parametrize(
    ("names", "understood"),
    [
        ("hw_3_20260001_a.py hw_3_20260002_b.py", "hw_3 has hw_3_20260001_a.py, hw_3_20260002_b"),
        ("cs_325_20260001_a.py cs_325_20260002_b.py", "cs_325 has a.py, b.py"),
        ("hw_3_1_a.py hw_3_1_b.py hw_3_2_a.py hw_3_2_b.py", "hw_3 has hw_3_1_a.py"),
        ("hw_3_1_a.py hw_3_2_b.py lab_3_3_a.py", "lab_3 has lab_3_3_a.py"),
        ("ann_101_9001_a.py ann_101_9002_b.py bob.py cy.py di.py", "ann_101 has ann_101_9001"),
        ("ann_101_9001_a.py bob_102_9002_a.py ann_101/a.py", "ann_101 has ann_101, ann_101_9"),
        ("hw/ann.py hw/bob.py", "hw has ann.py, bob.py"),
        ("hw/ann/main.py hw/bob/main.py", "hw has ann/main.py, bob/main.py"),
        ("x/a_101_9001_a.py x/b_102_9002_a.py y/c_103_9003_a.py", "x has a_101_9001_a.py, b_102"),
    ],
)
def test_a_layout_in_doubt_is_refused_and_shown(cli, names, understood):
    save(dict.fromkeys(names.split(), RIGHT))
    assert understood in cli("grade", "--judge=tiny.toml", "--students=class").refusal()


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_two_files_of_one_name_in_a_download_are_refused():
    with zipfile.ZipFile("all.zip", "w") as archive:
        for name in ("rob.py", "rob.py", "ann.py"):
            archive.writestr(name, "")
    with pytest.raises(ValueError, match="two files of one name"):
        layout("all.zip")


def test_no_file_of_a_student_replaces_another():
    save({"ann/a.zip": zipped({"b.py": "1"}), "ann/a/b.py": "2"})
    save({"bob_8_assignsubmission_file/c.py": "3", "bob_8_assignsubmission_file_c.py": "4"})
    for name, members in students_in(Path("class"), "utf-8").items():
        files.unpack(members, Path("copy", name), "utf-8")
    assert sorted(path.read_text() for path in Path("copy").rglob("*.py")) == [*"1234"]


@pytest.mark.toolchain
def test_a_folder_of_sources_is_walked_like_a_students(cli):
    save({"a.py": RIGHT, "venv/lib/b.py": "", "node_modules/c.js": ""})
    out = cli("grade", "--judge=tiny.toml", "--tests=own", "--no-sandbox", "--csv", "class").out
    assert [row["file"] for row in csv.DictReader(io.StringIO(out))] == [str(Path("class/a.py"))]


@pytest.mark.parametrize(
    ("name", "written", "told"),
    [("Zoë", "utf-8", "utf-8"), ("Zoë", "cp437", "utf-8"), ("王芳", "gbk", "gbk")],
)
def test_names_in_a_zip_that_does_not_say_how_they_are_encoded(name, written, told):
    stand_in = "x" * len(name.encode(written))
    data = zipped({f"{stand_in}.py": ""}).replace(stand_in.encode(), name.encode(written))
    Path("all.zip").write_bytes(data)
    assert list(layout("all.zip", told)) == [name]


def test_nothing_is_unpacked_outside_or_past_the_limits(mark, monkeypatch, tmp_path):
    monkeypatch.setattr(files, "MOST_FILES", 20)
    monkeypatch.setattr(files, "MOST_BYTES", 1 << 20)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "own"))
    work = {
        "up.zip": (zipped({"../../escaped.py": ""}), "leads out of its folder"),
        "back.zip": (zipped({"..\\..\\escaped.py": ""}), "leads out of its folder"),
        "root.zip": (zipped({f"{tmp_path}/escaped": ""}), "there is no source file"),
        "bomb.zip": (
            zipped({"a.zip": zipped({"a": bytes(1 << 21)})}),
            "more than 20 files or 1 MB",
        ),
        "many.zip": (zipped({f"{k}.py": "" for k in range(21)}), "more than 20 files"),
        "cut.zip": (zipped({"a.py": RIGHT})[:-30], "cannot be unzipped"),
        "bzip.zip": (zipped({"a.py": RIGHT}, zipfile.ZIP_BZIP2), "in the ordinary way"),
        "clash.zip": (zipped({"a": "", "a/b.py": ""}), "cannot be copied"),
        "kotlin.kt": ("", "is Kotlin, which is not graded; hand in a solution in C, C++"),
        "report.pdf": ("", "there is no source file, only report.pdf"),
        "empty/.keep": ("", "no file was handed in"),
    }
    save({name: content for name, (content, _) in work.items()})
    rows = mark("class")
    assert len(rows) == len(work)
    for name, (_, cause) in work.items():
        row = rows[name.partition(".")[0].rstrip("/")]
        assert (row["verdict"], row["points"], cause in row["cause"]) == ("not run", "0", True), row
    assert not [*tmp_path.parent.glob("escaped*"), *tmp_path.rglob("escaped*")]


@posix_only
def test_a_link_is_not_followed(mark):
    Path("answer.py").write_text(RIGHT)
    Path("class/ann").mkdir(parents=True)
    Path("class/ann/a.py").symlink_to("../../answer.py")
    assert mark("class")["ann"]["verdict"] == "not run"


READ_C = 'int a, b = 0; scanf("%*d %d %d", &a, &b); printf("%d", larger(a, b));'
SEVERAL_FILES = {
    "py": {
        "main.py": "from tools.solution import run\nrun()",
        "tools/solution.py": f"def run(): {RIGHT}",
    },
    "c": {
        "src/main.c": f'#include <stdio.h>\n#include "larger.h"\nint main() {{ {READ_C} }}',
        "include/larger.h": "int larger(int, int);",
        "src/larger.c": "int larger(int a, int b) { return a > b ? a : b; }",
        "old.c": "does not compile",
    },
    "cpp": {
        "Solution.h": "#pragma once\nclass Solution { public: int best(int *a, int n); };",
        "Solution.cpp": '#include "Solution.h"\n'
        "int Solution::best(int *a, int n) { return max(a[0], a[n - 1]); }",
        "main.cpp": '#include "Solution.h"\nint main() { Solution().best(0, 0); }',
    },
    "java": {
        "hw/Solution.java": "package hw; import hw.util.Ends;\n"
        "class Solution { int best(int[] a) { return Ends.larger(a); } }",
        "Ends.java": "package hw.util; public class Ends {\n"
        "public static int larger(int[] a) { return Math.max(a[0], a[a.length - 1]); } }",
        "EndsTest.java": "import org.junit.Test; class EndsTest { }",
    },
    "js": {
        "a.js": 'const { larger } = require("./b")\nconst best = (a) => larger(a)',
        "b.js": "exports.larger = function (a) { return Math.max(...a) }",
    },
    "go": {
        "a.go": "package hw\nfunc best(a []int) int { return larger(a[0], a[len(a)-1]) }",
        "b.go": "package hw\nfunc larger(a, b int) int { return max(a, b) }",
    },
    "rs": {
        "a.rs": "mod ends;\nfn best(a: Vec<i32>) -> i32 { ends::larger(&a) }",
        "ends.rs": "pub fn larger(a: &[i32]) -> i32 { a[0].max(a[a.len() - 1]) }",
    },
}


@pytest.mark.toolchain
@pytest.mark.parametrize("suffix", SEVERAL_FILES)
def test_a_students_files_are_built_together(mark, suffix):
    need(suffix)
    save({"ann.zip": zipped(SEVERAL_FILES[suffix])})
    row = mark("class")["ann"]
    assert (row["verdict"], row["points"], row["cause"]) == ("accepted", "100", "")


@pytest.mark.parametrize(
    ("contents", "ranks"),
    [
        ({"old.py": RIGHT, "main.py": RIGHT}, [["main.py", "old.py"]]),
        ({"a.py": RIGHT, "b.py": "def rob(a): return 0"}, [["b.py"], ["a.py"]]),
        ({"a.py": "def loot(a): return a[0]", "demo.c": "int main() {}"}, [["a.py"]]),
        ({"a.h": "int rob(int *a, int n) {}", "main.cpp": "int main() {}"}, [["a.h"]]),
        ({"a.py": "def rob(a): return 0", "notes.py": "what?"}, [["a.py"]]),
        ({"a.py": "def rob(a): return top(a)", "b.py": "def top(a): return a[0]"}, [["a.py"]]),
    ],
)
def test_the_entries(contents, ranks):
    save(contents)
    entries = entries_in(Path("class"), JUDGES["leetcode-198"], None)
    assert [[source.name for source in rank] for rank in entries.ranks] == ranks


STARTER, OWN = "def best(a):\n    pass  # your code", "def best(a): return max(a)"
HALF = "def best(a): return a[0]"


@pytest.mark.toolchain
@pytest.mark.parametrize(
    ("contents", "points", "cause"),
    [
        ({"solution.py": STARTER, "z.py": OWN}, "100", "graded z.py, and not solution.py"),
        ({"solution.py": STARTER, "z.py": RIGHT}, "100", "graded z.py, and not solution.py"),
        ({"solution.py": STARTER, "z.py": "def f(a): return max(a)"}, "100", "graded z.py, and"),
        ({"solution.py": "def best(a):", "z.py": "def f(a): return max(a)"}, "100", "called f"),
        ({"a.py": STARTER, "b.py": HALF, "c.py": STARTER}, "50", "graded b.py, and not a.py, c.py"),
        # A student's own checker does not stand in for their solution.
        ({"a.py": HALF, "check.py": "def brute(a): return max(a)"}, "50", "test c"),
        ({"a.py": "def best(a:", "helper.py": "def twice(x): return 2 * x"}, "0", "not compile"),
        ({"a.py": "def best(a:", "helper.py": "def top(a): return a[0] - 1"}, "0", "not compile"),
        ({**{f"{k}.py": STARTER for k in range(5)}, "z.py": OWN}, "0", "graded 0.py, and not 1.py"),
    ],
)
def test_the_best_of_a_few_entries_is_graded(mark, contents, points, cause):
    save(contents, "class/ann")
    save({"bob.txt": ""})
    row = mark("class")["ann"]
    assert (row["points"], cause in row["cause"]) == (points, True), row


@pytest.mark.toolchain
@pytest.mark.parametrize(
    ("text", "points"),
    [
        (f"{HALF}\ndef best2(a): return max(a)", "50"),
        (f"{OWN}\ndef best2(a): return a[0]", "50"),
        (f"{OWN}\ndef best2(a): return best(a)", "100"),
        ("def best2(a): return max(a)", "100"),
    ],
)
def test_each_function_that_a_judge_file_names_must_pass(cli, mark, text, points):
    Path("tiny.toml").write_text(TINY + 'functions = ["best", "best2"]')
    save({"ann.py": text})
    assert mark("class")["ann"]["points"] == points
    status = cli("stress", "--judge=tiny.toml", "--seed=1", "--runs=8", "class/ann.py").status
    assert status == (points != "100")


@pytest.mark.parametrize(
    ("passed", "kind", "by_constant", "earned"),
    [
        (9, "accepted", 9, 7.5),
        (8, "crash", 9, 0),
        (3, "crash", 3, 0),
        (4, "crash", 3, 1.25),
        (8, "crash", 2, 6.42),
    ],
)
def test_points_are_the_share_beyond_a_constant_answer(passed, kind, by_constant, earned):
    sheet = MarkSheet(JUDGES["gfg"], Fraction("7.5"))
    sheet.tests, sheet.passed_by_a_constant = dict.fromkeys(range(9)), by_constant
    sheet.grades["a"] = Grade(Verdict(kind), {str(k): Verdict() for k in range(passed)})
    assert float(sheet.points("a")) == earned


def passed_by_a_constant(judge, tests):
    sheet = MarkSheet(judge, None)
    sheet.tests = tests
    return sheet.passed_by_a_constant


def test_the_best_constant_answer():
    judge = JUDGES["leetcode-486"]
    tests = {name: Case(games) for name, games in named_tests(judge, 0)}
    answers = [judge.answer(case.games) for case in tests.values()]
    assert passed_by_a_constant(judge, tests) == max(map(answers.count, answers))
    several = {"a": Case([[5]]), "b": Case([[5], [5]]), "c": Case([[5], [6]])}
    assert passed_by_a_constant(JUDGES["spoj-farida"], several) == 2


@pytest.mark.toolchain
def test_marks_and_a_junit_report(mark):
    junitparser = optional("junitparser")
    odd = "=<b>&\x1b" if os.name == "posix" else "=&"
    save(
        {
            "ann.py": RIGHT,
            "bob.py": "def best(a): return 7",
            f"{odd}.py": "def best(a): return a[0]",
        }
    )
    save({"di.txt": ""})
    rows = mark("class", "--points", 10, "--junit", "report.xml")
    shown = odd.replace("\x1b", "\\x1b")
    earned = {"ann": "10", "bob": "0", "di": "0", f"'{shown}": "5"}
    assert {name: row["points"] for name, row in rows.items()} == earned
    report = junitparser.JUnitXml.fromfile("report.xml")
    passed = {suite.name: [case.name for case in suite if case.is_passed] for suite in report}
    assert passed == {"ann": [*"abcd"], "bob": [*"ab"], "di": [], shown: [*"abd"]}
    assert (report.tests, report.failures, report.errors) == (16, 3, 4)


@pytest.mark.toolchain
def test_results_for_gradescope(cli):
    call = ["grade", "--judge=tiny.toml", "--tests=own", "--gradescope=results.json"]
    call += ["--no-sandbox", "class"]
    save({"a.py": "from b import first\ndef best(a): return first(a)"})
    save({"b.py": "def first(a): return a[0] if a[0] > 1 else '<script>'"})
    assert cli(*call).status == 0
    results = json.loads(Path("results.json").read_text())
    assert (results["score"], results["output_format"]) == (50, "text")
    assert results["test_output_format"] == results["test_name_format"] == "text"
    statuses = [(test["name"], test["status"]) for test in results["tests"]]
    assert statuses == [("a", "passed"), ("b", "passed"), ("c", "failed"), ("d", "passed")]
    assert "<script>" in results["tests"][2]["output"]
    assert {test["visibility"] for test in results["tests"]} == {"after_published"}

    Path("nothing").mkdir()
    assert cli(*call[:-1], "--overwrite", "nothing").status == 0
    results = json.loads(Path("results.json").read_text())
    assert (results["score"], {test["status"] for test in results["tests"]}) == (0, {"failed"})


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.out", "8", "a.out' is wrong: expected '7', found '8'"),
        ("b.ans", "", "b.ans' is wrong"),
        ("e.in", "1\n10\n", "e.in' is no valid input: line 2: a value must be from 1 to 9"),
        ("e.in", "2\n1\n", "e.in' is no valid input: line 1: the count is 2"),
        ("e.in", "1\n7\n".encode("utf-16"), "e.in' is UTF-16 or binary; save it as UTF-8"),
    ],
)
def test_a_bad_test_stops_the_run(cli, name, text, cause):
    save({"ann.py": RIGHT})
    save({"c.out": "9\r\n", name: text}, "own")
    assert (
        cause in cli("grade", "--judge=tiny.toml", "--tests=own", "--no-sandbox", "class").refusal()
    )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--students class class", "or else --students"),
        ("--students tiny.toml", "takes a folder or a zip"),
        ("--students absent", "'absent'"),
        ("--students class --gradescope r.json", "is for one student"),
        ("--junit class/ann.py class", "needs the name of a .xml file"),
        ("--csv no/marks.csv class", "--csv needs a file in an existing folder"),
        ("--points 0 class", "give a positive number"),
        ("--points nan class", "give a positive number"),
        ("--tests class class", "there is no .in file"),
        ("--encoding klingon class", "no text encoding"),
    ],
)
def test_bad_usage(cli, options, cause):
    save({"ann.py": RIGHT, "bob.py": RIGHT})
    assert cause in cli("grade", "--judge=tiny.toml", "--no-sandbox", *options.split()).refusal()
