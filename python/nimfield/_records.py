"""What the games answer with."""

from typing import NamedTuple


class Analysis(NamedTuple):
    """Who wins a game, and how."""

    grundy: int | None
    """`None` in misère play, and where theory gives only the winner."""
    first_player_wins: bool
    winning_moves: list[str]
    lists_every_move: bool
    """False if the position is too large to list all winning moves."""


class Period(NamedTuple):
    """The values repeat every `length` heaps, from the heap `preperiod` on."""

    length: int
    preperiod: int


class BudgetError(RuntimeError):
    """A search needs more positions or more memory than it was allowed."""
