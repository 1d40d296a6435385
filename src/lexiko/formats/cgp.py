"""CGP: one position on one line, as ``BOARD RACKS SCORES ZEROS [operations]``."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import compress, groupby

from lexiko.base.errors import IllegalMoveError, InputError
from lexiko.base.messages import one_of, t
from lexiko.formats.edition_names import (
    edition_of_distribution,
    edition_of_lexicon,
    is_known_board,
    large_edition,
    published_name,
)
from lexiko.formats.editions import USUAL_EDITION, edition_ids, load_edition, unknown_edition
from lexiko.lexicon.alphabet import Alphabet
from lexiko.lexicon.tiles import EMPTY, letters_of
from lexiko.rules.board import Board
from lexiko.rules.edition import MAX_BINGO_BONUS, MAX_BOARD_SIZE, Edition
from lexiko.rules.move import Exchange, Move, Pass, Play
from lexiko.rules.plausibility import check_position
from lexiko.rules.position import Position
from lexiko.rules.ruleset import PositionRules, RuleSet
from lexiko.rules.scoring import check_on_board, spelled_out
from lexiko.rules.squares import coordinate, parse_coordinate

MAX_LINE_LENGTH = 10_000
MAX_SUGGESTIONS = 3
USUAL_BONUS = 50
OWN_LEXICON = "lexiko"
"""In place of ``lex`` for a list that other programs would look for in vain. They skip it."""

_COUNT = r"[0-9]{1,4}"
_SIGNED = r"[-+]?[0-9]{1,9}"
_MILLISECONDS = (r"[0-9]{1,10}", "milliseconds")
_NAME = (r"\S.*", t("a name"))
_CLASSIC = ("classic", "classic_super")
_EXCHANGE = r"(?:ex\.|-|\(?exch\w* )(?:([0-9]{1,2})|([^\s)]+))\)?(?: \+?0)?"
_PASS = r"(?i)(?:\(?pass\)?|-)(?: \+?0)?"
_PLAY = r"(phony[. ])?(\w+)[. ](\S+)(?: \+?[0-9]+)?"
# What each known operation takes. Others are kept as they are.
_OPERANDS = {
    "bb": (_COUNT, t("a number of points")),
    "bdn": _NAME,
    "cr": (r"void|single|double|triple|5pt|10pt", t("void, single, double, triple, 5pt or 10pt")),
    "etl": (_COUNT, t("a number of tiles")),
    "gid": (r"\S+", t("an id without spaces")),
    "ld": _NAME,
    "lex": _NAME,
    "lm": (r"\S.*", t("a move")),
    "mcnz": (r"[1-9][0-9]{0,3}", t("a number of turns")),
    "oru": ("", t("no operand")),
    "ti": _MILLISECONDS,
    "tmr": (r"-?[0-9]{1,10}(/-?[0-9]{1,10})*", t("milliseconds for each player, joined by /")),
    "to": _MILLISECONDS,
    "var": _NAME,
}


@dataclass(frozen=True)
class StatedMove:
    """The move of ``lm``. A play has its whole word, since CGP need not say what was new."""

    move: Move | None
    """None is a challenge that failed."""
    withdrawn: bool = False
    old: frozenset[tuple[int, int]] = frozenset()
    """The squares that the operand marks as played through."""


@dataclass(frozen=True)
class Cgp:
    """A position, with the player to move in the first seat, and the operations that follow it."""

    position: Position
    operations: Mapping[str, str] = field(default_factory=dict)

    @property
    def seen(self) -> Position:
        """The position as it is to be analysed: ``oru`` hides the other racks."""
        if "oru" not in self.operations:
            return self.position
        hidden = (b"",) * (len(self.position.racks) - 1)
        return replace(self.position, racks=(self.position.rack, *hidden))

    @property
    def last_squares(self) -> frozenset[tuple[int, int]]:
        """The squares of the word played last, but for those that are known to be older."""
        with suppress(InputError):
            last = stated_move(self.position, self.operations.get("lm", "pass"))
            if isinstance(last.move, Play) and not last.withdrawn:
                return frozenset(last.move.squares()) - last.old
        return frozenset()

    def rules(self, agreed: RuleSet) -> RuleSet:
        """The rules with the limits of ``etl`` and ``mcnz``."""
        turns, tiles = (_checked(it, self.operations) for it in ("mcnz", "etl"))
        if not (turns or tiles):
            return agreed
        rules = PositionRules(agreed.name, agreed.deadlock, agreed.settlement, agreed.challenge)
        most, least = int(turns) if turns else None, max(int(tiles), 1) if tiles else None
        return replace(rules, scoreless_turns=most, tiles_to_exchange=least)


def read_cgp(
    text: str,
    edition: Edition | None = None,
    source: str | None = None,
    line: int | None = None,
    fallback: Edition | None = None,
) -> Cgp:
    """The position of a line. With no ``edition`` its operations decide.

    If they name none, it is in the ``fallback`` edition, or else in English.
    """
    try:
        fields, operations = _split(text)
        edition = _with_bonus(edition or _named_edition(operations, fallback), operations)
        try:
            return Cgp(_position(edition, *fields), operations)
        except InputError as error:
            raise InputError(error.cause + _suggestion(fields)) from None
    except InputError as error:
        raise InputError(error.cause, error.source or source, error.line or line) from None


def write_cgp(
    position: Position, operations: Mapping[str, str] | None = None, fallback: str = USUAL_EDITION
) -> str:
    """The line of a position. It names a bundled edition, unless any reader would assume it.

    ``fallback`` is the id of the edition in which Lexiko will read a line that names none.
    """
    edition, board = position.edition, position.board
    rows = (board.squares[n : n + board.size] for n in range(0, len(board.squares), board.size))
    seats = [(position.turn + n) % len(position.racks) for n in range(len(position.racks))]
    operations = dict(operations or {})
    assumed = {fallback, edition_of_lexicon(operations.get("lex", "")) or USUAL_EDITION}
    for opcode, operand in _edition_operations(edition, assumed):
        operations.setdefault(opcode, operand)
    if lexicon := operations.get("lex"):
        known = published_name(lexicon)
        opcode, operations["lex"] = "lex" if known else OWN_LEXICON, known or lexicon
        operations = {opcode if it == "lex" else it: text for it, text in operations.items()}
    tiles = "/".join(_write_row(row, edition.alphabet) for row in rows)
    racks = "/".join(edition.alphabet.format_rack(position.racks[seat]) for seat in seats) or "/"
    scores = "/".join(str(position.scores[seat]) for seat in seats)
    written = (f"{opcode} {operand}".strip() + ";" for opcode, operand in operations.items())
    return " ".join([tiles, racks, scores, str(position.scoreless), *written])


def lexicon_operand(name: str) -> str:
    """The operand of ``lex``: one word, so that a list's name is no operation or command."""
    return "_".join(name.replace(";", " ").split())


