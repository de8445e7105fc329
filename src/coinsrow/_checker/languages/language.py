"""How a language's programs are built and started, and what its tools' messages mean."""

import os
import re
import shlex
import shutil
import subprocess
from abc import ABC, abstractmethod
from functools import cache
from pathlib import Path
from string import Template
from typing import NamedTuple

from coinsrow._checker.checking.submission import UnusableError
from coinsrow._checker.languages.reading.outline import blanked
from coinsrow._checker.languages.reading.source_file import USE_A_COMMAND, Source, Syntax
from coinsrow._checker.languages.workspace import Workspace
from coinsrow._checker.process.launch import Launch
from coinsrow._checker.process.runner import ToolError
from coinsrow._checker.verdict import COMPILE_ERROR, CRASH, Verdict

_HARNESSES = Path(__file__).parent / "harnesses"
_TIMEOUT = 120  # seconds
_MOST_WRITTEN = 1 << 30  # bytes; a table with one value set fills both object and program
_ERROR_LINE = re.compile(
    r"(?m)^.*(?:"
    r"\berror\b|\[ERROR\]|Error:|undefined reference"
    r"|:\d+:\d+: (?!\s)"  # Go gives only a place, as in main.go:3:9: undefined: x
    r").*"
)


class Tool(NamedTuple):
    names: tuple[str, ...]  # the first that is installed serves
    variable: str = ""  # of the environment, which overrides them
    where: tuple[str, ...] = ()  # arguments that make it print its real file or its home
    home: str = r"\A(.+)"  # finds that in what it prints
    least: str = ""  # the oldest version that serves

    def __str__(self) -> str:
        chosen = os.environ.get(self.variable, "").strip()
        name = f"{self.variable}={chosen}" if chosen else " or ".join(self.names)
        return f"{name} ({self.least} or later)" if self.least else name

    def command(self, language: str) -> list[str]:
        chosen = os.environ.get(self.variable, "").strip()
        words = [chosen] if shutil.which(chosen) else shlex.split(chosen)
        for name in words[:1] or self.names:
            if path := shutil.which(name):
                return [_behind_shim(os.path.abspath(path), self), *words[1:]]
        raise ToolError(f"{language} needs {self}, which is not installed")


@cache
def _behind_shim(path: str, tool: Tool) -> str:
    """rustup, jenv and their like put a shim on the path, which needs their folders to work."""
    if not tool.where:
        return path
    done = subprocess.run(
        [path, *tool.where], capture_output=True, text=True, errors="replace", check=False
    )
    found = re.search(tool.home, done.stdout + done.stderr)
    if not found or not os.path.isabs(home := found[1]):
        return path
    return shutil.which(home) or shutil.which(tool.names[0], path=os.path.join(home, "bin")) or path


