"""Python, which is read with its own parser."""

import ast
import os
import re
import site
import sys
import threading
import traceback
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path

from coinsrow._checker.checking.submission import UnusableError
from coinsrow._checker.languages.language import Language, Tool, as_utf8, harness
from coinsrow._checker.languages.reading.outline import STRING, Function, Outline
from coinsrow._checker.languages.reading.source_file import Source
from coinsrow._checker.languages.reading.trial_code import Statement, needed_statements
from coinsrow._checker.languages.workspace import Workspace
from coinsrow._checker.verdict import COMPILE_ERROR

# A declaration, on the first or second line, of an encoding other than UTF-8.
_CODING_LINE = re.compile(r"(.*\n)?[ \t\f]*#.*coding[:=](?!\s*utf-?8)", re.IGNORECASE)
_INPUT = {"input", "raw_input", "stdin", "stdout", "open", "__name__"}
_OLD_SYNTAX = re.compile(
    r"""
    \b print [ \t]+ [\w\"\[>-]          # print x
    | \b except \s+ \w+ \s*,\s* \w+:    # except ValueError, error:
    | <>                                # a <> b
    | \b \d+ L \b                       # 10L
    | `                                 # `x`
    """,
    re.VERBOSE | re.MULTILINE,
)
_OLD_NAME = re.compile(
    r"(?m)^(?:Name|Attribute|Import)Error: .*'(xrange|raw_input|unicode|long|cmp|reduce|maxint"
    r"|has_key|iter(?:items|keys|values)|izip|imap)'"
)
_OF_A_NOTEBOOK = re.compile(r"(?m)^(?:[ \t]*!(?!=)|%%?[a-z]|pip3? install )")  # !ls or %%time
_FLOAT_FOR_INTEGER = re.compile(r"TypeError: .*(not '?float|'float' object|of type 'float')")
_OLD = "is Python 2 ({}), and this is Python 3; convert it"
_COUNTS_C_CALLS = sys.implementation.name == "cpython" and (3, 12) <= sys.version_info < (3, 14)
_START = "coinsrow_start.py"
_PARSING = threading.Lock()  # the filters of `warnings` are shared


class Python(Language):
    name = "Python"
    suffixes = (".py",)
    compiler = Tool((sys.executable,))
    is_script = True
    trivial = "def rob(nums): return nums[0]"
    prose = (
        r"#[^\n]*"  # a comment
        r"|\"\"\".*?\"\"\"|'''.*?'''"  # a string in triple quotes
        rf"|{STRING}|'(?:\\.|[^'\\\n])*'"  # "a" or 'a'
    )
    reads = (
        r"\b(raw_)?input\s*\(|=\s*input\b|\bos\.read\b"
        r"|\b(stdin|fileinput|open|FileIO|read_text|loadtxt)\b"
    )
    main = rf"(?m)^def main\b|^if\W+__name__\b|{reads}"
    fault = r"(?m)^Traceback .*\n(?: .*\n)*(.+)"
    thread_fault = r"(?m)^Exception (ignored )?in thread "
    missing = r"ModuleNotFoundError: .*"
    our_frames = r'(?m)^  File "(.*\bcoinsrow_\w+\.py|<string>)".*\n(    .*\n)*'
    innermost_last = True

    def outline(self, source: Source) -> Outline:
        return Outline(list(_functions(_parse(source).body, (), source)), [])

    def obstacle(self, source: Source, errors: str) -> str | None:
        old = _OLD_NAME.search(errors)
        return _OLD.format(f"it uses {old[1]}") if old else super().obstacle(source, errors)

    def hint(self, source: Source, output: str, errors: str) -> str | None:
        got_a_float = re.search(r"\d\.\d", output) or _FLOAT_FOR_INTEGER.search(errors)
        if got_a_float and (division := re.search(r"(?<!/)/(?!/)", source.code)):
            place = f"{source.name}:{source.line_of(division.start())}"
            return f"{place}: / gave a whole number in Python 2, but gives a float now; write //"
        return None

    def find(self, build: Workspace, tool: Tool | None = None) -> list[str]:
        """A sandbox is shown the real Python and the packages, and no virtual environment."""
        return super().find(build, Tool((str(_real_python()),)) if build.runner.sandbox else tool)

    def environment(self, build: Workspace) -> dict[str, str]:
        variables = super().environment(build)
        if sandbox := build.runner.sandbox:
            folders = (Path(each) for each in site.getsitepackages() if os.path.isdir(each))
            variables["PYTHONPATH"] = os.pathsep.join(str(sandbox.admit(each)) for each in folders)
            inside = sandbox.admit(_real_python())
            if inside != _real_python():  # the sandbox runs a copy, which must find its libraries
                variables["LD_LIBRARY_PATH"] = str(inside.parents[1] / "lib")
        return variables

    def prepare(self, build: Workspace) -> None:
        source, function = build.source, build.function
        if _COUNTS_C_CALLS:
            build.write(_START, harness("python_start.py"))
        build.write_copy(_text(source))
        if not function:
            return
        statements = [_statement(node, source) for node in _parse(source).body]
        owner = ".".join(function.owners)
        if not owner and function.head == "self":  # a method that was copied without its class
            owner = "coinsrow_self"
        kept = needed_statements(statements, function, _INPUT)
        call = function.call("coinsrow_row", "len(coinsrow_row)")
        text = harness(
            "python_harness.py",
            file=build.copy.name,
            home=str(build.home).encode(errors="surrogateescape").hex(),
            kept=" ".join(str(k) for k, each in enumerate(statements) if each in kept),
            call=f"{owner}().{call}" if owner else call,
        )
        build.entry = build.write("coinsrow_harness.py", text)

    def compile_arguments(self, build: Workspace, standard: str, program: str) -> list[str]:
        return ["-I", "-S", "-m", "py_compile", str(build.copy)]

    def command(self, build: Workspace, program: str) -> list[str]:
        start = [str(build.entry.with_name(_START))] if _COUNTS_C_CALLS else []
        flags = ["-P"] if build.function else []  # so a student's random.py hides no module
        return [*self.find(build), *flags, *start, str(build.entry)]


