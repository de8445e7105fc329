"""Names the known mistakes that would give a program's outputs."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from coinsrow._checker.checking.replies import Reply, ReplyError, replies
from coinsrow._checker.checking.verifying import BASES, fault, scores_reached
from coinsrow._checker.judges.forms import Games
from coinsrow._checker.judges.judge import Judge
from coinsrow._checker.rules.judged import Mistake, Scoreline

_FEWEST_ALIKE = 4  # different rows with one wrong answer, before it is called constant
_OTHER_GAMES_WEIGHED = 12
_WORD_OR_NUMBER = re.compile(r"[^\W\d]+|-?\d+")


class Answer(NamedTuple):
    """What a program printed for game `k` of some input."""

    k: int
    row: list[int]
    tokens: list[str]  # of its scores
    reply: Reply = {}

    def is_right(self, judge: Judge) -> bool:
        return self.tokens == _tokens(judge, judge.rule.scoreline(self.row))


# Gets more answers, among them some on which these mistakes would show.
Probe = Callable[[Iterable[Mistake]], Iterable[Answer]]


def answers(judge: Judge, games: Games, output: str) -> Iterator[Answer]:
    """As many as can be read. A choice that states no score is weighed by its total."""
    with suppress(ReplyError):
        for k, reply in enumerate(replies(judge, len(games), output), 1):
            row, stated = games[k - 1], reply
            if judge.scores[0] not in reply:
                stated = {"first": str(reply)}  # unlike any total, if it breaks a rule
                with suppress(ReplyError):
                    stated = judge.shown(scores_reached(judge, row, reply))
            yield Answer(k, row, " ".join(stated[name] for name in judge.scores).split(), reply)


def _tokens(judge: Judge, scores: Scoreline) -> list[str]:
    return " ".join(map(judge.shown(scores).__getitem__, judge.scores)).split()


def name_constant(judge: Judge, given: list[Answer]) -> str | None:
    """Only if every answer is the same, and it is wrong for several rows."""
    wrong_on = {tuple(each.row) for each in given if not each.is_right(judge)}
    if len(wrong_on) < _FEWEST_ALIKE or len({tuple(each.tokens) for each in given}) > 1:
        return None
    return "it gives a constant answer, the same on every row that was tried"


def name_prompts(judge: Judge, expected: str, output: str) -> str | None:
    """Words that no answer has: with a question mark, or before the right answer."""
    wanted = _WORD_OR_NUMBER.findall(expected.casefold())
    printed = _WORD_OR_NUMBER.findall(output.casefold())
    known = {*wanted, *_WORD_OR_NUMBER.findall(" ".join(judge.words.values()).casefold())}
    # Moves, such as LRL, are no stray words. A last word comes after any answer.
    words = (word for word in printed[:-1] if word.isalpha() and word.strip("lr"))
    stray = [word for word in words if word not in known]
    remaining = iter(printed[printed.index(stray[0]) :] if stray else ())
    is_answered = all(word in remaining for word in (wanted[:1] if judge.choices else wanted))
    if not stray or not (is_answered or re.search("[?\uff1f]", output)):
        return None
    return (
        "it prints prompts, or other text beside its answer, and a judge reads that as the answer"
    )


def name_mistake(judge: Judge, given: Iterable[Answer], probe: Probe = lambda _: ()) -> str | None:
    """A mistake is named only if it gives the first wrong answer and all others, right or not."""
    given, found = list(given), list[str]()
    faulty = (a for a in given if judge.choices and fault(judge, a.k, a.row, a.reply))
    if (wrong := next(faulty, None)) and (found := list(_slips(judge, wrong))):
        for answer in (*probe(()), *given[:_OTHER_GAMES_WEIGHED]):
            found = [slip for slip in _slips(judge, answer) if slip in found]
        del found[1:]  # the first is the most telling
    if not found and (wrong := next((a for a in given if not a.is_right(judge)), None)):
        found += _mistakes(judge, wrong, given[:_OTHER_GAMES_WEIGHED], probe)
    return f"likely cause: {', or '.join(found)}" if found else None


def _slips(judge: Judge, answer: Answer) -> Iterator[str]:
    """How a program that finds the best total may come to show this choice."""
    k, row, _, reply = answer
    indices, ordered = reply.keys() & BASES, reply.keys() & {"values", "mask", "moves"}
    mended = {}
    for step, word in ((-1, "high"), (1, "low")):
        shifted = {name: [house + step for house in reply[name]] for name in indices}
        mended[f"indices off by one (each is 1 too {word})"] = reply | shifted
    mended["the list reversed"] = reply | {name: reply[name][::-1] for name in ordered}
    renamed = {"indices" if name == "values" else name: reply[name] for name in reply}
    mended["indices given in place of the values"] = renamed
    yield from (slip for slip, undone in mended.items() if not fault(judge, k, row, undone))
    if judge.scores[0] in reply and answer.is_right(judge):
        yield "the total is right, but the walk back that recovers the choice is wrong"


def _mistakes(judge: Judge, wrong: Answer, others: list[Answer], probe: Probe) -> list[Mistake]:
    suspects = {m: ways for m in judge.mistakes if (ways := _ways(judge, m, wrong))}
    may_overflow = Mistake.OVERFLOW in suspects or _outgrows_32_bits(judge, wrong)
    others = [*probe(suspects), *others] if suspects or may_overflow else []
    for answer in others:
        suspects = {m: left for m in suspects if (left := suspects[m] & _ways(judge, m, answer))}
    # There are more ways to overflow than can be replayed, but none of them spoils small sums.
    small = (answer for answer in others if sum(map(abs, answer.row)) < 2**30)
    if not suspects and may_overflow and all(answer.is_right(judge) for answer in small):
        return [Mistake.OVERFLOW]
    return list(suspects)


def _ways(judge: Judge, mistake: Mistake, answer: Answer) -> set[int]:
    """Which ways of making the mistake give this answer."""
    ways = enumerate(judge.rule.replay(mistake, answer.row))
    return {way for way, scores in ways if _tokens(judge, scores) == answer.tokens}


def _outgrows_32_bits(judge: Judge, answer: Answer) -> bool:
    """Whether a number that needs more than 32 bits came out as a large one that does not."""
    right = _tokens(judge, judge.rule.scoreline(answer.row))
    return any(
        abs(int(wanted)) >= 2**31 >= abs(int(found)) >= 2**20
        for wanted, found in zip(right, answer.tokens, strict=False)
        if wanted.removeprefix("-").isdecimal() and found.removeprefix("-").isdecimal()
    )
