"""A slow method that is written to be read, and to check the fast ones."""

from coinsrow._kernels.contract import Integers, Spacing
from coinsrow._kernels.robber.twin import RobberTwin


class JumpingRobber(RobberTwin):
    """From each robbed house, it tries every earlier house that may come before it."""

    def best_total(self, runs: Integers, spacing: Spacing) -> int:
        row, n, line = list(runs), len(runs), spacing._replace(circular=False)
        if spacing.most(n) <= 1:
            return _jump_along(row, line._replace(gap=n))
        # On a ring, some `gap` neighbours round the seam are not taken. The rest is a line.
        left_out = spacing.gap if spacing.circular else 0
        lines = (row[start:][: n - left_out] for start in range(left_out + 1))
        return max(_jump_along(part, line) for part in lines)


def _jump_along(row: list[int], spacing: Spacing) -> int:
    behind = spacing.behind or [spacing.gap] * len(row)
    # For each house, how many houses may come before it.
    free = [max(house - rivals, 0) for house, rivals in enumerate(behind)]
    if not spacing.is_counted(len(row)):
        ending = row.copy()
        for house in range(len(row)):
            ending[house] += max([0, *ending[: free[house]]])
        return max([0, *ending])
    # The best totals of one house, then of two and so on, by their last house, from `first` on.
    best, first, totals = row, 0, [0]
    while best and len(totals) <= spacing.quota:
        totals.append(max(best))
        lasts = [house for house in range(len(row)) if free[house] > first]
        best = [row[house] + max(best[: free[house] - first]) for house in lasts]
        first = len(row) - len(best)
    return totals[-1] if spacing.exact else max(totals)
