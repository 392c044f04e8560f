"""Checked conversions between integers and plain arrays of a field's dtype."""

from __future__ import annotations

import sys
from typing import Any, TypeAlias

import numpy as np

Plain: TypeAlias = "np.ndarray[Any, np.dtype[Any]]"
DType: TypeAlias = "np.dtype[Any]"

_HALVES = [("low", "=u8"), ("high", "=u8")]
UINT128 = np.dtype(_HALVES if sys.byteorder == "little" else _HALVES[::-1])
_UNSIGNED = {16: UINT128} | {size: np.dtype(f"u{size}") for size in (1, 2, 4, 8)}


class RangeError(OverflowError, ValueError):
    """An integer is negative, or too wide for its field."""


def modulus_in_galois(values: object) -> int | None:
    """The modulus of the field, if this is an array of galois."""
    modulus = getattr(type(values), "irreducible_poly", None)
    return None if modulus is None else int(modulus)


def convert(values: Any, dtype: DType) -> Plain:
    """The elements with these integers, without a copy if they have its bits already."""
    if isinstance(values, int | list | tuple | range):
        return np.array(values, dtype)
    if hasattr(values, "mask") and isinstance(values, np.ndarray):
        raise TypeError("a field array has no mask; fill the masked array first")
    if type(values) is not np.ndarray and modulus_in_galois(values):
        raise TypeError("an array of galois is in another basis; Basis.to_nimbers converts it")
    plain = np.asarray(values)
    if plain.dtype == _UNSIGNED[dtype.itemsize]:
        return plain.view(dtype)
    if plain.dtype.names is not None and sorted(plain.dtype.names) == ["high", "low"]:
        plain = _joined(plain["low"], plain["high"])
    if plain.size == 0:
        return np.empty(plain.shape, dtype)
    if plain.dtype.kind not in "uibOV":
        raise TypeError(f"field elements are integers, not {plain.dtype}")
    return plain.astype(dtype, copy=False)


def _joined(low: Plain, high: Plain) -> Plain:
    return np.asarray(high.astype(object) << 64 | low.astype(object), object)


def to_integers(elements: Plain) -> Plain:
    """The integers as NumPy's own: a view, but for 128 bits an array of Python ints."""
    if elements.itemsize <= 8:
        return elements.view(f"{elements.dtype.byteorder}u{elements.itemsize}")
    halves = elements.astype(elements.dtype.newbyteorder("="), copy=False).view(UINT128)
    return _joined(halves["low"], halves["high"])


def as_plain_integers(elements: Plain) -> Any:
    """The same, but an int for an array of no dimensions."""
    return to_integers(elements) if elements.ndim else int(elements[()])
