"""Go."""

import re
from pathlib import Path

from coinsrow._checker.languages.language import Language, Tool, as_utf8, harness, without_main
from coinsrow._checker.languages.reading.outline import C_PROSE, PARAMETERS, blanked, words
from coinsrow._checker.languages.reading.source_file import Source
from coinsrow._checker.languages.workspace import Workspace

# LeetCode imports these unasked.
_PACKAGES = (
    *("bytes", "cmp", "container/heap", "container/list", "fmt", "maps", "math", "math/big"),
    *("math/bits", "math/rand", "slices", "sort", "strconv", "strings"),
)
_IMPORTS = r'\bimport\s*(\([^)]*\)|[\w.]*\s*"[^"]*")'
# Built in from Go 1.21 on.
_EXTREME = """
func NAME[T ~int | ~int32 | ~int64 | ~uint | ~uint32 | ~uint64 | ~float64](best T, rest ...T) T {
	for _, each := range rest {
		if each SIGN best {
			best = each
		}
	}
	return best
}
"""


class Go(Language):
    name = "Go"
    suffixes = (".go",)
    compiler = Tool(("go",), where=("env", "GOROOT"), least="1.18")
    needs_a_cache = True
    trivial = "func rob(nums []int) int { return nums[0] }"
    prose = rf"{C_PROSE}|`[^`]*`"
    definitions = (
        r"\b(?P<keyword>func)\s*"
        r"(?:\(\s*\w*[\s*]+(?P<owner>\w+)\s*\))?"  # (s *Solution)
        r"\s*(?P<name>\w+)"  # rob
        rf"(?:\[[^\]]*\])?{PARAMETERS}[^\n]*",  # [T any](nums []T) T
    )
    main = r"\bfunc\s+main\s*\("
    reads = r"\b(Stdin|Scan\w*|Open\w*|ReadFile)\b"
    row_type, answer_type = r"^\w+\s*\[\]u?int\d*$", r"\(?(\w+\s+)?(u?int\d*|bool)\)?"
    fault = r"(?m)^(?:panic|fatal error): (.*)"
    missing = r"no required module|cannot find package|is not in (GOROOT|std)"

    def environment(self, build: Workspace) -> dict[str, str]:
        if not (sandbox := build.runner.sandbox):
            return super().environment(build)
        # C could #include another's code from the cache, and Go's threads grow with the processors.
        confined = {"GOCACHE": str(sandbox.cache), "CGO_ENABLED": "0", "GOMAXPROCS": "4"}
        return super().environment(build) | confined

    def beside_a_driver(self, source: Source, driver: Source) -> tuple[str, str]:
        return source.path.name, without_main(source)

    def prepare(self, build: Workspace) -> None:
        text, function = as_utf8(build.wanted_text()), build.function
        build.write_copy(self._as_main(text) if function else text)
        for module in build.folder.rglob("go.mod"):
            if module.is_file() and build.place.is_relative_to(module.parent):
                self._fit_to_compiler(module, build)
        for other in _package(build):
            other.write_text(self._as_main(as_utf8(other.read_text("utf-8", "replace"))), "utf-8")
        if function:
            instance = "".join(f"new({owner})." for owner in function.owners)
            call = instance + function.call("coinsrowRow", "coinsrowCount")
            element = function.row.rpartition("]")[2]
            text = harness("go_harness.go", element=element, call=call)
            code = self.code(build.wanted_text()) + build.code_in_reach(own=False)
            for name, sign in (("max", ">"), ("min", "<")):
                if not re.search(rf"(?m)^\s*func\s+{name}\b|^(var|const)\s+{name}\b", code):
                    text += _EXTREME.replace("NAME", name).replace("SIGN", sign)
            build.entry = build.write("harness.go", text)

    def _fit_to_compiler(self, module: Path, build: Workspace) -> None:
        """go.mod names the author's version of Go, which an older one would refuse or download."""
        text = re.sub(rb"(?m)^\s*(go|toolchain)\s.*", b"", module.read_bytes())
        module.write_bytes(text)
        if version := re.search(r"\d+\.\d+", self.ask_compiler(build, "env", "GOVERSION").output):
            module.write_bytes(text + f"\ngo {version[0]}\n".encode())

    def _as_main(self, text: str) -> str:
        """In package main, and importing just what it uses, which is all that Go allows."""
        code = self.code(text)
        spans = [match.span() for match in re.finditer(rf"\bpackage\s+\w+;?|{_IMPORTS};?", code)]
        given = re.findall(r'([\w.]*)[ \t]*"([^"]+)"', " ".join(text[a:b] for a, b in spans))
        code = blanked(code, spans)
        used = set(re.findall(r"(?<![\w.])(\w+)\.[A-Z]", code))
        declared = words(re.sub(r"\w+\.(?=[A-Z])", "", code))  # a package never stands alone
        paths = {path.rpartition("/")[2]: path for path in _PACKAGES}
        paths = {name: path for name, path in paths.items() if name not in declared}
        for name, path in given:
            paths[path.rpartition("/")[2] if name in ("", "import") else name] = path
        imports = "".join(f'import {name} "{paths[name]}"; ' for name in sorted(used & set(paths)))
        return f"package main; {imports}{blanked(text, spans)}"

    def compile_arguments(self, build: Workspace, standard: str, program: str) -> list[str]:
        files = sorted(map(str, {build.copy, build.entry, *_package(build)}))
        return ["build", "-tags", "ONLINE_JUDGE", "-o", program, *files]


def _package(build: Workspace) -> list[Path]:
    """The other files of the entry's own package. Go finds the module's other packages itself."""
    others = build.companions(lambda other: other.has_main)
    return [path for path in others if path.parent == build.copy.parent]
