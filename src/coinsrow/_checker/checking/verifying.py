"""Judges an output: by its tokens or, where any optimum passes, by verifying the choice."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Sized
from itertools import compress, count, islice
from operator import sub

from coinsrow._api.strategy import review
from coinsrow._checker.checking.replies import FormatError, Reply, ReplyError, replies, shown_token
from coinsrow._checker.checking.submission import Case
from coinsrow._checker.judges.judge import TRUTHS, WINNERS, Judge
from coinsrow._checker.rules.games import JudgedGame, shares
from coinsrow._checker.rules.judged import Scoreline
from coinsrow._checker.rules.robbers import JudgedRobber
from coinsrow._checker.verdict import ACCEPTED, WRONG_ANSWER, WRONG_FORMAT, Verdict
from coinsrow._input.messages import short_repr
from coinsrow._kernels.contract import Integers

BASES = {"indices": 0, "indices_from_1": 1}
_TOKEN = re.compile(r"[^ \t\r\n]+")  # as in testlib; str.split knows many more blanks
_WIDEST_ITEM = len(f"{-(2**63)}, ")


def compare(judge: Judge, case: Case, output: str) -> Verdict:
    if judge.choices:
        return verify(judge, case.games, output)
    return compare_tokens(judge, case.text(judge.answer), output)


def room_for_lists(judge: Judge, games: Iterable[Sized]) -> int:
    """The bytes by which another optimum, or another way to print one, may outgrow ours."""
    return _WIDEST_ITEM * len(judge.choices) * sum(map(len, games))


def compare_tokens(judge: Judge, expected: str, output: str) -> Verdict:
    lines = expected.splitlines()
    right = ((line, token) for line, text in enumerate(lines, 1) for token in _TOKEN.findall(text))
    remaining = (match[0] for match in _TOKEN.finditer(output))
    for line, wanted in right:
        found = next(remaining, "")
        if wanted != found:
            readable = _kind(judge, wanted) == _kind(judge, found)
            place = f"line {line}: " if len(lines) > 1 else ""
            details = f"{place}expected {short_repr(wanted)}, found {shown_token(found)}"
            missed = (line - 1) // judge.lines_a_game
            return Verdict(WRONG_ANSWER if readable else WRONG_FORMAT, details, missed=missed)
    if surplus := " ".join(islice(remaining, 60)):
        return Verdict(WRONG_FORMAT, f"surplus output: {short_repr(surplus)}", missed=len(lines))
    return Verdict(ACCEPTED, short_repr(" ".join(lines)))


def _kind(judge: Judge, token: str) -> str:
    """The token with each answer in it replaced by its kind: a number, a truth or a winner."""
    kinds = ["0|-?[1-9][0-9]*"]
    for plain in (TRUTHS, WINNERS):
        words = {part for each in plain for part in judge.words[each].split()}
        kinds.append("|".join(map(re.escape, sorted(words, key=len, reverse=True))))
    pattern = "|".join(f"({kind})" for kind in kinds)
    return re.sub(pattern, lambda answer: f" {answer.lastindex} ", token)


def verify(judge: Judge, games: Sequence[Integers], output: str) -> Verdict:
    """Judges an output that shows a choice for each game, in about linear time."""
    found = replies(judge, len(games), output)
    k = 0
    try:
        for k, row in enumerate(games):
            if cause := fault(judge, k + 1, row, next(found)):
                raise ReplyError(cause)
        next(found, None)  # which looks for surplus output
    except ReplyError as error:
        kind = WRONG_FORMAT if isinstance(error, FormatError) else WRONG_ANSWER
        return Verdict(kind, f"game {k + 1}: {error}" if len(games) > 1 else str(error), missed=k)
    return Verdict(ACCEPTED, "a best choice")


def fault(judge: Judge, k: int, row: Integers, reply: Reply) -> str | None:
    """Why the reply to game `k`, from 1, is wrong; None if it is right."""
    rule = judge.rule
    try:
        reached = scores_reached(judge, row, reply)
        best = rule.scoreline(row)
    except ReplyError as error:
        return str(error)
    if isinstance(rule, JudgedGame) and (loss := _first_loss(rule, row, reply["moves"])):
        return loss
    for name, value in {**judge.shown(reached), "k": str(k)}.items():
        if reply.get(name, value).split() != value.split():
            if name in ("score", "first", "margin") and isinstance(rule, JudgedRobber):
                stated = f"the houses add up to {value}, not to the stated {reply[name]}"
                return f"{stated}; the best is {best[0]}"
            return f"expected {short_repr(value)}, found {short_repr(reply[name])}"
    return None if reached == best else f"the total is {reached[0]}, but the best is {best[0]}"


def scores_reached(judge: Judge, row: Integers, reply: Reply) -> Scoreline:
    """The scores that the reply's choice reaches, whichever it states.

    Raises ReplyError if the choice breaks a rule.
    """
    if isinstance(judge.rule, JudgedRobber):
        total = _total_robbed(judge.rule, row, reply)
        return total, 0, total
    if len(moves := reply["moves"]) != len(row):
        raise ReplyError(f"expected a move for each of {len(row)} coins, found {len(moves)}")
    first, second = map(sum, shares(row, moves))
    return first, second, first - second


def _first_loss(game: JudgedGame, row: Integers, moves: str) -> str | None:
    """Describes the first move that is not a best one, if there is any."""
    try:
        losses = review(row, moves, opponent=game.opponent).losses
    except ValueError as error:  # a reply that is not the greedy one
        return str(error)
    for k in compress(count(), losses):
        player = "second" if k % 2 else "first"
        return f"move {k + 1}, {moves[k]}, lowers the {player} player's margin by {losses[k]}"
    return None


def _total_robbed(rule: JudgedRobber, row: Integers, reply: Reply) -> int:
    plans = list(_plans(rule, len(row), reply))
    values = [row[house] for house in plans[0]] if plans else reply.get("values")
    if any(plan != plans[0] for plan in plans) or values != reply.get("values", values):
        raise ReplyError("the lists do not show the same houses")
    if values and not plans and not _can_be_placed(list(row), values, rule.gap, rule.circular):
        raise ReplyError(_why_misplaced(list(row), values))

    taken = int(reply["taken"]) if values is None else len(values)
    if int(reply.get("taken", taken)) != taken:
        raise ReplyError(f"the count is given as {reply['taken']}, but the list has {taken}")
    spacing = rule.robber_of(row).spacing
    most = min(spacing.quota, spacing.most(len(row)))
    if not 0 <= taken <= most or (spacing.exact and taken < most):
        wanted = "exactly" if spacing.exact else "at most"
        raise ReplyError(f"the count is {taken}, but {wanted} {most} can be taken")
    if values is None:  # only the count is shown, so it stands for the best plan of so many
        return rule.varied(count=taken, at_most=None).scoreline(row)[0]
    return sum(values)


def _plans(rule: JudgedRobber, n: int, reply: Reply) -> Iterator[list[int]]:
    """The houses, from 0 and in order, by each list that tells them."""
    for name, base in BASES.items():
        if name in reply:
            yield _checked(rule, n, sorted(reply[name]), base)
    if "mask" in reply:
        if len(mask := reply["mask"]) != n:
            raise ReplyError(f"expected a 0 or 1 for each of {n} houses, found {len(mask)}")
        is_taken = mask.encode().replace(b"0", b"\0")
        yield _checked(rule, n, list(compress(count(), is_taken)), base=0)


def _checked(rule: JudgedRobber, n: int, houses: list[int], base: int) -> list[int]:
    """The houses from 0, if the rule allows them. They must come sorted, counted from `base`."""
    for house in houses[:1] + houses[-1:]:
        if not base <= house < n + base:
            span = f"they run from {base} to {n - 1 + base}" if n else "the row is empty"
            raise ReplyError(f"house {short_repr(house)} is out of range: {span}")
    round_the_ring = [houses[0] + n] if rule.circular and len(houses) > 1 else []
    steps = list(map(sub, houses[1:] + round_the_ring, houses))
    if steps and (least := min(steps)) <= rule.gap:
        place = steps.index(least)
        left, right = houses[place], houses[(place + 1) % len(houses)]
        too_close = f"houses {left} and {right} (from {base}) are too close"
        raise ReplyError(too_close if least else f"house {left} is taken twice")
    return [house - base for house in houses] if base else houses


def _why_misplaced(row: list[int], values: list[int]) -> str:
    if _can_be_placed(row, values, gap=0, ring=False):
        return "these values can only be taken from houses that are too close"
    for value in Counter(values) - Counter(row):
        often = "more often than the row has it" if value in row else "but no house is worth that"
        return f"{short_repr(value)} is listed {often}"
    return "the values are not in the row's order"


def _can_be_placed(row: list[int], values: list[int], gap: int, ring: bool) -> bool:
    """Greedy matching of a subsequence: each value goes to the first house that it can.

    If the ends then meet on a ring, the first value moves on and pushes others before it. No house
    ever moves back, and the first has moved far enough within `gap` places, so this stays linear.
    """
    houses = [-1] * len(values)
    start = 0
    try:
        while True:
            for place, value in enumerate(values):
                if houses[place] >= start:
                    break
                houses[place] = row.index(value, start)
                start = houses[place] + gap + 1
            if not ring or len(houses) == 1 or houses[0] + len(row) - houses[-1] > gap:
                return True
            start = houses[0] + 1
    except ValueError:
        return False
