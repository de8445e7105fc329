"""The types of what users pass. `__init__.pyi` says which results follow from them."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal, SupportsFloat, SupportsIndex, TypeAlias, TypeVar

# N is the type of a result: int, unless some coin is not an integer.
if TYPE_CHECKING:
    import numpy as np
    import typing_extensions
    from numpy.typing import NDArray

    Array: TypeAlias = NDArray[Any]
    Mask: TypeAlias = NDArray[np.bool_]
    N = typing_extensions.TypeVar("N", bound=SupportsFloat, default=int)
else:
    Array = Mask = Any  # so that NumPy is not imported
    N = TypeVar("N", bound=SupportsFloat)  # `typing` knows defaults only from Python 3.13

Coins: TypeAlias = Iterable[N | SupportsIndex]
Houses: TypeAlias = Iterable[N | SupportsIndex | None]  # `where` may leave a None out
Method: TypeAlias = Literal["auto", "linear", "dp", "memo", "exhaustive"]
RobberMethod: TypeAlias = Literal["auto", "linear", "jump"]
Ties: TypeAlias = Literal["any", "earliest"]
Opponent: TypeAlias = Literal["optimal", "greedy"]
