"""The additive FFT of Lin, Chung and Han, along one axis. Each function returns a new array.

The axis's length is a power of two, at most 2^32 and the size of the field.
"""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from numpy.lib.array_utils import normalize_axis_index

from . import _native
from ._array import FieldArray, common_field
from ._elements import Plain

__all__ = ["extend", "forward", "from_monomial", "inverse", "to_monomial"]

_F = TypeVar("_F", bound=FieldArray)


def forward(xs: _F, offset: object = 0, *, axis: int = -1) -> _F:
    """From coefficients in the transform's basis to the values at offset + 0, offset + 1, ..."""
    return _transform(_native.fft_forward, xs, axis, _point(xs, offset))


def inverse(xs: _F, offset: object = 0, *, axis: int = -1) -> _F:
    """Undoes `forward`."""
    return _transform(_native.fft_inverse, xs, axis, _point(xs, offset))


def extend(xs: _F, length: int, *, axis: int = -1) -> _F:
    """From such coefficients to the values at 0, 1, ..., length - 1, for a longer power of two."""
    return _transform(_native.fft_extend, xs, axis, length)


def from_monomial(xs: _F, *, axis: int = -1) -> _F:
    """From the coefficients of 1, x, x^2, ... to those in the transform's basis."""
    return _transform(_change_basis, xs, axis, _native.from_monomial)


def to_monomial(xs: _F, *, axis: int = -1) -> _F:
    """Undoes `from_monomial`."""
    return _transform(_change_basis, xs, axis, _native.to_monomial)


def _point(xs: FieldArray, offset: object) -> int:
    field = common_field(xs)
    return int(field._of(field._elements(offset)))


def _change_basis(xs: Plain, axis: int, along_last_axis: Callable[[Plain], Plain]) -> Plain:
    return np.swapaxes(along_last_axis(np.swapaxes(xs, axis, -1)), axis, -1)


def _transform(transform: Callable[[Plain, int, Any], Plain], xs: _F, axis: int, how: Any) -> _F:
    field = common_field(xs)
    array = field._elements(xs)
    if array.ndim == 0:
        raise ValueError("one element has no length to transform along")
    result = transform(array, normalize_axis_index(axis, array.ndim), how)
    return field._of(result)  # type: ignore[return-value]
