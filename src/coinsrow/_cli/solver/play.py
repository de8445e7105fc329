"""coinsrow play"""

import io
import sys
from collections.abc import Iterator
from random import Random

from coinsrow._cli.inputs import parse_with_source, read_rows
from coinsrow._cli.parser import Parser
from coinsrow._cli.solver.replay import Replay
from coinsrow._input.messages import short_repr
from coinsrow._text.decimals import Decimals

_ANSWERS = {"l": "L", "left": "L", "r": "R", "right": "R", "?": "?", "q": "q", "quit": "q"}
_PROMPT = "L, R, ? for a hint, or q: "
_ROW_WIDTH = 72  # characters


def main(arguments: list[str]) -> int:
    parser = Parser("play", "[OPTIONS] [COINS... | FILE]")
    parser.add_argument("--second", action="store_true", help="let the computer open")
    options = parse_with_source(parser, arguments, default="a random row")
    if options.words == ["-"]:
        parser.error("standard input carries the moves, so give the coins as arguments or a file")
    rows = read_rows(options) if options.words else [Decimals(Random().sample(range(1, 21), 8))]
    if len(rows) > 1:
        parser.error(f"play takes one game, but the input holds {len(rows)}")
    print(f"You move {'second' if options.second else 'first'}. Take a coin from either end.")
    moves = "".join(_game(Replay(rows[0], ""), options.second, _answers()))
    print("", *Replay(rows[0], moves).story(graded=True, every_move=True), sep="\n")
    return 0


def _answers() -> Iterator[str]:
    """L, R or ?, until the player quits or the input ends."""
    keys = sys.stdin.buffer if sys.stdin else io.BytesIO()
    typed = io.TextIOWrapper(keys, "utf-8-sig", "replace")
    while True:
        print(_PROMPT, end="", flush=True)
        line = typed.readline(1000)
        answer = _ANSWERS.get(line.strip().lower()) if line else "q"
        if not (line and typed.isatty()):  # only a terminal echoes the answer itself
            print(answer or "")
        if answer == "q":
            return
        if answer:
            yield answer
        else:
            print(f"{short_repr(line.strip())} is no move.")


def _game(game: Replay, computer_opens: bool, answers: Iterator[str]) -> Iterator[str]:
    """Both players' moves, as they are made."""
    start, stop, totals = 0, len(game.coins), {"You": 0, "I": 0}

    def outcome(gain: int) -> str:
        lead = totals["You"] - totals["I"] + gain
        return f"{'win' if lead > 0 else 'lose'} by {game.spell(abs(lead))}" if lead else "tie"

    for turn in range(computer_opens, stop + computer_opens):
        you, me = map(game.spell, totals.values())
        print(f"\n{game.coins_left(start, stop, _ROW_WIDTH)}    (you {you}, me {me})")
        player = "I" if turn % 2 else "You"
        while (move := game.table.best_move(start, stop) if turn % 2 else next(answers, "")) == "?":
            left, right = game.margins(start, stop)
            advice = "Take the left" if left > right else "Take the right"
            ends = f"after L you {outcome(left)}; after R you {outcome(right)}"
            print(f"{'Either end will do' if left == right else advice}. With best play, {ends}.")
        if not move:
            return
        coin = game.coins[start if move == "L" else stop - 1]
        print(f"{player} take {game.spell(coin)} from the {'left' if move == 'L' else 'right'}.")
        totals[player] += coin
        start, stop = (start + 1, stop) if move == "L" else (start, stop - 1)
        yield move
    print(f"\nYou {outcome(0)}.")
