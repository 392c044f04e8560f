"""The choice of the kernels' instruction set."""

from collections.abc import Iterator
from contextlib import contextmanager

from ._native import backends, choose_backend

__all__ = ["backend", "backends"]


@contextmanager
def backend(name: str) -> Iterator[None]:
    """Runs this thread's work on arrays, polynomials and new codes on one of `backends()`."""
    before = choose_backend(name)
    try:
        yield
    finally:
        choose_backend(before)
