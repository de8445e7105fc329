"""Measures the installed coinsrow against its peers, and prints Markdown tables."""

import argparse
import os
import platform

import chart
import cliffs
import everyday
import growth
import numba
import numpy as np
import peers
import ratios
import robber
import signals
import studies
import tables
from files import files
from grading import choices, functions, grading
from measure import COMMAND, output

GROUPS = [
    *everyday.GROUPS,
    *ratios.GROUPS,
    robber.windows,
    cliffs.hard_inputs,
    files,
    choices,
    grading,
    functions,
]


def two_digits(figure):
    return f"{float(f'{figure:.2g}'):,g}"


def duration(seconds):
    for unit, size in (("s", 1), ("ms", 1e-3), ("µs", 1e-6), ("ns", 1e-9)):
        if seconds >= size:
            return f"{two_digits(seconds / size)} {unit}"


def print_table(header, rows):
    print(f"\n| {' | '.join(header)} |\n|{' --- |' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)


def ratio_cells(work, ours, peer, theirs):
    return work, duration(ours), peer, two_digits(ours / theirs)


def study_cells(rule, *columns):
    return rule, *(" / ".join(map(two_digits, column)) for column in columns)


def table_cells(shape, *figures):
    return shape, *map(two_digits, figures)


def growth_cells(what, size, n, time, memory):
    return what, size, duration(time), two_digits(time / n * 1e9), memory


def main():
    names = [
        *(group.__name__ for group in GROUPS),
        "every_call",
        "robber",
        "signals",
        "studies",
        "tables",
        "cliffs",
        "growth",
    ]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="*", choices=names, default=names)
    parser.add_argument("--chart", metavar="FILE", help="also draw time against n")
    options = parser.parse_args()

    os.environ["COINSROW_BACKEND"] = "compiled"
    compiler = output([peers.COMPILER, "--version"]).decode().splitlines()[0]
    print(output([COMMAND, "--version"]).decode().strip())
    print(f"Python {platform.python_version()}, NumPy {np.__version__}, Numba {numba.__version__}")
    print(f"{compiler}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
    if groups := [group for group in GROUPS if group.__name__ in options.only]:
        rows = (ratio_cells(*row) for group in groups for row in group())
        print_table(("work", "time", "peer", "ratio"), rows)
    if "every_call" in options.only:
        print_table(everyday.HEADER, (study_cells(*row) for row in everyday.grid()))
    if "robber" in options.only:
        print_table(robber.HEADER, (table_cells(*row) for row in robber.grid()))
    if "signals" in options.only:
        print_table(signals.HEADER, (table_cells(*row) for row in signals.grid()))
    if "studies" in options.only:
        print_table(studies.HEADER, (study_cells(*row) for row in studies.studies()))
    if "tables" in options.only:
        print_table(tables.HEADER, (table_cells(*row) for row in tables.tables()))
    if "cliffs" in options.only:
        rows = ((name, *table_cells(*figures)) for name, *figures in cliffs.grid())
        print_table(cliffs.HEADER, rows)
    if "growth" in options.only:
        print_table(growth.HEADER, (growth_cells(*row) for row in growth.growth()))
    if options.chart:
        chart.draw(options.chart)


if __name__ == "__main__":
    main()
