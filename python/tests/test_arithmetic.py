import nimfield as nf
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, mutually_broadcastable_shapes
from reference import arrays, check, ints, nim_mul, product_in


@given(data=st.data(), shapes=mutually_broadcastable_shapes(num_shapes=2, min_side=0, max_side=11))
def test_operators_broadcast_in_any_layout(field, data, shapes):
    a, b = (data.draw(arrays(field, shape)) for shape in shapes.input_shapes)
    times = product_in(field)
    check(a + b, field, ints(a) ^ ints(b))
    check(a - -b, field, ints(a) ^ ints(b))
    check(a * b, field, times(ints(a), ints(b)))
    check(a**3, field, times(times(ints(a), ints(a)), ints(a)))
    check(np.sqrt(np.square(a)), field, ints(a))
    divisor = np.where(b, b, 1)
    check(a / divisor * divisor, field, np.broadcast_to(ints(a), shapes.result_shape))
    assert np.array_equal(a == b, ints(a) == ints(b))


@given(data=st.data(), shape=array_shapes(min_side=0, max_side=10))
def test_sums_and_products_run_along_any_axis(field, data, shape):
    a, axis = data.draw(arrays(field, shape)), data.draw(st.integers(0, len(shape) - 1))
    check(a.sum(axis), field, np.bitwise_xor.reduce(ints(a), axis, initial=0))
    check(np.prod(a, axis), field, product_in(field).reduce(ints(a), axis, initial=1))
    check(np.sum(a), field, np.bitwise_xor.reduce(ints(a), None, initial=0))
    check(np.cumprod(a, axis), field, product_in(field).accumulate(ints(a), axis))


def test_every_back_end_gives_the_defined_product_of_long_arrays(field):
    a, b = field.random((2, 2100), 1)
    expected = product_in(field)(ints(a), ints(b))
    for name in nf.backends():
        with nf.backend(name):
            check(a * b, field, expected)
            check((a[::-1] * b[::-1])[::-1], field, expected)
            check(a @ b, field, np.bitwise_xor.reduce(expected))
            check((a * b)[::2].sum(), field, np.bitwise_xor.reduce(expected[::2]))
    with pytest.raises(ValueError, match="back end"), nf.backend("abacus"):
        pass


@given(data=st.data(), shift=st.integers(0, 9), step=st.sampled_from([1, -1]))
def test_out_may_overlap_the_operands(field, data, shift, step):
    a = data.draw(arrays(field, 50))
    x, y, out = a[shift:][:40], a[5:45][::step], a[3:43]
    expected = product_in(field)(ints(x), ints(y))
    assert np.multiply(x, y, out=out) is out
    check(out, field, expected)
    expected = product_in(field)(ints(x), ints(x))
    check(np.square(x, out=out), field, expected)
    expected = product_in(field)(expected, expected)
    out *= out
    check(out, field, expected)


def test_exponents_are_ordinary_integers_of_any_size(field):
    a = field([1, 2, 200] * 4)
    assert np.array_equal(a ** (1 << 300), a ** (1 << 300 % field.bits))
    check(a**-2 * a * a, field, [1] * 12)
    check(field(0) ** [0, 1, (1 << field.bits) - 1], field, [1, 0, 0])
    check(a[1] ** np.int8([-128, 5]) * a[1] ** [128, -5], field, [1, 1])


def test_the_other_ufunc_methods_work():
    a = nf.Nim8([2, 3, 4, 5])
    check(np.multiply.outer(a[:2], a[:2]), nf.Nim8, [[3, 1], [1, 2]])
    check(np.add.reduceat(a, [0, 3]), nf.Nim8, [5, 5])
    check(a.sum(where=[True, False, True, False], initial=1), nf.Nim8, 7)
    check(np.trace(a.reshape(2, 2)), nf.Nim8, 7)
    check(np.divide(1, a - 4, out=a.copy(), where=a != 4)[2:], nf.Nim8, [4, 1])
    np.add.at(a, [0, 0, 1], 8)
    check(a, nf.Nim8, [2, 11, 4, 5])


