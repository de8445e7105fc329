"""A judge, made from its facts: a rule, a form of input, a line of output, and limits."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from fractions import Fraction
from functools import cached_property
from itertools import repeat
from pathlib import Path
from string import Formatter
from typing import Any, NamedTuple, TextIO

from coinsrow._api.results import winner
from coinsrow._checker.judges.bounds import Bounds
from coinsrow._checker.judges.forms import FORMS
from coinsrow._checker.rules.games import BothGreedy, JudgedGame, Remainder
from coinsrow._checker.rules.judged import JudgedRule, Mistake, Scoreline, k_of
from coinsrow._checker.rules.robbers import JudgedRobber, RobberOnValues
from coinsrow._input.limits import GREEDY_MOVES
from coinsrow._input.types import Method
from coinsrow._kernels.contract import Integers
from coinsrow._text.decimals import Decimals
from coinsrow._text.layouts import Batches, one_by_one
from coinsrow._text.solving import score

RULES: dict[str, type[JudgedRule]] = {  # by their names in a judge file
    "game": JudgedGame,
    "remainder": Remainder,
    "both-greedy": BothGreedy,
    "robber": JudgedRobber,
    "robber-on-values": RobberOnValues,
}

WINNERS, TRUTHS = ("first", "second", "tie"), ("true", "false")
WORDS = (*WINNERS, *TRUTHS)

# The placeholders of an output: in words, and from the first total, the second and the margin.
SCORES: dict[str, tuple[str, Callable[[Scoreline], object]]] = {
    "first": ("FIRST", lambda s: s[0]),
    "second": ("SECOND", lambda s: s[1]),
    "margin": ("MARGIN", lambda s: s[2]),
    "score": ("SCORE", lambda s: s[0]),  # of a rule that has only one
    "winner": ("first|second|tie", lambda s: winner(s[2])),
    "wins": ("true if MARGIN > 0, else false", lambda s: str(s[2] > 0).lower()),
    "wins_or_ties": ("true if MARGIN >= 0, else false", lambda s: str(s[2] >= 0).lower()),
}
LISTS = ("indices", "indices_from_1", "values", "mask", "moves")
CHOICES = (*LISTS, "taken")  # which differ from one optimum to another


class Piece(NamedTuple):
    space: str  # before it
    text: str  # a word that stands for itself; or
    name: str  # a placeholder


def pieces(template: str) -> Iterator[Piece]:
    for literal, name, _, _ in Formatter().parse(template):
        yield from (Piece(space, word, "") for space, word in re.findall(r"(\s*)(\S+)", literal))
        if name is not None:
            yield Piece(literal[len(literal.rstrip()) :], "", name)


def kind_of(name: str) -> str:
    if name in LISTS:
        return name if name in ("mask", "moves") else "list"
    return "word" if name.startswith("win") else "number"


class Group(NamedTuple):
    """A subtask: it has tests of its own, and earns its points only if all of them pass."""

    name: str
    points: Fraction
    bounds: Bounds


class Judge:
    """The arguments are the keys of a judge file, which docs/judges.md describes."""

    name = ""  # a judge file has none
    brackets_lists = False  # as the harnesses do, where 5 is not the list [5]

    def __init__(
        self,
        rule: str,
        input: str,
        output: str,
        size: Sequence[int],
        values: Sequence[int],
        *,
        seconds: float | None = None,
        megabytes: float | None = None,
        files: Sequence[str] = (),
        functions: Sequence[str] = (),
        drivers: Sequence[Path] = (),
        words: Mapping[str, str] = {},
        argument: bool = False,
        groups: Sequence[Mapping[str, Any]] = (),
        **facts: Any,  # the rule's options, and the promises of `Bounds`
    ) -> None:
        options = {key: facts.pop(key) for key in RULES[rule].options if key in facts}
        self.rule, self.bounds = RULES[rule](**options), Bounds(size, values, **facts)
        self.input, self.form, self.output = input, FORMS[input], output
        if self.bounds.k:
            self.form = self.form.with_k(self.bounds)
        self.groups: list[Group] = []
        for number, group in enumerate(groups, 1):
            bounds = Bounds(group.get("size", size), group.get("values", values), **facts)
            self.groups.append(Group(f"group{number}", Fraction(str(group["points"])), bounds))
        self.words = {word: words.get(word, word) for word in WORDS}
        self.seconds, self.megabytes = seconds, megabytes
        self.files, self.functions, self.argument = files, functions, argument
        self.drivers = drivers

        names = [each.name for each in pieces(output) if each.name in (*SCORES, *CHOICES)]
        self.returns = [(name, kind_of(name)) for name in names]  # what a function does, in order
        self.choices = [name for name in names if name in CHOICES]
        # A choice with no score beside it is weighed by its total.
        self.scores = [name for name in names if name in SCORES] or ["first"]
        self.shows_a_number = any(kind_of(name) == "number" for name in self.scores)
        self.takes_programs = not functions or input != "array"  # or else it only calls functions
        if functions:  # they return a list beside the rest, but in print it ends its line
            self.output = re.sub(rf"(\{{(?:{'|'.join(LISTS)})\}}) +(?=\{{)", r"\1\n", output)

    @property
    def runs_sanitizers(self) -> bool:
        """On C and C++, so that what they find is a failure."""
        return self.name.startswith("leetcode")

    @property
    def lines_a_game(self) -> int:
        return self.output.count("\n") + 1

    @cached_property
    def for_function(self) -> "Judge":
        """This judge, asking for the bare values that a function would return."""
        if self.rule.takes_k:
            raise ValueError(
                "each game of this judge has a k, which no function is given; check a whole"
                " program, or call the function from one of the judge file's `drivers`"
            )
        bare = copy(self)
        bare.output = " ".join(f"{{{name}}}" for name, _ in self.returns)
        bare.brackets_lists = True
        return bare

    def within(self, group: Group) -> "Judge":
        narrow = copy(self)
        narrow.bounds, narrow.groups = group.bounds, []
        vars(narrow).pop("for_function", None)
        return narrow

    @property
    def mistakes(self) -> list[Mistake]:
        """Those that mean something under its output."""
        shows_a_word = "word" in map(kind_of, self.scores)
        idle = [] if shows_a_word else [Mistake.TIE_AS_LOSS, Mistake.TIE_AS_WIN]
        if not self.shows_a_number and self.bounds.low >= 0:
            idle.append(Mistake.SWAPPED_SCORES)  # no total is below 0, so this answer is constant
        return [each for each in Mistake if each not in idle]

    def check_size(self, n: int, k: int | None = None) -> None:
        """Raises ValueError if a row of n coins has no answer, or none that can be worked out."""
        self.rule.check_size(n, k)
        if self.choices and self.rule.is_quadratic:
            GREEDY_MOVES.check(n)

    def shown(self, scores: Scoreline) -> dict[str, str]:
        values = {name: str(SCORES[name][1](scores)) for name in self.scores}
        return {name: self.words.get(value, value) for name, value in values.items()}

    def in_its_words(self, text: str, plain: Sequence[str] = WORDS) -> str:
        """Lists in brackets stay as they are."""
        pattern = rf"\[[^][]*\]|\b({'|'.join(plain)})\b"
        return re.sub(pattern, lambda match: self.words.get(match[0], match[0]), text)

    def describe_output(self) -> str:
        shown = {name: self.in_its_words(words) for name, (words, _) in SCORES.items()}
        return self.output.format(k="K", **shown, **{name: name.upper() for name in CHOICES})

    def write(self, results: Iterable[Scoreline]) -> str:
        """For an output that shows no choice."""
        line = f"{self.output}\n".format
        return "".join(line(k=k, **self.shown(scores)) for k, scores in enumerate(results, 1))

    def answer(self, games: Iterable[Integers], method: Method = "auto") -> str:
        if not self.choices:
            return self.write(self.rule.scoreline(row, method) for row in games)
        lines = []
        list_format, separator = ("[{}]", ",") if self.brackets_lists else ("{}", " ")
        for k, row in enumerate(games, 1):
            self.check_size(len(row), k_of(row))
            best = self.rule.choose(row)
            shown = self.shown(self.rule.scoreline(row, method))
            for name in set(self.choices):
                items = best[name]
                text = items if isinstance(items, str) else separator.join(map(str, items))
                shown[name] = list_format.format(text) if name in LISTS else text
            lines.append(f"{self.output.format(k=k, **shown)}\n".replace(" \n", "\n"))
        return "".join(lines)

    def answer_text(self, stream: TextIO, method: Method = "auto") -> str:
        if self.choices or self.rule.takes_k:
            return self.answer(self.form.rows(stream), method)
        return self.write(scorelines(self.rule, self.form.batches(stream), method))


def scorelines(rule: JudgedRule, games: Batches, method: str = "auto") -> Iterator[Scoreline]:
    rule.check_method(method)
    problem = rule.problem(method)
    if problem is None:
        for row in map(Decimals.joined, one_by_one(games)):
            yield rule.scoreline(row.integers, method)
        return
    for first, *others in score(problem, games):
        second, margin = others or (repeat(0), first)
        yield from zip(first, second, margin, strict=False)
