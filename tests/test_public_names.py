"""What a release offered must stay: Python names, commands with their flags, and routes.

``public_names.txt`` has a line for each owner, with its names. Add new ones when they are released.
"""

import inspect
from pathlib import Path

import httpx
import typer

import lexiko
from lexiko import complexity, tournament, variants
from lexiko.cli.main import COMMANDS, _app
from tests.server.harness import serving

RELEASED = Path(__file__).with_name("public_names.txt")
CLASSES = (
    *(lexiko.Game, lexiko.Position, lexiko.Lexicon, lexiko.Move, lexiko.Tournament),
    *(variants.Solo, variants.Blitz, variants.Cards, variants.Duplicate),
)


def python_names():
    for module in (lexiko, complexity, tournament, variants):
        yield module.__name__, [name for name in module.__all__ if hasattr(module, name)]
    for kind in CLASSES:
        names = {*dir(kind), *inspect.get_annotations(kind)}
        yield kind.__name__, sorted(name for name in names if not name.startswith("_"))


def flags():
    for name in COMMANDS:
        command = typer.main.get_command(_app(name)).commands[name]
        for inner, each in getattr(command, "commands", {"": command}).items():
            options = [flag for it in each.params for flag in it.opts if flag.startswith("-")]
            yield f"lexiko {name} {inner}".strip(), options


def routes(folder):
    with serving(f"sqlite:///{folder / 'empty.sqlite3'}") as site:
        paths = httpx.get(f"{site.url}/openapi.json", timeout=60, trust_env=False).json()["paths"]
    return [(path, [method.upper() for method in methods]) for path, methods in paths.items()]


def test_every_released_name_is_still_offered(tmp_path):
    offered = dict([*python_names(), *flags(), *routes(tmp_path)])
    released = [line.split(": ") for line in RELEASED.read_text("utf-8").splitlines()]
    assert released
    gone = [
        (owner, name)
        for owner, names in released
        for name in names.split()
        if name not in offered.get(owner, ())
    ]
    assert gone == []
