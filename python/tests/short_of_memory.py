"""Runs each kind of work with ever more address space. It must raise MemoryError, then succeed.

An abort or any other exception gives this script a failing status.
"""

import resource
from pathlib import Path

import nimfield as nf
import numpy as np

MIB = 1 << 20


def with_room(room, work):
    used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    limits = resource.getrlimit(resource.RLIMIT_AS)
    resource.setrlimit(resource.RLIMIT_AS, (used + room, limits[1]))
    try:
        work()
    except MemoryError:
        return False
    finally:
        resource.setrlimit(resource.RLIMIT_AS, limits)
    return True


# Mostly zeros, so that the work is short in a debug build.
vector, matrix = nf.Nim128.ones(1 << 18), nf.Nim128.zeros((512, 512))
shard, poly = bytes(MIB), nf.Poly(nf.Nim128.ones(1 << 18))
WORKS = {
    "sum": lambda: vector + vector,
    "fft": lambda: nf.fft.forward(vector[: 1 << 17]),
    "det": lambda: np.linalg.det(matrix),
    "@": lambda: matrix @ matrix[:, :2],
    "outer": lambda: matrix[:, :1] @ matrix[:1],
    "convolve": lambda: np.convolve(vector, [1, 1]),
    "derivative": lambda: poly.derivative(),
    "encode": lambda: nf.ReedSolomon(1, 4).encode([shard]),
    "reconstruct": lambda: nf.ReedSolomon(1, 4).reconstruct([None] * 4 + [shard]),
}
assert not with_room(2048 * MIB, lambda: nf.ReedSolomon(1, 255).encode([bytes(10**8)]))
for name, work in WORKS.items():
    rooms = (int(MIB * 1.3**step) for step in range(30))
    assert not with_room(next(rooms), work), name
    assert any(with_room(room, work) for room in rooms), name
