"""The array types. The arithmetic is in the dtype, and these add the methods and the `repr`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn, TypeAlias

import numpy as np
from numpy import asarray, ndarray

from . import _native
from ._buffers import refuse_pointers
from ._elements import (
    DType,
    Plain,
    check_fit,
    check_galois,
    convert,
    dtype_of_view,
    to_integers,
)
from ._native import Element, quick_add, quick_multiply
from ._toolkit import Toolkit

if TYPE_CHECKING:
    from typing_extensions import Buffer, Self

Shape: TypeAlias = "int | Sequence[int]"
Field: TypeAlias = "type[FieldArray]"

# Each field, by the type of its scalars.
FIELDS: dict[type, Field] = {}


def refuse(name: str, *operands: object) -> NoReturn:
    widths = {field.bits for field in fields_in(operands)}
    has_view = len(widths) == 1 and widths != {128}
    way = f"view(np.uint{widths.pop()})" if has_view else "astype(object)"
    raise TypeError(f"{name} is not field arithmetic; a.{way} gives the plain integers")


def _refused(name: str) -> Any:
    return lambda self, *args, **kwargs: refuse(name, self)


class _FieldType(type):
    _dtype: DType

    @property
    def dtype(cls) -> DType:
        """By this, NumPy takes the class wherever it takes a dtype."""
        return cls._dtype

    @property
    def primitive_element(cls: Any) -> Any:
        """An element whose powers are all the others but zero. Among nimbers it is the least."""
        return _native.generator(cls.zeros(0))[()]

    def __instancecheck__(cls, instance: object) -> bool:
        return issubclass(FIELDS.get(type(instance), type(instance)), cls)


class FieldArray(ndarray[Any, np.dtype[Any]], Toolkit, metaclass=_FieldType):
    """The base of `Nim8` to `Nim128`, `Gf64` and `Gf128`. One element is a scalar."""

    bits: ClassVar[int]
    _dtype: ClassVar[DType]
    # Those of galois's fields whose integers mean the same here. The first is GF(2).
    _moduli: ClassVar[tuple[int, ...]] = (0b11,)

    def __init_subclass__(cls, *, scalar: type[Element] | None = None) -> None:
        if scalar is None:
            raise TypeError("the field types cannot be subclassed")
        cls._dtype, FIELDS[scalar] = np.dtype(scalar), cls
        cls.bits, cls.__module__ = 8 * cls._dtype.itemsize, "nimfield"
        # NumPy and others pass a dtype on as its `str`, which NumPy looks up here among the types.
        swapped = cls._dtype.newbyteorder()
        np.sctypeDict[swapped.str] = type(cls.__name__, (), {"dtype": swapped})
        np.sctypeDict[cls._dtype.str] = scalar

    def __new__(cls, values: object, copy: bool = True) -> Self:
        """The elements with these integers. With `copy=False`, a fitting array is shared."""
        if cls is FieldArray:
            raise TypeError("choose a field, such as Nim64")
        elements = cls._elements(values, cls._moduli)
        return cls._of(elements.copy() if copy else elements)

    @classmethod
    def zeros(cls, shape: Shape) -> Self:
        return cls._view(np.zeros(shape, cls._dtype))

    @classmethod
    def ones(cls, shape: Shape) -> Self:
        return cls._view(np.ones(shape, cls._dtype))

    @classmethod
    def identity(cls, size: int) -> Self:
        return cls._view(np.eye(size, dtype=cls._dtype))

    @classmethod
    def random(cls, shape: Shape = (), rng: np.random.Generator | int | None = None) -> Self:
        """Uniform elements from a NumPy generator, or from a seed."""
        result, generator = np.empty(shape, cls._dtype), np.random.default_rng(rng)
        words = result.reshape(-1).view(f"uint{min(cls.bits, 64)}")
        words[:] = generator.integers(1 << min(cls.bits, 64), size=words.size, dtype=words.dtype)
        return cls._of(result)

    @classmethod
    def frombuffer(cls, buffer: Buffer) -> Self:
        """A view of the bytes as elements, in this machine's byte order."""
        refuse_pointers(buffer)
        return cls._view(np.frombuffer(buffer, cls._dtype))  # type: ignore[call-overload]

    @classmethod
    def _view(cls, elements: Any) -> Self:
        return elements.view(cls)  # type: ignore[no-any-return]

    @classmethod
    def _of(cls, elements: Any) -> Self:
        """An array in the class, or a scalar if it has no dimensions."""
        return cls._view(elements) if elements.ndim else elements[()]

    @classmethod
    def _elements(cls, values: Any, moduli: Iterable[int | None] = ()) -> Plain:
        """Any operand as a plain array of this field."""
        try:
            return convert(values, cls._dtype, moduli)
        except (TypeError, ValueError):
            check_bases(cls, *fields_in([values]))
            raise

    def __array_finalize__(self, source: Any) -> None:
        """`plain.view(Nim64)` makes the class with the old dtype, and this replaces that."""
        if self.dtype is self._dtype or self.dtype.type is self._dtype.type:
            return
        if self.base is None or source is None:
            raise TypeError(f"an array of {self.dtype} is no {type(self).__name__}")
        check_galois(source, self._moduli)
        dtype = dtype_of_view(self.dtype, self._dtype)
        if self.dtype.kind == "i":
            convert(asarray(self).min(initial=0), self._dtype)
        _native.adopt(self, source, dtype)

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return array[()] if return_scalar else with_class(array)

    def __add__(self, other: Any) -> Self:
        result = quick_add(self, other)
        return ndarray.__add__(self, other) if result is None else result

    def __mul__(self, other: Any) -> Self:
        result = quick_multiply(self, other)
        return ndarray.__mul__(self, other) if result is None else result

    def __setitem__(self, index: Any, values: object) -> None:
        """Checks every value before it writes one."""
        ndarray.__setitem__(self, index, self._elements(values))

    def fill(self, value: object) -> None:
        ndarray.fill(self, self._elements(value))

    def put(self, indices: Any, values: Any, mode: Any = "raise") -> None:
        ndarray.put(self, indices, self._elements(values), mode)

    def __int__(self) -> int:
        if self.ndim:
            raise TypeError("only an array of no dimensions is one integer")
        return self.item()

    def __bytes__(self) -> bytes:
        return self.tobytes()

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return type(self), (asarray(self), False)

    def __reduce__(self) -> tuple[Any, ...]:
        return self.__reduce_ex__(None)

    def __repr__(self) -> str:
        name = type(self).__name__
        if self.size == 0 and self.ndim > 1:
            return f"{name}.zeros({self.shape})"
        return f"{name}({self._text(', ', name + '(')})"

    def __str__(self) -> str:
        return self._text(" ", "")

    def _text(self, separator: str, prefix: str) -> str:
        shown = to_integers(asarray(self)) if self.bits <= 64 else asarray(self)
        digits: Any = {"numpystr": str}
        return np.array2string(shown, separator=separator, prefix=prefix, formatter=digits)

    def item(self, *index: Any) -> int:
        return int(asarray(self).item(*index))

    def tolist(self) -> Any:
        return to_integers(asarray(self)).tolist()

    def view(self, *args: Any, **kwargs: Any) -> Any:
        """Given a dtype that is no field, a view as a plain array."""
        result = asarray(self).view(*args, **kwargs)
        if field_of(result) not in (None, type(self)):
            raise TypeError(f"{self.dtype} cannot be viewed as {result.dtype}; astype converts")
        return (
            result
            if any(kind is ndarray for kind in [*args, *kwargs.values()])
            else with_class(result)
        )

    def astype(self, dtype: Any, *args: Any, **kwargs: Any) -> Any:
        """Given a dtype that is no field, the integers as a plain array."""
        if field := FIELDS.get(np.dtype(dtype).type):
            check_bases(type(self), field)
            return asarray(self).astype(dtype, *args, **kwargs).view(field)
        integers = to_integers(asarray(self))
        check_fit(integers, np.dtype(dtype))
        return integers.astype(dtype, *args, **kwargs)

    # By these, masked arrays and pandas take the dtype and leave the class. If they kept it, their
    # own calls of `astype` and `item` would give them plain integers.
    _baseclass, _typ = ndarray, "npy_extension"

    def to_numpy(self) -> Plain:
        return asarray(self)

    def dot(self, *args: Any, **kwargs: Any) -> Any:
        return np.dot(self, *args, **kwargs)

    def _field_with(self, other: object) -> Field:
        return common_field(self, other)

    def argsort(self, *args: Any, **kwargs: Any) -> Any:
        return asarray(self).argsort(*args, **kwargs)

    if TYPE_CHECKING:

        def reshape(self, *shape: Any, **options: Any) -> Self: ...

    mean, std, var = map(_refused, ["mean", "std", "var"])

    def to_gf64(self) -> Gf64:
        """The images in the polynomial basis, with the same sums and products."""
        if isinstance(self, Gf64):
            return self
        return Gf64._of(_native.to_other_basis(Nim64._elements(self._nimbers())))

    def to_gf128(self) -> Gf128:
        """The images in the polynomial basis of 128 bits."""
        if isinstance(self, Gf128):
            return self
        return Gf128._of(_native.to_other_basis(Nim128._elements(self._nimbers())))

    def to_nim64(self) -> Nim64:
        """Undoes `to_gf64`."""
        return Nim64(self._nimbers(), copy=False)

    def to_nim128(self) -> Nim128:
        """Undoes `to_gf128`."""
        return Nim128(self._nimbers(), copy=False)

    def _nimbers(self) -> Plain:
        return _native.to_other_basis(self) if basis_of(type(self)) else self


