"""``lexiko serve``: the app for the browser."""

import os
import sys
import threading
from typing import TYPE_CHECKING, Annotated

import typer

from lexiko.cli.options import DatabaseOption
from lexiko.cli.output import in_colour, say

if TYPE_CHECKING:
    from lexiko.server.addresses import Addresses

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 8715
_QUIET_ZONE = 2


def serve(
    host: Annotated[
        str, typer.Option(metavar="H", help="Where to listen. 0.0.0.0 lets other devices join.")
    ] = DEFAULT_HOST,
    port: Annotated[
        int, typer.Option(metavar="P", min=0, max=65535, help="0 takes any free port.")
    ] = DEFAULT_PORT,
    database: DatabaseOption = None,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Another name for this server. May be repeated."),
    ] = None,
    open_browser: Annotated[bool, typer.Option("--open", help="Open the browser.")] = False,
) -> None:
    """Run the app: play, annotate and review in the browser. Ctrl-C stops it."""
    from lexiko.server.run import run

    def on_ready(addresses: "Addresses") -> None:
        _announce(addresses)
        if open_browser:
            threading.Thread(target=_open, args=[addresses.local], daemon=True).start()

    run(host, port, database, allow_host or [], on_ready)


def start_app() -> None:
    """What ``lexiko`` does with no arguments."""
    serve(database=os.environ.get("LEXIKO_DATABASE") or None, open_browser=True)


def _announce(addresses: "Addresses") -> None:
    say(f"Lexiko is at {addresses.local}  (Ctrl-C stops it)")
    if not addresses.shared:
        return
    import segno

    say(f"Other devices on this network: {' or '.join(addresses.shared)}")
    if sys.stdout.encoding.lower() == "utf-8":
        # Half blocks would come out inverted on a light terminal; colours look the same on all.
        code = segno.make_qr(addresses.shared[0])
        code.terminal(compact=not in_colour(), border=_QUIET_ZONE)
        sys.stdout.flush()


def _open(url: str) -> None:
    import webbrowser

    # With no desktop, a text browser would take over the terminal that runs the server.
    desktop = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    if (sys.platform == "linux" and not desktop) or not webbrowser.open(url):
        say("Open that address in your browser.")
