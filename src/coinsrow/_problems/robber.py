"""House Robber: the largest sum of houses with at least a gap between any two."""

import sys
from typing import TYPE_CHECKING, TypeVar, get_args

from coinsrow._input import limits
from coinsrow._input.messages import short_repr
from coinsrow._input.options import at_least, check_option, flag
from coinsrow._input.types import Ties
from coinsrow._kernels import kernels, kernels_for, shortcuts
from coinsrow._kernels.contract import FloatScores, Integers, PackedScores, Spacing, Totals
from coinsrow._kernels.robber import reference
from coinsrow._problems.rule import Rule

if TYPE_CHECKING:
    from coinsrow._input.batches import Batch
    from coinsrow._input.coins import HeldRow

T = TypeVar("T")
TIES = get_args(Ties)


def _unspoilt(result: T | None) -> T:
    if result is None:
        raise ValueError("the row was changed while it was being read")
    return result


def _most_picks(spacing: Spacing, n: int) -> int:
    """Among uneven places, as many fit as the robber takes of houses that are all worth 1."""
    if spacing.allowed is None and spacing.behind is None:
        return spacing.most(n)
    uncounted = spacing._replace(quota=sys.maxsize, exact=False, minimize=False)
    return _unspoilt(kernels().rob(memoryview(b"\1" * n), uncounted, 1)) // spacing.width


class Robber(Rule):
    name = "robber"
    methods = {**Rule.methods, "jump": limits.JUMP}
    scores = ("score",)

    def __init__(
        self,
        circular: bool = False,
        gap: int = 1,
        count: int | None = None,
        at_most: int | None = None,
        width: int = 1,
        minimize: bool = False,
        ties: Ties = "any",
        covers: bool = False,
    ) -> None:
        if count is not None and at_most is not None:
            raise ValueError("give count or at_most, not both")
        check_option("ties", ties, TIES)
        quota = sys.maxsize if at_most is None else at_least(0, "at_most", at_most)
        quota = quota if count is None else at_least(0, "count", count)
        circular, gap = flag("circular", circular), at_least(0, "gap", gap)
        width, minimize = at_least(1, "width", width), flag("minimize", minimize)
        exact, earliest = count is not None, ties == "earliest"
        self.spacing = Spacing(circular, gap, quota, exact, earliest, width, minimize, covers)

    def among(self, batch: "Batch", cells: slice = slice(None)) -> "Robber":
        if batch.allowed is batch.behind is None:
            return self
        allowed, behind = (None if each is None else each[cells].data for each in batch[2:])
        rule = Robber()
        rule.spacing = self.spacing._replace(allowed=allowed, behind=behind)
        return rule

    def allowing(self, allowed: memoryview) -> "Robber":
        rule = Robber()
        rule.spacing = self.spacing._replace(allowed=allowed)
        return rule

    @property
    def variations(self) -> list[str]:
        spacing = self.spacing
        words = {
            "circle": spacing.circular,
            f"gap {spacing.gap}": spacing.gap != 1,
            f"count {spacing.quota}": spacing.exact,
            f"at most {spacing.quota}": not spacing.exact and spacing.quota != sys.maxsize,
            f"width {spacing.width}": spacing.width != 1,
            "least total": spacing.minimize,
        }
        return [word for word, applies in words.items() if applies]

    def limit(self, method: str) -> limits.Limit | None:
        has_quota = self.spacing.quota != sys.maxsize
        return super().limit(method) or (limits.COUNTED if has_quota else None)

    def spacing_for(self, n: int) -> Spacing:
        """The options as the kernels take them, if a row of n houses can be robbed so."""
        spacing = self.spacing
        if spacing.exact and spacing.quota > (most := _most_picks(spacing, n)):
            runs = f" runs of {short_repr(spacing.width)}" if spacing.width > 1 else ""
            gap = f"with a gap of {short_repr(spacing.gap)}"
            raise ValueError(
                f"count is {short_repr(spacing.quota)}, but at most {most:,}{runs}"
                f" can be taken from a {'circle' if spacing.circular else 'row'} of {n:,}"
                f" {gap if spacing.behind is None else 'at these positions'}"
                f"{'' if spacing.allowed is None else ', in the places that `where` allows'}"
            )
        if spacing.is_counted(n):
            limits.COUNTED.check(n)
        return spacing

    def solve(self, coins: Integers, method: str = "auto", threads: int = 1) -> Totals:
        spacing = self.spacing_for(len(coins))
        if method == "jump":
            return reference.jump(coins, spacing), 0
        return _unspoilt(kernels_for(coins).rob(coins, spacing, threads)), 0

    def solve_rows(self, batch: "Batch", method: str, threads: int) -> PackedScores | None:
        if method == "jump" or not (fast := shortcuts()):
            return None
        return fast.rob_rows(batch.rows, batch.offsets, self.among(batch).spacing, threads)

    def solve_floats(self, floats: memoryview, method: str, threads: int) -> FloatScores | None:
        if method == "jump" or not (fast := shortcuts()):
            return None
        total = fast.rob_floats(floats, self.spacing_for(len(floats)), threads)
        return None if total is None else (total, 0.0, total)

    def mask(self, values: Integers) -> bytearray:
        """A 1 for each house of a best plan."""
        return _unspoilt(kernels_for(values).rob_mask(values, self.spacing_for(len(values))))

    def mask_of(self, row: "HeldRow") -> bytearray:
        """The same for any numbers. Floats of any range go to a kernel as they are."""
        floats, fast = row.floats, shortcuts()
        mask = fast.mask_floats(floats, self.spacing_for(len(floats))) if floats and fast else None
        return mask or self.mask(row.to_integers()[0])

    def houses(self, values: Integers) -> list[int]:
        return kernels().marked(self.mask(values))
