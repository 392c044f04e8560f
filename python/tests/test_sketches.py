"""Sketches, against sums of powers."""

import copy
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nimfield as nf
import numpy as np
import pytest

ROOT = Path(__file__).parents[2]
KINDS = [(kind, bits) for kind in (nf.Sketch, nf.Minisketch) for bits in (32, 64)]


def sketch_of(kind, bits, ids, capacity=6):
    sketch = kind(capacity, bits=bits)
    sketch.toggle(ids)
    return sketch


def times(a, b, bits):
    product, modulus = 0, 1 << bits | {32: 0x8D, 64: 0x1B}[bits]
    for bit in reversed(range(bits)):
        product = product << 1 ^ (modulus if product >> bits - 1 else 0) ^ (b >> bit & 1) * a
    return product


@pytest.mark.parametrize(("kind", "bits"), KINDS)
def test_two_sets_are_reconciled_through_bytes_and_pickles(kind, bits):
    ids = np.unique(np.random.default_rng(1).integers(1, 2**bits, 100, f"u{bits // 8}"))
    ours, theirs = sketch_of(kind, bits, ids[:-2], 9), sketch_of(kind, bits, ids[2:])
    cubes = 0
    for x in ids[2:].tolist():
        cubes ^= times(x, times(x, x, bits), bits)
    assert theirs.to_bytes()[-5 * bits // 8 :].startswith(cubes.to_bytes(bits // 8, "little"))

    expected = [*ids[:2].tolist(), *ids[-2:].tolist()]
    for received in [kind.from_bytes(theirs.to_bytes(), bits), pickle.loads(pickle.dumps(theirs))]:
        assert received == theirs != ours and (ours ^ received).decode() == expected
    before = copy.copy(ours)
    ours.merge(theirs)
    assert (ours.capacity, ours.bits, ours.decode(), before.capacity) == (6, bits, expected, 9)
    with pytest.raises(ValueError, match="above 6"):
        theirs.decode()


@pytest.mark.parametrize(("kind", "bits"), KINDS)
def test_ids_come_in_any_collection_and_bad_ones_change_nothing(kind, bits):
    table = np.array([[3, 9], [5, 9], [7, 9]])
    for ids in [[3, 5, 7], {3, 5, 7}, range(3, 8, 2), iter([7, 5, 3]), table[:, 0], table[:, :1]]:
        assert sketch_of(kind, bits, ids).decode() == [3, 5, 7]
    sketch = sketch_of(kind, bits, 4)
    sketch.toggle([])
    for ids in [[1, -1], [1, 2**bits], np.array([1, -1])]:
        with pytest.raises(nf.RangeError, match=f"more than {bits} bits"):
            sketch.toggle(ids)
    for ids in [[1.5], np.array([1.0]), "12", b"12", [None]]:
        with pytest.raises(TypeError):
            sketch.toggle(ids)
    assert sketch.decode() == [4]


def test_the_kinds_differ_in_zero_in_most_and_in_their_bytes():
    assert sketch_of(nf.Sketch, 32, [0]).decode() == [0]
    plain = sketch_of(nf.Minisketch, 32, [1, 2])
    with pytest.raises(ValueError, match="index 1 is 0"):
        plain.toggle([5, 0])
    with pytest.raises(ValueError, match="above 1"):
        plain.decode(1)
    assert plain.decode(2) == [1, 2] and nf.Minisketch.capacity_for(4, 64, bits=64) == 5
    assert nf.Sketch.from_bytes(nf.Sketch(2, bits=32).to_bytes()).bits == 32
    with pytest.raises(ValueError, match="32-bit"):
        nf.Sketch.from_bytes(nf.Sketch(2, bits=32).to_bytes(), bits=64)
    for other in [nf.Sketch(6, bits=32), nf.Minisketch(6, bits=64), b""]:
        with pytest.raises(TypeError):
            plain.merge(other)
    for arguments in [(-1,), (5, 16)]:
        with pytest.raises(ValueError, match=r"negative|32 or 64"):
            nf.Sketch(*arguments)
    with pytest.raises(MemoryError):
        nf.Sketch(2**60)


@pytest.mark.parametrize("merges", [False, True])
def test_threads_lose_no_id(merges):
    sketch, ids = nf.Sketch(20_000), range(1000)

    def add(one):
        return sketch.merge(sketch_of(nf.Sketch, 64, one, 20_000)) if merges else sketch.toggle(one)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add, ids))
    assert sketch == sketch_of(nf.Sketch, 64, ids, 20_000)


def test_a_file_of_the_rust_example_opens():
    folder = ROOT / "crates/nimfield/tests/released-sketch"
    ids = sorted({int(word, 0) for word in (folder / "theirs.txt").read_text().split()})
    assert nf.Sketch.from_bytes((folder / "theirs.sketch").read_bytes()).decode() == ids


def test_the_example_merges_the_chunks_of_a_dask_array():
    example = [sys.executable, ROOT / "python/examples/dask_sketch.py", "--ids", "1000"]
    output = subprocess.run(example, check=True, capture_output=True, text=True).stdout
    assert output == "816 bytes show that the sets differ in [0, 1, 2, 1000, 1001, 1002].\n"
