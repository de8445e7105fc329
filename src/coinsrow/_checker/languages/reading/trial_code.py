"""Tells the function that is to be called, and all it needs, from the rest of its file.

Trial code is what a student wrote to try the function out, such as `print(rob([2, 7, 9]))`.
"""

import re
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from coinsrow._checker.languages.reading.outline import Function, Outline


class Statement(NamedTuple):
    """A statement at the top level of a script."""

    start: int
    end: int
    binds: Set[str]  # with "*" if there is no telling
    mentions: Set[str]
    is_definition: bool  # of a function or class, so running it does nothing else


def needed_statements(
    statements: Sequence[Statement], function: Function, input_names: Set[str]
) -> list[Statement]:
    """Those that the function depends on, except trial code and what uses the input.

    The function must start within one of the statements. `input_names` are such as `stdin`.
    """
    root = (*function.owners, function.name)[0]
    own = next(each for each in statements if each.start <= function.start < each.end)
    # Of several definitions of a name, the last holds; but the function's own always does.
    definitions = [*(each for each in statements if each.is_definition), own]
    holders = {name: each for each in definitions for name in each.binds}
    usable = [own, *holders.values()]

    # A statement that mentions one of these names may run the function or read the input.
    shunned = {root, function.name, *input_names}
    while more := {name for name, each in holders.items() if each.mentions & shunned} - shunned:
        shunned |= more
    for each in statements:
        if each not in definitions:
            if (each.mentions - each.binds) & shunned:  # rob = cache(rob) is no trial of rob
                shunned |= each.binds
            else:
                usable.append(each)

    bound = {name for each in usable for name in each.binds}
    kept = [own]
    names = {"*", root, *(own.mentions & bound)}
    while added := [each for each in usable if each not in kept and _touches(each) & names]:
        kept += added
        names |= {name for each in added for name in each.mentions & bound}
    return [each for each in statements if each in kept]


def _touches(statement: Statement) -> Set[str]:
    """A statement that binds nothing may still change what it mentions, as in memo.clear()."""
    return statement.binds if statement.is_definition else statement.binds | statement.mentions


def unwanted_spans(outline: Outline, function: Function) -> Iterator[tuple[int, int]]:
    """What to leave out in a compiled language: attempts that clash, main, and other trial code."""
    # Of classes with one name, the function's own is kept, or else the last.
    classes = [each for each in outline.scopes if each.keyword == "class" and not each.owners]
    classes.sort(key=lambda each: each.start <= function.start < each.end)
    kept = {each.name: each for each in classes}
    surplus = [(each.start, each.end) for each in classes if kept[each.name] != each]
    yield from surplus

    functions = [f for f in outline.functions if not any(a <= f.start < b for a, b in surplus)]
    helpers = reachable(functions, function)
    callers = {function.name}
    while more := {f.name for f in functions if any(map(f.mentions, callers))} - callers:
        callers |= more
    last = {_signature(each): each for each in [*functions, function]}
    for each in functions:
        is_trial = each.name in callers and (not each.owners or "@Test" in each.head)
        is_superseded = last[_signature(each)] != each
        if each.name == "main" or is_superseded or (is_trial and each not in helpers):
            yield each.start, each.end


def _signature(function: Function) -> tuple[object, ...]:
    """The same for two functions that no compiler would take side by side."""
    name_or_space = r"\w+(?=[\s\[\]]*$)|\s"  # without which `int nums[]` is `int[]`
    types = (re.sub(name_or_space, "", each) for each in function.parameters)
    # Templates may differ in what is not read here, so each is given a signature of its own.
    template_start = function.start if "template" in function.head else None
    return function.owners, function.name, "const" in function.tail, template_start, *types


def reachable(functions: Sequence[Function], start: Function) -> list[Function]:
    """The function, and those that it may call, as far as their names show."""
    found = [start]
    for caller in found:
        found += [each for each in functions if each not in found and caller.mentions(each.name)]
    return found
