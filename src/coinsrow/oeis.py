"""The game played on the compositions of A066099: A276165, A276166 and A276167."""

from typing import SupportsIndex

from coinsrow import _kernels
from coinsrow._input import limits as _limits
from coinsrow._input import options as _options

__all__ = ["composition", "term", "terms"]

_WEIGHTS = {"A276165": (1, -1), "A276166": (1, 0), "A276167": (0, 1)}  # of the two totals


def composition(n: SupportsIndex) -> list[int]:
    """Row n of A066099: each 1 of n in binary, with the zeros after it, is one part.

    Parameters
    ----------
    n : int
        From 0 up.

    Returns
    -------
    list of int

    Examples
    --------
    >>> composition(22)
    [2, 1, 2]
    """
    from coinsrow._kernels.game import fusion_twin

    return fusion_twin.composition(_options.at_least(0, "n", n))


def term(name: str, n: SupportsIndex) -> int:
    """A score of the game that is played on `composition(n)`. O(log n).

    Parameters
    ----------
    name : {"A276165", "A276166", "A276167"}
        The margin, the first player's total, or the second's.
    n : int
        From 0 up.

    Returns
    -------
    int

    Examples
    --------
    >>> term("A276165", 1418)
    -1
    """
    n = _options.at_least(0, "n", n)
    return terms(name, n, n + 1)[0]


def terms(name: str, start: SupportsIndex, stop: SupportsIndex) -> list[int]:
    """`term(name, n)` for each n in `range(start, stop)`.

    Parameters
    ----------
    name : {"A276165", "A276166", "A276167"}
    start, stop : int

    Returns
    -------
    list of int

    Examples
    --------
    >>> terms("A276165", 0, 8)
    [0, 1, 2, 0, 3, 1, 1, 1]
    """
    name = name.upper() if isinstance(name, str) else name
    _options.check_option("name", name, _WEIGHTS)
    start, stop = _options.at_least(0, "start", start), _options.at_least(0, "stop", stop)
    stop = max(start, stop)
    _limits.TERMS.check(stop - start)
    scores = _kernels.kernels().composition_scores(start, stop, *_WEIGHTS[name])
    if scores is None:
        from coinsrow._kernels.game import fusion_twin

        return fusion_twin.composition_scores(start, stop, *_WEIGHTS[name])
    return scores
