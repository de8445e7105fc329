"""Reads the user's own inputs: a teacher's folder of tests, or one file for `stress`."""

from io import StringIO
from pathlib import Path

from coinsrow._checker.checking.grading import in_groups
from coinsrow._checker.checking.submission import Case
from coinsrow._checker.checking.verifying import compare
from coinsrow._checker.coursework.files import in_folder
from coinsrow._checker.judges.forms import ARRAY
from coinsrow._checker.judges.judge import Judge
from coinsrow._checker.judges.validation import InvalidInputError, validate
from coinsrow._checker.verdict import decode
from coinsrow._text import TextError


def read_tests(judge: Judge, folder: Path) -> dict[str, Case]:
    """Smallest first, since a solution that has to be stopped gets few tests more."""
    paths = [folder.joinpath(*member.parts) for member in in_folder(folder)]
    inputs = sorted((p for p in paths if p.suffix.lower() == ".in"), key=lambda p: p.stat().st_size)
    if not inputs:
        raise ValueError(f"--tests: there is no .in file in {str(folder)!r}")
    tests = {}
    for path in inputs:
        tests[path.relative_to(folder).as_posix()[:-3]] = case = read_input(judge, path)
        for answer in filter(Path.exists, map(path.with_suffix, (".out", ".ans"))):
            if (verdict := compare(judge, case, decode(answer.read_bytes()))).failed:
                raise ValueError(f"{str(answer)!r} is wrong: {verdict.details}")
    return in_groups(judge, tests)


def read_input(judge: Judge, path: Path, is_function: bool = False) -> Case:
    """Spacing is forgiven here, as solutions get the games in the judge's exact format."""
    text, form = decode(path.read_bytes()), judge.form.served
    if "\0" in text:
        raise ValueError(f"{str(path)!r} is UTF-16 or binary; save it as UTF-8")
    given = ARRAY if is_function and text.startswith("[") else judge.form  # as --save writes them
    try:
        case = Case(games := given.games(StringIO(text, newline=None)))
        if len(games) != 1 and not (games and (form.several_games or is_function)):
            raise InvalidInputError(f"it holds {len(games)} games")
        for each in [Case([row]) for row in games] if is_function else [case]:
            validate(judge, each.text(form.write).encode())
    except (InvalidInputError, TextError) as error:
        raise ValueError(f"{str(path)!r} is no valid input: {error}") from None
    return case
