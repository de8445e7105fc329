"""House Robber: the largest sum of houses with at least a gap between any two."""

import sys
from functools import cached_property
from math import prod
from typing import Any, Literal, SupportsIndex, get_args

from coinsrow._input import limits
from coinsrow._input.messages import short_repr
from coinsrow._input.options import at_least, check_option, flag, thread_count
from coinsrow._input.types import Ties
from coinsrow._kernels import DECLINING, kernels
from coinsrow._kernels.contract import DECLINED, RobberKernel, Rows, Spacing
from coinsrow._problems.columns import places_of
from coinsrow._problems.problem import Problem, Problems

TIES = get_args(Ties)
METHODS = ("auto", "linear", "jump")
BY_POSITIONS: Any = object()  # in place of a gap in houses: `Rows.behind` keeps the picks apart


class Robber(Problem):
    scores = ("score",)
    _kernel: RobberKernel  # `RowRobber` of robber/wrapper.pyx, to which batch/ adds many rows

    def __init__(
        self,
        circular: bool = False,
        gap: SupportsIndex = 1,
        count: SupportsIndex | None = None,
        at_most: SupportsIndex | None = None,
        width: SupportsIndex = 1,
        minimize: bool = False,
        threads: SupportsIndex = 1,
        method: str = "auto",
        ties: Ties = "any",
        gives: Literal["total", "starts", "houses"] = "total",
    ) -> None:
        check_option("method", method, METHODS)
        if count is not None and at_most is not None:
            raise ValueError("give count or at_most, not both")
        check_option("ties", ties, TIES)
        quota = sys.maxsize if at_most is None else at_least(0, "at_most", at_most)
        self.spacing = Spacing(
            quota=quota if count is None else at_least(0, "count", count),
            exact=count is not None,
            circular=flag("circular", circular),
            gap=0 if gap is BY_POSITIONS else at_least(0, "gap", gap),
            width=at_least(1, "width", width),
            minimize=flag("minimize", minimize),
            earliest=ties == "earliest",
            covers=gives == "houses",
        )
        if gap is BY_POSITIONS and (circular or self.spacing.width != 1):
            other = "circular" if circular else "width"
            raise ValueError(f"positions cannot be combined with {other}")
        self.method = method
        limit = limits.NONE if gives == "total" else limits.MASK
        if method == "jump":
            limit = limits.JUMP
        elif self.spacing.quota != sys.maxsize:
            limit = limits.COUNTED
        super().__init__(limit, thread_count(threads))

    def _new_kernel(self, threads: int) -> Any:
        chosen = DECLINING if self.method == "jump" else kernels()
        return chosen.RobberKernel(self.spacing, threads, self.limit.most) or DECLINING

    @cached_property
    def _twin(self) -> Any:
        from coinsrow._kernels.robber.reference import JumpingRobber
        from coinsrow._kernels.robber.twin import RobberTwin

        return JumpingRobber(self.spacing) if self.method == "jump" else RobberTwin(self.spacing)

    def check(self, row: Rows) -> None:
        spacing, n = self.spacing, len(row.cells)
        if spacing.exact and spacing.quota > (most := self._most_picks(row)):
            runs = f" runs of {short_repr(spacing.width)}" if spacing.width > 1 else ""
            gap = f"with a gap of {short_repr(spacing.gap)}"
            raise ValueError(
                f"count is {short_repr(spacing.quota)}, but at most {most:,}{runs}"
                f" can be taken from a {'circle' if spacing.circular else 'row'} of {n:,}"
                f" {gap if row.behind is None else 'at these positions'}"
                f"{'' if row.allowed is None else ', in the places that `where` allows'}"
            )
        if spacing.is_counted(n):
            limits.COUNTED.check(n)

    def _most_picks(self, row: Rows) -> int:
        """Among uneven places, as many fit as the robber takes of houses that are all worth 1."""
        spacing, n = self.spacing, len(row.cells)
        if row.allowed is None and row.behind is None:
            return spacing.most(n)
        uncounted = Robber(circular=spacing.circular, gap=spacing.gap, width=spacing.width)
        [houses] = uncounted.score(row._replace(cells=memoryview(b"\1" * n)))
        return int(houses // spacing.width)

    def mask(self, row: Any) -> bytearray:
        """A 1 for each house of a best plan."""
        mask = self._kernel.mask(row)
        return bytearray(self._ask_again("mask", row)[0]) if mask is None else mask

    def mask_many(self, rows: Rows) -> bytearray:
        """The same for each cell."""
        layout, found = rows.layout, self._kernel.mask_many(rows)
        if found is None:
            cells = prod(layout.shape) if rows.ends is None else len(rows.cells)
            found = bytearray(cells), bytearray([DECLINED]) * prod(layout.outer)
        taken, outcomes = found
        if DECLINED in outcomes:
            for number, mask in self._ask_each_declined("mask", rows, outcomes):
                taken[layout.cells_of(number)] = mask
        return taken

    def plan(self, row: Any) -> list[int]:
        mask = self.mask(row)
        return kernels().picks(mask) or list(places_of(1, mask))


robbers = Problems(Robber)  # `robbers.get(...)` is `Robber(...)`, remembered
