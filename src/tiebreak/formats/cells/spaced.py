"""Text whose cells are parted by blanks: lined up in columns, or pasted from a PDF."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import pairwise

from tiebreak.formats.cells.delimited import Line
from tiebreak.formats.cells.numbered import is_numbers_alone, numbered_rows
from tiebreak.formats.cells.piped import is_rule
from tiebreak.formats.cells.spaced_headings import (
    NAMES,
    STARTS_WITH_FIGURE,
    WORD,
    Span,
    heading_spans,
    is_heading,
    wide_spans,
)
from tiebreak.formats.cells.worksheet import MAX_COLUMNS, Row, refusal, tidy
from tiebreak.formats.headings import SHORT_TITLES, TITLES, Role, role_of, round_of
from tiebreak.model.messages import Place

MAX_HEADING_WORDS = 100_000

_FIGURE = re.compile(r"[\d½]|^[-+=*]$")
# Ways to find the cells of a line, by which cells hold a blank: none, `+ 14B`, `12 w 1`,
# `W12 (b)`, `1 - 0`.
_TOKENS = tuple(
    re.compile(rf"(?<!\S)(?<![^\W\d], )(?:{spaced})(?!\S)|\S+")
    for spaced in (
        r"\S+",
        r"[-+=<>] +\d+[A-Za-z]|[WLDXF] +\d+|[BHU] +0+|\d{3,4} [FNE]",
        r"(?:\d+ [wbszWBSZ]|[wbszWBSZ]\d+|(?i:bye)) (?:[-+=01½]|0?[.,]5)|0+ - [-+=UFHZ]",
        r"\S{1,6} \((?:[wbWB]\d*|\d+[wbWB]|(?i:bye))\)",
        r"[-+01½] [-:] [-+01½]|1/2 [-:] 1/2",
    )
)
_TEXT = re.compile(r"[^\W\d_½]{2}|^[^\W\d_½]\.?$")
_NOT_A_NAME = re.compile(
    r"(?i:bye\b(?!,).*|.*\(bye\)|exe|x+|unr\.?|unrated|nnnn|afw)|[-+=][A-Z]{3}"
)
_STATE = re.compile(r"[A-Z]{2} (?:\d|(?i:unr)|nnnn)")
_AFTER_A_NAME = re.compile(r"\(\d+\)\.*|\.{3,}")
_PAGE_NUMBER = re.compile(r"(?i:page|seite|p[aá]gina|стр\.?) \d+(?: ?(?:/|\w+) ?\d+)?$")
_WARNING = re.compile(r"! \S+(?: \S+){4}|(?:level; )?0 if it split nobody")
_DATED_ROUND = re.compile(r"(\S+ \S+)(?: \S+){0,2} \d{1,4}([-./])\d\d?\2\d{1,4}(?: \S+){0,3}")
_FEDERATION_NEXT = re.compile(r" (?:\d{1,4} )?[A-Z]{3}\b")
_BETWEEN_SIDES = frozenset(("-", "–", "v", "vs", "vs."))
_LINES_JUDGED = 50


def spaced_rows(lines: Iterable[Line], source: str = "") -> Iterator[Row]:
    """The rows. Each line of headings sets the columns for the lines below it."""
    heading: Line | None = None
    block: list[Line] = []
    heading_words = 0
    for number, raw in _without_warnings(lines):
        text = raw.expandtabs().replace("\xa0", " ").replace("|", " ").rstrip()
        if not text or is_rule(text) or text.startswith("```"):
            continue
        if is_heading(text) or (heading is None and is_numbers_alone(text)):
            if (heading_words := heading_words + len(text.split())) > MAX_HEADING_WORDS:
                at = Place(source, number)
                sentence = "the text is past the limit of {most:,} words of headings. Split it."
                raise refusal(at, "too-many-headings", sentence, most=MAX_HEADING_WORDS)
            if not heading or text != heading[1]:  # else a new page, with the same columns
                yield from _block_rows(heading, block)
                heading, block = (number, text), []
                continue
        block.append((number, text))
    yield from _block_rows(heading, block)


def _without_warnings(lines: Iterable[Line]) -> Iterator[Line]:
    """Our own tables end in a key and warnings, whose dates and figures could pass for a row."""
    last = None  # the last line of a warning so far
    for number, text in lines:
        if _WARNING.match(text) or (last == number - 1 and text.startswith("  ")):
            last = number
        else:
            yield number, text


def _block_rows(heading: Line | None, block: list[Line]) -> Iterator[Row]:
    if heading is None:
        for number, text in block:
            yield Row(tidy(re.split(r"\s{2,}", text.strip())), number)
        return
    if is_numbers_alone(heading[1]):
        yield from numbered_rows(heading, block)
        return
    spans = heading_spans(heading[1])
    data = {n: text for n, text in block if text != heading[1] and _is_data(text, len(spans))}
    spans = wide_spans(heading[1], list(data.values())[:_LINES_JUDGED]) or spans
    labels = [heading[1][start:end] for start, end in spans]
    cuts = _cuts(spans, labels, list(data.values()))
    tokens = _TOKENS[0] if cuts else _best_tokens(list(data.values())[:_LINES_JUDGED], labels)
    for number, text in (heading, *block):
        if text == heading[1]:
            yield Row(tidy(_cut(text, cuts) if cuts else labels), number)
        elif number not in data:
            yield Row(tidy([text]), number)
        else:
            cells = _cut(text, cuts) if cuts else _loose_cells(text, labels, tokens)
            yield Row(tidy(cells), number, loose=not cuts)


def _is_data(text: str, columns: int) -> bool:
    """Whether the line is a row of the table, rather than a title or a remark."""
    words = text.split()
    labelled = re.match(r"[^\d:]{2,40}\d?\s?:\s", text)  # `Arbiter: ...`
    if len(words) < 2 or labelled or _PAGE_NUMBER.search(text[-20:]):
        return False
    if (title := _DATED_ROUND.fullmatch(text.strip())) and round_of(title[1]):
        return False
    figures = sum(bool(_FIGURE.search(word)) for word in words)
    if STARTS_WITH_FIGURE.match(text):
        return len(words) > 2 or columns == 2 or figures == 1
    if len(re.findall(r"\S  ", text)) > 1:  # set out in columns
        return figures > 0
    return figures >= max(1, columns // 3) and (columns < 5 or len(words) > 3)


def _cut(text: str, cuts: list[int]) -> list[str]:
    return [text[start:end] for start, end in pairwise([*cuts, len(text)])]


def _cuts(spans: list[Span], labels: list[str], lines: list[str]) -> list[int]:
    """Where each column starts; nothing if the lines are not lined up under the headings."""
    width = max([spans[-1][1], *map(len, lines)])
    inked = bytearray(width)
    for start, end in [*spans, *(word.span() for line in lines for word in WORD.finditer(line))]:
        inked[start:end] = b"\1" * (end - start)
    strips = [found.span() for found in re.finditer(b"\1+", inked)]
    starts = [start for start, _ in strips]
    headed = {
        bisect_right(starts, span[0]) - 1: label for span, label in zip(spans, labels, strict=True)
    }
    if len(headed) < len(spans) or len(strips) > MAX_COLUMNS:
        return []
    cuts: list[int] = []
    label, joins = "", False
    for index, (start, end) in enumerate(strips):
        if index in headed:
            cuts += [] if joins else [start]
            label, joins = headed[index], False
            continue
        held = {line[start:end].strip() for line in lines[:500]} - {""}
        titles = {word.upper() for word in held} <= TITLES or held <= SHORT_TITLES
        versus = held <= _BETWEEN_SIDES and role_of(headed.get(index + 1, "")) in NAMES
        numbers = all(map(str.isdecimal, held))
        if not cuts or titles or versus:
            cuts.append(start)
        elif index - 1 in headed and _is_bare(strips[index - 1], lines) and numbers:
            continue  # set further right than their heading
        elif index + 1 in headed and _leads(held, label, headed[index + 1]):
            if round_of(label) and start - strips[index - 1][1] < starts[index + 1] - end:
                continue  # the second game of a double round robin
            cuts.append(start)
            joins = True
    return cuts


def _is_bare(strip: Span, lines: list[str]) -> bool:
    return not any(line[slice(*strip)].strip() for line in lines[:500])


def _leads(held: set[str], left: str, right: str) -> bool:
    """Whether a strip with no heading starts the next column, as `+` does in `+ 14B`."""
    if round_of(right):
        return held <= set("+-=<>WLDBXFHU")
    return role_of(right) in NAMES and role_of(left) not in NAMES


def _best_tokens(lines: list[str], labels: list[str]) -> re.Pattern[str]:
    """The way that leaves the fewest cells with no heading, and then the fewest missing."""

    def misfit(tokens: re.Pattern[str]) -> tuple[int, int]:
        spare = [len(_loose_cells(line, labels, tokens)) - len(labels) for line in lines]
        return sum(count for count in spare if count > 0), sum(map(abs, spare))

    return min(_TOKENS, key=misfit)


def _loose_cells(text: str, labels: list[str], tokens: re.Pattern[str]) -> list[str]:
    """Cells of a line that is not lined up. Words next to each other make one cell."""
    wide = re.split(r"\s{2,}", text.strip())
    if len(wide) == len(labels):
        return wide
    cells = _words_joined(text, labels, tokens, initials=False)
    return cells if len(cells) <= len(labels) else _words_joined(text, labels, tokens, True)


def _words_joined(
    text: str, labels: list[str], tokens: re.Pattern[str], initials: bool
) -> list[str]:
    """With `initials`, a lone `H` or `B` after a name belongs to it, as does `IAN` before `ENG`."""
    has_federation = any(role_of(label) is Role.FEDERATION for label in labels)
    has_state = "St" in labels or "State" in labels
    cells: list[list[str]] = []
    joinable = False
    for token in tokens.finditer(text):
        word = token[0]
        titled = word in TITLES or word in SHORT_TITLES
        state = has_state and _STATE.match(text, token.start())
        federation = has_federation and joinable and re.fullmatch("[A-Z]{3}", word)
        if initials and _FEDERATION_NEXT.match(text, token.end()):
            federation = False
        alone = titled or state or federation
        is_text = bool(_TEXT.search(word)) and not alone and not _NOT_A_NAME.fullmatch(word)
        is_text |= joinable and word == "X" and cells[-1][-1].endswith(",")
        if word in ("B", "H", "U", "F") and not (initials or (cells and "," in cells[-1][-1])):
            is_text = False
        if word in SHORT_TITLES and len(cells) == 1 and not joinable:
            continue
        close = text[token.start() - 2] != " "
        if joinable and ((is_text and close) or _AFTER_A_NAME.fullmatch(word)):
            cells[-1].append(word)
        else:
            cells.append([word])
        joinable = is_text
    if not any(role_of(label) is Role.TITLE for label in labels):
        cells = [cell for cell in cells if cell[0] not in TITLES]
    return [" ".join(cell) for cell in cells]
