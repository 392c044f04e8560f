"""The methods of one element. Its type is compiled, and gets them from here."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any, NoReturn

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from ._array import FIELDS, FieldArray, basis_of, refuse
from ._functions import apply_function
from ._native import Element
from ._ufuncs import apply_ufunc


def _by_array(name: str) -> Callable[..., Any]:
    """The array class's method, on an array of no dimensions."""

    def method(self: Element, *args: Any, **kwargs: Any) -> Any:
        result = getattr(np.asarray(self).view(FIELDS[type(self)]), name)(*args, **kwargs)
        return result[()] if isinstance(result, np.ndarray) and result.ndim == 0 else result

    return method


def _by_ufunc(ufunc: np.ufunc) -> Any:
    def operate(a: object, b: object) -> Any:
        is_refused = any(getattr(x, "__array_ufunc__", False) is None for x in (a, b))
        return NotImplemented if is_refused else ufunc(a, b)

    return staticmethod(operate)


def _new(cls: type[Element], value: object = 0) -> FieldArray:
    # NumPy's mean ends with `type(total)(total / count)`, and nothing before that gives it away.
    if type(value) is cls:
        refuse("a mean", value)
    return FIELDS[cls](value)


def _equal(self: Element, other: Any) -> Any:
    if isinstance(other, Element):
        is_alike = basis_of(FIELDS[type(self)]) is basis_of(FIELDS[type(other)])
        return np.bool_(is_alike and int(self) == int(other))
    if isinstance(other, int | float | str):
        return np.bool_(int(self) == other)
    return NDArrayOperatorsMixin.__eq__(self, other)  # type: ignore[operator]


def _unequal(self: Element, other: Any) -> Any:
    equal = _equal(self, other)
    return equal if equal is NotImplemented else ~equal


def _no_float(self: Element) -> NoReturn:
    raise TypeError("a field element is no real number; int(x) gives its integer")


_BY_ARRAY = """
    astype characteristic_poly dot field_trace flatten item log mean minimal_poly
    multiplicative_order ravel reshape std to_gf64 to_gf128 to_nim64 to_nim128 tolist var view
"""
_BINARY = "truediv floordiv mod divmod pow matmul lshift rshift and or xor"
_METHODS: dict[str, Any] = {
    "__array_function__": apply_function,
    "__array_ufunc__": apply_ufunc,
    "__bool__": lambda self: operator.index(self) != 0,
    "__complex__": _no_float,
    "__eq__": _equal,
    "__float__": _no_float,
    "__format__": lambda self, specification: format(int(self), specification),
    "__hash__": lambda self: hash(int(self)),
    "__ne__": _unequal,
    "__new__": staticmethod(_new),
    "__reduce__": lambda self: (FIELDS[type(self)], (int(self),)),
    "__repr__": lambda self: f"{type(self).__name__}({int(self)})",
    "__str__": lambda self: str(int(self)),
    "_add": _by_ufunc(np.add),
    "_multiply": _by_ufunc(np.multiply),
    "bits": property(lambda self: 8 * self.itemsize),
}
for _name in _BY_ARRAY.split():
    _METHODS[_name] = _by_array(_name)
# NumPy's own operators would turn some operands into Python objects, and then try again for ever.
for _name in _BINARY.split():
    for _method in (f"__{_name}__", f"__r{_name}__"):
        _METHODS[_method] = getattr(NDArrayOperatorsMixin, _method)
for _name in ["lt", "le", "gt", "ge", "neg", "pos", "abs", "invert"]:
    _METHODS[f"__{_name}__"] = getattr(NDArrayOperatorsMixin, f"__{_name}__")
for _name, _value in _METHODS.items():
    setattr(Element, _name, _value)
