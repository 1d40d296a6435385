"""``lexiko analyze``: where games were won and lost."""

import re
import shutil
import sys
import textwrap
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from lexiko.analysis.commands import subjects
from lexiko.analysis.commands.outputs import Outputs, refuse_overwriting
from lexiko.analysis.model import tables
from lexiko.analysis.model.report import Review, page_of
from lexiko.analysis.model.review import review_fields
from lexiko.analysis.model.reviewing import SECONDS_PER_TURN, Subject, review_games
from lexiko.api.search import budget_of
from lexiko.base import progress
from lexiko.base.errors import InputError, LexikoError
from lexiko.base.files import replacing
from lexiko.base.jobs import Workers, open_workers
from lexiko.base.messages import t, translate
from lexiko.cli import options
from lexiko.cli.main import BAD_INPUT
from lexiko.cli.options import option
from lexiko.cli.output import complain, print_json, print_table, say, table_lines
from lexiko.cli.sources import all_game_files, named_games, read_each
from lexiko.engine.result import Budget
from lexiko.installed.game_files import GameFile
from lexiko.rules.racks import with_given_racks
from lexiko.scan.files import is_picture, pictures_in_folder

_INDENT = " " * 6
_USUAL_SECONDS = f"{SECONDS_PER_TURN}, without --iterations"
_RACK = option("TURN=RACK", "What was held at a turn, as in 7=AEINRST. It may be repeated.")


def analyze(
    files: subjects.FilesArgument,
    html: Annotated[Path | None, option("OUT", "Write a page with boards and a chart.")] = None,
    gcg: Annotated[
        Path | None, option("OUT", "Write the game with notes; for several, name a folder.")
    ] = None,
    rack: Annotated[list[str] | None, _RACK] = None,
    seconds: Annotated[
        float | None, option("S", "How long to search each turn.", show_default=_USUAL_SECONDS)
    ] = None,
    iterations: Annotated[int | None, option("N", "How many rollouts for each turn.")] = None,
    edition: options.RecordedEditionOption = None,
    lexicon: options.LexiconOption = None,
    leaves: options.LeavesOption = None,
    rules: subjects.RulesOption = None,
    seed: options.SeedOption = None,
    threads: options.ThreadsOption = None,
    scheduler: options.SchedulerOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Show the best move of each turn, what the move played lost, and why.

    A file that cannot be read is reported and skipped. Ctrl-C prints the turns so far.
    """
    budget = budget_of(seconds, SECONDS_PER_TURN, iterations=iterations, seed=seed)
    faults: list[LexikoError] = []
    found = all_game_files(files, faults, _games_in)
    refuse_overwriting(files, found, html, gcg)
    games = read_each(found, subjects.subject_loader(edition, lexicon, leaves, rules), faults)
    if rack:
        if len(found) > 1:
            raise InputError("--rack is for one game")
        racks = dict(map(_turn_and_rack, rack))
        games = iter([replace(it, game=with_given_racks(it.game, racks)) for it in games])
    with open_workers(threads, scheduler) as workers:
        reviews = _printed(_reviews(games, budget, workers), as_json)
        if gcg:
            reviews = _annotated(reviews, Outputs(gcg, ".gcg", files, found), faults)
        _write_page(reviews, html)
    if budget.stop.is_set():
        raise typer.Abort
    if faults:
        raise typer.Exit(BAD_INPUT)


def _games_in(argument: str) -> list[GameFile]:
    """The games that an argument names. Pictures must be made into a game first."""
    try:
        if not is_picture(argument):
            return named_games(argument)
    except InputError:
        if not pictures_in_folder(Path(argument)):
            raise
    cause = t("pictures are no game yet; make one with: lexiko scan PICTURE... --to gcg > game.gcg")
    raise InputError(cause, argument)


def _turn_and_rack(text: str) -> tuple[int, str]:
    if found := re.fullmatch(r"\s*([0-9]{1,6})\s*[=:]\s*(\S+)\s*", text):
        return int(found[1]), found[2]
    raise InputError("--rack takes a turn and its tiles, as in 7=AEINRST, not {text!r}", text=text)


def _reviews(games: Iterable[Subject], budget: Budget, workers: Workers) -> Iterator[Review]:
    """The reviews, each under a progress bar that is gone before the review is printed."""
    stream = review_games(games, budget, workers, lambda done, total: bar(done / max(1, total)))
    with closing(stream):
        while True:
            with progress.task("Reviewing") as bar:
                review = next(stream, None)
            if review is None:
                return
            yield review


def _printed(reviews: Iterable[Review], as_json: bool) -> Iterator[Review]:
    season = tables.Season()
    for number, review in enumerate(reviews):
        if as_json:
            print_json({"file": review._source, **review_fields(review)})
        else:
            if number:
                say()
            _print_review(review)
            season.add(review)
        yield review
    if season.games > 1:
        say(f"\nAll {season.games:,} games")
        print_table(tables.SEASON_HEADERS, season.rows())


def _annotated(
    reviews: Iterable[Review], outputs: Outputs, faults: list[LexikoError]
) -> Iterator[Review]:
    for review in reviews:
        try:
            outputs.write(review._source, review.gcg())
        except InputError as error:
            faults.append(InputError(error.cause, review._source))
            complain(faults[-1].message)
        yield review


def _write_page(reviews: Iterator[Review], html: Path | None) -> None:
    """Run the reviews, and write their page if asked. Without any, an earlier page stays."""
    first = next(reviews, None)
    if first is None or html is None:
        deque(reviews, maxlen=0)
        return
    with replacing(html) as file:
        for piece in page_of(chain([first], reviews)):
            file.write(piece.encode(errors="replace"))


def _print_review(review: Review) -> None:
    say(f"{review._source}: {tables.score_line(review)}")
    say(review._list_note)
    header, *lines = table_lines(tables.turn_rows(review), tables.TURN_HEADERS)
    say(header)
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
    for turn, line in zip(review.turns, lines, strict=True):
        say(line)
        if remark := translate(tables.remark_on(turn)):
            say(textwrap.indent(textwrap.fill(remark, max(20, width - 7)), _INDENT))
    if any(turn.partial_rack for turn in review.turns):
        say(t("Some racks are not fully known. If you know one, add it: --rack TURN=RACK"))
    if not review.complete:
        say(f"Stopped after {len(review.turns)} of {len(review._game.turns)} turns.")
    say()
    print_table(tables.TOTALS_HEADERS, tables.totals_rows(review))
    if review.split:
        say()
        print_table(*tables.split_table(review))
