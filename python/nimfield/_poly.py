"""Polynomials in one variable."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any, SupportsIndex

import numpy as np

from . import _native
from ._array import FieldArray, basis_of, common_field, field_of, with_class
from ._elements import Plain
from ._toolkit import Toolkit


def _vectors(*operands: object) -> list[Plain]:
    """The operands in their common field. A polynomial gives its coefficients."""
    arrays = [x.coefficients if isinstance(x, Poly) else x for x in operands]
    vectors = list(map(common_field(arrays)._elements, arrays))
    for vector in vectors:
        if vector.ndim > 1:
            raise ValueError(f"expected a vector, not an array of the shape {vector.shape}")
    return [vector.reshape(-1) for vector in vectors]


def _is_operand(x: Any) -> bool:
    return isinstance(x, Poly | int | np.integer) or bool(field_of(x)) and x.ndim == 0


class Poly:
    """A polynomial, from its coefficients lowest degree first. It cannot be changed.

    The operators are `+`, `-`, `*`, `//`, `%`, `divmod` and `pow`. An element or an int beside a
    polynomial is a constant, and `/` divides by one. `p[i]` is the coefficient of x^i.
    """

    __module__ = "nimfield"
    __slots__ = ("_coefficients",)
    # An array on the left leaves the operation to the polynomial.
    __array_ufunc__ = None
    # Python would otherwise iterate by indexing, which never ends.
    __iter__ = None

    def __init__(self, coefficients: FieldArray | Plain) -> None:
        (vector,) = _vectors(coefficients)
        powers = np.flatnonzero(vector)
        trimmed = vector[: powers[-1] + 1 if powers.size else 0].copy()
        trimmed.flags.writeable = False
        self._coefficients: FieldArray = with_class(trimmed)

    @staticmethod
    def from_roots(roots: FieldArray) -> Poly:
        """The monic polynomial with these roots."""
        return Poly(_native.from_roots(*_vectors(roots)))

    @staticmethod
    def interpolate(points: object, values: object) -> Poly:
        """The polynomial of least degree with these values at these points."""
        return Poly(_native.interpolate(*_vectors(points, values)))

    @staticmethod
    def berlekamp_massey(sequence: FieldArray) -> Poly:
        """The monic polynomial of least degree that annihilates the sequence."""
        return Poly(_native.berlekamp_massey(*_vectors(sequence)))

    @property
    def coefficients(self) -> FieldArray:
        """From the constant term to the last that is not zero."""
        return self._coefficients

    @property
    def degree(self) -> int:
        """It is -1 for zero."""
        return self._coefficients.size - 1

    def __getitem__(self, power: SupportsIndex) -> FieldArray:
        """The coefficient of x^power, which is zero past the degree."""
        power = operator.index(power)
        if power < 0:
            raise IndexError(f"a power of x cannot be negative: {power}")
        return self._coefficients[power] if power <= self.degree else type(self._coefficients)(0)

    def __call__(self, points: object) -> FieldArray:
        """The value at each point."""
        field = common_field(self._coefficients, points)
        xs = field._elements(points)
        values = _native.evaluate(field._elements(self._coefficients), xs)
        return field._of(values.reshape(xs.shape))

    def derivative(self) -> Poly:
        return Poly(_native.derivative(*_vectors(self)))

    def gcd(self, other: Poly) -> Poly:
        """The monic greatest common divisor."""
        return Poly(_native.gcd(*_vectors(self, other)))

    def xgcd(self, other: Poly) -> tuple[Poly, Poly, Poly]:
        """(g, s, t), where g is the gcd and s * self + t * other == g."""
        g, s, t = map(Poly, _native.xgcd(*_vectors(self, other)))
        return g, s, t

    def roots(self) -> FieldArray:
        """The distinct roots in the coefficients' field, ascending."""
        return with_class(_native.roots(self._coefficients))  # type: ignore[no-any-return]

    def is_irreducible(self) -> bool:
        return _native.is_irreducible(self._coefficients)

    def factor(self) -> list[tuple[Poly, int]]:
        """The monic irreducible factors, with their multiplicities."""
        return [(Poly(factor), count) for factor, count in _native.factor(self._coefficients)]

    def _operate(self, operation: Callable[[Plain, Plain], Plain], other: object) -> Poly:
        if not _is_operand(other):
            return NotImplemented  # type: ignore[no-any-return]
        return Poly(operation(*_vectors(self, other)))

    def __add__(self, other: object) -> Poly:
        return self._operate(_native.poly_add, other)

    def __mul__(self, other: object) -> Poly:
        return self._operate(_native.poly_mul, other)

    __radd__ = __sub__ = __rsub__ = __add__
    __rmul__ = __mul__

    def __truediv__(self, other: object) -> Poly:
        return (
            NotImplemented if isinstance(other, Poly) or not _is_operand(other) else self // other
        )

    def __floordiv__(self, other: object) -> Poly:
        return self._operate(lambda a, b: _native.div_rem(a, b)[0], other)

    def __mod__(self, other: object) -> Poly:
        return self._operate(lambda a, b: _native.div_rem(a, b)[1], other)

    def __divmod__(self, other: object) -> tuple[Poly, Poly]:
        if not _is_operand(other):
            return NotImplemented
        quotient, remainder = map(Poly, _native.div_rem(*_vectors(self, other)))
        return quotient, remainder

    def __neg__(self) -> Poly:
        return self

    def __pow__(self, exponent: int, modulus: Poly | None = None) -> Poly:
        """With a modulus, the exponent may be negative."""
        if modulus is None:
            return Poly(_native.poly_pow(self._coefficients, exponent))
        base, divisor = _vectors(self, modulus)
        return Poly(_native.pow_mod(base, divisor, exponent))

    def __bool__(self) -> bool:
        return self.degree >= 0

    def _key(self) -> tuple[object, tuple[int, ...]]:
        return basis_of(type(self._coefficients)), tuple(self._coefficients.tolist())

    def __eq__(self, other: Any) -> bool:
        if isinstance(other, Poly):
            return self._key() == other._key()
        if not _is_operand(other):
            return NotImplemented
        return self.degree <= 0 and bool(self[0] == (other[()] if field_of(other) else int(other)))

    def __hash__(self) -> int:
        return hash(self._key() if self.degree > 0 else int(self[0]))

    def __reduce__(self) -> tuple[type[Poly], tuple[FieldArray]]:
        return Poly, (self._coefficients,)

    def __repr__(self) -> str:
        return f"Poly({self._coefficients!r})"

    def __str__(self) -> str:
        def term(power: int, c: int) -> str:
            variable = {0: "", 1: "x"}.get(power, f"x^{power}")
            return variable if c == 1 and power else f"{c}{variable}"

        terms = [term(power, c) for power, c in enumerate(self._coefficients.tolist()) if c]
        return " + ".join(reversed(terms)) or "0"


Toolkit._Poly = Poly
