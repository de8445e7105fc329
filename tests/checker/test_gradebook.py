"""Points go into a site's own export, and nothing else in it changes."""

import csv
import io
from pathlib import Path

import pytest

from coinsrow._checker.coursework.gradebook import Gradebook, Mark

CANVAS = '''\
Student,ID,SIS User ID,SIS Login ID,Section,Rob (77),Lab (2) (78),Current Score (2026)
,,,,,Manual Posting,,
    Points Possible,,,,,10.00,"1,000.00",(read only)
"Lee, Ann",101,0012,alee,"A, B",,3.50,35.00
"Roy, Bob",102,0034,broy,A,4.00,,40.00
"Diaz, ""Cy""",103,0056,cy_101,A,6.00,N/A,60.00
"Ex, Di",104,0078,di,A,EX,,
'''
MOODLE = """\
\ufeffIdentifier,Full name,ID number,Status,Group,Grade,Maximum Grade,Grade can be changed,Comments
Participant 7,Ann O'Lee,0012,Submitted,Team A,,10.00,Yes,"two
lines"
Participant 8,. Sukarno,0034,Submitted,Team A,4.00,10.00,Yes,=1+1
Participant 9,Cy Diaz,0056,No submission,Team B,6.00,10.00,Yes,
"""


def filled(export, points, assignment=None, replaces=True):
    gradebook = Gradebook(export.encode(), assignment)
    gradebook.match(points)
    marks = {student: Mark(each, replaces) for student, each in points.items()}
    return gradebook.filled(marks).decode(), gradebook.differences(marks)


def changes(export, points, replaces=True):
    old, new = (
        list(csv.reader(io.StringIO(text, newline="")))
        for text in (export, filled(export, points, replaces=replaces)[0])
    )
    return {
        (before[0], title): cell
        for before, after in zip(old, new, strict=True)
        for title, was, cell in zip(old[0], before, after, strict=True)
        if cell != was
    }


UPLOAD = """\
Student,ID,SIS User ID,SIS Login ID,Section,Rob (77)
    Points Possible,,,,,10.00
"Lee, Ann",101,0012,alee,"A, B",7.25
"""
POINTS = {"leeann_101": "7.25", "roybob_102": "0", "diazcy_103": "6", "exdi_104": "0"}


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("assignment", ["Rob", "Rob (77)"])
def test_canvas_gets_only_the_cells_that_are_filled(line_end, assignment):
    text, told = filled(CANVAS.replace("\n", line_end), POINTS, assignment, replaces=False)
    assert text == UPLOAD.replace("\n", line_end)
    assert told == ["the grade of Roy, Bob stays 4.00, where ours is 0"]


@pytest.mark.parametrize("excused", ["EX", "ex", " Ex"])
def test_a_regrade_lists_its_changes_and_excuses_nobody_less(excused):
    export = CANVAS.replace("EX", excused)
    assert Gradebook(export.encode(), "Rob").match(POINTS) == ["exdi_104"]
    text, told = filled(export, POINTS, "Rob")
    assert text == UPLOAD + '"Roy, Bob",102,0034,broy,A,0\n"Diaz, ""Cy""",103,0056,cy_101,A,6\n'
    assert told == ["the grade of Roy, Bob changes from 4.00 to 0"]


def test_canvas_with_semicolons_two_columns_for_a_name_and_notes():
    export = "LastName;FirstName;ID;SIS Login ID;Section;Notes;Rob (7)\n"
    export += "    Points Possible;;;;;;1.000,00\nLee;Ann;101;a;A;ill;2,50\n"
    upload = "LastName;FirstName;ID;SIS Login ID;Section;Rob (7)\n    Points Possible;;;;;1000,00\n"
    change = "the grade of Lee, Ann changes from 2,50 to 7.5"
    assert filled(export, {"leeann_101": "7.5"}) == (upload + "Lee;Ann;101;a;A;7,5\n", [change])
    assert filled(export, {"leeann_101": "2.5"}, replaces=False) == (upload, [])


