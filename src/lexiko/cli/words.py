"""``lexiko words``: looking words up."""

from typing import Annotated

import typer

from lexiko.base.errors import NotationError
from lexiko.cli.options import JsonOption, LexiconOption, ListEditionOption
from lexiko.cli.output import print_json, say
from lexiko.formats.lexicons import edition_for, load_lexicon
from lexiko.words.lexicon import Lexicon

NO = 1

app = typer.Typer(help="Look words up.", no_args_is_help=True, rich_markup_mode=None)


@app.command()
def judge(
    words: Annotated[
        list[str], typer.Argument(metavar="WORD...", help="The words that one play makes.")
    ],
    edition: ListEditionOption = None,
    lexicon: LexiconOption = None,
    json: JsonOption = False,
) -> None:
    """Judge a play. As at a tournament, the verdict does not say which word failed."""
    challenged = " ".join(words).replace(",", " ").split()
    if not challenged:
        raise typer.BadParameter("give at least one word")
    word_list = load_lexicon(edition_for(edition, lexicon), lexicon)
    valid = all(_holds(word_list, word) for word in challenged)
    shown = [word_list.alphabet.spelling.upper(word) for word in challenged]
    if json:
        print_json({"valid": valid, "words": shown, "lexicon": word_list.name})
    else:
        say(f"{'Valid' if valid else 'Not valid'} in {word_list.name}: {', '.join(shown)}")
    if not valid:
        raise typer.Exit(NO)


def _holds(lexicon: Lexicon, word: str) -> bool:
    """A word that the tiles cannot spell, such as KILO in Spanish, is simply not valid."""
    try:
        return lexicon.alphabet.spell(word) in lexicon
    except NotationError:
        return False
