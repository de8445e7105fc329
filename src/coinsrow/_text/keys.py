"""Finds the rows that lack their table's key: the date, time or number that starts the others.

Footers and settings are told by this shape, since no list of their words could be complete.
"""

import re
from collections.abc import Sequence

from coinsrow._input.messages import short_repr
from coinsrow._text.numbers import DASHES, MISSING_MARKER

_FEWEST_KEYS = 3
_KEY = rf"""
    [-+{DASHES}]? [.,]?
    (?:
        \d++ (?! [^\W\d] )        # 7, 0.5, 00-01 or 2024-01-02, but not 7up or 3fa2
        | \d+ [eE] [-+]? \d+ \b   # 1e-3
        | \d{{4,}} [HMQTW] \d     # 2024Q1 or 20240102T0000
    )
"""
_IS_KEY = re.compile(_KEY, re.VERBOSE)
_ALL_KEYS = re.compile(rf"(?: {_KEY} [^\n]*+ \n )*+", re.VERBOSE)

Suspect = tuple[int, str]  # a line, and why it may be no row of the table


def _are_plain_keys(text: str) -> bool:
    """A quicker test for the usual case: each line starts with a digit, and none has a letter."""
    if text.encode().translate(None, b"0123456789.,-+:/ \n"):
        return False
    return not re.search(r"\n[^0-9]", f"\n{text}")


class KeyWatch:
    """Sees each row's key once, and keeps only what the verdict needs."""

    def __init__(self) -> None:
        self.first = self.last = 0  # the lines of the first and the last row that have a key
        self._keys = 0
        self._others = 0  # cells among the keys that are none, and not empty
        self._words_after = 0  # below the last key so far
        self._before: Suspect | None = None  # the first row above all keys
        self._between: Suspect | None = None  # the first with a word, between two keys
        self._after: Suspect | None = None  # the first row below the last key so far
        self._word_after: Suspect | None = None  # the first with a word there

    def add(self, lines: Sequence[int], cells: Sequence[str]) -> None:
        text = "\n".join(cells) + "\n"
        if _are_plain_keys(text) or _ALL_KEYS.fullmatch(text):
            self._add_keys(lines[0], lines[-1], len(lines))
        elif self._word_after and not re.search(r"(?m)^\W*\d", text):  # a column of names
            self._words_after += len(lines)
        else:
            for line, cell in zip(lines, cells, strict=True):
                self._add(line, cell.strip())

    def _add(self, line: int, cell: str) -> None:
        if _IS_KEY.match(cell):
            self._add_keys(line, line, count=1)
        elif cell[:1].isdigit() or MISSING_MARKER.fullmatch(cell):  # no key, but no label either
            self._add_keys(line, line, count=0)
            if cell[0].isdigit():
                self._others += 1
        else:
            shown = f"starts with {short_repr(cell)}" if cell else "has an empty key"
            suspect = line, f"this row {shown}, where the others have a date or a number"
            self._after = self._after or suspect
            # Between two keys, a row may leave its own out, as a ledger gives each date once.
            if cell.strip('-"'):
                self._word_after = self._word_after or suspect
                self._words_after += 1

    def _add_keys(self, first: int, last: int, count: int) -> None:
        """The rows from line `first` to line `last` are no suspects, and `count` have a key."""
        if self.first:
            self._between = self._between or self._word_after
            self._others += self._words_after
        else:
            self.first = first
            self._before = self._after
        self.last = last
        self._keys += count
        self._after = self._word_after = None
        self._words_after = 0

    @property
    def has_key(self) -> bool:
        """A few numbers among names, such as 1917 among films, are no key."""
        return self._keys >= _FEWEST_KEYS and self._keys > self._others

    def suspects(self) -> list[Suspect]:
        found = (self._before, self._between, self._after) if self.has_key else ()
        return [each for each in found if each]
