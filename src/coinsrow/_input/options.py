"""Checks the options of a call."""

import os
from collections.abc import Collection
from operator import index
from typing import SupportsIndex

from coinsrow._input.messages import short_repr


def check_option(name: str, value: object, allowed: Collection[str]) -> None:
    if not isinstance(value, str) or value not in allowed:
        choices = ", ".join(map(repr, allowed))
        raise ValueError(f"{name} must be one of {choices}, not {short_repr(value)}")


def flag(name: str, value: object) -> bool:
    """Only True or False, since a value such as circular="no" would count as true."""
    if value not in (True, False):
        raise ValueError(f"{name} must be True or False, not {short_repr(value)}")
    return bool(value)


def thread_count(threads: SupportsIndex) -> int:
    """How many threads the option asks for. -1 means one for each CPU."""
    count = integer("threads", threads)
    if count == -1:
        return os.cpu_count() or 1
    if count < 1:
        wanted = "at least 1, or -1 for one for each CPU"
        raise ValueError(f"threads must be {wanted}, not {short_repr(threads)}")
    return min(count, 2**30)  # which fits the kernels' integers


def integer(name: str, value: SupportsIndex) -> int:
    try:
        return index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {short_repr(value)}") from None


def at_least(least: int, name: str, value: SupportsIndex) -> int:
    number = integer(name, value)
    if number < least:
        raise ValueError(f"{name} must be at least {least}, not {short_repr(value)}")
    return number