@pytest.mark.parametrize(
    ("cell", "maximum", "uploaded", "grade"),
    [
        ("1,000", 1000, "1000", "7.5"),
        ("1.000", 1000, "1000", "7.5"),
        ("1,000.00", 1000, "1000.00", "7.5"),
        ("1\u202f000,00", 1000, "1000,00", "7,5"),
        ("12,5", 12.5, "12,5", "7,5"),
        ("0.125", 0.125, "0.125", "7.5"),
    ],
)
def test_the_maximum_is_read_and_goes_back_with_no_thousands_mark(cell, maximum, uploaded, grade):
    export = f'Student,ID,Section,Rob (7)\nPoints Possible,,,"{cell}"\nAnn,101,A,\n'
    assert Gradebook(export.encode(), None).maximum == maximum
    rows = csv.reader(io.StringIO(filled(export, {"ann_101": "7.5"})[0]))
    assert [row[-1] for row in rows] == ["Rob (7)", uploaded, grade]


def test_moodle_keeps_a_grade_of_one_member_of_a_group():
    assert changes(MOODLE, {"Team A_1": "9"}, replaces=False) == {("Participant 7", "Grade"): "9"}


GROUPS = ["Team 2.1", "Team 21", "Team 21", "Default group", "Default group", "R&D: a_b", "team 21"]
TEAMS = "Identifier,Full name,ID number,Group,Grade,Maximum grade\n" + "".join(
    f"Participant {k},Name {k},{k + 40},{group},,10.00\n" for k, group in enumerate(GROUPS, 1)
)


@pytest.mark.parametrize(
    ("folder", "rows"),
    [
        ("Team 2.1_2", [1]),
        ("Team 21_1", [2, 3]),
        ("Default group", [4, 5]),
        ("Ramp;D a b_6", [6]),
        ("team 21_3", [7]),
    ],
)
def test_a_groups_folder_fills_its_own_members(folder, rows):
    assert set(changes(TEAMS, {folder: "1"})) == {(f"Participant {k}", "Grade") for k in rows}


@pytest.mark.parametrize(
    ("student", "rows"),
    [
        ("Ann OLee_7", [7]),
        (". Sukarno_8", [8]),
        ("Participant_9", [9]),  # anonymous grading
        ("Team B-Cy Diaz_9", [9]),
        ("Team A_9", [7, 8]),  # the number is the group's
        ("0034", [8]),
        ("cy diaz", [9]),
    ],
)
def test_moodles_rows(student, rows):
    assert changes(MOODLE, {student: "2.5"}) == {(f"Participant {k}", "Grade"): "2.5" for k in rows}


def test_moodle_in_another_language():
    export = 'ID,Name,Status,Bewertung,Bestwertung,Datum\nTeilnehmer/in7,Ann,x,"9,00","9,00",-\n'
    assert changes(export, {"Teilnehmerin_7": "2.5"}) == {("Teilnehmer/in7", "Bewertung"): "2,5"}


@pytest.mark.parametrize(
    ("export", "assignment", "students", "cause"),
    [
        (CANVAS, None, [], r"one of its columns: 'Rob \(77\)', 'Lab \(2\) \(78\)'$"),
        (CANVAS, "Current Score", [], "--assignment must name"),
        (CANVAS, "Rob", ["x_105", "anon_Ab3", "Ann Lee_102"], "'x_105', 'anon_Ab3', 'Ann Lee_102'"),
        (CANVAS, "Rob", ["cy_101"], "no single row"),  # one's login, and another's id
        (CANVAS, "Rob", ["leeann_101", "alee"], "have the same row"),
        (CANVAS.replace(",40.00", ""), "Rob", [], "row 5 has not as many cells"),
        (CANVAS.replace("Points", ""), "Rob", [], "row of Points Possible"),
        (MOODLE, None, ["Bob Roy_7"], "no single row is that of 'Bob Roy_7'"),
        (MOODLE.replace("10.00", '"Fail\nPass"'), None, [], "neither Canvas's"),
        ("student,points,most\nAnn,5,5\n", None, [], "neither"),
        ("Term 1,,,,,,,,\n" + MOODLE[1:], None, [], "with its own first row"),
        ("", None, [], "neither Canvas's"),
        (TEAMS.replace("Team 2.1", "Team 2:1"), None, ["Team 21_9"], "no single row"),
        (TEAMS.replace("Team 2.1", "Team 3"), None, ["Team 2.1_9"], "no single row"),
        (TEAMS, None, ["4.1"], "no single row"),
    ],
)
def test_what_is_refused(export, assignment, students, cause):
    with pytest.raises(ValueError, match=cause):
        Gradebook(export.encode(), assignment).match(students)


