"""A teacher's own driver calls each solution, in whatever way the assignment sets."""

import csv
import re
from pathlib import Path

import pytest
from toolchains import need

pytestmark = pytest.mark.toolchain
PAGE = (Path(__file__).parents[2] / "docs/judges.md").read_text("utf-8").partition("### Drivers")[2]
GAME_JUDGE = re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1]
GAME_DRIVER, GAME = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
ROBBER = 'rule = "robber"\ninput = "row"\nsize = [1, 12]\nvalues = [0, 50]\n'

IN_PROSE = """
def steal(row):
    best = [(0, []), (0, [])]
    for house, value in enumerate(row):
        taking = best[-2][0] + value, [*best[-2][1], house]
        best.append(max(best[-1], taking))
    return *best[-1], "It takes linear time."
"""
IN_PROSE_DRIVER = """
from thief import steal
total, houses, reasoning = steal(list(map(int, open(0).read().split()))[1:])
assert reasoning.strip()
print(total)
print(*houses)
"""
TWO_FUNCTIONS = """
int best_total(const int *row, int n) {
    if (n <= 0) return 0;
    int skip = best_total(row, n - 1), take = row[n - 1] + best_total(row, n - 2);
    return skip > take ? skip : take;
}
void mark_houses(const int *row, int n, int *taken) {
    while (n > 0)
        if (best_total(row, n) == best_total(row, n - 1)) n--;
        else taken[n - 1] = 1, n -= 2;
}
int main(void) { return best_total(0, 0); }
"""
TWO_FUNCTIONS_DRIVER = r"""
#include <stdio.h>
int best_total(const int *row, int n);
void mark_houses(const int *row, int n, int *taken);
int main(void) {
    int n, row[12], taken[12] = {0};
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", row + i);
    mark_houses(row, n, taken);
    printf("%d\n", best_total(row, n));
    for (int i = 0; i < n; i++) printf("%d", taken[i]);
}
"""
RECORD = """
#include <vector>
struct Loot { std::vector<int> values; long total; };
inline Loot steal(const std::vector<int> &row) {
    Loot before{{}, 0}, best{{}, 0};
    for (int value : row) {
        before.values.push_back(value), before.total += value;
        if (before.total <= best.total) before = best;
        std::swap(before, best);
    }
    return best;
}
"""
RECORD_DRIVER = r"""
#include <cstdio>
#include "loot.h"
int main() {
    int n;
    scanf("%d", &n);
    std::vector<int> row(n);
    for (int &value : row) scanf("%d", &value);
    auto [values, total] = steal(row);
    printf("%ld\n", total);
    for (int value : values) printf("%d ", value);
}
"""
# Judge, driver, a right solution, a change that makes it wrong, and one that makes it unfit.
ASSIGNMENTS = {
    "a class": (
        GAME_JUDGE.replace("200]", "12]"),
        ("run.py", GAME_DRIVER),
        ("game.py", GAME),
        ("min(", "max("),
        ("def run", "def play", r"driver run.py:\d+: AttributeError.*\s+print\(Game\(coins\)\.run"),
    ),
    "a third value in prose": (
        ROBBER + 'output = "{score}\\n{indices}"\ndrivers = ["run.py"]',
        ("run.py", IN_PROSE_DRIVER),
        ("thief.py", IN_PROSE),
        ("[*best[-2][1], house]", "[house]"),
        (', "It takes linear time."', ",", r"driver run.py:3: ValueError.*\s+total, houses"),
    ),
    "two functions": (
        ROBBER + 'output = "{score}\\n{mask}"\ndrivers = ["main.c"]',
        ("main.c", TWO_FUNCTIONS_DRIVER),
        ("src/thief.c", TWO_FUNCTIONS),
        ("n -= 2", "n -= 1"),
        ("mark_houses", "mark", "fit the teacher's driver.*mark_houses"),
    ),
    "a record's fields in order": (
        ROBBER + 'output = "{score}\\n{values}"\ndrivers = ["main.cpp"]',
        ("main.cpp", RECORD_DRIVER),
        ("loot.h", RECORD),
        ("before.total <= best.total", "false"),
        ("Loot steal", "Loot rob", r"driver main.cpp:9.*that line is `auto \[values, total\]"),
    ),
}


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")


def graded(cli, *options):
    done = cli("grade", "--judge=course/judge.toml", "--seed=1", "--csv", *options)
    assert done.status == 0, done.err
    return {row[0]: row for row in csv.reader(done.out.splitlines()[1:])}


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_assignments(cli, name):
    judge, (driver, calls), (file, right), wrong, (*unfit, message) = ASSIGNMENTS[name]
    need("sandbox"), need(driver.rpartition(".")[2])
    write("course/judge.toml", judge)
    write(f"course/{driver}", calls)
    texts = {"ann": right, "bob": right.replace(*wrong), "cat": right.replace(*unfit), "dan": right}
    for student, text in texts.items():
        write(f"class/{student}/{file}", text)
    write(Path("class/dan", file).with_name(driver), "")  # which the teacher's replaces
    rows = graded(cli, "--students=class", "--feedback=feedback")
    assert ["accepted" in rows[student] for student in texts] == [True, False, False, True]
    assert "wrong answer" in rows["bob"]
    feedback = Path("feedback/cat.txt").read_text("utf-8")
    assert re.search(message, feedback)
    if driver.endswith(".py"):
        assert driver not in feedback.replace(f"the teacher's driver {driver}", "")


