"""The Reed-Solomon erasure code."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from ._array import field_of
from ._elements import Plain
from ._native import Code

if TYPE_CHECKING:
    from typing_extensions import Buffer


def _bytes_of(shard: Buffer) -> Plain:
    # A field's dtype has no format in the buffer protocol.
    source: Any = shard
    if field_of(source):
        source = np.ravel(source).view(np.uint8)
    view = memoryview(source)
    return np.frombuffer(view if view.c_contiguous else view.tobytes(), np.uint8)


@dataclass(frozen=True)
class ReedSolomon:
    """Any `data_shards` of the shards rebuild the rest. Shards are bytes-like, and equally long."""

    data_shards: int
    parity_shards: int
    format: str = "nimfield"
    """Whose shards these are: also "backblaze", "isa-l", "zfec" or "leopard"."""
    _code: Code = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "_code", Code(self.data_shards, self.parity_shards, self.format))
        object.__setattr__(self, "format", self.format.lower())

    def __reduce__(self) -> tuple[type[ReedSolomon], tuple[int, int, str]]:
        return ReedSolomon, (self.data_shards, self.parity_shards, self.format)

    def encode(self, data: Iterable[Buffer]) -> list[bytes]:
        """The parity shards."""
        return self._code.encode(list(map(_bytes_of, data)))

    def reconstruct(self, shards: Iterable[Buffer | None]) -> list[bytes]:
        """All the shards, data first, from a list of them with `None` for each that is lost."""
        return self._mend(shards, False)[0]

    def correct(self, shards: Iterable[Buffer | None]) -> tuple[list[bytes], list[int]]:
        """As `reconstruct`, but also mends wrong bytes. Gives the shards, and which were wrong."""
        return self._mend(shards, True)

    def _mend(
        self, shards: Iterable[Buffer | None], corrects: bool
    ) -> tuple[list[bytes], list[int]]:
        given = [None if shard is None else _bytes_of(shard) for shard in shards]
        blank = np.zeros(next((shard.size for shard in given if shard is not None), 0), np.uint8)
        lost = [index for index, shard in enumerate(given) if shard is None]
        return self._code.mend([blank if x is None else x for x in given], lost, corrects)

    def recover(
        self, survivors: Mapping[int, Buffer] | Iterable[tuple[int, Buffer]], wanted: Iterable[int]
    ) -> list[bytes]:
        """Only the shards with the wanted numbers, from any `data_shards` others by number."""
        pairs = list(survivors.items() if isinstance(survivors, Mapping) else survivors)
        shards = [_bytes_of(shard) for _, shard in pairs]
        return self._code.recover([number for number, _ in pairs], shards, list(wanted))

    def verify(self, data: Iterable[Buffer], parity: Iterable[Buffer]) -> bool:
        """Whether the parity is that of the data."""
        return self._code.verify(list(map(_bytes_of, data)), list(map(_bytes_of, parity)))


ReedSolomon.__module__ = "nimfield"
