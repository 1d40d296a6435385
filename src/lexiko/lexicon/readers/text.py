"""Word lists as text: one word a line, perhaps with a definition after it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count, islice

from lexiko.base import progress
from lexiko.base.errors import InputError
from lexiko.base.files import chunks, lines_of
from lexiko.base.messages import t
from lexiko.base.tables import TOP_LINES
from lexiko.lexicon import word_list
from lexiko.lexicon.alphabet import NO_TILE, Alphabet
from lexiko.lexicon.readers.exports import (
    MARKS,
    from_scrabble3d,
    is_scrabble3d,
    without_other_columns,
)
from lexiko.lexicon.readers.table import Entry, lone_heading, read_word_table
from lexiko.lexicon.tiles import MAX_WORD_LENGTH, MIN_WORD_LENGTH
from lexiko.lexicon.word_list import Skipped, WordList

MAX_LINE_LENGTH = 10_000
EXAMPLE_LENGTH = 40
HEADING = t("a heading")
CAPITALISED = "capitalised"

# A spreadsheet quotes its cells and ends them with a comma, a semicolon or a tab.
_ENTRY = re.compile(r'"?(?P<word>[^\s,;|"]*)"?(?P<gap>[\s,;|]*)(?P<rest>.*)', re.DOTALL)
_CELL = re.compile(r'[^\s,;|"]+')
_PADDING = " \t\f\v\xa0\ufeff,;|"
_DEFINITION_SIGNS = re.compile(r"[\[<{]")
_PHRASE_WORDS = 3
_UNSPELLABLE = t("a character without a tile")
_PHRASE = t("more than one word")
_SAMPLE_SIZE = 300
_ROWS_AT_ONCE = 50_000
_SHOWN_PROGRESS_ABOVE = 1_000_000


def parse_words(
    text: str,
    alphabet: Alphabet,
    source: str,
    skip_capitalised: bool = False,
    *,
    heading: bool | None = False,
) -> WordList:
    """The playable words of a text, and a report of the rest.

    Nearly every line is one good word, so the text is spelled in large chunks and only the
    other lines are looked at one by one. ``heading`` says whether a first line such as ``word``
    is a heading; with None, the lines below it decide.
    """
    if text.count("\n", 0, -1) >= (limit := word_list.MAX_WORDS):
        raise InputError("has more than the limit of {limit:,} lines", source, limit=limit)
    _refuse_long_lines(text, source)
    if is_scrabble3d(text):
        text, table = from_scrabble3d(text, source), None
    elif (table := read_word_table(text, source)) is None:
        text = without_other_columns(text)
    top = list(islice(lines_of(text), TOP_LINES))
    reader = _Reader(alphabet, skip_capitalised)
    above, entries = table or (lone_heading(top, heading), None)
    for number, line in enumerate(top[:above], 1):
        if line.strip(_PADDING):
            reader.skip(HEADING, number, line)
    if entries:
        while rows := list(islice(entries, _ROWS_AT_ONCE)):
            reader.read_rows(rows)
        return reader.finish()
    first_line = above + 1
    for chunk in _with_progress(text[sum(len(line) + 1 for line in top[:above]) :]):
        lines = chunk.split("\n")
        reader.read(lines, first_line)
        first_line += len(lines)
    reader.refuse_runs_of_words(source)
    reader.refuse_bare_definitions(source)
    return reader.finish()


def _refuse_long_lines(text: str, source: str) -> None:
    start = 0
    while len(text) - start > MAX_LINE_LENGTH:
        end = text.rfind("\n", start, start + MAX_LINE_LENGTH + 1)
        if end < 0:
            cause = t("is longer than {limit:,} characters; write one word a line")
            raise InputError(cause, source, text.count("\n", 0, start) + 1, limit=MAX_LINE_LENGTH)
        start = end + 1


def _is_run(line: str, alone: bool) -> bool:
    """Whether a line is words between commas, a stretch of a sorted list, or a list in one line."""
    cells = _CELL.findall(line)
    if cells[0].isupper() and not all(map(str.isupper, cells)):
        return False
    parts = [part.strip(' "') for part in re.split("[,;|]", line)]
    if parts[0].isalpha() and sum(map(str.isalpha, parts)) > 2:
        return True
    if not "".join(cells).isalpha():
        return False
    if alone and line.count("\t") != 1:
        return True
    one_case = all(map(str.isupper, cells)) or all(map(str.islower, cells))
    return one_case and len(cells) > _PHRASE_WORDS and cells == sorted(set(cells))


def _with_progress(text: str) -> Iterator[str]:
    if len(text) <= _SHOWN_PROGRESS_ABOVE:
        yield from chunks(text, "\n")
        return
    with progress.task(t("Reading the words")) as report:
        done = 0
        for chunk in chunks(text, "\n"):
            yield chunk
            done += len(chunk)
            report(done / len(text))


class _Reader:
    """Sorts lines into words, definitions and skipped entries."""

    def __init__(self, alphabet: Alphabet, skip_capitalised: bool) -> None:
        self.alphabet = alphabet
        self.skip_capitalised = skip_capitalised
        self.batches: list[bytes] = []
        self.definitions: dict[bytes, str] = {}
        self.accented: list[str] = []
        self.longer_lines: list[tuple[int, str]] = []
        self.counts: Counter[str] = Counter()
        self.examples: dict[str, list[tuple[int | None, str]]] = defaultdict(list)

    def read(self, lines: list[str], first_line: int) -> None:
        entries = []
        for number, line in self._take(lines, first_line):
            line = line.strip(_PADDING)
            if _is_remark(line):
                continue
            if len(self.longer_lines) < _SAMPLE_SIZE and len(_CELL.findall(line)) > 1:
                self.longer_lines.append((number, line))
            if _is_phrase(line, number):
                self.skip(_PHRASE, number, line)
            else:
                word, _, rest = _split(line)
                entries.append((number, word, _unquoted(rest)))
        self._take_entries(entries)

    def read_rows(self, rows: list[Entry]) -> None:
        entries = []
        for number, cell, definition in rows:
            word = cell.strip(_PADDING + '"\n')
            if _is_remark(word):
                continue
            if len(word.split()) > 1:
                self.skip(_PHRASE, number, word)
            else:
                entries.append((number, _unmarked(word), definition))
        self._take_entries(entries)

    def refuse_runs_of_words(self, source: str) -> None:
        """All but the first word of ``cat, dog, bird`` would be lost, as its definition."""
        alone = self._word_count() + self.counts.total() == 1
        runs = [number for number, line in self.longer_lines if _is_run(line, alone)]
        is_title = runs == [1] and not alone and _is_phrase(self.longer_lines[0][1], 1)
        if len(runs) > len(self.longer_lines) / 2 and not is_title:
            remedy = t("write one word a line, with a tab before any definition")
            raise InputError("holds several words; {remedy}", source, runs[0], remedy=remedy)

    def refuse_bare_definitions(self, source: str) -> None:
        """A few lines like ``ice cream`` are phrases. Many are likelier words with definitions."""
        if self.counts[_PHRASE] > self._word_count():
            number, line = self.examples[_PHRASE][0]
            cause = t(
                "{number!r} may be a phrase, or a word and its definition; write one word a "
                "line, with a tab before any definition"
            )
            raise InputError(cause, source, number, number=line)

    def finish(self) -> WordList:
        counts = self.counts.most_common()
        skipped = (Skipped(why, n, tuple(self.examples[why])) for why, n in counts)
        accented = tuple(_sample(self.accented))
        return WordList(b"".join(self.batches), self.definitions, tuple(skipped), accented)

    def _word_count(self) -> int:
        return sum(batch.count(0) for batch in self.batches)

    def _take(self, lines: list[str], first_line: int) -> list[tuple[int, str]]:
        """Keep the lines that are one playable word each, and return the others."""
        words, written, others = [], [], []
        for number, line, letters in zip(
            count(first_line), lines, self._spell(lines), strict=False
        ):
            if self._fault(line, letters):
                others.append((number, line))
            else:
                words.append(letters)
                written.append(line)
        self._keep(words, written)
        return others

    def _take_entries(self, entries: list[Entry]) -> None:
        spelled = self._spell([word for _, word, _ in entries])
        words, written = [], []
        for (number, word, rest), letters in zip(entries, spelled, strict=False):
            if reason := self._fault(word, letters):
                if reason == _UNSPELLABLE:
                    misfit = self.alphabet.misfit(word)[:1] or word[-1]
                    reason = t("no tile for {misfit!r}", misfit=misfit)
                self.skip(reason, number, word or rest)
                continue
            words.append(letters)
            written.append(word)
            if definition := " ".join(rest.split()):
                known = self.definitions.setdefault(letters, definition)
                if definition not in known and len(known) < MAX_LINE_LENGTH:
                    self.definitions[letters] = f"{known} / {definition}"
        self._keep(words, written)

    def _keep(self, words: list[bytes], written: list[str]) -> None:
        self.batches.append(word_list.terminated(words))
        self.accented += _sample([word for word in written if not word.isascii()])

    def _spell(self, words: list[str]) -> list[bytes]:
        return self.alphabet.spell_lines("\n".join(words)).split(b"\0")

    def _fault(self, word: str, letters: bytes) -> str | None:
        if self.skip_capitalised and word != word.lower():
            return CAPITALISED
        if NO_TILE in letters:
            return _UNSPELLABLE
        if len(letters) < MIN_WORD_LENGTH:
            return word_list.TOO_SHORT
        return word_list.TOO_LONG if len(letters) > MAX_WORD_LENGTH else None

    def skip(self, reason: str, number: int, text: str) -> None:
        self.counts[reason] += 1
        if len(self.examples[reason]) < word_list.MAX_EXAMPLES:
            self.examples[reason].append((number, text[:EXAMPLE_LENGTH]))


def _sample(words: list[str]) -> list[str]:
    """Words from all over a list, since a sorted one begins with few of its letters."""
    return words[:: len(words) // _SAMPLE_SIZE + 1]


def _split(line: str) -> tuple[str, str, str]:
    entry = _ENTRY.match(line)
    word, gap, rest = entry.groups() if entry else (line, "", "")
    return _unmarked(word), gap, rest


def _unmarked(word: str) -> str:
    return word.rstrip(MARKS) if word.isupper() else word


def _is_remark(line: str) -> bool:
    return line in ("", '""') or line.startswith(("#", '"#'))


def _is_phrase(line: str, number: int) -> bool:
    """Whether a line is a few words with nothing that marks the later ones as a definition."""
    word, gap, rest = _split(line)
    if not rest or gap.strip(" \xa0") or _DEFINITION_SIGNS.search(rest):
        return False
    if word.isupper() and len(word) > 1 and not rest.isupper():
        return False
    may_be_title = number == 1 and not word.islower()
    return may_be_title or len(line.split()) <= _PHRASE_WORDS


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell
