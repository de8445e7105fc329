"""Errors, and words for them."""

FOR_MANY_ROWS = "for many rows, use solve_many or rob_many"
NOT_FINITE = "coins must be finite"


class MissingValueError(ValueError, TypeError):
    """A coin is NaN, infinite, masked or null; or None, which is also of the wrong type."""


def short_repr(value: object) -> str:
    """A repr that is short, and safe on integers too long to print."""
    try:
        text = repr(value)
    except ValueError:
        return f"a huge {type(value).__name__}"
    return text if len(text) <= 60 else f"{text[:57]}..."


def printable(text: str) -> str:
    """With escapes for control characters, so that a user's text cannot steer a terminal."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def with_place(error: Exception, place: str) -> Exception:
    """One of our own errors with `place` before its message. Others are unchanged."""
    if type(error) not in (TypeError, ValueError, MissingValueError):
        return error
    advice = f"; {FOR_MANY_ROWS}" if place.startswith("row") else ""  # the caller has done so
    return type(error)(f"{place}: {error}".removesuffix(advice))