def _real_python() -> Path:
    return Path(getattr(sys, "_base_executable", sys.executable)).resolve()


def _text(source: Source) -> str:
    return source.text if _CODING_LINE.match(source.text) else as_utf8(source.text)


def _parse(source: Source) -> ast.Module:
    try:
        with _PARSING, warnings.catch_warnings(action="ignore"):
            return ast.parse(_text(source).encode(errors="surrogateescape"), source.name)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        log = "".join(traceback.format_exception_only(error)).rstrip()
        cause = f"does not compile: {log.splitlines()[-1]}"
        if old := _OLD_SYNTAX.search(source.code):
            line = source.line_of(old.start())
            cause = _OLD.format(f"line {line}: {source.lines[line - 1].strip()[:40]}")
        elif notebook := _OF_A_NOTEBOOK.search(source.code):
            line = source.line_of(notebook.start())
            cause = f"has a notebook's command on line {line}, which is not Python; delete it"
        elif line := getattr(error, "lineno", 0):
            cause += f" (line {line})"
        raise UnusableError(COMPILE_ERROR, f"{source.name!r} {cause}", log) from None


def _functions(
    body: Sequence[ast.stmt], owners: tuple[str, ...], source: Source
) -> Iterator[Function]:
    """Those that these statements define, in classes too. A method's `head` is "self"."""
    for node in body:
        match node:
            case ast.ClassDef():
                yield from _functions(node.body, (*owners, node.name), source)
                continue
            case ast.FunctionDef(name=name, args=arguments):
                returns = any(isinstance(n, ast.Return) and n.value for n in _own_nodes(node))
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Lambda(args=arguments)):
                returns = True
            case _:
                continue
        asked = [*arguments.posonlyargs, *arguments.args]
        given = [ast.unparse(each) for each in asked[: len(asked) - len(arguments.defaults)]]
        is_static = "staticmethod" in map(ast.unparse, getattr(node, "decorator_list", ()))
        is_method = bool(given) and (given[0] == "self" or (bool(owners) and not is_static))
        start, end = _span(node, source)
        yield Function(
            name,
            owners,
            parameters=tuple(given[1:] if is_method else given),
            head="self" if is_method else "",
            tail="returns" if returns else "",
            body=source.code[start:end].partition(name)[2],
            start=start,
            end=end,
        )


def _own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """The nodes beneath it, without looking into the functions and classes among them."""
    for child in ast.iter_child_nodes(node):
        yield child
        if not isinstance(child, ast.FunctionDef | ast.ClassDef | ast.Lambda):
            yield from _own_nodes(child)


def _span(node: ast.stmt, source: Source) -> tuple[int, int]:
    """Where its first line starts and its last line ends, in characters."""
    before = source.lines[: node.lineno - 1]
    through = source.lines[: node.end_lineno]
    return sum(len(line) + 1 for line in before), sum(len(line) + 1 for line in through)


def _statement(node: ast.stmt, source: Source) -> Statement:
    every = list(ast.walk(node))
    names = [each for each in every if isinstance(each, ast.Name)]
    mentions = {each.id for each in names if not isinstance(each.ctx, ast.Store)}
    mentions |= {each.attr for each in every if isinstance(each, ast.Attribute)}
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return Statement(*_span(node, source), {node.name}, mentions, is_definition=True)
    binds = {each.id for each in names if isinstance(each.ctx, ast.Store)}
    binds |= {each.name for each in every if isinstance(each, ast.FunctionDef | ast.ClassDef)}
    aliases = (each.asname or each.name for each in every if isinstance(each, ast.alias))
    binds |= {alias.partition(".")[0] for alias in aliases}
    return Statement(*_span(node, source), binds, mentions, is_definition=False)
