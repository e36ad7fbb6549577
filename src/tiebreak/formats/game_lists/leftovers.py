"""Names the lines of a list that look like data, and gave no game."""

import re
from collections.abc import Collection, Iterable, Sequence

from tiebreak.formats.cells.worksheet import Row
from tiebreak.formats.game_lists.typed_lines import LONGEST_LINE, VERSUS, looks_like_a_game
from tiebreak.model.notes import Note

_MOST_WORDS = 6  # of a name
_OUTCOME = re.compile(
    r"\b(?:beats?|defeat\w+|drew|draws?|lost|loses|won|wins|forfeit\w*|default\w*|bye)\b"
    r"|(?<!\w)(?:[01½]|1/2) ?[-–:](?!\w\w)|[+-]/[+-]",
    re.IGNORECASE,
)
_SOMEBODY_ELSE = re.compile(r"\w \b(?:beat|defeated|drew|lost to)\b \w|\bbye\W*$", re.IGNORECASE)

_ROUND_CELL = re.compile(r"(?<![\w.])\d{1,4} ?[wb] ?(?:[01]\b|[½=+])")  # a crosstable's `12w1`

_Name = tuple[str, ...]


def data_lines(among: Sequence[Row], apart: Sequence[Row], names: Iterable[str]) -> list[int]:
    """The lines that may tell of a game. Some stand `among` the games, and others `apart`."""
    if not (among or apart):
        return []
    known = {_words(name) for name in names} - {()}
    found = [row.line for row in among if _is_data(row, known, True)]
    return found + [row.line for row in apart if _is_data(row, known, False)]


def unread_lines(lines: Collection[int]) -> Note:
    """The warning that holds up prizes."""
    told = (
        "{lines:Line|Lines} {lines:20} may tell of games or byes, but could not be read, and "
        "nothing there is counted. Write each like the other games, or remove it."
    )
    return Note("unread-lines", told, warning=True, lines=sorted(lines))


def tells_of_games(text: str) -> bool:
    """Whether a line holds results, even of people whom the file does not know."""
    text = text[:LONGEST_LINE]
    return bool((looks_like_a_game(text) and VERSUS.search(text)) or _ROUND_CELL.search(text))


def _words(text: str) -> _Name:
    return tuple(re.findall(r"\w+", text[:LONGEST_LINE].casefold()))


def _is_data(row: Row, known: Collection[_Name], among_games: bool) -> bool:
    text, words = row.text[:LONGEST_LINE], _words(row.text)
    named, at = set(), 0
    while at < len(words):
        runs = (words[at : at + size] for size in range(_MOST_WORDS, 0, -1))
        name = next((run for run in runs if run in known), ())
        named.add(name)
        at += len(name) or 1
    named.discard(())
    if len(named) > 1 or (named and looks_like_a_game(text)):
        return True
    if len(row.cells) > 2 and not (among_games or row.loose):
        return False  # a row of a ranking
    if tells_of_games(text):
        return True
    if not named:
        return bool(_SOMEBODY_ELSE.search(text))
    sides = [_words(side) for side in VERSUS.split(text)]
    paired = len(sides) == 2 and all(side and not side[0].isdecimal() for side in sides)
    return bool(_OUTCOME.search(text)) or (
        any(side in known for side in sides) and (paired or (among_games and len(sides) == 1))
    )
