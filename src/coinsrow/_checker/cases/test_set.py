"""A judge's test set, which `tests` writes and `grade` runs: small inputs first."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, cycle, islice, product

from coinsrow._api.results import winner
from coinsrow._checker.cases.generators import SHAPES, Drawing
from coinsrow._checker.judges.forms import Games
from coinsrow._checker.judges.judge import Judge

_Shaped = Iterator[tuple[str, Games]]

_COINS_SIFTED = 4000  # in the short rows from which the telling ones are picked
_SIFTED_SHAPES = ("random", "extremes", "random", "equal", "random", "alternating", "max")
_BALANCING_SHAPES = ("random", "hill", "random", "alternating", "random", "extremes")
_CONSTANT_SHARE = 0.55  # of the tests so far, which keeps it under 60% in the end


def named_tests(judge: Judge, seed: int) -> Iterator[tuple[str, Games]]:
    """Different inputs, one at a time, with names such as 07-random, or group1/07-random."""
    parts = {f"{group.name}/": judge.within(group) for group in judge.groups} or {"": judge}
    for number, (folder, part) in enumerate(parts.items()):
        tests = _TestSet(part, judge.form.served.several_games, seed + number)
        yield from ((f"{folder}{k:02}-{shape}", games) for k, (shape, games) in enumerate(tests, 1))


def constant_answer(judge: Judge, games: Games) -> str | None:
    """The answer that is right for all of these games, if there is one."""
    answers = {judge.answer([row]) for row in games}
    return answers.pop() if len(answers) == 1 else None


class _TestSet(Drawing):
    def __iter__(self) -> _Shaped:
        self._seen: set[int] = set()
        shaped = chain(
            self._smallest(), self._telling(), self._optima(), self._middling(), self._largest()
        )
        passed, may_balance = Counter[str | None](), not self._judge.shows_a_number
        for k, (shape, games) in enumerate(test for test in shaped if self._is_new(test[1])):
            # Where the judge takes several games, all tests but the first have several.
            if k and len(games) == 1 < self._most_games:
                games = self._among_others(games[0], (1, 2, 9)[k % 3])
            yield shape, games
            # While one answer would pass too many tests, others of like size follow.
            size = max(map(len, games))
            while may_balance:
                passed[answer := constant_answer(self._judge, games)] += 1
                if not answer or passed[answer] <= max(1, _CONSTANT_SHARE * passed.total()):
                    break
                if games := self._with_another_answer(answer, size):
                    yield "balance", games
                may_balance = bool(games)

    def _is_new(self, games: Games) -> bool:
        is_new = (digest := hash(repr(games))) not in self._seen
        self._seen.add(digest)
        return is_new

    def _with_another_answer(self, answer: str, size: int) -> Games:
        """A new input of about this size, or else a short one; or none."""
        bounds = self._judge.bounds
        for sizes in (bounds.sizes_near(size - 1, size + 1), bounds.sizes_near(1, 12)):
            for shape in islice(cycle(_BALANCING_SHAPES), max(6, _COINS_SIFTED // (sizes[-1] + 1))):
                games = [self._row(shape, self._random.choice(sizes), self._random.random() < 0.3)]
                if constant_answer(self._judge, games) != answer and self._is_new(games):
                    return games
        return []

    def _smallest(self) -> _Shaped:
        for size in self._sizes[:4]:
            yield "random", [self._row("random", size)]
        bounds, least = self._judge.bounds, next(filter(None, self._sizes))
        for shape in ("min", "max", "zeros"):
            yield shape, [self._row(shape, least)]
        if bounds.largest_sum is not None:  # the largest value needs the rest to be small
            *rest, _ = self._row("min", least)
            if bounds.admit(row := [*rest, min(bounds.high, bounds.largest_sum - sum(rest))]):
                yield "extremes", [row]

    def _telling(self) -> _Shaped:
        """Short rows, each kept because it shows something that those before it do not."""
        sizes, shown = self._judge.bounds.sizes_near(1, 12), set[object]()
        for number, shape in enumerate(islice(cycle(_SIFTED_SHAPES), _COINS_SIFTED // sizes[-1])):
            row = self._row(shape, self._random.choice(sizes), small_values=number % 3 < 2)
            if news := set(self._shown_by(row)) - shown:
                shown |= news
                yield shape, [row]

    def _shown_by(self, row: list[int]) -> Iterator[object]:
        """Who wins, and each way of making a known mistake that would spoil the output."""
        judge, right = self._judge, self._judge.rule.scoreline(row)
        yield winner(right[2])
        for mistake in judge.mistakes:
            ways = enumerate(map(judge.shown, judge.rule.replay(mistake, row)))
            yield from ((mistake, way) for way, shown in ways if shown != judge.shown(right))

    def _optima(self) -> _Shaped:
        """Ties show a walk back that mixes two optima. With none, a wrong one cannot be lucky."""
        for size in (8, 20, 60) if self._judge.choices else ():
            size = self._judge.bounds.sizes_near(size - 3, size)[-1]
            for name, is_one in (("one-optimum", True), ("many-optima", False)):
                shapes = islice(cycle(_SIFTED_SHAPES), 1 + _COINS_SIFTED // (size + 60))
                rows = (self._row(shape, size, small_values=not is_one) for shape in shapes)
                found = (row for row in rows if self._judge.rule.has_one_optimum(row) == is_one)
                yield from ((name, [row]) for row in islice(found, 1))

    def _middling(self) -> _Shaped:
        for shape, row in self._rows_for_k(self._judge.bounds.sizes_near(9, 20)[-1]):
            yield shape, [row]
        for power, shape in product((0.6, 0.8), ("random", "anti-greedy", "anti-parity")):
            yield shape, [self._row(shape, self._sizes[int(len(self._sizes) ** power) - 1])]
        if self._most_games > 1:
            sizes = self._judge.bounds.sizes_near(0, 10)
            chosen = self._random.choices(sizes, k=self._most_of(sizes[-1]))
            if len(chosen) > 1:
                yield "several", [self._row("random", size) for size in chosen]

    def _largest(self) -> _Shaped:
        full, nearly = self._sizes[-1], self._sizes[-2:][0]  # of the other parity, if it is valid
        for shape in ("random", "alternating"):
            yield shape, [self._row(shape, nearly)]
        yield "small-values", [self._row("random", full, small_values=True)]
        for shape in SHAPES:
            yield shape, [self._row(shape, full)]
        for shape, row in self._rows_for_k(full):
            yield shape, [row]
        for games in self._large_groups():
            yield "several", games
