"""What a TRF says of the event as a whole."""

import re
from datetime import date
from typing import Any

from tiebreak.formats.dates import read_date, read_start_date
from tiebreak.formats.trf.records import Records, whole_number
from tiebreak.formats.trf.tiebreaks import read_list
from tiebreak.model.messages import Message, Remedy, Setting
from tiebreak.model.tournament import Score, System

# The surest words first: a Dutch championship may be a round robin, and a Nürnberger Open a Swiss.
_SYSTEM_WORDS: tuple[tuple[System, str], ...] = (
    ("keizer", "keizer"),
    ("round-robin", "roundrobin allplayall toutesrondes todoscontratodos кругов"),
    # Their pairings too are fixed beforehand, which is what FIDE's rules go by.
    ("round-robin", "scheveningen schiller"),
    ("swiss", "swiss suisse suizo suíço suico svizzer schweiz zwitsers швейц dutch dubov burstein"),
    ("round-robin", "robin berger rundenturnier rundensystem"),
)
GAME_POINTS_FIRST = "game points first"  # in 092, as 192 can say so only of a Swiss


def details(records: Records) -> dict[str, Any]:
    """The fields of a `Tournament` that the header gives."""
    records.agreed(("042",), _day)
    records.agreed(("062",), lambda text: text.split()[0])
    records.agreed(("352",), lambda text: len(text.replace(" ", "")))
    records.agreed(("320",), lambda text: [w for w in text.split() if not w.isdecimal()])
    round_dates = records.value("132").split()
    start, notes = read_start_date(
        records.value("042") or "".join(round_dates[:1]), [records.value("052"), *round_dates]
    )
    records.notes += notes
    if is_from_lichess(records):
        records.note(
            "from-lichess",
            "The file comes from Lichess.",
            remedy=Remedy("For the order shown there, give {}.", Setting("rules", "lichess")),
        )
    tiebreaks, rules = read_list(records, primary(records))
    return {
        "name": records.value("012"),
        "start_date": start,
        "system": _system(records),
        "fixed_pairings": _fixed_pairings(records),
        "planned_rounds": _planned_rounds(records),
        "tiebreaks": tiebreaks,
        "rules": rules,
        "source": records.source,
    }


def _day(text: str) -> date | str:
    return read_date(text) or text


def is_from_lichess(records: Records) -> bool:
    """Lichess names itself as the place, the federation and the arbiter."""
    return any("lichess" in line.text.lower() for line in records.lines("022", "032", "102", "182"))


def primary(records: Records) -> Score:
    """The score on which teams rank."""
    coded = re.findall(r"_([MG]P)", records.value("192").upper())
    in_words = not coded and GAME_POINTS_FIRST in records.value("092").lower()
    return "GP" if in_words or coded[:1] == ["GP"] else "MP"


def check_length(records: Records, planned: int | None, paired: int) -> None:
    """Keep the fault that more rounds are paired than the event has."""
    if planned and planned < paired:
        told = "this says {planned:# round|# rounds}, but round {paired} is paired. Correct it."
        line = records.lines("142", "XXR")[0]
        records.fault(line, "more-rounds-than-planned", told, planned=planned, paired=paired)


def announced(records: Records, code: str) -> int:
    """The count of players (062) or teams (082). Some add a second one: `129 (88)`."""
    return whole_number(records.value(code).replace("(", " ").partition(" ")[0]) or 0


def cut_short(records: Records, listed: int, teams: bool) -> Message | None:
    """The message for a file that lists fewer players, or `teams`, than it announces."""
    expected = announced(records, "082" if teams else "062")
    if expected <= listed:
        return None
    code = "teams-missing" if teams else "players-missing"
    told = (
        "record {teams:?082 announces {announced} teams|062 announces {announced} players}, but "
        "{listed} are listed. Check that the file is not cut short."
    )
    return Message(code, told, teams=teams, announced=expected, listed=listed)


def _system(records: Records) -> System | None:
    coded, worded = records.agreed(("192",), str.upper), records.lines("092")
    by_code, by_words = _coded_system(records.value("192")), _named_system(records.value("092"))
    if coded and {by_code, by_words} == {"swiss", "round-robin"}:
        records.contradiction(coded, worded[0])
    # FIDE has no code for a Keizer event, so a program may give it that of a Swiss.
    return by_words if by_words == "keizer" else by_code or by_words


def _coded_system(code: str) -> System | None:
    if "KNOCKOUT" in code.upper():  # FIDE's table has it among the fixed pairings
        return "round-robin"
    return _named_system(code) or ("swiss" if code.upper().startswith("FIDE_TEAM") else None)


def _fixed_pairings(records: Records) -> str | None:
    """Which kind, if it is not a round robin."""
    said = (records.value("192") or records.value("092")).lower()
    kinds = ("scheveningen", "schiller", *["knockout"] * bool(records.lines("192")))
    return next((kind for kind in kinds if kind in said), None)


def _named_system(text: str) -> System | None:
    letters = "".join(filter(str.isalpha, text.lower()))
    named = (system for system, words in _SYSTEM_WORDS for word in words.split() if word in letters)
    return next(named, None)


def _planned_rounds(records: Records) -> int | None:
    line = records.agreed(("142", "XXR"), _rounds)
    if line and _rounds(line.value) is None:
        records.malformed(line, f"{line.text[:3]} 9")
    return (_rounds(line.value) or None) if line else None


def _rounds(text: str) -> int | None:
    return whole_number(text.split()[0])
