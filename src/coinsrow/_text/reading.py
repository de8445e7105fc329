"""Reads games from a file or from arguments, where no judge sets the format."""

import io
import re
from itertools import chain, islice, pairwise
from typing import TextIO

from coinsrow._input.messages import short_repr
from coinsrow._text import MOST_HEADINGS, Flags, Note, TextError, scanner
from coinsrow._text.cells import DELIMITERS, cells, listed, split
from coinsrow._text.layouts import LAYOUTS, Batches, Shape
from coinsrow._text.numbers import MISSING_MARKER, as_plain, is_number, not_a_number

_NEEDS_COLUMN = "this header is over several columns; choose one with --column: "
# What source code has before an array's bracket. A call such as `range(` must not match.
_TYPES = r"<[\w:,<> ]*>"  # <int>
_NAME = (  # with its type, as in `const std::vector<int> &nums `
    r"[A-Za-z_](?:[\w:.*&]"
    rf"|{_TYPES}"
    r"|\[(?:\w+; )?\w*\]"  # [], [5] or [i32; 5]
    r"| (?!\d))*+"  # a space, unless a number follows
)
_MAKER = (
    r"(?:(?:new \w+)?(?:\[\])+\w*"  # new int[] or []int
    rf"|[\w:]+{_TYPES})"  # vector<int>
    r" *(?=\{)"
    r"|vec!"
    r"|\w+\.(?:array|asList|of)"  # np.array or List.of
)
_LABEL = (
    r"(?:Input: *)?"
    rf"(?:{_NAME}= *(?:{_MAKER})?"  # nums = np.array
    rf"|(?=[^{{\n]*[>\]]){_NAME}(?=\{{))?"  # vector<int> nums, before a brace
)
_NO_PART_OF_THE_NUMBERS = (
    r"(?m)^[ \t]*("
    r"```[A-Za-z+]+ *$"  # ```python
    r"|.?sep=[^\w\n\[({]*$"  # sep=;
    rf"|{_LABEL}(?=[\[({{]))"
)


def unlabelled(text: str) -> str:
    """Removes the `int[] nums =` before an array, a code fence's language and Excel's `sep=`."""
    if not any(character in text for character in "=:{`"):
        return text
    return re.sub(_NO_PART_OF_THE_NUMBERS, "", text)


def read_file(stream: TextIO, flags: Flags, note: Note, has_headings: bool = True) -> Batches:
    """Arguments are read as a file that has no title and no header."""
    first, last = flags.lines or (None, None)
    if last:
        stream = io.StringIO("".join(islice(stream, last)))
    line = 1 + sum(1 for _ in islice(stream, (first or 1) - 1))
    headings: dict[int, str] = {}  # the lines of words above the numbers
    read = stream.readline if has_headings else stream.read
    while start := read(scanner.CHUNK):
        is_cut = len(start) == scanner.CHUNK
        start = unlabelled(start)
        if is_cut or first or not has_headings or len(headings) == MOST_HEADINGS:
            break
        if _is_heading(start, is_first=not headings):
            headings[line] = start.strip()
            note(f"line {line}: skipped {short_repr(start.strip())} as a title")
        elif scanner.WORD.search(start) or re.search(r'[][(){}]|^ *""\s*$', start):
            # A value, a bracket or an empty cell: the games start here.
            break
        line += 1
    if headings and not start:
        number, text = headings.popitem()
        raise TextError(f"{short_repr(text)} is no number, and none follows", number)

    pieces = scanner.chunks(stream, start, flags.decimal)
    opening = "".join(islice(pieces, 2))
    numbers = scanner.Scanner(line, careful=not flags.layout, decimal=flags.decimal)
    blocks = numbers.scan(chain([opening], pieces))
    if flags.layout:
        yield from LAYOUTS[flags.layout](blocks)
        numbers.check_decimal_mark(has_counts=flags.layout in ("counted", "tests"))
        return
    if headings and (names := _column_names([*headings.values()], start)):
        raise TextError(_NEEDS_COLUMN + listed(names), max(headings))
    if has_headings:
        _refuse_a_table(start, line)
    if has_headings and not flags.lines:
        _refuse_column_numbers(opening, line, flags.decimal)
    _refuse_one_number_a_line(opening, flags.decimal)
    shape = Shape(blocks)
    if headings:
        last = max(headings)
        names = scanner.WORD.findall(headings[last].lstrip("#"))
        cause = _NEEDS_COLUMN + listed(names) if names[1:] else "one name heads several columns"
        if_table = TextError(f"{cause}; if it is a title, pass --layout lines", last)
        yield from shape.games(if_table, under_header=last == line - 1)
    else:
        yield from shape.games()
    numbers.check_decimal_mark(shape.has_counts)


