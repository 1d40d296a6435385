"""The one view of a position: tiles and moves as strings, and a picture of the board."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from lexiko.api.arguments import checked_count
from lexiko.api.lexicon import LexiconLike, edition_with, unwrapped
from lexiko.api.move import Move, move_view
from lexiko.api.resources import Resources
from lexiko.base.errors import IllegalMoveError, InputError, NotationError
from lexiko.base.messages import t
from lexiko.engine.moves import Engine
from lexiko.engine.result import LastMove
from lexiko.engine.visibility import seen_at_turn, seen_by_mover, with_last_rack
from lexiko.formats.cgp import Cgp, is_classic, read_cgp
from lexiko.installed.records import export_cgp
from lexiko.render.text import Square, draw_board
from lexiko.rules import position as rules
from lexiko.rules.events import Turn
from lexiko.rules.move import Exchange, Play
from lexiko.rules.move import Move as AnyMove
from lexiko.rules.notation import parse_move
from lexiko.rules.ruleset import NASPA, RuleSet
from lexiko.rules.scoring import check_placement, score_play
from lexiko.rules.squares import square_name
from lexiko.rules.state import put

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from lexiko.api.arrays import MoveArrays
    from lexiko.engine.players.player import SeatView

Sort = Literal["equity", "score"]
Seen = tuple[rules.Position, LastMove | None]


@dataclass(frozen=True)
class _Seen:
    """What the player to move knows, where that is worked out already."""

    position: rules.Position
    last_move: LastMove | None

    def __call__(self) -> Seen:
        return self.position, self.last_move


@dataclass(frozen=True, repr=False)
class Position:
    """A moment in a game. It never changes. Get one from ``Game.position`` or ``from_cgp``.

    Positions are equal, and hash alike, if their boards, racks, scores and turns are.
    """

    _position: rules.Position
    # The default lets Position("text") reach the error below, which says what to do instead.
    _resources: Resources = field(default=None, compare=False)  # type: ignore[assignment]
    _rules: RuleSet = field(default=NASPA, compare=False)
    _marked: frozenset[Square] = field(default=frozenset(), compare=False)
    """The squares of the last play."""
    _seen: Callable[[], Seen] | None = field(default=None, compare=False)
    """Works out what the player to move knows, which is all that a search may use."""
    _is_over: bool = field(default=False, compare=False)
    _partial_rack: bool = field(default=False, compare=False)
    """Whether the player to move held more tiles than the game names."""

    def __post_init__(self) -> None:
        if not isinstance(self._position, rules.Position):
            raise TypeError("make a position with Position.from_cgp(text), or take game.position")

    @classmethod
    def from_cgp(
        cls,
        text: str,
        edition: str | Path | None = None,
        *,
        lexicon: LexiconLike = None,
        leaves: str | Path | None = None,
    ) -> "Position":
        """The position of a CGP line, in the edition that it names unless one is given."""
        chosen = edition_with(edition, lexicon)
        cgp = read_cgp(text, None if edition is None else chosen, fallback=chosen)
        return position_in_cgp(cgp, Resources.of_cgp(cgp, unwrapped(lexicon), leaves), NASPA)

    @property
    def edition(self) -> str:
        """The edition's id."""
        return self._position.edition.id

    @property
    def turn(self) -> int:
        """The player to move, as an index into ``scores``."""
        return self._position.turn

    @property
    def scores(self) -> tuple[int, ...]:
        """Each player's points. In a position from CGP, the player to move comes first."""
        return self._position.scores

    @property
    def rack(self) -> str:
        """The known tiles of the player to move. ``?`` is a blank."""
        return self._position.edition.alphabet.format_rack(self._position.rack)

    @property
    def unseen(self) -> str:
        """The tiles in the bag and on the other racks."""
        return self._position.edition.alphabet.format_rack(self._position.unseen)

    @property
    def bag_size(self) -> int:
        """How many tiles are left to draw."""
        return self._position.bag_size

    @property
    def is_over(self) -> bool:
        """Whether the game has ended. The scores are then final."""
        return self._is_over

    @property
    def letters(self) -> tuple[str, ...]:
        """The tiles by the numbers that arrays use: ``?`` is 0, and the letters follow."""
        return ("?", *self._position.edition.alphabet.letters)

    def to_array(self) -> "NDArray[np.int8]":
        """The board as planes of 0 and 1, indexed by tile number, row and column.

        Plane 0 marks the blanks. A blank also stands in the plane of its letter.
        """
        from lexiko.engine.move_table import board_planes

        return board_planes(self._position.board, len(self._position.edition.counts))

    def premiums(self) -> "NDArray[np.int8]":
        """Two planes of rows and columns: each square's letter and word multiplier."""
        import numpy as np

        layout = self._position.edition.layout
        planes = [list(layout.letter_multipliers), list(layout.word_multipliers)]
        return np.array(planes, np.int8).reshape(2, layout.size, layout.size)

    def tile_at(self, square: str) -> str | None:
        """The tile on a square such as ``H8``, a blank in lower case, or None."""
        board = self._position.board
        for index, tile in enumerate(board.squares):
            if square_name(*divmod(index, board.size)) == square.strip().upper():
                return self._position.edition.alphabet.format_tiles(bytes([tile])) if tile else None
        last = square_name(board.size - 1, board.size - 1)
        cause = t("{square!r} is not a square: they run from A1 to {last}")
        raise NotationError(cause, square=square, last=last)

    def legal_moves(self, top: int | None = None, sort: Sort = "equity") -> list[Move]:
        """The plays, the exchanges and the pass, best first: all of them, or the ``top`` few."""
        _check_ranking(top, sort)
        if self._is_over:
            return []
        ranking = self._resources.engine.rank(self._position, top, sort, self._rules)
        return [move_view(self._position, it) for it in ranking]

    def legal_plays(self, top: int | None = None, sort: Sort = "equity") -> list[Move]:
        """The moves that put tiles on the board, best first."""
        _check_ranking(top, sort)
        # Each subset of the rack is at most one exchange, or the pass.
        enough = None if top is None else top + 2 ** len(self._position.rack)
        return [move for move in self.legal_moves(enough, sort) if move.kind == "play"][:top]

    def move_arrays(self, top: int | None = None, sort: Sort = "equity") -> "MoveArrays":
        """The moves of ``legal_moves`` as NumPy arrays, which is many times faster."""
        from lexiko.api.arrays import MoveArrays
        from lexiko.engine.move_table import ranked_rows

        _check_ranking(top, sort)
        if self._is_over:
            return MoveArrays(self._position)
        engine = self._resources.engine
        return MoveArrays(
            self._position, ranked_rows(engine, self._position, top, sort, self._rules)
        )

    def play(self, move: Move | str) -> "Position":
        """The position after a legal move, with the next player to move. Nothing is drawn.

        A player whose rack is not known may use any unseen tiles. Raises as ``Game.play`` does.
        """
        from lexiko.api.lookahead import checked_turn

        before = self._ongoing()
        if not self._partial_rack:
            before = with_last_rack(before) if before.rack else before
        parsed = parse_move(str(move), before.edition, before.board)
        turn = checked_turn(before, parsed, self._rules, self._resources.engine.lexicon)
        return self._after(before, turn)

    def draw(self, tiles: str, player: int | None = None) -> "Position":
        """The position with unseen tiles added to a rack, by default that of who moved last.

        ``player`` is an index into ``scores``.
        """
        from lexiko.api.lookahead import with_tiles

        position, seats = self._ongoing(), range(len(self.scores))
        if player not in (None, *seats):
            raise InputError("there is no player {seat}", seat=player)
        seat = seats[self.turn - 1] if player is None else player
        drawn = with_tiles(position, seat, position.edition.alphabet.parse_rack(tiles))
        return self._changed(drawn, self._known()[1], self._marked)

    def with_rack(self, tiles: str) -> "Position":
        """The position in which the player to move holds these tiles instead."""
        position = self._ongoing()
        emptied = replace(position, racks=put(position.racks, self.turn, b""))
        return self._changed(emptied, self._known()[1], self._marked).draw(tiles, self.turn)

    def score(self, move: Move | str) -> int:
        """What a move that fits the board would score, whatever the rack and the word list."""
        edition, board = self._position.edition, self._position.board
        play = parse_move(str(move), edition, board)
        if not isinstance(play, Play):
            return 0
        check_placement(edition, board, play)
        return score_play(edition, board, play)

    def cgp(self) -> str:
        """The line that ``from_cgp`` and other programs read. It shows every known rack."""
        return export_cgp(self._position)

    def svg(self, rack: bool = True) -> str:
        """A picture with the last play marked, and the rack of the player to move."""
        from lexiko.render.svg import draw_svg

        position = self._position
        shown = position.rack if rack and position.rack else None
        return draw_svg(position.edition, position.board, self._marked, shown)

    def _known(self) -> Seen:
        """What the player to move knows of the position, and the move that led to it."""
        return self._seen() if self._seen else (self._position, None)

    def _ongoing(self) -> rules.Position:
        """The position, if a classic game can go on from it."""
        if type(self._position) is not rules.Position or not is_classic(self._resources.variant):
            raise InputError("only a position of the classic game can be played on from")
        if self._is_over:
            raise IllegalMoveError("the game is over", "game_over")
        return self._position

    def _after(self, before: rules.Position, turn: Turn) -> "Position":
        from lexiko.api.lookahead import after_turn

        after, is_over = after_turn(before, turn, self._rules)
        shown = Exchange(b"", turn.move.count) if isinstance(turn.move, Exchange) else turn.move
        last = LastMove(replace(before, racks=(b"",) * len(before.racks)), shown)
        return self._changed(after, last, _squares_of(turn.move), is_over)

    def _changed(
        self,
        position: rules.Position,
        last: LastMove | None,
        marked: frozenset[Square],
        is_over: bool = False,
    ) -> "Position":
        own = put((b"",) * len(position.racks), position.turn, position.rack)
        seen = _Seen(replace(position, racks=own), last)
        return Position(position, self._resources, self._rules, marked, seen, is_over)

    def __reduce__(self) -> tuple[type["Position"], tuple[object, ...]]:
        """The game behind a position stays behind, and with it the bag."""
        seen = self._seen
        if isinstance(seen, partial) and seen.func in (seen_by_mover, seen_at_turn):
            seen = _Seen(*seen())
        return Position, tuple((vars(self) | {"_seen": seen}).values())

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        scores = " ".join(map(str, self.scores))
        facts = f"Rack: {self.rack or '-'}   Scores: {scores}   Bag: {self.bag_size}"
        return "\n".join([*draw_board(self._position.edition, self._position.board), facts])

    def __repr__(self) -> str:
        return f"<Position {self.cgp()}>"


def position_in_cgp(cgp: Cgp, resources: Resources, agreed: RuleSet) -> Position:
    seen = partial(_seen_in_cgp, cgp, resources)
    return Position(cgp.seen, resources, cgp.rules(agreed), cgp.last_squares, seen)


def position_of_seat(engine: Engine, view: "SeatView") -> Position:
    """What a bot is given. It leads to nothing that its seat may not know."""
    last, resources = view.last_move, Resources.of_engine(engine)
    marked = _squares_of(last.move) if last else frozenset()
    return Position(view.position, resources, view.rules, marked, _Seen(view.position, last))


def _squares_of(move: AnyMove) -> frozenset[Square]:
    placed = move.placements() if isinstance(move, Play) else ()
    return frozenset((row, column) for row, column, _ in placed)


def _seen_in_cgp(cgp: Cgp, resources: Resources) -> Seen:
    from lexiko.engine.last_move import seen_after

    return seen_after(cgp.seen, cgp.operations.get("lm"), resources.lexicon)


def _check_ranking(top: int | None, sort: Sort) -> None:
    if sort not in ("equity", "score"):
        raise InputError("moves are sorted by 'equity' or 'score', not {sort!r}", sort=sort)
    if top is not None:
        checked_count("top", top, 1)
