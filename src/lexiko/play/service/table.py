"""A table: a game or an analysis board, with the people at it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from lexiko.base.documents import Json
from lexiko.base.ids import new_id
from lexiko.base.messages import t, translate
from lexiko.play.service.history import Edits
from lexiko.play.service.lines import line_indexes
from lexiko.play.service.record import Record
from lexiko.play.store.games import Member
from lexiko.rules.game import Game
from lexiko.variants.classic import variant_of
from lexiko.variants.protocol import Variant

SPECTATOR = -1
OWNER = -2
_PAST_THE_LIMIT = 0.01
"""Under some rules a player loses only beyond the last second of overtime."""


class Kind(StrEnum):
    GAME = "game"
    BOARD = "board"


class Status(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    OVER = "over"


@dataclass(frozen=True)
class Seat:
    level: int | None = None
    """The strength of a bot. A person has none."""
    invitation: str | None = None
    """The label of the keys that take this seat, for as long as it is free. It is no secret."""
    bot: str | None = None
    """The name under which the server's owner offers a player, who sits here for the level."""
    given_up: bool = False
    """Whether it is free again because its player left before the game began."""
    offered: bool = False
    """Whether it is free in a rematch, whose offer has reached its player in the game before."""

    @property
    def awaits_answer(self) -> bool:
        """Whether its player has yet to join or decline the rematch."""
        return self.offered and not self.given_up


class BotTurn(NamedTuple):
    delay: float
    seat: int
    level: int


@dataclass(frozen=True)
class Table:
    """A game and its people. It holds every rack: ``visibility`` says what a visitor may see."""

    game: Game
    seats: tuple[Seat, ...]
    members: frozenset[Member]
    word_list: str | None
    id: str = field(default_factory=new_id)
    watch: str = field(default_factory=new_id)
    """The label of the keys that make a spectator."""
    revision: int = 0
    """The number of changes that have been stored."""
    version: int = 0
    """The number of changes to the game. A request names the version that it was made for."""
    race_versions: int = 0
    """How many earlier versions a request may name too, because seats act at the same time."""
    bot_due: float | None = None
    """The time of day at which a bot is to act."""
    turn_started: float = 0.0
    """The uptime until which the clocks of ``game`` are charged."""
    receipts: tuple[str, ...] = ()
    """The latest requests that were granted, by which a repeat is known."""
    rematch: str | None = None
    edits: Edits = field(default_factory=Edits)
    """On a board: what was typed, and what can be undone and redone."""
    saved: Json | None = field(default=None, compare=False, repr=False)
    """The game as it was last stored, which the next move only has to add to."""

    def __hash__(self) -> int:
        """Cheap, because a table is the key to the states that were written from it."""
        return hash((self.id, self.revision))

    @cached_property
    def kind(self) -> Kind:
        return Kind.BOARD if self.game.seed is None else Kind.GAME

    @property
    def record(self) -> Record:
        return Record(self.game, self.edits.entries)

    @cached_property
    def status(self) -> Status:
        if self.game.is_over:
            return Status.OVER
        return Status.WAITING if any(seat.invitation for seat in self.seats) else Status.PLAYING

    @cached_property
    def is_public(self) -> bool:
        """Whether nothing about the game is secret, or is so any longer."""
        return self.kind is Kind.BOARD or self.game.is_over

    @cached_property
    def is_running(self) -> bool:
        return self.kind is Kind.GAME and self.status is Status.PLAYING

    @cached_property
    def lines(self) -> list[int]:
        """Where each line of the score sheet stands among the events."""
        return line_indexes(self.game)

    @property
    def variant(self) -> Variant:
        return variant_of(self.game)

    @cached_property
    def deadline(self) -> float | None:
        """The seconds after ``turn_started`` at which a turn, a round or the game runs out."""
        return self.variant.deadline(self.game) if self.is_running else None

    @property
    def flag_at(self) -> float | None:
        """The uptime at which the deadline has passed."""
        deadline = self.deadline
        return None if deadline is None else self.turn_started + deadline + _PAST_THE_LIMIT

    @property
    def clock_runs(self) -> bool:
        return self.deadline is not None

    @cached_property
    def to_act(self) -> list[int]:
        """The seats that the game is waiting for."""
        return self.variant.to_act(self.game)

    @cached_property
    def next_bot(self) -> BotTurn | None:
        """The bot that acts first if no person does."""
        turns = (
            BotTurn(self.variant.bot_delay(self.game, seat, level), seat, level)
            for seat in self.to_act
            if self.is_running and (level := self.seats[seat].level) is not None
        )
        return min(turns, default=None)

    def seats_of(self, visitor: str) -> list[int]:
        return [seat for seat in range(len(self.seats)) if (visitor, seat) in self.members]

    def team_labels(self) -> dict[int, str]:
        """For each team that has a member, the label of the keys by which more join it."""
        taken = {seat for _, seat in self.members if seat >= 0 and self.variant.has_teams}
        return {seat: f"{self.watch} team {seat}" for seat in sorted(taken)}

    def admits(self, visitor: str) -> bool:
        return any(member == visitor for member, _ in self.members)

    def is_owner(self, visitor: str) -> bool:
        return (visitor, OWNER) in self.members

    def is_host(self, visitor: str) -> bool:
        """Whether a visitor is more than a spectator."""
        return self.is_owner(visitor) or bool(self.seats_of(visitor))


def has_other_people(seats: Iterable[Seat], members: Collection[Member], visitor: str) -> bool:
    """Whether people besides a visitor play. They may be teammates, or have yet to join."""
    return any(member != visitor and seat >= 0 for member, seat in members) or any(
        seat.level is None and (visitor, number) not in members for number, seat in enumerate(seats)
    )


def default_name(number: int) -> str:
    """What a player without a name is called, in the visitor's language."""
    return translate(t("Player {number}", number=number))
