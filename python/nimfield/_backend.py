"""The choice of the kernels' instruction set."""

from collections.abc import Iterator
from contextlib import contextmanager

from ._native import backends, choose_backend

__all__ = ["backend", "backends"]


@contextmanager
def backend(name: str) -> Iterator[None]:
    """Runs the work of this thread, or of this asyncio task, on one of `backends()`."""
    before = choose_backend(name)
    try:
        yield
    finally:
        choose_backend(before)
