"""Picks the back end, once, when it is first needed."""

import os
import warnings
from functools import cache
from typing import Any, Literal

from coinsrow._kernels.contract import Kernels


class _Declining:
    """Stands in for compiled code. It declines every call, so that the Python twins serve."""

    level = "none"

    def __getattr__(self, name: str) -> Any:
        return vars(self).setdefault(name, lambda *arguments, **keywords: None)


DECLINING: Any = _Declining()


@cache
def kernels() -> Kernels:
    choice = os.environ.get("COINSROW_BACKEND") or "auto"
    if choice not in ("auto", "compiled", "python"):
        raise ValueError(f"COINSROW_BACKEND must be auto, compiled or python, not {choice!r}")
    chosen: Kernels = DECLINING
    if choice == "python":
        return chosen
    try:
        from coinsrow._kernels import compiled

        chosen = compiled.load()
    except ImportError as error:
        problem = f"coinsrow's compiled kernels are missing ({error})"
        if choice == "compiled":
            raise ImportError(f"{problem}, and COINSROW_BACKEND is 'compiled'") from error
        warnings.warn(
            f"{problem}, so it runs in pure Python, far slower. Reinstall it with a C compiler,"
            " or set COINSROW_BACKEND=python to accept this.",
            RuntimeWarning,
            stacklevel=1,
        )
    return chosen


def backend() -> Literal["compiled", "python"]:
    """Which kernels are in use. Both give the same results and the same errors.

    Returns
    -------
    {"compiled", "python"}

    Examples
    --------
    >>> backend()
    'compiled'
    """
    return "python" if kernels() is DECLINING else "compiled"
