"""Editions as TOML files: the bundled ones, and users' own."""

import copyreg
import re
import unicodedata
from dataclasses import fields
from functools import cache
from pathlib import Path
from typing import Any

from lexiko.base.errors import InputError
from lexiko.base.files import MEGABYTE, named_file, read_text
from lexiko.base.home import BUNDLED
from lexiko.base.messages import one_of, t, terminal_or_app
from lexiko.formats.layouts import bundled_layouts, parse_layout, write_layout
from lexiko.formats.settings import Settings, literal
from lexiko.lexicon.alphabet import Alphabet, Spelling
from lexiko.lexicon.tiles import MAX_LETTERS
from lexiko.rules.edition import MAX_BINGO_BONUS, MAX_RACK_SIZE, Edition, Layout
from lexiko.rules.squares import parse_coordinate, square_name

VERSION = 1
USUAL_EDITION = "english"
"""What other programs mean when a file names no edition."""
MAX_FILE_SIZE = MEGABYTE // 10
MIN_PLAYERS = 2
MAX_PLAYERS = 6
MIN_RACK_SIZE = 2
MAX_TILES = 1000
MAX_TILE_VALUE = 100
MAX_LETTER_LENGTH = 4
MAX_REPLACEMENTS = 100

_ALIKE = 0.75
"""Below this likeness, a name is another word and no misspelling."""
_LONGEST_SHOWN = 40
_FOLDER = BUNDLED / "editions"
_KEYS = (
    *("version", "id", "name", "note", "official", "confirmed", "board", "star", "players"),
    *("rack", "bingo_bonus", "bingo_tiles", "lexicon", "blanks", "tiles", "spelling"),
)
_SPELLING_KEYS = ("vowels", "code_page", "drop_accents", "dotted_i", "right_to_left", "replace")
# Move notation, CGP and GCG give these characters a meaning of their own.
_RESERVED = re.compile(r"""[\s\d?.,;:/*()\[\]#>+"-]""")


@cache
def edition_ids() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in _FOLDER.glob("*.toml")))


def load_edition(id_or_path: str | Path) -> Edition:
    """A bundled edition by its id, or the edition in a TOML file."""
    # Other programs write English_Super for english-super.
    edition_id = str(id_or_path).lower().replace("_", "-")
    if isinstance(id_or_path, str) and edition_id in edition_ids():
        return _bundled(edition_id)
    if path := named_file(id_or_path):
        return parse_edition(read_text(path, MAX_FILE_SIZE), str(path))
    raise unknown_edition(str(id_or_path))


def bundled_edition(edition_id: str) -> Edition:
    """An edition by its id. Unlike ``load_edition``, this never opens a file that is named."""
    if edition_id not in edition_ids():
        raise unknown_edition(edition_id)
    return _bundled(edition_id)


def unknown_edition(name: str, has_option: bool = False) -> InputError:
    """The error for a name that no edition has. With ``has_option``, the user can overrule it."""
    name = name[:_LONGEST_SHOWN]
    close = _closest_edition(name.lower().replace("_", "-"))
    hint = t(" (did you mean {close}?)", close=close) if close else ""
    remedy = t("; name one with --edition") if has_option else t("; `lexiko editions` lists them")
    advice = hint + terminal_or_app(remedy, t(""))
    return InputError("there is no edition {edition!r}{advice}", edition=name, advice=advice)


def _closest_edition(text: str) -> str | None:
    """The id that a misspelling stands for, or a language's code, or its name in another."""
    from difflib import get_close_matches

    from babel import Locale, localedata

    names = {edition_id: edition_id for edition_id in edition_ids()}
    for code, english in Locale("en").languages.items():
        if (edition_id := english.lower()) in edition_ids() and localedata.exists(code):
            spoken = (Locale(it).languages.get(code, code) for it in (code, "de", "es", "fr"))
            names = dict.fromkeys((code, *map(str.lower, spoken)), edition_id) | names
    language, dash, kind = text.partition("-")
    if language in names and names[language] + dash + kind in edition_ids():
        return names[language] + dash + kind
    return next((names[it] for it in get_close_matches(text, names, 1, _ALIKE)), None)


