"""Rust."""

import re
import sys

from coinsrow._checker.languages.language import Language, Tool, as_utf8, harness
from coinsrow._checker.languages.reading.outline import PARAMETERS, blanked
from coinsrow._checker.languages.workspace import Workspace

# Where a project keeps the struct that LeetCode, and the harness, supply.
_SOLUTIONS_IMPORT = r"(\bpub\s+)?\buse\s+(crate|super)::(\w+::)*(Solution|\*)\s*;"


class Rust(Language):
    name = "Rust"
    suffixes = (".rs",)
    compiler = Tool(("rustc",), where=("--print", "sysroot"))
    standards = ("2024", "2021", "2018", "2015")
    trivial = "fn rob(nums: Vec<i32>) -> i32 { nums[0] }"
    # fn rob<T>(nums: &[T]) -> T
    definitions = (rf"\bfn\s+(?P<name>\w+)\s*(?:<[^()]*>)?{PARAMETERS}[^;=]*",)
    scope = r"\b(?P<keyword>impl|mod)\s+(?:\w+\s+for\s+)?(?P<name>\w+)"  # impl Rob for Solution
    main = r"\bfn\s+main\s*\("
    reads = r"\b(stdin|input!|File|read_to_string)"
    row_type = r":[&\s]*(mut\s+)?(Vec<|\[)[iu](\d+|size)[>\]]$"  # : Vec<i32> or : &mut [usize]
    answer_type = r"->\s*([iu](\d+|size)|bool)"
    fault = r"panicked at (?:'(.*)', |.*:\n(.*))"  # the message is quoted, or on the next line
    thread_fault = r"(?m)^thread '(?!main').* panicked at"
    missing = r"E0432|E0433|E0463|E0583"  # an import, path, crate or module that is not found

    def prepare(self, build: Workspace) -> None:
        text = as_utf8(build.wanted_text())
        code = build.source.code
        if function := build.function:
            imports = re.finditer(rf"(?m)^{_SOLUTIONS_IMPORT}", code)
            text = blanked(text, (match.span() for match in imports))
            path = "".join(f"{owner}::" for owner in function.owners)
            definition = code[function.start : function.end]
            if re.search(r"\(\s*&?\s*(mut\s+)?self\b", definition):
                path = f"{'::'.join(function.owners)} {{}}."  # Solution {}.rob(row)
            row = "&mut row" if "&" in function.row else "row"
            call = f"self::{path}{function.call(row, 'count as _')}"  # past the harness's own names
            if fields := _fields(function.tail.removeprefix("->").strip(), code):
                call = f"{{ let it = {call}; ({', '.join(f'it.{each}' for each in fields)}) }}"
            text = harness("rust_harness.rs", source=text, call=call)
        build.write_copy(text)

    def compile_arguments(self, build: Workspace, standard: str, program: str) -> list[str]:
        flags = ["--edition", standard, "-O", "--cfg", "ONLINE_JUDGE", "--cap-lints", "allow"]
        if sys.platform == "darwin":
            flags.append("-Clink-arg=-Wl,-stack_size,0x20000000")
        return [*flags, "--error-format", "short", str(build.entry), "-o", program]


def _fields(name: str, code: str) -> list[str]:
    """The fields of this struct, which cannot be printed whole unless its author asked for that."""
    struct = re.search(rf"\bstruct\s+{re.escape(name)}\s*\{{([^}}]*)", code)
    if not struct:
        return []
    return re.findall(r"(?<![\w:])(\w+)\s*:(?!:)", struct[1])  # total:, but not std::vec
