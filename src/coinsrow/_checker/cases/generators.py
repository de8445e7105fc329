"""Valid inputs in chosen shapes. The same seed gives the same input."""

from collections.abc import Callable, Iterator
from itertools import islice, product, repeat, takewhile
from random import Random

from coinsrow._checker.judges.bounds import Bounds
from coinsrow._checker.judges.forms import Games
from coinsrow._checker.judges.judge import Judge
from coinsrow._checker.rules.judged import Mistake, RowWithK, k_of

_MOST_COINS = 10**6  # in an input of many games
_COINS_SEARCHED = 500_000  # for a row that defeats a mistake; a short row counts as 1,000
_SHORT_ROWS_SEARCHED = 50  # of three coins or fewer, where such a row is common or there is none
_TINY = 5  # coins
_FEWEST_GAMES = 10  # of those in an input; with fewer, starting the processes would take too long


class Draw:
    """The means to make one row of `n` values from `low` to `high`."""

    def __init__(self, judge: Judge, random: Random, n: int, small_values: bool) -> None:
        self.judge, self.random, self.n = judge, random, n
        self.low, self.high = judge.bounds.low, judge.bounds.highest(n)
        if small_values:
            spread = 9 + n if judge.bounds.distinct else 9
            self.low = max(self.low, min(-9, self.high - spread))
            self.high = min(self.high, spread + (self.low if self.low > 1 else 0))
        self.zero = min(max(0, self.low), self.high)

    def any_row(self) -> list[int]:
        """What `randint` would give `n` times, at a fraction of the cost."""
        count = self.high - self.low + 1
        draws = map(self.random.getrandbits, repeat(count.bit_length()))
        return [self.low + draw for draw in islice(filter(count.__gt__, draws), self.n)]

    def mended(self, row: list[int]) -> list[int]:
        """A valid game. Where it has a k, that is the least or the largest half of the time."""
        bounds, k = self.judge.bounds, None
        if bounds.k:
            ks = bounds.ks(self.n)
            k = self.random.choice([ks[0], ks[-1], *self.random.choices(ks, k=2)])
        return bounds.mend(row, k_of(row) if isinstance(row, RowWithK) else k)

    def valley(self, upside_down: bool = False) -> list[int]:
        rising = sorted(self.any_row(), reverse=upside_down)
        return rising[::2][::-1] + rising[1::2]

    def alternating(self) -> list[int]:
        pair = self.random.choice([[self.high, self.low], [self.low, self.high]])
        return (pair * self.n)[: self.n]

    def defeating(self, mistake: Mistake) -> list[int]:
        """A row on which the mistake shows, if one is found."""
        judge, next_best = self.judge, None
        if judge.rule.turns_on_close_values:
            self.low = max(self.low, self.high - self.n)
        tries = _SHORT_ROWS_SEARCHED if self.n < 4 else _COINS_SEARCHED // max(self.n, 1000)
        for _ in range(tries or 1):
            row = self.mended(self.any_row())
            right, wrong = judge.rule.scoreline(row), list(judge.rule.replay(mistake, row))
            if judge.shown(right) not in map(judge.shown, wrong):
                return row
            if right not in wrong:
                next_best = row  # the scores differ, though this judge's output does not
        return next_best or row


