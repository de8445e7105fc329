"""Builds the Cython kernels. Everything static is in pyproject.toml."""

import os
import sys
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

PACKAGE, GENERATED = Path("src/coinsrow"), "build/cython"
# A wheel that silently lacked its kernels would ship the slow path to everyone.
MUST_COMPILE = "1" in (os.getenv("COINSROW_REQUIRE_COMPILED"), os.getenv("CIBUILDWHEEL"))
# Debugging symbols would make the install five times as large, so they must be asked for.
STRIP = not any(flag.startswith("-g") for flag in os.getenv("CFLAGS", "").split())
GCC_FLAGS = [
    "-O3",
    "-funroll-loops",
    "-falign-functions=64",  # where a hot loop happens to lie can otherwise cost it a quarter
    "-falign-loops=32",
    "-fwrapv",  # an array that another thread changes may outgrow the bounds found for it
    "-fno-strict-aliasing",  # the same working memory is reused for several types of number
    "-fno-fast-math",  # floats are split exactly by adding and subtracting, in that order
    "-ffp-contract=off",
    "-Wno-unused-function",  # Cython generates some
]
# These gain from vectors, so on x86-64 each is also built for two newer levels of CPU, as
# coinsrow._avx2._core and so on. _kernels/compiled.py chooses among them.
VECTORISED = ["_core", *(f"_kernels.{name}.wrapper" for name in ("game", "robber", "batch"))]
LEVEL_FLAGS = {
    "avx2": ["-mavx2", "-mbmi", "-mbmi2"],
    "avx512": ["-mavx512vl", "-mavx512bw", "-mavx512dq", "-mbmi2", "-mprefer-vector-width=512"],
}
PLATFORM = sysconfig.get_platform()
IS_UNIVERSAL = PLATFORM.endswith("universal2")  # a Mac's build for Intel and Arm at once
HAS_LEVELS = IS_UNIVERSAL or (PLATFORM.endswith(("x86_64", "amd64")) and sys.maxsize > 2**32)


class BuildKernels(build_ext):
    """Builds all the kernels or none of them."""

    def run(self) -> None:
        self.parallel = self.parallel or os.cpu_count()
        # What an earlier build left may come from other flags or another compiler.
        self.force = True
        for extension in self.extensions if self.inplace else ():  # the levels have no sources
            Path("src", *extension.name.split(".")).parent.mkdir(parents=True, exist_ok=True)
        try:
            super().run()
        except (BaseError, CCompilerError, OSError) as error:
            if MUST_COMPILE:
                raise
            for extension in self.extensions:
                Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
            self.extensions = []
            self.warn(f"could not compile ({error}); coinsrow will run in pure Python, far slower")

    def build_extensions(self) -> None:
        for extension in self.extensions:
            level = extension.name.split(".")[1].removeprefix("_")
            if self.compiler.compiler_type == "msvc":
                extension.extra_compile_args = [f"/arch:{level.upper()}"] * (level in LEVEL_FLAGS)
                continue
            extension.extra_compile_args = GCC_FLAGS.copy()
            for flag in LEVEL_FLAGS.get(level, ()):
                extension.extra_compile_args += ["-Xarch_x86_64", flag] if IS_UNIVERSAL else [flag]
            if STRIP:
                extension.extra_compile_args.append("-g0")
                extension.extra_link_args = ["-Wl,-x" if sys.platform == "darwin" else "-s"]
        super().build_extensions()


def at_level(level: str, extension: Extension) -> Extension:
    """The same C under another file's name, so that the two builds have their own objects."""
    [source] = map(Path, extension.sources)
    name = extension.name.replace("coinsrow.", f"coinsrow._{level}.")
    copy = Path(GENERATED, "src", *name.split(".")).with_suffix(".c")
    copy.parent.mkdir(parents=True, exist_ok=True)
    copy.write_bytes(source.read_bytes())
    return Extension(name, [copy.as_posix()], include_dirs=extension.include_dirs)


kernels = cythonize(
    [
        Extension(
            ".".join(source.relative_to("src").with_suffix("").parts),
            [source.as_posix()],
            include_dirs=sorted({header.parent.as_posix() for header in PACKAGE.rglob("*.h")}),
        )
        for source in sorted(PACKAGE.rglob("*.pyx"))
    ],
    build_dir=GENERATED,
    include_path=["src"],
    compiler_directives={
        "language_level": 3,
        "boundscheck": False,
        "wraparound": False,
        "initializedcheck": False,
        "cdivision": True,
        "binding": False,
        "auto_pickle": False,
        "freethreading_compatible": True,
    },
)
vectorised = [each for each in kernels if each.name.removeprefix("coinsrow.") in VECTORISED]
if HAS_LEVELS:
    kernels += [at_level(level, each) for level in LEVEL_FLAGS for each in vectorised]

setup(ext_modules=kernels, cmdclass={"build_ext": BuildKernels})
