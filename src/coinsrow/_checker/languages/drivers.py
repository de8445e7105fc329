"""The teacher's own programs, which a judge file names to call each solution."""

import shutil
from functools import cache
from pathlib import Path

from coinsrow._checker.checking.submission import UnusableError
from coinsrow._checker.judges.judge import Judge
from coinsrow._checker.languages.catalogue import LANGUAGES, language_for, language_of, read_source
from coinsrow._checker.languages.language import Language
from coinsrow._checker.languages.reading.outline import words
from coinsrow._checker.languages.reading.source_file import Source
from coinsrow._checker.process.folders import remove


@cache
def drivers_of(judge: Judge) -> dict[Language, Source]:
    """Raises a plain ValueError, since a fault here is the teacher's and no solution's."""
    found: dict[Language, Source] = {}
    for path in judge.drivers:
        if not (language := language_of(path)):
            known = ", ".join(each.suffixes[0] for each in LANGUAGES)
            raise ValueError(f"the driver {str(path)!r} is in none of the languages {known}")
        if language in found:
            both = f"{found[language].name!r} and {str(path)!r}"
            raise ValueError(f"there are two drivers for {language.name}, {both}; keep one")
        try:
            found[language] = read_source(str(path))
        except UnusableError as error:
            raise ValueError(f"the driver {error}") from None
    return found


def driver_for(source: Source, judge: Judge) -> Source | None:
    return drivers_of(judge).get(language_for(source))


def is_named_by(driver: Source, source: Source) -> bool:
    """Whether the driver mentions this file, or something that it defines."""
    return bool(words(driver.text) & {source.path.stem, *source.defined()} - {"main", "Main"})


def put_beside(driver: Source, solution: Source, root: Path) -> Source:
    """Fills the empty `root` with the solution and the driver, and gives the driver there."""
    if solution.root:
        shutil.copytree(solution.root, root, copy_function=shutil.copyfile, dirs_exist_ok=True)
    own = {}  # by their places in the root
    for each in solution.siblings or [solution]:
        own[root / (each.name if solution.root else each.path.name)] = each
    folder = next(place.parent for place, each in own.items() if each is solution)
    entry = folder / driver.path.name
    replaced = own.pop(entry, None)

    sources: list[Source] = []
    for place, each in own.items():
        name, text = place.name, each.text
        if each.syntax is driver.syntax:
            name, text = language_for(each).beside_a_driver(each, driver)
        renamed = place.with_name(name)
        if renamed != entry and not renamed.exists():
            remove(place)
            place = renamed
        _write(place, text)
        sources.append(read_source(str(place), root=root, siblings=sources))
        sources[-1].title = each.name
    remove(entry)
    _write(entry, driver.text)
    placed = read_source(str(entry), root=root, siblings=sources)
    placed.title, placed.is_driver = f"the teacher's driver {entry.name}", True
    placed.replaced = replaced.name if replaced else ""
    return placed


def _write(path: Path, text: str) -> None:
    path.write_bytes(text.encode(errors="surrogateescape"))
