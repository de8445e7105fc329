"""Which function of a file to call for a judge."""

import re
from collections.abc import Sequence

from coinsrow._checker.judges.judge import Judge
from coinsrow._checker.judges.named import JUDGES
from coinsrow._checker.languages.reading.outline import Function, is_count, spellings, words
from coinsrow._checker.languages.reading.source_file import Source
from coinsrow._checker.languages.reading.trial_code import reachable

# Judges' names that people also give to any function at all.
_COMMON_NAMES = {"solution", "maxValue", "max_value", "maxCoins", "max_coins"}
_INDEX_NAMES = {"i", "j", "ind", "idx", "index", "start", "pos", "cur", "curr"}


def own_function(source: Source, judge: Judge, name: str | None = None) -> Function | None:
    """The function of this name, which may be Class.method; by default, one that the judge calls.

    Among several, it prefers in this order: one that takes no index, one in Solution, one that
    returns as much as is asked for, one with fewer parameters, and the last in the file.
    """
    names = {name.replace("::", ".")} if name else spellings(judge.functions)
    endings = tuple(f".{each}" for each in names)
    namesakes = [each for each in source.outline.functions if f".{each}".endswith(endings)]
    return min(
        (each for each in reversed(namesakes) if len(_inputs(source, each, judge)) in (1, 2)),
        key=lambda each: (
            _takes_an_index(each),
            "Solution" not in each.owners,
            asks_for_several(judge) and not source.syntax.returns(each, several=True),
            len(each.parameters),
        ),
        default=None,
    )


def required_functions(source: Source, judge: Judge) -> list[Function]:
    """One for each name of a judge file that is defined. A named judge's names are synonyms."""
    if judge.name:
        return []
    found = {}
    for name in judge.functions:
        spelt = (own_function(source, judge, each) for each in sorted(spellings([name])))
        function = next(filter(None, spelt), None)
        if function and not _takes_an_index(function):
            found[function.name] = function
    return list(found.values())


def candidates(source: Source, judge: Judge | None = None) -> list[Function]:
    """Those that take a row and return an answer, and are no helper of another that does."""
    functions = source.outline.functions
    fitting = [each for each in functions if _fits(source, each, judge)]
    if judge:  # a function for a different game is no answer, whatever it takes
        others = (j for j in JUDGES.values() if j.rule.name != judge.rule.name)
        foreign = {own_function(source, other) for other in others}
        fitting = [each for each in fitting if each not in foreign or each.name in _COMMON_NAMES]
    return _without_helpers(source, fitting)


def asks_for_several(judge: Judge | None) -> bool:
    """Whether the function must return more than one number or one word."""
    if judge is None:
        return False
    kinds = [kind for _, kind in judge.returns]
    return kinds not in (["number"], ["word"])


def _inputs(source: Source, function: Function, judge: Judge | None) -> list[str]:
    """Its parameters, without those through which it answers."""
    has_outputs = source.syntax.has_output_parameters and asks_for_several(judge)
    return [each for each in function.parameters if not (has_outputs and each in function.outputs)]


def _fits(source: Source, function: Function, judge: Judge | None) -> bool:
    """Whether it takes a row, perhaps with its length, and returns what is asked for."""
    syntax = source.syntax
    inputs = _inputs(source, function, judge)
    if len(inputs) not in (1, 2) or function.name in ("main", *function.owners):
        return False
    if not all(is_count(each) for each in inputs if each != function.row):
        return False
    # A second parameter that others always give as n - 1 is the last index, not the length.
    elsewhere = source.code[: function.start] + source.code[function.end :]
    calls = re.findall(rf"\b{re.escape(function.name)}\s*\((.*)", elsewhere)
    is_last_index = calls and all(re.search(r"-\s*1\s*[,)]", call) for call in calls)
    if len(function.parameters) == 2 and is_last_index:
        return False
    return syntax.takes_a_row(function) and syntax.returns(function, asks_for_several(judge))


def _without_helpers(source: Source, functions: list[Function]) -> list[Function]:
    """Leaves out those that another of them calls, unless none would be left.

    One of its caller's name is another attempt and no helper, unless it has more parameters.
    """
    helpers = {
        helper
        for caller in functions
        for helper in reachable(source.outline.functions, caller)
        if helper.name != caller.name or len(helper.parameters) > len(caller.parameters)
    }
    return [each for each in functions if each not in helpers] or functions


def _takes_an_index(function: Function) -> bool:
    return any(words(each) & _INDEX_NAMES for each in function.parameters if each != function.row)


def other_attempts(source: Source, called: Function, judge: Judge) -> list[Function]:
    helpers = [f for f in reachable(source.outline.functions, called) if f.name != called.name]
    fitting = candidates(source, judge if asks_for_several(judge) else None)
    return [each for each in fitting if each != called and each not in helpers]


def judges_of(source: Source) -> list[str]:
    """The names of the judges that call a function which is defined here."""
    found = {name: f for name, judge in JUDGES.items() if (f := own_function(source, judge))}
    telling = [each for each in found.values() if each.name not in _COMMON_NAMES]
    outermost = _without_helpers(source, telling or list(found.values()))
    return [name for name, function in found.items() if function in outermost]


def listed(source: Source, functions: Sequence[Function]) -> str:
    return ", ".join(f"{each} (line {line_of(source, each)})" for each in functions)


def line_of(source: Source, function: Function) -> int:
    name = re.compile(rf"\b{re.escape(function.name)}\b")
    # Its name may stand on a later line than its start, or in a script on an earlier one.
    places = [m.start() for m in name.finditer(source.code, 0, function.end - len(function.body))]
    return source.line_of(places[-1] if places else function.start)
