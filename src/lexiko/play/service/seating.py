"""Who sits at a table: starting a game, invitations, rematches and leaving."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum

from lexiko.base import limits
from lexiko.base.errors import InputError
from lexiko.base.ids import new_id
from lexiko.base.messages import t
from lexiko.base.refusals import ConflictError, ForbiddenError, NotFoundError, TooManyError
from lexiko.engine.players.bots import LEVELS, bot_names
from lexiko.lexicon.earlier import EARLIER
from lexiko.lists.service import OWN, no_word_list
from lexiko.play.service.board_lists import list_name
from lexiko.play.service.board_positions import require_classic
from lexiko.play.service.playing import Verb, active_seats, apply
from lexiko.play.service.repository import GameRepository
from lexiko.play.service.table import OWNER, SPECTATOR, Kind, Seat, Status, Table, default_name
from lexiko.play.service.visibility import public_game, require_end, state_at
from lexiko.rules import actions
from lexiko.rules.edition import Edition
from lexiko.rules.events import FirstMove
from lexiko.rules.game import Game
from lexiko.rules.position import Position
from lexiko.rules.ruleset import RuleSet
from lexiko.variants.classic import is_classic, variant_of
from lexiko.variants.protocol import Action, Terms, Variant


class Sitter(StrEnum):
    LOCAL = "local"
    """Somebody at the screen of the visitor who starts the game."""
    FRIEND = "friend"
    BOT = "bot"


@dataclass(frozen=True)
class NewSeat:
    kind: Sitter
    name: str
    level: int
    bot: str | None = None


@dataclass(frozen=True)
class Setup:
    """What a game is played with, and where it begins."""

    edition: Edition
    word_list: str | None = None
    word_list_name: str | None = None
    start: Position | None = None


def new_setup(
    repository: GameRepository, visitor: str, edition: Edition, list_id: str | None
) -> Setup:
    offer = repository.word_lists.choose(visitor, edition, list_id)
    return Setup(edition, offer.id, offer.name) if offer else Setup(edition)


def setup_at(table: Table, at: int | None) -> Setup:
    """A position of an earlier game. Only the mover keeps the rack, as the others are known."""
    game = require_classic(public_game(table))
    state = state_at(game, at)
    if state.went_out is not None:
        raise ConflictError("a player has gone out at that point", "game_over")
    position = state.position
    racks = (rack if seat == position.turn else b"" for seat, rack in enumerate(position.racks))
    start = replace(position, racks=tuple(racks), scoreless=0)
    return Setup(game.edition, table.word_list, list_name(table), start)


def start_game(
    repository: GameRepository,
    visitor: str,
    setup: Setup,
    rules: RuleSet | Variant,
    seats: Sequence[NewSeat],
    *,
    title: str = "",
    first: int | None = None,
    seed: int | None = None,
) -> Table:
    kinds = [seat.kind for seat in seats]
    if seed is not None and Sitter.FRIEND in kinds:
        raise InputError("a game with friends takes no seed, which would give the bag away")
    if first is not None and (setup.start or not 0 <= first < len(seats)):
        raise InputError("seat {first} cannot move first", first=first)
    if setup.start and len(setup.start.racks) != len(seats):
        raise InputError("this position is for {count} players", count=len(setup.start.racks))
    for name in (seat.bot for seat in seats if seat.bot is not None):
        repository.bot(name)
        if not isinstance(rules, RuleSet):
            raise InputError("{name} plays only the classic game", name=name)
    tags = {"lexicon": setup.word_list_name or "", "title": title}
    terms = Terms(setup.edition, _names(seats), seed, first, {k: v for k, v in tags.items() if v})
    game = _deal(repository, setup, rules, terms)
    if setup.word_list is not None:
        # Building the index now keeps that off the first player's clock.
        repository.word_lists.lexicon(setup.edition, setup.word_list)
    elif Sitter.BOT in kinds:
        raise no_word_list(setup.edition, t("the computer needs a word list"))
    elif game.allows_challenges:
        raise no_word_list(setup.edition, t("rules with challenges need a word list"))
    local = [seat for seat, kind in enumerate(kinds) if kind is Sitter.LOCAL]
    members = frozenset((visitor, seat) for seat in (OWNER, *local))
    return repository.add(Table(game, tuple(map(_seat, seats)), members, setup.word_list), visitor)


def invited_seat(table: Table, label: str | None) -> int:
    """The seat that an invitation's label is for, or ``SPECTATOR``."""
    offered = {SPECTATOR: table.watch} | dict(enumerate(seat.invitation for seat in table.seats))
    for seat, invitation in [*offered.items(), *table.team_labels().items()]:
        if label and invitation == label:
            return seat
    # Games have ids that cannot be guessed, so whoever asks has had a link to this one.
    raise ConflictError("this invitation has been used, or is not valid", "seat_taken")


