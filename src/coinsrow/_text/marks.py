"""Whether a file's decimal mark is the point or the comma, where 1.200 fits both."""

import re
from collections.abc import Iterable

from coinsrow._text import TextError
from coinsrow._text.numbers import CURRENCY, SPACERS, fitting_separators

_DECIMAL_MARK = re.compile(
    rf"""
    [.,] (?=\d)
    (?:
        (?! \d{{3}} \b )                    # 1.5
        | (?<! \d . )                       # .125
        | (?<= \b 0 . )                     # 0.125
        | (?<= \d{{4}} . )                  # 1234.567
        | (?<= \d [{SPACERS}] \d{{3}} . )   # 1 234.567
        | (?P<grouping> \d+ [.,] \d )       # in 1.204.500 or 1.204,5 the point parts thousands
    )
    """,
    re.VERBOSE,
)
_WHOLE_NUMBER = re.compile(r"(?<![\d.,])\d++(?![.,]\d)")
_PADDED_DECIMALS = re.compile(r"\.\d\d0\b")


class DecimalMark:
    """The separator that the user gave or a number proves. Until then, text is read with a point.

    1,200 is always in doubt. 1.200 is, if the file shows a sign of the convention that means 1200.
    """

    def __init__(self, given: str | None, has_semicolons: bool = False) -> None:
        self.known = given
        self.doubts_points = has_semicolons  # whether 1.200 may be 1200
        self._unsure: dict[str, str] = {}  # a number such as 1.200, by its separator
        self._has_whole_number = self._has_padded_decimals = False

    def see(self, text: str) -> None:
        """Learns from numbers, which must be parted by something other than commas or spaces."""
        if self.known:
            return
        self._has_whole_number = self._has_whole_number or bool(_WHOLE_NUMBER.search(text))
        if "." not in text and "," not in text:
            return
        if found := _DECIMAL_MARK.search(text):
            separator = found[0][0]
            self.known = _other(separator) if found["grouping"] else separator
            if self.known == "," and self._unsure:
                raise TextError("only a later number shows the decimal comma; pass --decimal ,")
            return
        for separator in ".,":
            if separator in self._unsure:
                continue
            if number := re.search(rf"\d+[{separator}]\d+", text):
                self._unsure[separator] = number[0]
        self._has_padded_decimals = self._has_padded_decimals or bool(_PADDED_DECIMALS.search(text))

    def see_cells(self, column: str, rows: Iterable[list[str]]) -> None:
        """Looks for a currency after the column's numbers, or a decimal comma in any cell."""
        if self.known or self.doubts_points or "." not in self._unsure:
            return
        with_commas = (cell.strip() for row in rows for cell in row if "," in cell)
        has_decimal_comma = any(fitting_separators(cell) == "," for cell in with_commas)
        self.doubts_points = has_decimal_comma or bool(re.search(rf"\d\s?{CURRENCY}", column))

    def check(self, has_counts: bool = False) -> None:
        """After the last number, refuses one that still reads two ways."""
        if self.known:
            return
        # A writer of decimals gives 950 beside 1.2, or 950.000 beside 1.200.
        is_mixed = self._has_whole_number and self._has_padded_decimals and not has_counts
        doubtful = ",." if self.doubts_points or is_mixed else ","
        for separator in doubtful:
            if number := self._unsure.get(separator):
                whole = f"--decimal {_other(separator)} if it is {number.replace(separator, '')}"
                advice = f"pass {whole}, or else --decimal {separator}"
                raise TextError(f"{number} reads two ways; {advice}")


def _other(separator: str) -> str:
    return "," if separator == "." else "."
