"""Ranking the moves of a position by equity: the score plus the worth of the tiles kept."""

import os
import threading
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from lexiko import _kernel
from lexiko.base.errors import InputError
from lexiko.base.messages import t
from lexiko.engine.leaves.loading import Leaves
from lexiko.installed.game_lists import GameList
from lexiko.lexicon.lexicon import Lexicon
from lexiko.lexicon.tiles import EMPTY, without
from lexiko.rules.board import Board
from lexiko.rules.edition import Edition
from lexiko.rules.move import Exchange, Move, Pass, Play
from lexiko.rules.position import Position
from lexiko.rules.ruleset import NASPA, RuleSet, Settlement
from lexiko.rules.scoring import check_placement, score_play

MAX_MOVES = 1_000_000
"""The longest list of moves. Only a rack of four or more blanks can have more."""

STUCK_COST = 10
"""What it costs not to go out once the bag is empty, beyond twice the value of the tiles kept."""

AMENDED_ENGINES = 3
"""How many the process keeps, as each has an index of its own. A few games are searched at once."""
_amended: dict[tuple["Engine", frozenset[bytes], frozenset[bytes]], "Engine"] = {}
_AMENDING = threading.Lock()


@dataclass(frozen=True, slots=True)
class RankedMove:
    move: Move
    score: int
    leave: bytes
    equity: float


@dataclass(frozen=True, eq=False)
class Engine:
    """An edition with the words and leave values to play it by. Threads may share one."""

    edition: Edition
    lexicon: Lexicon
    leaves: Leaves

    def __post_init__(self) -> None:
        if self.lexicon.alphabet.letters != self.edition.alphabet.letters:
            cause = t("the word list {name} is not for {edition}")
            raise InputError(cause, name=self.lexicon.name, edition=self.edition.id)

    def __reduce__(self) -> tuple[type["Engine"], tuple[Edition, Lexicon, Leaves]]:
        return Engine, (self.edition, self.lexicon, self.leaves)

    def rank(
        self,
        position: Position,
        top: int | None = None,
        by: Literal["equity", "score"] = "equity",
        rules: RuleSet = NASPA,
    ) -> list[RankedMove]:
        """The plays, the exchanges and the pass, best first: all of them, or the ``top`` few."""
        if top is not None and top < 1:
            return []
        found = self.kernel.rank(*self.ranking_terms(position, top, by, rules))
        check_move_count(len(found))
        if 0 < (bag := position.bag_size) < self.edition.rack_size:
            exchange = _kernel.Kind.EXCHANGE
            found = [it for it in found if it.kind is not exchange or len(it.tiles) <= bag][:top]
        return [ranked_move(move, position.board, position.rack) for move in found]

    def ranking_terms(
        self, position: Position, top: int | None, by: Literal["equity", "score"], rules: RuleSet
    ) -> tuple[bytes, bytes, _kernel.Style, int, int, int, bool]:
        """The arguments for the kernel. Its answer may hold exchanges that the bag cannot fill."""
        # The kernel offers every exchange if it is told of a rack of tiles in the bag, else none.
        bag, rack_size = position.bag_size, self.edition.rack_size
        exchanges = bag >= rules.exchange_limit(rack_size)
        spare = 2**rack_size if exchanges and bag < rack_size else 0
        return (
            position.board.squares,
            position.rack,
            self.style,
            max(bag, rack_size) if exchanges else min(bag, rack_size - 1),
            _going_out(position, rules),
            min((top or MAX_MOVES + 1) + spare, MAX_MOVES + 1),
            by == "score",
        )

    def for_game(self, game_list: GameList) -> "Engine":
        """The engine that knows what a game shows about its words.

        Where the list disagrees with the game, this amends a copy of the index. The latest are
        kept, but not on disk, where they would crowd out the lists' own.
        """
        changes = game_list.stood, game_list.struck
        if not any(changes):
            return self
        if kept := _amended.get(key := (self, *changes)):
            return kept
        with _AMENDING:
            if key not in _amended:
                if len(_amended) == AMENDED_ENGINES:
                    del _amended[next(iter(_amended))]
                index = self.lexicon.index.amended(*changes)
                _amended[key] = replace(self, lexicon=replace(self.lexicon, index=index))
            return _amended[key]

    @cached_property
    def style(self) -> _kernel.Style:
        return _kernel.Style(self.leaves.kernel, STUCK_COST)

    @cached_property
    def evaluator_style(self) -> _kernel.Style:
        """Like ``style``, but with the model's evaluator if it has one."""
        return _kernel.Style(self.leaves.kernel, STUCK_COST, self.leaves.evaluator)

    @cached_property
    def kernel(self) -> _kernel.Engine:
        edition, layout = self.edition, self.edition.layout
        numbers = _kernel.Edition(
            layout.size,
            layout.star[0] * layout.size + layout.star[1],
            layout.letter_multipliers,
            layout.word_multipliers,
            bytes(edition.values),
            edition.rack_size,
            edition.bingo_tiles,
            edition.bingo_bonus,
        )
        portable = bool(os.environ.get("LEXIKO_PORTABLE"))
        return _kernel.Engine(numbers, edition.tiles, self.lexicon.index.kernel, portable)


