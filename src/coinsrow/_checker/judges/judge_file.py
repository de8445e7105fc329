"""Reads a judge from a user's TOML file, and refuses one that could not be served."""

import math
import re
import tomllib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from itertools import pairwise
from pathlib import Path
from string import Formatter
from typing import Any, NamedTuple

from coinsrow._checker.judges.forms import FORMS
from coinsrow._checker.judges.judge import LISTS, RULES, SCORES, TRUTHS, WORDS, Judge, pieces
from coinsrow._input.messages import short_repr

_LONGEST_ROW = 10**6  # inputs are generated as Python lists
_OR_A_DRIVER = "where these cannot describe an assignment, `drivers` can call it in any way"


class Kind(NamedTuple):
    description: str
    holds: Callable[[Any], object]


def _one_of(names: Collection[str]) -> Kind:
    return Kind(f"one of {', '.join(map(repr, names))}", lambda v: type(v) is str and v in names)


def _is_list(value: Any, kind: type, pattern: str = ".*") -> bool:
    return type(value) is list and all(
        type(item) is kind and re.fullmatch(pattern, str(item)) for item in value
    )


def _is_words(value: Any) -> bool:
    return type(value) is dict and all(
        key in WORDS and type(word) is str and word.strip() and word.isprintable()
        for key, word in value.items()
    )


def _is_limit(value: Any) -> bool:
    return type(value) is str or (type(value) is int and value >= 0)


def _span(least: int, most: int) -> Kind:
    return Kind(
        f"[least, most], two integers from {least:,} to {most:,}",
        lambda v: _is_list(v, int) and len(v) == 2 and least <= v[0] <= v[1] <= most,
    )


_FLAG = Kind("true or false", lambda v: type(v) is bool)
_COUNT = Kind("a positive integer", lambda v: type(v) is int and v > 0)
_POSITIVE = Kind("a positive number", lambda v: type(v) in (int, float) and 0 < v < math.inf)

_REQUIRED = {
    "rule": _one_of(RULES),
    "input": _one_of(FORMS),
    "output": Kind(
        "printable text", lambda v: type(v) is str and v.replace("\n", "").isprintable()
    ),
    "size": _span(0, _LONGEST_ROW),
    "values": _span(-(2**63), 2**63 - 1),
}
_KEYS = _REQUIRED | {
    "games": _COUNT,
    "total_size": _COUNT,
    "size_step": _COUNT,
    "even_size": _FLAG,
    "distinct": _FLAG,
    "odd_sum": _FLAG,
    "largest_sum": Kind("an integer", lambda v: type(v) is int),
    "k": Kind(
        '[least, most], each an integer from 0 or a share such as "n/2"',
        lambda v: type(v) is list and len(v) == 2 and all(map(_is_limit, v)),
    ),
    "seconds": _POSITIVE,
    "megabytes": _POSITIVE,
    "files": Kind(
        "[input, output], two different file names with no folder",
        lambda v: _is_list(v, str, r"\w[\w.-]*") and len(v) == len(set(v)) == 2,
    ),
    "functions": Kind("a list of names", lambda v: _is_list(v, str, r"[A-Za-z_]\w*")),
    "drivers": Kind("a list of the paths of source files", lambda v: _is_list(v, str, r"[^\0]+")),
    "words": Kind(f"a table of printable words for some of {', '.join(WORDS)}", _is_words),
    "argument": _FLAG,
    "groups": Kind("tables, each under [[groups]]", lambda v: v and _is_list(v, dict)),
}
_GROUP_KEYS = {"points": _POSITIVE, "size": _KEYS["size"], "values": _KEYS["values"]}
# The keys that are some rule's options, with their defaults. A rule checks its own.
_OPTIONS = {name: default for rule in RULES.values() for name, default in rule.options.items()}


def read_judge(path: str) -> Judge:
    try:
        return _judge(tomllib.loads(Path(path).read_text(encoding="utf-8-sig")), Path(path).parent)
    except UnicodeError:
        raise ValueError(f"{path!r} is not UTF-8, as TOML must be") from None
    except (TypeError, ValueError) as error:
        raise ValueError(f"{path!r}: {error}") from None