def last_move_operand(move: Move, edition: Edition, board: Board, withdrawn: bool = False) -> str:
    """The operand of ``lm``, on the board as it was before or after the move."""
    if isinstance(move, Play):
        word = edition.alphabet.format_tiles(spelled_out(board, move))
        return f"{'phony.' * withdrawn}{coordinate(move).lower()}.{word}"
    if isinstance(move, Exchange):
        return f"ex.{move.count if move.unknown else edition.alphabet.format_rack(move.tiles)}"
    return "pass"


def stated_move(position: Position, operand: str) -> StatedMove:
    """The move that ``lm`` names, which must fit the position."""
    edition, board = position.edition, position.board
    try:
        if operand.startswith("challenge"):
            return StatedMove(None)
        if re.fullmatch(_PASS, operand):
            return StatedMove(Pass())
        if found := re.fullmatch(_EXCHANGE, operand):
            count = int(found[1]) if found[1] else len(edition.alphabet.parse_rack(found[2]))
            return StatedMove(Exchange(b"", count))
        if not (found := re.fullmatch(_PLAY, operand)):
            raise InputError("write it as 8g.CAT, phony.8g.CTA, ex.3 or pass")
        # Tiles that were played through stand in parentheses, or as dots.
        tiles, through = b"", b""
        for part in re.findall(r"\([^()]*\)|\.|[^.(]+|\(", found[3]):
            run = bytes(1) if part == "." else edition.alphabet.parse_tiles(part.strip("()"))
            tiles, through = tiles + run, through + bytes([part[0] in "(."]) * len(run)
        play = Play(*parse_coordinate(found[2]), tiles)
        check_on_board(board, play)
        play = replace(play, word=spelled_out(board, play))
        lying = bytes(board[at] for at in play.squares())
        if not found[1] and (EMPTY in lying or letters_of(lying) != letters_of(play.word)):
            raise InputError("that word is not on the board there")
        old = frozenset(compress(play.squares(), through))
        return StatedMove(play, bool(found[1]), old)
    except (InputError, IllegalMoveError) as error:
        cause = t("the last move (lm {operand}) cannot be applied: {error}")
        raise InputError(cause, operand=operand, error=error) from None


