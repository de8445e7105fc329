"""Which of a student's files to start from."""

from itertools import chain
from pathlib import Path
from typing import NamedTuple

from coinsrow._checker.checking.submission import UnusableError
from coinsrow._checker.judges.judge import Judge
from coinsrow._checker.languages import catalogue
from coinsrow._checker.languages.drivers import driver_for, is_named_by
from coinsrow._checker.languages.reading import choosing
from coinsrow._checker.languages.reading.source_file import HEADERS, Source
from coinsrow._checker.verdict import NOT_RUN

MOST_SOURCES = 200
_LISTED = 5  # files named in a message
# A file's claims to be the entry, weakest first.
_HEADER, _NOTHING, _MAIN, _FITS, _READS, _NAMED, _DRIVEN = range(7)


class Entries(NamedTuple):
    ranks: list[list[Source]]  # the likeliest first; there is one file at least
    fault: UnusableError | None  # of a file that cannot be read, if that is likelier still


def entries_in(root: Path, judge: Judge, function: str | None) -> Entries:
    """The files that have the judge's function, or else a main, or else a function that fits."""
    files = sorted(path for path in root.rglob("*") if path.is_file())
    paths = [p for p in files if catalogue.language_of(p) or p.suffix.lower() in HEADERS]
    if not paths or len(paths) > MOST_SOURCES:
        raise UnusableError(NOT_RUN, _why_nothing_runs(root, files, len(paths)))
    sources, faults = list[Source](), list[UnusableError]()
    for path in paths:
        try:
            sources.append(catalogue.read_source(str(path), judge, root, sources))
        except UnusableError as fault:
            faults.append(fault)

    claims = {source: _claim(source, judge, function) for source in sources}
    strongest = max(claims.values(), default=_HEADER)
    if faults and strongest < _FITS:
        raise faults[0]
    ranks, helpers = list[list[Source]](), set[Source]()
    for claim in range(strongest, min(strongest, _FITS) - 1, -1):
        rivals = [source for source in sources if claims[source] == claim]
        helpers.update(each for source in rivals for each in source.companions)
        rank = [source for source in rivals if source not in helpers]
        if rank or not ranks:  # files that need each other still give an entry
            ranks.append(sorted(rank or rivals, key=_preference))
    if not function:
        ranks = _one_for_each_build(ranks, judge)
    return Entries(ranks, faults[0] if faults and strongest < _READS else None)


def _one_for_each_build(ranks: list[list[Source]], judge: Judge) -> list[list[Source]]:
    """A driver is built with all the files beside it, so one of them stands for the rest."""
    firsts: dict[object, Source] = {}
    for source in chain.from_iterable(ranks):
        driver = driver_for(source, judge)
        firsts.setdefault((driver, source.path.parent) if driver else source, source)
    kept = ([source for source in rank if source in firsts.values()] for rank in ranks)
    return [rank for rank in kept if rank]


def _claim(source: Source, judge: Judge, function: str | None) -> int:
    driver = None if function else driver_for(source, judge)
    if driver and is_named_by(driver, source):
        return _DRIVEN
    if choosing.own_function(source, judge, function):
        return _NAMED
    if source.suffix in HEADERS:
        return _HEADER
    if source.reads_input and (source.has_main or source.syntax.is_script):
        return _READS
    if judge.functions and choosing.candidates(source, judge):
        return _FITS
    return _MAIN if source.has_main else _NOTHING


def _preference(source: Source) -> tuple[bool, int, str]:
    is_usual = source.path.stem.lower() in ("solution", "main")
    return not is_usual, len(source.path.parts), source.name


def _why_nothing_runs(root: Path, files: list[Path], sources: int) -> str:
    if sources:
        return f"there are {sources:,} source files; hand in those of the solution alone"
    *others, last = (language.name for language in catalogue.LANGUAGES)
    advice = f"hand in a solution in {', '.join(others)} or {last}, as source files or a zip"
    if not files:
        return f"no file was handed in; {advice}"
    names = [path.relative_to(root).as_posix() for path in files]
    for path, name in zip(files, names, strict=True):
        if language := catalogue.other_language_of(path):
            return f"{name!r} is {language}, which is not graded; {advice}"
    return f"there is no source file, only {listed(names)}; {advice}"


def listed(names: list[str]) -> str:
    more = f" and {len(names) - _LISTED} more" if len(names) > _LISTED else ""
    return ", ".join(names[:_LISTED]) + more
