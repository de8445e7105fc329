"""A game laid out turn by turn and told in a table, for `explain`, `play` and the picture."""

from collections.abc import Container, Iterator
from functools import partial
from heapq import nlargest
from itertools import compress
from typing import NamedTuple

from coinsrow._api.strategy import optimal_moves, read_moves, review
from coinsrow._api.table import Table
from coinsrow._cli.printing import aligned, totals
from coinsrow._text.decimals import Decimals
from coinsrow._text.numbers import format_number

_SHOWN_AT_EACH_END = 15  # moves
_MISTAKES_SHOWN = 10
_ROW_WIDTH = 32  # characters
_PLAYERS = ("first", "second")


class Turn(NamedTuple):
    number: int  # from 0
    start: int  # the mover faces coins[start:stop]
    stop: int
    place: int  # of the coin taken
    totals: tuple[int, ...]  # after the move


class Replay:
    """Plays the given moves, which may stop early; or an optimal game, if they are None.

    Every amount is an integer, in units of the row's last decimal place.
    """

    def __init__(self, row: Decimals, moves: str | None) -> None:
        self.coins = coins = row.integers
        self.places, self.spell = row.places, partial(format_number, places=row.places)
        self.moves = optimal_moves(coins) if moves is None else read_moves(moves, len(coins))
        self.table, self.review = Table(coins), review(coins, self.moves)
        self.rest = self.moves.count("L"), len(coins) - self.moves.count("R")  # taken by nobody

    def turns(self, numbers: Container[int]) -> Iterator[Turn]:
        start, stop, taken = 0, len(self.coins), [0, 0]
        for number, move in enumerate(self.moves):
            place = start if move == "L" else stop - 1
            taken[number % 2] += self.coins[place]
            if number in numbers:
                yield Turn(number, start, stop, place, tuple(taken))
            start, stop = (start + 1, stop) if move == "L" else (start, stop - 1)

    def margins(self, start: int, stop: int) -> tuple[int, int]:
        """The mover's best margin on `coins[start:stop]` by taking the left end, and the right."""
        left = self.coins[start] - self.table[start + 1, stop].margin
        return left, self.coins[stop - 1] - self.table[start, stop - 1].margin

    def coins_left(self, start: int, stop: int, width: int) -> str:
        """`coins[start:stop]` in `width` characters, with the middle left out if need be."""
        size, coins = stop - start, self.coins
        text = " ".join(map(self.spell, coins[start:stop])) if size <= width // 2 else ""
        for kept in range(min(width // 8, (size - 1) // 2), 0, -1):
            if 0 < len(text) <= width:
                break
            left, right = coins[start : start + kept], coins[stop - kept : stop]
            text = " ".join([*map(self.spell, left), "...", *map(self.spell, right)])
        return text

    def story(self, graded: bool, every_move: bool) -> Iterator[str]:
        rows: list[list[str] | str] = []
        next_number = 0
        for turn in self.turns(self._worth_showing(every_move)):
            if turn.number > next_number:
                rows.append(f"... {turn.number - next_number:,} more (--all shows them)")
            rows.append(self._cells(turn))
            next_number = turn.number + 1
        if rows:
            header = ["move", "player", "coins left", "end", "coin", *_PLAYERS, "the other end"]
            yield from aligned([header, *rows], "><<<>>><")
            yield ""
        (start, stop), (first, second, losses) = self.rest, self.review
        if graded:
            mistakes = sum(map(bool, losses))
            verdict = _counted(mistakes, "mistake") if mistakes else "every move optimal"
            yield self._result("as played", first, second, verdict)
        if graded and start < stop:
            mover, other, _ = self.table[start, stop]
            more = (other, mover) if len(self.moves) % 2 else (mover, other)
            left = f"{_counted(stop - start, 'coin')} left"
            yield self._result("best ending", first + more[0], second + more[1], left)
        best = self.table[0, None]
        outcome = f"{best.winner} wins" if best.margin else "a tie"
        yield self._result("best play", best.first, best.second, outcome)

    def _result(self, title: str, first: int, second: int, remark: str) -> str:
        return f"{title}: {totals(*map(self.spell, (first, second, first - second)))}  ({remark})"

    def _worth_showing(self, every_move: bool) -> Container[int]:
        """Of a long game, the opening, the ending and the costliest mistakes."""
        numbers, losses = range(len(self.moves)), self.review.losses
        if every_move or len(numbers) <= 2 * _SHOWN_AT_EACH_END + _MISTAKES_SHOWN:
            return numbers
        mistakes = nlargest(_MISTAKES_SHOWN, compress(numbers, losses), key=losses.__getitem__)
        return {*numbers[:_SHOWN_AT_EACH_END], *numbers[-_SHOWN_AT_EACH_END:], *mistakes}

    def _cells(self, turn: Turn) -> list[str]:
        left, right = self.margins(turn.start, turn.stop)
        is_left = self.moves[turn.number] == "L"
        end, cost = ("left", left - right) if is_left else ("right", right - left)
        if turn.stop - turn.start == 1:
            remark = ""
        elif cost < 0:
            remark = f"is better by {self.spell(-cost)}  <-- mistake"
        else:
            remark = f"costs {self.spell(cost)}" if cost else "is as good"
        faced = self.coins_left(turn.start, turn.stop, _ROW_WIDTH)
        amounts = map(self.spell, (self.coins[turn.place], *turn.totals))
        return [str(turn.number + 1), _PLAYERS[turn.number % 2], faced, end, *amounts, remark]


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
