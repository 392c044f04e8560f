"""zfec and ISA-L judge their formats: each side rebuilds from the other's shards."""

import ctypes
import pickle
import random

import nimfield as nf
import pytest
import zfec

SHAPES = [(k, m) for k in range(1, 20) for m in (1, 3, 4, 7)] + [(37, 91), (128, 128), (255, 1)]


@pytest.mark.parametrize(("k", "m"), SHAPES)
def test_zfec_and_nimfield_read_each_other(k, m):
    chance = random.Random(k)
    code = pickle.loads(pickle.dumps(nf.ReedSolomon(k, m, format="zfec")))
    for length in [1, 63, 256, 1001]:
        data = [chance.randbytes(length) for _ in range(k)]
        theirs = [bytes(shard) for shard in zfec.Encoder(k, k + m).encode(data)]
        ours = data + code.encode(data)
        assert ours == theirs
        kept = sorted(chance.sample(range(k + m), k))
        assert code.reconstruct([theirs[i] if i in kept else None for i in range(k + m)]) == theirs
        decoded = zfec.Decoder(k, k + m).decode([ours[i] for i in kept], kept)
        assert [bytes(shard) for shard in decoded] == data


def isa_l_product(isal, matrix, shards):
    k, rows, length = len(shards), len(matrix) // len(shards), len(shards[0])
    tables = ctypes.create_string_buffer(32 * k * rows)
    isal.ec_init_tables(k, rows, matrix, tables)
    out = [ctypes.create_string_buffer(length) for _ in range(rows)]
    targets = (ctypes.c_void_p * rows)(*map(ctypes.addressof, out))
    isal.ec_encode_data(length, k, rows, tables, (ctypes.c_char_p * k)(*shards), targets)
    return [buffer.raw for buffer in out]


@pytest.mark.parametrize(("k", "m"), SHAPES)
def test_isa_l_and_nimfield_read_each_other(k, m):
    isal, chance = ctypes.CDLL("libisal.so.2"), random.Random(k)
    code = nf.ReedSolomon(k, m, format="isa-l")
    matrix, inverse = (ctypes.create_string_buffer(rows * k) for rows in (k + m, k))
    isal.gf_gen_cauchy1_matrix(matrix, k + m, k)
    for length in [1, 63, 256, 1001]:
        data = [chance.randbytes(length) for _ in range(k)]
        theirs = data + isa_l_product(isal, matrix.raw[k * k :], data)
        ours = data + code.encode(data)
        assert ours == theirs
        kept = sorted(chance.sample(range(k + m), k))
        assert code.reconstruct([theirs[i] if i in kept else None for i in range(k + m)]) == theirs
        rows = ctypes.create_string_buffer(b"".join(matrix.raw[i * k : i * k + k] for i in kept))
        assert isal.gf_invert_matrix(rows, inverse, k) == 0
        assert isa_l_product(isal, inverse.raw, [ours[i] for i in kept]) == data


def test_a_bad_format_or_shape_is_an_error_that_names_it():
    with pytest.raises(ValueError, match=r"no format \"abacus\"; there are nimfield, backblaze"):
        nf.ReedSolomon(1, 1, format="abacus")
    with pytest.raises(ValueError, match="the format isa-l takes"):
        nf.ReedSolomon(256, 1, format="ISA-L")


@pytest.mark.parametrize("format", ["nimfield", "backblaze", "isa-l", "zfec", "leopard"])
def test_damage_is_corrected_and_single_shards_are_recovered(format):
    code, chance = nf.ReedSolomon(6, 5, format), random.Random(1)
    data = [chance.randbytes(300) for _ in range(6)]
    whole = data + code.encode(data)
    assert code.recover(dict(list(enumerate(whole))[5:]), [3, 0]) == [whole[3], whole[0]]
    assert code.recover(enumerate(data), [10]) == [whole[10]]
    damaged = [None, bytes(300), *whole[2:10], b"?" + whole[10][1:]]
    assert code.correct(damaged) == (whole, [1, 10])
    with pytest.raises(ValueError, match="wrong"):
        code.correct([None, bytes(300), bytes(300), bytes(300), *whole[4:]])
    with pytest.raises(ValueError, match="lost"):
        code.recover({0: whole[0]}, [1])
