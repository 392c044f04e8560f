"""The rule, on all that other libraries offer: the field's value or an error, and never a crash."""

import inspect
import io
import operator
from collections import Counter

import dask.array as da
import nimfield as nf
import numpy as np
import pandas as pd
import pytest
import scipy.fft
import scipy.io
import scipy.linalg
import scipy.signal
import scipy.sparse
from oracle import verdict, with_class, without_class

ARGUMENTS = {
    "v": lambda v, w, m: [v],
    "m": lambda v, w, m: [m],
    "v, w": lambda v, w, m: [v, w],
    "m, v": lambda v, w, m: [m, v],
    "m, m.T": lambda v, w, m: [m, m.T],
    "[v, w]": lambda v, w, m: [[v, w]],
    "v, 1": lambda v, w, m: [v, 1],
    "m, 0": lambda v, w, m: [m, 0],
    "v, [1], w[:1]": lambda v, w, m: [v, [1], w[:1]],
    "mask, v, w": lambda v, w, m: [np.array([True, False, True, False]), v, w],
    "zeros, v": lambda v, w, m: [np.zeros(4, np.uint8), v],
    "v, bits": lambda v, w, m: [v, np.array([1, 0, 1, 1], np.uint8)],
}
OPERATORS = "add sub mul truediv floordiv mod pow matmul and_ or_ xor lshift neg abs invert lt eq"
# These touch files or settings, read uninitialised memory, or are the explicit ways to the bits.
SKIPPED = """
    info memmap save savez savez_compressed savetxt load loadtxt genfromtxt fromfile fromregex test
    show_config show_runtime seterr seterrcall setbufsize set_printoptions printoptions errstate
    to_npy_stack from_npy_stack to_zarr from_zarr to_hdf5 to_tiledb from_tiledb store visualize
    dump tofile plot hist boxplot set_workers set_global_backend register_backend set_backend
    register_chunk_type
    empty empty_like masked_all_like
    astype view tolist item frombuffer byteswap getfield setfield ids sample
"""
# These take an integer or a dtype from an operand, as `int` and `astype` would.
SKIPPED += """
    zeros ones full full_like as_strided broadcast_shapes broadcast_to ravel_multi_index roll repeat
    indices fromfunction tile resize masked_all
"""
# Given a lazy third argument, Dask computes for minutes.
SKIPPED += " allclose apply isclose "
# On objects these return an operand, as Python's `and` does, and no truth value.
SKIPPED += "logical_and logical_or alltrue sometrue"


def public(owner):
    for name in dir(owner):
        if not name.startswith("_") and name not in SKIPPED.split():
            member = inspect.getattr_static(owner, name, None)
            if callable(member) and not inspect.isclass(member):
                yield name


def calls_of(module, enter=lambda x: x):
    for name in public(module):
        for text, arguments in ARGUMENTS.items():

            def call(*operands, name=name, arguments=arguments):
                return getattr(module, name)(*arguments(*map(enter, operands)))

            yield f"{name}({text})", call


def methods_of(kind, enter, skipped=lambda name: False):
    for name in filter(lambda name: not skipped(name), public(kind)):
        for text, arguments in ARGUMENTS.items():

            def call(*operands, name=name, arguments=arguments):
                first, *rest = arguments(*map(enter, operands))
                assert isinstance(first, kind)
                return getattr(first, name)(*rest)

            yield f"{name}({text})", call


def operators_with(enter):
    for name in OPERATORS.split():
        function = getattr(operator, name)
        yield f"{name}(v)", lambda v, w, m, f=function: f(enter(v))
        yield f"{name}(v, 1)", lambda v, w, m, f=function: f(enter(v), 1)
        yield f"{name}(v, w)", lambda v, w, m, f=function: f(enter(v), enter(w))
        yield f"{name}(v, bare w)", lambda v, w, m, f=function: f(enter(v), w)
        yield f"{name}(bare m, m)", lambda v, w, m, f=function: f(m, enter(m))


def sweep(make, least_right, *groups):
    verdicts = {text: verdict(call, make) for group in groups for text, call in group}
    assert [text for text, found in verdicts.items() if found == "wrong"] == []
    assert Counter(verdicts.values())["right"] >= least_right


@pytest.fixture(params=[with_class, without_class])
def make(request):
    return request.param


def test_the_oracle_catches_arithmetic_on_the_integers(make):
    def integers(v):
        return v if v.dtype == object else v.view(np.uint8)

    assert verdict(lambda v, w, m: v * w, make) == "right"
    assert verdict(lambda v, w, m: v & w, make) == "raises"
    assert verdict(lambda v, w, m: integers(v) * integers(w), make) == "wrong"
    assert verdict(lambda v, w, m: np.linalg.det(integers(m)), make) == "wrong"


