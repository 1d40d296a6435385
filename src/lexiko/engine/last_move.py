"""What the ``lm`` of a CGP line tells the player to move."""

from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from lexiko.base.errors import IllegalMoveError
from lexiko.engine.result import LastMove
from lexiko.formats.cgp import stated_move
from lexiko.lexicon.tiles import EMPTY, letters_of
from lexiko.rules.board import Board
from lexiko.rules.edition import Edition
from lexiko.rules.move import Play
from lexiko.rules.plausibility import too_many_tiles
from lexiko.rules.position import Position
from lexiko.rules.scoring import check_placement, score_play, spelled_out, whole_word
from lexiko.rules.state import put

MAX_READINGS = 200
"""The plays of real games had up to 53. A made-up board may have thousands."""

Square = tuple[int, int]


def seen_after(
    position: Position, operand: str | None, words: Container[bytes]
) -> tuple[Position, LastMove | None]:
    """As ``seen_by_mover`` for a game. A move that does not fit the board is refused."""
    if not operand or len(position.racks) == 1:
        return position, None
    edition, last = position.edition, stated_move(position, operand)
    before = replace(position, turn=(position.turn - 1) % len(position.racks))
    if not isinstance(last.move, Play):
        return position, None if last.move is None else LastMove(before, last.move)
    if last.withdrawn:
        with suppress(IllegalMoveError):
            return _with_shown_tiles(position, before.turn, last.move), None
    elif readings := _readings(edition, position.board, last.move, last.old, words):
        # CGP need not say which tiles were new. In real English games, the reading that scores
        # most is the true one nine times in ten.
        board, play = max(readings, key=lambda it: score_play(edition, *it))
        return position, LastMove(replace(before, board=board), play)
    return position, None


def _with_shown_tiles(position: Position, seat: int, phony: Play) -> Position:
    """A play that was challenged off has shown its tiles, which are back on the rack."""
    board = position.board
    new = (EMPTY if board[at] else it for at, it in zip(phony.squares(), phony.word, strict=True))
    play = replace(phony, word=bytes(new))
    check_placement(position.edition, board, play)
    seen = board.tiles + b"".join(position.racks) + play.tiles
    if position.racks[seat] or too_many_tiles(position.edition, seen):
        return position
    return replace(position, racks=put(position.racks, seat, play.tiles))


def _readings(
    edition: Edition, board: Board, word: Play, old: frozenset[Square], words: Container[bytes]
) -> list[tuple[Board, Play]]:
    """Each earlier board and play that lead here."""
    squares = list(word.squares())
    if whole_word(board, word) != word:
        return []
    possible = [frozenset(squares) - old] if old else _new_tiles(edition, board, word, words)
    choices = list(islice(possible, MAX_READINGS + 1))
    found = []
    for new in choices if len(choices) <= MAX_READINGS else ():
        earlier = bytearray(board.squares)
        for row, column in new:
            earlier[row * board.size + column] = EMPTY
        before = Board(board.size, bytes(earlier))
        play = replace(word, word=bytes(board[at] if at in new else EMPTY for at in squares))
        with suppress(IllegalMoveError):
            check_placement(edition, before, play)
            if _hangs_together(before, edition.layout.star):
                found.append((before, play))
    return found


def _new_tiles(
    edition: Edition, board: Board, word: Play, words: Container[bytes]
) -> Iterator[frozenset[Square]]:
    """The sets of the word's squares that leave only valid words behind when they are emptied."""
    squares = list(word.squares())
    sides = [_beside(board, at, word.across) for at in squares]

    def stands(tiles: bytes) -> bool:
        return len(tiles) < 2 or letters_of(tiles) in words

    def was_there(start: int, end: int) -> bool:
        run = squares[start:end]
        is_held = edition.layout.star in run or any(map(any, sides[start:end]))
        return not run or (is_held and stands(bytes(board[at] for at in run)))

    def from_square(start: int, new: frozenset[Square]) -> Iterator[frozenset[Square]]:
        if was_there(start, len(squares)):
            yield new
        for step in range(start, len(squares)) if len(new) < edition.rack_size else ():
            if all(map(stands, sides[step])) and was_there(start, step):
                yield from from_square(step + 1, new | {squares[step]})

    return from_square(0, frozenset())


def _beside(board: Board, square: Square, across: bool) -> tuple[bytes, bytes]:
    """The parts of the cross word on either side of a square."""
    cross = whole_word(board, Play(*square, not across, bytes([board[square]])))
    tiles, own = spelled_out(board, cross), cross.word.index(board[square])
    return tiles[:own], tiles[own + 1 :]


def _hangs_together(board: Board, star: Square) -> bool:
    """Whether the board is empty, or holds two tiles or more that are all joined to the star."""
    reached, edge = set(), [star]
    while edge:
        row, column = square = edge.pop()
        if board[square] and square not in reached:
            reached.add(square)
            edge += [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
    return len(reached) == board.tile_count != 1
