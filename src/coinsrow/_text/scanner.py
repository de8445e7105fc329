"""Finds the numbers in text of any size, a chunk at a time, and the lines they stand on.

Brackets override line ends: what one pair encloses counts as one line.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TextIO

from coinsrow._input.limits import MAX_DIGITS
from coinsrow._input.messages import short_repr
from coinsrow._kernels import backend, kernels
from coinsrow._text import EMPTY_INPUT, TextError, numbers
from coinsrow._text.decimals import Decimals
from coinsrow._text.marks import DecimalMark
from coinsrow._text.numbers import DASHES, UNBROKEN_SPACES, digits_and_places

CHUNK = 1 << 18  # characters
# The kinds of gap; those within a line go from tightest to loosest. Also in text/tokenizer.pxd.
NEW_LINE, TIGHT_COMMA, SPACE, COMMA, TAB, SEMICOLON = range(6)

_CLOSERS = {"[": "]", "(": ")", "{": "}"}
_QUOTES = "\"'`\u2018\u2019\u201c\u201d\u201e"
_INVISIBLE = "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\x1a"
_LINE_ENDS = "\n\x85\u2028\u2029"
WORD = re.compile(rf"[^\s,;()\[\]{{}}{_QUOTES}{_INVISIBLE}]+")
# An unbroken space that follows no comma or semicolon, before just three digits.
_MAY_PART_THOUSANDS = rf"[{''.join(UNBROKEN_SPACES)}](?<![,;].)[{_QUOTES}]?\d\d\d(?!\d)"
_GROUP = re.compile(r"\d{3}(?:\.|$)")  # what may follow a thousands mark
_EMPTY_CELL = re.compile(r'[^,;]*"[^,;]*')  # a gap with a lone "", as a file of one column has
_LOOK_BACK = 64  # characters, enough to tell whether a quote holds one number such as "1,200"
# The rest of a number that a chunk cuts, or else the next one. Longer ones are refused anyway.
_NEXT_NUMBER = rf"[ \t\n,;]{{0,99}}[-+.\deE{DASHES}%s]{{0,{3 * MAX_DIGITS}}}"


class Block(NamedTuple):
    """A run of numbers. Line `lines[k]` of the file starts at `values[starts[k]]`."""

    values: Decimals
    starts: Sequence[int]
    lines: Sequence[int]
    line: int  # of the values before the first start
    wrapped: bool  # in brackets

    def line_of(self, index: int) -> int:
        begun = bisect_right(self.starts, index)
        return self.lines[begun - 1] if begun else self.line


def chunks(stream: TextIO, text: str, decimal: str | None = None) -> Iterator[str]:
    """Pieces cut just after a number, which is where the compiled tokenizer can resume."""
    while len(added := stream.read(CHUNK)) == CHUNK:  # after a short read, a terminal would block
        cut = re.match(_NEXT_NUMBER % (decimal or ""), added).end()  # type: ignore[union-attr]
        text += added[:cut]
        if cut < CHUNK:
            yield text
            text = added[cut:]
    yield text + added


def _as_ascii(text: str, careful: bool) -> str:
    """A copy for the compiled tokenizer, character for character. It stops at each `?`."""
    if text.isascii():
        return text
    # What each ASCII character stands in for.
    twins = {"'": _QUOTES[3:], "-": DASHES, "\n": _LINE_ENDS[1:], " ": "\u2002\u2003\u2007\u3000"}
    if not (careful and re.search(_MAY_PART_THOUSANDS, text)):
        twins[" "] += "".join(UNBROKEN_SPACES)
    for twin, characters in twins.items():
        for character in characters:  # far faster than str.translate
            text = text.replace(character, twin)
    return text.encode("ascii", "replace").decode()


class Scanner:
    """The compiled tokenizer reads as far as the text is plain, and this class reads the rest."""

    def __init__(self, line: int, careful: bool, decimal: str | None, whole: bool = False) -> None:
        """If `careful`, it refuses a separator that may be a part of a number, or an empty cell."""
        self.line = self.begun = line  # the current line, and the next block's `line`
        self.careful = careful
        self.decimal = decimal
        self.whole_numbers = whole
        self.decimal_mark = DecimalMark(decimal)
        self.numbers: list[tuple[int, int]] = []  # the next block's digits and decimal places
        self.lines: dict[int, int] = {}  # its lines, by the index of their first number
        self.count = 0  # of numbers and empty arrays
        self.token = ""  # the last number
        self.kind = self.earlier = NEW_LINE  # of the gap before it, and of the one before that
        # The separators since the last number, at most two of each. A " stands for an empty "".
        self.gap = "\n"
        self.indent = self.first_indent = ""  # the delimiters that start this line, and the first
        self.in_quote = False
        self.brackets: list[tuple[str, int, int]] = []  # the open ones, their lines and `count`s
        self.depths: set[int] = set()  # of brackets, at which numbers have stood
        self.lone_in_parentheses: TextError | None = None  # if bare numbers turn up too

    def scan(self, pieces: Iterable[str]) -> Iterator[Block]:
        """The blocks of the text, which `chunks` has cut. There is at least one."""
        done = ""
        for text in pieces:
            if not self.decimal_mark.known:
                if ";" in text:
                    self.decimal_mark.doubts_points = True
                # Here a comma or a space stands between numbers, and not within one.
                self.decimal_mark.see(text.replace(",", ";").replace(" ", ";"))
            if self.decimal == ",":
                text = numbers.with_decimal_points(text, self.line)
            yield from self._read(done + text, len(done))
            done = (done + text[-_LOOK_BACK:])[-_LOOK_BACK:]
        if self.brackets:
            bracket, line, _ = self.brackets[-1]
            raise TextError(f"{bracket!r} is never closed", line, bracket)
        if self.careful and 0 in self.depths and self.lone_in_parentheses:
            raise self.lone_in_parentheses
        if not self.count:
            raise TextError(EMPTY_INPUT)
        if _EMPTY_CELL.fullmatch(self.gap):
            raise TextError("an empty cell stands after the last number: a value is missing")

    def check_decimal_mark(self, has_counts: bool) -> None:
        """Call it after the last block. Text in brackets is source code, so never in doubt."""
        if 0 in self.depths:
            self.decimal_mark.check(has_counts)

    def _read(self, text: str, at: int) -> Iterator[Block]:
        """Scans from `at` on. The text before that has been read, and is there to look back at."""
        is_compiled = backend() == "compiled"
        plain = _as_ascii(text, self.careful)
        while at < len(text):
            bracket = self.brackets[-1][0] if self.brackets else ""
            is_aligned = bracket or not self.careful or self.indent == self.first_indent
            if is_compiled and is_aligned and not self.gap:
                run = kernels().read_numbers(
                    plain,
                    at,
                    line=self.line,
                    gap=self.kind,
                    bracket=bracket,
                    whole_numbers=self.whole_numbers,
                    in_quote=self.in_quote,
                    careful=self.careful,
                    indent=self.indent,
                    seeks_lone=not self.lone_in_parentheses,
                )
                if run:
                    yield from self._flush()
                    yield self._block(Decimals(run.digits, run.places), run.starts, run.lines)
                    self.token = text[run.last_start : run.stop].strip(_QUOTES)
                    self.kind, self.earlier = run.last_gap, NEW_LINE
                    if bracket and run.lines:  # the run ended in a later array than it began
                        self.brackets[-1] = (bracket, run.lines[-1], self.count + run.starts[-1])
                    at, self.line = run.stop, run.last_line
                    self.count += len(run.digits)
                    continue
            word = WORD.match(text, at)
            piece = word[0] if word else text[at]
            if word:
                self._number(piece)
            elif piece in _QUOTES:
                self._quote(piece, text[max(at - _LOOK_BACK, 0) : at])
            elif piece in "[({})]":
                yield from self._bracket(piece)
            elif piece in _LINE_ENDS:
                self.line += 1
                self.in_quote = False
                self._separator(" " if bracket else "\n")
            elif piece not in _INVISIBLE:
                self._separator(piece)
            at += len(piece)
        yield from self._flush()

    def _block(self, values: Decimals, starts: Sequence[int], lines: Sequence[int]) -> Block:
        block = Block(values, starts, lines, self.begun, bool(self.brackets))
        self.begun = block.line_of(len(values))
        return block

    def _flush(self) -> Iterator[Block]:
        if self.numbers:
            yield self._block(Decimals.of(self.numbers), [*self.lines], [*self.lines.values()])
            self.numbers, self.lines = [], {}

    def _number(self, token: str) -> None:
        number = digits_and_places(token, self.line)
        if self.whole_numbers and number[1]:
            raise TextError(f"{short_repr(token)} is not an integer", self.line, token)
        if 0 not in self.depths:  # no number has stood outside brackets yet
            self.first_indent = self.indent
        kind = SPACE if self.gap == " " else self._kind_of_gap(token)
        if self.careful and not self.brackets and self._is_shifted(kind):
            cause = "this line and the first start with different numbers of empty cells"
            raise TextError(f"{cause}; if nothing is missing, pass --layout", self.line, token)
        if kind == NEW_LINE:
            self.lines[len(self.numbers)] = self.brackets[-1][1] if self.brackets else self.line
            self.depths.add(len(self.brackets))
            if len(self.depths - {0}) > 1:
                raise TextError("numbers stand at different depths of brackets", self.line, token)
        elif self.careful and self._may_join(token, kind):
            both = short_repr(self.token + self.gap + token)
            cause = f"near {both}, a separator may be a decimal or thousands mark"
            advice = way_out(has_comma=TIGHT_COMMA in (kind, self.kind))
            raise TextError(f"{cause}; {advice}", self.line, token)
        self.earlier = self.kind
        self.kind = kind
        self.token = token
        self.gap = ""
        self.numbers.append(number)
        self.count += 1

    def _separator(self, character: str) -> None:
        if self.gap.count(character) < 2:
            self.gap += character
        if character == "\n":
            self.indent = ""
        elif character in ",;\t" and "\n" in self.gap and len(self.indent) < 100:
            self.indent += character

    def _kind_of_gap(self, token: str) -> int:
        """That of the gap before this number. It refuses one that hides a missing value."""
        gap = self.gap
        is_cell = _EMPTY_CELL.fullmatch(gap)
        if "\n" in gap and not is_cell:
            return NEW_LINE
        if gap.count(",") + gap.count(";") > 1 or is_cell:
            where = "between {} and {}" if self.token else "before {1}"
            cause = f"an empty cell stands {where}: a value is missing"
        elif self.careful and gap.count("\t") > 1 and not self.brackets:
            cause = "two tabs between {} and {} may be an empty cell; if not, pass --layout"
        elif not gap:
            cause = "only a quote or an invisible mark separates {} and {}"
        elif "," in gap:
            return TIGHT_COMMA if gap == "," else COMMA
        elif ";" in gap:
            return SEMICOLON
        else:
            return TAB if "\t" in gap else SPACE
        raise TextError(cause.format(short_repr(self.token), short_repr(token)), self.line, token)

    def _is_shifted(self, kind: int) -> bool:
        """Every line may start with the same empty cells; if only some do, a value is missing."""
        indent, first = self.indent, self.first_indent
        delimiters = ",;\t" if kind == TAB else ",;"  # tabs only indent, unless they also separate
        return indent != first and any(indent.count(d) != first.count(d) for d in delimiters)

    def _may_join(self, token: str, kind: int) -> bool:
        """Whether a gap beside the last number may be a decimal or thousands mark."""
        padded = token[0] == "0" and token[1:2].isdigit() and not self.token.startswith("0")
        if ((padded and kind == SPACE) or self.gap in UNBROKEN_SPACES) and _GROUP.match(token):
            return True  # 1 000
        if self.brackets:
            return False
        if kind == TIGHT_COMMA and (padded or (self.earlier, self.kind) == (kind, COMMA)):
            return True  # 1,05 or 1,5, 2,5
        tighter, looser = sorted((self.kind, kind))
        if tighter == looser or tighter not in (TIGHT_COMMA, SPACE):
            return False
        if tighter == TIGHT_COMMA and looser != COMMA:
            return True  # 1,5;2,5
        return bool(_GROUP.match(token if kind == tighter else self.token))  # 1 200;5 or 1,200, 5

    def _quote(self, quote: str, before: str) -> None:
        """A closing quote may end an empty cell, or what may be one number, such as "1,200"."""
        self.in_quote = not self.in_quote
        if self.in_quote:
            return
        opened = max(map(before.rfind, _QUOTES))
        if opened < 0:
            return
        quoted = before[opened + 1 :]
        if quote == '"' and not quoted:
            self._separator(quote)
        inside = quoted.strip()
        if not self.careful or WORD.fullmatch(inside):
            return
        if separators := numbers.fitting_separators(inside):
            advice = way_out(has_comma="," in inside and "," in separators)
            raise TextError(f"{inside!r} may be one number; {advice}", self.line, inside)

    def _bracket(self, bracket: str) -> Iterator[Block]:
        yield from self._flush()
        self._separator("\n")
        if bracket in _CLOSERS:
            if len(self.brackets) == 100:
                raise TextError("brackets are nested more than 100 deep", self.line, bracket)
            self.brackets.append((bracket, self.line, self.count))
            return
        if not self.brackets or _CLOSERS[self.brackets[-1][0]] != bracket:
            raise TextError(f"{bracket!r} closes no bracket", self.line, bracket)
        _, line, before = self.brackets.pop()
        if self.count == before:  # an empty array
            self.count += 1
            yield Block(Decimals([]), starts=[0], lines=[line], line=line, wrapped=True)
        elif bracket == ")" and self.count == before + 1 and not self.lone_in_parentheses:
            cause = f"({self.token}) may mean -{self.token}; write that, or drop the parentheses"
            self.lone_in_parentheses = TextError(cause, self.line, f"({self.token})")


def way_out(has_comma: bool, layouts: str = "row or lines") -> str:
    decimal = "--decimal , (decimals) or " if has_comma else ""
    return f"pass {decimal}--layout {layouts} (separate coins), or remove thousands marks"


def integer_blocks(stream: TextIO, start: str = "") -> Iterator[Block]:
    """A judge's input, which is `start` and then the stream. Every separator separates."""
    return Scanner(1, careful=False, decimal=".", whole=True).scan(chunks(stream, start))
