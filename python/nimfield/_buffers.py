"""Other objects' memory as data."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

import numpy as np

from ._elements import Plain

if TYPE_CHECKING:
    from typing_extensions import Buffer

# In the format of a buffer, a member's name stands between colons, and `Zd` is a complex number.
_NO_TYPES = re.compile(":[^:]*:|Z[efdg]")
_POINTERS = frozenset("OPXZz&")


def refuse_pointers(buffer: Buffer) -> None:
    """The bytes of an array of objects are their addresses, which say nothing of their values."""
    source: Any = buffer
    if isinstance(source, np.ndarray | np.generic):
        has_pointers = source.dtype.hasobject
    else:
        layout = memoryview(source).format
        has_pointers = layout != "B" and not _POINTERS.isdisjoint(_NO_TYPES.sub("", layout))
    if has_pointers:
        raise TypeError("an array of objects holds pointers, and not data; convert it first")


def bytes_of(buffer: Buffer) -> Plain:
    """A vector of the bytes, which is a copy only if they are not side by side."""
    refuse_pointers(buffer)
    source: Any = buffer
    # A field's dtype has no format in the buffer protocol.
    if isinstance(source, np.ndarray | np.generic):
        return np.asarray(source).ravel().view(np.uint8)
    view = memoryview(source)
    return np.frombuffer(view if view.c_contiguous else view.tobytes(), np.uint8)