def _judge(facts: dict[str, Any], folder: Path) -> Judge:
    for fault in _key_faults(facts, _KEYS | dict.fromkeys(_OPTIONS), _REQUIRED):
        is_of_form = fault.startswith(("no key", "input", "functions"))
        raise ValueError(f"{fault}; {_OR_A_DRIVER}" if is_of_form else fault)
    for key in sorted(facts.keys() & _OPTIONS.keys() - RULES[facts["rule"]].options.keys()):
        if facts.pop(key) != _OPTIONS[key]:
            raise ValueError(f"{key} cannot vary the rule {facts['rule']!r}")
    for number, group in enumerate(facts.get("groups", ()), 1):
        for fault in _group_faults(group, facts):
            raise ValueError(f"group {number}: {fault}")
    facts["drivers"] = [folder / name for name in facts.get("drivers", ())]
    used, judge = _placeholders(facts["output"]), Judge(**facts)
    for fault in _conflicts(judge, used):
        raise ValueError(fault)
    for size in (*judge.bounds.sizes[:100], *judge.bounds.sizes[-100:]):
        judge.check_size(size, judge.bounds.ks(size)[-1] if judge.bounds.k else None)
    return judge


def _key_faults(
    facts: dict[str, Any], kinds: Mapping[str, Kind | None], required: Iterable[str]
) -> Iterator[str]:
    for key, value in facts.items():
        if key not in kinds:
            yield f"no key is named {short_repr(key)}; choose from {', '.join(kinds)}"
        elif (kind := kinds[key]) and not kind.holds(value):
            yield f"{key} must be {kind.description}, not {short_repr(value)}"
        elif not kind and (type(value) is bool) != (type(_OPTIONS[key]) is bool):
            yield f"{key} cannot be {short_repr(value)}"  # Python would take 1 for true
    yield from (f"the key {key} is missing" for key in required if key not in facts)


def _group_faults(group: dict[str, Any], facts: dict[str, Any]) -> Iterator[str]:
    for key in sorted(group.keys() & (_KEYS | _OPTIONS).keys() - _GROUP_KEYS.keys()):
        yield f"it cannot set {key}; the judge's own keys go above the first [[groups]]"
    yield from _key_faults(group, _GROUP_KEYS, ["points"])
    for key in ("size", "values"):
        if key in group and (group[key][0] < facts[key][0] or group[key][1] > facts[key][1]):
            yield f"{key} must lie within the judge's own, {facts[key]}"


def _conflicts(judge: Judge, used: list[str]) -> Iterator[str]:
    scores = [name for name in SCORES if name != "second" or name in judge.rule.scores]
    answers = [f"{{{name}}}" for name in (*scores, *judge.rule.choices)]
    for each in used:
        if each not in (*answers, "{k}"):
            known = ", ".join([*answers, "{k}"])
            yield f"output cannot show {short_repr(each)}; choose from {known}; {_OR_A_DRIVER}"
    if not set(used) & set(answers):
        yield f"output shows no answer; add one of {', '.join(answers)}"
    for piece, after in pairwise(pieces(judge.output)):
        if piece.name in LISTS and "\n" not in after.space:
            yield f"{{{piece.name}}} runs to the end of its line, so only a line end may follow it"
        if judge.choices and piece.name and after.name and not after.space:
            yield f"{{{piece.name}}} and {{{after.name}}} need a space to tell them apart"
    if len({judge.words[truth] for truth in TRUTHS}) == 1:
        yield "words must tell true from false"
    if (judge.bounds.stated_games or 1) > 1 and not judge.form.served.several_games:
        yield f"games cannot be more than 1, as the input {judge.input!r} holds one game"
    if judge.input == "until-zero" and 0 in judge.bounds.sizes:
        yield "size must start at 1 or more, as a count of 0 ends this input"
    yield from _conflicts_of_k(judge)
    yield from judge.bounds.conflicts()
    for number, group in enumerate(judge.groups, 1):
        yield from (f"group {number}: {fault}" for fault in group.bounds.conflicts())


def _conflicts_of_k(judge: Judge) -> Iterator[str]:
    if judge.rule.takes_k and not judge.bounds.k:
        yield 'the key k is missing; it gives the limits of k, such as k = [1, "n/2"]'
    if judge.bounds.k and not judge.rule.takes_k:
        yield 'k needs the rule "robber", with at_most = "k" or count = "k"'
    if judge.bounds.k and not judge.form.by_counts:
        yield f"k follows n, which the input {judge.input!r} lacks; choose one that has it"
    if judge.bounds.k and judge.functions:
        yield "k cannot be given to functions; `drivers` can read it and call them"


def _placeholders(output: str) -> list[str]:
    try:
        return [
            "{" + name + (f"!{conversion}" if conversion else "") + (spec and f":{spec}") + "}"
            for _, name, spec, conversion in Formatter().parse(output)
            if name is not None and spec is not None
        ]
    except ValueError:
        raise ValueError("output has a stray brace; write {{ or }} to show one") from None
