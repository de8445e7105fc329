"""Finds the line of a table that names the wanted column."""

from itertools import takewhile
from typing import NamedTuple, TypeAlias

from coinsrow._input.messages import short_repr
from coinsrow._text import TextError
from coinsrow._text.cells import (
    ANY_DELIMITER,
    Row,
    cell_at,
    cells,
    filled_width,
    has_values,
    is_numeric,
    is_value,
    is_year,
    listed,
    split,
)
from coinsrow._text.numbers import MISSING_MARKER, utf16_hint

Lines: TypeAlias = dict[int, str]  # those near the top that are not blank, by their numbers


class Header(NamedTuple):
    line: int
    delimiter: str
    names: Row
    place: int  # of the wanted column, from 0

    def rows_below(self, lines: Lines) -> dict[int, Row]:
        return {k: cells(text, self.delimiter) for k, text in lines.items() if k > self.line}

    def row_below(self, lines: Lines) -> Row:
        return next(iter(self.rows_below(lines).values()), [])

    def row_above(self, lines: Lines) -> Row:
        return cells(lines.get(self.line - 1, ""), self.delimiter)


def find_header(lines: Lines, name: str, given_line: int | None, first_row: int | None) -> Header:
    """The header that has this name. The user may have given its line, or the first row's."""
    header = _given(lines, name, given_line) if given_line else _search(lines, name, first_row)
    if not header:
        raise _no_such_column(lines, name, given_line)
    places = _places(header.names, name)
    if len(places) > 1:
        fields = " or ".join(f"--field {place + 1}" for place in places[:5])
        raise TextError(f"several columns are named {short_repr(name)}; pass {fields}", header.line)
    return header


def _given(lines: Lines, name: str, line: int) -> Header | None:
    """The header on the given line. If that line holds years, the names may stand above it."""
    text = lines.get(line, "")
    header = _as_header(text, line, name)
    if not header and text and not has_values(split(text)):
        return _as_header(lines.get(line - 1, ""), line, name)
    return header


def _search(lines: Lines, name: str, first_row: int | None) -> Header | None:
    header = None
    for line, text in lines.items():
        if first_row and line >= first_row:
            break
        if candidate := _as_header(text, line, name):
            header = _one_of(header, candidate, name, lines) if header else candidate
        elif header and not first_row and has_values(split(text)):
            break
    if header and not first_row and _has_years_below(header, lines):
        raise _doubt(header.line, min(header.rows_below(lines)))
    if header and is_numeric(name) and _continues_a_table(header, lines):
        raise _doubt(min(lines), header.line)
    return header


def _one_of(upper: Header, lower: Header, name: str, lines: Lines) -> Header:
    """Two lines hold the name: a title and the header, or the header and a row or units."""
    row = upper.rows_below(lines)[lower.line]  # the lower line, split as the upper one is
    following = lower.row_below(lines)
    is_prose = ", " in lines[upper.line] and ", " not in lines[lower.line]  # Sales, 2020
    is_as_wide = filled_width(row) <= filled_width(upper.names) <= max(len(row), len(following))
    if is_prose or not is_as_wide or lower.delimiter != upper.delimiter:
        return lower
    headed = headed_places(row, following)
    is_next = lower.line == min(upper.rows_below(lines))
    if not any(map(is_numeric, row)):
        if lower.place == upper.place or not is_next:
            return lower
        if name in upper.names and name not in row:  # the unit V, under the name v
            return upper
    elif is_next and headed - {upper.place}:
        return lower
    is_row = is_numeric(cell_at(row, upper.place)) and not headed
    # "Sales 2020" may be a title above "Region 2020", but not above a numbered row.
    may_be_title = is_next and _reads_as_a_title(upper.names, name) and row[0] not in ("0", "1")
    if is_row and not may_be_title:
        return upper
    raise _doubt(upper.line, lower.line)


def _reads_as_a_title(names: Row, name: str) -> bool:
    """Words with one number, which is the name; or just a year."""
    has_one_number = [cell for cell in names if is_numeric(cell)] == [name]
    return has_one_number and bool(names[0]) and (len(names) > 1 or is_year(name))


def _has_years_below(header: Header, lines: Lines) -> bool:
    """As in "region,sales" above ",2020": years that lack the label which the rows have."""
    rows = iter(header.rows_below(lines).values())
    years, row = next(rows, []), next(rows, [])
    if has_values(years) or not any(map(is_year, years)):
        return False
    if any(map(is_year, row)) or not has_values(row):
        return False
    lacks_a_label = any(cell_at(row, k) and not cell_at(years, k) for k in range(header.place))
    has_own_label = not header.names[0] and sum(map(is_year, years)) > 1 and not is_year(years[0])
    return lacks_a_label or has_own_label


def _continues_a_table(header: Header, lines: Lines) -> bool:
    """With the name 0, "0,3" may be a row of a table that starts higher, with "4,6"."""
    above = header.row_above(lines)
    is_like_above = has_values(above) and len(above) == len(header.names)
    return is_like_above and not headed_places(header.names, header.row_below(lines))


def headed_places(names: Row, row: Row) -> set[int]:
    """Where a word, or a year in a line with no other numbers, stands above a value."""
    years_are_names = not has_values(names)

    def is_name(cell: str) -> bool:
        if is_numeric(cell):
            return years_are_names
        return bool(cell) and not MISSING_MARKER.fullmatch(cell)

    return {k for k, cell in enumerate(names) if is_name(cell) and is_value(cell_at(row, k))}


def _as_header(text: str, line: int, name: str) -> Header | None:
    for delimiter in ANY_DELIMITER:
        names = cells(text, delimiter)
        # In "# v" the sign may name a column of its own, which splitting at spaces will show.
        if (places := _places(names, name)) and names != [f"# {name}"]:
            return Header(line, delimiter, names, places[0])
    return None


def _places(names: Row, name: str) -> list[int]:
    """Where the name stands as it was typed; or else in any case and spacing, or after a `#`."""

    def words(cell: str) -> list[str]:
        return cell.casefold().lstrip("#").split() or [cell]

    alike = [place for place, cell in enumerate(names) if words(cell) == words(name)]
    return [place for place in alike if names[place] == name] or alike


def _doubt(upper: int, lower: int) -> TextError:
    lines = f"line {upper} or line {lower}"
    return TextError(f"the header may be {lines}; pass --header {upper} or --header {lower}")


def _no_such_column(lines: Lines, name: str, given_line: int | None) -> TextError:
    texts = [lines.get(given_line, "")] if given_line else lines.values()
    top, *rows = map(split, texts)
    names = [top, *takewhile(lambda row: not has_values(row), rows)][-1]  # just above the values
    cause = f"no column is named {short_repr(name)}; the header has {listed(names)}"
    values = [place for place, cell in enumerate(names, 1) if is_value(cell)]
    advice = f"; if there is no header, pass --field {values[-1]}" if values else ""
    return TextError(cause + (utf16_hint("".join(names)) or advice), given_line)
