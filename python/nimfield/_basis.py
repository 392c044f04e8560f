"""Other libraries' coordinates for the same fields."""

from __future__ import annotations

import operator
from dataclasses import dataclass
from dataclasses import field as attribute
from typing import Any

from ._array import FIELDS, Field, FieldArray, fields_in
from ._elements import RangeError, as_plain_integers, moduli_in_galois
from ._native import Isomorphism


@dataclass(frozen=True)
class Basis:
    """Converts between `field` and the polynomials over GF(2) modulo `modulus`.

    Bit i of an integer is x^i, and the modulus may leave out its top term. Sums and products are
    the same on both sides.
    """

    field: Field
    modulus: int | None
    """`None` for Wiedemann's tower."""
    _map: Isomorphism = attribute(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        if self.field not in FIELDS.values():
            raise TypeError(f"a basis belongs to a field, such as Nim8, and not to {self.field!r}")
        lower_terms, added = None, ""
        if self.modulus is not None:
            # galois's polynomials have `int` but no index.
            is_poly = hasattr(self.modulus, "coeffs")
            modulus = int(self.modulus) if is_poly else operator.index(self.modulus)
            top = 1 << self.field.bits
            if not 0 <= modulus < 2 * top:
                raise RangeError(f"{modulus:#x} is no modulus of degree {self.field.bits}")
            object.__setattr__(self, "modulus", modulus | top)
            lower_terms = modulus % top
            if modulus < top:
                added = f"; here x^{self.field.bits} was added to {modulus:#x}"
        try:
            object.__setattr__(self, "_map", Isomorphism(self.field.zeros(0), lower_terms))
        except ValueError as error:
            raise type(error)(f"{error}{added}") from None

    def __reduce__(self) -> tuple[type[Basis], tuple[Field, int | None]]:
        return Basis, (self.field, self.modulus)

    @staticmethod
    def wiedemann(field: Field) -> Basis:
        """Wiedemann's tower, as in Plonky3 and Binius."""
        return Basis(field, None)

    def to_nimbers(self, integers: object) -> FieldArray:
        """The elements that the other library writes as these integers: an int, or an array."""
        if any(fields_in([integers])):
            raise TypeError("these are elements already; from_nimbers gives their integers")
        for modulus in moduli_in_galois(integers) - {self.modulus}:
            raise ValueError(f"this array of galois needs the basis with the modulus {modulus:#x}")
        bits = self.field._elements(integers, [self.modulus])
        return self.field._of(self._map.convert(bits, True))

    def from_nimbers(self, elements: object) -> Any:
        """Undoes `to_nimbers`. An array gives a plain one, of Python ints at 128 bits."""
        return as_plain_integers(self._map.convert(self.field._elements(elements), False))


Basis.__module__ = "nimfield"