def _refuse_a_table(text: str, line: int) -> None:
    """A line such as `2024-01-02,5` or `Mon,5` is a row of a table that has no header."""
    key, *others = split(text[:1000]) or [""]
    fields = [place for place, cell in enumerate(others, 2) if is_number(cell)]
    words = [word for word in scanner.WORD.findall(key) if not is_number(word)]
    if fields and words and not MISSING_MARKER.fullmatch(words[0]):
        advice = f"if this is a table with no header, pass --field {fields[-1]}"
        raise TextError(f"{not_a_number(words[0])}; {advice}", line)


def _is_heading(text: str, is_first: bool) -> bool:
    words = scanner.WORD.findall(text)
    if not words or is_number(words[0]):
        return False
    # On the first line, "Game 1" is a title. Lower down, "about 4" is likelier a mistyped value.
    numbers = sum(map(is_number, words))
    others = len(words) - numbers
    if numbers > others or (numbers == others and not is_first):
        return False
    if any(is_number(cell) for d in DELIMITERS if d in text for cell in cells(text, d)):
        return False
    names = [word for word in words if not MISSING_MARKER.fullmatch(word)]
    return any(name[0].isalpha() or re.fullmatch(r"\D{2,}", name) for name in names)


def _column_names(headings: list[str], first_row: str) -> list[str]:
    """The header's names, if it and the row below are split into several columns alike."""
    for delimiter in DELIMITERS:
        *above, values = ([*filter(None, cells(t, delimiter))] for t in (*headings, first_row))
        if len(above[-1]) > 1 and len(values) > 1:
            return next(names for names in above if len(names) == len(above[-1]))  # not the units
    names, values = headings[-1].split(), first_row.split()
    has_words = len(values) == len(names) > 1 and not is_number(values[0]) and is_number(values[-1])
    return names if has_words else []


def _refuse_one_number_a_line(text: str, decimal: str | None) -> None:
    """Refuses lines such as `4,5` if each may be one number. Below a `2`, that is a counted row."""
    if decimal == "," or "," not in text:
        return
    stripped = (line.strip(" \t;`\xa0\u200b\x1a") for line in text.split("\n"))
    lines = [line for line in stripped if line]
    with_commas = (
        line for above, line in pairwise(["", *lines]) if line.find(",") > 0 and above != "2"
    )
    doubtful = next(with_commas, None)
    if not doubtful or len(lines) < 2:
        return
    for separator in decimal or ",.":
        if all(as_plain(line, separator) for line in lines):
            cause = f"the comma in {short_repr(doubtful)} may be a decimal or thousands mark"
            advice = scanner.way_out(has_comma=separator == ",", layouts="lines")
            raise TextError(f"{cause}; {advice}")


def _refuse_column_numbers(text: str, line: int, decimal: str | None) -> None:
    """For unnamed columns, pandas writes 0,1,2 and so on, after an empty cell for an index."""
    delimiter = r"[;\t ]" if decimal == "," else r"[,;\t ]"
    top, below, *_ = re.split(r"\n+", text.replace('"', "") + "\n", maxsplit=2)
    names, row = (re.split(delimiter, each, maxsplit=100)[:100] for each in (top, below))
    numbers = names if names[0] else names[1:]
    if len(names) == len(row) > 1 and row[0] and numbers == [*map(str, range(len(numbers)))]:
        advice = f"--lines {line + 1}: if it is, or --lines {line}: if it is a game"
        cause = f"this may be a header of column numbers; pass {advice}"
        raise TextError(cause if names[0] else _NEEDS_COLUMN + listed(numbers), line)
