"""Reads an output that shows choices, by its judge's template."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, TypeAlias

from coinsrow._checker.judges.judge import LISTS, TRUTHS, WINNERS, Judge, Piece, kind_of, pieces
from coinsrow._input.messages import short_repr

# One game's output by placeholder: a list of integers, or the text of anything else.
Reply: TypeAlias = dict[str, Any]

_INTEGER = "0|-?[1-9][0-9]{0,99}"
_BRACKETED = r"[\[({]([^\])}]*)[\])}]"  # [7, 5], (7, 5) or {7, 5}
_REST_OF_LINE = r"([^\n]*)"
_ANY_SPACE = r"[ \t\r\n]*"
_TOKEN_END = r"(?![^ \t\r\n])"
# UTF-16 shows by a byte-order mark, which does not decode, or by two characters beside NULs.
_UTF16 = re.compile("\ufffd\ufffd.?\0|\0?[^\0]\0[^\0]\0")
_PUNCTUATION = str.maketrans("", "", " \t\r\n,'\"")


class ReplyError(Exception):
    """Why a reply is not right."""


class FormatError(ReplyError):
    """What was expected, and what was found."""


def replies(judge: Judge, games: int, output: str) -> Iterator[Reply]:
    """Raises FormatError at the game that cannot be read, or at surplus output after the last."""
    template = list(pieces(judge.output))
    place = 0
    trailing_space = judge.output.removeprefix(judge.output.rstrip())
    ends_between_games = trailing_space.count("\n") + 1
    a_list = _BRACKETED if judge.brackets_lists else f"{_BRACKETED}|{_REST_OF_LINE}"
    for k in range(1, games + 1):
        reply: Reply = {}
        for piece, after in zip(template, [*template[1:], None], strict=True):
            if piece.name in LISTS:
                # An empty line is an empty list, so line ends count, but for the very last piece.
                ends = piece.space.count("\n")
                if k > 1 and piece is template[0]:
                    ends += ends_between_games
                is_very_last = after is None and k == games
                space = _ANY_SPACE if is_very_last else rf"(?:[ \t\r]*\n){{0,{ends}}}[ \t\r]*"
                pattern = f"{space}(?:{a_list})"
            else:
                end = "" if after and not after.space else _TOKEN_END
                pattern = f"{_ANY_SPACE}({_pattern(judge, piece)}){end}"
            if not (match := re.compile(pattern).match(output, place)):
                wanted = f"{{{piece.name}}}" if piece.name else short_repr(piece.text)
                found = "".join(output[place:].split(maxsplit=1)[:1])
                raise FormatError(f"expected {wanted}, found {shown_token(found)}")
            value = _value(piece.name, match[match.lastindex or 0])
            place = match.end()
            if piece.name and reply.setdefault(piece.name, value) != value:
                raise FormatError(f"{{{piece.name}}} is shown twice, and not alike")
        yield reply
    if surplus := output[place:].strip(" \t\r\n"):
        raise FormatError(f"surplus output: {short_repr(surplus[:200])}")


def _pattern(judge: Judge, piece: Piece) -> str:
    """What may be printed for a piece that is no list."""
    if not piece.name:
        return re.escape(piece.text)
    if kind_of(piece.name) == "number":
        return _INTEGER
    words = [judge.words[each] for each in (WINNERS if piece.name == "winner" else TRUTHS)]
    words.sort(key=len, reverse=True)
    return "|".join(r"\s+".join(map(re.escape, word.split())) for word in words)


def _value(name: str, text: str) -> str | list[int]:
    if name not in LISTS:
        return " ".join(text.split())
    if kind_of(name) == "list":
        items = text.replace(",", " ").split()
        # JSON's parser forbids a leading zero as we do, and is fast on a million numbers.
        with suppress(ValueError):
            if re.fullmatch(r"[-0-9, \t\r\n]*", text) and max(map(len, items), default=0) <= 100:
                return list(json.loads(f"[{','.join(items)}]"))
        stray = next((item for item in items if not re.fullmatch(_INTEGER, item)), text)
        raise FormatError(f"expected integers for {{{name}}}, found {short_repr(stray)}")
    one, other = "10" if name == "mask" else "LR"
    letters = text.upper().replace("TRUE", "1").replace("FALSE", "0").translate(_PUNCTUATION)
    if letters.strip(one + other):
        raise FormatError(f"expected {one} or {other} for {{{name}}}, found {short_repr(text)}")
    return letters


def shown_token(found: str) -> str:
    if _UTF16.match(found):
        return "UTF-16 text"
    return short_repr(found) if found else "nothing"
