"""Which bundled edition other programs mean by the names in their files.

These names come from files, so they only ever select a bundled edition, never a path.
"""

import re

from lexiko.formats.editions import edition_ids

_LEXICON_FAMILIES = {
    "english": r"csw|nwl|twl|owl|otcwl|ospd|nswl|ecwl|cel|sowpods|collins|enable|wow|america",
    "german": r"rd|deutsch|superdic",
    "french": r"fra|ods",
    "spanish": r"file|fise",
    "catalan": r"disc",
    "norwegian": r"nsf",
    "polish": r"osps",
}
_LARGE_BOARD = re.compile("super|standard21", re.IGNORECASE)


def edition_of_distribution(name: str) -> str | None:
    """The id for a tile set's name, such as ``english_super``."""
    edition_id = "-".join(name.lower().replace("_", " ").split())
    return edition_id if edition_id in edition_ids() else None


def edition_of_lexicon(name: str) -> str | None:
    """The id of the edition that a word list, such as ``CSW21`` or ``GERMAN``, is played with."""
    for edition_id, family in _LEXICON_FAMILIES.items():
        if re.match(f"(?:{family})(?![a-z])", name, re.IGNORECASE):
            return edition_id
    return edition_of_distribution(name)


def large_edition(edition_id: str, *names: str | None) -> str | None:
    """The id of the language's large edition, if the name of a board or variant asks for it."""
    if not any(name and _LARGE_BOARD.search(name) for name in names):
        return None
    return edition_of_distribution(f"{edition_id.removesuffix('-super')}-super")
