"""The word list and leave values behind a game or a position, loaded when first needed."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from lexiko.base.errors import InputError
from lexiko.base.messages import t
from lexiko.engine.leaves.loading import load_leaves
from lexiko.engine.moves import Engine
from lexiko.formats.cgp import Cgp, is_classic
from lexiko.installed.game_lists import Basis, GameList, basis_of
from lexiko.installed.lexicons import default_list, load_lexicon
from lexiko.installed.lists import find_list
from lexiko.lexicon.lexicon import Lexicon
from lexiko.rules.edition import Edition
from lexiko.rules.game import Game
from lexiko.rules.ruleset import HOME

Source = str | Path | None
"""A name, a file, or None for the default."""

_LEXICON, _LEXICON_FILE, _LEAVES = "lexicon", "lexicon-file", "leaves"


@dataclass(frozen=True)
class Resources:
    """An edition with its word list and leave values. Reading or drawing a game loads neither."""

    edition: Edition
    words: Lexicon | Source = None
    leaves: Source = None
    named: str | None = None
    """The list that a record names. It stands in for ``words`` if it is installed."""
    variant: str | None = None
    """The kind of game that a record names."""
    record: Game | None = field(default=None, compare=False)
    """The record itself, which may show words that the list lacks."""

    @classmethod
    def of_cgp(cls, cgp: Cgp, words: Lexicon | Source, leaves: Source) -> "Resources":
        named, variant = cgp.operations.get("lex"), cgp.operations.get("var")
        return cls(cgp.position.edition, words, leaves, named, variant)

    @classmethod
    def of_record(cls, game: Game, words: Lexicon | Source, leaves: Source) -> "Resources":
        named, variant = game.tags.get(_LEXICON), game.tags.get("game-type")
        return cls(game.edition, words, leaves, named, variant, game)

    @classmethod
    def of_game(cls, game: Game, words: Lexicon | Source, leaves: Source) -> "Resources":
        """A saved game goes on with what it began with, unless something else is given."""
        if game.seed is None:
            return cls.of_record(game, words, leaves)
        return cls.of_tags(game.edition, game.tags, words, leaves)

    @classmethod
    def of_tags(
        cls, edition: Edition, tags: Mapping[str, str], words: Lexicon | Source, leaves: Source
    ) -> "Resources":
        """The inverse of ``tags``, unless something else is given."""
        if words is None:
            words = Path(tags[_LEXICON_FILE]) if _LEXICON_FILE in tags else tags.get(_LEXICON)
        return cls(edition, words, leaves or tags.get(_LEAVES))

    @classmethod
    def of_engine(cls, engine: Engine) -> "Resources":
        """Those that an engine has loaded already."""
        resources = cls(engine.edition, engine.lexicon, engine.leaves.source)
        vars(resources)["list_engine"] = engine
        return resources

    def __reduce__(self) -> tuple[type["Resources"], tuple[object, ...]]:
        """What was loaded stays behind, and so do the words of a list that has a source."""
        words = self.words
        if isinstance(words, Lexicon) and words.alphabet == self.edition.alphabet:
            words = words.source or words
        elif words is None:
            # Where it is unpickled, the default may be another.
            words = None if self.named or self.record else default_list(self.edition)
        record = self.record and replace(self.record)
        return Resources, (self.edition, words, self.leaves, self.named, self.variant, record)

    @property
    def tags(self) -> dict[str, str]:
        """What a new game must remember for ``of_game``."""
        words = default_list(self.edition) if self._wanted is None else self._wanted
        tags = {}
        if isinstance(words, Lexicon):
            tags[_LEXICON] = words.name
        elif isinstance(words, str) and find_list(words):
            tags[_LEXICON] = words
        elif words is not None:
            tags = {_LEXICON: Path(words).stem, _LEXICON_FILE: str(Path(words).absolute())}
        if self.leaves is not None:
            # Unlike Path.is_file, this does not fail on a name that is too long.
            is_file = os.path.isfile(self.leaves)  # noqa: PTH113
            tags[_LEAVES] = str(Path(self.leaves).absolute() if is_file else self.leaves)
        return tags

    @property
    def has_words(self) -> bool:
        """Whether there is a list to load. Most editions come without one."""
        return self._wanted is not None or default_list(self.edition) is not None

    @cached_property
    def lexicon(self) -> Lexicon:
        words = self._wanted
        if not isinstance(words, Lexicon):
            return load_lexicon(self.edition, words)
        if words.alphabet.letters != self.edition.alphabet.letters:
            raise InputError(
                "the word list {name} was loaded for other tiles than those of {edition}; load "
                "it with edition={edition!r}",
                name=words.name,
                edition=self.edition.id,
            )
        return words

    def basis(self, game: Game) -> Basis:
        """Why this list is used for a game."""
        return basis_of(game, self.lexicon.name, chosen=self.words is not None)

    def game_list(self, game: Game) -> GameList:
        return GameList.of(game, self.lexicon, self.basis(game))

    @cached_property
    def position_list(self) -> GameList:
        """The list that judges a lone position, which is a game without turns."""
        tags = {_LEXICON: self.named} if self.named else {}
        return self.game_list(Game(self.edition, HOME, ("A",), tags=tags))

    @property
    def engine(self) -> Engine:
        """The engine for the positions of the record, if there is one.

        It is not kept here, since a program may hold thousands of records.
        """
        engine, game_list = self.list_engine, self._record_list
        return engine if game_list is None else engine.for_game(game_list)

    @cached_property
    def list_engine(self) -> Engine:
        """The engine with exactly the words of the list."""
        if not is_classic(self.variant):
            cause = t("the variant {variant} cannot be analysed, only the classic game")
            raise InputError(cause, variant=self.variant)
        leaves = load_leaves(self.edition, self.lexicon, self.leaves)
        return Engine(self.edition, self.lexicon, leaves)

    @cached_property
    def _record_list(self) -> GameList | None:
        return None if self.record is None else self.game_list(self.record)

    @property
    def _wanted(self) -> Lexicon | Source:
        installed = self.words is None and self.named and find_list(self.named)
        return self.named if installed else self.words
