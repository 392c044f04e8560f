"""These run on the oldest Dask that the package names, too."""

import pickle
import subprocess
import sys
from pathlib import Path

import dask.array as da
import nimfield as nf
import numpy as np
import pytest
from dask.distributed import Client, LocalCluster
from distributed.protocol import serialize
from reference import check, ints

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def client():
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with (
        LocalCluster(processes=True, **options) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


@pytest.fixture(params=["threads", "cluster"])
def compute(request):
    scheduler = request.getfixturevalue("client") if request.param == "cluster" else "threads"
    return lambda *arrays: da.compute(*arrays, scheduler=scheduler)


def test_expressions_give_the_value_in_the_field(compute, field):
    a, b = field.random((2, 6, 6), 1)
    b[b == 0] = 1
    works = [
        lambda a, b: a * b + 3 * a.T,
        lambda a, b: a / b * a**2,
        lambda a, b: (a / b).sum(),
        lambda a, b: a / a.sum(),
        lambda a, b: b**-1,
        lambda a, b: 1 / b,
        lambda a, b: field(3) * a / field(5) + (a == field(7)),
        lambda a, b: a * np.arange(6) / np.int64(2),
        lambda a, b: (a * b).sum(axis=0) * a.prod(axis=1),
        lambda a, b: np.cumsum(a, axis=0),
        lambda a, b: a @ b,
        lambda a, b: (a @ b) * a @ b[0],
        lambda a, b: np.tensordot(a, b, 1),
        lambda a, b: np.where(a == a.T, a, 7) * 2,
    ]
    results = compute(*(work(da.from_array(a, 4), da.from_array(b, 3)) for work in works))
    for work, result in zip(works, results, strict=True):
        check(result, field, ints(work(a, b)))


def test_constants_join_as_elements(compute, field):
    a = da.from_array(field([2, 3]))
    joins = [da.concatenate([a, da.full(2, 2, dtype=dtype)]) for dtype in (int, np.uint8, a.dtype)]
    joins += [da.stack([a, np.array([2, 2])]).ravel(), da.pad(a, (0, 2), constant_values=2)]
    joins += [da.concatenate([da.from_array(field([2])), np.array([3]), a[:1], a[:1]])]
    for result in compute(*(join * 2 for join in joins)):
        check(result, field, ints(field([2, 3, 2, 2]) * 2))


def test_unlike_chunks_join_in_the_wider_field(compute):
    for wide in [nf.Nim16, nf.Nim128]:
        joined = da.concatenate([da.from_array(nf.Nim8([2, 3])), da.from_array(wide([2, 3]))])
        check(compute(joined * 2)[0], wide, [3, 1, 3, 1])
    with pytest.raises(TypeError, match="to_gf64"):
        da.concatenate([da.from_array(nf.Nim64([2])), da.from_array(nf.Gf64([2]))])


def test_a_zero_divisor_raises(compute):
    a = da.from_array(nf.Nim8([2, 0]), 1)
    with pytest.raises(ZeroDivisionError):
        compute(a / a)


def test_an_array_travels_from_worker_to_worker(client, field):
    a = field.random(9, 1)
    first, second = client.scheduler_info()["workers"]
    square = client.submit(np.square, client.scatter(a, workers=[first]), workers=[first])
    check(client.submit(np.square, square, workers=[second]).result(), field, ints(a**4))


def test_a_worker_that_has_not_imported_nimfield_reads_an_array_without_its_class():
    header, frames = serialize(np.asarray(nf.Gf64([2])))
    message = pickle.dumps((header, list(map(bytes, frames))))
    script = """import pickle, sys
from distributed.protocol import deserialize
a = deserialize(*pickle.load(sys.stdin.buffer))
assert a * a == 4 and a + a == 0"""
    subprocess.run([sys.executable, "-c", script], input=message, check=True)


@pytest.mark.parametrize("order", ["nimfield, dask.array", "dask.array, nimfield"])
def test_dask_tells_the_fields_apart_whichever_is_imported_first(order):
    script = f"""import {order}
from distributed.protocol import deserialize, serialize
assert type(deserialize(*serialize(nimfield.Gf64([2])))) is nimfield.Gf64
a, b = (dask.array.from_array(field([2])) for field in (nimfield.Nim64, nimfield.Gf64))
assert [x.tolist() for x in dask.compute(a * a, b * b)] == [[3], [4]]"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_dask_example_finds_its_product_right():
    example = [sys.executable, ROOT / "python/examples/dask_product.py", "--side", "128"]
    output = subprocess.run(example, check=True, capture_output=True, text=True).stdout
    assert "100% Completed" in output and "a Nim64, and is right" in output