def check_move_count(count: int) -> None:
    if count > MAX_MOVES:
        cause = t("this rack has over {limit:,} moves; ask for the best few")
        raise InputError(cause, limit=MAX_MOVES)


def is_late(position: Position) -> bool:
    """Whether the end is so near that equity is a poor guide."""
    return position.bag_size <= 2 * position.edition.rack_size


def hidden_tiles(position: Position) -> bytes:
    """The unseen tiles that are not known to be on another rack."""
    known = b"".join(rack for seat, rack in enumerate(position.racks) if seat != position.turn)
    return without(position.unseen, known)


def score_of(position: Position, move: Move) -> int:
    """Of a move that a caller wants judged. It may be a phony, but must fit board and rack."""
    if without(move.tiles, position.rack):
        raise InputError("a move to judge uses a tile that is not on the rack")
    if not isinstance(move, Play):
        return 0
    check_placement(position.edition, position.board, move)
    return score_play(position.edition, position.board, move)


def kernel_ending(rules: RuleSet, players: int = 2) -> _kernel.Ending:
    """The parts of a rule set that the kernel needs to end a game."""
    return _kernel.Ending(rules.scoreless_limit(players), rules.settlement is Settlement.DOUBLE)


def ranked_move(found: _kernel.Move, board: Board, rack: bytes) -> RankedMove:
    move = move_on(board, found)
    return RankedMove(move, found.score, without(rack, move.tiles), found.equity / _kernel.POINT)


def move_on(board: Board, found: _kernel.Move) -> Move:
    """A move of the kernel, which names only its new tiles, as the rules know it."""
    if found.kind is not _kernel.Kind.PLAY:
        return Exchange(found.tiles) if found.kind is _kernel.Kind.EXCHANGE else Pass()
    size = board.size
    across, line = found.line < size, found.line % size
    squares = board.squares[line * size :][:size] if across else board.squares[line::size]
    start = squares.rfind(EMPTY, 0, found.place) + 1
    word = bytearray()
    tiles = iter(found.tiles)
    for square in squares[start:]:
        tile = EMPTY if square else next(tiles, None)
        if tile is None:
            break
        word.append(tile)
    row, column = (line, start) if across else (start, line)
    return Play(row, column, across, bytes(word))


def kernel_move(move: Move, score: int, board: Board) -> _kernel.Move:
    """The inverse of ``move_on``."""
    if not isinstance(move, Play):
        kind = _kernel.Kind.EXCHANGE if isinstance(move, Exchange) else _kernel.Kind.PASS
        return _kernel.Move(kind, 0, 0, move.tiles, 0)
    row, column, _ = next(move.placements())
    line, place = (row, column) if move.across else (board.size + column, row)
    tiles = move.word.replace(bytes([EMPTY]), b"")
    return _kernel.Move(_kernel.Kind.PLAY, line, place, tiles, score)


def _going_out(position: Position, rules: RuleSet) -> int:
    """What going out gains on an average opponent."""
    if position.bag_size:
        return 0
    others = position.edition.value_of(position.unseen)
    if rules.settlement is Settlement.DOUBLE:
        return 2 * others
    return others + others // max(len(position.racks) - 1, 1)
