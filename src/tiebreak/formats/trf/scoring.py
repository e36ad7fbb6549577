"""What results pay: records 162, 299 and 362, and the pairing engines' XXS and BB lines."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from tiebreak.formats.trf.cells import Cells, Pay
from tiebreak.formats.trf.columns import placings
from tiebreak.formats.trf.records import Line, Records, points_in, whole_numbers
from tiebreak.model.errors import InputError
from tiebreak.model.limits import MAX_ENTRIES
from tiebreak.model.results import STANDARD, STANDARD_MATCH, ZERO, Colour, Result, Scoring
from tiebreak.model.tournament import Adjustment, Participant

# What each key sets. `black_win` and its like are for events that pay the two colours differently.
XXS_KEYS = {
    "WW": "white_win",
    "BW": "black_win",
    "WD": "white_draw",
    "BD": "black_draw",
    "WL": "white_loss",
    "BL": "black_loss",
    "FW": "forfeit_win",
    "FL": "forfeit_loss",
    "PAB": "pairing_bye",
    "FPB": "full_bye",
    "HPB": "half_bye",
    "ZPB": "zero_bye",
}
_KEYS = {
    "162": {
        "W": "win",
        "D": "draw",
        "L": "loss",
        "P": "pairing_bye",
        "X": "unknown",
        **dict.fromkeys("AZ", "zero_bye forfeit_loss"),
        "F": "full_bye",
        "H": "half_bye",
        "U": "pairing_bye",
    },
    "362": {"TW": "win", "TD": "draw", "TL": "loss", "W": "win", "D": "draw", "L": "loss"},
    "XXS": {
        **XXS_KEYS,
        "W": "white_win black_win forfeit_win full_bye",
        "D": "white_draw black_draw half_bye",
        "L": "white_loss black_loss",
    },
}
_BB = {
    "BBW": "win",
    "BBD": "draw",
    "BBL": "loss",
    "BBZ": "zero_bye",
    "BBF": "forfeit_loss",
    "BBU": "pairing_bye",
}
_EXAMPLES = {"162": "162  W 3.0    D 1.0", "362": "362 TW 2.0   TD 1.0", "XXS": "XXS W=3 D=1"}
KINDS = {
    "W": Result.WIN,
    "D": Result.DRAW,
    "L": Result.LOSS,
    "F": Result.FULL_BYE,
    "H": Result.HALF_BYE,
    "Z": Result.ZERO_BYE,
    "+": Result.FORFEIT_WIN,
    "-": Result.FORFEIT_LOSS,
    "U": Result.PAIRING_BYE,
}


class Award(NamedTuple):
    """A 299 record: other points for one `kind` of result, or with no kind a bonus or penalty."""

    line: Line
    kind: Result | None
    match_points: Fraction | None
    game_points: Fraction | None
    round: int | None
    who: frozenset[int]  # empty for everybody

    @property
    def setting(self) -> str:
        """The field of the scoring that it sets, if it is for all rounds and all participants."""
        return "" if self.kind is None or self.round or self.who else self.kind.name.lower()

    @property
    def points(self) -> Fraction:
        """A player's points. They belong in the game points' columns, but may be in either."""
        return self.game_points or self.match_points or ZERO


def game_scoring(records: Records, awards: Iterable[Award]) -> tuple[Scoring, Pay]:
    """The scale, and what each result pays with each colour."""
    settings = dict(_settings(records, records.lines("162", "XXS", *_BB)))
    settings |= {award.setting: award.points for award in awards if award.setting}
    unknown = settings.pop("unknown", None)
    coloured = {key: settings.pop(key) for key in list(settings) if key[:5] in ("white", "black")}
    for key, points in coloured.items():
        if key.startswith("white"):
            settings.setdefault(key[6:], points)
    scoring = _scoring(records, settings, STANDARD)
    pay = {
        (result, colour): coloured.get(f"{colour}_{result.name.lower()}", scoring.points(result))
        for result in Result
        for colour in (*Colour, None)
    }
    if unknown is None and not _totals_omit_unknown(records, pay):
        unknown = scoring.draw
    return scoring, pay | {(Result.PLAYING, side): unknown or ZERO for side in (*Colour, None)}


def _totals_omit_unknown(records: Records, pay: Pay) -> bool:
    """FIDE pays `?` as a draw unless 162 says otherwise, but some write it for a game in play."""
    for line in records.lines("001"):
        if "?" in line.text[89:] and (fields := next(placings(line.text), None)):
            earned = sum(entry.points for entry in Cells(pay).row(fields.rounds) if entry)
            if (points_in(fields.points) or ZERO) > earned:
                return False
    return True


def match_scoring(records: Records, awards: Iterable[Award], bye: Fraction | None) -> Scoring:
    """The match points. `bye` is what the allocated bye pays, if that is known."""
    settings = {"win": STANDARD_MATCH.win, "draw": STANDARD_MATCH.draw}
    settings |= _settings(records, records.lines("362"))
    if bye is not None:
        settings["pairing_bye"] = bye
    settings |= {
        a.setting: a.match_points for a in awards if a.setting and a.match_points is not None
    }
    return _scoring(records, settings, STANDARD_MATCH)


def _scoring(records: Records, settings: dict[str, Fraction], usual: Scoring) -> Scoring:
    try:
        return Scoring(**settings)
    except InputError:
        first = records.lines("162", "362", "XXS", "299", *_BB)[0]
        told = "the scoring must pay a win more than a loss, and a draw in between. Correct it."
        records.fault(first, "scoring-out-of-order", told)
        return usual


def _settings(records: Records, lines: list[Line]) -> Iterator[tuple[str, Fraction]]:
    """In XXS a later key overrides an earlier one. Any other two values for one result conflict."""
    stated: dict[str, tuple[Fraction, Line]] = {}
    for line in lines:
        code = line.text[:3].upper()
        if code in _BB:
            keys, words = _BB, [code, *line.value.split()]
        else:
            keys, words = _KEYS[code], re.findall(r"[A-Z]+|[^A-Z\s=]+", line.value.upper())
        for key, number in zip(words[::2], [*words[1::2], ""], strict=False):
            points = points_in(number.rstrip(",;"))
            if key not in keys or points is None:
                records.malformed(line, _EXAMPLES.get(code, f"{code}  3.0"))
                break
            for setting in keys[key].split():
                kind = setting.removeprefix("white_")
                before, earlier = stated.get(kind, (points, line))
                if before != points and not code == earlier.text[:3].upper() == "XXS":
                    records.contradiction(line, earlier)
                stated[kind] = points, line
                yield setting, points


def read_awards(records: Records) -> list[Award]:
    """Every 299 record."""
    awards = []
    for line in records.lines("299"):
        kind, *points, round, who = _award_fields(line.text)
        match, game = (points_in(text) for text in points)
        numbers = whole_numbers(f"{round.strip() or 0} {who}")
        unread = any(text.strip() and points_in(text) is None for text in points)
        if unread or numbers is None or (match, game) == (None, None) or kind not in (*KINDS, " "):
            records.malformed(line, "299     0.0  -1.0    3   12")
        else:
            who_listed = frozenset(numbers[1:]) - {0}
            awards.append(Award(line, KINDS.get(kind), match, game, numbers[0] or None, who_listed))
    return awards


def _award_fields(text: str) -> list[str]:
    """Split by columns, which allows blank fields, or by blanks if the line is out of place."""
    text = text.upper().ljust(23)
    if not (text[5:7] + text[11:13] + text[17:19] + text[22]).strip():
        return [text[4], text[7:11], text[13:17], text[19:22], text[23:]]
    words = text[3:].split()
    kind = words.pop(0) if words[0] in KINDS else " "
    if [("." in word or "," in word) for word in words[:2]] in ([True], [True, False]):
        words.insert(0, "")
    words += [""] * 3
    return [kind, *words[:3], " ".join(words[3:])]


def with_awards(
    records: Records, field: list[Participant], awards: list[Award], teams: bool
) -> list[Participant]:
    """The participants with their penalties, and with the points awarded for single results."""
    if not awards:
        return field
    by_number = {who.number: who for who in field}
    rounds = max((len(who.entries) for who in field), default=0)
    if sum(len(a.who or field) * (rounds + len(awards)) for a in awards) > 20 * MAX_ENTRIES:
        told = "there are too many 299 records. Check the file."
        records.fault(awards[0].line, "too-many-awards", told)
        return field
    for award in awards:
        for number in sorted(award.who or by_number):
            if number in by_number:
                by_number[number] = _awarded(by_number[number], award, teams)
                continue
            told = "record 299 names {teams:?team|player} {number}, who is not listed. Correct it."
            records.fault(award.line, "award-for-nobody", told, teams=teams, number=number)
    return list(by_number.values()) if len(by_number) == len(field) else field


def _awarded(who: Participant, award: Award, teams: bool) -> Participant:
    if award.kind is None:
        change = Adjustment(award.points, award.round)
        if teams:
            change = Adjustment(award.match_points or ZERO, award.round, award.game_points or ZERO)
        return replace(who, adjustments=(*who.adjustments, change))
    given = {"points": award.points}
    if teams:
        # One figure cannot be the game points of every match that was played and won.
        games = None if award.setting and award.kind.is_game else award.game_points
        pairs = (("points", award.match_points), ("game_points", games))
        given = {field: points for field, points in pairs if points is not None}
    entries = tuple(
        entry._replace(**given)  # type: ignore[arg-type]
        if entry.result is award.kind and award.round in (None, round)
        else entry
        for round, entry in enumerate(who.entries, 1)
    )
    return replace(who, entries=entries)
