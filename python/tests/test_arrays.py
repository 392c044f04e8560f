import copy
import ctypes
import pickle
import re
import sys

import nimfield as nf
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes
from nimfield._buffers import bytes_of
from nimfield._elements import UINT128
from reference import arrays, check, ints


def test_views_copy_nothing():
    for plain in [np.arange(4, dtype=np.uint64), np.arange(4, dtype=np.int64)]:
        for a in [plain.view(nf.Nim64), nf.Nim64.frombuffer(plain)]:
            a[1] = (1 << 64) - 1
            assert np.shares_memory(np.asarray(a), plain)
            assert type(np.asarray(a)) is np.ndarray
            check(a[1] + a[2], nf.Nim64, (1 << 64) - 3)
            a[1] = 1
        assert not np.shares_memory(nf.Nim64(plain), plain)


@pytest.mark.parametrize("plain", [np.ones(2), np.ones(2, np.uint8), np.array([1, -1])])
def test_a_view_of_anything_else_is_refused(plain):
    with pytest.raises((TypeError, ValueError)):
        plain.view(nf.Nim64)


def test_one_element_keeps_its_field(field):
    a = field([5, 6])
    for element in [a[1], list(a)[1], a.take(1), a.reshape(1, 2)[0, 1]]:
        check(element, field, 6)
        assert (int(element), f"{element:#x}", str(element)) == (6, "0x6", "6")
    element = a[0]
    a[0] = 9
    check(element, field, 5)


def test_writes_are_checked(field):
    a = field([5, 6])
    for write in [a.fill, lambda x: a.put(0, x), lambda x: a.__setitem__(0, x)]:
        for bad in [-1, 1.5, 1 << field.bits, np.array(-1)]:
            with pytest.raises((TypeError, OverflowError)):
                write(bad)
    check(a, field, [5, 6])


@given(data=st.data(), shape=array_shapes(min_dims=0, min_side=0))
def test_repr_and_pickle_read_back(field, data, shape):
    a = data.draw(arrays(field, shape))
    check(eval(repr(a), vars(nf)), field, ints(a))
    check(copy.deepcopy(a), field, ints(a))
    for protocol in [2, 5]:
        check(pickle.loads(pickle.dumps(a, protocol)), field, ints(a))


@pytest.mark.parametrize(
    "move",
    [
        lambda a: np.reshape(a, -1),
        lambda a: np.concatenate([a, a[:1]]),
        lambda a: np.stack([a, a], axis=1),
        lambda a: np.hstack((a, a)),
        lambda a: np.block([[a, a], [a, a]]),
        lambda a: np.where([True, False, True], a, 7),
        lambda a: np.roll(np.flip(a.T), 1),
        lambda a: np.tile(a, 2),
        lambda a: np.triu(a),
        lambda a: np.diag(a[0]),
        lambda a: np.insert(a, 1, 9, axis=0),
        lambda a: np.append(a, values=[3]),
        lambda a: np.split(a, 2)[1],
        lambda a: np.broadcast_arrays(a, a[0])[1],
        lambda a: np.pad(a, 1, constant_values=4),
        lambda a: np.ones_like(a),
        lambda a: np.zeros_like(a),
        lambda a: a[[1, 0]].repeat(2),
    ],
)
def test_moving_data_keeps_the_field(field, move):
    a = field.random((2, 3), 1)
    check(move(a), field, move(ints(a)))


def test_comparing_with_what_is_no_element_gives_false(field):
    a = field([1, 2])
    for other in [-1, 1 << 200, None, "a", 0.5]:
        assert not np.any(a == other) and np.all(a != other)


def test_a_plain_array_takes_no_result():
    plain = np.array([1, 2], np.uint8)
    with pytest.raises(TypeError):
        plain *= nf.Nim8([2, 2])


def test_another_dtype_gives_a_plain_array(field):
    a = field([1, 2])
    assert type(a.astype(float)) is type(a.view(np.uint8)) is np.ndarray
    assert a.astype(float).tolist() == [1.0, 2.0]


def test_numpy_testing_compares_elements(field):
    np.testing.assert_array_equal(field([1, 2]), field([1, 2]))
    with pytest.raises(AssertionError):
        np.testing.assert_array_equal(field([1, 2]), field([1, 3]))


