"""Record 240: byes that players or teams asked for."""

from collections.abc import Iterator

from tiebreak.formats.trf.cells import Pay, result_letter
from tiebreak.formats.trf.players import PlayerLines
from tiebreak.formats.trf.records import Line, Records, whole_numbers
from tiebreak.formats.trf.scoring import KINDS
from tiebreak.model.limits import check_size
from tiebreak.model.participant import Participant, with_rounds
from tiebreak.model.results import Entry, Result


def requested_byes(records: Records, field_size: int) -> Iterator[tuple[Line, Result, int, int]]:
    """Each bye's line, kind and round, and who has it."""
    for line in records.lines("240"):
        letter, numbers = line.value[0].upper(), whole_numbers(line.value[1:])
        if letter not in "FHZ" or not numbers or not numbers[0]:
            records.malformed(line, "240 H   3   12   15")
            continue
        check_size(field_size, numbers[0], records.source)
        yield from ((line, KINDS[letter], numbers[0], who) for who in numbers[1:] if who)


def with_requested_byes(records: Records, field: PlayerLines, pay: Pay) -> list[Participant]:
    """The players, with each bye of record 240 that their own line leaves open."""
    players = list(field.players)
    index = {who.number: n for n, who in enumerate(players)} if records.lines("240") else {}
    for line, bye, round, number in requested_byes(records, len(players)):
        if number not in index:
            told = "the bye in round {round} is for player {number}, who is not listed. Correct it."
            records.fault(line, "bye-for-nobody", told, round=round, number=number)
            continue
        who = players[index[number]]
        entry = who.entry(round)
        if entry.result is Result.ZERO_BYE and not result_letter(field.cell_text[number], round):
            players[index[number]] = with_rounds(who, {round: Entry(bye, pay[bye, None])})
        elif entry.result is not bye:
            told = (
                "player {number} is down as {bye!r} in round {round}, but line {line} says "
                "{result!r}. Correct one of the two."
            )
            both = {"bye": bye.words, "result": entry.result.words, "line": who.line}
            records.fault(line, "bye-contradicted", told, number=number, round=round, **both)
    return players
