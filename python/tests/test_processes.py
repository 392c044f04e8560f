import doctest
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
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


LONG_WORK = {
    "factor": lambda: nf.Poly(nf.Nim64.random(20_001, 1)).factor(),
    "roots": lambda: nf.Poly(nf.Nim128.random(1 << 18, 1)).roots(),
    "@": lambda: nf.Nim128.ones((2000, 2000)) @ nf.Nim128.ones((2000, 2000)),
    "**": lambda: nf.Nim128.ones(1 << 23) ** ((1 << 63) - 1),
    "** by each": lambda: nf.Nim128.random(1 << 21, 1) ** np.arange(1 << 62, (1 << 62) + (1 << 21)),
    "log": lambda: nf.Nim128.random(1000, 1).log(),
    "order": lambda: nf.Nim128.random(1 << 22, 1).multiplicative_order(),
    "characteristic": lambda: nf.Nim128.random((2000, 2000), 1).characteristic_poly(),
    "Game": lambda: nf.Game("cram 6x7").grundy(),
    "Sequence": lambda: nf.Sequence("octal 0.6").grundy(10**7),
    "own rules": lambda: nf.grundy(10**5, range),
    "pow": lambda: nf.pow(3 << 60_000, 3**30_000),
    "Poly **": lambda: pow(nf.Poly(nf.Nim64([1, 2])), 3**99_999, nf.Poly(nf.Nim64.random(99, 1))),
}


@pytest.mark.skipif(sys.platform != "linux", reason="needs a timer's signal")
@pytest.mark.parametrize("name", LONG_WORK)
def test_a_signal_ends_long_work_and_leaves_none_running(name):
    """Left alone, each runs for minutes in a debug build."""
    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.5)
    start = time.process_time()
    try:
        with pytest.raises(KeyboardInterrupt):
            LONG_WORK[name]()
    finally:
        signal.signal(signal.SIGALRM, before)
    stopped = time.process_time()
    time.sleep(0.2)
    assert stopped - start < 10 and time.process_time() - stopped < 0.1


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
