"""Numbers that a judge file gives as a share of a row's size, such as "n/3"."""

import re

from coinsrow._input.messages import short_repr

_SHARE = re.compile(
    r"""
    (?: n                                               # n
      | \( n (?P<more> [+-][0-9]{1,9} ) \)              # (n+1)
      | n (?P<beside> [+-][0-9]{1,9} ) $                # n-1, which cannot be divided unbracketed
    )
    (?: / (?P<parts> [1-9][0-9]{0,8} ) )?               # /2
    """,
    re.VERBOSE,
)


def share_of(name: str, given: int | str, n: int) -> int:
    """Rounded down, so "(n+1)/2" is half of n rounded up. An integer stands for itself."""
    if not isinstance(given, str):
        return given
    if not (share := _SHARE.fullmatch(given.replace(" ", ""))):
        raise ValueError(
            f'{name} must be an integer or such as "n/3" or "(n+1)/2", not {short_repr(given)}'
        )
    more = int(share["more"] or share["beside"] or 0)
    return max(n + more, 0) // int(share["parts"] or 1)
