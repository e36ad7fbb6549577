"""Any table held as text. What parts the cells is found from the text, not from its file name."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice

from tiebreak.formats.cells.delimited import Line, delimited_rows
from tiebreak.formats.cells.piped import piped_rows
from tiebreak.formats.cells.spaced import spaced_rows
from tiebreak.formats.cells.worksheet import Row, Worksheet, check_extent, gather, refusal
from tiebreak.formats.headings import known_headings
from tiebreak.model.messages import Place

LONGEST_LINE = 100_000
_SAMPLE_LINES = 120
_SAMPLE_WIDTH = 1_000
_FILLED_LINE = re.compile(r"^[,;\t ]*+[^\n]+", re.MULTILINE)
_UNSEEN = re.compile(r"\0+|\x1b\[[0-9;]{0,20}m")  # padding, and a terminal's colours
_STATED_SEPARATOR = re.compile(r'"?sep=(.)"?[,;\s]*', re.IGNORECASE)

_Splitter = Callable[[Iterable[Line]], Iterator[Row]]


def text_sheet(text: str, source: str) -> Worksheet:
    """CSV, TSV, Markdown, or columns lined up with blanks."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = _UNSEEN.sub("", text) if "\0" in text or "\x1b" in text else text
    sample = [(n, line[:_SAMPLE_WIDTH]) for n, line in islice(_lines(text, source), _SAMPLE_LINES)]
    if sample and (stated := _STATED_SEPARATOR.fullmatch(sample[0][1])) and stated[1] != '"':
        rows = delimited_rows(islice(_lines(text, source), 1, None), stated[1])
    else:
        rows = _best_splitter(sample, source)(_lines(text, source))
    return Worksheet(gather(rows, source))


def _lines(text: str, source: str) -> Iterator[Line]:
    """The lines that are not empty, numbered."""
    number, seen = 1, 0
    for count, found in enumerate(_FILLED_LINE.finditer(text), 1):
        number += text.count("\n", seen, found.start())
        seen = found.start()
        check_extent(count, 0, 0, source)
        if found.end() - seen > LONGEST_LINE:
            sentence = "the line is past the limit of {most:,} characters. Give one row a line."
            raise refusal(Place(source, number), "line-too-long", sentence, most=LONGEST_LINE)
        yield number, found[0]


def _best_splitter(sample: list[Line], source: str) -> _Splitter:
    """The one that finds the most headings, or failing that, rows of one length."""
    splitters: list[_Splitter] = [
        partial(delimited_rows, separator="\t"),
        partial(delimited_rows, separator=";"),
        piped_rows,
        partial(delimited_rows, separator=","),
    ]
    merits = [_merit(list(splitter(sample))) for splitter in splitters]
    headings, evenness = best = max(merits)
    # Tabs or bars in every line part the cells, even under headings that are little known.
    marked = len(sample) > 3 and all(
        line.count("\t") > 2 or line.count("|") > 3 for _, line in sample
    )
    if headings < 3 and marked and 4 * max(merits[0][1], merits[2][1]) > 3 * len(sample):
        return splitters[0 if merits[0][1] > merits[2][1] else 2]
    if headings < 3:
        spaced = _merit(list(spaced_rows(sample)))
        # Blanks part `Player 1,Player 2,Result` too, but not the rows below it.
        if spaced > best and (2 * spaced[1] > evenness or spaced[0] > headings + 3):
            return partial(spaced_rows, source=source)
    elif merits.index(best) == len(merits) - 1 and 2 * evenness < len(sample):
        # The commas may be those of a page's menu: `Rd.1, Rd.2, Rd.3`.
        spaced = _merit(list(spaced_rows(sample)))
        if spaced[0] > headings and spaced[1] > evenness:
            return partial(spaced_rows, source=source)
    return splitters[merits.index(best)]


def _merit(rows: list[Row]) -> tuple[int, int]:
    headings = max((known_headings(row.cells) for row in rows if row.cells[1:]), default=0)
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    return headings if headings > 1 else 0, max(widths.values(), default=0)
