"""What the array classes add to the dtype's ufuncs.

They read any integers as elements, keep the class, and make every check before any write.
"""

from __future__ import annotations

import operator
from typing import Any

import numpy as np

from ._array import FieldArray, common_field, field_of, refuse, with_class, writable
from ._counts import refuse_count
from ._elements import Plain, RangeError, to_integers
from ._native import Element

Options = dict[str, Any]

_ARITHMETIC = {np.add, np.subtract, np.multiply, np.divide, np.power, np.matmul}
_ARITHMETIC |= {np.negative, np.positive, np.reciprocal, np.sqrt, np.square}
_COMPARISONS = {np.equal, np.not_equal, np.isfinite, np.isinf, np.isnan}
_LOGIC = {np.logical_and, np.logical_not, np.logical_or, np.logical_xor}


def is_foreign(kind: type) -> bool:
    """Whether arrays of this class mean more than their elements: a mask, or another field."""
    return issubclass(kind, np.ndarray) and not (
        kind in (np.ndarray, np.memmap) or issubclass(kind, FieldArray)
    )


def apply_ufunc(_: object, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
    if ufunc is np.multiply or ufunc is np.add:
        # Three arrays of one field need no checks, which would take as long as a short product.
        out = options.get("out", [None])[0]
        if method == "__call__" and len(options) == 1 and _are_alike(*inputs, out):
            ufunc(*map(np.asarray, (*inputs, out)))
            return out
    for x in inputs + options.get("out", ()):
        if is_foreign(type(x)):
            raise TypeError(f"a field array does not mix with a {type(x).__name__}")
        if hasattr(x, "__array_ufunc__") and not isinstance(x, np.ndarray | FieldArray):
            # Dask takes the array classes, but not their scalars.
            arrays = [with_class(np.asarray(x)) if isinstance(x, Element) else x for x in inputs]
            is_new = any(map(operator.is_not, arrays, inputs))
            return getattr(ufunc, method)(*arrays, **options) if is_new else NotImplemented
    if field_of(options.get("where")):
        raise TypeError("`where` takes truth values, such as a != 0")
    if ufunc in _ARITHMETIC:
        return _compute(ufunc, method, list(inputs), options)
    if method == "at" or ufunc not in _COMPARISONS | _LOGIC:
        refuse(f"numpy.{ufunc.__name__}", inputs)
    if any(map(field_of, options.get("out", ()))):
        raise TypeError("truth values cannot be written to a field array")
    if ufunc in _LOGIC:
        operands = [np.asarray(x).astype(bool) if field_of(x) else x for x in inputs]
    else:
        operands = _comparable(inputs)
    return getattr(ufunc, method)(*operands, **options)


def _are_alike(*arrays: object) -> bool:
    (kind, *others) = set(map(type, arrays))
    return not others and issubclass(kind, FieldArray)


def _comparable(inputs: tuple[Any, ...]) -> list[Any]:
    field = common_field(inputs)
    try:
        return [field._elements(x) for x in inputs]
    except (TypeError, RangeError):
        # What is no element of the field is compared as it would be with the integers.
        return [to_integers(np.asarray(x)) if field_of(x) else x for x in inputs]


def _compute(ufunc: np.ufunc, method: str, inputs: list[Any], options: Options) -> Any:
    (out,) = options.get("out", [None])
    dtype = options.pop("dtype", None)
    like = None if dtype is None else np.empty(0, dtype)
    if like is not None and not field_of(like):
        refuse(f"a result in {like.dtype}", inputs)
    # The second input of these methods holds indices, and that of a power its exponents.
    has_indices = method in ("at", "reduceat")
    places = [i for i in range(len(inputs)) if not (i == 1 and has_indices)]
    if ufunc is np.power:
        if method not in ("__call__", "outer"):
            refuse(f"numpy.power.{method}", inputs)
        inputs[1], places = _exponents(inputs[1]), [0]
    field = common_field([inputs[i] for i in places], out, like, options.get("initial"))
    if method == "at":
        writable(inputs[0], field)
    for i in places:
        refuse_count(inputs[i])
        inputs[i] = field._elements(inputs[i])
    if has_indices and field_of(inputs[1]):
        raise TypeError("an index is an ordinary integer, not a field element")
    if out is not None:
        options["out"] = writable(out, field)
    if method == "at" or out is not None and method in ("__call__", "outer"):
        _refuse_zero_divisors(ufunc, inputs, options.get("where", True))
    elif out is not None and ufunc is np.divide:
        # Which elements divide depends on the axis, so a trial without `out` finds any zero.
        getattr(ufunc, method)(*inputs, **options | {"out": None})
    result = getattr(ufunc, method)(*inputs, **options)
    return with_class(result) if out is None else out


def _exponents(values: Any) -> Plain:
    plain = np.asarray(values)
    if plain.dtype.kind in "uib":
        return plain
    # Large ints become objects, or floats if their signs differ.
    objects = np.asarray(values, object)
    if field_of(plain) or any(map(field_of, objects.flat)):
        raise TypeError("an exponent is an ordinary integer, not a field element")
    return np.array(list(map(operator.index, objects.flat)), object).reshape(plain.shape)


def _refuse_zero_divisors(ufunc: np.ufunc, inputs: list[Plain], where: Any) -> None:
    """The loops raise too, but NumPy may by then have called them for part of the output."""
    if ufunc is np.power:
        where = where & (inputs[1] < 0)
    elif ufunc not in (np.divide, np.reciprocal):
        return
    divisors = inputs[0] if ufunc is np.power else inputs[-1]
    if np.any(where) and np.any(where & (divisors == 0)):
        raise ZeroDivisionError("division by zero")


FieldArray.__array_ufunc__ = apply_ufunc  # type: ignore[method-assign,assignment]