# For each language: a driver that prints `first(value)` for a row of one coin, and that function.
LANGUAGES = {
    "c": (
        ("run.c", '#include <stdio.h>\nint first(int);\nint main() { int n; scanf("%*d %d", &n); printf("%d", first(n)); }'),  # noqa: E501
        ("one.c", "int first(int x) { return x; }"),
    ),
    "cpp": (
        ("run.cpp", '#include <iostream>\n#include "one.cpp"\nint main() { int n; std::cin >> n >> n; std::cout << first(n); }'),  # noqa: E501
        ("one.cpp", "int first(int x) { return x; }\nint main() { return first(0); }"),
    ),
    "java": (
        ("Main.java", "class Main { public static void main(String[] a) { java.util.Scanner in = new java.util.Scanner(System.in); in.next(); System.out.println(One.first(in.nextInt())); } }"),  # noqa: E501
        ("renamed by a site.java", "package hw3; public class One { static int first(int x) { return x; } }"),  # noqa: E501
    ),
    "go": (
        ("run.go", 'package main\nimport "fmt"\nfunc main() { var n int; fmt.Scan(&n, &n); fmt.Println(first(n)) }'),  # noqa: E501
        ("one.go", 'package main\nimport "fmt"\nfunc first(x int) int { return x; }\nfunc main() { fmt.Println() }'),  # noqa: E501
    ),
    "rs": (
        ("run.rs", 'mod one;\nfn main() { let text = std::io::read_to_string(std::io::stdin()).unwrap(); print!("{}", one::first(text[2..].trim().parse().unwrap())); }'),  # noqa: E501
        ("one.rs", "pub fn first(x: i32) -> i32 { return x; }"),
    ),
    "js": (
        ("run.js", 'console.log(require("./one").first(+require("fs").readFileSync(0, "utf8").slice(2)))'),  # noqa: E501
        ("one.js", "exports.first = function (x) { return x; }"),
    ),
    "ts": (
        ("run.ts", 'import { first } from "./one"\nconsole.log(first(+require("fs").readFileSync(0, "utf8").slice(2)))'),  # noqa: E501
        ("one.ts", "export function first(x: number): number { return x; }"),
    ),
}  # fmt: skip
ONE_COIN = 'rule = "game"\ninput = "line"\noutput = "{first}"\nsize = [1, 1]\nvalues = [1, 9]\n'


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language(cli, language):
    need(language)
    (driver, calls), (file, text) = LANGUAGES[language]
    write("course/judge.toml", f'{ONE_COIN}drivers = ["drivers/{driver}"]')
    write(f"course/drivers/{driver}", calls)
    for solution, status in ((text, 0), (text.replace("return x", "return x + 1"), 1)):
        write(file, solution)
        done = cli("stress", "--judge=course/judge.toml", "--runs=2", file)
        assert done.status == status, done


@pytest.fixture
def course(cli):
    write("course/judge.toml", GAME_JUDGE.replace("200]", "6]"))
    write("course/run.py", GAME_DRIVER)


@pytest.mark.usefixtures("course")
def test_a_crash_in_the_students_code_is_shown_there(cli):
    write("game.py", GAME.replace("self.coins = coins", "self.coins = coins[99]"))
    done = cli("stress", "--judge=course/judge.toml", "game.py")
    assert re.search(r"it failed: game.py:\d+: IndexError.*\n +self.coins = coins\[99\]", done.out)


@pytest.mark.usefixtures("course")
def test_a_file_of_another_name_is_the_students_crash(cli):
    write("mine.py", GAME)
    done = cli("stress", "--judge=course/judge.toml", "mine.py")
    assert done.status == 1
    assert re.search(r"driver run.py:1: ModuleNotFoundError.*\n +from game import Game", done.out)
    assert "the files beside the driver are mine.py" in done.out


@pytest.mark.usefixtures("course")
def test_a_language_with_no_driver_is_a_whole_program(cli):
    need("sandbox"), need("c")
    write("course/game.py", GAME)
    write("course/three.c", '#include <stdio.h>\nint main() { getchar(); puts("3"); }')
    rows = graded(cli, "course")
    assert sorted(Path(name).name for name in rows) == ["game.py", "three.c"]
    assert "accepted" in rows[str(Path("course/game.py"))]
    assert "wrong answer" in rows[str(Path("course/three.c"))]


@pytest.mark.parametrize("command", ["grade", "stress"])
@pytest.mark.parametrize(
    ("drivers", "message"),
    [
        ('["gone.py"]', "the driver .*gone.py.*No such file"),
        ('["run.py", "again.py"]', "two drivers for Python"),
        ('["run.rb"]', "run.rb' is in none of the languages"),
        ('["broken.py"]', "the driver .*broken.py' does not compile"),
        ('"run.py"', "drivers must be a list"),
    ],
)
def test_a_wrong_driver_is_the_teachers_fault(cli, command, drivers, message):
    write("judge.toml", f"{ONE_COIN}drivers = {drivers}")
    for name, text in {"run.py": "", "again.py": "", "broken.py": "(", "game.py": GAME}.items():
        write(name, text)
    assert re.search(message, cli(command, "--judge=judge.toml", "game.py").refusal())


@pytest.mark.parametrize(
    "facts", [ONE_COIN + 'method = "run"', ONE_COIN.replace("{first}", "{first} {reason}")]
)
def test_what_a_judge_file_cannot_say_points_to_drivers(cli, facts):
    write("judge.toml", facts)
    assert "`drivers`" in cli("judges", "--judge=judge.toml").refusal()


def test_code_that_cannot_be_called_points_to_drivers(cli):
    write("judge.toml", ONE_COIN + 'functions = ["play"]')
    write("game.py", GAME)
    assert "`drivers`" in cli("stress", "--judge=judge.toml", "game.py").refusal()
