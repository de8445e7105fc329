"""Java."""

import re
import sys
from pathlib import Path

from coinsrow._checker.languages.language import Language, Tool, as_utf8, harness
from coinsrow._checker.languages.reading.outline import C_PROSE, Function, blanked, words
from coinsrow._checker.languages.reading.source_file import Source
from coinsrow._checker.languages.workspace import Workspace

_IMPORTED = ("io", "math", "util", "util.function", "util.stream")  # by judges, unasked
_IMPORT = re.compile(
    r"\bimport\s+(?:static\s+)?"
    r"((?:module\s+)?[\w.]+?)"  # java.util, or module java
    r"\.([\w*]+)\s*;"  # .List or .*
)
_PACKAGE = re.compile(r"\bpackage\s+([\w.\s]+);")
_CLASSES = "coinsrow_classes"
_WRAPPER = "CoinsrowWrapper"  # the class around methods that have none


class Java(Language):
    name = "Java"
    suffixes = (".java",)
    # JDK 8 gives the folder of the JRE within it.
    compiler = Tool(
        ("javac",),
        where=("-J-XshowSettings:properties", "-version"),
        home=r"(?m)java\.home = (.+?)(.jre)?$",
        least="JDK 8",
    )
    trivial = "class Solution { int rob(int[] nums) { return nums[0]; } }"
    prose = rf'""".*?"""|{C_PROSE}'
    scope = r"\b(?P<keyword>class|interface|enum)\s+(?P<name>\w+)[^()=]*"
    main = r"\bvoid\s+main\s*\("
    reads = r"\bSystem\s*\.\s*(in|console)\b|\b(readln|FileDescriptor|File\w*)\b"
    fault = r'(?m)^(?:Exception in thread ".*?" |Caused by: )?([\w.$]+(?:Exception|Error)\b.*)'
    thread_fault = r'(?m)^Exception in thread "'
    our_frames = r"(?m)^\tat (coinsrow|\S*\.reflect)\..*\n"
    missing = r"package \S+ does not exist"

    def beside_a_driver(self, source: Source, driver: Source) -> tuple[str, str]:
        """An editor adds a package unasked. It goes, unless the student's own files import it."""
        public, package, text = _public_class(source), _PACKAGE.search(source.code), source.text
        if package and not _PACKAGE.search(driver.code):
            imports = (line[1] for each in source.siblings for line in _IMPORT.finditer(each.code))
            if package[1].strip() not in imports:
                text = blanked(text, [package.span()])
        return f"{public}.java" if public else source.path.name, text

    def prepare(self, build: Workspace) -> None:
        source, text = build.source, as_utf8(build.wanted_text())
        code, is_compact = self.code(text), _is_compact(build)
        package, imports = _PACKAGE.search(code), list(_IMPORT.finditer(code))
        names = words(_IMPORT.sub("", code))
        dropped = [each for each in imports if _is_dropped(each, names, bool(build.function))]
        text = blanked(text, (each.span() for each in dropped))

        body = max((each.end() for each in (package, *imports) if each), default=0)
        opening = f" class {_WRAPPER} {{ "
        unasked = "".join(f"import java.{name}.*; " for name in _IMPORTED)
        build.insertions = (opening, unasked)
        if is_compact:
            text = f"{text[:body]}{opening}{text[body:]}\n}}"
        if is_compact or build.function or dropped:
            top = package.end() if package else 0
            text = text[:top] + unasked + text[top:]
        declared = {each[2] for each in imports if each not in dropped}
        declared |= set(re.findall(r"\b(?:class|record)\s+(\w+)", build.code_in_reach()))
        for name in sorted({"Pair", "IO"} & names - declared):
            text += "\n" + harness(f"java_{name.lower()}.java")

        build.write_copy(text, stem=(not is_compact and _public_class(source)) or "Submitted")
        build.entry = build.write("CoinsrowHarness.java", harness("java_harness.java"))
        for other in build.companions():
            other.write_text(other.read_text("utf-8-sig", "replace"), "utf-8")

    def compile_arguments(self, build: Workspace, standard: str, program: str) -> list[str]:
        flags = ["-J-XX:-UsePerfData", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"]
        files = sorted(map(str, {build.copy, build.entry, *build.companions()}))
        classes = str(build.fresh_folder(_CLASSES))  # JDK 8 does not make it
        return [*flags, "-encoding", "UTF-8", "-nowarn", "-cp", classes, "-d", classes, *files]

    def command(self, build: Workspace, program: str) -> list[str]:
        flags = ["-Xss64m", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-DONLINE_JUDGE=true"]
        if sys.platform == "win32":  # where the whole first heap counts, used or not
            flags.append("-Xms8m")
        start = build.function or _main(build)
        owners = (_WRAPPER, *start.owners) if _is_compact(build) else start.owners
        package = _PACKAGE.search(build.source.code)
        name = ("".join(package[1].split()) + "." if package else "") + "$".join(owners)
        call = ["coinsrow.CoinsrowHarness", name, start.name, str(len(start.parameters))]
        javac = Path(self.find(build)[0])  # the `java` on the path may be an older one
        return [str(javac.with_stem("java")), *flags, "-cp", str(build.folder / _CLASSES), *call]


def _public_class(source: Source) -> str | None:
    """javac wants the file named for it."""
    for scope in source.outline.scopes:
        header = source.code[scope.start : scope.end].partition("{")[0]
        if not scope.owners and "public" in words(header):
            return scope.name
    return None


def _is_compact(build: Workspace) -> bool:
    """Methods outside any class: Java 25 allows them, and people save a judge's method alone."""
    functions = build.source.outline.functions
    return any(not each.owners and "record" not in words(each.head) for each in functions)


def _is_dropped(line: re.Match[str], names: set[str], is_function: bool) -> bool:
    """An import of what is supplied here, or of what only a function's trial code used."""
    if line[1].startswith("module") or line[0].endswith("javafx.util.Pair;"):
        return True
    is_foreign = not line[1].startswith(("java.", "javax."))
    is_for_tests = bool(re.search("junit|testng|assertj|hamcrest", line[1]))
    return is_function and is_foreign and (is_for_tests or line[2] not in {*names, "*"})


def _main(build: Workspace) -> Function:
    mains = [each for each in build.source.outline.functions if each.name == "main"]
    none = Function("main", ("Main",), ())
    return min(mains, key=lambda main: "static" not in main.head, default=none)