SHAPES: dict[str, Callable[[Draw], list[int]]] = {
    "random": Draw.any_row,
    "equal": lambda draw: [draw.random.randint(draw.low, draw.high)] * draw.n,
    "sorted": lambda draw: sorted(draw.any_row()),
    "reversed": lambda draw: sorted(draw.any_row(), reverse=True),
    "valley": Draw.valley,
    "hill": lambda draw: draw.valley(upside_down=True),
    "alternating": Draw.alternating,
    "extremes": lambda draw: draw.random.choices((draw.low, draw.high), k=draw.n),
    "max": lambda draw: [draw.high] * draw.n,
    "min": lambda draw: [draw.low] * draw.n,
    "anti-greedy": lambda draw: draw.defeating(Mistake.GREEDY),
    "anti-parity": lambda draw: draw.defeating(Mistake.ODD_OR_EVEN),
    "zeros": lambda draw: [draw.zero] * draw.n,
    # Defeats a memo in which 0 means empty, even if it has a special case for all zeros.
    "spike": lambda draw: [draw.high if k == draw.n // 2 else draw.zero for k in range(draw.n)],
}


def make_row(
    judge: Judge, random: Random, shape: str, size: int, small_values: bool = False
) -> list[int]:
    draw = Draw(judge, random, size, small_values)
    return draw.mended(SHAPES[shape](draw))


def exposing(judge: Judge, random: Random, mistake: Mistake, size: int) -> list[int]:
    return Draw(judge, random, size, mistake is not Mistake.OVERFLOW).defeating(mistake)


def generate(judge: Judge, random: Random, shape: str, size: int) -> Games:
    """One input: a game of `size` coins, or up to three where the judge takes several."""
    if size not in judge.bounds.sizes:
        sizes = judge.bounds.describe_sizes()
        raise ValueError(f"--size {size} is not valid here: this judge takes {sizes}")
    most = min(3, judge.bounds.most_games_of(size))
    count = random.randint(1, most) if judge.form.several_games else 1
    return [make_row(judge, random, shape, size) for _ in range(count)]


def tiny_rows(bounds: Bounds) -> Iterator[list[int]]:
    """Every valid row of a few coins, of the four values nearest to 0; shortest first."""
    start = max(bounds.low, min(-1, bounds.high - 3))
    for size in takewhile(_TINY.__ge__, bounds.sizes):
        rows = map(list, product(range(start, start + 4), repeat=size))
        ks = bounds.ks(size)[:_TINY] if bounds.k else [None]
        yield from filter(bounds.admit, (bounds.with_k(row, k) for row in rows for k in ks))


def tiny_inputs(bounds: Bounds, is_function: bool) -> list[Games]:
    """All of them, in as few runs as a function, or a program that reads several games, allows."""
    rows = list(tiny_rows(bounds))
    most = len(rows) + _FEWEST_GAMES
    if not is_function:
        most = min(bounds.stated_games or most, (bounds.total_size or most * _TINY) // _TINY)
    return in_inputs(rows, most) if most >= _FEWEST_GAMES else []


def in_inputs(rows: Games, most: int) -> list[Games]:
    return [rows[start : start + most] for start in range(0, len(rows), most)]


class Drawing:
    """Rows and groups of games from one seed, for a search or a test set to put in order."""

    def __init__(self, judge: Judge, several_games: bool, seed: int) -> None:
        self._judge, self._random, self._sizes = judge, Random(seed), judge.bounds.sizes
        self._most_games = judge.bounds.games if several_games else 1

    def _row(self, shape: str, size: int, small_values: bool = False) -> list[int]:
        return make_row(self._judge, self._random, shape, size, small_values)

    def _rows_for_k(self, size: int) -> Iterator[tuple[str, list[int]]]:
        """Where games give a k: those that trip a greedy method or a Lagrangian search."""
        bounds, random = self._judge.bounds, self._random
        if not bounds.k:
            return
        ks, draw = bounds.ks(size), Draw(self._judge, random, size, small_values=False)
        yield "least-k", bounds.mend(draw.any_row(), ks[0])
        yield "largest-k", bounds.mend(draw.any_row(), ks[-1])
        loss = max(draw.low, draw.zero - 1)
        few_pay = [each if random.random() < 0.2 else min(each, loss) for each in draw.any_row()]
        yield "few-pay", bounds.mend(few_pay, ks[-1])
        # To take one house more, a long run must be swapped, at a gain or a loss beyond 32 bits.
        for ends, middle in ((draw.low, draw.high), (draw.high, draw.zero)):
            run = [ends, middle] * (size // 8) + [ends]
            yield "long-swaps", bounds.mend((run * 8)[:size], ks[-1])
        # Many counts then gain alike, so that no charge for a house gives just k of them.
        kinds = [draw.high, draw.high, max(draw.low, draw.high - 1), draw.zero]
        for share in (0.3, 0.8):
            yield "many-ties", bounds.mend(random.choices(kinds, k=size), ks[int(share * len(ks))])

    def _large_groups(self) -> Iterator[Games]:
        """Two large games show a table that is not cleared, and many show a slow solution."""
        bounds = self._judge.bounds
        if self._most_games > 1 and (sizes := bounds.sizes_for(2)):
            full = sizes[-1]
            yield [self._row("random", full), self._row("random", full, small_values=True)]
            yield [self._row("max", full), self._row("random", sizes[-2:][0])]
            full = (bounds.sizes_for(self._most_games) or sizes[:1])[-1]
            yield [self._row("random", full) for _ in range(self._most_of(full))]

    def _most_of(self, size: int) -> int:
        """How many games of this size go into one input."""
        most = self._judge.bounds.most_games_of(size)
        return min(most, self._most_games, _MOST_COINS // max(size, 10))

    def _among_others(self, row: list[int], others: int) -> Games:
        """The row among tiny games, which show what a program fails to clear between two."""
        sizes = self._random.choices(self._sizes[:4], k=min(others, self._most_games - 1))
        while not self._judge.bounds.has_room_for(len(row) + sum(sizes)):
            sizes.pop()
        games = [self._row("random", size, small_values=True) for size in sizes]
        games.insert(self._random.randrange(len(sizes) or 1), row)
        return games