class Language(Syntax, ABC):
    name: str
    suffixes: tuple[str, ...]
    compiler: Tool  # of a script, what checks its syntax
    standards: tuple[str, ...] = ("",)  # tried in order, until one compiles
    sanitizers: tuple[str, ...] = ()  # the compiler's flags for them
    needs_a_cache = False  # for its compiler, which all of a sandbox's builds share
    trivial: str  # a function `rob` that returns the first value, to try the tools on

    # Patterns for what its tools print.
    fault: str  # a crash's message, in the last group
    thread_fault: str | None = None  # a thread's death, which leaves the status at 0
    missing: str  # the complaint about a dependency
    our_frames = ""  # the harness's lines in a stack trace
    innermost_last = False  # in a stack trace

    @abstractmethod
    def prepare(self, build: Workspace) -> None:
        """Writes a copy of the source, with every line where it was, and any harness."""

    @abstractmethod
    def compile_arguments(self, build: Workspace, standard: str, program: str) -> list[str]: ...

    def beside_a_driver(self, source: Source, driver: Source) -> tuple[str, str]:
        """The name and the text of a student's file, such that a driver can be built with it."""
        return source.path.name, source.text

    def sharing(self, build: Workspace, standard: str, flags: tuple[str, ...]) -> list[str]:
        """Arguments that spare the compiler work which it has done for earlier solutions."""
        return []

    def command(self, build: Workspace, program: str) -> list[str]:
        return [program]

    def find(self, build: Workspace, tool: Tool | None = None) -> list[str]:
        """The command of a tool, by default the compiler, which a sandbox shows from now on."""
        path, *arguments = (tool or self.compiler).command(self.name)
        sandbox = build.runner.sandbox
        return [str(sandbox.admit(Path(path))) if sandbox else path, *arguments]

    def environment(self, build: Workspace) -> dict[str, str]:
        """The variables that its tools and programs need."""
        return {"ONLINE_JUDGE": "true"}

    def compile(self, build: Workspace, sanitized: bool = False) -> list[str]:
        """The command that runs the program."""
        logs = list[tuple[bool, int, int, str]]()
        program = str(build.folder / ("sanitized.exe" if sanitized else "program.exe"))
        for standard in [build.standard] if build.standard else self.standards:
            more = self.sanitizers if sanitized else ()
            arguments = self.compile_arguments(build, standard, program)
            done = self.ask_compiler(build, *self.sharing(build, standard, more), *arguments, *more)
            if not done.failed:
                build.standard = standard
                return self.command(build, program)
            if done.kind != CRASH:
                raise self._error(build.source, f"the compiler: {done.details}")
            log = (done.errors + done.output).strip() or f"the compiler: {done.details}"
            first_line = log.partition("\n")[0].replace(str(build.folder), "")
            is_unknown = standard in first_line  # the compiler lacks this standard
            logs.append((is_unknown, len(_ERROR_LINE.findall(log)), len(logs), log))
        # The standard that finds the fewest errors is likeliest to be the author's.
        raise self._error(build.source, build.as_saved(min(logs)[-1]))

    def ask_compiler(self, build: Workspace, *arguments: str) -> Verdict:
        # Its temporary files go where they are removed even if it is killed.
        temporary = dict.fromkeys(("TMPDIR", "TMP", "TEMP"), str(build.temporary))
        command, sandbox = [*self.find(build), *arguments], build.runner.sandbox
        writable = [build.folder, *([sandbox.cache] if sandbox and self.needs_a_cache else [])]
        launch = Launch(command, _TIMEOUT, str(build.place), self.environment(build) | temporary)
        return build.runner.run(launch._replace(writable=writable, most_written=_MOST_WRITTEN))

    def finding(self, source: Source, errors: str) -> str | None:
        """The message and the user's line, from a stack trace or a sanitizer's report."""
        errors = errors.replace("\r\n", "\n")
        if not (faults := list(re.finditer(self.fault, errors))):
            return None
        fault, lines = faults[-1], source.lines
        message = fault[fault.lastindex or 0]
        name = source.title if source.is_driver else source.name
        frames = re.finditer(rf'(?<!\w){re.escape(name)}(?::|", line )(\d+)', errors)
        start = errors.rfind("\n", 0, fault.start()) + 1
        numbers = [int(f[1]) for f in frames if f.start() >= start and int(f[1]) <= len(lines)]
        if not numbers:
            return message
        number = numbers[-1 if self.innermost_last else 0]
        return f"{source.title}:{number}: {message}\n    {lines[number - 1].strip()}"

    def obstacle(self, source: Source, errors: str) -> str | None:
        """Why a crash of a script shows that it cannot be checked here, if it does."""
        found = re.search(self.missing, errors) if self.is_script else None
        return f"has a dependency ({found[0]})" if found else None

    def hint(self, source: Source, output: str, errors: str) -> str | None:
        """A cause of failure that is particular to the language."""
        return None

    def beside_the_driver(self, driver: Source, errors: str) -> str | None:
        """Which files were handed in, if the driver has not found one."""
        if not (driver.is_driver and re.search(self.missing, errors)):
            return None
        return f"the files beside the driver are {', '.join(s.title for s in driver.siblings[:5])}"

    def _misfit(self, driver: Source, error: str, log: str) -> str:
        """The compiler's first error, and the driver's line if it lies there."""
        place = re.match(rf"{re.escape(driver.title)}:(\d+)", error)
        what = error if place else f"the teacher's driver: {error}"
        parts = [f"it does not fit {what}"]
        if symbol := re.search(r"(?m)^ +symbol: +(.*)", log):  # javac names it further down
            parts[0] += f" ({symbol[1].strip()})"
        if place and 0 < int(place[1]) <= len(driver.lines):
            parts.append(f"that line is `{driver.lines[int(place[1]) - 1].strip()}`")
        if driver.replaced:
            parts.append(f"the driver takes the place of {driver.replaced!r}")
        return "; ".join(filter(None, [*parts, self.beside_the_driver(driver, log)]))

    def _error(self, source: Source, log: str) -> UnusableError:
        first = _ERROR_LINE.search(log)
        said = first[0] if first else log[:200]
        if source.is_driver:
            return UnusableError(COMPILE_ERROR, self._misfit(source, said, log), log)
        cause = f"{source.name!r} does not compile: {said}"
        if re.search(self.missing, log):
            cause += f"; if it has dependencies, {USE_A_COMMAND}"
        return UnusableError(COMPILE_ERROR, cause, log)


def without_main(source: Source) -> str:
    mains = (each for each in source.outline.functions if str(each) == "main")
    return blanked(source.text, ((each.start, each.end) for each in mains))


def harness(name: str, /, **blanks: str) -> str:
    return Template((_HARNESSES / name).read_text(encoding="utf-8")).substitute(blanks)


def as_utf8(text: str) -> str:
    """For a tool that refuses any other encoding, even in a comment. Each stray byte becomes ?."""
    return re.sub("[\udc80-\udcff]", "?", text)
