"""Finds the rows of totals in a table, so that none is played. There are two signs.

A cell is just a word for a total or a statistic; or, in a table with no key, a row adds up.
"""

import re
from collections import Counter, deque
from collections.abc import Sequence
from fractions import Fraction
from math import isqrt
from typing import NamedTuple

from coinsrow._input.messages import short_repr
from coinsrow._text.cells import Row, cell_at, column_of
from coinsrow._text.decimals import Decimals
from coinsrow._text.keys import Suspect

# Both are written as `_letters` gives them.
_TOTALS = """
    total totals subtotal grandtotal totalgeneral totalgénéral totalgeral totalresult sum
    summe zwischensumme gesamtsumme gesamt insgesamt ergebnis gesamtergebnis teilergebnis
    gesamtbetrag totale subtotale totaal subtotaal eindtotaal totalt summa suma razem celkem toplam
    итог итого всего сумма المجموع الإجمالي
    合计 总计 小计 汇总 总和 求和 合計 總計 総計 小計 集計 總和 합계 소계 총합계 총계
"""
# These are also names, ratings and categories: Max, Average, Media.
_STATISTICS = """
    all count anzahl min max minimum maximum median médian std stdev stddev som soma somma somme
    average avg mean mittelwert durchschnitt moyenne promedio média media gemiddelde среднее
    平均 平均值 平均値 평균
"""
_TOTAL_WORDS = frozenset(_TOTALS.split())
_WORDS = _TOTAL_WORDS | frozenset(_STATISTICS.split())

_END = 50  # rows that are kept from each end of the table
_FEWEST_TERMS = 3  # other than 0; fewer add up to a small count by chance
_NOT_LETTERS = b"0123456789.,-: "


class _Entry(NamedTuple):
    line: int
    cells: Row
    value: Fraction | int


