"""The Python package and its peers as a contender. `peers/src/lib.rs` gives the protocol."""

import subprocess
import sys
from functools import cache
from timeit import Timer
from typing import Any

import nimfield as nf
import numpy as np

STARTS = {"nimfield": "import nimfield as nf; nf.Nim64([6]) * 13", "numpy": "import numpy"}
STATEMENTS = {
    "mul": "a * b",
    "mul_into": "np.multiply(a, b, out=out)",
    "scalar_mul": "a * b",
    "xor": "a ^ b",
    "matrix_mul": "a @ b",
    "row_reduce": "a.row_reduce()",
    "converted_row_reduce": "basis.from_nimbers(basis.to_nimbers(integers).row_reduce())",
}


def code_timer(operation: str, shape: str, library: str, length: int) -> Timer:
    """Encoding, or rebuilding the first m shards, in the format of zfec."""
    import zfec

    k, m = map(int, shape.split("+"))
    code, chance = nf.ReedSolomon(k, m, format="zfec"), np.random.default_rng(1)
    data = [chance.bytes(length) for _ in range(k)]
    kept, numbers = (data + code.encode(data))[m:], tuple(range(m, k + m))
    encoder, decoder, wanted = zfec.Encoder(k, k + m), zfec.Decoder(k, k + m), numbers[-m:]
    calls = {
        ("encode", "nimfield"): lambda: code.encode(data),
        ("rebuild", "nimfield"): lambda: code.reconstruct([None] * m + kept),
        ("encode", "zfec"): lambda: encoder.encode(data, wanted),
        ("rebuild", "zfec"): lambda: decoder.decode(tuple(kept), numbers),
    }
    return Timer(calls[operation, library])


@cache
def timer(operation: str, element: str, library: str, length: int) -> Timer:
    if operation == "start":
        return Timer(lambda: subprocess.run([sys.executable, "-c", STARTS[library]], check=True))
    if "+" in element:
        return code_timer(operation, element, library, length)
    field = getattr(nf, element)
    is_matrix = operation.endswith(("matrix_mul", "row_reduce"))
    shape = (length, length) if is_matrix else () if operation == "scalar_mul" else length
    arrays: list[Any] = [field.random(shape, seed) for seed in range(3)]
    if library == "numpy":
        # Small scalars, since NumPy would warn of an overflow.
        arrays = [array.view(np.uint64) if array.ndim else np.uint64(3) for array in arrays]
    elif library.startswith("galois"):
        import galois

        mode = library.removeprefix("galois-")
        # The shortest modulus suits its bit-serial product, and galois has it for every degree.
        modulus = galois.irreducible_poly(2, field.bits, terms="min")
        theirs = galois.GF(2**field.bits, irreducible_poly=modulus, compile=mode)
        arrays = [theirs(array.tolist()) for array in arrays]
    names = dict(zip(["a", "b", "out"], arrays, strict=True), np=np)
    if operation.startswith("converted"):
        names |= {"basis": nf.Basis(field, 0x11B), "integers": arrays[0].view(np.uint8)}
    warmed = Timer(STATEMENTS[operation], globals=names)
    warmed.timeit(1)
    return warmed


for line in sys.stdin:
    operation, element, mode, length, repetitions = line.split()
    work = timer(operation, element, mode.removeprefix("bulk-"), int(length))
    # The other contender has had the caches. The Rust ones warm them by the same rule.
    work.timeit(int(int(repetitions) > 1))
    print(round(work.timeit(int(repetitions)) * 1e9), flush=True)
