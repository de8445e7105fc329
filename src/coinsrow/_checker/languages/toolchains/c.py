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
_DIRECTIVE = r"#(?:\\\n|[^\n])*"  # with the lines that a backslash joins to it
# The first branch of an #if is left to the compiler, so that a function is not seen twice.
_FIRST_BRANCH = r"#\s*if(?:(?!#\s*(?:if|endif)).)*?#\s*else\b"
_OWN_BOOL = re.compile(r"\bbool\s*;")  # the end of a typedef
# A declaration whose name is that of a list's length: returnSize, k or num_taken.
_SIZE = re.compile(r"(?i)(size|count|cnt|len|length|\b[kmn]|\b(n_|num)\w*)$")
_NAME = re.compile(r"(?P<name>\w+)\s*(?P<brackets>\[.*\])?$")  # which ends a declaration
_SCALARS = ("number", "word")


class C(Language):
    name = "C"
    suffixes: tuple[str, ...] = (".c",)
    compiler = Tool(("cc", "gcc", "clang"), "CC")
    standards: tuple[str, ...] = ("gnu2x", "gnu11", "gnu89")
    # Shifting into the sign is defined from C++20 on, so it is no finding.
    sanitizers = (
        "-O0",
        "-g1",
        "-fsanitize=address,undefined",
        "-fno-sanitize=shift-base",
        "-fno-sanitize-recover=all",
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

    def beside_a_driver(self, source: Source, driver: Source) -> tuple[str, str]:
        return source.path.name, without_main(source)

    def prepare(self, build: Workspace) -> None:
        build.write_copy(build.wanted_text())
        if build.function:
            text = self._harness(build, build.function)
            build.entry = build.write(f"harness{self.suffixes[0]}", text)

    def _harness(self, build: Workspace, function: Function) -> str:
        # Of `const long nums[]` or `long *nums`, only `long` is left.
        element_type = re.sub(r"\bconst\b|\*|\w+\s*(\[.*\])?$", "", function.row)
        return harness(
            "c_harness.c",
            file=build.copy.name,
            element=element_type,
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
    """The first place from `start` on that is not blank."""
    return len(code) - len(code[start:].lstrip())


def _call_and_print(function: Function, build: Workspace) -> str:
    """A block for the harness. C has no tuples or lists, and so answers through pointers too."""
    names = {each: f"coinsrow_output_{k}" for k, each in enumerate(function.outputs)}
    steps = [f"{_type(p)} {name} = calloc(coinsrow_count + 1, 8);" for p, name in names.items()]
    given = names | {function.row: "coinsrow_row"}
    arguments = ", ".join(given.get(each, "coinsrow_count") for each in function.parameters)
    call = f"{function.name}({arguments});"
    returned = _type(f"{function.head} name")
    is_void = returned == "void"
    is_pointer = "*" in returned
    steps.append(call if is_void else f"{returned} coinsrow_returned = {call}")

    # From each declaration to an expression that points to what it holds.
    fields = _fields(returned, build.code_in_reach())
    pointers = dict(fields)
    for parameter, name in names.items():
        is_double_pointer = parameter.count("*") > 1
        pointers[parameter] = f"*{name}" if is_double_pointer else name
    sizes = [pointer for each, pointer in pointers.items() if _SIZE.search(each)]
    results = [pointer for pointer in pointers.values() if pointer not in sizes]
    if not (is_void or fields):
        value = "coinsrow_returned" if is_pointer else "&coinsrow_returned"
        kinds = [kind for name, kind in build.judge.returns if name != "taken"]
        # What is returned is the first list that is asked for if it is a pointer, and otherwise
        # the first scalar.
        is_list = [kind not in _SCALARS for kind in kinds]
        if is_pointer in is_list:
            results.insert(is_list.index(is_pointer), value)
        elif results:  # no number is asked for, so this one is the length of the list
            sizes.append(value)
    size = sizes[0] if sizes else "&coinsrow_count"
    prints = _prints(results, size, build.judge)
    return f"{{ {' '.join(steps)} {prints} }}"


def _prints(results: list[str], size: str, judge: Judge) -> str:
    """Statements that print the answer. Each result, and `size`, is an expression for a pointer."""
    remaining = iter(results)
    prints = []
    for name, kind in judge.returns:
        result = size if name == "taken" else next(remaining, "")
        if not result:
            break
        if kind in _SCALARS:
            macro = "COINSROW_WORD" if name.startswith("wins") else "COINSROW_NUMBER"
            prints.append(f"{macro}(*{result});")
        else:
            length = f"*{size}" if kind == "list" else "coinsrow_count"
            prints.append(f"COINSROW_LIST({result}, {length});")
    return ' COINSROW_TEXT(" "); '.join(prints)


def _fields(returned: str, code: str) -> dict[str, str]:
    """If a struct is returned: an expression that points to each field, by its declaration."""
    tag = re.escape(returned.strip("* ").rpartition(" ")[2])
    struct = re.search(
        rf"\bstruct\s+{tag}\s*\{{([^{{}}]*)"  # struct Plan { ...
        rf"|\{{([^{{}}]*)\}}\s*{tag}\s*;",  # typedef struct { ... } Plan;
        code,
    )
    if not struct:
        return {}
    owner = "coinsrow_returned->" if "*" in returned else "coinsrow_returned."
    pointers = {}
    for declaration in map(str.strip, re.split("[;,]", struct[1] or struct[2])):
        if declared := _NAME.search(declaration):
            field = owner + declared["name"]
            is_pointer = "*" in declaration or declared["brackets"]
            pointers[declaration] = field if is_pointer else f"&{field}"
    return pointers


def _type(declaration: str) -> str:
    """`int chosen[]` and `int *chosen` both give `int *`."""
    pointer = _NAME.sub(lambda declared: "*" if declared["brackets"] else "", declaration)
    return re.sub(r"\b(static|inline|extern)\b", "", pointer).strip() or "int"
