"""A move in players' notation."""

from dataclasses import dataclass, field
from typing import Literal

from lexiko.engine.moves import RankedMove
from lexiko.rules import move as rules
from lexiko.rules.notation import format_move
from lexiko.rules.position import Position

Kind = Literal["play", "exchange", "pass"]

EQUITY_DECIMALS = 3
_KINDS: dict[type, Kind] = {rules.Play: "play", rules.Exchange: "exchange", rules.Pass: "pass"}


@dataclass(frozen=True, slots=True)
class Draw:
    """Tiles in the order of drawing, their chance, and how the game then ends."""

    tiles: str
    chance: float
    win: float
    spread: float


@dataclass(frozen=True, slots=True, repr=False)
class Move:
    """A play, an exchange or a pass. It prints as its notation."""

    kind: Kind
    notation: str
    score: int
    leave: str = field(compare=False)
    """The known tiles that stay on the rack."""
    equity: float | None = field(default=None, compare=False)
    """The score plus the worth of the leave, if the engine ranked this move."""
    win: float | None = field(default=None, compare=False)
    """The chance of winning after it, from 0 to 1, if a search judged this move."""
    error: float | None = field(default=None, compare=False)
    """The standard error of ``win``."""
    spread: float | None = field(default=None, compare=False)
    """What it gains on the opponent, to the end of the rollouts or of the game."""
    draws: tuple[Draw, ...] = field(default=(), compare=False)
    """In a pre-endgame, each way in which the last tiles can lie in the bag."""

    def __str__(self) -> str:
        return self.notation

    def __repr__(self) -> str:
        return f"<Move {self.notation} {self.score}>"


def written_move(
    position: Position, move: rules.Move, score: int, leave: bytes, equity: float | None = None
) -> Move:
    """A move that is made in this position, as text."""
    notation = format_move(move, position.edition, position.board)
    kept = position.edition.alphabet.format_rack(leave)
    return Move(_KINDS[type(move)], notation, score, kept, equity)


def written_ranking(position: Position, ranking: list[RankedMove]) -> list[Move]:
    """The engine's moves as text."""
    return [
        written_move(position, it.move, it.score, it.leave, round(it.equity, EQUITY_DECIMALS))
        for it in ranking
    ]
