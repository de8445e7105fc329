"""JavaScript."""

import json
import re
from collections.abc import Iterator

from coinsrow._checker.languages.language import Language, Tool, harness
from coinsrow._checker.languages.reading import outline
from coinsrow._checker.languages.reading.outline import PARAMETERS, Function, blanked, words
from coinsrow._checker.languages.reading.source_file import Source
from coinsrow._checker.languages.reading.trial_code import Statement, needed_statements
from coinsrow._checker.languages.workspace import Workspace

NODE = Tool(("node", "nodejs"), where=("-p", "process.execPath"), least="18")

_MOST_STACK = 60_000  # kilobytes
_TYPE = r"(?:\s*:[\w\s|<>\[\]]+?)?"  # TypeScript's `: number[]`, if it is there
# TypeScript's type of a result, if it is an object or a tuple.
_RESULT_TYPE = re.compile(r"(?<=\))\s*:\s*(\{[^{}]*\}|\[[^{}()=;]*\])(?=\s*(\{|=>))")
_NAME = (
    r"(?:\b(?P<owner>"
    r"module(?=\.exports\b)"  # module.exports.rob
    r"|exports"  # exports.rob
    r"|\w+(?=\.prototype\b)"  # Solution.prototype.rob
    r")(?:\.\w+)*?\.)?"
    r"(?<![\w$])(?P<name>[\w$]+)"  # rob
)
_ARROW = (
    rf"{_NAME}{_TYPE}\s*[=:]\s*"  # rob = or rob:
    r"(?:\(?(?P<parameters>(?<=\()[^()]*|[\w$]+)\)?)"  # (nums, n) or nums
    rf"{_TYPE}\s*=>"
)
_EXPORT = r"\bexport\s+(default\s+)?(?=function|class|const|let|var)"
_DECLARATION = r"\s*(?:export\s+)?(?:default\s+)?"
_BARE_ARROW = rf"{_DECLARATION}(?:const|let|var)?\s*{_ARROW}(?!\s*\{{)"  # with no braces after it
_NAMED_DEFINITION = (
    rf"{_DECLARATION}(?:"
    r"(?:async\s+)?function[\s*]+"  # function rob
    r"|(?:class|enum|type|interface)\s+"  # class Solution
    r")([\w$]+)"
    r"|\s*(?:\w+\.)+prototype\.(\w+)"  # Array.prototype.sum
)
_OPEN_ENDED = r"([=*/%&|^<>,.?:!]|(?<![+-])[+-]|\belse)$"  # a + or else, but not i++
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
        r"//[^\n]*|/\*.*?\*/"  # comments
        rf"|{outline.STRING}|'(?:\\.|[^'\\\n])*'|`[^`]*`"  # "a", 'a' or `a`
        r"|(?<=[(,=])\s?/"  # a RegExp, such as /[/]\s+/, starts where no division could
        r"(?:\\.|\[[^\]\n]*\]|[^/\n*])"  # its first item, which is no *
        r"(?:\\.|\[[^\]\n]*\]|[^/\n])*/"  # its other items
    )
    definitions = (
        # rob = function (nums)
        rf"{_NAME}{_TYPE}\s*[=:]\s*function\b\s*[\w$]*\s*{PARAMETERS}{_TYPE}",
        # rob = (nums) =>
        _ARROW,
        # function rob(nums), or the method rob(nums)
        rf"(?<![\w$])(?P<name>[\w$]+)\s*{PARAMETERS}{_TYPE}",
    )
    # class Solution, const solution = or module.exports =
    scope = (
        r"\b(?P<keyword>class|const|let|var|(?=module\.))"  # module.exports has no keyword
        r"\s*(?P<name>[\w$.]+)"
        r"(?:\s*=|[\w\s.]*)"  # = or extends Base
    )
    main = r"\bfunction\s+main\b|\b(stdin|readFileSync)\b"
    reads = r"\b(stdin|readFileSync|readSync|readline|createReadStream)\b"
    fault = r"(?m)^(\w*Error\b.*)"
    missing = r"Cannot find (module|package) .*"

    def code(self, text: str) -> str:
        code = super().code(text)
        code = blanked(code, (found.span() for found in _RESULT_TYPE.finditer(code)))
        return blanked(code, _bare_braces(code))

    def outline(self, source: Source) -> outline.Outline:
        found = super().outline(source)
        code = source.code
        for start, end in _statement_spans(code):  # an arrow function needs no braces
            if arrow := re.match(_BARE_ARROW, code[start:end]):
                owners = (arrow["owner"],) if arrow["owner"] else ()
                parameters = outline.required(arrow["parameters"])
                body = f"return {code[start + arrow.end() : end]}"
                function = Function(
                    arrow["name"], owners, parameters, body=body, start=start, end=end
                )
                found.functions.append(function)
        functions = sorted(map(_by_its_body, found.functions), key=lambda each: each.start)
        return found._replace(functions=functions)

    def prepare(self, build: Workspace) -> None:
        source = build.source
        text = source.text
        if function := build.function:
            statements = list(_statements(source))
            outermost = tuple(owner.partition(".")[0] for owner in function.owners[:1])
            kept = needed_statements(statements, function._replace(owners=outermost), _INPUT)
            spans = [(each.start, each.end) for each in statements if each not in kept]
            spans += [match.span() for match in re.finditer(_EXPORT, source.code)]
            text = blanked(text, [*spans, *_bare_braces(super().code(text))])
            home = json.dumps(str(build.home / source.path.name))
            call = _call(source, function)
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
    """Moves the function's start to its body, and notes whether it returns a value.

    A header runs back over statements that lack a semicolon, so its own start says nothing.
    """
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
        named = re.match(_NAMED_DEFINITION, code)
        declared = re.match(rf"{_DECLARATION}(?:const|let|var|import)\b(.*)", code, re.DOTALL)
        if named:
            binds = {named[1] or named[2]}
        elif declared:
            names = re.findall(r"(?:^|,)([^=,]*)", _outermost(declared[1]))  # of a = 1, b = 2
            binds = words(" ".join(names)) - _KEYWORDS
        else:
            binds = set(re.findall(r"^\s*([\w$]+)[\w$.]*\s*=(?!=)", code))  # a = 1 or a.b = 1
        # What `${...}` holds is code, but has been blanked out with the text around it.
        substitutions = " ".join(re.findall(r"\$\{[^}]*", source.text[start:end]))
        is_export = re.match(r"\s*(module|exports)\b", code)
        is_definition = bool(named or (inner and binds and not is_export))
        mentions = words(code + substitutions)
        if declared or is_definition:
            mentions -= binds
        yield Statement(start, end, binds, mentions, is_definition)


