"""A solution as its author saved it, and how its language is read."""

import re
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from coinsrow._checker.checking.submission import UnusableError
from coinsrow._checker.languages.reading import outline
from coinsrow._checker.languages.reading.outline import PARAMETERS, Function, Outline, words
from coinsrow._checker.verdict import NOT_RUN

USE_A_COMMAND = "build it yourself, and give `stress` the command that runs it as -- COMMAND"
HEADERS = (".h", ".hh", ".hpp", ".hxx")

_LARGEST = 1 << 20  # bytes
_NOT_OF_NUMBERS = re.compile(
    r"(?i)str|char|node|bool|pair|map|set\b"  # vector<string> or TreeNode*
    r"|\]\s*\["  # int[][]
    r"|\*\s*\*"  # int**
    r"|<.*<|<.*\["  # vector<vector<int>> or List<int[]>
)
_INTEGER = re.compile(r"(?i)\b(\w*int\w*|long|short|u?ll|\w*size\w*|[iu]\d+|number)\b")


class Syntax:
    is_script = False
    has_output_parameters = False  # pointers, through which a function may give a list

    # Patterns for its code. `outline_by_braces` explains `definitions` and `scope`.
    prose: str = outline.C_PROSE  # comments and literals
    definitions: tuple[str, ...] = (
        (
            r"(?:\b(?P<owner>\w+)\s*::\s*)?"  # Solution::
            rf"\b(?P<name>\w+)\s*{PARAMETERS}"  # rob(int* nums, int n)
            r"(?:[\w\s,.<>&\[\]-]|::)*"  # const, throws IOException or -> int
        ),
    )
    scope: str = r"(?P<keyword>(?!))(?P<name>)"  # by default there is none
    main: str  # the sign of a whole program
    reads: str  # any way to read the input
    row_type = answer_type = ""  # where types follow names, as in Go and Rust

    def code(self, text: str) -> str:
        return outline.without_prose(text, self.prose)

    def outline(self, source: "Source") -> Outline:
        return outline.outline_by_braces(source.code, self.definitions, self.scope)

    def takes_a_row(self, function: Function) -> bool:
        """Whether `function.row` could be a row of integers."""
        if self.is_script:
            return _is_used_as_a_row(function)
        if self.row_type:
            return bool(re.search(self.row_type, function.row))
        kind = re.sub(r"\w+(?=[\s\[\]]*$)", "", function.row)
        is_number = _INTEGER.search(kind) or outline.is_count(function.row)
        is_plain = is_number and not re.search(r"[\[<*]", kind)
        return not (is_plain or _NOT_OF_NUMBERS.search(kind))

    def returns(self, function: Function, several: bool) -> bool:
        """Whether it may give a list, a string or a tuple; or, if not `several`, one answer."""
        if self.is_script:
            return function.tail == "returns"
        if self.answer_type:
            is_one = bool(re.fullmatch(self.answer_type, function.tail))
            return bool(function.tail) and is_one != several
        if not several:
            kind = re.sub(r"@\w+|template\s*<.*?>", "", function.head).strip()
            return bool(kind) and not re.search(r"\bvoid\b|[\[<*]|(?i:string)", kind)
        is_void = re.search(r"\b(void|record)\b", function.head) and "*" not in function.head
        is_number = re.search(r"\b(int|long|bool|boolean|Integer|Long)$", function.head)
        return bool(self.has_output_parameters and function.outputs) or not (is_void or is_number)


class Source:
    """If several files belong together, `root` is their folder and `siblings` are their sources."""

    is_driver = False  # the teacher's, so that the siblings are the solution
    replaced = ""  # of a driver: the student's file that had its name

    def __init__(
        self, path: Path, name: str, syntax: Syntax, root: Path | None, siblings: Sequence["Source"]
    ) -> None:
        self.path, self.name, self.suffix = path, name, path.suffix.lower()
        self.title = name  # in messages
        self.syntax, self.root, self.siblings = syntax, root, siblings
        self.text = _read(path, name)
        self.lines = self.text.split("\n")
        self.code = syntax.code(self.text)  # without its comments and the insides of its literals
        self.outline = syntax.outline(self)
        self.has_main = bool(re.search(syntax.main, self.code))

    def line_of(self, place: int) -> int:
        return self.text.count("\n", 0, place) + 1

    @property
    def reads_input(self) -> bool:
        return any(re.search(self.syntax.reads, each.code) for each in (self, *self.companions))

    @cached_property
    def companions(self) -> list["Source"]:
        """The siblings in its language that define a name which it uses and lacks."""
        kin = [each for each in self.siblings if each.syntax is self.syntax]
        chosen, defined = [self], self.defined()
        for user in chosen:
            used = words(user.code)
            for other in kin:
                if other not in chosen and other.defined() & used - defined:
                    chosen.append(other)
                    defined |= other.defined()
        return chosen[1:]

    def defined(self) -> set[str]:
        """The outermost names, and those of methods that stand outside their class."""
        classes = {scope.name for scope in self.outline.scopes if not scope.owners}
        functions = self.outline.functions
        return classes | {f.name for f in functions if not set(f.owners) & classes} - {"main"}


def _is_used_as_a_row(function: Function) -> bool:
    """Where no types are declared: the parameter is indexed, measured, run through or passed on."""
    name = re.escape(re.split(r"[\s:]", function.row)[0])
    uses = (
        rf"\b{name}\s*[\[.]"  # nums[0] or nums.length
        rf"|\b(in|of)\s+{name}\b"  # for x in nums
        rf"|\w\(([^()]*,\s*)?(\.\.\.)?{name}\s*[,)]"  # len(nums) or Math.max(0, ...nums)
    )
    other_uses = (
        rf"\b{name}\[[^\[\]]*\]\["  # grid[i][j]
        rf"|\b{name}\.(left|val|next)\b"  # the node of a tree or a list
    )
    is_no_row = re.search(other_uses, function.body) or outline.is_count(function.row)
    return bool(re.search(uses, function.body)) and not is_no_row


def refusal(name: str, cause: str) -> UnusableError:
    return UnusableError(NOT_RUN, f"{name!r} {cause}")


def _read(path: Path, name: str) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST + 1)
    except OSError as error:
        raise UnusableError(NOT_RUN, f"{name!r}: {error.strerror}") from None
    if len(data) > _LARGEST:
        raise refusal(name, f"is longer than {_LARGEST:,} bytes")
    if data.startswith(rb"{\rtf"):
        raise refusal(name, "was saved as rich text (RTF); save it as plain text")
    if b"\0" in data:
        raise refusal(name, "is UTF-16 or binary; save it as UTF-8")
    # Bytes of any other encoding pass through to the compiler as they are.
    return re.sub(r"\r\n?", "\n", data.decode("utf-8-sig", errors="surrogateescape"))
