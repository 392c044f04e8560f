"""Runs each kind of work with ever more address space. It must raise MemoryError, then succeed.

Other work must succeed in a room of about ten times what it uses.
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
shorter = nf.Poly(vector[: 1 << 15])
WORKS = {
    "sum": lambda: vector + vector,
    "fft": lambda: nf.fft.forward(vector[: 1 << 17]),
    "det": lambda: np.linalg.det(matrix),
    "@": lambda: matrix @ matrix[:, :2],
    "outer": lambda: matrix[:, :1] @ matrix[:1],
    "convolve": lambda: np.convolve(vector, [1, 1]),
    "derivative": lambda: poly.derivative(),
    "xgcd": lambda: shorter.xgcd(nf.Poly(vector[:2])),
    "encode": lambda: nf.ReedSolomon(1, 4).encode([shard]),
    "reconstruct": lambda: nf.ReedSolomon(1, 4).reconstruct([None] * 4 + [shard]),
}
assert not with_room(2048 * MIB, lambda: nf.ReedSolomon(1, 255).encode([bytes(10**8)]))
for name, work in WORKS.items():
    rooms = (int(MIB * 1.3**step) for step in range(30))
    assert not with_room(next(rooms), work), name
    assert any(with_room(room, work) for room in rooms), name

line, octets = nf.Poly(nf.Nim32([5, 1])), nf.Poly(nf.Nim8.ones(MIB // 4))
power, split = line**9999 * (line + 2), nf.Poly.from_roots(nf.Nim16(np.arange(4000)))
FITS = {
    "factor with a high multiplicity": (16, power.factor),
    "factor into linear factors": (8, split.factor),
    "roots in a small field": (6, octets.roots),
    "product by a short factor": (6, lambda: octets * 3),
    "division by a short divisor": (6, lambda: octets // 3),
    "gcd with a short one": (6, lambda: octets.gcd(nf.Poly(nf.Nim8([3, 1])))),
    "value at one point": (6, lambda: octets(3)),
    "logarithm": (4, lambda: nf.Nim64.primitive_element.log()),
    "logarithm in a subfield": (4, lambda: nf.Nim128(7).log()),
    "determinant": (80, WORKS["det"]),
    "product by a vector": (40, WORKS["@"]),
}
for name, (mebibytes, work) in FITS.items():
    assert with_room(mebibytes * MIB, work), name

# A bad sector at every offset, in each shard by turns. Its bytes must not all be listed.
code = nf.ReedSolomon(10, 4)
stripe = np.zeros((14, 2 * MIB // 4096, 4096), np.uint8)
sectors = np.arange(stripe.shape[1])
stripe[sectors % 14, sectors] = 0xA5
damaged, results = list(stripe.reshape(14, -1)), []
assert with_room(70 * MIB, lambda: results.extend(code.correct_symbols(damaged)))
assert results == [[bytes(2 * MIB)] * 14, list(range(14))]
