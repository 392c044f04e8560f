"""Games of the user's own. Their code runs from here, and the library sees only numbers."""

import operator
import sys
from collections.abc import Callable, Hashable, Iterable
from typing import SupportsIndex, TypeVar

from . import _native

_Position = TypeVar("_Position", bound=Hashable)

# Beside the object itself: its number, and its entries here and in the compiled module.
_BYTES_FOR_EACH_POSITION = 160
_BYTES_FOR_EACH_MOVE = 8


def mex(values: Iterable[SupportsIndex]) -> int:
    """The least non-negative int that is not among `values`."""
    ints = [operator.index(value) for value in values]
    if ints and min(ints) < 0:
        raise ValueError(f"a Grundy value cannot be negative: {min(ints)}")
    # A larger int cannot count, and might not fit in a word.
    return _native.mex([value for value in ints if value < len(ints)])


def grundy(
    position: _Position,
    moves: Callable[[_Position], Iterable[_Position]],
    *,
    positions: int | None = None,
    memory: int | None = None,
) -> int:
    """The Grundy value of a position, where `moves(position)` gives the positions that it leads to.

    Positions are hashable. `positions` and `memory` are as for `Game`.
    """
    met, numbers = [position], {position: 0}

    def options(number: int, most: int, room: int) -> tuple[list[int], int]:
        """Their numbers, and the bytes spent. It stops past either limit: moves may have no end."""
        found, spent = [], 0
        for option in moves(met[number]):
            found.append(numbers.setdefault(option, len(met)))
            spent += _BYTES_FOR_EACH_MOVE
            if len(numbers) > len(met):
                met.append(option)
                spent += sys.getsizeof(option) + _BYTES_FOR_EACH_POSITION
            if len(found) > most or spent > room:
                break
        return found, spent

    return _native.grundy(options, positions, memory)
