"""The shapes of matrix products, convolutions and `numpy.linalg`, on stacks of matrices too."""

from __future__ import annotations

from collections.abc import Callable
from math import prod
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_tuple
from numpy.linalg import LinAlgError

from . import _native
from ._array import Field, FieldArray, common_field, writable
from ._elements import Plain


def _operands(*operands: object) -> tuple[Field, list[Plain]]:
    field = common_field(operands)
    return field, [field._elements(x) for x in operands]


def _tensordot(a: object, b: object, axes: Any = 2) -> FieldArray:
    """NumPy's own would take a dot product for each entry, which is far slower than `@`."""
    field, (x, y) = _operands(a, b)
    if isinstance(axes, int | np.integer):
        axes = range(-axes, 0), range(axes)
    x_axes, y_axes = normalize_axis_tuple(axes[0], x.ndim), normalize_axis_tuple(axes[1], y.ndim)
    summed = [x.shape[axis] for axis in x_axes]
    if summed != [y.shape[axis] for axis in y_axes]:
        raise ValueError(f"the shapes {x.shape} and {y.shape} do not fit")
    x = np.moveaxis(x, x_axes, range(-len(summed), 0))
    y = np.moveaxis(y, y_axes, range(len(summed)))
    rows, columns = x.shape[: x.ndim - len(summed)], y.shape[len(summed) :]
    x, y = x.reshape(prod(rows), prod(summed)), y.reshape(prod(summed), prod(columns))
    return field._of((x @ y).reshape(rows + columns))


def _dot(a: Any, b: Any, out: Any = None) -> Any:
    result = _tensordot(a, b, (-1, max(np.ndim(b) - 2, 0)) if np.ndim(a) and np.ndim(b) else 0)
    if out is None:
        return result
    if out.shape != result.shape:
        raise ValueError(f"out has the shape {out.shape}, but the result has {result.shape}")
    writable(out, common_field(result, out))[...] = result
    return out


def _inner(a: Any, b: Any) -> FieldArray:
    return _tensordot(a, b, (-1, -1) if np.ndim(a) and np.ndim(b) else 0)


def _outer(a: object, b: object, out: Any = None) -> Any:
    field, (x, y) = _operands(a, b)
    return np.multiply(field._of(x.reshape(-1, 1)), y.reshape(-1), out=out)


def _convolve(a: object, v: object, mode: str = "full") -> FieldArray:
    field, factors = _operands(a, v)
    if any(x.ndim > 1 or x.size == 0 for x in factors):
        raise ValueError("a convolution takes two vectors that are not empty")
    short, long = sorted(x.size for x in factors)
    spans = {
        "full": (0, long + short - 1),
        "same": ((short - 1) // 2, long),
        "valid": (short - 1, long - short + 1),
    }
    if mode not in spans:
        raise ValueError(f"the mode is 'full', 'same' or 'valid', not {mode!r}")
    start, length = spans[mode]
    return field._of(_native.convolve(*factors)[start : start + length])


def _squares(a: object) -> tuple[Field, Plain]:
    field, (x,) = _operands(a)
    if x.ndim < 2 or x.shape[-1] != x.shape[-2]:
        raise LinAlgError(f"an array of the shape {x.shape} is no square matrix")
    return field, x


def _inv(a: object) -> FieldArray:
    field, x = _squares(a)
    return field._of(_native.matrix_inverse(x))


def _det(a: object) -> FieldArray:
    field, x = _squares(a)
    return field._of(_native.determinant(x))


def _matrix_power(a: object, n: int) -> FieldArray:
    field, x = _squares(a)
    return field._of(_native.matrix_power(x, n))


def _matrix_rank(A: FieldArray) -> Any:
    ranks = _native.rank(np.atleast_2d(np.asarray(A)))
    return ranks[0] if A.ndim <= 2 else np.array(ranks, np.intp).reshape(A.shape[:-2])


def _solve(a: object, b: object) -> FieldArray:
    field, (x, y) = _operands(a, b)
    _squares(x)
    columns = y[:, None] if y.ndim == 1 else y
    stack = np.broadcast_shapes(x.shape[:-2], columns.shape[:-2])
    solution = _native.solve(*(np.broadcast_to(z, stack + z.shape[-2:]) for z in (x, columns)))
    return field._of(solution[..., 0] if y.ndim == 1 else solution)


FUNCTIONS: dict[Callable[..., Any], Callable[..., Any]] = {
    np.convolve: _convolve,
    np.dot: _dot,
    np.inner: _inner,
    np.outer: _outer,
    np.tensordot: _tensordot,
    np.linalg.det: _det,
    np.linalg.inv: _inv,
    np.linalg.matrix_power: _matrix_power,
    np.linalg.matrix_rank: _matrix_rank,
    np.linalg.solve: _solve,
}
