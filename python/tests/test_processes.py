import asyncio
import doctest
import multiprocessing
import os
import subprocess
import sys
import threading
from pathlib import Path

import nimfield as nf
import numpy as np
import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
def test_a_forked_child_works_after_the_threads_have_started():
    a = nf.Nim64.random(1 << 20, 1)
    expected = a * a[::-1].copy()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        result = pool.apply_async(np.multiply, (a, a[::-1])).get(timeout=120)
    assert type(result) is nf.Nim64 and np.array_equal(result, expected)


@pytest.mark.parametrize("work", [np.multiply, np.matmul])
def test_a_long_call_lets_other_threads_run(work):
    a = nf.Nim64.random((300, 300), 1)
    is_wanted, has_run = threading.Event(), threading.Event()
    other = threading.Thread(target=lambda: is_wanted.wait() and has_run.set())
    interval = sys.getswitchinterval()
    other.start()
    try:
        # Now this thread keeps the GIL until it gives it up.
        sys.setswitchinterval(1000)
        is_wanted.set()
        assert any(work(a, a) is not None and has_run.is_set() for _ in range(500))
    finally:
        sys.setswitchinterval(interval)
        other.join()


def test_a_back_end_belongs_to_the_task_that_chose_it():
    def current():
        name = nf._native.choose_backend("portable")
        nf._native.choose_backend(name)
        return name

    async def task(name, turns):
        with nf.backend(name):
            for _ in range(turns):
                await asyncio.sleep(0)
                assert current() == name

    async def overlap():
        await asyncio.gather(task("portable", 2), task(nf.backends()[0], 4))
        return current()

    assert asyncio.run(overlap()) == current() == nf.backends()[0]


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on the address space")
def test_work_that_finds_no_memory_raises_memory_error():
    # glibc then hands each large block back when it is freed, and keeps no room of its own.
    environment = os.environ | {"MALLOC_MMAP_THRESHOLD_": "65536", "MALLOC_ARENA_MAX": "1"}
    script = ROOT / "python/tests/short_of_memory.py"
    subprocess.run([sys.executable, script], check=True, env=environment)


def test_the_manual_runs():
    manual = (ROOT / "docs/python.md").read_text(encoding="utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(manual, {}, "python.md", None, 0)
    for results in [doctest.DocTestRunner().run(examples), doctest.testmod(nf)]:
        assert results.attempted and not results.failed