def _outermost(code: str) -> str:
    """Without what stands in brackets after the first equals sign."""
    names, equals, values = code.partition("=")
    while (shorter := re.sub(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}", "", values)) != values:
        values = shorter
    return names + equals + values


def _bare_braces(code: str) -> Iterator[tuple[int, int]]:
    """Where the braces are of a block that only hides its names from a project's other files."""
    for start, end in _statement_spans(code):
        if block := re.fullmatch(r"\s*(\{).*(\})\s*", code[start:end], re.DOTALL):
            yield from ((start + block.start(k), start + block.end(k)) for k in (1, 2))


def _statement_spans(code: str) -> Iterator[tuple[int, int]]:
    """At the top level. A line end parts two statements where JavaScript would add a semicolon."""
    start = depth = 0
    for found in re.finditer(r"[()\[\]{};\n]", code):
        symbol, end = found[0], found.end()
        if symbol in "([{":
            depth += 1
        elif symbol in ")]}":
            depth = max(0, depth - 1)
        if depth or symbol in ")]":
            continue
        so_far = code[start:end].strip()
        if not so_far:
            continue
        following = re.compile(r"\s*([\w$]*)").match(code, end)
        next_word = following[1] if following else ""
        if symbol == "}":  # it ends a function, a class or a bare block, but no expression
            ends = bool(re.match(rf"{_DECLARATION}(async\s+)?(function|class)\b|\{{", so_far))
        else:
            is_open = re.search(_OPEN_ENDED, so_far[-9:])
            is_header = re.fullmatch(rf"(if|for|while)\s*{PARAMETERS}", so_far)
            ends = symbol == ";" or bool(next_word and not is_open and not is_header)
        if ends and next_word not in ("else", "catch", "finally", "extends"):
            yield start, end
            start = end
    yield start, len(code)