def parse_edition(text: str, source: str) -> Edition:
    """An edition from TOML. Unless it states an id, it takes that of its file name."""
    settings = Settings.parse(text, source)
    if (version := settings.get("version", VERSION)) > VERSION:
        cause = t("version {version} needs a newer Lexiko")
        raise settings.error("version", cause, version=version)
    settings.number("version", VERSION, 1, VERSION)
    settings.allow_only(_KEYS)
    letters, counts, values = zip(*_tiles(settings), strict=True)
    counts = (settings.number("blanks", 0, 0, MAX_TILES), *counts)
    rack_size = settings.number("rack", 7, MIN_RACK_SIZE, MAX_RACK_SIZE)
    if not (fewest := MIN_PLAYERS * rack_size) <= sum(counts) <= MAX_TILES:
        limits = t("from {least} (two racks) to {limit}", least=fewest, limit=MAX_TILES)
        cause = t("the set has {count} tiles, but needs {limits}")
        raise settings.error("tiles", cause, count=sum(counts), limits=limits)
    edition_id = settings.line("id", Path(source).stem) or Path(source).stem
    return Edition(
        id=edition_id,
        name=settings.line("name", edition_id),
        alphabet=_alphabet(letters, settings.table("spelling")),
        counts=counts,
        values=(0, *values),
        layout=_layout(settings),
        rack_size=rack_size,
        bingo_bonus=settings.number("bingo_bonus", 50, 0, MAX_BINGO_BONUS),
        bingo_tiles=settings.number("bingo_tiles", rack_size, 1, MAX_RACK_SIZE),
        max_players=settings.number("players", 4, MIN_PLAYERS, MAX_PLAYERS),
        lexicon=settings.line("lexicon", "") or None,
        official=settings.get("official", True),
        confirmed=settings.get("confirmed", True),
        note=settings.line("note", ""),
    )


def write_edition(edition: Edition) -> str:
    """TOML that reads back as an equal edition, and needs no other file."""
    alphabet, spelling = edition.alphabet, edition.alphabet.spelling
    tiles = zip(alphabet.letters, edition.counts[1:], edition.values[1:], strict=True)
    lines = [
        *_assignments(
            version=VERSION,
            id=edition.id,
            name=edition.name,
            note=edition.note,
            official=edition.official,
            confirmed=edition.confirmed,
            players=edition.max_players,
            rack=edition.rack_size,
            bingo_bonus=edition.bingo_bonus,
            bingo_tiles=edition.bingo_tiles,
            lexicon=edition.lexicon or "",
            blanks=edition.counts[0],
            star=square_name(*edition.layout.star),
        ),
        "\n# d, t and q multiply a letter by 2, 3 and 4; D, T and Q multiply the word.",
        f'board = """\n{write_layout(edition.layout)}"""',
        "\n# Letter, count and value, in the order of the alphabet.",
        "tiles = [",
        *(f"    {literal(tile)}," for tile in tiles),
        "]",
        "\n[spelling]",
        *_assignments(
            vowels=[letter for letter in alphabet.letters if letter in alphabet.vowels],
            code_page=alphabet.code_page,
            drop_accents=spelling.drop_accents,
            dotted_i=spelling.dotted_i,
            right_to_left=alphabet.right_to_left,
        ),
        "\n[spelling.replace]",
        *(f"{literal(old)} = {literal(new)}" for old, new in spelling.replacements),
    ]
    return "\n".join(lines) + "\n"


@cache
def _bundled(edition_id: str) -> Edition:
    path = _FOLDER / f"{edition_id}.toml"
    return parse_edition(path.read_text(encoding="utf-8"), path.name)


def _pickled(edition: Edition) -> tuple[Any, ...]:
    """A bundled edition goes by its id, which keeps a pickled position small."""
    if edition.id in edition_ids() and edition == _bundled(edition.id):
        return load_edition, (edition.id,)
    return Edition, tuple(getattr(edition, it.name) for it in fields(Edition))


copyreg.pickle(Edition, _pickled)


