"""The methods that have galois's names, and `Basis`, beside galois."""

import doctest
import pickle
import re
from pathlib import Path

import nimfield as nf
import numpy as np
import pytest
from reference import check, ints, product_in

galois = pytest.importorskip("galois")

GF = galois.GF(2**8, compile="python-calculate")
BASIS = nf.Basis(nf.Nim8, 0x11D)
MANUAL = (Path(__file__).parents[2] / "docs/galois.md").read_text(encoding="utf-8")
LINES = re.findall(r"^\|[^|]+\| `(.+?)` \| `(.+?)` \|$", MANUAL, re.MULTILINE)


def theirs(value):
    if isinstance(value, galois.Poly):
        value = value.coeffs[::-1]
    return np.asarray(value).tolist()


def ours(value):
    if isinstance(value, nf.Poly):
        value = value.coefficients
    is_field = isinstance(value, nf.FieldArray)
    return np.asarray(BASIS.from_nimbers(value) if is_field else value).tolist()


def test_every_line_of_the_manuals_table_agrees_with_galois():
    examples = doctest.DocTestParser().get_doctest(MANUAL.replace("```", ""), {}, "", None, 0)
    results = doctest.DocTestRunner().run(examples, clear_globs=False)
    assert results.attempted and not results.failed and len(LINES) > 15
    for left, right in LINES:
        assert theirs(eval(left, examples.globs)) == ours(eval(right, examples.globs)), left


@pytest.mark.parametrize(
    ("rows", "rank", "columns"), [(1, 1, 1), (4, 2, 6), (6, 3, 4), (3, 0, 3), (5, 5, 5), (5, 1, 5)]
)
def test_matrices_of_any_rank_agree_with_galois(rows, rank, columns):
    a = nf.Nim8.random((rows, rank), 1) @ nf.Nim8.random((rank, columns), 2)
    calls = ["row_reduce()", "row_reduce(eye='right')", "null_space()"]
    calls += [
        f"row_reduce({n}, eye={eye!r})" for n in range(columns + 1) for eye in ["left", "right"]
    ]
    for call in calls + ["characteristic_poly()", "minimal_poly()"] * (rows == columns):
        expected = theirs(eval(f"a.{call}", {"a": GF(BASIS.from_nimbers(a))}))
        assert ours(eval(f"a.{call}")) == expected, call


def test_ncols_takes_the_pivots_that_galois_takes():
    a = GF([[0, 0, 5, 1, 2], [0, 0, 0, 7, 3], [0, 3, 1, 1, 4], [0, 6, 2, 9, 9]])
    for ncols in range(6):
        assert ours(BASIS.to_nimbers(a).row_reduce(ncols=ncols)) == theirs(a.row_reduce(ncols))
    for ncols in [-1, 6]:
        with pytest.raises(ValueError, match="from 0 to 5"):
            BASIS.to_nimbers(a).row_reduce(ncols)


def test_every_element_agrees_with_galois():
    xs = GF.units
    nimbers = BASIS.to_nimbers(xs)
    assert ours(nimbers.log(BASIS.to_nimbers(2))) == theirs(xs.log())
    assert ours(nimbers.multiplicative_order()) == theirs(xs.multiplicative_order())
    assert ours(nimbers.field_trace()) == theirs(xs.field_trace())
    for x in [0, 1, 2, 11, 214, 255]:
        assert ours(BASIS.to_nimbers(x).minimal_poly()) == theirs(GF(x).minimal_poly())
        assert ours(BASIS.to_nimbers(x).characteristic_poly()) == theirs(
            GF(x).characteristic_poly()
        )


def test_logarithms_undo_powers_in_every_field(field):
    generator = field.primitive_element
    assert generator.multiplicative_order() == 2**field.bits - 1
    # A logarithm to a base that needs all 128 bits takes seconds.
    base = generator**67_280_421_310_721 if field.bits == 128 else generator
    order = base.multiplicative_order()
    exponents = ints(field.random((2, 20), 1)) % order
    logs = (base**exponents).log(base)
    assert logs.tolist() == exponents.tolist()
    assert logs.dtype == {64: np.uint64, 128: object}.get(field.bits, np.int64)
    assert base.log(base) == 1 and type(base.log(base)) is int
    assert field([[1], [6]]).log([6, 6]).tolist() == [[0, 0], [1, 1]]
    assert field.zeros((0, 2)).log().shape == (0, 2)
    for call in [field([1, 0]).log, field([0]).multiplicative_order, lambda: field(2).log(1)]:
        with pytest.raises(ArithmeticError, match="no power of|no multiplicative order"):
            call()


