"""Finds the line of headings in text parted by blanks, and where each heading begins and ends."""

import re
from collections import Counter
from itertools import pairwise

from tiebreak.formats.cells.worksheet import MAX_COLUMNS
from tiebreak.formats.headings import Role, known_headings, role_of, round_of, round_part
from tiebreak.formats.list_headings import meaning

Span = tuple[int, int]

NAMES = (Role.NAME, Role.TEAM, Role.CLUB, Role.WHITE, Role.BLACK, Role.LAST_NAME)
WORD = re.compile(r"\S+")
STARTS_WITH_FIGURE = re.compile(r"\s*[\d½]")
_TIEBREAK_OPTION = re.compile(r"(?i:cut|c|m)?-?\d|(?i:cut|total|berger)")
_WIDE_CELL = re.compile(r"\S+(?: \S+)*")


def is_heading(text: str) -> bool:
    """Whether the line is mostly known headings, with one for names among them."""
    if STARTS_WITH_FIGURE.match(text) or ":" in text.split()[0]:
        return False
    words = text.split()
    if len(words) > MAX_COLUMNS or not any(role_of(word) in NAMES for word in words):
        return False
    headings = [text[start:end] for start, end in heading_spans(text)]
    known = known_headings(headings)
    return known >= 2 and 2 * known > len(headings) and not re.search(r"(?<![\w.])\d{4}\b", text)


def heading_spans(text: str) -> list[Span]:
    """Where each heading stands. `Rd 1` and `Player Name` are one heading each."""
    spans: list[Span] = []
    words = list(WORD.finditer(text))
    # `Game 1  Game 2`, in whatever language
    counted = Counter(word[0] for word, after in pairwise(words) if after[0].isdecimal())
    for word, after in zip(words, [*words[1:], None], strict=True):
        if spans and word.start() - spans[-1][1] <= 1 + word[0].isdecimal():
            before, both = text[slice(*spans[-1])], text[spans[-1][0] : word.end()]
            numbered = word[0].isdecimal() and before.isalpha() and counted[before] > 1
            if numbered or _is_one_heading(before, both, word[0], after[0] if after else ""):
                spans[-1] = (spans[-1][0], word.end())
                continue
        spans.append(word.span())
    return spans


def _is_one_heading(before: str, both: str, word: str, after: str) -> bool:
    if round_part(both):
        return True
    if before.isdecimal() and len(word) > 1 and role_of(word) is Role.ROUND:  # `1 тур`
        return after != "1"
    if round_of(before):
        return not before.isdecimal() and bool(round_of(both))  # `1. Runde`
    if "#" in both or (after == "1" and role_of(word) is Role.ROUND):  # `Fede R 1`
        return False
    # `Club/City` stays a club whatever follows it, and `%` leaves no trace in a heading's key.
    if "%" in (before, word) or ("/" in before.strip("/") and (role_of(word) or round_of(word))):
        return False
    if role_of(before) is Role.TIEBREAK:  # `BH Cut1` is one, and `BH SB` two
        return bool(_TIEBREAK_OPTION.fullmatch(word))
    return bool(role_of(both) or round_of(both))


def wide_spans(text: str, lines: list[str]) -> list[Span]:
    """Headings such as `Elo W` and `Home Team`, if wider gaps part both them and the `lines`."""
    found = list(_WIDE_CELL.finditer(text))
    if len(found) < 3 or [each.span() for each in found] == heading_spans(text):
        return []
    counts = [len(_WIDE_CELL.findall(line)) for line in lines]
    if 2 * counts.count(len(found)) <= len(counts) or max(counts) > len(found):
        return []
    known = all(meaning(each[0])[1] for each in found if len(heading_spans(each[0])) > 1)
    return [each.span() for each in found] if known else []
