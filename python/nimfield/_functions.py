"""NumPy's other functions. Most run on the plain arrays, whose dtype keeps them in the field."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from ._array import (
    FIELDS,
    FieldArray,
    check_bases,
    common_field,
    field_of,
    fields_in,
    refuse,
    with_class,
)
from ._elements import saved_dtype
from ._linalg import FUNCTIONS
from ._native import override_functions
from ._pandas import apply_to_dtype
from ._ufuncs import is_foreign

# These call a method or a ufunc and nothing else, so they keep the class and its checks.
_BY_METHOD = {np.all, np.any, np.array_equal, np.cumprod, np.cumsum, np.prod, np.sum, np.trace}
# These put elements into their first argument, or into a copy of it.
_WRITERS = {np.copyto, np.fill_diagonal, np.full_like, np.insert, np.pad, np.place, np.put}
_WRITERS |= {np.put_along_axis, np.putmask}
# Lists of large ints would make these give floats or objects.
_JOINS = {np.block, np.column_stack, np.concatenate, np.dstack, np.hstack, np.stack, np.vstack}
_SAVERS = {np.save, np.savez, np.savez_compressed}


def apply_function(
    _: object, function: Callable[..., Any], types: Iterable[type], args: Any, kwargs: Any
) -> Any:
    if function in _SAVERS:
        return function(*map(_saved, args), **{name: _saved(x) for name, x in kwargs.items()})
    for kind in types:
        if is_foreign(kind):
            raise TypeError(f"a field array does not mix with a {kind.__name__}")
        if not issubclass(kind, np.ndarray | np.generic):
            return NotImplemented
    if function in FUNCTIONS:
        return FUNCTIONS[function](*args, **kwargs)
    given = [*args, *kwargs.values()]
    if function in _WRITERS and not field_of(given[0]):
        refuse(f"numpy.{function.__name__} into an array of another kind", given)
    out = kwargs.get("out")
    if function not in _BY_METHOD:
        args, kwargs = _plain(args), {name: _plain(value) for name, value in kwargs.items()}
        args = _with_ints_as_elements(function, args)
    try:
        # The function itself could come back here, for a field array in some other container.
        result = getattr(function, "_implementation", function)(*args, **kwargs)
    except TypeError:
        check_bases(*fields_in(given))
        raise
    return with_class(result) if out is None else out


def _saved(x: Any) -> Any:
    field = field_of(x)
    if not field or is_foreign(type(x)):
        return x
    return np.asarray(x, field._dtype).view(saved_dtype(field._dtype))


def _plain(x: Any) -> Any:
    if type(x) in (list, tuple):
        return type(x)(map(_plain, x))
    return np.asarray(x) if isinstance(x, FieldArray) else x


def _with_ints_as_elements(function: Callable[..., Any], args: tuple[Any, ...]) -> Any:
    def convert(x: Any) -> Any:
        is_nested = function is np.block and isinstance(x, list)
        return list(map(convert, x)) if is_nested else field._elements(x)

    if function in _JOINS and args and isinstance(args[0], list | tuple):
        field = common_field(args[0])
        return [convert(x) for x in args[0]], *args[1:]
    if function is np.append or function is np.where and any(map(field_of, args[1:])):
        start = int(function is np.where)
        field = common_field(args[start : start + 2])
        return *args[:start], *map(convert, args[start : start + 2]), *args[start + 2 :]
    return args


FieldArray.__array_function__ = apply_function  # type: ignore[method-assign,assignment]
for _field in FIELDS.values():
    override_functions(_field._dtype, apply_to_dtype)
