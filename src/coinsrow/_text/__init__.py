"""Text to games: `scanner` finds the numbers, and `layouts` groups them."""

from collections.abc import Callable
from typing import NamedTuple

Note = Callable[[str], None]  # tells the user which words were skipped
MOST_HEADINGS = 100  # lines above the numbers
EMPTY_INPUT = "the input is empty: it holds no numbers"


class Flags(NamedTuple):
    """What the user has said about the text, which settles what the text leaves open."""

    layout: str | None = None
    header: int | None = None
    decimal: str | None = None
    lines: tuple[int | None, int | None] | None = None
    missing: str | None = None  # "skip" or "forbid"


class TextError(ValueError):
    """Input that cannot be read, with the line and the token at fault if they are known."""

    def __init__(self, cause: str, line: int | None = None, token: str | None = None) -> None:
        super().__init__(cause if line is None else f"line {line}: {cause}")
        self.cause, self.token = cause, token
