"""The functions of capi.pxd, where Cython and Numba look for them."""

import sys as _sys

from coinsrow._kernels import compiled as _compiled

_compiled.load()
__pyx_capi__ = {
    "solve": _sys.modules["coinsrow._kernels.game.wrapper"].__pyx_capi__["capi_solve"],
    "rob": _sys.modules["coinsrow._kernels.robber.wrapper"].__pyx_capi__["capi_rob"],
}
