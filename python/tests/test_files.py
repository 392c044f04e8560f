import io

import nimfield as nf
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes
from reference import FIELDS, arrays, check, ints


def through_npy(a):
    file = io.BytesIO()
    np.save(file, a, allow_pickle=False)
    return np.load(io.BytesIO(file.getvalue()))


def through_npz(a):
    file = io.BytesIO()
    np.savez_compressed(file, a, named=a, plain=np.arange(2))
    with np.load(io.BytesIO(file.getvalue())) as archive:
        assert archive["arr_0"].dtype == archive["named"].dtype
        return archive["named"]


def without_class(a):
    return through_npy(np.asarray(a))


WAYS = pytest.mark.parametrize("reloaded", [through_npy, through_npz, without_class])


@WAYS
@given(data=st.data(), shape=array_shapes(min_dims=0, min_side=0))
def test_a_saved_array_of_any_layout_reads_back(field, reloaded, data, shape):
    a = data.draw(arrays(field, shape))
    saved = reloaded(a)
    check(saved.view(field), field, ints(a))
    check(field(saved), field, ints(a))


@WAYS
def test_saving_keeps_the_values_of_another_byte_order(field, reloaded):
    swapped = np.array([1, 2], field.dtype.newbyteorder()).view(field)
    check(reloaded(swapped).view(field), field, [1, 2])


def test_a_file_from_a_machine_of_the_other_byte_order_reads_back(field):
    saved = through_npy(field([1, 2]))
    members = saved.dtype[0]
    if members.names:
        members = np.dtype([(name, "u8") for name in members.names[::-1]])
    mirrored = np.frombuffer(saved.tobytes()[::-1], [(field.__name__, members.newbyteorder())])
    check(mirrored.view(field), field, [2, 1])
    check(field(mirrored), field, [2, 1])


def test_a_file_is_not_read_as_another_field(field):
    for other in set(FIELDS) - {field}:
        for read in [other, lambda saved, other=other: saved.view(other)]:
            for saved in [through_npy(field([200])), through_npz(field(200))]:
                with pytest.raises(TypeError, match=f"saved as {field.__name__}"):
                    read(saved)
        with pytest.raises(TypeError, match="cannot be viewed"):
            without_class(field([200])).view(other)


def test_a_mapped_file_is_written_through_its_view(tmp_path):
    path = tmp_path / "a.npy"
    np.save(path, nf.Nim64([1, 2]))
    view = np.load(path, mmap_mode="r+").view(nf.Nim64)
    view *= 2
    assert np.load(path)["Nim64"].tolist() == [2, 3]
