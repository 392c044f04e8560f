"""Finds how two large Dask arrays of ids differ: it sketches each chunk, and merges those."""

import argparse
import operator

import dask.array as da
import dask.bag as db
import nimfield as nf
import numpy as np
from dask.delayed import delayed
from numpy.typing import NDArray


def sketch_chunk(ids: NDArray[np.uint64], capacity: int) -> list[nf.Sketch]:
    sketch = nf.Sketch(capacity)
    sketch.toggle(ids)
    return [sketch]


def sketch_array(ids: da.Array, capacity: int) -> nf.Sketch:
    parts = [delayed(sketch_chunk)(chunk, capacity) for chunk in ids.to_delayed().ravel()]
    # A toggle releases the GIL, so threads suffice.
    sketch: nf.Sketch = db.from_delayed(parts).fold(operator.xor).compute(scheduler="threads")
    return sketch


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ids", type=int, default=20_000_000, help="how many each side has")
    count = parser.parse_args().ids

    ours = da.arange(count, chunks=max(count // 8, 1), dtype=np.uint64)
    theirs = ours + np.uint64(3)
    message = sketch_array(theirs, capacity=100).to_bytes()
    difference = sketch_array(ours, capacity=100) ^ nf.Sketch.from_bytes(message)
    print(f"{len(message)} bytes show that the sets differ in {difference.decode()}.")


if __name__ == "__main__":
    main()