class SumWatch:
    """Sees each row once, and keeps only the table's ends."""

    def __init__(self, place: int, key_place: int | None, width: int) -> None:
        self._other_places = [other for other in range(width) if other != place]
        self._key_place = key_place
        self._head = list[_Entry]()
        # The last few batches, which make entries only at the end.
        self._foot = deque[tuple[Sequence[int], list[Row], Decimals]]()
        self._rows = 0
        self._terms = 0  # the values other than 0
        self._decimals = 0  # the most decimal places of any value
        self._total: Fraction | int = 0
        self._worded = Counter[int]()  # for each column, how many of its cells are such a word
        self._by_word: dict[int, list[Suspect]] = {}  # the first few of each column
        self._subtotal: Suspect | None = None
        # The total and the count of the rows up to the last labelled one.
        self._before_group: tuple[Fraction | int, int] = (0, 0)

    def add(self, lines: Sequence[int], rows: list[Row], values: Decimals) -> None:
        self._decimals = max(self._decimals, values.places)
        labelled = set[int]()
        for place in self._other_places:
            labelled |= self._find_words(place, lines, column_of(rows, place))
        if not self._subtotal:
            self._find_subtotal(sorted(labelled), lines, values)

        room = _END - len(self._head)
        self._head += map(_Entry, lines[:room], rows[:room], values[:room])
        last = slice(max(room, len(rows) - _END), None)
        if len(rows) - room >= _END:
            self._foot.clear()
        self._foot.append((lines[last], rows[last], values[last]))
        while len(self._foot) > _END:
            self._foot.popleft()
        self._rows += len(rows)
        integers = list(values.integers)
        self._terms += len(rows) - integers.count(0)
        self._total += Fraction(sum(integers), 10**values.places)

    def _find_words(self, place: int, lines: Sequence[int], column: Sequence[str]) -> set[int]:
        """Gives the rows that may be subtotals: with no label, or with a total's word in one."""
        is_key = place == self._key_place
        has_letters = bool("".join(column).encode().translate(None, _NOT_LETTERS))
        distinct = set(column) if has_letters else set()
        letters = _letters("".join(distinct))
        # A quick test, which most columns fail.
        if not (letters and any(word in letters for word in _WORDS)):
            distinct = set()
        words = {cell for cell in distinct if _letters(cell) in _WORDS}
        labels = {
            cell for cell in distinct if _TOTAL_WORDS & {*re.findall(r"\w+", cell.casefold())}
        }
        if is_key and "" in column:
            labels.add("")

        labelled = set[int]()
        found = self._by_word.setdefault(place, [])
        if not (words or labels):
            return labelled
        for k, cell in enumerate(column):
            self._worded[place] += 1 if cell in words else 0
            if cell in words and (is_key or _letters(cell) in _TOTAL_WORDS) and len(found) <= _END:
                found.append((lines[k], _names_a_total(cell)))
            if cell in labels:
                labelled.add(k)
        return labelled

    def _find_subtotal(self, labelled: list[int], lines: Sequence[int], values: Decimals) -> None:
        """Notes a row such as "North Total" that is the sum of the rows since the last such one."""
        total, start = self._total, 0
        for k in labelled:
            total += _sum(values[start:k])
            before, rows_before = self._before_group
            if self._adds_up(values[k], total - before, self._rows + k - rows_before):
                self._subtotal = lines[k], "this sums up the rows above"
                return
            total, start = total + values[k], k + 1
            self._before_group = total, self._rows + start

    def verdict(self, has_key: bool) -> tuple[list[Suspect], int, int]:
        """The totals, and the first and last lines of the table without those at its ends."""
        # Words that fill their column are categories.
        places = [k for k, count in self._worded.items() if 0 < count < max(self._rows, 2)]
        suspects = dict(each for place in places for each in self._by_word[place])
        if self._subtotal and not has_key:
            suspects.setdefault(*self._subtotal)

        foot = [entry for batch in self._foot for entry in map(_Entry, *batch)]
        entries = self._head + foot[-_END:]
        for end in (-1, 0, -1):  # a total on top may hide that the last row adds up
            while len(entries) > 1:
                line, cells, value = entries[end]
                # At the foot, a statistic counts in any column.
                words = [cell_at(cells, k) for k in places if _letters(cell_at(cells, k)) in _WORDS]
                is_foot = end == -1
                if words and is_foot:
                    suspects[line] = _names_a_total(words[0])
                elif not has_key and self._is_sum_of_the_rest(value):
                    side = "above" if is_foot else "below"
                    suspects.setdefault(line, f"this sums up the rows {side}")
                if line not in suspects:
                    break
                del entries[end]
                self._total -= value
                if value:
                    self._terms -= 1
        last = entries[-1]
        last_line = last.line + "".join(last.cells).count("\n")  # a quoted cell may hold line ends
        return sorted(suspects.items()), entries[0].line, last_line

    def _is_sum_of_the_rest(self, value: Fraction | int) -> bool:
        others = self._terms - 1
        return others >= _FEWEST_TERMS and self._adds_up(value, self._total - value, others)

    def _adds_up(self, value: Fraction | int, total: Fraction | int, terms: int) -> bool:
        """Whether the value is that total of so many terms. Decimals may be off by rounding."""
        if not self._decimals:
            return value == total != 0
        own_unit = next(10**k for k in range(self._decimals + 1) if 10**k % value.denominator == 0)
        rounding = Fraction(1, 2 * own_unit) + Fraction(isqrt(terms), 10**self._decimals)
        noise = abs(Fraction(value)) / 10**6  # a float32 has seven digits
        by_chance = abs(Fraction(value)) / 20
        return value != 0 and abs(Fraction(value - total)) <= min(rounding + noise, by_chance)


def _letters(cell: str) -> str:
    """Its letters and digits in lower case: "Grand Total:" gives grandtotal."""
    return re.sub(r"[\W_]", "", cell.casefold())


def _names_a_total(cell: str) -> str:
    return f"{short_repr(cell.strip())} marks a total"


def _sum(values: Decimals) -> Fraction:
    return Fraction(sum(values.integers), 10**values.places)
