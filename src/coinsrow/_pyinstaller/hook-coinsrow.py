"""PyInstaller cannot see what a compiled module imports, or the builds that are chosen by name."""

from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

from PyInstaller.utils.hooks import collect_submodules, get_package_paths

base, package = get_package_paths("coinsrow")
compiled = [path for suffix in EXTENSION_SUFFIXES for path in Path(package).rglob(f"*{suffix}")]
hiddenimports = [
    *(".".join([*path.relative_to(base).parts[:-1], path.name.split(".")[0]]) for path in compiled),
    *collect_submodules("coinsrow._kernels"),
    "coinsrow._numeric.threads",
]
