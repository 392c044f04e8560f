"""Decides whether an expression on `Nim8` arrays kept the rule: the field's value, or an error.

The expression runs again on arrays of Python objects that multiply by the definition. Where those
give no answer, it runs on the squares of the operands. Squaring keeps sums and products, so the
field's value must come out squared, and anything else, such as an index, the same. Arithmetic on
the integers does neither.
"""

import warnings
from dataclasses import dataclass

import nimfield as nf
import numpy as np
from reference import nim_mul

VECTOR, OTHER = [6, 13, 200, 77], [9, 4, 31, 130]
MATRIX = [[5, 7, 12, 201], [6, 13, 4, 99], [17, 8, 250, 43], [3, 64, 21, 10]]


@dataclass(frozen=True)
class Exact:
    value: int

    @staticmethod
    def of(other):
        if isinstance(other, Exact):
            return other.value
        if isinstance(other, int | np.integer | np.bool_) and 0 <= other < 256:
            return int(other)
        raise TypeError("no element")

    def _operate(self, other, operation):
        if isinstance(other, np.ndarray):
            return NotImplemented
        return Exact(operation(self.value, Exact.of(other)))

    def __add__(self, other):
        return self._operate(other, int.__xor__)

    def __mul__(self, other):
        return self._operate(other, nim_mul)

    __radd__ = __sub__ = __rsub__ = __add__
    __rmul__ = __mul__

    def __truediv__(self, other):
        return self._operate(other, lambda a, b: [nim_mul(b, c) for c in range(256)].index(a))

    def __rtruediv__(self, other):
        return Exact(Exact.of(other)) / self

    def __pow__(self, exponent):
        return self * self ** (exponent - 1) if exponent % 255 else Exact(1)

    def __lt__(self, other):
        return self.value < Exact.of(other)

    def __gt__(self, other):
        return self.value > Exact.of(other)

    def __neg__(self):
        return self

    __pos__ = conjugate = __neg__

    def __bool__(self):
        return self.value != 0

    def __eq__(self, other):
        return self.value == (other.value if isinstance(other, Exact) else other)

    def __hash__(self):
        return hash(self.value)


def exact(values):
    return np.frompyfunc(Exact, 1, 1)(np.array(values, object))


def with_class(values):
    return nf.Nim8(values)


def without_class(values):
    return np.asarray(nf.Nim8(values))


def square(values):
    return [square(x) for x in values] if isinstance(values, list) else nim_mul(values, values)


def contents(result):
    """Nested lists in which each element is an `Exact`. Whatever holds no numbers is `None`."""
    if hasattr(result, "compute"):
        result = result.compute(scheduler="sync")
    if hasattr(result, "toarray"):
        result = result.toarray()
    if isinstance(result, np.ma.MaskedArray):
        return [contents(np.ma.getmaskarray(result)), contents(np.asarray(result.compressed()))]
    if isinstance(result, nf.FieldArray) and result.ndim == 0:
        return Exact(int(result))
    if hasattr(result, "__array__") and not isinstance(result, np.generic | type):
        array = np.asarray(result)
        return contents(array[()]) if array.ndim == 0 else list(map(contents, array))
    if isinstance(result, dict):
        return contents(list(result.values()))
    if isinstance(result, list | tuple | map | np.flatiter):
        return list(map(contents, result))
    if isinstance(result, Exact | int | float | complex | np.number | np.bool_):
        return result if result == result else "not a number"
    return None


def _attempt(expression, make, change=lambda values: values):
    """The result and the operands afterwards, or `None` for an error."""
    operands = [make(change(values)) for values in (VECTOR, OTHER, MATRIX)]
    try:
        with warnings.catch_warnings(action="ignore"):
            return contents([expression(*operands), operands])
    except SystemError:
        raise
    except Exception:
        return None


def _agree(ours, expected):
    if isinstance(ours, list) or isinstance(expected, list):
        is_alike = type(ours) is type(expected) and len(ours) == len(expected)
        return is_alike and all(map(_agree, ours, expected))
    # An array of objects is padded with plain 0 and 1, but no element may become a plain number.
    return ours == expected and (isinstance(ours, Exact) or not isinstance(expected, Exact))


def _squared(result):
    if isinstance(result, list):
        return list(map(_squared, result))
    return result * result if isinstance(result, Exact) else result


def verdict(expression, make):
    """`expression` takes two vectors and a matrix. The verdict is "raises", "right" or "wrong"."""
    ours = _attempt(expression, make)
    if ours is None:
        return "raises"
    expected = _attempt(expression, exact)
    if expected is None:
        ours, expected = _squared(ours), _attempt(expression, make, square)
    return "right" if _agree(ours, expected) else "wrong"
