"""A game of a variant. It is a ``Game``, so ``rules.actions``, the app and the terminal play it."""

import secrets
from abc import ABC, abstractmethod
from collections.abc import Collection, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import ClassVar, cast

from lexiko.base.errors import IllegalMoveError, InputError
from lexiko.formats.saved_events import value_of
from lexiko.rules import actions
from lexiko.rules.bag import draw_for_first_move
from lexiko.rules.board import Board
from lexiko.rules.edition import Edition
from lexiko.rules.events import Draw, Event, FirstMove
from lexiko.rules.game import Game
from lexiko.rules.move import Move
from lexiko.rules.position import Position
from lexiko.rules.ruleset import HOME, RuleSet
from lexiko.rules.state import State
from lexiko.variants.state import VariantState

_SEED_BITS = 63


@dataclass(frozen=True)
class Variant(ABC):
    """What the players agree on before they start. Every field is a plain value, to be saved."""

    name: ClassVar[str]
    seats: ClassVar[range]

    def __post_init__(self) -> None:
        for setting in fields(self):
            value_of(vars(self), setting.name, type(setting.default))

    @abstractmethod
    def edition(self, usual: Edition) -> Edition:
        """The board and the letters that this variant makes of an ordinary edition."""

    @property
    def rules(self) -> RuleSet:
        return replace(HOME, name=self.name)

    @abstractmethod
    def deal(self, empty: Position, seed: int) -> VariantState:
        """The state in which the game begins."""

    def move(self, game: Game, move: Move, words: Container[bytes] | None, premium: int) -> Game:
        """The game after a move of the player whose turn it is."""
        _refuse(premium)
        return actions.make_move(game, move, words)


@dataclass(frozen=True, repr=False)
class VariantGame(Game):
    """Its states decide for themselves what may follow them."""

    variant: Variant = field(kw_only=True)

    def __post_init__(self) -> None:
        seats = self.variant.seats
        if len(self.players) not in seats:
            wanted = f"{seats[0]} to {seats[-1]} players" if len(seats) > 1 else "one player"
            raise InputError(f"{self.variant.name} is for {wanted}, not {len(self.players)}")
        super().__post_init__()

    @cached_property
    def states(self) -> tuple[State, ...]:
        seats = len(self.players)
        board = Board.empty(self.edition.layout.size)
        empty = Position(self.edition, board, (b"",) * seats, (0,) * seats)
        state = self.variant.deal(empty, self.seed or 0).counted()
        return (state, *self._replay(state, self.events))

    def as_record(self, visible: Collection[int] | None = None) -> Game:
        """A record to read. It keeps its states, which cannot be replayed without the seed."""
        seats = range(len(self.players)) if visible is None else visible
        events = [None, *self.events]
        states = tuple(
            _as_seen(state, seats)
            for event, state in zip(events, self.states, strict=True)
            if not isinstance(event, Draw)
        )
        record = super().as_record(visible)
        return record._with(record.events[: len(states) - 1], states)

    def _replay(self, state: State, events: Iterable[Event]) -> Iterator[State]:
        latest = cast(VariantState, state)
        for event in events:
            latest.check(event)
            latest = latest.after(event, self.rules)
            yield latest


def variant_of(game: Game) -> Variant | None:
    """None for the ordinary game."""
    return game.variant if isinstance(game, VariantGame) else None


def new_game(
    variant: Variant,
    edition: Edition,
    players: Sequence[str],
    seed: int | None = None,
    *,
    first: int | None = None,
    tags: Mapping[str, str] | None = None,
) -> Game:
    """A game that is ready for its first move, with an edition from ``variant.edition``."""
    if seed is None:
        seed = secrets.randbits(_SEED_BITS)
    game = VariantGame(
        edition, variant.rules, tuple(players), seed=seed, tags=dict(tags or {}), variant=variant
    )
    if first is None:
        return game.after(draw_for_first_move(edition, len(players), seed))
    return game.after(FirstMove(first))


def make_move(
    game: Game, move: Move, words: Container[bytes] | None, seconds: float = 0, premium: int = 0
) -> Game:
    """Like ``actions.make_move``, for any game. ``premium`` is the card laid with a word."""
    variant = variant_of(game)
    if variant is None:
        _refuse(premium)
        return actions.make_move(game, move, words, seconds)
    timed = actions.use_time(game, seconds)
    return timed if ran_out(game, timed) else variant.move(timed, move, words, premium)


def ran_out(before: Game, timed: Game) -> bool:
    """Whether the time that ``actions.use_time`` charged has ended the turn or the game."""
    return timed.is_over or timed.state.turns != before.state.turns


def _refuse(premium: int) -> None:
    if premium:
        raise IllegalMoveError("only the card game has premium cards")


def _as_seen(state: State, seats: Collection[int]) -> State:
    position = state.position
    racks = tuple(rack if seat in seats else b"" for seat, rack in enumerate(position.racks))
    seen = replace(position, racks=racks)
    return replace(cast(VariantState, state), position=seen, bag=None, seed=0)