def test_random_arrays_follow_the_generator_and_use_every_bit(field):
    a = field.random(100, np.random.default_rng(1))
    assert np.array_equal(a, field.random(100, 1))
    assert np.bitwise_or.reduce(ints(a)) == (1 << field.bits) - 1


def test_the_dtype_keeps_the_field_without_the_class(field):
    a = field([2, 3])
    plain, doubled = np.asarray(a), field([2, 3]) * 2
    assert type(plain) is np.ndarray and plain.dtype == field.dtype
    for result in [plain * 2, np.array([a[0], a[1]]) * 2, np.array([2, 3], field) * a[0]]:
        check(result.view(field), field, ints(doubled))
    check(np.sum([a, a], axis=0).view(field), field, [0, 0])
    check((plain**-1 * plain / plain[0] @ plain), field, int((a / 2).sum()))
    for count in [np.mean, np.polyder, lambda x: x.reshape(1, 2).mean(axis=1)]:
        with pytest.raises(TypeError, match="not field arithmetic"):
            count(plain)


def test_astype_to_a_field_keeps_the_element():
    check(nf.Nim8([2, 3]).astype(nf.Nim16) * 2, nf.Nim16, [3, 1])
    with pytest.raises(nf.RangeError):
        nf.Nim16([256]).astype(nf.Nim8)
    with pytest.raises(TypeError, match="to_gf64"):
        nf.Nim64([2]).astype(nf.Gf64)


@pytest.mark.parametrize(
    ("dtype", "fits", "changes"),
    [
        (np.uint8, 255, 256),
        (np.int8, 127, 128),
        (">i2", 2**15 - 1, 2**15),
        (int, 2**63 - 1, 2**64 - 1),
        (float, 2**64 - 2**11, 2**53 + 1),
        (float, 2**53, 2**64 - 1),
        (np.complex64, 2**24 + 2, 2**24 + 1),
        (np.float16, 65504, 2**16),
        ("U2", 99, 100),
        ("S2", 99, 100),
    ],
)
def test_a_cast_keeps_the_integer_or_raises(dtype, fits, changes):
    for field in [nf.Nim64, nf.Nim128]:
        cast = field([0, fits]).astype(dtype)
        assert list(map(int, cast.real.tolist())) == [0, fits]
        assert field(fits).astype(dtype) == field([fits]).astype(dtype)[0]
        for a in [field([0, changes]), field(changes)]:
            with pytest.raises(nf.RangeError):
                a.astype(dtype)


def test_casts_to_times_and_records_are_checked_too():
    for dtype in ["m8[s]", [("x", "u8"), ("y", "u1")], ("u1", 2), "V4"]:
        with pytest.raises(nf.RangeError):
            nf.Nim64([1 << 63]).astype(dtype)


def test_a_reduction_in_an_integer_type_is_refused(field):
    a = field([[2, 3], [7, 200]])
    for array in [a, np.asarray(a)]:
        for reduce in [np.sum, np.prod, np.cumsum, np.trace, np.subtract.reduce, np.maximum.reduce]:
            for dtype in [int, np.uint8, bool]:
                with pytest.raises(TypeError, match="not field arithmetic"):
                    reduce(array, dtype=dtype)
        check(np.sum(array, dtype=field), field, 206)
    assert np.sum(np.asarray(a), dtype=object) == 206


@pytest.mark.parametrize("shape", [4, (4, 2)])
def test_the_counts_of_numpy_polynomial_are_no_elements(shape):
    series, c = np.polynomial, nf.Nim8.ones(shape)
    calls = [series.polynomial.polyder, series.polynomial.polyint, series.hermite.hermder]
    calls += [lambda c: series.chebyshev.chebval(c[0] + 3, c)]
    for call in calls:
        with pytest.raises(TypeError, match="a count in"):
            call(c)
    assert np.all(series.polynomial.polyval(4, c) == 1 ^ 4 ^ 6 ^ 14)


def test_a_refusal_names_the_way_to_the_integers(field):
    a = field([2, 3])
    for refused in [lambda: a ^ 1, lambda: a[0] < 1, a.mean]:
        with pytest.raises(TypeError) as error:
            refused()
        way = re.search(r"a\.\w+\(.*\)", str(error.value))[0]
        assert eval(way).tolist() == [2, 3]


