"""Results that the director does not type: players' reports, and games in the app."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from sqlalchemy import Connection

from lexiko.base.errors import InputError
from lexiko.base.refusals import ConflictError, NotFoundError
from lexiko.formats.editions import bundled_edition
from lexiko.play.service import seating
from lexiko.play.service.repository import GameRepository
from lexiko.play.service.table import Status, Table
from lexiko.rules.events import Ending, Forfeit
from lexiko.rules.game import Game
from lexiko.tournament import store
from lexiko.tournament.model import results
from lexiko.tournament.model.checks import rules_of
from lexiko.tournament.model.event import Event, Pairing
from lexiko.tournament.service.links import TableLink
from lexiko.tournament.service.repository import Change, TournamentRepository


@dataclass(frozen=True)
class PendingResult:
    """A result on its way in: scores that the players have reported, or their game in the app."""

    scores: dict[str, int] | None = None
    game_id: str | None = None


@dataclass(frozen=True)
class ResultReports:
    """The pending results of all events."""

    repository: TournamentRepository
    games: GameRepository

    def pending(self, event_id: str) -> Callable[[int, Pairing], PendingResult]:
        """A look-up of an event's pending results, by round and pairing."""
        found: dict[tuple[int, frozenset[str]], PendingResult] = {}
        for row in self.repository.rows(store.pending, tournament_id=event_id):
            key = (row["round"], frozenset(row["players"]))
            known = found.get(key, PendingResult())
            scores = row["scores"] and dict(zip(row["players"], row["scores"], strict=True))
            found[key] = PendingResult(scores or known.scores, row["game_id"] or known.game_id)

        def pending_of(round: int, pairing: Pairing) -> PendingResult:
            result = found.get((round, frozenset(pairing.players)))
            return result if result and pairing.is_open else PendingResult()

        return pending_of

    def report(self, event_id: str, link: TableLink, round: int, scores: Mapping[str, int]) -> None:
        """Store the players' scores for the director to confirm. They replace an earlier report."""
        pairing = _open_pairing(self.repository.load(event_id).event, list(scores), round)
        if not link.reports(round, pairing) or set(scores) != set(pairing.players):
            raise InputError(
                "the report needs the scores of all players of the game that this link is for"
            )
        result = replace(pairing, scores=tuple(scores[name] for name in pairing.players))
        place = {"tournament_id": event_id, "round": round}

        def write(db: Connection) -> None:
            for row in store.rows(db, store.pending, **place):
                if row["scores"] and set(row["players"]) == set(scores):
                    store.delete(db, store.pending, id=row["id"])
            store.add(db, store.pending, **place, players=result.players, scores=result.scores)

        self.repository.touch(event_id, write)

    def start_game(self, event_id: str, visitor: str, round: int, players: Sequence[str]) -> str:
        """The id of a pairing's game in the app, which is set up unless there is one."""
        event = self.repository.load_as_director(event_id, visitor).event
        pairing = _open_pairing(event, players, round)
        if game_id := self.pending(event_id)(round, pairing).game_id:
            return game_id
        edition = bundled_edition(event.edition)
        setup = seating.new_setup(self.games, visitor, edition, event.word_list)
        seats = [seating.NewSeat(seating.Sitter.FRIEND, name, 0) for name in pairing.players]
        first = 0 if pairing.start_known else None
        game = seating.start_game(
            self.games, visitor, setup, rules_of(event), seats, title=event.name, first=first
        )
        row = {"tournament_id": event_id, "round": round, "players": pairing.players}
        row["game_id"] = game.id
        self.repository.touch(event_id, lambda x: store.add(x, store.pending, **row))
        return game.id

    def free_seat(self, event_id: str, visitor: str, round: int, player: str) -> None:
        """Offer a player's seat in the app again. Whoever had it is out of the game."""
        event = self.repository.load_as_director(event_id, visitor).event
        row = self._game_row(event_id, round, _open_pairing(event, [player], round))
        seat = row["players"].index(event.find(player)[1].name)
        seating.free_seat(self.games, row["game_id"], seat)
        self.repository.touch(event_id)

    def cancel_game(self, event_id: str, visitor: str, round: int, players: Sequence[str]) -> None:
        """Delete a pairing's game in the app, so that it is played on a board after all."""
        event = self.repository.load_as_director(event_id, visitor).event
        row = self._game_row(event_id, round, _open_pairing(event, players, round))

        def emptied(table: Table) -> Table:
            if table.game.is_over:
                raise ConflictError("the game is over", "game_over")
            return replace(table, members=frozenset())

        # A game without members is deleted, and its pending result with it.
        self.games.change(row["game_id"], None, emptied)
        self.repository.touch(event_id)

    def collect(self) -> None:
        """Enter the results of games that have ended. One that a director has entered stays."""
        with self.repository.database.reading() as connection:
            finished = store.pending_of_games(connection, Status.OVER.value)
        for row in finished:
            if table := self.games.find(row["game_id"]):
                result = _result_of(table.game, row["players"], row["round"])
                # A crash between the two steps is harmless: the same result again changes nothing.
                with suppress(InputError):
                    self.repository.change(row["tournament_id"], None, result)
                forget = partial(store.delete, table=store.pending, id=row["id"])
                self.repository.touch(row["tournament_id"], forget)

    def _game_row(self, event_id: str, round: int, pairing: Pairing) -> store.Row:
        for row in self.repository.rows(store.pending, tournament_id=event_id, round=round):
            if row["game_id"] and set(row["players"]) == set(pairing.players):
                return row
        raise NotFoundError("game")


def _result_of(game: Game, players: Sequence[str], round: int) -> Change:
    """The change that enters a finished game. Only the director has later rounds paired anew."""
    forfeits = [event for event in game.events if isinstance(event, Forfeit)]
    return partial(
        results.record,
        scores=dict(zip(players, game.position.scores, strict=True)),
        round=round,
        sure=True,
        resigned=[players[x.seat] for x in forfeits if x.ending is Ending.RESIGNED],
        unfinished=bool(forfeits),
        keep=True,
    )


def _open_pairing(event: Event, players: Sequence[str], round: int) -> Pairing:
    _, _, pairing = results.locate(event, players, round)
    if not pairing.is_open:
        raise results.has_result_error(pairing)
    return pairing
