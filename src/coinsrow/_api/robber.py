"""House Robber: the best total of picks that keep their distance, and which picks those are."""

from collections.abc import Iterable
from typing import Any, SupportsIndex

from coinsrow._api.solutions import scores_as_array
from coinsrow._input.frames import ARROW_EXPORTS
from coinsrow._input.layout import as_passed
from coinsrow._input.messages import MissingValueError
from coinsrow._input.reader import ANY, MANY, ONE, read
from coinsrow._input.types import Houses, Mask, N, RobberMethod, Ties
from coinsrow._problems.robber import BY_POSITIONS, robbers

_ARRAY_SIGNS = ("__array__", "ngroups", *ARROW_EXPORTS)


def rob(
    values: Houses[N],
    *,
    circular: bool = False,
    method: RobberMethod = "auto",
    gap: Any = 1,
    count: SupportsIndex | None = None,
    at_most: SupportsIndex | None = None,
    width: SupportsIndex = 1,
    minimize: bool = False,
    where: Any = None,
    positions: Any = None,
    threads: SupportsIndex = 1,
) -> Any:
    """The largest total of houses, or of runs of them, that keep their distance.

    O(n) on a line, some such passes with a count, and O(n log gap) on a ring.

    Parameters
    ----------
    values : row of numbers
    circular : bool
        Whether the row is a ring. A run may then wrap, and a lone one is not its own neighbour.
    method : {"auto", "linear", "jump"}
        "jump" is a slow reference.
    gap : int
        At least this many houses stay untaken between two picks. With `positions`, a number or
        a time span: two picks stand more than this far apart.
    count, at_most : int, optional
        Take exactly so many picks, at a loss if need be; or no more than so many.
    width : int
        Each pick is a run of this many neighbours, worth their sum.
    minimize : bool
        The least total in place of the largest.
    where : bools, optional
        No pick covers a house where this is false, and the value there is not read.
    positions : numbers or times, optional
        Where each house stands. They never fall. Not with `circular` or `width`.
    threads : int
        How many share the work; -1 for one on each CPU.

    Returns
    -------
    int, float, Fraction or Decimal
        Exact, or for floats rounded once. Taking nothing gives 0.

    Examples
    --------
    >>> rob([50, 2, 3, 60]), rob([50, 2, 3, 60], circular=True)
    (110, 62)
    >>> rob([9, 4, 1, 2, 3, 9], width=2, gap=0, count=2, minimize=True)
    10
    """
    gap_in_houses = gap if positions is None else BY_POSITIONS
    robber = robbers.get(circular, gap_in_houses, count, at_most, width, minimize, threads, method)
    try:
        if where is not None or positions is not None:
            values = read(values, robber.limit, ONE, where, positions, gap)
        return robber.score(values)[0]
    except MissingValueError as error:
        raise _pointing_to_where(error) from None


def rob_plan(
    values: Houses[N],
    *,
    circular: bool = False,
    gap: Any = 1,
    count: SupportsIndex | None = None,
    at_most: SupportsIndex | None = None,
    width: SupportsIndex = 1,
    minimize: bool = False,
    where: Any = None,
    positions: Any = None,
    ties: Ties = "any",
    threads: SupportsIndex = 1,
) -> list[int]:
    """The picks that reach `rob`.

    Parameters
    ----------
    values, circular, gap, count, at_most, width, minimize, where, positions, threads
        As in `rob`.
    ties : {"any", "earliest"}
        Of several best plans, "any" has the fewest picks that gain nothing, and then ends soonest.
        "earliest" has a pick at the first place where two differ.

    Returns
    -------
    list of int
        The index at which each pick starts, ascending.

    Examples
    --------
    >>> rob_plan([1, 2, 1]), rob_plan([1, 2, 1], ties="earliest")
    ([1], [0, 2])
    >>> rob_plan([5, 9, 5, 1], positions=[0, 2, 4, 9], gap=3)
    [0, 2, 3]
    """
    gap_in_houses = gap if positions is None else BY_POSITIONS
    method, gives = "auto", "starts"
    robber = robbers.get(
        circular, gap_in_houses, count, at_most, width, minimize, threads, method, ties, gives
    )
    try:
        if where is not None or positions is not None:
            values = read(values, robber.limit, ONE, where, positions, gap)
        return robber.plan(values)
    except MissingValueError as error:
        raise _pointing_to_where(error) from None


