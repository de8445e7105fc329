"""The secret seed of a test set, and the file that keeps it from one grading to the next."""

import os
import secrets
from pathlib import Path

from coinsrow._cli.checker.running import note

SEED_FILE = Path(".coinsrow-seed")


def secret_seed() -> int:
    return secrets.randbits(64)  # too many to try them all against a known test


def kept_seed() -> int | None:
    if not SEED_FILE.exists():
        return None
    text = SEED_FILE.read_text("utf-8-sig", "replace").strip()
    if not text.isdecimal():
        raise ValueError(
            f"{str(SEED_FILE)!r} must hold one seed, in digits and UTF-8; delete it for new tests"
        )
    return int(text)


def keep_seed(seed: int) -> None:
    """For its owner alone, from the moment that the file exists."""
    try:
        with open(SEED_FILE, "x", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            print(seed, file=file)
    except OSError as error:
        raise ValueError(
            f"the seed cannot be kept in {str(SEED_FILE)!r} ({error.strerror}), so another run"
            " would have other tests; grade in a folder that you can write to, or give --seed"
        ) from None
    note(f"the seed is kept in {str(SEED_FILE)!r}, so later runs here have the same tests")
