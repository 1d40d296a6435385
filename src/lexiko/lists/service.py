"""The word lists that a visitor may use: those installed on the server, and their own."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from pathlib import Path

from lexiko.base import limits
from lexiko.base.database.connection import Database
from lexiko.base.database.visitor_keys import OWNER
from lexiko.base.errors import InputError
from lexiko.base.ids import new_id
from lexiko.base.messages import t, translate
from lexiko.base.refusals import ConflictError, NotFoundError, TooLargeError, TooManyError
from lexiko.engine.leaves.loading import load_leaves
from lexiko.engine.moves import Engine
from lexiko.formats.editions import USUAL_EDITION, bundled_edition, edition_ids, load_edition
from lexiko.installed.defaults import Defaults, read_defaults, write_defaults
from lexiko.installed.dictionaries import DictionaryFiles, dictionary_in
from lexiko.installed.lexicons import default_list, load_lexicon, set_default_edition
from lexiko.installed.lists import added_lists, bundled_lists, digest_of, find_list
from lexiko.installed.lost_marks import LostMarks, lost_marks
from lexiko.installed.meanings import dictionary_of, load_meanings
from lexiko.installed.word_files import parse_word_file, require_words
from lexiko.lexicon.index import cached_index
from lexiko.lexicon.lexicon import Lexicon
from lexiko.lexicon.meanings import Meanings
from lexiko.lexicon.word_list import WordList
from lexiko.lists.store import definitions, word_lists
from lexiko.lists.tasks import Tasks
from lexiko.rules.edition import Edition

OWN = "own."
"""The ids of uploaded lists begin so. The name of an installed list has no dot."""
LOADED_LISTS = 12
LOADED_ENGINES = 8
LOADED_MEANINGS = 4
_ANY_NEED = t("this needs a word list")


@dataclass(frozen=True)
class Offer:
    """A word list that a visitor can choose."""

    id: str
    name: str
    words: int
    own: bool
    editions: tuple[str, ...]
    """Those that have its letters."""
    bundled: bool


@dataclass(frozen=True)
class LeftOut:
    reason: str
    count: int
    examples: list[str]


@dataclass(frozen=True)
class Uploaded(Offer):
    """A list that was added, and what became of its lines."""

    skipped: list[LeftOut]
    sample: list[str]
    definitions: int
    lost_marks: LostMarks | None


class WordLists:
    """Finds lists, and keeps those in use loaded."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.tasks = Tasks()
        self._loaded = lru_cache(LOADED_LISTS)(self._load)
        self.meanings = lru_cache(LOADED_MEANINGS)(self._meanings)
        self.engine = lru_cache(LOADED_ENGINES)(self._engine)

    def offers(self, visitor: str) -> list[Offer]:
        installed = [*bundled_lists().values(), *added_lists()[0]]
        free = (
            Offer(x.name, x.name, x.words, False, _editions_with(x.letters), x.bundled)
            for x in installed
        )
        return [*free, *map(_offer, word_lists.lists_of(self._database, visitor))]

    def defaults(self, visitor: str) -> Defaults:
        """The defaults of the data folder, and over them those that the visitor has chosen."""
        defaults, chosen = read_defaults(), word_lists.defaults_of(self._database, visitor)
        offered = {offer.id for offer in self.offers(visitor)} if chosen else set()
        for edition_id, list_id in chosen:
            if list_id is None:
                defaults = replace(defaults, edition=edition_id)
            elif list_id in offered:
                defaults = defaults.with_list(edition_id, list_id)
        return defaults

    def edition(self, visitor: str, edition_id: str | None) -> Edition:
        """The edition of this id, or else the default."""
        return bundled_edition(edition_id or self.defaults(visitor).edition or USUAL_EDITION)

    def set_default(self, visitor: str, edition: Edition, list_id: str | None) -> None:
        """Make a list the default of an edition, or with no list make that the default edition.

        The owner's choice is the data folder's, unless it is a list that only they may use.
        """
        offer = self.choose(visitor, edition, list_id) if list_id else None
        with self._database.writing() as connection:
            if visitor != OWNER or (offer and offer.own):
                word_lists.set_default(connection, visitor, edition.id, offer.id if offer else None)
            elif offer:
                word_lists.clear_default(connection, visitor, edition.id)
                write_defaults(read_defaults().with_list(edition.id, offer.id))
            else:
                word_lists.clear_default(connection, visitor, None)
                set_default_edition(edition.id)

    def choose(self, visitor: str, edition: Edition, list_id: str | None) -> Offer | None:
        """The list of this id, or else the edition's default, if it has one."""
        wanted = list_id or default_list(edition, self.defaults(visitor))
        if wanted is None:
            return None
        offer = next((x for x in self.offers(visitor) if x.id.lower() == wanted.lower()), None)
        if offer is None:
            raise NotFoundError("word list")
        if edition.id not in offer.editions:
            cause = t("the word list {name} is not for the tiles of {edition}")
            raise InputError(cause, name=offer.name, edition=t(edition.name))
        return offer

    def lexicon(self, edition: Edition, list_id: str | None) -> Lexicon:
        """The words of a list that ``choose`` has allowed."""
        if list_id is None:
            raise no_word_list(edition)
        with self.tasks.watched():
            return self._loaded(edition, list_id)

    def add(
        self, visitor: str, name: str, edition: Edition, data: bytes | DictionaryFiles, file: str
    ) -> Uploaded:
        """Read, index and keep an uploaded list. The name of its ``file`` tells the format."""
        self._check_room(visitor)
        with self.tasks.watched():
            words = _uploaded_words(data, file, edition)
            digest = digest_of(words)
            count = len(cached_index(digest, len(edition.alphabet), lambda: words.words))
        row = word_lists.ListRow(OWN + new_id(), name, edition.id, count, digest)
        packed, meanings = word_lists.packed(words.words), definitions.packed(words.definitions)
        self._check_room(visitor)
        with self._database.writing() as connection:
            word_lists.add(connection, visitor, row, packed)
            definitions.add(connection, row.id, meanings)
        return Uploaded(
            **vars(_offer(row)),
            skipped=[
                LeftOut(translate(it.reason), it.count, [text for _, text in it.examples])
                for it in words.skipped
            ],
            sample=words.sample(edition.alphabet),
            definitions=len(words.definitions),
            lost_marks=lost_marks(words.accented, edition),
        )

    def remove(self, visitor: str, list_id: str) -> None:
        if not word_lists.disown(self._database, visitor, list_id):
            raise NotFoundError("word list")

    def unload(self) -> None:
        """Free the kernel's objects, which would otherwise be reported as leaks at exit."""
        self.engine.cache_clear()
        self._loaded.cache_clear()

    def _check_room(self, visitor: str) -> None:
        if len(word_lists.lists_of(self._database, visitor)) >= limits.WORD_LISTS_PER_VISITOR:
            raise TooManyError("word lists", limits.WORD_LISTS_PER_VISITOR)

    def _engine(self, edition: Edition, list_id: str | None) -> Engine:
        lexicon = self.lexicon(edition, list_id)
        return Engine(edition, lexicon, load_leaves(edition, lexicon))

    def _meanings(self, edition: Edition, list_id: str | None) -> Meanings:
        """The meanings for a list that ``choose`` has allowed, even if it is gone since."""
        if list_id and not list_id.startswith(OWN) and find_list(list_id):
            return load_meanings(edition, list_id)

        def uploaded() -> dict[bytes, str]:
            with self._database.reading() as connection:
                return definitions.read(connection, list_id or "")

        return Meanings(edition.alphabet, dictionary_of(edition), uploaded)

    def _load(self, edition: Edition, list_id: str) -> Lexicon:
        if not list_id.startswith(OWN) and find_list(list_id):
            return load_lexicon(edition, list_id)
        if (row := word_lists.read(self._database, list_id)) is None:
            raise no_word_list(edition)
        words = partial(word_lists.words_of, self._database, list_id)
        index = cached_index(row.digest, len(edition.alphabet), words)
        return Lexicon(row.name, edition.alphabet, index)


def no_word_list(edition: Edition, need: str = _ANY_NEED) -> ConflictError:
    cause = t(
        "{need}, and there is none for these tiles ({tiles}); add one under “Word lists”",
        need=need,
        tiles=t(edition.name),
    )
    return ConflictError(cause, "no_word_list", edition=edition.id)


def _uploaded_words(data: bytes | DictionaryFiles, file: str, edition: Edition) -> WordList:
    upload = (dictionary_in(data, file) or data) if isinstance(data, bytes) else data
    if isinstance(upload, bytes):
        words = parse_word_file(upload, Path(file), edition.alphabet, limit=limits.WORD_LIST_SIZE)
    else:
        words = upload.words(edition.alphabet, limits.WORD_LIST_WORDS)
    if words.words.count(0) > limits.WORD_LIST_WORDS:
        raise TooLargeError("a word list", limits.WORD_LIST_WORDS, t("words"))
    return require_words(words, file)


def _offer(row: word_lists.ListRow) -> Offer:
    letters = load_edition(row.edition).alphabet.letters
    return Offer(row.id, row.name, row.word_count, True, _editions_with(letters), bundled=False)


@cache
def _editions_with(letters: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(x for x in edition_ids() if load_edition(x).alphabet.letters == letters)