def join(repository: GameRepository, game_id: str, visitor: str, secret: str, name: str) -> Table:
    """Accept an invitation. A player who opens one again keeps the seat that they have."""
    label = repository.invitations.label_of(game_id, secret)

    def change(table: Table) -> Table:
        if table.seats_of(visitor):
            return table
        seat = invited_seat(table, label)
        if seat == SPECTATOR and table.admits(visitor):
            return table
        # A team has as much room as the spectators.
        if sum(role == seat for _, role in table.members) >= limits.SPECTATORS_PER_GAME:
            raise TooManyError("spectators", limits.SPECTATORS_PER_GAME)
        if seat != SPECTATOR:
            return _seated(table, visitor, seat, name)
        return replace(table, members=table.members | {(visitor, SPECTATOR)})

    return repository.change(game_id, None, change)


def rematch(repository: GameRepository, game_id: str, visitor: str) -> Table:
    """The next game of the same players. Each takes their own seats in it by asking."""
    old = repository.load(game_id, visitor)
    if old.kind is Kind.BOARD or not old.is_host(visitor):
        raise ForbiddenError("only a player can ask for a rematch", "not_allowed")
    require_end(old)
    next_id = old.rematch
    if next_id is None or repository.find(next_id) is None:
        next_id = _offer_rematch(repository, old, visitor)

    def take_seats(table: Table) -> Table:
        # Whoever has joined another team meanwhile must not get to see the old one's rack too.
        for seat in [] if table.seats_of(visitor) else old.seats_of(visitor):
            if table.seats[seat].invitation or table.variant.has_teams:
                table = _seated(table, visitor, seat, "")
        if not table.admits(visitor):
            raise ConflictError("the rematch has begun without you", "seat_taken")
        return table

    return repository.change(next_id, None, take_seats)


def is_offered_rematch(repository: GameRepository, old: Table, visitor: str) -> bool:
    """Whether a game's rematch waits for a visitor to join or decline it."""
    new = repository.find(old.rematch) if old.rematch else None
    return new is not None and any(new.seats[it].awaits_answer for it in old.seats_of(visitor))


def decline_rematch(repository: GameRepository, game_id: str, visitor: str) -> None:
    """Turn down the rematch that is on offer, if any. The seats stay free, also for the visitor."""
    old = repository.load(game_id, visitor)

    def change(table: Table) -> Table:
        own = old.seats_of(visitor)
        seats = (
            replace(seat, given_up=True) if number in own and seat.awaits_answer else seat
            for number, seat in enumerate(table.seats)
        )
        return replace(table, seats=tuple(seats))

    if old.rematch and is_offered_rematch(repository, old, visitor):
        # The offer may be withdrawn at this very moment.
        with suppress(NotFoundError):
            repository.change(old.rematch, None, change)


def leave(repository: GameRepository, game_id: str, visitor: str) -> None:
    """Take a game off a visitor's list. The other players keep it."""

    def change(table: Table) -> Table:
        kept = {seat for member, seat in table.members if member != visitor}
        # The rest of a team plays on.
        seats = [seat for seat in active_seats(table, visitor) if seat not in kept]
        if table.status is Status.WAITING:
            if table.is_owner(visitor):
                return replace(table, members=frozenset())
            places = (
                Seat(invitation=new_id(), given_up=True) if index in seats else seat
                for index, seat in enumerate(table.seats)
            )
            table = replace(table, seats=tuple(places))
        for seat in seats:
            if table.is_running:
                table = apply(repository, table, seat, Action(Verb.RESIGN))
        return replace(table, members=frozenset(x for x in table.members if x[0] != visitor))

    decline_rematch(repository, game_id, visitor)
    repository.change(game_id, visitor, change)


