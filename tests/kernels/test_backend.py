import sys
import sysconfig

import pytest
from processes import COINSROW, python, run

import coinsrow
from coinsrow._kernels import contract, kernels
from coinsrow._kernels.game.twin import GameTwin
from coinsrow._kernels.robber.twin import RobberTwin

WITHOUT_KERNELS = """
import sys
sys.modules["coinsrow._kernels.rows.wrapper"] = None
import coinsrow
print(coinsrow.solve([1, 2]).first, coinsrow.rob([3]), coinsrow.backend())
"""


def test_auto_is_compiled_and_silent():
    done = run([*COINSROW, "--version"], COINSROW_BACKEND="auto")
    assert done.stdout.startswith(f"coinsrow {coinsrow.__version__} (compiled back end, vector")
    assert done.stderr == ""


def test_auto_warns_once_when_it_falls_back():
    done = run([sys.executable, "-Walways", "-c", WITHOUT_KERNELS], COINSROW_BACKEND="auto")
    assert done.stdout == "2 3 python\n"
    assert done.stderr.count("runs in pure Python") == 1


def test_python_does_not_warn():
    done = run([sys.executable, "-c", WITHOUT_KERNELS], COINSROW_BACKEND="python")
    assert (done.stdout, done.stderr) == ("2 3 python\n", "")


def test_compiled_fails_without_the_kernels():
    done = run([sys.executable, "-c", WITHOUT_KERNELS], COINSROW_BACKEND="compiled")
    assert "ImportError: coinsrow's compiled kernels are missing" in done.stderr


@pytest.mark.parametrize("setting", [("fast", ""), ("compiled", "sse9")])
def test_an_unknown_setting_is_an_error(choose, cli, setting):
    choose(*setting)
    with pytest.raises(ValueError, match=r"COINSROW_\w+ must be"):
        coinsrow.solve([1])
    assert "must be" in cli("solve", 1, 2).refusal()


def new_modules(code):
    listing = f"import sys; old = set(sys.modules); {code}; print(*set(sys.modules) - old)"
    return set(python(listing).splitlines()[-1].split())


def test_importing_loads_no_third_party_package(backend):
    loaded = new_modules("import coinsrow; coinsrow.solve([0.5, 2]); coinsrow.solve_many([[1]])")
    packages = {name.partition(".")[0] for name in loaded if "cython" not in name}
    assert packages - sys.stdlib_module_names == {"coinsrow"}


def test_a_command_imports_only_what_it_uses():
    loaded = new_modules("from coinsrow._cli import main; main(['solve', '--json', '4,6'])")
    unused = {
        "subprocess",
        "random",
        "tqdm",
        "coinsrow._kernels.game.twin",
        "coinsrow._checker",
    }
    assert not loaded & unused


def test_importing_leaves_the_gil_as_it_was():
    code = "import coinsrow; coinsrow.backend(); print(gil())"
    gil = "import sys; gil = getattr(sys, '_is_gil_enabled', lambda: True)"
    free_threaded = bool(sysconfig.get_config_var("Py_GIL_DISABLED"))
    assert python(f"{gil}; {code}") == str(not free_threaded)


def names_in(protocol):
    return {name for name in vars(protocol) if not name.startswith("_")}


def test_the_compiled_back_end_keeps_the_contract():
    assert names_in(contract.Kernels) <= set(vars(kernels()))
    assert names_in(contract.GameKernel) <= set(dir(kernels().GameKernel))
    assert names_in(contract.RobberKernel) <= set(dir(kernels().RobberKernel))


def test_each_question_on_one_row_has_a_twin():
    assert names_in(contract.GameKernel) - names_in(GameTwin) == {"score_many"}
    assert names_in(contract.RobberKernel) - names_in(RobberTwin) == {"score_many", "mask_many"}


def test_every_module_is_of_the_chosen_level(vector_level):
    level = kernels().level
    code = """
        import sys, coinsrow.capi
        from coinsrow._kernels.compiled import VECTORISED
        print(*(sys.modules[f"coinsrow.{name}"].__file__ for name in VECTORISED), sep="\\n")
    """
    files = python(code).splitlines()
    assert len(files) == 4
    assert {"_avx2" in file for file in files} == {level == "avx2"}
    assert {"_avx512" in file for file in files} == {level == "avx512"}
