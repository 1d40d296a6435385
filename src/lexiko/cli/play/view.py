"""What the players see: the board, the scores beside it and one rack below."""

import math
import re
from collections import Counter
from itertools import zip_longest

from lexiko.cli.output import harmless, table_lines, width_of
from lexiko.formats.diagram import draw_board, draw_key, draw_rack
from lexiko.formats.score_sheet import last_squares, sheet
from lexiko.rules.clock import MINUTE
from lexiko.rules.events import FirstMove
from lexiko.rules.game import Game
from lexiko.rules.squares import column_name

GAP = "  "
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")

HELP = """\
{across:<17}play across from row {row}, column {column}; 'H8 across WORD' works too
{down:<17}play down from there. Type the whole word, in any case
WORD             list the places for a word; type a number to choose one
                 A blank fills in by itself; WOrD or wo?rd puts it on the R
exchange ABC     swap these tiles (or -ABC); ? is a blank
pass             give up this turn (or -)
hint [N]         show the best moves; type a number to make one
challenge [NAME] doubt the last play, where the rules have challenges
accept           let the last play of the game stand
undo             take back the last move that a person made
shuffle          mix the tiles on your rack
tiles            count the tiles that you cannot see
history          list the moves so far
board            show the board again (or just press Enter)
save FILE        keep a copy of the game; it is also saved after every move
export FILE      write the game as GCG, for other programs
resign           give up the game
quit             stop for now; go on later with: lexiko play --resume"""


def table_view(game: Game, rack: bytes | None, colour: bool, width: int) -> list[str]:
    """The whole picture. The scores go below the board if there is no room beside it."""
    edition = game.edition
    board = draw_board(edition, game.position.board, last_squares(game), colour)
    scores = _scores(game)
    room = width - _width(board[-1]) - len(GAP)
    if max(map(_width, scores)) > room:
        lines = [*board, "", *scores]
    else:
        key = draw_key(edition, colour)
        key = [GAP.join(key[n : n + 2]) for n in range(0, len(key), 2)]
        key = key if max(map(_width, key), default=0) <= room else []
        free = len(board) - len(scores) - len(key) - 3
        moves = [_cut(line, room) for line in history(game, free, totals=False, room=room)]
        panel = ["", *scores, "", *moves, *[""] * (free - len(moves) + 1), *key]
        blank = " " * _width(board[-1])
        lines = [
            ((left or blank) + GAP + right).rstrip()
            for left, right in zip_longest(board, panel, fillvalue="")
        ]
    if rack:
        lines += ["", *(f"   {line}" for line in draw_rack(edition, rack, colour))]
    return lines


def history(game: Game, count: int, totals: bool = True, room: int = 1000) -> list[str]:
    """The last lines of the score sheet, without anybody's rack or exchanged tiles."""
    entries = list(sheet(game.as_record(visible=())))[-count:] if count > 0 else []
    longest = max((width_of(entry.text + entry.gain) for entry in entries), default=0)
    name_room = max(3, room - longest - 2 * len(GAP) - 1)
    return table_lines(
        (entry.player[:name_room], entry.text, entry.gain, entry.total if totals else None)
        for entry in entries
    )


def news(game: Game, since: int) -> list[str]:
    """What has happened from the event of this index on."""
    known = len(list(sheet(game.before(since))))
    entries = list(sheet(game.as_record(visible=())))[known:]
    return [f"{entry.player}: {entry.text} {entry.gain}".rstrip() for entry in entries]


def first_move(game: Game) -> str:
    """Who starts, and why."""
    draw = next(event for event in game.events if isinstance(event, FirstMove))
    tiles = (f"{game.players[seat]} {game.edition.alphabet.face(t)}" for seat, t in draw.draws)
    drawn = f"Drawn for first move: {', '.join(tiles)}. " if draw.draws else ""
    return f"{drawn}First: {game.players[draw.seat]}."


def how_to_move(game: Game) -> str:
    """The one line that a newcomer needs."""
    return (
        "Type a square and a word: {across} (across) or {down} (down). Or: hint, help".format_map(
            _places(game)
        )
    )


def help_lines(game: Game) -> list[str]:
    return HELP.format_map(_places(game)).splitlines()


def unseen_tiles(game: Game) -> list[str]:
    """Each kind of tile in the bag and on the other racks, with its number."""
    counts = Counter(game.position.unseen)
    return [f"{game.edition.alphabet.face(tile)}:{count}" for tile, count in counts.items()]


def clock_face(seconds: float) -> str:
    """Minutes and seconds, negative in overtime."""
    minutes, rest = divmod(math.ceil(abs(seconds)), MINUTE)
    return f"{'-' * (seconds < 0)}{minutes}:{rest:02}"


def _places(game: Game) -> dict[str, str]:
    row, column = game.edition.layout.star[0] + 1, column_name(game.edition.layout.star[1])
    across, down = f"{row}{column} WORD", f"{column}{row} WORD"
    return {"row": str(row), "column": column, "across": across, "down": down}


def _scores(game: Game) -> list[str]:
    position, left = game.position, game.seconds_left
    rows = (
        (
            ("> " if seat == position.turn and not game.is_over else "  ") + harmless(name),
            position.scores[seat],
            "left" if seat in game.state.forfeited else left and clock_face(left[seat]),
        )
        for seat, name in enumerate(game.players)
    )
    return [*table_lines(rows), f"  In the bag: {game.state.bag_size}"]


def _width(line: str) -> int:
    return width_of(_COLOUR_CODE.sub("", line))


def _cut(line: str, room: int) -> str:
    return line if width_of(line) <= room else line[: room - 1] + "…"
