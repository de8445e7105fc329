"""Calls the solution on each array of the input, with the names that LeetCode supplies."""

import __future__

import ast
import os
import sys
from collections.abc import Iterable
from types import FunctionType, ModuleType

MODULES = (
    "typing string re datetime io sys json statistics array copy random operator functools"
    " itertools math collections heapq bisect builtins"
)

path = os.path.join(os.path.dirname(__file__), "$file")
with open(path, "rb") as file:
    tree = ast.parse(file.read(), path)
tree.body = [tree.body[int(k)] for k in str.split("$kept")]  # the rest is trial code
nodes = list(ast.walk(tree))
used = {node.id for node in nodes if isinstance(node, ast.Name)}
called = {ast.unparse(node.func) for node in nodes if isinstance(node, ast.Call)}

solution = sys.modules["submitted"] = ModuleType("submitted")
names = vars(solution)
names["__file__"] = path
for module in MODULES.split():
    exec(f"from {module} import *", names)
# A name such as bisect is both a module and a function of it.
names.update({module: sys.modules[module] for module in set(MODULES.split()) - called})
sys.path.insert(0, os.path.dirname(path))
sys.path.append(os.fsdecode(bytes.fromhex("$home")))
sys.setrecursionlimit(250_000)
if used & {"SortedList", "SortedDict", "SortedSet", "sortedcontainers"} - {
    getattr(node, "name", None) for node in nodes
}:
    exec("import sortedcontainers; from sortedcontainers import *", names)

# Annotations are not evaluated, since they may name a judge's own classes.
exec(compile(tree, path, "exec", __future__.annotations.compiler_flag), names)
# For methods that were saved without their class.
methods = {name: value for name, value in names.items() if isinstance(value, FunctionType)}
names["coinsrow_self"] = type("Solution", (), methods)
call = eval("lambda coinsrow_row: $call", names)


def shown(value: object) -> str:
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers
        value = value.tolist()
    if hasattr(value, "__dataclass_fields__"):
        value = [getattr(value, name) for name in value.__dataclass_fields__]
    if isinstance(value, str):
        return f'"{value!s}"'
    if isinstance(value, Iterable):
        return f"[{','.join(map(shown, value.values() if isinstance(value, dict) else value))}]"
    return {"True": "true", "False": "false"}.get(text := str(value), text)


with open("answers", "w", buffering=1) as answers:
    for line in sys.stdin.readlines():
        row = [int(value) for value in line.strip("[]\n").split(",") if value]
        print(shown(call(row)), file=answers)
