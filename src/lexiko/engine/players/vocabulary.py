"""The words that a weaker player knows: the everyday part of a list, without offensive words."""

import heapq
import lzma
import weakref
import zlib
from functools import lru_cache
from itertools import chain, islice
from typing import cast

from lexiko.base.home import BUNDLED
from lexiko.engine.moves import Engine
from lexiko.lexicon.alphabet import NO_TILE, Alphabet
from lexiko.lexicon.lexicon import Lexicon
from lexiko.rules.edition import Edition, language_of

FOLDER = BUNDLED / "everyday"

PROBED_WORDS = 300
RECOGNISED_SHARE = 0.8
"""A list that has this much of a language's commonest words is taken to be in that language."""

MAX_GUESSED_LENGTH = 8
GUESSED_ODDS = 2.0
"""Without a ranking, each further letter makes a word this much less likely to be known."""

_ENGINES_KEPT = 16


def everyday_engine(engine: Engine, size: int, studied: int = 0) -> Engine:
    """The engine with only the ``size`` commonest words, and all of up to ``studied`` letters.

    It never forms another word, as a cross word either, and none of its words is offensive.
    """
    # The cache must not keep the engine alive, whose index may be a large copy made for one game.
    return _everyday_engine(weakref.ref(engine), size, studied)


@lru_cache(_ENGINES_KEPT)
def _everyday_engine(reference: weakref.ref[Engine], size: int, studied: int) -> Engine:
    engine = cast("Engine", reference())
    lexicon = engine.lexicon
    language = _ranked_language(lexicon, engine.edition)
    if language is None:
        words = _guessed_commonest(lexicon, size)
    else:
        ranked = _read(f"{language}-ranking", lexicon.alphabet)
        words = list(islice((word for word in ranked if word in lexicon), size))
    short = chain.from_iterable(map(lexicon.index.words, range(2, studied + 1)))
    known = {*words, *short} - offensive_words(engine.edition, language)
    everyday = Lexicon.from_words(lexicon.name, lexicon.alphabet, sorted(known))
    return Engine(engine.edition, everyday, engine.leaves)


@lru_cache(_ENGINES_KEPT)
def offensive_words(edition: Edition, language: str | None = None) -> frozenset[bytes]:
    """Those of the edition's language and of the given one, or else those of English."""
    languages = {edition.language, edition.lexicon, language}
    filtered = (language_of(path.name) for path in FOLDER.glob("*-offensive.txt.xz"))
    names = [f"{it}-offensive" for it in filtered if it in languages]
    lists = (_read(name, edition.alphabet) for name in names or ["english-offensive"])
    return frozenset(chain.from_iterable(lists))


def _ranked_language(lexicon: Lexicon, edition: Edition) -> str | None:
    """The words decide, since a user's list and edition may be called anything."""
    ranked = sorted(language_of(path.name) for path in FOLDER.glob("*-ranking.txt.xz"))
    # A large list has many of a related language's words too, so the edition's own is tried first.
    for language in sorted(ranked, key=lambda it: it != edition.language):
        commonest = _read(f"{language}-ranking", lexicon.alphabet, PROBED_WORDS)
        if sum(word in lexicon for word in commonest) >= RECOGNISED_SHARE * PROBED_WORDS:
            return language
    return None


def _guessed_commonest(lexicon: Lexicon, size: int) -> list[bytes]:
    """An arbitrary but fixed part of the list, with more of its short words than of its long."""
    words = chain.from_iterable(map(lexicon.index.words, range(2, MAX_GUESSED_LENGTH + 1)))
    return heapq.nsmallest(size, words, lambda word: zlib.crc32(word) * GUESSED_ODDS ** len(word))


def _read(name: str, alphabet: Alphabet, count: int | None = None) -> list[bytes]:
    """The first words of a bundled file, as far as these tiles can spell them."""
    with lzma.open(FOLDER / f"{name}.txt.xz", "rt", encoding="utf-8") as file:
        words = alphabet.spell_lines("".join(islice(file, count))).split(b"\0")
    return [word for word in words if word and NO_TILE not in word]
