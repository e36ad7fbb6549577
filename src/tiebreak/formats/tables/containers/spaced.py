"""Text whose cells are parted by blanks: lined up in columns, or pasted from a PDF."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import pairwise

from tiebreak.formats.tables.containers.delimited import Line
from tiebreak.formats.tables.containers.piped import is_rule
from tiebreak.formats.tables.headings import TITLES, Role, known_headings, role_of, round_of
from tiebreak.formats.tables.sheet import MAX_COLUMNS, Row, tidy

_Span = tuple[int, int]

_WORD = re.compile(r"\S+")
_FIGURE = re.compile(r"[\d½]")
_STARTS_WITH_FIGURE = re.compile(r"\s*[\d½]")
_TOKEN = re.compile(
    r"(?<!\S)(?:[-+=<>] +\d+[A-Za-z]|[WLDXF] +\d+|\d+ [wbsz] [-+=01½]|[-+01½] [-:] [-+01½])"
    r"(?!\S)|\S+"
)
_TEXT = re.compile(r"[^\W\d_½]{2}|^[^\W\d_½]\.?$")
_NAMES = (Role.NAME, Role.TEAM, Role.CLUB, Role.WHITE, Role.BLACK, Role.LAST_NAME)


def spaced_rows(lines: Iterable[Line]) -> Iterator[Row]:
    """The rows. Each line of headings sets the columns for the lines below it."""
    heading: Line | None = None
    block: list[Line] = []
    for number, raw in lines:
        text = raw.expandtabs().replace("\xa0", " ").rstrip()
        if not text or is_rule(text) or text.startswith("```"):
            continue
        if _is_heading(text):
            yield from _block_rows(heading, block)
            heading, block = (number, text), []
        else:
            block.append((number, text))
    yield from _block_rows(heading, block)


def _is_heading(text: str) -> bool:
    if _STARTS_WITH_FIGURE.match(text) or ":" in text.split()[0]:
        return False
    words = text.split()
    if len(words) > MAX_COLUMNS or not any(role_of(word) in _NAMES for word in words):
        return False
    headings = [text[start:end] for start, end in _heading_spans(text)]
    known = known_headings(headings)
    return known >= 2 and 2 * known > len(headings) and not re.search(r"(?<![\w.])\d{4}\b", text)


def _heading_spans(text: str) -> list[_Span]:
    """Where each heading stands. `Rd 1` and `Player Name` are one heading each."""
    spans: list[_Span] = []
    for word in _WORD.finditer(text):
        if spans and word.start() - spans[-1][1] <= 1 + word[0].isdecimal():
            before, both = text[slice(*spans[-1])], text[spans[-1][0] : word.end()]
            if round_of(before) is None and (role_of(both) or round_of(both)) and "#" not in both:
                spans[-1] = (spans[-1][0], word.end())
                continue
        spans.append(word.span())
    return spans


def _block_rows(heading: Line | None, block: list[Line]) -> Iterator[Row]:
    if heading is None:
        for number, text in block:
            yield Row(tidy(re.split(r"\s{2,}", text.strip())), number)
        return
    spans = _heading_spans(heading[1])
    labels = [heading[1][start:end] for start, end in spans]
    data = {n: text for n, text in block if _is_data(text, len(spans))}
    cuts = _cuts(spans, labels, list(data.values()))
    yield Row(tidy(_cut(heading[1], cuts) if cuts else labels), heading[0])
    for number, text in block:
        if number not in data:
            yield Row(tidy([text]), number)
        else:
            yield Row(tidy(_cut(text, cuts) if cuts else _loose_cells(text, labels)), number)


def _is_data(text: str, columns: int) -> bool:
    """Whether the line is a row of the table, rather than a title or a remark."""
    words = text.split()
    if len(words) < 2 or re.match(r"[^\d:]{2,40}\d?\s?:\s", text):
        return False
    figures = sum(bool(_FIGURE.search(word)) for word in words)
    if _STARTS_WITH_FIGURE.match(text):
        return len(words) > 2 or columns == 2 or figures == 1
    return figures >= max(1, columns // 3) and (columns < 5 or len(words) > 3)


def _cut(text: str, cuts: list[int]) -> list[str]:
    return [text[start:end] for start, end in pairwise([*cuts, len(text)])]


def _cuts(spans: list[_Span], labels: list[str], lines: list[str]) -> list[int]:
    """Where each column starts; nothing if the lines are not lined up under the headings."""
    width = max([spans[-1][1], *map(len, lines)])
    inked = bytearray(width)
    for start, end in [*spans, *(word.span() for line in lines for word in _WORD.finditer(line))]:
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
        if not cuts or {word.upper() for word in held} <= TITLES:
            cuts.append(start)
        elif index + 1 in headed and _leads(held, label, headed[index + 1]):
            cuts.append(start)
            joins = True
    return cuts


def _leads(held: set[str], left: str, right: str) -> bool:
    """Whether a strip with no heading starts the next column, as `+` does in `+ 14B`."""
    if round_of(right):
        signs = held <= set("+-=<>WLDBXFHU")
        return (signs and (round_of(left) is None or not held <= set("+-="))) or held <= set(
            "+-=<>"
        )
    return role_of(right) in _NAMES and role_of(left) not in _NAMES


def _loose_cells(text: str, labels: list[str]) -> list[str]:
    """Cells of a line that is not lined up. Words next to each other make one cell."""
    wide = re.split(r"\s{2,}", text.strip())
    if len(wide) == len(labels):
        return wide
    has_federation = any(role_of(label) is Role.FEDERATION for label in labels)
    cells: list[list[str]] = []
    joinable = False
    for token in _TOKEN.finditer(text):
        word = token[0]
        alone = word in TITLES or (has_federation and re.fullmatch("[A-Z]{3}", word) and joinable)
        is_text = bool(_TEXT.search(word)) and not alone and word.upper() not in ("BYE", "EXE")
        if is_text and joinable and text[token.start() - 2] != " ":
            cells[-1].append(word)
        else:
            cells.append([word])
        joinable = is_text
    if not any(role_of(label) is Role.TITLE for label in labels):
        cells = [cell for cell in cells if cell[0] not in TITLES]
    return [" ".join(cell) for cell in cells]
