"""zfec and ISA-L judge their formats: each side rebuilds from the other's shards."""

import ctypes
import pickle
import random

import nimfield as nf
import numpy as np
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
    scattered = [
        shard[:i] + bytes([shard[i] ^ 1]) + shard[i + 1 :] for i, shard in enumerate(whole)
    ]
    assert code.correct_symbols(scattered) == (whole, list(range(11)))
    with pytest.raises(ValueError, match="correct_symbols"):
        code.correct(scattered)
    with pytest.raises(ValueError, match="lost"):
        code.recover({0: whole[0]}, [1])


@pytest.mark.parametrize(("k", "m"), [(1, 1), (4, 2), (10, 4), (21, 4), (32, 3)])
def test_a_matrix_code_has_the_shards_of_gf_gen_rs_matrix(k, m):
    isal, chance = ctypes.CDLL("libisal.so.2"), random.Random(k)
    matrix = ctypes.create_string_buffer((k + m) * k)
    isal.gf_gen_rs_matrix(matrix, k + m, k)
    rows = np.frombuffer(matrix.raw, np.uint8).reshape(k + m, k)[k:]
    code = nf.ReedSolomon(k, m, matrix=rows)
    for length in [1, 63, 256, 1001]:
        data = [chance.randbytes(length) for _ in range(k)]
        theirs = data + isa_l_product(isal, rows.tobytes(), data)
        assert data + code.encode(data) == theirs
        kept = chance.sample(range(k + m), k)
        assert code.reconstruct([theirs[i] if i in kept else None for i in range(k + m)]) == theirs


LOCAL = [[1, 1, 0, 0], [0, 0, 1, 1], [1, 2, 4, 8]]


def test_a_matrix_code_repairs_from_a_local_group():
    code, data = nf.ReedSolomon(4, 3, matrix=LOCAL), [b"nim", b"ber", b"sum", b"mex"]
    whole = data + code.encode(data)
    group = {1: whole[1], 4: whole[4]}
    assert code.recover(group, [0]) == [b"nim"]
    with pytest.raises(ValueError, match="shard 2"):
        code.recover(group, [2])
    assert code.correct(whole) == (whole, [])
    with pytest.raises(ValueError, match="matrix"):
        code.correct([b"dim", *whole[1:]])


def test_a_matrix_code_is_a_value_that_pickles():
    code = nf.ReedSolomon(4, 3, matrix=np.array(LOCAL))
    copy = pickle.loads(pickle.dumps(code))
    assert {copy} == {code} == {nf.ReedSolomon(4, 3, matrix=map(bytes, LOCAL))}
    assert copy.format == "matrix"
    assert copy.encode([b"\1", b"\0", b"\0", b"\x20"]) == [b"\1", b"\x20", b"\x1c"]
    assert code != nf.ReedSolomon(4, 3, matrix=LOCAL[::-1])


def test_a_bad_matrix_is_an_error():
    for rows, message in [(np.array(LOCAL).T, "row 0"), (LOCAL[1:], "12"), ([[256] * 4], "256")]:
        with pytest.raises(ValueError, match=message):
            nf.ReedSolomon(4, 3, matrix=rows)
    with pytest.raises(ValueError, match="not both"):
        nf.ReedSolomon(4, 3, "zfec", LOCAL)


@pytest.mark.parametrize("options", [{}, {"format": "leopard"}, {"matrix": LOCAL}])
def test_accumulating_each_data_shard_encodes(options):
    code, chance = nf.ReedSolomon(4, 3, **options), random.Random(1)
    data, parity = [chance.randbytes(130) for _ in range(4)], [bytes(130)] * 3
    for shard in [2, 0, 3, 1]:
        parity = code.accumulate(shard, data[shard], parity)
    assert parity == code.encode(data)
    with pytest.raises(ValueError, match="shard 4"):
        code.accumulate(4, data[0], parity)