class Nim8(FieldArray, scalar=_native.Nim8):
    """Nimbers below 2^8."""


class Nim16(FieldArray, scalar=_native.Nim16):
    """Nimbers below 2^16."""


class Nim32(FieldArray, scalar=_native.Nim32):
    """Nimbers below 2^32."""


class Nim64(FieldArray, scalar=_native.Nim64):
    """Nimbers below 2^64."""


class Nim128(FieldArray, scalar=_native.Nim128):
    """Nimbers below 2^128."""


class Gf64(FieldArray, scalar=_native.Gf64):
    """Polynomials over GF(2) modulo x^64 + x^4 + x^3 + x + 1. Bit i is x^i."""

    _moduli = (0b11, 1 << 64 | 0x1B)


class Gf128(FieldArray, scalar=_native.Gf128):
    """Polynomials over GF(2) modulo x^128 + x^7 + x^2 + x + 1. Bit i is x^i."""

    _moduli = (0b11, 1 << 128 | 0x87)


def basis_of(field: Field) -> Field | None:
    """The field itself if it has a basis of its own, and `None` for the nimbers."""
    return field if field in (Gf64, Gf128) else None


def field_of(operand: object) -> Field | None:
    """The field of an array or a scalar."""
    return FIELDS.get(operand.dtype.type if isinstance(operand, ndarray) else type(operand))


