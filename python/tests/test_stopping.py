"""Ctrl-C, other signals and the interpreter's exit, in the middle of long work."""

import itertools
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import partial

import nimfield as nf
import numpy as np
import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs a timer's signal")


def vector(bits=18):
    return nf.Nim128.random(1 << bits, 1)


def poly(bits=18, seed=1):
    return nf.Poly(nf.Nim128.random(1 << bits, seed))


def matrix(side=1500):
    return nf.Nim128.random((side, side), 1)


def bare(*shape):
    return np.broadcast_to(np.asarray(nf.Nim128([3])), shape)


# An unoptimised build is slow to reach a checkpoint, but least so on this back end.
portably = nf.backend("portable")


@portably
def code():
    return nf.ReedSolomon(128, 128, format="backblaze")


SHARDS = [bytes(1 << 18)] * 128
HUGE = (1 << (1 << 23)) // 7

# Each gives a call and its arguments, so that making those is not what the signal ends.
LONG_CALLS = {
    "@": lambda: (np.matmul, matrix(), matrix()),
    "@ of rows by columns": lambda: (np.matmul, bare(1 << 16, 1, 1 << 16), bare(1 << 16, 1)),
    "@ of one row by one column": lambda: (np.matmul, bare(1 << 40), bare(1 << 40)),
    "dot": lambda: (np.dot, matrix(), matrix()),
    "dot without the class": lambda: (np.dot, np.asarray(matrix(700)), np.asarray(matrix(700))),
    "convolve": lambda: (np.convolve, vector(21), vector(21)),
    "convolve without the class": lambda: (np.convolve, np.asarray(vector()), np.asarray(vector())),
    "**": lambda: (portably(pow), vector(20), (1 << 63) - 1),
    "** by each": lambda: (pow, vector(20), np.arange(1 << 62, (1 << 62) + (1 << 20))),
    "log": lambda: (vector(10).log,),
    "multiplicative_order": lambda: (vector(20).multiplicative_order,),
    "det": lambda: (np.linalg.det, matrix()),
    "inv": lambda: (np.linalg.inv, matrix()),
    "inv of a stack": lambda: (np.linalg.inv, nf.Nim128.random((1 << 16, 6, 6), 1)),
    "solve": lambda: (np.linalg.solve, matrix(), matrix()),
    "matrix_rank": lambda: (np.linalg.matrix_rank, matrix()),
    "matrix_power": lambda: (np.linalg.matrix_power, matrix(9), 3**99_999),
    "row_reduce": lambda: (matrix().row_reduce,),
    "null_space": lambda: (matrix().null_space,),
    "solve_any": lambda: (matrix().solve_any, matrix()),
    "characteristic_poly": lambda: (matrix().characteristic_poly,),
    "minimal_poly": lambda: (matrix().minimal_poly,),
    "Poly *": lambda: (poly(21).__mul__, poly(21)),
    "Poly divmod": lambda: (divmod, poly(21), poly(20)),
    "Poly divmod by a short one": lambda: (divmod, poly(22), poly(6)),
    "Poly **": lambda: (pow, poly(10), 4095),
    "Poly ** with a modulus": lambda: (pow, poly(1), 3**99_999, poly(6)),
    "Poly values": lambda: (poly(), vector()),
    "Poly values of a short one": lambda: (poly(8), vector(21)),
    "gcd": lambda: (poly().gcd, poly(seed=2)),
    "xgcd": lambda: (poly().xgcd, poly(seed=2)),
    "from_roots": lambda: (nf.Poly.from_roots, vector(20)),
    "interpolate": lambda: (nf.Poly.interpolate, vector(), vector()),
    "berlekamp_massey": lambda: (nf.Poly.berlekamp_massey, vector()),
    "roots": lambda: (poly().roots,),
    "factor": lambda: (poly(14).factor,),
    "is_irreducible": lambda: (poly(14).is_irreducible,),
    "fft.forward": lambda: (nf.fft.forward, vector(22)),
    "fft.forward of many": lambda: (nf.fft.forward, vector(22).reshape(-1, 4)),
    "fft.inverse": lambda: (nf.fft.inverse, vector(22)),
    "fft.extend": lambda: (nf.fft.extend, vector(), 1 << 22),
    "fft.from_monomial": lambda: (nf.fft.from_monomial, vector(22)),
    "fft.to_monomial": lambda: (nf.fft.to_monomial, vector(22)),
    "encode": lambda: (code().encode, SHARDS),
    "verify": lambda: (code().verify, SHARDS, SHARDS),
    "recover": lambda: (code().recover, enumerate(SHARDS, 128), range(128)),
    "reconstruct": lambda: (code().reconstruct, [None] * 128 + SHARDS),
    "correct": lambda: (code().correct, SHARDS * 2),
    "correct_symbols": lambda: (code().correct_symbols, SHARDS * 2),
    "Sketch.toggle": lambda: (nf.Sketch(1 << 16).toggle, np.arange(1 << 23)),
    "Sketch.decode": lambda: (nf.Minisketch.from_bytes(vector(16)).decode,),
    "mul": lambda: (nf.mul, HUGE, HUGE),
    "div": lambda: (nf.div, 1, HUGE),
    "inverse": lambda: (nf.inverse, HUGE),
    "pow": lambda: (nf.pow, 3 << 60_000, 3**30_000),
    "Game.grundy": lambda: (nf.Game("cram 6x7").grundy,),
    "Game.analyse": lambda: (nf.Game("cram 6x7").analyse,),
    "Game.best_move": lambda: (nf.Game("cram 5x9").best_move,),
    "Sequence.grundy": lambda: (nf.Sequence("octal 0.6").grundy, 10**7),
    "Sequence.values": lambda: (nf.Sequence("octal 0.6").values, 10**7),
    "Sequence.period": lambda: (partial(nf.Sequence("octal 0.6").period, search=True),),
    "grundy": lambda: (nf.grundy, 10**5, range),
    "mex": lambda: (nf.mex, itertools.repeat(0)),
}


