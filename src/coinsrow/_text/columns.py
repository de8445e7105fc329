"""One column of a CSV file, as a row."""

import csv
import re
from collections.abc import Iterator, MutableSequence, Sequence
from itertools import accumulate, chain, islice, repeat
from typing import TextIO

from coinsrow._input.messages import short_repr
from coinsrow._kernels import kernels
from coinsrow._text import MOST_HEADINGS, Flags, Note, TextError, numbers
from coinsrow._text.cells import DELIMITERS, Row, cell_at, column_of
from coinsrow._text.decimals import Decimals
from coinsrow._text.keys import KeyWatch
from coinsrow._text.marks import DecimalMark
from coinsrow._text.scanner import SEMICOLON
from coinsrow._text.sums import SumWatch
from coinsrow._text.tables import Table, find_table

BATCH = 512  # rows; with more, the garbage collector runs and slows the reading

_Number = tuple[int, int]  # its digits and its decimal places


def read_column(
    stream: TextIO,
    column: str | int,
    flags: Flags,
    note: Note,
    gaps: MutableSequence[int] | None = None,
) -> Iterator[Decimals]:
    """`column` is a name, or a place from 1.

    Under `flags.missing`, `gaps` gets the index of each row of data that has no value. Such a
    row gives no coin if it is skipped, and a 0 if it is forbidden.
    """
    first, last = flags.lines or (None, None)
    source = islice(stream, last) if last else stream
    furthest_named = min(flags.header or first or 0, 10**18)  # islice takes nothing much larger
    opening = list(islice(source, furthest_named + MOST_HEADINGS))
    table = find_table(opening, column, flags, note)
    name = f"column {short_repr(column)}" if isinstance(column, str) else f"field {column}"
    reader = _Column(name, table, flags, gaps)
    for lines, rows in _batches(chain(opening[table.first_line - 1 :], source), table):
        yield reader.read(lines, rows)
    reader.finish()


def _batches(texts: Iterator[str], table: Table) -> Iterator[tuple[Sequence[int], list[Row]]]:
    """Rows, with the line on which each starts."""
    # Leading spaces go, so that a line of spaces is blank, while one of "" is an empty cell.
    stripped = map(str.lstrip, texts, repeat(" \ufeff"))
    reader = csv.reader(stripped, delimiter=table.delimiter, skipinitialspace=True, strict=True)
    line = table.first_line
    try:
        while rows := list(islice(reader, BATCH)):
            end = table.first_line + reader.line_num
            if end - line == len(rows):
                yield range(line, end), rows
            else:  # a quoted cell holds a line end
                heights = (1 + "".join(row).count("\n") for row in rows[:-1])
                yield list(accumulate(heights, initial=line)), rows
            line = end
    except csv.Error as error:
        line = table.first_line - 1 + reader.line_num
        raise TextError(f"this is not valid CSV: {error}", line) from None


