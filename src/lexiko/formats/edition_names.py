"""Which bundled edition other programs mean by the names in their files.

These names come from files, so they only ever select a bundled edition, never a path.
"""

import re

from lexiko.formats.editions import edition_ids

_LEXICON_FAMILIES = {
    "english": "csw nwl twl owl otcwl ospd nswl ecwl cel sowpods collins enable wow america",
    "german": "rd deutsch superdic",
    "french": "fra ods",
    "spanish": "file fise",
    "catalan": "disc",
    "norwegian": "nsf",
    "polish": "osps",
}
_PUBLISHED = re.compile(
    r"(?i:csw|nwl|twl|ospd|cel|rd|fra|file|fise|disc|nsf|osps|dsw|slv)([0-9]\w*)?"
)
"""MAGPIE and Macondo refuse a name from which they cannot tell the language."""


def published_name(lexicon: str) -> str | None:
    """The name under which other programs know a word list, such as ``CSW21``, if they do."""
    return lexicon.upper() if _PUBLISHED.fullmatch(lexicon) else None


def edition_of_distribution(name: str) -> str | None:
    """The id for a tile set's name, such as ``english_super``."""
    edition_id = "-".join(name.lower().replace("_", " ").split())
    return edition_id if edition_id in edition_ids() else None


def edition_of_lexicon(name: str) -> str | None:
    """The id of the edition that a word list, such as ``CSW21`` or ``GERMAN``, is played with."""
    family = re.split("[^a-z]", name.lower())[0]
    known = (edition_id for edition_id, its in _LEXICON_FAMILIES.items() if family in its.split())
    return next(known, None) or edition_of_distribution(name)


def is_known_board(name: str) -> bool:
    """Whether this is another program's name for the standard board or the large one."""
    return bool(re.fullmatch(r"(?i)(super)?crosswordgame|standard(15|21)?|super", name))


def large_edition(edition_id: str, *names: str | None) -> str | None:
    """The id of the language's large edition, if the name of a board or variant asks for it."""
    if not any(name and re.search("super|standard21", name.lower()) for name in names):
        return None
    return edition_of_distribution(f"{edition_id.removesuffix('-super')}-super")
