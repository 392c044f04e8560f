"""The Reed-Solomon erasure code."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from ._buffers import bytes_of
from ._elements import Plain
from ._native import Code

if TYPE_CHECKING:
    from typing_extensions import Buffer


def _filled(shards: Iterable[Buffer | None]) -> tuple[list[Plain], list[int]]:
    """The shards with zeros for the lost ones, and the numbers of those."""
    given = [None if shard is None else bytes_of(shard) for shard in shards]
    blank = np.zeros(next((shard.size for shard in given if shard is not None), 0), np.uint8)
    lost = [index for index, shard in enumerate(given) if shard is None]
    return [blank if shard is None else shard for shard in given], lost


def _rows(matrix: Iterable[Iterable[int]], width: int) -> tuple[bytes, ...]:
    """Each row as bytes. The library gets them joined, so it cannot see where a row ends."""
    # Without `iter`, an array of wide integers would give its memory and not its values.
    rows = tuple(bytes(iter(row)) for row in matrix)
    for index, row in enumerate(rows):
        if len(row) != width:
            raise ValueError(f"row {index} of the matrix has {len(row)} coefficients, not {width}")
    return rows


@dataclass(frozen=True)
class ReedSolomon:
    """Any `data_shards` of the shards rebuild the rest. Shards are bytes-like, and equally long."""

    data_shards: int
    parity_shards: int
    format: str = "nimfield"
    """Whose shards these are: also "backblaze", "isa-l", "zfec" or "leopard"."""
    matrix: Iterable[Iterable[int]] | None = None
    """For each parity shard, a row of `data_shards` coefficients modulo 0x11d.

    The code keeps them as a tuple of `bytes`, and its format is "matrix". Shards are then rebuilt
    from any survivors that determine them, which may be more or fewer than `data_shards`.
    `correct` mends nothing, and raises if a shard is lost or seen to be wrong.
    """
    _code: Code = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        name = str.lower(self.format)
        if self.matrix is None:
            if name == "matrix":
                raise ValueError('the format "matrix" needs its coefficients: give `matrix`')
            code = Code(self.data_shards, self.parity_shards, self.format)
            object.__setattr__(self, "format", name)
        elif name in ("nimfield", "matrix"):
            rows = _rows(self.matrix, self.data_shards)
            code = Code.with_matrix(self.data_shards, self.parity_shards, b"".join(rows))
            object.__setattr__(self, "format", "matrix")
            object.__setattr__(self, "matrix", rows)
        else:
            raise ValueError(f"give a matrix or the format {self.format!r}, and not both")
        object.__setattr__(self, "_code", code)

    def __reduce__(self) -> tuple[type[ReedSolomon], tuple[object, ...]]:
        arguments = (self.data_shards, self.parity_shards, self.format)
        return ReedSolomon, arguments if self.matrix is None else (*arguments, self.matrix)

    def encode(self, data: Iterable[Buffer]) -> list[bytes]:
        """The parity shards."""
        return self._code.encode(list(map(bytes_of, data)))

    def accumulate(self, shard: int, data: Buffer, parity: Iterable[Buffer]) -> list[bytes]:
        """New parity shards: `parity` plus the share of the data shard with the number `shard`.

        Starting from zeros, one call for each data shard, in any order, gives those of `encode`.
        """
        return self._code.accumulate(shard, bytes_of(data), list(map(bytes_of, parity)))

    def reconstruct(self, shards: Iterable[Buffer | None]) -> list[bytes]:
        """All the shards, data first, from a list of them with `None` for each that is lost."""
        return self._code.reconstruct(*_filled(shards))

    def correct(self, shards: Iterable[Buffer | None]) -> tuple[list[bytes], list[int]]:
        """As `reconstruct`, but also mends wrong shards. Gives the shards, and which were wrong.

        It accepts half as many as the parity shards less the lost ones. Worse damage that looks
        like light damage to other data goes unnoticed; only a checksum can tell.
        """
        return self._code.correct(*_filled(shards))

    def correct_symbols(self, shards: Iterable[Buffer | None]) -> tuple[list[bytes], list[int]]:
        """As `correct`, for each position on its own. Heavy damage misleads it more often."""
        return self._code.correct_symbols(*_filled(shards))

    def recover(
        self, survivors: Mapping[int, Buffer] | Iterable[tuple[int, Buffer]], wanted: Iterable[int]
    ) -> list[bytes]:
        """Only the shards with the wanted numbers, from any `data_shards` others by number."""
        pairs = list(survivors.items() if isinstance(survivors, Mapping) else survivors)
        shards = [bytes_of(shard) for _, shard in pairs]
        return self._code.recover([number for number, _ in pairs], shards, list(wanted))

    def verify(self, data: Iterable[Buffer], parity: Iterable[Buffer]) -> bool:
        """Whether the parity is that of the data."""
        return self._code.verify(list(map(bytes_of, data)), list(map(bytes_of, parity)))


ReedSolomon.__module__ = "nimfield"
