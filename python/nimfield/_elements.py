"""Checked conversions between integers and plain arrays of a field's dtype."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np

from ._native import Element

Plain: TypeAlias = "np.ndarray[Any, np.dtype[Any]]"
DType: TypeAlias = "np.dtype[Any]"

_HALVES = [("low", "=u8"), ("high", "=u8")]
UINT128 = np.dtype(_HALVES if sys.byteorder == "little" else _HALVES[::-1])
_MIRRORED = np.dtype(_HALVES[::-1] if sys.byteorder == "little" else _HALVES)
_LISTS = (list, tuple)
_UNSIGNED = {16: UINT128} | {size: np.dtype(f"u{size}") for size in (1, 2, 4, 8)}


class RangeError(OverflowError, ValueError):
    """An integer is negative, or too wide for its field or for the type that it is cast to."""


def moduli_in_galois(values: Any) -> set[int]:
    """The moduli of the fields, if this is an array of galois or a list that holds some."""
    if "galois" not in sys.modules:
        return set()
    kinds = set(map(type, values)) if isinstance(values, _LISTS) else {type(values)}
    moduli = {int(kind.irreducible_poly) for kind in kinds if hasattr(kind, "irreducible_poly")}
    if any(issubclass(kind, _LISTS) for kind in kinds):
        moduli.update(*map(moduli_in_galois, values))
    return moduli


def check_galois(values: Any, moduli: Iterable[int | None] = (0b11,)) -> bool:
    """Whether these are elements of galois. It raises unless their modulus is in `moduli`."""
    found = moduli_in_galois(values)
    if found.difference(moduli):
        raise TypeError("an array of galois is in another basis; Basis.to_nimbers converts it")
    return bool(found)


def _without_galois(values: Any) -> Any:
    if isinstance(values, _LISTS):
        return list(map(_without_galois, values))
    return np.asarray(values) if moduli_in_galois(values) else values


def convert(values: Any, dtype: DType, moduli: Iterable[int | None] = ()) -> Plain:
    """The elements with these integers, without a copy if they have its bits already.

    It takes an array of galois only if that has one of the `moduli`.
    """
    if type(values) is int:
        return np.array(values, dtype)
    if type(values) is not np.ndarray and check_galois(values, moduli):
        values = _without_galois(values)
    if isinstance(values, int | list | tuple | range):
        return np.array(values, dtype)
    if hasattr(values, "mask") and isinstance(values, np.ndarray):
        raise TypeError("a field array has no mask; fill the masked array first")
    plain = np.asarray(values)
    if plain.dtype is dtype:
        return plain
    if plain.dtype == _UNSIGNED[dtype.itemsize]:
        return plain.view(dtype)
    if plain.dtype.kind == "V":
        if sorted(plain.dtype.names or ()) == ["high", "low"]:
            plain = _joined(plain["low"], plain["high"])
        else:
            plain = plain.view(dtype_of_view(plain.dtype, dtype))
    if plain.size == 0:
        return np.empty(plain.shape, dtype)
    if plain.dtype.kind not in "uibO" and not issubclass(plain.dtype.type, Element):
        raise TypeError(f"field elements are integers, not {plain.dtype}")
    return plain.astype(dtype, copy=False)


def saved_dtype(dtype: DType) -> DType:
    """How a file holds the elements: as records, whose one member has the field's name."""
    return np.dtype([(dtype.type.__name__, _UNSIGNED[dtype.itemsize])])


def dtype_of_view(old: DType, own: DType) -> DType:
    """The dtype `own`, in the byte order of `old`, if the bits of that can be its elements."""
    name = own.type.__name__
    saved = old.names[0] if old.names and len(old.names) == 1 else name
    if saved != name and saved in (scalar.__name__ for scalar in Element.__subclasses__()):
        raise TypeError(f"these elements were saved as {saved}, and are no {name}")
    if old.kind not in "uiV" or old.itemsize != own.itemsize or old.hasobject:
        way = f"; {name}(a) converts" if old.kind in "uibO" else ""
        raise TypeError(f"{old} cannot be viewed as {name}{way}")
    if old.isnative:
        return own
    # Swapping all the bytes of an element swaps its halves too.
    members = old[0] if old.names == (name,) else old
    if members.names and members.newbyteorder() != _MIRRORED:
        raise TypeError(f"{old} has another byte order, and cannot be viewed as {name}")
    return own.newbyteorder()


def _joined(low: Plain, high: Plain) -> Plain:
    return np.asarray(high.astype(object) << 64 | low.astype(object), object)


def to_integers(elements: Plain) -> Plain:
    """The integers as NumPy's own: a view, but for 128 bits an array of Python ints."""
    if elements.itemsize <= 8:
        return elements.view(f"{elements.dtype.byteorder}u{elements.itemsize}")
    halves = elements.astype(elements.dtype.newbyteorder("="), copy=False).view(UINT128)
    return _joined(halves["low"], halves["high"])


def check_fit(integers: Plain, dtype: DType) -> None:
    """Raises unless a cast to `dtype` keeps each integer. A cast to `bool` asks for its truth."""
    if dtype.names or dtype.subdtype:
        for member in [dtype[name] for name in dtype.names or ()] or [dtype.base]:
            check_fit(integers, member)
        return
    if dtype.kind not in "uimMfcSUV" or dtype.itemsize == 0:
        return
    top = int(np.max(integers, initial=0))
    if dtype.kind in "fc":
        limits, flat = np.finfo(dtype), integers.reshape(-1)
        digits = limits.nmant + 1
        # The digits run from the highest bit that is set to the lowest.
        long = flat[flat >> digits != 0] if top >> digits else flat[:0]
        fits = top <= int(limits.max) and bool(np.all(long >> digits < long & ~long + 1))
    elif dtype.kind in "SU":
        fits = len(str(top)) <= dtype.itemsize // np.dtype(f"{dtype.kind}1").itemsize
    elif dtype.kind == "V":
        fits = integers.itemsize <= dtype.itemsize
    else:
        fits = top.bit_length() <= 8 * dtype.itemsize - (dtype.kind != "u")
    if not fits:
        raise RangeError(f"an element's integer does not fit in {dtype}")


def as_plain_integers(elements: Plain) -> Any:
    """The same, but an int for an array of no dimensions."""
    return to_integers(elements) if elements.ndim else int(elements[()])
