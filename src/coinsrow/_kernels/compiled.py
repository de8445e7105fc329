"""Loads the compiled modules, as they were built for one level of CPU."""

import os
import sys
from importlib import import_module
from types import SimpleNamespace
from typing import Any

import coinsrow._kernels.rows.wrapper as rows
import coinsrow._kernels.text.wrapper as text

# As in setup.py. Each comes after those that it cimports.
VECTORISED = ("_core", "_kernels.game.wrapper", "_kernels.robber.wrapper", "_kernels.batch.wrapper")
_FOLDERS = {"avx2": "coinsrow._avx2", "avx512": "coinsrow._avx512"}


def load() -> Any:
    """The `Kernels` of contract.py."""
    levels = rows.vector_levels()
    level = os.environ.get("COINSROW_SIMD") or levels[-1]
    if level not in levels:
        raise ValueError(f"COINSROW_SIMD must be one of {', '.join(levels)} here, not {level!r}")
    members = vars(rows) | vars(text)
    for name in VECTORISED:
        usual = f"coinsrow.{name}"
        # The modules cimport each other by their usual names, and must find this level there.
        module = sys.modules[usual] = import_module(f"{_FOLDERS.get(level, 'coinsrow')}.{name}")
        members |= vars(module)
    return SimpleNamespace(level=level, **members)
