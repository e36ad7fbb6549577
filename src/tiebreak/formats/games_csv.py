"""Writes an event as a plain list of games, or of matches, that `tiebreak.read` reads back."""

import csv
import io
from collections.abc import Iterator

from tiebreak.formats.building.roster import FACTS, spelling
from tiebreak.formats.game_lists.facts import write_scoring
from tiebreak.formats.game_lists.results import nobody
from tiebreak.formats.game_lists.sides import RATED_NAME, as_text
from tiebreak.formats.read_back import not_written
from tiebreak.model.notation import write_result
from tiebreak.model.notes import Note
from tiebreak.model.pairings import pairings
from tiebreak.model.results import STANDARD, Entry, Result
from tiebreak.model.tournament import Participant, Tournament, has_supplied_scores
from tiebreak.model.words import figure

Cells = dict[str, object]
_Half = tuple[Participant, Entry]  # one side of one row


def write_games(event: Tournament) -> tuple[str, tuple[Note, ...]]:
    """The CSV text, and notes on what it cannot hold. Columns that stay empty are left out."""
    games = sorted(_games(event), key=lambda game: game[0] or 0)
    sides = _side_names(event)
    needs_ids = _names_mislead(event)
    rows = [_row(event, round, halves, sides, needs_ids) for round, halves in games]
    rows[0] |= _event_cells(event)
    required = ["round"] * event.has_rounds + [*sides, "result"]
    if event.teams:
        required[-1:-1] = [f"{side.split()[0]} score" for side in sides]
    used = {key for row in rows for key, value in row.items() if value}
    first, second = (side.split()[0] + " " for side in sides)
    used |= {key.replace(a, b) for key in used for a, b in ((first, second), (second, first))}
    # The facts of the first side, of the second, and then those of the game and the event.
    extra = sorted(used.difference(required), key=lambda key: (_group(key, sides), key))
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(headings := required + extra)
    writer.writerows([_cell(key, row.get(key)) for key in headings] for row in rows)
    return text.getvalue(), _losses(event, coloured=sides[0].startswith("white"))


def _group(heading: str, sides: tuple[str, str]) -> int:
    return next((at for at, side in enumerate(sides) if heading.startswith(side.split()[0])), 2)


def _cell(heading: str, value: object) -> str:
    text = "" if value is None else " ".join(str(value).split())
    text = "".join(c if c.isprintable() else "\ufffd" for c in text)
    return text if heading == "result" else as_text(text)


def _games(event: Tournament) -> Iterator[tuple[int | None, list[_Half]]]:
    """Each game once, White first, and then the rounds without an opponent."""
    for game in pairings(event):
        sides = map(event.participant, game.numbers)
        yield game.round if event.has_rounds else None, [*zip(sides, game.entries, strict=True)]
    for own in event.participants:
        for round, entry in enumerate(own.entries or (own.entry(1),), 1):
            if entry.opponent is None:
                yield round if event.has_rounds else None, [(own, entry)]


def _paired(event: Tournament) -> list[Entry]:
    return [entry for own in event.participants for entry in own.entries if entry.opponent]


def _side_names(event: Tournament) -> tuple[str, str]:
    """Colours that the source did not record are not made up."""
    entries = _paired(event)
    games = [entry for entry in entries if not entry.result.is_forfeit] or entries
    if all(entry.colour for entry in games):
        return ("white team", "black team") if event.teams else ("white", "black")
    return ("home", "away") if event.teams else ("player", "opponent")


def _names_mislead(event: Tournament) -> bool:
    """Two are the same, or one reads as a bye or a number, or as if it ended in a rating."""
    names = [own.name for own in event.participants]
    if any(map(nobody, names)) or event.has_start_numbers:
        return any(map(nobody, names))
    odd = not all(any(map(str.isalpha, name)) for name in names)
    odd = odd or any(map(RATED_NAME.fullmatch, names))
    return odd or len(set(map(spelling, names))) < len(names)


def _row(
    event: Tournament, round: int | None, halves: list[_Half], sides: tuple[str, str], ids: bool
) -> Cells:
    results = [entry.result for _, entry in halves]
    if len(halves) == 1 and results[0].is_forfeit:
        results.append(Result(Result.FORFEIT_WIN + Result.FORFEIT_LOSS - results[0]))
    row: Cells = {"round": round, "result": write_result(*results), "board": halves[0][1].board}
    if event.teams and results[0].is_game:
        row["result"] = ""  # a spreadsheet would turn 3-1 into a date, so it has two cells
    for side, (own, entry) in zip(sides, halves, strict=False):
        row[side] = own.name
        cells: Cells = {fact.replace("_", " "): getattr(own, fact) for fact in FACTS}
        cells["number"] = own.number if event.has_start_numbers else None
        cells["id"] = own.number if ids else None
        if event.teams and entry.game_points is not None and entry.result is not Result.PLAYING:
            cells["score"] = figure(entry.game_points)
        cells["boards"] = " ".join("*" if won is None else figure(won) for won in entry.boards)
        row |= {f"{side.split()[0]} {field}": value for field, value in cells.items()}
    return row


def _event_cells(event: Tournament) -> Cells:
    """They stand in the first row."""
    plain = event.scoring == STANDARD and not event.teams
    return {
        "event": event.name,
        "date": event.start_date,
        "system": event.system,
        "scoring": None if plain else write_scoring(event.scoring),
        "boards": event.teams.boards if event.teams else None,
    }


def _losses(event: Tournament, coloured: bool) -> tuple[Note, ...]:
    field, teams, paired = event.participants, event.teams, _paired(event)
    entries = [entry for own in field for entry in own.entries]
    pay = {result: event.scoring.points(result) for result in Result}
    moving = {
        "penalty and bonus points": any(own.adjustments for own in field),
        "scores that replace the results": has_supplied_scores(event),
        "points that depart from the scoring": any(e.points != pay[e.result] for e in entries),
        "the list of tie-breaks": event.tiebreaks or event.tiebreak_labels,
        "the rulebook": event.rules,
        "colours, since some games have none": not coloured and any(e.colour for e in paired),
        "when players joined and left": any(own.first_round or own.last_round for own in field),
        "a scoring of games other than 1, ½, 0": teams and teams.game_scoring != STANDARD,
        "that game points come first": teams and teams.primary == "GP",
        "match results that the scores do not give": teams and _has_odd_match(event),
    }
    harmless = {
        "the planned number of rounds": event.planned_rounds,
        "which games were not rated": not all(entry.rated for entry in entries),
        "that a forfeit had no colours": coloured and not all(entry.colour for entry in paired),
        "the players of the teams": teams and teams.players,
        "the published table": event.published,
    }
    return tuple(not_written(event, "csv", moving, harmless))


def _has_odd_match(event: Tournament) -> bool:
    for game in pairings(event):
        if game.entries[0].result.is_game:
            own, theirs = (entry.game_points or 0 for entry in game.entries)
            first = Result(1 - (own > theirs) + (own < theirs))
            if [entry.result for entry in game.entries] != [first, 2 - first] or not own + theirs:
                return True
    return False