def fields_in(operands: Iterable[object]) -> Iterator[Field]:
    for operand in operands:
        if field := field_of(operand):
            yield field
        elif isinstance(operand, list | tuple):
            yield from fields_in(operand)


def check_bases(*fields: Field) -> None:
    if len(set(map(basis_of, fields))) > 1:
        ways = "to_gf64(), to_gf128(), to_nim64() or to_nim128()"
        raise TypeError(f"these fields have different bases: use {ways}")


def common_field(*operands: object) -> Field:
    """The widest field among the operands."""
    fields = set(fields_in(operands))
    if not fields:
        raise TypeError("expected a field array, such as Nim64([1, 2])")
    check_bases(*fields)
    return max(fields, key=lambda field: field.bits)


def with_class(result: Any) -> Any:
    """The same, with each plain array of a field in that field's class."""
    if type(result) is ndarray and (field := FIELDS.get(result.dtype.type)):
        return result.view(field)
    if isinstance(result, list | tuple):
        return getattr(type(result), "_make", type(result))(map(with_class, result))
    return result


def writable(out: object, field: Field) -> Plain:
    """The memory of an array that can take results in `field`."""
    if not isinstance(out, ndarray) or field_of(out) is not field:
        name = (field_of(out) or type(out)).__name__
        raise TypeError(f"a result in {field.__name__} cannot be written to {name}")
    return asarray(out)
