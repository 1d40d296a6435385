"""The personal link, which brings a visitor's games to another device."""

from fastapi import APIRouter, Request
from typing_extensions import TypedDict

from lexiko.base.errors import InputError
from lexiko.server.fields import Body, Id
from lexiko.server.guard import become
from lexiko.server.site import TheSite, Visitor
from lexiko.services import visitors

router = APIRouter(tags=["visitor"])


class Link(TypedDict):
    path: str


class LinkBody(Body):
    secret: Id


@router.get("/me/link")
def show_link(request: Request) -> Link:
    """Whoever has this link is you. A script sends its secret as `Authorization: Bearer`."""
    # Browsers keep what follows the # to themselves, so it reaches no proxy's log.
    return {"path": f"/link#{request.state.secret}"}


@router.post("/me/link", status_code=204)
def follow_link(body: LinkBody, request: Request, site: TheSite, visitor: Visitor) -> None:
    """Become the visitor of a personal link, and bring your games and lists along."""
    if not visitors.is_secret(body.secret):
        raise InputError("this personal link is not complete")
    visitors.merge(site.hall.database, visitor, visitors.visitor_of(body.secret))
    become(request, body.secret)
