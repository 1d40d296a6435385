"""Boards and games from pictures, in players' notation."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from lexiko.api.lexicon import LexiconLike, edition_with, unwrapped
from lexiko.api.position import Position, position_in_cgp
from lexiko.api.resources import Resources
from lexiko.base import progress
from lexiko.base.errors import InputError
from lexiko.base.files import read_bytes, too_large
from lexiko.base.limits import PICTURE_SIZE, PICTURES_PER_GAME
from lexiko.base.messages import Message, t
from lexiko.formats.cgp import Cgp
from lexiko.installed.records import export_cgp
from lexiko.lexicon.lexicon import Lexicon
from lexiko.render.text import draw_board
from lexiko.rules.plausibility import check_position
from lexiko.rules.ruleset import NASPA, RuleSet
from lexiko.rules.squares import square_name
from lexiko.scan import files
from lexiko.scan.model.reading import Evidence, Reading, doubt_of_language, named

if TYPE_CHECKING:
    from lexiko.api.game import Game
    from lexiko.scan.model.series import Series
    from lexiko.scan.service import Corners, Located

Picture = str | os.PathLike[str] | bytes


@dataclass(frozen=True, repr=False)
class Scan:
    """A board that was read from a picture or a grid. Get one from ``read_picture``."""

    _reading: Reading
    _resources: Resources = field(compare=False)
    corners: Sequence[tuple[float, float]] = ()
    """Where the board's corners are in the picture, in pixels, clockwise on the board from A1."""

    @property
    def edition(self) -> str:
        """The edition's id."""
        return self._reading.edition.id

    @property
    def board(self) -> list[str]:
        """A string a row: ``.`` is empty, lower case a blank, ``?`` a blank that is not named."""
        return files.write_grid(self._reading)

    @property
    def unsure(self) -> list[str]:
        """The squares to check, such as ``H8``."""
        size = self._reading.board.size
        return [square_name(*divmod(at, size)) for at in sorted(self._reading.unsure)]

    def corrected(self, tiles: Mapping[str, str]) -> "Scan":
        """The board with other tiles on some squares, as in ``{"H8": "E", "J9": "."}``."""
        reading = named(files.corrected(self._reading, tiles), _words(self._resources))
        return replace(self, _reading=reading)

    def position(self, rack: str = "", scores: Sequence[int] = (0, 0)) -> Position:
        """The position with the rack of the player to move, whose score comes first.

        A blank that is not named stands for the commonest letter that fits.
        """
        return position_in_cgp(self._checked(rack, scores), self._resources, NASPA)

    def cgp(self) -> str:
        """The board as a CGP line, with no racks and no points."""
        return export_cgp(self._reading.position())

    @property
    def _doubts(self) -> Message | None:
        """The unsure squares, each with the tile that it is taken to hold."""
        reading = self._reading
        tiles = (reading.guessed.squares[at : at + 1] for at in sorted(reading.unsure))
        pairs = zip(self.unsure, map(reading.edition.alphabet.format_tiles, tiles), strict=True)
        squares = " ".join(map("=".join, pairs))
        return t("Unsure: {squares} (correct with --square)", squares=squares) if squares else None

    @property
    def _doubt_of_language(self) -> Message | None:
        return doubt_of_language(self._reading.board, _words(self._resources))

    def _checked(self, rack: str, scores: Sequence[int]) -> Cgp:
        check_position(position := self._reading.position(rack, scores))
        return Cgp(position)

    def __str__(self) -> str:
        lines = draw_board(self._reading.edition, self._reading.guessed)
        return "\n".join([*lines, f"Unsure: {' '.join(self.unsure) or '-'}"])

    def __repr__(self) -> str:
        return f"<Scan of {self._reading.board.tile_count} tiles, {len(self.unsure)} unsure>"


def read_picture(
    picture: Picture,
    edition: str | Path | None = None,
    *,
    corners: "Corners | None" = None,
    lexicon: LexiconLike = None,
    leaves: str | Path | None = None,
) -> Scan:
    """The board in a photograph or a screenshot, given as a file's name or as its bytes.

    The board is found without help. If that fails, give its four ``corners`` in pixels.
    """
    return scan_picture(
        picture, Resources(edition_with(edition, lexicon), unwrapped(lexicon), leaves), corners
    )


def read_grid(
    text: str,
    edition: str | Path | None = None,
    *,
    lexicon: LexiconLike = None,
    leaves: str | Path | None = None,
) -> Scan:
    """The board in a text with a line for each row, written as in ``Scan.board``."""
    return scan_grid(
        text, Resources(edition_with(edition, lexicon), unwrapped(lexicon), leaves), None
    )