@contextmanager
def interrupted():
    """Expects the handler's second run to end the block. A call that never looks for signals would
    merge them into one, after its end."""
    runs = itertools.count(1)

    def handler(*_):
        if next(runs) == 2:
            raise KeyboardInterrupt

    before = signal.signal(signal.SIGALRM, handler)
    signal.setitimer(signal.ITIMER_REAL, 0.1, 0.05)
    try:
        with pytest.raises(KeyboardInterrupt):
            yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)


@pytest.mark.parametrize("name", LONG_CALLS)
def test_a_signal_ends_a_long_call_and_leaves_no_work_running(name):
    start = time.process_time()
    call, *arguments = LONG_CALLS[name]()
    with interrupted():
        call(*arguments)
    stopped = time.process_time()
    time.sleep(0.03)
    assert stopped - start < 10 and time.process_time() - stopped < 0.02


def test_products_are_right_again_after_one_was_interrupted():
    a = np.asarray(matrix(500))
    with nf.backend("portable"), interrupted():
        np.dot(a, a)
    assert np.dot(bare(3), bare(3)) == 2


def run(script):
    return subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)


@pytest.mark.parametrize(
    ("subject", "search", "question", "answer"),
    [
        ("nf.Sequence('octal 0.007')", "it.grundy(10**6)", "it.period(), it.grundy(3)", b"None 1"),
        ("nf.Game('octal 0.007 3 1000000')", "it.grundy()", "it.parts()[0].grundy()", b"1"),
    ],
)
def test_a_signals_handler_may_ask_about_what_is_being_searched(subject, search, question, answer):
    ended = run(f"""import signal, nimfield as nf
it = {subject}
signal.signal(signal.SIGALRM, lambda *_: exit(print({question})))
signal.setitimer(signal.ITIMER_REAL, 0.05)
{search}""")
    assert (ended.returncode, ended.stdout.strip()) == (0, answer)


def test_python_exits_cleanly_with_daemon_threads_at_work():
    ended = run("""import itertools, threading, time, nimfield as nf
class Slow:
    def __index__(self):
        while True:
            time.sleep(0.001)
    def __del__(self, sleep=time.sleep):
        sleep(0.3)
slow = Slow()
for work in [
    lambda: nf.grundy(0, lambda n: time.sleep(0.001) or [n + 1]),
    lambda: nf.grundy(0, lambda n: (time.sleep(0.001) or m for m in itertools.count())),
    lambda: nf.mex(time.sleep(0.001) or n for n in itertools.count()),
    lambda: nf.mul(Slow(), 2),
    lambda: sum(itertools.repeat(1), nf.Nim8(3)),
    lambda: nf.Game("cram 6x7").grundy(),
]:
    threading.Thread(target=work, daemon=True).start()
time.sleep(0.1)
# The interpreter frees this once it has begun to end the threads, which gives them time to wake.
time.lingering = slow""")
    assert (ended.returncode, ended.stderr) == (0, b"")
