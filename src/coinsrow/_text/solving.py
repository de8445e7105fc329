"""Solves games as they arrive: short ones many at a time, and a long one part by part."""

from collections.abc import Iterator
from operator import sub

from coinsrow._input.limits import Limit
from coinsrow._kernels.contract import Rows, Scores
from coinsrow._problems.game import residue
from coinsrow._problems.problem import Problem
from coinsrow._text.decimals import Decimals
from coinsrow._text.layouts import Batches, StreamedRow, WholeGames

_WORTH_FUSING = 1 << 13  # coins


def score(problem: Problem, games: Batches) -> Iterator[list[Decimals]]:
    """For each batch, a column for each of the problem's scores."""
    for batch in games:
        if isinstance(batch, WholeGames):
            from coinsrow._input.reader import MANY, read  # slow to load, and not for one row

            coins, offsets = batch.coins, batch.offsets
            if len(coins) > problem.limit.most:  # a row's number in its batch would mean nothing
                problem.limit.check(max(map(sub, offsets[1:], offsets)))
            rows = read(coins.integers, wanted=MANY, offsets=offsets)
            yield [Decimals(column, coins.places) for column in problem.score_many(rows)]
            continue
        if problem.fuses:
            scores, places = _score_by_residues(problem, batch)
        else:
            row = Decimals.joined(_within(problem.limit, batch))
            scores, places = problem.score(Rows(row.integers)), row.places
        yield [Decimals([value], places) for value in scores]


def _score_by_residues(game: Problem, parts: StreamedRow) -> tuple[Scores, int]:
    """Residues compose, so each part is replaced by its own before the next is read."""
    shared = []  # fusing x, m, y into x - m + y takes m from each player

    def residues() -> StreamedRow:
        waiting, size = [], 0
        for part in parts:
            waiting.append(part)
            size += len(part)
            if size >= _WORTH_FUSING:
                row = Decimals.joined(waiting) if len(waiting) > 1 else part
                total, left = residue(row.integers)
                shared.append(((total - sum(left)) // 2, row.places))
                yield Decimals(left, row.places)
                waiting, size = [], 0
        yield from waiting

    rest = Decimals.joined(residues())
    taken = sum(digits * 10 ** (rest.places - places) for digits, places in shared)
    first, second, margin = game.score(Rows(rest.integers))
    return (first + taken, second + taken, margin), rest.places


def _within(limit: Limit, parts: StreamedRow) -> StreamedRow:
    size = 0
    for part in parts:
        size += len(part)
        limit.check(size)
        yield part
