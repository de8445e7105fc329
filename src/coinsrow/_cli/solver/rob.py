"""coinsrow rob"""

import sys
from argparse import Namespace
from array import array
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from operator import sub

from coinsrow._cli.inputs import parse_with_source, with_batches
from coinsrow._cli.parser import Parser
from coinsrow._cli.printing import filled, json_line, spelt
from coinsrow._input.messages import with_place
from coinsrow._kernels.contract import Rows
from coinsrow._problems.robber import TIES, Robber
from coinsrow._text.decimals import Decimals
from coinsrow._text.layouts import Batches, WholeGames, one_by_one
from coinsrow._text.numbers import format_number
from coinsrow._text.solving import score


def main(arguments: list[str]) -> int:
    parser = Parser("rob", "[OPTIONS] [VALUES... | FILE]")
    add = parser.add_argument
    add("--circular", action="store_true", help="the first and last houses are neighbours")
    add("--gap", type=int, default=1, metavar="N", help="houses left between two (default: 1)")
    add("--count", type=int, metavar="N", help="take exactly this many, at a loss if need be")
    add("--at-most", type=int, metavar="N", help="take no more than this many")
    add("--width", type=int, default=1, metavar="N", help="take runs of this many (default: 1)")
    add("--minimize", action="store_true", help="the least total, in place of the largest")
    add("--ties", choices=TIES, default="any", help="which of the best plans (default: any)")
    add("--print", choices=("total", "houses"), help="default: total; houses count from 0")
    add("--json", action="store_true", help="one object a row, one a line")
    options = parse_with_source(parser, arguments, "VALUES", missing=("skip", "forbid"))
    names = ("circular", "gap", "count", "at_most", "width", "minimize", "ties")
    robber = Robber(**{name: getattr(options, name) for name in names})
    gaps = array("q")  # the rows of a column that have no value

    def answer(rows: Batches) -> list[str]:
        if options.missing:
            return [_line_with_gaps(robber, rows, gaps, options)]
        return list(_lines(robber, rows, options))

    sys.stdout.writelines(with_batches(options, answer, gaps))
    return 0


def _with_room(robber: Robber, rows: Batches) -> Batches:
    """Refuses a row that the count does not fit, by its number in the whole input."""
    number = 0
    for batch in rows:
        if isinstance(batch, WholeGames):
            lengths = list(map(sub, batch.offsets[1:], batch.offsets))
        else:
            batch = [Decimals.joined(batch)]
            lengths = [len(batch[0])]
        try:
            for length in dict.fromkeys(lengths):
                robber.check(Rows(range(length)))
        except ValueError as error:
            raise with_place(error, f"row {number + lengths.index(length) + 1}") from None
        number += len(lengths)
        yield batch


def _lines(robber: Robber, rows: Batches, options: Namespace) -> Iterator[str]:
    rows = _with_room(robber, rows) if options.count else rows
    if _wants_only_totals(options):
        template = json_line({"total": "%s"}) if options.json else "%s"
        yield from (filled(template, [spelt(totals)]) for [totals] in score(robber, rows))
        return
    for row in map(Decimals.joined, one_by_one(rows)):
        houses = Rows(row.integers)
        yield _line(robber, houses, row.places, robber.plan(houses), options)


def _line_with_gaps(robber: Robber, rows: Batches, gaps: Sequence[int], options: Namespace) -> str:
    """For one column. Its houses are counted among all its rows."""
    [row] = map(Decimals.joined, one_by_one(rows))
    allowed = None
    if options.missing == "forbid":
        allowed = bytearray(b"\1") * len(row)
        for gap in gaps:
            allowed[gap] = 0
    houses = Rows(row.integers, allowed=allowed)
    plan = [] if _wants_only_totals(options) else robber.plan(houses)
    if options.missing == "skip":
        values_above = [gap - k for k, gap in enumerate(gaps)]
        plan = [house + bisect_right(values_above, house) for house in plan]
    return _line(robber, houses, row.places, plan, options)


def _wants_only_totals(options: Namespace) -> bool:
    return options.print == "total" or not (options.print or options.json)


def _line(robber: Robber, houses: Rows, places: int, plan: list[int], options: Namespace) -> str:
    members = {}
    if options.print != "houses":
        members["total"] = format_number(robber.score(houses)[0], places)
    if not _wants_only_totals(options):
        members["houses"] = str(plan) if options.json else " ".join(map(str, plan))
    return (json_line(members) if options.json else "".join(members.values())) + "\n"
