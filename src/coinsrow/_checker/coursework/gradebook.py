"""Fills points into a course site's own export, in the form that is safe to upload there."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

# The sites write two decimals at most, so a separator before three digits parts thousands.
_NUMBER = re.compile(
    r"""
    (?P<whole> [1-9]\d{0,2} (?: [.,\s] \d{3} )+ | \d+ )    # 1,000 or 1000
    (?: (?P<point> [.,] ) (?P<decimals> \d+ ) )?           # .50
    """,
    re.VERBOSE,
)
_CANVAS_ASSIGNMENT = re.compile(r"(?P<title>.*) \(\d+\)", re.DOTALL)
_CANVAS_STUDENT = re.compile(r"[^\sA-Z]*_\d+")  # Canvas writes names small, with no space
_CANVAS_IDENTITY = {
    *("Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID"),
    *("Integration ID", "Root Account", "Section"),
}
_MOODLE_IDENTIFIER = re.compile(r"\D+(\d+)")  # "Participant 7", in the teacher's language
_EXCUSED = "EX"


class Mark(NamedTuple):
    points: str
    replaces: bool = False  # a grade that the export already holds


class Gradebook:
    """Canvas's gradebook export, or Moodle's grading worksheet."""

    def __init__(self, data: bytes, assignment: str | None, encoding: str = "utf-8") -> None:
        self._encoding = encoding
        text = data.decode(encoding, "surrogateescape")  # so that stray bytes are written back
        self._bom = "\ufeff" if text.startswith("\ufeff") else ""
        # Canvas parts cells with ; in some languages. The first title holds no delimiter.
        self._delimiter = next((each for each in text if each in ",;\t"), ",")
        self._line_end = "\r\n" if text.partition("\n")[0].endswith("\r") else "\n"
        lines = io.StringIO(text.removeprefix("\ufeff"), newline="")
        csv.field_size_limit(max(csv.field_size_limit(), len(text)))  # Moodle has essays in cells
        self._rows = list(csv.reader(lines, delimiter=self._delimiter))

        self._header = header = [cell.strip() for cell in next(iter(self._rows), [])]
        starts_like_canvas = header[:2] in (["Student", "ID"], ["LastName", "FirstName"])
        self._is_canvas = starts_like_canvas and "ID" in header
        if self._is_canvas:
            self._ids = self._numbered(header.index("ID"), re.compile(r"(\d+)"))
            self._column, self._maximum = self._canvas_column(assignment)
        else:
            self._ids = self._numbered(0, _MOODLE_IDENTIFIER)
            self._column, self._maximum = self._moodle_column()
        self.maximum = _value(self._maximum)
        self._owners: dict[int, str] = {}  # the student of each row that is to be filled

    def match(self, students: Iterable[str]) -> list[str]:
        """Finds the rows that are to be filled. Gives back the students who are excused."""
        places = {student: self._rows_of(student) for student in students}
        if lost := [student for student, rows in places.items() if not rows]:
            raise ValueError(
                f"no single row is that of {', '.join(map(repr, lost))}; use the export of the same"
                " course and assignment, or take that work out of the download"
            )
        for student, rows in places.items():
            for row in rows:
                if self._owners.setdefault(row, student) != student:
                    raise ValueError(f"{self._owners[row]!r} and {student!r} have the same row")
        excused = [row for row in self._owners if self._held(row).upper() == _EXCUSED]
        return list(map(self._owners.pop, excused))

    def filled(self, marks: Mapping[str, Mark]) -> bytes:
        """The file to upload, in the export's own encoding."""
        filled = {
            row: self._with_grade(self._rows[row], mark.points)
            for row, mark in self._marked_rows(marks)
            if mark.replaces or not self._held(row)
        }
        if self._is_canvas:
            rows = self._for_canvas(filled.values())
        else:
            rows = [filled.get(row, cells) for row, cells in enumerate(self._rows)]
        text = io.StringIO()
        csv.writer(text, delimiter=self._delimiter, lineterminator=self._line_end).writerows(rows)
        return (self._bom + text.getvalue()).encode(self._encoding, "surrogateescape")

    def differences(self, marks: Mapping[str, Mark]) -> list[str]:
        """A line for each grade in the export that is not ours."""
        lines = []
        for row, mark in self._marked_rows(marks):
            held = self._held(row)
            number = _NUMBER.fullmatch(held)
            if not held or (number and _value(number) == Fraction(mark.points)):
                continue
            name = self._name(row)
            if mark.replaces:
                lines.append(f"the grade of {name} changes from {held} to {mark.points}")
            else:
                lines.append(f"the grade of {name} stays {held}, where ours is {mark.points}")
        return lines

    def _marked_rows(self, marks: Mapping[str, Mark]) -> Iterator[tuple[int, Mark]]:
        owners = sorted(self._owners.items())
        return ((row, marks[owner]) for row, owner in owners if owner in marks)

    def _held(self, row: int) -> str:
        """The grade that the export holds in this row; empty if there is none."""
        return self._rows[row][self._column].strip()

    def _name(self, row: int) -> str:
        cells = self._rows[row]
        return ", ".join(cells[: self._header.index("ID")]) if self._is_canvas else cells[1]

    def _with_grade(self, cells: list[str], points: str) -> list[str]:
        grade = points.replace(".", self._maximum["point"] or ".")
        return [*cells[: self._column], grade, *cells[self._column + 1 :]]

    def _for_canvas(self, filled: Iterable[list[str]]) -> list[list[str]]:
        """Canvas takes every cell that is uploaded for the new grade, a stale or blank one too."""
        columns = [k for k, title in enumerate(self._header) if title in _CANVAS_IDENTITY]
        # It would read 1,000 as 1, and make that the assignment's maximum.
        possible = self._with_grade(self._points_possible(), _plain(self._maximum))
        rows = [self._rows[0], possible, *filled]
        return [[cells[k] for k in (*columns, self._column)] for cells in rows]

    def _numbered(self, column: int, form: re.Pattern[str]) -> dict[int, str]:
        """The rows of students, with the id that each has in that column."""
        ids = {}
        for number, row in enumerate(self._rows[1:], 1):
            if found := form.fullmatch("".join(row[column : column + 1]).strip()):
                if len(row) != len(self._rows[0]):
                    raise ValueError(f"row {number + 1} has not as many cells as the first")
                ids[number] = found[1]
        return ids

    def _points_possible(self) -> list[str]:
        return next((row for row in self._rows if row and "Points Possible" in row[0]), [])

    def _canvas_column(self, wanted: str | None) -> tuple[int, re.Match[str]]:
        """The place of the assignment's column, and its maximum grade."""
        header = self._header
        offered = {}
        chosen = []
        for column, (title, cell) in enumerate(zip(header, self._points_possible(), strict=False)):
            assignment = _CANVAS_ASSIGNMENT.fullmatch(title)
            most = _NUMBER.fullmatch(cell.strip())
            if assignment and most:
                offered[column] = most
                if wanted in (None, title, assignment["title"]):
                    chosen.append(column)
        if not offered:
            raise ValueError("it has no assignment with a number in the row of Points Possible")
        if len(chosen) != 1:
            titles = ", ".join(repr(header[column]) for column in chosen or offered)
            raise ValueError(f"--assignment must name one of its columns: {titles}")
        return chosen[0], offered[chosen[0]]

    def _moodle_column(self) -> tuple[int, re.Match[str]]:
        """The place of the column of grades, and the maximum grade.

        The titles are in the teacher's language, but the grade always precedes the maximum.
        """
        has_title_above = min(self._ids, default=1) > 1 and any(self._rows[1])
        if not has_title_above:
            for column in reversed(range(1, len(self._header) - 1)):
                grades = {self._rows[row][column].strip() for row in self._ids} - {""}
                maxima = {self._rows[row][column + 1].strip() for row in self._ids}
                most = _NUMBER.fullmatch(maxima.pop()) if len(maxima) == 1 else None
                if most and all(map(_NUMBER.fullmatch, grades)):
                    return column, most
        raise ValueError(
            "it is neither Canvas's gradebook export nor Moodle's grading worksheet with a maximum"
            " grade; give the CSV file as the site made it, with its own first row and columns"
        )

    def _rows_of(self, student: str) -> list[int]:
        """The student's one row, or those of a group's members; empty if there is any doubt.

        A row is found by the site's id, or by a cell that holds the name, such as a login.
        """
        name, _, number = student.rpartition("_")
        rows = {row for row, own in self._ids.items() if own == number}
        if self._is_canvas:
            rows = rows if _CANVAS_STUDENT.fullmatch(student) else set()
        elif number.isdigit():
            rows = {row for row in rows if self._is_named(row, name, number)}
        if not rows and not self._is_canvas:
            # The folder of those who are in no group, "Default group", has no number.
            members = self._members_of(name if name and number.isdigit() else student)
            if members and (name or len(members) > 1):
                return members
        rows.update(self._rows_with(student))
        return list(rows) if len(rows) == 1 else []

    def _is_named(self, row: int, name: str, number: str) -> bool:
        """In Moodle a group's number may be some participant's too, so the name must agree."""
        identifier, full_name = map(_comparable, self._rows[row][:2])
        is_anonymous = _comparable(name + number).endswith(identifier)
        return is_anonymous or _comparable(name).endswith(full_name)

    def _members_of(self, folder: str) -> list[int]:
        """The rows of the group that has this folder; empty if two groups' names would give it.

        The search goes leftwards from the grade, since Moodle has the group near it.
        """
        wanted = _as_moodle_folder(folder)
        for column in reversed(range(2, self._column)):
            cells = {row: self._rows[row][column] for row in self._ids}
            members = [row for row, cell in cells.items() if _as_moodle_folder(cell) == wanted]
            if members and wanted:
                return members if len({cells[row] for row in members}) == 1 else []
        return []

    def _rows_with(self, name: str) -> list[int]:
        """The rows that have this name in one of the cells that tell who a student is."""
        has_section = self._is_canvas and "Section" in self._header
        end = self._header.index("Section") if has_section else self._column
        wanted = _comparable(name)
        cells = {row: self._rows[row][:end] for row in self._ids}
        return [row for row in cells if wanted and wanted in map(_comparable, cells[row])]


def _plain(number: re.Match[str]) -> str:
    """1.000,50 gives 1000.50."""
    whole = re.sub(r"\D", "", number["whole"])
    return f"{whole}.{number['decimals']}" if number["point"] else whole


def _value(number: re.Match[str]) -> Fraction:
    return Fraction(_plain(number))


def _comparable(name: str) -> str:
    """Its letters and numbers, since sites drop or change the rest when they name a file."""
    runs = re.findall(r"\d+|[^\W\d_]+", unicodedata.normalize("NFC", name).casefold())
    return "".join(f"{run}." if run.isdigit() else run for run in runs)  # 2.1 is not 21


def _as_moodle_folder(group: str) -> str:
    """Moodle escapes a group's name as HTML, and then drops what a file's name cannot hold."""
    kept = re.sub(r"""[&<>"`|':\\/]|(?:amp|lt|gt|quot);""", "", unicodedata.normalize("NFC", group))
    return " ".join(re.sub(r"[_?*]", " ", kept).split())  # Windows unzips ? and * as _
