"""The two things that Dask needs beside the dtype."""

from __future__ import annotations

import pickle
import sys
import traceback
from typing import Any

import numpy as np

from ._array import FieldArray, field_of, with_class
from ._imports import when_imported


def is_finding_a_dtype() -> bool:
    """Dask learns a result's dtype from zeros without their class, which must not raise."""
    frames = (frame for frame, _ in traceback.walk_stack(sys._getframe()))
    places = ((frame.f_globals.get("__name__"), frame.f_code.co_name) for frame in frames)
    return ("dask.array.core", "apply_infer_dtype") in places


def _register(protocol: Any) -> None:
    """Keeps the dtype, and the class with its methods, on the way between workers."""
    from distributed.protocol.numpy import deserialize_numpy_ndarray, serialize_numpy_ndarray

    def serialize(array: Any, context: Any = None) -> Any:
        header, frames = serialize_numpy_ndarray(array, context)
        if field_of(array):
            # Unlike the dtype's `str`, its pickle makes the other worker import nimfield.
            header["dtype"] = (1, pickle.dumps(array.dtype))
        return header, frames

    protocol.dask_serialize.register(np.ndarray, serialize)
    protocol.dask_deserialize.register(
        FieldArray, lambda header, frames: with_class(deserialize_numpy_ndarray(header, frames))
    )


when_imported("distributed.protocol.serialize", "dask_deserialize", _register)
