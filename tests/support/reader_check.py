"""Reads one text with each tokenizer and several chunk sizes, for the tests and the fuzzer."""

import io
from unittest import mock

from coinsrow._text import Flags, TextError, scanner
from coinsrow._text.layouts import LAYOUTS, Shape, one_by_one
from coinsrow._text.reading import read_file


def _listed(games):
    return [[coin for part in parts for coin in part] for parts in one_by_one(games)]


def read(text, layout=None):
    return _listed(read_file(io.StringIO(text, newline=None), Flags(layout), lambda note: None))


def _outcome(text, layout, decimal, tokenizer):
    pieces = scanner.chunks(io.StringIO(text, newline=None), "", decimal)
    try:
        with mock.patch.object(scanner, "backend", return_value=tokenizer):
            blocks = scanner.Scanner(1, not layout, decimal).scan(pieces)
            return _listed(LAYOUTS[layout](blocks) if layout else Shape(blocks).games())
    except TextError as error:
        return str(error)


def read_every_way(text, layout=None, decimal=None):
    """The games or the refusal, after checking that every way of reading gives the same."""
    outcomes = []
    for chunk in (scanner.CHUNK, 1, 5, 16):
        with mock.patch.object(scanner, "CHUNK", chunk):
            outcomes += [
                _outcome(text, layout, decimal, tokenizer) for tokenizer in ("compiled", "python")
            ]
        assert layout or outcomes[-1] == outcomes[-2]
    # Of two faults in one text, the blocks decide which is met first.
    readings = [outcome for outcome in outcomes if not isinstance(outcome, str)]
    assert readings in ([], outcomes[:1] * len(outcomes))
    return outcomes[0]
