"""The round cells that `--crosstable` adds to the standings."""

from collections.abc import Iterator, Sequence

from tiebreak.engine.standings import Row, Standings
from tiebreak.model.results import Entry, Result
from tiebreak.model.words import figure
from tiebreak.report.document import Heading
from tiebreak.report.json_data import Data, number

_SIGNS = dict(zip((r for r in Result if not r.is_bye), "1 ½ 0 + = - *".split(), strict=True))


def _entries(table: Standings, who: int) -> list[Entry]:
    participant = table.event.participant(who)
    rounds = len(participant.entries) if table.round is None else table.round
    return [participant.entry(round) for round in range(1, rounds + 1)]


def round_cell(entry: Entry) -> str:
    """`12w1`: the opponent's start number, the colour and the result. Or `bye ½`."""
    if entry.result.is_bye:
        paid = figure(entry.points if entry.game_points is None else entry.game_points)
        return f"bye {'½' if paid == '0.5' else paid}"
    sign = _SIGNS[entry.result]
    if entry.game_points is not None and entry.result.is_game:
        sign = figure(entry.game_points)
    return f"{entry.opponent or 0}{entry.colour[0] if entry.colour else ' '}{sign}"


def round_columns(table: Standings, rows: Sequence[Row]) -> Iterator[tuple[Heading, list[str]]]:
    """A column for each round, or where the file has no rounds, for each game."""
    entries = [_entries(table, row.number) for row in rows]
    word = "Game " if table.round is None else "R"
    for slot in range(max(map(len, entries), default=0)):
        cells = [round_cell(own[slot]) if slot < len(own) else "" for own in entries]
        yield Heading(f"{word}{slot + 1}", True), cells


def rounds_data(table: Standings, who: int) -> list[Data]:
    """One participant's rounds."""
    return [
        {
            "round": None if table.round is None else round,
            "opponent": entry.opponent,
            "colour": entry.colour and entry.colour.value,
            "result": entry.result.name.lower().replace("_", "-"),
            "points": number(entry.points),
            **({"game_points": number(entry.game_points or 0)} if table.event.teams else {}),
        }
        for round, entry in enumerate(_entries(table, who), 1)
    ]
