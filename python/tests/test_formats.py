"""zfec judges its format: each side rebuilds from the other's shards."""

import pickle
import random

import nimfield as nf
import pytest
import zfec


@pytest.mark.parametrize(("k", "m"), [(1, 1), (3, 7), (10, 4), (37, 91), (128, 128), (255, 1)])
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


def test_a_bad_format_or_shape_is_an_error_that_names_it():
    with pytest.raises(ValueError, match=r"no format \"abacus\"; there are nimfield, backblaze"):
        nf.ReedSolomon(1, 1, format="abacus")
    with pytest.raises(ValueError, match="the format isa-l takes"):
        nf.ReedSolomon(256, 1, format="ISA-L")