def is_classic(variant: str | None) -> bool:
    """Whether ``var``, or a record's game type, leaves the ordinary game."""
    return not variant or variant.lower() in _CLASSIC


def _split(text: str) -> tuple[list[str], dict[str, str]]:
    if len(text) > MAX_LINE_LENGTH:
        raise InputError("a position has at most {limit:,} characters", limit=MAX_LINE_LENGTH)
    text = text.strip().removeprefix("\N{ZERO WIDTH NO-BREAK SPACE}").removeprefix("cgp ")
    *fields, rest = [*text.split(maxsplit=4), "", "", "", "", ""][:5]
    names = (t("board"), t("racks"), t("scores"), t("count of scoreless turns"))
    if missing := [name for name, value in zip(names, fields, strict=True) if not value]:
        raise InputError(
            "the position ends before its {missing}: CGP is BOARD RACKS SCORES ZEROS, as in "
            "'15/15/.../15 AEINRST/ 0/0 0'",
            missing=missing[0],
        )
    if not re.fullmatch(f"{_SIGNED}(/{_SIGNED})*", fields[2]):
        cause = t("the scores must be whole numbers joined by /, not {field!r}")
        raise InputError(cause, field=fields[2])
    if not re.fullmatch(_COUNT, fields[3]):
        cause = t("the count of scoreless turns must be a number, not {field!r}")
        raise InputError(cause, field=fields[3])
    return fields, _operations(rest)


def _operations(text: str) -> dict[str, str]:
    if text.startswith("-"):
        # MAGPIE's own command takes its settings as "-lex NWL20 -ld english".
        text = re.sub(r"(?:^|\s)-(?=[a-z])", ";", text)
    operations: dict[str, str] = {}
    for name, *words in filter(None, map(str.split, text.split(";"))):
        opcode, operand = "lex" if name == OWN_LEXICON else name, " ".join(words)
        _checked(opcode, {opcode: operand})
        if operations.setdefault(opcode, operand) != operand:
            raise InputError("the operation {opcode} is given twice", opcode=opcode)
    return operations


def _checked(opcode: str, operations: Mapping[str, str]) -> str | None:
    operand = operations.get(opcode)
    pattern, wanted = _OPERANDS.get(opcode, (".*", ""))
    if operand is not None and not re.fullmatch(pattern, operand):
        cause = t("the operation {opcode} takes {wanted}, not {operand!r}")
        raise InputError(cause, opcode=opcode, wanted=wanted, operand=operand)
    return operand


def _named_edition(operations: Mapping[str, str], fallback: Edition | None) -> Edition:
    if "bdn" in operations and not is_known_board(operations["bdn"]):
        cause = t("the board {name!r} (bdn) is not known; choose an edition that has it")
        raise InputError(cause, name=operations["bdn"])
    if "ld" not in operations:
        edition_id = edition_of_lexicon(operations.get("lex", operations.get("l1", "")))
    elif not (edition_id := edition_of_distribution(operations["ld"])):
        raise unknown_edition(operations["ld"], has_option=True)
    edition = load_edition(edition_id) if edition_id else fallback or load_edition(USUAL_EDITION)
    large = large_edition(edition.id, operations.get("bdn"), operations.get("var"))
    return load_edition(large) if large else edition


