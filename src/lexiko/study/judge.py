"""Ruling on a challenge as at a tournament: on the play as a whole."""

from lexiko.base.errors import InputError, NotationError
from lexiko.words.lexicon import Lexicon


def judge(lexicon: Lexicon, text: str) -> tuple[bool, list[str]]:
    """Whether all the words are valid, and the words in upper case."""
    words = text.replace(",", " ").split()
    if not words:
        raise InputError("give at least one word")
    shown = list(map(lexicon.alphabet.spelling.upper, words))
    return all(_holds(lexicon, word) for word in words), shown


def _holds(lexicon: Lexicon, word: str) -> bool:
    """A word that the tiles cannot spell, such as KILO in Spanish, is simply not valid."""
    try:
        return lexicon.alphabet.spell(word) in lexicon
    except NotationError:
        return False
