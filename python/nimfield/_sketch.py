"""Sketches of sets of ids."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, ClassVar

from ._array import Nim32, Nim64
from ._buffers import bytes_of
from ._elements import RangeError
from ._native import Sums, capacity_for

if TYPE_CHECKING:
    from typing_extensions import Buffer, Self


def _is_wide(bits: int) -> bool:
    if bits not in (32, 64):
        raise ValueError(f"ids have 32 or 64 bits, not {bits!r}")
    return bits == 64


def _count(name: str, value: int) -> int:
    if operator.index(value) < 0:
        raise ValueError(f"{name} cannot be negative")
    return value


class _Sketch:
    _IS_CHECKED: ClassVar[bool]

    def __init__(self, capacity: int, bits: int) -> None:
        self._sums = Sums(_count("a capacity", capacity), self._IS_CHECKED, _is_wide(bits))

    @classmethod
    def _holding(cls, sums: Sums) -> Self:
        sketch = cls.__new__(cls)
        sketch._sums = sums
        return sketch

    @classmethod
    def from_bytes(cls, data: Buffer, bits: int | None = None) -> Self:
        """Reads what `to_bytes` wrote. A `Sketch` knows its bits; a `Minisketch` assumes 32."""
        is_wide = None if bits is None else _is_wide(bits)
        return cls._holding(Sums.from_bytes(bytes_of(data).tobytes(), cls._IS_CHECKED, is_wide))

    @property
    def capacity(self) -> int:
        """The most ids that can be decoded."""
        return self._sums.capacity()

    @property
    def bits(self) -> int:
        """The width of an id."""
        return 64 if self._sums.is_wide() else 32

    def toggle(self, ids: int | Iterable[int]) -> None:
        """Adds the ids that are absent, and removes those that are present."""
        is_array = hasattr(ids, "__array__") or isinstance(ids, str | bytes | bytearray)
        values = list(ids) if isinstance(ids, Iterable) and not is_array else ids
        try:
            elements = (Nim64 if self._sums.is_wide() else Nim32)._elements(values)
        except RangeError:
            raise RangeError(f"an id is negative, or has more than {self.bits} bits") from None
        self._sums.toggle(elements.reshape(-1))

    def merge(self, other: Self) -> None:
        """Keeps the ids that are in just one of the two, at the lesser capacity."""
        if not isinstance(other, _Sketch):
            raise TypeError(f"a sketch merges with a sketch, not with {type(other).__name__}")
        self._sums.merge(other._sums)

    def __xor__(self, other: Self) -> Self:
        if not isinstance(other, _Sketch):
            return NotImplemented
        merged = self._holding(self._sums.copy())
        merged.merge(other)
        return merged

    def to_bytes(self) -> bytes:
        """The bytes to send."""
        return self._sums.to_bytes()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, _Sketch):
            return NotImplemented
        return self.__reduce__() == other.__reduce__()

    __hash__: ClassVar[None] = None  # type: ignore[assignment]

    def __reduce__(self) -> tuple[Callable[..., Any], tuple[bytes, int]]:
        return type(self).from_bytes, (self.to_bytes(), self.bits)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self.bits}-bit ids, capacity {self.capacity}>"


class Sketch(_Sketch):
    """A short summary of a set of ids, which gives the set back if that is within its capacity.

    `a ^ b` is a new sketch, of the ids that are in just one of the two.
    """

    _IS_CHECKED = True

    def __init__(self, capacity: int, bits: int = 64) -> None:
        super().__init__(capacity, bits)

    def decode(self) -> list[int]:
        """The ids, ascending. It raises `ValueError` if they are more than the capacity."""
        return self._sums.decode(self.capacity)


class Minisketch(_Sketch):
    """A sketch with the bytes of minisketch, which has no check and cannot hold the id 0.

    Past its capacity c it decodes wrongly with a chance near 1/c!, and on ids that cancel it always
    does. So hash the ids first, or use a `Sketch`.
    """

    _IS_CHECKED = False

    def __init__(self, capacity: int, bits: int = 32) -> None:
        super().__init__(capacity, bits)

    @staticmethod
    def capacity_for(most: int, error_bits: int, bits: int = 32) -> int:
        """The least capacity at which `decode(most)` is wrong once in 2**error_bits, or less."""
        return capacity_for(_count("most", most), _count("error_bits", error_bits), _is_wide(bits))

    def decode(self, most: int | None = None) -> list[int]:
        """The ids, ascending. It raises `ValueError` on seeing more than `most` or the capacity."""
        return self._sums.decode(self.capacity if most is None else _count("most", most))


Sketch.__module__ = Minisketch.__module__ = "nimfield"
