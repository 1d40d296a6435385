"""Word lists: those on offer, the defaults, and uploading and deleting one's own."""

from dataclasses import replace
from pathlib import PurePosixPath
from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.concurrency import run_in_threadpool
from typing_extensions import TypedDict

from lexiko.base import limits
from lexiko.base.refusals import NotFoundError
from lexiko.formats.editions import bundled_edition, edition_ids, load_edition
from lexiko.installed.dictionaries import (
    DictionaryFiles,
    dictionary_at,
    dictionary_for,
    installed_dictionary,
)
from lexiko.lists.service import Offer, Uploaded, WordLists
from lexiko.lists.tasks import Task
from lexiko.server.fields import RAW_FILE, Body, FileName, Id, Name
from lexiko.server.site import Site, Visitor, rate, site_as

router = APIRouter(tags=["word lists"])

_UPLOAD = [rate(limits.UPLOADS_PER_ADDRESS)]


class ListSite(Site):
    @property
    def word_lists(self) -> WordLists:
        return self.service(WordLists)


TheSite = Annotated[ListSite, site_as(ListSite)]


def start(site: Site) -> None:
    site.cleanup.callback(site.add_service(WordLists(site.database)).unload)


class Offers(TypedDict):
    word_lists: list[Offer]


class Tasks(TypedDict):
    tasks: list[Task]


class Dictionary(TypedDict):
    """The Hunspell dictionary from which an edition's list can be made."""

    edition: str
    name: str
    debian_package: str | None
    installed: bool


class Dictionaries(TypedDict):
    dictionaries: list[Dictionary]


class DictionaryBody(Body):
    edition: Id


class DefaultBody(Body):
    edition: Id
    word_list: Id | None = None


@router.post("/defaults", status_code=204)
def set_default(body: DefaultBody, site: TheSite, visitor: Visitor) -> None:
    """Make `word_list` your default for `edition`. Without one, make `edition` your default."""
    site.word_lists.set_default(visitor, bundled_edition(body.edition), body.word_list)


@router.get("/word-lists")
def list_word_lists(site: TheSite, visitor: Visitor) -> Offers:
    """The lists installed on the server, and your own."""
    return {"word_lists": site.word_lists.offers(visitor)}


@router.post("/word-lists", status_code=201, dependencies=_UPLOAD, openapi_extra=RAW_FILE)
async def upload_word_list(
    request: Request,
    site: TheSite,
    visitor: Visitor,
    name: Name = "",
    edition: Id | None = None,
    filename: FileName = "",
    aff_size: Annotated[int, Query(ge=0, le=limits.WORD_LIST_SIZE)] = 0,
) -> Uploaded:
    """Keep a list that only you can choose: text with a word a line, or a `.kwg` by `filename`.

    For a Hunspell dictionary, send the `aff_size` bytes of its `.aff` and then its `.dic`.
    """
    body = await request.body()
    data = DictionaryFiles(body[aff_size:], body[:aff_size], filename) if aff_size else body
    tiles = await run_in_threadpool(site.word_lists.edition, visitor, edition)
    name = name or PurePosixPath(filename).stem[: limits.NAME_LENGTH] or tiles.id
    return await site.long_work.run(
        visitor, lambda _: site.word_lists.add(visitor, name, tiles, data, filename or name)
    )


@router.get("/word-lists/tasks")
async def list_tasks(site: TheSite) -> Tasks:
    """How far the lists are that are being read or indexed. A request that needs one waits."""
    return {"tasks": site.word_lists.tasks.running()}


@router.get("/word-lists/dictionaries")
def list_dictionaries() -> Dictionaries:
    """For each edition without a bundled list, its dictionary and whether the server has it."""
    found: list[Dictionary] = []
    for edition in map(load_edition, edition_ids()):
        if wanted := dictionary_for(edition):
            (name, package), installed = wanted, bool(installed_dictionary(edition))
            found.append(
                Dictionary(
                    edition=edition.id, name=name, debian_package=package, installed=installed
                )
            )
    return {"dictionaries": found}


@router.post("/word-lists/dictionaries", status_code=201, dependencies=_UPLOAD)
async def add_dictionary(body: DictionaryBody, site: TheSite, visitor: Visitor) -> Uploaded:
    """Make a list of your own from the dictionary that the server has for an edition."""

    def add() -> Uploaded:
        edition = bundled_edition(body.edition)
        if not (path := installed_dictionary(edition)) or not (files := dictionary_at(path)):
            raise NotFoundError("word list")
        files = replace(files, source=path.name)
        return site.word_lists.add(visitor, path.stem, edition, files, path.name)

    return await site.long_work.run(visitor, lambda _: add())


@router.delete("/word-lists/{list_id}", status_code=204)
def delete_word_list(list_id: str, site: TheSite, visitor: Visitor) -> None:
    """Delete a list of your own. Games that are played by it keep it."""
    site.word_lists.remove(visitor, list_id)