def _tiles(settings: Settings) -> list[tuple[str, int, int]]:
    shape = t(
        'tiles must list each letter with its count and value, as in [["A", 9, 1], ["B", 2, 3]]'
    )
    rows = settings.get("tiles", [])
    if not rows:
        raise settings.error("tiles", shape)
    if len(rows) > MAX_LETTERS:
        cause = t("{count} letters are over the limit of {limit}")
        raise settings.error("tiles", cause, count=len(rows), limit=MAX_LETTERS)
    casing = Spelling(dotted_i=settings.table("spelling").get("dotted_i", False))
    tiles: dict[str, tuple[str, int, int]] = {}
    for row in rows:
        if not isinstance(row, list) or list(map(type, row)) != [str, int, int]:
            raise settings.error("tiles", t("{shape}, not {row!r}", shape=shape, row=row))
        written, count, value = row
        letter = _upper(written, casing)
        fault = t("is listed twice") if letter in tiles else _tile_fault(letter, count, value)
        if fault:
            cause = t("the tile {written!r} {fault}")
            raise settings.error("tiles", cause, written, written=written, fault=fault)
        tiles[letter] = (letter, count, value)
    return list(tiles.values())


def _tile_fault(letter: str, count: int, value: int) -> str | None:
    if letter == "?":
        return t("is the blank: write blanks = {count} above the tiles", count=count)
    if not 1 <= len(letter) <= MAX_LETTER_LENGTH or not letter.isprintable():
        return t("must show 1 to {limit} printable characters", limit=MAX_LETTER_LENGTH)
    if reserved := _RESERVED.search(letter):
        fault = t("cannot show {reserved!r}, which has a meaning in move notation")
        return fault.format(reserved=reserved[0])
    if not 0 <= count <= MAX_TILES:
        return t("needs a count from 0 to {limit}, not {count}", limit=MAX_TILES, count=count)
    if not 0 <= value <= MAX_TILE_VALUE:
        return t("needs a value from 0 to {limit}, not {value}", limit=MAX_TILE_VALUE, value=value)
    return None


def _alphabet(letters: tuple[str, ...], settings: Settings) -> Alphabet:
    settings.allow_only(_SPELLING_KEYS)
    spelling = _spelling(settings)
    usual = [letter for letter in letters if unicodedata.normalize("NFD", letter)[0] in "AEIOU"]
    vowels = [_upper(vowel, spelling) for vowel in settings.get("vowels", usual)]
    if unknown := [vowel for vowel in vowels if vowel not in letters]:
        cause = t("the vowel {unknown!r} is not among the tiles")
        raise settings.error("vowels", cause, unknown=unknown[0])
    code_page = settings.line("code_page", "cp1252")
    try:
        b"A".decode(code_page)
    except (LookupError, ValueError):
        cause = t("there is no code page {code_page!r}")
        raise settings.error("code_page", cause, code_page=code_page) from None
    right_to_left = settings.get("right_to_left", False)
    return Alphabet(letters, frozenset(vowels), spelling, right_to_left, code_page)


def _spelling(settings: Settings) -> Spelling:
    dotted_i = settings.get("dotted_i", False)
    casing = Spelling(dotted_i=dotted_i)
    rules = settings.table("replace")
    if len(rules.values) > MAX_REPLACEMENTS:
        cause = t("at most {limit} replacements are allowed")
        raise settings.error("replace", cause, limit=MAX_REPLACEMENTS)
    replacements: dict[str, str] = {}
    for key in rules.values:
        old, new = _upper(key, casing), _upper(rules.line(key, ""), casing)
        if not old or not old.isprintable() or len(new) > MAX_LETTER_LENGTH:
            shape = t("printable text into at most {limit} characters", limit=MAX_LETTER_LENGTH)
            raise rules.error(key, t("a replacement turns {shape}", shape=shape))
        replacements[old] = new
    return Spelling(tuple(replacements.items()), settings.get("drop_accents", True), dotted_i)


def _upper(text: object, spelling: Spelling) -> str:
    return spelling.upper(unicodedata.normalize("NFKC", str(text)))


def _layout(settings: Settings) -> Layout:
    board = settings.get("board", "standard").strip()
    named = bundled_layouts().get(board.lower())
    if named is None and "\n" not in board:
        cause = t("board must be {names}, or its rows in triple quotes")
        raise settings.error("board", cause, names=one_of(bundled_layouts()))
    star = None
    if square := settings.get("star", ""):
        if not re.fullmatch("[A-Za-z][1-9][0-9]?", square):
            raise settings.error("star", t('star must be a square such as "H8"'))
        star = parse_coordinate(square)[:2]
    if named and star is None:
        return named
    try:
        return parse_layout(write_layout(named) if named else board, star)
    except InputError as error:
        raise settings.error("board", error.cause) from None


def _assignments(**values: object) -> list[str]:
    return [f"{key} = {literal(value)}" for key, value in values.items() if value != ""]
