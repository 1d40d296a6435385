"""Every error as a status, a code that never changes, a message and the figures in it."""

import re
from http import HTTPStatus

from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse

from lexiko.base.errors import IllegalMoveError, InputError, StorageError
from lexiko.server.rates import RateLimitedError
from lexiko.server.shapes import Error
from lexiko.services import errors
from lexiko.tournament.errors import DeskError

_LONGEST_MESSAGE = 500

_STATUS: dict[type, int] = {
    errors.ForbiddenError: 403,
    errors.NotFoundError: 404,
    errors.ConflictError: 409,
    errors.TooLargeError: 413,
    errors.TooManyError: 429,
    RateLimitedError: 429,
    errors.BusyError: 503,
}

# The rules say in English why a move is illegal. These are the reasons that players often meet.
_ILLEGAL_MOVES = {
    "not_in_list": r"(?P<words>.+) (?:is|are) not in the word list",
    "gap": r"there is a gap at (?P<square>\w+)",
    "occupied": r"(?P<square>\w+) (?:already )?holds ",
    "not_in_line": r"the tiles must lie in one row",
    "not_connected": r"the play must touch",
    "misses_star": r"the first play must cover the star on (?P<square>\w+)",
    "too_short": r"a word needs at least two",
    "no_tiles": r"a play must place at least|an exchange needs at least",
    "off_board": r".*(?:outside|run off) the board",
    "not_on_rack": r"the rack (?P<rack>\S*) lacks",
    "bag_too_small": r"an exchange needs (?P<needed>\d+) tiles in the bag, which has (?P<left>\d+)",
    "must_accept": r"a player has gone out",
    "nothing_to_challenge": r"a challenge must come|that play has been|this game has no challenges",
    "game_over": r"the game is over",
}


def describe(error: BaseException) -> tuple[int, Error]:
    """The status and the body. What is not known to be a refusal gives nothing away."""
    match error:
        case errors.RefusedError():
            return _STATUS.get(type(error), 400), _error(error.code, str(error), error.params)
        case IllegalMoveError():
            return 422, _illegal_move(str(error))
        case DeskError():
            return 409, _error(error.code, str(error), error.params)
        case InputError():
            params: dict[str, str | int] = {"cause": error.cause[:_LONGEST_MESSAGE]}
            line = {} if error.line is None else {"line": error.line}
            return 422, _error("bad_input", str(error), params | line)
        case RequestValidationError() | ValidationError():
            fault = error.errors()[0]
            field = ".".join(str(part) for part in fault["loc"] if part != "body") or "body"
            return 422, _error("bad_request", f"{field}: {fault['msg']}", {"field": field})
        case HTTPException() if isinstance(error.__cause__, errors.RefusedError):
            # FastAPI wraps what is raised while it reads a body.
            return describe(error.__cause__)
        case HTTPException():
            code = "not_found" if error.status_code == HTTPStatus.NOT_FOUND else "bad_request"
            return error.status_code, _error(code, error.detail, {"field": "request"})
        case StorageError():
            return 503, _error("storage", "the server cannot reach its database", {})
    return 500, _error("internal", "something went wrong on the server", {})


def error_response(error: BaseException) -> JSONResponse:
    status, body = describe(error)
    wait = {"Retry-After": str(body["params"]["seconds"])} if "seconds" in body["params"] else {}
    return JSONResponse({"error": body}, status, wait)


def _illegal_move(message: str) -> Error:
    for code, pattern in _ILLEGAL_MOVES.items():
        if found := re.match(pattern, message):
            figures = found.groupdict().items()
            return _error(code, message, {k: int(v) if v.isdecimal() else v for k, v in figures})
    return _error("illegal_move", message, {})


def _error(code: str, message: str, params: dict[str, str | int]) -> Error:
    return {"code": code, "message": message[:_LONGEST_MESSAGE], "params": params}
