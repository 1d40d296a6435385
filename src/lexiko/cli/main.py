"""The entry point: finds the subcommand, runs it, and turns what happens into an exit status."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

import lexiko
from lexiko.base import progress
from lexiko.base.errors import LexikoError
from lexiko.base.messages import ENGLISH, language, language_of_locale
from lexiko.cli.help import CommandsByHeading
from lexiko.cli.output import complain, say, show_progress
from lexiko.features import features

DONE = 0
BAD_INPUT = 2
INTERRUPTED = 130
_IS_WINDOWS = sys.platform == "win32"
_COLLECT_AFTER = 50_000
"""New objects. With Python's default, collecting takes a sixth of the server's start."""


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the ``lexiko`` command and return its exit status."""
    # A stream that was closed is None, and print would send errors to standard output.
    nowhere = partial(Path(os.devnull).open, "w", encoding="utf-8")
    sys.stdout, sys.stderr = sys.stdout or nowhere(), sys.stderr or nowhere()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives a file or a pipe a code page, which lacks most editions' letters.
            is_narrow = _IS_WINDOWS and not stream.isatty()
            stream.reconfigure(encoding="utf-8" if is_narrow else None, errors="replace")
    # Lexiko's matrices are small, and NumPy's own threads would only fight ours for the cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if arguments is None:
        # What is loaded by now lasts as long as the process, so the collector can pass it over.
        gc.freeze()
        gc.set_threshold(_COLLECT_AFTER)
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    shown = progress.display.set(show_progress)
    spoken = language.set(ENGLISH if "--json" in arguments else language_of_locale())
    status = DONE
    try:
        status = _run(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        _discard_output()
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        complain(": ".join(str(part) for part in (error.filename, error.strerror or error) if part))
        _discard_output()
        return BAD_INPUT
    finally:
        progress.display.reset(shown)
        language.reset(spoken)
    return status


def _run(arguments: list[str]) -> int:
    called = next((word for word in arguments if not word.startswith("-")), None)
    command = typer.main.get_command(command_tree(called))
    try:
        with command.make_context("lexiko", arguments) as context:
            command.invoke(context)
    except typer.Exit as stop:
        return stop.exit_code
    except typer.Abort:
        return INTERRUPTED
    except typer.TyperException as error:
        message, where = error.format_message(), getattr(error, "ctx", None)
        if where and "\n" not in message:
            message += f" (see '{where.command_path} --help')"
        complain(message)
        return BAD_INPUT
    except LexikoError as error:
        complain(error.message)
        return BAD_INPUT
    return DONE


def command_tree(called: str | None) -> typer.Typer:
    """The command tree, in which every command but the called one is only a line of help."""
    app = typer.Typer(
        cls=CommandsByHeading,
        add_completion=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    app.callback(invoke_without_command=True)(_lexiko)
    for feature in features():
        for name, (reference, summary) in feature.commands.items():
            command = feature.load(reference) if name == called else lambda: None
            if isinstance(command, typer.Typer):
                app.add_typer(command, name=name, short_help=summary)
            else:
                app.command(name, short_help=summary)(command)
        if feature.more_commands and not any(called in it.commands for it in features()):
            for name, command in feature.load(feature.more_commands)().items():
                app.command(name)(command)
    return app


def _lexiko(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """A Scrabble engine and workbench. With no command, it opens the app in the browser."""
    if version:
        say(f"lexiko {lexiko.__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        next(it.load(it.default_command) for it in features() if it.default_command)()


def _discard_output() -> None:
    """Keep Python from failing again when it flushes standard output on the way out."""
    if sys.__stdout__ is not None and sys.stdout is sys.__stdout__:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.__stdout__.fileno())
