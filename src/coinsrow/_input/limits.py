"""How much a call may ask for."""

import sys
from operator import length_hint

MAX_DIGITS = 4000  # of a number in text, a Decimal's exponent or a common denominator
_MOST_COPIED = 2**31


class Limit:
    """A largest size, with the error that tells the user what to do instead."""

    def __init__(self, most: int, what: str, instead: str, unit: str = "coins") -> None:
        self.most = most
        self.message = f"{what} is limited to {most:,} {unit}; {instead}"
        self.for_a_copy: Limit = self if most <= _MOST_COPIED else COPY

    def check(self, count: int) -> None:
        if count > self.most:
            raise ValueError(self.message)

    def check_length(self, items: object) -> None:
        """Passes an iterator that does not know its length."""
        try:
            self.check(length_hint(items))
        except OverflowError:  # a range may be longer than len() can say
            self.check(self.most + 1)


COPY = Limit(
    _MOST_COPIED,
    "a row that has to be copied",
    "pass a native array of integers or floats, which method='linear' reads in place",
)
NONE = Limit(sys.maxsize, "a row", "pass it in pieces")
DP = Limit(10**6, "method='dp'", "use method='linear'")
GREEDY = Limit(
    DP.most,
    "a greedy opponent, which needs method='dp',",
    "method='linear' takes longer rows under the plain rules",
)
GREEDY_MOVES = Limit(
    20_000, "a game against a greedy opponent", "solve gives the totals of a longer one"
)
INDEXED = Limit(COPY.most, "a table or a circle, which copies the row,", "call solve on its slices")
MOVES = Limit(COPY.most, "a game played move by move", "call solve for the totals of a longer one")
MEMO = Limit(2000, "method='memo'", "use method='dp' or method='linear'")
EXHAUSTIVE = Limit(24, "method='exhaustive'", "use method='dp' or method='linear'")
JUMP = Limit(2000, "method='jump'", "use method='linear'", "houses")
COUNTED = Limit(2**31 - 1, "a row with count or at_most", "call rob on its slices", "houses")
POSITIONED = Limit(COPY.most, "a call with positions", "pass the values in pieces", "houses")
MASK = Limit(2**35, "a mask or a plan", "call rob for the total of more", "houses")
ROWS = Limit(COPY.most, "a batch", "pass them in pieces", "rows")
TERMS = Limit(COPY.most, "one call", "ask for them in pieces", "terms")
