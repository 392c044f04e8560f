import pickle

import nimfield as nf
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from reference import arrays, check, ints, matmul, product_in


@given(data=st.data(), sides=st.tuples(*[st.integers(0, 5)] * 3))
def test_matrix_products_follow_the_definition(field, data, sides):
    m, k, n = sides
    a, b = data.draw(arrays(field, (2, m, k))), data.draw(arrays(field, (k, n)))
    expected = matmul(a, b)
    check(a @ b, field, expected)
    check(a[1] @ b, field, expected[1])
    check(np.dot(a, b), field, expected)
    check(np.inner(a, b.T), field, expected)
    if m and n:
        check(a[0, 0] @ b, field, expected[0, 0])
        check(a @ b[:, 0], field, expected[..., 0])
        check(np.dot(a[0, 0], b[:, 0]), field, expected[0, 0, 0])


def test_linear_algebra_on_a_stack(field):
    a, b = field.random((2, 2, 5, 5), 1)
    check(np.linalg.inv(a) @ a, field, [np.eye(5, dtype=int)] * 2)
    check(a @ np.linalg.solve(a, b), field, ints(b))
    check(a[0] @ np.linalg.solve(a[0], b[0, 0]), field, ints(b[0, 0]))
    check(np.linalg.det(a @ b), field, ints(np.linalg.det(a) * np.linalg.det(b)))
    check(np.linalg.matrix_power(a, -3) @ a @ a, field, ints(np.linalg.inv(a)))
    check(np.linalg.matrix_power(field([[1, 1], [1, 0]]), 3**50 + 1), field, [[1, 1], [1, 0]])
    expected = matmul(a, b)
    a @= b
    check(a, field, expected)
    a[1, 4] = a[1, 0] * 7
    assert np.linalg.matrix_rank(a).tolist() == [5, 4]
    for call in [np.linalg.inv, lambda a: np.linalg.det(a[:, :2])]:
        with pytest.raises(np.linalg.LinAlgError):
            call(a)
    with pytest.raises(ValueError, match="mismatch"):
        a @ b[0, :2]


