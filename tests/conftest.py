import gc
import io
import os
import sys
from typing import NamedTuple

import pytest

from coinsrow import _kernels
from coinsrow._cli import main
from coinsrow._kernels import compiled  # a missing extension fails the whole suite here
from coinsrow._problems.game import games
from coinsrow._problems.robber import robbers

os.environ["COINSROW_BACKEND"] = "compiled"


def pytest_collection_modifyitems(items):
    """Hypothesis cannot see what refers to its PRNG once that is frozen, as below."""
    for item in items:
        item.add_marker(pytest.mark.filterwarnings("ignore:It looks like `register_random`"))


def pytest_collection_finish():
    gc.freeze()  # or every test that allocates much pays for a walk over all the others


def forget_the_back_end():
    _kernels.kernels.cache_clear()
    vars(games).pop("get", None)
    vars(robbers).pop("get", None)
    for name in compiled.VECTORISED:  # which another level may have taken
        sys.modules.pop(f"coinsrow.{name}", None)


@pytest.fixture
def choose(monkeypatch):
    """Sets the environment, and has the package read it again."""

    def set_backend(backend, vectors=""):
        monkeypatch.setenv("COINSROW_BACKEND", backend)
        monkeypatch.setenv("COINSROW_SIMD", vectors)
        forget_the_back_end()

    yield set_backend
    forget_the_back_end()


@pytest.fixture(params=["compiled", "python"])
def backend(request, choose):
    choose(request.param)
    assert _kernels.backend() == request.param
    return request.param


@pytest.fixture(params=compiled.rows.vector_levels())
def vector_level(request, choose):
    choose("compiled", request.param)
    assert _kernels.kernels().level == request.param


class Result(NamedTuple):
    status: int
    out: str
    err: str

    def refusal(self):
        """The message, after checking that it is one line with status 2 and no output."""
        assert (self.status, self.out, self.err.count("\n")) == (2, "", 1), self
        return self.err


@pytest.fixture
def cli(monkeypatch, capsys, tmp_path):
    """Runs the command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        digits = sys.get_int_max_str_digits()
        try:
            status = main([str(argument) for argument in arguments])
        finally:
            sys.set_int_max_str_digits(digits)
        return Result(status, *capsys.readouterr())

    return run
