"""What a TRF says of the event as a whole."""

import re
from typing import Any

from tiebreak.formats.dates import read_start_date
from tiebreak.formats.trf.records import Records, whole_number
from tiebreak.model.messages import Message, Remedy, Setting
from tiebreak.model.tournament import System

# The surest words first: a Dutch championship may be a round robin, and a Nürnberger Open a Swiss.
_SYSTEM_WORDS: tuple[tuple[System, str], ...] = (
    ("keizer", "keizer"),
    ("round-robin", "roundrobin allplayall toutesrondes todoscontratodos кругов"),
    ("swiss", "swiss suisse suizo suíço suico svizzer schweiz zwitsers швейц dutch dubov burstein"),
    ("round-robin", "robin berger rundenturnier rundensystem"),
)


def details(records: Records) -> dict[str, Any]:
    """The fields of a `Tournament` that the header gives."""
    round_dates = records.value("132").split()
    start, notes = read_start_date(
        records.value("042") or "".join(round_dates[:1]), [records.value("052"), *round_dates]
    )
    records.notes += notes
    if any("lichess" in line.text.lower() for line in records.lines("022", "102", "182")):
        records.note(
            "from-lichess",
            "The file comes from Lichess.",
            remedy=Remedy("For the order shown there, give {}.", Setting("rules", "lichess")),
        )
    return {
        "name": records.value("012"),
        "start_date": start,
        "system": _system(records),
        "planned_rounds": _planned_rounds(records),
        "tiebreaks": _tiebreaks(records),
        "source": records.source,
    }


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
    coded = records.value("192").upper()
    # A FIDE_TEAM code is of a Swiss event unless it names another system.
    if coded.startswith("FIDE_TEAM") and not any(word in coded for word in ("ROBIN", "KNOCK")):
        return "swiss"
    for text in (coded, records.value("092")):
        letters = "".join(filter(str.isalpha, text.lower()))
        for system, words in _SYSTEM_WORDS:
            if any(word in letters for word in words.split()):
                return system
    return None


def _planned_rounds(records: Records) -> int | None:
    lines = records.lines("142") or records.lines("XXR")
    rounds = whole_number(lines[0].value.split()[0]) if lines else 0
    if rounds is None:
        records.malformed(lines[0], f"{lines[0].text[:3]} 9")
    return rounds or None


def _tiebreaks(records: Records) -> tuple[str, ...]:
    """212 is the whole order, points included, and 202 only what follows the points."""
    text = ",".join(line.value for line in records.lines("212") or records.lines("202"))
    return tuple(re.findall(r"[^\s,;]+", text))
