"""Nimbers, and the binary fields that they form, as NumPy arrays.

>>> import nimfield as nf
>>> nf.mul(6, 13)
15
>>> nf.Nim64([6, 7]) * 13
Nim64([15,  2])
"""

from . import _dask, _native, _scalars, fft  # noqa: F401 (the private ones register)
from ._array import FieldArray, Gf64, Gf128, Nim8, Nim16, Nim32, Nim64, Nim128
from ._backend import backend, backends
from ._basis import Basis
from ._code import ReedSolomon
from ._elements import RangeError
from ._native import Game, Sequence, add, div, eval, inverse, mul, pow, sqrt, square
from ._own_rules import grundy, mex
from ._poly import Poly
from ._records import Analysis, BudgetError, Period
from ._sketch import Minisketch, Sketch

__version__ = _native.VERSION
__all__ = [
    "Analysis",
    "Basis",
    "BudgetError",
    "FieldArray",
    "Game",
    "Gf64",
    "Gf128",
    "Minisketch",
    "Nim8",
    "Nim16",
    "Nim32",
    "Nim64",
    "Nim128",
    "Period",
    "Poly",
    "RangeError",
    "ReedSolomon",
    "Sequence",
    "Sketch",
    "add",
    "backend",
    "backends",
    "div",
    "eval",
    "fft",
    "grundy",
    "inverse",
    "mex",
    "mul",
    "pow",
    "sqrt",
    "square",
]
