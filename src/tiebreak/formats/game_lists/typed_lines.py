"""Games typed a line each: `Ann - Bob 1-0`, `Ann 1-0 Bob`, `Bye: Eve`."""

import re
from collections.abc import Collection, Sequence

from tiebreak.formats.cells.worksheet import Row
from tiebreak.formats.game_lists.remarks import says_unplayed
from tiebreak.formats.game_lists.results import game_result, nobody
from tiebreak.model.results import Result

LONGEST_LINE = 200
VERSUS = re.compile(r" (?:[-–—:x]|vs?\.?) ", re.IGNORECASE)
_NUMBER = r"(?:\d+[.)]? )?"
_POINT = r"(?:1/2|0?[.,]5|[10½+-])"
_RESULT = rf"{_POINT} ?[-–:/] ?{_POINT}"
_BYE = r"bye|(?:half|full|zero)(?:.point)?(?: bye)?"
_LINE = re.compile(rf"{_NUMBER}(.+?):? \(?({_RESULT}|1/2|½|draw|\*|{_BYE})\)?", re.IGNORECASE)
_REMARKED = re.compile(rf"{_NUMBER}(.+?):? \(?({_RESULT})\)?(?:[,;]? |(?=[(a-zA-Z]))(.+)")
_BYE_FIRST = re.compile(rf"(?:({_BYE})|(\w+)) ?: ([^,;&]+)", re.IGNORECASE)
_RESULT_BETWEEN = re.compile(
    rf"{_NUMBER}(\D+) ({_POINT} ?[-–:] ?{_POINT}|[+-]/[+-]) (\D+?)( \(\D+\)| (?:on|by) \w+)?"
)
_HAS_A = re.compile(r" (?:has|had|gets|got|takes|took|receives|received)(?: an?| the)?$")
_LEGEND = re.compile(rf"[-*•_` ]*{_RESULT}[*_`]* ?[:=] (\D+)")
_A_RESULT = re.compile(r"(?<![\w/.:-])(?:1 ?- ?0|0 ?- ?1|½ ?- ?½|1/2-1/2)(?![\w/.:-])")


def looks_like_a_game(text: str) -> bool:
    """Whether a line that fits no column holds a result all the same."""
    return bool(_A_RESULT.search(text[:LONGEST_LINE]))


def is_legend(text: str) -> bool:
    """Whether the line only explains a result, as `1-0: White wins` does."""
    found = _LEGEND.fullmatch(text[:LONGEST_LINE])
    words = found[1].split() if found and not VERSUS.search(found[1]) else []
    return any(len(word) > 3 and game_result(word) for word in words)


def as_game(row: Row) -> tuple[str, ...] | None:
    """The two names, the result and any remark."""
    if len(text := row.text) > LONGEST_LINE:
        return None
    bye = _BYE_FIRST.fullmatch(text)
    if bye and (bye[1] or nobody(bye[2]) is Result.PAIRING_BYE):
        return bye[3], "", bye[1] or bye[2]
    if found := _LINE.fullmatch(text):
        names = VERSUS.split(found[1])
        if len(names) == 1 and re.fullmatch(_BYE, found[2], re.IGNORECASE):
            return _HAS_A.sub("", names[0].rstrip(" -–")), "", found[2]
        if len(names) == 2 and not looks_like_a_game(found[1]):
            return *names, found[2]
    if (found := _REMARKED.fullmatch(text)) and len(names := VERSUS.split(found[1])) == 2:
        result, remark = found[2], found[3]
        if VERSUS.search(remark) or looks_like_a_game(remark):  # a second game, or result
            return None
        marked = f"{result} {remark}"
        return (*names, marked) if game_result(marked) else (*names, result, remark)
    if not (found := _RESULT_BETWEEN.fullmatch(text)):
        return None
    after = found[4] or ""
    if "(" in after and "time" not in after and says_unplayed(after) is False:
        return found[1], found[3] + after, found[2]  # such as a club
    return found[1], found[3], found[2], after.strip()


def as_games(rows: Sequence[Row]) -> list[Row]:
    """Each line with a game's cells, or else as one cell."""
    games = [as_game(row) for row in rows]
    players = {name for game in games if game and game[1] for name in game[:2]}
    all_small = any(name.islower() for name in players)
    lines = []
    for row, game in zip(rows, games, strict=True):
        # `No bye` and `Who wants a bye` name nobody.
        prose = game and not game[1] and game[0] not in players and _is_prose(game[0], all_small)
        cells = (row.text,) if prose else game or _pairing(row.text, players) or (row.text,)
        lines.append(row._replace(cells=cells))
    return lines


def _is_prose(name: str, all_small: bool) -> bool:
    words = name.split() or [""]
    small = len(words) > 2 if all_small else words[-1].islower()
    return small or words[0].lower() in ("no", "round", "pairing")


def _pairing(text: str, players: Collection[str]) -> tuple[str, ...] | None:
    """Two who have other games, and no result yet."""
    names = VERSUS.split(re.sub(rf"^{_NUMBER}", "", text[:LONGEST_LINE]))
    return (*names, "*") if len(names) == 2 and all(name in players for name in names) else None
