"""The nim product and the products of Gf64 and Gf128, from their definitions."""

from functools import cache, partial, reduce
from operator import xor

import nimfield as nf
import numpy as np
from hypothesis import strategies as st

FIELDS = [nf.Nim8, nf.Nim16, nf.Nim32, nf.Nim64, nf.Nim128, nf.Gf64, nf.Gf128]
MODULI = {nf.Gf64: 1 << 64 | 0b11011, nf.Gf128: 1 << 128 | 0b10000111}


@cache
def nim_mul(a, b):
    """A Fermat 2-power F times a lesser number is their ordinary product, and F * F is 3F / 2."""
    if min(a, b) < 2:
        return a * b
    half = 1 << (max(a, b).bit_length() - 1).bit_length() - 1
    (a1, a0), (b1, b0) = divmod(a, 1 << half), divmod(b, 1 << half)
    low, high = nim_mul(a0, b0), nim_mul(a1, b1)
    return (nim_mul(a0 ^ a1, b0 ^ b1) ^ low) << half ^ low ^ nim_mul(high, 1 << half - 1)


def polynomial_mul(modulus, a, b):
    product = reduce(xor, (a << i for i in range(128) if b >> i & 1), 0)
    while (excess := product.bit_length() - modulus.bit_length()) >= 0:
        product ^= modulus << excess
    return product


def product_in(field):
    """A ufunc on arrays of Python ints."""
    mul = partial(polynomial_mul, MODULI[field]) if field in MODULI else nim_mul
    return np.frompyfunc(mul, 2, 1, identity=1)


def ints(array):
    return np.array(array.tolist(), object).reshape(array.shape)


def matmul(a, b):
    terms = product_in(type(a))(ints(a)[..., None], ints(b)[..., None, :, :])
    return np.bitwise_xor.reduce(terms, axis=-2, initial=0)


def check(result, field, expected):
    assert isinstance(result, field)
    assert result.shape == np.shape(expected)
    assert result.tolist() == np.asarray(expected, object).tolist()


@st.composite
def arrays(draw, field, shape):
    """Arrays that lean on special values, in every layout of memory."""
    array = field.zeros(shape)
    array[...] = field.random(shape, draw(st.integers(0, 99)))
    if array.size:
        special = st.sampled_from([0, 1, 2, 255, (1 << field.bits) - 1])
        for place, value in draw(st.lists(st.tuples(st.integers(0, array.size - 1), special))):
            array.put(place, value)
    plain = np.asarray(array).view(
        f"V{field.bits // 8}" if field.bits == 128 else f"u{field.bits // 8}"
    )
    layout = draw(st.sampled_from(["dense", "strided", "fortran", "swapped", "misaligned"]))
    if layout == "strided":
        plain = np.stack([plain, plain], axis=-1)[..., 1]
    elif layout == "fortran":
        plain = plain.copy("F")
    elif layout == "swapped" and field.bits < 128:
        plain = plain.astype(plain.dtype.newbyteorder())
    elif layout == "misaligned":
        plain = np.frombuffer(bytearray(1) + plain.tobytes(), plain.dtype, offset=1).reshape(shape)
    return plain.view(field)
