"""Makes a failing input small, keeping it valid for its judge."""

from collections.abc import Callable, Iterator
from itertools import chain

from coinsrow._checker.judges.bounds import Bounds
from coinsrow._checker.judges.forms import Games
from coinsrow._checker.rules.judged import k_of


def shrink(
    games: Games,
    bounds: Bounds,
    fails: Callable[[Games], bool],
    may_go_on: Callable[[], bool],
    missed: int = 0,  # the first game that went wrong
) -> None:
    """Offer `fails` ever simpler inputs. The last that it accepts is the simplest found."""
    tried = {repr(games)}
    fewer = [games[missed]], games[: missed + 1]
    candidates: Iterator[Games] = chain(fewer, _simpler_inputs(games, bounds))
    while (candidate := next(candidates, None)) is not None and may_go_on():
        if _weight(candidate) < _weight(games) and repr(candidate) not in tried:
            tried.add(repr(candidate))
            if fails(candidate):
                games, candidates = candidate, _simpler_inputs(candidate, bounds)


def _weight(games: Games) -> tuple[int, ...]:
    coins = [coin for row in games for coin in row]
    ks = sum(k_of(row) or 0 for row in games)
    return len(games), len(coins), ks, sum(2 * abs(coin) + (coin < 0) for coin in coins)


def _simpler_inputs(games: Games, bounds: Bounds) -> Iterator[Games]:
    for cut in (1 << power for power in reversed(range((len(games) - 1).bit_length()))):
        yield from (games[:start] + games[start + cut :] for start in range(0, len(games), cut))
    for simplify in (_shorter_games, _lower_ks, _plainer_games):
        for index, row in enumerate(games):
            for simpler in filter(bounds.admit, simplify(row, bounds)):
                yield [*games[:index], simpler, *games[index + 1 :]]


def _shorter_games(row: list[int], bounds: Bounds) -> Iterator[list[int]]:
    """A k stays if it can, or else falls with the size, or by one."""
    k = k_of(row)
    for shorter in _shorter_rows(row, bounds):
        yield bounds.mend(shorter, k)
        if k:
            yield bounds.mend(shorter, min(k - 1, k * len(shorter) // max(len(row), 1)))


def _lower_ks(row: list[int], bounds: Bounds) -> Iterator[list[int]]:
    if k := k_of(row):
        yield from (bounds.with_k(row, lower) for lower in (0, k // 2, k - k // 8, k - 1))


def _plainer_games(row: list[int], bounds: Bounds) -> Iterator[list[int]]:
    return (bounds.mend(plainer, k_of(row)) for plainer in _plainer_rows(row, bounds))


def _shorter_rows(row: list[int], bounds: Bounds) -> Iterator[list[int]]:
    n, unit = len(row), bounds.sizes.step if bounds.sizes.step > 2 else 1  # powers of 2 suit 2
    for size in bounds.sizes[:6]:
        yield row[:size]
        high = bounds.highest(size)  # the shortest ways to overflow a total, and a margin
        yield from ([high] * size, [high, bounds.low] * (size // 2) + [high] * (size % 2))
    # Passing runs are cheap even when failing ones time out, so short prefixes come first.
    yield from (row[: unit << power] for power in range(3, (n // unit).bit_length()))
    # In a long row it is mostly the size that matters, so only the ends are cut at first.
    for cut in (unit << power for power in reversed(range((n // unit).bit_length()))):
        for start in range(0, n - cut + 1, cut) if n <= 32 else (n - cut, 0):
            yield row[:start] + row[start + cut :]
    yield row[1:-1]
    if n <= 8:  # losing one coin changes who moves last; losing two does not
        yield from (row[:i] + row[i + 1 : j] + row[j + 1 :] for j in range(n) for i in range(j))


def _plainer_rows(row: list[int], bounds: Bounds) -> Iterator[list[int]]:
    plainest = max(bounds.low, 0)
    ranks = {coin: rank for rank, coin in enumerate(sorted(set(row)), plainest)}
    yield [plainest] * len(row)
    yield [ranks[coin] for coin in row]
    for divisor in (1000, 10, 2):
        yield [plainest + int((coin - plainest) / divisor) for coin in row]
    if len(row) > 32:
        return
    for place, coin in enumerate(row):
        # A large value is rounded to one digit, since going down by ones would never end.
        unit = 10 ** (len(str(max(abs(coin) - 1, 0))) - 1) * (1 if coin > 0 else -1)
        for value in (plainest, -coin, int(coin / 2), coin // unit * unit, coin - unit):
            yield [*row[:place], value, *row[place + 1 :]]
