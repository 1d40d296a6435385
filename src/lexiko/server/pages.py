"""The pages. Each is a shell in the visitor's language, whose scripts call the API."""

import mimetypes
from functools import cache, partial
from pathlib import Path
from typing import Any

from babel import Locale
from fastapi import FastAPI, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse
from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PrefixLoader
from jinja2.runtime import Context
from starlette.middleware.gzip import GZipMiddleware
from starlette.staticfiles import StaticFiles

from lexiko.base import messages
from lexiko.base.messages import ENGLISH, Message, language, languages, t, tc, tn, translate
from lexiko.base.refusals import NotFoundError
from lexiko.features import features
from lexiko.formats.editions import edition_ids, load_edition
from lexiko.server import menu
from lexiko.server.rule_names import CHALLENGE_NAMES, RULE_NAMES


class _Context(Context):
    """The variables of a template, which ``render`` empties when the page is drawn.

    With its macros it forms a cycle. That would keep each revision of a large event until the next
    full garbage collection, which would then hold up the server.
    """

    def __init__(self, environment: Environment, parent: dict[str, Any], *args: Any, **kwargs: Any):
        super().__init__(environment, parent, *args, **kwargs)
        parent.get("_scopes", []).extend((parent, self.vars))


_STATIC_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_HERE = Path(__file__).parent
_USUAL_SIZE = 15
_FEATURES = PrefixLoader({x.name: FileSystemLoader(x.folder / "templates") for x in features()})
_templates = Environment(
    loader=ChoiceLoader([FileSystemLoader(_HERE / "templates"), _FEATURES]),
    autoescape=True,
    finalize=lambda value: translate(value) if isinstance(value, Message) else value,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.context_class = _Context
_templates.globals["menu"] = menu
_templates.globals["languages"] = {it: str(Locale(it).language_name).title() for it in languages()}


def add_pages(app: FastAPI) -> None:
    for feature in features():
        for path, template in feature.pages.items():
            show = partial(_page, f"{feature.name}/{template}")
            app.add_route(path, show, include_in_schema=False)
        for router in map(feature.load, feature.page_routers):
            app.include_router(router)
        if (static := feature.folder / "static").is_dir():
            app.mount(f"/static/{feature.name}", GZipMiddleware(StaticFiles(directory=static)))
    app.add_route("/locales/{language}.json", _catalogue_file, include_in_schema=False)
    # Windows takes these from its registry, which often calls a script plain text.
    for suffix, kind in _STATIC_TYPES.items():
        mimetypes.add_type(kind, suffix)
    app.mount("/static", GZipMiddleware(StaticFiles(directory=_HERE / "static")), "static")


def render(request: Request, name: str, status_code: int = 200, /, **context: object) -> Response:
    common = {"request": request, "lang": language.get(), "page": name, "game_id": None}
    scopes: list[dict[str, Any]] = []
    html = _templates.get_template(f"{name}.html").render(common | context, _scopes=scopes)
    for variables in scopes:
        variables.clear()
    return HTMLResponse(html, status_code)


@cache
def edition_names() -> dict[str, Message]:
    """The name of each bundled edition, with the size of its board if that is unusual."""
    sizes = {it: it.layout.size for it in map(load_edition, edition_ids())}
    return {it.id: t(it.name) + f" ({n}×{n})" * (n != _USUAL_SIZE) for it, n in sizes.items()}


_templates.globals.update(t=t, tn=tn, tc=tc, edition_names=edition_names)
_templates.globals.update(rule_names=RULE_NAMES, challenge_names=CHALLENGE_NAMES)


async def _page(name: str, request: Request) -> Response:
    return render(request, name, **request.path_params)


async def _catalogue_file(request: Request) -> Response:
    code = request.path_params["language"]
    if code not in languages():
        raise NotFoundError("language")
    language.set(code)
    found = {} if code == ENGLISH else messages.catalogue().for_scripts()
    by_id = {"edition": edition_names(), "rules": RULE_NAMES, "challenge": CHALLENGE_NAMES}
    for context, names in by_id.items():
        found |= {f"{context}|{key}": translate(name) for key, name in names.items()}
    return JSONResponse(found)
