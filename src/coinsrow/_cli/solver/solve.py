"""coinsrow solve"""

import sys
from argparse import Namespace
from collections.abc import Iterator

import coinsrow
from coinsrow._cli.inputs import parse_with_source, with_batches, with_text
from coinsrow._cli.parser import Parser
from coinsrow._cli.printing import filled, json_line, spelt, totals
from coinsrow._problems.game import METHODS, OPPONENTS, Game
from coinsrow._text.decimals import Decimals
from coinsrow._text.layouts import Batches, one_by_one
from coinsrow._text.solving import score

_SCORES = ("first", "second", "margin")
_WINNERS = {1: "first", 0: "tie", -1: "second"}  # by the sign of the margin


def main(arguments: list[str]) -> int:
    parser = Parser("solve", "[OPTIONS] [COINS... | FILE]")
    add = parser.add_argument
    add("--method", choices=METHODS, default="auto", help="default: the fastest")
    add("--opponent", choices=OPPONENTS, help="a greedy one always takes the larger end")
    add("--circular", action="store_true", help="the first move takes any coin of a ring")
    add("--print", choices=(*_SCORES, "winner", "moves"), help="only this")
    add("--json", action="store_true", help="one object a game, one a line")
    parser.add_judge(required=False)
    options = parse_with_source(parser, arguments)
    if options.judge is not None:
        sys.stdout.write(_answer_judge(options))
        return 0

    if options.print == "moves" and (options.opponent == "greedy" or options.circular):
        parser.error("--print moves serves the plain rules only")
    if options.print == "moves" and options.method not in ("auto", "linear"):
        parser.error("--print moves uses the linear method only")
    game = Game(options.opponent or "optimal", options.circular, options.method)
    sys.stdout.writelines(with_batches(options, lambda games: [*_lines(game, games, options)]))
    return 0


def _answer_judge(options: Namespace) -> str:
    from coinsrow._checker.judges.named import find_judge

    rules, formats = ("opponent", "circular"), ("print", "json", "layout", "lines", "decimal")
    for name in (*rules, *formats, "column", "field"):
        if getattr(options, name):
            raise ValueError(f"--judge sets the rules and the formats, so it takes no --{name}")
    judge = find_judge(options.judge)
    return with_text(options, lambda stream, _: judge.answer_text(stream, options.method))


def _lines(game: Game, games: Batches, options: Namespace) -> Iterator[str]:
    everything = [*_SCORES, "winner"] if options.json else [*_SCORES]
    names = [options.print] if options.print else everything
    if options.json:
        template = json_line({name: "%s" if name in _SCORES else '"%s"' for name in names})
    else:
        template = "%s" if options.print else totals("%s", "%s", "%s")

    if options.print == "moves":
        for row in map(Decimals.joined, one_by_one(games)):
            yield template % coinsrow.optimal_moves(row.integers) + "\n"
        return
    for columns in score(game, games):
        fields = dict(zip(_SCORES, map(spelt, columns), strict=True))
        fields["winner"] = (_WINNERS[(n > 0) - (n < 0)] for n in columns[-1].integers)
        yield filled(template, [fields[name] for name in names])
