"""The default edition and word lists that a user has set, kept in the data folder."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from lexiko.base.files import MEGABYTE, read_text, write_whole
from lexiko.base.home import data_folder
from lexiko.base.messages import t
from lexiko.formats.editions import USUAL_EDITION, edition_ids, unknown_edition
from lexiko.formats.settings import Settings, literal
from lexiko.rules.edition import language_of

VERSION = 1


@dataclass(frozen=True)
class Defaults:
    """What is used where neither the user nor a file names an edition or a word list."""

    edition: str | None = None
    lists: Mapping[str, str] = field(default_factory=dict)
    """The name of a word list for each edition's id."""

    def with_list(self, edition_id: str, name: str) -> "Defaults":
        return replace(self, lists={**self.lists, edition_id: name})

    def list_for(self, edition_id: str) -> str | None:
        """An edition's list, or else that of its language: ``german-super`` follows ``german``."""
        language = language_of(edition_id) if edition_id in edition_ids() else edition_id
        return self.lists.get(edition_id) or self.lists.get(language)


def default_edition() -> str:
    """The id of the edition that is used where none is named."""
    return read_defaults().edition or USUAL_EDITION


def read_defaults() -> Defaults:
    path = _path()
    # Unlike Path.is_file, this does not fail on a folder that may not be read.
    if not os.path.isfile(path):  # noqa: PTH113
        return Defaults()
    settings = Settings.parse(read_text(path, MEGABYTE), str(path))
    if (version := settings.get("version", VERSION)) > VERSION:
        cause = t("settings of version {version} need a newer Lexiko")
        raise settings.error("version", cause, version=version)
    settings.allow_only(("version", "edition", "lists"))
    edition, lists = settings.line("edition", "").lower(), settings.table("lists")
    if edition and edition not in edition_ids():
        raise settings.error("edition", unknown_edition(edition).cause)
    return Defaults(edition or None, {key: lists.line(key, "") for key in lists.values})


def write_defaults(defaults: Defaults) -> None:
    lines = [f"version = {VERSION}"]
    if defaults.edition:
        lines.append(f"edition = {literal(defaults.edition)}")
    lines += ["", "[lists]"]
    lines += [f"{literal(key)} = {literal(name)}" for key, name in sorted(defaults.lists.items())]
    write_whole(_path(), "\n".join(lines) + "\n")


def _path() -> Path:
    return data_folder() / "settings.toml"
