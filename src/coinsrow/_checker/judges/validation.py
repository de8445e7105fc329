"""A setter's validator: is an input within the limits, and in exactly the judge's format?

It shares nothing with the lenient readers, so that what they learn to forgive stays an error here.
"""

import json
import re
from math import inf

from coinsrow._checker.judges.bounds import Bounds
from coinsrow._checker.judges.judge import Judge
from coinsrow._input.messages import short_repr

_TOKEN = re.compile(r"[^\s,\[\]\ufeff]+|.?", re.DOTALL)
_INTEGER = re.compile(r"0|-?[1-9][0-9]*")
_MOST_DIGITS = 20  # of any limit; a longer number is not worth converting
_AT_ONCE = 1 << 16  # characters
_COMMAS = str.maketrans(" \n", ",,")
_NAMES = {
    "": "the end of the input",
    "\n": "a line end",
    " ": "a space",
    "\t": "a tab",
    "\r": "a carriage return, as in a Windows line end",
    "\ufeff": "a byte-order mark",
}


class InvalidInputError(Exception):
    """The line and the cause."""


def validate(judge: Judge, data: bytes) -> None:
    _Reader(data.decode(errors="replace"), judge.bounds).read(judge.input)


class _Reader:
    """Takes the text token by token. Each space or line end is a token too."""

    def __init__(self, text: str, bounds: Bounds) -> None:
        self._text, self._bounds, self._games = text, bounds, 0
        self._token_start = self._place = self._coins = 0

    def read(self, form: str) -> None:
        if form == "array" or (form == "array-or-tests" and self._peek() == "["):
            self._expect("[")
            self._uncounted_row(",", "]")
            self._expect("\n")
        elif form == "values":
            self._uncounted_row(" ", "\n")
        elif form.endswith("tests"):
            count = self._integer("T", 1, self._bounds.stated_games or inf)
            self._expect("\n")
            for _ in range(count):
                self._counted_row("\n", " ")
        elif form == "line":
            self._counted_row(" ", " ")
        elif form == "until-end":
            while not self._games or self._peek():
                self._counted_row("\n", " ")
        elif form == "until-zero":
            while not self._games or self._peek() not in ("0", ""):
                self._counted_row(" ", " ")
            self._expect("0")
            self._expect("\n")
        else:
            self._counted_row("\n", {"row": " ", "wrapped-row": " \n", "column": "\n"}[form])
        self._expect("")

    def _expect(self, *choices: str, place: str = "") -> None:
        if (token := self._take()) not in choices:
            wanted = " or ".join(map(_name, choices))
            raise self._error(f"expected {wanted}{place}, found {_name(token)}")

    def _counted_row(self, after_count: str, between: str) -> None:
        """`between` holds the characters of which one parts two values."""
        sizes = self._bounds.sizes
        size, row = self._integer("n", sizes[0], sizes[-1]), list[int]()
        self._check_size(size)
        if self._bounds.k:
            self._expect(" ", place=" and k after n")
            ks = self._bounds.ks(size)
            self._integer("k", ks.start, ks.stop - 1)
        while len(row) < size:
            place = f" before value {len(row) + 1} of {size}"
            self._expect(*(between if row else after_count), place=place)
            row.append(self._value())
            if len(row) == 1:
                self._take_plain_values(row, between, size)
        if not size and (after_count, between) == (
            "\n",
            " ",
        ):  # the line of values is there, and empty
            self._expect(after_count)
        self._check_row(row)
        self._expect("\n", place=f" after {size} value{'' if size == 1 else 's'}")

    def _uncounted_row(self, between: str, end: str) -> None:
        row = [] if self._peek() == end else [self._value()]
        self._take_plain_values(row, between, inf)
        while self._peek() == between:
            self._expect(between)
            row.append(self._value())
        self._expect(between, end)
        self._check_size(len(row))
        self._check_row(row)

    def _peek(self) -> str:
        return next(_TOKEN.finditer(self._text, self._place))[0]

    def _take(self) -> str:
        token, self._token_start = self._peek(), self._place
        self._place += len(token)
        return token

    def _take_plain_values(self, row: list[int], gaps: str, most: float) -> None:
        """Takes values by the thousand, and stops short of any fault, which `_take` then names."""
        plain = re.compile(f"(?:[{gaps}][-0-9{gaps}]*(?=[{gaps}][-0-9]))?")  # but for the last
        while stretch := next(plain.finditer(self._text, self._place, self._place + _AT_ONCE))[0]:
            try:  # JSON too forbids a leading zero and a doubled gap
                values = json.loads(f"[{stretch[1:].translate(_COMMAS)}]")
            except ValueError:
                return
            if "-0" in stretch or not 0 < len(values) <= most - len(row):
                return
            if min(values) < self._bounds.low or max(values) > self._bounds.high:
                return
            row += values
            self._place += len(stretch)

    def _value(self) -> int:
        return self._integer("a value", self._bounds.low, self._bounds.high)

    def _integer(self, what: str, least: int, most: float) -> int:
        token = self._take()
        if not _INTEGER.fullmatch(token):
            if re.fullmatch(r"-?0[0-9]+", token):
                raise self._error(f"{_name(token)} has a leading zero")
            raise self._error(f"expected {what}, as a plain integer; found {_name(token)}")
        if len(token) > _MOST_DIGITS or not least <= (number := int(token)) <= most:
            span = f"at least {least}" if most == inf else f"from {least} to {most}"
            raise self._error(f"{what} must be {span}, not {_name(token)}")
        return number

    def _check_size(self, size: int) -> None:
        if size not in self._bounds.sizes:
            raise self._error(f"n is {size}, but this judge takes {self._bounds.describe_sizes()}")

    def _check_row(self, row: list[int]) -> None:
        self._games += 1
        if self._games > (self._bounds.stated_games or inf):
            raise self._error(f"an input holds at most {self._bounds.games} games")
        self._coins += len(row)
        if not self._bounds.has_room_for(self._coins):
            raise self._error(f"an input holds at most {self._bounds.total_size} coins in all")
        if breach := next(self._bounds.breaches(row), None):
            raise self._error(breach)

    def _error(self, cause: str) -> InvalidInputError:
        line = self._text.count("\n", 0, self._token_start) + 1
        return InvalidInputError(f"line {line}: {cause}")


def _name(token: str) -> str:
    return _NAMES.get(token) or short_repr(token)
