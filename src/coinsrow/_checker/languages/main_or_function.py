"""Decides whether a source file is a whole program or a function, and builds it as that."""

import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from random import Random

from coinsrow._checker.cases.generators import make_row
from coinsrow._checker.checking.examiner import Examiner
from coinsrow._checker.checking.submission import UnusableError
from coinsrow._checker.judges.judge import Judge
from coinsrow._checker.languages.drivers import driver_for, put_beside
from coinsrow._checker.languages.programs import SavedFile
from coinsrow._checker.languages.reading import choosing
from coinsrow._checker.languages.reading.outline import Function, spellings, words
from coinsrow._checker.languages.reading.source_file import Source, refusal
from coinsrow._checker.languages.workspace import Workspace
from coinsrow._checker.process.folders import temporary_folder
from coinsrow._checker.process.runner import Runner
from coinsrow._checker.verdict import ACCEPTED, WRONG_ANSWER

Builder = Callable[[Function | None], SavedFile]  # None builds the whole program

_TRIES_OF_MAIN = 6


@contextmanager
def built(
    source: Source, judge: Judge, timeout: float, runner: Runner, name: str | None = None
) -> Iterator[list[SavedFile]]:
    """All that must pass: one program, or each of a judge file's functions that the file defines.

    `name` is that of the one function to call, whatever else the file holds.
    """
    with ExitStack() as folders:

        def build(function: Function | None) -> SavedFile:
            folder = folders.enter_context(temporary_folder())
            served = judge.for_function if function else judge
            return SavedFile(Workspace(source, served, function, folder, runner), timeout)

        if not name and (driver := driver_for(source, judge)):
            entry = put_beside(driver, source, folders.enter_context(temporary_folder()))
            folder = folders.enter_context(temporary_folder())
            program = SavedFile(Workspace(entry, judge, None, folder, runner), timeout)
            if entry.replaced:
                program.notes = (f"the teacher's driver takes the place of {entry.replaced}",)
            yield [program]
        elif not name:
            yield _chosen(source, judge, build)
        elif named := choosing.own_function(source, judge, name):
            yield [build(named)]
        else:
            others = choosing.listed(source, choosing.candidates(source))
            hint = f"; it has {others}" if others else ""
            raise refusal(source.name, f"has no function {name} that takes a row{hint}")


def _chosen(source: Source, judge: Judge, build: Builder) -> list[SavedFile]:
    own, fitting = choosing.own_function(source, judge), choosing.candidates(source, judge)
    functions = [own] if own else fitting if judge.functions else []
    if not functions:
        _check_is_program(source, judge, fitting)
        return [_program(source, judge, build)]

    notes = []
    if source.has_main and source.reads_input and (judge.takes_programs or not own):
        if program := _program_that_reads(judge, build):
            return [program]
        notes.append("its main does not answer this judge's input, so it is left out")
    if len(required := choosing.required_functions(source, judge)) > 1:
        programs = list(map(build, required))
        for program, function in zip(programs, required, strict=True):
            called = f"called {choosing.listed(source, [function])}"
            program.notes = (*notes, f"{called}, one of {len(required)} functions that must pass")
        return programs
    if len(functions) > 1:
        cause = f"has several functions that might be meant: {choosing.listed(source, functions)}"
        raise refusal(source.name, f"{cause}; choose one with --function")
    [function] = functions
    called = f"called {choosing.listed(source, [function])}"
    if attempts := choosing.other_attempts(source, function, judge):
        others = ", ".join(_rival(source, each, function) for each in attempts)
        notes.append(f"{called}, and not {others}; --function chooses another")
    elif not own:
        notes.append(f"{called}, as there is no {' or '.join(judge.functions)}")
    program = build(function)
    program.notes = tuple(notes)
    return [program]


def _rival(source: Source, other: Function, called: Function) -> str:
    if str(other) == str(called):
        return f"the other of that name on line {choosing.line_of(source, other)}"
    return choosing.listed(source, [other])


def _check_is_program(source: Source, judge: Judge, fitting: list[Function]) -> None:
    """A script needs no main, unless it is plainly meant to be called."""
    others = choosing.judges_of(source)
    is_called = others or re.search(r"class Solution\b", source.code)
    if source.has_main or (source.syntax.is_script and not is_called):
        return
    cause = "has no main"
    if judge.functions:
        cause += f" and no function {' or '.join(judge.functions)}, nor another that takes a row"
    if others:
        cause += f"; it looks meant for --judge {' or '.join(others)}"
    if fitting:
        cause += f"; --function {fitting[-1]} would call that"
    raise refusal(source.name, cause + _or_a_driver(judge))


def _or_a_driver(judge: Judge) -> str:
    if judge.drivers:
        kinds = ", ".join(sorted(driver.suffix for driver in judge.drivers))
        return f"; this assignment has drivers only for {kinds}"
    return "" if judge.name else "; the judge file's `drivers` can call code of any other form"


def _program(source: Source, judge: Judge, build: Builder) -> SavedFile:
    """Where the judge calls a function, a main that reads nothing is trial code for a helper."""
    helpers = [each for each in source.outline.functions if each.name != "main" and each.parameters]
    hidden = sorted(words(source.code) & spellings(judge.functions))
    if source.reads_input or not (judge.functions and (helpers or hidden)):
        return build(None)
    if program := _program_that_reads(judge, build):
        return program
    if not helpers:
        raise refusal(source.name, f"never reads its input; define {hidden[0]} at its top level")
    cause = "never reads its input, and no function takes just the row and returns the answer"
    advice = f"add {judge.functions[0]}, to call {choosing.listed(source, helpers[:3])}"
    raise refusal(source.name, f"{cause}; {advice}{_or_a_driver(judge)}")


def _program_that_reads(judge: Judge, build: Builder) -> SavedFile | None:
    """The whole program, if its main reads the judge's input and not a form of its own.

    That shows in right answers; or, where the judge takes whole programs, in well-formed answers
    that change with the last game of the input.
    """
    try:
        program = build(None)
        random, size = Random(0), judge.bounds.sizes_near(5, 8)[0]
        rows = [make_row(judge, random, "random", size, True) for _ in range(_TRIES_OF_MAIN)]
        before = rows[:1] if program.form.several_games and judge.bounds.games > 1 else []
        verdicts = []
        for row in rows:
            verdicts.append(Examiner(program).attempt([*before, row]))
            if verdicts[-1].kind not in (ACCEPTED, WRONG_ANSWER):
                return None
    except UnusableError:
        return None
    listens = judge.takes_programs and len({verdict.output for verdict in verdicts}) > 1
    return program if listens or not any(verdict.failed for verdict in verdicts) else None
