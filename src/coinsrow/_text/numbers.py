"""Numbers as people write them, with decimal and thousands marks: from text and back, exactly."""

import re
from math import log
from typing import Any

from coinsrow._input.limits import MAX_DIGITS
from coinsrow._input.messages import short_repr
from coinsrow._text import TextError

# Word processors and chat windows put these in place of a minus sign.
DASHES = "\u2212\u2013"
UNBROKEN_SPACES = ("\xa0", "\u2009", "\u202f")  # which some languages put between thousands
_TO_MINUS = str.maketrans(DASHES, "--")
_NUMBER = re.compile(
    r"""
    ( [+-]? )
    (?= \.? \d )                  # there is a digit, before the point or just after it
    ( \d* ) (?: \. ( \d* ) )?     # 12, 12.5, 12. or .5
    (?: [eE] ( [+-]? \d+ ) )?     # e-3
    """,
    re.ASCII | re.VERBOSE,
)
# What programs write for a missing value.
MISSING_MARKER = re.compile(
    r"""
    [<\#+-]? (?:
        nan? | nat | na_\w+_ | null | nil | none | missing | undefined    # NaN, <NA>, NA_real_
        | n[/.][ade]\.? | k\.a\. | inf(?:inity)? | true | false           # N/A, n.d., -inf
    ) >?
    | \#.*[!?] | \#(?: nv | yok | \#{2,} | \w/\w ) | err:\d+              # #DIV/0!, #NV, ###
    | \\N | -- | \.\.
    """,
    re.VERBOSE | re.IGNORECASE,
)
IS_MISSING = ": a value is missing"
CURRENCY = "[$\xa2-\xa5\u20a0-\u20c0]"
SPACERS = "' \u2019" + "".join(UNBROKEN_SPACES)  # which group thousands, whatever the decimal mark
_SIGN = f"[-+{DASHES}]"
_GROUPED = rf"[1-9]\d?\d?([.,{SPACERS}])\d{{3}}(?:\1\d{{3}})*"  # 1,204,500
_PRICE = re.compile(
    rf"""
    (?P<sign> {_SIGN}? ) \s?
    (?: {CURRENCY} \s? (?P<after> .+ ) | (?P<before> .+? ) \s? {CURRENCY} )    # - $4.00 or 4,00 €
    """,
    re.VERBOSE,
)
_MAY_NOT_FIT_A_COMMA = re.compile(
    r"""
    (?<! [\d.,] ) [\d,]*
    (?: \. | , \d++ , \d )    # a point, as in 2.5, or a second comma, as in 4,5,6
    [\d.,eE]*
    """,
    re.VERBOSE,
)


def is_number(token: str) -> bool:
    return bool(_NUMBER.fullmatch(token.translate(_TO_MINUS)))


def not_a_number(token: str) -> str:
    hint = IS_MISSING if MISSING_MARKER.fullmatch(token) else utf16_hint(token)
    return f"{short_repr(token)} is not a number{hint}"


def utf16_hint(text: str) -> str:
    """With a byte-order mark, UTF-16 would not have decoded as UTF-8."""
    advice = "pass --encoding utf-16-le, or utf-16-be"
    return f"; it holds a NUL, so if the text is UTF-16, {advice}" if "\0" in text else ""


def digits_and_places(token: str, line: int) -> tuple[int, int]:
    """The value is `digits / 10**places`, with the fewest places: none for `12.0` or `1e3`."""
    if len(token) < 20 and token.isascii() and token.removeprefix("-").isdigit():
        return int(token), 0
    if not (match := _NUMBER.fullmatch(token.translate(_TO_MINUS))):
        raise TextError(not_a_number(token), line, token)
    sign, whole, fraction, exponent = match.groups("")
    is_long = max(len(whole + fraction), len(exponent)) > MAX_DIGITS
    places = 0 if is_long else len(fraction) - int(exponent or 0)
    if is_long or abs(places) > MAX_DIGITS:
        cause = f"{short_repr(token)} is over the limit of {MAX_DIGITS:,} digits"
        raise TextError(cause, line, token)
    digits = int(sign + whole + fraction)
    while places > 0 and digits % 10 == 0:
        digits, places = digits // 10, places - 1
    return (digits, places) if places >= 0 else (digits * 10**-places, 0)


def format_number(number: Any, places: int = 0) -> str:
    """`number / 10**places` in plain decimal notation. A Fraction must be a finite decimal."""
    denominator = number.denominator
    if denominator > 1:
        # It is 2**twos * 5**fives, so the greater of the two is the number of places to add.
        twos = (denominator & -denominator).bit_length() - 1
        fives = round(log(denominator >> twos, 5))
        more = max(twos, fives)
        number = number.numerator * 10**more // denominator
        places += more
    if not places:
        return str(number)
    sign_width = 1 if number < 0 else 0
    text = str(number).zfill(sign_width + 1 + places)  # the zeros go after any sign
    return f"{text[:-places]}.{text[-places:]}".rstrip("0").rstrip(".")


def as_plain(cell: str, separator: str) -> str | None:
    """`$1,204.5` as `1204.5`; or None, if the cell is no number with this decimal separator."""
    if separator == "." and is_number(cell):
        return cell
    price = _PRICE.fullmatch(cell)
    bare = price["sign"] + (price["after"] or price["before"]) if price else cell
    ungrouped = rf"(?:\d*[{separator}])?\d+(?:[eE][-+]?\d+)?"  # 1204.5 or 1.2e3
    match = re.fullmatch(rf"{_SIGN}?(?:{ungrouped}|{_GROUPED}(?:[{separator}]\d+)?)", bare)
    if not match:
        return None
    between_thousands = match[1]
    if between_thousands == separator:
        return None
    return bare.replace(between_thousands or " ", "").replace(separator, ".")


def fitting_separators(cell: str) -> str:
    """The decimal separators with which the cell is a number."""
    return "".join(separator for separator in ".," if as_plain(cell, separator))


def with_decimal_points(text: str, line: int) -> str:
    """Rewrites text that has decimal commas and starts on this line: 1.204,5 becomes 1204.5."""
    for match in _MAY_NOT_FIT_A_COMMA.finditer(text):
        token = match[0].rstrip(",")
        if not as_plain(token, ","):
            cause = f"{short_repr(token)} is not a number with a decimal comma"
            raise TextError(cause, line + text.count("\n", 0, match.start()), token)
    return re.sub(r",(?=\d)", ".", text.replace(".", ""))
