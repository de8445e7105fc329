"""The cells of one line of a table, and what they hold."""

import csv
import re
from typing import TypeAlias

from coinsrow._input.messages import short_repr
from coinsrow._text.numbers import fitting_separators

DELIMITERS = "\t;,"
ANY_DELIMITER = DELIMITERS + " "  # in the order in which they are tried

Row: TypeAlias = list[str]


def cells(text: str, delimiter: str) -> Row:
    """Splits a line by the rules of CSV, and strips each cell. A line that breaks them has none."""
    try:
        row = next(csv.reader([text.strip("\n")], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:
        return []
    return [cell.strip() for cell in row]


def delimiter_of(text: str) -> str:
    """The first delimiter that splits the line, or else a tab."""
    splitting = (each for each in ANY_DELIMITER if len(cells(text, each)) > 1)
    return next(splitting, ANY_DELIMITER[0])


def split(text: str) -> Row:
    return cells(text, delimiter_of(text))


def column_of(rows: list[Row], place: int) -> list[str]:
    try:
        return [row[place] for row in rows]
    except IndexError:
        return [cell_at(row, place) for row in rows]


def cell_at(row: Row, place: int) -> str:
    return row[place] if place < len(row) else ""


def filled_width(row: Row) -> int:
    """The number of cells without the empty ones at the end, which a spreadsheet pads with."""
    return max((place for place, cell in enumerate(row, 1) if cell), default=0)


def is_numeric(cell: str) -> bool:
    return bool(fitting_separators(cell))


def is_year(cell: str) -> bool:
    return bool(re.fullmatch(r"(19|20)\d\d", cell))


def is_value(cell: str) -> bool:
    """A number that is no year. A year may as well name a column."""
    return is_numeric(cell) and not is_year(cell)


def has_values(row: Row) -> bool:
    return any(map(is_value, row))


def listed(names: Row) -> str:
    shown = [short_repr(name) for name in names if name] or ["nothing"]
    return ", ".join(shown[:20]) + (", ..." if len(shown) > 20 else "")