def rob_many(
    rows: Iterable[Houses[N]] | Houses[N],
    *,
    axis: SupportsIndex | None = None,
    offsets: Iterable[SupportsIndex] | None = None,
    circular: bool = False,
    gap: Any = 1,
    count: SupportsIndex | None = None,
    at_most: SupportsIndex | None = None,
    width: SupportsIndex = 1,
    minimize: bool = False,
    where: Any = None,
    positions: Any = None,
    threads: SupportsIndex = 1,
) -> Any:
    """`rob` for many rows, in one compiled call.

    Parameters
    ----------
    rows, offsets
        As in `solve_many`.
    axis : int, optional
        Along which the rows lie, in an array of two or more dimensions.
    circular, gap, count, at_most, width, minimize, threads
        As in `rob`.
    where, positions
        As in `rob_mask`.

    Returns
    -------
    numpy.ndarray or list
        Each row's total: an array if the rows came as an array, a frame, a column or groups.

    Examples
    --------
    >>> rob_many([[50, 2, 3, 60], [1, 3, 1]])
    [110, 3]
    """
    gap_in_houses = gap if positions is None else BY_POSITIONS
    robber = robbers.get(circular, gap_in_houses, count, at_most, width, minimize, threads)
    try:
        batch = read(rows, robber.limit, MANY, where, positions, gap, axis, offsets)
        [totals] = robber.score_many(batch)
    except MissingValueError as error:
        raise _pointing_to_where(error) from None
    if len(batch.layout.shape) > 2:
        return scores_as_array(totals).reshape(batch.layout.outer)
    is_array = type(rows) is not list and any(hasattr(type(rows), name) for name in _ARRAY_SIGNS)
    return scores_as_array(totals) if is_array else list(totals)


def rob_mask(
    values: Any,
    *,
    axis: SupportsIndex | None = None,
    offsets: Iterable[SupportsIndex] | None = None,
    circular: bool = False,
    gap: Any = 1,
    count: SupportsIndex | None = None,
    at_most: SupportsIndex | None = None,
    width: SupportsIndex = 1,
    minimize: bool = False,
    where: Any = None,
    positions: Any = None,
    ties: Ties = "any",
    threads: SupportsIndex = 1,
) -> Mask:
    """Marks the houses that the picks of `rob_plan` cover, in one row or in many.

    Parameters
    ----------
    values : array of any shape, data frame, list column, pandas groups, or a flat row
    axis : int, optional
        Along which the rows lie. By default the last; a data frame has no default.
    offsets : iterable of int, optional
        As in `solve_many`.
    circular, gap, count, at_most, width, minimize, ties, threads
        As in `rob_plan`.
    where : bools, optional
        As in `rob`. They broadcast to the values.
    positions : numbers or times, optional
        As in `rob`: one for each place along the axis, or one for each value.

    Returns
    -------
    numpy.ndarray of bool
        In the shape of `values`. For ragged rows and groups it is flat, in the values' own order.

    Examples
    --------
    >>> rob_mask([[9, 4, 1, 2], [1, 3, 1, 4]], width=2, count=1, minimize=True).astype(int)
    array([[0, 0, 1, 1],
           [1, 1, 0, 0]])
    """
    gap_in_houses = gap if positions is None else BY_POSITIONS
    method, gives = "auto", "houses"
    robber = robbers.get(
        circular, gap_in_houses, count, at_most, width, minimize, threads, method, ties, gives
    )
    try:
        rows = read(values, robber.limit, ANY, where, positions, gap, axis, offsets)
        taken = robber.mask(rows) if rows.is_one_row else robber.mask_many(rows)
    except MissingValueError as error:
        raise _pointing_to_where(error) from None
    return as_passed(taken, rows)


def _pointing_to_where(error: MissingValueError) -> MissingValueError:
    return MissingValueError(f"{error}; to leave it out, pass where= with False in its place")