@pytest.fixture
def fill(cli):
    judge = 'rule = "robber"\ninput = "row"\noutput = "{score}"\nsize = [1, 1]\nvalues = [1, 2]\n'
    Path("tiny.toml").write_text(judge)
    Path("export.csv").write_bytes(MOODLE.encode())
    for student in ("Ann OLee_7", "Cy Diaz_9"):
        Path(f"class/{student}_assignsubmission_file").mkdir(parents=True)
    Path("class/Ann OLee_7_assignsubmission_file/a.py").write_text("input(); print(input())")
    call = ["grade", "--judge=tiny.toml", "--no-sandbox", "--gradebook=export.csv"]
    return lambda options: cli(*call, *options.split())


@pytest.mark.toolchain
def test_the_command_fills_a_copy(fill):
    expected = MOODLE.replace("A,,", "A,10,").encode()
    status = fill("--students class --points 10 --csv filled.csv").status
    assert (status, Path("filled.csv").read_bytes()) == (0, expected)
    assert fill("--students class --points 10 --csv").out.encode() == expected


@pytest.mark.toolchain
@pytest.mark.parametrize(
    ("name", "text", "grade"),
    [
        ("link.html", "<a href=x>", "6.00"),
        ("work.ipynb", "{}", "6.00"),
        ("work.zip", "not a zip", "6.00"),
        ("a.py", "input(); print(7)", "0"),
        ("a.py", "def f(:", "0"),
    ],
)
def test_only_a_source_file_replaces_a_grade(fill, name, text, grade):
    Path("class/Cy Diaz_9_assignsubmission_file", name).write_text(text)
    kept, regraded = (fill(f"--students class --points 10 --csv {o}") for o in ("", "--regrade"))
    assert "Team B,6.00," in kept.out
    assert "the grade of Cy Diaz stays 6.00, where ours is 0" in kept.err
    assert f"Team B,{grade}," in regraded.out
    assert ("Cy Diaz changes from 6.00 to 0" in regraded.err) == (grade == "0")


@pytest.mark.toolchain
@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_worksheet_that_excel_saved_in_another_encoding(fill, encoding):
    export = MOODLE[1:].replace("Ann O'Lee", "Zoë Müller")
    Path("export.csv").write_bytes(export.encode(encoding))
    Path("class/Ann OLee_7_assignsubmission_file").rename(
        "class/Zoë Müller_7_assignsubmission_file"
    )
    call = "--students class --points 10 --csv filled.csv"
    assert "The file is not UTF-8: name its --encoding" in fill(call).refusal()
    assert fill(f"{call} --encoding {encoding}").status == 0
    assert Path("filled.csv").read_bytes() == export.replace("A,,", "A,10,").encode(encoding)

    Path("export.csv").write_bytes(export.encode())  # --encoding may be meant for a zip
    assert "Müller,0012,Submitted,Team A,10," in fill(f"{call[:-11]} --encoding {encoding}").out


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--students class --csv new.csv", "its maximum is 10, but a full solution earns 100"),
        ("--students class --points 10 --csv ./export.csv --overwrite", "would replace the input"),
        ("--students class --points 10", "--gradebook needs --students and --csv"),
        ("class --points 10 --csv new.csv", "--gradebook needs --students and --csv"),
    ],
)
def test_an_error_comes_before_anything_is_graded(fill, options, cause):
    assert cause in fill(options).refusal()
    assert not Path("new.csv").exists()
