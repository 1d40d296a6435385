"""The JSON that the API answers with. A field that is here stays for ever."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict


class Error(TypedDict):
    code: str
    message: str
    params: dict[str, str | int]


class Refusal(TypedDict):
    error: Error


class Tile(TypedDict):
    """Rows and columns count from 0."""

    row: int
    column: int
    letter: str
    blank: bool


class Move(TypedDict):
    kind: str
    notation: str
    tiles: list[Tile]
    count: int


class Line(Move):
    """A line of the score sheet."""

    seat: int
    turn: int | None
    words: list[str]
    rack: list[str]
    leftover: list[str]
    points: int
    total: int
    note: str
    explanation: str
    """In a variant: why this cost a turn or changed the table."""
    warnings: list[str]
    entered_as: str
    """The word as it was entered, if correcting an earlier turn has made it another."""


class Player(TypedDict):
    name: str
    kind: Literal["human", "bot"]
    level: int | None
    joined: bool
    offered: bool
    """Whether the player has been offered this game as a rematch. With `left`, they declined."""
    score: int
    tiles: int
    left: bool
    """Whether the player is out of the game or, unless `joined`, has given the seat up."""
    seconds_left: float | None
    invitation: str | None


class Clock(TypedDict):
    seconds: float
    overtime: float
    penalty: int


class Rules(TypedDict):
    id: str
    challenge: str | None
    clock: Clock | None


class ListName(TypedDict):
    id: str
    name: str


class You(TypedDict):
    seats: list[int]
    owner: bool
    hot_seat: bool
    can: list[str]
    ending_actions: list[str]
    """Which of `pass`, `exchange` and a successful `challenge` would end the game now."""
    may_write: bool
    """Whether you play with other people, to whom you can write messages."""


class Solo(TypedDict):
    other_rack: list[str]
    bags: dict[str, int]
    tiles_left: int
    par: dict[str, int] | None
    against_par: int | None


class LegalAction(TypedDict):
    """Send it to `actions` with these `options`, and with a text for the option that it `asks`."""

    name: str
    label: str
    options: dict[str, Any]
    asks: str | None


class Label(TypedDict):
    """What a variant prints on an empty square."""

    row: int
    column: int
    text: str


class Hand(TypedDict):
    """What one of a visitor's seats sees and may do in a race."""

    seat: int
    rack: list[str]
    board: list[Tile]
    actions: list[LegalAction]
    panel: dict[str, Any]


class Variant(TypedDict):
    """`premiums`, `to_draw` and `solo` repeat those parts of `panel`, the variant's own data."""

    name: str
    title: str
    settings: dict[str, bool | int | float | str | None]
    instructions: list[str]
    """How to play, in short paragraphs."""
    has_turns: bool
    hands: list[Hand]
    """Without turns, the players at one screen act side by side."""
    team_links: list[str]
    """For each of the visitor's seats, the link by which more of that team join it."""
    labels: list[Label]
    has_board: bool
    has_scores: bool
    lacks: list[str]
    """What the classic game has and this one has not, such as `exchange`."""
    status: str
    facts: list[str]
    actions: list[LegalAction]
    hints: bool
    seconds_left: float | None
    """Until a deadline that is on no player's clock, such as the end of a round."""
    panel: dict[str, Any]
    script: str | None
    style: str | None
    premiums: list[int]
    to_draw: int
    solo: Solo | None


class State(TypedDict):
    """A game or an analysis board as one visitor sees it, after ``at`` lines of its history."""

    id: str
    kind: str
    version: int
    title: str
    note: str
    edition: str
    word_list: ListName | None
    rules: Rules
    status: str
    ending: str | None
    winners: list[int]
    players: list[Player]
    clock_running: int | None
    turn: int
    to_act: list[int]
    """The seats that the game waits for. In a race there are several."""
    bag: int
    scoreless: int
    board: list[Tile]
    last: list[tuple[int, int]]
    rack: list[str]
    typed_rack: list[str] | None
    """On a board, the rack as it was given for the turn at ``at``."""
    rack_seat: int | None
    racks: list[list[str]]
    unseen: dict[str, int]
    history: list[Line]
    history_start: int
    """How many lines are left out before ``history``. It is 0 unless you ask for less."""
    at: int
    you: You
    watch: str | None
    rematch: str | None
    set_position: bool
    """Whether the game began at a position that its host chose, first rack and all."""
    variant: NotRequired[Variant]


class Doubt(TypedDict):
    line: int
    message: str


class NewBoard(State):
    import_warnings: list[Doubt]


class ImportedGame(TypedDict):
    """A file's new board, or else why it has none."""

    file: str
    id: str | None
    error: str | None
    warnings: list[Doubt]


class Word(TypedDict):
    word: str
    valid: bool | None


class Preview(TypedDict):
    legal: bool
    score: int
    bingo: bool
    notation: str
    tiles: list[Tile]
    words: list[Word]
    error: Error | None


class Invitation(TypedDict):
    seat: int | None
    member: bool
    teammate: bool
    """Whether it joins a team that has its name already."""
    edition: str
    rules: Rules
    players: list[str]
    set_position: bool
    variant_title: str | None
    instructions: list[str]
    """How to play a variant. A race begins as soon as the last player joins."""


class Score(TypedDict):
    name: str
    score: int


class GameEntry(TypedDict):
    """A game of any kind, as a line in a list.

    `shared` says that other people play in it. At the `deadline`, the turn or the round runs out.
    `your_turn` says that it waits for you: to move, to start it, or to join its rematch.
    """

    path: str
    kind: str
    variant_title: str | None
    title: str
    edition: str
    status: str
    players: list[Score]
    shared: bool
    your_turn: bool
    deadline: str | None
    updated: str
    last_message: NotRequired[int]
    """The number of the latest message that another player wrote to you, or 0."""


class ListedGame(GameEntry):
    id: str
    variant: str | None
    turn: int
    winners: list[int]
    your_seats: list[int]
    has_files: bool
    """Whether it can be exported in any format."""


class OpenGames(TypedDict):
    games: list[GameEntry]
    finished: list[GameEntry]
    """Your other games with people that ended in the last week, latest first."""


class Games(TypedDict):
    total: int
    games: list[ListedGame]
