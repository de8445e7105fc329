"""C++."""

import re

from coinsrow._checker.languages.language import Tool, harness
from coinsrow._checker.languages.precompiled import precompiled_header
from coinsrow._checker.languages.reading.outline import Function
from coinsrow._checker.languages.toolchains.c import FLAGS, C
from coinsrow._checker.languages.workspace import Workspace

# The standard headers, by the value of __cplusplus from which they may be included.
_HEADERS = {
    0: """algorithm array atomic bitset cassert cctype cerrno cfloat chrono cinttypes climits cmath
        complex condition_variable csignal cstdarg cstddef cstdint cstdio cstdlib cstring ctime
        cwchar cwctype deque exception forward_list fstream functional future initializer_list
        iomanip iostream iterator limits list locale map memory mutex numeric queue random ratio
        regex set sstream stack stdexcept string thread tuple type_traits typeinfo unordered_map
        unordered_set utility valarray vector""",
    201703: "any charconv optional string_view variant",
    202002: "bit compare concepts numbers ranges span",
}


class Cpp(C):
    name = "C++"
    suffixes = (".cpp", ".cc", ".cxx", ".c++")
    compiler = Tool(("c++", "g++", "clang++"), "CXX")
    # C++17 comes first, as it takes most solutions and its headers compile in half the time.
    # More compilers know C++26, 23 and 20 by their working names.
    standards = ("gnu++17", "gnu++2c", "gnu++2b", "gnu++2a", "gnu++14")
    scope = (
        r"\b(?P<keyword>class|struct|namespace|extern)\b\s*(?P<name>\w*)"  # class Solution
        r"[^()=]*"  # final : public Base
    )
    has_output_parameters = False

    def _harness(self, build: Workspace, function: Function) -> str:
        owner, declaration = "::".join(function.owners), ""
        keywords = {scope.name: scope.keyword for scope in build.source.outline.scopes}
        instance = f"coinsrow::fresh<{owner}>()->"
        if not owner or keywords.get(function.owners[-1]) == "namespace":
            instance = f"{owner}::"
        elif not re.search(rf"\b(class|struct)\s+{function.owners[-1]}\b", build.code_in_reach()):
            method = f"{function.head} {function.name}({', '.join(function.parameters)})"
            declaration = f"struct {owner} {{ {method}; }};"  # InterviewBit keeps this part
        call = instance + function.call("coinsrow_row", "coinsrow_count")
        return harness("cpp_harness.cpp", file=build.copy.name, declaration=declaration, call=call)

    def compile_arguments(self, build: Workspace, standard: str, program: str) -> list[str]:
        supplied = build.fresh_folder("coinsrow_supplied")
        (supplied / "bits").mkdir()
        (supplied / "bits/stdc++.h").write_text(all_headers())
        return [*super().compile_arguments(build, standard, program), "-idirafter", str(supplied)]

    def sharing(self, build: Workspace, standard: str, flags: tuple[str, ...]) -> list[str]:
        if standard != self.standards[0] or not (build.function or "stdc++" in build.source.text):
            return []
        command = (*self.find(build), f"-std={standard}", *FLAGS, "-pthread", *flags)
        folder = precompiled_header(build.runner, command)
        return ["-I", str(folder)] if folder else []


def all_headers() -> str:
    """A library may lack a header even where the compiler takes its standard."""
    include = "#if __cplusplus >= {0}L && __has_include(<{1}>)\n#include <{1}>\n#endif\n"
    lines = (include.format(since, name) for since in _HEADERS for name in _HEADERS[since].split())
    return harness("cpp_library.h", includes="".join(lines))