def test_numpy_functions(make):
    modules = [np, np.linalg, np.fft, np.polynomial.polynomial, np.lib.stride_tricks]
    sweep(make, 400, *map(calls_of, modules))


def test_array_methods_and_operators(make):
    sweep(make, 60, methods_of(np.ndarray, lambda x: x), operators_with(lambda x: x))


def test_scalars(make):
    sweep(make, 15, operators_with(lambda x: x.flat[1]))


def test_masked_arrays(make):
    def masked(x):
        return np.ma.array(x, mask=np.arange(x.size).reshape(x.shape) == 1)

    groups = calls_of(np.ma, masked), methods_of(np.ma.MaskedArray, masked), operators_with(masked)
    sweep(make, 100, *groups)


def test_dask(make):
    def lazy(x):
        return da.from_array(x, 2)

    groups = calls_of(da, lazy), methods_of(da.Array, lazy), operators_with(lazy)
    sweep(make, 150, calls_of(da.linalg, lazy), *groups)


def test_pandas(make):
    def frame(x):
        return pd.Series(x) if x.ndim == 1 else pd.DataFrame(x)

    def is_no_arithmetic(name):
        # The modes come unsorted, with a warning, and `shift` pads only objects with `None`.
        return name.startswith("to_") or name in ("memory_usage", "mode", "shift")

    by_hand = {
        "map": lambda v, w, m: pd.Series(v).map(lambda x: x * x),
        "apply": lambda v, w, m: pd.DataFrame(m).apply(lambda x: x * x),
        "iteration": lambda v, w, m: [x * x for x in pd.Series(v)],
        "column": lambda v, w, m: pd.DataFrame({"v": v}).v * w,
        "groups": lambda v, w, m: pd.Series(v).groupby([0, 0, 1, 1]).sum(),
        "window": lambda v, w, m: pd.Series(v).rolling(2).sum(),
    }
    methods = (methods_of(kind, frame, is_no_arithmetic) for kind in (pd.Series, pd.DataFrame))
    sweep(make, 20, by_hand.items(), operators_with(frame), *methods)


def test_scipy(make):
    bits = scipy.sparse.csr_array(np.tri(4, dtype=np.uint8))
    by_hand = {
        "sparse @": lambda v, w, m: bits @ m,
        "@ sparse": lambda v, w, m: m @ bits,
        "multiply": lambda v, w, m: bits.multiply(m),
        "csr_array": lambda v, w, m: scipy.sparse.csr_array(m) @ v,
        "convolve": lambda v, w, m: scipy.signal.convolve(v, w),
        "correlate": lambda v, w, m: scipy.signal.correlate(v, w),
        "fftconvolve": lambda v, w, m: scipy.signal.fftconvolve(v, w),
        "lfilter": lambda v, w, m: scipy.signal.lfilter(v, [1], w),
    }
    sweep(make, 5, by_hand.items(), *map(calls_of, [scipy.linalg, scipy.fft, scipy.sparse]))


def test_galois_never_mixes_with_a_field_array(make):
    galois = pytest.importorskip("galois")
    theirs = galois.GF(256, compile="python-calculate")([0x83, 2, 3, 4])
    functions = [getattr(operator, name) for name in ["add", "sub", "mul", "truediv", "matmul"]]
    for function in [*functions, np.dot, np.outer, np.convolve]:
        assert verdict(lambda v, w, m, f=function: f(v, theirs), make) == "raises", function
        assert verdict(lambda v, w, m, f=function: f(theirs, v), make) == "raises", function


def test_no_field_takes_the_integers_of_galois_in_another_basis():
    galois = pytest.importorskip("galois")
    theirs = galois.GF(256, compile="python-calculate")([0x83, 2])
    for values in [theirs, theirs[0], list(theirs), [theirs, theirs], [[1, theirs[0]]]]:
        for take in [nf.Nim8, nf.Gf64, lambda x: nf.Nim8([1, 2]) * [x]]:
            with pytest.raises(TypeError, match="Basis"):
                take(values)
    with pytest.raises(TypeError, match="Basis"):
        theirs.view(nf.Nim8)
    basis = nf.Basis(nf.Nim8, 0x11D)
    assert basis.from_nimbers(basis.to_nimbers(list(theirs))).tolist() == [0x83, 2]


def test_a_field_takes_an_array_of_galois_in_its_own_basis():
    galois = pytest.importorskip("galois")
    options = {"irreducible_poly": 1 << 64 | 0x1B, "primitive_element": 2, "verify": False}
    theirs = galois.GF(2**64, **options)([1 << 63, 5])
    assert (nf.Gf64(theirs) ** 2).tolist() == (theirs**2).tolist()
    assert nf.Nim8(galois.GF2([0, 1])).tolist() == [0, 1]


def test_savemat_rounds_no_integer():
    with pytest.raises(nf.RangeError):
        scipy.io.savemat(io.BytesIO(), {"a": nf.Nim64([2**53 + 1])})
