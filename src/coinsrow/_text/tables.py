"""Works out, from a file's first lines, how its table is laid out and where its rows start."""

import re
from collections import Counter
from itertools import zip_longest
from typing import NamedTuple

from coinsrow._input.messages import short_repr
from coinsrow._text import EMPTY_INPUT, MOST_HEADINGS, Flags, Note, TextError
from coinsrow._text.cells import (
    ANY_DELIMITER,
    Row,
    cell_at,
    cells,
    delimiter_of,
    filled_width,
    is_numeric,
    is_year,
    split,
)
from coinsrow._text.header import Header, Lines, find_header, headed_places
from coinsrow._text.numbers import MISSING_MARKER, utf16_hint

_FIGURE = re.compile(r"(?<![\w^*-])-?\d")  # a number or a date, but not the power in m2, m^2 or s-1
_LABEL = re.compile(r"(?i)(?!unit|einheit)[^\W\d]")  # a row's name, and not that of a line of units


class Table(NamedTuple):
    first_line: int  # of its rows
    delimiter: str
    width: int
    place: int  # of the wanted column, from 0
    key_place: int | None  # of the first cell beside it, which dates, numbers or names a row
    may_shift: bool  # whether a row with fewer cells may have the others in the wrong columns


def find_table(top: list[str], column: str | int, flags: Flags, note: Note) -> Table:
    """`column` is a name, or a place from 1. `top` goes MOST_HEADINGS past any line in `flags`."""
    near = [*range(len(top))[:MOST_HEADINGS], *range(len(top))[-2 * MOST_HEADINGS :]]
    lines = {k + 1: top[k].lstrip("\ufeff") for k in sorted(near) if any(split(top[k]))}
    if not lines:
        raise TextError(EMPTY_INPUT)
    first_row = flags.lines[0] if flags.lines else None
    if isinstance(column, str):
        header = find_header(lines, column, flags.header, first_row)
    else:
        header = _header_by_place(lines, column - 1, flags, first_row)
    if header.line in lines and min(lines) < header.line:
        note(f"skipped the text above the header on line {header.line}")

    start = first_row or _end_of_header(header, lines, note) + 1
    row_text = next((text for line, text in lines.items() if line >= start), "")
    header_text = lines.get(header.line, "") if isinstance(column, str) else ""
    with_row_names = _under_a_header_of_r(header, header_text, row_text)
    header = with_row_names or _under_a_comment(header, header_text, row_text) or header
    key_place = _key_place(header, cells(row_text, header.delimiter))
    may_shift = header.delimiter == " " or bool(with_row_names)
    return Table(start, header.delimiter, len(header.names), header.place, key_place, may_shift)


def _header_by_place(lines: Lines, place: int, flags: Flags, first_row: int | None) -> Header:
    """The header above a column that is given by its place, from 0.

    If the table has none, it is one of empty names just above the first row.
    """
    start = first_row or (flags.header or 0) + 1
    below = {line: text for line, text in lines.items() if line >= start}
    if not below:
        raise TextError(f"field {place + 1} holds no numbers")
    delimiter = _delimiter_of_values(below, place, flags.decimal)
    rows = {line: cells(text, delimiter) for line, text in below.items()}
    numbered = [line for line, row in rows.items() if is_numeric(cell_at(row, place))]
    values = rows[numbered[0] if numbered else max(rows)]
    if first_row or flags.header:
        line = flags.header or 0
        names = cells(lines.get(line, ""), delimiter)
        return Header(line, delimiter, names + [""] * (len(values) - len(names)), place)

    # A title has fewer cells than a row, or is padded with empty ones.
    wide = {line: row for line, row in rows.items() if len(row) >= filled_width(values)}
    line = next((line for line, row in wide.items() if cell_at(row, place)), min(wide))
    header = Header(line, delimiter, wide[line], place)
    if _is_header(header, header.row_below(lines)):
        return header
    return Header(min(wide) - 1, delimiter, [""] * max(len(wide[line]), len(values)), place)


def _delimiter_of_values(lines: Lines, place: int, decimal: str | None) -> str:
    """The delimiter of most lines that reach the place, above all of those with a number there."""
    votes = Counter[str]()
    for text in lines.values():
        is_one_number = decimal == "," and is_numeric(text.strip())
        delimiter = ANY_DELIMITER[0] if is_one_number else delimiter_of(text)
        row = cells(text, delimiter)
        if place < len(row):
            votes[delimiter] += 1 + MOST_HEADINGS if is_numeric(row[place]) else 1
    if not votes:
        hint = utf16_hint("".join(lines.values()))
        raise TextError(f"no line has {place + 1} cells, so there is no --field {place + 1}{hint}")
    return votes.most_common(1)[0][0]


