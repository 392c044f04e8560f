"""Pickles that commit c52275d wrote. They must load whole, so never write them afresh."""

import pickle
from pathlib import Path

import nimfield as nf
import numpy as np
import pytest


@pytest.fixture(params=[2, 5])
def stored(request):
    path = Path(__file__).parent / "released" / f"protocol-{request.param}.pickle"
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