def test_a_system_of_any_shape_is_solved_or_refused(field):
    a, x = field.random((5, 2), 1) @ field.random((2, 4), 2), field.random((4, 3), 3)
    check(a @ a.solve_any(a @ x), field, ints(a @ x))
    check(a @ a.solve_any(a @ x[:, 0]), field, ints(a @ x[:, 0]))
    check(a @ a.null_space().T, field, np.zeros((5, 2), int))
    with pytest.raises(np.linalg.LinAlgError, match="no solution"):
        a.solve_any(field.random(5, 4))
    with pytest.raises(ValueError, match="5"):
        a.solve_any([1, 2])
    for call in [a[0].row_reduce, a[0].null_space, a.characteristic_poly, a[0].minimal_poly]:
        with pytest.raises(np.linalg.LinAlgError):
            call()


@pytest.mark.parametrize(
    ("field", "modulus", "polynomials"),
    [(nf.Nim64, 0x1B, nf.Gf64), (nf.Nim128, 1 << 128 | 0x87, nf.Gf128)],
)
def test_a_basis_keeps_products(field, modulus, polynomials):
    basis = pickle.loads(pickle.dumps(nf.Basis(field, modulus)))
    a, b = field.random((2, 3, 50), 1)
    x, y = (basis.from_nimbers(z).astype(object) for z in (a, b))
    check(basis.to_nimbers(product_in(polynomials)(x, y)), field, ints(a * b))
    assert type(basis.from_nimbers(a[0, 0])) is int


def test_published_products_in_other_bases():
    aes, tower = nf.Basis(nf.Nim8, galois.Poly.Int(0x11B)), nf.Basis.wiedemann(nf.Nim64)
    # FIPS 197, section 4.2.
    assert aes.from_nimbers(aes.to_nimbers(0x57) * aes.to_nimbers(0x83)) == 0xC1
    assert tower.from_nimbers(tower.to_nimbers([2, 4]) ** 2).tolist() == [3, 9]


@pytest.mark.parametrize(
    ("error", "cause", "call"),
    [
        (ValueError, "reducible", lambda: nf.Basis(nf.Nim8, 0x101)),
        (ValueError, r"x\^16 was added to 0x1009", lambda: nf.Basis(nf.Nim16, 0x1009)),
        (TypeError, "pointers", lambda: nf.ReedSolomon(1, 1).encode([np.array([1], object)])),
        (ValueError, "degree 8", lambda: nf.Basis(nf.Nim8, 0x1002D)),
        (TypeError, "belongs to a field", lambda: nf.Basis(np.uint8, 0x11D)),
        (TypeError, "elements already", lambda: BASIS.to_nimbers(nf.Nim8([1]))),
        (ValueError, "modulus 0x11d", lambda: nf.Basis(nf.Nim8, 0x11B).to_nimbers(GF([7]))),
        (TypeError, "another basis", lambda: BASIS.from_nimbers(GF([7]))),
        (TypeError, "another basis", lambda: nf.Nim8([[2]]).solve_any(GF([7]))),
        (TypeError, "another basis", lambda: nf.Nim8([2]).log(GF(2))),
        (TypeError, "another basis", lambda: nf.Poly(nf.Nim8([1, 2]))(GF([7]))),
        (TypeError, "another basis", lambda: nf.fft.forward(nf.Nim8([1, 2]), GF(2))),
        (TypeError, "another basis", lambda: nf.mul(GF(3), 7)),
        (TypeError, "another basis", lambda: nf.pow(3, GF(7))),
        (TypeError, "another basis", lambda: nf.Nim8([1]).fill(GF(3))),
        (TypeError, "another basis", lambda: nf.Nim8([1]).put(0, GF([3]))),
        # NumPy replaces the error of a write through `flat`.
        ((TypeError, ValueError), None, lambda: nf.Nim8([1]).flat.__setitem__(0, GF(3))),
        (nf.RangeError, "8 bits", lambda: BASIS.to_nimbers([256])),
        (TypeError, "different bases", lambda: BASIS.from_nimbers(nf.Gf64([1]))),
    ],
)
def test_a_bad_basis_or_operand_is_an_error(error, cause, call):
    with pytest.raises(error, match=cause):
        call()


def test_single_elements_of_galois_pass_in_their_own_basis():
    check(BASIS.to_nimbers([[GF(3), 7]]), nf.Nim8, [ints(BASIS.to_nimbers([3, 7]))])
    assert nf.mul(galois.GF2(1), 7) == 7


def test_gf64_agrees_with_galois():
    theirs = galois.GF(
        2**64, irreducible_poly="x^64+x^4+x^3+x+1", primitive_element=2, verify=False
    )
    a, b = nf.Gf64.random((2, 6, 6), 1)
    for work in [
        np.multiply,
        np.divide,
        np.matmul,
        np.linalg.solve,
        lambda a, b: np.linalg.det(a),
        lambda a, b: np.convolve(a[0], b[0]),
    ]:
        check(work(a, b), nf.Gf64, np.asarray(work(theirs(a.tolist()), theirs(b.tolist()))))