def read_pictures(
    pictures: Sequence[Picture] | str | Path,
    edition: str | Path | None = None,
    players: Sequence[str] = ("Player 1", "Player 2"),
    *,
    corners: "Corners | None" = None,
    lexicon: LexiconLike = None,
    leaves: str | Path | None = None,
) -> "Game":
    """The game in a picture after each turn, or in a folder of them. Its racks are not known.

    The game's ``warnings`` name the unsure squares, and the words that are not in the list.
    """
    from lexiko.api.game import _wrapped

    resources = Resources(edition_with(edition, lexicon), unwrapped(lexicon), leaves)
    given = [pictures] if isinstance(pictures, str | os.PathLike | bytes) else pictures
    series = follow_pictures(pictures_in(given), resources, players, NASPA, corners)
    game = _wrapped(series.game, lexicon, leaves)
    notes = (f"{turn.picture}: {note}" for turn in series.turns for note in turn.notes)
    game._warnings = [*map(str, series.warnings), *notes]
    return game


def scan_picture(picture: Picture, resources: Resources, corners: "Corners | None") -> Scan:
    from lexiko.scan.model.settling import settle

    found = _located(picture, resources, corners)
    resources = replace(resources, edition=found.edition)
    words = _words(resources)
    return Scan(
        named(settle(found.evidence, found.edition, words), words), resources, found.corners
    )


def scan_grid(text: str, resources: Resources, source: str | None) -> Scan:
    rows = files.grid_rows(text)
    sized = (it for it in files.other_sizes(resources.edition) if it.layout.size == len(rows))
    resources = replace(resources, edition=next(sized, resources.edition))
    reading = files.read_grid(rows, resources.edition, source)
    return Scan(named(reading, _words(resources)), resources)


def corrections(texts: Sequence[str] | None) -> dict[str, str]:
    """The squares and tiles in texts such as ``H8=E``."""
    parts = [part for text in texts or () for part in text.replace(",", " ").split()]
    for part in parts:
        if "=" not in part:
            raise InputError(files.NOT_A_CORRECTION, text=part)
    return dict(part.split("=", 1) for part in parts)


def pictures_in(given: Sequence[Picture]) -> list[Picture]:
    """The pictures, with those of a folder in the order of the numbers in their names."""

    def order(path: Path) -> str:
        return re.sub(r"\d+", lambda digits: digits[0].zfill(20), path.name.lower())

    pictures: list[Picture] = []
    for it in given:
        if isinstance(it, bytes) or not os.path.isdir(it):  # noqa: PTH112 (it may be too long)
            pictures.append(it)
        elif found := files.pictures_in_folder(Path(it)):
            pictures += sorted(found, key=order)
        else:
            raise InputError("holds no picture", str(it))
    if not 1 <= len(pictures) <= PICTURES_PER_GAME:
        raise InputError("a game has 1 to {limit} pictures", limit=PICTURES_PER_GAME)
    return pictures


def follow_pictures(
    pictures: Sequence[Picture],
    resources: Resources,
    players: Sequence[str],
    agreed: RuleSet,
    corners: "Corners | None",
) -> "Series":
    """The game in a picture after each turn."""
    from lexiko.api.arguments import check_names
    from lexiko.scan.model.series import follow

    check_names(players)
    names, seen = list[str](), list[Evidence]()
    with progress.task("Reading the pictures") as report:
        for number, picture in enumerate(pictures, 1):
            found = _located(picture, resources, corners)
            names.append(found.photo.source or t("picture {number}", number=number))
            if seen and found.edition != resources.edition:
                raise InputError("shows another board than the picture before it", names[-1])
            resources = replace(resources, edition=found.edition)
            seen.append(found.evidence)
            report(number / len(pictures))
    return follow(resources.edition, agreed, players, seen, names, _words(resources))


def _located(picture: Picture, resources: Resources, corners: "Corners | None") -> "Located":
    from lexiko.scan.service import locate, open_photo

    if not isinstance(picture, bytes):
        photo = open_photo(read_bytes(Path(picture), PICTURE_SIZE), str(picture))
    elif len(picture) > PICTURE_SIZE:
        raise too_large(PICTURE_SIZE)
    else:
        photo = open_photo(picture, None)
    return locate(photo, resources.edition, corners)


def _words(resources: Resources) -> Lexicon | None:
    return resources.lexicon if resources.has_words else None
