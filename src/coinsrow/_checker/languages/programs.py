"""Submissions that run as processes: a command, or a source file under its judge's conditions."""

import os
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from itertools import islice
from pathlib import Path

from coinsrow._checker.checking.submission import Case, Submission, UnusableError
from coinsrow._checker.judges.forms import ARRAY
from coinsrow._checker.judges.judge import Judge
from coinsrow._checker.languages.catalogue import LANGUAGES, NEEDS_A_DRIVER, language_for
from coinsrow._checker.languages.reading.source_file import USE_A_COMMAND, Source
from coinsrow._checker.languages.returned import answer_lines
from coinsrow._checker.languages.workspace import Workspace
from coinsrow._checker.process.launch import Launch
from coinsrow._checker.process.runner import Runner
from coinsrow._checker.verdict import COMPILE_ERROR, CRASH, TIME_OUT, Verdict

_SANITIZER_OPTIONS = {"ASAN_OPTIONS": "detect_leaks=0", "UBSAN_OPTIONS": "print_stacktrace=1"}
_THREAD_FAULTS = [re.compile(each.thread_fault) for each in LANGUAGES if each.thread_fault]
_VIRTUAL_MACHINE = re.compile(r"java|node(js)?-?\d*")  # the names of such programs
_LONGEST_SANITIZED = 100  # coins, where they only warn
_SANITIZERS_SLOWDOWN = 20  # a hurried run has this much less time, so they are never left out of it


class Command(Submission):
    shares_files = True

    def __init__(self, words: Sequence[str], judge: Judge, timeout: float, runner: Runner) -> None:
        self.judge, self.form, self._runner = judge, judge.form.wrapped or judge.form, runner
        file = judge.files[0] if judge.files else "input.txt" if judge.argument else None
        launch = Launch(words, timeout, os.curdir)
        self._launch = launch._replace(input_file=file, passes_input=judge.argument)
        self.is_cpython = Path(words[0]).name.startswith("python")
        self.has_virtual_machine = bool(_VIRTUAL_MACHINE.fullmatch(Path(words[0]).stem))

    def run(self, case: Case, most_output: int) -> Verdict:
        launch = self._launch
        if case.is_hurried:
            launch = launch._replace(timeout=launch.timeout / _SANITIZERS_SLOWDOWN)
        verdict = self._runner.run(launch, case.text(self.form.write), most_output)
        if case.is_hurried and verdict.seconds >= launch.timeout:
            return verdict._replace(kind=TIME_OUT)
        if not verdict.failed and any(fault.search(verdict.errors) for fault in _THREAD_FAULTS):
            return verdict._replace(kind=CRASH, details="an uncaught exception in a thread")
        return verdict

    def causes(self, failure: Verdict) -> Iterator[str]:
        if self.judge.functions and not failure.output.strip():
            yield f"it printed nothing; {NEEDS_A_DRIVER.format(self.form.description)}"

    def cancelling(self) -> AbstractContextManager[None]:
        return self._runner.cancelling()


class SavedFile(Command):
    shares_files = False
    _sanitized: Launch | None = None
    _has_named_a_finding = False  # of the sanitizers, as a cause; a warning would repeat it

    def __init__(self, build: Workspace, timeout: float) -> None:
        self._build, self._source, judge = build, build.source, build.judge
        self._language = language = language_for(build.source)
        language.prepare(build)
        super().__init__(language.compile(build), judge, timeout, build.runner)
        self.is_function = bool(build.function)
        self.seems_to_read = self.is_function or build.source.reads_input
        self.form = ARRAY if self.is_function else judge.form.served
        environment = language.environment(build)
        output_file = judge.files[1] if judge.files else None
        if "OUTPUT_PATH" in self._source.text:  # where HackerRank's stubs write
            environment["OUTPUT_PATH"] = output_file = output_file or "output"
        launch = self._launch._replace(folder="", environment=environment, visible=[build.folder])
        if self.is_function:
            launch, output_file = launch._replace(input_file=None, prints_to="nowhere"), "answers"
        self._launch = launch._replace(output_file=output_file)

    def show_prints(self) -> None:
        """From now on, what it prints beside its answers comes with its standard error."""
        # A program that crashes would take what it had buffered with it.
        unbuffered = [stdbuf, "-o0"] if (stdbuf := shutil.which("stdbuf")) else []
        self._launch = self._launch._replace(
            command=[*unbuffered, *self._launch.command],
            environment={**self._launch.environment, "PYTHONUNBUFFERED": "1"},
            prints_to="errors" if self.is_function else "output",
        )

    def add_sanitizers(self) -> None:
        """From now on, inputs are run under them too, if the compiler has them."""
        if self._language.sanitizers and not self._sanitized:
            try:
                command = self._language.compile(self._build, sanitized=True)
            except UnusableError:
                return
            environment = {**self._launch.environment, **_SANITIZER_OPTIONS}
            self._sanitized = self._launch._replace(command=command, environment=environment)

    def run(self, case: Case, most_output: int) -> Verdict:
        verdict, source = super().run(case, most_output), self._source
        errors = re.sub(self._language.our_frames, "", self._build.as_saved(verdict.errors))
        source = self._at_fault(errors) if verdict.kind == CRASH else source
        is_own_crash = verdict.kind == CRASH and not source.is_driver
        if is_own_crash and (obstacle := self._language.obstacle(source, errors)):
            raise UnusableError(COMPILE_ERROR, f"{source.title!r} {obstacle}; or {USE_A_COMMAND}")
        is_quick = verdict.seconds * _SANITIZERS_SLOWDOWN < self._launch.timeout
        is_wanted = self.judge.runs_sanitizers or max(map(len, case.games)) <= _LONGEST_SANITIZED
        if not verdict.failed and is_quick and is_wanted and not self.warnings:
            found = self._sanitizers_finding(case.text(self.form.write)) or ""
            # These two come of the sanitizers' own needs, since the plain build ran well.
            if found and not re.search("AddressSanitizer: (SEGV|stack-overflow)", found):
                if self.judge.runs_sanitizers:
                    details = "the sanitizers find a fault, and this judge runs them"
                    return verdict._replace(kind=CRASH, details=details, errors=errors)
                if not self._has_named_a_finding:
                    self.warnings = (f"the sanitizers say: {found}",)
        if self.is_function:
            kinds = [kind for _, kind in self.judge.returns]
            verdict = verdict._replace(output=answer_lines(verdict.output, kinds))
        return verdict._replace(errors=errors)

    def causes(self, failure: Verdict) -> Iterator[str]:
        source = self._at_fault(failure.errors)
        if self._language.sanitizers:
            self.add_sanitizers()
            if found := self._sanitizers_finding(failure.input):
                self.warnings, self._has_named_a_finding = (), True
                yield f"the sanitizers say: {found}"
        elif found := self._language.finding(source, failure.errors):
            yield f"it failed: {found}"
        if files := self._language.beside_the_driver(source, failure.errors):
            yield files
        own = source.siblings if source.is_driver else [source]
        hints = (self._language.hint(each, failure.output, failure.errors) for each in own)
        yield from islice(filter(None, hints), 1)

    def _at_fault(self, errors: str) -> Source:
        """Under a driver, the student's file that a trace names, if there is one."""
        for each in self._source.siblings if self._source.is_driver else ():
            if (self._language.finding(each, errors) or "").startswith(f"{each.title}:"):
                return each
        return self._source

    def _sanitizers_finding(self, text: str) -> str | None:
        if not self._sanitized:
            return None
        errors = self._build.as_saved(self._runner.run(self._sanitized, text).errors)
        return self._language.finding(self._at_fault(errors), errors)
