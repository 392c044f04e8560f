"""What pandas needs beside the dtype."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from ._elements import DType, Plain, convert
from ._imports import when_imported
from ._native import Element


def apply_to_dtype(_: object, function: Any, types: Iterable[type], args: Any, kwargs: Any) -> Any:
    """The `__array_function__` of a field's dtype, which keeps a table's integers integers.

    pandas gives a row the `np.result_type` of the columns. For integers and a field that is the
    field, as arithmetic needs. If it raises, pandas makes a row of objects.
    """
    if not all(issubclass(kind, np.dtype | np.ndarray | np.generic) for kind in types):
        return NotImplemented
    if (
        function is np.result_type
        and str(sys._getframe(1).f_globals.get("__name__")).startswith("pandas.")
        and any(isinstance(x, np.dtype) and x.kind in "uib" for x in args)
    ):
        raise np.exceptions.DTypePromotionError("a column of integers is no column of elements")
    return function._implementation(*args, **kwargs)


def _allow_writes(cast: Any) -> None:
    """Before a write, pandas asks two functions that know only NumPy's own kinds."""

    def checked(dtype: DType, element: object) -> Plain:
        try:
            return convert(element, dtype)
        except (TypeError, ValueError):
            raise cast.LossySetitemError from None

    _extend(cast, "np_can_hold_element", checked)
    _extend(cast, "ensure_dtype_can_hold_na", lambda dtype: np.dtype(object))


def _extend(cast: Any, name: str, for_fields: Callable[..., Any]) -> None:
    """Replaces the function in each module that has imported it, if this pandas has one."""
    theirs: Any = getattr(cast, name, None)

    def either(dtype: Any, *args: Any, **kwargs: Any) -> Any:
        is_field = isinstance(dtype, np.dtype) and issubclass(dtype.type, Element)
        return (for_fields if is_field else theirs)(dtype, *args, **kwargs)

    for path, module in sys.modules.copy().items():
        if theirs and path.startswith("pandas.") and vars(module).get(name) is theirs:
            setattr(module, name, either)


when_imported("pandas.core.dtypes.cast", "np_can_hold_element", _allow_writes)