class _Column:
    def __init__(
        self, name: str, table: Table, flags: Flags, gaps: MutableSequence[int] | None
    ) -> None:
        self._name = name
        self._table = table
        self._missing = flags.missing
        self._gaps = gaps
        self._fewest_cells = table.width if table.may_shift else 0
        self._decimal_mark = DecimalMark(flags.decimal, has_semicolons=table.delimiter == ";")
        self._currencies = set[str]()
        self._doubts_rows = not flags.lines  # whether a row may be a total, a title or a footer
        self._keys = KeyWatch()
        self._sums = SumWatch(table.place, table.key_place, table.width)
        self._rows = 0  # of data so far
        self._span: tuple[int, int] | None = None  # the first and last lines that have a value
        # In a lone column, blank lines are missing values unless they end the file.
        self._blanks = range(0)
        # Without --missing: the first line that lacks a value, and the first since the last value.
        self._stray: TextError | None = None
        self._hole: TextError | None = None

    def read(self, lines: Sequence[int], rows: list[Row]) -> Decimals:
        place = self._table.place
        widths = set(map(len, rows))
        text = ";" + ";".join(column_of(rows, place))
        self._decimal_mark.see(text)
        self._decimal_mark.see_cells(text, rows)
        narrowest = max(self._fewest_cells, place + 1)
        is_regular = narrowest <= min(widths) and max(widths) <= self._table.width
        if is_regular and not (self._hole or self._blanks) and (coins := self._at_once(text, rows)):
            self._rows += len(rows)
            self._watch_keys(lines, rows)
            self._watch_values(lines, rows, coins)
            return coins
        return self._row_by_row(lines, rows)

    def _at_once(self, text: str, rows: list[Row]) -> Decimals | None:
        """The column's values; or None, unless the compiled tokenizer finds one in each cell."""
        if self._decimal_mark.known == ",":
            text = text.replace(".", "?").replace(",", ".")
        run = kernels().read_numbers(text, 0, gap=SEMICOLON, in_quote=True)
        if run and len(run.digits) == len(rows) and run.stop == len(text):
            return Decimals(run.digits, run.places)
        return None

    def _row_by_row(self, lines: Sequence[int], rows: list[Row]) -> Decimals:
        coins = list[_Number]()
        # Both are by line: the rows of data, and the values of those that have one.
        data = dict[int, Row]()
        valued = dict[int, _Number]()
        for line, raw in zip(lines, rows, strict=True):
            row = [cell.strip() for cell in raw]
            # Nothing but delimiters, or a code fence. A lone "" is an empty cell, though.
            if raw != [""] and not "".join(row).strip(DELIMITERS + "`"):
                if self._table.width == 1 and not any(row):  # so polars writes a lone null
                    self._blanks = range(self._blanks.start if self._blanks else line, line + 1)
                continue
            for blank in self._blanks:
                coins += self._without_value("", blank)
            self._blanks = range(0)
            if any(row[self._table.width :]) or len(row) < self._fewest_cells:
                cause = f"{len(row)} cells stand under a header of {self._table.width}"
                raise TextError(cause, line)
            cell = cell_at(row, self._table.place)
            if number := self._number(cell, line):
                coins.append(number)
                data[line] = raw
                valued[line] = number
            else:
                coins += self._without_value(cell, line)
                if self._missing:
                    data[line] = raw
        if data:
            self._watch_keys(list(data), list(data.values()))
        if valued:
            values = Decimals.of(list(valued.values()))
            self._watch_values(list(valued), [data[line] for line in valued], values)
        return Decimals.of(coins)

    def _number(self, cell: str, line: int) -> _Number | None:
        separator = self._decimal_mark.known or "."
        plain = numbers.as_plain(cell, separator)
        if not plain:
            if numbers.fitting_separators(cell):
                cause = f"{short_repr(cell)} does not fit the decimal mark {separator!r}"
                raise TextError(cause, line)
            return None
        if self._hole and self._span:
            raise self._hole
        self._hole = None
        self._span = self._span or (line, line)
        self._rows += 1
        if plain != cell:
            self._currencies.update(re.findall(numbers.CURRENCY, cell))
        if len(self._currencies) > 1:
            raise TextError(f"the column mixes {' and '.join(sorted(self._currencies))}", line)
        return numbers.digits_and_places(plain, line)

    def _without_value(self, cell: str, line: int) -> list[_Number]:
        """The coins that stand for a cell that holds no number.

        An error is kept for later, as the row may be a title or a footer.
        """
        is_missing = not re.search(r"\d", cell) or numbers.MISSING_MARKER.fullmatch(cell)
        if is_missing and self._missing:
            if self._gaps is not None:
                self._gaps.append(self._rows)
            self._rows += 1
            return [(0, 0)] if self._missing == "forbid" else []
        if not self._hole:
            cause = numbers.not_a_number(cell) if cell else f"the cell in {self._name} is empty"
            if is_missing:
                cause = cause.removesuffix(numbers.IS_MISSING)
                cause += "; if a value is missing, pass --missing skip, or to rob --missing forbid"
            self._hole = TextError(cause, line)
            self._stray = self._stray or self._hole
        return []

    def _watch_keys(self, lines: Sequence[int], rows: list[Row]) -> None:
        place = self._table.key_place
        if self._doubts_rows and place is not None:
            self._keys.add(lines, column_of(rows, place))

    def _watch_values(self, lines: Sequence[int], rows: list[Row], values: Decimals) -> None:
        last = lines[-1] + "".join(rows[-1]).count("\n")
        self._span = (self._span[0] if self._span else lines[0], last)
        if self._doubts_rows:
            self._sums.add(lines, rows, values)

    def finish(self) -> None:
        """Refuses what only the whole column could show."""
        self._decimal_mark.check()
        if not self._span:
            empty = TextError(f"{self._name} holds no numbers", self._table.first_line - 1 or None)
            raise self._stray or empty
        if self._doubts_rows:
            self._refuse_other_rows(*self._span)
        if self._stray:
            first, last = self._span
            raise TextError(f"{self._stray}; if it is no row, pass --lines {first}:{last}")

    def _refuse_other_rows(self, first_value: int, last_value: int) -> None:
        """Refuses totals and rows without a key. The arguments are the lines that bound the values.

        If all such rows lie at the table's ends, the error names the --lines that leave them out.
        """
        keys = self._keys
        totals, first, last = self._sums.verdict(keys.has_key)
        suspects = dict(keys.suspects()) | dict(totals)
        if not suspects:
            return
        if keys.has_key:  # which also tells of the rows that lack a value
            first = keys.first if first == first_value else max(first, keys.first)
            last = keys.last if last == last_value else min(last, keys.last)
        inner = [line for line in suspects if first <= line <= last]
        line = min(inner or suspects)
        remedy = "remove the line" if inner else f"pass --lines {first}:{last} to leave it out"
        everything = f"--lines {min(first, first_value, line)}:{max(last, last_value, line)}"
        raise TextError(f"{suspects[line]}; {remedy}, or pass {everything} if it is a value", line)
