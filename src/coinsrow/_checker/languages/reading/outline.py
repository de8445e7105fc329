"""The functions and classes of a source file, known well enough to call one."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

STRING = r'"(?:\\.|[^"\\\n])*"'  # "a \"b\""
# Prose is the text of a file that is no code: its comments and literals.
C_PROSE = (
    r"//[^\n]*"  # // a comment
    r"|/\*.*?\*/"  # /* a comment */
    rf"|{STRING}"
    r"|'(?:\\.|[^'\\])'"  # 'a' or '\n'
)
PARAMETERS = r"\((?P<parameters>(?:[^()]|\([^()]*\))*)\)"  # (a, b = f(1)), nested once at most

_LONGEST_HEADER = 1000  # characters before a brace that are looked at
_COUNT_NAME = re.compile(
    r"""
    _* (
        n | num | sz | count
        | num_? \w+                             # num_houses or numCoins
        | (\w* _)? (n | size | len | length)    # size or row_n
        | \w+ (size | len | length)             # numsSize
    )
    """,
    re.IGNORECASE | re.VERBOSE,
)
_PARAMETER = re.compile(
    r"""
    (?:
        [^,<\[({]
        # A comma in brackets does not end a parameter.
        | < [^>]* >       # map<int, int>
        | \[ [^\]]* \]    # dict[int, int]
        | \( [^)]* \)
        | \{ [^}]* \}
    )+
    """,
    re.VERBOSE,
)
_NEEDS_NO_ARGUMENT = re.compile(
    r"""
    =                                      # memo = None
    | \? \s* :                             # memo?: number[]
    | ^ (& | mut[ ] | &mut[ ])? self \b    # &self
    | ^ \.\.\.                             # ...rest
    | ^ (void)? $                          # f(void) or f()
    """,
    re.VERBOSE,
)
_KEYWORDS = {"if", "for", "while", "switch", "catch", "function", "with"}


class Function(NamedTuple):
    name: str
    owners: tuple[str, ...]  # the classes and namespaces around it, outermost first
    parameters: tuple[str, ...]  # that a call must give, as written
    head: str = ""  # what stands before the name
    tail: str = ""  # what stands before the body; in a script, "returns" if a value is returned
    body: str = ""
    start: int = 0
    end: int = 0

    def __str__(self) -> str:
        return ".".join((*self.owners, self.name))

    @property
    def row(self) -> str:
        """The parameter that takes the row. Any other takes its length."""

        def likeness_to_a_row(parameter: str) -> tuple[bool, bool]:
            is_container = bool(re.search(r"[\[<*]", parameter))  # int a[], vector<int> a, int *a
            return is_container, not is_count(parameter)

        return max(self.parameters, key=likeness_to_a_row)

    @property
    def outputs(self) -> list[str]:
        """In C, the pointers beside the row, to which it may write."""
        return [each for each in self.parameters if each != self.row and re.search(r"[*\[]", each)]

    def call(self, row: str, count: str) -> str:
        """The code that calls it, given the expressions for the row and its length."""
        arguments = (row if each == self.row else count for each in self.parameters)
        return f"{self.name}({', '.join(arguments)})"

    def mentions(self, name: str) -> bool:
        return bool(re.search(rf"\b{re.escape(name)}\b", self.body))


class Scope(NamedTuple):
    """A class, a namespace or the like."""

    keyword: str
    name: str
    owners: tuple[str, ...]
    start: int
    end: int


class Outline(NamedTuple):
    functions: list[Function]
    scopes: list[Scope]


def is_count(parameter: str) -> bool:
    """Whether it is named as the length of a row would be."""
    if "[" in parameter or re.search(r"(?i)\bnums\b|\bnum_?(list|arr)|\bnumbers\b", parameter):
        return False
    return any(map(_COUNT_NAME.fullmatch, words(parameter)))


def spellings(names: Sequence[str]) -> set[str]:
    """The names as given, and in snake case."""
    return {*names, *(re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name).lower() for name in names)}


def words(code: str) -> set[str]:
    """The identifiers and keywords in it."""
    return set(re.findall(r"[^\W\d][\w$]*|\$[\w$]*", code))


def without_prose(text: str, prose: str) -> str:
    """Blanks out comments and the insides of literals, which the pattern `prose` matches.

    All else stays in its place.
    """
    return re.sub(prose, _blank_prose, text, flags=re.DOTALL)


def _blank_prose(match: re.Match[str]) -> str:
    prose = match[0]
    is_literal = prose[0] in "\"'`"
    return f'"{_spaces(prose[1:-1])}"' if is_literal else _spaces(prose)


def blanked(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """Without these parts, and with every line where it was."""
    for start, end in spans:
        text = text[:start] + _spaces(text[start:end]) + text[end:]
    return text


def _spaces(text: str) -> str:
    return re.sub(r"[^\n]", " ", text)


def required(parameters: str) -> tuple[str, ...]:
    """Those of a list of parameters, as written in a header, that a call must give."""
    declared = map(str.strip, _PARAMETER.findall(parameters))
    return tuple(each for each in declared if not _NEEDS_NO_ARGUMENT.search(each))


def outline_by_braces(code: str, definitions: Iterable[str], scope: str) -> Outline:
    """Tells what each block is by its header, the text before its brace.

    A definition matches the end of a function's header, with the groups `name` and `parameters`,
    and perhaps `owner`, and the `keyword` that starts it. `scope` matches the end of the header of
    a block to look into, with `keyword` and `name`.
    """
    found = Outline([], [])
    patterns = [re.compile(rf"{each}\s*\Z") for each in definitions]
    scope_pattern = re.compile(rf"{scope}\s*\Z")

    def look_into(start: int, stop: int, owners: tuple[str, ...]) -> None:
        for first, brace, end in _blocks(code, start, stop):
            first = max(first, brace - _LONGEST_HEADER)
            # A scope comes first, as an attribute before it, @Name(...), looks like a definition.
            if match := scope_pattern.search(code, first, brace):
                name = match["name"] or ""
                found.scopes.append(Scope(match["keyword"], name, owners, first, end))
                look_into(brace + 1, end - 1, (*owners, name) if name else owners)
                continue
            match = next(filter(None, (p.search(code, first, brace) for p in patterns)), None)
            if match and match["name"] not in _KEYWORDS:
                found.functions.append(_function(code, match, owners, first, end))

    look_into(0, len(code), ())
    return found


def _function(
    code: str, match: re.Match[str], owners: tuple[str, ...], first: int, end: int
) -> Function:
    """`match` is that of a definition, in a header that starts at `first`."""
    groups = match.groupdict()
    if label := re.match(r"\s*(public|private|protected)\s*:", code[first : match.start("name")]):
        first += label.end()
    head = code[first : match.start("name")]
    if groups.get("owner"):  # it is defined outside its class
        owners = (*owners, groups["owner"])
        head = code[first : match.start("owner")]
    return Function(
        match["name"],
        owners,
        required(match["parameters"]),
        head=head.strip(),
        tail=code[match.end("parameters") : match.end()].lstrip(")").strip(),
        body=code[match.end() : end],
        start=match.start() if "keyword" in groups else first,
        end=end,
    )


def _blocks(code: str, start: int, stop: int) -> Iterator[tuple[int, int, int]]:
    """Where each outermost block's header starts, where its brace is, and where it ends."""
    depth = parentheses = brace = 0
    for found in re.compile(r"[(){};]").finditer(code, start, stop):
        symbol = found[0]
        if symbol == "(" and depth == 0:
            parentheses += 1
        elif symbol == ")" and depth == 0:
            parentheses = max(0, parentheses - 1)
        elif symbol == "{" and not parentheses:
            if depth == 0:
                brace = found.start()
            depth += 1
        elif symbol == "}" and depth:
            depth -= 1
            if depth == 0:
                yield start, brace, found.end()
                start = found.end()
        elif symbol == ";" and not (depth or parentheses):
            start = found.end()
    if depth:  # the compiler will say that it is not closed
        yield start, brace, stop
