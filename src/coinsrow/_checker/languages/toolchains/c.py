"""C."""

import re
import sys

from coinsrow._checker.judges.judge import Judge
from coinsrow._checker.languages.language import Language, Tool, harness, without_main
from coinsrow._checker.languages.reading import outline
from coinsrow._checker.languages.reading.outline import Function, Outline
from coinsrow._checker.languages.reading.source_file import Source
from coinsrow._checker.languages.workspace import Workspace

FLAGS = ("-O2", "-w", "-DONLINE_JUDGE")
_STACK = "0x20000000"  # bytes
_DIRECTIVE = r"#(?:\\\n|[^\n])*"
# The first branch of an #if is left to the compiler, so that a function is not seen twice.
_FIRST_BRANCH = r"#\s*if(?:(?!#\s*(?:if|endif)).)*?#\s*else\b"
_OWN_BOOL = re.compile(r"\bbool\s*;")  # the end of a typedef
_SIZE = re.compile(r"(?i)(size|count|cnt|len|length|\b[kmn]|\b(n_|num)\w*)$")  # of a list
_NAME = re.compile(r"(\w+)\s*(\[.*\])?$")  # in a declaration
_SCALARS = ("number", "word")


class C(Language):
    name = "C"
    suffixes: tuple[str, ...] = (".c",)
    compiler = Tool(("cc", "gcc", "clang"), "CC")
    standards: tuple[str, ...] = ("gnu2x", "gnu11", "gnu89")
    # Shifting into the sign is defined from C++20 on, so it is no finding.
    sanitizers = (
        *("-O0", "-g1", "-fsanitize=address,undefined"),
        *("-fno-sanitize=shift-base", "-fno-sanitize-recover=all"),
    )
    has_output_parameters = True
    trivial = "int rob(int *nums, int n) { return nums[0]; }"
    main = r"\bmain\s*\("
    reads = r"\b(cin|\w*scanf\w*|f?getc\w*|f?gets|f?read\w*|getline|stdin|i?fstream|f(re)?open)\b"
    fault = r"runtime error: (.*)|ERROR: (AddressSanitizer: \S+)"
    missing = r"fatal error: .*(No such file|file not found)"

    def outline(self, source: Source) -> Outline:
        code = outline.without_prose(source.code, f"{_FIRST_BRANCH}|{_DIRECTIVE}")
        found = outline.outline_by_braces(code, self.definitions, self.scope)
        # A header may span directives, which must stay if its function or class is left out.
        return Outline(
            [each._replace(start=_first_word(code, each.start)) for each in found.functions],
            [each._replace(start=_first_word(code, each.start)) for each in found.scopes],
        )

    def beside_a_driver(self, source: Source) -> tuple[str, str]:
        return source.path.name, without_main(source)

    def prepare(self, build: Workspace) -> None:
        build.write_copy(build.wanted_text())
        if build.function:
            text = self._harness(build, build.function)
            build.entry = build.write(f"harness{self.suffixes[0]}", text)

    def _harness(self, build: Workspace, function: Function) -> str:
        return harness(
            "c_harness.c",
            file=build.copy.name,
            element=re.sub(r"\bconst\b|\*|\w+\s*(\[.*\])?$", "", function.row),
            call=_call_and_print(function, build),
            stdbool="" if _OWN_BOOL.search(build.source.code) else "#include <stdbool.h>",
        )

    def compile_arguments(self, build: Workspace, standard: str, program: str) -> list[str]:
        flags = [f"-std={standard}", *FLAGS]
        flags += [word for folder in build.header_folders() for word in ("-iquote", str(folder))]
        # A file that is included must not be compiled again, nor may there be a second main.
        others = build.companions(lambda each: each.has_main or each.path.name in build.source.text)
        return [*flags, *map(str, [build.entry, *others]), "-o", program, *self._link_flags(build)]

    def _link_flags(self, build: Workspace) -> list[str]:
        """On macOS and Windows, the size of a program's stack is fixed when it is linked."""
        if sys.platform == "win32" and "msvc" in self.ask_compiler(build, "-dumpmachine").output:
            return [f"-Wl,/STACK:{_STACK}"]  # Clang for MSVC, which has no libm and no pthreads
        stack = {"darwin": [f"-Wl,-stack_size,{_STACK}"], "win32": [f"-Wl,--stack,{_STACK}"]}
        return ["-lm", "-pthread", *stack.get(sys.platform, [])]


def _first_word(code: str, start: int) -> int:
    return len(code) - len(code[start:].lstrip())


def _call_and_print(function: Function, build: Workspace) -> str:
    """A block for the harness. C has no tuples or lists, and so answers through pointers too."""
    names = {each: f"coinsrow_output_{k}" for k, each in enumerate(function.outputs)}
    steps = [f"{_type(p)} {name} = calloc(coinsrow_count + 1, 8);" for p, name in names.items()]
    given = names | {function.row: "coinsrow_row"}
    arguments = ", ".join(given.get(each, "coinsrow_count") for each in function.parameters)
    call, returned = f"{function.name}({arguments});", _type(f"{function.head} name")
    is_void, is_pointer = returned == "void", "*" in returned
    steps.append(call if is_void else f"{returned} coinsrow_returned = {call}")

    # From each declaration to an expression that points to what it holds.
    fields = _fields(returned, build.code_in_reach())
    pointers = fields | {p: "*" * (p.count("*") > 1) + name for p, name in names.items()}
    sizes = [pointer for each, pointer in pointers.items() if _SIZE.search(each)]
    results = [pointer for pointer in pointers.values() if pointer not in sizes]
    if not (is_void or fields):
        value = "coinsrow_returned" if is_pointer else "&coinsrow_returned"
        kinds = [kind for name, kind in build.judge.returns if name != "taken"]
        place = next((k for k, kind in enumerate(kinds) if (kind in _SCALARS) != is_pointer), None)
        if place is not None:
            results.insert(place, value)
        elif results:  # no number is asked for, so this one is the length of the list
            sizes.append(value)
    prints = _prints(results, (*sizes, "&coinsrow_count")[0], build.judge)
    return f"{{ {' '.join(steps)} {prints} }}"


def _prints(results: list[str], size: str, judge: Judge) -> str:
    remaining, prints = iter(results), []
    for name, kind in judge.returns:
        if not (result := size if name == "taken" else next(remaining, "")):
            break
        if kind in _SCALARS:
            prints.append(f"COINSROW_{'WORD' if name.startswith('wins') else 'NUMBER'}(*{result});")
        else:
            length = f"*{size}" if kind == "list" else "coinsrow_count"
            prints.append(f"COINSROW_LIST({result}, {length});")
    return ' COINSROW_TEXT(" "); '.join(prints)


def _fields(returned: str, code: str) -> dict[str, str]:
    """Those of the struct that is returned, if one is."""
    tag = re.escape(returned.strip("* ").rpartition(" ")[2])
    found = re.search(rf"\bstruct\s+{tag}\s*\{{([^{{}}]*)|\{{([^{{}}]*)\}}\s*{tag}\s*;", code)
    declarations = map(str.strip, re.split("[;,]", found[1] or found[2])) if found else ()
    owner = "coinsrow_returned->" if "*" in returned else "coinsrow_returned."
    return {
        each: ("" if "*" in each or name[2] else "&") + owner + name[1]
        for each in declarations
        if (name := _NAME.search(each))
    }


def _type(declaration: str) -> str:
    """`int chosen[]` and `int *chosen` both give `int *`."""
    pointer = _NAME.sub(lambda name: "*" * bool(name[2]), declaration)
    return re.sub(r"\b(static|inline|extern)\b", "", pointer).strip() or "int"