def test_an_int_is_the_element_with_that_integer():
    check(3 * nf.Nim8([1, 2]), nf.Nim8, [3, 1])
    check(np.array([3, 3]) * nf.Nim8([1, 2]), nf.Nim8, [3, 1])


def test_a_narrower_field_widens():
    check(nf.Nim8([200]) * nf.Nim128([1 << 100]), nf.Nim128, [nim_mul(200, 1 << 100)])
    check(np.concatenate([nf.Nim16([1]), nf.Nim8([2])]), nf.Nim16, [1, 2])
    narrow = nf.Nim8([1])
    with pytest.raises(TypeError, match="Nim16 cannot be written to Nim8"):
        narrow *= nf.Nim16([2])


@pytest.mark.parametrize(
    "mix", [np.add, np.equal, np.dot, np.append, lambda a, b: nf.Nim64([a, b])]
)
def test_gf64_with_nimbers_names_the_conversion(mix):
    with pytest.raises(TypeError, match="to_gf64"):
        mix(nf.Nim64([2]), nf.Gf64([2]))


def test_the_conversion_keeps_products():
    a, b = nf.Nim64.random((2, 600), 1)
    assert np.array_equal((a.to_gf64() * b.to_gf64()).to_nim64(), a * b)


@pytest.mark.parametrize(
    ("ufunc", "operand", "error"),
    [
        (np.multiply, -1, ValueError),
        (np.multiply, np.array([1, -1]), OverflowError),
        (np.add, [1, 1 << 128], OverflowError),
        (np.multiply, 2.0, TypeError),
        (np.multiply, [1, 2.5], TypeError),
        (np.multiply, [1, 2, 3], ValueError),
        (np.divide, [1, 0], ZeroDivisionError),
        (np.power, -1, ZeroDivisionError),
        (np.power, 0.5, TypeError),
        (np.power, nf.Nim8(2), TypeError),
    ],
)
def test_a_bad_operand_leaves_out_untouched(field, ufunc, operand, error):
    out = field([7, 7])
    with pytest.raises(error):
        ufunc(field([5, 0]), operand, out=out)
    check(out, field, [7, 7])


def test_a_zero_in_a_running_quotient_leaves_out_untouched():
    out = nf.Nim8([9, 9, 9])
    with pytest.raises(ZeroDivisionError):
        np.divide.accumulate(nf.Nim8([2, 3, 0]), out=out)
    check(out, nf.Nim8, [9, 9, 9])


def test_a_read_only_array_is_not_written(field):
    a = field.frombuffer(bytes(64))
    with pytest.raises(ValueError, match="read-only"):
        a += 1


@given(a=st.integers(0, 1 << 600), b=st.integers(1, 1 << 70))
def test_ints_of_any_size(a, b):
    assert nf.mul(a, b) == nim_mul(a, b)
    assert nf.add(a, b) == a ^ b
    assert nim_mul(nf.div(a, b), b) == a
    assert nf.sqrt(nf.square(a)) == a
    assert nim_mul(nf.pow(b, -2), nim_mul(b, b)) == nim_mul(nf.inverse(b), b) == 1


def test_bad_ints_and_expressions_raise():
    for error, call in [
        (ValueError, lambda: nf.mul(-1, 2)),
        (TypeError, lambda: nf.mul(1.0, 2)),
        (TypeError, lambda: nf.mul(nf.Gf64(2), nf.Gf64(2))),
        (TypeError, lambda: nf.pow(2, nf.Nim8(2))),
        (ZeroDivisionError, lambda: nf.div(1, 0)),
        (ZeroDivisionError, lambda: nf.eval("1 / 0")),
        (ValueError, lambda: nf.eval("1 +")),
    ]:
        with pytest.raises(error):
            call()


def test_eval_is_the_calculator():
    assert nf.eval("6 * 13") == 15
    assert nf.eval("w ^ 3") == 2
    assert nf.eval(f"({nf.eval('w * w')}) * w") == 2