def free_seat(repository: GameRepository, game_id: str, seat: int) -> None:
    """Put whoever has a seat out of the game, which waits until the seat is taken again."""

    def change(table: Table) -> Table:
        game = table.game
        if game.is_over:
            raise ConflictError("the game is over", "game_over")
        if table.seats[seat].invitation:
            return table
        if table.is_running and not table.lines:
            # The wrong player has seen this rack.
            terms = Terms(game.edition, game.players, None, game.position.turn, game.tags)
            setup = Setup(game.edition, table.word_list, start=game.start)
            game = _deal(repository, setup, _rules_of(game), terms)
        seats = (*table.seats[:seat], Seat(invitation=new_id()), *table.seats[seat + 1 :])
        members = frozenset(member for member in table.members if member[1] != seat)
        # A team's links go with the label for spectators, and must not let its members back in.
        watch = new_id() if table.variant.has_teams else table.watch
        return replace(table, game=game, seats=seats, members=members, watch=watch)

    repository.change(game_id, None, change)


def _deal(repository: GameRepository, setup: Setup, rules: RuleSet | Variant, terms: Terms) -> Game:
    """A new game. A variant takes the edition that it has made, and needs a word list."""
    if isinstance(rules, RuleSet):
        return actions.new_game(rules=rules, start=setup.start, **vars(terms))
    if rules.own_tiles and (setup.word_list or "").startswith(OWN):
        # An upload is kept as the edition's tile numbers, so it cannot be spelled anew.
        raise InputError("this variant takes only the word lists that are installed")
    engine = repository.word_lists.engine(setup.edition, setup.word_list)
    return rules.prepare(rules.start(terms), engine)


def _rules_of(game: Game) -> RuleSet | Variant:
    return game.rules if is_classic(game) else variant_of(game)


def _offer_rematch(repository: GameRepository, old: Table, visitor: str) -> str:
    """It is dealt afresh, even if the old game began at a set position."""
    game = old.game
    starter = next((event.seat for event in game.events if isinstance(event, FirstMove)), None)
    first = None if starter is None else (starter + 1) % len(game.players)
    word_list, tags = old.word_list, game.tags
    if word_list in EARLIER:
        word_list, tags = EARLIER[word_list], {**tags, "lexicon": EARLIER[word_list]}
    terms = Terms(game.edition, game.players, None, first, tags)
    again = _deal(repository, Setup(game.edition, word_list), _rules_of(game), terms)
    others = {seat for _, seat in old.members} - set(old.seats_of(visitor))
    seats = tuple(
        seat if seat.level else Seat(invitation=new_id(), offered=number in others)
        for number, seat in enumerate(old.seats)
    )
    new = repository.add(Table(again, seats, frozenset({(visitor, OWNER)}), word_list), visitor)

    def link(table: Table) -> Table:
        return replace(table, rematch=new.id) if table.rematch == old.rematch else table

    winner = repository.change(old.id, visitor, link).rematch
    if winner != new.id:
        # Another player asked at the same moment.
        repository.change(new.id, visitor, lambda table: replace(table, members=frozenset()))
    if winner is None:
        raise NotFoundError("game")
    return winner


def _seated(table: Table, visitor: str, seat: int, name: str) -> Table:
    players, seats = list(table.game.players), list(table.seats)
    if seats[seat].invitation:
        players[seat], seats[seat] = name or players[seat], Seat()
    members = (table.members - {(visitor, SPECTATOR)}) | {(visitor, seat)}
    game = replace(table.game, players=tuple(players))
    return replace(table, game=game, seats=tuple(seats), members=members)


def _seat(seat: NewSeat) -> Seat:
    if seat.kind is Sitter.BOT:
        return Seat(level=seat.level, bot=seat.bot)
    return Seat(invitation=new_id() if seat.kind is Sitter.FRIEND else None)


def _names(seats: Sequence[NewSeat]) -> list[str]:
    nameless = (x for x in seats if x.kind is Sitter.BOT and not x.name)
    bots = iter(bot_names([x.bot or LEVELS[x.level].name for x in nameless]))
    return [
        seat.name or (next(bots) if seat.kind is Sitter.BOT else default_name(number))
        for number, seat in enumerate(seats, 1)
    ]
