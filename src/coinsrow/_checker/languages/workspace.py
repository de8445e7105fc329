"""The folder in which a source is built: a copy of it, its other files, and any harness."""

import os
import re
import shutil
from collections.abc import Callable
from pathlib import Path

from coinsrow._checker.judges.judge import Judge
from coinsrow._checker.languages.reading.outline import Function, blanked
from coinsrow._checker.languages.reading.source_file import HEADERS, Source
from coinsrow._checker.languages.reading.trial_code import unwanted_spans
from coinsrow._checker.process.folders import remove
from coinsrow._checker.process.runner import Runner


class Workspace:
    """Tools never see the user's name for the file, so no name can pass for an option."""

    copy: Path  # of the source
    entry: Path  # the file to start from
    standard = ""  # of the language, once one has compiled it
    insertions: tuple[str, ...] = ()  # our own text within the lines of the copy

    def __init__(
        self, source: Source, judge: Judge, function: Function | None, folder: Path, runner: Runner
    ) -> None:
        self.source, self.judge, self.function = source, judge, function
        self.folder, self.runner = folder, runner
        # Its other files are in `home`. A sandbox keeps a lone file from its neighbours.
        self.place = folder
        self.home = folder if runner.sandbox else source.path.absolute().parent
        if source.root:
            shutil.copytree(source.root, folder, copy_function=shutil.copyfile, dirs_exist_ok=True)
            self.place = self.home = (folder / source.name).parent
        self.temporary = self.fresh_folder("coinsrow_temporary")

    def fresh_folder(self, name: str) -> Path:
        remove(folder := self.folder / name)
        folder.mkdir()
        return folder

    def wanted_text(self) -> str:
        """The source, without what would get in the way of calling the function."""
        spans = unwanted_spans(self.source.outline, self.function) if self.function else ()
        return blanked(self.source.text, spans)

    def write_copy(self, text: str, stem: str = "submitted") -> None:
        if self.source.is_driver and stem.lower() == "submitted":  # a student may use that name
            stem = self.source.path.stem
        self.copy = self.entry = self.write(stem + self.source.suffix, text)

    def write(self, name: str, text: str) -> Path:
        remove(path := self.place / name)  # the author may have used the name
        path.write_bytes(text.encode(errors="surrogateescape"))
        return path

    def companions(self, is_left_out: Callable[[Source], bool] = lambda _: False) -> list[Path]:
        """The copies of the author's other source files that this one needs, but for headers."""
        others = (each for each in self.source.companions if each.suffix not in HEADERS)
        return [self.folder / each.name for each in others if not is_left_out(each)]

    def header_folders(self) -> list[Path]:
        headers = (self.folder / s.name for s in self.source.siblings if s.suffix in HEADERS)
        return [self.home, *sorted({header.parent for header in headers})]

    def code_in_reach(self, own: bool = True) -> str:
        """The code of its companions and of the headers that it includes, and its own."""
        names = re.findall(r'#\s*include\s*"([^"]+)"', self.source.text)
        paths = (folder / name for name in names for folder in self.header_folders())
        found = (Path(os.path.realpath(path)) for path in paths if os.path.isfile(path))
        allowed = (path for path in found if self.folder in path.parents or not self.runner.sandbox)
        headers = (path.read_text("utf-8", "replace") for path in allowed)
        others = (each.code for each in self.source.companions)
        return "\n".join([self.source.code if own else "", *headers, *others])

    def as_saved(self, message: str) -> str:
        """A tool's message, with the user's name for the file and the user's own lines."""
        for ours in self.insertions:  # the line below has a caret, which moves back with the text
            message = re.sub(rf"{re.escape(ours)}(.*\n)( {{{len(ours)}}})?", r"\1", message)
        message = re.sub(rf"(file://)?{re.escape(str(self.folder))}[/\\]", "", message)
        inner = re.escape(os.path.join(self.place.relative_to(self.folder), ""))
        file = rf"(?<![\w/])(\./)?({inner})?{re.escape(self.copy.name)}\b"
        return re.sub(file, lambda _: self.source.title, message)
