"""JavaScript."""

import json
import re
from collections.abc import Iterator

from coinsrow._checker.languages.language import Language, Tool, harness
from coinsrow._checker.languages.reading import outline
from coinsrow._checker.languages.reading.driver_code import Statement, needed_statements
from coinsrow._checker.languages.reading.outline import PARAMETERS, Function, blanked, words
from coinsrow._checker.languages.reading.source_file import Source
from coinsrow._checker.languages.workspace import Workspace

NODE = Tool(("node", "nodejs"), where=("-p", "process.execPath"), least="18")

_MOST_STACK = 60_000  # kilobytes
_TYPE = r"(?:\s*:[\w\s|<>\[\]]+?)?"
# TypeScript's type of a result, if it is an object or a tuple.
_RESULT_TYPE = re.compile(r"(?<=\))\s*:\s*(\{[^{}]*\}|\[[^{}()=;]*\])(?=\s*(\{|=>))")
_NAME = r"(?:\b(?P<owner>module(?=\.exports\b)|exports|\w+(?=\.prototype\b))(?:\.\w+)*?\.)?"
_NAME += r"(?<![\w$])(?P<name>[\w$]+)"
_ARROW = rf"{_NAME}{_TYPE}\s*[=:]\s*(?:\(?(?P<parameters>(?<=\()[^()]*|[\w$]+)\)?){_TYPE}\s*=>"
_EXPORT = r"\bexport\s+(default\s+)?(?=function|class|const|let|var)"
_DECLARATION = r"\s*(?:export\s+)?(?:default\s+)?"
_BARE_ARROW = rf"{_DECLARATION}(?:const|let|var)?\s*{_ARROW}(?!\s*\{{)"
_KEYWORDS = {"const", "let", "var", "function", "new", "require", "import", "from", "as", "return"}
_INPUT = {"stdin", "readline", "readFileSync", "prompt", "document", "window"}


class JavaScript(Language):
    name = "JavaScript"
    suffixes: tuple[str, ...] = (".js", ".mjs", ".cjs")
    compiler = NODE
    # Node 18 does not tell a module from a script by its text.
    standards: tuple[str, ...] = ("as saved", "module")
    is_script = True
    trivial = "function rob(nums) { return nums[0] }"
    prose = (
        rf"//[^\n]*|/\*.*?\*/|{outline.STRING}|'(?:\\.|[^'\\\n])*'|`[^`]*`"
        r"|(?<=[(,=])\s?/(?:\\.|\[[^\]\n]*\]|[^/\n*])(?:\\.|\[[^\]\n]*\]|[^/\n])*/"  # a RegExp
    )
    definitions = (
        rf"{_NAME}{_TYPE}\s*[=:]\s*function\b\s*[\w$]*\s*{PARAMETERS}{_TYPE}",
        _ARROW,
        rf"(?<![\w$])(?P<name>[\w$]+)\s*{PARAMETERS}{_TYPE}",
    )
    scope = r"\b(?P<keyword>class|const|let|var|(?=module\.))\s*(?P<name>[\w$.]+)(?:\s*=|[\w\s.]*)"
    main = r"\bfunction\s+main\b|\b(stdin|readFileSync)\b"
    reads = r"\b(stdin|readFileSync|readSync|readline|createReadStream)\b"
    fault = r"(?m)^(\w*Error\b.*)"
    missing = r"Cannot find (module|package) .*"

    def code(self, text: str) -> str:
        code = super().code(text)
        code = blanked(code, (found.span() for found in _RESULT_TYPE.finditer(code)))
        return blanked(code, _bare_braces(code))

    def outline(self, source: Source) -> outline.Outline:
        found, code = super().outline(source), source.code
        for start, end in _statement_spans(code):  # an arrow function needs no braces
            if arrow := re.match(_BARE_ARROW, code[start:end]):
                owners = (arrow["owner"],) if arrow["owner"] else ()
                parameters = outline.required(arrow["parameters"])
                body = f"return {code[start + arrow.end() : end]}"
                function = Function(arrow["name"], owners, parameters, "", "", body, start, end)
                found.functions.append(function)
        functions = sorted(map(_by_its_body, found.functions), key=lambda each: each.start)
        return found._replace(functions=functions)

    def prepare(self, build: Workspace) -> None:
        source, text = build.source, build.source.text
        if function := build.function:
            statements = list(_statements(source))
            outermost = tuple(owner.partition(".")[0] for owner in function.owners[:1])
            kept = needed_statements(statements, function._replace(owners=outermost), _INPUT)
            spans = [(each.start, each.end) for each in statements if each not in kept]
            spans += [match.span() for match in re.finditer(_EXPORT, source.code)]
            text = blanked(text, [*spans, *_bare_braces(super().code(text))])
            home, call = json.dumps(str(build.home / source.path.name)), _call(source, function)
            text = harness("javascript_harness.js", source=text, home=home, call=call)
        build.write_copy(text)

    def compile_arguments(self, build: Workspace, standard: str, program: str) -> list[str]:
        if standard == "module":
            build.write("package.json", '{"type": "module"}')
        return ["--check", str(build.entry)]

    def command(self, build: Workspace, program: str) -> list[str]:
        return [*self._node(build), str(build.entry)]

    def _node(self, build: Workspace) -> list[str]:
        # Node trusts this flag: past the stack that it really has, it ends in a segmentation fault.
        granted = build.runner.stack_kilobytes
        stack = [f"--stack-size={min(granted * 7 // 8, _MOST_STACK)}"] if granted else []
        return [*self.find(build, NODE), *stack]