@pytest.mark.parametrize("mode", ["full", "same", "valid"])
@pytest.mark.parametrize("lengths", [(7, 4), (3, 6), (1, 1)])
def test_convolution_of_bits_is_the_ordinary_one_modulo_two(field, mode, lengths):
    a, b = (np.arange(1, n + 1) // 2 % 2 for n in lengths)
    check(np.convolve(field(a), b, mode), field, np.convolve(a, b, mode) % 2)


def test_polynomials(field):
    p, q = nf.Poly.from_roots(field([2, 2, 3])), nf.Poly(field.random(3, 1))
    x = field.random(4, 2)
    check((p * q + 5)(x), field, product_in(field)(ints(p(x)), ints(q(x))) ^ 5)
    check(p.roots(), field, [2, 3])
    assert p.factor() == [(nf.Poly(field([2, 1])), 2), (nf.Poly(field([3, 1])), 1)]
    assert p.derivative() == nf.Poly(field([2, 1])) ** 2 and not p.is_irreducible()
    assert divmod(p * q + 1, q) == (p, nf.Poly(field([1])))
    g, s, t = p.xgcd(q)
    assert s * p + t * q == g == p.gcd(q)
    assert pow(q, -1, p) * q % p == nf.Poly(field([1]))
    assert pow(q, 3**90, p)(2) == q(2) ** 3**90
    assert nf.Poly.interpolate(x, p(x)) == p == eval(repr(p), vars(nf))
    assert field(2) * p == p * 2 == pickle.loads(pickle.dumps(2 * p))
    assert nf.Poly.berlekamp_massey(field(9) ** np.arange(4)) == nf.Poly(field([9, 1]))
    assert str(nf.Poly(field([1, 5, 0, 1, 0]))) == "x^3 + 5x + 1"
    assert (p + p) ** 2 == p + p and (p + p) ** 0 == nf.Poly(field([1])) and p**3 == p * p * p
    with pytest.raises(ZeroDivisionError):
        p // (p + p)


def test_a_constant_polynomial_equals_its_constant_and_hashes_alike(field):
    p = nf.Poly(field([3, 1]))
    assert p - p == 0 and p.gcd(p + 1) == 1 and p != 3 and p - p != 1
    three = p % nf.Poly(field([0, 1]))
    for same in [3, np.uint8(3), field(3), nf.Poly(field([3]))]:
        assert three == same and same == three and hash(three) == hash(same)
    assert all(three != other for other in [-3, 3 + (1 << 128), "3", None])
    assert nf.Poly(nf.Nim64([2])) != nf.Gf64(2)


def test_a_polynomial_gives_its_coefficients_and_is_divided_by_an_element(field):
    p = nf.Poly(field([3, 0, 7]))
    assert [p[i] for i in [0, 1, np.int64(2), 3, 1 << 70]] == [3, 0, 7, 0, 0]
    assert type(p[2]) is type(p[3]) is type(field(0))
    assert (p / p[2])[2] == 1 and p / 5 * 5 == p
    for error, call in [
        (IndexError, lambda: p[-1]),
        (TypeError, lambda: p[:2]),
        (TypeError, lambda: list(p)),
        (TypeError, lambda: p / p),
        (ZeroDivisionError, lambda: p / 0),
    ]:
        with pytest.raises(error):
            call()


def test_a_singular_matrix_in_a_stack_is_named_by_its_index():
    a = nf.Nim8.ones((2, 3, 1, 1))
    a[1, 2] = 0
    for call in [
        np.linalg.inv,
        lambda a: np.linalg.solve(a, [1]),
        lambda a: np.linalg.matrix_power(a, -1),
    ]:
        with pytest.raises(np.linalg.LinAlgError, match=r"singular.*index \[1, 2\]"):
            call(a)
        with pytest.raises(np.linalg.LinAlgError, match="^(?!.*index).*singular"):
            call(a[1, 2])


def test_the_fft_evaluates_at_consecutive_points(field):
    coefficients = field.random((2, 16), 1)
    values = nf.fft.forward(nf.fft.from_monomial(coefficients), 32)
    check(values[1], field, ints(nf.Poly(coefficients[1])(np.arange(32, 48))))
    check(nf.fft.to_monomial(nf.fft.inverse(values, 32)), field, ints(coefficients))
    for xs, offset in [(values[0, :3], 0), (values[0, :0], 0), (values[0, 0], 0), (values, 8)]:
        with pytest.raises(ValueError, match="length"):
            nf.fft.forward(xs, offset)


def test_any_shards_that_are_enough_rebuild_the_rest():
    code = pickle.loads(pickle.dumps(nf.ReedSolomon(3, 2)))
    data = [b"nim", bytearray(b"ber"), np.arange(6, dtype=np.uint8)[::2]]
    parity = code.encode(data)
    assert code.encode([b"nim", b"ber", nf.Nim8([0, 2, 4])]) == parity
    assert code.verify(data, parity) and not code.verify(data, parity[::-1])
    assert code.reconstruct([None, b"ber", None, *parity]) == [b"nim", b"ber", b"\0\2\4", *parity]
    for call in [
        lambda: code.reconstruct([None, None, None, *parity]),
        lambda: code.reconstruct([None] * 9),
        lambda: code.encode([b"a", b"b", b"cd"]),
        lambda: nf.ReedSolomon(0, 1),
    ]:
        with pytest.raises(ValueError, match="shard"):
            call()


@pytest.mark.parametrize("axis", [0, 1, -1])
def test_the_fft_along_any_axis_evaluates_each_polynomial(field, axis):
    coefficients = field.random((4, 8, 2), 1)
    rows = coefficients.shape[axis]
    in_basis = nf.fft.from_monomial(coefficients, axis=axis)
    values = nf.fft.extend(in_basis, 4 * rows, axis=axis)
    for index in [(0, 0), (3, 1)]:
        poly = nf.Poly(np.moveaxis(coefficients, axis, -1)[index])
        check(np.moveaxis(values, axis, -1)[index], field, ints(poly(range(4 * rows))))
    second = np.take(values, range(rows, 2 * rows), axis)
    check(nf.fft.forward(in_basis, rows, axis=axis), field, ints(second))
    back = nf.fft.to_monomial(nf.fft.inverse(second, rows, axis=axis), axis=axis)
    check(back, field, ints(coefficients))
    for length in [0, rows // 2, 3 * rows]:
        with pytest.raises(ValueError, match="power of two"):
            nf.fft.extend(in_basis, length, axis=axis)
    assert nf.fft.extend(field.zeros((0, 2, 2**40)), 256, axis=1).size == 0
    assert nf.fft.extend(field.zeros((4, 0)), 8, axis=0).shape == (8, 0)
    with pytest.raises(np.exceptions.AxisError):
        nf.fft.forward(in_basis, axis=3)


def test_gf128_is_nim128_in_another_basis():
    a, b = nf.Nim128.random((2, 40), 1)
    check((a.to_gf128() * b.to_gf128()).to_nim128(), nf.Nim128, ints(a * b))
    assert nf.Gf128(2) != nf.Gf64(2) and nf.Gf64(7).to_gf128().to_gf64() == nf.Gf64(7)
    for other in [a, nf.Gf64([1])]:
        for mix in [np.add, lambda x, y: y.astype(type(x)), lambda x, y: type(y)(x)]:
            with pytest.raises(TypeError, match="to_gf128"):
                mix(a.to_gf128(), other)