def _edition_operations(edition: Edition, assumed: set[str]) -> Iterator[tuple[str, str]]:
    """What readers who would assume these editions must know, in other programs' names."""
    bundled = edition.id in edition_ids()
    if bundled and {edition.id, *assumed} != {USUAL_EDITION}:
        yield "ld", edition.id.replace("-", "_")
    if bundled and edition.layout.size == MAX_BOARD_SIZE:
        yield "bdn", "SuperCrosswordGame"
    if edition.bingo_bonus != (load_edition(edition.id).bingo_bonus if bundled else USUAL_BONUS):
        yield "bb", str(edition.bingo_bonus)


def _with_bonus(edition: Edition, operations: Mapping[str, str]) -> Edition:
    bonus = int(operations.get("bb", edition.bingo_bonus))
    if bonus > MAX_BINGO_BONUS:
        cause = t("the bingo bonus (bb) is at most {limit}, not {bonus}")
        raise InputError(cause, limit=MAX_BINGO_BONUS, bonus=bonus)
    return edition if bonus == edition.bingo_bonus else replace(edition, bingo_bonus=bonus)


def _position(edition: Edition, board: str, racks: str, scores: str, zeros: str) -> Position:
    points = tuple(map(int, scores.split("/")))
    # A lone player's unknown rack would be an empty field, so it is written as "/".
    texts = [""] if racks == "/" and len(points) == 1 else racks.split("/")
    if len(texts) != len(points):
        cause = t(
            "racks ({count}) and scores ({other}) differ in number; leave an unknown rack "
            "empty, as in 'AEINRST/ 0/0'"
        )
        raise InputError(cause, count=len(texts), other=len(points))
    tiles = _read_board(board, edition)
    held = tuple(_read_rack(text, edition) for text in texts)
    position = Position(edition, tiles, held, points, scoreless=int(zeros))
    check_position(position)
    return position


def _read_board(text: str, edition: Edition) -> Board:
    size, rows = edition.layout.size, text.split("/")
    if len(rows) != size:
        cause = t("the board has {count} rows, but in {edition} it has {size}")
        raise InputError(cause, count=len(rows), edition=edition.id, size=size)
    squares = b""
    for number, row in enumerate(rows, 1):
        try:
            tiles = b"".join(_read_run(run, edition) for run in re.findall("[0-9]+|[^0-9]+", row))
        except InputError as error:
            raise InputError("row {number}: {reason}", number=number, reason=error.cause) from None
        if len(tiles) != size:
            cause = t("row {number} ({row}) has {count} squares, not {size}")
            raise InputError(cause, number=number, row=row, count=len(tiles), size=size)
        squares += tiles
    return Board(size, squares)


def _read_run(run: str, edition: Edition) -> bytes:
    if not (run.isascii() and run.isdigit()):
        return edition.alphabet.parse_tiles(run)
    if not re.fullmatch(_COUNT, run):
        raise InputError("more empty squares than any board has")
    return bytes(int(run))


def _read_rack(text: str, edition: Edition) -> bytes:
    try:
        return edition.alphabet.parse_rack(text)
    except InputError as error:
        raise InputError("rack {text}: {reason}", text=text, reason=error.cause) from None


def _suggestion(fields: Iterable[str]) -> str:
    """Advice on the editions in which the position is possible, the best known first."""
    fitting = []
    for edition in map(load_edition, edition_ids()):
        with suppress(InputError):
            fitting.append(_position(edition, *fields).edition)
    fitting.sort(key=lambda edition: (edition.lexicon is None, len(edition.tiles)))
    ids = [edition.id for edition in fitting[:MAX_SUGGESTIONS]]
    return t("; it would fit the edition {ids}", ids=one_of(ids)) if ids else ""


def _write_row(row: bytes, alphabet: Alphabet) -> str:
    runs = (bytes(run) for _, run in groupby(row, key=lambda tile: tile == EMPTY))
    return "".join(alphabet.format_tiles(run) if any(run) else str(len(run)) for run in runs)