def _by_its_body(function: Function) -> Function:
    """A header runs back over statements that lack a semicolon, so its start says nothing."""
    start = function.end - 1 - len(function.body.removeprefix("return "))
    returns = re.search(r"\breturn\b[ \t]*[^\s;}]", function.body)
    return function._replace(start=start, tail="returns" if returns else "")


def _call(source: Source, function: Function) -> str:
    owner = ".".join(function.owners)
    if owner == "module" and function.name != "exports":
        owner = "module.exports"
    name = re.escape(owner)
    is_class = re.search(rf"\bclass\s+{name}\b|\b{name}\.prototype\b", source.code)
    if owner and is_class and "static" not in words(function.head):
        owner = f"new {owner}()"
    return f"{owner}.{function.call('coinsrowRow', 'coinsrowRow.length')}".lstrip(".")


def _statements(source: Source) -> Iterator[Statement]:
    for start, end in _statement_spans(source.code):
        code = source.code[start:end]
        inner = [f for f in source.outline.functions if start <= f.start < end]
        named = re.match(
            rf"{_DECLARATION}(?:(?:async\s+)?function[\s*]+|(?:class|enum|type|interface)\s+)([\w$]+)"
            r"|\s*(?:\w+\.)+prototype\.(\w+)",
            code,
        )
        declared = re.match(rf"{_DECLARATION}(?:const|let|var|import)\b(.*)", code, re.DOTALL)
        if named:
            binds = {named[1] or named[2]}
        elif declared:
            names = re.findall(r"(?:^|,)([^=,]*)", _outermost(declared[1]))
            binds = words(" ".join(names)) - _KEYWORDS
        else:
            binds = set(re.findall(r"^\s*([\w$]+)[\w$.]*\s*=(?!=)", code))
        substitutions = " ".join(re.findall(r"\$\{[^}]*", source.text[start:end]))
        is_export = re.match(r"\s*(module|exports)\b", code)
        is_definition = bool(named or (inner and binds and not is_export))
        mentions = words(code + substitutions) - (binds if declared or is_definition else set())
        yield Statement(start, end, binds, mentions, is_definition)


def _outermost(code: str) -> str:
    """Without what stands in brackets after the first equals sign."""
    names, equals, values = code.partition("=")
    while (shorter := re.sub(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}", "", values)) != values:
        values = shorter
    return names + equals + values


def _bare_braces(code: str) -> Iterator[tuple[int, int]]:
    """Those of a block that only keeps its names from the other files of a project."""
    for start, end in _statement_spans(code):
        if block := re.fullmatch(r"\s*(\{).*(\})\s*", code[start:end], re.DOTALL):
            yield from ((start + block.start(k), start + block.end(k)) for k in (1, 2))


def _statement_spans(code: str) -> Iterator[tuple[int, int]]:
    """At the top level. A line end parts two statements where JavaScript would add a semicolon."""
    start = depth = 0
    for mark in re.finditer(r"[()\[\]{};\n]", code):
        depth = max(0, depth + (mark[0] in "([{") - (mark[0] in ")]}"))
        if depth or mark[0] in ")]" or not (so_far := code[start : mark.end()].strip()):
            continue
        following = re.compile(r"\s*([\w$]*)").match(code, mark.end())
        word = following[1] if following else ""
        if mark[0] == "}":
            ends = bool(re.match(rf"{_DECLARATION}(async\s+)?(function|class)\b|\{{", so_far))
        else:
            is_open = re.search(r"([=*/%&|^<>,.?:!]|(?<![+-])[+-]|\belse)$", so_far[-9:])
            is_header = re.fullmatch(rf"(if|for|while)\s*{PARAMETERS}", so_far)
            ends = mark[0] == ";" or bool(word and not is_open and not is_header)
        if ends and word not in ("else", "catch", "finally", "extends"):
            yield start, mark.end()
            start = mark.end()
    yield start, len(code)
