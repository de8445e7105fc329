"""Turns what a function returned, as its language prints it, into a line of the judge's output."""

import re
from collections.abc import Sequence

_BRACKETS = str.maketrans("(){}", "[][]", "&")
_TUPLE = re.compile(r"\[((?:[^\[\]]|\[[^\[\]]*\])*+)\]")  # whose items hold no deeper list
_ITEM = re.compile(
    r"""
    \[ [^\]]* \]    # [7, 5]
    | " [^"]* "     # "R L"
    | [^\s,]+       # 12
    """,
    re.VERBOSE,
)
_QUOTES = "\"'"
_CHARACTER = re.compile("|".join(rf"\b{code}\b" for code in b"01LR"))  # 48, 49, 76 or 82
_WHOLE_LINE = re.compile(r"(?m)^[^\r\n]*(?=\r?\n)")


def answer_lines(output: str, kinds: Sequence[str]) -> str:
    """`(12, [7, 5])` becomes `12 [7, 5]`, and `[9 "RLLL"]` becomes `9 [RLLL]`.

    The harnesses quote text. It loses its quotes only where text is asked for, so "5" is no number.
    """
    return _WHOLE_LINE.sub(lambda line: _answer(line[0], kinds), output)


def _answer(line: str, kinds: Sequence[str]) -> str:
    line = line.translate(_BRACKETS)
    if len(kinds) > 1 and (inside := _TUPLE.fullmatch(line)):
        line = inside[1]
    items = _ITEM.findall(line)
    if len(items) == len(kinds):
        items = list(map(_as_asked, items, kinds))
    return " ".join(items)


def _as_asked(item: str, kind: str) -> str:
    if kind == "word":
        return item.strip(_QUOTES)
    if kind in ("mask", "moves") and item[0] in f"[{_QUOTES}":
        letters = re.sub(rf"[\[\]{_QUOTES}]", "", item)
        # C, Go and Rust print a character as its number.
        return f"[{_CHARACTER.sub(lambda code: chr(int(code[0])), letters)}]"
    return item
