"""A fast, exact solver for "coins in a row", with House Robber and the game's OEIS sequences.

>>> import coinsrow
>>> coinsrow.solve([4, 6, 2, 3])
Solution(first=9, second=6, margin=3)
"""

from coinsrow._kernels import backend

__version__ = "0.3.0"
__all__ = [
    "Review",
    "Solution",
    "Solutions",
    "Table",
    "backend",
    "best_opening",
    "move_margins",
    "oeis",
    "optimal_moves",
    "review",
    "rob",
    "rob_many",
    "rob_mask",
    "rob_plan",
    "solve",
    "solve_many",
    "table",
]


def __getattr__(name: str) -> object:
    """Loads the public names on first use, as the command line starts sooner without them."""
    if name not in __all__:
        raise AttributeError(f"module 'coinsrow' has no attribute {name!r}")
    import coinsrow.oeis
    from coinsrow._api.results import Review, Solution
    from coinsrow._api.robber import rob, rob_many, rob_mask, rob_plan
    from coinsrow._api.solutions import Solutions
    from coinsrow._api.solving import solve, solve_many
    from coinsrow._api.strategy import best_opening, move_margins, optimal_moves, review
    from coinsrow._api.table import Table, table

    globals().update({key: value for key, value in locals().items() if key in __all__})
    return globals()[name]


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


def _pyinstaller_hook_dirs() -> list[str]:
    """PyInstaller calls this, through an entry point, to learn what it cannot see imported."""
    return [f"{__path__[0]}/_pyinstaller"]