def test_a_view_does_not_change_the_field():
    for a in [nf.Gf64([200]), np.asarray(nf.Gf64([200]))]:
        with pytest.raises(TypeError, match="Gf64 cannot be viewed as Nim64"):
            a.view(nf.Nim64)
    with pytest.raises(TypeError, match="Gf64 cannot be viewed as Nim64"):
        nf.Gf64([200]).view(nf.Nim64.dtype)
    with pytest.raises(TypeError, match="byte order"):
        np.ones(1, UINT128.newbyteorder()).view(nf.Nim128)


def test_the_text_of_a_dtype_reads_back(field):
    for dtype in [field.dtype, field.dtype.newbyteorder()]:
        assert np.dtype(dtype.str) == dtype
    windows = np.lib.stride_tricks.sliding_window_view(field([1, 2, 3]), 2)
    check(windows, field, [[1, 2], [2, 3]])


def test_pointers_are_no_data():
    objects = nf.Basis(nf.Nim128, 0x87).from_nimbers(nf.Nim128([1, 2]))
    records = np.zeros(2, [("x", "u8"), ("y", object)])
    pointers = [(kind * 2)() for kind in (ctypes.py_object, ctypes.c_void_p, ctypes.c_char_p)]
    for buffer in [objects, memoryview(objects), records, memoryview(records), *pointers]:
        for read in [nf.Nim64.frombuffer, bytes_of]:
            with pytest.raises(TypeError, match="pointers"):
                read(buffer)
    for data in [np.ones(2, [("OP", "u1")]), np.ones(4, complex)[::2], np.array(7)]:
        assert bytes(bytes_of(data)) == bytes(bytes_of(memoryview(data))) == data.tobytes()
    assert bytes(bytes_of(nf.Nim8([[1, 2], [3, 4]]).T)) == bytes([1, 3, 2, 4])


def test_a_view_keeps_no_reference_to_the_old_dtype():
    raw = np.zeros(2, "V8")
    before = sys.getrefcount(raw.dtype)
    raw.view(nf.Nim64)
    after = sys.getrefcount(raw.dtype)
    assert after == before


def test_unpickling_another_byte_order_leaves_the_dtype_alone():
    swapped = np.array([1, 256], np.dtype(np.uint16).newbyteorder()).view(nf.Nim16)
    check(pickle.loads(pickle.dumps(swapped)), nf.Nim16, [1, 256])
    assert nf.Nim16.dtype.isnative


def test_elements_are_immutable_and_hash_as_their_integers(field):
    top = (1 << field.bits) - 1
    t = [field(0)] * 3
    t[0] += 1
    assert t == [1, 0, 0]
    assert set(field([top, 2, top])) == {2, top} and {field(top): "top"}[top] == "top"
    check(np.unique(field([top, 2, top])), field, [2, top])
    check(pickle.loads(pickle.dumps(field(top))), field, top)
    assert len({nf.Nim8(2), nf.Nim128(2), nf.Gf64(2)}) == 2


def test_flat_checks_what_it_writes(field):
    a = field([5, 6])
    a.flat[0] = 1
    for bad in [2.7, np.float64(2.7), 1 << field.bits, -1, np.int8(-1)]:
        with pytest.raises((TypeError, ValueError)):
            a.flat[1] = bad
    check(a, field, [1, 6])


def test_a_mask_is_kept_or_refused():
    a, masked = nf.Nim8([2, 3]), np.ma.array(np.uint8([2, 2]), mask=[False, True])
    assert (masked * a).mask.tolist() == [False, True] and (masked * a)[0] == 3
    for mix in [lambda: a * masked, lambda: np.append(a, masked), lambda: nf.Nim8(masked)]:
        with pytest.raises(TypeError, match="(?i)mask"):
            mix()


def test_large_ints_join_an_array_as_elements():
    check(np.append(nf.Nim128([1]), [1 << 100, 2]), nf.Nim128, [1, 1 << 100, 2])
    check(np.where([1, 0], nf.Nim64([1, 2]), [5, 1 << 63]), nf.Nim64, [1, 1 << 63])
