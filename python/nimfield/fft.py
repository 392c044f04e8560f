"""The additive FFT of Lin, Chung and Han, along the last axis. Each function returns a new array.

The length is a power of two, at most 2^32 and the size of the field.
"""

from collections.abc import Callable
from typing import TypeVar

from . import _native
from ._array import FieldArray, common_field
from ._elements import Plain

__all__ = ["forward", "from_monomial", "inverse", "to_monomial"]

_F = TypeVar("_F", bound=FieldArray)


def forward(xs: _F, offset: object = 0) -> _F:
    """From coefficients in the transform's basis to the values at offset + 0, offset + 1, ..."""
    return _transform(_native.fft_forward, xs, offset)


def inverse(xs: _F, offset: object = 0) -> _F:
    """Undoes `forward`."""
    return _transform(_native.fft_inverse, xs, offset)


def from_monomial(xs: _F) -> _F:
    """From the coefficients of 1, x, x^2, ... to those in the transform's basis."""
    return _transform(_native.from_monomial, xs)


def to_monomial(xs: _F) -> _F:
    """Undoes `from_monomial`."""
    return _transform(_native.to_monomial, xs)


def _transform(transform: Callable[..., Plain], xs: _F, *offset: object) -> _F:
    field = common_field(xs)
    array, starts = field._elements(xs), [int(field(x)) for x in offset]
    return field._of(transform(array, *starts))  # type: ignore[return-value]
