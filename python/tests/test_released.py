"""Files that commits c52275d and 7470b58 wrote. They must load, so never write them afresh."""

import pickle
from pathlib import Path

import nimfield as nf
import numpy as np
import pytest
from reference import check

RELEASED = Path(__file__).parent / "released"


@pytest.fixture(params=[2, 5])
def stored(request):
    path = RELEASED / f"protocol-{request.param}.pickle"
    return pickle.loads(path.read_bytes())


@pytest.mark.parametrize("name", ["Nim8", "Nim16", "Nim32", "Nim64", "Nim128", "Gf64"])
def test_arrays_and_polynomials_keep_their_field_shape_and_values(stored, name):
    field, values = getattr(nf, name), stored[name]
    top = 2**field.bits - 1
    rows = [[0, 1, 2], [top, top - 1, top // 3]]
    assert values["field"] is field
    assert values["matrix"].tolist() == rows
    assert values["transposed"].T.tolist() == rows
    assert int(values["element"]) == top
    assert values["empty"].shape == (0, 2)
    assert values["poly"] == nf.Poly(field(rows[1]))
    for key in ["matrix", "transposed", "element", "empty"]:
        assert values[key].dtype == field(0).dtype
        assert not np.any(values[key] + values[key])


def test_codes_errors_and_views_of_other_integers_load(stored):
    others = stored["others"]
    assert others["code"] == nf.ReedSolomon(10, 4)
    assert repr(others["signed"] * 2) == "Nim64([2, 3])"
    assert repr(others["swapped"] * 256) == "Nim16([256, 384])"
    assert isinstance(others["error"], nf.RangeError)


def rows_of(field):
    top = 2**field.bits - 1
    return [[0, 1, 2], [top, top - 1, top // 3]]


def test_files_that_do_not_name_their_field_load(field):
    with np.load(RELEASED / "7470b58.npz") as archive:
        bits = archive[field.__name__]
    check(bits.view(field), field, rows_of(field))
    check(field(bits), field, rows_of(field))


def test_a_file_in_fortran_order_loads():
    bits = np.load(RELEASED / "7470b58.npy")
    for a in [bits.view(nf.Nim64), nf.Nim64(bits)]:
        check(a.T, nf.Nim64, rows_of(nf.Nim64))


def test_dtypes_elements_and_arrays_without_their_class_load(field):
    stored = pickle.loads((RELEASED / "7470b58.pickle").read_bytes())
    values = stored[field.__name__]
    assert values["dtype"] == values["bare"].dtype == field.dtype
    check(values["array"], field, rows_of(field))
    check(values["bare"].view(field), field, rows_of(field))
    check(values["element"], field, 2**field.bits - 1)
    check(stored["swapped"], nf.Nim16, [1, 256])
