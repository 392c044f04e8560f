"""The two things that Dask needs beside the dtype."""

from __future__ import annotations

import sys
import traceback
from typing import Any

import numpy as np

from ._array import FieldArray, with_class


def is_finding_a_dtype() -> bool:
    """Dask learns a result's dtype from zeros without their class, which must not raise."""
    frames = (frame for frame, _ in traceback.walk_stack(sys._getframe()))
    places = ((frame.f_globals.get("__name__"), frame.f_code.co_name) for frame in frames)
    return ("dask.array.core", "apply_infer_dtype") in places


class _Watcher:
    """Keeps the array class, and so the methods, on the way between workers.

    Importing Dask takes far longer than importing nimfield. So this poses as a finder of modules,
    is asked about each, and sees when the user has imported Dask's protocol.
    """

    is_done = False

    def find_spec(self, *_: object, **__: object) -> None:
        protocol: Any = sys.modules.get("distributed.protocol.serialize")
        if not self.is_done and hasattr(protocol, "dask_deserialize"):
            self.is_done = True
            dispatch = protocol.dask_deserialize.dispatch
            protocol.dask_deserialize.register(
                FieldArray, lambda header, frames: with_class(dispatch(np.ndarray)(header, frames))
            )


_watcher = _Watcher()
_watcher.find_spec()
sys.meta_path.insert(0, _watcher)