def _is_header(top: Header, below: Row) -> bool:
    """Whether a table's top line names its columns."""
    own = cell_at(top.names, top.place)
    if not is_numeric(own):
        has_figures = any(_FIGURE.match(cell) for cell in top.names[: top.place])
        return bool(own) and not MISSING_MARKER.fullmatch(own) and not has_figures
    has_names = bool(headed_places(top.names, below) - {top.place})
    if has_names and is_year(own):
        return True
    counting = top.names[1:] if top.names[0] == "" else top.names  # pandas numbers unnamed columns
    is_count = len(top.names) > 1 and counting == [*map(str, range(len(counting)))]
    is_lone_year = is_year(own) and bool(below) and not is_year(cell_at(below, top.place))
    if has_names or is_count or is_lone_year:
        flags = f"--header {top.line} if it is, or --lines {top.line}: if it is a row"
        raise TextError(f"this may be a header; pass {flags}", top.line)
    return False


def _end_of_header(header: Header, lines: Lines, note: Note) -> int:
    """The header's last line, with those below it that are no rows."""
    rows = header.rows_below(lines)
    end = header.line
    upper = header.row_above(lines)
    values = next((row for row in rows.values() if is_numeric(cell_at(row, header.place))), [])
    if filled_width(header.names) < 2 and filled_width(values) < 2:
        return end  # in a lone column, nothing tells a unit from a missing value
    if not values or not any(header.names):
        return end
    for line, row in rows.items():
        if not (_is_units(row, values, header.place) or _names_an_index(row, upper, header.place)):
            break
        note(f"line {line}: skipped {short_repr(lines[line].strip())} as part of the header")
        end = line
        upper = []  # only the line just below the header can name an index
    return end


def _is_units(row: Row, values: Row, place: int) -> bool:
    """Whether it has words, and no figures, where the first row of values has figures."""
    pairs = list(zip_longest(row, values, fillvalue=""))
    above_figures = [cell for cell, value in pairs if _FIGURE.search(value)]
    if any(_FIGURE.search(cell) or MISSING_MARKER.fullmatch(cell) for cell in above_figures):
        return False
    # With a label like the other rows', such as "Mon,closed", it is a row that lacks its value.
    beside = 1 if place == 0 else 0
    is_labelled = _LABEL.match(cell_at(row, beside)) and not _FIGURE.search(cell_at(values, beside))
    return any(cell.strip("-?.") for cell in above_figures) and not is_labelled


def _names_an_index(row: Row, upper: Row, place: int) -> bool:
    """Under a header of two levels, pandas gives the names of its index a line of their own."""
    has_two_levels = len(upper) == len(row) and place > 0 and bool(cell_at(upper, place))
    overlaps = any(above and cell for above, cell in zip(upper[1:], row[1:], strict=False))
    return has_two_levels and not overlaps and not any(map(is_numeric, row))


def _under_a_header_of_r(header: Header, text: str, row: str) -> Header | None:
    """R quotes its header, and starts each row with a quoted name that has no cell in it."""
    may_group_thousands = re.search(r"\d,\d{3}\b", row) and not row.startswith('"1"')
    if not (text.startswith('"') and row.startswith('"')) or may_group_thousands:
        return None
    delimiters = header.delimiter if len(header.names) > 1 else ANY_DELIMITER
    for delimiter in delimiters:
        if filled_width(cells(row, delimiter)) == len(header.names) + 1:
            return Header(header.line, delimiter, ["", *header.names], header.place + 1)
    return None


def _under_a_comment(header: Header, text: str, row: str) -> Header | None:
    """numpy.savetxt writes the header after a #, whatever delimiter the rows have."""
    names = header.names[: filled_width(header.names)]
    if not text.startswith("#") or filled_width(cells(row, header.delimiter)) >= len(names):
        return None
    signs = 1 if names[0] == "#" and header.place > 0 else 0
    for delimiter in ANY_DELIMITER:
        if filled_width(cells(row, delimiter)) == len(names) - signs:
            return Header(header.line, delimiter, names[signs:], header.place - signs)
    return None


def _key_place(header: Header, row: Row) -> int | None:
    """The first column of the table beside the wanted one, if there is any.

    Tables may lie side by side: one starts after an empty column, or with the first name again.
    """
    names = header.names
    start = 0
    for place in range(header.place):
        if not (cell_at(names, place) or cell_at(row, place)):
            start = place + 1
        elif cell_at(names, place) and names[place] == names[0]:
            start = place
    key_place = start + 1 if start == header.place else start
    return key_place if key_place < len(names) else None
