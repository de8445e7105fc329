"""Another package's deprecation fails CI, which passes -W error, and not a user's run."""

import sys
from pathlib import Path

import pytest
from processes import run

SETTINGS = Path(__file__).parents[1] / "pyproject.toml"
WARNS = """
import warnings
def test_deprecated(): warnings.warn("soon", DeprecationWarning)
def test_changing(): warnings.warn("soon", FutureWarning)
def test_overflow(): warnings.warn("now", RuntimeWarning)
"""


@pytest.mark.parametrize(
    ("options", "tally"), [("", "1 failed, 2 passed"), ("-Werror", "3 failed")]
)
def test_which_warnings_fail(tmp_path, options, tally):
    (test := tmp_path / "test_warns.py").write_text(WARNS)
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "-c", SETTINGS, test]
    done = run(command, PYTEST_ADDOPTS=options, PYTEST_DISABLE_PLUGIN_AUTOLOAD="1")
    assert done.stdout.splitlines()[-1].startswith(tally), done.stdout
